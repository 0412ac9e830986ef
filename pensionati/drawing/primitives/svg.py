"""Transparent SVG layers, made quickly enough to follow a click."""

import io
import re
import threading
from collections.abc import Callable

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from pensionati.drawing.primitives.art import Art, Artwork, add_art

Extent = tuple[float, float, float, float]
"""Left, top, width and height, in cells."""
ONE_CELL: Extent = (-0.5, -0.5, 1, 1)

Painter = Callable[[Axes], object]

POINTS_PER_CELL = 40
"""About a cell's size on screen, so that matplotlib's own widths and fonts look as usual."""

_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_PATH_DATA = re.compile(r' d="[^"]*"')
_SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")

# Making axes takes longer than painting on them, so they are kept; but never shared by threads.
_spare = threading.local()


def frame(ax: Axes, extent: Extent) -> None:
    """Show just this extent, with square cells and y growing downwards."""
    left, top, width, height = extent
    ax.set_xlim(left, left + width)
    ax.set_ylim(top + height, top)
    ax.set_aspect("equal")
    ax.set_axis_off()


def layer_svg(extent: Extent, painter: Painter) -> str:
    """What `painter(ax)` adds to the axes, as an SVG that covers exactly the extent."""
    # Taken out while in use: a painter may raise, or ask for another layer.
    ax: Axes = vars(_spare).pop("axes", None) or Figure(dpi=72).add_axes((0, 0, 1, 1))
    width, height = (round(side * POINTS_PER_CELL, 4) for side in extent[2:])
    assert isinstance(ax.figure, Figure)
    ax.figure.set_size_inches(width / 72, height / 72, forward=False)
    ax.set_prop_cycle(None)
    frame(ax, extent)
    already_there = set(ax.get_children())
    painter(ax)
    frame(ax, extent)
    painted = [artist for artist in ax.get_children() if artist not in already_there]

    text = io.StringIO()
    renderer = RendererSVG(width, height, text, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]
    for artist in sorted(painted, key=Artist.get_zorder):
        artist.set_clip_on(not isinstance(artist, Artwork))
        artist.draw(renderer)
        artist.remove()
    renderer.finalize()  # type: ignore[no-untyped-call]
    _spare.axes = ax
    return _trimmed(text.getvalue())


def square_svg(art: Art, scale: float = 1.0) -> str:
    """Art that fills one cell around the origin, once it is scaled."""
    return layer_svg(ONE_CELL, lambda ax: add_art(ax, art, 0, scale=scale))


def _trimmed(svg: str) -> str:
    """The SVG without its prologue, or digits and spaces that nobody could see."""
    svg = svg[svg.index("<svg") :]
    return _PATH_DATA.sub(lambda data: _SPARE_DIGITS.sub("", data[0]).replace(" \n", " "), svg)
