"""The planner's best few moves, each with its reason in a player's words.

Each thing that a reason says is first checked with the referee.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pensionati.bots.arguments import moves_to_choose_from
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.scorer import TurnPlan
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.checks import whole_number
from pensionati.engine.lookahead.outcomes import one_outcome, sampled_outcomes
from pensionati.engine.lookahead.turns import ends_game
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.move_words import in_words
from pensionati.engine.moves.mug import YIELD
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.tiles import name_tile
from pensionati.engine.state.view import View
from pensionati.words import Text, check_lang

MOST_HINTS = 20


class Hint(NamedTuple):
    move: Move
    reason: str


def hints(view: View, *, lang: str = "en", count: int = 3) -> list[Hint]:
    """The best few moves for the seat to move, best first. A view always gets the same ones.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        lang: The language of the reasons, ``"en"`` or ``"it"``.
        count: The most hints to give. There are fewer if the other moves are much the same.

    >>> from pensionati import Game
    >>> game = Game(seed=7)
    >>> all(hint.move in game.legal_moves() for hint in hints(game.view()))
    True
    """
    check_lang(lang)
    count = whole_number(count, 1, MOST_HINTS, "count")
    rng = Random(0)
    moves_to_choose_from(view, rng)
    scorer = Valuation(view, rng)
    found: list[Hint] = []
    seen: set[object] = set()
    for plan in best_plans(scorer, rng, count=8 * count, budget=40 * count):
        (kind, tiles, words), after = plan.moves[0], plan.after
        kept = _backs(view, after.hands[view.colour])
        # Two tiles with the same back make the same hint.
        alike: set[object] = {(kind, _backs(view, tiles), words)}
        if not isinstance(view.rules.referee.kinds[kind], AnswerKind):
            alike.add((kept, after.pawns[view.colour], plan.victims))
        if len(found) < count and seen.isdisjoint(alike):
            seen |= alike
            found.append(Hint(plan.moves[0], reason(scorer, plan, best=not found).render(lang)))
    return found


def _backs(view: View, ids: Ids) -> tuple[tuple[str, int, int], ...]:
    tiles = (view.rules.deck[id] for id in ids)
    return tuple(sorted((tile.action, tile.steps or 0, tile.money) for tile in tiles))


_SENTENCES = 3
_ODDS = ((0.85, "sure"), (0.6, "likely"), (0.35, "even"), (1e-9, "long_shot"), (0.0, "lost"))


def reason(scorer: Valuation, plan: TurnPlan, *, best: bool = True) -> Text:
    """What the turn that a plan's first move begins will do, the weightiest first."""
    reasons = _Reasons(scorer, plan, best)
    waiting = list(reasons.waiting())
    said = list(reasons)[: _SENTENCES - bool(waiting)]
    return Text.join([*said, *waiting, *(reasons.why_wait() if waiting and best else ())])


