"""A pawn's way and a player's draw, taken a step at a time so that house rules can step in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pensionati.engine.state.position import DRAW_ON, WALK_ON, Pending

if TYPE_CHECKING:
    from pensionati.engine.state.draft import Draft


def follow(draft: Draft, colour: str, cells: tuple[str, ...], how: str) -> None:
    """Take a pawn along the way just recorded, until a rule halts it or asks something."""
    position = draft.position
    record, asked = len(draft.records) - 1, len(draft.asked)
    for far, cell in enumerate(cells[1:], 2):
        position.pawns = {**position.pawns, colour: cell}
        draft.records[record] = ("went", colour, None, cells[:far], how)
        if cell in position.street:
            continue
        draft.halted = ""
        for _, react in position.referee.on_enter:
            react(draft, colour, cell, cells[far:])
        if position.pawns[colour] != cell:
            return
        if draft.halted == colour:
            break
        if len(draft.asked) > asked:
            draft.asked += (Pending(WALK_ON, colour, {"way": [*cells[far - 1 :]], "how": how}),)
            if cells[far:]:
                draft.records.append(("held_up", colour, None, (cell, cells[-1]), None))
            return
    _stop(draft, colour)


def cut_short(steps: Iterable[Pending], colour: str) -> tuple[Pending, ...]:
    """What is pending, with nothing left of one pawn's way."""
    return tuple(
        step._replace(about={**step.about, "way": step.about["way"][:1]})
        if step[:2] == (WALK_ON, colour)
        else step
        for step in steps
    )


def draw_by_rule(draft: Draft, colour: str, count: int) -> None:
    asked = len(draft.asked)
    for left in reversed(range(count)):
        if not any(react(draft, colour) for _, react in draft.position.referee.on_draw):
            draft.draw(colour)
        if len(draft.asked) > asked and left:
            draft.asked += (Pending(DRAW_ON, colour, left),)
            return


def go_on_with(draft: Draft, step: Pending) -> None:
    """Finish a way or a draw that a question held up. A pawn that was moved meanwhile stays."""
    if step.name == DRAW_ON:
        draw_by_rule(draft, step.who, step.about)
    elif step.name == WALK_ON and step.about["way"][0] == draft.position.pawns[step.who]:
        if step.about["way"][1:]:
            draft.go(step.who, step.about["way"], step.about["how"])
        else:
            _stop(draft, step.who)


def _stop(draft: Draft, colour: str) -> None:
    position = draft.position
    if position.pawns[colour] not in position.street:
        for _, react in position.referee.on_stop:
            react(draft, colour, position.pawns[colour])
