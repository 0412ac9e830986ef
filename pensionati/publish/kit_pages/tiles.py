"""A printed tile's two faces, and the sheets of them: two-sided, or one-sided and folded over."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil

from pensionati.drawing.pieces.icons import action_icon, symbol, vehicle_art
from pensionati.drawing.pieces.sprites import push_arrow
from pensionati.drawing.primitives.art import Art, Shape, picture_shape, placed, turned
from pensionati.drawing.primitives.geometry import Point, box, disc, square
from pensionati.drawing.primitives.style import FRAME, INK, KERB, PAPER, WHITE, ink_on, paint_of
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.moves.questions import ALIGHT, AnswerKind
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import Tile
from pensionati.publish.kit_pages.page import (
    BLACK,
    TILE,
    KitSettings,
    Label,
    Piece,
    PrintedPage,
    fitted,
    line_drawing,
    printable,
)
from pensionati.publish.passages import tile_action
from pensionati.words import say

BLEED = 3.0
"""How far the colour runs past the cut, so that a cut or a printer may be that far out."""
_BAND = -6.8
"""The foot of the strip on which a back repeats its front."""
_SAFE = TILE - 4
_PICTURE_DOTS = 600


def front_art(tile: Tile, lang: str, ink_saving: bool, bleed: float = BLEED) -> Art:
    """Nothing but the vehicle and its colour: a number or a picture would give the back away."""
    colour = tile.colour
    vehicle = placed(vehicle_art(tile.vehicle, colour), 0, 4.6, 0.28)
    if not ink_saving:
        sign = [symbol(colour, -8.6, -8.6, 3.4, ink_on(colour))] if colour else []
        return [Shape(square(TILE + 2 * bleed), paint_of(colour)), *vehicle, *sign]
    art = line_drawing(vehicle)
    if colour:
        name = lettering(say(f"colour.{colour}", lang), 12.6, -9, 2, fit=15, anchor=1, bold=False)
        art += [symbol(colour, -8.4, -8.4, 3.6, BLACK), Shape(name, BLACK)]
    return art


def back_art(tile: Tile, lang: str, ink_saving: bool, bleed: float = BLEED) -> Art:
    """The action and the money, under a reminder of the front, so that a hand lies still."""
    colour, edge = tile.colour, TILE / 2 + bleed
    art = placed(vehicle_art(tile.vehicle, colour), 0, -9.6, 0.088) + _action(tile, lang)
    if ink_saving:
        art = line_drawing(art)
    else:
        art.insert(0, Shape(box(-edge, -edge, 2 * edge, edge + _BAND), paint_of(colour)))
    if colour:
        art.append(symbol(colour, -10, -10.2, 2.2, BLACK if ink_saving else ink_on(colour)))
    return art


def _action(tile: Tile, lang: str) -> Art:
    """A designer's picture takes most of the room, and leaves all that play needs."""
    icon, steps = action_icon(tile.action, lang), str(tile.steps or "")
    name = printable(say("book.action", lang, action=tile.action))
    money = say("book.sum", lang, low=tile.money)
    if tile.picture and tile.picture.data:
        art = [picture_shape(tile.picture.data, -4.4, 1.2, 17.2, 14.4, _PICTURE_DOTS)]
        art += placed(icon, 9.2, -2.4 if steps else 1.2, 0.115)
        words = [lettering(steps, 9.2, 5, 5.2, fit=7.5)] if steps else []
        words += [
            lettering(name, -13, 11.4, 1.7, fit=12, anchor=0, bold=False),
            lettering(money, 13, 11.2, 3.4, fit=13, anchor=1),
        ]
    else:
        art = placed(icon, -5.5, -0.6, 0.165) if steps else placed(icon, 0, -0.8, 0.155)
        words = [lettering(steps, 5, -0.6, 8, fit=11)] if steps else []
        words += [
            lettering(name, 0, 6.3, 1.7, fit=_SAFE, bold=False),
            lettering(money, 0, 10.7, 3.8, fit=_SAFE),
        ]
    return art + [Shape(path, INK) for path in words]


def back_piece(tile: Tile, kit: KitSettings) -> Piece:
    """A back at the kit's size, without its bleed."""
    page = PrintedPage(kit.paper, "")
    _add_back(page, tile, (kit.tile / 2, kit.tile / 2), kit)
    return Piece(kit.tile, kit.tile, page.art, page.labels)


def front_piece(tile: Tile, kit: KitSettings) -> Piece:
    return Piece(kit.tile, kit.tile, _front_at(tile, (kit.tile / 2, kit.tile / 2), kit), [])


