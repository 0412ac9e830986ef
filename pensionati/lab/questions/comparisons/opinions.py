"""What a change did to one measure, as far as every kind of bot that was asked shows it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from pensionati.lab.answers.plain_words import about, named
from pensionati.lab.measures.findings import Difference
from pensionati.lab.measures.measures import family_of, wording
from pensionati.words import Text


@dataclass(frozen=True, repr=False, eq=False)
class _Overruled(Difference):
    ruling: str = field(kw_only=True)

    @property
    def verdict(self) -> str:
        return self.ruling

    @property
    def games_needed(self) -> None:
        return None


def overruled(found: Difference, verdict: str) -> Difference:
    """The same figures, with a verdict that rests on more than their own games."""
    figures = {it.name: getattr(found, it.name) for it in fields(Difference)}
    return _Overruled(**figures, ruling=verdict)


class Opinions(NamedTuple):
    """One measure's Difference by the bots that answered first, and by the trained ones."""

    first: Difference
    second: Difference | None = None

    @property
    def measure(self) -> str:
        return self.first.measure

    @property
    def agreement(self) -> str | None:
        """``agree``, ``disagree``, or ``one_only`` if the other kind of bot leaves it open."""
        if not self.second:
            return None
        found = self.first, self.second
        directions = set(map(direction, found))
        if len(directions) == 1 or ("open" not in directions and all(it.is_slight for it in found)):
            return "agree"
        return "one_only" if "open" in directions else "disagree"

    @property
    def direction(self) -> str:
        """``up``, ``down``, ``same`` or ``open``."""
        if not self.second or direction(self.first) == direction(self.second):
            return direction(self.first)
        return "same" if self.agreement == "agree" else "open"

    @property
    def claimed(self) -> Difference:
        """The first bots' figures, with the verdict that both kinds bear out."""
        if self.direction == direction(self.first):
            return self.first
        return overruled(self.first, "same" if self.direction == "same" else "undecided")

    @property
    def tone(self) -> str:
        """Whether a change went towards the healthy range, or away from it."""
        if self.direction in ("same", "open"):
            return self.claimed.verdict
        tones = {_tone(found) for found in filter(None, self)}
        return tones.pop() if len(tones) == 1 else "changed"

    @property
    def still_unhealthy(self) -> bool:
        return any(_beyond(found, found.after.value) for found in filter(None, self))

    @property
    def games_needed(self) -> int | None:
        """About how many games on each side would settle it for every kind of bot."""
        return max(filter(None, (it.games_needed for it in self if it)), default=None)

    @property
    def label(self) -> Text:
        return quoted_label(self.measure)

    def text(self) -> Text:
        """One plain sentence."""
        first = course(self.first)
        values = {"what": self.label, "bots": tell_bots(self.first.sample.study.bots)}
        if not self.second:
            health = Text(f"asked.health.{self.tone if self.direction in MOVED else 'changed'}")
            return Text("asked.found.alone", first=first, health=health, **values)
        how = "open" if (self.agreement, self.direction) == ("agree", "open") else self.agreement
        return Text(f"asked.found.{how}", first=first, second=course(self.second), **values)


MOVED = ("up", "down")


def direction(found: Difference) -> str:
    if found.verdict == "changed":
        return "up" if found.shown.value > 0 else "down"
    return "same" if found.verdict == "same" else "open"


def course(found: Difference) -> Text:
    """What a measure does, as the rest of a sentence: "rises from 6.1 to 7.3"."""
    if not (found.before.games and found.after.games):
        return Text("asked.course.no_cases")
    before, after = about(found.before), about(found.after)
    level = direction(found) == "open" and str(before) == str(after)
    return Text(
        f"asked.course.{'level' if level else direction(found)}", before=before, after=after
    )


def quoted_label(measure: str) -> Text:
    """A move has a short name, since its label would put quotation marks inside others."""
    if family_of(measure) == "move":
        return named([measure])
    return Text("belief.named", change=wording("label", measure))


def tell_bots(bots: Sequence[str]) -> Text:
    if len(set(bots)) == 1:
        return Text("verdict.compare.all_of", bot=bots[0])
    return Text("verdict.compare.mixed", bots=[*dict.fromkeys(bots)])


def _beyond(found: Difference, value: float) -> float:
    """How far a value is from the healthy range."""
    low, high = found.sample.healthy(found.measure) or (None, None)
    return max(0, 0 if low is None else low - value, 0 if high is None else value - high)


def _tone(found: Difference) -> str:
    old, new = (_beyond(found, side.value) for side in (found.before, found.after))
    return "better" if new < old else "worse" if new > old else "changed"
