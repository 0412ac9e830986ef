"""What the network learns from: the positions that a seat met, and how its game went on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pensionati.bots.training.luck import owed_to_luck
from pensionati.bots.training.network import WORTH, Array, chance_of, forward, logits

PATIENCE = 0.99
"""What a win is worth if it comes one round later."""
_TRACE = 0.55
"""The λ of the returns: how much of a position's target comes from beyond the next decision."""


class Step(NamedTuple):
    """A position as a seat judged it: after its own move, or else as an onlooker."""

    row: Array
    round: int
    decided: bool
    luck: Array
    """That of the seat's draws until its next step."""
    liked: Array | None = None
    """If the seat was exploring, the row of the move that it would rather have made."""


class Examples(NamedTuple):
    """The steps of some seats, each seat's in order, from games of one number of players."""

    rows: Array
    decided: NDArray[np.bool_]
    steps_left: NDArray[np.intp]
    wait: Array
    """The rounds until the next step, or until the end."""
    luck: Array
    result: Array
    """For each output of the network, 1 if that player won in the end."""
    explored: NDArray[np.bool_]
    liked: Array
    """One row for each step that explored."""


def examples_of(steps: Sequence[Step], won: Sequence[bool], last_round: int) -> Examples:
    """One seat's game. ``won`` begins with the seat itself, and goes on in the order of play."""
    rows = np.array([step.row for step in steps], np.float32)
    liked = [step.liked for step in steps if step.liked is not None]
    return Examples(
        rows,
        np.array([step.decided for step in steps]),
        np.arange(len(steps))[::-1],
        np.diff([*(step.round for step in steps), last_round]).astype(np.float32),
        np.array([step.luck for step in steps]),
        np.tile(np.array([won[0], *won], np.float32), (len(steps), 1)),
        np.array([step.liked is not None for step in steps]),
        np.array(liked, np.float32).reshape(-1, rows.shape[1]),
    )


def joined(parts: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def targets_of(examples: Examples, weights: Mapping[str, Array], trace: float = _TRACE) -> Array:
    """λ-returns by the network's present opinion, less the known cost of each exploring move."""
    made = chance_of(logits(weights, forward(weights, examples.rows)))
    best = made.copy()
    if len(examples.liked):
        best[examples.explored] = chance_of(logits(weights, forward(weights, examples.liked)))
        # Since the game was played, the network may have come to prefer the move that was made.
        best = np.where((made > best)[:, [WORTH]], made, best)
    by_steps_left = [
        np.flatnonzero(examples.steps_left == left) for left in range(examples.steps_left.max() + 1)
    ]

    def returns(trace: float, luck: Array) -> Array:
        targets = examples.result.copy()
        for left, at in enumerate(by_steps_left):
            if left:
                then = at + 1
                blended = best[then] + trace * (targets[then] - made[then])
                targets[at] = np.where(examples.decided[then, None], blended, targets[then])
            targets[at, WORTH] *= PATIENCE ** examples.wait[at]
            targets[at] -= luck[at]
        return targets

    surprises = returns(0, np.zeros_like(made)) - made
    return returns(trace, owed_to_luck(surprises, examples.luck, made[:, WORTH]))
