"""The board: a checked rectangle of characters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Self, cast

from pensionati.display import drawer
from pensionati.town.cells import MAX_SIDE, cell_name, cell_pos
from pensionati.town.graph import NODE_KINDS
from pensionati.town.places import Places, Spots, read_places
from pensionati.town.tables import Town, town_of
from pensionati.words import InputError, Text, quote

CELL_KINDS = {**NODE_KINDS, "#": "building"}

# What word processors and web pages make of the characters that people type.
AS_TYPED = str.maketrans(
    {"p": "P", "h": "H", "\u2026": "...", "\u02dc": "~", "\u223c": "~", "\uff5e": "~"}
    | dict.fromkeys("\ufeff\u200b")
)
_MAX_TEXT = 100_000


@dataclass(frozen=True, repr=False)
class Board:
    """A town: ``.`` sidewalk, ``~`` street, ``#`` building, ``P`` post office, ``H`` home.

    Args:
        rows: The rows of the town from the top, all of one length. ``parse`` takes one text.
        named: Places with their cells or lanes, such as ``{"bank": "e5"}``. In a text, each is a
            line under the rows: ``bank: e5``, or ``one way: d1 down, h11 up``.

    >>> board = Board.parse("P.~.H")
    >>> board.post, board.streets, board.home
    ('a1', ('c1',), 'e1')
    """

    rows: tuple[str, ...]
    named: Places | Mapping[str, str | Iterable[str]] = ()

    reading = ""
    """What ``read_board`` took from the file and what it left out, in words."""

    def __post_init__(self) -> None:
        if not isinstance(self.rows, tuple | list) or not all(type(r) is str for r in self.rows):
            raise InputError(Text("board.not_text", value=quote(self.rows)))
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "named", read_places(self.named))
        _check_shape(self.rows)
        for name, spots in self.places.items():
            for spot in spots:
                if not self.has(spot):
                    key = "place.no_lane" if " " in spot else "place.off_board"
                    lanes = [" ".join(lane) for lane in self.lanes]
                    raise InputError(Text(key, name=name, spot=spot, lanes=lanes))
        _check_town(self._town)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a town as typed. Blank lines, spaces and letter case do not matter."""
        if not isinstance(text, str):
            raise InputError(Text("board.not_text", value=quote(text)))
        if len(text) > _MAX_TEXT:
            raise InputError(Text("board.too_long", limit=MAX_SIDE))
        lines = text.translate(AS_TYPED).splitlines()
        named = [line.partition(":")[::2] for line in lines if is_place_line(line)]
        rows = ("".join(line.split()) for line in lines if not is_place_line(line))
        return cls(tuple(filter(None, rows)), read_places(named))

    @property
    def places(self) -> dict[str, Spots]:
        """The town's named places, each with its cells and lanes."""
        return dict(cast(Places, self.named))

    def with_places(self, **places: str | Iterable[str] | None) -> Self:
        """The town with some places named, moved, or with None taken away.

        >>> Board.parse("P.~.H").with_places(bank="d1").places
        {'bank': ('d1',)}
        """
        given = {**self.places, **places}
        return type(self)(self.rows, {name: at for name, at in given.items() if at is not None})

    def has(self, spot: str) -> bool:
        """Whether a cell, or a lane such as ``"d1 down"``, is on the board."""
        return tuple(spot.split()) in self._town.lanes or self.kind(spot) is not None

    def lane(self, spot: str) -> tuple[str, ...]:
        """The cells of a lane such as ``"d1 down"``, in that direction. A cell has none."""
        return self._town.lanes.get(tuple(spot.split()), ())

    def roads(self, cell: str) -> tuple[str, ...]:
        """The street cells that a vehicle can drive to from one, in a single step."""
        return self._town.roads[cell]

    @cached_property
    def _town(self) -> Town:
        return town_of(self.rows, False, False)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def post(self) -> str:
        return self._town.post

    @property
    def home(self) -> str:
        return self._town.home

    @property
    def streets(self) -> tuple[str, ...]:
        return self._town.streets

    @property
    def sidewalks(self) -> tuple[str, ...]:
        return self._town.sidewalks

    @property
    def lanes(self) -> dict[tuple[str, ...], tuple[str, ...]]:
        """Each way to push, as (entry cell, direction), with the lane's cells in that order."""
        return dict(self._town.lanes)

    def kind(self, cell: str) -> str | None:
        """``sidewalk``, ``street``, ``building``, ``post`` or ``home``; None off the board."""
        try:
            x, y = cell_pos(cell)
        except (ValueError, IndexError):
            return None
        on_board = x < self.width and 0 <= y < self.height and cell == cell_name(x, y)
        return CELL_KINDS[self.rows[y][x]] if on_board else None

    def __str__(self) -> str:
        places = (f"{name}: {', '.join(at)}".strip() for name, at in self.places.items())
        return "\n".join((*self.rows, *places))

    def __repr__(self) -> str:
        return f"Board({self.rows!r}, {self.places!r})" if self.named else f"Board({self.rows!r})"

    def _repr_png_(self) -> bytes:
        return bytes(drawer("png")(self))


@cache
def default_board() -> Board:
    return Board.parse(files("pensionati.town").joinpath("default_town.txt").read_text("utf-8"))


def is_place_line(line: str) -> bool:
    """A colon in the midst of the rows is a stray character, which the rows' check will name."""
    name, colon, _ = line.partition(":")
    return bool(colon and name.strip()) and not {*name} & {*".~#"}


def _check_shape(rows: tuple[str, ...]) -> None:
    if not any(rows):
        raise InputError(Text("board.empty"))
    width = max(map(len, rows))
    if max(width, len(rows)) > MAX_SIDE:
        raise InputError(Text("board.too_big", width=width, height=len(rows), limit=MAX_SIDE))
    cells = {cell_name(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)}
    for cell, char in cells.items():
        if char not in CELL_KINDS:
            raise InputError(Text("board.character", cell=cell, char=ascii(char)[1:-1]))
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count)
    for number, length in enumerate(lengths, 1):
        if length != usual:
            raise InputError(Text("board.ragged", row=number, length=length, usual=usual))
    for char in "PH":
        found = [cell for cell in cells if cells[cell] == char]
        if len(found) != 1:
            key = "board.several" if found else "board.missing"
            raise InputError(Text(key, building=CELL_KINDS[char], char=char, cells=found[:6]))


def _check_town(town: Town) -> None:
    for cell in (town.post, town.home):
        if not town.graph[cell]:
            raise InputError(Text("board.no_door", building=town.kind[cell], cell=cell))
    if not town.lanes:
        raise InputError(Text("board.no_lane"))
    for cell, exits in town.exits.items():
        if not exits:
            raise InputError(Text("board.no_exit", cell=cell))
    if town.post not in town.distance_home:
        raise InputError(Text("board.no_way", post=town.post, home=town.home))
