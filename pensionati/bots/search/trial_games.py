"""Trying a turn in a guessed game, with the trained bot in every seat, until the next turn."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.search.endgame import chance_at_the_count
from pensionati.bots.search.shared_luck import SharedLuck
from pensionati.bots.training.candidates import shortlist
from pensionati.bots.training.examples import PATIENCE
from pensionati.bots.training.judging import try_choices
from pensionati.bots.training.network import Network, chance_of
from pensionati.bots.training.seat import observe, tell
from pensionati.bots.training.tracker import Tracker, tracker_from
from pensionati.engine.memo import once
from pensionati.engine.moves.turn import advance

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.position import Position
    from pensionati.engine.state.view import View

_MOST_DECISIONS = 60
"""A house rule's free move could be made for ever."""


class TrialGames:
    """The guessed games of one decision."""

    def __init__(self, network: Network, view: View) -> None:
        self._network, self._view, self._me = network, view, view.colour
        self.moves_made = 0

    @once
    def _dealer(self) -> Dealer:
        return Dealer(HiddenTiles(self._view, estimates_of(self._view.stand_in, self._me)))

    @once
    def _trackers(self) -> dict[str, Tracker]:
        return {colour: tracker_from(self._view, colour) for colour in self._view.players}

    def counts(self, turns: Sequence[Sequence[Move]], guesses: int, rng: Random) -> list[float]:
        """For turns that end the game, the share of so many guesses in which each wins it."""
        dealt, seed = [self._dealer.hands_only(rng) for _ in range(guesses)], rng.getrandbits(32)
        return [chance_at_the_count(dealt, turn, seed) for turn in turns]

    def worths(self, turns: Sequence[Sequence[Move]], rng: Random) -> list[float]:
        """What each way of playing the turn comes to in one more guessed game, from 0 to 1."""
        guess, seed = self._dealer.deal(rng), rng.getrandbits(32)
        return [self._worth(guess, turn, SharedLuck(seed, guess.referee.worth)) for turn in turns]

    def _worth(self, guess: Position, turn: Sequence[Move], luck: SharedLuck) -> float:
        me, position, turns, worth = self._me, guess, 0, 0.0
        trackers = self._trackers | {me: copy(self._trackers[me])}
        move, *planned = turn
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
            if planned and not turns and (move := planned.pop()) in position.legal_moves():
                continue
            observer, legal = observe(trackers[position.to_move], position)
            tried = shortlist(observer, observer.start, legal)
            scores = try_choices(self._network, observer, tried).scores
            move = tried[scores.index(best := max(scores))]
            if position.to_move == me:
                worth = float(chance_of(np.array(best)))
                if turns and position.turn == me:
                    break
        return worth * PATIENCE ** (position.round - guess.round)
