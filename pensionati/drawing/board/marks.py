"""Marks on the board: named places, one-way lanes, and the cells that a house rule remembers.

A free square has its marks large, and under whatever else is drawn. Where a pawn, a tile or a
building would hide them, they are small signs at its corner, over the pawns.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from matplotlib.axes import Axes

from pensionati.drawing.board.town import extent
from pensionati.drawing.pieces.place_signs import MarkLook, arrow_art, plate_art, sign_art
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, placed
from pensionati.drawing.primitives.geometry import curve
from pensionati.drawing.primitives.style import INK
from pensionati.drawing.primitives.svg import layer_svg
from pensionati.drawing.primitives.text import can_letter, shortened
from pensionati.engine.rules.places import Mark, PlaceTable
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.parts import EVERYONE, Memory
from pensionati.engine.state.position import Position
from pensionati.engine.state.view import memory_as_seen
from pensionati.town.board import Board
from pensionati.town.cells import DIRECTIONS, cell_name, cell_pos
from pensionati.words import Text, say

_MOST_ON_A_SQUARE = 9
_CORNERS = [(0.36, -0.36), (-0.36, -0.36), (0.36, 0.36), (-0.36, 0.36), (0.4, 0.0), (-0.4, 0.0)]


class MarkArt(NamedTuple):
    """In cells, with the centre of a1 at the origin."""

    under: Art
    """For between the tiles and the pawns."""
    over: Art
    """For above the pawns."""


def marks_of(source: Board | Rules | Position, seat: str | None = None) -> list[Mark]:
    """All that the board marks for a seat, for EVERYONE, or by default for a bystander.

    A position leaves out the places of colours that are not playing, and adds what is remembered.
    """
    if isinstance(source, Board):
        return PlaceTable(source, ()).marks
    marks = source.referee.places.marks
    if isinstance(source, Rules):
        return marks
    in_play = [mark for mark in marks if mark.colour in (None, *source.players)]
    return [*in_play, *_remembered(source, seat)]


def _remembered(position: Position, seat: str | None) -> Iterator[Mark]:
    for memory, value in memories_seen(position, seat):
        spots = value if isinstance(value, list | tuple) else [value]
        if memory.icon and all(isinstance(it, str) and position.board.has(it) for it in spots):
            for spot in dict.fromkeys(spots):
                yield Mark(str(spot), memory.name, memory.title, memory.icon, memory.colour)


def memories_seen(position: Position, seat: str | None) -> Iterator[tuple[Memory, object]]:
    """Each declared memory that a seat may see, with its value or else its default."""
    declared = [part for part in position.referee.parts if isinstance(part, Memory)]
    seen = memory_as_seen(position, seat) if declared else {}
    for memory in declared:
        for it in [memory[c] for c in position.players] if memory.by_colour else [memory]:
            if it.key in seen:
                yield it, seen[it.key].value
            elif EVERYONE in (seat, it.seat) or seat == it.seat:
                yield it, it.default


def mark_art(
    board: Board,
    marks: Iterable[Mark],
    lang: str,
    pawns: Iterable[str] = (),
    *,
    printed: bool = False,
) -> MarkArt:
    """The marks, clear of the pawns on some cells.

    In print a mark has its label too, and that of a street cell is repeated on the kerb, where
    no tile covers it.
    """
    return _art(board, *_plain(marks, lang, pawns), printed)


def paint_marks(
    ax: Axes, board: Board, marks: Iterable[Mark], lang: str, pawns: Iterable[str] = ()
) -> None:
    under, over = mark_art(board, marks, lang, pawns)
    for art, layer in ((under, style.TILE_LAYER + 0.1), (over, style.PAWN_LAYER + 0.05)):
        if art:
            add_art(ax, art, layer)


def mark_svgs(
    board: Board, marks: Iterable[Mark], lang: str, pawns: Iterable[str] = ()
) -> tuple[str, str]:
    """SVGs over the town's extent, for under the pawns and for over them. Either may be empty."""
    return _svgs(board, *_plain(marks, lang, pawns))


def mark_key(marks: Iterable[Mark], lang: str, most: int | None = None) -> list[tuple[Art, str]]:
    """A sample of each kind of mark, in a cell around the origin, with its label.

    A figure has room for only so many, and for the beginning of a long label.
    """
    marks = list(marks)
    kinds = {(_look(_merged(mark, marks), lang), " " in mark.spot): None for mark in marks}
    keys = [(_lane_sample(look) if lane else plate_art(look), look.label) for look, lane in kinds]
    if most is None:
        return keys
    if len(keys) > most:
        keys[most - 1 :] = [([], say("drawing.more", lang, count=len(keys) - most + 1))]
    return [(art, shortened(label, 44)) for art, label in keys]


def _merged(mark: Mark, marks: Sequence[Mark]) -> Mark:
    """One line of a key does for all the players' own marks of a kind."""
    alike = [it for it in marks if it.colour and (it.name, it.icon) == (mark.name, mark.icon)]
    if not mark.colour or all(it.colour == mark.colour for it in alike):
        return mark
    label = alike[0].label
    return alike[0]._replace(label=Text("drawing.own_marks", label=label.values.get("part", label)))


_Looks = tuple[tuple[str, MarkLook], ...]


def _look(mark: Mark, lang: str) -> MarkLook:
    label = " ".join(mark.label.render(lang).split())
    label = label if can_letter(label) else mark.name
    return MarkLook(mark.icon if can_letter(mark.icon) else "", label, mark.colour)


def _plain(marks: Iterable[Mark], lang: str, pawns: Iterable[str]) -> tuple[_Looks, frozenset[str]]:
    looks = tuple((mark.spot, _look(mark, lang)) for mark in marks)
    return looks, frozenset(pawns).intersection(spot for spot, _ in looks)


