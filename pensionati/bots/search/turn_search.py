"""Looking ahead through one turn. Each bot brings its own scorer of where a turn ends.

A turn offers thousands of pairs of moves. The search keeps a heap of branches, each with a bound on
the score that it could come to, and always follows the one with the highest. Moves are listed,
played by the engine and scored only when their branch comes up, and the search stops as soon as no
branch can beat what has been found.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from heapq import heappop, heappush, nlargest
from itertools import groupby
from math import fsum, inf
from operator import attrgetter, itemgetter
from random import Random
from typing import Any

from pensionati.bots.planning.travel import Cells
from pensionati.bots.search.answers import answered
from pensionati.bots.search.bounds import HandBounds, TownBounds, without
from pensionati.bots.search.scorer import Scorer, TurnPlan
from pensionati.bots.search.surprises import surprising
from pensionati.engine.lookahead.outcomes import sampled_outcomes
from pensionati.engine.lookahead.probes import holding
from pensionati.engine.lookahead.turns import goes_on, legal_with
from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import Move, MoveKind
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Ids, Position

_ALIKE = 8
"""How many plans are scored that use the same tiles and end on the same square."""
_UNFAMILIAR = 40
"""How many moves of a house rule's own kind are tried for one tile."""
_ANSWERS = 120
"""How many answers to a question are tried: enough for every square of the usual town."""
_ASKING = 16
"""After so many moves of one kind have brought a question, only one is tried for each tile, and
only as a turn's next move. Trying the answers is slow."""
_FEW = 2
_PLAIN_PUSHES = 2
"""How many tiles are tried for a push whose point is only to move the lane."""
_LAST_RESORT = 1e4
"""The penalty on a free move that gains nothing."""

_family = itemgetter(0, 1)
_score = attrgetter("score")


def best_plans(scorer: Scorer, rng: Random, *, count: int = 1, budget: int = 30) -> list[TurnPlan]:
    """The best few plans, best first. No two use the same tiles to the same end.

    ``budget`` bounds the plans that are scored, and the first moves that are followed up.
    """
    return _TurnSearch(scorer, rng, count, budget).run()


