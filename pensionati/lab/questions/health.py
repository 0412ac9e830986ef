"""Is it broken? Each measure against its healthy range, for each number of players."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, ClassVar, Self

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS
from pensionati.engine.state.tiles import COLOURS
from pensionati.lab.answers.answer import Answer, Key, Point, labels, look_up
from pensionati.lab.answers.document import Block, Cell, Folded, Grid, Line
from pensionati.lab.measures.findings import Finding
from pensionati.lab.measures.limits import Limits, check_limits, healthy
from pensionati.lab.measures.measures import FAMILIES, chosen_kinds, family_of, wording
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import (
    Bots,
    PlayerCounts,
    StudyPlan,
    check_games,
    check_rules,
    line_ups,
    make_plan,
    why_no_deal,
)
from pensionati.lab.studies.describing import tell_rules
from pensionati.lab.studies.record import actions_of
from pensionati.words import InputError, Text, as_text, say

GAMES = 200
GUESTS = ("camper", "racer", "random")
MEASURES = tuple(family for family in FAMILIES if family not in ("bot", "muggings", "money"))


def health_check(
    rules: Rules | None = None,
    *,
    bots: Bots = None,
    players: PlayerCounts = None,
    bot: str | Bot = "planner",
    games: int = GAMES,
    limits: Limits | None = None,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Health:
    """Look for what is wrong with some rules: each measure is judged against a healthy range.

    Args:
        rules: The rules to play. By default, the game as written.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many players, or a list of such numbers, for which the bots are repeated in
            turn. By default as many as ``bots`` lists, or else each number that the rules allow.
        bot: An older name for ``bots``.
        games: How many games for each number of players. Half as many more are played with each
            of a camper, a racer and a random player in the first bot's place.
        limits: Your own healthy ranges, as in ``{"rounds": (10, 20), "move:taxi": (0.1, None)}``.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> health = health_check(Rules(max_rounds=1), bots="random", players=2, games=10, jobs=1)
    >>> health["unfinished"].verdict
    'problem'
    """
    experiment = ask_health(rules, players, bots_or_bot(bots, bot), games, limits, seed)
    return experiment.answer(jobs, progress, lang)


def ask_health(
    rules: Rules | None,
    players: PlayerCounts = None,
    bots: Bots = None,
    games: int = GAMES,
    limits: Limits | None = None,
    seed: int | None = 0,
) -> Experiment[Health]:
    allowed = check_rules(rules).player_counts
    tables = sorted(line_ups(bots, players, allowed or None), key=len)
    fewest = make_plan(rules, next((it for it in tables if len(it) in allowed), tables[0]), seed)
    orders: dict[Key, SampleOrder] = {}
    refused = []
    for seated in tables:
        if why := why_no_deal(fewest.rules, len(seated)):
            refused.append([len(seated), why])
        else:
            plan = make_plan(fewest.rules, seated, fewest.seed)
            orders |= with_guests(len(seated), plan, games, MEASURES, GUESTS)
    limits = own_limits(limits, fewest.rules)
    return Experiment(Health, orders, {"refused": refused, "limits": limits})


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
    orders[column, "main"] = SampleOrder(main, games, measures, examples=True)
    for guest in guests:
        seated = mixed and guest in main.names
        plan = main if seated else make_plan(main.rules, [guest, *main.bots[1:]], main.seed)
        if len(set(plan.names)) > 1:
            half = (games + 1) // 2
            orders[column, guest] = SampleOrder(plan, half, [f"bot:{guest}"], examples=True)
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
        """The same games, judged by other ranges.

        Args:
            limits: The least and the most that is healthy, by measure. None is no limit.

        >>> health = health_check(Rules(max_rounds=1), bots=["random"] * 2, games=10, jobs=1)
        >>> health.judged_by({"rounds": (None, 3)})["rounds"].verdict
        'fine'
        """
        own = self.setup["limits"] | own_limits(limits, self.rules)
        return type(self)(self.samples, self.setup | {"limits": own}, self.lang)

    def __getitem__(self, key: str | tuple[str, Any]) -> Finding:
        if isinstance(key, str) and len(self.columns) == 1:
            key = key, self.columns[0]
        return look_up(self.findings, key)

    @property
    def columns(self) -> list[Any]:
        return list(dict.fromkeys(key[0] for key in self.samples))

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

    kind: ClassVar[str] = "health"

    def column_name(self, column: Any) -> Text:
        return Text("verdict.health.players", n=column)

    def points(self) -> Iterator[Point]:
        counts = Counter(finding.verdict for finding in self.findings.values())
        tally = {verdict: counts[verdict] for verdict in ("problem", "fine", "undecided")}
        yield Point(Text.join([tell_rules(self.played), Text("verdict.health.count", **tally)]))
        yield from self.refusals()
        rest: dict[str, list[str]] = {"undecided": [], "fine": []}
        for measure, row in self.by_measure().items():
            for side in ("low", "high"):
                if failing := [count for count, finding in row.items() if finding.side == side]:
                    yield self._problem(row, failing)
            verdicts = {finding.verdict for finding in row.values()}
            if "problem" not in verdicts:
                rest["fine" if verdicts == {"fine"} else "undecided"].append(measure)
        for verdict, measures in rest.items():
            if measures:
                yield Point(Text(f"verdict.health.{verdict}", what=labels(measures)), verdict)

    def _problem(self, row: dict[Any, Finding], failing: list[int]) -> Point:
        """One sentence for all the numbers of players, told of the most usual."""
        shown = row[min(failing, key=lambda count: abs(count - 4))]
        said = [shown.text()]
        if len(self.columns) > 1:
            rest = [count for count in failing if count != shown.players]
            key = "verdict.health.also" if rest else "verdict.health.only"
            said.append(Text(key, n=shown.players, rest=rest))
        return Point(Text.join(said), "problem", shown)

    def rows(self) -> Iterator[dict[str, object]]:
        return ({"players": it.players} | it.row() for it in self.findings.values())
