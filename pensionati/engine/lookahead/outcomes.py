"""The ways in which chance can make a move turn out."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, TypeVar

from pensionati.engine.history.events import BY_CHANCE
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.turn import advance, effect
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Position

T = TypeVar("T")
Script = tuple[int, ...]
"""For each question put to chance, the number of the option to take."""

MAX_OUTCOMES = 216
"""Three dice. A move that chance can take more ways than this is never counted on."""
_VARIED = ("lost", "rolled", "rolled_secretly")
_SAMPLED_AT = (0.1, 0.3, 0.5, 0.7, 0.9)


class Scripted:
    """A source of chance that follows a script, and keeps the options that it was offered.

    Past the script's end it takes the option at ``point``, from 0 (the first) to below 1.
    """

    __slots__ = ("offered", "point", "script")

    def __init__(self, script: Script = (), point: float = 0.0) -> None:
        self.script, self.point = script, point
        self.offered: list[Sequence[Any]] = []

    def choice(self, options: Sequence[T], /) -> T:
        at = len(self.offered)
        self.offered.append(copy(options))  # The engine goes on to take the tile out of its list.
        return options[self.script[at] if at < len(self.script) else int(self.point * len(options))]


def one_outcome(position: Position, move: Move) -> Position:
    """Where a legal move leads before the turn ends, for a caller to whom chance is no matter."""
    return effect(position, move, Scripted()).position


def sampled_outcomes(position: Position, move: Move) -> list[Draft]:
    """A legal move's effect: one if chance has no say, or else five, spread over its options."""
    chance = Scripted()
    draft = effect(position, move, chance)
    if not chance.offered:
        return [draft]
    return [effect(position, move, Scripted(point=point)) for point in _SAMPLED_AT]


def outcomes(position: Position, move: Move) -> list[Draft]:
    """A legal move's effect for each way that rolls and losses can go; none if they are too many.

    Draws are not varied: no plan uses a drawn tile.
    """
    return list(_by_script(position, move, effect).values())


def played_outcomes(position: Position, move: Move) -> list[Draft]:
    """As ``outcomes``, with the end of the turn played too if the move brings it."""
    draft = advance(position, move, Scripted())
    if not any(record[0] in _VARIED for record in draft.records):
        return [draft]
    return list(_by_script(position, move, advance).values())


def _by_script(position: Position, move: Move, play: Callable[..., Draft]) -> dict[Script, Draft]:
    drafts: dict[Script, Draft] = {}
    waiting: list[Script] = [()]
    while waiting:
        chance = Scripted(waiting.pop())
        draft = drafts[chance.script] = play(position, move, chance)
        if len(chance.offered) > len(chance.script):
            waiting += _other_scripts(chance, draft)
            if len(drafts) + len(waiting) > MAX_OUTCOMES:
                return {}
    return drafts


def _other_scripts(chance: Scripted, draft: Draft) -> list[Script]:
    """The scripts that first differ from this run at a question which its script left open."""
    script, offered = chance.script, chance.offered
    reasons = [record[0] for record in draft.records if record[0] in BY_CHANCE]
    # A house rule that asks the source of chance directly leaves no record to go by.
    recorded = len(reasons) == len(offered)
    return [
        (*script, *(0,) * (at - len(script)), option)
        for at in range(len(script), len(offered))
        if not (recorded and reasons[at] not in _VARIED)
        for option in range(1, len(offered[at]))
    ]
