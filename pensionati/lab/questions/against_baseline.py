"""Many variants, each set against one baseline."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar, Self, TypeVar

from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Answer, Key, Point
from pensionati.lab.answers.document import Grid
from pensionati.lab.answers.plain_words import both_show, who_played
from pensionati.lab.belief.second_opinion import all_with_trained
from pensionati.lab.measures.findings import Difference
from pensionati.lab.measures.measures import wording
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import StudyPlan, check_games
from pensionati.lab.studies.describing import tell_rules
from pensionati.words import Text, say

BASELINE: Key = ()
BASELINE_TIMES = 3
"""Every question rests on the baseline, so it is played this many times as often."""


class AgainstBaseline(Answer):
    measures: ClassVar[tuple[str, ...]]
    key_names: ClassVar[tuple[str, ...]]

    @classmethod
    def ask(cls, given: StudyPlan, variants: Mapping[Key, Rules], games: int) -> Experiment[Self]:
        orders = {BASELINE: SampleOrder(given, BASELINE_TIMES * check_games(games), cls.measures)}
        for key, rules in variants.items():
            orders[key] = SampleOrder(given.under(rules), check_games(games), cls.measures)
        return _Variants(cls, orders)

    @property
    def baseline(self) -> Sample:
        return self.samples[BASELINE]

    @property
    def questions(self) -> int:
        return (len(self.samples) - 1) * len(self.measures)

    @cached_property
    def differences(self) -> dict[Key, dict[str, Difference]]:
        """For each variant, by measure. Those that matter most come first."""
        found = {
            key: {m: Difference.of(self.baseline, sample, m, self.tail) for m in self.measures}
            for key, sample in self.samples.items()
            if key != BASELINE
        }
        return dict(sorted(found.items(), key=lambda it: self.importance(it[1]), reverse=True))

    @abstractmethod
    def importance(self, found: dict[str, Difference]) -> tuple[float, ...]: ...

    @abstractmethod
    def variant_name(self, key: Key) -> Text: ...

    @abstractmethod
    def worth_a_second_opinion(self) -> list[Key]:
        """The variants to ask the trained bots about, since each takes a training of its own."""

    def _by_both(self, key: Key, measure: str) -> str:
        """By both kinds of bot, if both have answered."""
        found = self.differences[key][measure]
        if not self.second:
            return found.verdict
        return both_show(found, self.second.differences.get(key, {}).get(measure))

    @property
    def bots(self) -> Text:
        return who_played(self.baseline, self.second)

    def second_points(self) -> Iterator[Point]:
        """What the trained bots show, wherever either kind shows a change."""
        if self.second_awaited:
            yield Point(Text("advice.second_awaited"), "undecided")
        for key, row in self.second.differences.items() if self.second else ():
            for measure, found in row.items():
                if "changed" in (found.verdict, self.differences[key][measure].verdict):
                    verdict = self._by_both(key, measure)
                    said = "agree" if verdict == "changed" else "differ"
                    values = {"what": self.variant_name(key), "found": found.text()}
                    yield Point(Text(f"advice.second.{said}", **values), verdict)

    def measure_name(self, measure: str) -> Text:
        return wording("label", measure)

    def grid(self, lang: str) -> Grid:
        return Grid(
            f"{self.title(lang)} {tell_rules(self.baseline.played).render(lang)}",
            [self.measure_name(measure).render(lang) for measure in self.measures],
            [
                (self.variant_name(key).render(lang), [it.cell(lang) for it in found.values()])
                for key, found in self.differences.items()
            ],
            say("verdict.baseline_note", lang),
            scale_by_column=True,
        )

    def rows(self) -> Iterator[dict[str, object]]:
        for key, found in self.differences.items():
            named = dict(zip(self.key_names, key, strict=True))
            yield from (named | difference.row() for difference in found.values())


A = TypeVar("A", bound=AgainstBaseline)


class _Variants(Experiment[A]):
    def second_experiment(self) -> Experiment[A]:
        answer = self.result()
        keys = [BASELINE, *(answer.worth_a_second_opinion() or [*answer.differences][:1])]
        return Experiment(self.kind, all_with_trained({key: self.orders[key] for key in keys}))
