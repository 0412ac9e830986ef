"""Looking ahead through one turn. Each bot brings its own scorer of where a turn ends.

A turn offers thousands of pairs of moves. The search keeps a heap of *leads*, each with a hopeful
guess at the best score that it could come to, and always follows the most hopeful. Moves are
listed, played out by the engine and judged only when their lead comes up, and the search stops as
soon as no lead can beat what has been found.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush, nlargest
from itertools import groupby
from math import inf
from operator import attrgetter, itemgetter
from random import Random
from typing import Any, TypeVar

from pensionati.bots.planning.travel import TRAFFIC
from pensionati.bots.search.scorer import Scorer, TurnPlan
from pensionati.bots.search.traffic import first_traffic_moves
from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import Move, MoveKind
from pensionati.engine.moves.turn import effect
from pensionati.engine.state.position import Ids

T = TypeVar("T")

_GOING = ("walk", "light", "taxi", "bus", "alight")
"""The built-in moves whose last word is where the pawn ends up."""
_ALIKE = 8
"""How many plans are judged that use the same tiles and end on the same square."""
_UNFAMILIAR = 40
"""How many moves of a house rule's own kind are tried for one tile."""
_PLAIN_PUSHES = 2
"""How many tiles are tried for a push whose point is only to move the lane."""
_OUTCOMES = 5
"""How many outcomes are averaged for a move that depends on chance."""
_LAST_RESORT = 1e4

_family = itemgetter(0, 1)
_score = attrgetter("score")


def best_plans(scorer: Scorer, rng: Random, *, count: int = 1, budget: int = 30) -> list[TurnPlan]:
    """The best few plans, best first. No two use the same tiles to the same end.

    ``budget`` bounds the plans that are judged, and the first moves that are followed up.
    """
    return _TurnSearch(scorer, rng, count, budget).run()


class _Rigged:
    """Chance that picks at a fixed point along the options, and notes that it was asked."""

    __slots__ = ("asked", "point")

    def __init__(self, point: float = 0.5) -> None:
        self.point, self.asked = point, False

    def choice(self, options: Sequence[T], /) -> T:
        self.asked = True
        return options[int(self.point * len(options))]


