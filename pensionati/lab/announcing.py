"""How a result reaches a journal, of which the lab knows nothing."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar
from weakref import ref

T = TypeVar("T")

listeners: list[Callable[[object], None]] = []
_latest: deque[ref[object]] = deque(maxlen=20)


def announce(result: T) -> T:
    """Tell of a verdict, a study or a trained bot that is about to be handed to the user."""
    remember(result)
    for listener in listeners:
        listener(result)
    return result


def remember(result: object) -> None:
    _latest.append(ref(result))


def latest() -> list[object]:
    """The last results that anybody still holds, since their rules may yet be kept."""
    return [result for held in tuple(_latest) if (result := held()) is not None]
