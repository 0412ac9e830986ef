"""The flag that marks where a lesson asks the learner to go."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.shapes import Shape, add_art, box, curve, disc, halo
from pensionati.town.cells import cell_pos

_FLAG = [
    Shape(box(-30, 26, 30, 10, 5), style.INK),
    Shape(box(-18, -34, 6, 64, 3), style.INK),
    Shape(curve("M -12 -33 L 34 -15 L -12 5 Z"), "#ff2fb3", style.INK, 3),
]
_ART = [Shape(disc(0, 0, 46), style.GOLD, style.INK, 2.5), *halo(_FLAG, style.WHITE, 2.5), *_FLAG]


def paint_flags(ax: Axes, cells: Iterable[str]) -> None:
    for cell in cells:
        add_art(ax, _ART, style.OVERLAY_LAYER, *cell_pos(cell), scale=0.0085)
