"""A layer: marks to lay over the town, with their legend and their words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from matplotlib.axes import Axes

from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art
from pensionati.drawing.primitives.geometry import square
from pensionati.drawing.primitives.svg import Painter, square_svg
from pensionati.words import Text

# Whichever layers are on, areas lie under lines, lines under the pawns, and labels over all.
_DEPTHS = (style.OVERLAY_LAYER - 0.2, style.OVERLAY_LAYER - 0.1, style.PAWN_LAYER + 0.1)


class LegendKey(NamedTuple):
    """One line of a legend."""

    art: Art
    """A sample of the mark, in a cell around the origin."""
    label: str

    def swatch(self) -> Art:
        """The sample on paving, so that it looks as it does in the town on any page."""
        return [Shape(square(0.98, 0.16), style.PAVING), *self.art]


@dataclass(frozen=True, eq=False, repr=False)
class Layer:
    """What one layer shows of one position. All its words are plain text."""

    summary: str
    areas: Art = field(default_factory=list)
    lines: Art = field(default_factory=list)
    labels: Art = field(default_factory=list)
    keys: list[LegendKey] = field(default_factory=list)
    tips: dict[str, str] = field(default_factory=dict)
    """What to say when someone points at a cell."""
    painters: list[Painter] = field(default_factory=list)
    """For marks that the rest of the drawing already knows how to paint."""

    def paint(self, ax: Axes) -> None:
        """Add the marks, and nothing else, to axes whose units are cells."""
        for art, depth in zip((self.areas, self.lines, self.labels), _DEPTHS, strict=True):
            if art:
                add_art(ax, art, depth)
        for painter in self.painters:
            painter(ax)

    @cached_property
    def legend(self) -> list[tuple[str, str]]:
        """A square SVG for each kind of mark, with its label."""
        return [(square_svg(key.swatch()), key.label) for key in self.keys]

    def __repr__(self) -> str:
        return f"<Layer: {self.summary}>"


def keys_for(lang: str, *entries: tuple[object, Art, Text]) -> list[LegendKey]:
    """The legend's lines for the marks that are there: each entry begins with whether it is."""
    return [LegendKey(art, label.render(lang)) for shown, art, label in entries if shown]


def tips_from(sentences: Mapping[str, Iterable[Text]], lang: str) -> dict[str, str]:
    return {cell: Text.join(parts).render(lang) for cell, parts in sentences.items()}
