"""The bot that looks through its whole turn, and plays the best turns on in guessed games."""

from __future__ import annotations

from math import ceil
from random import Random
from typing import TYPE_CHECKING

from pensionati.bots.arguments import moves_to_choose_from
from pensionati.engine.checks import whole_number
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.bots.training.player import Player
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.view import View

MOST_ITERATIONS = 1_000_000
_MOVES_A_HUNDRED = 15
"""The moves in guessed games that a hundred iterations allow."""


def searcher(
    view: View, rng: Random, *, iterations: int = 800, judge: Player | None = None
) -> Move:
    """Look through the turn as the trained bot judges it, and play the best turns a round on.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        rng: The ``random.Random`` that makes the bot's own choices.
        iterations: How long it plays guessed games: about 15 moves for each hundred. More make
            it slower, and leave less to luck.
        judge: The bot from ``train_bot`` that plays and judges those games. By default, the
            weights that the kit ships.

    >>> from pensionati import Game
    >>> move = searcher(Game(seed=7).view(), Random(0), iterations=100)
    """
    # NumPy is loaded only now, so that workers with other bots start quickly.
    from pensionati.bots.search.race import raced
    from pensionati.bots.search.trial_games import TrialGames
    from pensionati.bots.search.whole_turns import best_turns
    from pensionati.bots.training.player import Player, observer_of, starting_player
    from pensionati.bots.training.urges import haste

    iterations = whole_number(iterations, 0, MOST_ITERATIONS, "iterations")
    if not isinstance(judge := starting_player() if judge is None else judge, Player):
        raise InputError(Text("training.not_a_judge", value=quote(judge)))
    moves = moves_to_choose_from(view, rng)
    if len(moves) == 1 or haste(observer := observer_of(view), moves):
        return judge(view, rng)
    network = judge.network_for(observer)
    turns = best_turns(network, observer, moves)
    # Most is settled by a turn's first move.
    budget = ceil(iterations * _MOVES_A_HUNDRED / (100 * (1 + 2 * view.tiles_used)))
    return raced(turns, observer, TrialGames(network, view), budget, rng)
