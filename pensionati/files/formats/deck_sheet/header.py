"""A deck's row of titles, and what each of them names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from pensionati.files.formats.deck_sheet.cells import FaceWords, SheetLine, number_in
from pensionati.files.tables.sheets import (
    COLUMN_AT,
    MAX_COLUMNS,
    Unreadable,
    Worksheet,
    column_letter,
)
from pensionati.files.text.spelling import Vocabulary, fold
from pensionati.words import Text

FIELDS = ("id", "vehicle", "colour", "action", "steps", "money")
COLUMNS = ("count", *FIELDS, "picture")
REQUIRED = ("vehicle", "colour", "action", "money")
NAMES = Vocabulary(COLUMNS, "deck_file.column.{}", "picture.column.{}")

MAX_TITLE_ROWS = 100
PLAIN, QUALIFIED, LOOSE, SIGN, OLD = range(5)
"""How well a title names a column: "Money", "Tile money", "Value", "€" and "Money (old)"."""
TITLES = Vocabulary(
    ("filler", "vague", "prose", "figure", "version", "old", "scale", "include", "exclude"),
    "deck_file.title.{}",
)

UNIT = re.compile(r"[(\[].*|\s(?:in\s+)?(?:euros?|eur|€)\s*$", re.IGNORECASE | re.DOTALL)
_TITLE_WORDS = re.compile(r"[^\W\d_](?:[^\W\dA-Z_]+|[A-Z]*+)|\d+")
_LOOSE_NAMES = Vocabulary(COLUMNS, "deck_file.loose_column.{}")
_SIGNS = {"#": "id", "€": "money", "$": "money"}

ColumnAnswers = Mapping[str, object]
"""For some of ``COLUMNS``, the title, letter or number of its column, or None for no column."""


def meaning(title: str) -> tuple[int, str] | None:
    """The column that a title names, after how well it does."""
    return _meaning(title[:100])


@lru_cache(maxsize=1024)
def _meaning(title: str) -> tuple[int, str] | None:
    bare = UNIT.sub("", title)
    core = "".join(word for word in title_words(bare) if TITLES.get(word) != "filler")
    for rank, name in (
        (PLAIN, NAMES.get(title)),
        (QUALIFIED, NAMES.get(bare) or NAMES.get(core)),
        (LOOSE, _LOOSE_NAMES.get(bare) or _LOOSE_NAMES.get(core)),
        (SIGN, _SIGNS.get(title.strip())),
    ):
        if name:
            return OLD if "old" in kinds_in(title) else rank, name
    return None


def title_words(title: str) -> list[str]:
    """Its words, however they are joined.

    >>> title_words("itemCount_v2")
    ['item', 'Count', 'v', '2']
    """
    return _TITLE_WORDS.findall(title[:100])


def kinds_in(title: str) -> set[str | None]:
    """What its words say of a column, such as "old"."""
    return set(map(TITLES.get, title_words(title)))


@dataclass(eq=False)
class Header:
    sheet: Worksheet
    row: int
    titles: dict[int, str]
    width: int
    answers: ColumnAnswers
    rows: tuple[int, ...] = ()
    """All the rows that the titles take up."""
    beside: frozenset[int] = frozenset()
    """The columns of other tables."""
    apart: frozenset[int] = frozenset()
    """The columns that an empty one parts from the tiles' faces."""
    columns: dict[str, int] = field(init=False)
    """Where each known column is, counted from 0."""
    rivals: dict[str, list[int]] = field(init=False)
    """Where a name has several titles that are as good as each other."""
    answered: set[str] = field(init=False)
    titled: set[str] = field(init=False)
    """The columns that are known by their titles."""

    def __post_init__(self) -> None:
        told = {name: self._find(answer) for name, answer in self.answers.items()}
        self.answered = {n for n, at in told.items() if at is not None or self.answers[n] is None}
        ranked: dict[str, dict[tuple[bool, int], list[int]]] = {}
        for at, title in self.titles.items():
            if at not in self.beside and at not in told.values() and (found := meaning(title)):
                rank = at in self.apart, found[0]
                ranked.setdefault(found[1], {}).setdefault(rank, []).append(at)
        best = {name: at[min(at)] for name, at in ranked.items() if name not in self.answered}
        self.rivals = {name: places for name, places in best.items() if places[1:]}
        self.columns = {name: places[0] for name, places in best.items()}
        self.columns |= {name: at for name, at in told.items() if at is not None}
        meant = {found[1] for title in self.titles.values() if (found := meaning(title))}
        self.titled = meant | {n for n, it in self.answers.items() if self._titled(it) is not None}

    def _titled(self, answer: object) -> int | None:
        if not isinstance(answer, str):
            return None
        exact = (at for at, title in self.titles.items() if title == answer.strip())
        alike = (at for at, title in self.titles.items() if fold(title) == fold(answer) != "")
        return next(exact, next(alike, None))

    def _find(self, answer: object) -> int | None:
        if type(answer) is int:
            return answer - 1 if 0 < answer <= MAX_COLUMNS else None
        titled = self._titled(answer)
        return COLUMN_AT.get(str(answer)) if titled is None else titled

    @property
    def complete(self) -> bool:
        return self.titled.issuperset(REQUIRED)

    @property
    def is_as_written(self) -> bool:
        """Whether it begins as in a file of the kit's own."""
        return all(self.columns.get(name) == at for at, name in enumerate(FIELDS))

    def value(self, line: SheetLine, name: str) -> object:
        return line.cells.get(self.columns.get(name, -1))

    def answer_for(self, at: int) -> object:
        """How to ask for a column: by its title if that will do, since letters move."""
        names = (self.titles.get(at), column_letter(at))
        return next((name for name in names if name and self._find(name) == at), at + 1)

    def name(self, at: int) -> Text:
        title = " ".join(self.titles.get(at, "")[:40].split())
        key = "file.named_column" if title else "file.column"
        return Text(key, letter=column_letter(at), title=title)


