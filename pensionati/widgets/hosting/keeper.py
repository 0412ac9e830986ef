"""Writes a shared game down: in the journal when it is over, and meanwhile for a restart.

docs/reference/formats.md describes the seats' file, format version 1.
"""

from __future__ import annotations

import json
import threading
import time
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pensionati.bots import BOTS
from pensionati.engine.game import Game
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import COLOURS
from pensionati.files.disk import read_limited, within, write_atomic
from pensionati.files.formats.game_json.writer import game_as_json
from pensionati.files.formats.games import parse_game
from pensionati.files.house_rules import Supplied
from pensionati.files.text.encodings import encode
from pensionati.files.text.json_checks import bad, check_format, integer, string, table
from pensionati.journal.people.at_table import SeatsSaid
from pensionati.journal.people.fields import RATINGS
from pensionati.widgets.core.error_log import log_error
from pensionati.widgets.core.link_secrets import is_secret
from pensionati.widgets.hosting.choices import version_key
from pensionati.widgets.hosting.shared_game import SharedGame, SharedSeat
from pensionati.widgets.table.keeping import nearest_version
from pensionati.words import LANGUAGES, InputError, Text, cause_of, collecting_warnings, say

FORMAT = "pensionati seats"
VERSION = 1
SEATS_FILE, GAME_FILE = "seats.json", "game.json"
EVENING = 12 * 3600
"""Seconds. After so long with no game under way, the seats are empty again and the links new."""

_KEYS = ("time", "host", "seats", "choice", "players", "dealt", "said", "in_journal")


class Keeper:
    delay = 0.5
    """Seconds from a change until it is written."""

    def __init__(self, shared: SharedGame, folder: Path | None, lang: str = "en") -> None:
        """Take up what ``folder`` holds. With none, only the journal is written."""
        self._shared, self._folder, self._lang = shared, folder, lang
        self._writing = threading.Lock()
        self._timer: threading.Timer | None = None
        self._for_journal: dict[Game, SeatsSaid] = {}
        self._noted: object = None
        """The finished game as it was last put down for the journal."""
        self._on_disk: object = None
        if folder and (folder / SEATS_FILE).exists():
            self._restore(folder)
        self._game = shared.game
        shared.listeners.append(self._changed)

    def _changed(self) -> None:
        shared, before = self._shared, self._game
        game = self._game = shared.game
        broken_off = before and before is not game and not before.result
        if before and broken_off and (before.remarks or before.entry.position.round > 1):
            self._for_journal[before] = {}
        if game and game.result and self._noted != (now := self._ending()):
            self._noted, self._for_journal[game] = now, deepcopy(shared.said)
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
                self._timer, waiting = None, dict(self._for_journal)
            for game, said in waiting.items():
                self._put_in_journal(game, said)
            if self._folder:
                try:
                    self._save(self._folder)
                    self._shared.note("saving", None)
                except Exception as error:
                    self._shared.note("saving", Text("hosting.not_saved", why=_why(error)))

    def close(self) -> None:
        self._shared.close()
        self.flush()
        with self._shared.lock:
            if self._changed in self._shared.listeners:
                self._shared.listeners.remove(self._changed)
            if self._timer:
                self._timer.cancel()

    def _put_in_journal(self, game: Game, said: SeatsSaid) -> None:
        from pensionati.journal.attaching import attach_played

        shared, rules = self._shared, game.rules
        try:
            journal = shared.offer.journal()
            journal.refresh()
            same = journal.versions_with(rules)
            version = max(same, key=lambda it: version_key(it) == shared.dealt, default=None)
            if not version:
                note, parent = say("hosting.note", self._lang), nearest_version(journal, rules)
                version = journal.add(rules, note=note, parent=parent)
            attach_played(journal, game.copy(), said)
        except Exception as error:
            shared.note("journal", Text("hosting.not_kept", why=_why(error)))
            return
        with shared.lock:
            if self._for_journal.get(game) is said:
                del self._for_journal[game]
            if game is shared.game:
                shared.note("kept", Text("hosting.kept", journal=journal.name, name=version.name))
            shared.note("journal", None)

    def _save(self, folder: Path) -> None:
        shared = self._shared
        with shared.lock:
            game = shared.game and shared.game.copy()
            data = {
                "format": FORMAT,
                "version": VERSION,
                "time": int(time.time()),
                "host": shared.host_secret,
                "seats": {colour: asdict(seat) for colour, seat in shared.seats.items()},
                "choice": shared.choice,
                "players": shared.players,
                "dealt": shared.dealt,
                "said": deepcopy(shared.said),
                "in_journal": shared.game not in self._for_journal,
            }
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if game and self._on_disk != (state := (game.entry, game.remarks)):
            write_atomic(folder / GAME_FILE, encode(game_as_json(game)))
            self._on_disk = state
        write_atomic(folder / SEATS_FILE, json.dumps(data, indent=1).encode())

    def _restore(self, folder: Path) -> None:
        shared = self._shared
        try:
            data = read_seats(folder / SEATS_FILE)
            game = self._read_game(folder / GAME_FILE, data["dealt"]) if data["dealt"] else None
        except InputError as error:
            aside = folder.with_name(f"{folder.name}-{int(time.time())}")
            with suppress(OSError):
                folder = folder.rename(aside)
            shared.note("restoring", Text("hosting.not_restored", why=error.text, folder=folder))
            return
        done = not game or (game.result and data["in_journal"])
        if done and time.time() - data["time"] > EVENING:
            return
        shared.host_secret, shared.seats = data["host"], data["seats"]
        shared.game, shared.dealt, shared.said = game, data["dealt"], data["said"]
        shared.players = data["players"]
        if data["choice"] in shared.offer.choices():
            shared.choice = data["choice"]
        if data["in_journal"]:
            self._noted = self._ending()

    def _read_game(self, file: Path, dealt: str) -> Game:
        """A designer's own house rules come from the choice that it was dealt under."""
        own: Supplied = ()
        if choice := self._shared.offer.choices().get(dealt):
            with suppress(InputError):
                own = choice.rules(MIN_PLAYERS).house_rules
        with collecting_warnings() as warnings:
            game = parse_game(read_limited(file), str(file), house_rules=own)
        if missing := game.rules.referee.missing:
            raise InputError(Text.join(rule.describe() for rule in missing))
        if warnings:  # A house rule's code has changed, and the rest would be another game.
            raise InputError(warnings[0].text)
        return game


