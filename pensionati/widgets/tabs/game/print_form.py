"""Downloading the table's rules as a rulebook or a print-and-play kit, while play goes on."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as ui

from pensionati.publish.kit import LAYOUTS, PrintOrder
from pensionati.publish.kit_pages.guide import MAX_OFFSET
from pensionati.publish.kit_pages.page import PAPERS
from pensionati.publish.rulebook import format_rulebook
from pensionati.variants.decks import DeckCheck, deck_findings
from pensionati.widgets.core.base import PanelPart, row, styled, visible
from pensionati.widgets.core.controls import findings_list
from pensionati.widgets.core.file_bar import Transfer
from pensionati.widgets.core.markup import tag
from pensionati.words import InputError

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class PrintForm(PanelPart):
    def __init__(self, table: Table, leave: Callable[[], object]) -> None:
        super().__init__(table, "pn-print")
        self.table = table
        self.name = styled(ui.Text(placeholder=self.say("printform.name")), "pn-print-name")
        self.paper = styled(ui.Dropdown(options=list(PAPERS)), "pn-print-paper")
        layouts = [(self.say(f"printform.{layout}"), layout) for layout in LAYOUTS]
        self.sides = self.watch(
            styled(ui.Dropdown(options=layouts), "pn-print-sides"),
            lambda layout: visible(self.drift, layout == "duplex"),
        )
        inks = [(self.say("printform.colour"), False), (self.say("printform.saving"), True)]
        self.ink = styled(ui.Dropdown(options=inks), "pn-print-ink")
        self.right, self.down = self._millimetres("right"), self._millimetres("down")
        self.drift = row(self.label("printform.drift"), self.right, self.down)
        self.book = self.button("printform.book", partial(self._start, "book"), main=True)
        self.kit = self.button("printform.kit", partial(self._start, "kit"), main=True)
        self.stop = self.button("printform.stop", self._stop)
        self.note = Transfer(None)
        self.checks = self.html_surface()
        self._about: str | None = None
        """The fingerprint of the rules that were last asked for."""
        self.children = (
            row(self.button("printform.back", leave), self.name),
            row(self.book, self.label("printform.about_book"), classes=["pn-print-what"]),
            row(self.kit, self.label("printform.about_kit"), classes=["pn-print-what"]),
            row(self.paper, self.sides, self.ink),
            self.drift,
            row(self.note, self.stop, classes=["pn-print-status"]),
            self.checks,
        )
        self._wait_for(None)

    def refresh(self) -> None:
        """Say what would spoil a kit, before any paper is spent on it."""
        variant = self.table.variant
        try:
            found = [*deck_findings(variant.playable(), variant.players.value)]
        except InputError as error:
            found = [DeckCheck("fault", error.text)]
        self.checks.show(findings_list(found, self.table.lang) if found else None)
        if self._job is None and self._about and self._about != variant.rules.fingerprint:
            self._wait_for(None, "printform.changed")

    def _millimetres(self, way: str) -> Any:
        field = ui.BoundedFloatText(
            min=-MAX_OFFSET,
            max=MAX_OFFSET,
            step=0.5,
            description=self.say(f"printform.{way}"),
            tooltip=self.say("printform.drift_help"),
        )
        return styled(field, "pn-print-mm", f"pn-print-{way}")

    def _wait_for(self, job: object, key: str = "", **values: object) -> None:
        """Make this the one job whose file is wanted, and say how it stands."""
        self._job = job
        self.book.disabled = self.kit.disabled = job is not None
        visible(self.stop, job is not None)
        self.note.show(tag("div.pn-note", self.say(key, **values), role="status") if key else None)

    def _start(self, what: str) -> None:
        rules = self.table.variant.playable().snapshot()
        lang, name = self.table.lang, self.name.value
        file, job = self.say(f"printform.{what}_file"), object()
        if what == "book":
            make = partial(format_rulebook, rules, lang, name)
        else:
            layout = self.sides.value
            offset = (self.right.value, self.down.value) if layout == "duplex" else (0, 0)
            order = PrintOrder.checked(
                rules, self.paper.value, lang, name, layout, offset, self.ink.value
            )
            make = partial(order.pdf, partial(self._turn_page, job, file))

        def work() -> None:
            data = None
            try:
                data = make()
            except CancelledError:
                pass
            finally:
                self.table.guard(self._deliver)(job, what, file, data)

        self._about = rules.fingerprint
        self._wait_for(job, "printform.working", name=file)
        self.table.later("print", 0, work)

    def _stop(self) -> None:
        self._about = None
        self._wait_for(None)

    def _turn_page(self, job: object, file: str, done: int, total: int) -> None:
        with self.table.game.lock:
            if self._job is not job:
                raise CancelledError
            self._wait_for(job, "printform.progress", name=file, page=done + 1, pages=total)

    def _deliver(self, job: object, what: str, file: str, data: bytes | None) -> None:
        if self._job is job:
            if data:
                self.note.download(file, data)
            else:
                self._about = None
            self._wait_for(None, f"printform.done_{what}" if data else "", name=file)

    def close(self) -> None:
        self._job = None
        super().close()
