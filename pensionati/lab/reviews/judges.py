"""Which trained bot gives its opinion of a position, and how to say whose opinion it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pensionati.bots.training.player import Player, starting_player
from pensionati.lab.training import kept_bots
from pensionati.lab.training.train import train_bot
from pensionati.lab.training.trained_bot import TrainedBot
from pensionati.lab.training.training import key_for
from pensionati.variants.presets import preset
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.position import Position

MEASURED = {"balanced": "sound", "as_written": "mixed"}
"""The presets for which the starting weights' chances have been measured, and how they held up."""
MEASURED_PLAYERS = 4
TRUST = ("sound", "mixed", "unmeasured")
"""The best first."""


class Judge(NamedTuple):
    bot: Player
    games: int
    """How many games it has learned from, beyond the starting weights."""
    knows_the_rules: bool
    """Whether those games had the rules and the number of players that it is to judge."""

    def text(self) -> Text:
        name = "starting" if not self.games else "trained" if self.knows_the_rules else "stranger"
        return Text(f"review.judge.{name}", n=self.games)

    def trust_in(self, rules: Rules, players: int) -> str:
        """What is known of whether its chances come true in such a game."""
        cases = MEASURED if not self.games and players == MEASURED_PLAYERS else {}
        return next((it for name, it in cases.items() if preset(name) == rules), "unmeasured")


def check_judge(bot: object) -> Player | str | None:
    if bot is None or isinstance(bot, Player) or (isinstance(bot, str) and bot == "trained"):
        return bot
    raise InputError(Text("review.not_a_judge", value=quote(bot)))


def judge_for(position: Position, bot: Player | str | None = None) -> Judge:
    """With None nobody waits: it is the kept bot of these rules, or else the starting weights."""
    rules, players = position.rules, len(position.players)
    if isinstance(bot, str):
        bot = train_bot(rules, players)
    bot = bot or kept_bots.find(key_for(rules, players, 0, None)) or starting_player()
    if not isinstance(bot, TrainedBot):
        return Judge(bot, 0, False)
    learned = bot.rules_fingerprint, bot.players
    return Judge(bot, bot.games, learned == (rules.fingerprint, players))
