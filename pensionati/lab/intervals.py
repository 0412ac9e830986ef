"""Estimates with 95% intervals. Each takes one value a game: only games are independent."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from pensionati.words import say

LEVEL = 0.95
TAIL = (1 - LEVEL) / 2
"""The chance that the truth lies beyond one end. It is less where many questions are asked."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    games: int
    unit: str = "share"
    """``share``, from 0 to 1, or ``count``."""

    def figure(self, number: float, lang: str = "en") -> str:
        """A number on this estimate's scale, as it is written."""
        if math.isnan(number):
            return "?"
        if self.unit == "share":
            # 0% and 100% are kept for never and always.
            near_end = 0 < min(number, 1 - number) < 0.01
            digits = f"{min(max(number, 0.001), 0.999):.1%}" if near_end else f"{number:.0%}"
        else:
            digits = f"{number:.2f}" if abs(self.value) < 1 else f"{number:.1f}"
        return digits.replace(".", say("lab.decimal_point", lang))

    def phrase(self, lang: str = "en") -> str:
        value, low, high = (self.figure(x, lang) for x in (self.value, self.low, self.high))
        if self.unit == "share":  # As 0.1% or 99.9%, these bounds would claim too much.
            low = "0" if 0 < self.low < 0.0005 else low
            high = "100%" if self.high > 0.9995 else high
        if math.isnan(self.low):
            return value
        return say("lab.estimate", lang, value=value, low=low.removesuffix("%"), high=high)

    def __str__(self) -> str:
        return self.phrase()


def share(parts: ArrayLike, tail: float = TAIL) -> Estimate:
    """How often something happens, with Clopper and Pearson's exact interval.

    A game may count in part, as a shared win does. That only makes the interval cautious.
    """
    values = np.asarray(parts, float)
    games = len(values)
    if not games:
        return Estimate(math.nan, math.nan, math.nan, 0)
    rate = float(values.mean())
    return Estimate(rate, *_exact(rate, games, tail), games)


def mean(counts: ArrayLike, tail: float = TAIL) -> Estimate:
    """An average of something that is never negative, with Student's interval."""
    values = np.asarray(counts, float)
    games = len(values)
    average = float(values.mean()) if games else math.nan
    if games < 2:
        return Estimate(average, math.nan, math.nan, games, "count")
    if not values.any():
        # Never seen is not impossible, and what is that rare comes once to a game.
        return Estimate(0.0, *_exact(0.0, games, tail), games, "count")
    margin = float(stats.t.isf(tail, games - 1) * values.std(ddof=1)) / math.sqrt(games)
    return Estimate(average, max(0.0, average - margin), average + margin, games, "count")


def ratio(parts: ArrayLike, wholes: ArrayLike, tail: float = TAIL) -> Estimate:
    """A share of things that come several to a game, such as tiles.

    Those of one game are alike, so the exact interval is taken at the number of independent
    things that would vary as much as these games do (Korn and Graubard's method).
    """
    part, whole = np.asarray(parts, float), np.asarray(wholes, float)
    part, whole = part[whole > 0], whole[whole > 0]
    games, total = len(whole), float(whole.sum())
    if not games:
        return Estimate(math.nan, math.nan, math.nan, 0)
    rate, size = float(part.sum()) / total, float(games)
    if games > 1 and (spread := float(((part - rate * whole) ** 2).sum())) > 1e-9:
        variance = spread * games / (games - 1) / total**2
        few_games = (stats.norm.isf(tail) / stats.t.isf(tail, games - 1)) ** 2
        size = min(total, rate * (1 - rate) / variance * few_games)
    return Estimate(rate, *_exact(rate, size, tail), games)


def _exact(rate: float, size: float, tail: float) -> tuple[float, float]:
    hits, misses = rate * size, (1 - rate) * size
    low = float(stats.beta.ppf(tail, hits, misses + 1)) if hits > 0 else 0.0
    high = float(stats.beta.isf(tail, hits + 1, misses)) if misses > 0 else 1.0
    return low, high
