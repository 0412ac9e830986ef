"""The same question, with bots that have taught themselves each set of rules."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.running.plan import make_plan
from pensionati.lab.training.by_name import trained
from pensionati.lab.training.training import training_for

if TYPE_CHECKING:
    from pensionati.bots import Bot
    from pensionati.engine.rules.rules import Rules
    from pensionati.lab.answers.answer import Key

SETTING = "PENSIONATI_SECOND_OPINION"
"""If this environment variable is ``untrained``, the bots keep the weights that the kit ships."""


def with_trained(order: SampleOrder, replaced: str = "planner") -> SampleOrder:
    """The same games, with trained bots in the seats of the bot of that name."""
    plan = order.plan
    if replaced not in plan.names:
        return order
    bot = _trained_bot(plan.rules, len(plan.bots))
    bots = [bot if name == replaced else it for name, it in zip(plan.names, plan.bots, strict=True)]
    return order._replace(plan=make_plan(plan.rules, bots, plan.seed))


def all_with_trained(orders: Mapping[Key, SampleOrder]) -> dict[Key, SampleOrder]:
    """They take the planners' seats, or if no planner plays, those of the first bot named."""
    names = [name for order in orders.values() for name in order.plan.names]
    replaced = "planner" if "planner" in names else names[0]
    return {key: with_trained(order, replaced) for key, order in orders.items()}


def _trained_bot(rules: Rules, players: int) -> Bot:
    if os.environ.get(SETTING, "").strip().lower() != "untrained":
        return trained
    training = training_for(rules, players, 0, 0)
    training.play(1, lambda: None, lambda: True)
    return training.bot()
