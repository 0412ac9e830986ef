"""One answer: a figure judged by a limit, or a change judged against none."""

from __future__ import annotations

import math
from dataclasses import dataclass

from pensionati.engine.game import Game
from pensionati.lab.answers.document import Cell
from pensionati.lab.answers.sentences import worded
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.differences import difference, estimate, games_needed
from pensionati.lab.measures.limits import Range
from pensionati.lab.measures.measures import wording
from pensionati.lab.measures.sample import Sample
from pensionati.words import Text, say

SLIGHT_SHARE = 0.05
SLIGHT_PART = 0.1
SLIGHT_COUNT = 0.25
"""A change is slight up to 5 points of a share, or a tenth of an average but at least this."""


def _local(number: str, lang: str) -> str:
    return number.replace(".", say("lab.decimal_point", lang)).replace("-", "−")


def _round(number: float, unit: str, lang: str) -> str:
    digits = f"{round(100 * number, 1):g}%" if unit == "share" else f"{round(number, 2):g}"
    return _local(digits, lang)


@dataclass(frozen=True, repr=False, eq=False)
class Finding:
    measure: str
    estimate: Estimate
    limits: Range
    sample: Sample

    @classmethod
    def of(cls, sample: Sample, measure: str, limits: Range, tail: float) -> Finding:
        return cls(measure, estimate(sample, measure, tail), limits, sample)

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
        low, high = self.limits

        def end(number: float | None) -> Text:
            return worded(lambda lang: _round(number or 0, self.estimate.unit, lang))

        if low is None:
            return Text("verdict.range.at_most", high=end(high))
        if high is None:
            return Text("verdict.range.at_least", low=end(low))
        return Text("verdict.range.between", low=end(low), high=end(high))

    def text(self) -> Text:
        if not self.estimate.games:
            return Text("verdict.no_cases", what=wording("label", self.measure))
        fact = wording("said", self.measure, figure=worded(self.estimate.phrase))
        judged = Text(f"verdict.judged.{self.side or self.verdict}", range=self.range())
        return Text.join([fact, judged])

    def sentence(self, lang: str = "en") -> str:
        return self.text().render(lang)

    def game(self) -> Game | None:
        """A game at the telling move, for ``Table``. None only if no game was finished."""
        return self.sample.example(self.measure)

    def cell(self, lang: str) -> Cell:
        return Cell(self.estimate, phrase(self.estimate, lang), self.verdict, self.limits)

    def row(self) -> dict[str, object]:
        ends = dict(zip(("least", "most"), self.limits, strict=True))
        return {"measure": self.measure, **self.estimate._asdict(), **ends, "verdict": self.verdict}

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.sentence()}>"


def phrase(found: Estimate, lang: str) -> str:
    return found.phrase(lang) if found.games else say("lab.plot.no_cases", lang)


@dataclass(frozen=True, repr=False, eq=False)
class Difference:
    measure: str
    before: Estimate
    after: Estimate
    change: Estimate
    baseline: Sample
    sample: Sample
    """The games after the change."""
    tail: float

    @classmethod
    def of(cls, a: Sample, b: Sample, measure: str, tail: float) -> Difference:
        before, after, change = difference(a, b, measure, tail)
        return cls(measure, before, after, change, a, b, tail)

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
        return games_needed(self.baseline, self.sample, self.measure, size, self.tail)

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
        value, low, high = (
            _local(
                f"{round(scale * x, places):+.{places}f}" if round(scale * x, places) else "0", lang
            )
            for x in change[:3]
        )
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

    def sentence(self, lang: str = "en") -> str:
        return self.text().render(lang)

    def game(self) -> Game | None:
        """A game under the changed rules, at the telling move, where examples are kept."""
        return self.sample.example(self.measure)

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

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.sentence()}>"
