"""Estimates and changes with 95% intervals. Each takes one value a game: only games are
independent. docs/reference/methods.md explains the methods.
"""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from pensionati.words import say

Column: TypeAlias = NDArray[np.float64]
"""The parts and the wholes of one measure, as two rows, by game number."""

POWER = 0.8
TAIL = (1 - 0.95) / 2
"""The chance that the truth lies beyond one end. It is less where many questions are asked."""


class Estimate(NamedTuple):
    """A figure, the two ends of its interval, and the number of games that it rests on."""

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
        return local_digits(digits, lang)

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


def local_digits(number: str, lang: str) -> str:
    return number.replace(".", say("lab.decimal_point", lang)).replace("-", "−")


def tail_for(questions: int) -> float:
    """Bonferroni's correction: so many intervals then all hold together, 19 times in 20."""
    return TAIL / max(1, questions)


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


def cautious_mean(counts: ArrayLike, tail: float) -> Estimate:
    """As ``mean``, for a verdict: games that happen to agree do not rule out a rarer kind."""
    found = mean(counts, tail)
    if found.games < 2:
        return found
    unseen = -math.log(tail) / found.games
    low, high = min(found.low, found.value - unseen), max(found.high, found.value + unseen)
    return found._replace(low=max(0.0, low), high=high)


def median(counts: ArrayLike, tail: float = TAIL) -> Estimate:
    """A median, with the interval that holds whatever the distribution."""
    values = np.asarray(counts, float)
    if not len(values):
        return Estimate(math.nan, math.nan, math.nan, 0, "count")
    low, high = stats.quantile_test(values).confidence_interval(1 - 2 * tail)
    return Estimate(float(np.median(values)), float(low), float(high), len(values), "count")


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
        few_games = (_z(tail) / stats.t.isf(tail, games - 1)) ** 2
        size = min(total, rate * (1 - rate) / variance * few_games)
    return Estimate(rate, *_exact(rate, size, tail), games)


def change_between(old: Estimate, new: Estimate, r: float, tail: float) -> Estimate:
    """The change from one estimate to another, where ``r`` is their correlation.

    Its interval is recovered from theirs (Zou and Donner's MOVER), so it keeps their caution about
    rare events.
    """
    games = min(old.games, new.games)
    # Pairs that have all agreed so far do not show that every pair would.
    r *= games / (games + _z(tail) ** 2) if r > 0 else 1

    def reach(one: float, other: float) -> float:
        return math.sqrt(one**2 + other**2 - 2 * r * one * other)

    change = new.value - old.value
    low = change - reach(new.value - new.low, old.high - old.value)
    high = change + reach(new.high - new.value, old.value - old.low)
    return Estimate(change, low, high, games, old.unit)


def correlation(one: Column, other: Column) -> float:
    """Between two estimates from the same deals, of which one may rest on more games."""
    x, y = _residuals(one), _residuals(other)
    common, spread = min(len(x), len(y)), math.sqrt((x @ x) * (y @ y))
    return float(np.clip(x[:common] @ y[:common] / spread, -1, 1)) if spread > 1e-9 else 0.0


def games_needed(one: Column, other: Column, r: float, size: float, tail: float) -> int | None:
    """About how many games on each side would show a change of this size four times in five."""
    games = min(one.shape[1], other.shape[1])
    cases = min(np.count_nonzero(wholes) / max(1, len(wholes)) for _, wholes in (one, other))
    if not cases or games < 2:
        return None
    x, y = (_residuals(column).std(ddof=1) / column[1].mean() for column in (one, other))
    by_spread = (x**2 + y**2 - 2 * r * x * y) * ((_z(tail) + _z(1 - POWER)) / size) ** 2
    # The intervals' caution about rare events costs about twice the games that would rule one out.
    by_rarity = -math.log(tail) / size / cases
    needed = max(games + 1, by_spread + 2 * by_rarity)
    step = 10 ** max(1, len(str(int(needed))) - 2)
    return int(math.ceil(needed / step) * step)


def expected_excess(gap: float, reach: float) -> float:
    """How far past a limit the truth can be expected to lie, counting none if it is short of it.

    The estimate is ``gap`` past the limit, and its 95% interval stretches ``reach`` that way.
    """
    error = reach / _z(TAIL)
    if not error > 0:
        return max(0.0, gap)
    return float(gap * stats.norm.cdf(gap / error) + error * stats.norm.pdf(gap / error))


def _z(tail: float) -> float:
    return float(stats.norm.isf(tail))


def _residuals(column: Column) -> Column:
    parts, wholes = column
    return np.asarray(parts - wholes * parts.sum() / wholes.sum())


def _exact(rate: float, size: float, tail: float) -> tuple[float, float]:
    hits, misses = rate * size, (1 - rate) * size
    low = float(stats.beta.ppf(tail, hits, misses + 1)) if hits > 0 else 0.0
    high = float(stats.beta.isf(tail, hits + 1, misses)) if misses > 0 else 1.0
    return low, high
