"""Some games' measures side by side, and the one way in which each becomes a figure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy import stats

from pensionati.lab import intervals
from pensionati.lab.intervals import TAIL, Bounds, Column, Estimate
from pensionati.lab.measures.facts import GameFacts
from pensionati.lab.measures.measures import (
    Observation,
    declaration,
    family_of,
    in_order,
    observe_facts,
)
from pensionati.lab.measures.own import LARGEST_VALUE, OwnValue

_UNKNOWN = Observation(0, 0)
_SURE = 2.5
"""A slope is shown, or ruled out, by so many standard errors."""


@dataclass(frozen=True, eq=False)
class Columns:
    columns: Mapping[str, Column]
    games: int
    max_rounds: int | None = None
    """The round limit, if the games had one."""
    units: Mapping[str, str] = field(default_factory=dict)
    """Those of a designer's own measures."""

    @classmethod
    def of(cls, facts: Iterable[GameFacts], max_rounds: int | None = None) -> Self:
        """A game is left out of each measure that its facts do not settle."""
        seen = [observe_facts(game) for game in facts]
        return cls(columns_of(seen), len(seen), max_rounds)

    @property
    def known(self) -> list[str]:
        """The measures that at least one game counts for."""
        return in_order(name for name, (_, wholes) in self.columns.items() if wholes.any())

    def statistic(self, measure: str) -> str:
        if family := declaration(measure):
            return family.statistic
        return "share" if self.units.get(measure) == "share" else "average"

    def column(self, measure: str) -> Column:
        """A measure that these rules do not have, such as a new kind of move, never happens."""
        columns = self.columns
        if measure in columns:
            return columns[measure]
        # These follow from others, which is all that an older saved result has.
        if measure == "median_rounds" and "rounds" in columns:
            return columns["rounds"]
        if measure == "with_robbery" and "muggings" in columns:
            return np.array([columns["muggings"][0] > 0, columns["muggings"][1]], float)
        if measure == "arrivals" and "arriver_wins" in columns:
            cut_short, counted = columns.get("unfinished", (0, np.ones(self.games)))
            return np.array([columns["arriver_wins"][1] * (1 - cut_short), counted])
        never = float(family_of(measure) == "move")
        return np.array([[0.0] * self.games, [never] * self.games])

    def unit(self, measure: str) -> str:
        return "share" if self.statistic(measure) == "share" else "count"

    def weighted(self, measure: str) -> Column:
        """Each game counts once, or one stalled game would outweigh ten. Only tiles are pooled."""
        parts, wholes = column = self.column(measure)
        if family_of(measure) == "tile":
            return column
        return np.array([parts / np.where(wholes > 0, wholes, 1), wholes > 0])

    def bounds(self, measure: str, tail: float) -> Bounds:
        """What a game that has not turned up could give. The measure needs a game that counts."""
        if self.statistic(measure) == "share":
            return Bounds(0, 1)
        parts, wholes = self.weighted(measure)
        values = parts[wholes > 0]
        if measure in ("rounds", "median_rounds") and self.max_rounds:
            return Bounds(0, max(self.max_rounds, float(values.max())))
        least, most = intervals.likely_bounds(values, tail)
        longest = self._at_the_limit(parts, wholes)
        lowest = min(least, longest)
        return Bounds(max(0.0, lowest) if values.min() >= 0 else lowest, max(most, longest))

    def _at_the_limit(self, parts: Column, wholes: Column) -> float:
        """What a game at the round limit would give, going by how the value grows with length."""
        rounds, timed = self.column("rounds")
        both = (wholes > 0) & (timed > 0)
        lengths, values = rounds[both], parts[both]
        if not (self.max_rounds and len(lengths) > 2 and lengths.var() and values.var()):
            return float(parts[wholes > 0].mean())
        line = stats.linregress(lengths, values)
        doubt, pace = _SURE * line.stderr, values.mean() / lengths.mean()
        slopes = [line.slope * (abs(line.slope) > doubt)]
        # What starts from nothing is a tally, and keeps up its pace. So may anything else that
        # these games do not show to grow more slowly.
        if values.min() == 0 or (values.min() > 0 and pace < line.slope + doubt):
            slopes.append(pace)
        return float(values.mean() + max(slopes) * (self.max_rounds - lengths.mean()))

    def estimate(self, measure: str, tail: float = TAIL) -> Estimate:
        parts, wholes = self.weighted(measure)
        values = parts[wholes > 0]
        if (wholes > 1).any():
            return intervals.ratio(parts, wholes, tail)
        method = intervals.median if self.statistic(measure) == "median" else intervals.mean
        found = method(values, tail, self.bounds(measure, tail) if len(values) else None)
        return found._replace(unit=self.unit(measure))


def columns_of(games: Sequence[Mapping[str, Observation]]) -> dict[str, Column]:
    names = dict.fromkeys(name for game in games for name in game)
    return {n: np.array([game.get(n, _UNKNOWN)[:2] for game in games], float).T for n in names}


def own_column(values: Sequence[OwnValue]) -> tuple[Column, str]:
    """The column of a designer's measure, and its unit."""
    yes_or_no = all(isinstance(value, bool | None) for value in values)
    column = np.array([[value or 0 for value in values], [v is not None for v in values]], float)
    return column, "share" if yes_or_no else "count"


def is_possible(measure: str, column: Column, unit: str | None = None) -> bool:
    """Whether games could have given a column. ``unit`` is given for a designer's own measure."""
    family = declaration(measure)
    if column.ndim != 2 or (family is None) == (unit is None):
        return False
    parts, wholes = column
    if (family.statistic if family else unit) == "share":
        fits = (parts >= 0) & (parts <= wholes)
    else:
        signed = not family or family.name == "money"
        fits = (abs(parts) <= 1000 * LARGEST_VALUE) & (signed | (parts >= 0))
    return bool((fits & (wholes >= 0) & (wholes < 1e9)).all())
