"""Playing a lesson's games, here or on workers. A game's seed settles it, wherever it is played."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from pensionati.bots import Bot
from pensionati.bots.training.network import Network
from pensionati.bots.training.self_play import Played, play
from pensionati.lab.running.packing import PackedPlan, pack_plan, unpack_plan
from pensionati.lab.running.plan import StudyPlan
from pensionati.lab.running.workers import WorkerDied, count_workers, run_batches
from pensionati.words import InputError, Text, cause_of, warn

_BATCHES_A_WORKER = 6
"""Enough that the workers end a lesson nearly together."""

OTHER_BOT = -1
"""A seat that the plan's bot plays."""


class Practice(NamedTuple):
    """One game to play."""

    seed: str
    seats: tuple[int, ...]
    """For each seat, its place among the lesson's networks, or OTHER_BOT."""
    errands: float | None
    watches: bool = False


class _Outcome(NamedTuple):
    games: dict[Practice, Played]
    failure: str = ""


class PracticeGames:
    def __init__(self, plan: StudyPlan, jobs: int) -> None:
        self._plan, self._workers = plan, count_workers(jobs)
        self._packed: PackedPlan | None = None

    def play(
        self,
        networks: Sequence[Network],
        games: Sequence[Practice],
        played: dict[Practice, Played],
        go_on: Callable[[], bool],
    ) -> None:
        """Add to ``played`` the games that it lacks. ``go_on`` is asked often, and may stop it."""
        failure = ""
        for last_try in (False, True) if self._workers > 1 else ():
            try:
                failure = self._play_elsewhere(networks, games, played, go_on)
                break
            except (WorkerDied, OSError) as error:
                if last_try:
                    why = cause_of(error.__cause__ or error)
                    raise InputError(Text("training.no_workers", why=why)) from error
        # What failed on a worker is played again here, where a house rule's error can be debugged.
        for game in games:
            if game not in played and go_on():
                played[game] = _play(self._plan, networks, game)
        if failure:
            warn(Text("training.played_here", why=failure))
            self._workers = 1

    def _play_elsewhere(
        self,
        networks: Sequence[Network],
        games: Sequence[Practice],
        played: dict[Practice, Played],
        go_on: Callable[[], bool],
    ) -> str:
        try:
            packed = self._packed = self._packed or pack_plan(self._plan)
        except Exception as error:
            raise InputError(Text("lab.cannot_send", why=cause_of(error))) from error
        waiting = [game for game in games if game not in played]
        calls = (partial(_play_batch, packed, networks, batch) for batch in self._split(waiting))
        with closing(run_batches(calls, self._workers)) as outcomes:
            for outcome in outcomes:
                if outcome:
                    played.update(outcome.games)
                    if outcome.failure:
                        return outcome.failure
                if not go_on():
                    break
        return ""

    def _split(self, games: list[Practice]) -> Iterator[list[Practice]]:
        count = min(len(games), _BATCHES_A_WORKER * self._workers)
        return (games[first::count] for first in range(count))


def _play_batch(packed: PackedPlan, networks: Sequence[Network], games: list[Practice]) -> _Outcome:
    try:
        plan = unpack_plan(packed)
        return _Outcome({game: _play(plan, networks, game) for game in games})
    except Exception as error:
        return _Outcome({}, str(cause_of(error)))


def _play(plan: StudyPlan, networks: Sequence[Network], game: Practice) -> Played:
    players: list[Network | Bot] = [*networks, plan.bots[0]]
    seated = [players[at] for at in game.seats]
    return play(plan.rules, seated, game.seed, game.errands, watches=game.watches)
