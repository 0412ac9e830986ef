"""Trying a move in a guessed game, with the trained bot in every seat, until the next turn."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.training.candidates import shortlist
from pensionati.bots.training.examples import PATIENCE
from pensionati.bots.training.judging import bar_idle_moves, try_moves
from pensionati.bots.training.network import Network, chance_of
from pensionati.bots.training.seat import observe, tell
from pensionati.bots.training.tracker import tracker_from
from pensionati.engine.moves.turn import advance

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.position import Position
    from pensionati.engine.state.view import View

T = TypeVar("T")

_MOST_DECISIONS = 60
"""A house rule's free move could be made for ever."""
_RANKS = Random(0).sample(range(2**14), 2**14)
"""Each draw takes the tile of lowest rank, counting from a place of its own in this list."""


class SharedLuck:
    """Chance that draws the same tiles after two moves, as far as both leave them in the bag."""

    def __init__(self, seed: int) -> None:
        self._seed, self._draws = seed, 0
        self._rng = Random(seed)

    def begin_turn(self, number: int) -> None:
        self._draws = number << 8

    def choice(self, options: Sequence[T], /) -> T:
        self._draws += 1
        if not all(type(option) is int for option in options):
            return self._rng.choice(options)
        start = hash((self._seed, self._draws))  # For whole numbers, the same in every process.
        return min(options, key=lambda id: _RANKS[(start + hash(id)) % len(_RANKS)])


class TrialGames:
    """The guessed games of one decision."""

    def __init__(self, network: Network, view: View) -> None:
        self._network, self._me = network, view.colour
        self._dealer = Dealer(HiddenTiles(view, estimates_of(view.stand_in, view.colour)))
        self._trackers = {colour: tracker_from(view, colour) for colour in view.players}
        self.moves_made = 0

    def worths(self, moves: Sequence[Move], rng: Random) -> list[float]:
        """What each move comes to in one more guessed game, from 0 to 1."""
        guess, seed = self._dealer.deal(rng), rng.getrandbits(32)
        return [self._worth(guess, move, SharedLuck(seed)) for move in moves]

    def _worth(self, guess: Position, move: Move, luck: SharedLuck) -> float:
        me, position, turns, worth = self._me, guess, 0, 0.0
        trackers = self._trackers | {me: copy(self._trackers[me])}
        for _ in range(_MOST_DECISIONS):
            self.moves_made += 1
            draft = advance(position, move, luck)
            position = draft.position
            if result := position.result:
                worth = float(me in result.winners)
                break
            tell(trackers[me], position.rules, draft.records)
            if any(record[0] == "turn" for record in draft.records):
                luck.begin_turn(turns := turns + 1)
            observer, legal = observe(trackers[position.to_move], position)
            tried = shortlist(observer, observer.start, legal)
            judged = try_moves(self._network, observer, observer.start, tried)
            bar_idle_moves(self._network, observer, tried, judged)
            move = tried[judged.scores.index(best := max(judged.scores))]
            if position.to_move == me:
                worth = float(chance_of(np.array(best)))
                if turns and position.turn == me:
                    break
        return worth * PATIENCE ** (position.round - guess.round)
