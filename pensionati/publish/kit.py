"""A variant as a print-and-play kit: one vector PDF of all that a real table needs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from pensionati.drawing.primitives.figure import figure_png
from pensionati.drawing.primitives.geometry import Point
from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath, as_path, check_kind, write_atomic
from pensionati.publish.kit_pages.aid import aid_page, rules_pages
from pensionati.publish.kit_pages.board import board_pages
from pensionati.publish.kit_pages.guide import MAX_OFFSET, drift_page, guide_page
from pensionati.publish.kit_pages.house import house_pages
from pensionati.publish.kit_pages.page import (
    PAPERS,
    KitSettings,
    PrintedPage,
    add_header_and_footer,
    unprintable,
)
from pensionati.publish.kit_pages.pdf import format_pdf, pages_figure
from pensionati.publish.kit_pages.pieces import pieces_page, screen_pages
from pensionati.publish.kit_pages.tiles import duplex_pages, folded_pages
from pensionati.publish.variant import GAME, needs_screens, variant_name
from pensionati.words import InputError, Text, check_lang, quote

LAYOUTS = ("duplex", "fold")
_PREVIEWED = 20


@dataclass(frozen=True)
class Kit:
    """A kit that has been written. In a notebook it shows its first pages, small."""

    path: Path = field(repr=False)
    name: str
    parts: dict[str, range]
    """The page numbers of ``guide``, ``tiles``, ``board``, ``pieces``, ``house``, ``screens`` and
    ``aid``. A part that the variant does not need is left out."""
    _pages: list[PrintedPage] = field(repr=False)

    def show(self, *numbers: int) -> Figure:
        """A picture of some pages.

        Args:
            *numbers: The pages, counted from 1. With none given, the first twenty.
        """
        chosen = [whole_number(number, 1, len(self._pages), "show") for number in numbers]
        return pages_figure([self._pages[n - 1] for n in chosen] or self._pages[:_PREVIEWED])

    def _repr_png_(self) -> bytes:
        return figure_png(self.show())


def print_and_play(
    rules: Rules,
    path: AnyPath,
    *,
    paper: str = "A4",
    lang: str = "en",
    name: str | None = None,
    layout: str = "duplex",
    offset: tuple[float, float] = (0, 0),
    ink_saving: bool = False,
) -> Kit:
    """Write a PDF of a variant's tiles, board, pawns, markers and player aid.

    Args:
        rules: The variant.
        path: The PDF file to write.
        paper: ``"A4"`` or ``"Letter"``.
        lang: ``"en"`` or ``"it"``.
        name: What the variant is called. By default it is named after what it changes.
        layout: ``"duplex"`` for a printer that prints both sides, or ``"fold"`` for any other.
        offset: How many millimetres right and down to move the backs of a duplex kit. Its first
            sheet measures what a printer needs.
        ink_saving: Whether to draw everything in black lines, with symbols for the colours.

    >>> from pensionati import Rules
    >>> print_and_play(Rules(), "kit.pdf").parts["tiles"]
    range(3, 9)
    """
    check_kind(rules, Rules)
    file = as_path(path)
    order = PrintOrder(rules, paper, lang, name, layout, offset, ink_saving)
    pages, parts = order.pages()
    write_atomic(path, format_pdf(pages, order.title))
    return Kit(file, order.settings.name, parts, pages)


class PrintOrder:
    """A kit to be made, with nothing left in it to refuse."""

    def __init__(
        self,
        rules: Rules,
        paper: object,
        lang: str,
        name: object,
        layout: object,
        offset: object,
        ink_saving: object,
    ) -> None:
        spelt = {known.lower(): known for known in PAPERS}.get(str(paper).lower(), paper)
        size = PAPERS[one_of(spelt, list(PAPERS), "paper")]
        duplex, shift = one_of(layout, LAYOUTS, "layout") == "duplex", _check_offset(offset)
        if any(shift) and not duplex:
            raise InputError(Text("kit.offset_folded"))
        if ink_saving not in (True, False):
            raise InputError(Text("check.switch", place="ink_saving", value=quote(ink_saving)))
        called = variant_name(rules, name, check_lang(lang))
        if name and (missing := unprintable(called)):
            raise InputError(Text("kit.name_unprintable", characters=missing[:8]))
        self.rules, self.duplex, self.offset = rules, duplex, shift
        self.settings = KitSettings(size, called, lang, bool(ink_saving))
        self.title = f"{GAME} · {called}"

    def pages(self) -> tuple[list[PrintedPage], dict[str, range]]:
        """Every page, and the numbers of each part. The two-sided ones come first, in pairs."""
        rules, settings, duplex = self.rules, self.settings, self.duplex
        deck = list(rules.referee.tiles.values())
        made = {
            "tiles": duplex_pages(deck, settings, self.offset)
            if duplex
            else folded_pages(deck, settings),
            "board": board_pages(rules, settings),
            "pieces": [pieces_page(rules, settings)],
            "house": house_pages(rules, settings),
            "screens": screen_pages(settings) if needs_screens(rules) else [],
            "rules": rules_pages(rules, settings),
            "aid": [aid_page(rules, settings)],
        }
        pages = [drift_page(settings, self.offset)] if duplex else []
        parts = {"guide": range(1, len(pages) + 2)}
        for part, added in made.items():
            first = len(pages) + 2
            pages += added
            if numbers := range(first, len(pages) + 2):
                parts[part] = numbers
        pages.insert(0, guide_page(rules, settings, parts, duplex))
        for number, page in enumerate(pages, 1):
            add_header_and_footer(page, settings, number, len(pages))
        return pages, parts

    def pdf(self, progress: Callable[[int, int], object]) -> bytes:
        return format_pdf(self.pages()[0], self.title, progress)


def _check_offset(offset: Any) -> Point:
    def will_do(mm: Any) -> bool:
        return isinstance(mm, Real) and not isinstance(mm, bool) and abs(float(mm)) <= MAX_OFFSET

    if isinstance(offset, tuple | list) and len(offset) == 2 and all(map(will_do, offset)):
        return float(offset[0]), float(offset[1])
    raise InputError(Text("kit.bad_offset", value=quote(offset), limit=MAX_OFFSET))
