"""What a change of the rules did to the moves on offer."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.questions import AnswerKind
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
    repriced: tuple[Move, ...] = ()
    """The moves that are still legal, at another price."""


def effect_of(entry: Entry) -> Effect:
    """How the legal moves of a rule change's position differ from those just before it."""
    old, new = (entry.parent or entry).position, entry.position
    before, after = old.referee.legal_moves(old), new.referee.legal_moves(new)
    lost = _without(before, after)
    refusal = why_not(new, lost[0]) if lost else None
    was, now = _stops(old, before), _stops(new, after)
    if (old.phase, old.to_move) != (new.phase, new.to_move):
        now = was  # A question that comes first puts the moves off, and closes no way.
    opened, closed = tuple(sorted(now - was)), tuple(sorted(was - now))
    repriced = tuple(move for move in _without(before, lost) if old.price(move) != new.price(move))
    why = refusal.text if refusal else None
    return Effect(_without(after, before), lost, why, opened, closed, repriced)


def _without(moves: Sequence[Move], others: Sequence[Move]) -> tuple[Move, ...]:
    return tuple(filterfalse(set(others).__contains__, moves))


def _stops(position: Position, moves: Sequence[Move]) -> set[str]:
    """A kind that does not say where it takes the pawn is taken to name the cell last."""
    referee = position.referee
    answers = {name for name, kind in referee.kinds.items() if isinstance(kind, AnswerKind)}
    staying = referee.standing | answers
    ends = {move.words[-1] for move in moves if move.words and move.kind not in staying}
    return ends & referee.town.kind.keys()
