"""The tabs on a seat's device: what has just happened, and the seat itself."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.remarks import Remark
from pensionati.journal.people.fields import FIELDS, MAX_TEXT, RATINGS
from pensionati.widgets.core.controls import segments
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.hosting.parts import language_switch, name_field, rules_in_brief
from pensionati.widgets.table.remark_bar import RemarkBar
from pensionati.widgets.tabs.base import Tab
from pensionati.widgets.tabs.moves import MovesTab

if TYPE_CHECKING:
    from pensionati.widgets.hosting.seat_table import SeatTable

_LATEST = 20


class OwnRemarks(RemarkBar):
    """Pins remarks to the true game, and lists the seat's own, to take off."""

    table: SeatTable

    def _audience(self) -> str:
        return "open" if self.table.over else "private"

    def _pin(self, words: str, entry: Entry, seat: str | None) -> None:
        self.table.shared.add_remark(self.table.secret, words, entry)

    def _may_remove(self, remark: Remark) -> bool:
        return remark.by == self.table.colour

    def _remove(self, remark: Remark) -> None:
        self.table.shared.remove_remark(self.table.secret, remark)

    def _lists(self, remark: Remark) -> bool:
        """During play only the last, so that the latest moves stay in sight."""
        own = [it for it in self.table.game.remarks if self._may_remove(it)]
        return remark in (own if self.table.over else own[-1:])

    def _stands_open(self, remark: Remark) -> bool:
        return True


class LatestMovesTab(MovesTab):
    """The latest moves, newest first. Once the game is over, all of them and the review."""

    table: SeatTable

    def build(self) -> None:
        super().build()
        self.remarks = OwnRemarks(self.table)
        self.children = (self.remarks, self.surface)

    def _act(self, what: str, value: str) -> None:
        if what == "remark":
            self.remarks.begin()
        elif what == "step":
            self.table.timeline.step(int(value))
        elif self.table.over:
            super()._act(what, value)

    def refresh(self) -> None:
        game = self.table.game
        self.remarks.refresh([*game.entry.line(), *game.future])
        if self.table.over:
            super().refresh()
            return
        self._shown = None
        rows = list(self._latest()) or tag("p.pn-note", self.say("hosting.no_moves"))
        # Nobody passes through the lobby between one game and the next.
        rules = rules_in_brief(game.rules, self.table.lang) if len(game.history) < _LATEST else None
        told = tag("div", tag("div", rows, role="log"), rules)
        self.surface.show(tag("div.pn-latest", self._remark_button(), told))

    def erase(self) -> None:
        super().erase()
        self.remarks.pinned.show()

    def _latest(self) -> Iterator[Markup]:
        """The moves since the seat's last decision stand out. For an onlooker, the last does."""
        viewpoint, news = self.table.viewpoint, True
        for entry in viewpoint.entry.line()[:0:-1][:_LATEST]:
            news = news and entry.who != viewpoint.seat
            pawn = self.surface.image(pawn_sprite(entry.who)) if entry.who else None
            said = tag("span", viewpoint.seen(entry).sentence(self.table.lang))
            yield tag(f"div.pn-happened.{'pn-news' * news}", pawn, said)
            news = news and viewpoint.seat is not None

    def _remark_button(self) -> Markup | None:
        label, title = self.say("hosting.remark"), self.say("remark.write")
        return button(label, "remark:", "pn-chip", title=title) if self.table.colour else None

    def _switch(self, *more: Markup | None) -> Markup:
        steps = [
            button(sign, f"step:{by}", "pn-chip", aria_label=self.say(key), data_repeat=key)
            for sign, by, key in (("‹", -1, "timeline.back"), ("›", 1, "timeline.forward"))
        ]
        return super()._switch(*steps, self._remark_button(), *more)


class OwnSeatTab(Tab):
    """A name, a language and a break; and at the end, the feedback form."""

    name = "seat"
    table: SeatTable

    def build(self) -> None:
        self.form = self.new_form()
        self.children = (self.form,)

    def _act(self, what: str, value: str) -> None:
        table, (name, _, chosen) = self.table, value.partition("=")
        if not (colour := table.shared.colour_of(table.secret)):
            return
        if what == "name":
            table.shared.rename(colour, chosen)
        elif what == "lang":
            table.shared.set_lang(table.secret, chosen)
        elif what == "comment":
            table.shared.comment(colour, chosen)
        elif what == "rate":
            table.shared.rate(colour, name, int(chosen))
        elif what == "away":
            table.act(what, value)

    def refresh(self) -> None:
        table, shared = self.table, self.table.shared
        if not (colour := shared.colour_of(table.secret)):
            self.form.show()
            return
        leave = None
        if table.colour and not table.over:
            label = self.say("hosting.back" if table.away else "hosting.leave")
            leave = tag("div.pn-offers", button(label, f"away:{not table.away}"))
        own = name_field(shared, colour, table.lang), language_switch(table.lang)
        self.form.show(self._feedback(colour), tag("div.pn-own", own), leave)

    def _feedback(self, colour: str) -> Iterator[Markup]:
        table, lang = self.table, self.table.lang
        if not table.over or (said := table.shared.said.get(colour)) is None:
            return
        for asked in RATINGS:
            marks = [(str(mark), str(mark)) for mark in range(asked.low, asked.high + 1)]
            low, high = (tag("span.pn-note", end.render(lang)) for end in asked.ends)
            chosen = segments(f"rate:{asked.name}", marks, str(said.get(asked.name)))
            question = asked.question.render(lang)
            scale = tag("div", low, chosen, high)
            yield tag("div.pn-rating", tag("b", question), scale, role="group", aria_label=question)
        written = tag(
            "input.pn-typed",
            type="text",
            value=said.get("remark", ""),
            maxlength=str(MAX_TEXT),
            data_set="comment:",
        )
        yield tag("label.pn-rating", tag("b", FIELDS["remark"].question.render(lang)), written)
        yield tag("p.pn-note", self.say("hosting.ratings"))
