"""A plan for one turn, and the scorer that says what it is worth to a bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from pensionati.bots.planning.estimates import Estimates, estimates_of
from pensionati.bots.planning.travel import Cells
from pensionati.engine.lookahead.probes import holding, placed
from pensionati.engine.memo import once
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.view import View

_MOST_SWAPS = 6


@dataclass(slots=True)
class TurnPlan:
    """Moves to make in this turn, and where they lead before anyone draws."""

    moves: tuple[Move, ...]
    after: Position
    victims: tuple[str, ...] = ()
    """Whom it mugs. ``after`` is as if they had not yet lost anything."""
    closed: bool = False
    """Whether the turn cannot be planned any further."""
    score: float = 0.0


class Scorer:
    """What a bot wants from its turn. Higher scores are better.

    ``best_case``, ``square``, ``mugging`` and ``earned`` are quick, and their sum bounds a plan's
    ``score``, unless a house rule reacts to the plan.
    """

    def __init__(self, view: View) -> None:
        self.view, self.me, self.start = view, view.colour, view.stand_in
        self.estimates: Estimates = estimates_of(self.start, self.me)
        self.travel = self.estimates.travel.heading(self.start)
        self.home = self.travel.home
        self.nothing_to_earn = not (self.start.referee.alters_play or self.start.question)
        """Whether money apart from tiles is sure to stay where it is, which saves looking."""

    def best_case(self, tiles: Ids) -> float:
        """The most that it can be worth to end the turn with these tiles, before drawing."""
        raise NotImplementedError

    def square(self, cell: str, stops: Cells) -> float:
        """The worth of standing on a cell, with some stops of the route still to make."""
        raise NotImplementedError

    def mugging(self, victim: str) -> float:
        raise NotImplementedError

    def score(self, plan: TurnPlan, to_beat: float = -inf) -> float:
        """It need not be exact for a plan that does no better than ``to_beat``."""
        raise NotImplementedError

    def cash(self, amount: float) -> float:
        """The worth of being paid a sum, or with less than nothing, of paying one."""
        return 0.0

    def earned(self, after: Position) -> float:
        """The worth of the money that has changed hands since the start, tiles in hand apart."""
        return self.cash(self.income(after))

    def income(self, after: Position) -> int:
        """How much more the count would give this player, for the same hand and square."""
        start, me = self.start, self.me
        if same_accounts(after, start):
            return 0
        unmoved = holding(placed(after, me, start.pawns[me]), me, start.hands[me])
        return unmoved.money(me) - start.money(me)

    @once
    def best_mugging(self) -> float:
        """The most that mugging one rival could be worth in this turn."""
        start, me = self.start, self.me
        faces, may_mug = start.referee.town.faces, start.referee.may_mug
        rivals = [
            rival
            for rival, at in start.pawns.items()
            if rival != me
            and (faces[at] or self.estimates.exposure[at] or may_mug(start, me, rival, at))
        ]
        return max(map(self.mugging, rivals), default=-inf)

    def stops_left(self, after: Position) -> Cells:
        """What remains of the route. A goal that the rules no longer set has been called at."""
        stops = self.travel.stops
        if stops[1:] and after.goal(self.me) != (goal := self.start.goal(self.me)):
            return (*(stop for stop in stops[:-1] if stop != goal), self.home)
        return stops

    # Which of one tile's many pushes, or swaps, are worth a thought

    def first_shifts(self, position: Position, family: Sequence[Move], plain: bool) -> list[Move]:
        """Those that may open a crossing, fetch a vehicle or set up a mugging.

        Unless ``plain``, a push must be for the sake of the tile that it puts in.
        """
        town, (kind, (tile,), _) = position.referee.town, family[0]
        cells = {*self.travel.within_reach[position.pawns[self.me]]}
        armed = not self.estimates.mugs.isdisjoint(position.hands[self.me])
        if armed:
            for cell in position.pawns.values():
                cells.update(town.faces[cell])
        if kind in self.travel.swaps:
            moves = _police_to(self._beside(position), family)
            return moves + _police_from(cells, position, family) if armed else moves
        if not (plain or tile in self.estimates.useful_fronts):
            return []
        changed = self.travel.lanes if plain else self.travel.entries
        return [move for move in family if not cells.isdisjoint(changed.get(move.words, ()))]

    def last_shifts(self, position: Position, family: Sequence[Move], rng: Random) -> list[Move]:
        """Those that change what the pawn will face when the turn ends, and one that is idle."""
        idle, cells, lanes = rng.choice(family), self._beside(position), self.travel.lanes
        if not cells:
            return [idle]
        if idle.kind in self.travel.swaps:
            return [*_police_to(cells, family), idle]
        near: list[Move] = []
        far: list[Move] = []
        for move in family:
            (far if cells.isdisjoint(lanes.get(move.words, ())) else near).append(move)
        return [rng.choice(far), *near] if far else near

    def _beside(self, position: Position) -> set[str]:
        return {*self.travel.ahead[position.pawns[self.me]], *position.facing(self.me)}


def same_accounts(one: Position, other: Position) -> bool:
    """Whether all that the count could go by is the same, hands and pawns apart."""
    return (
        one.cash == other.cash
        and one.loot == other.loot
        and one.piles == other.piles
        and one.memory == other.memory
        and one.extra == other.extra
    )


def _police_to(cells: set[str], family: Sequence[Move]) -> list[Move]:
    """For each of some cells, one swap that brings a police car there."""
    moves = {m.words[1]: m for m in family if m.words[1] in cells and m.words[0] not in cells}
    return list(moves.values())


def _police_from(cells: set[str], position: Position, family: Sequence[Move]) -> list[Move]:
    """Swaps that take away a police car that covers a cell, and leave a getaway car instead."""
    guards = {position.referee.watcher(position, cell) for cell in cells}
    mine = position.referee.coloured[position.to_move]
    moves = (m for m in family if m.words[0] in guards and position.street.get(m.words[1]) in mine)
    return list({move.words[0]: move for move in moves}.values())[:_MOST_SWAPS]
