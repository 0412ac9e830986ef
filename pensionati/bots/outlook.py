"""One player's chance of winning, as a sensible person would reckon it.

The game ends either when this player arrives or when a rival does. The player may set out now or
wait a while, and takes whichever gives the better chance of being the richest at that moment.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import exp, pi, sqrt
from typing import NamedTuple

from pensionati.bots.survey import Survey, placed
from pensionati.bots.wealth import Pool, Spread, best_of
from pensionati.engine.position import Ids, Position
from pensionati.engine.view import View

PATIENCE = 0.95
"""A win a round later is worth this much of a win now. Without it nobody need ever set out."""
WAIT = 6.0
"""The rounds of waiting that are weighed against setting out at once."""
CARE = 0.8
"""The muggings that a careful walker suffers, as a share of what a square's traffic allows."""
DRAWS = 0.6
LONG_SHOT = 0.6
"""Below this much of a fair share of wins, arriving feels like handing the game to someone else."""
SETTING_OUT = 0.03
BOREDOM = 15
"""The chance in each round that a rival who has been idle sets out, early in the game."""
DOUBT = 2.0
_NO_HOPE = 1e-9


class _Ending(NamedTuple):
    """The count at some time to come."""

    draws: list[tuple[int, float]]
    finds: float
    """How many new tiles this player will have seen by then."""
    spare: float
    """The money on a tile that was just drawn."""
    rivals: list[tuple[float, float]]
    """Each rival's money, and how sharply a lead over it turns into a win."""
    tie: float
    """The chance that the richest rivals tie, when that hands the win to whoever arrives."""


