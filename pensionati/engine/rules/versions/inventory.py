"""All the code and data that a house rule or a bot depends on, and a digest of it."""

from __future__ import annotations

import dataclasses
import hashlib
import importlib
import random
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import partial
from types import BuiltinFunctionType, CellType, FunctionType, ModuleType
from typing import Any

from pensionati.engine.rules.versions.bytecode import (
    in_the_kit,
    is_own_class,
    is_own_function,
    usage_of,
)
from pensionati.engine.rules.versions.objects import (
    IMPORTED,
    PLAIN,
    bases_of,
    builtins_of,
    closure_of,
    has_state,
    inner_callables,
    is_users,
    members_of,
    state_of,
)

_TOLD_BY_REPR = ("builtins", "datetime", "decimal", "fractions", "operator", "pathlib", "re")
_KIT_VALUES = {
    "Deck": ("tiles",),
    "Tile": ("id", "vehicle", "colour", "action", "steps", "money"),
    "Text": ("key", "values"),
    "Rules": ("fingerprint",),
}
_CONSTRUCTORS = ("__init__", "__post_init__", "__new__")
_NOT_RANDOM = ("Random", "Generator", "RandomState", "default_rng", "seed")
_DEEPEST = 100

Slot = tuple[int, str]
"""A variable or an attribute: the id of what holds it, and its name."""


def inventory_of(root: object) -> Inventory:
    first = Inventory(root, frozenset())
    return Inventory(root, frozenset(first.written)) if first.written else first


