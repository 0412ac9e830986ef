"""The present line of history, a sentence an entry. A click goes there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.drawing.sprites import pawn_sprite
from pensionati.engine.history import Entry
from pensionati.widgets.markup import Markup, button, tag
from pensionati.widgets.pages.page import Page
from pensionati.widgets.sight import Sight

if TYPE_CHECKING:
    from pensionati.widgets.table import Table

_AROUND = 40
"""Entries listed before and after the present. The list follows a click on its first or last."""


class MovesPage(Page):
    name = "moves"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.surface = self.sheet(lambda _, at: table.timeline.go_to(int(at)))
        self.children = (self.surface,)
        self._shown: Sight | None = None

    def refresh(self) -> None:
        sight = self.table.sight
        if sight is self._shown:
            return
        past = sight.entry.line()
        line, now = [*past, *sight.game.future], len(past) - 1
        listed = range(max(0, now - _AROUND), min(len(line), now + _AROUND + 1))
        self.surface.show(tag("div.pn-log", [self._row(sight, line[at], at, now) for at in listed]))
        self._shown = sight

    def erase(self) -> None:
        """Out of sight the list is not refreshed, and would keep the last player's tiles."""
        self.surface.show()
        self._shown = None

    def _row(self, sight: Sight, entry: Entry, at: int, now: int) -> Markup:
        pawn = self.surface.image(pawn_sprite(entry.who)) if entry.who else tag("i")
        # What is still to come would tell a player what they will draw.
        seen = sight.seen(entry) if at <= now or sight.designer else entry.seen_by(None)
        said = tag("span", seen.sentence(self.table.lang))
        when = "pn-now" if at == now else "pn-later" if at > now else ""
        return button([tag("small", str(at)), pawn, said], f"entry:{at}", when, title=seen.notation)
