"""How an object draws itself without importing the drawing, which imports it.

The object asks here by name. The package's ``__init__`` says which function answers to each name,
and that function's module is loaded only when a picture is first wanted.
"""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any

_functions: dict[str, str] = {}


def register(functions: Mapping[str, str]) -> None:
    """Say where some ways of drawing are, each as ``module:function``."""
    _functions.update(functions)


def drawer(name: str) -> Callable[..., Any]:
    function: Callable[..., Any] = resolve_name(_functions[name])
    return function
