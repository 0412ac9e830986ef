"""The file that keeps a shared game's seats through a restart.

docs/reference/formats.md describes format version 1.
"""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pensionati.bots import BOTS
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import COLOURS
from pensionati.files.disk import read_limited, within
from pensionati.files.text.json_checks import bad, boolean, check_format, integer, string, table
from pensionati.journal.people.fields import RATINGS
from pensionati.widgets.core.link_secrets import is_secret
from pensionati.widgets.hosting.shared_game import SharedSeat
from pensionati.words import LANGUAGES

FORMAT = "pensionati seats"
VERSION = 1

_KEYS = ("time", "host", "seats", "choice", "players", "dealt", "said", "in_journal")


@dataclass
class SavedSeats:
    """Most of its fields are those of ``SharedGame``."""

    time: int
    host: str
    host_lang: str
    seats: dict[str, SharedSeat]
    choice: str
    players: int
    dealt: str
    said: dict[str, dict[str, Any]]
    in_journal: bool
    """Whether nothing would be lost with the game: it is in the journal, or there is none."""


def format_seats(saved: SavedSeats) -> bytes:
    return json.dumps({"format": FORMAT, "version": VERSION} | asdict(saved), indent=1).encode()


def read_seats(file: Path) -> SavedSeats:
    text = read_limited(file)
    with within(str(file)):
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            data = None
        check_format(data, FORMAT, VERSION, "hosting.error.foreign", "hosting.error.newer")
        table(data, "JSON", _KEYS, None)
        seats, said = table(data["seats"], "seats", COLOURS), data["said"]
        return SavedSeats(
            time=integer(data["time"], "time", range(10**12)),
            host=_secret(data["host"]),
            host_lang=string(data.get("host_lang", ""), "host_lang", ("", *LANGUAGES)),
            seats={colour: _seat(seats[colour]) for colour in COLOURS},
            choice=string(data["choice"], "choice"),
            players=integer(data["players"], "players", range(MIN_PLAYERS, MAX_PLAYERS + 1)),
            dealt=string(data["dealt"], "dealt"),
            said={c: _said(it) for c, it in table(said, "said", (), COLOURS).items()},
            in_journal=boolean(data["in_journal"], "in_journal"),
        )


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
        boolean(data["joined"], "joined"),
        boolean(data["away"], "away"),
    )


def _said(value: object) -> dict[str, Any]:
    scales = {it.name: range(it.low, it.high + 1) for it in RATINGS}
    return {
        key: integer(it, key, scales[key]) if key in scales else string(it, key)
        for key, it in table(value, "said", (), ("name", "remark", *scales)).items()
    }
