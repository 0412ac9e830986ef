"""The bot that goes home as fast as it can."""

from random import Random

from pensionati.bots.checks import moves_to_choose_from
from pensionati.bots.search.judge import Judge, TurnPlan
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Ids
from pensionati.engine.state.view import View

_HOME = 1000.0
_IN_HAND = 0.6
"""A step that is still in hand is worth less than one that has been taken."""


def racer(view: View, rng: Random) -> Move:
    """Go home as fast as possible, whatever it costs and whoever then wins. It never mugs."""
    moves_to_choose_from(view, rng)
    return best_plans(_Haste(view), rng, effort=16)[0].moves[0]


class _Haste(Judge):
    """Scores in steps."""

    def hope(self, tiles: Ids) -> float:
        return self._hand(tiles) + self.travel.most_head_start(tiles)

    def _hand(self, tiles: Ids) -> float:
        stride, mean = self.travel.stride, self.travel.mean_stride
        return _IN_HAND * sum([stride[tile] - mean for tile in tiles])

    def square(self, cell: str) -> float:
        return 2 * _HOME if cell == self.start.referee.town.home else -self.travel.effort[cell]

    def mugging(self, victim: str) -> float:
        return -_HOME / 2

    def score(self, plan: TurnPlan) -> float:
        after, me = plan.after, self.me
        hand, cell = after.hands[me], after.pawns[me]
        score = self._hand(hand) + sum(map(self.mugging, plan.victims))
        if cell == after.referee.town.home:
            return score + _HOME - 10 * len(plan.moves)
        mugged = after.lost[me] - self.start.lost[me]
        return score + self.square(cell) + self.travel.head_start(after) - 10 * mugged
