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
from functools import cached_property, partial
from types import BuiltinFunctionType, CellType, FunctionType, MethodType, ModuleType
from typing import Any

from pensionati.engine.rules.versions.bytecode import (
    in_the_kit,
    is_own_class,
    is_own_function,
    is_own_module,
    usage_of,
)

COPY_OF = "__copy_of__"
"""On a class that ``snapshot`` made: the one that it copies. On a module, that one’s name."""
IMPORTED = "__imported__"
"""Among a copied function's builtins: the copies of the modules that it imports, by name."""

PLAIN = (type(None), bool, int, float, complex, str, bytes)
_TOLD_BY_REPR = ("builtins", "datetime", "decimal", "fractions", "operator", "pathlib", "re")
_KIT_VALUES = {"Deck": ("tiles",), "Text": ("key", "values"), "Rules": ("fingerprint",)}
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
            parts = list(self._parts(value)) if self._depth < _DEEPEST else [id(value)]
            self._depth -= 1
            self._seen[id(value)] = value, _hash(repr(parts))
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if isinstance(value, type):
            yield from self._class(value)
        elif is_own_function(value):
            yield from self._function(value)
        elif isinstance(value, ModuleType):
            name = value.__name__
            public = [key for key in vars(value) if not key.startswith("_")]
            yield self._module(value, public, name) if is_users(value) else name
        elif (inner := inner_callables(value)) is not None:
            yield from map(self._digest, inner)
        elif isinstance(value, FunctionType | BuiltinFunctionType):
            yield _name(value), [self._digest(cell) for cell in closure_of(value).values()]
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
            yield repr(value)
        else:
            yield id(value)  # Nothing is known of it, so no two are taken for the same.

    def _state(self, value: object) -> Iterator[object]:
        written = _written_by_methods(type(value))
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        for name, item in sorted(state_of(value).items()):
            shown = f"self.{name}" if value is self._root and name.startswith("_") else None
            is_field = any(field.name == name for field in fields) and not name.startswith("_")
            self._note_chance(f"self.{name}", item)
            yield from self._read(value, name, item, shown, name in written and not is_field)

    def _class(self, kind: type) -> Iterator[object]:
        if not is_own_class(kind):
            yield _name(kind)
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
                    yield f"{module.__name__}.{name}"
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


def is_users(module: ModuleType) -> bool:
    return COPY_OF in vars(module) or is_own_module(module)


def has_state(value: object) -> bool:
    """Whether an object is fully told by its class and its attributes."""
    kind = type(value)
    if any(not is_own_class(base) and not _is_plain_base(base) for base in kind.__mro__):
        return False
    return is_own_class(kind) or dataclasses.is_dataclass(kind) or _is_plain_base(kind, alone=True)


def _is_plain_base(kind: type, *, alone: bool = False) -> bool:
    if kind.__name__ == "SimpleNamespace":
        return True
    if in_the_kit(kind.__module__):
        names = {base.__name__ for base in kind.__mro__}
        return not alone or not names.isdisjoint({"HouseRule", "MoveKind"})
    return not alone and (kind is object or kind.__module__ in ("abc", "typing"))


def state_of(value: object) -> dict[str, Any]:
    """An object's attributes, less those that a cached_property will work out again."""
    kind = type(value)
    state = dict(getattr(value, "__dict__", ()))
    for base in kind.__mro__:
        slots = vars(base).get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            if not name.startswith("__") and hasattr(value, name):
                state[name] = getattr(value, name)
    return {
        name: item
        for name, item in state.items()
        if not isinstance(getattr(kind, name, None), cached_property)
    }


def bases_of(kind: type) -> list[type]:
    """A class's bases. Those of a snapshot's class stand for the bases of its original."""
    original = vars(kind).get(COPY_OF)
    if original is None:
        return list(kind.__bases__)
    copies = {vars(base).get(COPY_OF): base for base in kind.__bases__}
    return [copies.get(base, base) for base in bases_of(original)]


def members_of(kind: type) -> dict[str, Any]:
    """The methods and constants that a class's author wrote."""
    members: dict[str, Any] = {}
    for name, member in vars(kind).items():
        if name == "__doc__":
            # A dataclass with no docstring is given its signature as one.
            if isinstance(member, str) and not member.startswith(f"{kind.__name__}("):
                members[name] = member
        elif name.startswith("__") and name.endswith("__"):
            if is_own_function(member) and not name.startswith("__annotate"):
                members[name] = member
        elif inner_callables(member) is not None or isinstance(member, FunctionType):
            members[name] = member
        elif not hasattr(type(member), "__get__") and not name.startswith("_abc_"):
            is_enum_detail = issubclass(kind, Enum) and name.startswith("_")
            if not is_enum_detail:
                members[name] = member
    return members


def inner_callables(value: Any) -> list[object] | None:
    """What a property, a partial, a bound method or a decorator wraps. None for anything else."""
    if isinstance(value, property):
        return [value.fget, value.fset]
    if isinstance(value, cached_property):
        return [value.func]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if callable(value) and not isinstance(value, type) and not is_own_function(value):
        wrapped = getattr(value, "__dict__", {}).get("__wrapped__")
        return [wrapped] if is_own_function(wrapped) else None
    return None


def builtins_of(function: FunctionType) -> dict[str, Any]:
    return function.__builtins__  # type: ignore[attr-defined, no-any-return]


def closure_of(function: object) -> dict[str, CellType]:
    if not isinstance(function, FunctionType):
        return {}
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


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