class _Reasons:
    def __init__(self, scorer: Valuation, plan: TurnPlan, best: bool) -> None:
        self.scorer, self.plan, self.me, self.best = scorer, plan, scorer.me, best
        self.start, self.after, self.move = scorer.start, plan.after, plan.moves[0]
        self.first = one_outcome(self.start, self.move)
        """The position after the first move alone."""
        self.cell, self.home = plan.after.pawns[scorer.me], scorer.win_chance.home
        self.traffic = self.start.referee.traffic
        self.stays = self.cell == self.start.pawns[self.me]
        self.at_once = self.first.pawns[self.me] == self.cell
        self.goal = scorer.travel.stops[0]
        self.gained = self._steps(self.start) - self._steps(self.after)

    def __iter__(self) -> Iterator[Text]:
        if self.start.mugger:
            yield self._answer()
            return
        if self.start.question and self.stays and not ends_game(self.after, self.me):
            yield from (*self._money(), *self._tiles_chosen(), *self._rivals_stopped())
            yield Text("hint.best_answer" if self.best else "hint.other_answer")
            return
        said = [*self._enabling(), *self._mugging(), *self._money()]
        if ends_game(self.after, self.me):
            yield from (*said, self._count())
            return
        said += [*self._progress(), *self._traffic()]
        if self.gained <= 0 and not self.plan.victims:
            said += self._hand()
        yield from said or [Text("hint.harmless")]

    def _answer(self) -> Text:
        if self.move != YIELD:
            return Text("hint.parry")
        forced = len(self.scorer.view.legal_moves()) == 1
        return Text("hint.must_yield" if forced else "hint.yield")

    def _money(self) -> Iterator[Text]:
        """Only a sum that does not hang on luck or on a tile that is hidden."""
        income = self.scorer.income(self.after)
        outcomes = sampled_outcomes(self.start, self.move)
        by_luck = len({self.scorer.income(draft.position) for draft in outcomes}) > 1
        if income and not by_luck and (self.start.question or self.after.cash != self.start.cash):
            yield Text("hint.gains" if income > 0 else "hint.costs", money=abs(income))

    def _tiles_chosen(self) -> Iterator[Text]:
        before, after = self.start.hands, self.first.hands
        for id in self.move.tiles:
            tile = name_tile(self.start.referee.tiles[id])
            if id in after[self.me] and id not in before[self.me]:
                yield Text("hint.takes", tile=tile)
            for rival in self.scorer.hidden.habits:
                if id in before[rival] and id not in after[rival]:
                    yield Text("hint.rival_loses", who=rival, tile=tile)

    def _rivals_stopped(self) -> Iterator[Text]:
        for rival in self.scorer.hidden.habits:
            cell = self.start.pawns[rival]
            goes_on = self.first.ahead(rival) or self.first.pawns[rival] != cell
            if self.start.ahead(rival) and not goes_on:
                yield Text("hint.stops_rival", who=rival, cell=cell)

    def _enabling(self) -> Iterator[Text]:
        """That the first move makes the second possible."""
        moves, legal = self.plan.moves, self.scorer.view.legal_moves()
        if len(moves) < 2 or moves[1].kind in self.traffic or moves[1] in legal:
            return
        if moves[1].kind == "mug":
            yield Text("hint.sets_up_mugging")
        elif self.move.kind in self.traffic and moves[1].kind in ("taxi", "bus"):
            yield Text("hint.fetches", vehicle=moves[1].kind)
        elif self.move.kind in self.traffic:
            yield Text("hint.opens")

    def _mugging(self) -> Iterator[Text]:
        if victims := list(dict.fromkeys(self.plan.victims)):
            now = self.move.kind == "mug" and len(victims) == 1
            yield Text("hint.mugs" if now else "hint.then_mug", victims=victims)

    def _count(self) -> Text:
        chance, start = self.scorer.count(self.plan), self.start
        odds = Text(f"hint.odds.{next(name for least, name in _ODDS if chance >= least)}")
        more = self.scorer.estimates.last_draw or (
            self.plan.victims and self.scorer.estimates.mugger_keeps
        )
        money = start.referee.money(self.after, self.me)
        sum_ = Text("hint.at_least" if more else "hint.exactly", money=money)
        key = "ends" if self.cell != self.home else "home" if self.at_once else "then_home"
        if self.cell == self.home != start.referee.town.home:
            key += "_own"
        return Text(f"hint.{key}", sum=sum_, odds=odds)

    def _progress(self) -> Iterator[Text]:
        when = "now" if self.at_once else "then"
        if self.goal not in self.scorer.stops_left(self.after):
            yield Text("hint.calls", goal=self.goal)
        elif self.stays:
            return
        elif self.goal == self.start.referee.town.home:
            key = "nearer" if self.gained > 0 else "to"
            yield Text(f"hint.{key}.{when}", cell=self.cell, steps=self.gained)
        else:
            key = "towards" if self.gained > 0 else "aside"
            yield Text(f"hint.{key}", cell=self.cell, steps=self.gained, goal=self.goal)

    def _steps(self, position: Position) -> int:
        """Stepping off a bus is free, so a rider is as near as its best exit."""
        cell = position.pawns[self.me]
        return position.distance(cell, self.goal) - (cell in position.street)

    def _traffic(self) -> Iterator[Text]:
        """What the street holds when the turn is over, and the later move that sees to it."""
        good = [*self._safety(self.after), *self._next_turn(self.after)]
        later = [move for move in self.plan.moves[1:] if move.kind in self.traffic]
        anyway = {*map(str, self._safety(self.first)), *map(str, self._next_turn(self.first))}
        yield from (text for text in good if not later or str(text) in anyway)
        if later and (rest := [text for text in good if str(text) not in anyway]):
            told = [in_words(self.start, move, fronts=True) for move in later]
            yield Text.join([*(Text("hint.then", move=move) for move in told), *rest])
        if rivals := self.scorer.danger.threats(self.after):
            armed = not self.scorer.estimates.canes.isdisjoint(self.after.hands[self.me])
            yield Text("hint.exposed_with_cane" if armed else "hint.exposed", rivals=rivals)

    def _safety(self, position: Position) -> Iterator[Text]:
        danger, exposure = self.scorer.danger, self.scorer.estimates.exposure
        if danger.threats(position):
            return
        if rivals := danger.threats(self.start):
            yield Text("hint.escapes", rivals=rivals)
        elif danger.muggers and not self.stays and not exposure[self.cell]:
            yield Text("hint.aboard" if self.cell in position.street else "hint.safe")
        elif danger.at(position) < danger.at(self.start) / 2:
            yield Text("hint.safer")

    def _next_turn(self, position: Position) -> Iterator[Text]:
        travel, open_among = self.scorer.travel, self.start.referee.open_among
        if self.scorer.waiting:
            return
        ahead = travel.ahead[self.cell]
        opened = open_among(position, self.me, ahead)
        if travel.ride_ready(position):
            yield Text("hint.ride_ready")
        elif opened and not open_among(self.start, self.me, ahead):
            yield Text("hint.open_ahead", cell=opened[0])

    def _hand(self) -> Iterator[Text]:
        tiles, kept = self.start.referee.tiles, self.after.hands[self.me]
        given = [tiles[id] for move in self.plan.moves for id in move.tiles]
        if self.move.kind == "end" and kept:
            yield Text("hint.keeps")
        elif given and len(kept) < self.scorer.win_chance.limit:
            poorest = all(tile.money <= tiles[id].money for tile in given for id in kept)
            key = "hint.trades_poorest" if poorest and kept else "hint.trades"
            yield Text(key, tiles=[name_tile(tile) for tile in given])

    def waiting(self) -> Iterator[Text]:
        """That the turn gets the pawn no nearer, though it could have."""
        scorer, start = self.scorer, self.start
        if start.phase != "act" or self.gained > 0 or ends_game(self.after, self.me):
            return
        going = [move for move in scorer.view.legal_moves() if move.kind in start.referee.going]
        ways = [move for move in going if move.words[-1:] == (self.home,)]
        plans = [TurnPlan((move,), one_outcome(start, move)) for move in ways]
        if plans and max(map(scorer.count, plans)) < 0.5:
            yield Text("hint.not_yet")
        elif self.best and not scorer.win_chance.last_turn and self._dawdles(going):
            yield Text("hint.waits")

    def _dawdles(self, going: list[Move]) -> bool:
        """A turn that mugs, flees or prepares the way has a reason of its own for not going on."""
        if self.scorer.waiting:
            return True
        purpose = [*self.plan.victims, *self._safety(self.after), *self._next_turn(self.after)]
        if purpose or self.start.tiles_used:
            return False
        steps = self._steps(self.start)
        return any(self._steps(one_outcome(self.start, move)) < steps for move in going)

    def why_wait(self) -> Iterator[Text]:
        """For a beginner, who takes the game for a race."""
        rules, referee = self.start.rules, self.start.referee
        if referee.names_winners:
            yield Text("waiting.by_rule")
        elif referee.changes_money or referee.sides or rules.final_refill:
            yield Text("waiting.money")
            if names := [rule.label() for rule, _ in referee.changes_money]:
                yield Text("waiting.mind", rules=names)
        else:
            key = "waiting.bonus" if rules.arrival_bonus else "waiting.richest"
            yield Text(key, bonus=rules.arrival_bonus)
        exposed = self.scorer.estimates.exposure[self.cell] or self.scorer.danger.at(self.after)
        if self.stays and not exposed:
            yield Text("waiting.safe_here")
