"""Games under one set of rules and bots, reduced to their measures and a few examples."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.lab.intervals import Column, Estimate
from pensionati.lab.measures.columns import Columns, columns_of, own_column
from pensionati.lab.measures.limits import Limits, Range, count_sides, healthy
from pensionati.lab.measures.measures import FAMILIES, Measured, declaration, is_among
from pensionati.lab.measures.own import OwnColumn, OwnMeasure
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

    @property
    def own(self) -> tuple[OwnMeasure, ...]:
        """The designer's own among the measures, for the workers to apply."""
        return tuple(it for it in self.measures if isinstance(it, OwnMeasure))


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
    own: dict[str, OwnColumn] = field(default_factory=dict)
    """The columns that are a designer's own measures."""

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

    @cached_property
    def sides(self) -> int:
        return count_sides(self.rules, self.players)

    @cached_property
    def figures(self) -> Columns:
        units = {name: it.unit for name, it in self.own.items()}
        return Columns(self.columns, self.games, self.rules.max_rounds, units)

    def column(self, measure: str) -> Column:
        return self.figures.column(measure)

    def estimate(self, measure: str, tail: float) -> Estimate:
        return self.figures.estimate(measure, tail)

    def healthy(self, measure: str, own: Limits | None = None) -> Range | None:
        return healthy(measure, self.players, own, self.sides)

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
    measured = [_measured(game, order.own, whole) for game in games]
    wanted = cache(partial(is_among, names=frozenset(order.measures)))
    seen = [{name: it for name, it in found if wanted(name)} for found in measured]
    columns, own = columns_of(seen), {}
    for measure in order.own:
        name, values = str(measure), [found.own[measure.fingerprint] for found in measured]
        columns[name], unit = own_column(values)
        own[name] = OwnColumn(measure.fingerprint, unit)
    moments = {}
    for name, column in columns.items() if order.examples and played else ():
        number = _example_game(name, column, name in own and own[name].unit == "share")
        at = seen[number][name].at if name in seen[number] else None
        moments[name] = ExampleMoment(number, at or sum(sum(s.moves) for s in played[number].seats))
    examples = (played[number] for number in {moment.game for moment in moments.values()})
    return Sample(Study.of(order.plan, order.games, examples), len(played), columns, moments, own)


def _measured(finished: Finished, own: Collection[OwnMeasure], study: Study) -> Measured:
    number, measured = finished.record.game, finished.measured
    if measured is None:
        return Measured(finished.record, study.replay(number), own)
    if missing := [it for it in own if it.fingerprint not in measured.own]:
        game = study.replay(number)
        measured.own.update({it.fingerprint: it.value(game, number) for it in missing})
    return measured


def _example_game(measure: str, column: Column, yes_or_no: bool) -> int:
    parts, wholes = column
    counted = np.flatnonzero(wholes)
    if not len(counted):
        return 0
    values = parts[counted] / wholes[counted]
    family = declaration(measure)
    example = family.example if family else "highest" if yes_or_no else "usual"
    if example != "usual":
        return int(counted[values.argmax() if example == "highest" else values.argmin()])
    return int(counted[abs(values[:_CANDIDATES] - parts.sum() / wholes.sum()).argmin()])
