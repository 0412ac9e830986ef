"""How some games meet their targets."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pensionati.lab.exploits.exploit import wins_measure
from pensionati.lab.intervals import TAIL, Estimate, expected_excess, tail_for
from pensionati.lab.measures.measures import declaration, family_of, is_among
from pensionati.lab.measures.sample import Sample
from pensionati.lab.restricted_play import RESTRICTED
from pensionati.lab.search.forecast import NO_FIGURE, Reading
from pensionati.lab.search.target_games import USUAL_BOTS
from pensionati.lab.search.targets import EXPLOIT, Target

_COUNT_WEIGHT = 0.5
"""A count that is out by a fifth of its target is as bad as a share that is out by ten points."""
_TOLERANCE = 1e-9
_UNKNOWN_ERROR = 0.15
"""That of a single game."""


class TargetMark(NamedTuple):
    """One figure beside its target. A target about seats or moves has a mark for each."""

    target: str
    measure: str
    """Such as ``rounds``, ``seat:0``, ``move:taxi``, ``bot:camper`` or ``without:mug``."""
    estimate: Estimate
    least: float
    most: float
    met: bool
    sure: bool
    """Whether the interval, and not only the figure, says so."""

    @property
    def tone(self) -> str:
        return "undecided" if not self.sure else "fine" if self.met else "problem"

    @property
    def shortfall(self) -> float:
        """How far outside its target the truth can be expected to lie. Room to spare lessens it."""
        value, low, high, _, unit = self.estimate
        if math.isnan(value):
            return NO_FIGURE
        reaches = (value - low, high - value) if unit == "share" else (value - low,) * 2
        total = 0.0
        gaps = self.least - value, value - self.most
        for end, gap, reach in zip((self.least, self.most), gaps, reaches, strict=True):
            if math.isfinite(end):
                weight = 1 if unit == "share" else _COUNT_WEIGHT / max(abs(end), 1)
                total += weight * expected_excess(gap, reach if math.isfinite(reach) else 0)
        return total


def reading(it: TargetMark, usual: Sample) -> Reading:
    """A mark for a forecast, which needs the likely error and not an interval that is always safe.

    A count goes by its logarithm, since changes tend to multiply it. It is one of ``usual``'s.
    """
    value, _, _, games, unit = it.estimate
    if unit == "share":
        smoothed = (value * games + 0.5) / (games + 1)
        error = math.sqrt(smoothed * (1 - smoothed) / max(1, games))
        return Reading(value, error, it.least, it.most)
    parts, wholes = usual.column(it.measure)
    each = _COUNT_WEIGHT * np.arcsinh(parts[wholes > 0])
    error = float(each.std(ddof=1)) / math.sqrt(games) if games > 1 else _UNKNOWN_ERROR
    value, least, most = (_COUNT_WEIGHT * math.asinh(x) for x in (value, it.least, it.most))
    return Reading(value, error, least, most)


def shortfall(marks: Iterable[TargetMark]) -> float:
    """The shortfalls of some targets added up, each by its worst mark."""
    worst: dict[str, float] = defaultdict(float)
    for mark in marks:
        worst[mark.target] = max(worst[mark.target], mark.shortfall)
    return sum(worst.values())


def missed(marks: Iterable[TargetMark], *, surely: bool = False) -> list[str]:
    """The targets that have a mark outside its range."""
    return list(dict.fromkeys(m.target for m in marks if not m.met and (m.sure or not surely)))


def tones(marks: Iterable[TargetMark]) -> dict[str, str]:
    """A target is surely missed if any of its marks is, and surely met only if all are."""
    order = ["fine", "undecided", "problem"]
    found: dict[str, str] = {}
    for it in marks:
        found[it.target] = max(found.get(it.target, "fine"), it.tone, key=order.index)
    return found


def mark(targets: Sequence[Target], samples: Mapping[str, Sample]) -> list[TargetMark]:
    """The marks of those targets whose games are at hand.

    All the targets are met only if each is, so that claim needs no allowance for their number.
    One miss among many marks could be luck, so a miss is sure only by a wider interval.
    """
    usual = samples[USUAL_BOTS]
    asked = [
        (target, measure, sample)
        for target in targets
        if (sample := samples.get(target.guest(usual.study.bots) or USUAL_BOTS))
        for measure in _measures(target, sample)
    ]
    marks = []
    for target, measure, sample in asked:
        fair, column = target.about_wins / sample.players, _column(target, measure, sample)
        least, most = fair + target.low, fair + target.high
        found, low, high = sample.estimate(column, TAIL), least - _TOLERANCE, most + _TOLERANCE
        if met := low <= found.value <= high:
            # A median that is surely one whole number is given half a round either way.
            slack = 0.5 * (sample.figures.statistic(column) == "median")
            sure = low <= found.low + slack and found.high - slack <= high
        else:
            wide = sample.estimate(column, tail_for(len(asked)))
            sure = wide.high < low or wide.low > high
        marks.append(TargetMark(str(target.name), str(measure), found, least, most, met, sure))
    return marks


def _measures(target: Target, sample: Sample) -> list[str]:
    name, family = target.measure, declaration(target.measure)
    if family and family.several and name == family_of(name):
        return [it for it in sample.columns if is_among(it, [name])]
    absent = family and family.name in ("seat", "colour", "money") and name not in sample.columns
    return [] if absent else [name]


def _column(target: Target, measure: str, sample: Sample) -> str:
    if target.forbidden:
        return f"colour:{RESTRICTED}"
    return wins_measure(sample) if measure == EXPLOIT else measure
