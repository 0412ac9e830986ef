"""One player's chance of winning, as a sensible person would reckon it.

The game ends either when this player arrives or when a rival does. The player may set out now or
wait a while, and takes whichever gives the better chance of being the richest at that moment.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import exp, fsum, pi, prod, sqrt
from typing import NamedTuple

from pensionati.bots.beliefs.hidden_tiles import (
    HiddenTiles,
    Levels,
    Spread,
    best_of,
    distances_left,
)
from pensionati.bots.planning.prizes import Prize
from pensionati.bots.planning.travel import Cells, Travel
from pensionati.bots.planning.weights import Weights
from pensionati.engine.lookahead.probes import holding, placed
from pensionati.engine.state.parts import Kept
from pensionati.engine.state.position import Ids, Position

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
        self.sides = _other_sides(self.start, (self.me, *hidden.allies))
        self.rounds_left = max(0, view.rules.max_rounds - view.round)
        over, by_rule = referee.verdict(self.start, True) if referee.ends_game else (False, None)
        self.last_turn = bool(by_rule or (over and self.start.arrived))
        """Whether the count is already certain to come before long."""
        self.risk = weights.care * armed * estimates.mean_exposure
        """The chance of a mugging in each round on the road."""
        self._priced = bool(referee.changes_money)
        """Whether a pawn's square may count for money."""
        self._counted = _with_typical_tiles(hidden) if self._priced or view.piles else self.start
        self._extras: dict[tuple[str, str], float] = {}
        self._odds: dict[tuple[float, int], float] = {}
        self._beaten: dict[float, float] = {}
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
        distances, pawns = distances_left(self.view, self.estimates), self.view.pawns
        pace = self.weights.their_pace * self.travel.pace
        self.racing = [
            (0.0, self.rounds_left + 0.5)
            if self.start.at_home(rival)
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
        position = self._counted
        more = position.loot[colour] or position.cash or position.piles
        if not (self._priced or more or cell == position.home(colour)):
            return 0.0
        if (colour, cell) not in self._extras:
            held = sum(map(self.estimates.money.__getitem__, position.hands[colour]))
            counted = position.referee.money(placed(position, colour, cell), colour)
            self._extras[colour, cell] = counted - held
        return self._extras[colour, cell]

    def _ending(self, rounds: float, finisher: str | None) -> _Ending:
        hidden, estimates, weights = self.hidden, self.estimates, self.weights
        rounds = min(rounds, self.rounds_left)
        split = hidden.split(rounds)
        hands: dict[str, Spread] = {}
        for rival, (keenness, time) in zip(self.rivals, self.racing, strict=True):
            mean, variance = hidden.hand(rival, rounds, split)
            now = self.extra(rival, self.view.pawns[rival])
            if rival == finisher:
                last_step = split.loose.mean * (not estimates.last_draw)
                mean = mean + self.extra(rival, self.start.home(rival)) - last_step
            elif self._priced:
                door = self.extra(rival, self.travel.along((self.start.home(rival),)).doorstep)
                mean += now + (door - now) * keenness * min(1.0, rounds / time)
            else:
                mean += now
            hands[rival] = Spread(mean, variance)
        tiles_in_doubt = min(weights.doubt, rounds / 2)
        own_variance = split.loose.variance * tiles_in_doubt + (estimates.money_step / 4) ** 2
        sides = list(hands.values())
        if len(self.sides) < len(hands):
            sides = [_pooled(hands, side, hidden.allies) for side in self.sides]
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

    def final_money(self, tiles: Ids, ending: int) -> float:
        """The money in hand at one of the endings, if the turn ends with these tiles."""
        draws, finds, spare, _, _ = self.endings[ending]
        held = tuple(sorted(map(self.estimates.money.__getitem__, tiles), reverse=True))
        limit, new = self.limit, max(0, self.limit - len(held))

        def best(places: int) -> float:
            """Luck varies, so a lean run of draws is averaged with a rich one."""
            lean = best_of(held, draws, new + self.weights.lean * finds, places)
            return (lean + best_of(held, draws, new + _RICH_RUN * finds, places)) / 2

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
            mine -= fsum([losses.get(ally, 0.0) for ally in self.hidden.allies])
            rivals = [
                (theirs - fsum([losses.get(rival, 0.0) for rival in side]), sharpness)
                for side, (theirs, sharpness) in zip(self.sides, rivals, strict=True)
            ]
        for theirs, sharpness in rivals:
            behind = (theirs - mine) * sharpness
            chance /= 1 + exp(behind if behind < 30 else 30)
        if ending != BEATEN:
            chance = self.worth_arriving(chance + (1 - chance) * tie)
        if not losses:
            self._odds[money, ending] = chance
        return chance

    def worth_arriving(self, chance: float) -> float:
        """A chance of winning by going home: nothing for a long shot, and whole at twice that."""
        return chance * min(1.0, max(0.0, chance / self._long_shot - 1))

    # Time

    def beaten(self, rounds: float) -> float:
        """The chance that a rival ends the game within so many rounds."""
        if rounds not in self._beaten:
            within, nobody = min(rounds, self.rounds_left + 0.5), 1.0
            setting_out = self.weights.setting_out / (1 + self.view.round / 10)
            for keenness, time in self.racing:
                still_idle = exp(setting_out * (time - within)) if within > time else 1.0
                nobody *= _still_walking(keenness, within, time) + (1 - keenness) * still_idle
            self._beaten[rounds] = 1 - nobody
        return self._beaten[rounds]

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
            my_end = 0.5 + (walk + self.wait if self.prize else max(walk, self.my_time + self.wait))
            exposed_if_beaten = self.weights.loiter if self.estimates.exposure[cell] else 0.0
            exposed = walk + exposed_if_beaten
        else:
            my_end, exposed, exposed_if_beaten = 0.5 + walk, walk, min(walk, self.their_time)
        their_end = min(my_end, self.their_time)
        their_end += self._all_idle * (my_end - their_end) / 2
        beaten = self.beaten(my_end)
        arrives = (1 - beaten) * (1 - _still_walking(1, self.rounds_left + 0.5, my_end))
        return (
            arrives * self.patience**my_end * exp(-hazard * exposed),
            beaten * self.patience**their_end * exp(-hazard * exposed_if_beaten),
        )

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
        self, cell: str, stops: Cells, money_at: Sequence[float], harm: float
    ) -> tuple[float, bool]:
        """The chance of winning from a cell with some stops to make, and whether to wait there."""
        travel, at_home = self.travel, self.extra(self.me, self.home)
        far = travel.distances[stops][cell]
        on_the_way = on_the_spot = self.extra(self.me, cell)
        if self._priced:
            walked = min(1.0, self.their_time / max(0.5, far / self.pace))
            on_the_way += (self.extra(self.me, travel.doorstep) - on_the_spot) * walked
        prize, in_time = self.prize_hoped_for(cell, stops)

        def chance(ending: int, money_if_beaten: float) -> float:
            arrives, beaten = self.ending_weights(cell, far, ending == WAITING, harm)
            if_beaten = self.richest(money_if_beaten, BEATEN)
            if prize:
                if_beaten += in_time * (self.richest(money_if_beaten + prize, BEATEN) - if_beaten)
            return (
                arrives * self.richest(money_at[ending] + at_home + prize, ending)
                + beaten * if_beaten
            )

        going = chance(GOING, money_at[BEATEN] + on_the_way)
        waiting = chance(WAITING, money_at[BEATEN] + on_the_spot)
        return max(going, waiting) + _NO_HOPE, waiting > going


