"""What a healthy game measures. These are judgements, and a designer may set others."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from pensionati.engine.checks import is_number
from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.lab.measures.measures import (
    DECLARED,
    Range,
    declaration,
    family_of,
    is_among,
    usual_range,
)
from pensionati.lab.measures.naming import current_name
from pensionati.words import InputError, Text, did_you_mean, quote

__all__ = ["Limits", "Range", "check_limits", "count_sides", "healthy"]

Limits: TypeAlias = Mapping[str, Sequence[float | None]]


def healthy(
    measure: str, players: int, own: Limits | None = None, sides: int | None = None
) -> Range | None:
    """The range for a measure, or None where neither more nor less is better."""
    for name in (measure, family_of(measure)):
        if own and name in own and is_among(measure, [name]):
            low, high = own[name]
            return low, high
    return usual_range(measure, players, sides or players)


def count_sides(rules: Rules, players: int) -> int:
    """How many sides play: fewer than the players if some are allies."""
    if rules.referee.missing or not rules.house_rules:
        return players
    start = Game(rules, players=players, seed=0).start.position
    return len({frozenset((colour, *start.allies(colour))) for colour in start.players})


def check_limits(given: object, measures: Sequence[str]) -> dict[str, list[float | None]]:
    """A designer's own ranges as plain data, each for one of the measures or its family."""
    if not isinstance(given, Mapping):
        raise InputError(Text("verdict.error.limits", value=quote(given)))
    families = set(map(family_of, measures))
    known = [*dict.fromkeys([*(family for family in DECLARED if family in families), *measures])]
    given = {name if name in known else current_name(name): it for name, it in given.items()}
    for name in given:
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(Text("verdict.error.measure", name=quote(name), hint=hint))
    return {name: _check_range(name, ends) for name, ends in given.items()}


def _check_range(name: str, ends: object) -> list[float | None]:
    family = declaration(name)
    count = not family or family.statistic != "share"
    bottom = 0 if family else -1e9
    if isinstance(ends, list | tuple) and len(ends) == 2:
        top, given = 1e9 if count else 1, [end for end in ends if end is not None]
        numbers = [float(x) for x in given if is_number(x)]
        whole = given and len(numbers) == len(given) and numbers == sorted(numbers)
        if whole and all(math.isfinite(number) and bottom <= number <= top for number in numbers):
            return [None if end is None else float(end) for end in ends]
    key = "verdict.error.range_count" if count else "verdict.error.range_share"
    raise InputError(Text(key, name=name, value=quote(ends)))
