"""The loose pieces: tiles, pawns, arrows and marks, each painted on axes or given as an SVG."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from matplotlib.axes import Axes

from pensionati.drawing.pieces.icons import (
    action_icon,
    action_look,
    pensioner_art,
    symbol,
    vehicle_art,
    vehicle_look,
)
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import (
    Art,
    Shape,
    add_art,
    halo,
    picture_shape,
    placed,
    turned,
)
from pensionati.drawing.primitives.geometry import box, curve, disc, square, star
from pensionati.drawing.primitives.style import INK, WHITE, darker, ink_on, lighter, paint_of
from pensionati.drawing.primitives.svg import layer_svg
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.state.tiles import Front, Picture, Tile

CARD_SIZE = (1.0, 1.4)
_ARROW = curve("M -12 -22 L 12 -22 L 12 -5 L 29 -5 L 0 22 L -29 -5 L -12 -5 Z")
_TURNS = {"down": 0, "left": 90, "up": 180, "right": 270}


class Sprite(NamedTuple):
    """One face of a piece. Pieces that look alike have equal sprites."""

    kind: str
    details: tuple[str | int | Picture | None, ...] = ()

    @property
    def key(self) -> str:
        """A short name that no other sprite has."""
        parts = ("" if detail is None else quote(str(detail), safe="") for detail in self.details)
        return ":".join([self.kind, *parts])

    @property
    def size(self) -> tuple[float, float]:
        """Width and height, in cells."""
        return CARD_SIZE if self.kind in ("card", "card-front", "hidden") else (1.0, 1.0)


def front_sprite(vehicle: str, colour: str | None) -> Sprite:
    """A tile in the street."""
    return Sprite("front", (vehicle_look(vehicle), colour))


def pawn_sprite(colour: str) -> Sprite:
    return Sprite("pawn", (colour,))


def card_sprite(tile: Tile, lang: str = "en") -> Sprite:
    """A tile in the hand, showing both of its sides."""
    vehicle, action = vehicle_look(tile.vehicle), action_look(tile.action, lang)
    own = [tile.picture] if tile.picture and tile.picture.data else []
    return Sprite("card", (vehicle, tile.colour, action, tile.steps, tile.money, *own))


def held_sprite(tile: Tile | Front | None, lang: str = "en") -> Sprite:
    """A tile in a hand, showing as much as a view knows of it: all, its front or nothing."""
    if isinstance(tile, Tile):
        return card_sprite(tile, lang)
    return (
        Sprite("card-front", (vehicle_look(tile.vehicle), tile.colour))
        if tile
        else Sprite("hidden")
    )


def arrow_sprite(direction: str) -> Sprite:
    """A lit push arrow, which takes up the middle of its cell: down, up, left or right."""
    return Sprite("arrow", (direction,))


def mark_sprite(kind: str) -> Sprite:
    """A mark around a cell: lit, picked, blocked or turn."""
    return Sprite("mark", (kind,))


def paint(ax: Axes, sprite: Sprite, x: float, y: float, scale: float = 1.0) -> None:
    """Paint a sprite centred at `x`, `y`, on axes whose y grows downwards."""
    layers = {"pawn": style.PAWN_LAYER, "mark": style.OVERLAY_LAYER, "arrow": style.OVERLAY_LAYER}
    add_art(ax, sprite_art(sprite), layers.get(sprite.kind, style.TILE_LAYER), x, y, scale / 100)


@lru_cache(maxsize=4096)
def sprite_svg(sprite: Sprite) -> str:
    """The sprite alone, as a transparent SVG of exactly its size."""
    width, height = sprite.size
    return layer_svg((-width / 2, -height / 2, width, height), lambda ax: paint(ax, sprite, 0, 0))


@lru_cache(maxsize=4096)
def sprite_art(sprite: Sprite) -> Art:
    """The sprite's shapes around the origin, in hundredths of a cell."""
    return _MAKERS[sprite.kind](*sprite.details)


def _symbol(colour: str | None, x: float, y: float, radius: float) -> Art:
    return [symbol(colour, x, y, radius, ink_on(colour))] if colour else []


def _front(vehicle: str, colour: str | None) -> Art:
    face = paint_of(colour)
    return [
        Shape(box(-46, -44, 92, 91, 12), darker(face, 0.42)),
        Shape(box(-46, -46, 92, 88, 12), lighter(face, 0.35)),
        Shape(box(-46, -43.5, 92, 85.5, 12), face),
        *placed(vehicle_art(vehicle, colour), 0, 13, 0.96),
        *_symbol(colour, -27, -27, 11),
    ]


