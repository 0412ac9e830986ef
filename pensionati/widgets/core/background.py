"""Showing the warnings of long work on another thread, while it goes on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pensionati.widgets.core.base import Panel
from pensionati.words import collecting_warnings, warn


@contextmanager
def warnings_to(panel: Panel) -> Iterator[Callable[[], None]]:
    """Put the block's warnings in a panel's banner: at its end, or sooner by the function given."""
    told = 0

    def repeat() -> None:
        for warning in found:
            warn(warning.text, warning.details)

    def tell() -> None:
        nonlocal told
        if len(found) > told:
            told = len(found)
            panel.guard(repeat)()

    with collecting_warnings() as found:
        try:
            yield tell
        finally:
            tell()
