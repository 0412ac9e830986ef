"""A new game, who plays each colour, saving, opening and printing, and the language."""

from __future__ import annotations

from functools import partial
from typing import Any

import ipywidgets as ui

from pensionati.engine.game import Game
from pensionati.engine.state.tiles import COLOURS
from pensionati.files.formats.games import format_game, parse_game
from pensionati.lab.studies.describing import tell_difference
from pensionati.widgets.core.base import row, styled, visible
from pensionati.widgets.core.file_bar import FileBar
from pensionati.widgets.editors.dealing import choose_in, players_menu, show_players, typed_seed
from pensionati.widgets.tabs.base import Tab
from pensionati.widgets.tabs.game.print_form import PrintForm
from pensionati.words import LANGUAGES, Text, say


class GameTab(Tab):
    name = "game"

    def build(self) -> None:
        self.players = players_menu(self, self.table.variant.players.set)
        self.seed = styled(ui.Text(placeholder=self.say("gamepage.seed")), "pn-seed")
        self.earlier = self.watch(
            styled(ui.Dropdown(), "pn-earlier"), lambda at: self.table.show(self.table.games[at])
        )
        self.seats = {colour: self._seat_menu(colour) for colour in COLOURS}
        languages = [(say("gamepage.language", lang), lang) for lang in LANGUAGES]
        self.language = self.watch(
            styled(ui.ToggleButtons(options=languages, value=self.table.lang), "pn-switch"),
            self.table.set_lang,
        )
        self.files = FileBar(
            self.table,
            self.say("gamepage.file"),
            (".json",),
            self._dump,
            self._load,
            holds=self.table.autosave.stamp,
        )
        self.menu = (
            row(self.players, self.seed, self.button("gamepage.new", self._new, main=True)),
            row(self.earlier, self.language),
            self.heading("gamepage.seats"),
            row(*self.seats.values(), classes=["pn-wrap"]),
            row(
                self.heading("gamepage.keep"),
                self.button("printform.open", partial(self._print, True)),
                classes=["pn-keep"],
            ),
            self.files,
        )
        self.children = self.menu
        self.printing: PrintForm | None = None

    def _print(self, opened: bool) -> None:
        """The tab has no room for both, so the form for printing takes the menu's place."""
        if not self.printing:
            self.printing = PrintForm(self.table, partial(self._print, False))
            self.children += (self.printing,)
        visible(self.printing, opened)
        self.printing.refresh()
        for part in self.menu:
            visible(part, not opened)

    def erase(self) -> None:
        with self.table.quiet():
            self.earlier.options = ()  # They name seeds.

    def refresh(self) -> None:
        table = self.table
        variant = table.variant
        show_players(self, self.players, variant.players.value, variant.rules.player_counts)
        if self.printing:
            self.printing.refresh()
        games = [(self._name(at + 1, game), at) for at, game in enumerate(table.games)]
        choose_in(self.earlier, games, table.games.index(table.game))
        players = [(self.say("gamepage.person"), "")]
        players += [(self.say("players.bot", name=name), name) for name in table.seats.known]
        for colour, control in self.seats.items():
            visible(control, colour in table.game.players)
            choose_in(control, players, table.seats.names.get(colour, ""))

    def _name(self, number: int, game: Game) -> str:
        """A game by how far it has gone, and how its rules differ from those on the board."""
        table, moves = self.table, sum(entry.kind == "move" for entry in game.history)
        parts = [Text("gamepage.so_far", count=len(game.players), moves=moves)]
        rules, shown = game.rules.as_played, table.game.rules.as_played
        if rules.fingerprint != shown.fingerprint:
            parts.append(tell_difference(rules, shown))
        if table.viewpoint.designer:  # A seed gives every hand away.
            parts.append(Text("gamepage.its_seed", seed=game.seed))
        return self.say("gamepage.game", number=number, parts=parts)

    def _seat_menu(self, colour: str) -> Any:
        menu = ui.Dropdown(description=self.say("hand_panel.player", who=colour))
        styled(menu, "pn-seat", f"pn-seat-{colour}")
        return self.watch(menu, lambda name: self.table.set_bot(colour, name or None))

    def _new(self) -> None:
        self.table.variant.new_game(typed_seed(self.seed.value))

    def _dump(self, name: str) -> bytes:
        return format_game(self.table.game).encode()

    def _load(self, data: bytes, name: str) -> None:
        self.table.show(parse_game(data, name, house_rules=self.table.own_house_rules()))
