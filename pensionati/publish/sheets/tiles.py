"""The sheets of tiles: printed on both sides, or on one and folded over."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil

from pensionati.drawing.primitives.shapes import Point, placed, turned
from pensionati.drawing.primitives.style import ink_on
from pensionati.engine.state.tiles import Deck, Tile
from pensionati.publish.sheets.faces import BLEED, TILE, back_art, front_art
from pensionati.publish.sheets.ink import BLACK
from pensionati.publish.sheets.page import Job, Label, PrintedPage, fitted

_PITCH = TILE + 2 * BLEED
_MARK = 4.0
"""How far the outer cut marks reach beyond the bleed."""
_CLEAR = 1.0
"""Between a tile's corner and its marks, so that none shows on a tile that is cut true."""
_GUTTER = 2.5
"""On each side of a fold, which card never takes sharply."""


def duplex_pages(deck: Deck, job: Job, offset: Point) -> Iterator[PrintedPage]:
    """Fronts and backs in turn, for a sheet that is flipped on its long edge."""
    _, top, _, height = job.paper.body
    rows = int((height - 2 * _MARK) // _PITCH)
    first = top + (height - (rows - 1) * _PITCH) / 2
    sheets = _sheets(deck, job, rows)
    for number, tiles in enumerate(sheets, 1):
        counts = {"number": number, "total": len(sheets)}
        fronts = PrintedPage(job.paper, job.say("kit.tiles.fronts", **counts), two_sided=True)
        backs = PrintedPage(job.paper, job.say("kit.tiles.backs", **counts), two_sided=True)
        spots = _spots(len(tiles), job, first)
        _add_fronts(fronts, tiles, spots, job)
        for tile, (x, y) in zip(tiles, spots, strict=True):
            _add_back(backs, tile, (job.paper.width - x + offset[0], y + offset[1]), job)
        yield from (fronts, backs)


def folded_pages(deck: Deck, job: Job) -> Iterator[PrintedPage]:
    """Fronts above a fold, and their backs upside down below it."""
    left, top, width, height = job.paper.body
    fold = top + height / 2
    sheets = _sheets(deck, job, int((height / 2 - _MARK - _GUTTER) // _PITCH))
    for number, tiles in enumerate(sheets, 1):
        page = PrintedPage(job.paper, job.say("kit.tiles.folded", number=number, total=len(sheets)))
        rows = ceil(len(tiles) / _columns(job))
        spots = _spots(len(tiles), job, fold - _GUTTER - (rows - 0.5) * _PITCH)
        _add_fronts(page, tiles, spots, job, foot=fold - 0.5)
        for tile, (x, y) in zip(tiles, spots, strict=True):
            _add_back(page, tile, (x, 2 * fold - y), job, upside_down=True)
        page.rule(((left, fold), (left + width, fold)), dashed=True)
        page.labels.append(Label(job.say("kit.tiles.fold"), left, fold + 2.1, 1.9))
        yield page


def _columns(job: Job) -> int:
    return int((job.paper.body[2] - 2 * _MARK) // _PITCH)


def _sheets(deck: Deck, job: Job, rows: int) -> list[Sequence[Tile]]:
    each = rows * _columns(job)
    return [deck.tiles[start : start + each] for start in range(0, len(deck), each)]


def _spots(count: int, job: Job, first_row: float) -> list[Point]:
    columns = _columns(job)
    first = (job.paper.width - (columns - 1) * _PITCH) / 2
    return [
        (first + at % columns * _PITCH, first_row + at // columns * _PITCH) for at in range(count)
    ]


def _add_fronts(
    page: PrintedPage, tiles: Sequence[Tile], spots: list[Point], job: Job, foot: float = 1e3
) -> None:
    for tile, spot in zip(tiles, spots, strict=True):
        page.art += placed(front_art(tile, job.lang, job.ink_saving), *spot)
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
    page: PrintedPage, tile: Tile, spot: Point, job: Job, upside_down: bool = False
) -> None:
    (x, y), way, angle = spot, -1 if upside_down else 1, 180 * upside_down
    page.art += placed(turned(back_art(tile, job.lang, job.ink_saving), angle), x, y)
    # The id finds the tile in the designer's spreadsheet.
    id, ink = f"#{tile.id}", BLACK if job.ink_saving else ink_on(tile.colour)
    size = fitted(id, 8, 2)
    page.labels.append(Label(id, x + way * 12.6, y - way * 9.4, size, False, "right", ink, angle))