def header_at(
    sheet: Worksheet, lines: Sequence[SheetLine], at: int, answers: ColumnAnswers
) -> Header:
    """A row as a header, whose gaps the titles just above or below it may fill."""
    line = lines[at]
    titles, width = _titles(line, sheet)
    header = Header(sheet, line.number, titles, width, answers, (line.number,))
    for other in lines[max(at - 1, 0) : at + 2] if len(header.titled) > 1 else ():
        if abs(other.number - line.number) == 1 and _is_wordy(other):
            more = {k: it for k, it in _titles(other, sheet)[0].items() if k not in titles}
            named = {found[1] for title in more.values() if (found := meaning(title))}
            if named - header.titled or (
                more and other.number < line.number and len(other.cells) > 1
            ):
                titles = dict(sorted((more | titles).items()))
                rows = (*header.rows, other.number)
                header = Header(sheet, line.number, titles, width, answers, rows)
    return header


def _is_wordy(line: SheetLine) -> bool:
    return all(isinstance(it, str) and number_in(it) is None for it in line.cells.values())


def _titles(line: SheetLine, sheet: Worksheet) -> tuple[dict[int, str], int]:
    """In text that was typed, a comma between brackets has cut a title in two."""
    titles: dict[int, str] = {}
    joined = 0
    for at, value in line.cells.items():
        title = str((value.value or "") if isinstance(value, Unreadable) else value).strip()
        before = titles.get(at - joined - 1, "")
        is_open = sheet.separator and before.count("(") > before.count(")")
        if is_open and any(_closes(line.cells.get(at + ahead)) for ahead in range(4)):
            joined += 1
            title = f"{before}{sheet.separator} {title}"
        titles[at - joined] = title
    return titles, line.width - joined


def _closes(title: object) -> bool:
    return str(title).count(")") > str(title).count("(")


def find_header(
    sheet: Worksheet, lines: Sequence[SheetLine], answers: ColumnAnswers, words: FaceWords
) -> Header | None:
    """The first whole header, or else the best, or else whatever stands over the first tile."""
    top = lines[: MAX_TITLE_ROWS + 2]
    best, first_tile = None, None
    for at, line in enumerate(top[: MAX_TITLE_ROWS + 1]):
        header = header_at(sheet, top, at, answers)
        if header.complete:
            # Of two rows of titles, the upper may only group the lower: "Front", "Back".
            if line.number + 1 in header.rows and _plain_titles(top[at + 1]) > _plain_titles(line):
                below = header_at(sheet, top, at + 1, answers)
                return below if below.complete else header
            return header
        if len(header.titled) > (len(best.titled) if best else 1):
            best = header
        elif first_tile is None and words.vehicle_of(line):
            first_tile = at
    if best or first_tile is None:
        return best
    if first_tile and len((above := top[first_tile - 1]).cells) > 3 and _is_wordy(above):
        return header_at(sheet, top, first_tile - 1, answers)
    return Header(sheet, top[first_tile].number - 1, {}, MAX_COLUMNS, answers)


def _plain_titles(line: SheetLine) -> int:
    return sum(bool(NAMES.get(title)) for title in line.cells.values())
