"""What each filled or painted cell of a sheet is: part of a map, its key, a place or a remark."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, takewhile
from string import ascii_lowercase

from pensionati.files.formats.town_sheet.signs import KINDS, SIGN_OF, as_signs, key_in, sign_in
from pensionati.files.tables.sheets import (
    MAX_COLUMNS,
    PAINTED,
    Spot,
    Unreadable,
    Worksheet,
    is_blank,
)
from pensionati.files.text.spelling import Vocabulary
from pensionati.town.board import CELL_KINDS, is_place_line
from pensionati.town.cells import MAX_SIDE
from pensionati.words import InputError, Text

MAX_FILLED = 20_000
"""Cells of one sheet: room for some thirty of the largest towns."""

_HEADINGS = Vocabulary(["heading"], "board_file.{}")
_CELL = re.compile(r"[a-zA-Z][1-9][0-9]?(?!\w)")
_VERSION = re.compile(r"[vV][0-9]+")
_RULE = re.compile(r":?-{2,}:?")
_REPEATED = 3
"""A word that fills so many cells is drawn with, and is no remark."""


class SheetDrawing:
    """Cells leave ``texts`` as they are understood. What stays is the map, and remarks."""

    def __init__(self, sheet: Worksheet) -> None:
        self.sheet, self.looks = sheet, sheet.looks
        self.texts: dict[Spot, str] = {}
        self.faults: dict[Spot, Text] = {}
        self.gaps: set[int] = set()
        """The lines of a text that hold no cells, and so are no rows of sidewalk."""
        self._read()
        self.lines = self._lines()
        """Each row as it would be typed."""
        self.is_typed = self._is_typed()
        """Whether whole rows of the map are typed together, and not a sign to a cell."""
        self.fills = dict(self.looks.fills)
        self.key: dict[str, str] = {}
        """The sign that the sheet's own key gives to a text or a colour."""
        self.places: dict[Spot, str] = {}
        self.left_out: dict[str, set[Spot]] = {"key": set(), "labels": set()}
        if not self.is_typed:
            self._take_labels()
            self._take_key()
            self._take_places()
            self._spread_merged()
        self.marks = self._marks()
        """The cells that look like part of a map."""

    def _read(self) -> None:
        for number, values in self.sheet.rows:
            self.looks.too_wide |= any(values[MAX_COLUMNS:])
            cells = {at: it for at, it in enumerate(values[:MAX_COLUMNS]) if not is_blank(it)}
            is_rule = cells and all(_RULE.fullmatch(str(it).strip()) for it in cells.values())
            if self.sheet.separator and (is_rule or not (cells or values[1:])):
                self.gaps.add(number)
                continue
            for at, value in cells.items():
                if isinstance(value, Unreadable):
                    self.faults[number, at] = value.reason
                    value = value.value or "?"
                self.texts[number, at] = str(value).strip()
            if len(self.texts) > MAX_FILLED:
                raise InputError(Text("board.too_long", limit=MAX_SIDE))

    def _lines(self) -> dict[int, str]:
        rows: dict[int, list[str]] = {}
        for (number, _), text in self.texts.items():
            rows.setdefault(number, []).append(text)
        return {number: " ".join(cells) for number, cells in rows.items()}

    def _is_typed(self) -> bool:
        signs = [as_signs(text[:200]) for text in self.texts.values()]
        runs = [it for it in signs if len(it) > 1 and _is_mostly_signs(it)]
        is_spaced = self.sheet.separator == " "
        return is_spaced or 3 * sum(map(len, runs)) > sum(len(it) == 1 for it in signs)

    def token(self, spot: Spot) -> str:
        """What a cell is drawn with: its text, or else its colour, or else nothing."""
        if spot in self.texts:
            return self.texts[spot].casefold()
        return f"\n{self.fills[spot]}" if spot in self.fills else ""

    def sign(self, spot: Spot) -> str | None:
        """What a cell is, if the sheet itself says."""
        return self.key.get(self.token(spot)) or sign_in(self.texts.get(spot, ""))

    def _take_key(self) -> None:
        for spot, text in list(self.texts.items()):
            if entry := key_in(text):
                self.key[entry[0]] = entry[1]
                self._leave_out("key", spot)
        entries = list(self._key_pairs())
        columns = Counter(sample[1] for sample, _ in entries)
        rows = Counter(sample[0] for sample, _ in entries)
        entries = [it for it in entries if max(columns[it[0][1]], rows[it[0][0]]) > 1]
        key = {
            self.token(sample): SIGN_OF[str(KINDS.get(self.texts[it]))] for sample, it in entries
        }
        if len(key) == len(entries) and len({*key.values()}) > 1:
            self.key |= key
            for (number, first), (_, last) in entries:
                low, high = sorted((first, last))
                self._leave_out("key", *((number, at) for at in range(low, high + 1)))

    def _key_pairs(self) -> Iterator[tuple[Spot, Spot]]:
        """Each sign or colour that stands apart with only a word such as "street" beside it."""
        for (number, at), text in self.texts.items():
            for step in (-1, 1) if KINDS.get(text) else ():
                reach = 2 if self.texts.get((number, at + step)) == "=" else 1
                sample = number, at + step * reach
                around = (number, at - step), (number, sample[1] + step)
                others = [self.texts[it] for it in around if it in self.texts]
                is_apart = not any(len(it) < 3 or KINDS.get(it) for it in others)
                if is_apart and self.token(sample) and len(self.texts.get(sample, "")) < 3:
                    yield sample, (number, at)
                    break

    def _take_places(self) -> None:
        for spot, text in list(self.texts.items()):
            if spot not in self.texts or len(text) < 2 or spot in self.faults:
                continue
            following = ((spot[0], at) for at in count(spot[1] + 1))
            rest = list(takewhile(lambda it: len(self.texts.get(it, "")) > 1, following))
            name, colon, first = text.partition(":")
            spots = " ".join([first, *(self.texts[it] for it in rest)]).strip()
            is_meant = colon or (rest and not _VERSION.fullmatch(spots))
            if is_meant and names_a_place(name, spots):
                self.places[spot] = f"{name}: {spots}"
                for it in (spot, *rest):
                    del self.texts[it]

    def _take_labels(self) -> None:
        """Letters or numbers in order, along the side of a map."""
        for (number, at), text in list(self.texts.items()):
            if text.lower() not in ("a", "1"):
                continue
            names = ascii_lowercase if text.isalpha() else [str(n) for n in range(1, MAX_SIDE + 1)]
            for down, across in ((0, 1), (1, 0), (-1, 0)):
                line = [(number + n * down, at + n * across) for n in range(MAX_SIDE + 1)]
                length = sum(1 for _ in takewhile(bool, map(self._holds, line, names)))
                if length > 1 and line[length] not in self.texts:
                    self._leave_out("labels", *line[:length])
                    break

    def _holds(self, spot: Spot, text: str) -> bool:
        return self.texts.get(spot, "").lower() == text

    def _spread_merged(self) -> None:
        for first in self.looks.merged:
            is_sign = self.sign(first) or len(self.texts.get(first, "")) == 1
            for spot in self.looks.covered(first) if self.token(first) else ():
                if first in self.texts and is_sign:
                    self.texts[spot] = self.texts[first]
                elif first in self.texts and spot != first:
                    self.texts.pop(spot, None)
                    self.fills.pop(spot, None)
                elif first not in self.texts:
                    self.fills[spot] = self.fills[first]
            if len(self.texts) > MAX_FILLED:
                raise InputError(Text("board.too_long", limit=MAX_SIDE))

    def _leave_out(self, why: str, *spots: Spot) -> None:
        for spot in spots:
            self.left_out[why].add(spot)
            self.texts.pop(spot, None)
            self.fills.pop(spot, None)

    def _marks(self) -> set[Spot]:
        uses = Counter(map(self.token, self.texts))
        marks = {
            spot
            for spot, text in self.texts.items()
            if self.sign(spot)
            or len(text) == 1
            or (text.isalnum() and uses[self.token(spot)] >= _REPEATED)
        }
        if any(self.sign(spot) == "~" for spot in marks):
            return marks
        # A colour is no part of a map if it is behind the whole sheet, or only behind remarks.
        behind = {it for (row, at), it in self.fills.items() if row >= PAINTED or at >= PAINTED - 1}
        bands = {(spot[0], self.fills.get(spot)) for spot in self.texts.keys() - marks}
        drawn = {it for (row, _), it in self.fills.items() if (row, it) not in bands} - behind
        return marks | {it for it in self.fills.keys() - self.texts if self.fills[it] in drawn}

    @property
    def is_a_town(self) -> bool:
        if self.is_typed:
            return {"P", "H", "~"} <= {*as_signs(" ".join(self.lines.values()))}
        signs = set(map(self.sign, self.marks))
        return {"P", "H"} <= signs and len(self.marks) > len(CELL_KINDS)


def names_a_place(name: str, spots: str) -> bool:
    """Whether the two sides of a colon are meant as a place and its cells."""
    is_heading = _HEADINGS.get(name) and not name.islower()  # The kit writes no capitals.
    has_cells = _CELL.match(spots.strip()) if spots.strip() else not is_heading
    return bool(has_cells) and not name.strip()[:1].isdigit() and is_place_line(f"{name}:")


def _is_mostly_signs(text: str) -> bool:
    return 2 * sum(it in CELL_KINDS for it in text) > len(text)
