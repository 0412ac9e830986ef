"""The planner's judge: each part of a turn is priced by what it does to the chance of winning."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from math import log
from random import Random

from pensionati.bots.danger import Danger, holds
from pensionati.bots.endgame import chance_at_the_count, ends_game
from pensionati.bots.habits import Habit, habits
from pensionati.bots.outlook import PATIENCE, Outlook
from pensionati.bots.plans import Judge, Plan
from pensionati.bots.wealth import Pool
from pensionati.engine.position import Ids
from pensionati.engine.view import View

IN_HAND = 0.4
"""A step that is still in hand is worth this much of one that has been taken."""
OPEN_AHEAD = 0.3
"""The steps that it is worth to end a turn with the next crossing open."""
CANE = 0.5
"""How often a cane is in hand when it is needed, for a player who will be on the road."""
MUG = 0.3
"""The chance that a mug tile which is kept will find a victim."""
SAMPLES = 40


class Valuation(Judge):
    """Scores are logarithms of the chance of winning, so that a tenth more is worth 0.1."""

    def __init__(
        self,
        view: View,
        rng: Random,
        *,
        rivals: Mapping[str, Habit] | None = None,
        patience: float = PATIENCE,
    ) -> None:
        super().__init__(view)
        survey, self.rng = self.survey, rng
        self.pool = Pool(view, survey, rivals or habits(view, survey))
        self.danger = Danger(view, survey)
        self.outlook = outlook = Outlook(view, survey, self.pool, self.danger.armed, patience)
        self.held = self.start.hands[self.me]
        self._purses = [outlook.purse(self.held, ending) for ending in range(3)]
        self._hands: dict[Ids, float] = {}
        self._squares: dict[str, float] = {}
        self._muggings: dict[str, float] = {}
        self._counts: dict[tuple[object, ...], float] = {}

        here = outlook.here
        self._harm = 0.7 * (1 - CANE)
        self.chance, self.waiting = outlook.chance(here, self._purses, self._harm)
        """The chance of winning as things stand, and whether it is best to wait."""
        arrive, beaten = outlook.weights(here, self.waiting, self._harm)
        at_home, now = outlook.extra(self.me, outlook.home), outlook.extra(self.me, here)
        self._ways = [
            (int(self.waiting), arrive, self._purses[self.waiting] + at_home),
            (2, beaten, self._purses[2] + now),
        ]
        self._base = self._chance_with()
        self._arriving = arrive * outlook.richest(self._ways[0][2], self.waiting) / self._base

        nudge = max(survey.grain, abs(survey.mean)) / 2
        self.coin = log(self._chance_with(nudge) / self._chance_with(-nudge)) / (2 * nudge)
        """What one unit of money is worth."""
        self.coin = max(self.coin, 0.005 / nudge)
        tile = max(self._purses[2] / max(1, outlook.limit), survey.grain)
        self.mugged = min(0.95, 1 - 0.9 * self._chance_with(-tile) / self._base)
        """The share of its chances that a mugging would cost."""
        self._harm = self.mugged * (1 - CANE)
        self._here = log(outlook.chance(here, self._purses, self._harm)[0])
        on_the_road = 0.0 if outlook.last_turn else self._arriving * (0.3 if self.waiting else 1.0)
        self.step = on_the_road * (outlook.risk * self._harm + 1 - patience) / outlook.pace
        """What one step nearer home is worth, roughly."""
        if not self.waiting:
            self.step = max(self.step, self.square(survey.next_square[here]) / 2)
        exposed = min(3.0, outlook.my_time) * on_the_road + bool(survey.exposure[here])
        self.cane = min(0.6, outlook.risk * exposed) * self.mugged * (not outlook.last_turn)
        self.slack = OPEN_AHEAD * self.step

    def _chance_with(self, money: float = 0.0, losses: Mapping[str, float] | None = None) -> float:
        richest = self.outlook.richest
        return 1e-12 + sum(
            weight * richest(purse + money, ending, losses) for ending, weight, purse in self._ways
        )

    def hand(self, tiles: Ids) -> float:
        known = self._hands.get(tiles)
        if known is None:
            known = self._hands[tiles] = self.money(tiles) + self._uses(tiles)
        return known

    def money(self, tiles: Ids) -> float:
        """What the money on these tiles, and on those drawn to join them, is worth."""
        purse, purses, ending = self.outlook.purse, self._purses, int(self.waiting)
        change = 0.0
        if self._arriving > 0.1:
            change += self._arriving * (purse(tiles, ending) - purses[ending])
        if self._arriving < 0.9:
            change += (1 - self._arriving) * (purse(tiles, 2) - purses[2])
        return self.coin * change

    def _uses(self, tiles: Ids) -> float:
        survey = self.survey
        new = max(0, self.outlook.limit - len(tiles))
        steps = new * survey.mean_stride
        for tile in tiles:
            # A rich tile will hardly be spent, however far it could go.
            steps += survey.stride[tile] * (0.2 if survey.money[tile] > 1.3 * survey.mean else 1.0)
        worth = IN_HAND * self.step * steps
        if not survey.canes.isdisjoint(tiles):
            worth += self.cane
        if not survey.mugs.isdisjoint(tiles):
            worth += self._mug_in_hand
        return worth

    @cached_property
    def _mug_in_hand(self) -> float:
        if self.outlook.last_turn:
            return 0.0
        pawns, exposure = self.view.pawns, self.survey.exposure
        return MUG * max(
            self.mugging(rival) * (1.0 if exposure[pawns[rival]] else habit.keenness + 0.2)
            for rival, habit in self.pool.habits.items()
        )

    def square(self, cell: str) -> float:
        known = self._squares.get(cell)
        if known is None:
            outlook = self.outlook
            if cell == outlook.home:
                # Hopeful, so that going home is always looked at properly.
                known = 30.0
            else:
                known = log(outlook.chance(cell, self._purses, self._harm)[0]) - self._here
                known += 1e-4 * (self.survey.effort[outlook.here] - self.survey.effort[cell])
            self._squares[cell] = known
        return known

    def mugging(self, victim: str) -> float:
        known = self._muggings.get(victim)
        if known is None:
            view, outlook = self.view, self.outlook
            hand = self.pool.hand(victim, 0, self.pool.sifted(0)).mean
            tile = hand / max(1, view.hand_sizes[victim])
            loot = tile * self.survey.mugger_keeps
            robbed = self._chance_with(loot, {victim: tile}) / self._base
            # A cane is money too, and its owner is without it until their next turn.
            parried = self._chance_with(0, {victim: tile / 3}) / self._base
            cane = holds(view, victim, self.survey.canes)
            known = self._muggings[victim] = log(cane * parried + (1 - cane) * robbed + 1e-12)
        return known

    def risk(self, plan: Plan) -> float:
        """What the danger at the end of a plan costs."""
        danger = self.danger.at(plan.after)
        if not danger:
            return 0.0
        harm = self.mugged
        if not self.survey.canes.isdisjoint(plan.after.hands[self.me]):
            harm *= 0.35
        return -log(1 - danger * harm)

    def count(self, plan: Plan) -> float:
        """The chance of winning if a plan ends the game."""
        key = plan.after.hands[self.me], plan.after.pawns[self.me], plan.victims
        if key not in self._counts:
            self._counts[key] = chance_at_the_count(self._worlds, plan.moves, self._seed)
        return self._counts[key]

    @cached_property
    def _seed(self) -> int:
        return self.rng.getrandbits(64)

    @cached_property
    def _worlds(self) -> list:
        return [self.pool.deal(self.rng) for _ in range(SAMPLES)]

    def score(self, plan: Plan) -> float:
        after, me, start = plan.after, self.me, self.start
        hand, cell = after.hands[me], after.pawns[me]
        if ends_game(after, me):
            won = self.count(plan)
            if not self.outlook.last_turn:
                won = self.outlook.worth_arriving(won)
            kept = 1e-6 * sum(self.survey.money[tile] for tile in hand) * self.coin
            return log(won + 1e-12) - self._here + self.hand(self.held) + kept
        score = self.hand(hand) + self.square(cell) - self.risk(plan)
        if plan.victims:
            score += sum(map(self.mugging, plan.victims))
        if after.lost[me] != start.lost[me]:
            score += (after.lost[me] - start.lost[me]) * log(1 - self.mugged)
        if self.slack:
            ahead = self.survey.ahead[cell]
            score += self.slack * (not ahead or bool(after.referee.open_among(after, me, ahead)))
        return score
