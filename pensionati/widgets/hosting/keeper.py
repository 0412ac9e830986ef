"""Writes a shared game down: in the journal when it is over, and meanwhile for a restart."""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from pensionati.engine.game import Game
from pensionati.files.disk import read_limited, write_atomic
from pensionati.files.formats.game_json.writer import game_as_json
from pensionati.files.formats.games import parse_game
from pensionati.files.text.encodings import encode
from pensionati.journal.people.at_table import SeatsSaid
from pensionati.widgets.core.error_log import log_error
from pensionati.widgets.hosting.choices import version_key
from pensionati.widgets.hosting.seats_file import SavedSeats, format_seats, read_seats
from pensionati.widgets.hosting.shared_game import SharedGame
from pensionati.widgets.table.keeping import nearest_version
from pensionati.words import InputError, Text, cause_of, collecting_warnings, say

SEATS_FILE, GAME_FILE = "seats.json", "game.json"
EVENING = 12 * 3600
"""Seconds. After so long with no game under way, the seats are empty again and the links new."""


class Keeper:
    delay = 0.5
    """Seconds from a change until it is written."""

    def __init__(
        self, shared: SharedGame, folder: Path | None, lang: str = "en", last: Game | None = None
    ) -> None:
        """Take up what ``folder`` holds. With none, only the journal is written.

        ``last`` was being served a moment ago, and has its house rules as they were before an edit.
        """
        self._shared, self._folder, self._lang = shared, folder, lang
        self._as_dealt = last.rules.house_rules if last else ()
        self._writing = threading.Lock()
        self._timer: threading.Timer | None = None
        self._closed = False
        self._for_journal: dict[Game, tuple[SeatsSaid, str]] = {}
        """Each game that waits, with what its players said and the choice of its rules."""
        self._noted: object = None
        """The finished game as it was last put down for the journal."""
        self._on_disk: object = None
        self._aside: Path | None = None
        """Where the last game's file is to go at the next deal, if that game could not go on."""
        if folder and (folder / SEATS_FILE).exists():
            self._restore(folder)
        self._game, self._dealt = shared.game, shared.dealt
        shared.listeners.append(self._changed)

    def _changed(self) -> None:
        shared, before, game = self._shared, self._game, self._shared.game
        broken_off = before and before is not game and not before.result
        if before and broken_off and (before.remarks or before.entry.position.round > 1):
            self._for_journal[before] = {}, self._dealt
        self._game, self._dealt = game, shared.dealt
        if game and game.result and self._noted != (now := self._ending()):
            self._noted, self._for_journal[game] = now, (deepcopy(shared.said), shared.dealt)
        if not self._timer:
            self._timer = threading.Timer(self.delay, self.flush)
            self._timer.daemon = True
            self._timer.start()

    def _ending(self) -> object:
        game = self._shared.game
        return game, game and game.remarks, deepcopy(self._shared.said)

    def flush(self) -> None:
        """Write now whatever has changed. A failure is told to the host, and tried again later."""
        with self._writing:
            with self._shared.lock:
                if self._timer:
                    self._timer.cancel()
                if self._closed:  # The folder may be the next start's by now.
                    return
                self._timer, waiting = None, dict(self._for_journal)
            failures = [self._put_in_journal(game, about) for game, about in waiting.items()]
            self._shared.note("journal", next(filter(None, failures), None))
            if self._folder:
                try:
                    self._save(self._folder)
                    self._shared.note("saving", None)
                except Exception as error:
                    self._shared.note("saving", Text("hosting.not_saved", why=_why(error)))

    def close(self) -> None:
        self._shared.close()
        self.flush()
        with self._writing, self._shared.lock:
            if not self._closed:
                self._shared.listeners.remove(self._changed)
            self._closed = True

    def _put_in_journal(self, game: Game, about: tuple[SeatsSaid, str]) -> Text | None:
        """What went wrong, if anything did."""
        from pensionati.journal.attaching import attach_played

        shared, rules, (said, dealt) = self._shared, game.rules, about
        try:
            journal = shared.offer.journal()
            journal.refresh()
            same = journal.versions_with(rules)
            version = max(same, key=lambda it: version_key(it) == dealt, default=None)
            if not version:
                note, parent = say("hosting.note", self._lang), nearest_version(journal, rules)
                version = journal.add(rules, note=note, parent=parent)
            attach_played(journal, game.copy(), said)
        except Exception as error:
            return Text.join([Text("hosting.not_kept", why=_why(error)), *self._spare_copy(game)])
        with shared.lock:
            if self._for_journal.get(game) is about:
                del self._for_journal[game]
            if game is shared.game:
                shared.note("kept", Text("hosting.kept", journal=journal.name, name=version.name))
        return None

    def _spare_copy(self, game: Game) -> list[Text]:
        """A game that has made way for the next is nowhere else. Says where it has been put."""
        if self._folder and game is not self._shared.game:
            with suppress(InputError, OSError):
                _make(self._folder)
                write_atomic(file := self._folder / f"game-{game.seed}.json", _as_bytes(game))
                return [Text("hosting.spare_copy", file=file)]
        return []

    def _save(self, folder: Path) -> None:
        shared = self._shared
        with shared.lock:
            game = shared.game and shared.game.copy()
            kept = game and game.result and shared.game not in self._for_journal
            saved = SavedSeats(
                time=int(time.time()),
                host=shared.host_secret,
                host_lang=shared.host_lang,
                seats=deepcopy(shared.seats),
                choice=shared.choice,
                players=shared.players,
                dealt=shared.dealt,
                said=deepcopy(shared.said),
                in_journal=bool(kept) or not shared.dealt,
            )
        _make(folder)
        if game and self._on_disk != (state := (game.entry, game.remarks)):
            if self._aside:
                with suppress(FileNotFoundError):
                    (folder / GAME_FILE).rename(self._aside)
                self._aside = None
            write_atomic(folder / GAME_FILE, _as_bytes(game))
            self._on_disk = state
        write_atomic(folder / SEATS_FILE, format_seats(saved))

    def _restore(self, folder: Path) -> None:
        shared = self._shared
        try:
            saved = read_seats(folder / SEATS_FILE)
        except InputError as error:
            with suppress(OSError):
                folder = folder.rename(folder.with_name(f"{folder.name}-{int(time.time())}"))
            shared.note("restoring", Text("hosting.not_restored", why=error.text, folder=folder))
            return
        if saved.in_journal and time.time() - saved.time > EVENING:
            return
        shared.host_secret, shared.host_lang = saved.host, saved.host_lang
        shared.seats, shared.players = saved.seats, saved.players
        if saved.dealt:
            self._restore_game(folder, saved)
        if saved.choice in shared.offer.choices():
            shared.choice = saved.choice

    def _restore_game(self, folder: Path, saved: SavedSeats) -> None:
        shared = self._shared
        try:
            game = self._read_game(folder / GAME_FILE, saved.dealt)
        except InputError as error:
            if not saved.in_journal:  # It stays on the disk, for a start with the right rules.
                shared.dealt, shared.said = saved.dealt, saved.said
                self._aside = folder / f"game-{saved.time}.json"
                shared.note("restoring", Text("hosting.held", why=error.text, file=self._aside))
            return
        shared.take_up(game, saved.dealt, saved.said)
        if saved.in_journal and game.result:
            self._noted = self._ending()

    def _read_game(self, file: Path, dealt: str) -> Game:
        own = [*self._shared.offer.house_rules(dealt), *self._as_dealt]
        own = list({rule.name: rule for rule in own}.values())
        with collecting_warnings() as warnings:
            game = parse_game(read_limited(file), str(file), house_rules=own)
        if missing := game.rules.referee.missing:
            raise InputError(Text.join(rule.describe() for rule in missing))
        for warning in warnings:  # Details are code that differs: the rest would be another game.
            raise InputError(Text("hosting.error.other_code") if warning.details else warning.text)
        return game


def _make(folder: Path) -> None:
    """For this user alone, since it holds every link and every hand."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def _as_bytes(game: Game) -> bytes:
    return encode(game_as_json(game))


def _why(error: Exception) -> Text | str:
    log_error(error)
    return error.text if isinstance(error, InputError) else cause_of(error)