def _blank_card(face: str) -> Art:
    return [
        Shape(
            box(-48, -66, 96, 134.5, 12), style.mix(face, style.WOOD, 0.5), darker(face, 0.7), 1.6
        ),
        Shape(box(-48, -68.5, 96, 133, 12), face, darker(face, 0.7), 1.6),
    ]


def _card(
    vehicle: str,
    colour: str | None,
    action: str,
    steps: int | None,
    money: int,
    picture: Picture | None = None,
) -> Art:
    strip = curve(
        "M -48 -32 L -48 -56.5 Q -48 -68.5 -36 -68.5 L 36 -68.5 Q 48 -68.5 48 -56.5 L 48 -32 Z"
    )
    icon = placed(action_icon(action), 0, 3)
    if steps:
        icon = [
            *placed(action_icon(action), -22, 3, 0.85 if action == "walk" else 0.52),
            Shape(lettering(str(steps), 21, 3, 39, fit=42), INK),
        ]
    if picture:
        icon = [picture_shape(picture.data, 0, -9, 88, 42, 160), *placed(icon, 0, 23, 0.42)]
    return [
        *_blank_card(style.PAPER),
        Shape(strip, paint_of(colour), darker(style.PAPER, 0.7), 1.6),
        *placed(vehicle_art(vehicle, colour), 13 if colour else 0, -46, 0.52),
        *_symbol(colour, -29, -50, 9.5),
        *icon,
        Shape(box(-43, 38, 86, 23, 8), "#f0e2bd"),
        Shape(lettering(f"€{money}", 0, 49.5, 17, fit=80), INK),
    ]


def _card_front(vehicle: str, colour: str | None) -> Art:
    return [
        *_blank_card(paint_of(colour)),
        *placed(vehicle_art(vehicle, colour), 0, 18),
        *_symbol(colour, -25, -44, 13),
    ]


def _hidden() -> Art:
    return [
        *_blank_card(style.FRAME),
        Shape(box(-39, -59.5, 78, 115, 7), None, style.GILT, 2),
        *placed([Shape(star(2, 42, 30), lighter(style.FRAME, 0.14), style.GILT, 1.4)], 0, -2),
        Shape(lettering("?", 0, -2, 32), style.GILT),
    ]


def push_arrow(direction: str, fill: str) -> Art:
    """A plain arrow, in hundredths of a cell."""
    return turned([Shape(_ARROW, fill)], _TURNS[direction])


def _arrow(direction: str) -> Art:
    arrow = push_arrow(direction, style.LIT)
    return [*halo(arrow, WHITE, 4), *halo(arrow, INK, 2), *arrow]


def _mark(kind: str) -> Art:
    # A bright band between dark lines shows on any ground.
    if kind == "turn":
        ring = [Shape(disc(0, 0, 44), None, style.GOLD, 6)]
        return [Shape(disc(0, 0, 44), "#fff3b044"), *halo(ring, INK, 1.8), *ring]
    bright = {"lit": style.LIT, "picked": WHITE, "blocked": style.ALARM}[kind]
    band = [Shape(square(88, 13), None, bright, 7)]
    if kind == "picked":
        corners = curve("M 22 -44 L 32 -44 Q 44 -44 44 -32 L 44 -22")
        brackets = [shape for turn in range(0, 360, 90) for shape in turned([Shape(corners)], turn)]
        return [*halo(band, INK, 2), *band, *halo(brackets, "#ff2fb3", 5)]
    if kind == "blocked":
        no_entry = [
            Shape(disc(29, -29, 17), style.ALARM, WHITE, 3),
            Shape(box(18, -32.5, 22, 7), WHITE),
        ]
        return [*halo(band, WHITE, 2), *band, *no_entry]
    glow = Shape(square(76, 9), None, style.LIT + "59", 10)
    return [glow, Shape(square(88, 13), None, "#063c44", 11.5), band[0]._replace(width=8)]


_MAKERS: dict[str, Callable[..., Art]] = {
    "front": _front,
    "pawn": pensioner_art,
    "card": _card,
    "card-front": _card_front,
    "hidden": _hidden,
    "arrow": _arrow,
    "mark": _mark,
}
