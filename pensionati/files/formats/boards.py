"""Towns as text."""

import re
import unicodedata

from pensionati.files.disk import AnyPath, as_path, check_kind, read_limited, within, write_atomic
from pensionati.files.text.encodings import decode
from pensionati.files.text.spelling import Vocabulary
from pensionati.town.board import Board
from pensionati.town.cells import DIRECTIONS

# A town painted in a spreadsheet comes with these between its cells.
_SEPARATORS = str.maketrans(dict.fromkeys(',;|"', " "))
_DIRECTIONS = Vocabulary(DIRECTIONS, "board_file.direction.{}")
_AFTER_A_CELL = re.compile(
    r"(?<=[0-9])\s++((?:(?:a|in|verso)\s++)?(?:il\s++|l['’])?[^\W\d]++)\b", re.IGNORECASE
)


def read_board(path: AnyPath) -> Board:
    """Read a town: ``.`` sidewalk, ``~`` street, ``#`` building, ``P`` post office, ``H`` home.

    Args:
        path: A text file with a line for each row, and then one for each named place.

    >>> from pensionati import Rules, write_board
    >>> write_board(Rules().board, "town.txt")
    >>> read_board("town.txt").width
    11
    """
    return parse_board(read_limited(path), str(as_path(path)))


def write_board(board: Board, path: AnyPath) -> None:
    """Save a town as text, a line for each row and for each named place.

    Args:
        board: The town, such as ``rules.board``.
        path: The file to write.

    >>> from pensionati import Board
    >>> write_board(Board.parse("P.~.H"), "town.txt")
    """
    check_kind(board, Board)
    write_atomic(path, f"{board}\n".encode())


def parse_board(data: bytes, name: str) -> Board:
    """As ``read_board``, from a file's bytes. Errors call the file ``name``."""
    with within(name):
        return board_from_text(decode(data))


def board_from_text(text: str) -> Board:
    """As ``Board.parse``, with a spreadsheet's separators, and directions in either language."""
    lines = unicodedata.normalize("NFC", text).translate(_SEPARATORS).splitlines()
    parts = (line.partition(":") for line in lines)
    return Board.parse(
        "\n".join(name + colon + _AFTER_A_CELL.sub(_direction, at) for name, colon, at in parts)
    )


def _direction(words: re.Match[str]) -> str:
    return f" {_DIRECTIONS.get(words[1]) or words[1]}"
