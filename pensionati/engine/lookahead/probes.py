"""Positions that never happened, made to ask the referee "what if?"."""

from collections.abc import Iterable

from pensionati.engine.state.position import Ids, Position


def placed(position: Position, colour: str, cell: str) -> Position:
    """The position with one pawn elsewhere."""
    probe = position.copy()
    probe.pawns = {**position.pawns, colour: cell}
    return probe


def holding(position: Position, colour: str, hand: Ids) -> Position:
    """The position with another hand."""
    probe = position.copy()
    probe.hands = {**position.hands, colour: hand}
    return probe


def turn_with(position: Position, colour: str, tile: int) -> Position:
    """The start of a turn in which a colour holds just this tile, wherever it really is."""
    probe = holding(position, colour, (tile,))
    probe.phase, probe.turn, probe.to_move, probe.tiles_used = "act", colour, colour, 0
    probe.about, probe.pending, probe.resume = None, (), ""
    return probe


def parked(position: Position, tile: int, cells: Iterable[str]) -> Position:
    """The position with a copy of one tile on each of some street cells."""
    probe = position.copy()
    probe.street = position.street | dict.fromkeys(cells, tile)
    return probe


def with_getaway_cars(position: Position, colour: str, cells: Iterable[str]) -> Position:
    """The position with a car that a colour can mug from on some cells, if the deck has one."""
    cars = position.referee.coloured[colour] - position.referee.police
    return parked(position, min(cars), cells) if cars else position
