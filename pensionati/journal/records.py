"""Something that is known of some versions. docs/reference/formats.md has its format."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.files.disk import read_limited
from pensionati.files.text.json_checks import array, bad, string, table
from pensionati.journal.entries import JournalEntry, read_id

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal
    from pensionati.journal.version import JournalVersion

FORMAT = "pensionati record"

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


def read_record_file(data: dict[str, Any]) -> SavedRecord:
    table(data, "JSON", SavedRecord._fields, None)
    file, check = data["file"], data["check"]
    if file is not None and not _FILE_NAME.fullmatch(string(file, "file")):
        raise bad("file", file)
    return SavedRecord(
        string(data["kind"], "kind"),
        string(data["key"], "key"),
        [read_id(fingerprint, "about") for fingerprint in array(data["about"], "about", 1)],
        table(data["facts"], "facts", (), None),
        file,
        None if check is None else string(check, "check"),
    )


@dataclass(frozen=True, eq=False)
class JournalRecord:
    """A verdict, a study, a playtest, a trained bot or a game that a journal keeps."""

    journal: Journal
    entry: JournalEntry[SavedRecord]
    date: datetime

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def kind(self) -> str:
        return self.entry.content.kind

    @property
    def key(self) -> str:
        return self.entry.content.key

    @property
    def facts(self) -> dict[str, Any]:
        """Plain data that can be shown without opening the thing itself."""
        return self.entry.content.facts

    @property
    def versions(self) -> list[JournalVersion]:
        """The versions that it is about."""
        return self.journal.with_fingerprints(self.entry.content.about)

    @property
    def file(self) -> Path:
        """The file that holds the thing itself. For some kinds that is the record's own."""
        return self.entry.file.with_name(self.entry.content.file or self.entry.file.name)

    def read(self) -> bytes:
        return read_limited(self.file)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JournalRecord) and self.entry.file == other.entry.file

    def __hash__(self) -> int:
        return hash(self.entry.file)

    def __repr__(self) -> str:
        names = ", ".join(repr(version.name) for version in self.versions) or "no version"
        return f"<{self.kind} about {names}, {self.date:%Y-%m-%d}>"