@lru_cache(maxsize=64)
def _svgs(board: Board, looks: _Looks, covered: frozenset[str]) -> tuple[str, str]:
    def svg(art: Art) -> str:
        return layer_svg(extent(board), lambda ax: add_art(ax, art, 0)) if art else ""

    under, over = _art(board, looks, covered, False)
    return svg(under), svg(over)


@lru_cache(maxsize=64)
def _art(board: Board, looks: _Looks, covered: frozenset[str], printed: bool) -> MarkArt:
    cells: dict[str, list[MarkLook]] = {}
    lanes: dict[frozenset[str], list[tuple[str, MarkLook]]] = {}
    for spot, look in looks:
        if lane := board.lane(spot):
            lanes.setdefault(frozenset(lane), []).append((spot, look))
        else:
            cells.setdefault(spot, []).append(look)
    under = [shape for marked in lanes.values() for shape in _lane(board, marked)]
    over: Art = []
    for cell, here in cells.items():
        (x, y), kind = cell_pos(cell), board.kind(cell)
        is_free = kind in ("sidewalk", "building") or (printed and kind == "street")
        if is_free and cell not in covered:
            under += placed(_plates(here, printed), x, y if printed else y - 0.055)
        else:
            over += placed(_corner_signs(here, kind), x, y)
        if printed and kind == "street":
            over += _kerb_signs(board, cell, here)
    return MarkArt(under, over)


def _at_most(looks: Sequence[MarkLook], room: int) -> Sequence[MarkLook]:
    if len(looks) <= room:
        return looks
    return [*looks[: room - 1], MarkLook(f"+{len(looks) - room + 1}", "", None)]


def _plates(looks: Sequence[MarkLook], printed: bool) -> Art:
    if len(looks) == 1:
        return plate_art(looks[0], printed)
    looks = _at_most(looks, _MOST_ON_A_SQUARE)
    if len(looks) == 2:
        return [
            *placed(sign_art(looks[0]), -0.19, -0.19, 1.15),
            *placed(sign_art(looks[1]), 0.19, 0.19, 1.15),
        ]
    across, pitch = (2, 0.45) if len(looks) <= 4 else (3, 0.32)
    art: Art = []
    for at, look in enumerate(looks):
        y, x = ((place - (across - 1) / 2) * pitch for place in divmod(at, across))
        art += placed(sign_art(look), x, y, pitch / 0.45)
    return art


def _corner_signs(looks: Sequence[MarkLook], kind: str | None) -> Art:
    # A tile's sign stays on the tile, and a building's keeps off its name.
    across, down = {"street": (0.8, 0.8), "post": (1.3, -1.1), "home": (1.3, -1.1)}.get(
        str(kind), (1.0, 1.0)
    )
    looks = _at_most(looks, len(_CORNERS))
    scale = 1.0 if len(looks) <= 2 else 0.8
    corners = zip(looks, [(x * across, y * down) for x, y in _CORNERS], strict=False)
    return [shape for look, (x, y) in corners for shape in placed(sign_art(look), x, y, scale)]


def _kerbs(board: Board, cell: str, sides: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those sides of a street cell that have no more street beyond them."""
    x, y = cell_pos(cell)
    return [
        (dx, dy)
        for dx, dy in sides
        if 0 <= x + dx < board.width
        and 0 <= y + dy < board.height
        and board.kind(cell_name(x + dx, y + dy)) != "street"
    ]


def _kerb_signs(board: Board, cell: str, looks: Sequence[MarkLook]) -> Art:
    """Small signs that point at a street cell, from beside it or else from a corner."""
    (x, y), looks = cell_pos(cell), _at_most(looks, 3)
    diagonals = [(1, -1), (-1, -1), (1, 1), (-1, 1)]
    art: Art = []
    for dx, dy in _kerbs(board, cell, [*DIRECTIONS.values(), *diagonals])[:1]:
        for at, look in enumerate(looks):
            aside = (at - (len(looks) - 1) / 2) * 0.3
            sign_x, sign_y = x + dx * 0.72 + dy * aside, y + dy * 0.72 - dx * aside
            stem = curve(f"M {sign_x} {sign_y} L {x + dx * 0.5} {y + dy * 0.5}")
            art += [Shape(stem, None, INK, 0.04), *placed(sign_art(look), sign_x, sign_y, 0.62)]
    return art


def _lane_sample(look: MarkLook) -> Art:
    if not look.icon:
        return placed(arrow_art(look, "right"), scale=1.35)
    return [*placed(arrow_art(look, "right"), 0, 0.28), *placed(sign_art(look), 0, -0.15, 1.1)]


def _lane(board: Board, marked: Sequence[tuple[str, MarkLook]]) -> Art:
    """Arrows on the kerbs, where no tile hides them. The marks of one lane take turns."""
    spot = marked[0][0]
    dx, dy = DIRECTIONS[spot.split()[1]]
    sides = [(dy, dx), (-dy, -dx)]
    kerbs = [(cell, side) for cell in board.lane(spot) for side in _kerbs(board, cell, sides)]
    art: Art = []
    for at, (cell, (out_x, out_y)) in enumerate(kerbs or [(c, sides[0]) for c in board.lane(spot)]):
        (column, row), (spot, look) = cell_pos(cell), marked[at % len(marked)]
        x, y = column + out_x * 0.62, row + out_y * 0.62
        art += placed(arrow_art(look, spot.split()[1]), x, y)
        if look.icon and at < len(marked):
            art += placed(sign_art(look), x + out_x * 0.24, y + out_y * 0.24, 0.8)
    return art
