"""Measures judged against their healthy ranges, in columns."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Answer, Key, Point, look_up
from pensionati.lab.answers.document import Block, Cell, Folded, Grid, Line
from pensionati.lab.answers.plain_words import agreement, who_played
from pensionati.lab.intervals import tail_for
from pensionati.lab.measures.findings import Finding
from pensionati.lab.measures.limits import Limits, check_limits
from pensionati.lab.measures.measures import FAMILIES, family_of, in_order, is_among, wording
from pensionati.lab.measures.naming import key_for, measure_names
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.remedies.remedy import MAIN, is_trial
from pensionati.lab.running.plan import Bots, StudyPlan, check_games, make_plan
from pensionati.lab.sequential import tail_at
from pensionati.lab.studies.describing import tell_rules
from pensionati.words import InputError, Text, as_text, say

GUESTS = ("camper", "racer", "random")
MEASURES = tuple(family for family in FAMILIES if family not in ("bot", "muggings", "money"))
WATCHED = ("colour", "tile", "early_victim")
"""These repeat other checks, or come up in few games. They are told only if they are a problem,
and no games are played for their sake, unless the designer has given them a range."""


def bots_or_bot(bots: Bots, bot: str | Bot) -> Bots:
    if bots is not None and bot != "planner":
        raise InputError(Text("lab.bot_and_bots"))
    return bot if bots is None else bots


def with_guests(
    column: object, main: StudyPlan, games: int, measures: Collection[str], guests: Iterable[str]
) -> dict[Key, SampleOrder]:
    """The games of the bots as given, and half as many with each guest bot seated among them."""
    games, mixed = check_games(games), len(set(main.names)) > 1
    orders: dict[Key, SampleOrder] = {}
    orders[column, MAIN] = SampleOrder(main, games, measures, examples=True)
    for guest in guests:
        seated = mixed and guest in main.names
        plan = main if seated else make_plan(main.rules, [guest, *main.bots[1:]], main.seed)
        if len(set(plan.names)) > 1:
            half = (games + 1) // 2
            orders[column, guest] = SampleOrder(plan, half, [f"bot:{guest}"], examples=True)
    return orders


def own_limits(limits: Limits | None, rules: Rules, further: Iterable[str] = ()) -> Limits:
    usual = (it for it in measure_names(rules, bots=GUESTS) if is_among(it, [*MEASURES, "bot"]))
    return check_limits({} if limits is None else limits, [*usual, *further])


class Checks(Answer):
    """Findings in columns. The first part of a sample's key names its column."""

    @cached_property
    def checked(self) -> dict[Key, Sample]:
        """The games that are judged, without those in which changes were tried."""
        return {key: sample for key, sample in self.samples.items() if not is_trial(key)}

    @cached_property
    def _asked(self) -> list[tuple[str, Key]]:
        asked = [(name, key) for key, sample in self.checked.items() for name in sample.columns]
        families = [*dict.fromkeys(map(family_of, in_order(name for name, _ in asked)))]
        return sorted(asked, key=lambda pair: families.index(family_of(pair[0])))

    @property
    def questions(self) -> int:
        return sum(not self.is_quick(key[0]) for _, key in self._asked)

    @property
    def rules(self) -> Rules:
        return next(iter(self.samples.values())).rules

    @property
    def played(self) -> Rules:
        return next(iter(self.samples.values())).played

    @cached_property
    def findings(self) -> dict[tuple[str, Any], Finding]:
        """By measure and column."""
        # A quick look has an allowance of its own, so that it takes back no verdict of the rest.
        usual_tail, quick_tail = self.tail, tail_for(len(self._asked) - self.questions)
        found = {}
        for measure, key in self._asked:
            sample = self.samples[key]
            limits = sample.healthy(measure, self.setup["limits"]) or (None, None)
            budget = self.budget_of(key[0])
            tail = quick_tail if self.is_quick(key[0]) else usual_tail
            tail = tail_at(sample.games, budget, tail) if budget else tail
            found[measure, key[0]] = Finding.of(sample, measure, limits, tail)
        return found

    def is_quick(self, column: object) -> bool:
        """Whether a column has had only a quick look."""
        return column in self.setup.get("quick", ())

    def budget_of(self, column: object) -> int | None:
        """The most games that a column may play. None if their number was fixed beforehand."""
        return None if self.is_quick(column) else self.setup.get("budget")

    @property
    def verdicts(self) -> dict[tuple[str, Any], str]:
        """By both kinds of bot, if both have answered: ``disputed`` is a problem for only one."""
        second = self.second.findings if self.second else {}
        return {key: agreement(it, second.get(key)) for key, it in self.findings.items()}

    @property
    def problems(self) -> list[Finding]:
        return [self.findings[key] for key, it in self.verdicts.items() if it == "problem"]

    def is_watched(self, measure: str) -> bool:
        return family_of(measure) in WATCHED and not is_among(measure, self.setup["limits"])

    def judged_by(self, limits: Limits) -> Self:
        """The same games, judged by other ranges.

        Args:
            limits: The least and the most that is healthy, by measure. None is no limit.

        >>> from pensionati import Rules, health_check
        >>> health = health_check(Rules(max_rounds=1), bots=["random"] * 2, games=10, jobs=1)
        >>> health.judged_by({"rounds": (None, 3)})["rounds"].verdict
        'fine'
        """
        own = self.setup["limits"] | own_limits(limits, self.rules, self.by_measure())
        judged = type(self)(self.samples, self.setup | {"limits": own}, self.lang)
        judged.second = self.second.judged_by(limits) if self.second else None
        return judged

    def __getitem__(self, key: object) -> Finding:
        if not isinstance(key, tuple) and len(self.columns) == 1:
            key = key, self.columns[0]
        if isinstance(key, tuple) and key:
            key = key_for(key[0], self.by_measure()), *key[1:]
        return look_up(self.findings, key)

    @property
    def columns(self) -> list[Any]:
        return list(dict.fromkeys(key[0] for key in self.checked))

    @abstractmethod
    def column_name(self, column: Any) -> Text: ...

    def by_measure(self) -> dict[str, dict[Any, Finding]]:
        rows: dict[str, dict[Any, Finding]] = {}
        for (measure, column), finding in self.findings.items():
            rows.setdefault(measure, {})[column] = finding
        return rows

    def refusals(self) -> Iterator[Point]:
        for column, why in self.setup["refused"]:
            yield Point(Text("verdict.no_deal", what=self.column_name(column), why=as_text(why)))

    def disputes(self) -> Iterator[Point]:
        """Each problem that only one kind of bot shows, told of the first column that has it."""
        if self.second_awaited:
            yield Point(Text("advice.second_awaited"), "undecided")
        told = set()
        for (measure, column), verdict in self.verdicts.items():
            if self.second and verdict == "disputed" and measure not in told:
                told.add(measure)
                first, second = self[measure, column], self.second[measure, column]
                said = Text(
                    "advice.disputed",
                    what=self.column_name(column),
                    bots=who_played(self.checked[column, MAIN]),
                    first=first.text(),
                    second=second.text(),
                )
                yield Point(said, "undecided", first if first.side else second)

    def grid(self, lang: str) -> Grid:
        columns = self.columns

        def cells(row: dict[Any, Finding]) -> list[Cell | str | None]:
            found: list[Cell | str | None] = [
                row[column].cell(lang) if column in row else None for column in columns
            ]
            return [*found, row[columns[0]].range().render(lang)] if len(columns) == 1 else found

        names = [self.column_name(column).render(lang) for column in columns]
        return Grid(
            f"{self.title(lang)} {tell_rules(self.played).render(lang)}",
            [*names, say("verdict.health.range", lang)] if len(columns) == 1 else names,
            [
                (wording("label", m).render(lang), cells(row))
                for m, row in self.by_measure().items()
                if not self.is_watched(m) or any(it.side for it in row.values())
            ],
            say("verdict.health.note", lang),
        )

    def details(self, lang: str) -> Iterator[Block]:
        for column in self.columns:
            found = [finding for (_, at), finding in self.findings.items() if at == column]
            title = say("verdict.health.all", lang, what=self.column_name(column))
            yield Folded(title, [Line(it.sentence(lang), it.verdict) for it in found])
