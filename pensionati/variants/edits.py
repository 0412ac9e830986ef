"""Finding the newest code of a house rule, and giving it the settings that the old code had."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pensionati.engine.moves.questions import Question
from pensionati.engine.rules.house_rule import DEFINED, HouseRule
from pensionati.engine.rules.versions import fingerprint
from pensionati.engine.rules.versions.bytecode import is_own_class, is_own_function
from pensionati.engine.rules.versions.objects import COPY_OF, state_of


def original_class(rule: HouseRule | type[HouseRule]) -> type[HouseRule]:
    """A rule's class as its cell defined it, even if the rule is a snapshot."""
    kind = rule if isinstance(rule, type) else type(rule)
    original: type[HouseRule] = vars(kind).get(COPY_OF, kind)
    return original


def redefinitions(kind: type[HouseRule]) -> Iterator[type[HouseRule]]:
    """Whatever house rule now has this class's name, in the notebook or module that defined it."""
    if is_own_class(kind):
        methods = (it.answer if isinstance(it, Question) else it for it in vars(kind).values())
        places = [method.__globals__ for method in methods if is_own_function(method)]
        for place in (*places[:1], getattr(sys.modules.get(kind.__module__), "__dict__", {})):
            yield from _named(kind.__qualname__, place)


def in_the_notebook(name: str) -> Iterator[type[HouseRule]]:
    """The house rule of this name that a cell has defined, if one has."""
    return _named(name, vars(sys.modules["__main__"]))


def is_no_longer_a_rule(name: str) -> bool:
    """Whether a cell has given this name to a class of another kind."""
    found = vars(sys.modules["__main__"]).get(name)
    return isinstance(found, type) and not issubclass(found, HouseRule)


def _named(name: str, namespace: dict[str, Any]) -> Iterator[type[HouseRule]]:
    first, *rest = name.split(".")
    found = namespace.get(first)
    for part in rest:
        found = getattr(found, "__dict__", {}).get(part)
    if isinstance(found, type) and issubclass(found, HouseRule) and found.__qualname__ == name:
        yield found


def when_defined(kind: type[HouseRule]) -> int:
    return int(getattr(kind, DEFINED))


def arguments_held(rule: HouseRule) -> dict[str, Any]:
    """What a rule was called with, as far as it keeps that under the same name or ``_name``."""
    state = state_of(rule)
    return {
        name: state[kept]
        for name in inspect.signature(type(rule)).parameters
        for kept in (f"_{name}", name)
        if kept in state
    }


def remade(rule: HouseRule, kind: type[HouseRule]) -> HouseRule:
    """A rule of an edited class, with the settings of the old one.

    A setting that was at its default takes the new default. Raises what the class raises.
    """
    if type(rule) is kind:
        return rule
    old, new = (inspect.signature(it).parameters for it in (type(rule), kind))
    held = arguments_held(rule)
    chosen = {
        name: value
        for name, value in held.items()
        if name in new
        and (new[name].default is inspect.Parameter.empty or not _same(value, _default(rule, name)))
    }
    needed = (name for name, it in old.items() if it.default is it.empty)
    if any(name not in held and name in new for name in needed):
        # It keeps an argument under another name, so its constructor cannot be called again.
        made, fresh = object.__new__(kind), {}
    else:
        made, fresh = kind(**chosen), state_of(type(rule)(**held))
    # What the old constructor would not have made was set afterwards, or by such an argument.
    for name, value in state_of(rule).items():
        if name not in fresh or not _same(value, fresh[name]):
            object.__setattr__(made, name, value)
    return made


def _default(rule: HouseRule, name: str) -> object:
    with suppress(AttributeError, KeyError, TypeError):
        return rule.__dataclass_fields__[name].default_factory()  # type: ignore[attr-defined]
    return inspect.signature(type(rule)).parameters[name].default


def _same(one: object, other: object) -> bool:
    return fingerprint(one) == fingerprint(other)
