"""Which code is the user's own, and which names a piece of it reads and writes.

This reads bytecode, not source, because a file on disk may have been edited since it was imported.
"""

from __future__ import annotations

import builtins
import dis
import hashlib
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import takewhile
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, TypeGuard

_INSTALLED = (
    *(sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()),
    "<frozen",
)
_WRITTEN_IN_PYTHON = 1 << 9

_VARIABLES = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF")
_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD")
_ASSIGNMENTS = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")
_FILLERS = ("append", "appendleft", "add", "extend", "insert", "update", "setdefault")
_RETURNING = ("LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_VALUE", "RETURN_CONST")
_LOOK_UPS = frozenset({"globals", "eval", "exec"})


def in_the_kit(module: str | None) -> bool:
    return (module or "").partition(".")[0] == "pensionati"


def is_own_module(module: object) -> TypeGuard[ModuleType]:
    """Whether a module is the user's: neither installed nor the kit's."""
    if not isinstance(module, ModuleType):
        return False
    # Not getattr, which a lazy module would answer by importing something.
    about = vars(module)
    name, spec = about.get("__name__"), about.get("__spec__")
    if name == "__main__":
        return True
    file = about.get("__file__") or next(iter(about.get("__path__") or ()), None)
    if not isinstance(file, str):
        return spec is None and name not in sys.builtin_module_names and "." not in str(name)
    return not in_the_kit(name) and not file.startswith(_INSTALLED)


def is_own_function(value: object) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and is_own_code(value.__code__, value.__globals__)


def is_own_code(code: CodeType, namespace: Mapping[str, Any]) -> bool:
    generated = code.co_qualname.startswith("__create_fn__")  # by @dataclass
    installed = code.co_filename.startswith(_INSTALLED)
    return not (generated or installed or in_the_kit(namespace.get("__name__")))


def is_empty(function: object) -> bool:
    """Whether a function's whole body is ``pass``, a docstring or ``return``."""
    if not isinstance(function, FunctionType):
        return False
    steps = [it for it in dis.get_instructions(function) if it.opname not in ("RESUME", "NOP")]
    return all(it.opname in _RETURNING and it.argval is None for it in steps)


def is_own_class(kind: type) -> bool:
    name = kind.__module__
    if in_the_kit(name) or not kind.__flags__ & _WRITTEN_IN_PYTHON:
        return False
    if name == "builtins":  # As for a class that exec made.
        return getattr(builtins, kind.__name__, None) is not kind
    return name not in sys.modules or is_own_module(sys.modules[name])


class Usage(NamedTuple):
    """What a function's code uses, with the functions and comprehensions inside it."""

    digest: str
    """Of the instructions and constants, but not of the file or the lines."""
    chains: tuple[tuple[str, ...], ...]
    """Each variable read, with the attributes that follow it: ``("helpers", "PRICE")``."""
    globals: frozenset[str]
    names: frozenset[str]
    """Every global and attribute that is named at all."""
    written: frozenset[str]
    """The variables and attributes that it assigns or adds to."""
    imports: tuple[str, ...]
    needs_real_globals: bool


@lru_cache(maxsize=4096)
def usage_of(code: CodeType) -> Usage:
    chains, written, imports, names, read = [], set(), [], set[str](), set()
    assigns_globals = False
    for part in nested_code(code):
        names.update(part.co_names)
        steps = [step for step in dis.get_instructions(part) if step.opname != "EXTENDED_ARG"]
        for at, step in enumerate(steps):
            if step.opname in _VARIABLES:
                after = takewhile(lambda later: later.opname in _ATTRIBUTES, steps[at + 1 :])
                chains.append((step.argval, *(later.argval for later in after)))
                if step.opname != "LOAD_DEREF":
                    read.add(step.argval)
            elif step.opname == "IMPORT_NAME":
                imports.append(step.argval)
            elif step.opname in _ASSIGNMENTS:
                written.add(step.argval)
                assigns_globals |= step.opname == "STORE_GLOBAL"
            elif step.opname == "STORE_SUBSCR" or (
                step.opname in _ATTRIBUTES and step.argval in _FILLERS
            ):
                written.update(_container(steps, at))
    return Usage(
        digest_of(code),
        tuple(dict.fromkeys(chains)),
        frozenset(read),
        frozenset(names),
        frozenset(written),
        tuple(dict.fromkeys(imports)),
        assigns_globals or not _LOOK_UPS.isdisjoint(read),
    )


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def _container(steps: list[dis.Instruction], at: int) -> Iterator[str]:
    """The name of what ``x[key] = ...`` or ``x.append`` changes: it begins at the same column."""

    def start(step: dis.Instruction) -> object:
        return step.positions and (step.positions.lineno, step.positions.col_offset)

    for step in reversed(steps[:at]):
        if step.opname in (*_VARIABLES, *_ATTRIBUTES) and start(step) == start(steps[at]):
            yield step.argval
            return


def digest_of(code: CodeType) -> str:
    shape = code.co_argcount, code.co_kwonlyargcount, code.co_varnames, code.co_freevars
    parts = code.co_code, code.co_exceptiontable, code.co_names, shape, _constant(code.co_consts)
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _constant(value: object) -> object:
    if isinstance(value, CodeType):
        return digest_of(value)
    if isinstance(value, frozenset):  # Its order differs from process to process.
        return sorted(map(repr, value))
    return tuple(map(_constant, value)) if isinstance(value, tuple) else value
