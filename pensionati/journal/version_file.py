"""A version's file. docs/reference/formats.md has its format, which opens for good."""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from json import loads
from typing import Any, NamedTuple

from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.tiles import Deck, Tile
from pensionati.files.formats.game_json.rule_sets import (
    RuleSets,
    read_places,
    read_rule_set,
    read_source,
)
from pensionati.files.formats.tile_notes import notes_as_data, read_notes
from pensionati.files.house_rules import KnownRules
from pensionati.files.text.json_checks import array, digest, string, table
from pensionati.journal.entries import read_id
from pensionati.journal.kept_pictures import check_list, list_pictures
from pensionati.town.board import Board
from pensionati.words import InputError, Text, quote

FORMAT = "pensionati version"
MAX_NAME, MAX_NOTE = 100, 20_000

_RULES = ("options", "house_rules", "board", "places", "deck", "sources")


class SavedVersion(NamedTuple):
    name: str
    note: str
    parent: str | None
    """The parent's id."""
    fingerprint: str
    data: dict[str, Any]
    """The rules as the file has them."""
    rules: Rules
    """A stand-in takes the place of each house rule of the user's own."""
    outline: str
    pictures: list[dict[str, Any]]
    """They are no part of the rules, so versions that differ by them share their records."""
    tile_notes: list[dict[str, Any]]
    """The deck's own columns. Like the note, they can change while the version stays the same."""

    def as_data(self) -> dict[str, Any]:
        about = {key: getattr(self, key) for key in ("name", "note", "parent", "fingerprint")}
        on_tiles = {key: it for key in ("pictures", "tile_notes") if (it := getattr(self, key))}
        return about | {"check": digest(self.data)} | self.data | on_tiles


def saved_version(rules: Rules, name: str, note: str, parent: str | None) -> SavedVersion:
    data, about = rules_as_data(rules), (name, note, parent, rules.fingerprint)
    on_tiles = list_pictures(rules.deck), notes_as_data(rules.deck)
    return SavedVersion(*about, data, rules, outline_of(data), *on_tiles)


def rules_as_data(rules: Rules) -> dict[str, Any]:
    written = RuleSets()
    written.index(rules)
    return dict(loads(next(iter(written.lines)))) | {
        "board": list(rules.board.rows),
        "places": {name: list(spots) for name, spots in rules.board.places.items()},
        "deck": [list(tile.as_tuple()) for tile in rules.deck],
        "sources": [source.split("\n") for source in written.sources],
    }


def outline_of(data: dict[str, Any]) -> str:
    """Knows the same rules under another Python or release, where their fingerprint may differ."""
    options = {k: value for k, value in data["options"].items() if value != OPTIONS[k].default}
    house = [(it["name"], it["parameters"], it.get("source")) for it in data["house_rules"]]
    sources = ["\n".join(map(str.rstrip, lines)).strip() for lines in data["sources"]]
    return digest(options, house, sources, data["board"], data["places"], data["deck"])


def read_version_file(file: dict[str, Any]) -> SavedVersion:
    table(file, "JSON", ("name", "note", "parent", "fingerprint", "check", *_RULES), None)
    data = {key: file[key] for key in _RULES}
    # Or what was found under the old rules would be shown as true of the edited ones.
    if file["check"] != digest(data):
        raise InputError(Text("journal.error.edited"))
    rules = rules_from_data(data, _shipped())
    read_notes(tile_notes := file.get("tile_notes", []), "tile_notes")
    return SavedVersion(
        check_name(file["name"]),
        check_note(file["note"]),
        None if file["parent"] is None else read_id(file["parent"], "parent"),
        read_id(file["fingerprint"], "fingerprint"),
        data,
        rules,
        outline_of(data),
        check_list(file.get("pictures", [])),
        tile_notes,
    )


def rules_from_data(data: dict[str, Any], known_rules: KnownRules) -> Rules:
    rows = tuple(string(row, "board") for row in array(data["board"], "board", 1, 1000))
    places = tuple((name, tuple(spots)) for name, spots in read_places(data["places"]).items())
    tiles = tuple(tuple(array(tile, "deck", 6, 6)) for tile in array(data["deck"], "deck"))
    sources = [read_source(source) for source in array(data["sources"], "sources")]
    try:
        deck = _deck(tiles)
    except TypeError:  # A list in a tile's place cannot be looked up, and Tile says what is wrong.
        deck = _deck.__wrapped__(tiles)
    rule_set = {key: data[key] for key in ("options", "house_rules")}
    return read_rule_set(rule_set, _board(rows, places), deck, known_rules, sources).playable


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def check_name(name: object) -> str:
    tidy = tidy_name(name) if isinstance(name, str) else ""
    if not tidy or any(unicodedata.category(char) in ("Cc", "Cs") for char in tidy):
        raise InputError(Text("journal.error.name", value=quote(name)))
    if len(tidy) > MAX_NAME:
        raise InputError(Text("journal.error.long_name", limit=MAX_NAME))
    return tidy


def check_note(note: object) -> str:
    if not isinstance(note, str):
        raise InputError(Text("journal.error.note", value=quote(note)))
    if len(note) > MAX_NOTE:
        raise InputError(Text("journal.error.long_note", limit=MAX_NOTE))
    return note


# Most versions of a design share their town and their deck.


@lru_cache(maxsize=64)
def _board(rows: tuple[str, ...], places: tuple[tuple[str, tuple[str, ...]], ...]) -> Board:
    return Board(rows, dict(places))


@lru_cache(maxsize=64)
def _deck(tiles: tuple[tuple[Any, ...], ...]) -> Deck:
    return Deck(Tile(*tile) for tile in tiles)


@lru_cache(maxsize=1)
def _shipped() -> KnownRules:
    return KnownRules()
