"""Judging each entry of a line of history. docs/guide/review.md explains the method."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean, median
from typing import TYPE_CHECKING, NamedTuple

from pensionati.bots.training.pooling import pooled
from pensionati.engine.history.entries import Entry, Seen
from pensionati.engine.history.events import BY_CHANCE
from pensionati.engine.moves.turn import advance
from pensionati.engine.state.view import View
from pensionati.lab.reviews.judges import Judge, judge_for
from pensionati.lab.reviews.turning_points import TurningPoint
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.bots.training.player import Player
    from pensionati.engine.moves.kind import Move

Chances = dict[str, float]
Logs = dict[str, tuple[Seen, ...]]
"""What each seat has seen so far."""

LEAST_CHOICE, LEAST_LUCK, LEAST_SWING = 0.05, 0.05, 0.1
"""The least changes in a chance of winning that make a turning point."""
_FIRST_REPLAYS, _REPLAYS = 6, 24
"""How often a move is made again with other luck. The first few show whether luck mattered."""


class JudgedEntry(NamedTuple):
    """What a judge makes of one entry."""

    judge: Judge
    chances: Chances
    points: tuple[TurningPoint, ...]


class Reviewer:
    """It remembers what it has judged, so a game that goes on costs only its new entries."""

    def __init__(self, bot: Player | str | None = None) -> None:
        self._bot = bot
        self._known: dict[Entry, JudgedEntry] = {}

    def moments(self, line: Sequence[Entry], tick: Callable[[float], object]) -> list[JudgedEntry]:
        """``tick`` is told the share that is done, after each entry."""
        moments: list[JudgedEntry] = []
        earlier: Logs = {}
        judges: dict[int, Judge] = {}
        for number, (entry, logs) in enumerate(with_logs(line)):
            position = entry.position
            if missing := position.referee.missing:
                why = Text.join(rule.describe() for rule in missing)
                raise InputError(Text("review.missing", why=why))
            if id(position.rules) not in judges:
                judges[id(position.rules)] = judge_for(position, self._bot)
            judge, known = judges[id(position.rules)], self._known.get(entry)
            if not known or known.judge != judge:
                chances = chances_at(judge.bot, entry, logs)
                step = moments and _Step(judge.bot, number, entry, earlier, moments[-1], chances)
                known = JudgedEntry(judge, chances, tuple(step.points()) if step else ())
                self._known[entry] = known
            moments.append(known)
            earlier = logs
            tick(len(moments) / len(line))
        return moments


def with_logs(line: Sequence[Entry]) -> Iterator[tuple[Entry, Logs]]:
    logs: Logs = dict.fromkeys(line[0].position.players, ())
    for entry in line:
        yield entry, (logs := _with(logs, entry) if entry.parent else logs)


def chances_at(bot: Player, entry: Entry, logs: Logs) -> Chances:
    position = entry.position
    if entry.result:
        return {colour: float(colour in entry.result.winners) for colour in position.players}
    views = (_view(entry, colour, log) for colour, log in logs.items())
    return pooled({view.colour: bot.chances(view) for view in views}, position)


class BetterMove(NamedTuple):
    move: Move
    gain: float
    """How much more of a chance to win it would have given."""


def better_move(bot: Player, view: View, played: Move) -> BetterMove | None:
    """A move may prepare the next, so it must also be worse when the turn is played out."""
    best, gain = bot(view, Random(0)), 1.0
    for follows in (0, 2) if best != played else ():
        worth = replace(bot, follows=follows).move_values(view, [best, played])
        if (gain := min(gain, worth[best] - worth[played])) < LEAST_CHOICE:
            return None
    return BetterMove(best, gain) if best != played else None


def _view(entry: Entry, colour: str, log: tuple[Seen, ...]) -> View:
    position = entry.position
    moves = position.legal_moves() if colour == position.to_move else ()
    return View(position, colour, moves, log, entry.result)


def _with(logs: Logs, entry: Entry) -> Logs:
    return {colour: (*log, entry.seen_by(colour)) for colour, log in logs.items()}


class _Step:
    """One entry's change in the chances, to be put down to its causes."""

    def __init__(
        self,
        bot: Player,
        number: int,
        entry: Entry,
        logs: Logs,
        before: JudgedEntry,
        after: Chances,
    ) -> None:
        assert entry.parent
        self._bot, self._number, self._entry, self._parent = bot, number, entry, entry.parent
        self._logs, self._before, self._after = logs, before.chances, after

    def points(self) -> Iterator[TurningPoint]:
        entry, swing = self._entry, _less(self._after, self._before)
        view = entry.who and _view(self._parent, entry.who, self._logs[entry.who])
        if not (view and entry.move):
            yield from self._if_large("change", swing, LEAST_SWING)
            return
        # A saved game may hold a move that today's version of a house rule would refuse.
        if entry.move not in view.legal_moves():
            yield from self._if_large("surprise", swing, LEAST_SWING)
            return
        won = entry.result and entry.who in entry.result.winners
        if mistake := None if won else self._mistake(view, entry.move):
            yield mistake
        by_chance = any(record[0] in BY_CHANCE for record in entry.records)
        if by_chance and (mistake or _may_be_luck(swing)):
            usual = self._with_usual_luck(entry.move)
            yield from self._if_large("luck", _less(self._after, usual), LEAST_LUCK)
            swing = _less(usual, self._before)
        if not mistake:
            gain = swing[view.colour]
            if gain >= LEAST_SWING and (edge := self._edge(view, entry.move)) >= gain / 2:
                yield self._point("choice", view.colour, min(gain, edge))
            else:
                yield from self._if_large("surprise", swing, LEAST_SWING)

    def _mistake(self, view: View, move: Move) -> TurningPoint | None:
        found = better_move(self._bot, view, move)
        return found and self._point("choice", view.colour, -found.gain, found.move)

    def _edge(self, view: View, move: Move) -> float:
        """How much better a move looked to its player than a middling one of the others."""
        worth = self._bot.move_values(view)
        played = worth.pop(move)
        return played - median(worth.values()) if worth else 0.0

    def _with_usual_luck(self, move: Move) -> Chances:
        """The chances after a move, on average over what chance might have given."""
        rng, parent = Random(self._number), self._parent
        found: list[Chances] = []
        while len(found) < _REPLAYS:
            draft = advance(parent.position, move, rng)
            position = draft.position
            entry = Entry(parent, "move", position, 0, position.result, move, tuple(draft.records))
            found.append(chances_at(self._bot, entry, _with(self._logs, entry)))
            usual = {colour: fmean(it[colour] for it in found) for colour in self._after}
            if len(found) == _FIRST_REPLAYS and not _may_be_luck(_less(self._after, usual)):
                break
        return usual

    def _if_large(self, cause: str, change: Chances, least: float) -> Iterator[TurningPoint]:
        """It is told of a player whom chance touched, or who moved, unless another felt it more."""
        mover = self._entry.who
        touched = {record[1] or mover for record in self._entry.records if record[0] in BY_CHANCE}
        named = touched if cause == "luck" else {mover}
        who = max(change, key=lambda colour: abs(change[colour]) * (1.5 if colour in named else 1))
        if abs(change[who]) >= least:
            yield self._point(cause, who, change[who])

    def _point(self, cause: str, who: str, size: float, better: Move | None = None) -> TurningPoint:
        return TurningPoint(self._number, self._entry, cause, who, size, better)


def _may_be_luck(change: Chances) -> bool:
    return max(map(abs, change.values())) >= LEAST_LUCK * 0.6


def _less(one: Chances, other: Chances) -> Chances:
    return {colour: one[colour] - other[colour] for colour in one}
