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
from pensionati.engine.rules import Rules
from pensionati.engine.setup import MAX_PLAYERS, MIN_PLAYERS, check_deal
from pensionati.lab.plan import MAX_GAMES
from pensionati.lab.record import Record
from pensionati.lab.run import Run, check_jobs
from pensionati.lab.simulation import progress_bar
from pensionati.lab.verdicts.result import Key, Result
from pensionati.lab.verdicts.sample import Order, take_sample
from pensionati.words import LANGUAGES, InputError, Text, check_lang, quote, say

log = logging.getLogger("pensionati")

R = TypeVar("R", bound=Result)

_PASSES = (0.1, 0.4, 0.7, 1.0)
"""Every lot is played this far before any goes further, so that a stop leaves some of each."""


class Inquiry(Generic[R]):
    def __init__(
        self, kind: type[R], orders: Mapping[Key, Order], setup: Mapping[str, Any] | None = None
    ) -> None:
        self.kind, self.orders, self.setup = kind, dict(orders), dict(setup or {})
        self.total = sum(order.games for order in orders.values())
        if self.total > MAX_GAMES:
            raise InputError(Text("verdict.error.too_many", n=self.total, limit=MAX_GAMES))
        self.records: dict[Key, list[Record]] = {key: [] for key in orders}
        self._run: Run | None = None
        self._stopped = threading.Event()

    @property
    def done(self) -> int:
        run = self._run
        return sum(map(len, self.records.values())) + (run.done if run else 0)

    def stop(self) -> None:
        """Make ``play`` return. Finished games are kept."""
        self._stopped.set()
        if run := self._run:
            run.stop()

    def play(self, jobs: int, tick: Callable[[], object] = lambda: None) -> None:
        """Play until done or stopped. An interrupt passes through."""
        for part in _PASSES:
            for key, order in self.orders.items():
                numbers = range(len(self.records[key]), math.ceil(part * order.games))
                run = self._run = Run(order.plan, numbers, jobs)
                try:
                    if numbers and not self._stopped.is_set():
                        run.play(tick)
                finally:
                    self._run = None
                    self.records[key] += run.study().records

    def result(self, lang: str = "en") -> R:
        """The answer from the games finished so far."""
        samples = {key: take_sample(it, self.records[key]) for key, it in self.orders.items()}
        return self.kind(samples, self.setup, lang)

    def answer(self, jobs: int, progress: bool, lang: str) -> R:
        """Play with a progress bar. An interrupt gives the answer from the games so far."""
        check_lang(lang)
        check_jobs(jobs)
        try:
            with progress_bar(self.total, progress, lang) as bar:
                self.play(jobs, lambda: bar.update(self.done - bar.n))
        except KeyboardInterrupt:
            log.warning("%s", say("verdict.stopped", lang, n=self.done, of=self.total))
        return self.result(lang)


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
