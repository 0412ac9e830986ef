"""The text of a house rule's code, with the values that it reads, for people to compare."""

from __future__ import annotations

import ast
import linecache
import os
import re
import textwrap
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FunctionType

from pensionati.engine.rules.versions.bytecode import digest_of, is_own_function, nested_code
from pensionati.engine.rules.versions.inventory import Inventory
from pensionati.engine.rules.versions.objects import (
    PLAIN,
    has_state,
    inner_callables,
    members_of,
    state_of,
)

_LONGEST_VALUE = 2000
# A constant made from ``__doc__`` has this before Python 3.13, and not since.
_INDENTATION = re.compile(r"(?<=\\n) +")
_WELL_KNOWN = ("builtins", "collections", "fractions", "networkx", "numpy", "pandas", "pensionati")


def source_text(inventory: Inventory) -> str:
    values = [_assignment(name, *read) for name, read in inventory.values.items()]
    pieces = {id(code): _piece(code) for code in inventory.code}
    classes = [_squeezed(pieces[id(code)]) for code in inventory.code if isinstance(code, type)]
    code = [
        pieces[id(code)]
        for code in inventory.code
        if isinstance(code, type) or not any(_squeezed(pieces[id(code)]) in c for c in classes)
    ]
    private = [line for line in values if line.startswith("# self.")]
    constants = [line for line in values if line not in private]
    parts = ["\n".join(constants), *dict.fromkeys(code), "\n".join(private)]
    return "\n\n".join(filter(None, parts))


def _squeezed(code: str) -> str:
    return "".join(code.split())


def _assignment(name: str, value: object, digest: str) -> str:
    shown = _literal(value, 8)
    if shown is None:
        held = value.keywords | {"args": value.args} if isinstance(value, partial) else None
        held = state_of(value) if has_state(value) else held
        # The digest of an unknown object differs from process to process, and the text must not.
        known = held is not None or type(value).__module__.partition(".")[0] in _WELL_KNOWN
        told = _literal(held, 8) if held else None
        told = told[:_LONGEST_VALUE] if told else digest[:8] * known
        return f"# {name} = <{f'{type(value).__name__} {told}'.strip()}>"
    if len(shown) > _LONGEST_VALUE:
        return f"# {name} = {shown[:_LONGEST_VALUE]}… <{digest[:8]}>"
    return f"{'# ' * ('.' in name)}{name} = {shown}"


def _literal(value: object, depth: int) -> str | None:
    """Plain data as Python would write it, with sets in order. None for anything else."""
    if type(value) in PLAIN:
        return repr(value) if type(value) is not int or value.bit_length() < 1000 else hex(value)
    if not depth or not isinstance(value, list | tuple | set | frozenset | dict):
        return None
    flat = [x for pair in value.items() for x in pair] if isinstance(value, dict) else value
    found = [_literal(item, depth - 1) for item in flat]
    items = [item for item in found if item is not None]
    if len(items) < len(found):
        return None
    if isinstance(value, dict):
        return f"{{{', '.join(map('{}: {}'.format, items[::2], items[1::2]))}}}"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(items))}}}" if items else "set()"
    if isinstance(value, tuple):
        return f"({', '.join(items)}{',' * (len(items) == 1)})"
    return f"[{', '.join(items)}]"


def _piece(code: type | FunctionType) -> str:
    if not isinstance(code, type):
        found = _definition(code.__code__, code.__code__.co_filename, None)
        digest = digest_of(code.__code__)[:8]
        return found or f"# {code.__qualname__}: no source was found <{digest}>"
    members = members_of(code)
    inner = [it for member in members.values() for it in inner_callables(member) or [member]]
    methods = [function.__code__ for function in inner if is_own_function(function)]
    texts = (_definition(method, method.co_filename, code.__name__) for method in methods)
    text = next(filter(None, texts), "")
    as_written = _constants_in(text)
    # What a later line assigned, as in ``Toll.price = 20``, is not in the class's own text.
    later = [
        f"# {code.__name__}.{name} = " + _INDENTATION.sub("", shown)
        for name, member in members.items()
        if (shown := _literal(member, 8)) and shown != as_written.get(name)
        if not (text and name == "__doc__")
    ]
    return "\n".join([text or f"# class {code.__name__}", *later])


def _constants_in(text: str) -> dict[str, str | None]:
    constants = {}
    with suppress(SyntaxError):
        for line in (node for top in ast.parse(text).body for node in ast.iter_child_nodes(top)):
            if isinstance(line, ast.Assign | ast.AnnAssign) and line.value:
                target = line.targets[0] if isinstance(line, ast.Assign) else line.target
                given = line.value
                if isinstance(given, ast.Call):  # field(default=...)
                    given = next((k.value for k in given.keywords if k.arg == "default"), given)
                with suppress(ValueError, TypeError):
                    constants[ast.unparse(target)] = _literal(ast.literal_eval(given), 8)
    return constants


@lru_cache(maxsize=1024)
def _definition(code: CodeType, file: str, in_class: str | None) -> str | None:
    """A function's text, or that of the class around it. Kept, as its file may be edited later."""
    linecache.checkcache(file)
    lines = linecache.getlines(file)
    tree, compiled = _parsed("".join(lines), os.path.isfile(file) and "ipykernel_" not in file)
    if tree is None or (compiled is not None and digest_of(code) not in compiled):
        return None
    kinds = (ast.ClassDef,) if in_class else (ast.FunctionDef, ast.Lambda)
    around = []
    for node in ast.walk(tree):
        if isinstance(node, kinds) and getattr(node, "name", "<lambda>") == (
            in_class or code.co_name
        ):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            if first <= code.co_firstlineno <= (last := node.end_lineno or first):
                around.append((first, last))
    if not around:
        return None
    first, last = max(around)
    return textwrap.dedent("".join(lines[first - 1 : last])).rstrip()


@lru_cache(maxsize=16)
def _parsed(text: str, may_be_edited: bool) -> tuple[ast.Module | None, set[str] | None]:
    """A file's tree and, to tell whether it is still what was imported, its functions' digests."""
    try:
        tree = ast.parse(text)
        if not may_be_edited:
            return tree, None
        compiled = compile(tree, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return None, None
    return tree, {digest_of(part) for part in nested_code(compiled)}
