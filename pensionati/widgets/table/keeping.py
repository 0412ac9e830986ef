"""A table's journal: which one it is, and what the table puts in it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath
from pensionati.journal.changes import changes_between
from pensionati.journal.journal import Journal
from pensionati.journal.version import JournalVersion
from pensionati.lab import announcing
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

USUAL_FOLDER = "journal"


def nearest_version(journal: Journal, rules: Rules) -> JournalVersion | None:
    """The likeliest parent of some rules: the newest of those that differ least."""
    newest_first = list(journal)[::-1]
    return min(newest_first, key=lambda it: len(changes_between(it.rules, rules)), default=None)


class Keeping:
    def __init__(self, table: Table, journal: Journal | AnyPath | None) -> None:
        if not isinstance(journal, Journal | str | os.PathLike | None):
            raise InputError(Text("journal.error.not_a_journal", value=quote(journal)))
        self._table = table
        self._given = journal if isinstance(journal, Journal | None) else Journal(journal)
        self._last: JournalVersion | None = None
        """The version that the variant was most lately, which is the parent of the next."""
        self._looked_up: tuple[object, JournalVersion | None] = None, None
        self._games_seen: dict[Game, object] = {}
        """Each game as it came to the table, or as it was last kept."""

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
        if not (journal := self.journal):
            return None
        variant, played = self._table.variant, self._table.game.rules
        # A variant takes each house rule's newest code, even while an older version is in play.
        older = self._last and self._last.fingerprint_here == played.fingerprint
        rules = played if older and not variant.waiting() else variant.rules
        asked = journal, journal.stamp, rules.fingerprint, rules.deck.pictures, self._last
        if asked != self._looked_up[0]:
            same = journal.versions_with(rules)
            found = max(reversed(same), key=lambda it: it == self._last, default=None)
            self._looked_up = asked, found
        return self._looked_up[1]

    def keep(self) -> JournalVersion:
        """Keep the variant as a version, unless it is one."""
        rules, journal = self._table.variant.whole(), self.opened()
        journal.refresh()
        self._last = self.version or journal.add(rules, parent=self._parent(journal, rules))
        journal.renew_tile_notes(self._last, rules)
        for game in self._table.games:
            self._keep_peoples_game(game)
        return self._last

    def play(self, version: JournalVersion) -> None:
        """Deal a game of a version, with the code that it was kept with."""
        table, rules = self._table, version.playable()
        was_kept = self.version is not None
        table.variant.open(rules, table.variant.players.value)
        if was_kept:
            table.variant.discarded = {}
        if table.game.rules.fingerprint != rules.fingerprint and not table.variant.waiting():
            table.show(Game(rules, players=len(table.game.players)))
        self._last = version

    def attach(self, result: object) -> None:
        """Keep an answer with its version, now or when its rules are kept."""
        announcing.remember(result)
        if journal := self.journal:
            journal.take_in(result)

    def follow(self) -> None:
        """Called after every change at the table."""
        if "journal" in self._table.tabs.kinds:
            self._last = self.version or self._last
            self._keep_peoples_game(self._table.game)

    def _parent(self, journal: Journal, rules: Rules) -> JournalVersion | None:
        if self._last and self._last in journal:
            return journal[self._last]
        return nearest_version(journal, rules)

    def _keep_peoples_game(self, game: Game) -> None:
        """It cannot be played again, so it is kept even if its rules are no version yet."""
        state = game.entry, game.remarks
        if self._games_seen.setdefault(game, state) == state or not (game.result and game.times):
            return
        from pensionati.journal.people.at_table import playtest_of

        if journal := self.journal:
            self._games_seen[game] = state
            if playtest_of(game):
                journal.take_in(game, always=True)
