"""What a designer asks of a game: a range for each of some figures."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from pensionati.engine.checks import is_number
from pensionati.engine.rules.rules import Rules
from pensionati.lab.measures.measures import chosen_kinds, declaration, family_of
from pensionati.lab.measures.naming import current_name, find_measure, find_measures
from pensionati.lab.measures.own import LARGEST_VALUE
from pensionati.lab.training.by_name import NAMED_BOTS
from pensionati.words import InputError, Text, did_you_mean, quote

Ranges: TypeAlias = Mapping[Any, Sequence[float | None]]
"""By the name of a measure, or by a designer's function of a finished game."""
Targets: TypeAlias = Ranges | Callable[[int], Ranges] | None
"""A function gives them for a number of players."""

USUAL: Ranges = {
    "arrivals": (0.98, None),
    "rounds": (6, 14),
    "seats": (-0.03, 0.03),
    "arriver_wins": (0.35, 0.65),
    "with_robbery": (2 / 3, None),
    "winner_half_way": (0.8, None),
    "moves": (1 / 3, None),
    "camper": (None, 0),
    "racer": (None, 0),
}

EXPLOIT, WITHOUT = "exploit", "without"
"""The wins of the best strategy that ``find_exploit`` finds, and of a player forbidden a move."""

_SCALES: dict[str, tuple[float, float]] = {
    "share": (0, 1),
    "lead": (-1, 1),
    "count": (0, 1000),
    "number": (-LARGEST_VALUE, LARGEST_VALUE),
}


class Target(NamedTuple):
    name: str
    """As the designer wrote it."""
    measure: str
    """A measure, a family of them, ``exploit``, or such as ``without:mug``."""
    low: float
    high: float

    @property
    def about_wins(self) -> bool:
        """Whether its ends are counted from a fair share of the wins."""
        return self.name in ("seats", EXPLOIT, *NAMED_BOTS) or bool(self.forbidden)

    @property
    def forbidden(self) -> str | None:
        family, _, kind = self.measure.partition(":")
        return kind if family == WITHOUT and kind else None

    @property
    def scale(self) -> str:
        if self.about_wins:
            return "lead"
        if not (family := declaration(self.measure)) or family.name == "money":
            return "number"
        return "share" if family.statistic == "share" else "count"

    def guest(self, bots: Collection[str]) -> str | None:
        """Names the games of its own that the target needs, if these bots' games will not do."""
        family, _, bot = self.measure.partition(":")
        if family == "bot" and bot:
            return None if bot in bots else bot
        return self.measure if self.measure == EXPLOIT or self.forbidden else None

    def plain(self) -> list[object]:
        ends = [end if math.isfinite(end) else None for end in (self.low, self.high)]
        return [str(self.name), ends]


def read_targets(given: Targets, rules: Sequence[Rules], bots: Sequence[str]) -> tuple[Target, ...]:
    """Check a designer's targets, given the rules that may be played and who will play.

    >>> read_targets({"camper": (None, 0.05)}, [Rules()], ["racer", "racer"])
    (Target(name='camper', measure='bot:camper', low=-inf, high=0.05),)
    """
    ranges = given(len(bots)) if callable(given) else given
    if given is None:
        ranges = {name: ends for name, ends in USUAL.items() if {name} != set(bots)}
    if not isinstance(ranges, Mapping) or not ranges:
        raise InputError(Text("mend.bad.targets", value=quote(ranges)))
    find_measures([name for name in ranges if callable(name)])  # No two may share a name.
    targets = []
    for name, ends in ranges.items():
        measure = _measure(name, rules, bots)
        if {measure} == {f"bot:{bot}" for bot in bots}:
            raise InputError(Text("mend.bad.only_bot", bot=bots[0]))
        targets.append(_target(name.strip() if isinstance(name, str) else measure, measure, ends))
    return tuple(targets)


def saved_targets(plain: Sequence[Any], *, median: bool) -> tuple[Target, ...]:
    """From ``Target.plain``. With ``median``, they are from when ``rounds`` meant the median."""
    targets = []
    for name, ends in plain:
        if not isinstance(name, str):
            raise InputError(Text("mend.bad.targets", value=quote(name)))
        measure = "median_rounds" if median and name == "rounds" else current_name(name)
        targets.append(_target(name, measure, ends))
    return tuple(targets)


def _measure(name: object, rules: Sequence[Rules], bots: Sequence[str]) -> str:
    if isinstance(name, str) and name.strip() == EXPLOIT:
        return EXPLOIT
    if isinstance(name, str) and family_of(name.strip()) == WITHOUT:
        known = [f"{WITHOUT}:{kind}" for it in rules for kind in chosen_kinds(it)]
        if name.strip() in known:
            return name.strip()
        hint = did_you_mean(name, known)
        raise InputError(Text("measure.error.unknown", name=quote(name), hint=hint))
    measure = find_measure(name, *rules, bots=[*bots, *NAMED_BOTS], families=True)
    if callable(name) and measure in ("seats", "moves", EXPLOIT, *NAMED_BOTS):
        raise InputError(Text("measure.error.taken", name=str(measure)))
    return measure


def _target(name: str, measure: str, ends: object) -> Target:
    if not isinstance(ends, list | tuple) or len(ends) != 2 or all(end is None for end in ends):
        raise InputError(Text("mend.bad.range", name=name, value=quote(ends)))
    scale = Target(name, measure, 0, 0).scale
    least, most = _SCALES[scale]
    for end in ends:
        if end is not None and not (is_number(end) and least <= end <= most):
            raise InputError(Text(f"mend.bad.{scale}", name=name, value=quote(end), most=most))
    low = -math.inf if ends[0] is None else float(ends[0])
    high = math.inf if ends[1] is None else float(ends[1])
    if low > high:
        raise InputError(Text("mend.bad.backwards", name=name, value=quote(ends)))
    return Target(name, measure, low, high)
