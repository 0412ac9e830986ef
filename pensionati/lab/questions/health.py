"""Is it broken? The checks are played until they are decided, and then changes are tried."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from pensionati.bots import Bot
from pensionati.engine.rules.rules import Rules
from pensionati.lab.answers.answer import Key
from pensionati.lab.belief.second_opinion import all_with_trained
from pensionati.lab.measures.findings import Finding
from pensionati.lab.measures.limits import Limits, healthy
from pensionati.lab.measures.naming import Measures, find_measures
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.questions.checks import GUESTS, MEASURES, bots_or_bot, own_limits, with_guests
from pensionati.lab.questions.health_answer import Health
from pensionati.lab.remedies import trials
from pensionati.lab.remedies.candidates import Candidate, candidates
from pensionati.lab.remedies.remedy import MAIN
from pensionati.lab.running.experiment import Experiment, Tick
from pensionati.lab.running.plan import (
    MAX_GAMES,
    USUAL_PLAYERS,
    Bots,
    PlayerCounts,
    check_games,
    check_rules,
    line_ups,
    make_plan,
    why_no_deal,
)
from pensionati.lab.search.space import MayChange
from pensionati.lab.sequential import looks
from pensionati.words import InputError, Text, quote

BUDGET = 800
QUICK_GAMES = 50
"""Unless the numbers of players are named, all but the most usual get only so many games."""

_FIRST_LOOK = 40
_PATIENCE = 100
"""A check is never given up as too close to call before this many games."""
_DRIFT = 0.4
"""The part of its interval's reach that a figure may yet move: a little over a standard error."""


def health_check(
    rules: Rules | None = None,
    *,
    bots: Bots = None,
    players: PlayerCounts = None,
    bot: str | Bot = "planner",
    games: int | None = None,
    budget: int = BUDGET,
    limits: Limits | None = None,
    measures: Measures = None,
    remedies: bool | MayChange = True,
    second_opinion: bool = False,
    seed: int | None = 0,
    jobs: int = -1,
    progress: bool = True,
    lang: str = "en",
) -> Health:
    """Look for what is wrong with some rules, and for changes that help.

    Each measure is judged against a healthy range. Play goes on while a check is undecided and
    more games could decide it. Then changes are tried against the problems that were found. By
    default it all takes about five minutes on two cores, and the answer so far shows meanwhile.

    Args:
        rules: The rules to play. By default, the game as written.
        bots: A single bot that plays all the seats, or a list of bots. By default, planners.
        players: How many players, or a list of such numbers, for which the bots are repeated in
            turn. By default as many as ``bots`` lists, or else four, with a quick look at each
            other number that the rules allow.
        bot: An older name for ``bots``.
        games: Exactly how many games to play for each number of players, decided or not. Half as
            many more are played with each of a camper, a racer and a random player in the first
            bot's place.
        budget: Without ``games``, the most games that any one line-up of bots plays.
        limits: Your own healthy ranges, as in ``{"rounds": (10, 20), "move:taxi": (0.1, None)}``.
        measures: Further measures to judge, by name or as your own functions of a finished game.
            Each needs its range in ``limits``.
        remedies: Whether to try changes against the problems. To choose which, give what may
            change, as for ``search_rules``: ``{"arrival_bonus": [50, 100], "tie": None}``.
        second_opinion: Whether trained bots answer too. Only what both show is then claimed.
        seed: The same seed gives the same games. With None, a fresh one is chosen.
        jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
        progress: Whether a long run shows a progress bar.
        lang: The language of what it says, "en" or "it".

    >>> health = health_check(Rules(max_rounds=1), bots="random", players=2, games=10, jobs=1)
    >>> health["unfinished"].verdict
    'problem'
    """
    asked = rules, players, bots_or_bot(bots, bot), games, limits, seed
    experiment = ask_health(*asked, budget=budget, measures=measures, remedies=remedies)
    return experiment.answer(jobs, progress, lang, second_opinion)


