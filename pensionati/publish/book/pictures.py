"""The rulebook's pictures, as inline SVG in which the town and each piece are drawn only once."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

import numpy as np
from markupsafe import Markup

from pensionati.drawing.board.marks import mark_svgs, marks_of
from pensionati.drawing.board.placement import pieces
from pensionati.drawing.board.town import extent, town_svg
from pensionati.drawing.figures.still import paint_position
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.drawing.pieces.sprites import Sprite, mark_sprite, sprite_svg
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape
from pensionati.drawing.primitives.figure import figure_png, new_figure
from pensionati.drawing.primitives.svg import ONE_CELL, Extent, frame, square_svg
from pensionati.engine.history.events import Event
from pensionati.engine.state.position import Position
from pensionati.publish.book.examples import WorkedExample
from pensionati.town.board import Board
from pensionati.town.cells import cell_name, cell_pos

_WIDE, _TALL = 5, 3
"""The least that a picture shows of the town, in cells."""
_UPRIGHT = {"up", "down"}
_RIM = 0.5
"""The room for the names of the rows and columns."""
_VEIL = Markup('<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" fill="#fff" opacity=".55"/>')
_PARTS = re.compile(r'<svg[^>]*(viewBox="[^"]*")[^>]*>.*?</defs>(.*)</svg>', re.DOTALL)


def window(example: WorkedExample) -> Extent:
    """The part of the town that shows an example. A push needs the frame at its lane's ends."""
    board = example.before.board
    columns, rows = zip(*map(cell_pos, example.cells), strict=True)
    signs = int(any(event.kind in ("attacked", "parried", "lost") for event in example.events))
    left, width = _span(min(columns), max(columns) + signs, _WIDE, board.width)
    top, height = _span(min(rows) - signs, max(rows), _TALL, board.height)
    # A sign stands above and to the right of its pawn, which at the town's edge is on the frame.
    above, beside = signs * (min(rows) == 0), signs * (max(columns) == board.width - 1)
    top, height, width = top - above / 2, height + above / 2, width + beside / 2
    whole = extent(board)
    for event in example.events:
        if event.kind == "pushed" and (len(set(rows)) > 1 or _UPRIGHT & {*example.move.words}):
            top, height = whole[1::2]
        elif event.kind == "pushed":
            left, width = whole[::2]
    return left, top, width, height


