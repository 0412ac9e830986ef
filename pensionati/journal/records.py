"""Something that is known of some versions. docs/reference/formats.md has its format."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.engine.checks import one_of
from pensionati.files.disk import read_limited
from pensionati.files.text.json_checks import array, bad, string, table
from pensionati.journal.dates import tell_day
from pensionati.journal.entries import JournalEntry, read_id
from pensionati.journal.facts import Facts, Said, read_facts
from pensionati.journal.people.playtest import PeopleGame
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal
    from pensionati.journal.version import JournalVersion

FORMAT = "pensionati record"
KINDS = ("verdict", "study", "playtest", "bot", "game")

_FILE_NAME = re.compile(r"[a-z0-9-]{1,80}\.[a-z]{1,10}")


class SavedRecord(NamedTuple):
    kind: str
    key: str
    about: list[str]
    facts: dict[str, Any]
    file: str | None
    """The name of the file beside it that holds the thing itself."""
    check: str | None
    """A digest of that file as it was written, to tell whether the same is kept again."""


class ReadRecord(NamedTuple):
    saved: SavedRecord
    told: Facts
    game: PeopleGame | None = None


def read_record_file(data: dict[str, Any]) -> ReadRecord:
    table(data, "JSON", SavedRecord._fields, None)
    file, check = data["file"], data["check"]
    if file is not None and not _FILE_NAME.fullmatch(string(file, "file")):
        raise bad("file", file)
    saved = SavedRecord(
        string(data["kind"], "kind"),
        string(data["key"], "key"),
        [read_id(fingerprint, "about") for fingerprint in array(data["about"], "about", 1)],
        table(data["facts"], "facts", (), None),
        file,
        None if check is None else string(check, "check"),
    )
    if saved.kind != "playtest":
        return ReadRecord(saved, read_facts(saved.facts, saved.kind))
    game = PeopleGame.from_dict(saved.facts.get("playtest"))
    return ReadRecord(saved, Facts(game.text(), tuple(map(Said, game.remarks()))), game)


def of_kind(records: Iterable[JournalRecord], kind: str | None) -> list[JournalRecord]:
    wanted = None if kind is None else one_of(kind, KINDS, "kind")
    return [record for record in records if wanted in (None, record.kind)]


def _names(versions: Iterable[JournalVersion]) -> list[Text]:
    names = [Text("journal.record.name", name=version.name) for version in versions]
    return names or [Text("journal.record.unkept")]


@dataclass(frozen=True, eq=False)
class JournalRecord:
    """A verdict, a study, a playtest, a trained bot or a game that a journal keeps."""

    journal: Journal
    entry: JournalEntry[ReadRecord]
    date: datetime

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def saved(self) -> SavedRecord:
        return self.entry.content.saved

    @property
    def told(self) -> Facts:
        return self.entry.content.told

    @property
    def game(self) -> PeopleGame | None:
        return self.entry.content.game

    @property
    def kind(self) -> str:
        """What it is: "verdict", "study", "playtest", "bot" or "game"."""
        return self.saved.kind

    @property
    def key(self) -> str:
        return self.saved.key

    @property
    def facts(self) -> dict[str, Any]:
        """Plain data that can be shown without opening the thing itself."""
        return self.saved.facts

    @property
    def versions(self) -> list[JournalVersion]:
        """The versions that it is about."""
        return self.journal.contents.with_fingerprints(self.saved.about)

    @property
    def file(self) -> Path:
        """The file that holds the thing itself. For some kinds that is the record's own."""
        return self.entry.file.with_name(self.saved.file or self.entry.file.name)

    def read(self) -> bytes:
        return read_limited(self.file)

    def open(self) -> Any:
        """The verdict, study, playtest, bot or game itself.

        >>> from pensionati import Game, Journal
        >>> Journal("my design").attach(Game(seed=7)).open().seed
        7
        """
        from pensionati.journal.attaching import open_record

        return self.game or open_record(self)

    def heading(self) -> Text:
        """When it was kept and what it is, with the versions if it is about several."""
        if self.game:  # It has a date of its own.
            return self.told.title
        said = self._dated_title()
        return Text("journal.record.out_of_date", heading=said) if self._out_of_date() else said

    def _out_of_date(self) -> bool:
        """Whether it rests on a version's playtests, and some have since come, gone or changed."""
        if "playtests" not in self.facts:
            return False
        now = {it.key for version in self.versions for it in version.records("playtest")}
        return bool(sorted(now) != self.facts["playtests"])

    def _dated_title(self) -> Text:
        versions, baseline = self.versions, self.told.baseline
        about = {"day": tell_day(self.date), "title": self.told.title}
        if not baseline:
            key = "journal.record.of_several" if versions[1:] else "journal.record.of_one"
            return Text(key, names=_names(versions), **about)
        before = self.journal.contents.with_fingerprints([baseline])
        after = _names([version for version in versions if version not in before])
        return Text("journal.record.against", before=_names(before), after=after, **about)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JournalRecord) and self.entry.file == other.entry.file

    def __hash__(self) -> int:
        return hash(self.entry.file)

    def __repr__(self) -> str:
        return f"<{self.heading()}>"
