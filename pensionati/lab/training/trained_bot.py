"""A bot that has taught itself one set of rules, with the account of how well."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pensionati.bots.training.player import Player
from pensionati.display import drawer
from pensionati.lab.intervals import Estimate, share
from pensionati.words import Text, check_lang

if TYPE_CHECKING:
    from matplotlib.figure import Figure


MOST_GAMES = 10_000_000


class Wins(NamedTuple):
    """What one seat won in some games. A shared win counts in part."""

    won: float = 0.0
    games: int = 0

    @property
    def estimate(self) -> Estimate:
        return share((self.won - np.arange(self.games)).clip(0, 1))


class Stage(NamedTuple):
    """One point of the learning curve."""

    games: int
    """How many games had been played by its end."""
    sparring: Wins
    """The learning seats together, in games in which the other seats had the starting weights."""
    rounds: float
    """The average length of its games."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TrainedBot(Player):
    """What ``train_bot`` returns. It is a bot like any other, and it can judge positions too.

    Attributes:
        rules_fingerprint: The fingerprint of the rules that it learned. It can play any others.
        players: The number of players that it learned for.
        seed: The seed of its training.
        games: How many games it learned from.
        stopped: Whether its training was stopped before the end.
        curve: Its learning curve, which ``plot`` draws.

    >>> from pensionati import Game, Rules, train_bot
    >>> bot, game = train_bot(Rules(), games=0), Game(seed=7)
    >>> list(bot.chances(game)) == list(game.players)
    True
    >>> best = next(iter(bot.move_values(game.view())))
    """

    rules_fingerprint: str
    players: int
    seed: int
    games: int
    stopped: bool
    curve: tuple[Stage, ...]
    planner_test: Wins
    earlier_test: Wins

    __name__ = "trained"

    @property
    def against_planner(self) -> Estimate:
        """Its share of the wins in one seat, with planners in the others."""
        return self.planner_test.estimate

    @property
    def against_earlier(self) -> Estimate:
        """Its share of the wins in one seat, with itself as it began in the others."""
        return self.earlier_test.estimate

    def sentence(self, lang: str = "en") -> str:
        """How well it has learned.

        Args:
            lang: The language, "en" or "it".
        """
        key = "training.stopped" if self.stopped else "training.learned"
        said = [
            Text(key if self.games else "training.untaught", n=self.games, players=self.players)
        ]
        tests = {"planner": self.against_planner, "earlier": self.against_earlier}
        for name, found in tests.items():
            if found.games:
                wins = found.phrase(check_lang(lang))
                said.append(Text(f"training.against_{name}", wins=wins, n=found.games))
        if said[1:]:
            fair = self.against_planner.figure(1 / self.players, lang)
            said.append(Text("training.fair_share", share=fair))
        elif self.games and not self.stopped:
            said.append(Text("training.untested"))
        return Text.join(said).render(check_lang(lang))

    def plot(self, lang: str = "en") -> Figure:
        """Its learning curve.

        Args:
            lang: The language, "en" or "it".
        """
        figure: Figure = drawer("plot_learning")(self, check_lang(lang))
        return figure

    def __repr__(self) -> str:
        return f"<{self.sentence()}>"

    def _repr_png_(self) -> bytes | None:
        return bytes(drawer("learning_png")(self, "en")) if self.curve else None
