"""A lot of games under one set of rules, boiled down to measures and a few games to look at."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import count, takewhile
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.lab.measures.measures import EVENTS, FAMILIES, Measured, Observation, family_of
from pensionati.lab.running.plan import StudyPlan
from pensionati.lab.studies.record import Record, actions_of, kinds_of
from pensionati.lab.studies.study import Study

Column: TypeAlias = NDArray[np.float64]
"""The parts and the wholes of one measure, as two rows, by game number."""

_CANDIDATES = 8
"""A usual game is sought among so few that measures share their examples, and files stay small."""


class SampleOrder(NamedTuple):
    """Games to play, and the measures or whole families of them to take."""

    plan: StudyPlan
    games: int
    measures: Collection[str] = FAMILIES
    examples: bool = False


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


def take_sample(
    order: SampleOrder,
    records: Iterable[Record],
    measured: Mapping[int, Measured | None] | None = None,
) -> Sample:
    """The games up to the first that is missing. Any not yet ``measured`` are replayed for it.

    Those after a gap are left out: when play is stopped, it is the long games that are missing.
    """
    plan, by_number = order.plan, {record.game: record for record in records}
    numbers = takewhile(lambda number: number in by_number and number < order.games, count())
    played = [by_number[number] for number in numbers]

    def study(of: Iterable[Record]) -> Study:
        kinds, actions = kinds_of(plan.rules), actions_of(plan.rules)
        return Study(plan.rules, plan.names, plan.seed, order.games, kinds, actions, of)

    whole = study(played)
    seen: dict[str, list[Observation]] = {}
    for record in played:
        known = measured.get(record.game) if measured else None
        for measure, found in known or Measured(record, whole.replay(record.game)):
            if measure in order.measures or family_of(measure) in order.measures:
                seen.setdefault(measure, []).append(found)
    columns = {name: np.array([it[:2] for it in all], float).T for name, all in seen.items()}
    moments = {}
    for measure, observations in seen.items() if order.examples else ():
        number = _telling_game(measure, columns[measure])
        decisions = sum(sum(seat.moves) for seat in played[number].seats)
        moments[measure] = ExampleMoment(number, observations[number].at or decisions)
    examples = study(played[number] for number in {moment.game for moment in moments.values()})
    return Sample(examples, len(played), columns, moments)


def _telling_game(measure: str, column: Column) -> int:
    parts, wholes = column
    counted = np.flatnonzero(wholes)
    if not len(counted):
        return 0
    values = parts[counted] / wholes[counted]
    if family_of(measure) in EVENTS:
        return int(counted[values.argmax()])
    return int(counted[abs(values[:_CANDIDATES] - parts.sum() / wholes.sum()).argmin()])
