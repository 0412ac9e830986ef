"""Where each piece of a position stands. Only what every seat can see is used."""

from collections.abc import Iterator
from typing import NamedTuple

from pensionati.drawing.pieces.sprites import Sprite, front_sprite, pawn_sprite
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import COLOURS
from pensionati.town.cells import cell_pos


class PlacedSprite(NamedTuple):
    name: str
    """A tile's cell, or a pawn's colour."""
    sprite: Sprite
    x: float
    y: float
    scale: float


# For each number of pawns on a square: their scale, and their places from back to front.
_CROWDS = {
    1: (1.08, [(0.0, -0.08)]),
    2: (0.82, [(-0.25, -0.04), (0.28, -0.04)]),
    3: (0.72, [(0.0, -0.32), (-0.33, 0.14), (0.35, 0.14)]),
    4: (0.68, [(-0.33, -0.31), (0.17, -0.31), (-0.12, 0.23), (0.38, 0.23)]),
    5: (0.64, [(-0.21, -0.3), (0.21, -0.3), (-0.42, 0.22), (0.0, 0.22), (0.42, 0.22)]),
    6: (0.62, [(x, y) for y in (-0.32, 0.25) for x in (-0.41, 0.0, 0.41)]),
}
_RIDER = (0.82, [(0.17, -0.14)])
"""To one side, so that the tile's symbol and part of its vehicle still show."""


def pieces(position: Position) -> list[PlacedSprite]:
    """The street tiles, then the pawns, in the order in which to paint them."""
    tiles = [
        PlacedSprite(cell, front_sprite(*position.tile_at(cell).front), *cell_pos(cell), 1.0)
        for cell in position.board.streets
    ]
    return [*tiles, *sorted(_pawns(position), key=lambda pawn: (pawn.y, pawn.x))]


def _pawns(position: Position) -> Iterator[PlacedSprite]:
    crowds: dict[str, list[str]] = {}
    for colour in sorted(position.players, key=COLOURS.index):
        crowds.setdefault(position.pawn(colour), []).append(colour)
    for cell, crowd in crowds.items():
        x, y = cell_pos(cell)
        scale, places = _crowd(position.board.kind(cell), len(crowd))
        for colour, (dx, dy) in zip(crowd, places, strict=True):
            yield PlacedSprite(colour, pawn_sprite(colour), x + dx, y + dy, scale)


def _crowd(kind: str | None, count: int) -> tuple[float, list[tuple[float, float]]]:
    if kind == "street" and count == 1:
        return _RIDER
    scale, places = _CROWDS[count]
    if kind not in ("post", "home"):
        return scale, places
    # In front of the building, below its sign.
    if count > 4:
        return scale, [(x * 1.1, 0.38 + y * 0.8) for x, y in places]
    scale = min(scale + 0.02, 0.85)
    return scale, [((i - (count - 1) / 2) * scale * 0.6, 0.24) for i in range(count)]
