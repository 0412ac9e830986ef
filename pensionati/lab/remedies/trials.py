"""Trying changes: all are raced on a few games, and the best play fresh ones."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pensionati.engine.chance import MAX_SEED
from pensionati.lab.answers.answer import Answer, Key
from pensionati.lab.intervals import TAIL
from pensionati.lab.measures.findings import Finding
from pensionati.lab.measures.limits import Limits
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.remedies.candidates import Candidate
from pensionati.lab.remedies.remedy import AS_GIVEN, MAIN, TrialRecord, excess, trial_key
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import why_no_deal
from pensionati.lab.running.run import PlaytestError
from pensionati.lab.search.racing import race
from pensionati.words import HouseRuleError, InputError, in_every_language

GAMES = 64
"""How many fresh games each of the best changes plays, unless the health check had fewer."""
FEWEST_GAMES = 20
"""Fewer could hardly confirm anything."""

_FINALISTS = 4
_STAGES = (16, 8, 4, 2)
"""The race's stages are these fractions of the fresh games."""
_SPARED = "random"
"""A guest that is asked about a change only if it is the problem."""


class _Games(Experiment[Any]):
    passes = (1.0,)


class ChangeTrials:
    """The trials for one number of players."""

    def __init__(
        self,
        kind: type[Answer],
        orders: Mapping[str, SampleOrder],
        problems: Iterable[tuple[str, Finding]],
        offered: Sequence[Candidate],
        limits: Limits,
        games: int,
    ) -> None:
        """``orders`` has each line-up of bots by name, and each problem comes with its line-up."""
        self._kind, self._orders, self._limits, self._games = kind, orders, limits, games
        self._problems = list(problems)
        self._players = len(orders[MAIN].plan.bots)
        self._offered = [it for it in offered if not why_no_deal(it.rules, self._players)]
        self._racing: dict[int, _Games] = {}
        self._fresh: dict[int, _Games] = {}
        self._failed: set[int] = set()
        self._gains: dict[int, list[float]] = {}
        self._stage = 0
        self._harms: dict[int, int] = {}
        self._finalists: list[int] | None = None

    @property
    def done(self) -> int:
        return sum(it.done for it in self._experiments)

    @property
    def taken(self) -> int:
        return sum(it.taken for it in self._experiments)

    @property
    def _experiments(self) -> list[_Games]:
        return [*self._racing.values(), *self._fresh.values()]

    @property
    def total(self) -> int:
        """An estimate until the trials are over."""
        if self._finalists is not None:
            return self.done
        raced, running, before = self._raced_line_ups, len(self._offered), 0
        total = (1 + min(_FINALISTS, running)) * self._size(self._fresh_line_ups, self._games)
        for games in self._stages:
            total += running * (self._size(raced, games) - before)
            running = min(running, max(_FINALISTS, math.ceil(running / 2)))
            before = self._size(raced, games)
        return max(total, self.done)

    def run(self, play: Callable[[Experiment[Any]], None]) -> None:
        self._play = play
        standings = race(range(len(self._offered)), self._loss, self._stages, _FINALISTS, self._run)
        last = self._stages[-1]
        best = [at for at, it in standings.items() if it.games == last and it.loss < math.inf]
        best = [at for at in best if max(self._gains[at]) > 0][:_FINALISTS]
        # Whatever luck made these the best has no part in games with another seed.
        seed = (self._orders[MAIN].plan.seed + 1) % (MAX_SEED + 1)
        for at in [AS_GIVEN, *best] if best else ():
            orders = self._orders_of(at, self._fresh_line_ups, self._games, seed)
            self._fresh[at] = _Games(self._kind, orders)
            self._try(at, self._fresh[at])
        self._finalists = [at for at in best if self._failed.isdisjoint((at, AS_GIVEN))]

    def record(self) -> TrialRecord | None:
        """What a saved answer keeps beside the fresh games. None until the trials are over."""
        if self._finalists is None:
            return None
        changes = [in_every_language(self._offered[at].text) for at in self._finalists]
        problems = [found.measure for _, found in self._problems]
        return TrialRecord(self._players, len(self._offered), len(self._failed), problems, changes)

    def samples(self) -> dict[Key, Sample]:
        places = [AS_GIVEN, *self._finalists] if self._finalists else []
        return {
            trial_key(self._players, place, line_up): sample
            for place, at in enumerate(places, AS_GIVEN)
            for (line_up,), sample in self._fresh[at].samples().items()
        }

    @property
    def _stages(self) -> list[int]:
        return sorted({max(2, self._games // part) for part in _STAGES})

    @property
    def _raced_line_ups(self) -> list[str]:
        return list(dict.fromkeys(line_up for line_up, _ in self._problems))

    @property
    def _fresh_line_ups(self) -> list[str]:
        return [it for it in self._orders if it != _SPARED or it in self._raced_line_ups]

    def _games_of(self, line_up: str, games: int) -> int:
        """A guest plays half as many, unless it is the problem and these games must confirm."""
        confirms = games == self._games and line_up in self._raced_line_ups
        return games if line_up == MAIN or confirms else (games + 1) // 2

    def _size(self, line_ups: Iterable[str], games: int) -> int:
        return sum(self._games_of(line_up, games) for line_up in line_ups)

    def _orders_of(
        self, at: int, line_ups: Iterable[str], games: int, seed: int
    ) -> dict[Key, SampleOrder]:
        orders: dict[Key, SampleOrder] = {}
        for line_up in line_ups:
            order = self._orders[line_up]
            plan = order.plan if at == AS_GIVEN else order.plan.under(self._offered[at].rules)
            size = self._games_of(line_up, games)
            orders[line_up,] = SampleOrder(replace(plan, seed=seed), size, order.measures)
        return orders

    def _try(self, at: int, games: _Games) -> None:
        try:
            self._play(games)
        except (PlaytestError, HouseRuleError, InputError):
            # A designer's rule, bot or measure need not work under a change that they never made.
            self._failed.add(at)

    def _run(self, at: int, games: int) -> None:
        orders = self._orders_of(at, self._raced_line_ups, games, self._orders[MAIN].plan.seed)
        experiment = self._racing.setdefault(at, _Games(self._kind, orders))
        experiment.orders = orders
        self._try(at, experiment)
        if games != self._stage:
            self._stage, self._gains = games, {}
        if at in self._failed:
            return
        samples = {line_up: sample for (line_up,), sample in experiment.samples().items()}
        self._gains[at] = [_gain(found, samples[line_up]) for line_up, found in self._problems]
        self._harms[at] = sum(map(self._new_problems, samples.values()))

    def _new_problems(self, sample: Sample) -> int:
        known = {(found.measure, found.side) for _, found in self._problems}
        judged = ((it, sample.healthy(it, self._limits)) for it in sample.columns)
        found = (Finding.of(sample, it, limits, TAIL) for it, limits in judged if limits)
        return sum(bool(it.side) and (it.measure, it.side) not in known for it in found)

    def _loss(self, at: int, _games: int) -> float:
        """Its best place in any one problem's ranking, so that each problem keeps its own best."""
        if at in self._failed:
            return math.inf

        def merit(one: int, problem: int) -> float:
            gains = self._gains[one]
            return gains[problem] + (sum(gains) - gains[problem] - self._harms[one]) / 4

        places = [
            sum(self._gains[it][p] > 0 and merit(it, p) > merit(at, p) for it in self._gains)
            for p, gain in enumerate(self._gains[at])
            if gain > 0
        ]
        in_all = sum(self._gains[at]) - self._harms[at]
        return min(places, default=len(self._gains)) - math.tanh(in_all / 10) / 2


def _gain(problem: Finding, sample: Sample) -> float:
    """The part of the way to its healthy range that a figure has come, from -1 to 1."""
    found = sample.estimate(problem.measure, TAIL)
    if not found.games:
        return 0.0
    before = excess(problem.estimate.value, problem.limits)
    return max(-1.0, 1 - excess(found.value, problem.limits) / before)
