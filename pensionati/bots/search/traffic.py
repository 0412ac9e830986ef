"""Which of the many pushes and police moves are worth a thought."""

from collections.abc import Sequence
from random import Random

from pensionati.bots.planning.estimates import Estimates
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position

_SWAPS = 6


def first_traffic_moves(
    estimates: Estimates, position: Position, family: Sequence[Move], plain: bool
) -> list[Move]:
    """Those of one tile's moves that may open a crossing, fetch a vehicle or set up a mugging.

    Unless ``plain``, a push must be for the sake of the tile that it puts in.
    """
    town, me, (kind, (tile,), _) = position.referee.town, estimates.me, family[0]
    cells = {*estimates.travel.within_reach[position.pawns[me]]}
    armed = not estimates.mugs.isdisjoint(position.hands[me])
    if armed:
        for cell in position.pawns.values():
            cells.update(town.faces[cell])
    if kind in estimates.travel.swaps:
        moves = _police_to_pawn(estimates, position, family)
        return moves + _police_from_rival(position, me, family, cells) if armed else moves
    if plain:
        return [move for move in family if not cells.isdisjoint(town.lanes.get(move.words, ()))]
    return [move for move in family if move.words[0] in cells and tile in estimates.useful_fronts]


def last_traffic_moves(
    estimates: Estimates, position: Position, family: Sequence[Move], rng: Random
) -> list[Move]:
    """Those of one tile's moves that change what the pawn will face, and one that is idle."""
    idle = rng.choice(family)
    cells = _beside(estimates, position)
    if not cells:
        return [idle]
    if idle.kind in estimates.travel.swaps:
        return [*_police_to_pawn(estimates, position, family), idle]
    lanes = position.referee.town.lanes
    near = [move for move in family if not cells.isdisjoint(lanes.get(move.words, ()))]
    far = [move for move in family if move not in near]
    return [rng.choice(far), *near] if far else near


def _beside(estimates: Estimates, position: Position) -> set[str]:
    here = position.pawns[estimates.me]
    return {*estimates.travel.ahead[here], *position.referee.town.faces[here]}


def _police_to_pawn(estimates: Estimates, position: Position, family: Sequence[Move]) -> list[Move]:
    """Swaps that bring a police car to the pawn."""
    wanted = _beside(estimates, position)
    moves = {m.words[1]: m for m in family if m.words[1] in wanted and m.words[0] not in wanted}
    return list(moves.values())


def _police_from_rival(
    position: Position, me: str, family: Sequence[Move], cells: set[str]
) -> list[Move]:
    """Swaps that take a police car away from a rival, and leave a getaway car in its place."""
    referee = position.referee
    guards, mine = {referee.watcher(position, cell) for cell in cells}, referee.coloured[me]
    moves = (m for m in family if m.words[0] in guards and position.street.get(m.words[1]) in mine)
    return list({move.words[0]: move for move in moves}.values())[:_SWAPS]
