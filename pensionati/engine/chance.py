"""Where draws and random losses come from.

Applying a move asks one source for each. A seed, a replay and a search are different sources.
"""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from pensionati.engine.checks import whole_number

T = TypeVar("T")

MAX_SEED = 2**128
_MASK = 2**64 - 1


class Chance(Protocol):
    def choice(self, options: Sequence[T], /) -> T:
        """One of the options, all equally likely. A ``random.Random`` will do."""


class Seeded:
    """The n-th answer depends on the seed and n alone, so history need only keep the count.

    It is the SplitMix64 generator, written out because Python's own may change between versions.
    """

    __slots__ = ("_key", "count")

    def __init__(self, seed: int, count: int = 0) -> None:
        digest = hashlib.blake2b(str(seed).encode(), digest_size=8).digest()
        self._key = int.from_bytes(digest, "big")
        self.count = count

    def choice(self, options: Sequence[T], /) -> T:
        self.count = count = self.count + 1
        z = (self._key + count * 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
        return options[(z ^ (z >> 31)) % len(options)]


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
