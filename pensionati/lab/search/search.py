"""What should I change? A search for the fewest changes that meet some targets."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from pensionati.bots import Bot
from pensionati.engine.chance import MAX_SEED
from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Key
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.running.experiment import (
    check_repeatable,
    check_rules,
    check_run,
    listed,
    why_no_deal,
)
from pensionati.lab.running.plan import MAX_GAMES, make_plan
from pensionati.lab.running.run import check_jobs
from pensionati.lab.running.simulation import despite_an_interrupt, progress_bar
from pensionati.lab.search.algorithm import Outcome, SearchAlgorithm, Variant, need_optuna
from pensionati.lab.search.marks import USUAL_BOTS, mark, missed, shortfall
from pensionati.lab.search.scorecard import MOST_CASES, Scorecard, in_each_language
from pensionati.lab.search.shortlist import Shortlist
from pensionati.lab.search.space import MayChange, Space
from pensionati.lab.search.target_games import TargetGames, orders_for
from pensionati.lab.search.targets import Wishes, read_targets
from pensionati.words import InputError, Text, check_lang, say

log = logging.getLogger("pensionati")

MOST_TRIALS = 1000
MOST_CHANGES = 8

_FIRST_LOOK = 4
"""A variant plays one part in so many of its games before it may be given up."""


def search_rules(
    rules: Rules | None = None,
    *,
    may_change: MayChange,
    targets: Wishes | None = None,
    bots: Iterable[str | Bot] = ("planner",) * 4,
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
    """Search for the variants that best meet some targets with the fewest changes. Needs Optuna.

    ``may_change`` lists the values to try, as in ``{"arrival_bonus": [50, 100], "mug_tiles": [3],
    "house_rules": [StayOutside()]}``. About ``trials`` variants play up to ``games`` games each,
    and the best ``keep`` then play ``check_games`` on fresh seeds. An interrupt keeps
    what was found.
    """
    check_lang(lang)
    check_jobs(jobs)
    quest = RuleSearch(
        rules, may_change, targets, bots, trials, most_changes, keep, games, check_games, seed
    )
    with progress_bar(quest.most_games, progress, lang) as bar:

        def play(target_games: TargetGames[Any]) -> None:
            start, before = bar.n, target_games.done
            target_games.play(jobs, lambda: bar.update(start + target_games.done - before - bar.n))

        try:
            quest.run(play, lambda games: bar.update(games - bar.n))
        except KeyboardInterrupt:
            log.warning("%s", say("mend.search.stopped", lang))
    return despite_an_interrupt(lambda: quest.result(lang))


class RuleSearch:
    """A search under way. Case 0 is the rules as given, and the best variants follow it."""

    def __init__(
        self,
        rules: Rules | None,
        may_change: MayChange,
        targets: Wishes | None,
        bots: Iterable[str | Bot],
        trials: int,
        most_changes: int,
        keep: int,
        games: int,
        check_games: int,
        seed: int | None,
    ) -> None:
        self.games, seed = check_run(games, seed)
        self.check_games = whole_number(check_games, 1, MAX_GAMES, "check_games")
        self.trials = whole_number(trials, 2, MOST_TRIALS, "trials")
        most_changes = whole_number(most_changes, 1, MOST_CHANGES, "most_changes")
        keep = whole_number(keep, 1, MOST_CASES - 1, "keep")
        self.plan = make_plan(check_rules(rules), listed(bots), seed)
        self.fresh_seed = seed + 1 if seed < MAX_SEED else 0
        self.space = Space(self.plan.rules, may_change)
        self.targets = read_targets(targets, sorted(self.space.kinds()), self.plan.names)
        self.algorithm = SearchAlgorithm(self.space.dials, most_changes, keep, self._judge)

        self._before = TargetGames(Scorecard, self._orders(0, self.plan.rules, self.games))
        self.most_games = self._before.total * self.trials
        self.most_games += len(self._before.orders) * keep * self.check_games
        if self.most_games > MAX_GAMES:
            raise InputError(Text("verdict.error.too_many", n=self.most_games, limit=MAX_GAMES))
        need_optuna()
        self._log: list[dict[str, object]] = []
        self._check: TargetGames[Scorecard] | None = None

    def run(
        self,
        play: Callable[[TargetGames[Any]], None],
        reached: Callable[[int], object] = lambda _: None,
    ) -> None:
        """``play`` plays an exam's games. ``reached`` is told how many are played or spared."""
        self._play, self._reached = play, reached
        check_repeatable(replace(self.plan, rules=rules) for rules in self.space.singly())
        self.algorithm.run(self.trials, self.plan.seed)
        reached(self._before.total * self.trials)
        self._check = self._final_exam()
        play(self._check)

    def result(self, lang: str = "en") -> Shortlist:
        setup = {
            "targets": [target.plain() for target in self.targets],
            "may_change": {
                name: [in_each_language(change.text) for change in changes]
                for name, changes in self.space.changes.items()
            },
            "trials": self._log,
            "best": [self._plain(variant) for variant in self.algorithm.best()],
        }
        samples = self._before.samples() | (self._check or self._final_exam()).samples()
        return Shortlist(samples, setup, lang)

    def _orders(
        self, case: int, rules: Rules, games: int, fresh: bool = False
    ) -> dict[Key, SampleOrder]:
        seed = self.fresh_seed if fresh else self.plan.seed
        plan = replace(self.plan, rules=rules.snapshot(), seed=seed)
        return orders_for(case, plan, self.targets, games)

    def _final_exam(self) -> TargetGames[Scorecard]:
        orders: dict[Key, SampleOrder] = {}
        for case, variant in enumerate(self.algorithm.best(), 1):
            orders |= self._orders(case, self.space.variant(variant), self.check_games, fresh=True)
        return TargetGames(Scorecard, orders)

    def _plain(self, variant: Variant) -> dict[str, int]:
        settings = dict(variant)
        return {name: settings[name] for name in self.space.changes if name in settings}

    def _judge(self, variant: Variant, goes_on: Callable[[float], bool]) -> Outcome | None:
        rules, entry = self.space.variant(variant), {"changes": self._plain(variant)}
        self._reached(self._before.total * min(len(self._log), self.trials))
        if why := why_no_deal(rules, len(self.plan.bots)):
            self._log.append({**entry, "refused": why})
            return None
        target_games = (
            TargetGames(Scorecard, self._orders(0, rules, self.games)) if variant else self._before
        )
        try:
            samples, whole = self._sit(target_games, goes_on)
        except KeyboardInterrupt:
            played = {key: sample for key, sample in target_games.samples().items() if sample.games}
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

    def _sit(
        self, target_games: TargetGames[Scorecard], goes_on: Callable[[float], bool]
    ) -> tuple[dict[Key, Sample], bool]:
        """The heats: a few of the usual bots' games, the rest of them, and then the guests'."""
        key, few = (0, USUAL_BOTS), self.games // _FIRST_LOOK
        for games in [few] * (few > 0) + [self.games] * (len(target_games.orders) > 1):
            self._play(heat := target_games.heat(key, games))
            samples = heat.samples()
            if not goes_on(shortfall(mark(self.targets, {USUAL_BOTS: samples[key]}))):
                return samples, False
        self._play(target_games)
        return target_games.samples(), True
