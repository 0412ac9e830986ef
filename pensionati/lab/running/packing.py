"""A plan as bytes, with all that another process needs to play it as this one would."""

from __future__ import annotations

import builtins
import io
import pickle
import sys
import threading
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from types import FunctionType, ModuleType
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import cloudpickle

from pensionati.engine.rules.versions import is_own_module
from pensionati.engine.rules.versions.bytecode import is_own_function
from pensionati.engine.rules.versions.copying import CachedCopy
from pensionati.engine.rules.versions.objects import IMPORTED
from pensionati.lab.running.kit_code import kit_digests, modules_that_differ
from pensionati.lab.running.plan import StudyPlan

_KEPT_OPEN = 64
"""A question comes back to each of its plans, whose rules and bots have filled their tables.
The bots keep the tables of so many rules in any case."""

_opened: dict[PackedPlan, StudyPlan] = {}
_this_process = uuid.uuid4().hex
_packed_here: WeakValueDictionary[str, StudyPlan] = WeakValueDictionary()
_lock = threading.Lock()


class KitDiffers(Exception):
    """This process has other code of the kit than the sender. The arguments are the modules."""


class PackedPlan(NamedTuple):
    origin: str
    kit: tuple[tuple[str, str], ...]
    """The digests of the sender's modules."""
    plan: bytes


def pack_plan(plan: StudyPlan) -> PackedPlan:
    origin = f"{_this_process}/{id(plan)}"
    _packed_here[origin] = plan
    return PackedPlan(origin, tuple(kit_digests().items()), _pickled(plan))


def unpack_plan(packed: PackedPlan) -> StudyPlan:
    """A worker that is a thread takes the plan itself: unpickling would rewrite live classes."""
    return _packed_here.get(packed.origin) or _unpickled(packed)


@lru_cache(maxsize=1)
def _unpickled(packed: PackedPlan) -> StudyPlan:
    """Loaded again after any other: cloudpickle gives a class the methods of the last load."""
    checked = any(packed.kit == known.kit for known in list(_opened))
    if not checked and (modules := modules_that_differ(dict(packed.kit))):
        raise KitDiffers(*modules)
    plan: StudyPlan = pickle.loads(packed.plan)
    with _lock:
        if packed not in _opened:
            _opened[packed] = replace(plan, rules=plan.rules.snapshot())
        if len(_opened) > _KEPT_OPEN:
            del _opened[next(iter(_opened))]
        return _opened[packed]


def _pickled(plan: StudyPlan) -> bytes:
    """A user's module goes inside where it can, as a cell does: a cluster may not have it."""
    with _lock:
        known = cloudpickle.list_registry_pickle_by_value()
        fresh = {module for module in _own_modules(plan) if module.__name__ not in known}
        try:
            for module in fresh:
                cloudpickle.register_pickle_by_value(module)
            with suppress(Exception):
                return _dumps(plan)
        finally:
            for module in fresh:
                cloudpickle.unregister_pickle_by_value(module)
    return _dumps(plan)


def _own_modules(plan: StudyPlan) -> Iterator[ModuleType]:
    measures = (it.function for it in plan.own_measures)
    for owner in (*plan.bots, *plan.rules.house_rules, *measures):
        while isinstance(owner, partial):
            owner = owner.func
        for part in (owner, *type(owner).__mro__):
            name = getattr(part, "__module__", None) or ""
            if is_own_module(module := sys.modules.get(name)) and module.__name__ == name:
                yield module


def _dumps(plan: StudyPlan) -> bytes:
    _Pickler(file := io.BytesIO()).dump(plan)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # An lru_cache is pickled by name, and a cell's names mean nothing to a worker.
        if type(value) is type(_unpickled) and is_own_function(value.__wrapped__):
            return CachedCopy, (value.__wrapped__, *value.cache_parameters().values())
        reduced = super().reducer_override(value)
        if isinstance(value, FunctionType) and reduced is not NotImplemented:
            # cloudpickle drops the builtins by which a snapshot imports its own copy of a module.
            own = value.__globals__.get("__builtins__")
            if isinstance(own, dict) and IMPORTED in own:
                make, arguments, state, items, pairs, fill = reduced
                importing = own["__import__"], own[IMPORTED]
                restoring = partial(_fill_function, fill)
                given = make, arguments, *importing
                return _make_function, given, state, items, pairs, restoring
        return reduced


def _make_function(make: Any, arguments: tuple[Any, ...], load: Any, copies: Any) -> FunctionType:
    bare = make(*arguments)
    bare.__globals__["__builtins__"] = vars(builtins) | {"__import__": load, IMPORTED: copies}
    return FunctionType(bare.__code__, bare.__globals__, bare.__name__, None, bare.__closure__)


def _fill_function(fill: Any, function: Any, state: object) -> None:
    fill(function, state)
    function.__globals__["__builtins__"] = function.__builtins__
