"""The bot that stays out of harm's way, improves its hand and mugs."""

from functools import cached_property
from random import Random

from pensionati.bots.checks import moves_to_choose_from
from pensionati.bots.planning.danger import Danger
from pensionati.bots.search.judge import Judge, TurnPlan
from pensionati.bots.search.turn_search import best_plans
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Ids
from pensionati.engine.state.view import View

_MUGGING = 1.5
_MUGGED = 3.0
_MUG_IN_HAND = 0.5


def camper(view: View, rng: Random) -> Move:
    """Stay somewhere safe, trade poor tiles for new ones and mug whoever can be mugged.

    It never goes home, so it needs someone else to end the game.
    """
    moves_to_choose_from(view, rng)
    return best_plans(_Caution(view), rng, effort=12)[0].moves[0]


class _Caution(Judge):
    """Scores in tiles of average money."""

    @cached_property
    def danger(self) -> Danger:
        return Danger(self.view, self.estimates)

    def hope(self, tiles: Ids) -> float:
        estimates = self.estimates
        money = sum(estimates.money[tile] - estimates.mean for tile in tiles)
        armed = not estimates.mugs.isdisjoint(tiles)
        return money / max(abs(estimates.mean), estimates.grain) + _MUG_IN_HAND * armed

    def square(self, cell: str) -> float:
        if cell == self.start.referee.town.home:
            return -1000.0
        return -_MUGGED * self.estimates.exposure[cell] - 0.1 * (cell != self.start.pawns[self.me])

    def mugging(self, victim: str) -> float:
        return _MUGGING + 0.01 * self.view.hand_sizes[victim]

    def score(self, plan: TurnPlan) -> float:
        after, me = plan.after, self.me
        cell = after.pawns[me]
        mugged: float = after.lost[me] - self.start.lost[me]
        if self.estimates.exposure[cell]:
            mugged += self.danger.at(after)
        gains = sum(map(self.mugging, plan.victims))
        return self.hope(after.hands[me]) + self.square(cell) + gains - _MUGGED * mugged
