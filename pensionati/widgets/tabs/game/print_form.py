"""Downloading the table's rules as a rulebook or a print-and-play kit, while play goes on."""

from __future__ import annotations

from collections.abc import Callable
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
from pensionati.widgets.core.job import BackgroundJob, Tick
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
        self._job = BackgroundJob(self)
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
        self._tell()

    def refresh(self) -> None:
        """Say what would spoil a kit, before any paper is spent on it."""
        variant = self.table.variant
        try:
            found = [*deck_findings(variant.playable(), variant.players.value)]
        except InputError as error:
            found = [DeckCheck("fault", error.text)]
        self.checks.show(findings_list(found, self.table.lang) if found else None)
        if not self._job.running and self._about and self._about != variant.rules.fingerprint:
            self._tell("changed")

    def _millimetres(self, way: str) -> Any:
        field = ui.BoundedFloatText(
            min=-MAX_OFFSET,
            max=MAX_OFFSET,
            step=0.5,
            description=self.say(f"printform.{way}"),
            tooltip=self.say("printform.drift_help"),
        )
        return styled(field, "pn-print-mm", f"pn-print-{way}")

    def _tell(self, key: str = "", **values: object) -> None:
        self.book.disabled = self.kit.disabled = self._job.running
        visible(self.stop, self._job.running)
        said = key and self.say(f"printform.{key}", **values)
        self.note.show(tag("div.pn-note", said, role="status") if said else None)

    def _start(self, what: str) -> None:
        rules = self.table.variant.playable().snapshot()
        lang, name, layout = self.table.lang, self.name.value, self.sides.value
        file = self.say(f"printform.{what}_file")
        offset = (self.right.value, self.down.value) if layout == "duplex" else (0, 0)
        settings = self.paper.value, lang, name, layout, offset, self.ink.value
        order = PrintOrder(rules, *settings) if what == "kit" else None

        def make(tick: Tick) -> bytes:
            return order.pdf(tick) if order else format_rulebook(rules, lang, name)

        def count(done: int, total: int) -> None:
            self._tell("progress", name=file, page=done + 1, pages=total)

        def deliver(data: bytes) -> None:
            self.note.download(file, data)
            self._tell(f"done_{what}", name=file)

        self._about = rules.fingerprint
        self._job.start(make, deliver, progress=count, failed=lambda _: self._stop())
        self._tell("working", name=file)

    def _stop(self) -> None:
        self._about = None
        self._job.stop()
        self._tell()
