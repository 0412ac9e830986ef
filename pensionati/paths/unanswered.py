"""A move played out as if no answer to a house rule's question changed anything."""

from pensionati.engine.lookahead.outcomes import MAX_OUTCOMES, outcomes
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Position

_MOST_DRAFTS = 4 * MAX_OUTCOMES
"""A rule could ask again for ever."""


def unanswered_outcomes(position: Position, move: Move) -> list[Draft]:
    """As ``outcomes``, with each house rule's question passed over, so that a held-up pawn goes
    on. Each draft has the records of the whole move. A mugging is left to be answered."""
    waiting = outcomes(position, move)
    if len(waiting) == 1 and waiting[0].position.phase == "act":
        return waiting
    done: list[Draft] = []
    for _ in range(_MOST_DRAFTS):
        if not waiting:
            return done
        draft = waiting.pop(0)
        question = draft.position.question
        if question is None or question.answer is None:
            done.append(draft)
            continue
        following = outcomes(draft.position, END)
        if not following:
            break
        for later in following:
            later.who, later.records = draft.who, draft.records + later.records
            later.turn_over |= draft.turn_over
        waiting += following
    return []


def was_asked(draft: Draft) -> bool:
    """Whether one of those outcomes passed a question over, which is then what it came from."""
    return draft.before.phase != "act"
