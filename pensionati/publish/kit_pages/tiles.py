"""A printed tile's two faces, and the sheets of them: two-sided, or one-sided and folded over."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil

from pensionati.drawing.pieces.icons import action_icon, symbol, vehicle_art
from pensionati.drawing.pieces.sprites import push_arrow
from pensionati.drawing.primitives.art import Art, Shape, placed, turned
from pensionati.drawing.primitives.geometry import Point, box, disc, square
from pensionati.drawing.primitives.style import FRAME, INK, KERB, PAPER, WHITE, ink_on, paint_of
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.moves.questions import ALIGHT, AnswerKind
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import Tile
from pensionati.publish.kit_pages.page import (
    BLACK,
    KitSettings,
    Label,
    PrintedPage,
    fitted,
    line_drawing,
    printable,
)
from pensionati.publish.passages import tile_action
from pensionati.words import say

TILE = 30.0
BLEED = 3.0
"""How far the colour runs past the cut, so that a cut or a printer may be that far out."""
_BAND = -6.8
"""The foot of the strip on which a back repeats its front."""
_SAFE = TILE - 4


def front_art(tile: Tile, lang: str, ink_saving: bool) -> Art:
    """Nothing but the vehicle and its colour: a number would give the back away."""
    colour = tile.colour
    vehicle = placed(vehicle_art(tile.vehicle, colour), 0, 4.6, 0.28)
    if not ink_saving:
        sign = [symbol(colour, -8.6, -8.6, 3.4, ink_on(colour))] if colour else []
        return [Shape(square(TILE + 2 * BLEED), paint_of(colour)), *vehicle, *sign]
    art = line_drawing(vehicle)
    if colour:
        name = lettering(say(f"colour.{colour}", lang), 12.6, -9, 2, fit=15, anchor=1, bold=False)
        art += [symbol(colour, -8.4, -8.4, 3.6, BLACK), Shape(name, BLACK)]
    return art


def back_art(tile: Tile, lang: str, ink_saving: bool, bleed: float = BLEED) -> Art:
    """The action and the money, under a reminder of the front, so that a hand lies still."""
    colour, edge = tile.colour, TILE / 2 + bleed
    name = printable(say("book.action", lang, action=tile.action))
    art = placed(vehicle_art(tile.vehicle, colour), 0, -9.6, 0.088)
    if tile.steps:
        art += placed(action_icon(tile.action, lang), -5.5, -0.6, 0.165)
        art.append(Shape(lettering(str(tile.steps), 5, -0.6, 8, fit=11), INK))
    else:
        art += placed(action_icon(tile.action, lang), 0, -0.8, 0.155)
    art += [
        Shape(lettering(name, 0, 6.3, 1.7, fit=_SAFE, bold=False), INK),
        Shape(lettering(say("book.sum", lang, low=tile.money), 0, 10.7, 3.8, fit=_SAFE), INK),
    ]
    if ink_saving:
        art = line_drawing(art)
    else:
        art.insert(0, Shape(box(-edge, -edge, 2 * edge, edge + _BAND), paint_of(colour)))
    if colour:
        art.append(symbol(colour, -10, -10.2, 2.2, BLACK if ink_saving else ink_on(colour)))
    return art


def back_face(tile: Tile, lang: str) -> Art:
    """A back as it looks once it is cut out."""
    cut = square(TILE)
    return [Shape(cut, WHITE), *back_art(tile, lang, False, 0), Shape(cut, None, INK, 0.4)]


def move_icon(kind: MoveKind, rules: Rules, lang: str) -> Art:
    """A sign for a kind of move, in hundredths of a cell."""
    name, declared = kind.name, rules.referee.actions
    if name in declared:
        return action_icon(declared[name], lang)
    if name in ("push", ALIGHT.name):
        return placed(push_arrow("right" if name == "push" else "down", FRAME), scale=1.1)
    if name in ("taxi", "bus") or tile_action(kind, rules) == name:
        return action_icon(name, lang)
    initial = "?" if isinstance(kind, AnswerKind) else printable(name[0].upper())
    sign = lettering("−1" if name == "yield" else initial, 0, 0, 26, fit=46)
    return [Shape(disc(0, 0, 32), PAPER, KERB, 3), Shape(sign, INK)]


_PITCH = TILE + 2 * BLEED
_MARK = 4.0
"""How far the outer cut marks reach beyond the bleed."""
_CLEAR = 1.0
"""Between a tile's corner and its marks, so that none shows on a tile that is cut true."""
_GUTTER = 2.5
"""On each side of a fold, which card never takes sharply."""


