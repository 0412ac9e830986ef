"""Chance that treats two lines of play as nearly alike as is fair, so that they can be compared."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class SharedLuck:
    """Each option is as likely as the next, but bags that differ give tiles of the same money.

    A turn's n-th draw takes the money at the same place in the bag's order from poor to rich, and
    the same tile with that money if both bags have it. ``money`` is that of each tile, by its id.
    """

    def __init__(self, seed: int, money: Mapping[int, int]) -> None:
        self._seed, self._money = seed, money
        self.begin_turn(0)

    def begin_turn(self, number: int) -> None:
        self._rng = Random(self._seed << 20 | number)

    def choice(self, options: Sequence[T], /) -> T:
        place, salt = int(self._rng.random() * len(options)), self._rng.getrandbits(60)
        ids: Sequence[Any] = options
        are_tiles = all(type(id) is int and id in self._money for id in ids)
        if not are_tiles or len(set(ids)) < len(ids):
            return options[place]
        money = sorted(map(self._money.__getitem__, ids))[place]
        alike = [at for at, id in enumerate(ids) if self._money[id] == money]
        return options[min(alike, key=lambda at: _mixed(salt + ids[at]))]


def _mixed(number: int) -> int:
    """A number that looks unrelated to those of its neighbours, by two rounds of multiplying."""
    number = number * 0x9E3779B97F4A7C15 % 2**64
    return (number ^ number >> 32) * 0xD6E8FEB86659FD93 % 2**64
