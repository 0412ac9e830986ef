"""Finding a deck's table in a sheet: its header row, and what each column holds."""

import difflib
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pensionati.files.tables.sheets import MAX_COLUMNS, Worksheet, column_letter
from pensionati.files.text.spelling import Vocabulary, fold
from pensionati.words import InputError, Text, quote

FIELDS = ("id", "vehicle", "colour", "action", "steps", "money")
COLUMNS = ("count", *FIELDS)
REQUIRED = ("vehicle", "colour", "action", "money")

MAX_TITLE_ROWS = 100
_UNIT = re.compile(r"[(\[].*|\s(?:in\s+)?(?:euros?|eur|€)\s*$", re.IGNORECASE | re.DOTALL)
_NAMES = Vocabulary(COLUMNS, "deck_file.column.{}")
_LOOSE_NAMES = Vocabulary(COLUMNS, "deck_file.loose_column.{}")
_VAGUE_NAMES = Vocabulary(["number"], "deck_file.vague_column.{}")


class Header(NamedTuple):
    sheet: Worksheet
    row: int
    titles: Sequence[object]
    columns: dict[str, int]
    """Where each known column is, counted from 0."""

    @property
    def complete(self) -> bool:
        return all(name in self.columns for name in REQUIRED)


@lru_cache(maxsize=1024)
def _meaning(title: str) -> tuple[int, str] | None:
    """The column that a title names, after a rank: "Money" beats "Money (old)" and "Value"."""
    bare = _UNIT.sub("", title)
    signs = {"#": "id", "€": "money", "$": "money"}
    guesses = (_NAMES.get(title), _NAMES.get(bare), _LOOSE_NAMES.get(bare))
    for rank, name in enumerate((*guesses, signs.get(title.strip()))):
        if name and (fold(title) or rank == 3):
            return rank, name
    return None


def _claims(titles: Sequence[object]) -> dict[str, list[int]]:
    """For each known column, the places whose titles name it best."""
    ranked: dict[str, dict[int, list[int]]] = {}
    for at, title in enumerate(titles[:MAX_COLUMNS]):
        if isinstance(title, str) and title and (meaning := _meaning(title[:100])):
            ranked.setdefault(meaning[1], {}).setdefault(meaning[0], []).append(at)
    return {name: places[min(places)] for name, places in ranked.items()}


def is_header(titles: Sequence[object]) -> bool:
    return _claims(titles).keys() >= set(REQUIRED)


def find_header(sheets: list[Worksheet]) -> Header:
    """The one table of tiles. Its sheet's rows are left at the row after the header."""
    found, failure = [], None
    for sheet in sheets:
        try:
            found.append(_best_header(sheet))
        except InputError as error:
            failure = failure or error
    complete = [header for header in found if header.complete]
    shown = [header for header in complete if not header.sheet.hidden] or complete
    if len(shown) > 1 and shown[0].sheet.title is not None:
        titles = [quote(header.sheet.title) for header in shown[:8]]
        raise InputError(Text("deck_file.several_sheets", sheets=titles))
    best = max(shown or found, key=lambda header: len(header.columns), default=None)
    if best is None or len(best.columns) < 2:
        raise failure or InputError(Text("deck_file.no_header", limit=MAX_TITLE_ROWS))
    return best


def _best_header(sheet: Worksheet) -> Header:
    best = Header(sheet, 0, (), {})
    for number, titles in islice(sheet.rows, MAX_TITLE_ROWS + 1):
        header = Header(sheet, number, titles, {n: at[0] for n, at in _claims(titles).items()})
        if header.complete:
            return header
        best = max(best, header, key=lambda header: len(header.columns))
    return best


def check_header(header: Header) -> None:
    """Refuse a header that lacks a column, has one twice, or misspells one."""
    for name, places in _claims(header.titles).items():
        if len(places) > 1:
            letters = [column_letter(at) for at in places[:8]]
            raise InputError(Text("deck_file.column_twice", name=name, columns=letters))
    absent = Vocabulary((n for n in COLUMNS if n not in header.columns), "deck_file.column.{}")
    for at, title in enumerate(header.titles[:MAX_COLUMNS]):
        # To pass over the counts as an extra column would give the wrong deck without a word.
        if isinstance(title, str) and title and at not in header.columns.values():
            place = {"column": column_letter(at), "title": quote(title)}
            if "count" not in header.columns and _VAGUE_NAMES.get(title):
                raise InputError(Text("deck_file.column_vague", **place))
            guess = absent.nearest(title.strip())
            if guess and _alike(fold(title), fold(guess)):
                raise InputError(Text("deck_file.column_misspelt", guess=guess, **place))
    if missing := [name for name in REQUIRED if name not in header.columns]:
        raise InputError(Text("deck_file.column_missing", names=missing))


def _alike(title: str, known: str) -> bool:
    close = difflib.SequenceMatcher(None, title, known).ratio() >= 0.8
    return close and abs(len(title) - len(known)) <= 1
