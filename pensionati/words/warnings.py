"""Warnings: Python's own in a cell, and a banner in a panel, where Python's would not be seen."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pensionati.words.text import Text, as_text


class PensionatiWarning(UserWarning):
    """Something worked, but perhaps not as meant. ``details`` is code, or a difference in it."""

    def __init__(self, text: Text | str, details: str = "") -> None:
        self.text = as_text(text)
        self.details = details
        super().__init__(f"{self.text.render()}\n{details}".strip())


_collected: ContextVar[list[PensionatiWarning] | None] = ContextVar("collected", default=None)


def warn(text: Text, details: str = "") -> None:
    """Give a warning to whoever collects them on this thread, or else at the user's own line."""
    warning, collected = PensionatiWarning(text, details), _collected.get()
    if collected is None:
        warnings.warn(warning, stacklevel=_first_frame_outside_the_kit())
    elif str(warning) not in map(str, collected):
        collected.append(warning)


@contextmanager
def collecting_warnings() -> Iterator[list[PensionatiWarning]]:
    """Keep the block's warnings in a list. Unlike ``catch_warnings``, it is safe among threads."""
    collected: list[PensionatiWarning] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


def _first_frame_outside_the_kit() -> int:
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pensionati."):
        level, frame = level + 1, frame.f_back
    return level
