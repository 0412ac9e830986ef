"""Estimates and differences, with intervals wide enough for all the questions asked at once."""

from __future__ import annotations

import math

import numpy as np
from scipy import stats

from pensionati.lab.intervals import TAIL, Estimate, mean, ratio, share
from pensionati.lab.measures.measures import COUNTS, family_of
from pensionati.lab.measures.sample import Column, Sample

POWER = 0.8


def tail_for(questions: int) -> float:
    """Bonferroni's correction: so many intervals then all hold together, 19 times in 20."""
    return TAIL / max(1, questions)


def estimate(sample: Sample, measure: str, tail: float) -> Estimate:
    parts, wholes = sample.column(measure)
    counted = parts[wholes > 0]
    if family_of(measure) not in COUNTS:
        return ratio(parts, wholes, tail) if (wholes > 1).any() else share(counted, tail)
    found = mean(counted, tail)
    if found.games < 2:
        return found
    # Games that happen to agree give Student nothing to go on, yet a rarer kind may be unseen.
    unseen = -math.log(tail) / found.games
    low, high = min(found.low, found.value - unseen), max(found.high, found.value + unseen)
    return found._replace(low=max(0.0, low), high=high)


def difference(a: Sample, b: Sample, measure: str, tail: float) -> tuple[Estimate, ...]:
    """A measure in ``a``, in ``b``, and the change from one to the other.

    The change's interval is recovered from the other two and their correlation (Zou and Donner's
    MOVER), so it keeps their caution about rare events. Games with one seed and number are pairs.
    """
    old, new = estimate(a, measure, tail), estimate(b, measure, tail)
    games = min(old.games, new.games)
    paired = games and a.study.seed == b.study.seed
    r = _correlation(a.column(measure), b.column(measure)) if paired else 0.0
    # Pairs that have all agreed so far do not show that every pair would.
    r *= games / (games + _z(tail) ** 2) if r > 0 else 1

    def reach(one: float, other: float) -> float:
        return math.sqrt(one**2 + other**2 - 2 * r * one * other)

    change = new.value - old.value
    low = change - reach(new.value - new.low, old.high - old.value)
    high = change + reach(new.high - new.value, old.value - old.low)
    return old, new, Estimate(change, low, high, games, old.unit)


def games_needed(a: Sample, b: Sample, measure: str, size: float, tail: float) -> int | None:
    """About how many games on each side would show a change of this size four times in five."""
    one, other = a.column(measure), b.column(measure)
    cases = min(
        np.count_nonzero(one[1]) / max(1, a.games), np.count_nonzero(other[1]) / max(1, b.games)
    )
    if not cases or min(a.games, b.games) < 2:
        return None
    x, y = (_residuals(column).std(ddof=1) / column[1].mean() for column in (one, other))
    r = _correlation(one, other) if a.study.seed == b.study.seed else 0.0
    by_spread = (x**2 + y**2 - 2 * r * x * y) * ((_z(tail) + _z(1 - POWER)) / size) ** 2
    # The intervals' caution about rare events costs about twice the games that would rule one out.
    by_rarity = -math.log(tail) / size / cases
    needed = max(min(a.games, b.games) + 1, by_spread + 2 * by_rarity)
    step = 10 ** max(1, len(str(int(needed))) - 2)
    return int(math.ceil(needed / step) * step)


def _z(tail: float) -> float:
    return float(stats.norm.isf(tail))


def _residuals(column: Column) -> Column:
    parts, wholes = column
    return np.asarray(parts - wholes * parts.sum() / wholes.sum())


def _correlation(one: Column, other: Column) -> float:
    """Between two estimates, of which one may rest on more games than the other."""
    x, y = _residuals(one), _residuals(other)
    common, spread = min(len(x), len(y)), math.sqrt((x @ x) * (y @ y))
    return float(np.clip(x[:common] @ y[:common] / spread, -1, 1)) if spread > 1e-9 else 0.0
