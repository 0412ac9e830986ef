"""Pages painted on a matplotlib figure, for a PDF, an image or a preview."""

import io
from collections.abc import Callable, Sequence
from math import ceil

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from PIL import Image

from pensionati.drawing.primitives.art import Art, Artwork, Shape
from pensionati.drawing.primitives.figure import new_figure
from pensionati.drawing.primitives.geometry import Point, box
from pensionati.drawing.primitives.style import KERB, WHITE
from pensionati.publish.kit_pages.labels import PageText, outlined
from pensionati.publish.kit_pages.page import INCH, PrintedPage

_PREVIEW_INCHES = 9.6
_GAP = 0.03
"""Around each page of a preview, as a share of its width."""


def paint_page(
    figure: Figure, page: PrintedPage, corner: Point, whole: Point, outlines: bool = False
) -> None:
    """Paint a page with its corner at a spot of a figure that stands for so many millimetres."""
    placing = Affine2D().translate(*corner).scale(1 / whole[0], -1 / whole[1]).translate(0, 1)
    onto = placing + figure.transFigure

    def add(art: Art) -> Artwork:
        artwork = Artwork(art, placing)
        artwork.set_transform(figure.transFigure)
        artwork.set_in_layout(False)
        figure.add_artist(artwork)
        return artwork

    if corner != (0, 0):
        add([Shape(box(0, 0, *page.paper), WHITE)])
    if page.cropped:
        art, (left, top, width, height) = page.cropped
        window = Bbox.from_bounds(left, top + height, width, -height)
        add(art).set_clip_box(TransformedBbox(window, onto))
    add(page.art)
    if outlines:
        add([outlined(label) for label in page.labels])
    else:
        figure.add_artist(PageText(page.labels, onto, figure.get_figwidth() * 72 / whole[0]))


def format_pdf(
    pages: Sequence[PrintedPage], title: str, progress: Callable[[int, int], object] | None = None
) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages  # Slow to load, and every table would.

    data = io.BytesIO()
    # With no date in it, the same kit is the same file.
    with PdfPages(data, metadata={"Title": title, "CreationDate": None}) as pdf:
        for done, page in enumerate(pages):
            if progress:
                progress(done, len(pages))
            width, height = page.paper
            figure = Figure((width / INCH, height / INCH), dpi=72, frameon=False)
            figure.set_layout_engine("none")
            paint_page(figure, page, (0, 0), page.paper)
            # The box is named because a user's own "savefig.bbox: tight" would crop the page.
            pdf.savefig(figure, bbox_inches=figure.bbox_inches.frozen())
    return data.getvalue()


def page_image(page: PrintedPage, dots: float) -> Image.Image:
    """A page in RGB, with so many pixels to a millimetre."""
    width, height = (max(1, round(side * dots)) for side in page.paper)
    # A power of two, by which the size in pixels comes back exactly.
    figure = Figure(
        (width / 256, height / 256), dpi=256, facecolor=WHITE, frameon=True, linewidth=0
    )
    figure.set_layout_engine("none")
    canvas = FigureCanvasAgg(figure)
    paint_page(figure, page, (0, 0), page.paper)
    canvas.draw()  # type: ignore[no-untyped-call]
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]


def pages_figure(pages: Sequence[PrintedPage]) -> Figure:
    """Pages side by side on a table top, at most five to a row."""
    across = min(len(pages), 5)
    down = ceil(len(pages) / across)
    width, height = pages[0].paper
    inches = min(_PREVIEW_INCHES / across, 5.5)
    slot = (1 + 2 * _GAP) * width, height + 2 * _GAP * width
    figure = new_figure(inches * across, inches * slot[1] / slot[0] * down)
    figure.set_facecolor(KERB)
    for at, page in enumerate(pages):
        y, x = divmod(at, across)
        corner = x * slot[0] + _GAP * width, y * slot[1] + _GAP * width
        # As outlines: lettering this small would be fitted to the pixels, and overrun its column.
        paint_page(figure, page, corner, (slot[0] * across, slot[1] * down), outlines=True)
    return figure
