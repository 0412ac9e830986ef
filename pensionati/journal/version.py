"""One version of a design."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from pensionati.display import drawer
from pensionati.engine.rules.house_rule import MissingRule
from pensionati.engine.rules.rules import Rules
from pensionati.files.formats.tile_notes import notes_as_data, read_notes, with_notes
from pensionati.journal import kept_pictures
from pensionati.journal.dates import tell_day
from pensionati.journal.entries import JournalEntry
from pensionati.journal.facts import MainFigures
from pensionati.journal.pasting import code_to_paste
from pensionati.journal.records import KINDS, JournalRecord, of_kind
from pensionati.journal.version_file import SavedVersion
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal
    from pensionati.journal.people.playtests import Playtests

BotsAtTable: TypeAlias = tuple[tuple[str, ...], int | None]
"""A bot for each seat, and the version of the shipped bots."""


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
    def fingerprint_here(self) -> str | None:
        """That of the rules that this kernel has been given for it, if it has asked."""
        return self._playable.fingerprint if self._playable else None

    def use(self, rules: Rules) -> None:
        """Take the very rules that it was made of, which need no looking for their code."""
        if not self._playable and not _stand_ins(rules):
            self._playable = rules

    @property
    def rules(self) -> Rules:
        """Its rules. They cannot be played while any house rule is ``missing``."""
        rules = self._playable or self.journal.own_code.supplied_to(self._with_pictures)
        notes = read_notes(self.saved.tile_notes)
        if rules.deck.notes != notes:  # Equal rules may have come with other notes.
            rules, self._playable = rules.replace(deck=with_notes(rules.deck, notes)), None
        self.use(rules)
        return rules

    @cached_property
    def _with_pictures(self) -> Rules:
        rules, listed = self.saved.rules, self.saved.pictures
        if not listed:
            return rules
        folder = self.journal.folder / kept_pictures.FOLDER
        return rules.replace(deck=kept_pictures.with_kept_pictures(rules.deck, listed, folder))

    def new_tile_notes(self, rules: Rules) -> list[dict[str, Any]]:
        """The own columns of some rules' deck, unless it has just those already."""
        notes = notes_as_data(rules.deck)
        return [] if notes == self.saved.tile_notes else notes

    def playable(self) -> Rules:
        """Its rules, or an error that says which house rule they lack."""
        for rule in self.missing:
            raise InputError(Text("file.at", place=self.name, problem=rule.describe()))
        return self.rules

    @property
    def playtests(self) -> Playtests:
        """The games that people have played of it."""
        from pensionati.journal.people.playtests import Playtests

        games = [record.game for record in self.records("playtest") if record.game]
        return Playtests(replace(game, version=self.name) for game in games)

    @property
    def missing(self) -> list[MissingRule]:
        """Its house rules that this kernel does not have, or has with other code."""
        return _stand_ins(self.rules)

    @property
    def code(self) -> str:
        """The source of your own house rules in it, to read, or to paste into a cell."""
        return code_to_paste(self.saved.rules)

    def records(self, kind: str | None = None) -> list[JournalRecord]:
        """What is known of it, oldest first. A record's ``open()`` gives the thing itself.

        Args:
            kind: Only those of one kind: "verdict", "study", "playtest", "bot" or "game".

        >>> from pensionati import Journal, Rules
        >>> Journal("untried").add(Rules(), name="as written").records("verdict")
        []
        """
        return of_kind(self.journal.contents.records_about(self), kind)

    def figures(self) -> dict[BotsAtTable, MainFigures]:
        """For each set of bots that has played it, the main figures that rest on most games."""
        own, best = self.journal.contents.fingerprints_of(self), dict[BotsAtTable, MainFigures]()
        for found in (it for record in self.records() for it in record.told.figures):
            players = found.bots, found.bots_version
            if found.fingerprint in own and found.values:
                best[players] = max(found, best.get(players, found), key=_weight)
        return best

    def origin(self) -> Text:
        orphan = "journal.parent_gone" if self.saved.parent else "journal.first"
        key = "journal.made_from" if self.parent else orphan
        return Text(key, day=tell_day(self.date), parent=self.parent and self.parent.name)

    def tally(self) -> Text:
        """How many records of each kind it has."""
        counts = Counter(record.kind for record in self.records())
        parts = [Text(f"journal.tally.{kind}", n=counts[kind]) for kind in KINDS if counts[kind]]
        return Text("journal.tally.all", parts=parts)

    def _repr_html_(self) -> str:
        from pensionati.journal.story import page_of

        return str(drawer("format_fragment")(page_of(self, "en"), "en"))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JournalVersion) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Version {self.name!r} of {self.date:%Y-%m-%d}>"


def _weight(figures: MainFigures) -> tuple[int, int]:
    return len(figures.values), figures.games


def _stand_ins(rules: Rules) -> list[MissingRule]:
    return [rule for rule in rules.house_rules if isinstance(rule, MissingRule)]
