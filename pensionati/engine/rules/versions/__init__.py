"""Telling one version of a user's code from another, and keeping a version as it is.

A house rule or a bot is more than its class: it reads helper functions, constants and the user's
own modules, which any later cell may change. ``inventory`` lists all of that, and ``copying``
makes a private copy of it.
"""

from __future__ import annotations

import re
from types import FunctionType
from typing import NamedTuple

from pensionati.engine.rules.versions.bytecode import is_own_module, usage_of
from pensionati.engine.rules.versions.copying import is_snapshot, snapshot
from pensionati.engine.rules.versions.inventory import inventory_of
from pensionati.engine.rules.versions.sources import source_text

__all__ = [
    "Version",
    "chance_used",
    "fingerprint",
    "is_fully_fingerprinted",
    "is_own_module",
    "is_snapshot",
    "snapshot",
    "version_of",
]

_PURE_LIBRARIES = {
    *("pensionati", "builtins", "abc", "bisect", "collections", "copy", "dataclasses", "decimal"),
    *("enum", "fractions", "functools", "heapq", "itertools", "math", "networkx", "numpy"),
    *("operator", "random", "re", "statistics", "string", "types", "typing"),
}
_READER = re.compile(r"open|input|load(txt)?|read_\w+|fromfile|genfromtxt")


class Version(NamedTuple):
    fingerprint: str
    source: str
    """The code and the values that it reads, as text to show. It is never run."""


def fingerprint(code: object) -> str:
    """A short digest of what a house rule or a bot does now.

    It follows the code, the object's state, and the functions and constants that the code reads.
    Comments and blank lines do not count. It is the same in any process of one Python version.

    Args:
        code: A house rule or a bot.

    >>> from pensionati import Bicycles
    >>> fingerprint(Bicycles(steps=3)) == fingerprint(Bicycles(steps=4))
    False
    """
    saved = _saved(code)
    return saved.fingerprint if saved else inventory_of(code).fingerprint


def version_of(code: object) -> Version:
    if saved := _saved(code):
        return saved
    inventory = inventory_of(code)
    return Version(inventory.fingerprint, source_text(inventory))


def chance_used(code: object) -> str | None:
    """The name of a source of chance, such as ``random.choice``, that the code is seen to read."""
    return next(iter(inventory_of(code).chance), None)


def is_fully_fingerprinted(code: object) -> bool:
    """Whether the fingerprint covers all that the code depends on, in any process and for good.

    It does not for code that remembers, draws its own luck, reads a file or uses other packages.
    """
    found = inventory_of(code)
    used = (usage_of(it.__code__) for it in found.code if isinstance(it, FunctionType))
    reads = any(_READER.fullmatch(name) for usage in used for name in usage.names)
    unseen = found.written or found.chance or found.live_globals or found.by_identity
    return not (reads or unseen) and {it.lstrip("_") for it in found.libraries} <= _PURE_LIBRARIES


def _saved(code: object) -> Version | None:
    """A stand-in for a missing house rule has the version that its file gave."""
    saved = getattr(code, "saved_version", None)
    return saved if isinstance(saved, Version) else None
