"""The searcher's scorer: the planner's, with a perfect memory and more patience."""

from collections.abc import Sequence
from math import expm1, fsum, inf
from random import Random

from pensionati.bots.beliefs.tile_tracker import Odds, TileTracker
from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.planning.weights import SENSIBLE
from pensionati.bots.search.scorer import TurnPlan
from pensionati.engine.lookahead.probes import placed
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.view import View

_PATIENT = SENSIBLE._replace(patience=0.985, boredom=80.0, long_shot=0.8, setting_out=0.05)
"""It does not get bored, and counts on its rivals to."""

_FALLS_SOON = (1.0, 0.35, 0.15, 0.07, 0.03)
"""What a rich tile is worth to a push, by its place from the end of the lane."""
_LANES = 2


def _is_a_race(view: View) -> bool:
    """Whether the count pays more for getting home than the last step costs."""
    start, me = view.stand_in, view.colour
    estimates, ends = estimates_of(start, me), (start.home(me), view.rules.town.post)
    there, here = (placed(start, me, at).money(me) for at in ends)
    return there - here > estimates.mean * (not estimates.last_draw)


class DrawValuation(Valuation):
    """Knows what its draws are likely to be, and pushes rich tiles into the bag before it draws."""

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng, SENSIBLE if _is_a_race(view) else _PATIENT)
        memory, money = TileTracker(view, self.estimates), self.estimates.money
        self._worth = self._draws_worth()
        self._next = self._mean(memory.next_draw())
        self._usual = self._mean(dict(self.hidden.split(0).draws))
        self._backs = {id: self._mean(memory.on(cell)) for cell, id in self.start.street.items()}
        """What it is worth to draw each tile. The street's ids are stand-ins, used as labels."""
        self._backs |= {id: self._worth[money[id]] for id in self.held}
        self._size = len(self.start.bag) + 1
        lanes = [
            self._lane_worth(self.start, lane) for lane in self.start.referee.town.lanes.values()
        ]
        self._most = self.travel.room * max(0.0, max(lanes) - self._next) / self._size

    def _draws_worth(self) -> Odds:
        """What drawing each sum of money is worth, to a hand that has made room for it."""
        money = self.estimates.money
        kept = tuple(sorted(self.held, key=money.__getitem__)[1:])
        examples = {sum_: id for id, sum_ in money.items()}
        worth = {sum_: self.money((*kept, id)) for sum_, id in examples.items()}
        least = min(worth.values())
        # A gain in the logarithm of a small chance is more than it looks.
        lifts = {sum_: min(1.5, value - least) for sum_, value in worth.items()}
        return {m: lift + (1 - self.chance) * (expm1(lift) - lift) for m, lift in lifts.items()}

    def _mean(self, odds: Odds) -> float:
        return fsum([chance * self._worth[money] for money, chance in odds.items()])

    def _lane_worth(self, position: Position, lane: tuple[str, ...]) -> float:
        backs, street = self._backs, position.street
        places = zip(_FALLS_SOON, reversed(lane), strict=False)
        return fsum([weight * backs.get(street[cell], 0.0) for weight, cell in places])

    def best_case(self, tiles: Ids) -> float:
        return super().best_case(tiles) + self.draws(tiles) * (
            self._next - self._usual + self._most
        )

    def last_shifts(self, position: Position, family: Sequence[Move], rng: Random) -> list[Move]:
        moves = super().last_shifts(position, family, rng)
        if family[0].kind not in self.travel.pushes:
            return moves
        lanes = position.referee.town.lanes
        best = sorted(
            family, key=lambda move: -self._lane_worth(position, lanes.get(move.words, ()))
        )[:_LANES]
        return [*best, *(move for move in moves if move not in best)]

    def score(self, plan: TurnPlan, to_beat: float = -inf) -> float:
        after, start = plan.after, self.start
        if after.pawns[self.me] == self.home:
            return super().score(plan)
        bagged = [id for id in after.bag if id not in start.bag]
        gain = fsum([self._backs.get(id, self._next) - self._next for id in bagged])
        for move in plan.moves:
            if move.kind in self.travel.pushes:
                lane = after.referee.town.lanes.get(move.words, ())
                gain += _FALLS_SOON[1] * self._lane_worth(after, lane)
        draws = self.draws(after.hands[self.me])
        return super().score(plan) + draws * (self._next - self._usual + gain / self._size)