def ask_health(
    rules: Rules | None,
    players: PlayerCounts = None,
    bots: Bots = None,
    games: int | None = None,
    limits: Limits | None = None,
    seed: int | None = 0,
    *,
    budget: int = BUDGET,
    measures: Measures = None,
    remedies: bool | MayChange = False,
) -> HealthCheck:
    allowed, budget = check_rules(rules).player_counts, check_games(budget, "budget")
    tables = sorted(line_ups(bots, players, allowed or None), key=len)
    fewest = make_plan(rules, next((it for it in tables if len(it) in allowed), tables[0]), seed)
    rules, further = fewest.rules, find_measures(measures, fewest.rules, bots=fewest.names)
    limits = own_limits(limits, rules, further)
    for measure in further:
        if measure not in limits and not healthy(measure, USUAL_PLAYERS):
            raise InputError(Text("advice.error.no_range", name=str(measure)))
    orders: dict[Key, SampleOrder] = {}
    refused = []
    for seated in tables:
        if why := why_no_deal(rules, len(seated)):
            refused.append([len(seated), why])
        else:
            plan, size = make_plan(rules, seated, fewest.seed), budget if games is None else games
            orders |= with_guests(len(seated), plan, size, [*MEASURES, *further], GUESTS)
    setup: dict[str, Any] = {"refused": refused, "limits": limits}
    if games is None:
        setup["budget"] = budget
        counts = sorted({count for count, _ in orders}, key=lambda n: abs(n - USUAL_PLAYERS))
        if players is None and counts[1:]:
            setup["quick"] = sorted(counts[1:])
    offered = _offered(rules, remedies)
    # A bot that trains for the rules in play would have to train again for each change.
    if "trained" in fewest.names or (games or budget) < trials.FEWEST_GAMES:
        offered = []
    return HealthCheck(orders, setup, offered, _without_house_rules(orders))


def _offered(rules: Rules, remedies: bool | MayChange) -> list[Candidate]:
    if isinstance(remedies, bool):
        return candidates(rules) if remedies else []
    if not isinstance(remedies, Mapping | list | tuple):
        raise InputError(Text("advice.error.remedies", value=quote(remedies)))
    return candidates(rules, remedies)


def _without_house_rules(orders: Mapping[Key, SampleOrder]) -> dict[Key, Rules]:
    """What to set the most usual games beside, to see whether the house rules did anything."""
    key = min((it for it in orders if it[1] == MAIN), key=lambda it: abs(it[0] - USUAL_PLAYERS))
    rules = orders[key].plan.rules
    return {key: rules.replace(house_rules=[])} if rules.house_rules else {}


