"""Whether a rule makes the planner work many times as hard."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from cProfile import Profile
from random import Random

from pensionati.bots import BOTS
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.words import HouseRuleError, Text

_DECISIONS = 3
_MANY_TIMES = 8
_FEW_CALLS = 10_000
"""A decision that is plain without the rule counts as so many, lest any work seem a lot."""


def slows_the_planner(
    positions: Sequence[Position], others: Rules, tick: Callable[[], object]
) -> Text | None:
    """Compares a few of these decisions with the same ones under the other rules alone."""
    acting = sorted((it for it in positions if it.phase == "act"), key=lambda it: it.tiles_used)
    if len(acting) < _DECISIONS:
        return None
    work = []
    try:
        for position in acting[:_DECISIONS]:
            tick()
            work.append((_calls(position), _calls(position.under(others))))
    except (HouseRuleError, ValueError):  # Another rule relies on this one, or a profiler is on.
        return None
    with_rule, without = map(sum, zip(*work, strict=True))
    times = round(with_rule / max(without, _DECISIONS * _FEW_CALLS))
    return Text("check.effect.slow", n=_DECISIONS, times=times) if times >= _MANY_TIMES else None


def _calls(position: Position) -> int:
    """Calls are counted, and not seconds, so that a busy machine gives the same report."""
    view = position.view()
    BOTS["planner"](view, Random(1))  # This fills its tables, which is done once in a playtest.
    with Profile() as profile:
        BOTS["planner"](view, Random(0))
    return sum(entry.callcount for entry in profile.getstats())
