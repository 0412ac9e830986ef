"""One version at the table: its name and note, what it changed, and what is known of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pensionati.engine.rules.rules import Rules
from pensionati.journal.changes import changes_between
from pensionati.journal.facts import Said
from pensionati.journal.own_code import AbsentRule
from pensionati.journal.people.slips import find_slips
from pensionati.journal.records import JournalRecord
from pensionati.journal.version import JournalVersion
from pensionati.widgets.core import controls
from pensionati.widgets.core.banner import code_lines
from pensionati.widgets.core.controls import plain_button
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_MOST_RECORDS = 50
_OPENED_BY = {"verdict": "read", "game": "watch", "bot": "seat"}


class VersionView:
    def __init__(
        self, table: Table, version: JournalVersion, all: Sequence[JournalVersion]
    ) -> None:
        self._table, self._version, self._all = table, version, all
        self._say, self._lang = table.say, table.lang

    def html(self) -> Markup:
        parts = self._head(), self._missing(), self._changes(), self._figures(), self._records()
        return tag("div.pn-version", parts)

    def _head(self) -> Iterator[Content]:
        version, say, id = self._version, self._say, self._version.id
        name = controls.text_field(f"name:{id}", version.name, say("journalpage.name"))
        play = plain_button(
            say("journalpage.play"), f"play:{id}", main=True, enabled=not version.missing
        )
        yield tag("div.pn-bar", name, plain_button(say("journalpage.remove"), f"remove:{id}"), play)
        if refusal := self._table.journal_page.refusal:
            yield tag("div.pn-finding.pn-fault", refusal.render(self._lang), role="alert")
        yield tag("div.pn-note", version.origin().render(self._lang))
        label = say("journalpage.note")
        # A browser drops the first line end of a text area.
        note = f"\n{version.note}"
        yield tag("textarea", note, data_set=f"note:{id}", aria_label=label, placeholder=label)
        if version.earlier_notes:
            notes = [tag("p.pn-note", words) for words in version.earlier_notes]
            yield tag("details", tag("summary", say("journal.earlier_notes")), notes)

    def _missing(self) -> Iterator[Content]:
        version, say = self._version, self._say
        for rule in version.missing:
            differs = rule.difference() if isinstance(rule, AbsentRule) else ""
            said = say(f"journalpage.{'other_code' if differs else 'missing'}", name=rule.name)
            yield tag(
                "div.pn-finding.pn-doubt", said, differs and code_lines(differs), role="status"
            )
        if code := version.code:
            copy = tag(
                "button.pn-act.pn-plain", say("journalpage.copy"), type="button", data_copy=code
            )
            summary = tag("summary", say("journal.report.code"))
            shown = "" if version.missing else None
            yield tag("details.pn-code", summary, copy, tag("pre", code, tabindex="0"), open=shown)

    def _changes(self) -> Iterator[Content]:
        version, say = self._version, self._say
        since = self._table.journal_page.since or version.parent
        if since == version:  # It stands for the game as written.
            since = None
        choices = [(it.id, it.name) for it in self._all if it != version]
        choices.append((version.id, say("journalpage.as_written")))
        label = say("journalpage.since")
        menu = controls.menu("since:", choices, (since or version).id, label)
        yield tag("div.pn-bar.pn-part", tag("b", label), menu)
        found = changes_between(since.rules if since else Rules(), version.rules)
        items = [
            tag("li", it.text.render(self._lang), it.code and code_lines(it.code)) for it in found
        ]
        yield tag("ul.pn-changes", items or tag("li", say("journal.change.nothing")))

    def _figures(self) -> Iterator[Content]:
        say, id = self._say, self._version.id
        people = bool(self._version.records("playtest"))
        yield tag(
            "div.pn-bar.pn-part",
            tag("b.pn-grow", say("journalpage.known")),
            plain_button(say("journalpage.people"), f"people:{id}") if people else None,
            plain_button(say("journalpage.add_playtest"), f"form:{id}"),
            plain_button(say("journalpage.keep_game"), "keep_game:") if self._in_play() else None,
        )
        if people or self._version.figures():
            from pensionati.journal.story import figure_rows

            header, rows = figure_rows(self._version, self._lang)
            lines = [tag("tr", [tag("td", cell) for cell in row]) for row in rows]
            if lines:
                yield tag("table.pn-figures", tag("tr", [tag("th", it) for it in header]), lines)

    def _in_play(self) -> bool:
        game = self._table.game
        begun = any(entry.move for entry in game.history)
        return begun and self._version in self._version.journal.versions_of(game.rules)

    def _records(self) -> Iterator[Content]:
        records = self._version.records()[::-1]
        games = [record.game for record in records if record.game]
        slips = list(find_slips(games, self._version.rules))
        for record in records[:_MOST_RECORDS]:
            yield self._record(record, [said for game, said in slips if game is record.game])
        if older := len(records[_MOST_RECORDS:]):
            yield tag("p.pn-note", self._say("journalpage.older", n=older))
        if not records:
            yield tag("p.pn-note", self._say("journalpage.nothing_known"))

    def _record(self, record: JournalRecord, slips: Sequence[Text]) -> Markup:
        heading = record.heading()
        if record.game:
            from pensionati.journal.people.observing import tell_game

            heading = tell_game(record.game, self._version.rules)
        act, label = _OPENED_BY.get(record.kind), self._say("journalpage.remove_record")
        head = tag(
            "div.pn-record-head",
            tag("span", heading.render(self._lang)),
            act and plain_button(self._say(f"journalpage.{act}"), f"open:{record.id}"),
            button("×", f"forget:{record.id}", title=label, aria_label=label),
        )
        lines = [
            tag(f"div.pn-verdict.pn-tone-{line.tone}", line.text.render(self._lang))
            for line in (*(Said(slip, "undecided") for slip in slips), *record.told.lines)
        ]
        return tag("div.pn-record", head, lines, data_kind=record.kind)
