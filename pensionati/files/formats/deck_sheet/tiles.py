"""Tiles from the rows that hold them. A fault names its cell."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pensionati.engine.checks import whole_number
from pensionati.engine.state.tiles import (
    MAX_ID,
    MAX_MONEY,
    MAX_STEPS,
    MAX_TILES,
    WORD,
    Notes,
    Picture,
    Tile,
)
from pensionati.files.disk import within
from pensionati.files.formats.deck_sheet.cells import (
    FaceWords,
    count_in,
    is_nothing,
    number_in,
    words_in,
)
from pensionati.files.formats.deck_sheet.header import TITLES, Header
from pensionati.files.formats.deck_sheet.layout import TileRow
from pensionati.files.formats.pictures import PictureFolder
from pensionati.files.tables.account import SheetAccount
from pensionati.files.tables.sheets import Unreadable
from pensionati.files.text.spelling import (
    DASHES,
    Vocabulary,
    ambiguity_error,
    ambiguous_sum,
    is_ambiguous,
    whole,
)
from pensionati.words import InputError, Text, quote

FILL_DOWN = ("fill_down", None)

_REST_OF_A_SUM = re.compile(r"([0-9]{2,3})(?:\.[0-9]+)?\s*€?")


def row_name(number: int, lines_above: int) -> Text:
    """With ``lines_above``, rows are counted as the lines of the file that holds the table."""
    if lines_above < 0:
        return Text("file.row", row=number)
    return Text("file.line", line=number + lines_above)


def place_in(header: Header, row: Text | None, at: int | None = None) -> Text:
    sheet = header.sheet.title and Text("file.sheet", title=quote(header.sheet.title))
    parts = (sheet, row, None if at is None else header.name(at))
    return Text("file.place", parts=[part for part in parts if part])


class TileReader:
    def __init__(
        self,
        rows: Sequence[TileRow],
        words: FaceWords,
        pictures: PictureFolder,
        account: SheetAccount,
        lines_above: int,
    ) -> None:
        self.rows, self.words, self.pictures, self.account = rows, words, pictures, account
        self.lines_above = lines_above
        self.row = rows[0]
        self.tiles: list[Tile] = []
        self._above: dict[str, object] = {}
        self._sums: list[tuple[TileRow, object]] = []
        self._rows_by_id: dict[int, TileRow] = {}
        after = [row.line.cells.get(row.header.columns["money"] + 1) for row in rows]
        numbers = [number for cell in after if (number := number_in(cell)) is not None]
        self._usual_after = {
            2: 2 * len(numbers) > len(rows),
            3: 2 * sum(number >= 100 for number in numbers) > len(rows),
        }
        """Whether the column after the money is one of numbers with so many digits."""

    def read(self, row: TileRow, notes: Notes) -> int:
        """Add a row's tiles, and say how many they are."""
        self.row = row
        self._check_cells()
        self._check_shift()
        with self._cell("count") as value:
            if is_ambiguous(value, MAX_TILES):
                raise ambiguity_error(value)
            count = 1 if value is None else count_in(value)
            if isinstance(count, int | float) and len(self.tiles) + count > MAX_TILES:
                raise InputError(Text("deck.too_many", limit=MAX_TILES))
            count = whole_number(count, 0, MAX_TILES, Text("deck_file.the.count"))
        if count:
            faces = self._faces()
            self._sums.append((row, self._value("money")))
            self.tiles += [Tile(id, *faces, notes=notes) for id in self._ids(count)]  # type: ignore[misc]
        self._above = {name: self._value(name) for name in row.header.columns}
        return count

    def check_sums(self) -> None:
        # Where commas part the cells they also mark thousands; where semicolons do, dots do.
        thousands = {",": ",", ";": "."}.get(self.row.header.sheet.separator, "")
        if (at := ambiguous_sum([value for _, value in self._sums], thousands)) is not None:
            self.row, value = self._sums[at]
            with within(self._place(self.row.header.columns["money"])):
                raise ambiguity_error(value)

    def _check_cells(self) -> None:
        """Refuse a tile in one cell, as when a quotation mark has swallowed the next rows."""
        cells, separator = self.row.line.cells, self.row.header.sheet.separator
        first = next(iter(cells.values()))
        if not self.words.vehicle_of(self.row.line) and self.words.is_whole_tile(first):
            with within(self._place()):
                raise InputError(Text("deck_file.one_cell", value=quote(first)))
        for at, cell in cells.items() if separator else ():
            for line in str(cell).split("\n", 3)[1:3]:
                parts = line.split(separator, 300)
                if len(parts) > 3 and sum(map(self.words.is_face, parts)) > 1:
                    with within(self._place(at)):
                        raise InputError(Text("deck_file.swallowed"))

    def _check_shift(self) -> None:
        """In text, a comma inside a number pushes the rest of its row along."""
        header, line = self.row.header, self.row.line
        if not header.sheet.separator:
            return
        money = header.columns["money"]
        rest = _REST_OF_A_SUM.fullmatch(str(line.cells.get(money + 1)).strip())
        if rest and header.sheet.separator in ", " and "money" not in header.answered:
            is_known = money + 1 in (header.columns.get("id"), header.columns.get("steps"))
            is_count = money + 1 == header.columns.get("count")
            is_odd = not self._usual_after[len(rest[1])] and not (is_count and len(rest[1]) == 2)
            is_prose = TITLES.get(header.titles.get(money + 1)) == "prose"
            if line.width > header.width or (
                not is_known and (rest[1][0] == "0" or is_odd or is_prose)
            ):
                with within(self._place(money)):
                    question = Text("deck_file.shifted", value=quote(rest[0]))
                    raise self.account.ask(("columns", "money"), question, header.answer_for(money))
        for at, cell in line.cells.items():
            is_labelled = at > header.width and self.words.is_face(line.cells.get(at - 1))
            is_stray = at >= header.width and not is_labelled and at not in header.apart
            if is_stray and number_in(cell) is not None:
                with within(self._place(at)):
                    raise InputError(Text("deck_file.stray", value=quote(cell)))

    def _faces(self) -> tuple[Any, ...]:
        with self._cell("vehicle") as value:
            vehicle = self._word(value, "vehicle")
        with self._cell("colour") as value:
            colour = "none" if is_nothing(value) else self._word(value, "colour")
        with self._cell("action") as value:
            action = self._word(value, "action")
        with self._cell("steps") as value:
            steps = self._steps(value, action)
        with self._cell("money") as value:
            if value is None:
                raise InputError(Text("deck_file.no_money"))
            # Accounting formats show nought as a dash.
            dash = isinstance(value, str) and value.strip(" \xa0€$£") in DASHES
            money = 0 if dash else whole(value, money=True)
            money = whole_number(money, 0, MAX_MONEY, Text("deck_file.the.money"))
        return vehicle, None if colour == "none" else colour, action, steps, money, self._picture()

    def _word(self, value: object, what: str) -> str:
        known: Vocabulary = self.words.of[what]
        if name := known.get(value):
            return name
        if value is None:
            empty = Text.join([Text("deck_file.empty_cell"), known.hint("")])
            if self._above and FILL_DOWN not in self.account.answers:
                offer_fill_down(self.account)
                raise self.account.ask(
                    FILL_DOWN, Text.join([empty, Text("deck_file.as_above")]), True
                )
            raise InputError(empty)
        parts = [Text(f"deck_file.unknown.{what}", value=quote(value)), known.hint(value)]
        if what != "colour" and not known.nearest(value) and WORD.fullmatch(str(value).strip()):
            parts.append(Text("deck_file.own_action"))
        raise InputError(Text.join(parts))

    def _picture(self) -> Picture | None:
        if is_nothing(cell := self._value("picture")):
            return None
        return self.pictures.picture(cell, self._place(self.row.header.columns["picture"]))

    def _steps(self, value: object, action: str) -> int | None:
        if action != "walk":
            if is_nothing(value) or whole(value) == 0:
                return None
            raise InputError(Text("deck_file.steps_on_walk_only", value=quote(value)))
        if "steps" not in self.row.header.columns:
            question = Text("deck_file.no_steps_column", limit=MAX_STEPS)
            raise self.account.ask(("columns", "steps"), question, "E")
        if is_nothing(value):
            raise InputError(Text("deck_file.no_steps", limit=MAX_STEPS))
        return whole_number(whole(value), 1, MAX_STEPS, Text("deck_file.the.steps"))

    def _ids(self, count: int) -> range:
        """A row's id is that of its first tile, and its copies take the next."""
        with self._cell("id") as value:
            try:
                first = self._first_id(value, count)
                for id in range(first, first + count):
                    if (other := self._rows_by_id.setdefault(id, self.row)) is not self.row:
                        key = "deck_file.id_twice" + "_counted" * ("count" in other.header.columns)
                        row = row_name(other.line.number, self.lines_above)
                        raise InputError(Text(key, id=id, other=row))
            except InputError as error:
                raise self.account.ask(("columns", "id"), error.text, None) from None
        return range(first, first + count)

    def _first_id(self, value: object, count: int) -> int:
        if "id" not in self.row.header.columns:
            return len(self.tiles) + 1
        if value is None:
            raise InputError(Text("deck_file.no_id"))
        typed = value.strip().removeprefix("#") if isinstance(value, str) else value
        # An id such as 1.000 among whole numbers has a thousands separator.
        number = whole(typed, money=isinstance(typed, str) and len(self.tiles) >= 999)
        return whole_number(number, 0, MAX_ID - count + 1, Text("deck_file.the.id"))

    def _value(self, name: str) -> object:
        value = self.row.value(name)
        if value is None and name in self.words.of and self.account.answers.get(FILL_DOWN):
            headed = (word for word in words_in(self.row.heading) if self.words.of[name].get(word))
            return next(headed, self._above.get(name))
        return value

    @contextmanager
    def _cell(self, name: str) -> Iterator[object]:
        """A cell of the row, with its place put before any error."""
        value = self._value(name)
        try:
            if isinstance(value, Unreadable):
                raise InputError(value.reason)
            yield value
        except InputError:
            with within(self._place(self.row.header.columns.get(name))):
                raise

    def _place(self, at: int | None = None) -> Text:
        return place_in(self.row.header, row_name(self.row.line.number, self.lines_above), at)


def offer_fill_down(account: SheetAccount) -> None:
    choices = [(it, Text(f"deck_file.menu.fill_down.{str(it).lower()}")) for it in (False, True)]
    label = Text("deck_file.menu.fill_down")
    account.offer(FILL_DOWN, label, choices, bool(account.answers.get(FILL_DOWN)))
