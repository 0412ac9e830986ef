"""A version's house rules as text for a cell. It is read here, and never run."""

import ast
import builtins
import collections
import dataclasses
import functools
import itertools
import math
import typing
import warnings
from collections.abc import Iterator

import pensionati
from pensionati.engine.rules.rules import Rules
from pensionati.files.saved_code import version_to_save

_MODULES = (pensionati, dataclasses, collections, functools, itertools, math, typing)
"""A name that several of these have is taken from the first."""
_SHORT_NAMES = {"nx": "networkx", "np": "numpy", "pd": "pandas"}


def code_to_paste(rules: Rules) -> str:
    """The user's own house rules, under the imports that they can be seen to need."""
    sources = [it.source for rule in rules.house_rules if (it := version_to_save(rule))]
    code = "\n\n\n".join(dict.fromkeys(source.strip() for source in sources))
    imports = sorted(_imports(_undefined_names(code)), key=lambda line: "pensionati" in line)
    return "\n".join([*imports, "", "", code]).strip()


def _imports(wanted: dict[str, set[str]]) -> Iterator[str]:
    for name, attributes in list(wanted.items()):
        if name in (module.__name__ for module in _MODULES):
            yield f"import {name}"
        elif name in _SHORT_NAMES:
            yield f"import {_SHORT_NAMES[name]} as {name}"
        elif attributes and attributes <= set(pensionati.__all__):
            yield f"import pensionati as {name}"
        else:
            continue
        del wanted[name]
    left = set(wanted)
    for module in _MODULES:
        if names := left.intersection(getattr(module, "__all__", dir(module))):
            yield f"from {module.__name__} import {', '.join(sorted(names))}"
            left -= names


def _undefined_names(code: str) -> dict[str, set[str]]:
    """Each with the attributes that are read of it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    defined |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    defined |= {node.id for node in names if isinstance(node.ctx, ast.Store)} | {*dir(builtins)}
    found = {node.id: set[str]() for node in names if node.id not in defined}
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            found.get(node.value.id, set()).add(node.attr)
    return found
