"""Some games' measures side by side, and the one way in which each becomes a figure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from pensionati.lab import intervals
from pensionati.lab.intervals import TAIL, Column, Estimate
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
        if measure == "arrivals" and {"arriver_wins", "unfinished"} <= columns.keys():
            cut_short, counted = columns["unfinished"]
            return np.array([columns["arriver_wins"][1] * (1 - cut_short), counted])
        never = float(family_of(measure) == "move")
        return np.array([[0.0] * self.games, [never] * self.games])

    def estimate(self, measure: str, tail: float = TAIL) -> Estimate:
        parts, wholes = self.column(measure)
        values, statistic = parts[wholes > 0], self.statistic(measure)
        if statistic == "median":
            return intervals.median(values, tail)
        if statistic == "average":
            return intervals.cautious_mean(values, tail)
        if (wholes > 1).any():
            return intervals.ratio(parts, wholes, tail)
        return intervals.share(values, tail)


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
