"""What a change of the rules did to the moves on offer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.refusals import why_not
from pensionati.engine.state.position import Position
from pensionati.words import Text


class Effect(NamedTuple):
    gained: tuple[Move, ...]
    lost: tuple[Move, ...]
    why: Text | None
    """Why the first of the lost moves is no longer legal."""
    opened: tuple[str, ...]
    """The cells that a pawn could not go to in one move, and now can."""
    closed: tuple[str, ...]


def effect_of(entry: Entry) -> Effect:
    """How the legal moves of a rule change's position differ from those just before it."""
    position = entry.position
    before, after = _legal((entry.parent or entry).position), _legal(position)
    lost = _without(before, after)
    refusal = why_not(position, lost[0]) if lost else None
    was, now = _stops(position, before), _stops(position, after)
    return Effect(
        _without(after, before),
        lost,
        refusal.text if refusal else None,
        tuple(sorted(now - was)),
        tuple(sorted(was - now)),
    )


def _legal(position: Position) -> tuple[Move, ...]:
    return position.referee.legal_moves(position)


def _without(moves: Sequence[Move], others: Sequence[Move]) -> tuple[Move, ...]:
    unwanted = set(others)
    return tuple(move for move in moves if move not in unwanted)


def _stops(position: Position, moves: Sequence[Move]) -> set[str]:
    cells = position.referee.town.kind
    ends = (move.words[-1] for move in moves if move.words and move.kind != "police")
    return {end for end in ends if end in cells}
