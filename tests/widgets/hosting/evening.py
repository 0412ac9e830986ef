"""A shared game with its pages, and no server."""

import random

from pensionati.bots import racer
from pensionati.widgets.hosting.choices import RulesOnOffer
from pensionati.widgets.hosting.host_page import HostPage
from pensionati.widgets.hosting.keeper import Keeper
from pensionati.widgets.hosting.seat_page import SeatPage
from pensionati.widgets.hosting.shared_game import SharedGame
from pensionati.widgets.table.picking import picks_of
from tests.widgets.table.helpers import click, eventually


class Evening:
    def __init__(self, folder, rules=None, players=None, *, lasts=True):
        self.shared = SharedGame(RulesOnOffer(folder / "journal", rules))
        self.keeper = Keeper(self.shared, folder / "kept" if lasts else None)
        self.shared.set_up(players, {})
        self.pages = []

    def host(self):
        self.pages.append(HostPage(self.shared, "http://table/{}".format, "en", reachable=True))
        return self.pages[-1]

    def sit(self, colour):
        self.pages.append(SeatPage(self.shared, self.shared.seats[colour].secret))
        return self.pages[-1]

    def settle(self):
        """Draw every page now, as each soon would by itself."""
        for page in self.pages:
            page.follow()

    def move(self, move=None):
        """The person who is to move clicks a move together: by default, the racer's."""
        game, before = self.shared.game, self.shared.game.entry
        secret = self.shared.seats[game.to_move].secret
        page = next(it for it in self.pages if it.secret == secret and not it.closed)
        page.follow()
        move = move or racer(game.view(), random.Random(0))
        with page._lock:
            click(page.table, *(picks_of(before.position, move) or [f"move:{move}"]))
        assert before in (entry.parent for entry in game.entries if entry.move == move)

    def play_out(self):
        shared, game = self.shared, self.shared.game

        def waits():
            with shared.lock:
                return game.result or not shared.seats[game.to_move].played_by

        while True:
            eventually(waits)
            if game.result:
                return self.settle()
            self.move()

    def close(self):
        for page in self.pages:
            page.close()
        self.keeper.close()
