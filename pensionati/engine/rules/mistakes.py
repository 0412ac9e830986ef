"""Warnings about a house rule that will run, but not as its author meant."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator
from weakref import WeakValueDictionary

from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.rules.house_rule import HOOKS, HouseRule
from pensionati.engine.rules.versions import chance_used, is_snapshot
from pensionati.engine.rules.versions.bytecode import is_own_class, is_own_function, usage_of
from pensionati.engine.rules.versions.inventory import inventory_of, members_of
from pensionati.words import Text, nearest, warn

_ASKED: dict[type, tuple[str, ...]] = {
    HouseRule: HOOKS,
    MoveKind: tuple(name for name in vars(MoveKind) if not name.startswith("_")),
}

_told: WeakValueDictionary[tuple[int, str], HouseRule] = WeakValueDictionary()


def warn_of_unused_methods(rules: Iterable[HouseRule]) -> None:
    for rule in _not_yet_told(rules, "unused"):
        for text in _unused(rule):
            warn(text)


def warn_of_chance(rules: Iterable[HouseRule]) -> None:
    for rule in _not_yet_told(rules, "chance"):
        if source := chance_used(rule):
            warn(Text("house.own_chance", name=rule.name, source=source))


def _not_yet_told(rules: Iterable[HouseRule], about: str) -> Iterator[HouseRule]:
    """Rules are copied at every change of an option, and once is enough."""
    for rule in rules:
        if (id(rule), about) not in _told and is_own_class(type(rule)) and not is_snapshot(rule):
            _told[id(rule), about] = rule
            yield rule


def _unused(rule: HouseRule) -> Iterator[Text]:
    """The methods, of a rule and of its kinds of move, that look like hooks and nothing calls."""
    code = inventory_of(rule).code
    named = {
        name for it in code if not isinstance(it, type) for name in usage_of(it.__code__).names
    }
    for kind in code:
        if not isinstance(kind, type) or not issubclass(kind, HouseRule | MoveKind):
            continue
        known = [name for base in _ASKED if issubclass(kind, base) for name in _ASKED[base]]
        for name, member in members_of(kind).items():
            if name.startswith("_") or name in (*named, *known) or hasattr(HouseRule, name):
                continue
            is_method = is_own_function(member)
            if not is_method and issubclass(kind, HouseRule):
                continue  # A parameter's default.
            values = {"name": rule.name, "owner": kind.__name__, "method": name}
            if guess := nearest(name, known):
                yield Text("house.misspelt", guess=guess, **values)
            elif is_method and {"position", "draft"} & {*inspect.signature(member).parameters}:
                yield Text("house.not_a_hook", hooks=known, **values)
