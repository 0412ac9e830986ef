"""A table's journal: which one it is, and what the table puts in it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from pensionati.files.disk import AnyPath
from pensionati.journal.journal import Journal
from pensionati.journal.version import JournalVersion
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

USUAL_FOLDER = "journal"


class Keeping:
    def __init__(self, table: Table, journal: Journal | AnyPath | None) -> None:
        if not isinstance(journal, Journal | str | os.PathLike | None):
            raise InputError(Text("journal.error.not_a_journal", value=quote(journal)))
        self._table = table
        self._given = journal if isinstance(journal, Journal | None) else Journal(journal)

    @property
    def journal(self) -> Journal | None:
        """None until there is one. Merely looking makes no folder."""
        if found := self._given or Journal.opened_last():
            return found
        return Journal(USUAL_FOLDER) if Path(USUAL_FOLDER, "versions").is_dir() else None

    def opened(self) -> Journal:
        """The journal, made if there is none."""
        return self.journal or Journal(USUAL_FOLDER)

    @property
    def version(self) -> JournalVersion | None:
        """The version that the variant now is, if it has been kept."""
        journal = self.journal
        return journal.find(self._table.variant.rules) if journal else None
