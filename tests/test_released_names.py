"""Every name and signature that has been released still works. Lines are added, never removed."""

import ast
import dis
import importlib
import inspect
import pkgutil
import re
from functools import cache
from pathlib import Path

import pytest

import pensionati

LINES = (Path(__file__).parent / "data" / "released_names.txt").read_text("utf-8").splitlines()
POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
# None now stands for the same default, unless a saved game or a list of bots says otherwise.
SAME_BY_ANOTHER_DEFAULT = {("Table", "view"), ("cross_check", "players")}
# None plays until the answer is settled. A call without the argument gives the same kind of answer.
SAME_BY_ANOTHER_DEFAULT |= {("compare", "games"), ("health_check", "games")}
# How hard a bot thinks is part of ``bots.VERSION``.
SAME_BY_ANOTHER_DEFAULT |= {("bots.searcher", "iterations")}


@cache
def handed_to_users():
    """The classes of what functions return, which a program uses without importing them."""
    found = {}
    for module in pkgutil.walk_packages(pensionati.__path__, "pensionati."):
        if module.name.split(".")[1] in ("bots", "engine", "lab", "paths", "publish", "variants"):
            classes = inspect.getmembers(importlib.import_module(module.name), inspect.isclass)
            found = {name: it for name, it in classes if it.__module__ == module.name} | found
    return found


@cache
def first_name(line):
    return re.split(r"[.(]", line)[0]


def find(path):
    first, *rest = path.split(".")
    if first == "openspiel":
        pytest.importorskip("pyspiel")
        found = importlib.import_module("pensionati.openspiel")
    else:
        found = getattr(pensionati, first) if first in dir(pensionati) else handed_to_users()[first]
    for name in rest:
        assert hasattr(found, name) or any(is_set_by(base, name) for base in found.__mro__)
        found = getattr(found, name, None)
    return found


def is_set_by(kind, name):
    """Whether a class declares an attribute that only its objects have, or gives it to them."""
    if name in inspect.get_annotations(kind):
        return True
    init = vars(kind).get("__init__")
    steps = dis.get_instructions(init) if inspect.isfunction(init) else ()
    return any((it.opname, it.argval) == ("STORE_ATTR", name) for it in steps)


def check_call(path, function, written):
    old = ast.parse(f"def f({written}: pass").body[0].args
    now = inspect.signature(function).parameters
    in_order = [name for name, it in now.items() if it.kind in POSITIONAL]
    positional = [*old.posonlyargs, *old.args]
    assert len(in_order) >= len(positional)
    for at, argument in enumerate(old.args, len(old.posonlyargs)):
        assert in_order[at] == argument.arg
    kinds = {it.kind for it in now.values()}
    assert not old.vararg or inspect.Parameter.VAR_POSITIONAL in kinds
    assert not old.kwarg or inspect.Parameter.VAR_KEYWORD in kinds

    defaults = [None] * (len(positional) - len(old.defaults)) + old.defaults + old.kw_defaults
    names = [*in_order[: len(positional)], *(argument.arg for argument in old.kwonlyargs)]
    for name, default in zip(names, defaults, strict=True):
        value = ast.literal_eval(default) if default else ...
        assert not default or now[name].default is not inspect.Parameter.empty
        assert value is ... or value == now[name].default or (path, name) in SAME_BY_ANOTHER_DEFAULT
    for name, it in now.items():
        optional = it.default is not it.empty or it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
        assert optional or name in names


@pytest.mark.parametrize("name", dict.fromkeys(map(first_name, LINES)))
def test_a_released_name_and_its_members_take_the_same_arguments(name):
    for line in (line for line in LINES if first_name(line) == name):
        path, _, arguments = line.partition("(")
        print(line)  # A failure shows it.
        found = find(path)
        if arguments:
            check_call(path, found, arguments)


@pytest.mark.parametrize(
    "changed",
    [lambda b, a=1: 0, lambda a, b=2: 0, lambda a, b: 0, lambda a: 0, lambda a, b=1, *, c: 0],
)
def test_a_changed_signature_is_noticed(changed):
    with pytest.raises(AssertionError):
        check_call("f", changed, "a, b=1)")
