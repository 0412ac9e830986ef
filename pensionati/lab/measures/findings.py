"""One answer: a figure judged by a limit, or a change judged against none."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pensionati.engine.game import Game
from pensionati.lab.answers.document import Cell
from pensionati.lab.answers.examples import Example, example_of
from pensionati.lab.intervals import Bounds, Estimate, local_digits
from pensionati.lab.measures.changes import (
    PairedChange,
    Pairs,
    all_pairs,
    change_between,
    direction,
    ordinary_pairs,
)
from pensionati.lab.measures.limits import Range
from pensionati.lab.measures.measures import declaration, wording
from pensionati.lab.measures.sample import Sample
from pensionati.lab.studies.describing import worded
from pensionati.words import Text, say

SLIGHT_SHARE = 0.05
SLIGHT_PART = 0.1
SLIGHT_COUNT = 0.25
"""A change is slight up to 5 points of a share, or a tenth of an average but at least this."""
SLIGHT_STALLS = 0.009
"""One more game in a hundred that never ends is not slight, unless many already do."""
ENOUGH_FOR_ORDINARY = 140
"""Before so many games, play goes on in the hope of showing a change in all games too."""


def phrase(found: Estimate, lang: str) -> str:
    return found.phrase(lang) if found.games else say("lab.plot.no_cases", lang)


def tell_range(limits: Range, unit: str) -> Text:
    def end(number: float | None) -> Text:
        exact = number or 0
        digits = f"{round(100 * exact, 1):g}%" if unit == "share" else f"{round(exact, 2):g}"
        return worded(lambda lang: local_digits(digits, lang))

    low, high = limits
    key = "at_most" if low is None else "at_least" if high is None else "between"
    return Text(f"verdict.range.{key}", low=end(low), high=end(high))


class Judged(ABC):
    """A measure of a sample, with a verdict on it."""

    measure: str
    sample: Sample

    @property
    @abstractmethod
    def verdict(self) -> str: ...

    @abstractmethod
    def text(self) -> Text: ...

    def sentence(self, lang: str = "en") -> str:
        return self.text().render(lang)

    def game(self) -> Game | None:
        """An example for ``Table``, opened at the move that shows it, or None if none was kept."""
        return self.sample.example(self.measure)

    def example(self, lang: str = "en") -> Example | None:
        """That game, with what to look for in it."""
        return example_of(self.sample, self.measure, lang)

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.sentence()}>"


@dataclass(frozen=True, repr=False, eq=False)
class Finding(Judged):
    """One figure of a health check, judged against its healthy range."""

    measure: str
    estimate: Estimate
    limits: Range
    sample: Sample

    @classmethod
    def of(cls, sample: Sample, measure: str, limits: Range, tail: float) -> Finding:
        return cls(measure, sample.estimate(measure, tail), limits, sample)

    @property
    def players(self) -> int:
        return self.sample.players

    @property
    def side(self) -> str | None:
        """``low`` or ``high`` if the whole interval is beyond a limit."""
        low, high = self.limits
        if low is not None and self.estimate.high < low:
            return "low"
        return "high" if high is not None and self.estimate.low > high else None

    @property
    def verdict(self) -> str:
        """``problem`` or ``fine`` if the whole interval says so, and otherwise ``undecided``."""
        low, high = self.limits
        inside = (low is None or self.estimate.low >= low) and (
            high is None or self.estimate.high <= high
        )
        return "problem" if self.side else "fine" if inside and self.estimate.games else "undecided"

    def range(self) -> Text:
        return tell_range(self.limits, self.estimate.unit)

    def text(self) -> Text:
        if not self.estimate.games:
            return Text("verdict.no_cases", what=wording("label", self.measure))
        fact = wording("said", self.measure, figure=worded(self.estimate.phrase))
        judged = Text(f"verdict.judged.{self.side or self.verdict}", range=self.range())
        return Text.join([fact, judged])

    def cell(self, lang: str) -> Cell:
        return Cell(self.estimate, phrase(self.estimate, lang), self.verdict, self.limits)

    def row(self) -> dict[str, object]:
        ends = dict(zip(("least", "most"), self.limits, strict=True))
        return {"measure": self.measure, **self.estimate._asdict(), **ends, "verdict": self.verdict}


@dataclass(frozen=True, repr=False, eq=False)
class Difference(Judged):
    """How one measure changes from one set of rules to another."""

    measure: str
    before: Estimate
    after: Estimate
    change: Estimate
    baseline: Sample
    sample: Sample
    """The games after the change."""
    tail: float
    ordinary: Estimate | None = None
    """For an average, the change when unusual games count as if they were at the usual's edge."""

    @classmethod
    def of(cls, a: Sample, b: Sample, measure: str, tail: float) -> Difference:
        paired = _same_deals(a, b)
        change, ordinary = change_between(a.figures, b.figures, measure, tail, paired=paired)
        before, after = (it.estimate(measure, tail)._replace(unit=change.unit) for it in (a, b))
        return cls(measure, before, after, change, a, b, tail, ordinary)

    @property
    def _noticeable(self) -> float:
        if self.change.unit == "share":
            return SLIGHT_SHARE
        part = SLIGHT_PART * abs(self.before.value)
        # Nothing is known of the scale of a designer's measure but its own figures.
        return max(SLIGHT_COUNT, part) if declaration(self.measure) or not part else part

    @property
    def slight(self) -> float:
        """The largest change that would not matter."""
        if self.measure in ("unfinished", "arrivals"):
            ending = self.before.value
            return _slight_stalls(ending if self.measure == "unfinished" else 1 - ending)
        return self._noticeable

    @property
    def shown(self) -> Estimate:
        """What the verdict rests on: ``change``, or ``ordinary`` if only that shows one."""
        return PairedChange(self.change, self.ordinary).shown

    @cached_property
    def verdict(self) -> str:
        """``changed``; ``same`` if any change is shown to be slight; or ``undecided``."""
        if direction(self.shown):
            return "changed"
        return "same" if self.is_slight else "undecided"

    @cached_property
    def is_slight(self) -> bool:
        """Whether these games rule out any change that would matter."""
        within = -self.slight <= self.change.low and self.change.high <= self.slight
        return within and not self._may_stall_more()

    @property
    def settled(self) -> bool:
        """Whether play that is waiting for this verdict may stop."""
        enough = self.shown is self.change or self.change.games >= ENOUGH_FOR_ORDINARY
        return self.verdict != "undecided" and enough

    def _may_stall_more(self) -> bool:
        """A few games at the round limit hardly move the average, and are still not the same."""
        if self.measure != "rounds":
            return False
        stalls, slight = self._stalls()
        return stalls.estimate(self.tail, "share").high > slight

    def _stalls(self) -> tuple[Pairs, float]:
        """The change in the share of games at the round limit, and how much would be slight."""
        a, b = (
            np.array([side.column("rounds")[0] >= side.rules.max_rounds, np.ones(side.games)])
            for side in (self.baseline, self.sample)
        )
        paired, bounds = _same_deals(self.baseline, self.sample), (Bounds(0, 1), Bounds(0, 1))
        return Pairs.of(a, b, bounds, paired=paired, shares=True), _slight_stalls(a[0].mean())

    @property
    def size(self) -> tuple[float, float]:
        """The least that the change can be, and the most likely, in noticeable changes."""
        shown = self.shown
        if math.isnan(shown.low):
            return 0.0, 0.0
        least = max(0.0, shown.low, -shown.high)
        return least / self._noticeable, abs(shown.value) / self._noticeable

    @cached_property
    def games_needed(self) -> int | None:
        """If undecided, about how many games would show the change seen, or a slight one."""
        a, b, measure, change = self.baseline, self.sample, self.measure, self.change
        games = min(a.games, b.games)
        median = a.figures.statistic(measure) == "median"  # Its interval narrows by whole steps.
        if self.verdict != "undecided" or not change.games or games < 2 or median:
            return None
        tail = self.tail / 2 if self.ordinary else self.tail
        size = max(self.slight, abs(change.value))
        sides, paired = (a.figures, b.figures, measure), _same_deals(a, b)
        times = all_pairs(*sides, tail, paired=paired).more_needed(size, tail)
        usual = ordinary_pairs(*sides, paired=paired) if self.ordinary else None
        if usual and abs(usual.change) > self.slight and usual.change * change.value > 0:
            times = min(times, usual.more_needed(abs(usual.change), tail))
        elif measure == "rounds" and size == self.slight:
            stalls, slight = self._stalls()
            times = max(times, stalls.more_needed(slight, self.tail))
        needed = max(games + 1, times * games)
        step = 10 ** max(1, len(str(int(needed))) - 2)
        return int(math.ceil(needed / step) * step)

    def amount(self, lang: str = "en", *, short: bool = False) -> str:
        """The change with its interval: "+12 points (+3 to +21)"."""
        change = self.shown
        if not change.games or math.isnan(change.low):
            return say("lab.plot.no_cases" if not change.games else "verdict.too_few", lang)
        scale = 100 if change.unit == "share" else 1
        places = int(change.unit == "count" and abs(self.before.value) < 50)
        # An end that rounds to 0 would not show which side of it the interval lies on.
        nearest = min(abs(change.low), abs(change.high)) * scale
        places += 0 < nearest < 0.5 / 10**places
        while 0 < (change.high - change.low) * scale < 2 / 10**places:
            places += 1
        rounded = (round(scale * x, places) for x in change[:3])
        value, low, high = (local_digits(f"{x:+.{places}f}" if x else "0", lang) for x in rounded)
        key = "points" if scale == 100 and not short else "plain"
        said = say(f"verdict.amount.{key}", lang, value=value, low=low, high=high)
        if change is self.change:
            return said
        return say(f"measure.ordinary.{'short' if short else 'long'}", lang, amount=said)

    def text(self) -> Text:
        return Text(
            "verdict.difference",
            what=wording("label", self.measure),
            before=worded(lambda lang: phrase(self.before, lang)),
            after=worded(lambda lang: phrase(self.after, lang)),
            amount=worded(self.amount),
        )

    def cell(self, lang: str) -> Cell:
        band = (-self.slight, self.slight) if self.change.games else None
        return Cell(self.shown, self.amount(lang, short=True), self.verdict, band, signed=True)

    def row(self) -> dict[str, object]:
        return {
            **{"measure": self.measure, "before": self.before.value, "after": self.after.value},
            **{"change": self.change.value, "low": self.change.low, "high": self.change.high},
            **{"games": self.change.games, "unit": self.change.unit, "verdict": self.verdict},
            "games_needed": self.games_needed,
            "ordinary_low": self.ordinary.low if self.ordinary else math.nan,
            "ordinary_high": self.ordinary.high if self.ordinary else math.nan,
        }


def _same_deals(a: Sample, b: Sample) -> bool:
    """Games with one seed and number have the same deal."""
    return a.study.seed == b.study.seed


def _slight_stalls(already: float) -> float:
    return min(SLIGHT_SHARE, max(SLIGHT_STALLS, already / 5))
