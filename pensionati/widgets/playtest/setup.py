"""What a playtest panel is to play: a bot for each seat, how many games, and the seed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import ipywidgets as ui

from pensionati.engine.state.setup import MAX_PLAYERS
from pensionati.widgets.core.base import Panel, PanelPart, row, styled, visible
from pensionati.widgets.editors.dealing import players_menu, show_players


class PlaytestSettings(NamedTuple):
    """As typed. It is checked when the playtest starts."""

    bots: tuple[str, ...]
    games: int
    seed: str


class SettingsForm(PanelPart):
    """``seat`` is told the number of players when a person chooses one of those ``allowed``."""

    def __init__(
        self,
        panel: Panel,
        offered: Sequence[str],
        settings: PlaytestSettings,
        seat: Callable[[int], object],
        allowed: Callable[[], Iterable[int]],
    ) -> None:
        super().__init__(panel, "pn-playtest-setup")
        self._allowed = allowed
        self.players = players_menu(self, seat)
        self.seats = [
            styled(ui.Dropdown(options=offered), "pn-playtest-bot") for _ in range(MAX_PLAYERS)
        ]
        self.games = styled(ui.IntText(continuous_update=True), "pn-playtest-count")
        self.seed = styled(ui.Text(placeholder=self.say("playtest.fresh")), "pn-playtest-seed")
        self.children = (
            row(
                row(self.players, *self.seats, classes=["pn-wrap"]),
                row(self.label("playtest.games"), self.games),
                row(self.label("playtest.seed"), self.seed),
                classes=["pn-wrap"],
            ),
        )
        self.settings = settings

    @property
    def settings(self) -> PlaytestSettings:
        bots = tuple(seat.value for seat in self.seats[: self.players.value])
        return PlaytestSettings(bots, self.games.value, self.seed.value)

    @settings.setter
    def settings(self, settings: PlaytestSettings) -> None:
        for at, seat in enumerate(self.seats):
            seat.value = settings.bots[min(at, len(settings.bots) - 1)]
        self.games.value, self.seed.value = settings.games, settings.seed
        self.show_seats(len(settings.bots))

    def show_seats(self, players: int) -> None:
        show_players(self, self.players, players, self._allowed())
        for at, seat in enumerate(self.seats):
            visible(seat, at < players)
