"""One player's chance of winning, as a sensible person would reckon it.

The game ends either when this player arrives or when a rival does. The player may set out now or
wait a while, and takes whichever gives the better chance of being the richest at that moment.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import exp, pi, prod, sqrt
from typing import NamedTuple

from pensionati.bots.beliefs.hidden_tiles import HiddenTiles, Levels, Spread, best_of
from pensionati.bots.planning.estimates import Estimates
from pensionati.bots.planning.weights import Weights
from pensionati.engine.lookahead.probes import placed
from pensionati.engine.state.position import Ids, Position

GOING, WAITING, BEATEN = range(3)
"""The endings: this player sets out now and arrives; waits, and then arrives; is beaten to it."""

MoneyAtEndings = tuple[float, float, float]
"""This player's money at each ending."""

_NO_HOPE = 1e-9
_LAST_DRAWS = 3.0


class _Ending(NamedTuple):
    """The count at some time to come."""

    draws: Levels
    finds: float
    """How many new tiles this player will have seen by then."""
    spare: float
    """The money on a tile that was just drawn."""
    rivals: list[tuple[float, float]]
    """Each rival's money, and how sharply a lead over it turns into a win."""
    tie: float
    """The chance that the richest rivals tie, when that hands the win to whoever arrives."""


class WinChance:
    def __init__(self, hidden: HiddenTiles, armed: float, weights: Weights) -> None:
        view, estimates = hidden.view, hidden.estimates
        self.view, self.estimates, self.hidden = view, estimates, hidden
        self.weights, self.me, self.start = weights, view.colour, view.stand_in
        position, referee, travel = self.start, self.start.referee, estimates.travel
        self.distance = distance = travel.distance
        self.here, self.home = view.pawns[self.me], referee.town.home
        self.rivals = list(hidden.habits)
        self.limit = view.hand_limits[self.me]
        # Whoever spends only poor tiles is slow, but a rival's haste is catching.
        haste = max([habit.keenness for habit in hidden.habits.values()])
        pace = travel.pace * (haste + (1 - haste) * estimates.thrifty_pace)
        self.pace = weights.pace * pace * (0.2 + 0.8 * self.limit / view.rules.hand_size)
        self.patience = weights.patience ** (1 + (view.round / weights.boredom) ** 2)
        self.rounds_left = max(0, view.rules.max_rounds - view.round)
        self.last_turn = bool(
            position.arrived or (referee.ends_game and referee.verdict(position, True)[1])
        )
        """Whether the count is already certain to come before long."""
        self.risk = weights.care * armed * estimates.mean_exposure
        """The chance of a mugging in each round on the road."""

        boredom = min(exp(-view.round / weights.boredom), self.rounds_left / 10)
        self._long_shot = weights.long_shot / len(view.players) * boredom + _NO_HOPE
        self._setting_out = weights.setting_out / (1 + view.round / 10)
        self._priced = _with_typical_hands(position, estimates) if referee.changes_money else None
        self._extras: dict[tuple[str, str], float] = {}
        self._odds: dict[tuple[float, int], float] = {}
        self._beaten: dict[float, float] = {}
        self.racing = [
            (habit.keenness, 0.5 + distance[view.pawns[rival]] / (weights.their_pace * travel.pace))
            for rival, habit in hidden.habits.items()
        ]
        """For each rival, the chance that they mean to go home and the rounds it would take."""
        first = max(range(len(self.rivals)), key=lambda at: self.racing[at][0] / self.racing[at][1])
        self.finisher = self.rivals[first]
        self.their_time = 0.0 if self.last_turn else self.racing[first][1]
        self.my_time = distance[self.here] / self.pace
        self._far = min(1.0, max(0.0, (self.my_time - 1) / weights.far))
        self._far *= self.limit > 2 and travel.room > 1
        self.wait = min(weights.wait, max(0.0, self.rounds_left - 2 * self.my_time))
        self._idle = idle = prod([1 - keenness for keenness, _ in self.racing])
        their_end = 0.0 if self.last_turn else self.their_time + idle * weights.wait
        self.endings = (
            self._ending(self.my_time, None),
            self._ending(self.my_time + self.wait, None),
            self._ending(their_end, None if self.last_turn else self.finisher),
        )

    # Money

    def extra(self, colour: str, cell: str) -> float:
        """What the count adds to the tiles in a player's hand, with their pawn on a cell."""
        position = self._priced or self.start
        if not (self._priced or cell == self.home or position.loot[colour]):
            return 0.0
        known = self._extras.get((colour, cell))
        if known is None:
            held = sum(map(self.estimates.money.__getitem__, position.hands[colour]))
            known = position.referee.money(placed(position, colour, cell), colour) - held
            self._extras[colour, cell] = known
        return known

    def _ending(self, rounds: float, finisher: str | None) -> _Ending:
        view, hidden, estimates, weights = self.view, self.hidden, self.estimates, self.weights
        rounds = min(rounds, self.rounds_left)
        split = hidden.split(rounds)
        hands: list[Spread] = []
        for rival, (keenness, time) in zip(self.rivals, self.racing, strict=True):
            mean, variance = hidden.hand(rival, rounds, split)
            now = self.extra(rival, view.pawns[rival])
            if rival == finisher:
                mean += self.extra(rival, self.home)
                mean -= split.loose.mean * (not view.rules.final_refill)
            elif self._priced:
                door = self.extra(rival, estimates.travel.doorstep)
                mean += now + (door - now) * keenness * min(1.0, rounds / time)
            else:
                mean += now
            hands.append(Spread(mean, variance))
        doubt = (
            split.loose.variance * min(weights.doubt, rounds / 2) + (estimates.money_step / 4) ** 2
        )
        rivals = [(mean, 1.7 / sqrt(weights.spread * variance + doubt)) for mean, variance in hands]
        finds = rounds * estimates.travel.room * weights.draws
        draws = hidden.split(rounds / 2).draws
        return _Ending(draws, finds, split.loose.mean, rivals, self._tie(hands))

    def _tie(self, hands: list[Spread]) -> float:
        if len(hands) < 2 or not self.estimates.ties_go_to_arriver:
            return 0.0
        one, two = sorted(hands, reverse=True)[:2]
        money_step, variance = self.estimates.money_step, one.variance + two.variance
        apart = (one.mean - two.mean) ** 2 / (2 * variance + money_step**2 / 4)
        return min(
            1.0,
            self.weights.ties * money_step / sqrt(2 * pi * variance + money_step**2) * exp(-apart),
        )

    def final_money(self, tiles: Ids, ending: int) -> float:
        """The money in hand at one of the endings, if the turn ends with these tiles."""
        draws, finds, spare, _, _ = self.endings[ending]
        limit = self.limit
        held = tuple(sorted(map(self.estimates.money.__getitem__, tiles), reverse=True))
        new = max(0, limit - len(held))
        if ending == BEATEN and self.last_turn:
            return sum(held) + new * spare
        if ending == BEATEN:
            chosen = max(0, limit - self.hidden.spare)
            later = self._best(held, draws, new, finds, chosen) + (limit - chosen) * spare
            soon = exp(-self.their_time + 0.5)
            return soon * (sum(held) + new * spare) + (1 - soon) * later
        # The last step takes a tile. A long walk takes two places in the hand, to be filled last.
        money, far = spare * self.view.rules.final_refill, self._far
        if far:
            working = best_of((), draws, _LAST_DRAWS, 1)
            money += far * (self._best(held, draws, new, finds, limit - 2) + working)
        if far < 1:
            money += (1 - far) * self._best(held, draws, new, finds, max(0, limit - 1))
        return money

    def _best(self, held: Ids, draws: Levels, new: int, finds: float, slots: int) -> float:
        """Luck varies, so a lean run of draws is averaged with a rich one."""
        lean = best_of(held, draws, new + self.weights.lean * finds, slots)
        return (lean + best_of(held, draws, new + 1.4 * finds, slots)) / 2

    def richest(
        self, money: float, ending: int, losses: Mapping[str, float] | None = None
    ) -> float:
        """The chance of winning at one of the endings with so much money."""
        if not losses and (money, ending) in self._odds:
            return self._odds[money, ending]
        _, _, _, rivals, tie = self.endings[ending]
        mine = money + self.estimates.money_step / 2 * (-1 if ending == BEATEN else 1)
        chance = 1.0
        for rival, (theirs, sharpness) in zip(self.rivals, rivals, strict=True):
            behind = (theirs - mine - (losses.get(rival, 0.0) if losses else 0.0)) * sharpness
            chance /= 1 + exp(behind if behind < 30 else 30)
        if ending != BEATEN:
            chance = self.worth_arriving(chance + (1 - chance) * tie)
        if not losses:
            self._odds[money, ending] = chance
        return chance

    def worth_arriving(self, chance: float) -> float:
        """A chance of winning by going home, with long shots marked down."""
        return chance * min(1.0, max(0.0, chance / self._long_shot - 1))

    # Time

    def beaten(self, rounds: float) -> float:
        """The chance that a rival ends the game within so many rounds."""
        known = self._beaten.get(rounds)
        if known is None:
            within, nobody = min(rounds, self.rounds_left + 0.5), 1.0
            for keenness, time in self.racing:
                idle = exp(self._setting_out * (time - within)) if within > time else 1.0
                nobody *= keenness / (1 + (within / time) ** 4) + (1 - keenness) * idle
            known = self._beaten[rounds] = 1 - nobody
        return known

    def marginal_values(self, cell: str, waiting: bool, harm: float) -> tuple[float, float]:
        """How much arriving and being beaten to it count, from a cell, waiting or setting out.

        ``harm`` is the share of its chances that a mugging costs.
        """
        if self.last_turn:
            return 0.0, 1.0
        hazard, patience = self.risk * harm, self.patience
        walk = self.distance[cell] / self.pace
        if waiting:
            rounds = 0.5 + max(walk, self.my_time + self.wait)
            exposed = self.weights.loiter if self.estimates.exposure[cell] else 0.0
            walk += exposed
        else:
            rounds, exposed = 0.5 + walk, min(walk, self.their_time)
        beaten = self.beaten(rounds)
        in_time = 1 - 1 / (1 + ((self.rounds_left + 0.5) / rounds) ** 4)
        arrive = (1 - beaten) * in_time * patience**rounds * exp(-hazard * walk)
        theirs = min(rounds, self.their_time)
        theirs += self._idle * (rounds - theirs) / 2
        return arrive, beaten * patience**theirs * exp(-hazard * exposed)

    def chance(self, cell: str, money_at: MoneyAtEndings, harm: float) -> tuple[float, bool]:
        """The chance of winning from a cell, and whether it is best to wait there."""
        later = now = self.extra(self.me, cell)
        at_home = self.extra(self.me, self.home)
        if self._priced:
            door = self.extra(self.me, self.estimates.travel.doorstep)
            walk = max(0.5, self.distance[cell] / self.pace)
            later += (door - now) * min(1.0, self.their_time / walk)
        arrive, beaten = self.marginal_values(cell, False, harm)
        going = arrive * self.richest(money_at[GOING] + at_home, GOING)
        going += beaten * self.richest(money_at[BEATEN] + later, BEATEN)
        arrive, beaten = self.marginal_values(cell, True, harm)
        waiting = arrive * self.richest(money_at[WAITING] + at_home, WAITING)
        waiting += beaten * self.richest(money_at[BEATEN] + now, BEATEN)
        return max(going, waiting) + _NO_HOPE, waiting > going


def _with_typical_hands(position: Position, estimates: Estimates) -> Position:
    """Rivals hold average tiles, so that a rule about money is not asked about a freak hand."""
    probe = position.copy()
    probe.hands = {
        colour: hand if colour == estimates.me else (estimates.typical,) * len(hand)
        for colour, hand in position.hands.items()
    }
    return probe
