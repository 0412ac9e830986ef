"""The streets, and the blocks that are raised above them."""

from collections.abc import Iterable, Sequence

from pensionati.drawing import style
from pensionati.drawing.buildings import scenery
from pensionati.drawing.outline import Spot, outline
from pensionati.drawing.shapes import (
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
from pensionati.drawing.style import KERB, LAWN, PAVING, darker, lighter, mix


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
    top = outline({*sidewalks, *plots, *landmarks}, 0.02, 0.16)
    art = [
        Shape(moved(top, 0.02, 0.05), "#00000066"),
        Shape(moved(top, 0, 0.015), darker(KERB, 0.3)),
        Shape(moved(top, 0, -0.045), KERB, lighter(KERB, 0.55), 0.018),
    ]
    for parity, stone in enumerate((PAVING, mix(PAVING, KERB, 0.28))):
        slab = Shape(box(-0.455, -0.485, 0.91, 0.89, 0.09), stone)
        art += repeated([slab], [(x, y) for x, y in sidewalks if (x + y) % 2 == parity])
    art.append(Shape(outline({*plots, *landmarks}, 0.04, 0.12), LAWN, darker(LAWN, 0.2), 0.025))
    kinds = scenery()
    for number, kind in enumerate(kinds):
        art += repeated(placed(kind, scale=0.01), list(_share(plots, number, len(kinds))))
    return art


def _share(plots: Sequence[Spot], kind: int, kinds: int) -> Iterable[Spot]:
    """The plots of one kind of scenery: neighbours differ, and a town always looks the same."""
    return ((x, y) for x, y in plots if (x + 2 * y + x * y // 7) % kinds == kind)
