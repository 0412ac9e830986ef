"""The table on one device: a seat's, or with no seat an onlooker's."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE
from pensionati.engine.moves.kind import Move
from pensionati.widgets.core.banner import Message
from pensionati.widgets.core.base import visible
from pensionati.widgets.core.cards import card
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.hosting.parts import tell_in_brief
from pensionati.widgets.hosting.seat_tabs import LatestMovesTab, OwnSeatTab
from pensionati.widgets.hosting.shared_game import SharedGame
from pensionati.widgets.table.hand_panel import HandPanel
from pensionati.widgets.table.table import Table
from pensionati.widgets.tabs.base import Tab
from pensionati.widgets.tabs.players import PlayersTab
from pensionati.widgets.tabs.rulebook import RulebookTab
from pensionati.words import Text


class OwnHandPanel(HandPanel):
    """The seat's own hand at all times, and whom the game waits for."""

    table: SeatTable

    def refresh(self) -> None:
        table = self.table
        (self.add_class if table.at_hand and not table.over else self.remove_class)("pn-your-turn")
        if table.over or table.at_hand:
            super().refresh()
            return
        own = table.viewpoint.hand(table.colour) if table.colour else ()
        hand = [card(self.surface, tile, table.lang) for tile in own]
        self.show_rows(self.status(), hand, self._beside_hand(), self._waiting())

    def _beside_hand(self) -> Markup | None:
        table = self.table
        if table.away:
            return button(self.say("hosting.back"), "away:False", "pn-main")
        if table.colour:  # The pawn over the hand is that of the player to move.
            pawn = self.surface.image(pawn_sprite(table.colour))
            return tag("div.pn-own-pawn", pawn, self.say("hosting.your_tiles"))
        if table.by_host and (gone := table.shared.awaited):
            return button(self.say("hosting.stand_in"), f"stand_in:{gone}", "pn-main")
        return None

    def buttons(self) -> Iterator[Markup]:
        yield from super().buttons()
        if self.table.over and not self.table.decision.picked:
            yield button(self.say("hosting.to_the_end"), "ending:")

    def prompt(self) -> Text:
        return Text.join([*[Text("hosting.trying")] * self.table.over, super().prompt()])

    def title(self) -> Text:
        table = self.table
        if table.over or not table.at_hand:
            return super().title()
        own_turn = table.viewpoint.position.turn == table.colour
        return Text("hosting.your_turn" if own_turn else "hosting.your_answer")

    def after_result(self) -> Content:
        table = self.table
        if table.game.entry is not table.latest:
            return tag("div.pn-offers", button(self.say("hosting.to_the_end"), "ending:"))
        if table.reviewing and table.tabs.chosen == "moves":
            return None
        return tag("div.pn-offers", button(self.say("hosting.review"), "review:", "pn-main"))

    def _waiting(self) -> Markup:
        table, shared = self.table, self.table.shared
        who = table.viewpoint.position.to_move
        said = [Text("hosting.you_are", who=table.colour)] if table.colour else []
        if table.away:
            said.append(Text("hosting.you_are_away"))
        elif not (table.colour or table.by_host):
            said.append(Text("hosting.watching"))
        said += self._open_question()
        if failed := shared.notes.get("bot"):
            said.append(failed)
        elif bot := shared.seats[who].played_by:
            said.append(Text("hand_panel.thinking", who=who, name=bot))
        else:
            key = "hosting.waiting_gone" if who == shared.awaited else "hosting.waiting"
            said.append(Text(key, person=shared.person(who)))
        words = Text.join(said).render(table.lang)
        return tag("div.pn-message", self._losses(), words, role="status")


class SeatTable(Table):
    """It shows a copy of the shared game, which has no seed and no remark of another seat's.

    So nothing that is done here can change the true game or foretell a draw. Once the game is
    over the copy is whole, and is its owner's to step through and play on from.
    """

    hand_panel_kind = OwnHandPanel
    tab_kinds: ClassVar[Sequence[type[Tab]]] = (LatestMovesTab, PlayersTab, RulebookTab, OwnSeatTab)
    offers_hints = autosaves = False
    arrows_linger = True

    def __init__(self, shared: SharedGame, secret: str, lang: str) -> None:
        self.shared, self.secret = shared, secret
        self.colour: str | None = None
        self.over = self.away = False
        self.latest: Entry | None = None
        """Where the true game stood when it was copied."""
        self._copy: Game | None = None
        with shared.lock:
            first = Game.from_entries(0, self._true_game.entries[:1])
        super().__init__(first, lang=lang, view="players", layers=["preview"])
        self.add_class("pn-seat-table")

    @property
    def _true_game(self) -> Game:
        assert self.shared.game is not None
        return self.shared.game

    @property
    def by_host(self) -> bool:
        return self.shared.is_host(self.secret)

    def _catch_up(self) -> None:
        shared, was_over = self.shared, self.over
        with shared.lock:
            true, self.colour = self._true_game, shared.hand_of(self.secret)
            self.over = bool(true.result)
            self.away = bool(self.colour and shared.seats[self.colour].away)
            strayed = self._game is not self._copy or not (
                self.over or self._game.entry is true.entry
            )
            if strayed or true.entry is not self.latest:
                self._copy = Game.from_entries(true.seed if self.over else 0, true.entries)
                self.latest, self._copy.lock = true.entry, self._game.lock
                self.show(self._copy)
                self.games = [self._copy]
            self._game.times = dict(true.times)
            self._game.remarks = tuple(it for it in true.remarks if it.is_for(self.seat_shown()))
        if self.over != was_over:
            self.reviewing = False
            if self.tabs.current:
                self.tabs.current.erase()
            rates = self.over and self.colour in shared.said
            self.tabs.choose("seat" if rates else "players" if self.over else "moves")

    def redraw_steps(self) -> list[Callable[[], object]]:
        self._catch_up()
        return super().redraw_steps()

    def beside_board(self) -> list[Any]:
        visible(self.timeline, False)
        visible(self.tabs.notice, False)
        return super().beside_board()

    def seat_shown(self) -> str | None:
        return EVERYONE if self.over else self.colour

    @property
    def at_hand(self) -> bool:
        return super().at_hand and (self.over or not self.away)

    def who_plays(self, colour: str) -> str:
        seat = self.shared.seats[colour]
        names = [seat.name] if seat.name and not seat.bot else []
        names += [self.say("hosting.you")] if colour == self.colour else []
        names += [self.say("players.bot", name=seat.played_by)] if seat.played_by else []
        return " · ".join(names)

    def play(self, *moves: Move | str) -> None:
        with self.transaction():
            if self.over:
                super().play(*moves)
                return
            for move in moves:
                self.shared.play(self.secret, move, self._game.entry)
                self._catch_up()

    def act(self, what: str, value: str) -> None:
        if what == "away" and self.colour:
            self.shared.set_away(self.colour, value == "True")
        elif what == "stand_in" and self.by_host:
            self.shared.set_away(value, True)
        elif what == "ending" and self.latest:
            self.timeline.follow(self.latest)
        elif what == "review":
            self.tabs.choose("moves")
            self.reviewing = self.over
        elif what != "hint":
            super().act(what, value)

    def tell(self, message: Message) -> None:
        tell_in_brief(self, self.shared, message)