class HealthCheck(Experiment[Health]):
    def __init__(
        self,
        orders: Mapping[Key, SampleOrder],
        setup: Mapping[str, Any],
        offered: list[Candidate],
        baselines: Mapping[Key, Rules],
    ) -> None:
        self._offered = offered
        self._trials: list[trials.ChangeTrials] = []
        self._foreseen = 0
        """The games that trying changes would take, by the problems found so far."""
        self._most = setup.get("budget") or max(order.games for order in orders.values())
        self._looks = [n for n in looks(self._most) if n >= min(_FIRST_LOOK, self._most)]
        self._quick: dict[Key, SampleOrder] = {}
        """The games of the quick look, which waits until the other checks are settled."""
        if "budget" in setup:
            if self._most * len(orders) > MAX_GAMES:
                total = self._most * len(orders)
                raise InputError(Text("verdict.error.too_many", n=total, limit=MAX_GAMES))
            few = min(QUICK_GAMES, self._most)
            self._quick = {
                key: it._replace(games=few if key[1] == MAIN else (few + 1) // 2)
                for key, it in orders.items()
                if key[0] in setup.get("quick", ())
            }
            orders = {
                key: it._replace(games=self._looks[0])
                for key, it in orders.items()
                if key not in self._quick
            }
        super().__init__(Health, orders, setup, baselines=baselines)
        if offered:
            self.setup["trials_awaited"] = True

    @property
    def total(self) -> int:
        waiting = sum(it.games for key, it in self._quick.items() if key not in self.orders)
        trying = sum(it.total for it in self._trials) or self._foreseen
        return super().total + waiting + trying

    @property
    def done(self) -> int:
        return super().done + sum(it.done for it in self._trials)

    @property
    def taken(self) -> int:
        return super().taken + sum(it.taken for it in self._trials)

    def play(self, jobs: int, tick: Tick = lambda: None) -> None:
        self._jobs = jobs
        self._tick = tick
        super().play(jobs, tick)

    def next_orders(self, answer: Health) -> Mapping[Key, SampleOrder] | None:
        more = {
            key: order._replace(games=next(n for n in self._looks if n > order.games))
            for key, order in self.orders.items()
            if answer.budget_of(key[0]) and self._is_worth_more(answer, answer.samples[key])
        }
        more = more or {key: it for key, it in self._quick.items() if key not in self.orders}
        if self.setup.get("trials_awaited"):
            planned = self._plan_trials(answer)
            self._foreseen = sum(it.total for it in planned) if more else 0
            if not more:
                self._try_changes(planned)
        return more

    def _is_worth_more(self, answer: Health, sample: Sample) -> bool:
        return sample.games < self._most and any(
            _may_be_decided(found, self._most)
            for found in answer.findings.values()
            if found.sample is sample
            and found.verdict == "undecided"
            and not answer.is_watched(found.measure)
        )

    def _plan_trials(self, answer: Health) -> list[trials.ChangeTrials]:
        line_ups = {sample: line_up for (_, line_up), sample in answer.checked.items()}
        problems = [found for fault in answer.faults() for found in fault.shown]
        raced = [found.measure for found in problems]
        counts = [*dict.fromkeys(found.players for found in problems)]
        if self._quick:
            counts = sorted(counts, key=lambda n: abs(n - USUAL_PLAYERS))[:1]

        def judged(order: SampleOrder) -> SampleOrder:
            measures = [it for it in order.measures if not answer.is_watched(it)]
            return order._replace(measures=[*measures, *filter(answer.is_watched, raced)])

        orders = {key: judged(order) for key, order in self.orders.items()}
        return [
            trials.ChangeTrials(
                Health,
                {line_up: it for (count, line_up), it in orders.items() if count == players},
                [(line_ups[it.sample], it) for it in problems if it.players == players],
                self._offered,
                self.setup["limits"],
                min(trials.GAMES, self._most),
            )
            for players in counts
        ]

    def _try_changes(self, planned: list[trials.ChangeTrials]) -> None:
        self._trials = planned
        for trial in planned:
            trial.run(partial(self._play_part, jobs=self._jobs, tick=self._tick))
        del self.setup["trials_awaited"]

    def result(self, lang: str = "en") -> Health:
        if over := [record._asdict() for it in self._trials if (record := it.record())]:
            self.setup["trials"] = over
        return super().result(lang)

    def samples(self) -> dict[Key, Sample]:
        tried = {key: sample for it in self._trials for key, sample in it.samples().items()}
        return dict(sorted(super().samples().items(), key=lambda it: it[0][0])) | tried

    def second_experiment(self) -> Experiment[Health]:
        return HealthCheck(all_with_trained(self.orders), self._first_setup, [], {})


def _may_be_decided(found: Finding, budget: int) -> bool:
    """False for a figure so near a limit that the whole budget would hardly tell its side."""
    estimate, games = found.estimate, found.sample.games
    if games < _PATIENCE:
        return True
    for limit in found.limits:
        if limit is not None and estimate.low < limit < estimate.high:
            reach = abs(
                (estimate.high if limit > estimate.value else estimate.low) - estimate.value
            )
            if abs(limit - estimate.value) + _DRIFT * reach < reach * math.sqrt(games / budget):
                return False
    return estimate.games > 0
