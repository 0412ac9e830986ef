"""What any variant's figures would be, judged from the games of all those that were played.

Each figure has a Gaussian process of its own. A few games say little about their own variant, but
every variant that shares a change with it learns from them too.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pensionati.lab.search.variants import Choice, Variant

Array: TypeAlias = NDArray[np.float64]

NO_FIGURE = 1.0
"""The shortfall of a figure that no game gave, such as the arriver's wins when nobody arrives."""

_SEPARATELY, _TOGETHER, _UNEXPLAINED = 0.6, 0.37, 0.03
"""How much of a figure is put down to changes one by one, to their combinations, and to neither."""
_STILL_ALIKE = 0.75
"""How much of the effect of a combination outlasts a change to one of its parts."""
_REACH = 0.7
"""Over this part of their range, ordered values stop being alike."""
_LEAST_SPREAD = 0.01


class Reading(NamedTuple):
    """One figure of one variant, on a scale on which 0.01 is as bad as one point of a share."""

    value: float
    error: float
    """Its standard error."""
    least: float
    most: float


Readings: TypeAlias = Mapping[tuple[str, Hashable], Reading]
"""By the name of a target, and whatever tells that target's figures apart."""


class _Fit(NamedTuple):
    target: str
    rows: list[int]
    """Which of the played variants gave the figure."""
    mean: float
    spread: float
    weights: Array
    inverse: Array
    least: float
    most: float


class Forecast:
    def __init__(self, choices: Mapping[str, Choice], played: Mapping[Variant, Readings]) -> None:
        self._choices, self._played = choices, played
        self._ranks = self._ranks_of(list(played))
        self._among = self._likeness(self._ranks)
        keys = dict.fromkeys(key for readings in played.values() for key in readings)
        self._fits = [fit for key in keys if (fit := self._fit(key))]

    def shortfalls(self, variants: Sequence[Variant], caution: float) -> Array:
        """How far outside the targets each variant should fall, each target by its worst figure.

        Every figure is taken to be ``caution`` standard deviations worse than it is expected to be.
        """
        likeness = self._likeness(self._ranks_of(variants))
        worst: dict[str, Array] = {}
        for fit in self._fits:
            near = likeness[:, fit.rows]
            value = fit.mean + near @ fit.weights
            unknown = np.maximum(0, 1 - ((near @ fit.inverse) * near).sum(axis=1))
            gap = np.maximum(fit.least - value, value - fit.most)
            gap += caution * fit.spread * np.sqrt(unknown)
            worst[fit.target] = np.maximum(worst.get(fit.target, 0), gap)
        lacking = np.array([NO_FIGURE * self._lacking(it) for it in variants])
        return sum(worst.values(), lacking)

    def _lacking(self, variant: Variant) -> int:
        readings = self._played.get(variant, {})
        return len({key[0] for key, it in readings.items() if math.isnan(it.value)})

    def _fit(self, key: tuple[str, Hashable]) -> _Fit | None:
        found = {
            row: reading
            for row, readings in enumerate(self._played.values())
            if (reading := readings.get(key)) and not math.isnan(reading.value)
        }
        if not found:
            return None
        rows, (values, errors, least, most) = list(found), np.array(list(found.values())).T
        among = self._among[np.ix_(rows, rows)]
        # Only what even bad luck would not explain of the differences is put down to the changes.
        luck = (errors**2).mean() * (1 + math.sqrt(2 / len(rows)))
        real = max(values.var() - luck, 0) / max(1 - among.mean(), _UNEXPLAINED)
        spread = max(math.sqrt(real), _LEAST_SPREAD)
        inverse = np.linalg.inv(among + np.diag((errors / spread) ** 2 + 1e-6))
        mean = float((inverse @ values).sum() / inverse.sum())
        weights = inverse @ (values - mean)
        return _Fit(key[0], rows, mean, spread, weights, inverse, least[0], most[0])

    def _ranks_of(self, variants: Sequence[Variant]) -> NDArray[np.int64]:
        choices = self._choices.items()
        ranks = [[it.rank(of.get(name)) for name, it in choices] for of in map(dict, variants)]
        return np.array(ranks, np.int64).reshape(len(variants), len(choices))

    def _likeness(self, ranks: NDArray[np.int64]) -> Array:
        """Of some variants to each played one, from 0 to 1."""
        apart = abs(ranks[:, None, :] - self._ranks[None, :, :])
        reach = np.array(
            [_REACH * it.settings if it.ordered else 0.1 for it in self._choices.values()]
        )
        alike = np.exp(-((apart / reach) ** 2))
        together = (_STILL_ALIKE + (1 - _STILL_ALIKE) * alike).prod(axis=2)
        same = (apart == 0).all(axis=2)
        found: Array = _SEPARATELY * alike.mean(axis=2) + _TOGETHER * together + _UNEXPLAINED * same
        return found
