"""The planner's scorer: each part of a turn is priced by what it does to the chance of winning."""

from collections.abc import Mapping
from math import expm1, fsum, inf, log
from random import Random

from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.bots.planning.danger import Danger, holds
from pensionati.bots.planning.travel import Cells
from pensionati.bots.planning.weights import SENSIBLE, Weights
from pensionati.bots.planning.win_chance import BEATEN, ENDINGS, GOING, WAITING, WinChance
from pensionati.bots.search.endgame import Endgame
from pensionati.bots.search.scorer import Scorer, TurnPlan, same_accounts
from pensionati.engine.lookahead.turns import ends_game
from pensionati.engine.memo import once
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.view import View

_CANE_AT_HAND = 0.5
"""How often a cane is in hand when it is needed, for a player who will be on the road."""
_PARRIED = 0.35
"""The harm of a mugging that is beaten off, as a share of one that is not: the cane is gone."""
_USUAL_HARM = 0.7
"""The share of its chances that a mugging is taken to cost, until that has been worked out."""
_FIRST_HARM = _USUAL_HARM * (1 - _CANE_AT_HAND)
_LEAST_WORTH = 0.01
"""What a tile's money is worth even when the game looks won or lost."""
_ALLYS_HAND = 0.5
"""The tiles' worth that an ally loses by a smaller hand, even if the side keeps what is stolen."""
_PRIZES_WEIGHED = 2
_TINY = 1e-12


