"""What a school remembers of one learner, as the JSON that their browser keeps."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from pensionati.engine.chance import MAX_SEED
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import COLOURS
from pensionati.files.text.json_checks import array, bad, check_format, integer, string, table
from pensionati.words import LANGUAGES, InputError, Text

FORMAT, VERSION = "pensionati-progress", 1
MAX_CHARACTERS = 200_000
MAX_NAME = 20
MAX_MOVES = 1000
PARTS = ("lessons", "changes", "game", "puzzles", "mistakes")


class Bookmark(NamedTuple):
    part: str
    number: int = 1
    lesson: str = ""
    """The lesson's key, which finds it again if others have been put before it."""


class GameInBrief(NamedTuple):
    """Enough to deal a game again and replay it, so that the engine checks every move."""

    rules: str
    """The school's ``own``, or the ``mended`` ones. A record can bring no others."""
    players: int
    seed: int
    bots: dict[str, str]
    moves: tuple[str, ...] = ()
    at: int = 0
    """How many of the moves are on the board. The rest have been taken back."""


LearnerRecord: TypeAlias = dict[str, dict[str, Any]]
"""For each of ``SECTIONS`` its items by name, the newest last."""


def _words(value: object, place: str, most: int = 200) -> str:
    words = string(value, place)
    if len(words) > most or not words.isprintable():
        raise bad(place, value)
    return words


def _bookmark(value: object, place: str) -> Bookmark:
    given = table(value, place, Bookmark._fields)
    number = integer(given["number"], place, range(1, 1000))
    return Bookmark(string(given["part"], place, PARTS), number, _words(given["lesson"], place))


def _game(value: object, place: str) -> GameInBrief:
    given = table(value, place, GameInBrief._fields)
    moves = tuple(_words(move, place) for move in array(given["moves"], place, 0, MAX_MOVES))
    bots = table(given["bots"], place, (), COLOURS)
    return GameInBrief(
        string(given["rules"], place, ("own", "mended")),
        integer(given["players"], place, range(MIN_PLAYERS, MAX_PLAYERS + 1)),
        integer(given["seed"], place, range(-MAX_SEED, MAX_SEED + 1)),
        {colour: _words(name, place) for colour, name in bots.items()},
        moves,
        integer(given["at"], place, range(len(moves) + 1)),
    )


def _tick(value: object, place: str) -> bool:
    if value is not True:
        raise bad(place, value)
    return True


class RecordSection(NamedTuple):
    read: Callable[[object, str], object]
    most: int
    """With more items than this, the oldest are forgotten."""


SECTIONS = {
    "about": RecordSection(lambda value, place: _words(value, place, MAX_NAME), 1),
    # By the language that the school starts in, so that the Italian notebook stays Italian.
    "languages": RecordSection(lambda value, place: string(value, place, LANGUAGES), 2),
    "solved": RecordSection(_tick, 1000),
    "places": RecordSection(_bookmark, 20),
    "games": RecordSection(_game, 3),
    "finished": RecordSection(_game, 3),
}


class NewerRecord(InputError):
    """A later release wrote it, so it must be left as it is."""


def empty_record() -> LearnerRecord:
    return {name: {} for name in SECTIONS}


def put(record: LearnerRecord, section: str, key: str, value: object) -> None:
    items = record[section]
    items.pop(key, None)
    items[key] = value
    if len(items) > SECTIONS[section].most:
        del items[next(iter(items))]


def format_record(record: LearnerRecord) -> str:
    sections = {
        name: {key: it._asdict() if isinstance(it, tuple) else it for key, it in items.items()}  # type: ignore[attr-defined]
        for name, items in record.items()
    }
    return json.dumps({"format": FORMAT, "version": VERSION, **sections}, separators=(",", ":"))


def parse_record(text: str) -> tuple[LearnerRecord, bool]:
    """All of a record that can be read, and whether that is the whole of it."""
    record, whole = empty_record(), True
    try:
        data = json.loads(text) if len(text) <= MAX_CHARACTERS else None
        check_format(data, FORMAT, VERSION, "remembered.damaged", "remembered.newer")
    except InputError as error:
        if error.text.key == "remembered.newer":
            raise NewerRecord(Text("remembered.newer")) from None
        return record, False
    except (ValueError, RecursionError):
        return record, False
    assert isinstance(data, dict)
    for name, section in SECTIONS.items():
        items = data.get(name)
        whole &= isinstance(items, dict)
        for key, value in items.items() if isinstance(items, dict) else ():
            try:
                put(record, name, _words(key, name), section.read(value, name))
            except InputError:
                whole = False
    return record, whole
