"""A change that was tried against some problems, judged by its fresh games alone."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pensionati.engine.rules.rules import Rules
from pensionati.files.text.json_checks import array, integer, string, table, wording
from pensionati.lab.answers.answer import Key
from pensionati.lab.answers.plain_words import named, quoted
from pensionati.lab.intervals import TAIL, tail_for
from pensionati.lab.measures.findings import Difference, Finding
from pensionati.lab.measures.limits import Limits, Range
from pensionati.lab.measures.sample import Sample
from pensionati.lab.studies.describing import worded
from pensionati.words import Text, as_text

MAIN = "main"
"""The line-up of the bots as given. The others go by the name of their guest."""
AS_GIVEN = -1
"""The place of the unchanged rules, among the changes that played fresh games."""

_TRIED = "tried"


def trial_key(players: int, place: int, line_up: str) -> Key:
    return _TRIED, f"{players} {place} {line_up}"


def is_trial(key: Key) -> bool:
    return key[:1] == (_TRIED,)


def excess(value: float, limits: Range) -> float:
    """How far a figure lies outside a range."""
    low, high = limits
    return max(0.0, 0 if low is None else low - value, 0 if high is None else value - high)


class TrialRecord(NamedTuple):
    """What was tried with one number of players, as plain data."""

    players: int
    tried: int
    failed: int
    """How many changes ended in an error."""
    problems: Sequence[str]
    changes: Sequence[Mapping[str, str]]
    """Those that went on to the fresh games, each in every language."""

    @classmethod
    def from_plain(cls, plain: object) -> TrialRecord:
        given = table(plain, "trials", cls._fields)
        players, tried, failed = (integer(given[it], it, range(10**6)) for it in cls._fields[:3])
        problems = [string(it, "problems") for it in array(given["problems"], "problems")]
        changes = [wording(it, "changes") for it in array(given["changes"], "changes")]
        return cls(players, tried, failed, problems, changes)


@dataclass(frozen=True, eq=False, repr=False)
class Remedy:
    """One change of the rules, with what it did in fresh games."""

    name: Text
    sample: Sample
    helps: list[Difference]
    """The problems that it is shown to bring nearer to their healthy range."""
    mends: list[str]
    """The measures among those that are then shown to be healthy."""
    worsens: list[Difference]
    """What it is shown to take further from its healthy range, or right across it."""
    may_worsen: list[Difference]
    """What looks worse, by less than would rule out luck."""
    lang: str = "en"

    @property
    def rules(self) -> Rules:
        """The rules with this change, to play or to ask about."""
        return self.sample.rules

    @property
    def merit(self) -> tuple[float, int]:
        helped = len(self.helps) + len(self.mends) / 2
        return helped - len(self.worsens) - len(self.may_worsen) / 4, -len(self.worsens)

    def advice(self) -> Text:
        """In one sentence, with no figures."""
        worse, key = self.worsens or self.may_worsen, "worse" if self.worsens else "maybe"
        return Text(
            f"advice.remedy.first.{key if worse else 'clean'}",
            change=quoted(self.name),
            helped=named(it.measure for it in self.helps),
            worse=named((it.measure for it in worse), 2),
        )

    def text(self, measures: Sequence[str] | None = None) -> Text:
        """What it does for some problems, by default for all, and what it costs."""
        helped = [it for it in self.helps if measures is None or it.measure in measures]
        said = [Text("advice.remedy.try", change=quoted(self.name))]
        for key, mended in (("mends", True), ("improves", False)):
            if such := [it for it in helped if (it.measure in self.mends) == mended]:
                said.append(Text(f"advice.remedy.{key}", what=_figures(such)))
        if self.worsens:
            said.append(Text("advice.remedy.worsens", what=_figures(self.worsens)))
        if self.may_worsen:
            said.append(Text("advice.remedy.may_worsen", what=_figures(self.may_worsen)))
        if not (self.worsens or self.may_worsen):
            said.append(Text("advice.remedy.no_harm", n=self.sample.games))
        return Text.join(said)

    def sentence(self, lang: str | None = None) -> str:
        return self.text().render(lang or self.lang)

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<Remedy: {self.name.render(self.lang)}>"


def _figures(changes: Sequence[Difference]) -> list[Text]:
    def told(found: Difference) -> Text:
        before, after = (worded(it.phrase) for it in (found.before, found.after))
        return Text("advice.remedy.figure", what=named([found.measure]), a=before, b=after)

    return list(map(told, changes))


def remedies_of(
    trials: Sequence[TrialRecord], samples: Mapping[Key, Sample], limits: Limits, lang: str
) -> Iterator[Remedy]:
    """Each change that its fresh games show to help. One false claim of help has a 5% chance."""
    tail = tail_for(sum(len(trial.changes) * len(trial.problems) for trial in trials))
    for trial in trials:
        for place, name in enumerate(trial.changes):
            main = samples[trial_key(trial.players, place, MAIN)]
            checks = list(_checks(trial.players, place, samples, limits))
            helps, mends, worsens, may_worsen = [], [], [], []
            for before, after, measure, healthy in checks:
                if measure in trial.problems and _way(before, after, measure, healthy, tail) > 0:
                    helps.append(Difference.of(before, after, measure, tail))
                    if Finding.of(after, measure, healthy, tail).verdict == "fine":
                        mends.append(measure)
                elif _way(before, after, measure, healthy, sure := tail_for(len(checks))) < 0:
                    worsens.append(Difference.of(before, after, measure, sure))
                elif _way(before, after, measure, healthy, TAIL) < 0:
                    may_worsen.append(Difference.of(before, after, measure, TAIL))
            if helps:
                yield Remedy(as_text(name), main, helps, mends, worsens, may_worsen, lang)


def _checks(
    players: int, place: int, samples: Mapping[Key, Sample], limits: Limits
) -> Iterator[tuple[Sample, Sample, str, Range]]:
    for key, after in samples.items():
        line_up = str(key[1]).rpartition(" ")[2]
        if key == trial_key(players, place, line_up):
            before = samples[trial_key(players, AS_GIVEN, line_up)]
            for measure in after.columns:
                if measure in before.columns and (healthy := after.healthy(measure, limits)):
                    yield before, after, measure, healthy


def _way(before: Sample, after: Sample, measure: str, healthy: Range, tail: float) -> int:
    """1 if a figure is shown to move towards its range, -1 if away or right across it, else 0."""
    found = Difference.of(before, after, measure, tail)
    if found.verdict != "changed":
        return 0
    old, new = (excess(it.value, healthy) for it in (found.before, found.after))
    side = Finding.of(after, measure, healthy, tail).side
    if new > old or side == ("high" if found.change.value > 0 else "low"):
        return -1
    return int(new < old)
