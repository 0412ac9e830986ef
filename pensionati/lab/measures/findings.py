"""One answer: a figure judged by a limit, or a change judged against none."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from pensionati.engine.game import Game
from pensionati.lab import intervals
from pensionati.lab.answers.document import Cell
from pensionati.lab.intervals import Estimate, local_digits
from pensionati.lab.measures.limits import Range
from pensionati.lab.measures.measures import wording
from pensionati.lab.measures.sample import Sample
from pensionati.lab.studies.describing import worded
from pensionati.words import Text, say

SLIGHT_SHARE = 0.05
SLIGHT_PART = 0.1
SLIGHT_COUNT = 0.25
"""A change is slight up to 5 points of a share, or a tenth of an average but at least this."""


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
    correlation: float

    @classmethod
    def of(cls, a: Sample, b: Sample, measure: str, tail: float) -> Difference:
        before, after = a.estimate(measure, tail), b.estimate(measure, tail)
        # Games with one seed and number have the same deal.
        paired = before.games and after.games and a.study.seed == b.study.seed
        r = intervals.correlation(a.column(measure), b.column(measure)) if paired else 0.0
        change = intervals.change_between(before, after, r, tail)
        return cls(measure, before, after, change, a, b, tail, r)

    @property
    def slight(self) -> float:
        """The largest change that would not matter."""
        if self.change.unit == "share":
            return SLIGHT_SHARE
        return max(SLIGHT_COUNT, SLIGHT_PART * self.before.value)

    @property
    def verdict(self) -> str:
        """``changed``; ``same`` if any change is shown to be slight; or ``undecided``."""
        low, high = self.change.low, self.change.high
        if low > 0 or high < 0:
            return "changed"
        return "same" if -self.slight <= low and high <= self.slight else "undecided"

    @property
    def size(self) -> tuple[float, float]:
        """The least that the change can be, and the most likely, in slight changes."""
        if math.isnan(self.change.low):
            return 0.0, 0.0
        least = max(0.0, self.change.low, -self.change.high)
        return least / self.slight, abs(self.change.value) / self.slight

    @property
    def games_needed(self) -> int | None:
        """If undecided, about how many games would show the change seen, or a slight one."""
        if self.verdict != "undecided":
            return None
        size = max(self.slight, abs(self.change.value))
        one, other = self.baseline.column(self.measure), self.sample.column(self.measure)
        return intervals.games_needed(one, other, self.correlation, size, self.tail)

    def amount(self, lang: str = "en", *, short: bool = False) -> str:
        """The change with its interval: "+12 points (+3 to +21)"."""
        change = self.change
        if not change.games or math.isnan(change.low):
            return say("lab.plot.no_cases" if not change.games else "verdict.too_few", lang)
        scale = 100 if change.unit == "share" else 1
        # An end that rounds to 0 would not show which side of it the interval lies on.
        nearest = min(abs(change.low), abs(change.high)) * scale
        places = int(change.unit == "count" and self.before.value < 50)
        places += 0 < nearest < 0.5 / 10**places
        rounded = (round(scale * x, places) for x in change[:3])
        value, low, high = (local_digits(f"{x:+.{places}f}" if x else "0", lang) for x in rounded)
        key = "points" if scale == 100 and not short else "plain"
        return say(f"verdict.amount.{key}", lang, value=value, low=low, high=high)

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
        return Cell(self.change, self.amount(lang, short=True), self.verdict, band, signed=True)

    def row(self) -> dict[str, object]:
        return {
            **{"measure": self.measure, "before": self.before.value, "after": self.after.value},
            **{"change": self.change.value, "low": self.change.low, "high": self.change.high},
            **{"games": self.change.games, "unit": self.change.unit, "verdict": self.verdict},
            "games_needed": self.games_needed,
        }
