"""The games that some targets call for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from pensionati.lab.answers.answer import Answer, Key
from pensionati.lab.measures.sample import Sample, SampleOrder
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import StudyPlan, make_plan
from pensionati.lab.search.marks import USUAL_BOTS
from pensionati.lab.search.targets import Target
from pensionati.lab.studies.record import Record

R = TypeVar("R", bound=Answer)

_MEASURES = ("rounds", "arriver_wins", "seat", "bot", "muggings")


def orders_for(
    case: int, plan: StudyPlan, targets: Sequence[Target], games: int
) -> dict[Key, SampleOrder]:
    """The usual bots' games, and as many again for each bot that takes the last one's seat."""
    orders: dict[Key, SampleOrder] = {(case, USUAL_BOTS): SampleOrder(plan, games, _MEASURES)}
    for target in targets:
        if guest := target.guest(plan.names):
            visited = make_plan(plan.rules, [*plan.bots[:-1], guest], plan.seed)
            orders[case, guest] = SampleOrder(visited, games, ["bot"])
    return orders


class TargetGames(Experiment[R]):
    def sample(self, key: Key) -> Sample:
        sample = super().sample(key)
        if self.orders[key].measures != _MEASURES or not sample.games:
            return sample
        moves = _moves(sample, self.records(key)[: sample.games])
        return replace(sample, columns=sample.columns | dict(moves))

    def heat(self, key: Key, games: int) -> TargetGames[R]:
        """The first games of one lot. They count for this exam as they end."""
        heat = TargetGames(self.kind, {key: self.orders[key]._replace(games=games)})
        heat.finished[key] = self.finished[key]
        return heat


def _moves(sample: Sample, records: Sequence[Record]) -> Iterator[tuple[str, np.ndarray]]:
    """Every kind counts here, even those that a player cannot avoid, such as yielding."""
    for at, kind in enumerate(sample.study.kinds):
        made = [any(seat.moves[at] for seat in record.seats) for record in records]
        yield f"move:{kind}", np.array([made, [1] * len(made)], float)
