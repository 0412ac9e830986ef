"""Looking ahead through one turn. Each bot brings its own judge of where a turn ends.

A turn offers thousands of pairs of moves. They are ranked by a quick, hopeful guess, and only the
most promising are played out by the engine and judged properly.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import groupby
from operator import attrgetter, itemgetter
from random import Random
from typing import NamedTuple, TypeVar

from pensionati.bots.survey import TRAFFIC, Survey, survey_of
from pensionati.engine.moves.kind import Move
from pensionati.engine.position import Ids, Position
from pensionati.engine.turn import effect
from pensionati.engine.view import View

T = TypeVar("T")

_GOING = ("walk", "light", "taxi", "bus", "alight")
"""The built-in moves whose last word is where the pawn ends up."""
_ALIKE = 8
"""How many plans are judged that use the same tiles and end on the same square."""
_UNFAMILIAR = 40
"""How many moves of a house rule's own kind are tried for one tile."""
_BEAM = 8
"""How many two-move plans are taken further when a turn has room for more."""
_OUTCOMES = 5
"""How many outcomes are averaged for a move that depends on chance."""

_family = itemgetter(0, 1)
_first = itemgetter(0)


class Plan(NamedTuple):
    """Moves to make in this turn, and where they lead before anyone draws."""

    moves: tuple[Move, ...]
    after: Position
    victims: tuple[str, ...] = ()
    """Whom it mugs. ``after`` is as if they had not yet lost anything."""
    closed: bool = False
    """Whether the turn cannot be planned any further."""
    score: float = 0.0


class Judge:
    """What a bot wants from its turn. Higher scores are better."""

    slack = 0.0
    """By how much ``score`` may exceed the sum of ``hand``, ``square`` and ``mugging``."""

    def __init__(self, view: View) -> None:
        self.view, self.me, self.start = view, view.colour, view.stand_in
        self.survey: Survey = survey_of(self.start, self.me)

    def hand(self, tiles: Ids) -> float:
        """The worth of ending the turn with these tiles, before drawing."""
        raise NotImplementedError

    def square(self, cell: str) -> float:
        raise NotImplementedError

    def mugging(self, victim: str) -> float:
        raise NotImplementedError

    def score(self, plan: Plan) -> float:
        raise NotImplementedError


def best_plans(judge: Judge, rng: Random, *, count: int = 1, effort: int = 40) -> list[Plan]:
    """The best plan for each of the best few first moves, best first.

    ``effort`` is the most plans that are judged properly, the unfamiliar ones aside.
    """
    return _Search(judge, rng).run(count, effort)


class _Rigged:
    """Chance that picks at a fixed point along the options, and notes that it was asked."""

    def __init__(self, point: float = 0.5) -> None:
        self.point, self.asked = point, False

    def choice(self, options: Sequence[T], /) -> T:
        self.asked = True
        return options[int(self.point * len(options))]


_Lead = tuple[float, Plan, list[Move], Ids, str]
"""A hopeful score, a plan so far, its possible last moves, and the hand and cell they leave."""


