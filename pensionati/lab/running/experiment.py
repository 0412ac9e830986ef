"""A question under way, which any thread may watch or stop."""

from __future__ import annotations

import logging
import math
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from pensionati.bots import Bot
from pensionati.engine.chance import check_seed
from pensionati.engine.checks import whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS, check_deal
from pensionati.lab.answers.answer import Answer, Key
from pensionati.lab.measures.sample import Sample, SampleOrder, take_sample
from pensionati.lab.running.plan import MAX_GAMES, StudyPlan
from pensionati.lab.running.playing import Finished
from pensionati.lab.running.repeatable import own_rules, why_not_repeatable
from pensionati.lab.running.run import Run, check_jobs
from pensionati.lab.running.simulation import despite_an_interrupt, progress_bar
from pensionati.lab.studies.record import Record
from pensionati.words import LANGUAGES, HouseRuleError, InputError, Text, check_lang, quote, say

log = logging.getLogger("pensionati")

R = TypeVar("R", bound=Answer)

_PASSES = (0.1, 0.4, 0.7, 1.0)
"""Every lot is played this far before any goes further, so that a stop leaves some of each."""


class Experiment(Generic[R]):
    """Each game is measured where it is played, so a stop at any moment leaves an answer."""

    def __init__(
        self,
        kind: type[R],
        orders: Mapping[Key, SampleOrder],
        setup: Mapping[str, Any] | None = None,
    ) -> None:
        self.kind, self.orders, self.setup = kind, dict(orders), dict(setup or {})
        self.total = sum(order.games for order in orders.values())
        if self.total > MAX_GAMES:
            raise InputError(Text("verdict.error.too_many", n=self.total, limit=MAX_GAMES))
        self.finished: dict[Key, dict[int, Finished]] = {key: {} for key in orders}
        """Each lot's games, by number."""
        self._run: Run | None = None
        self._stopped = threading.Event()

    @property
    def done(self) -> int:
        """How many games have been played and measured."""
        return sum(map(len, self.finished.values()))

    def adopt(self, key: Key, records: Iterable[Record]) -> None:
        """Take games of a lot that were played earlier, by the same plan."""
        self.finished[key].update((record.game, Finished(record, None)) for record in records)

    def records(self, key: Key) -> list[Record]:
        return [it.record for _, it in sorted(self.finished[key].copy().items())]

    def stop(self) -> None:
        """Make ``play`` return. Finished games are kept."""
        self._stopped.set()
        if run := self._run:
            run.stop()

    def play(self, jobs: int, tick: Callable[[], object] = lambda: None) -> None:
        """Play until done or stopped. An interrupt passes through."""
        if not self.done:
            check_repeatable(order.plan for order in self.orders.values())
        for part in _PASSES:
            for key, order in self.orders.items():
                numbers = range(math.ceil(part * order.games))
                run = self._run = Run(order.plan, numbers, jobs, self.finished[key])
                if self._stopped.is_set():
                    return
                run.play(tick)

    def sample(self, key: Key) -> Sample:
        measured = {number: it.measured for number, it in self.finished[key].copy().items()}
        return take_sample(self.orders[key], self.records(key), measured)

    def samples(self) -> dict[Key, Sample]:
        return {key: self.sample(key) for key in self.orders}

    def result(self, lang: str = "en") -> R:
        """The answer from the games finished so far."""
        return self.kind(self.samples(), self.setup, lang)

    def answer(self, jobs: int, progress: bool, lang: str) -> R:
        """Play with a progress bar. An interrupt gives the answer from the games so far."""
        check_lang(lang)
        check_jobs(jobs)
        try:
            with progress_bar(self.total, progress, lang) as bar:
                self.play(jobs, lambda: bar.update(self.done - bar.n))
        except KeyboardInterrupt:
            log.warning("%s", say("verdict.stopped", lang, n=self.done, of=self.total))
        return despite_an_interrupt(lambda: self.result(lang))


def check_repeatable(plans: Iterable[StudyPlan]) -> None:
    """Refuse a house rule that does not repeat before any lot is played, whichever has it."""
    with_own = {tuple(map(fingerprint, own_rules(plan.rules))): plan for plan in plans}
    for plan in with_own.values():
        if why := why_not_repeatable(plan.rules, len(plan.bots)):
            raise HouseRuleError(why)


def check_rules(rules: object) -> Rules:
    if rules is None or isinstance(rules, Rules):
        return rules or Rules()
    raise InputError(Text("verdict.error.rules", value=quote(rules)))


def check_run(games: object, seed: int | None) -> tuple[int, int]:
    """How many games, and the one seed that all the lots share."""
    return whole_number(games, 1, MAX_GAMES, "games"), check_seed(seed)


def check_players(players: object) -> int:
    return whole_number(players, MIN_PLAYERS, MAX_PLAYERS, "players")


def listed(bots: Iterable[str | Bot]) -> Any:
    """Bots that can be read more than once. What is no list is left for ``make_plan`` to refuse."""
    return list(bots) if hasattr(bots, "__next__") else bots


def why_no_deal(rules: Rules, players: int) -> dict[str, str] | None:
    """Why some rules cannot be dealt, in each language, so that a file can hold it."""
    try:
        check_deal(rules, players)
    except InputError as error:
        return {lang: error.sentence(lang) for lang in LANGUAGES}
    return None
