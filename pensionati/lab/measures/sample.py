"""Games under one set of rules and bots, reduced to their measures and a few examples."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.lab.intervals import Column, Estimate, cautious_mean, ratio, share
from pensionati.lab.measures.measures import COUNTS, EVENTS, FAMILIES, Measured, family_of, is_among
from pensionati.lab.running.plan import StudyPlan
from pensionati.lab.running.playing import Finished
from pensionati.lab.studies.study import Study
from pensionati.words import Text

_CANDIDATES = 8
"""A usual game is sought among so few that measures share their examples, and files stay small."""


class SampleOrder(NamedTuple):
    """Games to play, and the measures or whole families of them to take."""

    plan: StudyPlan
    games: int
    measures: Collection[str] = FAMILIES
    examples: bool = False
    side: Text | None = None
    """A sentence by which an error says that it happened in these games."""


class ExampleMoment(NamedTuple):
    game: int
    at: int
    """How many moves have been made."""


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    study: Study
    """The rules, bots and seed, with only the games that are examples."""
    games: int
    columns: dict[str, Column]
    moments: dict[str, ExampleMoment]

    @property
    def rules(self) -> Rules:
        return self.study.rules

    @property
    def played(self) -> Rules:
        """The rules to describe: a reopened result's have the code that played its games."""
        return self.study.played

    @property
    def players(self) -> int:
        return len(self.study.bots)

    def column(self, measure: str) -> Column:
        """A measure that these rules do not have, such as a new kind of move, never happens."""
        if measure in self.columns:
            return self.columns[measure]
        never = float(family_of(measure) == "move")
        return np.array([[0.0] * self.games, [never] * self.games])

    def estimate(self, measure: str, tail: float) -> Estimate:
        parts, wholes = self.column(measure)
        if family_of(measure) in COUNTS:
            return cautious_mean(parts[wholes > 0], tail)
        return ratio(parts, wholes, tail) if (wholes > 1).any() else share(parts[wholes > 0], tail)

    def example(self, measure: str) -> Game | None:
        """A game at the move that shows a measure best. Redo plays it on."""
        if not (moment := self.moments.get(measure)):
            return None
        game = self.study.replay(moment.game)
        line = game.entry.line()
        game.go_to(line[min(moment.at, len(line) - 1)])
        return game

    def __repr__(self) -> str:
        bots, seed = ", ".join(self.study.bots), self.study.seed
        return f"<Sample of {self.games} games: {bots}; seed {seed}; {self.rules!r}>"


def take_sample(order: SampleOrder, finished: Mapping[int, Finished]) -> Sample:
    """The games up to the first that is missing. Any not yet measured are replayed for it.

    Those after a gap are left out: when play is stopped, it is the long games that are missing.
    """
    games = [finished[number] for number in takewhile(finished.__contains__, range(order.games))]
    played = [game.record for game in games]
    whole = Study.of(order.plan, order.games, played)
    seen: dict[str, list[tuple[float, float, int | None]]] = {}
    for record, measured in games:
        for measure, found in measured or Measured(record, whole.replay(record.game)):
            if is_among(measure, order.measures):
                seen.setdefault(measure, []).append(found)
    columns = {name: np.array([it[:2] for it in all], float).T for name, all in seen.items()}
    moments = {}
    for measure, observations in seen.items() if order.examples else ():
        number = _example_game(measure, columns[measure])
        decisions = sum(sum(seat.moves) for seat in played[number].seats)
        moments[measure] = ExampleMoment(number, observations[number][2] or decisions)
    examples = (played[number] for number in {moment.game for moment in moments.values()})
    return Sample(Study.of(order.plan, order.games, examples), len(played), columns, moments)


def _example_game(measure: str, column: Column) -> int:
    parts, wholes = column
    counted = np.flatnonzero(wholes)
    if not len(counted):
        return 0
    values = parts[counted] / wholes[counted]
    if family_of(measure) in EVENTS:
        return int(counted[values.argmax()])
    return int(counted[abs(values[:_CANDIDATES] - parts.sum() / wholes.sum()).argmin()])
