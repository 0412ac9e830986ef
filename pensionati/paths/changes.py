"""What a move would do to the crossings, before it is played."""

from typing import NamedTuple

from pensionati.engine.lookahead.outcomes import outcomes
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.notation import as_move
from pensionati.engine.moves.refusals import why_not
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Position
from pensionati.engine.state.view import View
from pensionati.paths.source import Source, position_of
from pensionati.paths.walking import crossings, open_crossings
from pensionati.words import IllegalMove, Text


class Change(NamedTuple):
    """The players to whom one crossing opens, and those to whom it closes."""

    opens: tuple[str, ...]
    closes: tuple[str, ...]


def preview(source: Source, move: Move | str) -> dict[str, Change]:
    """The crossings that a legal move would open or close, and for whom. Nothing is played.

    A change that depends on a house rule's roll is left out. So is all that comes after a
    question, or after the end of the turn.

    Args:
        source: A game, or one seat's view of it.
        move: A legal move, or its notation.

    >>> from pensionati import Game
    >>> game = Game(seed=7)
    >>> _ = game.stage(to_move="red", hands={"red": [1]}, street={"d1": 2, "d2": 14})
    >>> preview(game, "push #1 d1 down")["d2"]
    Change(opens=('red',), closes=('blue',))
    """
    before = position_of(source)
    afters = [draft.position for draft in try_move(source, before, move)]
    if not afters:
        return {}
    opens, closes = {}, {}
    for colour in before.players:
        was, later = open_crossings(before, colour), [open_crossings(p, colour) for p in afters]
        opens[colour], closes[colour] = set.intersection(*later) - was, was.difference(*later)
    changes = {
        cell: Change(*(tuple(c for c in some if cell in some[c]) for some in (opens, closes)))
        for cell in crossings(before.referee.town)
    }
    return {cell: change for cell, change in changes.items() if any(change)}


def try_move(source: Source, position: Position, move: Move | str) -> list[Draft]:
    """The ways in which a move can turn out, or IllegalMove with the reason."""
    return outcomes(position, legal_move(source, position, move))


def legal_move(source: Source, position: Position, move: Move | str) -> Move:
    """The move, if the source can tell that it is legal. Otherwise IllegalMove says why not."""
    move = as_move(move)
    if isinstance(source, View) and source.to_move and source.colour != source.to_move:
        # The mover's hand in a stand-in is made up, and so would any verdict on it be.
        raise IllegalMove(Text("paths.not_your_move", who=source.to_move, seat=source.colour))
    if refusal := why_not(position, move):
        raise IllegalMove(refusal.text)
    return move
