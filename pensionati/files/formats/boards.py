"""Towns as text, and as maps in a spreadsheet."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import zip_longest

from pensionati.files.disk import AnyPath, check_kind, within
from pensionati.files.formats.town_sheet.drawing import names_a_place
from pensionati.files.formats.town_sheet.reader import TownReader
from pensionati.files.formats.town_sheet.signs import SEPARATORS
from pensionati.files.kinds import check_target
from pensionati.files.tables.account import SheetAccount, file_or_pasted, shortened
from pensionati.files.tables.copies import is_kits_workbook, write_and_warn_of_copy
from pensionati.files.tables.sheets import read_sheets
from pensionati.files.tables.writing import WORKBOOKS, NewSheet, format_table
from pensionati.files.text.encodings import decode
from pensionati.files.text.spelling import Vocabulary
from pensionati.town.board import CELL_KINDS, Board
from pensionati.town.cells import DIRECTIONS, MAX_SIDE
from pensionati.words import InputError, Text, check_lang, say

_DIRECTIONS = Vocabulary(DIRECTIONS, "board_file.direction.{}")
_AFTER_A_CELL = re.compile(
    r"(?<=[0-9])\s++((?:(?:a|in|verso)\s++)?(?:il\s++|l['’])?[^\W\d]++)\b", re.IGNORECASE
)
_ROW = re.compile(r"[.~#PH ]+")
_PAINTS = {
    ".": ("F3E6C9", "6B6250"),
    "~": ("3B3A42", "FFFFFF"),
    "#": ("A3BD78", "1C1C1C"),
    "P": ("F5CD3D", "1C1C1C"),
    "H": ("C9714A", "1C1C1C"),
}


def read_board(
    path: AnyPath,
    *,
    sheet: str | int | None = None,
    area: str | None = None,
    signs: Mapping[str, str] | None = None,
    hidden: bool | None = None,
    lang: str = "en",
) -> Board:
    """Read a town: ``.`` sidewalk, ``~`` street, ``#`` building, ``P`` post office, ``H`` home.

    The town's ``reading`` says what was taken and what was left out, and a notebook shows it.
    Where the file could mean another town, an error asks, and names the argument that answers.

    Args:
        path: A text file with a line for each row, and then one for each named place. Or an xlsx,
            ods or CSV file with a sign in each cell, or the text of cells that you have copied.
        sheet: The name or number of the sheet with the map.
        area: The cells that the map takes up, such as ``"B2:L12"``.
        signs: What your own signs stand for, as in ``{"S": "street", "": "building"}``, where
            ``""`` is an empty cell. For a colour, give the address of an empty cell that has it.
        hidden: Whether hidden rows and columns are part of the map.
        lang: The language of ``reading``, ``"en"`` or ``"it"``.

    >>> from pensionati import Rules, write_board
    >>> write_board(Rules().board, "town.csv")
    >>> print(read_board("town.csv").reading)
    town.csv: A town of 11 × 11 cells, 40 of them street, from A1:K11.
    No cell is left out.
    """
    given = {"sheet": sheet, "area": area, "signs": signs, "hidden": hidden}
    account = SheetAccount.of_arguments("read_board", **given)
    data, name = file_or_pasted(path, check_lang(lang))
    board = parse_board(data, name, account)
    object.__setattr__(board, "reading", account.reading(name, lang))
    account.tell(name, board.reading)
    return board


def write_board(board: Board, path: AnyPath, *, lang: str = "en") -> None:
    """Save a town, with its named places.

    If a file of your own has the name, it is kept as a copy, and a warning says where.

    Args:
        board: The town, such as ``rules.board``.
        path: The file to write. A name that ends in .xlsx, .ods or .csv gives a map with a sign
            in each cell, and one such as ``town.txt`` gives a line of text for each row.
        lang: With ``"it"``, a workbook's key is in Italian, and a CSV file has semicolons.

    >>> from pensionati import Board
    >>> write_board(Board.parse("P.~.H"), "town.xlsx")
    """
    check_kind(board, Board)
    file = check_target(path, "town")
    with within(str(file)):
        data = format_board(str(board), file.suffix, lang)
    write_and_warn_of_copy(path, data, is_plain_board, lang)


def format_board(text: str, suffix: str = ".txt", lang: str = "en") -> bytes:
    """The bytes of a town's file, from its text, which need not make a whole town yet."""
    check_lang(lang)
    if suffix.lower() not in (*WORKBOOKS, ".csv"):
        return f"{text.rstrip()}\n".encode(errors="replace")
    lines = [line for line in text.splitlines() if line.strip()]
    places = [line for line in lines if ":" in line]
    rows: list[list[object]] = [[*"".join(line.split())] for line in lines if ":" not in line]
    if suffix.lower() == ".csv":
        rows += [[line] for line in places]
    else:  # Clear of the largest town, so that there is room to draw on.
        key = [f"{sign} = {say(f'board_file.kind.{it}', lang)}" for sign, it in CELL_KINDS.items()]
        beside = [*key, None, *places] if places else key
        width = max([MAX_SIDE, *map(len, rows)]) + 1
        pairs = zip_longest(rows, beside)
        rows = [[*(row or ()), *[None] * (width - len(row or ())), it] for row, it in pairs]
    sheet = NewSheet(say("board_file.sheet", lang), rows, _PAINTS, MAX_SIDE)
    return format_table(sheet, suffix, lang)


def is_plain_board(data: bytes) -> bool:
    """Whether a file has no more in it than ``format_board`` writes."""
    sheets = read_sheets(data)
    if sheets and sheets[0].title is not None:
        return is_kits_workbook(data, sheets[0], _PAINTS, MAX_SIDE)
    lines = decode(data).translate(SEPARATORS).strip().splitlines()
    return all(
        names_a_place(*line.split(":", 1)) if ":" in line else _ROW.fullmatch(line)
        for line in lines
    )


def parse_board(data: bytes, name: str, account: SheetAccount | None = None) -> Board:
    """As ``read_board``, from a file's bytes. Errors call the file ``name``."""
    account = account or SheetAccount()
    reader = TownReader(account)
    with within(name):
        text = reader.text(read_sheets(data))
        try:
            board = board_from_text(text)
        except InputError as error:
            if not reader.corner:
                raise
            corner = Text("board_file.corner", cell=reader.corner)
            raise InputError(Text.join([error.text, corner])) from None
    size = {"width": board.width, "height": board.height, "n": len(board.streets)}
    where = {"where": reader.where} if reader.where else {}
    said = [Text("board_file.took.town" + "_from" * bool(where), **size, **where)]
    if board.places:
        places = (f"{place} ({', '.join(at)})" for place, at in board.places.items())
        said.append(Text("board_file.took.places", places=shortened(places)))
    account.said[:0] = said
    return board


def unchecked_town(data: bytes, account: SheetAccount) -> str:
    """The text of the town in a file, even if it is only half done."""
    return TownReader(account).text(read_sheets(data))


def board_from_text(text: str) -> Board:
    """As ``Board.parse``, with a spreadsheet's separators, and directions in either language."""
    lines = unicodedata.normalize("NFC", text).translate(SEPARATORS).splitlines()
    parts = (line.partition(":") for line in lines)
    return Board.parse(
        "\n".join(name + colon + _AFTER_A_CELL.sub(_direction, at) for name, colon, at in parts)
    )


def _direction(words: re.Match[str]) -> str:
    return f" {_DIRECTIONS.get(words[1]) or words[1]}"
