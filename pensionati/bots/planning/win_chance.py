"""One player's chance of winning, as a sensible person would reckon it.

The game ends either when this player arrives or when a rival does. The player may set out now or
wait a while, and takes whichever gives the better chance of being the richest at that moment.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import exp, pi, prod, sqrt
from typing import NamedTuple

from pensionati.bots.beliefs.hidden_tiles import (
    HiddenTiles,
    Levels,
    Spread,
    best_of,
)
from pensionati.bots.beliefs.purses import other_sides, pooled, with_typical_tiles
from pensionati.bots.planning.prizes import Prize
from pensionati.bots.planning.travel import Cells, Travel
from pensionati.bots.planning.weights import Weights
from pensionati.engine.lookahead.probes import placed

GOING, WAITING, BEATEN = ENDINGS = range(3)
"""The endings: this player sets out now and arrives; waits, and then arrives; is beaten to it."""

_NO_HOPE = 1e-9
_LAST_DRAWS = 3.0
"""The draws in which a place that a long walk took up is filled again."""
_RICH_RUN = 1.4
"""The draws that a run of good luck is worth, for each that is made."""
_LOGISTIC = 1.7
"""Makes a logistic curve match the normal distribution's, measured in standard deviations."""


class _Ending(NamedTuple):
    """The count at some time to come."""

    draws: Levels
    finds: float
    """How many new tiles this player will have seen by then."""
    spare: float
    """The money on a tile that was just drawn."""
    rivals: list[tuple[float, float]]
    """What this player needs to match each other side, and how sharply a lead turns into a win."""
    tie: float
    """The chance that the richest rivals tie, when that hands the win to whoever arrives."""


