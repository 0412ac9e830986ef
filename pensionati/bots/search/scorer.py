"""A plan for one turn, and the scorer that says what it is worth to a bot."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from pensionati.bots.planning.estimates import Estimates, estimates_of
from pensionati.bots.planning.travel import Cells
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.view import View

_MOST_SWAPS = 6


class TurnPlan(NamedTuple):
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

    ``best_case``, ``square`` and ``mugging`` are quick, and their sum bounds a plan's ``score``.
    """

    def __init__(self, view: View) -> None:
        self.view, self.me, self.start = view, view.colour, view.stand_in
        self.estimates: Estimates = estimates_of(self.start, self.me)
        self.travel = self.estimates.travel.heading(self.start)
        self.home = self.travel.home

    def best_case(self, tiles: Ids) -> float:
        """The most that it can be worth to end the turn with these tiles, before drawing."""
        raise NotImplementedError

    def square(self, cell: str) -> float:
        raise NotImplementedError

    def mugging(self, victim: str) -> float:
        raise NotImplementedError

    def score(self, plan: TurnPlan) -> float:
        raise NotImplementedError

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
        if plain:
            return [move for move in family if not cells.isdisjoint(town.lanes.get(move.words, ()))]
        useful = tile in self.estimates.useful_fronts
        return [move for move in family if useful and move.words[0] in cells]

    def last_shifts(self, position: Position, family: Sequence[Move], rng: Random) -> list[Move]:
        """Those that change what the pawn will face when the turn ends, and one that is idle."""
        idle, cells, lanes = rng.choice(family), self._beside(position), position.referee.town.lanes
        if not cells:
            return [idle]
        if idle.kind in self.travel.swaps:
            return [*_police_to(cells, family), idle]
        near = [move for move in family if not cells.isdisjoint(lanes.get(move.words, ()))]
        far = [move for move in family if move not in near]
        return [rng.choice(far), *near] if far else near

    def _beside(self, position: Position) -> set[str]:
        return {*self.travel.ahead[position.pawns[self.me]], *position.facing(self.me)}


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
