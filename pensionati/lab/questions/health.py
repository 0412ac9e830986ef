"""Is it broken? Each measure against its healthy range, for each number of players."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS, check_deal
from pensionati.engine.state.tiles import COLOURS
from pensionati.lab.answers.answer import Answer, Key, Point, look_up
from pensionati.lab.answers.document import Block, Cell, Folded, Grid, Line
from pensionati.lab.answers.sentences import labels, told
from pensionati.lab.measures.findings import Finding
from pensionati.lab.measures.limits import Limits, check_limits, healthy
from pensionati.lab.measures.measures import FAMILIES, chosen_kinds, family_of, wording
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.running.experiment import (
    Experiment,
    check_players,
    check_rules,
    check_run,
    why_no_deal,
)
from pensionati.lab.running.plan import make_plan
from pensionati.lab.studies.record import actions_of
from pensionati.words import Text, as_text, say

GAMES = 200
GUESTS = ("camper", "racer", "random")
MEASURES = tuple(family for family in FAMILIES if family not in ("bot", "muggings", "money"))


def health_check(
    rules: Rules | None = None,
    *,
    players: int | Iterable[int] = range(MIN_PLAYERS, MAX_PLAYERS + 1),
    bot: str | Bot = "planner",
    games: int = GAMES,
    limits: Limits | None = None,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Health:
    """Look for what is wrong with some rules.

    For each number of players, ``games`` games are played with ``bot`` in every seat, and half as
    many with each of a camper, a racer and a random player among them. ``limits`` replaces some
    of the healthy ranges, as in ``{"rounds": (10, 20), "move:taxi": (0.1, None)}``.
    """
    return ask_health(rules, players, bot, games, limits, seed).answer(jobs, progress, lang)


def ask_health(
    rules: Rules | None,
    players: int | Iterable[int],
    bot: str | Bot = "planner",
    games: int = GAMES,
    limits: Limits | None = None,
    seed: int | None = 0,
) -> Experiment[Health]:
    rules, (games, seed) = check_rules(rules), check_run(games, seed)
    several = isinstance(players, Iterable) and not isinstance(players, str)
    given: Any = players if several else [players]
    counts = sorted(set(map(check_players, given))) or [check_players(players)]
    check_deal(rules, counts[0])
    refused = [[count, why] for count in counts if (why := why_no_deal(rules, count))]
    orders: dict[Key, SampleOrder] = {
        (count, table): order
        for count in counts[: len(counts) - len(refused)]
        for table, order in tables(rules, count, bot, games, seed, MEASURES, GUESTS).items()
    }
    setup = {"refused": refused, "limits": own_limits(limits, rules)}
    return Experiment(Health, orders, setup)


def tables(
    rules: Rules,
    players: int,
    bot: str | Bot,
    games: int,
    seed: int,
    measures: Collection[str],
    guests: Iterable[str],
) -> dict[str, SampleOrder]:
    """A table of equals, and one for each guest who sits down among them."""
    main = make_plan(rules, [bot] * players, seed)
    orders = {"main": SampleOrder(main, games, measures, examples=True)}
    for guest in guests:
        plan = make_plan(rules, [guest, *main.bots[1:]], seed)
        if plan.names[0] != plan.names[1]:
            orders[guest] = SampleOrder(plan, (games + 1) // 2, [f"bot:{guest}"], examples=True)
    return orders


def own_limits(limits: Limits | None, rules: Rules) -> Limits:
    known = [
        *MEASURES,
        *(f"bot:{guest}" for guest in GUESTS),
        *(f"seat:{seat}" for seat in range(MAX_PLAYERS)),
        *(f"colour:{colour}" for colour in COLOURS),
        *(f"move:{kind}" for kind in chosen_kinds(rules)),
        *(f"tile:{action}" for action in actions_of(rules)),
    ]
    return check_limits({} if limits is None else limits, known)


class Checks(Answer):
    """Findings in columns. The first part of a sample's key names its column."""

    @cached_property
    def _asked(self) -> list[tuple[str, Key]]:
        asked = [(name, key) for key, sample in self.samples.items() for name in sample.columns]
        return sorted(asked, key=lambda pair: FAMILIES.index(family_of(pair[0])))

    @property
    def questions(self) -> int:
        return len(self._asked)

    @property
    def rules(self) -> Rules:
        return next(iter(self.samples.values())).rules

    @property
    def played(self) -> Rules:
        return next(iter(self.samples.values())).played

    @cached_property
    def findings(self) -> dict[tuple[str, Any], Finding]:
        """By measure and column."""
        found = {}
        for measure, key in self._asked:
            sample = self.samples[key]
            limits = healthy(measure, sample.players, self.setup["limits"]) or (None, None)
            found[measure, key[0]] = Finding.of(sample, measure, limits, self.tail)
        return found

    @property
    def problems(self) -> list[Finding]:
        return [finding for finding in self.findings.values() if finding.verdict == "problem"]

    def judged_by(self, limits: Limits) -> Self:
        """The same games, judged by other ranges."""
        own = self.setup["limits"] | own_limits(limits, self.rules)
        return type(self)(self.samples, self.setup | {"limits": own}, self.lang)

    def __getitem__(self, key: str | tuple[str, Any]) -> Finding:
        if isinstance(key, str) and len(self.columns) == 1:
            key = key, self.columns[0]
        return look_up(self.findings, key)

    @property
    def columns(self) -> list[Any]:
        return list(dict.fromkeys(key[0] for key in self.samples))

    def column_name(self, column: Any) -> Text:
        raise NotImplementedError

    def by_measure(self) -> dict[str, dict[Any, Finding]]:
        rows: dict[str, dict[Any, Finding]] = {}
        for (measure, column), finding in self.findings.items():
            rows.setdefault(measure, {})[column] = finding
        return rows

    def refusals(self) -> Iterator[Point]:
        for column, why in self.setup["refused"]:
            yield Point(Text("verdict.no_deal", what=self.column_name(column), why=as_text(why)))

    def grid(self, lang: str) -> Grid:
        columns = self.columns

        def cells(row: dict[Any, Finding]) -> list[Cell | str | None]:
            found: list[Cell | str | None] = [
                row[column].cell(lang) if column in row else None for column in columns
            ]
            return [*found, row[columns[0]].range().render(lang)] if len(columns) == 1 else found

        names = [self.column_name(column).render(lang) for column in columns]
        return Grid(
            f"{self.title(lang)} {told(self.played).render(lang)}",
            [*names, say("verdict.health.range", lang)] if len(columns) == 1 else names,
            [
                (wording("label", m).render(lang), cells(row))
                for m, row in self.by_measure().items()
            ],
            say("verdict.health.note", lang),
        )

    def details(self, lang: str) -> Iterator[Block]:
        for column in self.columns:
            found = [finding for (_, at), finding in self.findings.items() if at == column]
            title = say("verdict.health.all", lang, what=self.column_name(column))
            yield Folded(title, [Line(it.sentence(lang), it.verdict) for it in found])


