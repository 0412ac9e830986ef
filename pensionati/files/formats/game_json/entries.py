"""Entries of history that came out of a file."""

from dataclasses import replace

from pensionati.engine.history.entries import Entry, Seen
from pensionati.engine.rules.rules import Rules
from pensionati.words import Text


class SavedEntry(Entry):
    """Its position has the code that the reader was given, which may not be what was played."""

    __slots__ = ("saved_rules",)
    saved_rules: Rules


class EntryWithPrivateCaptions(SavedEntry):
    """A house rule's move whose kept sentence says more to some seats than to others."""

    __slots__ = ("captions",)
    captions: dict[str | None, Text]

    def concerns(self, seat: str) -> bool:
        return True

    def seen_by(self, seat: str | None) -> Seen:
        return replace(super().seen_by(seat), caption=self.captions.get(seat, self.caption))


def played_under(entry: Entry) -> Rules:
    """An entry's rules, with the version of each house rule that made it."""
    return entry.saved_rules if isinstance(entry, SavedEntry) else entry.position.rules.as_played
