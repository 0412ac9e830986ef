"""What a playtest panel keeps on disk, and how it takes that back."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pensionati.files.autosaves import KeptFile, Work
from pensionati.lab.storage.study_file import format_study, parse_study
from pensionati.lab.studies.study import Study
from pensionati.widgets.autosave.base import Autosave, Contents, read_what_opens, warn_of_restored
from pensionati.words import InputError, Text, collecting_warnings

if TYPE_CHECKING:
    from pensionati.widgets.playtest.panel import Playtest


class StudiesAutosave(Autosave):
    """The studies that have ended at a playtest panel. Its table keeps its own games."""

    kind = "playtest"

    def __init__(self, playtest: Playtest, given: Study | None = None) -> None:
        self._playtest, self._given = playtest, given
        self._made: dict[int, KeptFile | Text] = {}
        """Each study's file, or why it has none. A large study takes too long to try twice."""
        super().__init__(playtest)

    def _changed(self) -> None:
        if self._playtest.running and self.panel.clicks:
            self.stop_offering()
        super()._changed()

    def contents(self) -> Contents:
        studies = [study for study in self._playtest.studies[::-1] if study is not self._given]
        files = [partial(self._file, study) for study in studies]
        facts = {"studies": len(studies), "games": sum(map(len, studies))}
        return Contents(files, facts, self.made_by)

    def _file(self, study: Study) -> KeptFile:
        if id(study) not in self._made:
            try:
                self._made[id(study)] = KeptFile.of("study", ".study", format_study(study))
            except InputError as error:
                self._made[id(study)] = error.text
        if isinstance(made := self._made[id(study)], Text):
            raise InputError(made)
        return made

    def describe(self, work: Work) -> Text:
        studies, games = (work.facts.get(name, 0) for name in ("studies", "games"))
        return Text("autosave.studies", studies=studies, games=games)

    def take_back(self, work: Work) -> None:
        playtest = self._playtest
        known = playtest.table.own_house_rules()

        def read(name: str) -> Study:
            return parse_study(work.read(name), playtest.say("autosave.copy"), house_rules=known)

        with collecting_warnings() as warnings:
            studies = read_what_opens(partial(read, name) for name in work.named("study"))
        warn_of_restored(warnings)
        if playtest.table.variant.edits():
            playtest.table.autosave.set_aside()  # Showing a study sets the table to its rules.
        with playtest.transaction():
            playtest.studies += reversed(studies)
            for study in studies[:1]:
                playtest.show(study)
