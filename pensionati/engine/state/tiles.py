"""Tiles and decks."""

from __future__ import annotations

import csv
import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import InitVar, dataclass
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any, NamedTuple

from pensionati.engine.checks import one_of, whole_number
from pensionati.words import InputError, Text, quote

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange")
VEHICLES = ("car", "taxi", "bus", "police")
ACTIONS = ("walk", "taxi", "bus", "cane", "police", "light", "mug")

MAX_TILES = 2000
MAX_STEPS = 12
MAX_ID = MAX_MONEY = 999_999_999

WORD = re.compile(r"[^\W\d]\w{0,29}")
"""What an action or a kind of move may be called, so that a move can be written down."""


def is_name(word: object) -> bool:
    """Whether it will do as the name of a vehicle, an action, a question or a kind of move."""
    return isinstance(word, str) and bool(WORD.fullmatch(word)) and word == word.lower()


class Front(NamedTuple):
    """The side of a tile that shows on the street."""

    vehicle: str
    colour: str | None


class Picture(NamedTuple):
    """A designer's own picture, for the back of a tile."""

    name: str
    """Its file, from the folder of the deck's spreadsheet."""
    data: bytes
    """A small copy, as PNG or WebP. Empty if the file could not be read."""

    def __repr__(self) -> str:
        return f"<Picture {self.name!r}, {hashlib.sha256(self.data).hexdigest()[:12]}>"


Notes = tuple[tuple[str, str | float | None], ...]
"""A designer's own columns of a tile's row, each as its title and its cell."""


class _Annotated:
    """Holds a picture and notes apart from a tile's fields, the six that play depends on."""

    __slots__ = ("notes", "picture")
    picture: Picture | None
    notes: Notes


@dataclass(frozen=True, slots=True)
class Tile(_Annotated):
    """A vehicle on a colour on the front; an action and money on the back.

    Only a ``walk`` has steps. An action that no rule in force provides can only be pushed.

    Args:
        id: A number that no other tile of the deck has.
        vehicle: ``car``, ``taxi``, ``bus``, ``police``, or a house rule's.
        colour: A player's colour, or None.
        action: ``walk``, ``taxi``, ``bus``, ``cane``, ``police``, ``light``, ``mug``, or a house
            rule's.
        steps: How far a ``walk`` goes, from 1 to 12.
        money: What it is worth at the count.
        picture: What ``read_deck`` found for its back, in the column ``picture``. It is no part
            of the game, so tiles that differ only by it are equal.
        notes: Your own columns of its row, as pairs of a title and a value, which ``write_deck``
            writes again. They are no part of the game either.

    >>> Tile(1, "car", "red", "walk", 2, 20).front
    Front(vehicle='car', colour='red')
    """

    id: int
    vehicle: str
    colour: str | None
    action: str
    steps: int | None = None
    money: int = 0
    picture: InitVar[Picture | None] = None
    notes: InitVar[Notes] = ()

    def __post_init__(self, picture: Picture | None, notes: Notes) -> None:
        def place(name: str) -> Text:
            return Text("tile.place", field=name, id=quote(self.id))

        checked: dict[str, object] = {
            "id": whole_number(self.id, 0, MAX_ID, place("id")),
            "colour": one_of(self.colour, COLOURS, place("colour")) if self.colour else None,
            "money": whole_number(self.money, 0, MAX_MONEY, place("money")),
            "steps": None,
            "picture": picture,
            "notes": () if notes == () else _checked_notes(notes, place("notes")),
        }
        if not is_name(self.vehicle):
            one_of(self.vehicle, VEHICLES, place("vehicle"))
        action = self.action
        if not is_name(action):
            raise InputError(Text("tile.action", place=place("action"), value=quote(action)))
        if action == "walk":
            checked["steps"] = whole_number(self.steps, 1, MAX_STEPS, place("steps"))
        elif self.steps:
            raise InputError(Text("tile.steps_on_walk_only", place=place("steps"), action=action))
        if not isinstance(picture, Picture | None):
            given = {"place": place("picture"), "value": quote(picture)}
            raise InputError(Text("picture.not_a_picture", **given))
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def as_tuple(self) -> tuple[int, str, str | None, str, int | None, int]:
        """All that play depends on: id, vehicle, colour, action, steps and money."""
        return self.id, self.vehicle, self.colour, self.action, self.steps, self.money

    @property
    def front(self) -> Front:
        return Front(self.vehicle, self.colour)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tile, (*self.as_tuple(), self.picture, self.notes)


