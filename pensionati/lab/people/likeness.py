"""Which bot plays most like people. docs/reference/methods.md explains the method."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from pensionati.lab.intervals import tail_for
from pensionati.lab.measures.columns import Columns
from pensionati.lab.measures.measures import family_of

_LEAST_SPREAD = 0.25
"""Bots that all do the same in every game would otherwise let one measure decide everything."""
_LEAST_GAMES = 3

Values = NDArray[np.float64]


class Likeness(NamedTuple):
    distances: dict[str, float]
    """From people to each bot, the nearest first, in the usual spread of one game."""
    rivals: tuple[str, ...]
    """The other bots that these games cannot tell from the nearest."""

    @property
    def nearest(self) -> str:
        return next(iter(self.distances))


def likeness(
    people: Columns, bots: Mapping[str, Columns], measures: Sequence[str]
) -> Likeness | None:
    """None if there is no measure that people and at least two bots have."""
    told = [measure for measure in measures if people.column(measure)[1].any()]
    shared = [it for it in told if sum(of.column(it)[1].any() for of in bots.values()) > 1]
    if not shared or not all(of.games for of in bots.values()):
        return None
    own, theirs = _values(people, shared), {name: _values(it, shared) for name, it in bots.items()}
    masked = [np.ma.masked_invalid(values) for values in theirs.values()]
    averages = np.ma.array([values.mean(axis=0) for values in masked])
    # A bot with no case of a measure, as one that never arrives has, counts as the usual bot.
    means = dict(zip(bots, np.where(averages.mask, averages.mean(axis=0), averages), strict=True))
    spread = np.ma.array([values.var(axis=0) for values in masked]).mean(axis=0).filled()
    # The measures of one family, such as the seats, share one vote.
    alike = Counter(map(family_of, shared))
    votes = np.array([1 / alike[family_of(measure)] for measure in shared])
    weights = votes / np.maximum(spread, _LEAST_SPREAD**2)
    known = (~np.isnan(own)).mean(axis=0)
    gaps = {name: np.nanmean(own, axis=0) - mean for name, mean in means.items()}
    squares = {name: (known * weights) @ gap**2 / (known @ votes) for name, gap in gaps.items()}
    distances = {it: math.sqrt(squares[it]) for it in sorted(squares, key=squares.__getitem__)}
    nearest, *others = distances

    def losses(bot: str) -> Values:
        return np.asarray(np.nansum(weights * (own - means[bot]) ** 2, axis=1))

    def bots_error(bot: str) -> float:
        """The variance that a bot's own few games add to its mean loss."""
        pulls = np.nansum(2 * known * weights * gaps[bot] * (theirs[bot] - means[bot]), axis=1)
        return float(pulls.var() / len(pulls))

    def is_further(bot: str) -> bool:
        extra = (losses(bot) - losses(nearest))[~np.isnan(own).all(axis=1)]
        if len(extra) < _LEAST_GAMES:
            return False
        # Games that happen to agree vary at least as much as the bots' do.
        usual = 4 * (known * weights * votes) @ (means[bot] - means[nearest]) ** 2
        variance = max(extra.var(ddof=1), usual) / len(extra)
        error = math.sqrt(variance + bots_error(bot) + bots_error(nearest))
        return bool(extra.mean() > error * stats.t.isf(tail_for(1), len(extra) - 1))

    return Likeness(distances, tuple(bot for bot in others if not is_further(bot)))


def _values(figures: Columns, measures: Sequence[str]) -> Values:
    """A row for each game, with NaN where it does not count for a measure."""
    parts, wholes = np.array([figures.weighted(it) for it in measures]).transpose(1, 2, 0)
    return np.asarray(np.divide(parts, wholes, out=np.full(parts.shape, np.nan), where=wholes > 0))
