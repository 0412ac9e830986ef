"""A playtest under way, which any thread may watch or stop."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any

from joblib import delayed

from pensionati.engine.checks import whole_number
from pensionati.engine.game import Game
from pensionati.lab.errors import PlaytestError
from pensionati.lab.plan import Plan
from pensionati.lab.playing import Fault, Unfinished, cause_of, play_batch, play_game
from pensionati.lab.record import Record, actions_of, kinds_of
from pensionati.lab.study import Study
from pensionati.lab.workers import WorkerDied, count_workers, run_batches, wrap
from pensionati.words import InputError, Text

log = logging.getLogger("pensionati")

MAX_JOBS = 256
BATCH_SECONDS = 0.15
"""Long enough that sending a batch costs next to nothing, and all the work that Stop can waste."""


def check_jobs(jobs: object) -> int:
    if count := whole_number(jobs, -MAX_JOBS, MAX_JOBS, "jobs"):
        return count
    raise InputError(Text("lab.no_jobs"))


class Run:
    """The games of a plan. A game's number settles it, so any worker may play it, or replay it."""

    def __init__(self, plan: Plan, numbers: Sequence[int], jobs: int) -> None:
        self.plan, self.numbers = plan, numbers
        self._jobs = check_jobs(jobs)
        self._records: dict[int, Record] = {}
        self._stopped = threading.Event()
        self._timed = (0.0, 0)

    @property
    def done(self) -> int:
        return len(self._records)

    def stop(self) -> None:
        """Make ``play`` return. Finished games are kept."""
        self._stopped.set()

    def study(self) -> Study:
        """The games finished so far."""
        plan, records = self.plan, self._records.copy().values()
        kinds, actions = kinds_of(plan.rules), actions_of(plan.rules)
        return Study(plan.rules, plan.names, plan.seed, len(self.numbers), kinds, actions, records)

    def play(self, tick: Callable[[], object] = lambda: None) -> None:
        """Play until done or stopped. ``tick`` is called often, and always on this thread."""
        workers = count_workers(self._jobs)
        if workers == 1:
            self._play_here(tick)
            return
        try:
            self._play_elsewhere(wrap(self.plan), workers, tick)
        except OSError as error:  # No process will start, or a cluster has lost all its workers.
            number = [*self._missing(self.numbers), self.numbers[-1]][0]
            text = Text("lab.fault.no_workers", number=number, why=cause_of(error))
            raise self._error(Fault(number, text)) from error

    def _play_elsewhere(self, parcel: bytes, workers: int, tick: Callable[[], object]) -> None:
        while self._go_on() and (waiting := self._missing(self.numbers)):
            sent: list[int] = []
            try:
                self._collect(self._batches(parcel, waiting, workers, sent), tick)
            except WorkerDied:
                log.warning("%s", Text("lab.worker_restarted"))
                for number in self._missing(sent):
                    self._play_alone(parcel, number, tick)

    def _go_on(self) -> bool:
        return not self._stopped.is_set()

    def _missing(self, numbers: Sequence[int]) -> list[int]:
        return [number for number in numbers if number not in self._records]

    def _play_here(self, tick: Callable[[], object]) -> None:
        for number in self._missing(self.numbers):
            try:
                record = play_game(self.plan, number, self._go_on)
            except Unfinished as failure:
                # With the error itself as the cause, a debugger can step into the bot.
                raise self._error(failure.fault._replace(trace="")) from failure.__cause__
            if record is None:
                return
            self._records[number] = record
            tick()

    def _batches(
        self, parcel: bytes, waiting: list[int], workers: int, sent: list[int]
    ) -> Iterator[Any]:
        """Batches sized by the pace so far, and smaller near the end so that all end together."""
        while left := len(waiting) - len(sent):
            seconds, games = self._timed
            fits = int(BATCH_SECONDS * games / seconds) if seconds else 1
            size = max(1, min(fits, games, left // (3 * workers)))
            numbers = waiting[len(sent) : len(sent) + size]
            sent += numbers
            yield delayed(play_batch)(parcel, numbers)

    def _collect(self, calls: Any, tick: Callable[[], object]) -> None:
        with closing(run_batches(calls, self._jobs)) as batches:
            for batch in batches:
                if batch:
                    self._records.update((record.game, record) for record in batch.records)
                    seconds, games = self._timed
                    self._timed = seconds + batch.seconds, games + len(batch.records)
                    if batch.fault:
                        raise self._error(batch.fault)
                if not self._go_on():
                    return
                tick()

    def _play_alone(self, parcel: bytes, number: int, tick: Callable[[], object]) -> None:
        """Play a game that was under way when a worker died, to find out whether it is to blame."""
        for last_try in (False, True):
            try:
                if self._go_on():
                    self._collect([delayed(play_batch)(parcel, [number])], tick)
                return
            except WorkerDied as death:
                if last_try:
                    bots = [self.plan.names[at] for at in self.plan.seating(number)]
                    text = Text("lab.fault.died", number=number, bots=bots)
                    trace = cause_of(death.__cause__ or death)
                    raise self._error(Fault(number, text, trace=trace)) from None

    def _error(self, fault: Fault) -> Exception:
        if fault.number < 0:
            return InputError(fault.text)
        plan = self.plan
        game = Game(plan.rules, players=len(plan.bots), seed=plan.game_seed(fault.number))
        for move in fault.moves:
            game.play(move)
        error = PlaytestError(fault.text, fault.number, fault.bot, game, self.study())
        if fault.trace:
            error.add_note(fault.trace)
        return error
