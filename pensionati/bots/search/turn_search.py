"""Looking ahead through one turn. Each bot brings its own scorer of where a turn ends.

A turn offers thousands of pairs of moves. The search keeps a heap of branches, each with a bound on
the score that it could come to, and always follows the one with the highest. Moves are listed,
played by the engine and scored only when their branch comes up, and the search stops as soon as no
branch can beat what has been found.
"""

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush, nlargest
from itertools import groupby
from math import fsum, inf
from operator import attrgetter, itemgetter
from random import Random
from typing import Any

from pensionati.bots.search.answers import answered
from pensionati.bots.search.scorer import Scorer, TurnPlan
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
        self.traffic = scorer.travel.pushes | scorer.travel.swaps
        self.unfamiliar = referee.house_kinds - self.going - self.traffic
        """The kinds of which too little is known to bound a move without playing it."""
        self.to_score = self.to_follow = budget * max(1, scorer.start.room() - 1)
        self.to_follow += budget
        self.branches: list[tuple[float, float, Callable[..., None], tuple[Any, ...]]] = []
        self.best: dict[object, TurnPlan] = {}
        self.to_beat = -inf
        """The score that a plan must beat to be among the best."""
        self.tried: dict[object, int] = {}
        self.richest: dict[object, int] = {}
        """The most money brought home so far, by victims and number of tiles."""
        self.known: set[Move] = set()
        """The first moves that do more than shift the traffic."""
        self.squares = Memo(scorer.square)
        self.hands: dict[tuple[Ids, Ids], tuple[Ids, float]] = {}
        self.gains: dict[tuple[str, MoveKind, int], float] = {}
        self.seconds: dict[Ids, list[tuple[float, MoveKind, int]]] = {}

    def run(self) -> list[TurnPlan]:
        start, referee, branches = TurnPlan((), self.scorer.start), self.referee, self.branches
        moves = self.scorer.view.legal_moves()
        if start.after.question and not self.going.issuperset(move.kind for move in moves):
            # In a random order, so that no game goes round in circles among equal answers.
            for move in self.rng.sample(moves, min(len(moves), _ANSWERS)):
                self._score_move(start, move)
            moves = ()
        for family in _families(moves):
            shifts = family[0].kind in self.traffic
            if not shifts:
                self.known.update(family)
            if referee.after_move or referee.ends_game:
                # A house rule may react to any move, which no bound allows for.
                self._score_some(start, family, _ALIKE if shifts else _UNFAMILIAR)
            self._offer(start, family)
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

    def _offer(self, plan: TurnPlan, family: Sequence[Move]) -> None:
        """Make branches of moves of one kind and the same tiles: to stop there, and to go on."""
        after, (kind, tiles, _) = plan.after, family[0]
        here, squares, branch = after.pawns[self.me], self.squares, self._branch
        kept, bound = self._hand(after.hands[self.me], tiles)
        so_far = self._muggings(plan)
        leaves_room = 0 < len(tiles) < after.room() and not after.rules.one_action_per_turn
        more = after.phase == "act" and leaves_room and bool(kept)
        if kind in self.unfamiliar:
            for longer in self._score_some(plan, family, _UNFAMILIAR):
                if more and not longer.closed:
                    cell, hand = longer.after.pawns[self.me], longer.after.hands[self.me]
                    branch(so_far + self._onward(hand, cell), self._go_on, plan, longer.moves[-1])
        elif kind in self.traffic:
            branch(so_far + bound + squares[here], self._finish_with_traffic, plan, family, kept)
            if more:
                branch(so_far + self._onward(kept, here), self._begin_with_traffic, plan, family)
        else:
            going = kind in self.going
            for move in family:
                cell = move.words[-1] if going else here
                gain = so_far + self.scorer.mugging(move.words[0]) if kind == "mug" else so_far
                branch(gain + bound + squares[cell], self._finish, plan, move, kept, cell)
                # Staying aboard a vehicle ends the turn.
                if more and cell != self.home and not (going and cell in after.street):
                    branch(gain + self._onward(kept, cell), self._go_on, plan, move)

    def _onward(self, hand: Ids, cell: str) -> float:
        """The most that one more move could make of a hand on a cell."""
        best, gains, steps = -inf, self.gains, self.referee.steps
        for bound, kind, tile in self._second_moves(hand):
            gain = gains.get((cell, kind, steps[tile]))
            bound += self._gain(cell, kind, tile) if gain is None else gain
            if bound > best:
                best = bound
        return best

    def _second_moves(self, hand: Ids) -> list[tuple[float, MoveKind, int]]:
        """Each way to use one more tile, with the bound for the hand that is left."""
        seconds = self.seconds.get(hand)
        if seconds is None:
            uses, room = self.scorer.travel.uses, self.scorer.start.room() - 1
            seconds = self.seconds[hand] = [
                (self._hand(hand, (tile,))[1], kind, tile)
                for tile in hand
                for kind, needed in uses[tile]
                if needed <= room
            ]
        return seconds

    def _gain(self, cell: str, kind: MoveKind, tile: int) -> float:
        """The best square, and mugging, that a kind of move could bring from a cell."""
        key = cell, kind, self.referee.steps[tile]
        if (gain := self.gains.get(key)) is not None:
            return gain
        scorer, squares = self.scorer, self.squares
        if kind.name in self.unfamiliar:
            # It might do anything. Of such branches, those from the best squares come first.
            gain = 1e6 + squares[cell]
        elif kind.name in self.going:
            if kind.name in self.referee.house_kinds:
                # Its moves may depend on anything in the position.
                later = scorer.start.copy()
                later.tiles_used += 1
                ends = scorer.travel.range[key] | scorer.travel.range_in(later, cell, kind, tile)
            else:
                ends = scorer.travel.range[key]
            gain = max(map(squares.__getitem__, ends), default=-inf)
        elif kind.name == "mug":
            start, exposed, me = scorer.start, scorer.estimates.exposure, self.me
            rivals = [
                rival
                for rival, at in start.pawns.items()
                if rival != me and (exposed[at] or self.referee.may_mug(start, me, rival, at))
            ]
            gain = squares[cell] + max(map(scorer.mugging, rivals), default=-inf)
        else:
            gain = squares[cell]
        self.gains[key] = gain
        return gain

    # Following them

    def _go_on(self, bound: float, plan: TurnPlan, move: Move, traffic_too: bool = True) -> None:
        if self.to_follow <= 0:
            return
        self.to_follow -= 1
        longer = self._extend(plan, move)[0]
        if longer.closed:
            return
        cell, so_far = longer.after.pawns[self.me], self._muggings(longer)
        for kept, kind, tile in self._second_moves(longer.after.hands[self.me]):
            if traffic_too or kind.name not in self.traffic:
                bound = so_far + kept + self._gain(cell, kind, tile)
                self._branch(bound, self._list, longer, kind, tile)

    def _list(self, bound: float, plan: TurnPlan, kind: MoveKind, tile: int) -> None:
        after, moves = plan.after, legal_with(plan.after, kind, tile)
        shifted = len(plan.moves) == 1 and plan.moves[0].kind in self.traffic
        if shifted and kind.name not in self.traffic:
            # What could be done before the traffic moved is covered in the other order.
            moves = [move for move in moves if move not in self.known]
        for family in _families(moves):
            if len(family[0].tiles) <= after.room():
                self._offer(plan, family)

    def _begin_with_traffic(self, bound: float, plan: TurnPlan, family: Sequence[Move]) -> None:
        pushing = family[0].kind in self.scorer.travel.pushes
        plain = pushing and self._may_try(plan.moves, _PLAIN_PUSHES)
        # One move stands for them all as a way to be rid of two tiles.
        first, *_ = self.scorer.last_shifts(plan.after, family, self.rng)
        self._go_on(bound, plan, first)
        for move in self.scorer.first_shifts(plan.after, family, plain):
            if move != first:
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

    def _score_some(self, plan: TurnPlan, family: Sequence[Move], most: int) -> list[TurnPlan]:
        few = family if len(family) <= most else self.rng.sample(family, most)
        return [self._score_move(plan, move) for move in few]

    def _score_move(self, plan: TurnPlan, move: Move) -> TurnPlan:
        samples = self._extend(plan, move)
        longer = samples[len(samples) // 2]
        score = fsum(map(self.scorer.score, samples)) / len(samples)
        # A bot could go on for ever with a house rule's move that takes no tile and ends nothing.
        free = not move.tiles and plan.after.phase == "act" and move.kind != "end"
        if free and (samples[1:] or not longer.closed) and score <= self.scorer.score(plan):
            score -= _LAST_RESORT
        answer = move if plan.after.question else None
        outcome = longer.after.hands[self.me], longer.after.pawns[self.me], longer.victims, answer
        if score > self.to_beat and (outcome not in self.best or score > self.best[outcome].score):
            self.best[outcome] = TurnPlan(*longer[:4], score)
            if len(self.best) >= self.count:
                self.to_beat = sorted(map(_score, self.best.values()))[-self.count] + 1e-9
        return longer

    def _extend(self, plan: TurnPlan, move: Move) -> list[TurnPlan]:
        """The plan with one more move: once, or for several outcomes if chance has a say."""
        drafts, longer = sampled_outcomes(plan.after, move), []
        for draft in drafts:
            after, victims, closed = draft.position, plan.victims, len(drafts) > 1
            if closed:
                after = self._before_drawing(draft)
            elif after.phase != "act":
                after = draft.position = answered(after, self.me)
            if after.mugger == self.me:
                victims = (*victims, after.to_move)
                after.phase, after.to_move, after.about = "act", after.turn, None
            closed = closed or bool(after.pending) or not goes_on(draft)
            longer.append(TurnPlan((*plan.moves, move), after, victims, closed))
        return longer

    def _before_drawing(self, draft: Draft) -> Position:
        """Without the tiles that the move drew: a scorer knows better what a free place brings."""
        after, me = draft.position, self.me
        drawn = [tile for kind, who, tile, _, _ in draft.records if (kind, who) == ("drew", me)]
        if len(after.hands[me]) > after.hand_limit(me) or after.at_home(me):
            return after
        return holding(after, me, tuple([tile for tile in after.hands[me] if tile not in drawn]))

    def _hand(self, hand: Ids, used: Ids) -> tuple[Ids, float]:
        known = self.hands.get((hand, used))
        if known is None:
            kept = tuple([tile for tile in hand if tile not in used])
            known = self.hands[hand, used] = kept, self.scorer.best_case(kept)
        return known

    def _muggings(self, plan: TurnPlan) -> float:
        return fsum(map(self.scorer.mugging, plan.victims)) if plan.victims else 0.0


def _families(moves: Iterable[Move]) -> list[list[Move]]:
    """Moves grouped by their kind and tiles."""
    return [list(family) for _, family in groupby(moves, _family)]
