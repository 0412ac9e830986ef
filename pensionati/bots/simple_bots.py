"""Three bots with one idea each, to measure the others against."""

from math import fsum, inf
from random import Random

from pensionati.bots.arguments import moves_to_choose_from
from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.bots.planning.danger import Danger
from pensionati.bots.planning.travel import Cells
from pensionati.bots.search.scorer import Scorer, TurnPlan
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.memo import once
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Ids
from pensionati.engine.state.view import View


def random(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as the next.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        rng: The ``random.Random`` that makes the bot's own choices.

    >>> from pensionati import Game
    >>> move = random(Game(seed=7).view(), Random(0))
    """
    moves = moves_to_choose_from(view, rng)
    return rng.choice(moves)


_HOME = 1000.0
_IN_HAND = 0.6
"""A step that is still in hand is worth less than one that has been taken."""


def racer(view: View, rng: Random) -> Move:
    """Go home as fast as possible, whatever it costs and whoever then wins. It never mugs.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        rng: The ``random.Random`` that makes the bot's own choices.

    >>> from pensionati import Game
    >>> move = racer(Game(seed=7).view(), Random(0))
    """
    moves_to_choose_from(view, rng)
    return best_plans(RacerScorer(view), rng, budget=16)[0].moves[0]


class RacerScorer(Scorer):
    """Scores in steps."""

    def best_case(self, tiles: Ids) -> float:
        return self._hand(tiles) + self.travel.most_head_start(tiles)

    def _hand(self, tiles: Ids) -> float:
        stride, mean = self.travel.stride, self.travel.mean_stride
        return _IN_HAND * fsum([stride[tile] - mean for tile in tiles])

    def square(self, cell: str, stops: Cells) -> float:
        return 2 * _HOME if cell == self.home else -self.travel.distances[stops][cell]

    def mugging(self, victim: str) -> float:
        return -_HOME / 2

    def score(self, plan: TurnPlan, to_beat: float = -inf) -> float:
        after, me = plan.after, self.me
        hand, cell = after.hands[me], after.pawns[me]
        score = self._hand(hand) + fsum(map(self.mugging, plan.victims))
        if cell == self.home:
            return score + _HOME - 10 * len(plan.moves)
        mugged = after.lost[me] - self.start.lost[me]
        travel = self.travel.along(self.stops_left(after))
        return score - travel.distance[cell] + travel.head_start(after) - 10 * mugged


_MUGGING = 1.5
_MUGGED = 3.0
_MUG_IN_HAND = 0.5


def camper(view: View, rng: Random) -> Move:
    """Stay somewhere safe, trade poor tiles for new ones and mug whoever can be mugged.

    It never goes home, so it needs someone else to end the game.

    Args:
        view: What the seat to move knows, from ``game.view()``.
        rng: The ``random.Random`` that makes the bot's own choices.

    >>> from pensionati import Game
    >>> move = camper(Game(seed=7).view(), Random(0))
    """
    moves_to_choose_from(view, rng)
    return best_plans(CamperScorer(view), rng, budget=12)[0].moves[0]


class CamperScorer(Scorer):
    """Scores in tiles of average money."""

    @once
    def danger(self) -> Danger:
        return Danger(HiddenTiles(self.view, self.estimates))

    def best_case(self, tiles: Ids) -> float:
        estimates = self.estimates
        money = fsum(estimates.money[tile] - estimates.mean for tile in tiles)
        armed = not estimates.mugs.isdisjoint(tiles)
        return money / estimates.scale + _MUG_IN_HAND * armed

    def square(self, cell: str, stops: Cells) -> float:
        if cell == self.home:
            return -1000.0
        return -_MUGGED * self.estimates.exposure[cell] - 0.1 * (cell != self.start.pawns[self.me])

    def cash(self, amount: float) -> float:
        return amount / self.estimates.scale

    def mugging(self, victim: str) -> float:
        if victim in self.start.allies(self.me):
            return -_MUGGING
        return _MUGGING + 0.01 * self.view.hand_sizes[victim]

    def score(self, plan: TurnPlan, to_beat: float = -inf) -> float:
        after, me = plan.after, self.me
        cell = after.pawns[me]
        mugged: float = after.lost[me] - self.start.lost[me]
        if self.estimates.exposure[cell]:
            mugged += self.danger.at(after)
        gains = fsum(map(self.mugging, plan.victims)) + self.earned(after) - _MUGGED * mugged
        return self.best_case(after.hands[me]) + self.square(cell, self.travel.stops) + gains