# The arguments' defaults would hide each tile's own.
delattr(Tile, "picture")
delattr(Tile, "notes")


def _checked_notes(notes: Any, place: Text) -> Notes:
    with suppress(TypeError, ValueError):
        pairs = tuple(dict(notes).items())
        if all(isinstance(k, str) and isinstance(v, str | int | float | None) for k, v in pairs):
            return pairs
    raise InputError(Text("deck_file.not_notes", place=place, value=quote(notes)))


class Deck:
    """An immutable set of tiles. ``deck[3]`` is the tile with id 3; iterating goes by id.

    Args:
        tiles: Up to 2,000 tiles, each with an id of its own.

    >>> Deck([Tile(1, "car", "red", "walk", 2, 20), Tile(2, "bus", None, "mug")])[2].action
    'mug'
    """

    __slots__ = ("_by_id", "_hash", "reading", "tiles")

    def __init__(self, tiles: Iterable[Tile]) -> None:
        if not isinstance(tiles, Iterable):
            raise InputError(Text("deck.not_a_tile", value=quote(tiles)))
        by_id: dict[int, Tile] = {}
        for tile in islice(tiles, MAX_TILES + 1):
            if not isinstance(tile, Tile):
                raise InputError(Text("deck.not_a_tile", value=quote(tile)))
            if tile.id in by_id:
                raise InputError(Text("deck.id_twice", id=tile.id))
            by_id[tile.id] = tile
        if len(by_id) > MAX_TILES:
            raise InputError(Text("deck.too_many", limit=MAX_TILES))
        if not by_id:
            raise InputError(Text("deck.empty"))
        self._by_id = dict(sorted(by_id.items()))
        self.tiles: tuple[Tile, ...] = tuple(self._by_id.values())
        self._hash = hash(self.tiles)
        self.reading = ""
        """What ``read_deck`` took from the file and what it left out, in words."""

    @property
    def pictures(self) -> dict[int, Picture]:
        """The designer's own pictures, by the id of each tile that has one."""
        return {tile.id: tile.picture for tile in self.tiles if tile.picture}

    @property
    def notes(self) -> dict[int, Notes]:
        """The designer's own columns, by the id of each tile that has any."""
        return {tile.id: tile.notes for tile in self.tiles if tile.notes}

    def __getitem__(self, id: int) -> Tile:
        return self._by_id[id]

    def __contains__(self, item: object) -> bool:
        """Whether a tile, or an id, is in the deck."""
        return self._by_id.get(item.id) == item if isinstance(item, Tile) else item in self._by_id

    def __iter__(self) -> Iterator[Tile]:
        return iter(self.tiles)

    def __len__(self) -> int:
        return len(self.tiles)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self.tiles == other.tiles

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Deck, (self.tiles,)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} tiles>"


@cache
def default_deck() -> Deck:
    text = files("pensionati.engine.state").joinpath("default_tiles.csv").read_text("utf-8")
    _, *rows = csv.reader(text.splitlines())
    return Deck(
        Tile(int(id), vehicle, colour, action, int(steps or 0), int(money))
        for id, vehicle, colour, action, steps, money in rows
    )


def front_of(tile: Tile | Front | None) -> Front | None:
    return tile.front if isinstance(tile, Tile) else tile


def name_front(front: Front | Tile) -> Text:
    """A front as people say it: "a red taxi"."""
    if front.vehicle not in VEHICLES:
        key = "part.front" if front.colour else "part.front_plain"
        return Text(key, vehicle=front.vehicle, colour=front.colour)
    if front.colour is None:
        return Text(f"front.plain.{front.vehicle}")
    return Text(f"front.{front.vehicle}", colour=front.colour)


def name_tile(tile: Tile | Front | None) -> Text:
    """As much of a tile as is known: "walk 2 (€20)", "a red taxi" or "a tile"."""
    if isinstance(tile, Tile):
        key = "tile.with_steps" if tile.steps else "tile.name"
        return Text(key, action=tile.action, steps=tile.steps, money=tile.money)
    return name_front(tile) if tile else Text("tile.unseen")
