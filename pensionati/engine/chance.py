"""Where draws and random losses come from.

Applying a move asks one source for each. A seed, a replay and a search are different sources.
"""

from __future__ import annotations

import hashlib
import secrets
import struct
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from pensionati.engine.checks import whole_number

T = TypeVar("T")

MAX_SEED = 2**128
_BLOCK = 64


class Chance(Protocol):
    def choice(self, options: Sequence[T], /) -> T:
        """One of the options, all equally likely. A ``random.Random`` will do."""


class Seeded:
    """The n-th answer depends on the seed and n alone, so history need only keep the count.

    The numbers are cut from a hash, because Python's own generator may change between versions.
    """

    __slots__ = ("_block", "_numbers", "count", "seed")

    def __init__(self, seed: int, count: int = 0) -> None:
        self.seed, self.count = seed, count
        self._block = -1
        self._numbers: tuple[int, ...] = ()

    def choice(self, options: Sequence[T], /) -> T:
        count = self.count
        self.count = count + 1
        if count // _BLOCK != self._block:
            self._block = count // _BLOCK
            digest = hashlib.shake_128(b"%d/%d" % (self.seed, self._block)).digest(4 * _BLOCK)
            self._numbers = struct.unpack(f">{_BLOCK}I", digest)
        return options[self._numbers[count % _BLOCK] % len(options)]


class Replayed:
    """Gives recorded answers again where they are still possible, and otherwise asks a source."""

    def __init__(self, answers: Iterable[object], otherwise: Chance) -> None:
        self._answers = list(answers)
        self._otherwise = otherwise

    def choice(self, options: Sequence[T], /) -> T:
        # Always asked, so that a seeded source stays in step with the game that was recorded.
        fresh = self._otherwise.choice(options)
        for answer in self._answers:
            if answer in options:
                self._answers.remove(answer)
                return options[options.index(answer)]
        return fresh


def check_seed(seed: object) -> int:
    """The seed as an int; for None, a fresh one that is short enough to write down."""
    if seed is None:
        return secrets.randbelow(10**9)
    return whole_number(seed, -MAX_SEED, MAX_SEED, "seed")