class Valuation(Scorer):
    """Scores are logarithms of the chance of winning, so that a tenth more is worth 0.1."""

    def __init__(self, view: View, rng: Random, weights: Weights = SENSIBLE) -> None:
        super().__init__(view)
        self.rng, self.weights, self.held = rng, weights, self.start.hands[self.me]
        self.hidden = HiddenTiles(view, self.estimates)
        self.danger = Danger(self.hidden)
        self.win_chance = self._choose_route()
        self.travel = self.win_chance.travel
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

    def _choose_route(self) -> WinChance:
        """Straight on, or by way of a prize if that gives the better chance of winning."""
        hidden, travel, armed, weights = self.hidden, self.travel, self.danger.armed, self.weights
        ways = [WinChance(hidden, travel, armed, weights)]
        prizes = [] if ways[0].last_turn else self.estimates.prizes.on_offer(self.start)
        if not prizes:
            return ways[0]
        here, stops = ways[0].here, travel.stops

        def by_way_of(square: str) -> Cells:
            routes = [(*stops[:at], square, *stops[at:]) for at in range(len(stops))]
            return min(routes, key=lambda route: travel.distances[route][here])

        prizes.sort(key=lambda it: travel.distances[by_way_of(it.square)][here] / it.money)
        for prize in prizes[:_PRIZES_WEIGHED]:
            route = travel.along(by_way_of(prize.square))
            ways.append(WinChance(hidden, route, armed, weights, prize))

        def chance(way: WinChance) -> float:
            money = tuple([way.final_money(self._money_on(self.held), end) for end in ENDINGS])
            return way.chance(here, way.travel.stops, money, _FIRST_HARM)[0]

        return max(ways, key=chance)

    def _choose_ending(self) -> None:
        """Decide whether to set out or to wait, and find the chance of winning as things stand."""
        win_chance, me, harm = self.win_chance, self.me, _FIRST_HARM
        here, stops = win_chance.here, self.travel.stops
        held = self._money_on(self.held)
        self._money_at = money = tuple([win_chance.final_money(held, end) for end in ENDINGS])
        self.chance, self.waiting = win_chance.chance(here, stops, money, harm)
        self._ending = WAITING if self.waiting else GOING
        far = self.travel.distance[here]
        self._arrives, self._beaten = win_chance.ending_weights(here, far, self.waiting, harm)
        prize, self._in_time = win_chance.prize_hoped_for(here, stops)
        self._money_at_home = money[self._ending] + win_chance.extra(me, self.home) + prize
        self._money_if_beaten = money[BEATEN] + win_chance.extra(me, here)
        self._base = self._chance_with()
        by_arriving = self._arrives * win_chance.richest(self._money_at_home, self._ending)
        self._arriving = by_arriving / self._base
        """The share of the chance of winning that comes from arriving."""

    def _price_money(self) -> None:
        """A unit of money is worth the slope of the chance of winning, and never quite nothing."""
        nudge = self.estimates.scale / 2
        slope = log(self._chance_with(nudge) / self._chance_with(-nudge)) / (2 * nudge)
        self.per_unit = self.weights.greed * max(slope, _LEAST_WORTH / self.estimates.scale)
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
            next_step = self.square(ahead, self.travel.stops) / max(
                1.0, distance[here] - distance[ahead]
            )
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
        beaten = richest(self._money_if_beaten + money, BEATEN, losses)
        if prize := self.win_chance.prize:
            with_prize = richest(self._money_if_beaten + money + prize.money, BEATEN, losses)
            beaten += self._in_time * (with_prize - beaten)
        return _TINY + arriving + self._beaten * beaten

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
        sums = self._money_on(tiles)
        if sums not in self._sums:
            change = 0.0
            for ending, share in ((self._ending, self._arriving), (BEATEN, 1 - self._arriving)):
                if share > 0.1:
                    money = self.win_chance.final_money(sums, ending)
                    change += share * (money - self._money_at[ending])
            self._sums[sums] = self.per_unit * change + self.draws(tiles) * self._lucky_draw
        return self._sums[sums]

    def _money_on(self, tiles: Ids) -> tuple[int, ...]:
        return tuple(sorted(map(self.estimates.money.__getitem__, tiles), reverse=True))

    def draws(self, tiles: Ids) -> int:
        short = self.win_chance.limit - len(tiles)
        return short if short > 0 else 0

    def _luck(self, tile: float) -> float:
        """Only the richest wins, so a rare rich tile is worth more than its share of the mean."""
        draws, luck = self.hidden.now.draws, 0.0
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

    @once
    def _mug_in_hand(self) -> float:
        if self.win_chance.last_turn:
            return 0.0
        pawns, exposure = self.view.pawns, self.estimates.exposure
        return self.weights.mug * max(
            self.mugging(rival) * (1.0 if exposure[pawns[rival]] else habit.keenness + 0.2)
            for rival, habit in self.hidden.habits.items()
        )

    # Money apart from the hand

    def cash(self, amount: float) -> float:
        worth = self.per_unit * amount
        # A player who is far ahead cares little for a small sum, but a large one loses the lead.
        return min(worth, log(self._chance_with(amount) / self._base)) if amount < 0 else worth

    def earned(self, after: Position) -> float:
        """A prize that the route counts on is left out. What befalls the others is put in."""
        if self.nothing_to_earn:
            return 0.0
        income: float = self.income(after)
        if self._has_collected(after) and (prize := self.win_chance.prize):
            income -= prize.money
        return (self.cash(income) if income else 0.0) + self._others(after)

    def _has_collected(self, after: Position) -> bool:
        prize = self.win_chance.prize
        return prize is not None and (
            after.pawns[self.me] == prize.square or self.income(after) > prize.money / 2
        )

    def stops_left(self, after: Position) -> Cells:
        stops = super().stops_left(after)
        if (prize := self.win_chance.prize) and self._has_collected(after):
            return tuple([stop for stop in stops if stop != prize.square])
        return stops

    def _others(self, after: Position) -> float:
        """The worth of the money and the ground that the other players have lost."""
        start, habits, allies = self.start, self.hidden.habits, self.hidden.allies
        for rival in habits:
            if after.hands[rival] != start.hands[rival] or after.pawns[rival] != start.pawns[rival]:
                break
        else:
            if same_accounts(after, start):
                return 0.0
        losses = {colour: start.money(colour) - after.money(colour) for colour in habits}
        gain = sum([-loss if colour in allies else loss for colour, loss in losses.items()])
        worth = log(self._chance_with(0, losses) / self._base)
        worth += gain * _LEAST_WORTH / self.estimates.scale / len(habits)
        for rival, far in self.hidden.distances.items():
            if rival in habits and rival not in allies and start.pawns[rival] not in start.street:
                set_back = far[after.pawns[rival]] - far[start.pawns[rival]]
                worth += self.step * habits[rival].keenness * set_back
        return worth

    # The town

    def square(self, cell: str, stops: Cells) -> float:
        # The home's is high, so that going there is always looked at properly.
        return 30.0 if cell == self.home else self._place(cell, stops)

    def _place(self, cell: str, stops: Cells) -> float:
        """The worth of standing on a cell with some stops still to make."""
        win_chance, far = self.win_chance, self.travel.distances[stops][cell]
        alike = far, stops, not self.estimates.exposure[cell], win_chance.extra(self.me, cell)
        worth = self._squares.get(alike)
        if worth is None:
            tie_break = 1e-4 * (self.travel.distance[win_chance.here] - far)
            worth = self._squares[alike] = self._log_chance(cell, stops) - self._here + tie_break
        return worth

    def mugging(self, victim: str) -> float:
        if victim not in self._muggings:
            hand = self.hidden.hand(victim, 0, self.hidden.now).mean
            tile = hand / max(1, self.view.hand_sizes[victim])
            robbed = self._chance_with(tile * self.estimates.mugger_keeps, {victim: tile})
            # A cane is money too, and its owner is without it until their next turn.
            parried = self._chance_with(0, {victim: tile / 3})
            cane = holds(self.hidden, victim, self.estimates.canes)
            after = cane * parried + (1 - cane) * robbed
            worth = self.weights.spite * log(after / self._base)
            if victim in self.hidden.allies:
                worth = min(0.0, worth) + self.cash(-_ALLYS_HAND * self._own_tile)
            self._muggings[victim] = worth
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
        key = self._money_on(hand), cell, plan.victims
        if self.start.question or not same_accounts(plan.after, self.start):
            key = (*key, plan.moves)
        if key not in self._counts:
            self._counts[key] = self._endgame.chance(plan)
        return self._counts[key]

    @once
    def _endgame(self) -> Endgame:
        return Endgame(Dealer(self.hidden), self.rng)

    def score(self, plan: TurnPlan, to_beat: float = -inf) -> float:
        after, me, start = plan.after, self.me, self.start
        hand, cell = after.hands[me], after.pawns[me]
        if ends_game(after, me):
            won = self.count(plan)
            if not (self.win_chance.last_turn or start.turn != me):
                won = self.win_chance.worth_arriving(won)
            kept = 1e-6 * sum(map(self.estimates.money.__getitem__, hand)) * self.per_unit
            if not same_accounts(after, start):
                kept += 1e-6 * self.income(after) * self.per_unit
            kept += fsum([min(0.0, self.mugging(victim)) for victim in plan.victims])
            return log(won + _TINY) - self._here + self.hand(self.held) + kept
        stops = self.travel.stops if self.nothing_to_earn else self.stops_left(after)
        score = self.hand(hand) + self._place(cell, stops) + self.earned(after)
        if plan.victims:
            score += fsum(map(self.mugging, plan.victims))
            # Other things being equal it mugs first, to know the answer before it plays on.
            score -= 1e-6 * (plan.moves[0].kind != "mug")
        if lost := after.lost[me] - start.lost[me]:
            score += lost * log(1 - self.mugged)
        score += self.weights.head_start * self.step * self.travel.along(stops).head_start(after)
        return score - self.risk(plan) if score > to_beat else score
