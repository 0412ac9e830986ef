"""What a health check found: its problems, the changes that help, and what is not known."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple

from pensionati.files.text.json_checks import array
from pensionati.lab.answers.answer import Point, labels, look_up
from pensionati.lab.answers.examples import example_of
from pensionati.lab.answers.plain_words import (
    MOST_NAMED,
    clauses,
    fault_of,
    named,
    tell_fault,
    who_played,
)
from pensionati.lab.measures.findings import Finding
from pensionati.lab.measures.naming import key_for
from pensionati.lab.questions.checks import Checks
from pensionati.lab.remedies.remedy import Remedy, TrialRecord, remedies_of
from pensionati.lab.running.plan import USUAL_PLAYERS
from pensionati.lab.studies.describing import tell_rules
from pensionati.words import Text

_MANY = 100
_MOST_REMEDIES = 2
"""For each problem. The rest are in ``remedies``."""


class ProblemGroup(NamedTuple):
    """Problems that a designer would count as one, such as all the moves that are too rare."""

    shown: list[Finding]
    """For each measure, the finding with the most usual number of players."""
    players: dict[str, list[int]]
    """For each measure, all the numbers of players that have the problem."""


class Health(Checks):
    """``health["rounds", 4]`` is one Finding. With one number of players the measure will do."""

    kind: ClassVar[str] = "health"

    def column_name(self, column: Any) -> Text:
        return Text("verdict.health.players", n=column)

    @property
    def _quick(self) -> list[int]:
        """The numbers of players that have had only a quick look."""
        return list(filter(self.is_quick, self.columns))

    def faults(self) -> list[ProblemGroup]:
        problems = self.problems
        rare = {(it.measure, it.players) for it in problems if it.side == "low"}
        grouped: dict[str, dict[str, list[Finding]]] = {}
        for found in problems:
            # Unused taxi tiles say nothing that a taxi that nobody rides has not said.
            family, _, about = found.measure.partition(":")
            if family != "tile" or (f"move:{about}", found.players) not in rare:
                grouped.setdefault(fault_of(found), {}).setdefault(found.measure, []).append(found)
        return [
            ProblemGroup(
                [min(row, key=lambda it: abs(it.players - USUAL_PLAYERS)) for row in rows.values()],
                {measure: [it.players for it in row] for measure, row in rows.items()},
            )
            for rows in grouped.values()
        ]

    @cached_property
    def _trials(self) -> list[TrialRecord]:
        return [TrialRecord.from_plain(it) for it in array(self.setup.get("trials", []), "trials")]

    @cached_property
    def _remedies(self) -> list[Remedy]:
        found = remedies_of(self._trials, self.samples, self.setup["limits"], self.lang)
        return sorted(found, key=lambda remedy: remedy.merit, reverse=True)

    def remedies(self, measure: object = None) -> list[Remedy]:
        """The changes that helped in fresh games, the best first. Each has its ``rules``.

        Args:
            measure: Only those that help with this measure, such as ``"rounds"``.

        >>> from pensionati import Rules, health_check
        >>> few = {"bots": "racer", "players": 2, "games": 20, "jobs": 1}
        >>> tried = {"max_rounds": [60]}
        >>> health = health_check(Rules(max_rounds=1), remedies=tried, **few)
        >>> health.remedies("unfinished")[0].rules == Rules()
        True
        """
        if measure is None:
            wanted = {found.measure for found in self.problems}
        else:
            known = {name: name for name in self.by_measure()}
            wanted = {look_up(known, key_for(measure, known))}
        return [it for it in self._remedies if any(d.measure in wanted for d in it.helps)]

    @property
    def _counted(self) -> dict[tuple[str, Any], str]:
        """A quick look can find a problem, but it is not counted as passed or undecided."""
        quick = self._quick
        return {
            key: verdict
            for key, verdict in self.verdicts.items()
            if key[1] not in quick or verdict in ("problem", "disputed")
        }

    def _with_verdict(self, verdict: str) -> list[str]:
        """The measures whose worst verdict, for any number of players, is this one."""
        order, worst = ("problem", "disputed", "undecided", "fine"), dict[str, str]()
        for (measure, _), found in self._counted.items():
            worst[measure] = min(worst.get(measure, found), found, key=order.index)
        return [measure for measure, found in worst.items() if found == verdict]

    def _judged(self, verdict: str) -> list[str]:
        return [it for it in self._with_verdict(verdict) if not self.is_watched(it)]

    def advice(self) -> Iterator[Point]:
        bots, faults = who_played(next(iter(self.checked.values())), self.second), self.faults()
        unknown = self._unknown()
        if faults:
            told = [self._clause(fault) for fault in faults]
            key = "all" if len(told) <= MOST_NAMED else "some"
            what = clauses(told)
            yield Point(Text(f"advice.health.{key}", bots=bots, n=len(told), what=what), "problem")
            yield self._first_step()
        elif unknown or self.setup["refused"] or not self.findings:
            yield Point(Text("advice.health.not_yet", bots=bots), "undecided")
        else:
            checked = [it for it in self.columns if it not in self._quick]
            yield Point(Text("advice.health.healthy", bots=bots, players=checked), "fine")
            step = "people" if self.second else "wait" if self.second_awaited else "second"
            yield Point(Text(f"advice.health.next.{step}"), "remedy")
        if unknown:
            yield Point(unknown, "undecided")
        if refused := [players for players, _ in self.setup["refused"]]:
            yield Point(Text("advice.health.refused", players=refused), "problem")
        if quick := self._quick:
            yield Point(Text("advice.health.quick", players=quick, first=quick[0]), "undecided")

    def _clause(self, fault: ProblemGroup) -> Text:
        players = sorted({count for counts in fault.players.values() for count in counts})
        # To name some numbers would clear the others, which a quick look can seldom do.
        open_in = [
            count
            for count in self._quick
            if any(self.verdicts.get((it, count)) != "fine" for it in fault.players)
        ]
        if {*players, *open_in} == {*self.columns}:
            return tell_fault(fault.shown)
        return Text("advice.health.with_players", what=tell_fault(fault.shown), players=players)

    def _first_step(self) -> Point:
        if remedies := self.remedies():
            return Point(remedies[0].advice(), "remedy", rules=remedies[0].rules)
        if self._trials and not self.setup.get("trials_awaited"):
            return Point(Text("advice.health.no_remedy", n=max(it.tried for it in self._trials)))
        key = "awaited" if self.setup.get("trials_awaited") else "untried"
        return Point(Text(f"advice.health.{key}"))

    def _unknown(self) -> Text | None:
        disputed, undecided = self._with_verdict("disputed"), self._judged("undecided")
        if disputed:
            key = "both" if undecided else "disputed"
            return Text(f"advice.health.{key}", disputed=named(disputed), what=named(undecided, 2))
        if not undecided:
            return None
        found = [self.findings[key] for key in self._counted if key[0] in undecided]
        close = all(_is_borderline(it) for it in found if it.verdict == "undecided")
        key = "close" if close and not self.second else "undecided"
        return Text(f"advice.health.{key}", what=named(undecided))

    def points(self) -> Iterator[Point]:
        counts = Counter(
            verdict
            for (measure, _), verdict in self._counted.items()
            if verdict == "disputed" or not self.is_watched(measure)
        )
        rows = (row for fault in self.faults() for row in fault.players.values())
        # What a quick look finds counts only if no full check has found it.
        failed = sum(len({*row} - {*self._quick}) or 1 for row in rows)
        undecided = counts["undecided"] + counts["disputed"]
        tally = {"problem": failed, "fine": counts["fine"], "undecided": undecided}
        yield Point(Text.join([tell_rules(self.played), Text("verdict.health.count", **tally)]))
        yield from self.refusals()
        for fault in self.faults():
            yield from (self._problem(found, fault.players[found.measure]) for found in fault.shown)
            yield from self._changes_for(fault)
        yield from self.disputes()
        for verdict in ("undecided", "fine"):
            if measures := self._judged(verdict):
                yield Point(Text(f"verdict.health.{verdict}", what=labels(measures)), verdict)
        if watched := [it for it in self._with_verdict("undecided") if self.is_watched(it)]:
            yield Point(Text("advice.health.watched", what=labels(watched)), "undecided")
        for trial in self._trials:
            said = [Text("advice.health.tried", **trial._asdict(), best=len(trial.changes))]
            said += [Text("advice.health.failed", n=trial.failed)] * bool(trial.failed)
            said += [Text("advice.health.tried_by_first")] * bool(self.second)
            yield Point(Text.join(said))

    def _problem(self, shown: Finding, failing: list[int]) -> Point:
        """One sentence for all the numbers of players, told of the most usual."""
        said = [shown.text()]
        if len(self.columns) > 1:
            rest = [count for count in failing if count != shown.players]
            key = "verdict.health.also" if rest else "verdict.health.only"
            said.append(Text(key, n=shown.players, rest=rest))
        # A game in which a rare move is made would show the exception, and not the problem.
        family, _, about = shown.measure.partition(":")
        unused = (
            family == "move" and shown.side == "low" and f"tile:{about}" in shown.sample.moments
        )
        watch = partial(example_of, shown.sample, f"tile:{about}") if unused else None
        return Point(Text.join(said), "problem", shown, watch=watch)

    def _changes_for(self, fault: ProblemGroup) -> Iterator[Point]:
        measures = list(fault.players)
        best = [it for measure in measures for it in self.remedies(measure)[:_MOST_REMEDIES]]
        for remedy in dict.fromkeys(best):
            yield Point(remedy.text(measures), "remedy", rules=remedy.rules)
        tried = {measure for trial in self._trials for measure in trial.problems}
        if left := [it for it in measures if it in tried and not self.remedies(it)]:
            yield Point(Text("advice.remedy.none", what=named(left)), "remedy")

    def rows(self) -> Iterator[dict[str, object]]:
        return ({"players": it.players} | it.row() for it in self.findings.values())


def _is_borderline(found: Finding) -> bool:
    """Whether many games have put a figure all but on a limit."""
    value, low, high, games, _ = found.estimate
    gaps = (abs(value - limit) for limit in found.limits if limit is not None)
    return games >= _MANY and min(gaps, default=math.inf) < min(value - low, high - value) / 3
