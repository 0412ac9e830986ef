"""The single changes to try. Nothing here says which change is good for which problem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.files.house_rules import arguments_of
from pensionati.lab.search.space import MayChange, Space
from pensionati.variants import SHIPPED, Bicycles
from pensionati.variants.ideas.poorest_first import PoorestFirst
from pensionati.variants.ideas.toll import Toll
from pensionati.words import PensionatiError, Text

_LEFT_ALONE = ("max_rounds", "hands_visible")
"""The one only cuts games short, and the other changes no move."""
_STEPS = {"ride_factor": (-1, 1, 3), "min_hand": (-3, 3)}
_BONUS_STEPS = (-1, 1, 2, 4)
"""In the average money of a tile."""
_HOUSE_RULES = (*(rule for rule in SHIPPED if rule is not Bicycles), Toll, PoorestFirst)
"""Those that are short, and need no new tiles."""


class Candidate(NamedTuple):
    rules: Rules
    text: Text


def candidates(rules: Rules, may_change: MayChange | None = None) -> list[Candidate]:
    """Each change alone: those that a designer offers, or else the usual ones."""
    if may_change is not None:
        return list(_singly(Space(rules, may_change)))
    found: dict[str, Candidate] = {}
    for name, value in _usual_changes(rules):
        with suppress(PensionatiError):  # It is out of range, clashes, or changes nothing.
            for candidate in _singly(Space(rules, {name: [value]})):
                found.setdefault(candidate.rules.fingerprint, candidate)
    return list(found.values())


def _singly(space: Space) -> Iterator[Candidate]:
    for changes in space.changes.values():
        yield from (Candidate(change.make(space.rules), change.text) for change in changes)


def _usual_changes(rules: Rules) -> Iterator[tuple[str, object]]:
    for name in OPTIONS:
        if name not in _LEFT_ALONE:
            yield from ((name, value) for value in _other_values(rules, name))
    for rule in rules.house_rules:
        for key, value in arguments_of(rule).items():
            if type(value) is int:
                yield from ((f"{rule.name}.{key}", it) for it in (value // 2, value * 2 or 1))
    for action, count in Counter(tile.action for tile in rules.deck).items():
        yield from ((f"{action}_tiles", it) for it in (count // 2, count * 2) if it)
    for vehicle, count in Counter(tile.vehicle for tile in rules.deck).items():
        if vehicle != "car":
            yield f"{vehicle}_vehicles", count * 2
    # A rule that is in force is tried switched off.
    for rule in (*rules.house_rules, *(kind() for kind in _HOUSE_RULES)):
        yield "house_rules", rule


def _other_values(rules: Rules, name: str) -> list[object]:
    values, now = OPTIONS[name].values, getattr(rules, name)
    if not isinstance(values, range):
        return list(values)
    steps: tuple[int, ...] = _STEPS.get(name, (-1, 1))
    if name == "arrival_bonus":
        tile = max(10, round(round(fmean(tile.money for tile in rules.deck)), -1))
        steps = tuple(tile * step for step in _BONUS_STEPS)
    return [min(max(now + step, values[0]), values[-1]) for step in steps]