class _TurnSearch:
    def __init__(self, scorer: Scorer, rng: Random, count: int, budget: int) -> None:
        self.scorer, self.rng, self.me, self.count = scorer, rng, scorer.me, count
        self.referee = referee = scorer.start.referee
        self.home, self.going = scorer.home, referee.going
        self.traffic, self.unfamiliar = scorer.travel.traffic, scorer.travel.unfamiliar
        self.to_score = self.to_follow = budget * max(1, scorer.start.room() - 1)
        self.to_follow += budget
        self.branches: list[tuple[float, float, Callable[..., None], tuple[Any, ...]]] = []
        self.best: dict[object, TurnPlan] = {}
        self.to_beat = -inf
        """The score that a plan must beat to be among the best."""
        self.tried: dict[object, int] = {}
        self.asked: defaultdict[str, int] = defaultdict(int)
        self.richest: dict[object, int] = {}
        """The most money brought home so far, by victims and number of tiles."""
        self.known: set[Move] = set()
        """The first moves that do more than shift the traffic."""
        self.hands = hands = HandBounds(scorer)
        self.towns: Memo[Cells, TownBounds] = Memo(partial(TownBounds, scorer, hands))

    def run(self) -> list[TurnPlan]:
        start, branches = TurnPlan((), self.scorer.start), self.branches
        moves = self.scorer.view.legal_moves()
        if start.after.question and not self.going.issuperset(move.kind for move in moves):
            # In a random order, so that no game goes round in circles among equal answers.
            for move in self.rng.sample(moves, min(len(moves), _ANSWERS)):
                self._score_move(start, move)
        else:
            families = _families(moves)
            for family in families:
                if family[0].kind not in self.traffic:
                    self.known.update(family)
            self._play_out(start, surprising(self.scorer, families), _UNFAMILIAR)
            self._offer(start, families)
        while branches and -branches[0][0] > self.to_beat and self.to_score > 0:
            bound, _, follow, arguments = heappop(branches)
            follow(-bound, *arguments)
        branches.clear()  # They refer to the search, which would be left to the garbage collector.
        return nlargest(self.count, self.best.values(), key=_score)

    # Making branches

    def _branch(self, bound: float, follow: Callable[..., None], *arguments: object) -> None:
        if bound > self.to_beat:
            # Equal branches are taken in a random order, so that no game goes round in circles.
            heappush(self.branches, (-bound, self.rng.random(), follow, arguments))

    def _offer(self, plan: TurnPlan, families: Iterable[Sequence[Move]]) -> None:
        """Make branches of moves of one kind and the same tiles: to stop there, and to go on."""
        after, scorer, branch = plan.after, self.scorer, self._branch
        here, hand, room = after.pawns[self.me], after.hands[self.me], after.room()
        so_far, town = self._standing(plan)
        may_go_on = after.phase == "act" and not after.rules.one_action_per_turn
        for family, price in _by_price(after, families):
            kind, tiles, _ = family[0]
            if len(tiles) > room and plan.moves:
                continue
            if kind in self.unfamiliar:
                self._play_out(plan, family, _UNFAMILIAR)
                continue
            kept = without(hand, tiles)
            paid = so_far + scorer.cash(-price) if price else so_far
            bound = self.hands.best_case[kept]
            more = may_go_on and 0 < len(tiles) < room and bool(kept)
            if kind in self.traffic:
                stay = paid + bound + town.squares[here]
                branch(stay, self._finish_with_traffic, plan, family, kept)
                if more:
                    other = paid + town.onward(kept, here, traffic_too=False)
                    bound = paid + town.onward(kept, here)
                    branch(bound, self._begin_with_traffic, plan, family, other)
            elif kind in self.going and len(family) > _FEW:
                # Its best few squares stand for the whole family, until that is worth opening.
                cells = town.travel.nearest_of({move.words[-1] for move in family})
                best = bound + max(map(town.squares.__getitem__, cells))
                if more:
                    best = max(best, *[town.onward(kept, cell) for cell in cells])
                branch(paid + best, self._open, plan, family, kept, paid, town, more)
            else:
                self._open(inf, plan, family, kept, paid, town, more)

    def _open(
        self,
        _: float,
        plan: TurnPlan,
        family: Sequence[Move],
        kept: Ids,
        so_far: float,
        town: TownBounds,
        more: bool,
    ) -> None:
        kind, after, bound = family[0].kind, plan.after, self.hands.best_case[kept]
        going, branch, squares = kind in self.going, self._branch, town.squares
        for move in family:
            cell = move.words[-1] if going else after.pawns[self.me]
            gain = so_far + self.scorer.mugging(move.words[0]) if kind == "mug" else so_far
            if (stop := gain + bound + squares[cell]) > self.to_beat:
                branch(stop, self._finish, plan, move, kept, cell)
            # Staying aboard a vehicle ends the turn.
            if more and cell != self.home and not (going and cell in after.street):
                branch(gain + town.onward(kept, cell), self._go_on, plan, move)

    def _play_out(self, plan: TurnPlan, moves: Sequence[Move], most: int) -> None:
        """Score moves for which there is no bound, and make branches from where they lead."""
        tried = set()
        for move in moves if len(moves) <= most else self.rng.sample(moves, most):
            if self.asked[move.kind] >= _ASKING and (plan.moves or _family(move) in tried):
                continue
            tried.add(_family(move))
            longer = self._score_move(plan, move)
            if move.tiles and not longer.closed:
                (so_far, town), after = self._standing(longer), longer.after
                bound = so_far + town.onward(after.hands[self.me], after.pawns[self.me])
                self._branch(bound, self._go_on, plan, move)

    def _standing(self, plan: TurnPlan) -> tuple[float, TownBounds]:
        """What a plan has gained so far, and the bounds for what is left of its route."""
        scorer = self.scorer
        if not plan.moves or (scorer.nothing_to_earn and not plan.victims):
            return 0.0, self.towns[scorer.travel.stops]
        gained = fsum(map(scorer.mugging, plan.victims)) + scorer.earned(plan.after)
        return gained, self.towns[scorer.stops_left(plan.after)]

    # Following them

    def _go_on(self, bound: float, plan: TurnPlan, move: Move, traffic_too: bool = True) -> None:
        if self.to_follow <= 0:
            return
        self.to_follow -= 1
        longer = self._extend(plan, move)[0]
        if longer.closed:
            return
        cell, (so_far, town) = longer.after.pawns[self.me], self._standing(longer)
        gains = town.gains[cell]
        for kept, use, tile in self.hands.second_moves[longer.after.hands[self.me]]:
            wanted = traffic_too or not use.is_traffic
            if wanted and (bound := so_far + kept + gains[use]) > self.to_beat:
                self._branch(bound, self._list, longer, use.kind, tile)

    def _list(self, bound: float, plan: TurnPlan, kind: MoveKind, tile: int) -> None:
        moves = legal_with(plan.after, kind, tile)
        shifted = len(plan.moves) == 1 and plan.moves[0].kind in self.traffic
        if shifted and kind.name not in self.traffic:
            # What could be done before the traffic moved is covered in the other order.
            moves = [move for move in moves if move not in self.known]
        if moves := list(moves):
            # Only a kind that takes a second tile lists several families for one.
            is_one = len(moves[0].tiles) == 1 and kind.name not in self.referee.house_kinds
            self._offer(plan, [moves] if is_one else _families(moves))

    def _begin_with_traffic(
        self, bound: float, plan: TurnPlan, family: Sequence[Move], then_other: float
    ) -> None:
        """``then_other`` is the bound for going on with a move of another sort."""
        pushing = family[0].kind in self.scorer.travel.pushes
        plain = pushing and self._may_try(plan.moves, _PLAIN_PUSHES)
        # One move stands for them all as a way to be rid of two tiles.
        first, *_ = self.scorer.last_shifts(plan.after, family, self.rng)
        self._go_on(bound, plan, first)
        self._branch(then_other, self._prepare, plan, family, plain, first)

    def _prepare(
        self, bound: float, plan: TurnPlan, family: Sequence[Move], plain: bool, tried: Move
    ) -> None:
        for move in self.scorer.first_shifts(plan.after, family, plain):
            if move != tried:
                self._go_on(bound, plan, move, traffic_too=False)

    def _finish(self, bound: float, plan: TurnPlan, move: Move, kept: Ids, cell: str) -> None:
        victim = move.words if move.kind == "mug" else ()
        if cell == self.home:
            # Going home always has a high bound, and must not use up the budget for other plans.
            way = plan.victims, len(kept)
            money = sum(map(self.scorer.estimates.money.__getitem__, kept))
            richer = money > self.richest.get(way, -inf)
            if richer or (self.count > 1 and self._may_try((kept, way), 1)):
                self.richest[way] = max(money, self.richest.get(way, money))
                self._score_move(plan, move)
        elif self._may_try((kept, cell, plan.victims, victim), _ALIKE):
            self.to_score -= 1
            self._score_move(plan, move)

    def _finish_with_traffic(
        self, bound: float, plan: TurnPlan, family: Sequence[Move], kept: Ids
    ) -> None:
        cell = plan.after.pawns[self.me]
        if self.tried.get((kept, cell, plan.victims, ()), 0) < _ALIKE:
            for move in self.scorer.last_shifts(plan.after, family, self.rng):
                if bound > self.to_beat:
                    self._finish(bound, plan, move, kept, cell)

    def _may_try(self, what: object, times: int) -> bool:
        """Whether something may be tried once more. Asking counts as a try."""
        tried = self.tried[what] = self.tried.get(what, 0) + 1
        return tried <= times

    # Scoring

    def _score_move(self, plan: TurnPlan, move: Move) -> TurnPlan:
        samples = self._extend(plan, move)
        longer = samples[len(samples) // 2]
        if len(samples) > 1:
            score = fsum(map(self.scorer.score, samples)) / len(samples)
        else:
            score = self.scorer.score(longer, self.to_beat)
        # A bot could go on for ever with a house rule's move that takes no tile and ends nothing.
        free = not move.tiles and plan.after.phase == "act" and move.kind != "end"
        if free and (samples[1:] or not longer.closed) and score <= self.scorer.score(plan):
            score -= _LAST_RESORT
        if score > self.to_beat:
            longer.score = score
            self._keep(longer, move if plan.after.question else None)
        return longer

    def _keep(self, plan: TurnPlan, answer: Move | None) -> None:
        outcome = plan.after.hands[self.me], plan.after.pawns[self.me], plan.victims, answer
        if outcome not in self.best or plan.score > self.best[outcome].score:
            self.best[outcome] = plan
            if len(self.best) >= self.count:
                self.to_beat = sorted(map(_score, self.best.values()))[-self.count] + 1e-9

    def _extend(self, plan: TurnPlan, move: Move) -> list[TurnPlan]:
        """The plan with one more move: once, or for several outcomes if chance has a say."""
        drafts, longer = sampled_outcomes(plan.after, move), []
        moves, first = (*plan.moves, move), drafts[0]
        if len(drafts) == 1 and first.position.phase == "act":
            closed = bool(first.position.pending) or not goes_on(first)
            return [TurnPlan(moves, first.position, plan.victims, closed)]
        for draft in drafts:
            after, victims, closed = draft.position, plan.victims, len(drafts) > 1
            if closed:
                after = self._before_drawing(draft)
            elif after.phase != "act":
                self.asked[move.kind] += after.mugger != self.me
                after = draft.position = answered(after, self.me)
            if after.phase != "act" and after.mugger == self.me:
                victims = (*victims, after.to_move)
                after.phase, after.to_move, after.about = "act", after.turn, None
            closed = closed or bool(after.pending) or not goes_on(draft)
            longer.append(TurnPlan(moves, after, victims, closed))
        return longer

    def _before_drawing(self, draft: Draft) -> Position:
        """Without the tiles that the move drew: a scorer knows better what a free place brings."""
        after, me = draft.position, self.me
        drawn = [tile for kind, who, tile, _, _ in draft.records if (kind, who) == ("drew", me)]
        if len(after.hands[me]) > after.hand_limit(me) or after.at_home(me):
            return after
        return holding(after, me, tuple([tile for tile in after.hands[me] if tile not in drawn]))


def _families(moves: Iterable[Move]) -> list[list[Move]]:
    """Moves grouped by their kind and tiles."""
    return [list(family) for _, family in groupby(moves, _family)]


def _by_price(
    position: Position, families: Iterable[Sequence[Move]]
) -> list[tuple[Sequence[Move], int]]:
    """Families split so that all the moves in one cost the same, each with that price."""
    if not position.referee.prices:
        return [(family, 0) for family in families]
    priced: dict[tuple[int, int], list[Move]] = {}
    for at, family in enumerate(families):
        for move in family:
            priced.setdefault((at, position.price(move)), []).append(move)
    return [(family, price) for (_, price), family in priced.items()]
