"""Under the timeline: the remarks that are pinned to moves, and the field to write one in."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE
from pensionati.engine.history.remarks import MAX_REMARK, Remark
from pensionati.widgets.core.base import PanelPart
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


def may_read(table: Table, remark: Remark) -> bool:
    """Players may read everything on a line whose end they have seen."""
    if remark.is_for(table.viewpoint.seat):
        return True
    end = (table.game.entry, *table.game.future)[-1]
    return end in table.ends_seen and remark.entry in end.line()


def remark_text(table: Table, remark: Remark) -> Text:
    return remark.text() if may_read(table, remark) else Text("remark.withheld")


class _Writing(NamedTuple):
    """What a remark that is being typed is about. Bots may play on meanwhile."""

    entry: Entry
    seat: str | None
    clicks: int


class RemarkBar(PanelPart):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-remark-bar")
        self.table = table
        self._writing: _Writing | None = None
        self.field = self.html_surface(self._act)
        self.pinned = self.html_surface(self._act)
        self.children = (self.field, self.pinned)

    def begin(self) -> None:
        table = self.table
        self._writing = _Writing(table.game.entry, table.viewpoint.seat, table.clicks)

    def _act(self, what: str, value: str) -> None:
        game, (name, _, words) = self.table.game, value.partition("=")
        if what == "words" and self._writing and words.strip():
            entry, seat, _ = self._writing
            self._pin(words, entry, seat)
        elif what in ("go", "remove"):
            # By its hash, since a remark's place in the list changes when another is taken off.
            for remark in (it for it in game.remarks if str(hash(it)) == name):
                if what == "go":
                    self.table.timeline.follow(remark.entry)
                elif self._may_remove(remark):
                    self._remove(remark)

    def _pin(self, words: str, entry: Entry, seat: str | None) -> None:
        game, by = self.table.game, None if seat == EVERYONE else seat
        game.add_remark(words, entry=entry, by=by, private=seat is not None and not game.result)

    def _may_remove(self, remark: Remark) -> bool:
        return may_read(self.table, remark)

    def _remove(self, remark: Remark) -> None:
        self.table.game.remove_remark(remark)

    def refresh(self, line: list[Entry]) -> None:
        table, writing = self.table, self._writing
        numbers = {entry: at for at, entry in enumerate(line)}
        if writing and (writing[1:] != (table.viewpoint.seat, table.clicks)):
            writing = None
        self._writing = writing if writing and writing.entry in numbers else None
        self.field.show(self._writing and self._field(numbers[self._writing.entry]))
        last = len(line)
        remarks = sorted(
            filter(self._lists, table.game.remarks), key=lambda it: numbers.get(it.entry, last)
        )
        chips = [self._chip(remark, numbers.get(remark.entry)) for remark in remarks]
        self.pinned.show(tag("div.pn-remarks", chips) if chips else None)

    def _lists(self, remark: Remark) -> bool:
        return True

    def _stands_open(self, remark: Remark) -> bool:
        """Whether it is shown whole, to read and take off, and not as a way to its move."""
        return remark.entry is self.table.game.entry

    def _audience(self) -> str:
        viewpoint = self.table.viewpoint
        if viewpoint.seat is None or self.table.game.result:
            return "open"
        return "designer" if viewpoint.designer else "private"

    def _field(self, number: int) -> Markup:
        about = self.say("remark.about", number=number)
        typed = tag(
            "input.pn-typed",
            type="text",
            maxlength=str(MAX_REMARK),
            placeholder=self.say(f"remark.prompt.{self._audience()}"),
            aria_label=about,
            data_set="words:",
            data_takes_focus="",
        )
        # Leaving the field pins the remark, so the button need do nothing but be elsewhere.
        pin = button(self.say("remark.pin"), "pin:", "pn-inline")
        return tag("div.pn-remark-field", tag("span", about), typed, pin)

    def _chip(self, remark: Remark, number: int | None) -> Markup:
        table, name = self.table, hash(remark)
        key = "remark.elsewhere" if number is None else "remark.at"
        number = len(remark.entry.line()) - 1 if number is None else number
        words = self.say(key, number=number, remark=remark_text(table, remark))
        if not self._stands_open(remark):
            return button(words, f"go:{name}", "pn-remark", title=words)
        off = self.say("remark.remove")
        cross = button("×", f"remove:{name}", title=off, aria_label=off)
        return tag("span.pn-remark.pn-here", words, cross if self._may_remove(remark) else None)
