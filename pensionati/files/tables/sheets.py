"""The tables in a file, as rows of cells, whichever program saved it."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from pensionati.files.text.encodings import decode
from pensionati.words import InputError, Text

Row = tuple[int, Sequence[object]]
"""A row's number, as a spreadsheet shows it, and its cells."""

MAX_ROWS = 1_048_576
MAX_COLUMNS = 256
"""Columns past this one are not looked at."""
PAINTED = 100
"""Colours are noted in this many rows and columns, from the top left."""

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t]*\n', re.IGNORECASE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_LONGEST_LINE = 1_000_000


Spot = tuple[int, int]
"""A row's number and a column, counted from 0."""


class SheetArea(NamedTuple):
    rows: range
    columns: range

    @classmethod
    def around(cls, spots: Collection[Spot]) -> "SheetArea":
        rows, columns = zip(*spots, strict=True)
        return cls(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))

    @property
    def first(self) -> Spot:
        return self.rows[0], self.columns[0]

    def spots(self) -> Iterator[Spot]:
        return product(self.rows, self.columns)

    def holds(self, spot: Spot) -> bool:
        return spot[0] in self.rows and spot[1] in self.columns

    def grown(self, down: int, across: int) -> "SheetArea":
        """With so many more cells on each side, as far as the sheet has them."""
        rows = range(max(self.rows.start - down, 1), self.rows.stop + down)
        columns = range(max(self.columns.start - across, 0), self.columns.stop + across)
        return SheetArea(rows, columns)

    def __str__(self) -> str:
        corners = self.first, (self.rows[-1], self.columns[-1])
        return ":".join(map(cell_address, dict.fromkeys(corners)))


class CellLook(NamedTuple):
    struck: bool = False
    fill: str = ""
    ink: str = ""


class ConditionalFormat(NamedTuple):
    areas: list[SheetArea]
    origin: Spot
    formula: str
    """As Excel would write it for the cell at ``origin``."""
    look: CellLook
    stops: bool
    """Whether the later ones of its ``group`` leave alone a cell of which it is true."""
    group: int = 0


@dataclass
class Looks:
    """What a sheet shows besides its values. It is known once the rows have been read."""

    hidden_rows: set[int] = field(default_factory=set)
    folded_rows: set[int] = field(default_factory=set)
    """Those that a filter or a closed group hides, which is no verdict on them."""
    hidden_columns: set[int] = field(default_factory=set)
    struck: set[Spot] = field(default_factory=set)
    fills: dict[Spot, str] = field(default_factory=dict)
    """The colour of each cell that is not white, as "#rrggbb"."""
    shades: dict[Spot, tuple[str, str]] = field(default_factory=dict)
    """The fill and the ink of each filled cell that has either, however far down it is."""
    merged: dict[Spot, Spot] = field(default_factory=dict)
    """The first and the last cell of each block that is merged into one."""
    too_wide: bool = False
    formats: list[ConditionalFormat] = field(default_factory=list)
    """They add to ``struck``, ``shades`` and ``unsure`` only through ``apply_formats``."""
    unsure: dict[Spot, CellLook] = field(default_factory=dict)
    """How cells may look, by formats whose formulas cannot be worked out."""

    def covered(self, first: Spot) -> Iterator[Spot]:
        """The cells that one takes up, as far as colours are noted."""
        bottom, right = self.merged.get(first, first)
        rows = range(first[0], min(bottom, first[0] + PAINTED) + 1)
        return product(rows, range(first[1], min(right, first[1] + PAINTED) + 1))


class Worksheet(NamedTuple):
    """One table of a workbook, or one way to split a text into cells."""

    title: str | None
    rows: Iterator[Row]
    hidden: bool = False
    separator: str = ""
    looks: Looks = Looks()


class Unreadable(NamedTuple):
    """In place of a cell whose value cannot be used, with the reason."""

    reason: Text
    value: object = None
    """The date, time or duration that the cell holds, for a reader that has a use for one."""


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip(" \t\n\xa0\u200b\ufeff"))


def merged_down(rows: Iterator[tuple[int, list[object]]], looks: Looks) -> Iterator[Row]:
    """Cells merged down a column show one value, which the file holds in the top one."""
    running: dict[int, tuple[int, object]] = {}
    for number, cells in rows:
        for at, value in enumerate(cells if looks.merged else ()):
            if last := looks.merged.get((number, at)):
                running[at] = last[0], value
        running = {at: run for at, run in running.items() if run[0] >= number}
        for at, (_, value) in running.items():
            cells[at] = value
        yield number, cells


def column_letter(index: int) -> str:
    """A column's name in a spreadsheet, from its number counted from 0.

    >>> column_letter(0), column_letter(26)
    ('A', 'AA')
    """
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


COLUMN_AT = {column_letter(at): at for at in range(MAX_COLUMNS)}


def cell_address(spot: Spot) -> str:
    return f"{column_letter(spot[1])}{spot[0]}"


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(Text("sheet.too_many_rows", limit=MAX_ROWS))


def read_sheets(data: bytes) -> list[Worksheet]:
    """The tables that a file may hold. Its contents say what it is, whatever it is called."""
    if bytes(data[:4]) == b"PK\x03\x04":
        from pensionati.files.tables.workbooks import read_workbook

        return read_workbook(data)
    if bytes(data[:4]) == b"\xd0\xcf\x11\xe0":
        raise InputError(Text("sheet.old_excel"))
    return split_text(decode(data))


def split_text(text: str) -> list[Worksheet]:
    """A text split by each likely separator. The one that gives a known header is right."""
    check_rows(text.count("\n"))
    if declared := _DECLARED.match(text):
        # Excel obeys this line and does not show it, so it is no row.
        return [Worksheet(None, _rows(text[declared.end() :], declared[1]), separator=declared[1])]
    separators = [separator for separator in _SEPARATORS if separator in text] or [" "]
    return [
        Worksheet(None, _rows(text, separator), separator=separator) for separator in separators
    ]


def _rows(text: str, separator: str) -> Iterator[Row]:
    number, ran_out = 0, False

    def lines() -> Iterator[str]:
        nonlocal ran_out
        for line in _LINE.finditer(text):
            if line.end() - line.start() > _LONGEST_LINE:
                raise csv.Error
            yield line[0]
        ran_out = True

    try:
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if ran_out:  # Only a quotation mark that is never closed reads past the last line.
                raise InputError(Text("sheet.open_quote", row=number))
            yield number, cells
    except csv.Error:
        raise InputError(Text("sheet.long_row", row=number + 1)) from None
