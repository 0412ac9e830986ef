"""Towns as text."""

from pensionati.files.disk import AnyPath, as_path, check_kind, read_limited, within, write_atomic
from pensionati.files.text.encodings import decode
from pensionati.town.board import Board

# A town painted in a spreadsheet comes with these between its cells.
_SEPARATORS = str.maketrans(dict.fromkeys(',;|"'))


def read_board(path: AnyPath) -> Board:
    """Read a town: ``.`` sidewalk, ``~`` street, ``#`` building, ``P`` post office, ``H`` home.

    Args:
        path: A text file with a line for each row.

    >>> from pensionati import Rules, write_board
    >>> write_board(Rules().board, "town.txt")
    >>> read_board("town.txt").width
    11
    """
    return parse_board(read_limited(path), str(as_path(path)))


def write_board(board: Board, path: AnyPath) -> None:
    """Save a town as text, a line for each row.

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
        return Board.parse(decode(data).translate(_SEPARATORS))
