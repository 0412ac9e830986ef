"""A field for a value of a house rule's own, such as a parameter, and what is typed into it."""

from __future__ import annotations

import ast
from contextlib import suppress

from pensionati.widgets.core import controls
from pensionati.widgets.core.markup import Markup
from pensionati.words import InputError, Text, quote

_LONGEST = 10_000


def value_field(name: str, value: object, label: str) -> Markup:
    if isinstance(value, bool):
        return controls.switch(name, value, label)
    if isinstance(value, int | float):
        return controls.number(name, value, label)
    shown = value if isinstance(value, str) else "" if value is None else repr(value)
    return controls.text_field(name, shown, label)


def read_value(typed: str, like: object, label: str) -> object:
    """A value as typed, of the same sort as the one that it takes the place of."""
    if isinstance(like, str):
        return typed
    value: object = controls.as_number(typed)
    if isinstance(value, str):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(typed[:_LONGEST].strip() or "None")
    sorts = (bool, int | float, list | tuple, dict)
    wanted, given = (next((s for s in sorts if isinstance(x, s)), None) for x in (like, value))
    if like is not None and wanted != given:
        raise InputError(Text("rulespage.unlike", name=label, like=quote(like), value=quote(typed)))
    return value
