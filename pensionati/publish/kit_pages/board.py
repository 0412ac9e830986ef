"""The board at the tiles' scale, spread over as many pages as it takes."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import atan2, ceil, degrees

from pensionati.drawing.board.buildings import (
    HOME_GREEN,
    POST_BLUE,
    post_office,
    retirement_home,
    scenery,
)
from pensionati.drawing.board.marks import mark_art, marks_of
from pensionati.drawing.pieces.sprites import push_arrow
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, placed, repeated, turned
from pensionati.drawing.primitives.geometry import (
    Point,
    Spot,
    box,
    curve,
    disc,
    joined,
    line,
    outline,
    square,
)
from pensionati.drawing.primitives.svg import Extent
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.rules.rules import Rules
from pensionati.publish.kit_pages.page import (
    BLACK,
    GREY,
    HAIRLINE,
    TILE,
    KitSettings,
    Label,
    Piece,
    PrintedPage,
    line_drawing,
)
from pensionati.town.board import Board
from pensionati.town.cells import DIRECTIONS, cell_name, cell_pos

CELL = TILE
"""Pushed tiles touch, so with longer cells a lane's tiles would creep out of line."""
CLEARANCE = 1.5
"""What the kerb gives up on each side of a street, so that tiles slide freely."""
FRAME = 12.0
OVERLAP = 10.0
_MARK = 4.0
"""The room around the board's part of a page for cut marks and neighbours' numbers."""
_ROAD = "#c9c8cf"


def board_grid(board: Board, kit: KitSettings) -> tuple[list[Point], list[Point]]:
    """Where the columns and the rows of pages start and end, from the frame's corner."""
    _, _, width, height = kit.paper.body
    upright = {cell_pos(cell)[0] for cell, way in board.lanes if way == "down"}
    level = {cell_pos(cell)[1] for cell, way in board.lanes if way == "right"}
    columns = _split(board.width, upright, width, kit.scale)
    return columns, _split(board.height, level, height, kit.scale)


def _split(cells: int, lanes: set[int], room: float, scale: float) -> list[Point]:
    """The fewest pages. If it can, a seam keeps off a lane, where it would catch every tile."""
    most = room - 2 * _MARK - OVERLAP
    seams, end = [OVERLAP / 2], (cells * CELL + 2 * FRAME) * scale - OVERLAP / 2
    clear = [(FRAME + (at + 0.5) * CELL) * scale for at in range(cells) if at not in lanes]
    for after in range(ceil((end - seams[0]) / most) - 1, 0, -1):
        even = seams[-1] + (end - seams[-1]) / (after + 1)
        possible = [at for at in clear if end - after * most <= at <= seams[-1] + most]
        seams.append(min(((abs(at - even), at) for at in possible), default=(0, even))[1])
    return [(start - OVERLAP / 2, stop + OVERLAP / 2) for start, stop in pairwise([*seams, end])]


def board_pages(rules: Rules, kit: KitSettings) -> Iterator[PrintedPage]:
    columns, rows = board_grid(rules.board, kit)
    total, (_, top, _, _) = len(columns) * len(rows), kit.paper.body
    width, height = board_size(rules.board, kit)
    # Just inside the window, so that the whole of the line is printed.
    rim = box(HAIRLINE, HAIRLINE, width - 2 * HAIRLINE, height - 2 * HAIRLINE)
    cut_line = Shape(rim, None, BLACK, 0.2)
    for at, ((north, south), (west, east)) in enumerate(product(rows, columns)):
        row, column = divmod(at, len(columns))
        place = {"number": at + 1, "total": total, "row": row + 1, "column": column + 1}
        page = PrintedPage(kit.paper, kit.say("kit.board.title", **place))
        window = ((kit.paper.width - east + west) / 2, top + _MARK, east - west, south - north)
        art = [*_part(rules, kit, (west, north, east - west, south - north)), cut_line]
        page.cropped = placed(art, window[0] - west, window[1] - north), window
        neighbours = {
            "left": at if column else 0,
            "up": at + 1 - len(columns) if row else 0,
            "right": at + 2 if column + 1 < len(columns) else 0,
            "down": at + 1 + len(columns) if row + 1 < len(rows) else 0,
        }
        for side, neighbour in neighbours.items():
            if neighbour:
                _add_join(page, window, side, neighbour, kit)
        yield page


