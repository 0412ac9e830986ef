"""Tables in and out of CSV and xlsx files."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pensionati.files.text.encodings import decode
from pensionati.words import InputError, Text

Row = tuple[int, Sequence[object]]
"""A row's number, as a spreadsheet shows it, and its cells."""

MAX_ROWS = 1_048_576
MAX_COLUMNS = 256
"""Columns past this one are not looked at."""

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t]*\n', re.IGNORECASE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_LONGEST_LINE = 1_000_000
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Worksheet(NamedTuple):
    """One table of a workbook, or one way to split a text into cells."""

    title: str | None
    rows: Iterator[Row]
    hidden: bool = False
    separator: str = ""


class Unreadable(NamedTuple):
    """In place of a cell whose value cannot be used, with the reason."""

    reason: Text
    value: object = None
    """The date, time or duration that the cell holds, for a reader that has a use for one."""


def safe_cell(value: object) -> object:
    """A value for a CSV or xlsx cell. Text that would be taken for a formula gets an apostrophe.

    >>> safe_cell("=1+1"), safe_cell(-3), safe_cell("red")
    ("'=1+1", -3, 'red')
    """
    if not isinstance(value, str):
        return value
    text = _NOT_IN_XML.sub("", value)
    return f"'{text}" if _FORMULA.match(text) else text


def format_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(safe_cell, row) for row in rows)
    return text.getvalue()


def column_letter(index: int) -> str:
    """A column's name in a spreadsheet, from its number counted from 0.

    >>> column_letter(0), column_letter(26)
    ('A', 'AA')
    """
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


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