class _Search:
    def __init__(self, judge: Judge, rng: Random) -> None:
        self.judge, self.rng, self.me = judge, rng, judge.me
        self.referee = referee = judge.start.referee
        self.leads: list[_Lead] = []
        self.best: dict[Move, Plan] = {}
        self.unfamiliar = referee.house_kinds
        self._hands: dict[tuple[Ids, Ids], tuple[Ids, float]] = {}
        self._squares: dict[str, float] = {}

    def run(self, count: int, effort: int) -> list[Plan]:
        start, legal = Plan((), self.judge.start), self.judge.view.legal_moves()
        families = _families(legal)
        self._list(start, families)
        if start.after.phase == "act" and start.after.room() > 1:
            self._look_further(start, families)
        self._judge_leads(count, effort * (3 if self.referee.after_move else 1))
        return nlargest(count, self.best.values(), key=attrgetter("score"))

    def _look_further(self, start: Plan, families: list[list[Move]]) -> None:
        known = {move for family in families if family[0].kind not in TRAFFIC for move in family}
        plans = self._openings(start, families)
        while plans:
            onward: list[Plan] = []
            for plan in plans:
                families = _families(self.referee.legal_moves(plan.after))
                if plan.moves[0].kind in TRAFFIC and len(plan.moves) == 1:
                    # What could be done before the traffic moved is covered in the other order.
                    families = [
                        family
                        if family[0].kind in TRAFFIC
                        else [m for m in family if m not in known]
                        for family in families
                    ]
                families = [family for family in families if family and family[0].tiles]
                self._list(plan, families)
                if plan.after.room() > 1:
                    onward += self._openings(plan, families)
            plans = nlargest(_BEAM, onward, key=self._promise)

    def _promise(self, plan: Plan) -> float:
        hand, cell = plan.after.hands[self.me], plan.after.pawns[self.me]
        return self._hand(hand, ())[1] + self._square(cell) + self._muggings(plan)

    def _openings(self, plan: Plan, families: list[list[Move]]) -> list[Plan]:
        """The plans one move longer that are worth following up."""
        moves = [
            m for family in families if family[0].kind not in TRAFFIC for m in self._few(family)
        ]
        moves += self._useful_traffic(plan.after, families)
        longer = (self._extend(plan, move) for move in moves if len(move.tiles) < plan.after.room())
        return [plan for plan in longer if not plan.closed]

    def _useful_traffic(self, position: Position, families: list[list[Move]]) -> Iterator[Move]:
        """Pushes and police moves that may open a crossing, fetch a vehicle or set up a mugging."""
        referee, survey, me = self.referee, self.judge.survey, self.me
        hand = position.hands[me]
        cells = self._cells_that_matter(position)
        spare = nlargest(2, hand, key=lambda tile: self._hand(hand, (tile,))[1])
        for family in families:
            kind, tiles, _ = family[0]
            if kind in self.unfamiliar:
                yield from self._few(family) if kind in TRAFFIC else ()
            elif kind == "police":
                yield from self._police(position, family, cells)
            elif kind == "push":
                lanes = referee.town.lanes
                if tiles[0] in spare:
                    near = [move for move in family if not cells.isdisjoint(lanes[move.words])]
                    yield from near or [self.rng.choice(family)]
                elif tiles[0] in survey.useful_fronts:
                    yield from (move for move in family if move.words[0] in cells)

    def _cells_that_matter(self, position: Position) -> set[str]:
        town, me, survey = self.referee.town, self.me, self.judge.survey
        cells = {*survey.within_reach[position.pawns[me]]}
        if not survey.mugs.isdisjoint(position.hands[me]):
            for cell in position.pawns.values():
                cells.update(town.faces[cell])
        return cells

    def _police(self, position: Position, family: list[Move], cells: set[str]) -> list[Move]:
        """Swaps that bring a car to this pawn, or take one away from a rival."""
        referee, me, survey = self.referee, self.me, self.judge.survey
        here = position.pawns[me]
        wanted = {*survey.ahead[here], *referee.town.faces[here]}
        moves = list({m.words[1]: m for m in family if m.words[1] in wanted}.values())
        guards = {referee.watcher(position, cell) for cell in cells - wanted}
        if not survey.mugs.isdisjoint(position.hands[me]):
            mine = referee.coloured[me]
            away = [
                m for m in family if m.words[0] in guards and position.street[m.words[1]] in mine
            ]
            moves += away[:_ALIKE]
        return moves

    def _list(self, plan: Plan, families: list[list[Move]]) -> None:
        """Note each way to finish a plan with one more move."""
        hand, here = plan.after.hands[self.me], plan.after.pawns[self.me]
        so_far, leads = self._muggings(plan), self.leads
        for family in families:
            kind, tiles, _ = family[0]
            kept, worth = self._hand(hand, tiles)
            worth += so_far
            if kind in self.unfamiliar or plan.after.phase == "defend":
                for move in self._few(family):
                    self._judge(plan, move)
            elif kind in _GOING:
                for move in family:
                    cell = move.words[-1]
                    leads.append((worth + self._square(cell), plan, [move], kept, cell))
            elif kind == "mug":
                for move in family:
                    gain = self.judge.mugging(move.words[0])
                    leads.append((worth + self._square(here) + gain, plan, [move], kept, here))
            else:
                leads.append((worth + self._square(here), plan, family, kept, here))

    def _judge_leads(self, count: int, effort: int) -> None:
        leads, slack = self.leads, self.judge.slack
        # Equal leads are taken in a random order, so that no game goes round in circles.
        turn = self.rng.randrange(len(leads) or 1)
        leads = sorted(leads[turn:] + leads[:turn], key=_first, reverse=True)
        tried: dict[tuple[object, ...], int] = {}
        for hope, plan, moves, kept, cell in leads:
            if effort <= 0 or hope + slack <= self._bar(count):
                return
            alike = (kept, cell, plan.victims, plan.moves[:1] if count > 1 else None)
            if tried.get(alike, 0) >= _ALIKE:
                continue
            for move in self._choices(plan, moves):
                self._judge(plan, move)
                effort -= 1
                tried[alike] = tried.get(alike, 0) + 1
                if hope + slack <= self._bar(count):
                    return

    def _choices(self, plan: Plan, moves: list[Move]) -> list[Move]:
        if len(moves) == 1:
            return moves
        if moves[0].kind == "police":
            moves = self._police(plan.after, moves, set()) or [self.rng.choice(moves)]
        turn = self.rng.randrange(len(moves))
        return moves[turn:] + moves[:turn]

    def _bar(self, count: int) -> float:
        """The score that a plan must beat to be among the best."""
        if len(self.best) < count:
            return float("-inf")
        return sorted([plan.score for plan in self.best.values()])[-count] + 1e-9

    def _judge(self, plan: Plan, move: Move) -> None:
        chance = _Rigged()
        longer = self._extend(plan, move, chance)
        if chance.asked:
            points = [_Rigged((at + 0.5) / _OUTCOMES) for at in range(_OUTCOMES)]
            score = sum(self.judge.score(self._extend(plan, move, p)) for p in points) / _OUTCOMES
        else:
            score = self.judge.score(longer)
        known = self.best.get(longer.moves[0])
        if known is None or score > known.score:
            self.best[longer.moves[0]] = Plan(*longer[:4], score)

    def _extend(self, plan: Plan, move: Move, chance: _Rigged | None = None) -> Plan:
        chance = chance or _Rigged()
        draft = effect(plan.after, move, chance)
        after, victims = draft.position, plan.victims
        if after.phase == "defend":
            victims = (*victims, after.to_move)
            after.phase, after.to_move = "act", self.me
        closed = draft.turn_over or chance.asked or after.pawns[self.me] == self.referee.town.home
        return Plan((*plan.moves, move), after, victims, closed)

    def _few(self, family: list[Move]) -> list[Move]:
        return family if len(family) <= _UNFAMILIAR else self.rng.sample(family, _UNFAMILIAR)

    def _hand(self, hand: Ids, used: Ids) -> tuple[Ids, float]:
        known = self._hands.get((hand, used))
        if known is None:
            kept = tuple([tile for tile in hand if tile not in used])
            known = self._hands[hand, used] = kept, self.judge.hand(kept)
        return known

    def _square(self, cell: str) -> float:
        known = self._squares.get(cell)
        if known is None:
            known = self._squares[cell] = self.judge.square(cell)
        return known

    def _muggings(self, plan: Plan) -> float:
        return sum(map(self.judge.mugging, plan.victims)) if plan.victims else 0.0


def _families(moves: Sequence[Move]) -> list[list[Move]]:
    """Moves grouped by their kind and tiles."""
    return [list(family) for _, family in groupby(moves, _family)]
