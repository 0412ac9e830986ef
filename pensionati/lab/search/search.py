"""What should I change? A search for the fewest changes that meet some targets."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pensionati.engine.chance import MAX_SEED, check_seed
from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Key
from pensionati.lab.belief.second_opinion import all_with_trained
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.running.experiment import Experiment, Tick
from pensionati.lab.running.plan import (
    MAX_GAMES,
    Bots,
    PlayerCounts,
    check_rules,
    line_ups,
    make_plan,
    usual_players,
    why_no_deal,
)
from pensionati.lab.running.run import check_jobs
from pensionati.lab.running.simulation import play_with_progress
from pensionati.lab.search.algorithm import SearchAlgorithm
from pensionati.lab.search.forecast import Reading, Readings
from pensionati.lab.search.marks import TargetMark, mark, missed, reading, shortfall
from pensionati.lab.search.scorecard import MOST_CASES, Scorecard, plain_targets
from pensionati.lab.search.shortlist import Shortlist
from pensionati.lab.search.space import MayChange, Space
from pensionati.lab.search.target_games import (
    USUAL_BOTS,
    TargetGames,
    orders_for,
    with_bot_for_trained,
)
from pensionati.lab.search.targets import EXPLOIT, Targets, read_targets
from pensionati.lab.search.variants import Variant
from pensionati.lab.training.training import training_for
from pensionati.words import InputError, Text, in_every_language

MOST_TRIALS = 1000
MOST_CHANGES = 8

_UNCHANGED: Variant = frozenset()


def search_rules(
    rules: Rules | None = None,
    *,
    may_change: MayChange,
    targets: Targets = None,
    bots: Bots = None,
    players: PlayerCounts = None,
    trials: int = 30,
    most_changes: int = 3,
    keep: int = 3,
    games: int = 80,
    check_games: int = 300,
    second_opinion: bool = False,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Shortlist:
    """Search for the variants that best meet some targets with the fewest changes.

    An interrupt keeps what was found. The games are kept too, so the same call then carries on.

    Args:
        rules: The rules to start from. By default, the game as written.
        may_change: The values to try, as in ``{"arrival_bonus": [50, 100], "mug_tiles": [3],
            "house_rules": [StayOutside()]}``.
        targets: The least and the most for each figure, as for ``check_targets``.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many play, or a list of such numbers, which a variant must then all suit. By
            default, as many as ``bots`` lists, or 4 if the rules allow.
        trials: About how many variants to try.
        most_changes: How many things one variant may change.
        keep: How many of the best variants to keep.
        games: The most games that a variant plays during the search, with each number of players
            and kind of bot. Most variants play a quarter of them.
        check_games: How many games each of the best then plays, on fresh deals.
        second_opinion: Whether a variant must suit the trained bots as well. They play the search
            by their starting weights, and are trained only for the best variants.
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
    search = RuleSearch(rules, may_change, targets, bots, players, *sizes, second_opinion, seed)
    play, gather = partial(search.play, check_jobs(jobs)), partial(search.result, lang)
    return play_with_progress(search, play, gather, "mend.search.stopped", progress, lang)


