"""What a designer asks of a game: a range for each of some figures."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from numbers import Real
from typing import NamedTuple, TypeAlias

from pensionati.bots import BOTS
from pensionati.engine.checks import one_of
from pensionati.words import InputError, Text, quote

Wishes: TypeAlias = Mapping[str, Sequence[float | None]]

USUAL: Wishes = {
    "arrivals": (0.98, None),
    "rounds": (6, 14),
    "seats": (-0.03, 0.03),
    "arriver_wins": (0.35, 0.65),
    "moves": (1 / 3, None),
    "camper": (None, 0),
    "racer": (None, 0),
}
"""The targets that ``preset("balanced")`` was found with."""

ALL_MOVES = "moves"

_SHARE, _LEAD, _COUNT = (0, 1), (-1, 1), (0, 1000)
_SCALES = {
    "arrivals": _SHARE,
    "rounds": _COUNT,
    "seats": _LEAD,
    "arriver_wins": _SHARE,
    ALL_MOVES: _SHARE,
    "muggings": _COUNT,
}


class Target(NamedTuple):
    """For ``seats`` and for a bot, the ends are counted from a fair share of the wins."""

    name: str
    low: float
    high: float

    @property
    def about_wins(self) -> bool:
        return self.name == "seats" or self.name in BOTS

    @property
    def measure(self) -> str:
        return f"bot:{self.name}" if self.name in BOTS else self.name

    def guest(self, bots: Collection[str]) -> str | None:
        """The bot that must be put in among these, if the target is about one that is absent."""
        return self.name if self.name in BOTS and self.name not in bots else None

    def plain(self) -> list[object]:
        return [self.name, [end if math.isfinite(end) else None for end in (self.low, self.high)]]


def read_targets(
    wishes: Wishes | None, kinds: Collection[str], bots: Collection[str]
) -> tuple[Target, ...]:
    """Check a designer's targets, given the kinds of move that there are and who will play.

    >>> read_targets({"rounds": (None, 12)}, ["walk"], ["racer", "racer"])
    (Target(name='rounds', low=-inf, high=12.0),)
    """
    if wishes is None:
        wishes = {name: ends for name, ends in USUAL.items() if {name} != set(bots)}
    if not isinstance(wishes, Mapping) or not wishes:
        raise InputError(Text("mend.bad.targets", value=quote(wishes)))
    scales = _SCALES | dict.fromkeys(BOTS, _LEAD) | {f"move:{kind}": _SHARE for kind in kinds}
    names = [one_of(name, list(scales), Text("mend.bad.a_target")) for name in wishes]
    for name in names:
        if {name} == set(bots):
            raise InputError(Text("mend.bad.only_bot", bot=name))
    return tuple(_target(name, wishes[name], scales[name]) for name in names)


def _target(name: str, ends: object, scale: tuple[int, int]) -> Target:
    if not isinstance(ends, list | tuple) or len(ends) != 2 or all(end is None for end in ends):
        raise InputError(Text("mend.bad.range", name=name, value=quote(ends)))
    for end in ends:
        number = isinstance(end, Real) and not isinstance(end, bool)
        if end is not None and not (number and scale[0] <= end <= scale[1]):
            key = {_SHARE: "share", _LEAD: "lead", _COUNT: "count"}[scale]
            raise InputError(Text(f"mend.bad.{key}", name=name, value=quote(end), most=scale[1]))
    low = -math.inf if ends[0] is None else float(ends[0])
    high = math.inf if ends[1] is None else float(ends[1])
    if low > high:
        raise InputError(Text("mend.bad.backwards", name=name, value=quote(ends)))
    return Target(name, low, high)