class Inventory:
    """Follows the user's own code from one object. Installed code is known by its name alone.

    What the code itself writes to, such as a cache or a list of calls, is left out: it would
    otherwise make a new version at every move.
    """

    def __init__(self, root: object, left_out: frozenset[Slot]) -> None:
        self.written: dict[Slot, object] = {}
        self.code: list[type | FunctionType] = []
        """The user's classes and functions, each after those that it uses."""
        self.values: dict[str, tuple[object, str]] = {}
        """Each value read, with its digest, by the name that the code has for it."""
        self.chance: list[str] = []
        self.module_names: dict[int, set[str]] = {}
        """For each of the user's modules, the names read from it."""
        self.live_globals: set[int] = set()
        """The namespaces that the code assigns to or searches, which cannot be copied."""
        self.libraries: set[str] = set()
        """The installed packages that are used, which count by their names alone."""
        self.by_identity = False
        """Whether some value counts by its address, which means nothing once it is gone."""
        self._root, self._left_out, self._depth = root, left_out, 0
        self._seen: dict[int, tuple[object, str]] = {}
        self.fingerprint = self._digest(root)[:16]

    def _digest(self, value: object) -> str:
        if type(value) in PLAIN:
            return _hash(hex(value) if type(value) is int else repr(value))
        if id(value) not in self._seen:
            # The value is held, so that its id is not used again.
            self._seen[id(value)] = value, "circular"
            self._depth += 1
            parts = list(self._parts(value)) if self._depth < _DEEPEST else [self._identity(value)]
            self._depth -= 1
            self._seen[id(value)] = value, _hash(repr(parts))
        return self._seen[id(value)][1]

    def _identity(self, value: object) -> int:
        self.by_identity = True
        return id(value)

    def _installed(self, name: str) -> str:
        self.libraries.add(name.partition(".")[0])
        return name

    def _parts(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if isinstance(value, type):
            yield from self._class(value)
        elif is_own_function(value):
            yield from self._function(value)
        elif isinstance(value, ModuleType):
            name = value.__name__
            public = [key for key in vars(value) if not key.startswith("_")]
            yield self._module(value, public, name) if is_users(value) else self._installed(name)
        elif (inner := inner_callables(value)) is not None:
            yield from map(self._digest, inner)
        elif isinstance(value, FunctionType | BuiltinFunctionType):
            cells = [self._digest(cell) for cell in closure_of(value).values()]
            yield self._installed(_name(value)), cells
        elif isinstance(value, CellType):
            with suppress(ValueError):
                yield self._digest(value.cell_contents)
        else:
            yield self._digest(kind)
            yield from self._contents(value)

    def _contents(self, value: Any) -> Iterator[object]:
        kind = type(value)
        library = kind.__module__.partition(".")[0]
        if isinstance(value, Enum):
            yield value.name, self._digest(value.value)
        elif isinstance(value, list | tuple | deque):
            yield from map(self._digest, value)
        elif isinstance(value, set | frozenset):
            yield sorted(map(self._digest, value))
        elif isinstance(value, Mapping) and library != "os":
            yield [(self._digest(key), self._digest(item)) for key, item in value.items()]
        elif library == "pensionati" and kind.__name__ in _KIT_VALUES:
            yield self._digest([getattr(value, name) for name in _KIT_VALUES[kind.__name__]])
        elif dataclasses.is_dataclass(value) and library == "pensionati":
            yield self._digest([getattr(value, it.name) for it in dataclasses.fields(value)])
        elif has_state(value):
            yield from self._state(value)
        elif library == "numpy" and hasattr(value, "tobytes"):
            data = self._digest(value.tolist()) if value.dtype.hasobject else value.tobytes()
            yield value.shape, str(value.dtype), _hash(data)
        elif library == "pandas" and hasattr(value, "to_csv"):
            yield _hash(value.to_csv())
        elif library == "networkx" and hasattr(value, "edges"):
            yield self._digest([[*value.nodes(data=True)], [*value.edges(data=True)]])
        elif library in _TOLD_BY_REPR or isinstance(value, PLAIN):
            self.by_identity |= " at 0x" in repr(value)
            yield repr(value)
        else:
            yield self._identity(value)  # Nothing is known of it, so no two are the same.

    def _state(self, value: object) -> Iterator[object]:
        written = _written_by_methods(type(value))
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        for name, item in sorted(state_of(value).items()):
            shown = f"self.{name}" if value is self._root and name.startswith("_") else None
            is_setting = type(item) in PLAIN or any(field.name == name for field in fields)
            is_setting &= not name.startswith("_")
            self._note_chance(f"self.{name}", item)
            yield from self._read(value, name, item, shown, name in written and not is_setting)

    def _class(self, kind: type) -> Iterator[object]:
        if not is_own_class(kind):
            yield self._installed(_name(kind))
            return
        yield kind.__name__, [self._digest(base) for base in bases_of(kind)]
        yield list(getattr(kind, "__dataclass_fields__", ()))
        written = _written_by_methods(kind)
        for name, member in sorted(members_of(kind).items()):
            self._note_chance(f"{kind.__name__}.{name}", member)
            yield from self._read(kind, name, member, None, name in written)
        self.code.append(kind)

    def _function(self, function: FunctionType) -> Iterator[object]:
        usage, namespace = usage_of(function.__code__), function.__globals__
        cells = closure_of(function)
        if usage.needs_real_globals:
            self.live_globals.add(id(namespace))
        yield usage.digest, self._digest([function.__defaults__, function.__kwdefaults__])
        yield self._digest({k: v for k, v in vars(function).items() if not k.startswith("__")})
        for name, *attributes in usage.chains:
            if name in cells and name != "__class__":
                with suppress(ValueError):  # An empty cell.
                    value = cells[name].cell_contents
                    yield from self._follow(cells[name], name, value, attributes, usage.written)
            elif name in usage.globals and name in namespace:
                yield from self._follow(namespace, name, namespace[name], attributes, usage.written)
        for name in usage.imports:
            if module := _imported(name, function):
                names = sorted(usage.names.intersection(vars(module)))
                for attribute in names:
                    self._note_chance(f"{name}.{attribute}", vars(module)[attribute])
                if is_users(module):
                    yield self._module(module, names, name)
                else:
                    self._installed(name)
        self.code.append(function)

    def _follow(
        self, holder: object, name: str, value: object, rest: list[str], written: frozenset[str]
    ) -> Iterator[object]:
        """Read a variable, and from a module only what is taken from it."""
        shown = name
        while isinstance(value, ModuleType) and rest:
            module, (name, *rest) = value, rest
            shown = f"{shown}.{name}"
            # An installed module may load its parts on first use, as NumPy does.
            value = vars(module).get(name) if is_users(module) else getattr(module, name, None)
            if not is_users(module):
                self._note_chance(shown, value)
                if not isinstance(value, ModuleType):
                    yield self._installed(f"{module.__name__}.{name}")
                    return
            else:
                self.module_names.setdefault(id(module), set()).add(name)
            holder = vars(module)
        self._note_chance(shown, value)
        yield from self._read(holder, name, value, shown, name in written)

    def _module(self, module: ModuleType, names: list[str], shown: str) -> list[object]:
        self.module_names.setdefault(id(module), set()).update(names)
        about = vars(module)
        return [[*self._read(about, x, about[x], f"{shown}.{x}", False)] for x in names]

    def _read(
        self, holder: object, name: str, value: object, shown: str | None, written: bool
    ) -> Iterator[object]:
        is_data = not callable(value) and not isinstance(value, ModuleType)
        slot = id(holder), name
        if is_data and (written or slot in self._left_out):
            self.written[slot] = value
            return
        digest = self._digest(value)
        if shown and (is_data or isinstance(value, partial) or has_state(value)):
            self.values[shown] = value, digest
        yield name, digest

    def _note_chance(self, shown: str, value: object) -> None:
        owner = getattr(value, "__self__", value) if callable(value) else value
        modules = type(owner).__module__, getattr(owner, "__module__", 0) if callable(owner) else 0
        drawn = isinstance(owner, random.Random) or any(
            str(module).startswith(("numpy.random", "secrets")) for module in modules
        )
        if drawn and shown.rpartition(".")[2] not in _NOT_RANDOM and not isinstance(value, type):
            self.chance.append(shown)


def _written_by_methods(kind: type) -> set[str]:
    """The attributes that an object's methods change in play: not its constructor, nor a setter."""
    own = [base for base in kind.__mro__ if is_own_class(base)]
    called = {name for base in kind.__mro__ if base not in own for name in vars(base)}
    methods = [
        (name, usage_of(method.__code__))
        for base in own
        for name, method in vars(base).items()
        if is_own_function(method) and name not in _CONSTRUCTORS
    ]
    called.update(["__call__"], *(usage.names for _, usage in methods))
    return {written for name, usage in methods if name in called for written in usage.written}


def _imported(name: str, function: FunctionType) -> ModuleType | None:
    """The module that an import inside a function gives, so that a first call changes nothing."""
    copies: dict[str, ModuleType] = builtins_of(function).get(IMPORTED, {})
    if name in copies:
        return copies[name]
    if name and name not in sys.modules:
        with suppress(Exception):  # The function itself will say what is wrong.
            importlib.import_module(name)
    return sys.modules.get(name)


def _name(value: Any) -> str:
    # The kit's own modules may be renamed between releases.
    module = "pensionati" if in_the_kit(value.__module__) else value.__module__
    return f"{module}.{value.__qualname__}"


def _hash(data: str | bytes) -> str:
    encoded = data.encode(errors="backslashreplace") if isinstance(data, str) else data
    return hashlib.sha256(encoded).hexdigest()
