"""Downloading what the table's variant needs to reach its testers, while play goes on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import ipywidgets as ui

from pensionati.engine.rules.rules import Rules
from pensionati.journal.people.workbook import format_score_sheet
from pensionati.journal.version import JournalVersion
from pensionati.lab.studies.describing import tell_difference
from pensionati.publish import images
from pensionati.publish.kit import LAYOUTS, PrintOrder
from pensionati.publish.kit_pages.guide import MAX_OFFSET
from pensionati.publish.kit_pages.page import PAPERS, TILE
from pensionati.publish.order import TILE_SIZES
from pensionati.publish.rulebook import format_rulebook
from pensionati.publish.variant import variant_name
from pensionati.variants.decks import DeckCheck, deck_findings
from pensionati.widgets.core.base import PanelPart, row, styled, visible
from pensionati.widgets.core.controls import findings_list
from pensionati.widgets.core.file_bar import Transfer
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.core.markup import tag
from pensionati.widgets.editors.dealing import choose_in
from pensionati.words import InputError

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_WHAT = ("kit", "book", "scores", *images.LAYOUTS)
_RESOLUTIONS = (150, 300, 600)


class PrintForm(PanelPart):
    def __init__(self, table: Table, leave: Callable[[], object]) -> None:
        super().__init__(table, "pn-print")
        self.table = table
        self.name = styled(ui.Text(), "pn-print-name")
        self.what = self.watch(self._menu("what", _WHAT), lambda _: self._tell())
        self.about = self.html_surface()
        self.since = self._menu("since", [])
        self.paper = styled(ui.Dropdown(options=list(PAPERS)), "pn-print-paper")
        self.sides = self.watch(self._menu("sides", LAYOUTS), lambda _: self._arrange())
        inks = [(self.say("printform.colour"), False), (self.say("printform.saving"), True)]
        self.ink = styled(ui.Dropdown(options=inks), "pn-print-ink")
        self.tile = self._millimetres("tile", TILE, *TILE_SIZES)
        self.bleed = self._millimetres("bleed", images.BLEED, *images.BLEED_LIMITS)
        resolutions = [(f"{dpi} dpi", dpi) for dpi in _RESOLUTIONS]
        self.dpi = styled(ui.Dropdown(options=resolutions, value=images.DPI), "pn-print-dpi")
        self.right, self.down = (
            self._millimetres(way, 0, -MAX_OFFSET, MAX_OFFSET) for way in ("right", "down")
        )
        self.printer = row(self.paper, self.sides, self.ink)
        self.drift = row(self.label("printform.drift"), self.right, self.down)
        self.sizes = row(self.since, self.tile, self.bleed, self.dpi)
        self.download = self.button("printform.download", self._start, main=True)
        self.stop = self.button("printform.stop", self._stop)
        self.note = Transfer(None)
        self.checks = self.html_surface()
        self._job = BackgroundJob(self)
        self._about: object = None
        """What tells the rules that were last asked for from any others."""
        self._last_kit: Rules | None = None
        self._earlier: dict[str, Rules | JournalVersion] = {}
        """What each line of ``since`` stands for."""
        self.children = (
            row(self.button("printform.back", leave), self.name),
            row(self.what, self.download),
            self.about,
            self.sizes,
            self.printer,
            self.drift,
            row(self.note, self.stop, classes=["pn-print-status"]),
            self.checks,
        )
        self._tell()

    def refresh(self) -> None:
        """Say what would spoil a kit, before any paper is spent on it."""
        if self.layout.display == "none":
            return
        variant = self.table.variant
        try:
            found = [*deck_findings(variant.playable(), variant.players.value)]
        except InputError as error:
            found = [DeckCheck("fault", error.text)]
        self.checks.show(findings_list(found, self.table.lang) if found else None)
        self.name.placeholder = self._version_name() or self.say("printform.name")
        listed = list(self._earlier_kits())
        self._earlier = {key: earlier for key, _, earlier in listed}
        options = [(self.say("printform.whole"), "")]
        options += [(self.say("printform.since", earlier=words), key) for key, words, _ in listed]
        choose_in(
            self.since, options, self.since.value if self.since.value in self._earlier else ""
        )
        if not self._job.running and self._about and self._about != _on_paper(variant.rules):
            self._tell("changed")

    def _earlier_kits(self) -> Iterator[tuple[str, object, Rules | JournalVersion]]:
        """A key, a name and the rules of each variant that the designer may have printed."""
        table, now = self.table, self.table.variant.rules
        if self._last_kit and _on_paper(self._last_kit) != _on_paper(now):
            yield "last", self.say("printform.last_kit"), self._last_kit
        versions = list(table.keeping.journal or ())
        for version in reversed(versions):
            if version != table.keeping.version:
                yield version.id, self.say("book.quoted", words=version.name), version
        kept = {key for it in versions for key in (it.fingerprint, it.fingerprint_here)}
        for rules in table.variant.earlier_rules():
            if rules.fingerprint not in kept:
                plain = not rules.differences()
                words = self.say("printform.as_written") if plain else tell_difference(rules, now)
                yield rules.fingerprint, words, rules

    def _version_name(self) -> str | None:
        version = self.table.keeping.version
        return version.name if version else None

    def _menu(self, name: str, choices: Any) -> Any:
        options = [(self.say(f"printform.{choice}"), choice) for choice in choices]
        return styled(ui.Dropdown(options=options), f"pn-print-{name}")

    def _millimetres(self, name: str, value: float, low: float, high: float) -> Any:
        field = ui.BoundedFloatText(
            value=value,
            min=low,
            max=high,
            step=1 if name == "tile" else 0.5,
            description=self.say(f"printform.{name}"),
            tooltip=self.say(f"printform.{name if low >= 0 else 'drift'}_help"),
        )
        return styled(field, "pn-print-mm", f"pn-print-{name}")

    def _arrange(self) -> None:
        """Show only the settings of what is to be made."""
        what = self.what.value
        self.about.show(tag("div.pn-note", self.say(f"printform.about_{what}")))
        for control in (self.since, self.printer):
            visible(control, what == "kit")
        for control in (self.bleed, self.dpi):
            visible(control, what == "single")
        visible(self.drift, what == "kit" and self.sides.value == "duplex")
        visible(self.sizes, what in ("kit", "single"))

    def _tell(self, key: str = "", **values: object) -> None:
        self._arrange()
        running = self._job.running
        if running:  # Before Download is disabled, so that the keyboard's focus can pass to it.
            visible(self.stop, True)
        self.download.disabled = self.what.disabled = running
        visible(self.stop, running)
        said = key and self.say(f"printform.{key}", **values)
        self.note.show(tag("div.pn-note", said, role="status") if said else None)

    def _maker(self, what: str, rules: Rules) -> Callable[[Tick], bytes]:
        """Whatever is wrong with the form is refused here, before any work begins."""
        lang, players = self.table.lang, self.table.variant.players.value
        name = self.name.value.strip() or self._version_name()
        if what == "book":
            return lambda _: format_rulebook(rules, lang, name)
        if what == "scores":
            called = variant_name(rules, name, lang)
            return lambda _: format_score_sheet(version=called, players=players, lang=lang)
        if what == "kit":
            layout, since = self.sides.value, self._earlier.get(self.since.value)
            offset = (self.right.value, self.down.value) if layout == "duplex" else (0, 0)
            printer = layout, offset, self.ink.value
            return PrintOrder(
                rules, self.paper.value, lang, name, *printer, self.tile.value, since
            ).contents
        sizes = (self.tile.value, self.dpi.value, self.bleed.value) if what == "single" else ()
        return images.ImageOrder(rules, what, lang, name, *sizes).contents

    def _start(self) -> None:
        what, rules = self.what.value, self.table.variant.playable().snapshot()
        make = self._maker(what, rules)
        is_reprint = what == "kit" and bool(self.since.value)
        file = self.say(f"printform.{'reprint' if is_reprint else what}_file")

        def count(done: int, total: int) -> None:
            key = "progress" if what == "kit" else "progress_pieces"
            self._tell(key, name=file, page=done + 1, pages=total)

        def deliver(data: bytes) -> None:
            self.note.download(file, data)
            self._last_kit = rules if what == "kit" else self._last_kit
            self._tell(f"done_{'images' if what in images.LAYOUTS else what}", name=file)

        self._about = _on_paper(rules)
        self._job.start(make, deliver, progress=count, failed=lambda _: self._stop())
        self._tell("working", name=file)

    def _stop(self) -> None:
        self._about = None
        self._job.stop()
        self._tell()


def _on_paper(rules: Rules) -> object:
    return rules.fingerprint, rules.deck.pictures
