"""A question under way, which any thread may watch or stop."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, ClassVar, Generic, TypeVar

from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.lab.answers.answer import Answer, Key
from pensionati.lab.belief.pairs import AskedAgain, find_effect
from pensionati.lab.belief.second_opinion import all_with_trained
from pensionati.lab.measures.sample import Sample, SampleOrder, take_sample
from pensionati.lab.running.plan import MAX_GAMES, StudyPlan
from pensionati.lab.running.playing import Finished
from pensionati.lab.running.progress import showing_so_far
from pensionati.lab.running.repeatable import own_rules, why_not_repeatable
from pensionati.lab.running.run import PlaytestError, Run, check_jobs
from pensionati.lab.running.simulation import play_with_progress
from pensionati.lab.storage.kept_games import KeptGames, KitCode
from pensionati.lab.studies.describing import tell_rules
from pensionati.lab.studies.record import Record
from pensionati.words import HouseRuleError, InputError, Text, quote, say

R = TypeVar("R", bound=Answer)
Tick = Callable[[], object]

KEEP_SECONDS = 5
BASELINE_GAMES = 24
"""So many are played to see what a change did, if the question has none under the earlier rules."""


class _PlayStopped(Exception):
    pass


class Experiment(Generic[R]):
    """Each game is measured where it is played, so a stop at any moment leaves an answer.

    A question that decides what to play next from its answer so far overrides ``next_orders``.
    """

    passes: ClassVar[tuple[float, ...]] = (0.1, 0.4, 0.7, 1.0)
    """Each sample is played this far before any goes further, so a stop leaves some of each."""

    def __init__(
        self,
        kind: type[R],
        orders: Mapping[Key, SampleOrder],
        setup: Mapping[str, Any] | None = None,
        *,
        baselines: Mapping[Key, Rules] | None = None,
    ) -> None:
        """``baselines`` has the earlier rules of each sample that is about a change."""
        self.kind, self.orders, self.setup = kind, dict(orders), dict(setup or {})
        self.second: Experiment[R] | None = None
        """The trained bots' experiment, once it has begun."""
        if self.total > MAX_GAMES:
            raise InputError(Text("verdict.error.too_many", n=self.total, limit=MAX_GAMES))
        self.finished: dict[Key, dict[int, Finished]] = {key: {} for key in orders}
        """Each sample's games, by number."""
        self._taken = 0
        self.latest: R | None = None
        """For a question in stages, the answer at the end of the last whole one."""
        self._first_keys, self._first_setup = tuple(orders), deepcopy(self.setup)
        self._baselines = {key: rules.snapshot() for key, rules in (baselines or {}).items()}
        self._examined: dict[Key, int] = {}
        self._asked_again: dict[Key, AskedAgain] = {}
        self._kept: dict[Key, KeptGames] = {}
        self._runs: dict[Key, Run] = {}
        self._under_way: Run | Experiment[Any] | None = None
        self._stopped = threading.Event()

    @property
    def total(self) -> int:
        own = sum(order.games for order in self.orders.copy().values())
        return own + (self.second.total if self.second else 0)

    @property
    def done(self) -> int:
        """How many games have been played and measured."""
        own = sum(map(len, self.finished.copy().values()))
        return own + (self.second.done if self.second else 0)

    @property
    def taken(self) -> int:
        """How many of those had been kept, and were not played again."""
        return self._taken + (self.second.taken if self.second else 0)

    def records(self, key: Key) -> list[Record]:
        return [it.record for _, it in sorted(self.finished[key].copy().items())]

    def carry_on_from(self, smaller: Experiment[Any]) -> None:
        """Take over the games of an experiment that had the same plans."""
        self.finished |= smaller.finished
        self._taken, self._runs = smaller._taken, smaller._runs

    def next_orders(self, answer: R) -> Mapping[Key, SampleOrder] | None:
        """More games for some samples, or new samples. Nothing ends the play."""
        return None

    def ask_second_opinion(self, wanted: object = True) -> None:
        """Have trained bots answer too, once the others have."""
        if not isinstance(wanted, bool):
            raise InputError(Text("asked.error.second_opinion", value=quote(wanted)))
        if wanted:
            self.setup["second_opinion"] = True

    def second_experiment(self) -> Experiment[R]:
        """The first stage's samples, as large as they have become, with trained bots."""
        orders = all_with_trained({key: self.orders[key] for key in self._first_keys})
        return Experiment(self.kind, orders, self._first_setup)

    def stop(self) -> None:
        """Make ``play`` return. Finished games are kept."""
        self._stopped.set()
        if under_way := self._under_way:
            under_way.stop()

    def play(self, jobs: int, tick: Tick = lambda: None) -> None:
        """Play until done or stopped. An interrupt passes through."""
        due = time.monotonic() + KEEP_SECONDS

        def keep_and_tick() -> None:
            nonlocal due
            if time.monotonic() >= due:
                self._keep_games()
                due = time.monotonic() + KEEP_SECONDS
            tick()

        if not self.done:
            self.check_repeatable()
        try:
            with suppress(_PlayStopped):
                self._play_stages(jobs, keep_and_tick)
                if self.setup.get("second_opinion"):
                    self._play_second(jobs, keep_and_tick)
        finally:
            self._keep_games()

    def _play_stages(self, jobs: int, tick: Tick) -> None:
        in_stages = type(self).next_orders is not Experiment.next_orders
        self._play_missing(jobs, tick)
        self._examine_changes(jobs, tick)
        while in_stages:
            self.latest = self.result()
            if not (orders := self.next_orders(self.latest)):
                break
            self.finished.update({key: {} for key in orders if key not in self.finished})
            self.orders |= orders
            tick()
            self._play_missing(jobs, tick)
        self._examine_changes(jobs, tick)

    def _play_missing(self, jobs: int, tick: Tick) -> None:
        self.take_kept_games()
        for part in self.passes:
            for key, order in self.orders.items():
                if key not in self._runs:
                    self._runs[key] = Run(_measuring_plan(order), (), jobs, self.finished[key])
                self._runs[key].go_on_to(range(math.ceil(part * order.games)), jobs)
                with _naming_the_rules(order):
                    self._play_part(self._runs[key], jobs, tick)

    def _play_second(self, jobs: int, tick: Tick) -> None:
        self.latest = self.result()
        self.second = self.second or self.second_experiment()
        self._play_part(self.second, jobs, tick)
        self.second.latest = self.second.result()

    def _play_part(self, part: Run | Experiment[Any], jobs: int, tick: Tick) -> None:
        self._under_way = part
        self._end_if_stopped()
        if isinstance(part, Run):
            part.play(tick)
        else:
            part.play(jobs, tick)
        self._end_if_stopped()

    def _end_if_stopped(self) -> None:
        if self._stopped.is_set():
            raise _PlayStopped

    def _examine_changes(self, jobs: int, tick: Tick) -> None:
        """Did each change take effect, and did the bots react? The setup keeps what is found."""

        def go_on() -> None:
            tick()
            self._end_if_stopped()

        effects = {tuple(key): found for key, found in self.setup.get("effects", ())}
        for key, before in self._baselines.items():
            order = self.orders.get(key)
            if not order or self._examined.get(key) == order.games:
                continue
            changed = before.fingerprint != order.plan.rules.fingerprint
            if changed and (earlier := self._games_under(before, order, jobs, tick)):
                pairs = list(zip(earlier, self._games_in_order(key), strict=False))
                asked = self._asked_again.setdefault(key, {})
                effects[key] = find_effect(before, order.plan, pairs, go_on, asked).plain()
                self.setup["effects"] = [[list(key), found] for key, found in effects.items()]
            self._examined[key] = order.games

    def _games_under(self, rules: Rules, like: SampleOrder, jobs: int, tick: Tick) -> list[Record]:
        """A sample's deals and bots under other rules. None are played if the question has them."""
        try:
            plan = like.plan.under(rules)
        except InputError:  # They cannot be dealt for so many players.
            return []
        for key, order in self.orders.items():
            if order.plan.fingerprint == plan.fingerprint:
                return self._games_in_order(key)
        few = Experiment(self.kind, {(): SampleOrder(plan, min(like.games, BASELINE_GAMES))})
        self._play_part(few, jobs, tick)
        return few.records(())

    def _games_in_order(self, key: Key) -> list[Record]:
        games = self.finished[key]
        numbers = takewhile(games.__contains__, range(self.orders[key].games))
        return [games[number].record for number in numbers]

    def take_kept_games(self) -> bool:
        """Take the games that were played before, and play none. True if none is missing."""
        for key, order in self.orders.items():
            kept = self._kept_for(key).games(range(order.games))
            self._taken += len(kept.keys() - self.finished[key].keys())
            self.finished[key].update(kept | self.finished[key])
        return all(len(self._games_in_order(key)) == it.games for key, it in self.orders.items())

    def _keep_games(self) -> None:
        for key in self.orders:
            self._kept_for(key).keep(self.finished[key].copy().values())

    def _kept_for(self, key: Key) -> KeptGames:
        if key not in self._kept:
            self._kept[key] = KeptGames(_measuring_plan(self.orders[key]), self._code)
        return self._kept[key]

    @cached_property
    def _code(self) -> KitCode:
        return KitCode.now()

    def samples(self) -> dict[Key, Sample]:
        return {key: take_sample(it, self.finished[key].copy()) for key, it in self.orders.items()}

    def result(self, lang: str = "en") -> R:
        """The answer from the games finished so far."""
        return self._with_second(self.kind(self.samples(), self.setup, lang))

    def interim(self, lang: str) -> R | None:
        """The answer as it stood at the end of the last whole stage, which costs nothing."""
        if not (latest := self.latest):
            return None
        return self._with_second(self.kind(latest.samples, latest.setup, lang))

    def _with_second(self, answer: R) -> R:
        answer.second = self.second.interim(answer.lang) if self.second else None
        return answer

    def answer(self, jobs: int, progress: bool, lang: str, second_opinion: bool = False) -> R:
        """Play with a progress bar. An interrupt gives the answer from the games so far."""
        self.ask_second_opinion(second_opinion)
        jobs, gather = check_jobs(jobs), partial(self.result, lang)
        with showing_so_far(partial(self._so_far, lang), progress) as show:

            def play(tick: Tick) -> None:
                self.play(jobs, lambda: (tick(), show()))

            return play_with_progress(self, play, gather, "verdict.stopped", progress, lang)

    def _so_far(self, lang: str) -> str | None:
        """What was found, and not yet what to do, which might be to play the games under way."""
        opening = answer.opening() if (answer := self.interim(lang)) else None
        return say("advice.so_far", lang, opening=opening[0]) if opening else None

    def check_repeatable(self) -> None:
        """Refuse a house rule that does not repeat before any game is played, on either side."""
        orders = self.orders.values()
        distinct = {tuple(map(fingerprint, own_rules(it.plan.rules))): it for it in orders}
        for order in distinct.values():
            with _naming_the_rules(order):
                if why := why_not_repeatable(order.plan.rules, len(order.plan.bots)):
                    raise HouseRuleError(why)


def _measuring_plan(order: SampleOrder) -> StudyPlan:
    return replace(order.plan, own_measures=order.own)


@contextmanager
def _naming_the_rules(order: SampleOrder) -> Iterator[None]:
    """A question plays several sets of rules, so its errors say which one failed."""
    try:
        yield
    except (PlaytestError, HouseRuleError) as error:
        where = order.side or Text("lab.fault.under", rules=tell_rules(order.plan.rules))
        error.text = Text.join([error.text, where])
        error.args = (error.text.render(),)
        raise
