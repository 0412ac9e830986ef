"""Taking Python's objects apart: their state, their classes' members, and what they wrap."""

from __future__ import annotations

import dataclasses
from enum import Enum
from functools import cached_property, partial
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any, cast

from pensionati.engine.docstrings import own_docstring
from pensionati.engine.rules.versions.bytecode import (
    in_the_kit,
    is_own_class,
    is_own_function,
    is_own_module,
)
from pensionati.engine.state.parts import Part

COPY_OF = "__copy_of__"
"""On a class that ``snapshot`` made: the one that it copies. On a module, that one’s name."""
IMPORTED = "__imported__"
"""Among a copied function's builtins: the copies of the modules that it imports, by name."""

PLAIN = (type(None), bool, int, float, complex, str, bytes)


def is_users(module: ModuleType) -> bool:
    return COPY_OF in vars(module) or is_own_module(module)


def has_state(value: object) -> bool:
    """Whether an object is fully told by its class and its attributes."""
    kind = type(value)
    if any(not is_own_class(base) and not _is_plain_base(base) for base in kind.__mro__):
        return False
    return is_own_class(kind) or dataclasses.is_dataclass(kind) or _is_plain_base(kind, alone=True)


def _is_plain_base(kind: type, *, alone: bool = False) -> bool:
    if kind.__name__ == "SimpleNamespace":
        return True
    if in_the_kit(kind.__module__):
        names = {base.__name__ for base in kind.__mro__}
        return not alone or not names.isdisjoint({"HouseRule", "MoveKind"})
    return not alone and (kind is object or kind.__module__ in ("abc", "typing"))


def state_of(value: object) -> dict[str, Any]:
    """An object's attributes, less those that a cached_property will work out again."""
    kind = type(value)
    state = dict(getattr(value, "__dict__", ()))
    for base in kind.__mro__:
        slots = vars(base).get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            if not name.startswith("__") and hasattr(value, name):
                state[name] = getattr(value, name)
    return {
        name: item
        for name, item in state.items()
        if not isinstance(getattr(kind, name, None), cached_property)
    }


def bases_of(kind: type) -> list[type]:
    """A class's bases. Those of a snapshot's class stand for the bases of its original."""
    original = vars(kind).get(COPY_OF)
    if original is None:
        return list(kind.__bases__)
    copies = {vars(base).get(COPY_OF): base for base in kind.__bases__}
    return [copies.get(base, base) for base in bases_of(original)]


def members_of(kind: type) -> dict[str, Any]:
    """The methods and constants that a class's author wrote."""
    members: dict[str, Any] = {}
    for name, member in vars(kind).items():
        if name == "__doc__":
            if written := own_docstring(kind):
                members[name] = written
        elif name.startswith("__") and name.endswith("__"):
            if is_own_function(member) and not name.startswith("__annotate"):
                members[name] = member
        elif inner_callables(member) is not None or isinstance(member, FunctionType | Part):
            members[name] = member
        elif not hasattr(type(member), "__get__") and not name.startswith("_abc_"):
            is_enum_detail = issubclass(kind, Enum) and name.startswith("_")
            if not is_enum_detail:
                members[name] = member
    return members


def inner_callables(value: Any) -> list[object] | None:
    """What a property, a partial, a bound method or a decorator wraps. None for anything else."""
    if isinstance(value, property):
        return [value.fget, value.fset]
    if isinstance(value, cached_property):
        return [value.func]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if callable(value) and not isinstance(value, type) and not is_own_function(value):
        wrapped = getattr(value, "__dict__", {}).get("__wrapped__")
        return [wrapped] if is_own_function(wrapped) else None
    return None


def builtins_of(function: FunctionType) -> dict[str, Any]:
    found: dict[str, Any] = cast(Any, function).__builtins__
    return found


def closure_of(function: object) -> dict[str, CellType]:
    if not isinstance(function, FunctionType):
        return {}
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