class Outlook:
    def __init__(
        self, view: View, survey: Survey, pool: Pool, armed: float, patience: float
    ) -> None:
        self.view, self.survey, self.pool, self.patience = view, survey, pool, patience
        self.me, self.start = view.colour, view.stand_in
        position, referee = self.start, self.start.referee
        self.here, self.home = view.pawns[self.me], referee.town.home
        self.rivals = list(pool.habits)
        self.limit = view.hand_limits[self.me]
        self.pace = survey.pace * min(1.0, 0.2 + 0.8 * self.limit / view.rules.hand_size)
        self.rounds_left = max(0, view.rules.max_rounds - view.round)
        self.last_turn = bool(
            position.arrived or (referee.ends_game and referee.verdict(position, True)[1])
        )
        """Whether the count is already certain to come before long."""
        self.risk = CARE * armed * survey.mean_exposure
        """The chance of a mugging in each round on the road."""

        self._long_shot = (
            LONG_SHOT / len(view.players) * min(exp(-view.round / BOREDOM), self.rounds_left / 5)
            + 1e-9
        )
        self._setting_out = SETTING_OUT / (1 + view.round / 10)
        self._priced = _with_typical_hands(position, survey) if referee.changes_money else None
        self._extras: dict[tuple[str, str], float] = {}
        self.racing = [
            (habit.keenness, 0.5 + survey.effort[view.pawns[rival]] / survey.pace)
            for rival, habit in pool.habits.items()
        ]
        """For each rival, the chance that they mean to go home and the rounds it would take."""
        first = max(range(len(self.rivals)), key=lambda at: self.racing[at][0] / self.racing[at][1])
        self.finisher = self.rivals[first]
        self.their_time = 0.0 if self.last_turn else self.racing[first][1]
        self.my_time = survey.effort[self.here] / self.pace
        self.endings = [
            self._ending(self.my_time, None),
            self._ending(self.my_time + WAIT, None),
            self._ending(self.their_time, None if self.last_turn else self.finisher),
        ]
        """This player arrives soon; arrives after waiting; is beaten to it."""

    # Money

    def extra(self, colour: str, cell: str) -> float:
        """What the count adds to the tiles in a player's hand, with their pawn on a cell."""
        known = self._extras.get((colour, cell))
        if known is None:
            position, money = self._priced or self.start, self.survey.money
            known = 0.0
            if self._priced or cell == self.home or position.loot[colour]:
                held = sum(money[tile] for tile in position.hands[colour])
                known = position.referee.money(placed(position, colour, cell), colour) - held
            self._extras[colour, cell] = known
        return known

    def _ending(self, rounds: float, finisher: str | None) -> _Ending:
        view, pool, survey = self.view, self.pool, self.survey
        rounds = min(rounds, self.rounds_left)
        sifted = pool.sifted(rounds)
        finds = rounds * survey.room * DRAWS
        draws = pool.sifted(rounds / 2).draws
        own_doubt = sifted.loose.variance * min(DOUBT, rounds / 2)
        hands: list[Spread] = []
        for rival, (keenness, time) in zip(self.rivals, self.racing, strict=True):
            mean, variance = pool.hand(rival, rounds, sifted)
            now = self.extra(rival, view.pawns[rival])
            if rival == finisher:
                mean += self.extra(rival, self.home) - sifted.loose.mean * (
                    not view.rules.final_refill
                )
            elif self._priced:
                door = self.extra(rival, survey.doorstep)
                mean += now + (door - now) * keenness * min(1.0, rounds / time)
            else:
                mean += now
            hands.append(Spread(mean, variance))
        least = (survey.grain / 4) ** 2
        rivals = [
            (mean, 1.7 / sqrt(1.3 * variance + own_doubt + least)) for mean, variance in hands
        ]
        return _Ending(draws, finds, sifted.loose.mean, rivals, self._tie(hands))

    def _tie(self, hands: list[Spread]) -> float:
        if len(hands) < 2 or not self.survey.ties_go_to_arriver:
            return 0.0
        one, two = sorted(hands, reverse=True)[:2]
        grain, variance = self.survey.grain, one.variance + two.variance
        apart = (one.mean - two.mean) ** 2 / (2 * variance + grain**2 / 4)
        return grain / sqrt(2 * pi * variance + grain**2) * exp(-apart)

    def purse(self, tiles: Ids, ending: int) -> float:
        """The money in hand at one of the endings, if the turn ends with these tiles."""
        draws, finds, spare, _, _ = self.endings[ending]
        money, limit = self.survey.money, self.limit
        held = sorted([money[tile] for tile in tiles], reverse=True)
        new = max(0, limit - len(held))
        arriving = ending < 2
        if not arriving and self.last_turn:
            return sum(held) + new * spare
        chosen = max(0, limit - (1 if arriving else self.pool.spare))
        # Luck varies, so a lean run of draws is averaged with a rich one.
        lean = best_of(held, draws, new + 0.2 * finds, chosen)
        rich = best_of(held, draws, new + 1.4 * finds, chosen)
        if arriving:
            return (lean + rich) / 2 + (limit - chosen) * spare * self.view.rules.final_refill
        later = (lean + rich) / 2 + (limit - chosen) * spare
        soon = exp(-self.their_time + 0.5)
        return soon * (sum(held) + new * spare) + (1 - soon) * later

    def richest(
        self, money: float, ending: int, losses: Mapping[str, float] | None = None
    ) -> float:
        """The chance of winning at one of the endings with so much money."""
        _, _, _, rivals, tie = self.endings[ending]
        money += self.survey.grain / 2 * (1 if ending < 2 else -1)
        chance = 1.0
        for rival, (theirs, sharpness) in zip(self.rivals, rivals, strict=True):
            lead = money - theirs + (losses.get(rival, 0.0) if losses else 0.0)
            chance /= 1 + exp(min(30.0, -lead * sharpness))
        return chance if ending == 2 else self.worth_arriving(chance + (1 - chance) * tie)

    def worth_arriving(self, chance: float) -> float:
        """A chance of winning by going home, with long shots marked down."""
        return chance * min(1.0, max(0.0, chance / self._long_shot - 1))

    # Time

    def beaten(self, rounds: float) -> float:
        """The chance that a rival ends the game within so many rounds."""
        if self.last_turn:
            return 1.0
        rounds = min(rounds, self.rounds_left + 0.5)
        nobody = 1.0
        for keenness, time in self.racing:
            idle = exp(-self._setting_out * (rounds - time)) if rounds > time else 1.0
            nobody *= keenness * (1 - _in_time(rounds, time)) + (1 - keenness) * idle
        return 1 - nobody

    def weights(self, cell: str, waiting: bool, harm: float) -> tuple[float, float]:
        """How much arriving and being beaten to it count, from a cell, waiting or setting out.

        ``harm`` is the share of its chances that a mugging costs.
        """
        survey = self.survey
        walk = survey.effort[cell] / self.pace
        rounds = 0.5 + (max(walk, self.my_time + WAIT) if waiting else walk)
        beaten = self.beaten(rounds)
        hazard = self.risk * harm
        loiter = 2.0 * waiting * bool(survey.exposure[cell])
        arrive = (1 - beaten) * _in_time(self.rounds_left, rounds) * self.patience**rounds
        arrive *= exp(-hazard * (walk + loiter))
        exposed = loiter if waiting else min(walk, self.their_time)
        if self.last_turn:
            return 0.0, 1.0
        return arrive, beaten * self.patience**self.their_time * exp(-hazard * exposed)

    def chance(self, cell: str, purses: list[float], harm: float) -> tuple[float, bool]:
        """The chance of winning from a cell, and whether it is best to wait there."""
        extra = self.extra(self.me, cell)
        at_home = self.extra(self.me, self.home)
        best = _NO_HOPE, False
        for waiting in (False, True):
            arrive, beaten = self.weights(cell, waiting, harm)
            later = extra
            if self._priced and not waiting:
                walk = max(0.5, self.survey.effort[cell] / self.pace)
                door = self.extra(self.me, self.survey.doorstep)
                later += (door - extra) * min(1.0, self.their_time / walk)
            chance = arrive * self.richest(purses[waiting] + at_home, waiting)
            chance += beaten * self.richest(purses[2] + later, 2)
            if chance + _NO_HOPE > best[0]:
                best = chance + _NO_HOPE, waiting
        return best


def _in_time(rounds: float, needed: float) -> float:
    """The chance that a walk which takes about ``needed`` rounds is done within so many."""
    ratio = (rounds / needed) ** 4
    return ratio / (1 + ratio)


def _with_typical_hands(position: Position, survey: Survey) -> Position:
    """Rivals hold average tiles, so that a rule about money is not asked about a freak hand."""
    probe = position.copy()
    probe.hands = {
        colour: hand if colour == survey.me else (survey.typical,) * len(hand)
        for colour, hand in position.hands.items()
    }
    return probe
