"""The bot that goes home as fast as it can."""

from random import Random

from pensionati.bots.plans import Judge, Plan, best_plans
from pensionati.engine.moves.kind import Move
from pensionati.engine.position import Ids
from pensionati.engine.view import View

_HOME = 1000.0
_IN_HAND = 0.6
"""A step that is still in hand is worth less than one that has been taken."""
_OPEN_AHEAD = 0.7


def racer(view: View, rng: Random) -> Move:
    """Go home as fast as possible, whatever it costs and whoever then wins. It never picks a fight."""
    return best_plans(_Haste(view), rng, effort=12)[0].moves[0]


class _Haste(Judge):
    """Scores in steps."""

    slack = _OPEN_AHEAD

    def hand(self, tiles: Ids) -> float:
        survey = self.survey
        return _IN_HAND * sum(survey.stride[tile] - survey.mean_stride for tile in tiles)

    def square(self, cell: str) -> float:
        return _HOME if cell == self.start.referee.town.home else -self.survey.effort[cell]

    def mugging(self, victim: str) -> float:
        return -_HOME / 2

    def score(self, plan: Plan) -> float:
        after, me = plan.after, self.me
        cell = after.pawns[me]
        score = (
            self.hand(after.hands[me]) + self.square(cell) + sum(map(self.mugging, plan.victims))
        )
        if cell == after.referee.town.home:
            return score + _OPEN_AHEAD + 10 * (1 - len(plan.moves))
        ahead = self.survey.ahead[cell]
        ready = not ahead or after.referee.open_among(after, me, ahead)
        return score + _OPEN_AHEAD * bool(ready) - 10 * (after.lost[me] - self.start.lost[me])
