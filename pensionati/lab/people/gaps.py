"""Whether people's games differ from a bot's, in one measure, by more than chance."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.columns import Columns
from pensionati.lab.measures.measures import wording
from pensionati.lab.people.figures import MONEY
from pensionati.lab.studies.describing import worded
from pensionati.words import Text

_EXACT_UP_TO = 3000
"""Pairs of games. With more, the normal approximation is as good and far quicker."""
_LEAST_GAMES = 2


class Gap(NamedTuple):
    """People's figure beside a bot's, each with its 95% interval."""

    measure: str
    bot: str
    people: Estimate
    bots: Estimate
    direction: int
    """1 if people's games tend to be higher by more than chance, -1 if lower, and otherwise 0."""

    @classmethod
    def of(cls, measure: str, people: Columns, bot: str, bots: Columns, tail: float) -> Gap:
        sides = [it.weighted(measure) for it in (people, bots)]
        own, theirs = (parts[wholes > 0] for parts, wholes in sides)
        found = people.estimate(measure), bots.estimate(measure)
        return cls(measure, bot, *found, _direction(own, theirs, tail))

    @property
    def differs(self) -> bool:
        return bool(self.direction)

    def text(self) -> Text:
        sides = {"people": self.people, "bots": self.bots}
        said = {side: worded(found.phrase) for side, found in sides.items()}
        return Text("people.gap", what=label(self.measure), bot=self.bot, **said)

    def __repr__(self) -> str:
        return f"<{self.text()}>"


def label(measure: str) -> Text:
    return Text("people.money") if measure == MONEY else wording("label", measure)


def _direction(own: NDArray[np.float64], theirs: NDArray[np.float64], tail: float) -> int:
    """Could people's games be a few more of the bot's? Ranks tell that from very few games."""
    values = np.unique(np.concatenate([own, theirs]))
    if min(len(own), len(theirs)) < _LEAST_GAMES or len(values) < 2:
        return 0
    counts = [[int((side == value).sum()) for value in values[::-1]] for side in (own, theirs)]
    for direction, alternative in ((1, "greater"), (-1, "less")):
        if len(values) == 2:
            chance = stats.fisher_exact(counts, alternative=alternative).pvalue
        elif len(own) * len(theirs) <= _EXACT_UP_TO:
            chance = stats.mannwhitneyu(own, theirs, alternative=alternative, method="exact").pvalue
        else:  # With the usual correction for ties, one uncommon game would count as proof.
            chance = stats.ranksums(own, theirs, alternative=alternative).pvalue
        if chance <= tail:
            return direction
    return 0
