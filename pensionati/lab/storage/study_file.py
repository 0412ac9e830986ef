"""A saved study. docs/playtests.md describes the format, and each version must open for good."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from sys import intern
from typing import Any

from pensionati.engine.chance import MAX_SEED
from pensionati.engine.game import Game
from pensionati.engine.state.result import REASONS
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import COLOURS, MAX_TILES
from pensionati.files.disk import (
    MAX_BYTES,
    MEGABYTE,
    AnyPath,
    as_path,
    check_kind,
    check_size,
    read_limited,
    within,
    write_atomic,
)
from pensionati.files.formats.game_json.entries import played_under
from pensionati.files.formats.games import format_game, parse_game_quietly
from pensionati.files.house_rules import KnownRules, Supplied
from pensionati.files.saved_code import warn_of_other_code
from pensionati.files.text.json_checks import array, bad, integer, string, table
from pensionati.lab.running.plan import LAST_GAME, MAX_GAMES
from pensionati.lab.studies.record import ENDINGS, FATES, Record, SeatRow, pack_moves, unpack_moves
from pensionati.lab.studies.study import Selection, Study
from pensionati.words import InputError, Text, quote

FORMAT = "pensionati study"
VERSION = 2
MAX_UNPACKED = 200 * MEGABYTE

_HEAD, _RULES, _GAMES, _MOVES = "study.json", "rules.json", "games.jsonl", "moves.jsonl"
_HEAD_KEYS = ("format", "version", "bots", "seed", "requested", "kinds", "actions")
_SEEDS = range(-MAX_SEED, MAX_SEED + 1)
_COUNTS = range(10**9)
_MONEY = range(-(2**63), 2**63)
# What zipfile, json and a decoder raise between them for bytes that are not what they claim.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, KeyError)

_to_json = json.JSONEncoder(separators=(",", ":")).encode


def read_study(path: AnyPath, *, house_rules: Supplied = ()) -> Study:
    """Open a saved study. Its tables need no bot or house rule; its replays need the rules."""
    return parse_study(read_limited(path), str(as_path(path)), house_rules=house_rules)


def write_study(study: Study, path: AnyPath, *, replays: Selection | None = None) -> None:
    """Save a study whole. For a smaller file, ``replays`` names the games whose moves to keep."""
    write_atomic(path, format_study(study, replays=replays))


def format_study(study: Study, *, replays: Selection | None = None) -> bytes:
    check_kind(study, Study)
    kept = set(study.numbers(replays))
    about = (FORMAT, VERSION, study.bots, study.seed, study.requested, study.kinds, study.actions)
    moves = (unpack_moves(r.moves) if r.moves and r.game in kept else None for r in study.records)
    parts = {
        _HEAD: [_to_json(dict(zip(_HEAD_KEYS, about, strict=True)))],
        # A saved game already has a lasting form for rules, town, deck and house rules.
        _RULES: [format_game(Game(study.played, players=len(study.bots), seed=0))],
        _GAMES: (_to_json(record[:-1]) for record in study.records),
        _MOVES: map(_to_json, moves),
    }
    data, unpacked = io.BytesIO(), 0
    with zipfile.ZipFile(data, "w") as archive:
        for name, lines in parts.items():
            entry = zipfile.ZipInfo(name)  # Undated, so that a study always makes the same bytes.
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as part:
                for line in lines:
                    unpacked += part.write(f"{line}\n".encode())
    if unpacked > MAX_UNPACKED or data.tell() > MAX_BYTES:
        limits = {"limit": MAX_BYTES // MEGABYTE, "unpacked": MAX_UNPACKED // MEGABYTE}
        raise InputError(Text("lab.file.too_big_to_save", **limits))
    return data.getvalue()


def parse_study(data: bytes, name: str, *, house_rules: Supplied = ()) -> Study:
    """As ``read_study``, from a file's bytes. Errors call the file ``name``."""
    study = parse_study_quietly(data, name, KnownRules(house_rules))
    warn_of_other_code(name, study.played.house_rules)
    return study


def parse_study_quietly(data: bytes, name: str, known_rules: KnownRules) -> Study:
    """As ``parse_study``, for a study inside another file, whose reader gives the warnings."""
    with within(name):
        if not data.startswith(b"PK"):
            raise InputError(Text("lab.file.not_a_study"))
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return _read(archive, known_rules)
        except InputError:
            raise
        except _DAMAGE:
            raise InputError(Text("lab.file.damaged")) from None


