"""Intervals that stay valid when play stops as soon as a question is settled.

The verdict is looked at after fixed numbers of games, and each look spends a part of the chance of
error (Lan and DeMets's method). docs/reference/methods.md explains it.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

import numpy as np
from scipy import optimize, special

from pensionati.lab.intervals import TAIL

_EARLY_LOOKS = (20, 40, 70, 100, 140, 180, 220, 260, 320, 400, 500, 640, 800)
_HALF_SPENT = 220
"""Half the chance of error is spent by so many games, about what a side plays in half a minute."""
_LATE_SHARE = 0.15
"""This much of it is spread evenly over the budget, so that late looks have some too."""
_GRID = 300


def looks(budget: int) -> tuple[int, ...]:
    """After how many games on each side the verdict may stop the play. The last is the budget.

    >>> looks(100)
    (20, 40, 70, 100)
    """
    planned = list(_EARLY_LOOKS)
    while planned[-1] < budget:
        planned.append(100 * round(planned[-1] * 0.013))
    return (*(games for games in planned if games < budget), budget)


@lru_cache(maxsize=1024)
def tail_at(games: int, budget: int, tail: float = TAIL) -> float:
    """The tail for an interval after some games, so that those of all the looks hold together.

    Play may also end between two looks, for any reason but what the games show.

    >>> tail_at(20, 20) == TAIL, tail_at(100, 1000) < TAIL / 2
    (True, True)
    """
    games = max(1, games)
    budget = max(games, budget)
    sizes = [*(n for n in looks(budget) if n < games), games]
    spent = [tail * _spent(n, budget) for n in sizes]
    if len(sizes) == 1:
        return spent[0]
    # The sum of the games so far is a normal random walk, followed while it stays under the limit.
    limit = float(-special.ndtri(spent[0]))
    sums, chances, before = np.zeros(1), np.ones(1), 0
    for (size, later), (used, allowed) in zip(pairwise(sizes), pairwise(spent), strict=True):
        edges = np.linspace(-6, limit, _GRID + 1) * np.sqrt(size)
        chances = (
            np.diff(special.ndtr((edges - sums[:, None]) / np.sqrt(size - before))).T @ chances
        )
        sums, before = (edges[1:] + edges[:-1]) / 2, size
        limit = _limit(sums / np.sqrt(later), chances, np.sqrt(1 - size / later), allowed - used)
    return float(special.ndtr(-limit))


def _spent(games: int, budget: int) -> float:
    early, in_all = (n**3 / (n**3 + _HALF_SPENT**3) for n in (games, budget))
    return (
        1.0 if games == budget else early / in_all + _LATE_SHARE * (games / budget - early / in_all)
    )


def _limit(scores: np.ndarray, chances: np.ndarray, step: float, allowed: float) -> float:
    """The limit that the walks still under way cross with so much chance at their next step."""

    def excess(limit: float) -> float:
        return float(chances @ special.ndtr((scores - limit) / step)) - allowed

    return float(optimize.brentq(excess, -10, 40))
