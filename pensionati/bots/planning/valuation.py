"""The planner's scorer: each part of a turn is priced by what it does to the chance of winning."""

from collections.abc import Mapping
from functools import cached_property
from math import expm1, fsum, log
from random import Random

from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.bots.planning.danger import Danger, holds
from pensionati.bots.planning.travel import Cells
from pensionati.bots.planning.weights import SENSIBLE, Weights
from pensionati.bots.planning.win_chance import BEATEN, ENDINGS, GOING, WAITING, WinChance
from pensionati.bots.search.endgame import chance_at_the_count
from pensionati.bots.search.scorer import Scorer, TurnPlan
from pensionati.engine.lookahead.turns import ends_game
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.view import View

_CANE_AT_HAND = 0.5
"""How often a cane is in hand when it is needed, for a player who will be on the road."""
_PARRIED = 0.35
"""The harm of a mugging that is beaten off, as a share of one that is not: the cane is gone."""
_USUAL_HARM = 0.7
"""The share of its chances that a mugging is taken to cost, until that has been worked out."""
_SAMPLES = 40
_TINY = 1e-12


class Valuation(Scorer):
    """Scores are logarithms of the chance of winning, so that a tenth more is worth 0.1."""

    def __init__(self, view: View, rng: Random, weights: Weights = SENSIBLE) -> None:
        super().__init__(view)
        self.rng, self.weights, self.held = rng, weights, self.start.hands[self.me]
        self.hidden = HiddenTiles(view, self.estimates)
        self.danger = Danger(self.hidden)
        self.win_chance = WinChance(self.hidden, self.travel, self.danger.armed, weights)
        self._hands: dict[Ids, float] = {}
        self._sums: dict[tuple[int, ...], float] = {}
        self._squares: dict[tuple[object, ...], float] = {}
        self._muggings: dict[str, float] = {}
        self._counts: dict[tuple[object, ...], float] = {}
        # Each step uses what those before it have found.
        self._choose_ending()
        self._price_money()
        self._price_mugging()
        self._price_step_and_cane()

    def _choose_ending(self) -> None:
        """Decide whether to set out or to wait, and find the chance of winning as things stand."""
        win_chance, me = self.win_chance, self.me
        here, harm = win_chance.here, _USUAL_HARM * (1 - _CANE_AT_HAND)
        self._money_at = money = [win_chance.final_money(self.held, end) for end in ENDINGS]
        self.chance, self.waiting = win_chance.chance(here, self.travel.stops, money, harm)
        self._ending = WAITING if self.waiting else GOING
        far = self.travel.distance[here]
        self._arrives, self._beaten = win_chance.ending_weights(here, far, self.waiting, harm)
        self._money_at_home = money[self._ending] + win_chance.extra(me, win_chance.home)
        self._money_if_beaten = money[BEATEN] + win_chance.extra(me, here)
        self._base = self._chance_with()
        by_arriving = self._arrives * win_chance.richest(self._money_at_home, self._ending)
        self._arriving = by_arriving / self._base
        """The share of the chance of winning that comes from arriving."""

    def _price_money(self) -> None:
        """A unit of money is worth the slope of the chance of winning, and never quite nothing."""
        nudge = self.estimates.scale / 2
        slope = log(self._chance_with(nudge) / self._chance_with(-nudge)) / (2 * nudge)
        self.per_unit = self.weights.greed * max(slope, 0.005 / nudge)
        per_tile = self._money_at[BEATEN] / max(1, self.win_chance.limit)
        self._own_tile = max(per_tile, self.estimates.money_step)
        self._lucky_draw = self._luck(self._own_tile)

    def _price_mugging(self) -> None:
        """Being mugged costs a tile's money, and a tenth of the rest for the smaller hand."""
        self.mugged = min(0.95, 1 - 0.9 * self._chance_with(-self._own_tile) / self._base)
        """The share of its chances that a mugging would cost."""
        self._harm = self.mugged * (1 - _CANE_AT_HAND)
        self._here = self._log_chance(self.win_chance.here, self.travel.stops)

    def _price_step_and_cane(self) -> None:
        """A step spares its share of a round's danger and delay. A cane meets the danger ahead."""
        win_chance, here, distance = self.win_chance, self.win_chance.here, self.travel.distance
        going_on = not win_chance.last_turn
        on_the_road = going_on * self._arriving * (0.3 if self.waiting else 1.0)
        cost_of_a_round = win_chance.risk * self._harm + 1 - win_chance.patience
        self.step: float = on_the_road * cost_of_a_round / win_chance.pace
        if not self.waiting:
            ahead = self.travel.next_square[here]
            next_step = self.square(ahead) / max(1.0, distance[here] - distance[ahead])
            self.step = max(self.step, next_step)
        exposed = min(3.0, win_chance.my_time) * on_the_road + bool(self.estimates.exposure[here])
        needed = min(0.6, win_chance.risk * exposed)
        self.cane: float = going_on * self.weights.cane * needed * self.mugged

    def _log_chance(self, cell: str, stops: Cells) -> float:
        return log(self.win_chance.chance(cell, stops, self._money_at, self._harm)[0])

    def _chance_with(self, money: float = 0.0, losses: Mapping[str, float] | None = None) -> float:
        """The chance of winning with so much more money, and with some rivals so much poorer."""
        richest = self.win_chance.richest
        arriving = self._arrives * richest(self._money_at_home + money, self._ending, losses)
        beaten = self._beaten * richest(self._money_if_beaten + money, BEATEN, losses)
        return _TINY + arriving + beaten

    # The hand

    def best_case(self, tiles: Ids) -> float:
        head_start = self.weights.head_start * self.step * self.travel.most_head_start(tiles)
        return self.hand(tiles) + head_start

    def hand(self, tiles: Ids) -> float:
        """The worth of ending the turn with these tiles, before drawing."""
        if tiles not in self._hands:
            self._hands[tiles] = self.money(tiles) + self._uses(tiles)
        return self._hands[tiles]

    def money(self, tiles: Ids) -> float:
        """What the money on these tiles, and on those drawn to join them, is worth."""
        sums = tuple(sorted(map(self.estimates.money.__getitem__, tiles)))
        if sums not in self._sums:
            change = 0.0
            for ending, share in ((self._ending, self._arriving), (BEATEN, 1 - self._arriving)):
                if share > 0.1:
                    money = self.win_chance.final_money(tiles, ending)
                    change += share * (money - self._money_at[ending])
            self._sums[sums] = self.per_unit * change + self.draws(tiles) * self._lucky_draw
        return self._sums[sums]

    def draws(self, tiles: Ids) -> int:
        return max(0, self.win_chance.limit - len(tiles))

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
        steps = self.draws(tiles) * self.travel.mean_stride
        steps += fsum(map(estimates.cheap_stride.__getitem__, tiles))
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
        # The home's is high, so that going there is always looked at properly.
        return 30.0 if cell == self.home else self._place(cell, self.travel.stops)

    def _place(self, cell: str, stops: Cells) -> float:
        """The worth of standing on a cell with some stops still to make."""
        win_chance, far = self.win_chance, self.travel.distances[stops][cell]
        alike = far, stops, not self.estimates.exposure[cell], win_chance.extra(self.me, cell)
        if alike not in self._squares:
            tie_break = 1e-4 * (self.travel.distance[win_chance.here] - far)
            self._squares[alike] = self._log_chance(cell, stops) - self._here + tie_break
        return self._squares[alike]

    def mugging(self, victim: str) -> float:
        if victim not in self._muggings:
            hand = self.hidden.hand(victim, 0, self.hidden.split(0)).mean
            tile = hand / max(1, self.view.hand_sizes[victim])
            robbed = self._chance_with(tile * self.estimates.mugger_keeps, {victim: tile})
            # A cane is money too, and its owner is without it until their next turn.
            parried = self._chance_with(0, {victim: tile / 3})
            cane = holds(self.hidden, victim, self.estimates.canes)
            after = cane * parried + (1 - cane) * robbed
            self._muggings[victim] = self.weights.spite * log(after / self._base)
        return self._muggings[victim]

    def risk(self, plan: TurnPlan) -> float:
        """What the danger at the end of a plan costs."""
        if not (danger := self.danger.at(plan.after)):
            return 0.0
        armed = not self.estimates.canes.isdisjoint(plan.after.hands[self.me])
        harm = self.mugged * _PARRIED if armed else self.mugged
        return -self.weights.fear * log(1 - danger * harm)

    # The end

    def count(self, plan: TurnPlan) -> float:
        """The chance of winning if a plan ends the game."""
        hand, cell = plan.after.hands[self.me], plan.after.pawns[self.me]
        key: tuple[object, ...]
        key = tuple(sorted(map(self.estimates.money.__getitem__, hand))), cell, plan.victims
        if self.start.question:
            key = (*key, plan.moves)
        if key not in self._counts:
            self._counts[key] = chance_at_the_count(self._guesses, plan.moves, self._seed)
        return self._counts[key]

    @cached_property
    def _seed(self) -> int:
        return self.rng.getrandbits(64)

    @cached_property
    def _guesses(self) -> list[Position]:
        dealer = Dealer(self.hidden)
        return [dealer.hands_only(self.rng) for _ in range(_SAMPLES)]

    def score(self, plan: TurnPlan) -> float:
        after, me, start = plan.after, self.me, self.start
        hand, cell = after.hands[me], after.pawns[me]
        if ends_game(after, me):
            won = self.count(plan)
            if not (self.win_chance.last_turn or start.turn != me):
                won = self.win_chance.worth_arriving(won)
            kept = 1e-6 * sum(map(self.estimates.money.__getitem__, hand)) * self.per_unit
            return log(won + _TINY) - self._here + self.hand(self.held) + kept
        stops = self.stops_left(after)
        score = self.hand(hand) + self._place(cell, stops) - self.risk(plan)
        if plan.victims:
            score += fsum(map(self.mugging, plan.victims))
        if lost := after.lost[me] - start.lost[me]:
            score += lost * log(1 - self.mugged)
        return score + self.weights.head_start * self.step * self.travel.along(stops).head_start(
            after
        )
