"""A private copy of a house rule or a bot, which later cells cannot change."""

from __future__ import annotations

import builtins
import copy
import copyreg
import dataclasses
import operator
import sys
from collections import deque
from contextlib import suppress
from enum import Enum
from functools import cached_property, lru_cache, partial
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any, TypeVar, cast

from pensionati.engine.docstrings import own_docstring
from pensionati.engine.rules.versions.bytecode import (
    in_the_kit,
    is_own_class,
    is_own_function,
    usage_of,
)
from pensionati.engine.rules.versions.inventory import Inventory, inventory_of
from pensionati.engine.rules.versions.objects import (
    COPY_OF,
    IMPORTED,
    PLAIN,
    bases_of,
    builtins_of,
    closure_of,
    has_state,
    is_users,
    members_of,
    state_of,
)
from pensionati.engine.state.parts import Part

T = TypeVar("T")

_COPIED_WHOLE = ("numpy", "pandas", "networkx")
_MODULE_DETAILS = ("__name__", "__package__", "__file__")


def snapshot(code: T) -> T:
    """A copy with its own helpers and constants. It equals the original, and is of its class.

    What the code writes to, such as a list of calls, is shared with the original.
    """
    return cast(T, _Copier(inventory_of(code)).copy(code))


def is_snapshot(value: object) -> bool:
    return COPY_OF in vars(type(value))


class _ClassCopy(type):
    """Plain pickle knows a class by its name, so it takes the original. cloudpickle takes this."""


copyreg.pickle(_ClassCopy, lambda kind: (operator.getitem, ([vars(kind)[COPY_OF]], 0)))


