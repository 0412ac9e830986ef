"""Measuring games against targets."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from pensionati.lab.intervals import TAIL, Estimate, share
from pensionati.lab.measures.differences import estimate, tail_for
from pensionati.lab.measures.sample import Sample
from pensionati.lab.search.targets import ALL_MOVES, Target

USUAL_BOTS = ""
Tables = Mapping[str, Sample]
"""The games of the usual bots, and under each guest's name those with that bot among them."""

_HOPELESS = 1.0
"""The shortfall of a figure that no game gave, such as the arriver's wins when nobody arrives."""
_COUNT_WEIGHT = 0.5
"""A count that is out by a fifth of its target is as bad as a share that is out by ten points."""
_SLACK = 1e-9
_Z = float(stats.norm.isf(TAIL))


class Mark(NamedTuple):
    """One figure beside its target. A target about seats or moves has a mark for each."""

    target: str
    measure: str
    """Such as ``rounds``, ``seat:0``, ``move:taxi`` or ``bot:camper``."""
    estimate: Estimate
    least: float
    most: float
    met: bool
    sure: bool
    """Whether the interval, and not only the figure, says so."""

    @property
    def shortfall(self) -> float:
        """How far outside its target the truth can be expected to lie. Room to spare lessens it."""
        value, low, high, _, unit = self.estimate
        if math.isnan(value):
            return _HOPELESS
        total = 0.0
        for end, gap, reach in (
            (self.least, self.least - value, value - low),
            (self.most, value - self.most, high - value),
        ):
            if math.isfinite(end):
                weight = 1 if unit == "share" else _COUNT_WEIGHT / max(end, 1)
                total += weight * _expected_excess(gap, reach / _Z)
        return total


def _expected_excess(gap: float, error: float) -> float:
    if not error > 0:
        return max(0.0, gap)
    return float(gap * stats.norm.cdf(gap / error) + error * stats.norm.pdf(gap / error))


def shortfall(marks: Iterable[Mark]) -> float:
    """The shortfalls of some targets added up, each by its worst mark."""
    worst: dict[str, float] = defaultdict(float)
    for mark in marks:
        worst[mark.target] = max(worst[mark.target], mark.shortfall)
    return sum(worst.values())


def missed(marks: Iterable[Mark], *, surely: bool = False) -> list[str]:
    """The targets that have a mark outside its range."""
    return list(dict.fromkeys(m.target for m in marks if not m.met and (m.sure or not surely)))


def mark(targets: Sequence[Target], tables: Tables) -> list[Mark]:
    """The marks of those targets whose games are at hand.

    All the targets are met only if each is, so that claim needs no allowance for their number.
    One miss among many marks could be luck, so a miss is sure only by a wider interval.
    """
    usual = tables[USUAL_BOTS]
    asked = [
        (target, measure, sample)
        for target in targets
        if (sample := tables.get(target.guest(usual.study.bots) or USUAL_BOTS))
        for measure in _measures(target, sample)
    ]
    marks = []
    for target, measure, sample in asked:
        fair = target.about_wins / sample.players
        least, most = fair + target.low, fair + target.high
        found, low, high = _estimate(sample, measure, TAIL), least - _SLACK, most + _SLACK
        if met := low <= found.value <= high:
            sure = low <= found.low and found.high <= high
        else:
            wide = _estimate(sample, measure, tail_for(len(asked)))
            sure = wide.high < low or wide.low > high
        marks.append(Mark(target.name, measure, found, least, most, met, sure))
    return marks


def _measures(target: Target, sample: Sample) -> list[str]:
    if target.name == "seats":
        return [f"seat:{seat}" for seat in range(sample.players)]
    if target.name == ALL_MOVES:
        return [f"move:{kind}" for kind in sample.study.kinds]
    return [target.measure]


def _estimate(sample: Sample, measure: str, tail: float) -> Estimate:
    if measure == "arrivals":
        return share(sample.column("arriver_wins")[1], tail)
    if measure == "rounds":
        return median(sample.column("rounds")[0], tail)
    return estimate(sample, measure, tail)


def median(counts: ArrayLike, tail: float = TAIL) -> Estimate:
    """A median, with the interval that holds whatever the distribution."""
    values = np.asarray(counts, float)
    if not len(values):
        return Estimate(math.nan, math.nan, math.nan, 0, "count")
    low, high = stats.quantile_test(values).confidence_interval(1 - 2 * tail)
    return Estimate(float(np.median(values)), float(low), float(high), len(values), "count")
