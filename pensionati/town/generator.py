"""Towns of equal blocks in a grid."""

from __future__ import annotations

from itertools import product
from numbers import Integral

from pensionati.town.board import Board
from pensionati.town.cells import MAX_SIDE
from pensionati.words import InputError, Text, quote

_TRIES = 4
"""How many places to try for each building. Only tiny blocks need more than the first."""


def make_town(
    across: int = 3, down: int = 3, *, block: int | tuple[int, int] = 3, rim: bool = False
) -> Board:
    """A town of equal blocks, with a street between each two.

    The post office is in the first block and the home in the last.

    Args:
        across: How many blocks from left to right.
        down: How many blocks from top to bottom.
        block: A block's side in cells, or its width and height.
        rim: Whether a street runs around the town.

    >>> make_town(2, 1).rows
    ('...~...', '.P.~.H.', '...~...')
    """
    sides = block if isinstance(block, tuple | list) and len(block) == 2 else (block, block)
    wide, tall = (_count(side, "block") for side in sides)
    across, down = _count(across, "across"), _count(down, "down")
    edge = int(bool(rim))
    width, height = across * (wide + 1) - 1 + 2 * edge, down * (tall + 1) - 1 + 2 * edge
    if max(width, height) > MAX_SIDE:
        raise InputError(Text("board.too_big", width=width, height=height, limit=MAX_SIDE))
    if across == down == 1 and not rim:
        raise InputError(Text("generator.no_street"))

    def ground(x: int, y: int) -> str:
        x, y = (x - edge) % (wide + 1), (y - edge) % (tall + 1)
        if x == wide or y == tall:
            return "~"
        return "#" if 0 < x < wide - 1 and 0 < y < tall - 1 else "."

    first = [(x + edge, y + edge) for x in range(wide) for y in range(tall)]
    posts = sorted(first, key=lambda spot: (ground(*spot) != "#", sum(spot)))[:_TRIES]
    homes = [(width - 1 - x, height - 1 - y) for x, y in posts]
    for post, home in product(posts, homes):
        placed = {post: "P", home: "H"}
        rows = (
            "".join(placed.get((x, y)) or ground(x, y) for x in range(width)) for y in range(height)
        )
        try:
            return Board(tuple(rows))
        except InputError:
            continue
    raise InputError(Text("generator.cramped", wide=wide, tall=tall))


def _count(value: object, place: str) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and 1 <= int(value) <= MAX_SIDE:
        return int(value)
    raise InputError(Text("check.whole", place=place, value=quote(value), low=1, high=MAX_SIDE))
