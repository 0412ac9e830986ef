"""Values that are worked out when first asked for. A hit costs no more than a plain look-up."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    def __init__(self, make: Callable[[K], V], limit: int = 50_000) -> None:
        self._make, self._limit = make, limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._make(key)
        return value


class once(Generic[V]):
    """As ``functools.cached_property``, without the lock that makes Python 3.11's slow."""

    def __init__(self, make: Callable[[Any], V]) -> None:
        self._make, self._name, self.__doc__ = make, make.__name__, make.__doc__

    def __get__(self, owner: object, _: type | None = None) -> V:
        if owner is None:
            return self  # type: ignore[return-value]
        value = self._make(owner)
        setattr(owner, self._name, value)
        return value