class RuleSearch:
    """A search under way. The first cases are the rules as given, and the best variants follow."""

    def __init__(
        self,
        rules: Rules | None,
        may_change: MayChange,
        targets: Targets,
        bots: Bots,
        players: PlayerCounts,
        trials: int,
        most_changes: int,
        keep: int,
        games: int,
        check_games: int,
        second_opinion: bool,
        seed: int | None,
    ) -> None:
        games = whole_number(games, 1, MAX_GAMES, "games")
        self.check_games = whole_number(check_games, 1, MAX_GAMES, "check_games")
        self.trials = whole_number(trials, 2, MOST_TRIALS, "trials")
        most_changes = whole_number(most_changes, 1, MOST_CHANGES, "most_changes")
        keep = whole_number(keep, 1, MOST_CASES - 1, "keep")
        Experiment(Scorecard, {}).ask_second_opinion(second_opinion)
        self.second_opinion, self.seed = second_opinion, check_seed(seed)
        seatings = line_ups(bots, players, usual_players(check_rules(rules)))
        self.plans = [make_plan(rules, seated, self.seed) for seated in seatings]
        self.space = Space(self.plans[0].rules, may_change)
        singly = self.space.singly()
        self.targets = {len(it.bots): read_targets(targets, singly, it.names) for it in self.plans}
        self.stages = [max(1, games // 4), max(1, games // 2), games]
        self.algorithm = SearchAlgorithm(
            self.space.choices, most_changes, keep, self.stages, self._play_variant
        )
        self._games: dict[Variant, list[Experiment[Scorecard]]] = {}
        """For each variant, the given bots' games, and then any of the trained bots."""
        self._log: dict[Variant, dict[str, object]] = {}
        self._check: TargetGames[Scorecard] | None = None
        self._jobs = 1
        self._tick: Tick = lambda: None
        self._expected = self._games_expected()
        if self._expected > MAX_GAMES:
            raise InputError(Text("verdict.error.too_many", n=self._expected, limit=MAX_GAMES))

    @property
    def done(self) -> int:
        return sum(it.done for it in self._begun)

    @property
    def taken(self) -> int:
        return sum(it.taken for it in self._begun)

    @property
    def _begun(self) -> list[Experiment[Scorecard]]:
        searched = [it for each in self._games.copy().values() for it in each]
        return [*searched, self._check] if self._check else searched

    @property
    def total(self) -> int:
        """A guess, until the best variants are known."""
        if check := self._check:
            still_to_play = check.total * (1 + (self.second_opinion and not check.second))
            return self.done - check.done + still_to_play
        return max(self._expected, self.done + 1)

    def play(self, jobs: int, tick: Tick = lambda: None) -> None:
        """Search, and then check the best on fresh deals."""
        self._jobs, self._tick = jobs, tick
        plan = self.plans[0]
        singly = (SampleOrder(replace(plan, rules=rules), 0) for rules in self.space.singly())
        Experiment(Scorecard, {(at,): order for at, order in enumerate(singly)}).check_repeatable()
        self.algorithm.run(self.trials, self.seed)
        reached = self.algorithm.games[_UNCHANGED]
        self._play_games(_UNCHANGED, reached, max(1, reached // 2))
        self._check = self._final_check()
        self._check.play(jobs, tick)

    def result(self, lang: str = "en") -> Shortlist:
        setup = plain_targets(self.targets) | {
            "may_change": {
                name: [in_every_language(change.text) for change in changes]
                for name, changes in self.space.changes.items()
            },
            "trials": list(self._log.values()),
            "best": [self._plain(variant) for variant in self.algorithm.best()],
        }
        check = self._check or self._final_check()
        before = self._games.get(_UNCHANGED) or self._experiments(_UNCHANGED, self.stages[0], 0)
        asked = {"second_opinion": True} if self.second_opinion else {}
        found = Shortlist(before[0].samples() | check.samples(), setup | asked, lang)
        if check.second:
            found.second = Shortlist(before[1].samples() | check.second.samples(), setup, lang)
        return found

    def _games_expected(self) -> int:
        def games(usual: int, guests: int) -> int:
            orders = self._orders(self.space.rules, usual, guests)
            return sum(it.games for it in orders.values()) * (1 + self.second_opinion)

        (first, half, whole), raced = self.stages, self.algorithm.raced
        racing = raced // 2 * (games(half, half // 2) + games(whole, whole // 2))
        checking = self.algorithm.keep * games(self.check_games, self.check_games)
        return max(0, self.trials - raced) * games(first, 0) + racing + checking

    def _orders(self, rules: Rules, games: int, guest_games: int) -> dict[Key, SampleOrder]:
        """To look for an exploit takes a training, so only the best variants are given one."""
        orders: dict[Key, SampleOrder] = {}
        for case, plan in enumerate(self.plans):
            targets = [it for it in self.targets[len(plan.bots)] if it.measure != EXPLOIT]
            orders |= orders_for(case, plan.under(rules), targets, games, guest_games)
        return orders

    def _experiments(
        self, variant: Variant, games: int, guests: int
    ) -> list[Experiment[Scorecard]]:
        rules = self.space.variant(variant)
        each = [self._orders(rules, games, guests)]
        if self.second_opinion:
            starting = training_for(rules, len(self.plans[0].bots), 0, 0).bot()
            orders = all_with_trained(each[0])
            each.append({key: with_bot_for_trained(it, starting) for key, it in orders.items()})
        return [TargetGames(Scorecard, orders) for orders in each]

    def _final_check(self) -> TargetGames[Scorecard]:
        seed = self.seed + 1 if self.seed < MAX_SEED else 0
        orders: dict[Key, SampleOrder] = {}
        for rank, variant in enumerate(self.algorithm.best(), 1):
            for case, plan in enumerate(self.plans, rank * len(self.plans)):
                fresh = replace(plan, seed=seed).under(self.space.variant(variant))
                orders |= orders_for(case, fresh, self.targets[len(plan.bots)], self.check_games)
        check = TargetGames(Scorecard, orders)
        check.ask_second_opinion(self.second_opinion and bool(orders))
        return check

    def _plain(self, variant: Variant) -> dict[str, int]:
        settings = dict(variant)
        return {name: settings[name] for name in self.space.changes if name in settings}

    def _play_variant(self, variant: Variant, games: int) -> Readings | None:
        rules = self.space.variant(variant)
        for plan in self.plans:
            if why := why_no_deal(rules, len(plan.bots)):
                self._log[variant] = {"changes": self._plain(variant), "refused": why}
                return None
        # Guests play only in the race, unless the targets ask about nothing else.
        early = games == self.stages[0] < self.stages[-1] and not self._only_guests()
        try:
            self._play_games(variant, games, 0 if early else max(1, games // 2))
        except KeyboardInterrupt:
            if any(it.done for it in self._games.get(variant, ())):
                self._note(variant, whole=False)
            raise
        return self._note(variant, whole=games == self.stages[-1])

    def _note(self, variant: Variant, *, whole: bool) -> Readings:
        found = list(self._marks(played := self._games[variant]))
        marks = [it for _, it, _ in found]
        self._log[variant] = {
            "changes": self._plain(variant),
            "games": sum(it.done for it in played),
            "whole": whole,
            "shortfall": round(shortfall(marks), 4),
            "missed": missed(marks),
        }
        return {(it.target, place): read for place, it, read in found}

    def _only_guests(self) -> bool:
        return all(it.guest(p.names) for p in self.plans for it in self.targets[len(p.bots)])

    def _play_games(self, variant: Variant, games: int, guests: int) -> None:
        earlier, later = self._games.get(variant, []), self._experiments(variant, games, guests)
        for old, new in zip(earlier, later, strict=False):
            new.carry_on_from(old)
        self._games[variant] = later
        for experiment in later:
            experiment.play(self._jobs, self._tick)

    def _marks(self, played: list[Experiment[Any]]) -> Iterator[tuple[Key, TargetMark, Reading]]:
        for kind, experiment in enumerate(played):
            samples: Mapping[Key, Sample] = experiment.samples()
            for case, plan in enumerate(self.plans):
                its = {guest: sample for (at, guest), sample in samples.items() if at == case}
                for it in mark(self.targets[len(plan.bots)], its):
                    yield (kind, case, it.measure), it, reading(it, its[USUAL_BOTS])
