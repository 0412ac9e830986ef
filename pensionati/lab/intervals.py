"""Estimates with 95% intervals. Each takes one value a game: only games are
independent. docs/reference/methods.md explains the methods.
"""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special, stats

from pensionati.words import say

Column: TypeAlias = NDArray[np.float64]
"""The parts and the wholes of one measure, as two rows, by game number."""

TAIL = (1 - 0.95) / 2
"""The chance that the truth lies beyond one end. It is less where many questions are asked."""
_FINEST = 6


class Estimate(NamedTuple):
    """A figure, the two ends of its interval, and the number of games that it rests on."""

    value: float
    low: float
    high: float
    games: int
    unit: str = "share"
    """``share``, from 0 to 1, or ``count``."""

    def figure(self, number: float, lang: str = "en", finer: int = 0) -> str:
        """A number on this estimate's scale, as it is written, with ``finer`` more decimals."""
        if math.isnan(number):
            return "?"
        if self.unit != "share":
            digits = f"{number:z.{1 + (abs(self.value) < 1) + finer}f}"
        elif 0 < min(number, 1 - number) < 0.01:  # 0% and 100% are kept for never and always.
            least = 0.001 / 10**finer
            digits = f"{min(max(number, least), 1 - least):.{1 + finer}%}"
        else:
            digits = f"{number:.{finer}%}"
        return local_digits(digits, lang)

    def phrase(self, lang: str = "en") -> str:
        """The figure and its interval, in enough decimals to tell the interval's ends apart."""
        for finer in range(_FINEST + 1):
            value, low, high = (self.figure(x, lang, finer) for x in self[:3])
            if low != high or not self.low < self.high:
                break
        if self.unit == "share":  # As 0.1% or 99.9%, these bounds would claim too much.
            low = "0" if 0 < self.low < 0.0005 else low
            high = "100%" if self.high > 0.9995 else high
        if math.isnan(self.low):
            return value
        key = "measure.signed_estimate" if self.low < 0 else "lab.estimate"
        return say(key, lang, value=value, low=low.removesuffix("%"), high=high)

    def __str__(self) -> str:
        return self.phrase()


class Bounds(NamedTuple):
    """The least and the most that one game can give."""

    least: float
    most: float


def local_digits(number: str, lang: str) -> str:
    return number.replace(".", say("lab.decimal_point", lang)).replace("-", "−")


def tail_for(questions: int) -> float:
    """Bonferroni's correction: so many intervals then all hold together, 19 times in 20."""
    return TAIL / max(1, questions)


def share(parts: ArrayLike, tail: float = TAIL) -> Estimate:
    """How often something happens. A game may count in part, as a shared win does.

    Where none does, the interval is Clopper and Pearson's exact one.
    """
    return mean(parts, tail, Bounds(0, 1))._replace(unit="share")


def mean(counts: ArrayLike, tail: float = TAIL, bounds: Bounds | None = None) -> Estimate:
    """An average, with an interval that allows for rare games anywhere within the bounds."""
    values = np.asarray(counts, float)
    if not len(values):
        return Estimate(math.nan, math.nan, math.nan, 0, "count")
    least, most = bounds or likely_bounds(values, tail)
    low, high = -upper_end(-values, -least, tail), upper_end(values, most, tail)
    return Estimate(float(values.mean()), low + 0.0, high, len(values), "count")


def likely_bounds(values: NDArray[np.float64], tail: float) -> Bounds:
    """Where no rule sets any: twice as far from the average as the furthest game seen.

    A few games may agree by luck, so the bounds also take in Student's forecast of the next one.
    """
    least, average, most = float(values.min()), float(values.mean()), float(values.max())
    reach = abs(most) or 1.0
    if least < most:
        spread = float(values.std(ddof=1)) * math.sqrt(1 + 1 / len(values))
        forecast = -float(special.stdtrit(len(values) - 1, tail)) * spread
        reach = max(2 * (most - average), 2 * (average - least), forecast)
    return Bounds(max(0.0, average - reach) if least >= 0 else average - reach, average + reach)


def upper_end(values: NDArray[np.float64], most: float, tail: float) -> float:
    """The upper end of the interval for the average of values that cannot exceed ``most``.

    It is Gaffke's bound: one more game is imagined at ``most``, and all get random weights, evenly
    over every way of weighting. The end is the average that these exceed with the chance ``tail``.
    """
    most = max(most, float(values.max()))
    gaps, counts = np.unique(np.append(most - values, 0), return_counts=True)
    if len(gaps) <= 2:
        below = float(special.betaincinv(counts[-1], counts[0], tail))
        return most - float(gaps[-1]) * below
    widest, games = float(gaps[-1]), counts.sum()
    gaps = gaps / widest

    def saddle_point(log_offset: float) -> tuple[float, float]:
        """An end, and its chance as a normal score by Barndorff-Nielsen's approximation."""
        shifted = gaps + math.exp(log_offset)
        weights = 1 / shifted
        weights *= games / (counts @ weights)
        root = math.sqrt(-2 * counts @ np.log(weights))
        score = root + math.log(math.sqrt(counts @ (weights - 1) ** 2) / root) / root
        return float(counts @ (weights * gaps) / games), score

    spread = math.sqrt(counts @ (gaps - counts @ gaps / games) ** 2)
    wanted = normal_score(tail)
    found = optimize.brentq(
        lambda at: saddle_point(at)[1] - wanted, -200, math.log(10 * spread), xtol=1e-7
    )
    return most - widest * saddle_point(found)[0]


def median(counts: ArrayLike, tail: float = TAIL, bounds: Bounds | None = None) -> Estimate:
    """The median of whole numbers, with the interval that holds whatever their distribution."""
    values = np.sort(np.asarray(counts, float))
    if not (games := len(values)):
        return Estimate(math.nan, math.nan, math.nan, 0, "count")
    beyond = int(stats.binom.ppf(tail, games, 0.5))
    low, high = (values[beyond - 1], values[-beyond]) if beyond else bounds or (math.nan,) * 2
    return Estimate(float(np.median(values)), *with_width(low, high), games, "count")


def with_width(low: float, high: float) -> tuple[float, float]:
    """An interval of one whole number stands for all that rounds to it."""
    half = 0.5 * (low == high)
    return float(low - half), float(high + half)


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
        few_games = (normal_score(tail) / stats.t.isf(tail, games - 1)) ** 2
        size = min(total, rate * (1 - rate) / variance * few_games)
    return Estimate(rate, *_exact(rate, size, tail), games)


def expected_excess(gap: float, reach: float) -> float:
    """How far past a limit the truth can be expected to lie, counting none if it is short of it.

    The estimate is ``gap`` past the limit, and its 95% interval stretches ``reach`` that way.
    """
    error = reach / normal_score(TAIL)
    if not error > 0:
        return max(0.0, gap)
    return float(gap * stats.norm.cdf(gap / error) + error * stats.norm.pdf(gap / error))


def normal_score(tail: float) -> float:
    return float(-special.ndtri(tail))


def _exact(rate: float, size: float, tail: float) -> tuple[float, float]:
    hits, misses = rate * size, (1 - rate) * size
    low = float(stats.beta.ppf(tail, hits, misses + 1)) if hits > 0 else 0.0
    high = float(stats.beta.isf(tail, hits + 1, misses)) if misses > 0 else 1.0
    return low, high
