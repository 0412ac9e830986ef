"""What should I change? A search for the fewest changes that meet some targets."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pensionati.engine.chance import MAX_SEED
from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Key
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import MAX_GAMES, Bots, make_plan, seat_bots, why_no_deal
from pensionati.lab.running.run import check_jobs
from pensionati.lab.running.simulation import play_with_progress
from pensionati.lab.search.algorithm import Outcome, SearchAlgorithm, Variant, need_optuna
from pensionati.lab.search.scorecard import MOST_CASES, Scorecard
from pensionati.lab.search.shortlist import Shortlist
from pensionati.lab.search.space import MayChange, Space
from pensionati.lab.search.targets import (
    USUAL_BOTS,
    Ranges,
    mark,
    missed,
    orders_for,
    read_targets,
    shortfall,
)
from pensionati.words import InputError, Text, in_every_language

MOST_TRIALS = 1000
MOST_CHANGES = 8

_FIRST_STAGE = 4
"""A variant plays one part in so many of its games before it may be given up."""


def search_rules(
    rules: Rules | None = None,
    *,
    may_change: MayChange,
    targets: Ranges | None = None,
    bots: Bots = None,
    players: int | None = None,
    trials: int = 30,
    most_changes: int = 3,
    keep: int = 3,
    games: int = 80,
    check_games: int = 300,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Shortlist:
    """Search for the variants that best meet some targets with the fewest changes.

    It needs Optuna. An interrupt keeps what was found.

    Args:
        rules: The rules to start from. By default, the game as written.
        may_change: The values to try, as in ``{"arrival_bonus": [50, 100], "mug_tiles": [3],
            "house_rules": [StayOutside()]}``.
        targets: The least and the most for each figure, as for ``check_targets``.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play. By default, as many as ``bots`` lists, or 4 if the rules allow.
        trials: About how many variants to try.
        most_changes: How many things one variant may change.
        keep: How many of the best variants to keep.
        games: The most games that a variant plays during the search.
        check_games: How many games each of the best then plays, on fresh deals.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> small = {"bots": "random", "players": 2, "games": 4, "check_games": 4, "jobs": 1}
    >>> aim, offer = {"rounds": (2, 2)}, {"max_rounds": [2, 3]}
    >>> search_rules(Rules(max_rounds=1), may_change=offer, targets=aim, **small).best[0]
    Rules(max_rounds=2)
    """
    sizes = trials, most_changes, keep, games, check_games
    search = RuleSearch(rules, may_change, targets, seat_bots(bots, players, rules), *sizes, seed)
    jobs, gather = check_jobs(jobs), partial(search.result, lang)

    def play(tick: Callable[[], object]) -> None:
        search.run(lambda experiment: experiment.play(jobs, tick))

    return play_with_progress(search, play, gather, "mend.search.stopped", progress, lang)


class RuleSearch:
    """A search under way. Case 0 is the rules as given, and the best variants follow it."""

    def __init__(
        self,
        rules: Rules | None,
        may_change: MayChange,
        targets: Ranges | None,
        bots: Bots,
        trials: int,
        most_changes: int,
        keep: int,
        games: int,
        check_games: int,
        seed: int | None,
    ) -> None:
        self.games = whole_number(games, 1, MAX_GAMES, "games")
        self.check_games = whole_number(check_games, 1, MAX_GAMES, "check_games")
        self.trials = whole_number(trials, 2, MOST_TRIALS, "trials")
        most_changes = whole_number(most_changes, 1, MOST_CHANGES, "most_changes")
        keep = whole_number(keep, 1, MOST_CASES - 1, "keep")
        self.plan = make_plan(rules, bots, seed)
        self.space = Space(self.plan.rules, may_change)
        self.targets = read_targets(targets, sorted(self.space.kinds()), self.plan.names)
        self.algorithm = SearchAlgorithm(self.space.choices, most_changes, keep, self._play_variant)

        self._before = Experiment(Scorecard, self._orders(self.plan.rules))
        self.total = self._before.total * self.trials
        self.total += len(self._before.orders) * keep * self.check_games
        if self.total > MAX_GAMES:
            raise InputError(Text("verdict.error.too_many", n=self.total, limit=MAX_GAMES))
        need_optuna()
        self._log: list[dict[str, object]] = []
        self._check: Experiment[Scorecard] | None = None
        self._playing, self._passed = self._before, 0

    @property
    def done(self) -> int:
        """How many of the ``total`` games have been played, or turned out not to be needed."""
        return self._passed + self._playing.done

    def run(self, play: Callable[[Experiment[Any]], None]) -> None:
        """Search, and then check the best. ``play`` is given each experiment to play."""
        self._play = play
        singly = (SampleOrder(replace(self.plan, rules=rules), 0) for rules in self.space.singly())
        Experiment(Scorecard, {(at,): order for at, order in enumerate(singly)}).check_repeatable()
        self.algorithm.run(self.trials, self.plan.seed)
        self._playing = self._check = self._final_check()
        self._passed = self._before.total * self.trials
        play(self._check)

    def result(self, lang: str = "en") -> Shortlist:
        setup = {
            "targets": [target.plain() for target in self.targets],
            "may_change": {
                name: [in_every_language(change.text) for change in changes]
                for name, changes in self.space.changes.items()
            },
            "trials": self._log,
            "best": [self._plain(variant) for variant in self.algorithm.best()],
        }
        samples = self._before.samples() | (self._check or self._final_check()).samples()
        return Shortlist(samples, setup, lang)

    def _orders(self, rules: Rules) -> dict[Key, SampleOrder]:
        return orders_for(0, self.plan.under(rules), self.targets, self.games)

    def _final_check(self) -> Experiment[Scorecard]:
        fresh = replace(self.plan, seed=self.plan.seed + 1 if self.plan.seed < MAX_SEED else 0)
        orders: dict[Key, SampleOrder] = {}
        for case, variant in enumerate(self.algorithm.best(), 1):
            plan = fresh.under(self.space.variant(variant))
            orders |= orders_for(case, plan, self.targets, self.check_games)
        return Experiment(Scorecard, orders)

    def _plain(self, variant: Variant) -> dict[str, int]:
        settings = dict(variant)
        return {name: settings[name] for name in self.space.changes if name in settings}

    def _play_variant(self, variant: Variant, goes_on: Callable[[float], bool]) -> Outcome | None:
        rules, entry = self.space.variant(variant), {"changes": self._plain(variant)}
        self._passed = self._before.total * min(len(self._log), self.trials - 1)
        if why := why_no_deal(rules, len(self.plan.bots)):
            self._log.append({**entry, "refused": why})
            return None
        experiment = Experiment(Scorecard, self._orders(rules)) if variant else self._before
        self._playing = experiment
        try:
            samples, whole = self._play_stages(experiment, goes_on)
        except KeyboardInterrupt:
            played = {key: sample for key, sample in experiment.samples().items() if sample.games}
            if played:
                self._note(entry, played, whole=False)
            raise
        return self._note(entry, samples, whole=whole)

    def _note(self, entry: dict[str, Any], samples: dict[Key, Sample], *, whole: bool) -> Outcome:
        marks = mark(self.targets, {guest: sample for (_, guest), sample in samples.items()})
        found = round(shortfall(marks), 4)
        games = sum(sample.games for sample in samples.values())
        facts = {"games": games, "whole": whole, "shortfall": found, "missed": missed(marks)}
        self._log.append({**entry, **facts})
        return Outcome(found, whole)

    def _play_stages(
        self, experiment: Experiment[Scorecard], goes_on: Callable[[float], bool]
    ) -> tuple[dict[Key, Sample], bool]:
        """A few of the usual bots' games, the rest of them, and then the guests'."""
        key, few = (0, USUAL_BOTS), self.games // _FIRST_STAGE
        for games in [few] * (few > 0) + [self.games] * (len(experiment.orders) > 1):
            self._play(stage := experiment.first_games(key, games))
            samples = stage.samples()
            if not goes_on(shortfall(mark(self.targets, {USUAL_BOTS: samples[key]}))):
                return samples, False
        self._play(experiment)
        return experiment.samples(), True
