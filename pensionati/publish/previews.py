"""Pictures of a rulebook's diagrams and of a kit's pages, for a notebook."""

from collections.abc import Mapping, Sequence
from math import ceil

from matplotlib.figure import Figure
from matplotlib.patheffects import Normal

from pensionati.drawing.board.still import paint_position
from pensionati.drawing.overlays.last_move import paint_events
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.figure import figure_png, new_figure
from pensionati.drawing.primitives.svg import frame
from pensionati.publish.book.examples import Example
from pensionati.publish.book.pictures import window
from pensionati.publish.sheets.page import PrintedPage
from pensionati.publish.sheets.pdf import paint_page

_WIDTH = 9.6
_GAP = 0.03
"""Around each page, as a share of its width."""


def examples_png(examples: Mapping[str, Example], lang: str) -> bytes:
    """Each example under its title, three to a row. A long one has a row to itself."""
    rows: list[list[str]] = []
    for title, example in examples.items():
        long = window(example)[2] > 8
        if long or not rows or len(rows[-1]) == 3:
            rows.append([title] * (3 if long else 1))
        else:
            rows[-1].append(title)
    figure = new_figure(_WIDTH * 0.8, 1.85 * len(rows))
    figure.set_layout_engine("none")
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


def pages_figure(pages: Sequence[PrintedPage]) -> Figure:
    """Pages side by side on a table top, at most five to a row."""
    across = min(len(pages), 5)
    down = ceil(len(pages) / across)
    width, height = pages[0].paper
    inches = min(_WIDTH / across, 5.5)
    slot = (1 + 2 * _GAP) * width, height + 2 * _GAP * width
    figure = new_figure(inches * across, inches * slot[1] / slot[0] * down)
    figure.set_layout_engine("none")
    figure.set_facecolor(style.KERB)
    for at, page in enumerate(pages):
        y, x = divmod(at, across)
        corner = x * slot[0] + _GAP * width, y * slot[1] + _GAP * width
        paint_page(figure, page, corner, (slot[0] * across, slot[1] * down))
    for text in figure.texts:
        # As outlines: lettering this small would be fitted to the pixels, and overrun its column.
        text.set_path_effects([Normal()])
    return figure
