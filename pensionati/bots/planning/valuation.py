"""The planner's scorer: each part of a turn is priced by what it does to the chance of winning."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from math import expm1, log
from random import Random

from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.beliefs.habits import Habit, habits
from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.bots.planning.danger import Danger, holds
from pensionati.bots.planning.weights import SENSIBLE, Weights
from pensionati.bots.planning.win_chance import BEATEN, GOING, WAITING, WinChance
from pensionati.bots.search.endgame import chance_at_the_count
from pensionati.bots.search.scorer import Scorer, TurnPlan
from pensionati.engine.lookahead.turns import (
    ends_game,
)
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.view import View

_CANE_AT_HAND = 0.5
"""How often a cane is in hand when it is needed, for a player who will be on the road."""
_PARRIED = 0.35
"""The harm of a mugging that is beaten off, as a share of one that is not: the cane is gone."""
_SAMPLES = 40
_TINY = 1e-12


class Valuation(Scorer):
    """Scores are logarithms of the chance of winning, so that a tenth more is worth 0.1."""

    def __init__(
        self,
        view: View,
        rng: Random,
        weights: Weights = SENSIBLE,
        rivals: Mapping[str, Habit] | None = None,
    ) -> None:
        super().__init__(view)
        estimates, self.rng, self.weights = self.estimates, rng, weights
        self.hidden = HiddenTiles(view, estimates, rivals or habits(view, estimates))
        self.danger = Danger(view, estimates)
        self.win_chance = win_chance = WinChance(self.hidden, self.danger.armed, weights)
        self.held = held = self.start.hands[self.me]
        final_money = win_chance.final_money
        self._money_at = (
            final_money(held, GOING),
            final_money(held, WAITING),
            final_money(held, BEATEN),
        )
        self._hands: dict[Ids, float] = {}
        self._sums: dict[tuple[int, ...], float] = {}
        self._squares: dict[tuple[float, bool, float], float] = {}
        self._muggings: dict[str, float] = {}
        self._counts: dict[tuple[object, ...], float] = {}

        here, harm = win_chance.here, 0.7 * (1 - _CANE_AT_HAND)
        self.chance, self.waiting = win_chance.chance(here, self._money_at, harm)
        """The chance of winning as things stand, and whether it is best to wait."""
        self._ending = ending = WAITING if self.waiting else GOING
        arrive, beaten = win_chance.marginal_values(here, self.waiting, harm)
        self._arrival = arrive, self._money_at[ending] + win_chance.extra(self.me, win_chance.home)
        self._beaten = beaten, self._money_at[BEATEN] + win_chance.extra(self.me, here)
        self._base = self._chance_with()
        self._arriving = arrive * win_chance.richest(self._arrival[1], ending) / self._base
        """The share of the chance of winning that comes from arriving."""

        nudge = max(estimates.money_step, abs(estimates.mean)) / 2
        per_unit = log(self._chance_with(nudge) / self._chance_with(-nudge)) / (2 * nudge)
        self.per_unit = weights.greed * max(per_unit, 0.005 / nudge)
        """What one unit of money is worth."""
        tile = max(self._money_at[BEATEN] / max(1, win_chance.limit), estimates.money_step)
        self._lucky_draw = self._luck(tile)
        self.mugged = min(0.95, 1 - 0.9 * self._chance_with(-tile) / self._base)
        """The share of its chances that a mugging would cost."""
        self._harm = harm = self.mugged * (1 - _CANE_AT_HAND)
        self._here = log(win_chance.chance(here, self._money_at, harm)[0])

        on_the_road = (
            0.0 if win_chance.last_turn else self._arriving * (0.3 if self.waiting else 1.0)
        )
        self.step: float = (
            on_the_road * (win_chance.risk * harm + 1 - win_chance.patience) / win_chance.pace
        )
        """What one step nearer home is worth, roughly."""
        if not self.waiting:
            self.step = max(self.step, self._step_ahead())
        exposed = min(3.0, win_chance.my_time) * on_the_road + bool(estimates.exposure[here])
        self.cane: float = weights.cane * min(0.6, win_chance.risk * exposed) * self.mugged
        self.cane *= not win_chance.last_turn

    def _step_ahead(self) -> float:
        here, distance = self.win_chance.here, self.travel.distance
        ahead = self.travel.next_square[here]
        return self.square(ahead) / max(1.0, distance[here] - distance[ahead])

    def _chance_with(self, money: float = 0.0, losses: Mapping[str, float] | None = None) -> float:
        richest, (arrive, mine), (beaten, left) = (
            self.win_chance.richest,
            self._arrival,
            self._beaten,
        )
        chance = arrive * richest(mine + money, self._ending, losses)
        return _TINY + chance + beaten * richest(left + money, BEATEN, losses)

    # The hand

    def best_case(self, tiles: Ids) -> float:
        head_start = self.weights.head_start * self.step * self.travel.most_head_start(tiles)
        return self.hand(tiles) + head_start

    def hand(self, tiles: Ids) -> float:
        """The worth of ending the turn with these tiles, before drawing."""
        known = self._hands.get(tiles)
        if known is None:
            known = self._hands[tiles] = self.money(tiles) + self._uses(tiles)
        return known

    def money(self, tiles: Ids) -> float:
        """What the money on these tiles, and on those drawn to join them, is worth."""
        sums = tuple(sorted(map(self.estimates.money.__getitem__, tiles)))
        known = self._sums.get(sums)
        if known is None:
            final_money, money_at, arriving = (
                self.win_chance.final_money,
                self._money_at,
                self._arriving,
            )
            change = 0.0
            if arriving > 0.1:
                change += arriving * (final_money(tiles, self._ending) - money_at[self._ending])
            if arriving < 0.9:
                change += (1 - arriving) * (final_money(tiles, BEATEN) - money_at[BEATEN])
            draws = max(0, self.win_chance.limit - len(tiles))
            known = self._sums[sums] = self.per_unit * change + draws * self._lucky_draw
        return known

    def _luck(self, tile: float) -> float:
        """Only the richest wins, so a rare rich tile is worth more than its share of the mean."""
        draws, luck = self.hidden.split(0).draws, 0.0
        for money, chance in draws:
            if money > tile:
                lift = min(1.5, self.per_unit * (money - tile))
                luck += chance * (expm1(lift) - lift)
        return self.weights.gamble * (1 - self.chance) * luck

    def _uses(self, tiles: Ids) -> float:
        estimates = self.estimates
        steps = max(0, self.win_chance.limit - len(tiles)) * self.travel.mean_stride
        steps += sum(map(estimates.cheap_stride.__getitem__, tiles))
        worth = self.weights.in_hand * self.step * steps
        if not estimates.canes.isdisjoint(tiles):
            worth += self.cane
        if not estimates.mugs.isdisjoint(tiles):
            worth += self._mug_in_hand
        return worth

    @cached_property
    def _mug_in_hand(self) -> float:
        if self.win_chance.last_turn:
            return 0.0
        pawns, exposure = self.view.pawns, self.estimates.exposure
        return self.weights.mug * max(
            self.mugging(rival) * (1.0 if exposure[pawns[rival]] else habit.keenness + 0.2)
            for rival, habit in self.hidden.habits.items()
        )

    # The town

    def square(self, cell: str) -> float:
        win_chance, distance = self.win_chance, self.travel.distance
        if cell == win_chance.home:
            # Hopeful, so that going home is always looked at properly.
            return 30.0
        alike = distance[cell], not self.estimates.exposure[cell], win_chance.extra(self.me, cell)
        known = self._squares.get(alike)
        if known is None:
            known = log(win_chance.chance(cell, self._money_at, self._harm)[0]) - self._here
            known = self._squares[alike] = known + 1e-4 * (
                distance[win_chance.here] - distance[cell]
            )
        return known

    def mugging(self, victim: str) -> float:
        known = self._muggings.get(victim)
        if known is None:
            view, estimates = self.view, self.estimates
            hand = self.hidden.hand(victim, 0, self.hidden.split(0)).mean
            tile = hand / max(1, view.hand_sizes[victim])
            robbed = self._chance_with(tile * estimates.mugger_keeps, {victim: tile})
            # A cane is money too, and its owner is without it until their next turn.
            parried = self._chance_with(0, {victim: tile / 3})
            cane = holds(view, victim, estimates.canes)
            known = self.weights.spite * log((cane * parried + (1 - cane) * robbed) / self._base)
            self._muggings[victim] = known
        return known

    def risk(self, plan: TurnPlan) -> float:
        """What the danger at the end of a plan costs."""
        danger = self.danger.at(plan.after)
        if not danger:
            return 0.0
        harm = self.mugged
        if not self.estimates.canes.isdisjoint(plan.after.hands[self.me]):
            harm *= _PARRIED
        return -self.weights.fear * log(1 - danger * harm)

    # The end

    def count(self, plan: TurnPlan) -> float:
        """The chance of winning if a plan ends the game."""
        hand, cell = plan.after.hands[self.me], plan.after.pawns[self.me]
        key = tuple(sorted(map(self.estimates.money.__getitem__, hand))), cell, plan.victims
        if key not in self._counts:
            self._counts[key] = chance_at_the_count(self._worlds, plan.moves, self._seed)
        return self._counts[key]

    @cached_property
    def _seed(self) -> int:
        return self.rng.getrandbits(64)

    @cached_property
    def _worlds(self) -> list[Position]:
        worlds = Dealer(self.hidden)
        return [worlds.hands_only(self.rng) for _ in range(_SAMPLES)]

    def score(self, plan: TurnPlan) -> float:
        after, me, start = plan.after, self.me, self.start
        hand, cell = after.hands[me], after.pawns[me]
        if ends_game(after, me):
            won = self.count(plan)
            if not self.win_chance.last_turn:
                won = self.win_chance.worth_arriving(won)
            kept = 1e-6 * sum(map(self.estimates.money.__getitem__, hand)) * self.per_unit
            return log(won + _TINY) - self._here + self.hand(self.held) + kept
        score = self.hand(hand) + self.square(cell) - self.risk(plan)
        if plan.victims:
            score += sum(map(self.mugging, plan.victims))
        if after.lost[me] != start.lost[me]:
            score += (after.lost[me] - start.lost[me]) * log(1 - self.mugged)
        return score + self.weights.head_start * self.step * self.travel.head_start(after)