def _read(archive: zipfile.ZipFile, known_rules: KnownRules) -> Study:
    if _HEAD not in archive.namelist():
        raise InputError(Text("lab.file.not_a_study"))
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
        raise InputError(Text("lab.file.too_big", limit=MAX_UNPACKED // MEGABYTE))
    if any(entry.compress_type not in (0, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
        raise InputError(Text("lab.file.damaged"))
    head = _head(json.loads(_whole(archive, _HEAD)))
    game = parse_game_quietly(_whole(archive, _RULES), _RULES, known_rules)
    records: dict[int, Record] = {}
    lines = zip(_lines(archive, _GAMES), _lines(archive, _MOVES), strict=True)
    for at, (line, moves) in enumerate(lines, 1):
        with within(Text("lab.file.line", part=_GAMES, line=at)):
            record = _record(line, moves, head)
            if record.game in records or at > head["requested"]:
                raise bad("game", record.game)
        records[record.game] = record
    about = (head[key] for key in ("bots", "seed", "requested", "kinds", "actions"))
    played = played_under(game.entry)
    return Study(game.rules, *about, records=records.values(), played=played)  # type: ignore[misc]


def _whole(archive: zipfile.ZipFile, name: str) -> bytes:
    check_size(archive.getinfo(name).file_size)
    with archive.open(name) as part:
        return part.read(MAX_BYTES)


def _lines(archive: zipfile.ZipFile, name: str) -> Iterator[object]:
    with io.BufferedReader(archive.open(name)) as part:  # type: ignore[type-var]
        while line := part.readline(MAX_BYTES):
            yield json.loads(line)


def _head(value: object) -> dict[str, Any]:
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise InputError(Text("lab.file.not_a_study"))
    version = value.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(Text("lab.file.newer", version=quote(version), known=VERSION))
    head = table(value, _HEAD, _HEAD_KEYS)
    integer(version, "version", range(1, VERSION + 1))
    integer(head["seed"], "seed", _SEEDS)
    integer(head["requested"], "requested", range(1, MAX_GAMES + 1))
    sizes = {"bots": (MIN_PLAYERS, MAX_PLAYERS), "kinds": (1, 1000), "actions": (1, MAX_TILES)}
    for key, size in sizes.items():
        head[key] = tuple(string(word, key) for word in array(head[key], key, *size))
        if key != "bots" and len(set(head[key])) < len(head[key]):
            raise bad(key, head[key])
    return head


def _record(line: object, moves: object, head: dict[str, Any]) -> Record:
    game, seed, rounds, ending, reason, arrived, seats, tiles, check = array(line, "game", 9, 9)
    players = len(head["bots"])
    rows = tuple(_seat(seat, head) for seat in array(seats, "seats", players, players))
    if sorted(row.bot for row in rows) != sorted(head["bots"]):
        raise bad("bots", [row.bot for row in rows])
    return Record(
        integer(game, "game", range(LAST_GAME + 1)),
        integer(seed, "seed", range(2**63)),
        integer(rounds, "rounds", range(1, 1001)),
        intern(string(ending, "ending", ENDINGS)),
        intern(string(reason, "reason", REASONS)),
        None if arrived is None else string(arrived, "arrived", [row.colour for row in rows]),
        rows,
        _counts(tiles, "tiles", len(head["actions"]) * len(FATES)),
        string(check, "check"),
        None if moves is None else pack_moves(string(m, "moves") for m in array(moves, "moves", 1)),
    )


def _seat(value: object, head: dict[str, Any]) -> SeatRow:
    colour, bot, money, won, *counts, first_robbed, moves = array(value, "seats", 12, 12)
    if not isinstance(won, bool):
        raise bad("won", won)
    return SeatRow._make(
        (
            intern(string(colour, "colour", COLOURS)),
            intern(string(bot, "bot", head["bots"])),
            integer(money, "money", _MONEY),
            won,
            *_counts(counts, "seats", len(counts)),
            None if first_robbed is None else integer(first_robbed, "first_robbed", _COUNTS),
            _counts(moves, "moves", len(head["kinds"])),
        )
    )


def _counts(value: object, place: str, length: int) -> tuple[int, ...]:
    return tuple([integer(count, place, _COUNTS) for count in array(value, place, length, length)])