def board_size(board: Board, kit: KitSettings) -> Point:
    frame = 2 * FRAME * kit.scale
    return board.width * kit.tile + frame, board.height * kit.tile + frame


def board_piece(rules: Rules, kit: KitSettings) -> Piece:
    """The board in one piece."""
    size = board_size(rules.board, kit)
    return Piece(*size, _part(rules, kit, (0, 0, *size)), [])


def _part(rules: Rules, kit: KitSettings, part: Extent) -> Art:
    """The town at the kit's size, with the frame's corner at the origin."""
    origin, (left, top, width, height) = FRAME + CELL / 2, (mm / kit.scale for mm in part)
    art = _town(rules, kit, (left - origin, top - origin, width, height))
    return placed(art, origin * kit.scale, origin * kit.scale, kit.scale)


def _add_join(
    page: PrintedPage, window: Extent, side: str, neighbour: int, kit: KitSettings
) -> None:
    """Both pages have the same targets on the line of their join. The later one is cut there."""
    left, top, width, height = window
    upright, cut = side in ("left", "right"), side in ("left", "up")
    start, length = (top, height) if upright else (left, width)
    low, size = (left, width) if upright else (top, height)
    edge, inwards = (low, 1) if cut else (low + size, -1)

    def spot(along: float, depth: float = OVERLAP / 2) -> Point:
        across = edge + inwards * depth
        return (across, start + along) if upright else (start + along, across)

    cross = joined([line([(-3, 0), (3, 0)]), line([(0, -3), (0, 3)])])
    target = [Shape(disc(0, 0, 1.8), style.WHITE, BLACK, HAIRLINE), Shape(cross, None, BLACK, 0.2)]
    clear = min(FRAME + CELL / 2, length / 3)
    for along in (clear, length - clear):
        page.art += placed(target, *spot(along))
    page.rule((spot(-_MARK), spot(-0.5)), (spot(length + 0.5), spot(length + _MARK)))
    if cut:
        page.rule((spot(0), spot(length)))
    words = kit.say("kit.board.cut" if cut else "kit.board.under", sheet=neighbour)
    x, y = spot(length / 2, -1.2 if cut else -3)
    page.labels.append(Label(words, x, y, 2.4, align="center", angle=90 * upright))


