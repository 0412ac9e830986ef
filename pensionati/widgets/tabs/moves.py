"""The present line of history, a sentence an entry. A click goes there."""

from __future__ import annotations

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.engine.history.entries import Entry
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.table.viewpoint import Viewpoint
from pensionati.widgets.tabs.base import Tab

_AROUND = 40
"""Entries listed before and after the present. The list follows a click on its first or last."""


class MovesTab(Tab):
    name = "moves"

    def build(self) -> None:
        self.surface = self.html_surface(lambda _, at: self.table.timeline.go_to(int(at)))
        self.children = (self.surface,)
        self._shown: Viewpoint | None = None

    def refresh(self) -> None:
        viewpoint = self.table.viewpoint
        if viewpoint is self._shown:
            return
        past = viewpoint.entry.line()
        line, now = [*past, *viewpoint.game.future], len(past) - 1
        listed = range(max(0, now - _AROUND), min(len(line), now + _AROUND + 1))
        self.surface.show(
            tag("div.pn-log", [self._row(viewpoint, line[at], at, now) for at in listed])
        )
        self._shown = viewpoint

    def erase(self) -> None:
        """Out of sight the list is not refreshed, and would keep the last player's tiles."""
        self.surface.show()
        self._shown = None

    def _row(self, viewpoint: Viewpoint, entry: Entry, at: int, now: int) -> Markup:
        pawn = self.surface.image(pawn_sprite(entry.who)) if entry.who else tag("i")
        # What is still to come would tell a player what they will draw.
        seen = viewpoint.seen(entry) if at <= now or viewpoint.designer else entry.seen_by(None)
        said = tag("span", seen.sentence(self.table.lang))
        when = "pn-now" if at == now else "pn-later" if at > now else ""
        return button([tag("small", str(at)), pawn, said], f"entry:{at}", when, title=seen.notation)
