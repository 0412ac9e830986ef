"""Checking a house rule from the Rules tab: quick games in the background, and their report."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.widgets.core.controls import plain_button
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.core.markup import Markup, tag
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.lab.checking.faults import RuleFinding
    from pensionati.lab.checking.report import RuleReport
    from pensionati.widgets.tabs.base import Tab


class RuleCheck:
    """The lab is imported where it is used, so that a table opens without it."""

    def __init__(self, tab: Tab) -> None:
        self._table = tab.table
        self.job = BackgroundJob(tab, progress_seconds=0.5)
        self.report: RuleReport | None = None
        self._name, self._title = "", Text.join([])
        self._subject: object = None
        self._progress = 0, 1

    def start(self, name: str) -> None:
        from pensionati.lab.checking.check import check_rule

        variant, lang = self._table.variant, self._table.lang
        rules, players = variant.playable().snapshot(), variant.players.value
        rule = next(rule for rule in rules.house_rules if rule.name == name)

        def work(tick: Tick) -> RuleReport:
            return check_rule(rule, rules, players=players, progress=tick, lang=lang)

        def keep(report: RuleReport) -> None:
            self.report = report

        def count(done: int, total: int) -> None:
            self._progress = done, total

        self._name, self._title, self._subject = name, rule.label(), self._now()
        self.report, self._progress = None, (0, 1)
        self.job.start(work, keep, progress=count, failed=lambda _: None)

    def _now(self) -> object:
        variant = self._table.variant
        return variant.rules.fingerprint, variant.players.value

    def open_game(self, at: int) -> None:
        table = self._table
        if self.report and table.viewpoint.designer and (game := self.report.findings[at].game):
            table.variant.look_at(game.copy())  # Playing on must not move the report's own.

    def state(self) -> object:
        """What ``content`` depends on, apart from the rules."""
        return self.job.running, self._progress, id(self.report), self._table.viewpoint.designer

    def content(self) -> Iterator[Markup]:
        say, running = self._table.say, self.job.running
        in_force = any(rule.name == self._name for rule in self._table.variant.rules.house_rules)
        again = plain_button(say("rule_check.again"), f"check:{self._name}", enabled=in_force)
        yield tag(
            "div.pn-bar.pn-check-bar",
            tag("b.pn-grow", say("rule_check.title", rule=self._title)),
            plain_button(say("rule_check.stop"), "stop:") if running else again,
            plain_button(say("rule_check.back"), "back:"),
        )
        if running:
            done, total = self._progress
            bar = tag("progress", value=str(done), max=str(total))
            yield tag("div.pn-bar", bar, tag("span.pn-note", say("rule_check.running")))
        elif self.report:
            if self._subject != self._now():
                yield tag("div.pn-finding.pn-doubt", say("rule_check.out_of_date"))
            yield from self._report(self.report)
        else:
            yield tag("div.pn-note", say("rule_check.stopped"), role="status")

    def _report(self, report: RuleReport) -> Iterator[Markup]:
        table = self._table
        level = "fact" if report.ok else "fault"
        verdict = report.verdict.render(table.lang)
        yield tag(f"div.pn-finding.pn-check-verdict.pn-{level}", verdict, role="status")
        # A rule's error may quote anything that it has seen, and a game of the check's may have
        # the seed of the one on the table.
        if not table.viewpoint.designer:
            yield tag("div.pn-note", table.say("rule_check.withheld"))
            return
        yield from (self._finding(at, finding) for at, finding in enumerate(report.findings))
        yield tag("div.pn-check-details", Markup(report.html(table.lang, findings=False)))

    def _finding(self, at: int, finding: RuleFinding) -> Markup:
        from pensionati.lab.answers.document import MARKS

        table, mark = self._table, MARKS[finding.tone]
        opens = plain_button(table.say("rule_check.open"), f"fault:{at}") if finding.scene else None
        return tag(
            f"div.pn-verdict.pn-tone-{finding.tone}",
            tag("b", mark, " ") if mark else None,
            finding.sentence(table.lang),
            [" ", opens] if opens else None,
        )
