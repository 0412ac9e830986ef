"""What a seat's link opens: who else is there until the host deals, and then the table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.widgets.core.base import styled, visible
from pensionati.widgets.core.controls import Form
from pensionati.widgets.core.markup import Content, Markup, tag
from pensionati.widgets.hosting.parts import (
    SharedPage,
    language_switch,
    name_field,
    rules_in_brief,
)
from pensionati.widgets.hosting.seat_table import SeatTable
from pensionati.widgets.hosting.shared_game import SharedGame
from pensionati.words import InputError


class SeatPage(SharedPage):
    def __init__(self, shared: SharedGame, secret: str, lang: str = "en") -> None:
        super().__init__(shared, secret, lang, "pn-seat-page", "pn-fitted")

    def build(self) -> None:
        self.lobby = styled(Form(self.guard_click(self._act)), "pn-lobby")
        self.children = (self.banner, self.lobby)

    def _act(self, what: str, value: str) -> None:
        colour, chosen = self.shared.colour_of(self.secret), value.partition("=")[2]
        if colour and what == "name":
            self.shared.rename(colour, chosen)
        elif colour and what == "lang":
            self.shared.set_lang(colour, chosen)

    def draw(self) -> None:
        shared, colour = self.shared, self.shared.colour_of(self.secret)
        self.lang = (colour and shared.seats[colour].lang) or self.lang
        playing = bool(colour and shared.game)
        visible(self.lobby, not playing)
        if playing:
            self.lobby.show()
            self.children = (self.banner, self.lobby, self.follow_with(SeatTable))
        elif colour:
            self.lobby.show(self._lobby(colour))
        else:
            self.table = None
            self.replace_children((self.banner, self.lobby))
            self.lobby.show(tag("p.pn-message", self.say("serve.no_link"), role="status"))

    def _lobby(self, colour: str) -> Iterator[Content]:
        shared, lang = self.shared, self.lang
        pawn = self.lobby.image(pawn_sprite(colour))
        yield tag("h1", pawn, self.say("hosting.you_are", who=colour))
        yield tag("div.pn-own", name_field(shared, colour, lang), language_switch(lang))
        seated = colour in shared.colours and not shared.seats[colour].bot
        waits = self.say("hosting.wait_for_deal" if seated else "hosting.watching")
        yield tag("p.pn-message", waits, role="status")
        yield tag("ul.pn-company", map(self._other, shared.colours))
        with suppress(InputError):  # The host is told why.
            yield rules_in_brief(shared.next_rules(), lang)

    def _other(self, colour: str) -> Markup:
        seat = self.shared.seats[colour]
        state = self.say("hosting.state.here" if seat.joined else "hosting.state.empty")
        if seat.bot:
            who, state = self.say("hand_panel.player", who=colour), ""
        else:
            who = self.shared.person(colour).render(self.lang)
        state = state or self.say("players.bot", name=seat.bot)
        pawn = self.lobby.image(pawn_sprite(colour))
        return tag("li", pawn, tag("b", who), tag("span.pn-note", state))
