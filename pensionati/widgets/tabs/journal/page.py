"""Where a table's journal is open, and the comparison under way. They outlive the tab."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pensionati.journal.version import JournalVersion
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.tabs.ask.questions import SECONDED_BOTS
from pensionati.words import Text, as_text

if TYPE_CHECKING:
    from pensionati.lab.answers.answer import Answer
    from pensionati.lab.running.experiment import Experiment
    from pensionati.widgets.table.table import Table


class JournalPage:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.chosen: JournalVersion | None = None
        self.since: JournalVersion | None = None
        """The version that the chosen one's changes are told from, if not its parent."""
        self.ticked: set[JournalVersion] = set()
        self.view = "version"
        """What takes the tab's room: the "version", an "answer", its "people", or their "form"."""
        self.answer: Answer | None = None
        self.heading = as_text("")
        self.refusal: Text | None = None
        """Why the name or note that was typed last was not taken."""
        self.scrolls = True
        """Whether the tree is to bring the chosen version into view."""
        self.experiment: Experiment[Any] | None = None
        self._job: BackgroundJob | None = None

    def turn_to(self, version: JournalVersion, *, scroll: bool = True) -> None:
        self.chosen, self.since, self.view, self.scrolls = version, None, "version", scroll
        self.refusal = None

    def show_answer(self, answer: Answer, heading: Text) -> None:
        self.answer, self.heading, self.view = answer, heading, "answer"

    def compare(self, versions: list[JournalVersion]) -> None:
        """Set the others against the first, by the bots that the Test tab is set to."""
        from pensionati.journal.comparing import ask_side_by_side

        table = self._table
        bot, players = table.seats.known[table.questions.bot], table.variant.players.value
        allowed = all(players in version.playable().player_counts for version in versions)
        games = table.questions.typed_games
        experiment = ask_side_by_side(
            versions, bots=bot, players=players if allowed else None, games=games
        )
        seconded = table.questions.bot in SECONDED_BOTS
        experiment.ask_second_opinion(table.questions.second_opinion and seconded)
        heading, shown = Text("journalpage.against", name=versions[0].name), False

        def progress() -> None:
            """The first bots' answer does not wait for the trained ones."""
            nonlocal shown
            if not shown and (first := experiment.interim(table.lang)):
                shown = True
                self.show_answer(first, heading)

        def work(tick: Tick) -> Answer | None:
            experiment.play(table.questions.jobs, tick)
            return experiment.result(table.lang) if experiment.done else None

        def ended(result: Answer | None) -> None:
            self.experiment = None
            if result:
                table.keeping.attach(result)
                if self.view == "answer" or not shown:  # Whoever has read it and gone on, stays.
                    self.show_answer(result, heading)

        self.stop()
        self.experiment = experiment
        self._job = self._job or BackgroundJob(table, progress_seconds=0.5)
        self._job.start(work, ended, progress=progress, failed=lambda _: ended(None))

    def stop(self) -> None:
        """End the comparison, which then answers from the games that are finished."""
        if self.experiment:
            self.experiment.stop()

    def wait(self) -> None:
        if self._job:
            self._job.wait()
