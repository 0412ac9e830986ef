"""Inputs that only one set of rules gives a meaning to: memories, piles and questions.

Each has its place by its name. The starting weights ignore them all, and training finds their use.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING
from zlib import crc32

from pensionati.bots.training.network import NOTES
from pensionati.bots.training.tables import packed, squashed
from pensionati.engine.moves.questions import BUILT_IN
from pensionati.engine.state.tiles import COLOURS

if TYPE_CHECKING:
    from pensionati.engine.state.position import Position

NO_NOTES = packed(*[0] * NOTES)
_HUGE = 10**6


def notes_of(position: Position, me: str) -> bytes:
    found: list[tuple[str, object]] = [*position.extra.items()]
    found += [(_name(key, me), len(pile.value) / 2) for key, pile in position.piles.items()]
    found += [(_name(key, me), it.value) for key, it in position.memory.items() if it.shows_to(me)]
    found += [(position.phase, 2)] * (position.phase not in ("act", *BUILT_IN))
    if not found:
        return NO_NOTES
    notes = array("f", NO_NOTES)
    for name, value in found:
        place = crc32(name.encode(errors="replace")) % NOTES
        notes[place] += squashed(_number(value, position, me)) / 2
    return notes.tobytes()


def _name(key: str, me: str) -> str:
    """The same for every seat, which share one network."""
    name, _, owner = key.rpartition(".")
    return key if owner not in COLOURS else name if owner == me else f"{name} of a rival"


def _number(value: object, position: Position, me: str) -> float:
    if isinstance(value, dict):
        value = len(value) if value.keys().isdisjoint(COLOURS) else value.get(me)
    if isinstance(value, list):
        return me in value if all(item in COLOURS for item in value) else len(value)
    if isinstance(value, str) and value in position.referee.town.kind:
        return position.referee.town.distance(position.pawns[me], value) / 8
    if isinstance(value, int | float):
        return max(-_HUGE, min(_HUGE, value))
    return value == me if value in COLOURS else bool(value)
