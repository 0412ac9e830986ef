"""Whether two processes run the same code of the kit's own.

A worker imports the kit from disk. The kernel may hold something else: a file that has been edited
since, a module reloaded while others still refer to the old one, or a constant set by hand.
"""

from __future__ import annotations

import hashlib
import importlib
import pkgutil
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from types import FunctionType

from pensionati.engine.rules.versions.bytecode import digest_of, in_the_kit, is_own_function

GAME_CODE = (
    *("town", "engine", "variants", "paths", "bots"),
    *("lab.running.plan", "lab.running.playing", "lab.studies.record", "lab.studies.muggings"),
    "lab.restricted_play",
)
"""The packages and modules that settle a game and its record."""
MEASURING_CODE = ("lab.measures",)

_MEASURED_IN_PLAY = [f"lab.measures.{it}" for it in ("measures", "facts", "observing", "own")]
_PLAYING = tuple(f"pensionati.{name}" for name in (*GAME_CODE, *_MEASURED_IN_PLAY))
_PLAIN = (bool, int, float, str, bytes, range, type(None))

_code_digest = lru_cache(maxsize=4096)(digest_of)


def playing_modules() -> list[str]:
    """The kit's loaded modules that have a part in playing or measuring a game."""
    return sorted(name for name in list(sys.modules) if name.startswith(_PLAYING))


def kit_digests() -> dict[str, str]:
    """A digest of each of those modules, as it is in this process's memory."""
    reader = _Reader()
    return {name: reader.module(name) for name in playing_modules()}


def digest_of_code(parts: Iterable[str]) -> str:
    """One digest of some of the kit's packages, whichever of their modules were loaded before."""
    reader = _Reader()
    return _digest([reader.module(name) for part in parts for name in _load(f"pensionati.{part}")])


@cache
def _load(name: str) -> list[str]:
    """Import a module or a whole package, and name all that it is made of."""
    inside = pkgutil.iter_modules(getattr(importlib.import_module(name), "__path__", []))
    return [name, *(module for it in inside for module in _load(f"{name}.{it.name}"))]


def modules_that_differ(digests: Mapping[str, str]) -> list[str]:
    """Those of another process's modules that this one has otherwise, or cannot import."""
    for name in digests:
        with suppress(Exception):
            importlib.import_module(name)
    own = kit_digests()
    return [name for name, digest in digests.items() if own.get(name) != digest]


class _Reader:
    def __init__(self) -> None:
        self._classes: dict[type, str] = {}

    def module(self, name: str) -> str:
        members = vars(sys.modules[name]).copy()
        return _digest(sorted((k, self._value(it)) for k, it in members.items() if _counts(k, it)))

    def _value(self, value: object) -> object:
        if type(value) in _PLAIN:
            return value
        if isinstance(value, FunctionType):
            # A library may be of another version on a cluster, and that does no harm.
            ours = in_the_kit(value.__globals__.get("__name__")) or is_own_function(value)
            return ours and (_code_digest(value.__code__), self._value(value.__defaults__))
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, tuple | list):
            return [self._value(item) for item in value]
        if isinstance(value, dict):
            return sorted(repr(self._value(item)) for item in value.copy().items())
        if isinstance(value, set | frozenset):
            return sorted(repr(self._value(item)) for item in value)
        if inner := _wrapped(value):
            return self._value(inner)
        return self._class(type(value))

    def _class(self, kind: type) -> str:
        if not in_the_kit(kind.__module__):
            return ""
        if kind not in self._classes:
            self._classes[kind] = kind.__name__  # For a class that refers to itself.
            members = [
                (name, self._value(member))
                for name, member in vars(kind).copy().items()
                if not name.startswith("__") or isinstance(member, FunctionType)
            ]
            self._classes[kind] = _digest([sorted(members), self._value(kind.__bases__)])
        return self._classes[kind]


def _counts(name: str, value: object) -> bool:
    """Code and constants count. A module's other variables are caches, which fill as it plays."""
    return not name.startswith("__") and (name.isupper() or callable(value))


def _wrapped(value: object) -> object:
    if isinstance(value, property):
        return value.fget
    if isinstance(value, cached_property):
        return value.func
    return getattr(value, "__wrapped__", None) if hasattr(type(value), "__get__") else None


def _digest(parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