def read_seats(file: Path) -> dict[str, Any]:
    """The checked contents of a seats' file."""
    text = read_limited(file)
    with within(str(file)):
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            data = None
        check_format(data, FORMAT, VERSION, "hosting.error.foreign", "hosting.error.newer")
        table(data, "JSON", _KEYS, None)
        seats, said = table(data["seats"], "seats", COLOURS), data["said"]
        return {
            "time": integer(data["time"], "time", range(10**12)),
            "host": _secret(data["host"]),
            "seats": {colour: _seat(seats[colour]) for colour in COLOURS},
            "choice": string(data["choice"], "choice"),
            "players": integer(data["players"], "players", range(MIN_PLAYERS, MAX_PLAYERS + 1)),
            "dealt": string(data["dealt"], "dealt"),
            "said": {c: _said(it) for c, it in table(said, "said", (), COLOURS).items()},
            "in_journal": bool(data["in_journal"]),
        }


def _secret(value: object) -> str:
    if not is_secret(secret := string(value, "secret")):
        raise bad("secret", value)
    return secret


def _seat(value: object) -> SharedSeat:
    data = table(value, "seats", SharedSeat.__dataclass_fields__)
    return SharedSeat(
        _secret(data["secret"]),
        string(data["name"], "name"),
        string(data["lang"], "lang", ("", *LANGUAGES)),
        string(data["bot"], "bot", ("", *BOTS)),
        bool(data["joined"]),
        bool(data["away"]),
    )


def _said(value: object) -> dict[str, Any]:
    scales = {it.name: range(it.low, it.high + 1) for it in RATINGS}
    return {
        key: string(it, key) if key == "name" else integer(it, key, scales[key])
        for key, it in table(value, "said", (), ("name", *scales)).items()
    }


def _why(error: Exception) -> Text | str:
    log_error(error)
    return error.text if isinstance(error, InputError) else cause_of(error)
