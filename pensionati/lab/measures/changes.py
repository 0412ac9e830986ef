"""The change in a figure from one set of games to another, with its interval."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pensionati.lab.intervals import Bounds, Column, Estimate, normal_score, upper_end, with_width
from pensionati.lab.measures.columns import Columns

POWER = 0.8
_FENCE = 3
"""Games beyond the middle half by so many times its width are not ordinary (Tukey's far fence)."""


class PairedChange(NamedTuple):
    overall: Estimate
    ordinary: Estimate | None = None
    """For an average, the change when unusual games count as if they were at the usual's edge."""

    @property
    def shown(self) -> Estimate:
        """The overall change, unless only the ordinary games show one, the same way."""
        overall, ordinary = self
        if ordinary and direction(ordinary) * overall.value > 0 and not direction(overall):
            return ordinary
        return overall


def change_between(
    old: Columns, new: Columns, measure: str, tail: float, *, paired: bool = False
) -> PairedChange:
    """``paired`` says that games in the same place of the two had the same deal."""
    unit = common_unit(old, new, measure)
    if not all(side.column(measure)[1].any() for side in (old, new)):
        return PairedChange(Estimate(math.nan, math.nan, math.nan, 0, unit))
    if old.statistic(measure) == "median":
        return PairedChange(
            _between_medians(*(it.estimate(measure, tail / 2) for it in (old, new)))
        )
    pairs = all_pairs(old, new, measure, tail, paired=paired)
    if unit == "share" or not (usual := ordinary_pairs(old, new, measure, paired=paired)):
        return PairedChange(pairs.estimate(tail, unit))
    # Either interval may show a change, so they share the chance of error.
    return PairedChange(pairs.estimate(tail / 2, unit), usual.estimate(tail / 2, unit))


def _between_medians(old: Estimate, new: Estimate) -> Estimate:
    """It holds whenever their two intervals do. Only the whole numbers in those are possible."""
    low, high = np.ceil(new.low) - np.floor(old.high), np.floor(new.high) - np.ceil(old.low)
    games = min(old.games, new.games)
    return Estimate(new.value - old.value, *with_width(low, high), games, "count")


def common_unit(old: Columns, new: Columns, measure: str) -> str:
    """A designer's measure is a share only if no game of either side gave a number."""
    return "share" if old.unit(measure) == new.unit(measure) == "share" else "count"


def direction(change: Estimate) -> int:
    """1 or -1 if the whole interval is on that side of zero."""
    return int(change.low > 0) - int(change.high < 0)


class Pairs(NamedTuple):
    """A change as the average of what each game adds to it. Two games on one deal count as one."""

    change: float
    scores: NDArray[np.float64]
    """How far each is from that average."""
    unseen: Bounds
    """How far from it a game that has not turned up could be."""
    games: int
    """On the side that has fewer."""

    @staticmethod
    def of(
        old: Column, new: Column, bounds: tuple[Bounds, Bounds], *, paired: bool, shares: bool
    ) -> Pairs:
        """Each side needs a game that counts."""
        a, b = _Side.of(old, bounds[0]), _Side.of(new, bounds[1])
        if paired:
            scores = np.zeros(max(len(a.scores), len(b.scores)))
            scores[: len(b.scores)] += b.scores
            scores[: len(a.scores)] -= a.scores
        else:
            scores = np.concatenate([b.scores, -a.scores])
        # A yes can turn into a no on one deal. An average's rare extremes come a side at a time.
        together = sum if shares else max
        down, up = together((b.down, a.up)), together((b.up, a.down))
        change, size = b.value - a.value, len(scores)
        scores, down, up = size * scores, size * down, size * up
        if (
            not shares
        ):  # As in a sign test, the next could differ as much as any so far, either way.
            furthest = float(abs(scores + change).max()) if paired else abs(change)
            down, up = max(down, furthest + change), max(up, furthest - change)
        return Pairs(change, scores, Bounds(-down, up), min(a.games, b.games))

    def estimate(self, tail: float, unit: str) -> Estimate:
        low = self.change - upper_end(-self.scores, -self.unseen.least, tail)
        high = self.change + upper_end(self.scores, self.unseen.most, tail)
        if unit == "share":
            low, high = max(-1.0, low), min(1.0, high)
        return Estimate(self.change, low, high, self.games, unit)

    def more_needed(self, size: float, tail: float) -> float:
        """How many times these games would show a change of some size four times in five."""
        by_spread = self.scores.var() * ((normal_score(tail) + normal_score(1 - POWER)) / size) ** 2
        by_rarity = -math.log(tail) * max(-self.unseen.least, self.unseen.most) / size
        return float(by_spread + 1.5 * by_rarity) / len(self.scores)


class _Side(NamedTuple):
    value: float
    scores: NDArray[np.float64]
    games: int
    down: float
    up: float
    """How far one more game could move the value."""

    @staticmethod
    def of(column: Column, bounds: Bounds) -> _Side:
        parts, wholes = column
        value, games = float(parts.sum() / wholes.sum()), int(np.count_nonzero(wholes))
        scores = (parts - value * wholes) / wholes.sum()
        return _Side(
            value, scores, games, (value - bounds.least) / games, (bounds.most - value) / games
        )


def all_pairs(old: Columns, new: Columns, measure: str, tail: float, *, paired: bool) -> Pairs:
    bounds = old.bounds(measure, tail), new.bounds(measure, tail)
    shares = common_unit(old, new, measure) == "share"
    return Pairs.of(
        old.weighted(measure), new.weighted(measure), bounds, paired=paired, shares=shares
    )


def ordinary_pairs(old: Columns, new: Columns, measure: str, *, paired: bool) -> Pairs | None:
    """The change in an average when games far from the usual count as if they were at its edge.

    The edges are the same for both sides, so where nothing has changed, neither has this.
    """
    sides = old.weighted(measure), new.weighted(measure)
    values = np.concatenate([parts[wholes > 0] for parts, wholes in sides])
    first, third = np.quantile(values, [0.25, 0.75])
    if not (width := max(third - first, float((values == values.round()).all()))):
        return None
    values = values.clip(first - _FENCE * width, third + _FENCE * width)
    least, most = float(values.min()), float(values.max())
    a, b = (np.array([parts.clip(least, most) * wholes, wholes]) for parts, wholes in sides)
    edges = Bounds(least, most) if least < most else Bounds(least - width, most + width)
    return Pairs.of(a, b, (edges, edges), paired=paired, shares=False)
