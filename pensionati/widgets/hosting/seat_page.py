"""What a seat's link opens: who else is there until the host deals, and then the table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.publish.variant import GAME
from pensionati.widgets.core.banner import Message
from pensionati.widgets.core.controls import Form
from pensionati.widgets.core.markup import Content, Markup, tag
from pensionati.widgets.hosting.parts import (
    SharedPage,
    language_switch,
    name_field,
    presence,
    rules_in_brief,
    tell_in_brief,
)
from pensionati.widgets.hosting.seat_table import SeatTable
from pensionati.widgets.hosting.shared_game import SharedGame
from pensionati.words import InputError, Text


class SeatPage(SharedPage):
    def __init__(self, shared: SharedGame, secret: str, lang: str = "en") -> None:
        super().__init__(shared, secret, lang, "pn-seat-page", "pn-fitted")

    def build(self) -> None:
        self.lobby = Form(self.guard_click(self._act))
        self.children = (self.banner, self.lobby)

    def _act(self, what: str, value: str) -> None:
        colour, chosen = self.shared.colour_of(self.secret), value.partition("=")[2]
        if colour and what == "name":
            self.shared.rename(colour, chosen)
        elif what == "lang":
            self.shared.set_lang(self.secret, chosen)

    def tell(self, message: Message) -> None:
        tell_in_brief(self, self.shared, message)

    def draw(self) -> None:
        shared, colour = self.shared, self.shared.colour_of(self.secret)
        self.lang = (colour and shared.seats[colour].lang) or self.lang
        playing = bool(colour and shared.game)
        if playing:
            self.lobby.show(tag("h1.pn-unseen", GAME))
            self.children = (self.banner, self.lobby, self.follow_with(SeatTable))
        elif colour:
            self.lobby.show(tag("div.pn-lobby", self._lobby(colour)))
        else:
            self.table = None
            self.replace_children((self.banner, self.lobby))
            gone = tag("p.pn-message", self.say("serve.no_link"), role="status")
            self.lobby.show(tag("div.pn-lobby", gone))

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
        shared, lang = self.shared, self.lang
        if bot := shared.seats[colour].bot:
            who, state = Text("hosting.unnamed", who=colour), self.say("players.bot", name=bot)
        else:
            who, state = shared.person(colour), presence(shared, colour, lang)
        pawn = self.lobby.image(pawn_sprite(colour))
        return tag("li", pawn, tag("b", who.render(lang)), tag("div.pn-note", state))