class WinChance:
    """Times are in rounds from now. ``armed`` is how many rivals can be expected to mug.

    ``prize`` is one that the player means to collect, at one of the stops of ``travel``.
    """

    def __init__(
        self,
        hidden: HiddenTiles,
        travel: Travel,
        armed: float,
        weights: Weights,
        prize: Prize | None = None,
    ) -> None:
        view, estimates, referee = hidden.view, hidden.estimates, hidden.estimates.referee
        self.view, self.estimates, self.hidden = view, estimates, hidden
        self.weights, self.me, self.start = weights, view.colour, view.stand_in
        self.here, self.home = view.pawns[self.me], travel.home
        self.travel, self.prize = travel, prize
        self.rivals, self.limit = list(hidden.habits), view.hand_limits[self.me]
        self.sides = other_sides(self.start, (self.me, *hidden.allies))
        self.rounds_left = max(0, view.rules.max_rounds - view.round)
        over, by_rule = referee.verdict(self.start, True) if referee.ends_game else (False, None)
        self.last_turn = bool(by_rule or (over and self.start.arrived))
        """Whether the count is already certain to come before long."""
        self.risk = weights.care * armed * estimates.mean_exposure
        """The chance of a mugging in each round on the road."""
        self._priced = bool(referee.changes_money)
        """Whether a pawn's square may count for money."""
        self._counted = with_typical_tiles(hidden) if self._priced or view.piles else self.start
        more = view.cash or view.piles or any(view.loots.values())
        self._plain = not (self._priced or more or self.start.arrivals)
        """Whether only hands count, and whatever arriving pays."""
        self._homes = hidden.homes
        self._extras: dict[tuple[str, str], float] = {}
        self._odds: dict[tuple[float, int], float] = {}
        self._outcomes: dict[float, tuple[float, float]] = {}
        self._wins: dict[object, tuple[float, float, float, float]] = {}
        self._setting_out = weights.setting_out / (1 + view.round / 10)
        self._set_patience()
        self._time_own_walk()
        self._time_rivals()
        their_end = 0.0 if self.last_turn else self.their_time + self._all_idle * weights.wait
        self.endings = (
            self._ending(self.my_time, None),
            self._ending(self.my_time + self.wait, None),
            self._ending(their_end, None if self.last_turn else self.finisher),
        )

    def _set_patience(self) -> None:
        """As the game drags on a delay costs more, and a smaller chance is worth going in for."""
        weights, round = self.weights, self.view.round
        self.patience = weights.patience ** (1 + (round / weights.boredom) ** 2)
        fair_share = weights.long_shot / (1 + len(self.sides))
        still_choosy = min(exp(-round / weights.boredom), self.rounds_left / 10)
        self._long_shot = fair_share * still_choosy + _NO_HOPE

    def _time_own_walk(self) -> None:
        weights, travel = self.weights, self.travel
        # Whoever spends only poor tiles is slow, but speeds up when a rival hurries.
        haste = max([habit.keenness for habit in self.hidden.habits.values()])
        full_hand_pace = travel.pace * (haste + (1 - haste) * self.estimates.thrifty_pace)
        slowed_by_losses = 0.2 + 0.8 * self.limit / max(1, self.limit + self.view.lost[self.me])
        self.pace = weights.pace * full_hand_pace * slowed_by_losses
        self.my_time = travel.distance[self.here] / self.pace
        self.wait = min(weights.wait, max(0.0, self.rounds_left - 2 * self.my_time))
        can_make_room = self.limit > 2 and travel.room > 1
        self._far = can_make_room * min(1.0, max(0.0, (self.my_time - 1) / weights.far))
        """How likely the walk is to be long enough to take up a second place in the hand."""

    def _time_rivals(self) -> None:
        distances, pawns = self.hidden.distances, self.view.pawns
        pace = self.weights.their_pace * self.travel.pace
        self.racing = [
            (0.0, self.rounds_left + 0.5)
            if pawns[rival] == self._homes[rival]
            else (habit.keenness, 0.5 + distances[rival][pawns[rival]] / pace)
            for rival, habit in self.hidden.habits.items()
        ]
        """For each rival, the chance that they mean to go home and the rounds it would take."""
        threats = [keenness / time for keenness, time in self.racing]
        first = threats.index(max(threats))
        self.finisher = self.rivals[first]
        self.their_time = 0.0 if self.last_turn else self.racing[first][1]
        self._all_idle = prod([1 - keenness for keenness, _ in self.racing])

    # Money

    def extra(self, colour: str, cell: str) -> float:
        """What the count adds to the tiles in a player's hand, with their pawn on a cell."""
        if self._plain:
            return self.estimates.arrival_pays if cell == self._homes[colour] else 0.0
        if (colour, cell) not in self._extras:
            position = self._counted
            held = sum(map(self.estimates.money.__getitem__, position.hands[colour]))
            counted = position.referee.money(placed(position, colour, cell), colour)
            self._extras[colour, cell] = counted - held
        return self._extras[colour, cell]

    def _ending(self, rounds: float, finisher: str | None) -> _Ending:
        hidden, estimates, weights = self.hidden, self.estimates, self.weights
        rounds = min(rounds, self.rounds_left)
        split, prizes = hidden.split(rounds), hidden.prizes
        hands: dict[str, Spread] = {}
        for rival, (keenness, time) in zip(self.rivals, self.racing, strict=True):
            mean, variance = hidden.hand(rival, rounds, split)
            now = 0.0 if self._plain else self.extra(rival, self.view.pawns[rival])
            if rival == finisher:
                last_step = split.loose.mean * (not estimates.last_draw)
                mean = mean + self.extra(rival, self._homes[rival]) - last_step
            elif self._priced:
                door = self.extra(rival, self.travel.along((self._homes[rival],)).doorstep)
                mean += now + (door - now) * keenness * min(1.0, rounds / time)
            else:
                mean += now
            if rival in prizes:
                # All or nothing: a share of a large prize would make every tile look trifling.
                money, far = prizes[rival]
                mean += money * (far <= rounds * self.travel.pace)
            hands[rival] = Spread(mean, variance)
        tiles_in_doubt = min(weights.doubt, rounds / 2)
        own_variance = split.loose.variance * tiles_in_doubt + (estimates.money_step / 4) ** 2
        sides = list(hands.values())
        if len(self.sides) < len(hands):
            sides = [pooled(hands, side, hidden.allies) for side in self.sides]
        rivals = [
            (mean, _LOGISTIC / sqrt(weights.spread * variance + own_variance))
            for mean, variance in sides
        ]
        finds = rounds * estimates.travel.room * weights.draws
        draws = hidden.split(rounds / 2).draws
        return _Ending(draws, finds, split.loose.mean, rivals, self._tie(sides))

    def _tie(self, hands: list[Spread]) -> float:
        """The gap between the two richest is about normal. They tie if it is under one step."""
        if len(hands) < 2 or not self.estimates.ties_go_to_arriver:
            return 0.0
        one, two = sorted(hands, reverse=True)[:2]
        step, variance = self.estimates.money_step, one.variance + two.variance
        if_level = self.weights.ties * step / sqrt(2 * pi * variance + step**2)
        apart = (one.mean - two.mean) ** 2 / (2 * variance + step**2 / 4)
        return min(1.0, if_level * exp(-apart))

    def final_money(self, held: tuple[int, ...], ending: int) -> float:
        """The money in hand at an ending, if the turn ends with these sums, the richest first."""
        draws, finds, spare, _, _ = self.endings[ending]
        limit = self.limit
        new = limit - len(held) if limit > len(held) else 0
        # Luck varies, so a lean run of draws is averaged with a rich one.
        lean, rich = new + self.weights.lean * finds, new + _RICH_RUN * finds

        def best(places: int) -> float:
            return (best_of(held, draws, lean, places) + best_of(held, draws, rich, places)) / 2

        if ending == BEATEN:
            now = sum(held) + new * spare
            if self.last_turn:
                return now
            chosen = max(0, limit - self.hidden.spare)
            later = best(chosen) + (limit - chosen) * spare
            soon = exp(0.5 - self.their_time)
            return soon * now + (1 - soon) * later
        # The last step takes a tile. A long walk takes two places in the hand, to be filled last.
        money = spare * self.estimates.last_draw
        if self._far:
            money += self._far * (best(limit - 2) + best_of((), draws, _LAST_DRAWS, 1))
        if self._far < 1:
            money += (1 - self._far) * best(max(0, limit - 1))
        return money

    def richest(
        self, money: float, ending: int, losses: Mapping[str, float] | None = None
    ) -> float:
        """The chance of winning at one of the endings with so much money."""
        if not losses and (money, ending) in self._odds:
            return self._odds[money, ending]
        _, _, _, rivals, tie = self.endings[ending]
        # Half a step either way stands for a tie, which goes to whoever arrives.
        mine = money + self.estimates.money_step / 2 * (-1 if ending == BEATEN else 1)
        chance = 1.0
        if losses:
            rivals = self._poorer(rivals, losses)
        for theirs, sharpness in rivals:
            behind = (theirs - mine) * sharpness
            chance /= 1 + exp(behind if behind < 30 else 30)
        if ending != BEATEN:
            chance = self.worth_arriving(chance + (1 - chance) * tie)
        if not losses:
            self._odds[money, ending] = chance
        return chance

    def _poorer(
        self, rivals: list[tuple[float, float]], losses: Mapping[str, float]
    ) -> list[tuple[float, float]]:
        """An ally's loss is as bad as a gain for every other side."""
        poorer = list(rivals)
        for colour, loss in losses.items():
            for at, side in enumerate(self.sides):
                if colour in side or colour in self.hidden.allies:
                    theirs, sharpness = poorer[at]
                    poorer[at] = theirs - (loss if colour in side else -loss), sharpness
        return poorer

    def worth_arriving(self, chance: float) -> float:
        """A chance of winning by going home: nothing for a long shot, and whole at twice that."""
        return chance * min(1.0, max(0.0, chance / self._long_shot - 1))

    # Time

    def _outcomes_by(self, my_end: float) -> tuple[float, float]:
        """The chances of arriving and of being beaten to it, for a player who would be home in so
        many rounds. Each is marked down for its delay."""
        if known := self._outcomes.get(my_end):
            return known
        last = self.rounds_left + 0.5
        within, nobody = my_end if my_end < last else last, 1.0
        for keenness, time in self.racing:
            still_idle = exp(self._setting_out * (time - within)) if within > time else 1.0
            # The chance of still walking is halved at the expected time.
            nobody *= keenness / (1 + (within / time) ** 4) + (1 - keenness) * still_idle
        in_time = 1 - 1 / (1 + (last / my_end) ** 4)
        their_end = my_end if my_end < self.their_time else self.their_time
        their_end += self._all_idle * (my_end - their_end) / 2
        known = nobody * in_time * self.patience**my_end, (1 - nobody) * self.patience**their_end
        self._outcomes[my_end] = known
        return known

    def ending_weights(
        self, cell: str, far: float, waiting: bool, harm: float
    ) -> tuple[float, float]:
        """The chances of arriving and of being beaten to it, marked down for delay and danger.

        ``harm`` is the share of its chances that a mugging costs.
        """
        if self.last_turn:
            return 0.0, 1.0
        hazard, walk = self.risk * harm, far / self.pace
        if waiting:
            # A prize is collected first, and the wait begins after it.
            rounds = walk + self.wait if self.prize else max(walk, self.my_time + self.wait)
            exposed_if_beaten = self.weights.loiter if self.estimates.exposure[cell] else 0.0
            exposed = walk + exposed_if_beaten
        else:
            rounds, exposed, exposed_if_beaten = walk, walk, min(walk, self.their_time)
        arrives, beaten = self._outcomes_by(0.5 + rounds)
        return arrives * exp(-hazard * exposed), beaten * exp(-hazard * exposed_if_beaten)

    def prize_hoped_for(self, cell: str, stops: Cells) -> tuple[float, float]:
        """The prize's money, and the chance of having it before a rival ends the game."""
        if not self.prize:
            return 0.0, 0.0
        square, money = self.prize
        if square not in stops:
            return money, 1.0
        far = self.travel.distances[stops[: stops.index(square) + 1]][cell]
        return money, exp(-far / self.pace / self.their_time)

    def chance(
        self, cell: str, stops: Cells, money_at: tuple[float, ...], harm: float
    ) -> tuple[float, bool]:
        """The chance of winning from a cell with some stops to make, and whether to wait there."""
        far = self.travel.distances[stops][cell]
        case = money_at if self._plain and not self.prize else (money_at, cell, stops)
        wins = self._wins.get(case)
        if wins is None:
            wins = self._wins[case] = self._wins_from(cell, stops, money_at)
        arrives, beaten = self.ending_weights(cell, far, False, harm)
        going = arrives * wins[0] + beaten * wins[1]
        arrives, beaten = self.ending_weights(cell, far, True, harm)
        waiting = arrives * wins[2] + beaten * wins[3]
        return (waiting + _NO_HOPE, True) if waiting > going else (going + _NO_HOPE, False)

    def _wins_from(
        self, cell: str, stops: Cells, money_at: tuple[float, ...]
    ) -> tuple[float, float, float, float]:
        """The chances of being the richest on arriving and when beaten: going, then waiting."""
        on_the_way = on_the_spot = self.extra(self.me, cell)
        if self._priced:
            walk = self.travel.distances[stops][cell] / self.pace
            walked = min(1.0, self.their_time / max(0.5, walk))
            on_the_way += (self.extra(self.me, self.travel.doorstep) - on_the_spot) * walked
        prize, in_time = self.prize_hoped_for(cell, stops)
        at_home = self.extra(self.me, self.home) + prize

        def if_beaten(extra: float) -> float:
            without = self.richest(money_at[BEATEN] + extra, BEATEN)
            lift = self.richest(money_at[BEATEN] + extra + prize, BEATEN) - without
            return without + in_time * lift

        going, waiting = (self.richest(money_at[end] + at_home, end) for end in (GOING, WAITING))
        return going, if_beaten(on_the_way), waiting, if_beaten(on_the_spot)
