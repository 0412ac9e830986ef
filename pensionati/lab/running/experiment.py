"""A question under way, which any thread may watch or stop."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from pensionati.engine.rules.versions import fingerprint
from pensionati.lab.answers.answer import Answer, Key
from pensionati.lab.measures.sample import Sample, SampleOrder, take_sample
from pensionati.lab.running.plan import MAX_GAMES
from pensionati.lab.running.playing import Finished
from pensionati.lab.running.repeatable import own_rules, why_not_repeatable
from pensionati.lab.running.run import PlaytestError, Run, check_jobs
from pensionati.lab.running.simulation import play_with_progress
from pensionati.lab.storage.kept_games import KeptGames, KitCode
from pensionati.lab.storage.study_file import read_study, write_study
from pensionati.lab.studies.describing import tell_rules
from pensionati.lab.studies.record import Record
from pensionati.lab.studies.study import Study
from pensionati.words import HouseRuleError, InputError, Text

R = TypeVar("R", bound=Answer)

SAVE_SECONDS = 30
KEEP_SECONDS = 5
_PASSES = (0.1, 0.4, 0.7, 1.0)
"""Every sample is played this far before any goes further, so that a stop leaves some of each."""


class Experiment(Generic[R]):
    """Each game is measured where it is played, so a stop at any moment leaves an answer."""

    def __init__(
        self,
        kind: type[R],
        orders: Mapping[Key, SampleOrder],
        setup: Mapping[str, Any] | None = None,
    ) -> None:
        self.kind, self.orders, self.setup = kind, dict(orders), dict(setup or {})
        if self.total > MAX_GAMES:
            raise InputError(Text("verdict.error.too_many", n=self.total, limit=MAX_GAMES))
        self.finished: dict[Key, dict[int, Finished]] = {key: {} for key in orders}
        """Each sample's games, by number."""
        self._kept: dict[Key, KeptGames] = {}
        self._run: Run | None = None
        self._stopped = threading.Event()

    @property
    def total(self) -> int:
        return sum(order.games for order in self.orders.values())

    @property
    def done(self) -> int:
        """How many games have been played and measured."""
        return sum(map(len, self.finished.values()))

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
            self.check_repeatable()
        self.take_kept_games()
        due = time.monotonic() + KEEP_SECONDS

        def keep_and_tick() -> None:
            nonlocal due
            if time.monotonic() >= due:
                self._keep_games()
                due = time.monotonic() + KEEP_SECONDS
            tick()

        try:
            self._play_missing(jobs, keep_and_tick)
        finally:
            self._keep_games()

    def take_kept_games(self) -> bool:
        """Take the games that were played before, and play none. True if none is missing."""
        for key, order in self.orders.items():
            kept = self._kept_for(key).games(range(order.games))
            self.finished[key].update(kept | self.finished[key])
        return all(n in self.finished[k] for k, it in self.orders.items() for n in range(it.games))

    def _keep_games(self) -> None:
        for key in self.orders:
            self._kept_for(key).keep(self.finished[key].copy().values())

    def _kept_for(self, key: Key) -> KeptGames:
        if key not in self._kept:
            self._kept[key] = KeptGames(self.orders[key].plan, self._code)
        return self._kept[key]

    @cached_property
    def _code(self) -> KitCode:
        return KitCode.now()

    def _play_missing(self, jobs: int, tick: Callable[[], object]) -> None:
        for part in _PASSES:
            for key, order in self.orders.items():
                numbers = range(math.ceil(part * order.games))
                run = self._run = Run(order.plan, numbers, jobs, self.finished[key])
                if self._stopped.is_set():
                    return
                with _naming_the_rules(order):
                    run.play(tick)

    def resume(self, folder: Path, jobs: int = -1) -> None:
        """As ``play``, but games are saved in a folder, and those already there are not played.

        A file is named by its plan's fingerprint, so experiments share the games that they can.
        """
        folder.mkdir(parents=True, exist_ok=True)
        files = {key: folder / f"{it.plan.fingerprint}.study" for key, it in self.orders.items()}
        saved: dict[Path, dict[int, Record]] = {file: {} for file in files.values()}
        for key, (plan, games, *_) in self.orders.items():
            if files[key].exists():
                records = read_study(files[key], house_rules=plan.rules.house_rules).records
                saved[files[key]] = {record.game: record for record in records}
                known = {it.game: Finished(it, None) for it in records if it.game < games}
                self.finished[key].update(known | self.finished[key])
        due = time.monotonic() + SAVE_SECONDS

        def save() -> None:
            nonlocal due
            for key, file in files.items():
                if self.finished[key].keys() - (kept := saved[file]):
                    kept.update((record.game, record) for record in self.records(key))
                    write_study(Study.of(self.orders[key].plan, len(kept), kept.values()), file)
            due = time.monotonic() + SAVE_SECONDS

        try:
            self.play(jobs, lambda: save() if time.monotonic() >= due else None)
        finally:
            save()

    def first_games(self, key: Key, games: int) -> Experiment[R]:
        """The start of one sample, as an experiment whose games count for this one too."""
        start = Experiment(self.kind, {key: self.orders[key]._replace(games=games)})
        start.finished[key] = self.finished[key]
        return start

    def samples(self) -> dict[Key, Sample]:
        return {key: take_sample(it, self.finished[key].copy()) for key, it in self.orders.items()}

    def result(self, lang: str = "en") -> R:
        """The answer from the games finished so far."""
        return self.kind(self.samples(), self.setup, lang)

    def answer(self, jobs: int, progress: bool, lang: str) -> R:
        """Play with a progress bar. An interrupt gives the answer from the games so far."""
        play, gather = partial(self.play, check_jobs(jobs)), partial(self.result, lang)
        return play_with_progress(self, play, gather, "verdict.stopped", progress, lang)

    def check_repeatable(self) -> None:
        """Refuse a house rule that does not repeat before any game is played, on either side."""
        orders = self.orders.values()
        distinct = {tuple(map(fingerprint, own_rules(it.plan.rules))): it for it in orders}
        for order in distinct.values():
            with _naming_the_rules(order):
                if why := why_not_repeatable(order.plan.rules, len(order.plan.bots)):
                    raise HouseRuleError(why)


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
