"""The games that some targets call for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from pensionati.lab.mending.marks import USUAL_BOTS
from pensionati.lab.mending.targets import Target
from pensionati.lab.plan import Plan, make_plan
from pensionati.lab.record import Record
from pensionati.lab.verdicts.inquiry import Inquiry
from pensionati.lab.verdicts.result import Key, Result
from pensionati.lab.verdicts.sample import Order, Sample, take_sample

R = TypeVar("R", bound=Result)

_MEASURES = ("rounds", "arriver_wins", "seat", "bot", "muggings")


def orders_for(case: int, plan: Plan, targets: Sequence[Target], games: int) -> dict[Key, Order]:
    """The usual bots' games, and as many again for each bot that takes the last one's seat."""
    orders: dict[Key, Order] = {(case, USUAL_BOTS): Order(plan, games, _MEASURES)}
    for target in targets:
        if guest := target.guest(plan.names):
            visited = make_plan(plan.rules, [*plan.bots[:-1], guest], plan.seed)
            orders[case, guest] = Order(visited, games, ["bot"])
    return orders


class Exam(Inquiry[R]):
    def samples(self) -> dict[Key, Sample]:
        return {key: _sample(order, self.records[key]) for key, order in self.orders.items()}

    def result(self, lang: str = "en") -> R:
        return self.kind(self.samples(), self.setup, lang)


def _sample(order: Order, records: Sequence[Record]) -> Sample:
    sample = take_sample(order, records)
    if order.measures != _MEASURES or not sample.games:
        return sample
    return replace(sample, columns=sample.columns | dict(_moves(sample, records[: sample.games])))


def _moves(sample: Sample, records: Sequence[Record]) -> Iterator[tuple[str, np.ndarray]]:
    """Every kind counts here, even those that a player cannot avoid, such as yielding."""
    for at, kind in enumerate(sample.study.kinds):
        made = [any(seat.moves[at] for seat in record.seats) for record in records]
        yield f"move:{kind}", np.array([made, [1] * len(made)], float)
