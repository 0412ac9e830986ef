"""What a healthy game measures. These are judgements, and a designer may set others."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import TypeAlias

from pensionati.lab.measures.measures import COUNTS, FAMILIES, family_of
from pensionati.words import InputError, Text, did_you_mean, quote

Range: TypeAlias = tuple[float | None, float | None]
"""The least and the most that is healthy. None is no limit."""
Limits: TypeAlias = Mapping[str, Sequence[float | None]]

_LEEWAY = 0.1


def healthy(measure: str, players: int, own: Limits | None = None) -> Range | None:
    """The range for a measure, or None where neither more nor less is better."""
    even = 1 / players
    fair = even - _LEEWAY, even + _LEEWAY
    usual: Limits = {
        "unfinished": (None, 0.05),
        "rounds": (6, 14),
        "arriver_wins": (even, 0.9),
        "bot:camper": (None, even),
        "bot:racer": (None, even),
        "bot:random": (None, even / 2),
        "seat": fair,
        "colour": fair,
        "early_victim": (even / 2, None),
        "stuck": (None, 0.1),
        "idle": (None, 0.5),
        "lead_changes": (1, None),
        "move": (1 / 3, None),
        "tile": (0.05, None),
    }
    for limits in (own or {}, usual):
        for name in (measure, family_of(measure)):
            if name in limits:
                low, high = limits[name]
                return low, high
    return None


def check_limits(given: object, measures: Sequence[str]) -> dict[str, list[float | None]]:
    """A designer's own ranges as plain data, each for one of the measures or its family."""
    if not isinstance(given, Mapping):
        raise InputError(Text("verdict.error.limits", value=quote(given)))
    families = set(map(family_of, measures))
    known = [*dict.fromkeys([*(family for family in FAMILIES if family in families), *measures])]
    for name in given:
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(Text("verdict.error.measure", name=quote(name), hint=hint))
    return {name: _check_range(name, ends) for name, ends in given.items()}


def _check_range(name: str, ends: object) -> list[float | None]:
    count = family_of(name) in COUNTS
    if isinstance(ends, list | tuple) and len(ends) == 2:
        top, given = 1e9 if count else 1, [end for end in ends if end is not None]
        numbers = [float(x) for x in given if isinstance(x, Real) and not isinstance(x, bool)]
        whole = given and len(numbers) == len(given) and numbers == sorted(numbers)
        if whole and all(math.isfinite(number) and 0 <= number <= top for number in numbers):
            return [None if end is None else float(end) for end in ends]
    key = "verdict.error.range_count" if count else "verdict.error.range_share"
    raise InputError(Text(key, name=name, value=quote(ends)))
