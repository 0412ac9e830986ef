"""A design's versions at the table: their tree, what each changed, and what is known of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython

from pensionati.journal.journal import Journal
from pensionati.journal.records import JournalRecord
from pensionati.journal.version import JournalVersion
from pensionati.lab.training.by_name import training_status
from pensionati.widgets.core import controls
from pensionati.widgets.core.base import row, styled, visible
from pensionati.widgets.core.controls import plain_button
from pensionati.widgets.core.file_bar import Transfer
from pensionati.widgets.core.job import BackgroundJob
from pensionati.widgets.core.markup import Content, tag
from pensionati.widgets.tabs.ask.answer_view import AnswerView
from pensionati.widgets.tabs.base import EditingTab
from pensionati.widgets.tabs.journal.tree import family_tree
from pensionati.widgets.tabs.journal.version_view import VersionView
from pensionati.words import InputError, Text, collecting_warnings

if TYPE_CHECKING:
    from pensionati.journal.people.playtests import Playtests

_MOST_DAMAGED = 5


class JournalTab(EditingTab):
    name = "journal"
    wide = True

    def build(self) -> None:
        self.page = self.table.journal_page
        self.bar = Transfer(self.table.guard_click(self._act))
        # Apart from the bar, where its redrawing would swallow a click on Stop.
        self.status = styled(self.html_surface(), "pn-verdict-status")
        self.tree = styled(self.html_surface(self._act), "pn-tree-slot")
        self.details = styled(self.new_form(), "pn-version-slot")
        self.answer = AnswerView(self.table)
        self.views: dict[str, Any] = {
            "version": row(self.tree, self.details, classes=["pn-journal-body"]),
            "answer": self.answer,
        }
        self.report = BackgroundJob(self)
        self._removed: JournalVersion | JournalRecord | None = None
        self._drawn: object = None
        self.hold(self.bar, self.status, *self.views.values())
        self._shell: Any = get_ipython()
        if self._shell:
            self._shell.events.register("post_run_cell", self._after_cell)

    def _after_cell(self, _: object = None) -> None:
        """A cell may have added a version, or defined a house rule that one was missing."""
        if self.table.tabs.chosen == self.name:
            self.table.guard(lambda: None)()

    # Clicks

    def _act(self, what: str, value: str) -> None:
        page, (id, _, given) = self.page, value.partition("=")
        removed, self._removed = self._removed, None
        page.refusal = None
        if not (journal := self.table.keeping.journal):
            return
        if what in ("version", "tick", "play", "name", "note", "remove", "people", "form"):
            self._on_version(what, journal[id], given)
        elif what in ("open", "forget"):
            for record in (it for it in journal.records() if it.id == id):
                (self._open if what == "open" else self._remove)(record)
        elif what == "since":
            page.since = journal[given]
        elif what == "bot":
            self.table.questions.bot = given
        elif what == "compare":
            page.compare([version for version in journal if version in page.ticked])
        elif what == "stop":
            page.stop()
        elif what == "back":
            page.view = "version"
        elif what == "keep_game":
            journal.attach(self.table.game)
        elif what == "restore" and removed:
            journal.restore(removed)
        elif what == "report":
            self._write_report(journal)

    def _on_version(self, what: str, version: JournalVersion, given: str) -> None:
        page = self.page
        if what == "version":
            page.turn_to(version, scroll=False)
        elif what == "tick":
            (page.ticked.add if given == "True" else page.ticked.discard)(version)
        elif what == "play":
            self.table.keeping.play(version)
            self.table.tabs.back_to_play()
        elif what in ("name", "note"):
            try:
                version.journal.edit(version, **{what: given})
            except InputError as error:  # A banner would cover the names that are in use.
                page.refusal = error.text
        elif what == "remove":
            self._remove(version)
        else:
            page.chosen, page.view = version, what

    def _remove(self, what: JournalVersion | JournalRecord) -> None:
        what.journal.remove(what)
        self._removed = what

    def _open(self, record: JournalRecord) -> None:
        table = self.table
        if record.kind == "verdict":
            with collecting_warnings():  # That today's code differs is no news about an old result.
                self.page.show_answer(record.open(), record.heading())
            return
        if record.kind == "game":
            table.variant.look_at(record.open())
        else:
            bot = record.open()
            if self.page.chosen:
                table.keeping.play(self.page.chosen)
            for colour in table.game.players[1:]:
                table.set_bot(colour, bot)
        table.tabs.back_to_play()

    def _add_playtests(self, playtests: Playtests) -> None:
        if version := self.page.chosen:
            version.journal.attach(playtests, version=version)

    def _write_report(self, journal: Journal) -> None:
        from pensionati.publish.report import format_report

        if not self.report.running:
            self.report.start(
                lambda _: format_report(journal, self.table.lang),
                lambda page: self.bar.download(f"{journal.name}.html", page),
            )

    # Drawing

    def draw(self) -> None:
        journal, page = self.table.keeping.journal, self.page
        with collecting_warnings():  # The tab itself names what is damaged.
            versions = list(journal or ())
        if journal:
            journal.own_code.offer(self.table.own_house_rules())
        page.ticked &= set(versions)
        # A cell may have opened the journal afresh, and someone may have removed a version.
        now: dict[JournalVersion | None, JournalVersion] = {it: it for it in versions}
        page.since, page.chosen = now.get(page.since), now.get(page.chosen)
        if not page.chosen:
            latest = self.table.keeping.version or (versions[-1] if versions else None)
            page.chosen, page.view, page.scrolls = latest, "version", True
        self.bar.show(tag("div.pn-bar", self._bar(journal, versions)) if journal else None)
        self.status.show(self._status(journal))
        if page.view in ("people", "form") and page.view not in self.views:
            self._make_view(page.view)
        for name, view in self.views.items():
            visible(view, name == page.view)
        if page.view == "answer":
            self.answer.show(page.answer, "")
        elif page.view == "people" and page.chosen:
            self.views["people"].show(page.chosen.playtests, page.chosen.rules)
        elif page.view == "form" and page.chosen:
            self.views["form"].turn_to(page.chosen)
        elif page.view == "version":
            self._draw_versions(journal, versions)

    def _draw_versions(self, journal: Journal | None, versions: Sequence[JournalVersion]) -> None:
        page, table = self.page, self.table
        visible(self.tree, bool(versions))
        if not (journal and page.chosen):
            self.details.show(tag("p.pn-notice", self.say("journalpage.empty")))
            return
        state = journal, journal.stamp, page.chosen, {*page.ticked}, table.keeping.version
        if state != self._drawn:
            self._drawn = state
            self.tree.show(family_tree(table, versions))
            page.scrolls = False
        self.details.show(VersionView(table, page.chosen, versions).html())

    def _make_view(self, name: str) -> None:
        """Only now, since they bring pandas."""
        from pensionati.widgets.people.form import PlaytestForm
        from pensionati.widgets.people.view import PeopleView

        if name == "people":
            self.views[name] = PeopleView(self.table)
        else:
            self.views[name] = PlaytestForm(self.table, self._add_playtests)
        self.children += (self.views[name],)

    def _bar(self, journal: Journal, versions: Sequence[JournalVersion]) -> Iterator[Content]:
        page, say = self.page, self.say
        if page.view != "version":
            yield plain_button(say("journalpage.back"), "back:")
            about = Text(f"journalpage.view.{page.view}", name=page.chosen and page.chosen.name)
            heading = page.heading if page.view == "answer" else about
            yield tag("b.pn-grow", heading.render(self.table.lang))
            if page.experiment:
                yield plain_button(say("asking.stop"), "stop:", main=True)
            return
        counted = say("journalpage.folder", name=journal.name, n=len(versions))
        yield tag("b.pn-grow", counted, title=str(journal.folder))
        if page.experiment:
            yield plain_button(say("asking.stop"), "stop:", main=True)
        elif len(page.ticked) > 1:
            bots = [(name, name) for name in self.table.seats.known]
            yield controls.menu("bot:", bots, self.table.questions.bot, say("asking.bot"))
            yield plain_button(
                say("journalpage.compare", n=len(page.ticked)), "compare:", main=True
            )
        elif versions[1:]:
            yield tag("span.pn-note", say("journalpage.tick_two"))
        label = say("journalpage.writing" if self.report.running else "journalpage.report")
        yield plain_button(label, "report:", enabled=bool(versions) and not self.report.running)
        if self._removed:
            yield plain_button(say("journalpage.restore"), "restore:")

    def _status(self, journal: Journal | None) -> Iterator[Content]:
        damaged = list(journal.damaged.values()) if journal else []
        for error in damaged[:_MOST_DAMAGED]:
            yield tag("div.pn-finding.pn-fault", error.sentence(self.table.lang), role="status")
        if more := len(damaged[_MOST_DAMAGED:]):
            yield tag("div.pn-finding.pn-fault", self.say("journal.more_damaged", n=more))
        if experiment := self.page.experiment:
            done, total = experiment.done, experiment.total
            bar = tag("progress", value=str(done), max=str(total))
            said = self.say("journalpage.running", n=done, of=total, taken=experiment.taken)
            if experiment.second:
                learning = training_status()
                said = learning.render(self.table.lang) if learning else said
                said = self.say("asking.second_running", progress=said)
            yield tag("div.pn-bar", bar, tag("span.pn-note", said))

    def close(self) -> None:
        if getattr(self, "_shell", None):
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        super().close()
