"""Telling one version of a user's code from another, and keeping a version as it is.

A house rule or a bot is more than its class: it reads helper functions, constants and the user's
own modules, which any later cell may change. ``inventory`` lists all of that, and ``copying``
makes a private copy of it.
"""

from __future__ import annotations

from typing import NamedTuple

from pensionati.engine.rules.versions.bytecode import is_own_module
from pensionati.engine.rules.versions.copying import is_snapshot, snapshot
from pensionati.engine.rules.versions.inventory import inventory_of
from pensionati.engine.rules.versions.sources import source_text

__all__ = [
    "Version",
    "chance_used",
    "fingerprint",
    "is_own_module",
    "is_snapshot",
    "snapshot",
    "version_of",
]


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


def _saved(code: object) -> Version | None:
    """A stand-in for a missing house rule has the version that its file gave."""
    saved = getattr(code, "saved_version", None)
    return saved if isinstance(saved, Version) else None
