"""The streets, and the blocks that are raised above them."""

from collections.abc import Sequence

from pensionati.drawing.board.buildings import scenery
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.outline import Spot, outline
from pensionati.drawing.primitives.shapes import (
    Art,
    Shape,
    box,
    joined,
    line,
    moved,
    placed,
    repeated,
    square,
)
from pensionati.drawing.primitives.style import KERB, LAWN, PAVING, darker, lighter, mix

_COBBLES = (
    joined([box(-35, -40, 17, 9), box(-15, -40, 12, 9), box(-35, -28, 10, 9), box(20, 20, 15, 9)]),
    joined([box(18, 20, 17, 9), box(3, 20, 12, 9), box(25, 8, 10, 9), box(-35, -40, 15, 9)]),
)


def street_art(streets: Sequence[Spot]) -> Art:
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
        Shape(joined(dashes), None, mix(style.ASPHALT, PAVING, 0.55), 0.035),
    ]


def block_art(sidewalks: Sequence[Spot], plots: Sequence[Spot], landmarks: Sequence[Spot]) -> Art:
    """Kerbs, one paving slab for each square, and roofs and gardens on the plots."""
    top = outline({*sidewalks, *plots, *landmarks}, 0.035, 0.16)
    art = [
        Shape(moved(top, 0.03, 0.07), "#00000070"),
        Shape(moved(top, 0, 0.03), "#9c7f58"),
        Shape(moved(top, 0, -0.055), KERB, lighter(KERB, 0.6), 0.022),
    ]
    for parity, stone in enumerate((PAVING, mix(PAVING, KERB, 0.25))):
        slab = [
            Shape(box(-0.44, -0.49, 0.88, 0.87, 0.09), stone),
            Shape(moved(_COBBLES[parity], 0, 0, 0.01), mix(stone, KERB, 0.42)),
        ]
        art += repeated(slab, [(x, y) for x, y in sidewalks if (x + y) % 2 == parity])
    lawn = outline({*plots, *landmarks}, 0.025, 0.12)
    art.append(Shape(moved(lawn, 0, -0.055), LAWN, darker(LAWN, 0.2), 0.025))
    kinds = scenery()
    for number, kind in enumerate(kinds):
        art += repeated(placed(kind, 0, -0.055, 0.0104), _share(plots, number, len(kinds)))
    return art


def _share(plots: Sequence[Spot], kind: int, kinds: int) -> list[Spot]:
    """The plots of one kind of scenery: neighbours differ, and a town always looks the same."""
    return [(x, y) for x, y in plots if (x + 2 * y + 2 + x // 10 + y // 10) % kinds == kind]
