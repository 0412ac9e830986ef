"""Paragraphs with headings and icons, set in two columns."""

from collections.abc import Iterable
from textwrap import shorten, wrap
from typing import NamedTuple

from pensionati.drawing.primitives.art import Art, placed
from pensionati.drawing.primitives.style import FRAME
from pensionati.publish.kit_pages.page import BLACK, KitSettings, Label, PrintedPage

_GUTTER = 7.0
_LONGEST = 700
"""In characters. A paragraph this long fits in a column, however wide its letters."""


class Paragraph(NamedTuple):
    title: str
    text: str
    icon: Art | None = None
    heading: str = ""
    is_mark: bool = False


def fill_page(
    page: PrintedPage, paragraphs: list[Paragraph], size: float, kit: KitSettings, spare: float
) -> list[Paragraph]:
    """Fill two columns with whole paragraphs, to ``spare`` above the foot. Gives those left."""
    left, top, width, height = kit.paper.body
    column, foot = (width - _GUTTER) / 2, top + height - spare
    y, waiting = top, list(paragraphs)
    columns = [left, left + column + _GUTTER]
    while waiting and columns:
        trial = PrintedPage(page.paper, "")
        y = _add_paragraph(trial, waiting[0], columns[0], y, column, size, kit)
        if y > foot:
            y = top
            del columns[0]
            continue
        page.art += trial.art
        page.labels += trial.labels
        y += size * 0.7
        del waiting[0]
    return waiting


def fill_pages(
    title: str, paragraphs: Iterable[Paragraph], size: float, kit: KitSettings, spare: float = 0
) -> list[PrintedPage]:
    """As many pages as it takes to leave out nothing."""
    waiting, pages = [], []
    for whole in paragraphs:
        first, *rest = wrap(whole.text, _LONGEST, break_on_hyphens=False) or [""]
        waiting.append(whole._replace(title=shorten(whole.title, _LONGEST // 2), text=first))
        # Art that draws nothing keeps the indent of an icon.
        waiting += [Paragraph("", text, None if whole.icon is None else []) for text in rest]
    while waiting:
        pages.append(PrintedPage(kit.paper, title))
        waiting = fill_page(pages[-1], waiting, size, kit, spare)
    return pages


def _add_paragraph(
    page: PrintedPage,
    paragraph: Paragraph,
    x: float,
    y: float,
    width: float,
    size: float,
    kit: KitSettings,
) -> float:
    if paragraph.heading:
        y += size * 2
        ink = BLACK if kit.ink_saving else FRAME
        page.labels.append(
            Label(paragraph.heading, x, y - size * 0.45, size * 1.35, True, colour=ink)
        )
        page.rule(((x, y), (x + width, y)))
        y += size * 0.5
    indent, least = 0.0, y
    if paragraph.icon is not None:
        side = size * 3.2
        inked = kit.inked_marks if paragraph.is_mark else kit.inked
        page.art += inked(placed(paragraph.icon, x + side / 2, y + side * 0.45, side / 88))
        indent, least = side + 2, y + side * 0.9
    y = page.write(paragraph.title, x + indent, y, width - indent, size, bold=True)
    return max(least, page.write(paragraph.text, x + indent, y, width - indent, size))
