"""A saved study. docs/reference/formats.md has its format. Each version opens for good."""

from __future__ import annotations

import json
from collections.abc import Iterable
from sys import intern
from typing import Any

from pensionati.engine.chance import MAX_SEED
from pensionati.engine.state.result import REASONS
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import COLOURS, MAX_TILES
from pensionati.files import disk
from pensionati.files.archives import Archive, ArchiveFormat, pack_archive
from pensionati.files.disk import MAX_BYTES, MEGABYTE, AnyPath, within
from pensionati.files.formats.game_json.entries import played_under
from pensionati.files.formats.games import format_empty_game, parse_game_quietly
from pensionati.files.house_rules import KnownRules, Supplied
from pensionati.files.kinds import check_target
from pensionati.files.saved_code import warn_of_other_code
from pensionati.files.text.json_checks import (
    array,
    bad,
    boolean,
    check_format,
    integer,
    string,
    table,
)
from pensionati.lab.running.plan import LAST_GAME, MAX_GAMES
from pensionati.lab.studies.record import ENDINGS, FATES, Record, SeatRow, pack_moves, unpack_moves
from pensionati.lab.studies.study import Selection, Study
from pensionati.words import InputError, Text

FORMAT = "pensionati study"
VERSION = 2

_HEAD, _RULES, _GAMES, _MOVES = "study.json", "rules.json", "games.jsonl", "moves.jsonl"
_HEAD_KEYS = ("format", "version", "bots", "seed", "requested", "kinds", "actions")
_SINCE_2 = ("bots_version", "bot_fingerprints")
_SEEDS = range(-MAX_SEED, MAX_SEED + 1)
_COUNTS = range(10**9)
_MONEY = range(-(2**63), 2**63)
ARCHIVE = ArchiveFormat(
    _HEAD, 200 * MEGABYTE, "lab.file.not_a_study", "lab.file.damaged", "lab.file.too_big"
)

_to_json = json.JSONEncoder(separators=(",", ":")).encode


def read_study(path: AnyPath, *, house_rules: Supplied = ()) -> Study:
    """Open a saved study. Its tables need no bot or house rule, but its replays need the rules.

    Args:
        path: A file that ``write_study`` made.
        house_rules: Your own house rules, if the file names any.

    >>> from pensionati import Rules, simulate
    >>> study = simulate(Rules(max_rounds=1), bots="random", games=3, jobs=1)
    >>> write_study(study, "first.study")
    >>> len(read_study("first.study").games)
    3
    """
    return parse_study(disk.read_limited(path), str(disk.as_path(path)), house_rules=house_rules)


def write_study(study: Study, path: AnyPath, *, replays: Selection | None = None) -> None:
    """Save a study whole, to open again with ``read_study``.

    Args:
        study: What ``simulate`` returned.
        path: The file to write.
        replays: For a smaller file, the only games whose moves to keep, as for ``Study.replays``.

    >>> from pensionati import Rules, simulate
    >>> study = simulate(Rules(max_rounds=1), bots="random", games=3, jobs=1)
    >>> write_study(study, "small.study", replays=[0])
    """
    disk.check_kind(study, Study)
    check_target(path, "study")
    disk.write_atomic(path, format_study(study, replays=replays))


def format_study(study: Study, *, replays: Selection | None = None) -> bytes:
    disk.check_kind(study, Study)
    kept = set(study.numbers(replays))
    about = (FORMAT, VERSION, study.bots, study.seed, study.requested, study.kinds, study.actions)
    head = dict(zip(_HEAD_KEYS, about, strict=True)) | {k: getattr(study, k) for k in _SINCE_2}
    moves = (unpack_moves(r.moves) if r.moves and r.game in kept else None for r in study.records)
    parts: dict[str, Iterable[str]] = {
        _HEAD: [_to_json(head)],
        # A saved game already has a lasting form for rules, town, deck and house rules.
        _RULES: [format_empty_game(study.played, len(study.bots))],
        _GAMES: (_to_json(record[:-1]) for record in study.records),
        _MOVES: map(_to_json, moves),
    }
    encoded = {name: (f"{line}\n".encode() for line in lines) for name, lines in parts.items()}
    data, unpacked = pack_archive(encoded)
    if unpacked > ARCHIVE.max_unpacked or len(data) > MAX_BYTES:
        limits = {"limit": MAX_BYTES // MEGABYTE, "unpacked": ARCHIVE.max_unpacked // MEGABYTE}
        raise InputError(Text("lab.file.too_big_to_save", **limits))
    return data


def parse_study(data: bytes, name: str, *, house_rules: Supplied = ()) -> Study:
    """As ``read_study``, from a file's bytes. Errors call the file ``name``."""
    with within(name), ARCHIVE.open(data) as archive:
        study = study_in(archive, KnownRules(house_rules))
    warn_of_other_code(name, study.played.house_rules)
    return study


def study_in(archive: Archive, known_rules: KnownRules) -> Study:
    """The study in an open archive. It is for the caller to warn of code that has changed."""
    for name in (_HEAD, _RULES):
        disk.check_size(archive.size(name))
    head = _head(json.loads(archive.read(_HEAD)))
    game = parse_game_quietly(archive.read(_RULES), _RULES, known_rules)
    records: dict[int, Record] = {}
    lines = zip(archive.lines(_GAMES), archive.lines(_MOVES), strict=True)
    for at, (line, moves) in enumerate(lines, 1):
        with within(Text("lab.file.line", part=_GAMES, line=at)):
            record = _record(json.loads(line), json.loads(moves), head)
            if record.game in records or at > head["requested"]:
                raise bad("game", record.game)
        records[record.game] = record
    about: dict[str, Any] = {key: head.get(key) for key in (*_HEAD_KEYS[2:], *_SINCE_2)}
    return Study(game.rules, records=records.values(), played=played_under(game.entry), **about)


def _head(value: object) -> dict[str, Any]:
    check_format(value, FORMAT, VERSION, "lab.file.not_a_study", "lab.file.newer")
    head = table(value, _HEAD, _HEAD_KEYS, _SINCE_2)
    integer(head["seed"], "seed", _SEEDS)
    integer(head["requested"], "requested", range(MAX_GAMES + 1))
    sizes = {"bots": (MIN_PLAYERS, MAX_PLAYERS), "kinds": (1, 1000), "actions": (1, MAX_TILES)}
    for key, size in sizes.items():
        head[key] = tuple(string(word, key) for word in array(head[key], key, *size))
        if key != "bots" and len(set(head[key])) < len(head[key]):
            raise bad(key, head[key])
    if head.get("bots_version") is not None:
        integer(head["bots_version"], "bots_version", _COUNTS)
    for name, digest in table(head.get("bot_fingerprints", {}), _HEAD, (), head["bots"]).items():
        string(digest, name)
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
    row = array(value, "seats", 12, 14)
    colour, bot, money, won, *counts, first_robbed, moves = row[:12]
    cash = array(row[12:] or [0, 0], "seats", 2, 2)
    boolean(won, "won")
    return SeatRow._make(
        (
            intern(string(colour, "colour", COLOURS)),
            intern(string(bot, "bot", head["bots"])),
            integer(money, "money", _MONEY),
            won,
            *_counts(counts, "seats", len(counts)),
            None if first_robbed is None else integer(first_robbed, "first_robbed", _COUNTS),
            _counts(moves, "moves", len(head["kinds"])),
            *(integer(amount, "seats", range(_MONEY.stop)) for amount in cash),
        )
    )


def _counts(value: object, place: str, length: int) -> tuple[int, ...]:
    return tuple([integer(count, place, _COUNTS) for count in array(value, place, length, length)])
