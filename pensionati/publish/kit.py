"""A variant as a print-and-play kit: one vector PDF of all that a real table needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from pensionati.drawing.primitives.figure import figure_png
from pensionati.drawing.primitives.geometry import Point
from pensionati.engine.checks import is_number, one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import Tile
from pensionati.files.disk import AnyPath
from pensionati.journal.version import JournalVersion
from pensionati.publish.kit_pages.aid import aid_page, rules_pages
from pensionati.publish.kit_pages.board import board_pages
from pensionati.publish.kit_pages.changes import changes_pages
from pensionati.publish.kit_pages.forms import feedback_page, score_page
from pensionati.publish.kit_pages.guide import MAX_OFFSET, drift_page, guide_page
from pensionati.publish.kit_pages.house import house_pages
from pensionati.publish.kit_pages.page import (
    PAPERS,
    TILE,
    KitSettings,
    PrintedPage,
    add_header_and_footer,
    unprintable,
)
from pensionati.publish.kit_pages.pdf import format_pdf, pages_figure
from pensionati.publish.kit_pages.pieces import old_markers_will_do, pieces_page, screen_pages
from pensionati.publish.kit_pages.tiles import duplex_pages, folded_pages
from pensionati.publish.order import PieceOrder
from pensionati.publish.reprint import Reprint, changed_pages, plan_reprint
from pensionati.publish.variant import needs_screens, rules_and_name, variant_name
from pensionati.words import InputError, Text, quote

LAYOUTS = ("duplex", "fold")
_PREVIEWED = 20

_Parts = dict[str, list[PrintedPage]]
_SHEETS: dict[str, Callable[[Rules, KitSettings], Iterable[PrintedPage]]] = {
    "board": board_pages,
    "pieces": lambda rules, kit: [pieces_page(rules, kit)],
    "house": house_pages,
    "screens": lambda rules, kit: screen_pages(kit) if needs_screens(rules) else [],
    "rules": rules_pages,
    "aid": lambda rules, kit: [aid_page(rules, kit)],
}
_DECLARED = ("board", "screens")
"""The parts that can be made without running a house rule."""


@dataclass(frozen=True)
class Kit:
    """A kit that has been written. In a notebook it shows its first pages, small."""

    path: Path = field(repr=False)
    name: str
    parts: dict[str, range]
    """The page numbers of ``guide``, ``tiles``, ``changes``, ``board``, ``pieces``, ``house``,
    ``screens``, ``rules``, ``aid``, ``scores`` and ``feedback``. A part that is not needed is left
    out."""
    _pages: list[PrintedPage] = field(repr=False)
    new_tiles: tuple[Tile, ...] = field(default=(), repr=False)
    """The tiles that it has: the whole deck, unless it is a reprint."""
    old_tiles: tuple[Tile, ...] = field(default=(), repr=False)
    """In a reprint, the tiles to take out of the earlier kit."""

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
    rules: Rules | JournalVersion,
    path: AnyPath,
    *,
    paper: str = "A4",
    lang: str = "en",
    name: str | None = None,
    layout: str = "duplex",
    offset: tuple[float, float] = (0, 0),
    ink_saving: bool = False,
    tile_size: float = 30,
    since: Rules | JournalVersion | None = None,
) -> Kit:
    """Write a PDF of a variant's tiles, board, pawns, rules and score sheet.

    Args:
        rules: The variant, or a version of a journal.
        path: The PDF file to write.
        paper: ``"A4"`` or ``"Letter"``.
        lang: ``"en"`` or ``"it"``.
        name: What the variant is called. By default that is its version's name, or else
            what it changes.
        layout: ``"duplex"`` for a printer that prints both sides, or ``"fold"`` for any other.
        offset: How many millimetres right and down to move the backs of a duplex kit. Its first
            sheet measures what a printer needs.
        ink_saving: Whether to draw everything in black lines, with symbols for the colours.
        tile_size: The side of a tile in millimetres, from 20 to 50. The board follows it.
        since: Earlier rules, or a version, whose kit you have. Only what has changed is printed,
            with a page that says what to take out.

    >>> from pensionati import Rules
    >>> print_and_play(Rules(), "kit.pdf").parts["tiles"]
    range(3, 9)
    """
    order = PrintOrder(rules, paper, lang, name, layout, offset, ink_saving, tile_size, since)
    file = order.write(path)
    pages, parts = order.pages
    old_tiles = order.reprint.old_tiles if order.reprint else ()
    return Kit(file, order.settings.name, parts, pages, tuple(order.tiles), tuple(old_tiles))


class PrintOrder(PieceOrder):
    kind = "kit"

    def __init__(
        self,
        rules: Rules | JournalVersion,
        paper: object,
        lang: str,
        name: object,
        layout: object,
        offset: object,
        ink_saving: object,
        tile_size: object = TILE,
        since: Rules | JournalVersion | None = None,
    ) -> None:
        spelt = {known.lower(): known for known in PAPERS}.get(str(paper).lower(), paper)
        size = PAPERS[one_of(spelt, list(PAPERS), "paper")]
        duplex, shift = one_of(layout, LAYOUTS, "layout") == "duplex", _check_offset(offset)
        if any(shift) and not duplex:
            raise InputError(Text("kit.offset_folded"))
        if ink_saving not in (True, False):
            raise InputError(Text("check.switch", place="ink_saving", value=quote(ink_saving)))
        super().__init__(rules, lang, name, tile_size, size, bool(ink_saving))
        if self.given_name and (missing := unprintable(self.settings.name)):
            raise InputError(Text("kit.name_unprintable", characters=missing[:8]))
        self.duplex, self.offset = duplex, shift
        self.reprint = None
        if since is not None:
            earlier, its_name = rules_and_name(since, None, "since")
            called = variant_name(earlier, its_name, lang)
            self.reprint = plan_reprint(self.rules, earlier, called, lang)
            self.tiles = self.reprint.new_tiles

    @cached_property
    def pages(self) -> tuple[list[PrintedPage], dict[str, range]]:
        """Every page, and the numbers of each part. The two-sided ones come first, in pairs."""
        rules, settings, duplex = self.rules, self.settings, self.duplex and bool(self.tiles)
        sheets = {part: list(make(rules, settings)) for part, make in _SHEETS.items()}
        made = {
            "tiles": duplex_pages(self.tiles, settings, self.offset)
            if duplex
            else folded_pages(self.tiles, settings),
            **(self._changed(sheets, self.reprint) if self.reprint else sheets),
            "scores": [score_page(rules, settings)],
            "feedback": [feedback_page(settings)],
        }
        pages = [drift_page(settings, self.offset)] if duplex else []
        parts = {"guide": range(1, len(pages) + 2)}
        for part, added in made.items():
            first = len(pages) + 2
            pages += added
            if numbers := range(first, len(pages) + 2):
                parts[part] = numbers
        pages.insert(0, guide_page(rules, settings, parts, duplex, self.reprint))
        for number, page in enumerate(pages, 1):
            add_header_and_footer(page, settings, number, len(pages))
        return pages, parts

    def _changed(self, sheets: _Parts, reprint: Reprint) -> _Parts:
        """The sheets that an earlier kit lacks, after the pages that say what to do with them."""
        rules, earlier = self.rules, reprint.earlier
        # A house rule that this kernel lacks cannot be played, to see what it needed.
        unknown = earlier.referee.missing
        old = {
            part: [] if unknown and part not in _DECLARED else list(make(earlier, self.settings))
            for part, make in _SHEETS.items()
        }
        new = {part: changed_pages(pages, old[part]) for part, pages in sheets.items()}
        if not unknown and old_markers_will_do(earlier, rules):
            new["pieces"] = []
        if new["rules"] or new["aid"]:
            new["rules"], new["aid"] = sheets["rules"], sheets["aid"]
        numbers = [n for n, it in enumerate(sheets["board"], 1) if id(it) in map(id, new["board"])]
        due = {
            "tiles": reprint.old_tiles or reprint.new_tiles,
            "whole_board" if len(numbers) == len(sheets["board"]) else "sheets": numbers,
            "pieces": new["pieces"],
            "house": unknown or new["house"] or len(old["house"]) > len(sheets["house"]),
            "screens": old["screens"] and not sheets["screens"],
            "rule_sheets": new["rules"],
        }
        counts = {"old": len(reprint.old_tiles), "new": len(self.tiles), "count": len(rules.deck)}
        steps = [Text(f"kit.changes.{key}", numbers=numbers, **counts) for key in due if due[key]]
        return {"changes": changes_pages(rules, reprint, steps, self.settings), **new}

    def contents(self, progress: Callable[[int, int], object]) -> bytes:
        return format_pdf(self.pages[0], self.title, progress)


def _check_offset(offset: Any) -> Point:
    is_pair = isinstance(offset, tuple | list) and len(offset) == 2
    if is_pair and all(is_number(mm) and abs(mm) <= MAX_OFFSET for mm in offset):
        return float(offset[0]), float(offset[1])
    raise InputError(Text("kit.bad_offset", value=quote(offset), limit=MAX_OFFSET))