def _span(low: int, high: int, least: int, size: int) -> tuple[float, float]:
    length = min(max(high - low + 1, least), size)
    start = max(0, min(low - (length - (high - low + 1)) // 2, size - length))
    return start - 0.55, length + 0.1


@dataclass(frozen=True)
class _ArtByLook:
    art: Art = field(compare=False)
    look: tuple[object, ...]


def _look(shape: Shape) -> object:
    outline = (np.asarray(it).tobytes() for it in (shape.path.vertices, shape.path.codes))
    pixels = shape.image and (shape.image.size, shape.image.tobytes())
    return *outline, shape.fill, shape.edge, shape.width, shape.dashes, pixels


@lru_cache(maxsize=64)
def _drawn(it: _ArtByLook, side: float) -> str:
    """One variant's book has nearly the same icons as the next one's."""
    return square_svg(it.art, 1 / side)


class Pictures:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._ids: dict[str, int] = {}

    def symbols(self) -> Markup:
        """All that the pictures so far refer to. Their lettering is outlines, never text."""
        parts = []
        for svg, id in self._ids.items():
            found = _PARTS.search(svg)
            assert found
            parts.append(f'<symbol id="p{id}" {found[1]}>{found[2]}</symbol>')
        return Markup("".join(parts))

    def sprite(self, sprite: Sprite, label: str = "") -> Markup:
        area = (0, 0, *sprite.size)
        return _svg(area, self._use(sprite_svg(sprite), area), label, "piece")

    def art(self, art: Art, side: float, label: str = "") -> Markup:
        """Art that lies in a square around the origin."""
        svg = _drawn(_ArtByLook(art, tuple(map(_look, art))), side)
        return _svg(ONE_CELL, self._use(svg, ONE_CELL), label, "piece")

    def town(self, position: Position, label: str) -> Markup:
        area = extent(position.board)
        return _svg(area, self._scene(position, area), label, "town")

    def example(self, example: WorkedExample, label: str) -> list[Markup]:
        """The move drawn on the position before it, and the position after if that differs."""
        before, after, area = example.before, example.after, window(example)
        views = [self._scene(before, area, example, example.events)]
        if (before.street, before.pawns) != (after.street, after.pawns):
            views.append(self._scene(after, area, example))
        left, top, width, height = area
        crop = Markup('<svg x="{:g}" y="{:g}" width="{:g}" height="{:g}" viewBox="{}">{}</svg>')
        outer = (left - _RIM, top - _RIM, width + _RIM, height + _RIM)
        names = _names(before.board, area)
        return [
            _svg(outer, crop.format(*area, _numbers(area), view) + names, label, "scene")
            for view in views
        ]

    def _scene(
        self,
        position: Position,
        area: Extent,
        example: WorkedExample | None = None,
        events: tuple[Event, ...] = (),
    ) -> Markup:
        """The town and its pieces. Tiles that play no part in an example lie under a veil."""
        board, (left, top, width, height) = position.board, area
        idle: list[Markup] = []
        tiles: list[Markup] = []
        pawns: list[Markup] = []
        for name, sprite, x, y, scale in pieces(position):
            if left < x < left + width and top < y < top + height:
                involved = example and name in example.cells
                layer = pawns if sprite.kind == "pawn" else tiles if involved else idle
                layer.append(self._piece(sprite, x, y, scale))
        if example:
            idle.append(_VEIL.format(*area))
        barred = example.barred if example else ()
        marks = [self._piece(mark_sprite("blocked"), *cell_pos(cell), 1) for cell in barred]
        if events:
            overlay = overlay_svg(board, partial(paint_events, board=board, events=events))
            marks.append(self._use(overlay, extent(board)))
        town = self._use(town_svg(board, self.lang), extent(board))
        # The whole town has the marks of the printed board, whichever colours are playing.
        marked = marks_of(position if example else position.rules)
        signs = mark_svgs(board, marked, self.lang, position.pawns.values())
        under, over = (self._use(svg, extent(board)) if svg else Markup() for svg in signs)
        return Markup().join([town, *idle, *tiles, under, *marks, *pawns, over])

    def _piece(self, sprite: Sprite, x: float, y: float, scale: float) -> Markup:
        return self._use(sprite_svg(sprite), (x - scale / 2, y - scale / 2, scale, scale))

    def _use(self, svg: str, area: Extent) -> Markup:
        id = self._ids.setdefault(svg, len(self._ids))
        use = Markup('<use href="#p{}" x="{:g}" y="{:g}" width="{:g}" height="{:g}"/>')
        return use.format(id, *area)


def _numbers(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:g}" for number in numbers)


def _svg(area: Extent, content: Markup, label: str, kind: str) -> Markup:
    named = Markup('role="img" aria-label="{}"' if label else 'aria-hidden="true"').format(label)
    svg = Markup('<svg class="{}" viewBox="{}" style="--cells:{:g}" {}>{}</svg>')
    return svg.format(kind, _numbers(area), area[2], named, content)


def _names(board: Board, area: Extent) -> Markup:
    left, top, width, height = area
    # Set large and scaled down: a browser may have a least size for lettering.
    text = Markup('<text transform="translate({:g} {:g}) scale(.02)">{}</text>')
    columns = (x for x in range(board.width) if left < x < left + width)
    rows = (y for y in range(board.height) if top < y < top + height)
    names = [text.format(x, top - 0.15, cell_name(x, 0)[0]) for x in columns]
    return Markup().join(names + [text.format(left - 0.26, y + 0.1, y + 1) for y in rows])


def examples_png(examples: Mapping[str, WorkedExample], lang: str) -> bytes:
    """For a notebook: each example under its title, three to a row, or a long one alone."""
    rows: list[list[str]] = []
    for title, example in examples.items():
        long = window(example)[2] > 8
        if long or not rows or len(rows[-1]) == 3:
            rows.append([title] * (3 if long else 1))
        else:
            rows[-1].append(title)
    figure = new_figure(7.68, 1.85 * len(rows))
    top = 1 - 0.17 / len(rows)
    grid = figure.add_gridspec(
        len(rows), 3, left=0.02, right=0.98, bottom=0.015, top=top, wspace=0.06, hspace=0.25
    )
    for y, row in enumerate(rows):
        for title in dict.fromkeys(row):
            x, example = row.index(title), examples[title]
            ax = figure.add_subplot(grid[y, x : x + row.count(title)])
            paint_position(ax, example.before, lang)
            paint_events(ax, example.before.board, example.events)
            frame(ax, window(example))
            ax.set_title(title, color=style.INK, fontsize=10, parse_math=False)
    return figure_png(figure)
