"""A playtest under way, which any thread may watch or stop."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pensionati.engine.checks import whole_number
from pensionati.engine.game import Game
from pensionati.lab.running import playing
from pensionati.lab.running.packing import KitDiffers, PackedPlan, pack_plan
from pensionati.lab.running.plan import StudyPlan
from pensionati.lab.running.playing import Batch, Fault, Finished, Unfinished
from pensionati.lab.running.repeatable import why_not_repeatable, why_not_repeated
from pensionati.lab.running.workers import Call, WorkerDied, count_workers, run_batches
from pensionati.lab.studies.study import Study
from pensionati.lab.training.by_name import trained, trained_for
from pensionati.words import HouseRuleError, IllegalMove, InputError, Text, cause_of, say, warn
from pensionati.words.errors import PensionatiError

log = logging.getLogger("pensionati")

MAX_JOBS = 256
BATCH_SECONDS = 0.15
"""Long enough that sending a batch costs next to nothing, and all the work that Stop can waste."""
CHECKED_GAMES = 3
"""So many of the first games are replayed as they end, to see that the house rules repeat."""


class PlaytestError(PensionatiError):
    """A game could not be finished. Leaving it out would skew the rest, so the playtest ends.

    Each argument is also an attribute of the error.

    Args:
        what: What went wrong.
        number: The number of the game.
        bot: The name of the bot that is to blame, if one is known to be.
        game: The game at the decision that failed, to look at in a ``Table``.
        study: The games that were finished.

    >>> from pensionati import simulate
    >>> try:
    ...     simulate(bots=lambda view, rng: "dance", jobs=1)
    ... except PlaytestError as error:
    ...     print(error.number, error.bot, len(error.study))
    0 lambda 0
    """

    def __init__(self, what: Text, number: int, bot: str | None, game: Game, study: Study) -> None:
        super().__init__(what)
        self.number, self.bot, self.game, self.study = number, bot, game, study

    @property
    def what(self) -> Text:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        return PlaytestError, (self.text, self.number, self.bot, self.game, self.study)


def check_jobs(jobs: object) -> int:
    if count := whole_number(jobs, -MAX_JOBS, MAX_JOBS, "jobs"):
        return count
    raise InputError(Text("lab.no_jobs"))


class Run:
    """The games of a plan. A game's number settles it, so any worker may play it, or replay it."""

    taken = 0
    """Unlike a question, it takes no kept games."""

    def __init__(
        self,
        plan: StudyPlan,
        numbers: Sequence[int],
        jobs: int,
        finished: dict[int, Finished] | None = None,
    ) -> None:
        """With ``finished`` it plays for a question, which keeps there each game as it ends.

        Such games are measured too, and a house rule that does not repeat is then an error.
        """
        self.plan = plan
        self.go_on_to(numbers, jobs)
        self._packed: PackedPlan | None = None
        self._for_a_question = finished is not None
        self._finished = {} if finished is None else finished
        self._stopped = threading.Event()
        self._timed = (0.0, 0)
        self._warned = False

    @property
    def done(self) -> int:
        return len(self._finished)

    def go_on_to(self, numbers: Sequence[int], jobs: int) -> None:
        """Set the games to play. The workers know the plan again, and keep its filled tables."""
        self.numbers, self.total, self._jobs = numbers, len(numbers), check_jobs(jobs)

    def stop(self) -> None:
        """Make ``play`` return. Finished games are kept."""
        self._stopped.set()

    def study(self) -> Study:
        """The games finished so far."""
        records = [it.record for it in self._finished.copy().values()]
        return Study.of(self.plan, self.total, records)

    def play(self, tick: Callable[[], object] = lambda: None) -> None:
        """Play until done or stopped. ``tick`` is called often, and always on this thread."""
        if not self._missing(self.numbers):
            return
        if not self._for_a_question:  # A question has tried the rules of all its samples.
            self._not_repeatable(why_not_repeatable(self.plan.rules, len(self.plan.bots)))
        self._seat_trained_bot(tick)
        if self._go_on() and (workers := count_workers(self._jobs)) > 1:
            try:
                self._play_elsewhere(self._pack(), workers, tick)
            except KitDiffers as other:
                warn(Text("lab.other_kit", modules=other.args[:3]))
            except OSError as error:  # No process will start, or a cluster has lost its workers.
                number = [*self._missing(self.numbers), self.numbers[-1]][0]
                text = Text("lab.fault.no_workers", number=number, why=cause_of(error))
                raise self._error(Fault(number, text)) from error
        if self._go_on():
            self._play_here(tick)

    def _seat_trained_bot(self, tick: Callable[[], object]) -> None:
        """It is trained once, here, and not by each worker."""
        plan = self.plan
        if any(bot is trained for bot in plan.bots):
            ready = (
                trained_for(plan.rules, len(plan.bots), self._jobs, tick, self._go_on) or trained
            )
            self.plan = replace(
                plan, bots=tuple(ready if it is trained else it for it in plan.bots)
            )

    def _pack(self) -> PackedPlan:
        try:
            self._packed = self._packed or pack_plan(self.plan)
        except Exception as error:
            raise InputError(Text("lab.cannot_send", why=cause_of(error))) from error
        return self._packed

    def _play_elsewhere(self, packed: PackedPlan, workers: int, tick: Callable[[], object]) -> None:
        while self._go_on() and (waiting := self._missing(self.numbers)):
            sent: list[int] = []
            try:
                self._collect(self._batches(packed, waiting, workers, sent), workers, tick)
            except WorkerDied:
                log.warning("%s", Text("lab.worker_restarted"))
                for number in self._missing(sent):
                    self._play_alone(packed, number, workers, tick)

    def _keep(self, games: Sequence[Finished]) -> None:
        for it in games[: max(0, CHECKED_GAMES - self.done)]:
            self._not_repeatable(why_not_repeated(self.plan.rules, it.record))
        self._finished.update((it.record.game, it) for it in games)

    def _not_repeatable(self, why: Text | None) -> None:
        if why and self._for_a_question:
            raise HouseRuleError(why)
        if why and not self._warned:
            self._warned = True
            warn(Text.join([why, Text("lab.repeat.goes_on")]))

    def _go_on(self) -> bool:
        return not self._stopped.is_set()

    def _missing(self, numbers: Sequence[int]) -> list[int]:
        return [number for number in numbers if number not in self._finished]

    def _play_here(self, tick: Callable[[], object]) -> None:
        for number in self._missing(self.numbers):
            try:
                game = playing.play_numbered(self.plan, number, self._for_a_question, self._go_on)
            except Unfinished as failure:
                # With the error itself as the cause, a debugger can step into the bot.
                raise self._error(failure.fault._replace(trace="")) from failure.__cause__
            if game is None:
                return
            self._keep([game])
            tick()

    def _batches(
        self, packed: PackedPlan, waiting: list[int], workers: int, sent: list[int]
    ) -> Iterator[Call[Batch]]:
        """Batches sized by the pace so far, and smaller near the end so that all end together."""
        while left := len(waiting) - len(sent):
            seconds, games = self._timed
            fits = int(BATCH_SECONDS * games / seconds) if seconds else 1
            size = max(1, min(fits, games, left // (3 * workers)))
            numbers = waiting[len(sent) : len(sent) + size]
            sent += numbers
            yield partial(playing.play_batch, packed, numbers, self._for_a_question)

    def _collect(
        self, calls: Iterable[Call[Batch]], workers: int, tick: Callable[[], object]
    ) -> None:
        with closing(run_batches(calls, workers)) as batches:
            for batch in batches:
                if batch:
                    if batch.other_kit:
                        raise KitDiffers(*batch.other_kit)
                    self._keep(batch.games)
                    seconds, games = self._timed
                    self._timed = seconds + batch.seconds, games + len(batch.games)
                    if batch.fault:
                        raise self._error(batch.fault)
                if not self._go_on():
                    return
                tick()

    def _play_alone(
        self, packed: PackedPlan, number: int, workers: int, tick: Callable[[], object]
    ) -> None:
        """Play a game that was under way when a worker died, to find out whether it is to blame."""
        for last_try in (False, True):
            try:
                if self._go_on():
                    self._collect(self._batches(packed, [number], workers, []), workers, tick)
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
        with suppress(IllegalMove):  # Under a house rule that does not repeat.
            for move in fault.moves:
                game.play(move)
        error = PlaytestError(fault.text, fault.number, fault.bot, game, self.study())
        # Notes show in a traceback but not in a panel, where advice on what to type is no help.
        for note in filter(None, (fault.trace, say("lab.fault.how", number=fault.number))):
            error.add_note(note)
        return error
