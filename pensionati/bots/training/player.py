"""A network as a player: its move in a view, the worth of each move, and everyone's chances."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from pensionati.bots.arguments import moves_to_choose_from
from pensionati.bots.training.candidates import shortlist
from pensionati.bots.training.inputs import Observer
from pensionati.bots.training.judging import TriedMoves, next_moves, try_choices, try_moves
from pensionati.bots.training.network import CHANCE, Network, as_rows, chance_of
from pensionati.bots.training.pooling import pooled
from pensionati.bots.training.tracker import give_back, lend_tracker
from pensionati.bots.training.urges import haste, impatience, urged
from pensionati.bots.training.weights import starting_network
from pensionati.engine.game import Game
from pensionati.engine.state.position import Position
from pensionati.engine.state.view import View
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move


@dataclass(frozen=True, eq=False, repr=False)
class Player:
    """A bot that plays by a network. It takes nothing from ``rng``."""

    network: Network
    town: tuple[str, ...] = ()
    """The rows of the town whose squares the network knows."""
    follows: int = 0
    """It also tries the turn's next move after so many of its best first ones."""

    def __call__(self, view: View, rng: Random) -> Move:
        moves = moves_to_choose_from(view, rng)
        if len(moves) == 1:
            return moves[0]
        observer = observer_of(view)
        tried = shortlist(observer, observer.start, moves)
        judged = try_choices(self.network_for(observer), observer, tried)
        if self.follows:
            judged = self._followed(observer, tried, judged)
        urge = impatience(observer) + haste(observer, moves)
        scores = urged(observer, judged, observer.goal, urge) if urge else judged.scores
        return tried[scores.index(max(scores))]

    def move_values(self, view: View, moves: Sequence[Move] | None = None) -> dict[Move, float]:
        """What each move is worth to the seat to move, from 0 to 1, with the best first.

        A move's worth is the seat's chance of winning after it, less a hundredth of that for each
        round that the win is expected to take.

        Args:
            view: What the seat to move knows, from ``game.view()``.
            moves: Some of the legal moves. By default all, though the bot itself tries only a few.
        """
        legal = moves_to_choose_from(view, Random(0))
        for move in set(moves or ()).difference(legal):
            raise InputError(Text("training.not_legal", move=quote(move)))
        observer, tried = observer_of(view), list(legal if moves is None else moves)
        if not tried:
            return {}
        judged = try_moves(self.network_for(observer), observer, observer.start, tried)
        scores = np.array(self._followed(observer, tried, judged).scores)
        worths = chance_of(scores).tolist()
        return {tried[at]: worths[at] for at in np.argsort(-scores, kind="stable")}

    def chances(self, seen: View | Game | Position) -> dict[str, float]:
        """Each player's chance of winning, by colour. Allies win together.

        Args:
            seen: A view, for the chances as that seat would put them. Or a game or a position, for
                chances that rest on every hand: each seat's opinion of its own.
        """
        if not isinstance(seen, View | Game | Position):
            raise InputError(Text("training.nothing_to_judge", value=quote(seen)))
        if result := seen.result:
            return {colour: float(colour in result.winners) for colour in seen.players}
        if isinstance(seen, View):
            observer = observer_of(seen)
            rows = as_rows([observer.row(observer.start)[0]])
            judged = self.network_for(observer).judge(rows)[0, CHANCE:]
            return {c: float(judged[observer.order.index(c)]) for c in seen.players}
        opinions = {colour: self.chances(seen.view(colour)) for colour in seen.players}
        return pooled(opinions, seen.entry.position if isinstance(seen, Game) else seen)

    @cached_property
    def _elsewhere(self) -> Network:
        return self.network.for_town(0)

    def network_for(self, observer: Observer) -> Network:
        return self.network if observer.start.board.rows == self.town else self._elsewhere

    def _followed(self, observer: Observer, moves: Sequence[Move], tried: TriedMoves) -> TriedMoves:
        network, scores = self.network_for(observer), tried.scores
        for at in sorted(range(len(moves)), key=scores.__getitem__, reverse=True)[: self.follows]:
            if following := next_moves(observer, moves[at], drafts := tried.outcomes(at)):
                after, records = drafts[0].position, drafts[0].records
                then = shortlist(observer, after, following)
                scores[at] = max(try_moves(network, observer, after, then, records).scores)
        return tried


@cache
def starting_player() -> Player:
    return Player(starting_network())


def observer_of(view: View) -> Observer:
    tracker = lend_tracker(view)
    observer = Observer(view.stand_in, view.colour, tracker, view)
    give_back(view, tracker)
    return observer