def duplex_pages(deck: Sequence[Tile], kit: KitSettings, offset: Point) -> Iterator[PrintedPage]:
    """Fronts and backs in turn, for a sheet that is flipped on its long edge."""
    _, top, _, height = kit.paper.body
    rows = int((height - 2 * _MARK) // _PITCH)
    first = top + (height - (rows - 1) * _PITCH) / 2
    sheets = _sheets(deck, kit, rows)
    for number, tiles in enumerate(sheets, 1):
        counts = {"number": number, "total": len(sheets)}
        fronts = PrintedPage(kit.paper, kit.say("kit.tiles.fronts", **counts), two_sided=True)
        backs = PrintedPage(kit.paper, kit.say("kit.tiles.backs", **counts), two_sided=True)
        spots = _spots(len(tiles), kit, first)
        _add_fronts(fronts, tiles, spots, kit)
        for tile, (x, y) in zip(tiles, spots, strict=True):
            _add_back(backs, tile, (kit.paper.width - x + offset[0], y + offset[1]), kit)
        yield from (fronts, backs)


def folded_pages(deck: Sequence[Tile], kit: KitSettings) -> Iterator[PrintedPage]:
    """Fronts above a fold, and their backs upside down below it."""
    left, top, width, height = kit.paper.body
    fold = top + height / 2
    sheets = _sheets(deck, kit, int((height / 2 - _MARK - _GUTTER) // _PITCH))
    for number, tiles in enumerate(sheets, 1):
        page = PrintedPage(kit.paper, kit.say("kit.tiles.folded", number=number, total=len(sheets)))
        rows = ceil(len(tiles) / _columns(kit))
        spots = _spots(len(tiles), kit, fold - _GUTTER - (rows - 0.5) * _PITCH)
        _add_fronts(page, tiles, spots, kit, foot=fold - 0.5)
        for tile, (x, y) in zip(tiles, spots, strict=True):
            _add_back(page, tile, (x, 2 * fold - y), kit, upside_down=True)
        page.rule(((left, fold), (left + width, fold)), dashed=True)
        page.labels.append(Label(kit.say("kit.tiles.fold"), left, fold + 2.1, 1.9))
        yield page


def _columns(kit: KitSettings) -> int:
    return int((kit.paper.body[2] - 2 * _MARK) // _PITCH)


def _sheets(deck: Sequence[Tile], kit: KitSettings, rows: int) -> list[Sequence[Tile]]:
    each = rows * _columns(kit)
    return [deck[start : start + each] for start in range(0, len(deck), each)]


def _spots(count: int, kit: KitSettings, first_row: float) -> list[Point]:
    columns = _columns(kit)
    first = (kit.paper.width - (columns - 1) * _PITCH) / 2
    return [
        (first + at % columns * _PITCH, first_row + at // columns * _PITCH) for at in range(count)
    ]


def _add_fronts(
    page: PrintedPage,
    tiles: Sequence[Tile],
    spots: list[Point],
    kit: KitSettings,
    foot: float = 1e3,
) -> None:
    for tile, spot in zip(tiles, spots, strict=True):
        page.art += placed(front_art(tile, kit.lang, kit.ink_saving), *spot)
    # Marks at every corner, since those in the margin go with the first strip that is cut off.
    taken = {(round(x), round(y)) for x, y in spots}
    marks = []
    for (x, y), dx, dy in product(spots, (-1, 1), (-1, 1)):
        across, down = (
            BLEED + _MARK * ((round(beside[0]), round(beside[1])) not in taken)
            for beside in ((x + dx * _PITCH, y), (x, y + dy * _PITCH))
        )
        cx, cy = x + dx * TILE / 2, y + dy * TILE / 2
        marks.append(((cx + dx * _CLEAR, cy), (cx + dx * across, cy)))
        marks.append(((cx, cy + dy * _CLEAR), (cx, min(cy + dy * down, foot))))
    page.rule(*marks)


def _add_back(
    page: PrintedPage, tile: Tile, spot: Point, kit: KitSettings, upside_down: bool = False
) -> None:
    (x, y), way, angle = spot, -1 if upside_down else 1, 180 * upside_down
    page.art += placed(turned(back_art(tile, kit.lang, kit.ink_saving), angle), x, y)
    # The id finds the tile in the designer's spreadsheet.
    id, ink = f"#{tile.id}", BLACK if kit.ink_saving else ink_on(tile.colour)
    size = fitted(id, 8, 2)
    page.labels.append(Label(id, x + way * 12.6, y - way * 9.4, size, False, "right", ink, angle))
