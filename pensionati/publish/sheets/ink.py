"""Saving ink: any art as a black line drawing."""

from functools import lru_cache

from matplotlib.colors import to_rgba

from pensionati.drawing.primitives.shapes import Art, Shape
from pensionati.drawing.primitives.style import WHITE

BLACK = "#000000"
GREY = "#666666"
_LINE = 0.16
"""In millimetres, so scale the art first."""


@lru_cache(maxsize=256)
def _lightness(colour: str) -> float | None:
    """From 0 to 1; None for a shadow."""
    red, green, blue, alpha = to_rgba(colour)
    return round(0.3 * red + 0.59 * green + 0.11 * blue, 2) if alpha == 1 else None


def outlined(art: Art, dark: float = 0.27) -> Art:
    """Fills of less lightness than ``dark`` stay solid: tyres, lettering, a police car."""
    drawn: Art = []
    for shape in art:
        fill, edge = (_lightness(colour) if colour else None for colour in shape[1:3])
        inside = None if fill is None else BLACK if fill < dark else WHITE
        if edge is not None:
            drawn.append(shape._replace(fill=inside, edge=WHITE if edge == 1 else BLACK))
        elif inside == BLACK or fill == 1:
            drawn.append(Shape(shape.path, inside))
        elif inside:
            drawn.append(Shape(shape.path, WHITE, BLACK, _LINE))
    return drawn
