"""What walks, lights and rides have in common: reasons why a pawn cannot set out or stop."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Move, Refusal, refuse

if TYPE_CHECKING:
    from pensionati.engine.state.position import Position


def to_free_squares(position: Position, moves: Iterable[Move]) -> list[Move]:
    """Those moves whose last word is a square that no rival's pawn keeps the player from."""
    return [move for move in moves if not position.in_the_way(position.to_move, move.words[-1])]


def why_not_on_foot(position: Position) -> Refusal | None:
    """Why the deciding player's pawn cannot set out from where it is."""
    who = position.to_move
    here = position.pawns[who]
    if here in position.street:
        return refuse("square.riding", here, who=who)
    if position.at_home(who):
        return refuse("square.at_home", here, who=who)
    return None


def why_not_stop(position: Position, cell: str) -> Refusal | None:
    """Why the deciding player's pawn cannot end a move on a cell, however it gets there."""
    who, kind = position.to_move, position.board.kind(cell)
    if cell == position.pawns[who]:
        return refuse("square.already", cell, who=who, cell=cell)
    if kind in ("street", "building", "post"):
        return refuse(f"square.{kind}", cell, who=who, cell=cell)
    return why_taken(position, cell)


def why_taken(position: Position, cell: str) -> Refusal | None:
    if rival := position.in_the_way(position.to_move, cell):
        return refuse("square.taken", cell, rival=rival, cell=cell)
    return None
