"""The empty town: its frame, its streets, and the blocks that are raised above them."""

from collections.abc import Sequence
from functools import lru_cache

from matplotlib.axes import Axes

from pensionati.drawing.board.buildings import post_office, retirement_home, scenery
from pensionati.drawing.pieces.sprites import push_arrow
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, halo, placed, repeated
from pensionati.drawing.primitives.geometry import (
    Point,
    Spot,
    box,
    joined,
    line,
    moved,
    outline,
    square,
)
from pensionati.drawing.primitives.style import FRAME, GILT, darker, lighter, mix
from pensionati.drawing.primitives.svg import Extent, layer_svg
from pensionati.drawing.primitives.text import lettering
from pensionati.town.board import CELL_KINDS, Board
from pensionati.town.cells import DIRECTIONS, cell_name, cell_pos
from pensionati.words import say

MARGIN = 1.05
"""The frame's width in cells: the names lie next to the town, and the push arrows beyond them."""

_NAMES = 0.79
_ARROWS = 1.265


def extent(board: Board) -> Extent:
    """The left, top, width and height of the framed town."""
    corner = -0.5 - MARGIN
    return corner, corner, board.width + 2 * MARGIN, board.height + 2 * MARGIN


def arrow_spot(board: Board, cell: str, direction: str) -> Point:
    """Where the arrow goes for the push that enters at this cell."""
    (x, y), (dx, dy) = cell_pos(cell), DIRECTIONS[direction]
    return x - dx * _ARROWS, y - dy * _ARROWS


def paint_town(ax: Axes, board: Board, lang: str = "en", *, faint: bool = False) -> None:
    """Paint the empty town. A faint one is a backdrop for a diagram."""
    art = _town_art(board, lang)
    if faint:
        veil = Shape(box(*extent(board)), style.PAPER + "c4")
        art = [*art, veil, _rim_names(board)._replace(fill=style.INK)]
    add_art(ax, art, style.TOWN_LAYER)


@lru_cache(maxsize=16)
def town_svg(board: Board, lang: str = "en") -> str:
    """The empty town as an SVG that covers exactly its extent."""
    return layer_svg(extent(board), lambda ax: paint_town(ax, board, lang))


@lru_cache(maxsize=16)
def _town_art(board: Board, lang: str) -> Art:
    spots: dict[str, list[Spot]] = {kind: [] for kind in CELL_KINDS.values()}
    for y, row in enumerate(board.rows):
        for x, char in enumerate(row):
            spots[CELL_KINDS[char]].append((x, y))
    fronts = {
        cell_pos(board.post): post_office(say("drawing.sign.post", lang)),
        cell_pos(board.home): retirement_home(say("drawing.sign.home", lang)),
    }
    art = [
        *_frame(board),
        *_streets(spots["street"]),
        *_blocks(spots["sidewalk"], spots["building"], list(fronts)),
    ]
    for x, y in sorted(fronts, key=lambda spot: spot[1]):
        # A roof may rise into the cell above, unless a tile or a column's name goes there.
        headroom = y > 0 and (x, y - 1) not in spots["street"]
        lift, scale = (0.05, 0.0112) if headroom else (-0.08, 0.0083)
        art += placed(fronts[x, y], x, y - lift, scale)
    return [*art, _rim_names(board)]


def _frame(board: Board) -> Art:
    left, top, width, height = extent(board)
    art = [
        Shape(box(left, top, width, height, 0.4), darker(FRAME, 0.55)),
        Shape(box(left, top, width, height - 0.05, 0.4), lighter(FRAME, 0.2)),
        Shape(box(left + 0.03, top + 0.03, width - 0.06, height - 0.08, 0.38), FRAME),
        Shape(
            box(left + 0.285, top + 0.285, width - 0.57, height - 0.57, 0.25),
            edge=mix(FRAME, GILT, 0.4),
            width=0.02,
        ),
        Shape(
            box(-0.56, -0.57, board.width + 0.12, board.height + 0.13, 0.18),
            style.ASPHALT,
            darker(FRAME, 0.7),
            0.03,
        ),
    ]
    for cell, direction in board.lanes:
        x, y = arrow_spot(board, cell, direction)
        arrow = push_arrow(direction, mix(FRAME, GILT, 0.55))
        art += placed([*halo(arrow, FRAME, 12), *arrow], x, y, 0.0065)
    return art


def _rim_names(board: Board) -> Shape:
    right, bottom = board.width - 1 + _NAMES, board.height - 1 + _NAMES
    columns = (
        lettering(cell_name(x, 0)[0], x, y, 0.25)
        for x in range(board.width)
        for y in (-_NAMES - 0.05, bottom - 0.01)
    )
    rows = (
        lettering(str(y + 1), x, y, 0.24, fit=0.36)
        for y in range(board.height)
        for x in (-_NAMES - 0.01, right + 0.01)
    )
    return Shape(joined([*columns, *rows]), GILT)


_COBBLES = (
    joined([box(-35, -40, 17, 9), box(-15, -40, 12, 9), box(-35, -28, 10, 9), box(20, 20, 15, 9)]),
    joined([box(18, 20, 17, 9), box(3, 20, 12, 9), box(25, 8, 10, 9), box(-35, -40, 15, 9)]),
)


def _streets(streets: Sequence[Spot]) -> Art:
    """Road markings, which the tiles cover once a game is set up."""
    known = set(streets)
    dashes = [
        line([(x + dx * start, y + dy * start), (x + dx * (start + 0.2), y + dy * (start + 0.2))])
        for x, y in streets
        for dx, dy in ((1, 0), (0, 1))
        if (x + dx, y + dy) in known
        for start in (0.15, 0.65)
    ]
    return [
        *repeated([Shape(square(0.88, 0.12), lighter(style.ASPHALT, 0.07))], streets),
        Shape(joined(dashes), None, mix(style.ASPHALT, style.PAVING, 0.55), 0.035),
    ]


def _blocks(sidewalks: Sequence[Spot], plots: Sequence[Spot], landmarks: Sequence[Spot]) -> Art:
    """Kerbs, one paving slab for each square, and roofs and gardens on the plots."""
    top = outline({*sidewalks, *plots, *landmarks}, 0.035, 0.16)
    art = [
        Shape(moved(top, 0.03, 0.07), "#00000070"),
        Shape(moved(top, 0, 0.03), "#9c7f58"),
        Shape(moved(top, 0, -0.055), style.KERB, lighter(style.KERB, 0.6), 0.022),
    ]
    for parity, stone in enumerate((style.PAVING, mix(style.PAVING, style.KERB, 0.25))):
        slab = [
            Shape(box(-0.44, -0.49, 0.88, 0.87, 0.09), stone),
            Shape(moved(_COBBLES[parity], 0, 0, 0.01), mix(stone, style.KERB, 0.42)),
        ]
        art += repeated(slab, [(x, y) for x, y in sidewalks if (x + y) % 2 == parity])
    lawn = outline({*plots, *landmarks}, 0.025, 0.12)
    art.append(Shape(moved(lawn, 0, -0.055), style.LAWN, darker(style.LAWN, 0.2), 0.025))
    kinds = scenery()
    for number, kind in enumerate(kinds):
        art += repeated(placed(kind, 0, -0.055, 0.0104), _share(plots, number, len(kinds)))
    return art


def _share(plots: Sequence[Spot], kind: int, kinds: int) -> list[Spot]:
    """The plots of one kind of scenery: neighbours differ, and a town always looks the same."""
    return [(x, y) for x, y in plots if (x + 2 * y + 2 + x // 10 + y // 10) % kinds == kind]
