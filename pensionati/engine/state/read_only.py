"""A position for house rules to read. Positions share their dicts: a write would alter many."""

from __future__ import annotations

from copy import deepcopy
from operator import attrgetter
from typing import Any, NoReturn, cast

from pensionati.engine.state.position import Position
from pensionati.words import say

_DICTS = ("street", "pawns", "hands", "lost", "loot", "cash", "piles", "memory")


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError(say("house.writes"))


class _Dict(dict[str, Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class _List(list[Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _sealed(data: object) -> object:
    if isinstance(data, dict):
        return _Dict({key: _sealed(item) for key, item in data.items()})
    return _List(map(_sealed, data)) if isinstance(data, list) else data


class _ReadOnly(Position):
    """Each part is wrapped only when it is asked for: most hooks read one or two."""

    __slots__ = ("_real",)
    _real: Position

    __setattr__ = __delattr__ = _refuse

    def copy(self) -> Position:
        """One that the rule may change as it likes."""
        return unshared(self._real.copy())

    def under(self, rules: Any) -> Position:
        return self.copy().under(rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return unshared, (self._real.copy(),)


def _sealed_dict(name: str) -> property:
    get = attrgetter(f"_real.{name}")
    return property(lambda self: _Dict(get(self)))


def _sealed_data(name: str) -> property:
    get = attrgetter(f"_real.{name}")
    return property(lambda self: _sealed(get(self)))


for _name in vars(Position).keys() - vars(_ReadOnly).keys():
    if _name in _DICTS:
        setattr(_ReadOnly, _name, _sealed_dict(_name))
    elif _name in ("extra", "about"):
        setattr(_ReadOnly, _name, _sealed_data(_name))
    elif not _name.startswith("_"):
        setattr(_ReadOnly, _name, property(attrgetter(f"_real.{_name}")))
# A misspelt attribute is then reported as a position's.
_ReadOnly.__name__ = Position.__name__

_hold = cast(Any, _ReadOnly)._real.__set__


def read_only(position: Position) -> Position:
    if type(position) is _ReadOnly:
        return position
    wrapped = object.__new__(_ReadOnly)
    _hold(wrapped, position)
    return wrapped


def unshared(position: Position) -> Position:
    """Give a position dicts of its own, so that writing straight into them rewrites no history."""
    position.street, position.pawns = position.street.copy(), position.pawns.copy()
    position.hands, position.lost = position.hands.copy(), position.lost.copy()
    position.loot, position.cash = position.loot.copy(), position.cash.copy()
    position.piles, position.memory = position.piles.copy(), position.memory.copy()
    position.extra = deepcopy(position.extra) if position.extra else {}
    return position
