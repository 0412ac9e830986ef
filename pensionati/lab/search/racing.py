"""Racing candidates on common seeds, so that few games are spent on the bad ones.

This is successive halving (Karnin, Koren and Somekh, 2013).
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

C = TypeVar("C", bound=Hashable)


class Standing(NamedTuple):
    loss: float
    games: int
    """The last stage that the candidate played."""


def race(
    candidates: Iterable[C],
    loss: Callable[[C, int], float],
    stages: Sequence[int],
    keep: int = 1,
    play: Callable[[C, int], object] = lambda candidate, games: None,
) -> dict[C, Standing]:
    """Every candidate's standing, the best first. After each stage the worse half drops out.

    Args:
        candidates: Of two that are level, the earlier wins.
        loss: How bad a candidate is, by its first so many games. Infinity puts it out.
        stages: How many games a candidate has played by the end of each stage.
        keep: The fewest that go on to the next stage.
        play: Called for all that are in a stage, before the loss of any is asked for.

    >>> found = race([5, 3, 9, 4], lambda size, games: size, stages=[10, 20, 40])
    >>> {size: standing.games for size, standing in found.items()}
    {3: 40, 4: 20, 5: 10, 9: 10}
    """
    running = list(dict.fromkeys(candidates))
    standings: dict[C, Standing] = {}
    for games in stages:
        for candidate in running:
            play(candidate, games)
        standings |= {it: Standing(loss(it, games), games) for it in running}
        playable = (it for it in running if standings[it].loss < math.inf)
        ranked = sorted(playable, key=lambda it: standings[it].loss)
        running = ranked[: max(keep, math.ceil(len(ranked) / 2))]

    def rank(entry: tuple[C, Standing]) -> tuple[bool, int, float]:
        found = entry[1]
        return found.loss == math.inf, -found.games, found.loss

    return dict(sorted(standings.items(), key=rank))
