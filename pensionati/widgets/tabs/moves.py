"""The present line of history, a sentence an entry, or its review. A click goes there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.engine.history.entries import Entry
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.table.remark_bar import remark_text
from pensionati.widgets.table.viewpoint import Viewpoint
from pensionati.widgets.tabs.base import Tab, chip

if TYPE_CHECKING:
    from pensionati.widgets.tabs.review_pane import ReviewPane

_AROUND = 40
"""Entries listed before and after the present. The list follows a click on its first or last."""


class MovesTab(Tab):
    name = "moves"

    def build(self) -> None:
        self.surface = self.html_surface(self._act)
        self.children = (self.surface,)
        self._shown: object = None
        self.pane: ReviewPane | None = None
        """Made when the review is first asked for."""

    def _act(self, what: str, value: str) -> None:
        if what == "entry":
            self.table.timeline.go_to(int(value))
        elif what == "show":
            self.erase()
            self.table.reviewing = value == "review"
        elif self.pane:
            self.pane.act(what, value)

    def refresh(self) -> None:
        viewpoint = self.table.viewpoint
        showing = viewpoint, viewpoint.game.remarks, len(viewpoint.game.entries)
        if showing == self._shown and not self.table.reviewing:
            return
        past = viewpoint.entry.line()
        line, now = [*past, *viewpoint.game.future], len(past) - 1
        if self.table.reviewing:
            pane = self._pane()
            self.surface.show(self._switch(pane.way_back(line)), pane.content(line, now))
            return
        listed = range(max(0, now - _AROUND), min(len(line), now + _AROUND + 1))
        rows = [self._row(viewpoint, line[at], at, now) for at in listed]
        self.surface.show(self._switch(), tag("div.pn-log", rows))
        self._shown = showing

    def erase(self) -> None:
        """Out of sight the list is not refreshed, and would keep the last player's tiles."""
        self.surface.show()
        self._shown = None
        if self.pane:
            self.pane.stop()

    def _pane(self) -> ReviewPane:
        if not self.pane:
            # A table opens sooner without the training and its statistics.
            from pensionati.widgets.tabs.review_pane import ReviewPane

            self.pane = ReviewPane(self)
        return self.pane

    def _switch(self, *more: Markup | None) -> Markup:
        on, why = self.table.reviewing, self.say("review.tab.review_help")
        return tag(
            "div.pn-chips.pn-moves-switch",
            chip(self.say("review.tab.list"), "show:list", not on),
            chip(self.say("review.tab.review"), "show:review", on, title=why),
            more,
        )

    def _added_by_people(self, entry: Entry) -> Iterator[Markup]:
        table = self.table
        if (timing := table.game.times.get(entry)) and not timing.bot:
            yield tag("time", self.say("remark.took", seconds=round(timing.seconds)))
        for remark in table.game.remarks:
            if remark.entry is entry:
                yield tag("span.pn-remark", remark_text(table, remark).render(table.lang))

    def _row(self, viewpoint: Viewpoint, entry: Entry, at: int, now: int) -> Markup:
        pawn = self.surface.image(pawn_sprite(entry.who)) if entry.who else tag("i")
        # What is still to come would tell a player what they will draw.
        seen = viewpoint.seen(entry) if at <= now or viewpoint.designer else entry.seen_by(None)
        said = tag("span", seen.sentence(self.table.lang), self._added_by_people(entry))
        when = "pn-now" if at == now else "pn-later" if at > now else ""
        return button([tag("small", str(at)), pawn, said], f"entry:{at}", when, title=seen.notation)