def _front_at(tile: Tile, spot: Point, kit: KitSettings) -> Art:
    return placed(front_art(tile, kit.lang, kit.ink_saving, BLEED / kit.scale), *spot, kit.scale)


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


_MARK = 4.0
"""How far the outer cut marks reach beyond the bleed."""
_CLEAR = 1.0
"""Between a tile's corner and its marks, so that none shows on a tile that is cut true."""
_GUTTER = 2.5
"""On each side of a fold, which card never takes sharply."""


def duplex_pages(deck: Sequence[Tile], kit: KitSettings, offset: Point) -> Iterator[PrintedPage]:
    """Fronts and backs in turn, for a sheet that is flipped on its long edge."""
    _, top, _, height = kit.paper.body
    rows = int((height - 2 * _MARK) // _pitch(kit))
    first = top + (height - (rows - 1) * _pitch(kit)) / 2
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
    sheets = _sheets(deck, kit, int((height / 2 - _MARK - _GUTTER) // _pitch(kit)))
    for number, tiles in enumerate(sheets, 1):
        page = PrintedPage(kit.paper, kit.say("kit.tiles.folded", number=number, total=len(sheets)))
        rows = ceil(len(tiles) / _columns(kit))
        spots = _spots(len(tiles), kit, fold - _GUTTER - (rows - 0.5) * _pitch(kit))
        _add_fronts(page, tiles, spots, kit, foot=fold - 0.5)
        for tile, (x, y) in zip(tiles, spots, strict=True):
            _add_back(page, tile, (x, 2 * fold - y), kit, upside_down=True)
        page.rule(((left, fold), (left + width, fold)), dashed=True)
        page.labels.append(Label(kit.say("kit.tiles.fold"), left, fold + 2.1, 1.9))
        yield page


def _pitch(kit: KitSettings) -> float:
    return kit.tile + 2 * BLEED


def _columns(kit: KitSettings) -> int:
    return int((kit.paper.body[2] - 2 * _MARK) // _pitch(kit))


def _sheets(deck: Sequence[Tile], kit: KitSettings, rows: int) -> list[Sequence[Tile]]:
    each = rows * _columns(kit)
    return [deck[start : start + each] for start in range(0, len(deck), each)]


def _spots(count: int, kit: KitSettings, first_row: float) -> list[Point]:
    columns = _columns(kit)
    first = (kit.paper.width - (columns - 1) * _pitch(kit)) / 2
    return [
        (first + at % columns * _pitch(kit), first_row + at // columns * _pitch(kit))
        for at in range(count)
    ]


def _add_fronts(
    page: PrintedPage,
    tiles: Sequence[Tile],
    spots: list[Point],
    kit: KitSettings,
    foot: float = 1e3,
) -> None:
    for tile, spot in zip(tiles, spots, strict=True):
        page.art += _front_at(tile, spot, kit)
    # Marks at every corner, since those in the margin go with the first strip that is cut off.
    taken = {(round(x, 3), round(y, 3)) for x, y in spots}
    marks = []
    for (x, y), dx, dy in product(spots, (-1, 1), (-1, 1)):
        across, down = (
            BLEED + _MARK * ((round(beside[0], 3), round(beside[1], 3)) not in taken)
            for beside in ((x + dx * _pitch(kit), y), (x, y + dy * _pitch(kit)))
        )
        cx, cy = x + dx * kit.tile / 2, y + dy * kit.tile / 2
        marks.append(((cx + dx * _CLEAR, cy), (cx + dx * across, cy)))
        marks.append(((cx, cy + dy * _CLEAR), (cx, min(cy + dy * down, foot))))
    page.rule(*marks)


def _add_back(
    page: PrintedPage, tile: Tile, spot: Point, kit: KitSettings, upside_down: bool = False
) -> None:
    (x, y), way, angle = spot, -1.0 if upside_down else 1.0, 180 * upside_down
    art = back_art(tile, kit.lang, kit.ink_saving, BLEED / kit.scale)
    page.art += placed(turned(art, angle), x, y, kit.scale)
    # The id finds the tile in the designer's spreadsheet.
    id, ink = f"#{tile.id}", BLACK if kit.ink_saving else ink_on(tile.colour)
    size, way = fitted(id, 8, 2) * kit.scale, way * kit.scale
    page.labels.append(Label(id, x + way * 12.6, y - way * 9.4, size, False, "right", ink, angle))
