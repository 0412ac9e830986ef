"""Checks on single values, with errors that name the place and what would do."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import TypeGuard

from pensionati.words import InputError, Text, did_you_mean, quote

_MOST_MONEY = 10**15


def is_number(value: object) -> TypeGuard[float]:
    """NumPy's numbers are, and True and False are not."""
    # Asking whether a value is a Real is slow, and house rules' answers are checked all the time.
    return type(value) in (int, float) or (isinstance(value, Real) and not isinstance(value, bool))


def whole_number(value: object, low: int, high: int, place: Text | str) -> int:
    """The value as an int. NumPy's integers and 2.0, as data frames give them, will do."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise InputError(Text("check.whole", place=place, value=quote(value), low=low, high=high))


def sum_of_money(value: object) -> int:
    """The value to the nearest whole sum."""
    if type(value) is int and abs(value) <= _MOST_MONEY:
        return value
    if is_number(value) and math.isfinite(value):
        value = round(float(value))
    return whole_number(value, -_MOST_MONEY, _MOST_MONEY, Text("check.money"))


def one_of(value: object, choices: Sequence[str], place: Text | str) -> str:
    if isinstance(value, str) and value in choices:
        return choices[choices.index(value)]
    hint = did_you_mean(value if isinstance(value, str) else "", choices)
    raise InputError(Text("check.choice", place=place, value=quote(value), hint=hint))


def plain_data(value: object, place: Text | str, depth: int = 20) -> object:
    """A deep copy of what JSON can hold, with tuples as lists."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float) and abs(value) < float("inf"):
        return float(value)
    if depth and isinstance(value, list | tuple):
        return [plain_data(item, place, depth - 1) for item in value]
    if depth and isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: plain_data(item, place, depth - 1) for key, item in value.items()}
    raise InputError(Text("check.plain", place=place, value=quote(value)))
