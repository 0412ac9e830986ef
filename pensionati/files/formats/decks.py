"""Decks as spreadsheets: a row for each tile, or for each kind of tile with a count."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pensionati.engine.checks import whole_number
from pensionati.engine.state.tiles import (
    COLOURS,
    MAX_ID,
    MAX_MONEY,
    MAX_STEPS,
    MAX_TILES,
    WORD,
    Deck,
    Picture,
    Tile,
)
from pensionati.files.disk import AnyPath, as_path, check_kind, read_limited, within, write_atomic
from pensionati.files.formats.deck_header import (
    FIELDS,
    Header,
    check_header,
    find_header,
    is_header,
)
from pensionati.files.formats.pictures import COLUMN, PictureFolder, copy_pictures, picture_column
from pensionati.files.house_rules import Faces, KnownRules, Supplied
from pensionati.files.tables.sheets import (
    MAX_COLUMNS,
    Unreadable,
    Worksheet,
    column_letter,
    format_csv,
    read_sheets,
)
from pensionati.files.text.spelling import (
    DASHES,
    Vocabulary,
    ambiguity_error,
    ambiguous_sum,
    is_ambiguous,
    whole,
)
from pensionati.words import InputError, Text, quote

_WORDS = re.compile(r"[^\s,;|]+")
_REMARK = re.compile(r"#(?!\s*[0-9]+\s*$|[A-Z/0]+[!?]|N/[AD])")  # Not #12, nor #REF!
_REST_OF_A_SUM = re.compile(r"[0-9]{2,3}(?:\.[0-9]+)?\s*€?")
_COLOURS = Vocabulary((*COLOURS, "none"), "colour.{}", "colour_f.{}", "deck_file.colour.{}")
_OTHER_WORDS = Vocabulary(("nothing", "total"), "deck_file.word.{}")


def read_deck(path: AnyPath, *, house_rules: Supplied = ()) -> Deck:
    """Read a deck from a spreadsheet, afresh every time.

    Args:
        path: A CSV or xlsx file, with a row for each tile, or for each kind with a count. A
            column ``picture`` may name an image for a tile's back, in the file's folder.
        house_rules: Your own house rules, if the deck has tiles with their vehicles or actions.

    >>> from pensionati import Rules, write_deck
    >>> write_deck(Rules().deck, "tiles.csv")
    >>> len(read_deck("tiles.csv"))
    72
    """
    return parse_deck(read_limited(path), str(as_path(path)), house_rules=house_rules)


def write_deck(deck: Deck, path: AnyPath) -> None:
    """Save a deck with a row for each tile, and beside it any of its pictures that are not there.

    Args:
        deck: The deck, such as ``rules.deck``.
        path: The file to write: a workbook if its name ends in .xlsx, or else CSV.

    >>> from pensionati import Rules
    >>> write_deck(Rules().deck, "tiles.xlsx")
    """
    check_kind(deck, Deck)
    file = as_path(path)
    with within(str(file)):
        data = format_deck(deck, file.suffix)
    write_atomic(path, data)
    copy_pictures(deck, file.parent)


def parse_deck(data: bytes, name: str, *, house_rules: Supplied = ()) -> Deck:
    """As ``read_deck``, from a file's bytes. Errors call the file ``name``.

    Pictures are looked for in the folder of ``name``.
    """
    faces, pictures = KnownRules(house_rules).faces(), PictureFolder(Path(name).parent)
    with within(name):
        deck = deck_from_sheets(read_sheets(data), faces, pictures)
    pictures.warn_of_problems(name)
    return deck


def format_deck(deck: Deck, suffix: str = ".csv") -> bytes:
    """The bytes of a deck's file, for a name that ends in ``suffix``."""
    check_kind(deck, Deck)
    kind = suffix.lower().lstrip(".")
    rows = deck_rows(deck)
    if deck.pictures:
        names = [COLUMN, *(tile.picture and tile.picture.name for tile in deck)]
        rows = [(*row, name) for row, name in zip(rows, names, strict=True)]
    if kind == "xlsx":
        from pensionati.files.tables.workbooks import format_workbook

        return format_workbook("Tiles", rows)
    if kind not in ("csv", "txt", ""):
        raise InputError(Text("deck_file.suffix", suffix=quote(suffix)))
    text = format_csv(rows)
    # Without the mark, Excel would garble an accent in a house rule's vehicle or action.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def deck_rows(deck: Deck) -> list[Sequence[object]]:
    return [FIELDS, *map(Tile.as_tuple, deck)]


def deck_from_sheets(
    sheets: list[Worksheet], faces: Faces, pictures: PictureFolder, lines_above: int = -1
) -> Deck:
    """The deck in one of some sheets. With ``lines_above``, errors count the lines of a file."""
    return _TileRows(find_header(sheets), faces, pictures, lines_above).deck()


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip(" \t\n\xa0\u200b\ufeff"))


