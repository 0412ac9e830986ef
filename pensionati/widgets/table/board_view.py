"""The board: a cached picture of the town, with pieces and overlays placed on it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import traitlets

from pensionati.drawing.board.placement import PlacedSprite
from pensionati.drawing.board.town import arrow_spot, extent, town_svg
from pensionati.drawing.pieces.sprites import arrow_sprite, mark_sprite
from pensionati.engine.state.position import Position
from pensionati.town.board import Board
from pensionati.town.cells import cell_name, cell_pos
from pensionati.widgets.core.surface import Surface
from pensionati.widgets.table.place_names import place_names

Point = tuple[float, float]


@dataclass
class BoardScene:
    """All that the board shows at one moment. Acts are written ``cell:d2``, ``lane:d1 down``."""

    board: Board
    pieces: list[PlacedSprite] = field(default_factory=list)
    overlays: list[str] = field(default_factory=list)
    """SVGs over the whole board, between the tiles and the pawns."""
    labels: list[str] = field(default_factory=list)
    """SVGs over the whole board, above the pawns too."""
    marks: dict[str, str] = field(default_factory=dict)
    """For a ``cell:``, ``lane:`` or ``player:`` act, its mark: lit, picked, blocked or turn."""
    pawns_click: bool = False
    """Whether a click on a pawn means that player, rather than the cell beneath."""
    tips: dict[str, str] = field(default_factory=dict)
    """What to say beside the pointer, by act."""
    pointable: list[str] = field(default_factory=list)
    """The acts for which pointing is reported, as ``point:<act>``."""
    slides: dict[str, list[Point]] = field(default_factory=dict)
    """By a piece's name, the places that it slides through before it comes to rest."""
    moment: int = 0
    """Pieces slide when this changes."""
    position: Position | None = None
    """The position of which the pieces are, so that a screen reader can name them."""

    def add_tip(self, act: str, tip: str) -> None:
        """Add a line to what is said of a place."""
        self.tips[act] = f"{self.tips[act]}\n{tip}" if act in self.tips else tip


class BoardView(Surface):
    spots: Any = traitlets.List().tag(sync=True)
    """Where a click can land. They change only with the town, so frames leave them out."""

    def show(self, scene: BoardScene, lang: str) -> None:
        board = scene.board
        with self.hold_sync():
            self.spots = _spots(board)
            self._show(
                {
                    "extent": list(extent(board)),
                    "town": self.picture(town_svg(board, lang)),
                    "pieces": list(self._pieces(scene)),
                    "overlays": scene.overlays,
                    "labels": scene.labels,
                    "names": place_names(board, scene.position, scene.marks, lang),
                    "tips": scene.tips,
                    "pointable": scene.pointable,
                    "slides": scene.slides,
                    "moment": scene.moment,
                }
            )

    def _pieces(self, scene: BoardScene) -> Iterator[list[Any]]:
        """Each as name, picture, x, y, size, class, act."""
        pawns = {}
        for piece in scene.pieces:
            is_pawn = piece.sprite.kind == "pawn"
            act = f"player:{piece.name}" if is_pawn and scene.pawns_click else ""
            key = self.sprite(piece.sprite)
            yield [piece.name, key, piece.x, piece.y, piece.scale, piece.sprite.kind, act]
            if is_pawn:
                pawns[piece.name] = piece
        for act, mark in scene.marks.items():
            what, _, value = act.partition(":")
            sprite, size = mark_sprite(mark), 1.0
            if what == "lane":
                cell, direction = value.split()
                x, y = arrow_spot(scene.board, cell, direction)
                sprite = arrow_sprite(direction) if mark == "lit" else sprite
            elif what == "player":
                _, _, x, y, size = pawns[value]
            else:
                x, y = cell_pos(value)
                size = 1.3 if value in (scene.board.home, scene.board.post) else 1.0
            yield [f"{mark}:{act}", self.sprite(sprite), x, y, size, mark, ""]


@lru_cache(maxsize=8)
def _spots(board: Board) -> list[list[Any]]:
    lanes = [[f"lane:{cell} {way}", *arrow_spot(board, cell, way)] for cell, way in board.lanes]
    cells = [(x, y) for y in range(board.height) for x in range(board.width)]
    return [*lanes, *([f"cell:{cell_name(x, y)}", x, y] for x, y in cells)]
