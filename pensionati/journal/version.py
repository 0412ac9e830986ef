"""One version of a design."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from pensionati.engine.rules.house_rule import MissingRule
from pensionati.engine.rules.rules import Rules
from pensionati.journal.entries import JournalEntry
from pensionati.journal.records import JournalRecord
from pensionati.journal.version_file import SavedVersion

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal


class JournalVersion:
    """Some rules that a journal keeps, with what is known of them. ``Journal.add`` makes one.

    >>> from pensionati import Journal, Rules
    >>> journal = Journal("my design")
    >>> first = journal.add(Rules(), name="as written")
    >>> second = journal.add(Rules(hand_size=4), name="small hands", note="Less to think about.")
    >>> second.parent.name, second.rules.hand_size
    ('as written', 4)
    """

    def __init__(self, journal: Journal, revisions: list[JournalEntry[SavedVersion]]) -> None:
        self.journal = journal
        self.revisions = revisions
        self.id = revisions[0].id
        self.name = self.saved.name
        """No other version of the journal has it."""
        self.parent: JournalVersion | None = None
        """The version that it was made from."""
        self._playable: Rules | None = None

    @property
    def saved(self) -> SavedVersion:
        return self.revisions[-1].content

    @property
    def note(self) -> str:
        """What the designer wrote about it."""
        return self.saved.note

    @property
    def earlier_notes(self) -> list[str]:
        """What its note said before, or what somebody else made of it at the same time."""
        notes = dict.fromkeys(entry.content.note for entry in self.revisions)
        return [note for note in notes if note and note != self.note]

    @property
    def date(self) -> datetime:
        """When it was first kept."""
        return self.revisions[0].date

    @property
    def fingerprint(self) -> str:
        """The fingerprint that its rules had when it was kept."""
        return self.saved.fingerprint

    @property
    def rules(self) -> Rules:
        """Its rules. They cannot be played while any house rule is ``missing``."""
        rules = self._playable or self.journal.own_code.supplied_to(self.saved.rules)
        if not _stand_ins(rules):
            self._playable = rules
        return rules

    @property
    def missing(self) -> list[MissingRule]:
        """Its house rules that this kernel does not have, or has with other code."""
        return _stand_ins(self.rules)

    def records(self, kind: str | None = None) -> list[JournalRecord]:
        """What is known of it, oldest first. A record's ``open()`` gives the thing itself.

        Args:
            kind: Only those of one kind: "verdict", "study", "playtest", "bot" or "game".

        >>> from pensionati import Journal, Rules
        >>> Journal("my design").add(Rules(), name="as written").records("verdict")
        []
        """
        return [it for it in self.journal.records_about(self) if kind in (None, it.kind)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JournalVersion) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Version {self.name!r} of {self.date:%Y-%m-%d}>"


def _stand_ins(rules: Rules) -> list[MissingRule]:
    return [rule for rule in rules.house_rules if isinstance(rule, MissingRule)]
