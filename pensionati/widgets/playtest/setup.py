"""What a playtest panel is to play: a bot for each seat, how many games, and the seed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import ipywidgets as ui

from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.widgets.core.base import Panel, PanelPart, row, styled, visible
from pensionati.words import InputError, Text, quote


class PlaytestOrder(NamedTuple):
    """As typed. It is checked when the playtest starts."""

    bots: tuple[str, ...]
    games: int
    seed: str

    def seed_number(self) -> int | None:
        try:
            return int(self.seed) if self.seed.strip() else None
        except ValueError:
            raise InputError(Text("gamepage.bad_seed", value=quote(self.seed))) from None


class Setup(PanelPart):
    """``seat`` is told the number of players when a person chooses it."""

    def __init__(
        self,
        panel: Panel,
        offered: Sequence[str],
        order: PlaytestOrder,
        seat: Callable[[int], object],
    ) -> None:
        super().__init__(panel, "pn-playtest-setup")
        counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        options = [(self.say("gamepage.players", count=n), n) for n in counts]
        self.players = self.watch(styled(ui.Dropdown(options=options), "pn-players-count"), seat)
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
        self.order = order

    @property
    def order(self) -> PlaytestOrder:
        bots = tuple(seat.value for seat in self.seats[: self.players.value])
        return PlaytestOrder(bots, self.games.value, self.seed.value)

    @order.setter
    def order(self, order: PlaytestOrder) -> None:
        for at, seat in enumerate(self.seats):
            seat.value = order.bots[min(at, len(order.bots) - 1)]
        self.games.value, self.seed.value = order.games, order.seed
        self.show_seats(len(order.bots))

    def show_seats(self, players: int) -> None:
        with self.panel.quiet():
            self.players.value = players
        for at, seat in enumerate(self.seats):
            visible(seat, at < players)