def _still_walking(setting_out: float, rounds: float, expected: float) -> float:
    """The chance of setting out and not yet being home. It is halved at the expected time."""
    return setting_out / (1 + (rounds / expected) ** 4)


def _other_sides(position: Position, own: tuple[str, ...]) -> list[tuple[str, ...]]:
    rivals = [colour for colour in position.players if colour not in own]
    if not position.referee.sides:
        return [(rival,) for rival in rivals]
    sides = ({rival, *position.allies(rival)} for rival in rivals)
    return list(dict.fromkeys(tuple(c for c in rivals if c in side) for side in sides))


def _pooled(hands: dict[str, Spread], side: tuple[str, ...], allies: tuple[str, ...]) -> Spread:
    """Another side's money, less that of this player's allies."""
    mean = fsum([hands[c].mean for c in side]) - fsum([hands[c].mean for c in allies])
    return Spread(mean, fsum([hands[c].variance for c in (*side, *allies)]))


def _with_typical_tiles(hidden: HiddenTiles) -> Position:
    """Average tiles in rivals' hands and hidden piles, so that no freak hand is counted."""
    view, estimates = hidden.view, hidden.estimates
    position = view.stand_in.copy()
    for colour, hand in position.hands.items():
        if colour != estimates.me:
            position = holding(position, colour, (estimates.typical,) * len(hand))
    piles = {}
    for key, pile in view.piles.items():
        guess = estimates.typical_pick if key in hidden.chosen_piles else estimates.typical
        ids = tuple([tile.id if tile else guess for tile in pile])
        piles[key] = Kept(ids, position.piles[key].seen_by)
    position.piles = piles
    return position
