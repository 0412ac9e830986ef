"""Cell names, as in a spreadsheet: ``a1`` is top left."""

import sys
from functools import cache
from string import ascii_lowercase

MAX_SIDE = len(ascii_lowercase)

DIRECTIONS = {"down": (0, 1), "up": (0, -1), "right": (1, 0), "left": (-1, 0)}
SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


def cell_name(column: int, row: int) -> str:
    """The name of a cell, from its column and row counted from 0.

    >>> cell_name(3, 1)
    'd2'
    """
    return sys.intern(f"{ascii_lowercase[column]}{row + 1}")


@cache
def cell_pos(cell: str) -> tuple[int, int]:
    """The column and row of a cell, counted from 0.

    >>> cell_pos("d2")
    (3, 1)
    """
    return ascii_lowercase.index(cell[0]), int(cell[1:]) - 1