class _ModuleCopy(ModuleType):
    """What a rule reads from one of the user's modules. Workers get it without importing that."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _ModuleCopy, (self.__name__,), dict(vars(self))


class _Copier:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._copies: dict[int, Any] = {id(value): value for value in inventory.written.values()}
        self._namespaces: dict[int, dict[str, Any]] = {}

    def copy(self, value: Any) -> Any:
        if type(value) in PLAIN:
            return value
        if id(value) not in self._copies:
            self._copies[id(value)] = self._make(value)
        return self._copies[id(value)]

    def _make(self, value: Any) -> Any:
        kind = type(value)
        if isinstance(value, type):
            return self._class(value)
        if is_own_function(value):
            return self._function(value)
        if isinstance(value, ModuleType):
            return self._module(value) if is_users(value) else value
        if isinstance(value, property):
            return property(self.copy(value.fget), self.copy(value.fset), self.copy(value.fdel))
        if isinstance(value, cached_property):
            return cached_property(self.copy(value.func))
        if isinstance(value, staticmethod | classmethod):
            return kind(self.copy(value.__func__))
        if isinstance(value, MethodType):
            return MethodType(self.copy(value.__func__), self.copy(value.__self__))
        if isinstance(value, Part):
            fields = {it.name: getattr(value, it.name) for it in dataclasses.fields(value)}
            return kind(**{name: self.copy(item) for name, item in fields.items()})
        if kind is partial:
            made = partial(self.copy(value.func), *self.copy(value.args))
            made.keywords.update(self.copy(value.keywords))
            vars(made).update(vars(value))
            return made
        if hasattr(kind, "cache_parameters") or kind.__name__ == "_lru_cache_wrapper":
            return self._cached(value)
        return self._data(value)

    def _cached(self, function: Any) -> Any:
        if not is_own_function(function.__wrapped__):
            return function
        inner = self.copy(function.__wrapped__)
        return CachedCopy(inner, **function.cache_parameters())

    def _data(self, value: Any) -> Any:
        kind = type(value)
        if kind in (tuple, frozenset):
            return kind(map(self.copy, value))
        if isinstance(value, dict | list | set | deque):
            made: Any = copy.copy(value)
            self._copies[id(value)] = made
            made.clear()
            if isinstance(value, dict):
                for key, item in value.items():
                    made[key] = self.copy(item)
            else:
                (made.update if isinstance(value, set) else made.extend)(map(self.copy, value))
            return made
        if has_state(value) and not _is_shipped(value):
            return self._instance(value)
        if kind.__module__.partition(".")[0] in _COPIED_WHOLE and not callable(value):
            is_generator = kind.__module__.startswith("numpy.random")
            with suppress(Exception):
                return value if is_generator else copy.deepcopy(value)
        return value

    def _instance(self, value: object) -> Any:
        kind = self.copy(type(value))
        if id(value) in self._copies:  # Its own code names it.
            return self._copies[id(value)]
        made = kind() if kind.__name__ == "SimpleNamespace" else object.__new__(kind)
        self._copies[id(value)] = made
        for name, item in state_of(value).items():
            object.__setattr__(made, name, self.copy(item))
        return made

    def _class(self, kind: type) -> type:
        if not is_own_class(kind) or issubclass(kind, Enum | tuple | BaseException):
            return kind
        original = vars(kind).get(COPY_OF, kind)
        # After the original, so that its super() reaches the copies of its bases.
        bases = [made for base in bases_of(kind) if (made := self.copy(base)) is not base]
        if id(kind) in self._copies:
            return cast(type, self._copies[id(kind)])
        about = {"__module__": kind.__module__, "__qualname__": kind.__qualname__}
        about |= {"__doc__": own_docstring(kind) or None, COPY_OF: original}  # type: ignore[dict-item]
        metaclass: Any = _ClassCopy if type(kind) is type else type(kind)
        try:
            made = metaclass(kind.__name__, (original, *bases), about)
        except Exception:  # A class that refuses subclasses is shared.
            return kind
        self._copies[id(kind)] = made
        for name, member in members_of(kind).items():
            setattr(made, name, copied := self.copy(member))
            if isinstance(copied, cached_property):
                copied.__set_name__(made, name)
        return cast(type, made)

    def _function(self, function: FunctionType) -> FunctionType:
        usage, real = usage_of(function.__code__), function.__globals__
        namespace = real
        if id(real) not in self._inventory.live_globals:
            details = {name: real[name] for name in _MODULE_DETAILS if name in real}
            details["__builtins__"] = builtins_of(function)
            namespace = self._namespaces.setdefault(id(real), details)
            if usage.imports and namespace["__builtins__"] is builtins_of(function):
                namespace["__builtins__"] = _own_imports(builtins_of(function))
        old = closure_of(function)
        shared = {"__class__", *(x for x in old if (id(old[x]), x) in self._inventory.written)}
        cells = {name: cell if name in shared else CellType() for name, cell in old.items()}
        made = FunctionType(
            function.__code__, namespace, function.__name__, None, (*cells.values(),)
        )
        self._copies[id(function)] = made
        made.__qualname__, made.__module__ = function.__qualname__, function.__module__
        made.__doc__ = function.__doc__
        made.__defaults__ = self.copy(function.__defaults__)
        made.__kwdefaults__ = self.copy(function.__kwdefaults__)
        vars(made).update({name: self.copy(item) for name, item in vars(function).items()})
        for name in old.keys() - shared:
            with suppress(ValueError):  # An empty cell.
                cells[name].cell_contents = self.copy(old[name].cell_contents)
        if namespace is not real:
            for name in sorted(usage.globals & real.keys()):
                namespace[name] = self.copy(real[name])
            for name in usage.imports:
                module = builtins_of(function).get(IMPORTED, sys.modules).get(name)
                if module and is_users(module):
                    builtins_of(made)[IMPORTED][name] = self.copy(module)
        return made

    def _module(self, module: ModuleType) -> ModuleType:
        if id(vars(module)) in self._inventory.live_globals:
            return module
        made = self._copies[id(module)] = _ModuleCopy(module.__name__)
        setattr(made, COPY_OF, module.__name__)
        for name in sorted(self._inventory.module_names.get(id(module), ())):
            if name in vars(module):
                setattr(made, name, self.copy(vars(module)[name]))
        return made


def _own_imports(usual: dict[str, Any]) -> dict[str, Any]:
    """Builtins under which an import inside a function gives the snapshot's copy of a module."""
    copies: dict[str, ModuleType] = {}

    def load(name: str, globals: Any, locals: Any, fromlist: Any, level: int) -> ModuleType:
        if name in copies and not level and (fromlist or "." not in name):
            return copies[name]
        return builtins.__import__(name, globals, locals, fromlist, level)

    return usual | {"__import__": load, IMPORTED: copies}


class CachedCopy:
    """``lru_cache`` for a copied function. Its own wrapper can only be pickled by name."""

    def __init__(self, function: Any, maxsize: int | None, typed: bool) -> None:
        self.__wrapped__ = function
        self._call = lru_cache(maxsize, typed)(function)

    def cache_parameters(self) -> Any:
        return self._call.cache_parameters()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._call(*args, **kwargs)

    def __get__(self, instance: object, _: object = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __reduce__(self) -> tuple[Any, ...]:
        return CachedCopy, (self.__wrapped__, *self.cache_parameters().values())


def _is_shipped(value: object) -> bool:
    """The kit's frozen values cannot change, and hold none of the user's code."""
    kind: Any = type(value)
    frozen = dataclasses.is_dataclass(kind) and vars(kind).get("__setattr__") is not None
    return frozen and in_the_kit(kind.__module__)
