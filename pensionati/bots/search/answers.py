"""What a player is likely to answer, for looking past a question that a move brings up."""

from pensionati.engine.lookahead.outcomes import one_outcome
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.mug import YIELD
from pensionati.engine.state.position import Position

_MOST_TRIED = 12
_MOST_QUESTIONS = 8
"""A house rule may go on asking for ever."""


def likely_answer(position: Position) -> Move:
    """Any defence against a mugging, or else the answer that leaves its player furthest ahead."""
    moves, who = position.legal_moves(), position.to_move
    if position.mugger or len(moves) == 1:
        return next((move for move in moves if move != YIELD), YIELD)
    side = (who, *position.allies(who))

    def lead(move: Move) -> int:
        after = one_outcome(position, move)
        return sum([after.money(c) * (2 if c in side else -1) for c in position.players])

    return max(moves[:_MOST_TRIED], key=lead)


def answered(position: Position, mugger: str = "") -> Position:
    """The position once its questions have had their likely answers.

    It stops short at a mugging by ``mugger``, who has a better way to judge those.
    """
    for _ in range(_MOST_QUESTIONS):
        if not position.question or position.mugger == mugger:
            break
        position = one_outcome(position, likely_answer(position))
    return position
