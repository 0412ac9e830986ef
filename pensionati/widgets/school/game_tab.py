"""A learner's Game tab: who plays, a new game, and saving and opening through the browser."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.files.formats.games import format_game, parse_game
from pensionati.widgets.core.controls import labelled, menu, plain_button
from pensionati.widgets.core.file_bar import Transfer
from pensionati.widgets.core.markup import button, tag
from pensionati.widgets.school.dealer import LEARNER
from pensionati.widgets.tabs.base import Tab
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.widgets.school.first_game import FirstGame


class LearnersGameTab(Tab):
    name = "game"
    table: FirstGame

    def build(self) -> None:
        guard = self.table.guard_click
        self.surface = Transfer(guard(self._act), guard(self._open))
        self.children = (self.surface,)
        self._next: dict[str, str] = {}
        """What has been chosen for the next game, where it is not as in this one."""

    def _choice(self) -> dict[str, str]:
        rules = "mended" if self.table.mended else "as_written"
        return {"rules": rules, "players": str(len(self.table.game.players))} | self._next

    def refresh(self) -> None:
        table, say, chosen = self.table, self.say, self._choice()
        seats = [("", say("first_game.friend"))]
        seats += [(name, say(f"first_game.rival.{name}")) for name in table.seats.known]
        rivals = [
            labelled(name, menu(f"seat:{colour}", seats, table.seats.names.get(colour, ""), name))
            for colour in table.game.players
            if colour != LEARNER
            for name in [say("hand_panel.player", who=colour)]
        ]
        counts = [(str(n), say("gamepage.players", count=n)) for n in table.dealer.player_counts]
        presets = [(name, say(f"first_game.rules.{name}")) for name in ("as_written", "mended")]
        rules = menu("next:rules", presets, chosen["rules"], say("page.rulebook"))
        upload = self.surface.takes(".json")
        self.surface.show(
            tag("div.pn-heading", say("gamepage.seats")),
            tag("div.pn-choices", rivals),
            tag("div.pn-heading", say("first_game.next")),
            tag(
                "div.pn-choices",
                rules if table.dealer.offers_mended else None,
                menu("next:players", counts, chosen["players"], say("page.players")),
                plain_button(say("gamepage.new"), "new:", main=True),
            ),
            tag("div.pn-heading", say("gamepage.keep")),
            tag(
                "div.pn-choices",
                plain_button(say("first_game.save"), "save:"),
                button(say("first_game.open"), "upload:", "pn-plain", **upload),
            ),
        )

    def _act(self, what: str, value: str) -> None:
        table, (name, _, choice) = self.table, value.partition("=")
        if what == "seat":
            table.set_bot(name, choice or None)
        elif what == "next" and name in self._choice():
            self._next[name] = choice
        elif what == "new":
            chosen, self._next = self._choice(), {}
            table.deal(int(chosen["players"]), mended=chosen["rules"] == "mended")
        elif what == "save":
            self.surface.download(self.say("gamepage.file"), format_game(table.game).encode())

    def _open(self, name: str, size: int, data: bytes) -> None:
        """Only the deal and the moves are taken, so a file can set the server no other work."""
        self.surface.check_size(size)
        dealer = self.table.dealer
        saved = parse_game(data, name, house_rules=dealer.rules.house_rules)
        brief = dealer.in_brief(saved, dict(saved.seating.bots) if saved.seating else {})
        game = brief and dealer.replay(brief)
        if not (brief and game) or game.position() != saved.position():
            raise InputError(Text("remembered.other_game"))
        self.table.begin(game, brief.bots)