class Health(Checks):
    """``health["rounds", 4]`` is one Finding. With one number of players the measure will do."""

    kind = "health"

    def column_name(self, column: Any) -> Text:
        return Text("verdict.health.players", n=column)

    def points(self) -> Iterator[Point]:
        counts = Counter(finding.verdict for finding in self.findings.values())
        tally = {verdict: counts[verdict] for verdict in ("problem", "fine", "undecided")}
        yield Point(Text.join([told(self.played), Text("verdict.health.count", **tally)]))
        yield from self.refusals()
        rest: dict[str, list[str]] = {"undecided": [], "fine": []}
        for measure, row in self.by_measure().items():
            for side in ("low", "high"):
                if ill := [count for count, finding in row.items() if finding.side == side]:
                    yield self._problem(row, ill)
            verdicts = {finding.verdict for finding in row.values()}
            if "problem" not in verdicts:
                rest["fine" if verdicts == {"fine"} else "undecided"].append(measure)
        for verdict, measures in rest.items():
            if measures:
                yield Point(Text(f"verdict.health.{verdict}", what=labels(measures)), verdict)

    def _problem(self, row: dict[Any, Finding], ill: list[int]) -> Point:
        """One sentence for all the numbers of players, told of the most usual."""
        shown = row[min(ill, key=lambda count: abs(count - 4))]
        said = [shown.text()]
        if len(self.columns) > 1:
            rest = [count for count in ill if count != shown.players]
            key = "verdict.health.also" if rest else "verdict.health.only"
            said.append(Text(key, n=shown.players, rest=rest))
        return Point(Text.join(said), "problem", shown)

    def rows(self) -> Iterator[dict[str, object]]:
        return ({"players": it.players} | it.row() for it in self.findings.values())