class _TurnSearch:
    def __init__(self, scorer: Scorer, rng: Random, count: int, budget: int) -> None:
        self.scorer, self.rng, self.me, self.count = scorer, rng, scorer.me, count
        self.referee = referee = scorer.start.referee
        self.home, self.unfamiliar = referee.town.home, referee.house_kinds
        self.to_judge = self.to_follow = budget * max(1, scorer.start.room() - 1)
        self.to_follow += budget
        self.leads: list[tuple[float, float, Callable[..., None], tuple[Any, ...]]] = []
        self.best: dict[object, TurnPlan] = {}
        self.bar = -inf
        """The score that a plan must beat to be among the best."""
        self.tried: dict[object, int] = {}
        self.richest: dict[object, int] = {}
        """The most money brought home so far, by victims and number of tiles."""
        self.known: set[Move] = set()
        self.squares = Memo(scorer.square)
        self.hands: dict[tuple[Ids, Ids], tuple[Ids, float]] = {}
        self.gains: dict[tuple[str, MoveKind, int], float] = {}
        self.seconds: dict[Ids, list[tuple[float, MoveKind, int]]] = {}

    def run(self) -> list[TurnPlan]:
        start, referee, leads = TurnPlan((), self.scorer.start), self.referee, self.leads
        for family in _families(self.scorer.view.legal_moves()):
            if family[0].kind not in TRAFFIC:
                self.known.update(family)
            if referee.after_move or referee.ends_game:
                # Any move may have a house rule's surprise in store, which no best_case allows for.
                self._judge_all(start, family, 8 if family[0].kind in TRAFFIC else _UNFAMILIAR)
            self._offer(start, family)
        while leads and -leads[0][0] > self.bar and self.to_judge > 0:
            best_case, _, follow, arguments = heappop(leads)
            follow(-best_case, *arguments)
        leads.clear()  # They refer to the search, which would be left to the garbage collector.
        return nlargest(self.count, self.best.values(), key=_score)

    # Making leads

    def _lead(self, best_case: float, follow: Callable[..., None], *arguments: object) -> None:
        if best_case > self.bar:
            # Equal leads are taken in a random order, so that no game goes round in circles.
            heappush(self.leads, (-best_case, self.rng.random(), follow, arguments))

    def _offer(self, plan: TurnPlan, family: Sequence[Move]) -> None:
        """Make leads of some moves of one kind and the same tiles: to stop there, and to go on."""
        after, (kind, tiles, _) = plan.after, family[0]
        here, squares, lead = after.pawns[self.me], self.squares, self._lead
        kept, best_case = self._hand(after.hands[self.me], tiles)
        so_far = self._muggings(plan)
        more = (
            after.phase == "act"
            and 0 < len(tiles) < after.room()
            and not after.rules.one_action_per_turn
            and bool(kept)
        )
        if kind in self.unfamiliar or after.phase == "defend":
            for longer in self._judge_all(plan, family, _UNFAMILIAR):
                if more and not longer.closed:
                    cell, hand = longer.after.pawns[self.me], longer.after.hands[self.me]
                    lead(so_far + self._onward(hand, cell), self._go_on, plan, longer.moves[-1])
        elif kind in TRAFFIC:
            lead(so_far + best_case + squares[here], self._close_with_traffic, plan, family, kept)
            if more:
                lead(so_far + self._onward(kept, here), self._open_with_traffic, plan, family)
        else:
            going = kind in _GOING
            for move in family:
                cell = move.words[-1] if going else here
                gain = so_far + self.scorer.mugging(move.words[0]) if kind == "mug" else so_far
                lead(gain + best_case + squares[cell], self._close, plan, move, kept, cell)
                if more and cell != self.home and kind != "bus":
                    lead(gain + self._onward(kept, cell), self._go_on, plan, move)

    def _onward(self, hand: Ids, cell: str) -> float:
        """The most that one more move could make of a hand on a cell."""
        best, gains, steps = -inf, self.gains, self.referee.steps
        for best_case, kind, tile in self._seconds(hand):
            gain = gains.get((cell, kind, steps[tile]))
            best_case += self._gain(cell, kind, tile) if gain is None else gain
            if best_case > best:
                best = best_case
        return best

    def _seconds(self, hand: Ids) -> list[tuple[float, MoveKind, int]]:
        """Each way to use one more tile, with the best_case for the hand that is left."""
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
        key, scorer, squares = (cell, kind, self.referee.steps[tile]), self.scorer, self.squares
        if key in self.gains:
            return self.gains[key]
        if kind.name in self.unfamiliar:
            # It might do anything. Of such leads, those from the best squares come first.
            gain = 1e6 + squares[cell]
        elif kind.name in _GOING:
            gain = max(map(squares.__getitem__, scorer.travel.range[key]), default=-inf)
        elif kind.name == "mug":
            pawns, exposed = scorer.start.pawns, scorer.estimates.exposure
            anywhere = self.referee.allows_mug
            rivals = [c for c, at in pawns.items() if c != self.me and (anywhere or exposed[at])]
            gain = squares[cell] + max(map(scorer.mugging, rivals), default=-inf)
        else:
            gain = squares[cell]
        self.gains[key] = gain
        return gain

    # Following them

    def _go_on(
        self, best_case: float, plan: TurnPlan, move: Move, traffic_too: bool = True
    ) -> None:
        if self.to_follow <= 0:
            return
        self.to_follow -= 1
        longer = self._extend(plan, move, _Rigged())
        if longer.closed:
            return
        cell, so_far = longer.after.pawns[self.me], self._muggings(longer)
        for kept, kind, tile in self._seconds(longer.after.hands[self.me]):
            if traffic_too or kind.name not in TRAFFIC:
                best_case = so_far + kept + self._gain(cell, kind, tile)
                self._lead(best_case, self._list, longer, kind, tile)

    def _list(self, best_case: float, plan: TurnPlan, kind: MoveKind, tile: int) -> None:
        after, referee = plan.after, self.referee
        moves: Iterable[Move] = kind.moves(after, tile)
        if len(plan.moves) == 1 and plan.moves[0].kind in TRAFFIC and kind.name not in TRAFFIC:
            # What could be done before the traffic moved is covered in the other order.
            moves = [move for move in moves if move not in self.known]
        if referee.forbids_move:
            moves = [move for move in moves if not referee.why_forbidden(after, move)]
        for family in _families(moves):
            if len(family[0].tiles) <= after.room():
                self._offer(plan, family)

    def _open_with_traffic(self, best_case: float, plan: TurnPlan, family: Sequence[Move]) -> None:
        plain = family[0].kind == "push" and self._again(plan.moves, _PLAIN_PUSHES)
        estimates = self.scorer.estimates
        # One move stands for them all as a way to be rid of two tiles.
        first, *_ = self.scorer.last_traffic_moves(plan.after, family, self.rng)
        self._go_on(best_case, plan, first)
        for move in first_traffic_moves(estimates, plan.after, family, plain):
            if move != first:
                self._go_on(best_case, plan, move, traffic_too=False)

    def _close(self, best_case: float, plan: TurnPlan, move: Move, kept: Ids, cell: str) -> None:
        victim = move.words if move.kind == "mug" else ()
        if cell == self.home:
            # Going home always looks hopeful, and must not use up the budget for other plans.
            way = plan.victims, len(kept)
            money = sum(map(self.scorer.estimates.money.__getitem__, kept))
            richer = money > self.richest.get(way, -inf)
            if richer or (self.count > 1 and self._again((kept, way), 1)):
                self.richest[way] = max(money, self.richest.get(way, money))
                self._judge(plan, move)
        elif self._again((kept, cell, plan.victims, victim), _ALIKE):
            self.to_judge -= 1
            self._judge(plan, move)

    def _close_with_traffic(
        self, best_case: float, plan: TurnPlan, family: Sequence[Move], kept: Ids
    ) -> None:
        cell = plan.after.pawns[self.me]
        if self.tried.get((kept, cell, plan.victims, ()), 0) < _ALIKE:
            for move in self.scorer.last_traffic_moves(plan.after, family, self.rng):
                if best_case > self.bar:
                    self._close(best_case, plan, move, kept, cell)

    def _again(self, what: object, times: int) -> bool:
        """Whether something may be tried once more. Asking counts as a try."""
        tried = self.tried[what] = self.tried.get(what, 0) + 1
        return tried <= times

    # Judging

    def _judge_all(self, plan: TurnPlan, family: Sequence[Move], most: int) -> list[TurnPlan]:
        few = family if len(family) <= most else self.rng.sample(family, most)
        return [self._judge(plan, move) for move in few]

    def _judge(self, plan: TurnPlan, move: Move) -> TurnPlan:
        chance = _Rigged()
        longer = self._extend(plan, move, chance)
        if chance.asked:
            points = [_Rigged((at + 0.5) / _OUTCOMES) for at in range(_OUTCOMES)]
            score = sum(self.scorer.score(self._extend(plan, move, p)) for p in points) / _OUTCOMES
        else:
            score = self.scorer.score(longer)
        if self._for_nothing(plan, move, longer, chance) and score <= self.scorer.score(plan):
            score -= _LAST_RESORT
        idea = longer.after.hands[self.me], longer.after.pawns[self.me], longer.victims
        if score > self.bar and (idea not in self.best or score > self.best[idea].score):
            self.best[idea] = TurnPlan(*longer[:4], score)
            if len(self.best) >= self.count:
                self.bar = sorted(map(_score, self.best.values()))[-self.count] + 1e-9
        return longer

    def _for_nothing(self, plan: TurnPlan, move: Move, longer: TurnPlan, chance: _Rigged) -> bool:
        """Whether it is a house rule's free move, which a bot could go on making for ever."""
        free = not move.tiles and plan.after.phase == "act" and move.kind != "end"
        return free and (chance.asked or not longer.closed)

    def _extend(self, plan: TurnPlan, move: Move, chance: _Rigged) -> TurnPlan:
        draft = effect(plan.after, move, chance)
        after, victims = draft.position, plan.victims
        if after.phase == "defend":
            victims = (*victims, after.to_move)
            after.phase, after.to_move = "act", self.me
        closed = draft.turn_over or chance.asked or after.pawns[self.me] == self.home
        return TurnPlan((*plan.moves, move), after, victims, closed)

    def _hand(self, hand: Ids, used: Ids) -> tuple[Ids, float]:
        known = self.hands.get((hand, used))
        if known is None:
            kept = tuple([tile for tile in hand if tile not in used])
            known = self.hands[hand, used] = kept, self.scorer.best_case(kept)
        return known

    def _muggings(self, plan: TurnPlan) -> float:
        return sum(map(self.scorer.mugging, plan.victims)) if plan.victims else 0.0


def _families(moves: Iterable[Move]) -> list[list[Move]]:
    """Moves grouped by their kind and tiles."""
    return [list(family) for _, family in groupby(moves, _family)]
