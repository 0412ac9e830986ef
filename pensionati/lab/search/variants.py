"""Variants as sets of changes, with no knowledge of the game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

Variant = frozenset[tuple[str, int]]
"""For each thing that is changed, its name and the place of its value among those on offer."""


class Choice(NamedTuple):
    """One thing that may change."""

    settings: int
    ordered: bool
    """Whether neighbouring values are alike, as numbers are."""
    below: int = 0
    """How many of the ordered values come before the unchanged one."""

    def rank(self, setting: int | None) -> int:
        """A value's place among them all. None is the unchanged one."""
        return self.below if setting is None else setting + (setting >= self.below)


def parts(variant: Variant) -> list[Variant]:
    """The variant with each of its changes taken back."""
    return [variant - {change} for change in sorted(variant)]


def neighbours(variant: Variant, choices: Mapping[str, Choice], most: int) -> Iterator[Variant]:
    """All that are one change away, and have at most so many changes."""
    yield from parts(variant)
    settings = dict(variant)
    for name, choice in choices.items():
        if name in settings or len(variant) < most:
            others = (at for at in range(choice.settings) if at != settings.get(name))
            yield from (frozenset((settings | {name: at}).items()) for at in others)