def _town(rules: Rules, kit: KitSettings, part: Extent) -> Art:
    """The town with the centre of a1 at the origin, less the details that lie outside a part."""
    board, saving = rules.board, kit.ink_saving
    left, top, width, height = part
    built: set[Spot] = set()
    near: dict[str | None, list[Point]] = {"street": [], "sidewalk": [], "building": []}
    for column, row in product(range(board.width), range(board.height)):
        kind = board.kind(cell_name(column, row))
        if kind != "street":
            built.add((column, row))
        if -CELL < column * CELL - left < width + CELL and -CELL < row * CELL - top < height + CELL:
            near.setdefault(kind, []).append((column * CELL, row * CELL))

    def tone(colour: str) -> str | None:
        return None if saving else colour

    kerb = BLACK if saving else style.darker(style.KERB, 0.55)
    faint = GREY if saving else style.darker(style.KERB, 0.15)
    blocks = [Shape(outline(built, CLEARANCE / CELL, 0.1), tone(style.KERB), kerb, 0.3 / CELL)]
    slab = square(CELL - 2 * CLEARANCE - 2, 2)
    bay = Shape(square(CELL - 8, 2), None, GREY if saving else style.WHITE, 0.2, (1, 2))
    art = [
        *_frame(board, saving),
        *placed(blocks, scale=CELL),
        *repeated([bay], near["street"]),
        *repeated([Shape(slab, tone(style.PAVING), faint, 0.2)], near["sidewalk"]),
    ]
    plots = scenery()
    for x, y in near["building"]:
        # Scenery is only decoration, so to save ink a plot is just crossed out.
        if saving:
            art += placed([Shape(curve("M -9 -9 L 9 9 M -9 9 L 9 -9"), None, GREY, 0.2)], x, y)
        else:
            plot = plots[round((x + 2 * y) / CELL + 2) % len(plots)]
            art += placed([Shape(slab, style.LAWN), *placed(plot, scale=0.265)], x, y)
    for cell, front in (
        (board.post, post_office(kit.say("drawing.sign.post"))),
        (board.home, retirement_home(kit.say("drawing.sign.home"))),
    ):
        x, y = cell_pos(cell)
        building = placed(front, x * CELL, y * CELL + 1.8, 0.205)
        # The sign stays dark, under its white lettering.
        art += line_drawing(building, dark=0.4) if saving else building
    under, over = mark_art(board, marks_of(rules), kit.lang, printed=True)
    return art + kit.inked_marks(placed(under + over, scale=CELL)) + _doors(rules, saving)


def _frame(board: Board, saving: bool) -> Art:
    """The rim with the cells' names. Each lane runs on through it, under an arrow."""
    width, height, corner = board.width * CELL, board.height * CELL, -CELL / 2
    art: Art = []
    wide = CELL + 2 * CLEARANCE
    if not saving:
        edge = corner - CLEARANCE
        art.append(Shape(box(edge, edge, width + 2 * CLEARANCE, height + 2 * CLEARANCE), _ROAD))
    beyond = (CELL + FRAME) / 2
    arrows: Art = []
    for cell, direction in board.lanes:
        (x, y), (dx, dy) = cell_pos(cell), DIRECTIONS[direction]
        x_at, y_at = x * CELL - dx * beyond, y * CELL - dy * beyond
        across, down = (FRAME - 1, wide) if dx else (wide, FRAME - 1)
        if not saving:
            art.append(Shape(box(x_at - across / 2, y_at - down / 2, across, down), _ROAD))
        arrow = push_arrow(direction, BLACK if saving else style.FRAME)
        for side in (-9, 9):
            arrows += placed(arrow, x_at + side * abs(dy), y_at + side * abs(dx), 0.13)
    names = [
        lettering(cell_name(x, 0)[0], x * CELL, y, 3.6)
        for x in range(board.width)
        for y in (-beyond - 0.8, height - CELL + beyond)
    ] + [
        lettering(str(y + 1), x, y * CELL, 3.4)
        for y in range(board.height)
        for x in (-beyond - 0.3, width - CELL + beyond + 0.3)
    ]
    return [*art, *arrows, Shape(joined(names), BLACK if saving else style.FRAME)]


def _doors(rules: Rules, saving: bool) -> Art:
    """An arrowhead on each square that the post office opens on, or that the home is entered by."""
    town, art = rules.town, []
    doors = [(town.post, to, to, POST_BLUE) for to, _ in town.steps[town.post]]
    doors += [(at, town.home, at, HOME_GREEN) for at in town.graph[town.home]]
    for start, end, on, paint in doors:
        (x1, y1), (x2, y2), (x, y) = map(cell_pos, (start, end, on))
        head = [Shape(curve("M -1.5 -2.6 L 2 0 L -1.5 2.6 Z"), BLACK if saving else paint)]
        pull = 9 if on == start else -9
        spot = x * CELL + (x2 - x1) * pull, y * CELL + (y2 - y1) * pull
        art += placed(turned(head, degrees(atan2(y2 - y1, x2 - x1))), *spot)
    return art