def _is_nothing(value: object) -> bool:
    """Whether a cell is empty, or says so with a dash or a word."""
    if not isinstance(value, str) or value.startswith("#"):  # #N/A is a formula that failed.
        return value is None
    said = _OTHER_WORDS.get(value) == "nothing"
    return said or _is_blank(value) or DASHES.issuperset(value.strip())


class _TileRows:
    """The rows under a header, read one by one."""

    def __init__(
        self, header: Header, faces: Faces, pictures: PictureFolder, lines_above: int
    ) -> None:
        self.header = header
        self.pictures, self.picture_at = pictures, picture_column(header.titles)
        self.columns = header.columns
        self.vehicles = Vocabulary(
            faces.vehicles,
            "vehicle.{}",
            "vehicle_f.{}",
            "deck_file.vehicle.{}",
            labels=faces.vehicles,
        )
        self.actions = Vocabulary(
            faces.actions, "kind.{}", "action.{}", "deck_file.action.{}", labels=faces.actions
        )
        self.faces = {"vehicle": self.vehicles, "colour": _COLOURS, "action": self.actions}
        self.lines_above = lines_above
        self.row = header.row
        self.cells: Sequence[object] = ()
        self.tiles: list[Tile] = []
        self.sums: list[tuple[int, object]] = []
        self.rows_by_id: dict[int, int] = {}
        self.rows_by_hash: dict[bool, int] = {}

    def deck(self) -> Deck:
        with within(self._place()):
            check_header(self.header)
        for row, cells in self.header.sheet.rows:
            if any(cells) or 0 in cells:
                self.row, self.cells = row, cells
                self._read_row()
        # Where commas part the cells they also mark thousands; where semicolons do, dots do.
        thousands = {",": ",", ";": "."}.get(self.header.sheet.separator, "")
        if (at := ambiguous_sum([value for _, value in self.sums], thousands)) is not None:
            self.row, value = self.sums[at]
            with within(self._place(self.columns["money"], "money")):
                raise ambiguity_error(value)
        return Deck(self.tiles)

    def _read_row(self) -> None:
        if self._is_aside():
            return
        self._check_width()
        with self._cell("count") as value:
            if is_ambiguous(value, MAX_TILES):
                raise ambiguity_error(value)
            count = 1 if _is_blank(value) else whole(value)
            if isinstance(count, int | float) and len(self.tiles) + count > MAX_TILES:
                raise InputError(Text("deck.too_many", limit=MAX_TILES))
            count = whole_number(count, 0, MAX_TILES, Text("deck_file.the.count"))
        if count:
            faces = self._faces()
            self.sums.append((self.row, self._value("money")))
            self.tiles += [Tile(id, *faces) for id in self._ids(count)]

    def _is_aside(self) -> bool:
        """Whether a row is no tile: empty, a total, a remark, units or the header again."""
        filled = {n: v for n in self.columns if not _is_blank(v := self._value(n))}
        if not filled:
            return True
        first = next(cell for cell in self.cells if not _is_blank(cell))
        words = _WORDS.findall(first[:200]) if isinstance(first, str) else []
        if first is self.cells[0] and words and _REMARK.match(str(first)):
            return True
        if any(known.get(filled.get(name)) for name, known in self.faces.items()):
            return False
        if is_header(self.cells) or (words and _OTHER_WORDS.get(words[0]) == "total"):
            return True
        if len(words) > 3 and sum(map(self._is_tile_word, words)) > len(words) * 2 / 3:
            with within(self._place()):
                raise InputError(Text("deck_file.one_cell", value=quote(first)))
        # A line of prose in a CSV file is cut up at its commas.
        wordy = all(isinstance(whole(value, money=True), str) for value in filled.values())
        units = not self.tiles and filled.keys().isdisjoint(self.faces)
        return wordy and (len(filled) == 1 or len(words) > 2 or units)

    def _is_tile_word(self, word: str) -> bool:
        return word.isdigit() or any(known.get(word) for known in self.faces.values())

    def _check_width(self) -> None:
        """In text, a comma inside a number pushes the rest of its row along."""
        if self.header.sheet.title is not None:
            return
        width, after = len(self.header.titles), self.columns["money"] + 1
        rest = str(self.cells[after]).strip() if after < len(self.cells) else ""
        padded = rest.startswith("0") and after != self.columns.get("id")
        if _REST_OF_A_SUM.fullmatch(rest) and (padded or len(self.cells) > width):
            with within(self._place(after - 1, "money")):
                raise InputError(Text("deck_file.shifted", value=quote(rest)))
        for at, cell in enumerate(self.cells[width:MAX_COLUMNS], width):
            if cell and isinstance(whole(cell, money=True), int):
                with within(self._place(at)):
                    raise InputError(Text("deck_file.stray", value=quote(cell)))

    def _faces(self) -> tuple[Any, ...]:
        with self._cell("vehicle") as value:
            vehicle = _word(value, self.vehicles, "vehicle")
        with self._cell("colour") as value:
            colour = "none" if _is_nothing(value) else _word(value, _COLOURS, "colour")
        with self._cell("action") as value:
            action = _word(value, self.actions, "action")
        with self._cell("steps") as value:
            steps = self._steps(value, action)
        with self._cell("money") as value:
            if _is_blank(value):
                raise InputError(Text("deck_file.no_money"))
            # Accounting formats show nought as a dash.
            dash = isinstance(value, str) and value.strip(" \xa0€$£") in DASHES
            money = 0 if dash else whole(value, money=True)
            money = whole_number(money, 0, MAX_MONEY, Text("deck_file.the.money"))
        return vehicle, None if colour == "none" else colour, action, steps, money, self._picture()

    def _picture(self) -> Picture | None:
        at = self.picture_at
        if at is None or at >= len(self.cells) or _is_nothing(self.cells[at]):
            return None
        return self.pictures.picture(self.cells[at], self._place(at, COLUMN))

    def _steps(self, value: object, action: str) -> int | None:
        if action != "walk":
            if _is_nothing(value) or whole(value) == 0:
                return None
            raise InputError(Text("deck_file.steps_on_walk_only", value=quote(value)))
        if _is_nothing(value):
            key = "no_steps" if "steps" in self.columns else "no_steps_column"
            raise InputError(Text(f"deck_file.{key}", limit=MAX_STEPS))
        return whole_number(whole(value), 1, MAX_STEPS, Text("deck_file.the.steps"))

    def _ids(self, count: int) -> range:
        """A row's id is that of its first tile, and its copies take the next."""
        if "id" not in self.columns:
            return range(len(self.tiles) + 1, len(self.tiles) + count + 1)
        with self._cell("id") as value:
            if _is_blank(value):
                raise InputError(Text("deck_file.no_id"))
            typed = value.strip().removeprefix("#") if isinstance(value, str) else value
            self._check_hash(isinstance(value, str) and typed != value.strip())
            # An id such as 1.000 among whole numbers has a thousands separator.
            number = whole(typed, money=isinstance(typed, str) and len(self.tiles) >= 999)
            first = whole_number(number, 0, MAX_ID - count + 1, Text("deck_file.the.id"))
            ids = range(first, first + count)
            for id in ids:
                if (other := self.rows_by_id.setdefault(id, self.row)) != self.row:
                    key = "deck_file.id_twice" + "_counted" * ("count" in self.columns)
                    raise InputError(Text(key, id=id, other=self._row_name(other)))
        return ids

    def _check_hash(self, hashed: bool) -> None:
        """Ids may be written #7, as in a move. Among plain ones, that may be a row struck out."""
        self.rows_by_hash.setdefault(hashed, self.row)
        if len(self.rows_by_hash) > 1:
            rows = {"hashed": self.rows_by_hash[True], "plain": self.rows_by_hash[False]}
            names = {style: self._row_name(row) for style, row in rows.items()}
            raise InputError(Text("deck_file.some_hashes", **names))

    def _value(self, name: str) -> object:
        at = self.columns.get(name)
        return self.cells[at] if at is not None and at < len(self.cells) else None

    @contextmanager
    def _cell(self, name: str) -> Iterator[object]:
        """A cell of the row, with its place put before any error."""
        value = self._value(name)
        try:
            if isinstance(value, Unreadable):
                raise InputError(value.reason)
            yield value
        except InputError:
            with within(self._place(self.columns.get(name), name)):
                raise

    def _row_name(self, row: int) -> Text:
        if self.lines_above < 0:
            return Text("file.row", row=row)
        return Text("file.line", line=row + self.lines_above)

    def _place(self, at: int | None = None, name: str | None = None) -> Text:
        title = self.header.sheet.title
        parts = [Text("file.sheet", title=quote(title))] if title else []
        parts.append(self._row_name(self.row))
        if at is not None:
            key = "file.named_column" if name else "file.column"
            typed = str(self.header.titles[at]).strip()[:40] if name else ""
            parts.append(Text(key, letter=column_letter(at), title=typed))
        return Text("file.place", parts=parts)


def _word(value: object, known: Vocabulary, what: str) -> str:
    if name := known.get(value):
        return name
    choices = Text("error.choose_from", known=known.names)
    if _is_blank(value):
        raise InputError(Text.join([Text("deck_file.empty_cell"), choices]))
    parts = [Text(f"deck_file.unknown.{what}", value=quote(value)), known.hint(value)]
    if what != "colour" and not known.nearest(value) and WORD.fullmatch(str(value).strip()):
        parts.append(Text("deck_file.own_action"))
    raise InputError(Text.join(parts))
