"""Trying a move without counting on luck."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from pensionati.engine.moves.turn import effect

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position

T = TypeVar("T")

MAX_OUTCOMES = 216
"""Three dice. A move that chance can take more ways than this is never counted on."""

_ASKS_CHANCE = ("drew", "lost", "rolled")


class Scripted:
    """A source of chance that takes the options it is told to, and after those the first."""

    def __init__(self, script: tuple[int, ...] = ()) -> None:
        self.script = script
        self.sizes: list[int] = []

    def choice(self, options: Sequence[T], /) -> T:
        asked = len(self.sizes)
        self.sizes.append(len(options))
        return options[self.script[asked] if asked < len(self.script) else 0]


def outcomes(position: Position, move: Move) -> list[Draft]:
    """A legal move's effect for each way that rolls and losses can go; none if they are too many.

    Only a house rule makes more than one. Draws are not varied: no plan uses a drawn tile.
    """
    drafts: list[Draft] = []
    scripts: list[tuple[int, ...]] = [()]
    while scripts:
        script = scripts.pop()
        chance = Scripted(script)
        draft = effect(position, move, chance)
        drafts.append(draft)
        if len(chance.sizes) > len(script):
            scripts += _other_scripts(chance, draft)
            if len(drafts) + len(scripts) > MAX_OUTCOMES:
                return []
    return drafts


def _other_scripts(chance: Scripted, draft: Draft) -> list[tuple[int, ...]]:
    script, sizes = chance.script, chance.sizes
    reasons = [record[0] for record in draft.records if record[0] in _ASKS_CHANCE]
    # A house rule that asks the source of chance directly leaves no record to go by.
    draws = reasons if len(reasons) == len(sizes) else [""] * len(sizes)
    return [
        (*script, *(0,) * (at - len(script)), option)
        for at in range(len(script), len(sizes))
        if draws[at] != "drew"
        for option in range(1, sizes[at])
    ]
