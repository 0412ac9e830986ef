"""The spreadsheet functions that conditional formats mostly use, and how they take their values."""

import math
import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

COMPARISONS = {
    "<>": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}

_LONGEST_CRITERION = 255


class FormulaError(Exception):
    """The spreadsheet itself would show an error, such as #VALUE!."""


class NotWorkedOut(Exception):
    """Only the spreadsheet could tell."""


class CellRange(NamedTuple):
    filled: list[object]
    empty: int


def _single(value: object) -> Any:
    if isinstance(value, CellRange):
        raise NotWorkedOut
    return value


def as_number(value: object) -> float:
    try:
        return float(0 if value is None else _single(value))
    except ValueError:
        raise FormulaError from None


def as_text(value: object) -> str:
    if isinstance(value, int | float):
        return str(value).upper().removesuffix(".0")
    return str(_single(value) or "")


def as_truth(value: object) -> bool:
    if isinstance(value, str):
        raise FormulaError
    return bool(as_number(value))


def compare(sign: str, one: object, other: object) -> bool:
    """Capitals do not count, text comes after numbers, and an empty cell is both "" and 0."""

    def key(value: object, beside: object) -> tuple[bool, object]:
        if isinstance(value, str) or (value is None and isinstance(beside, str)):
            return True, as_text(value).casefold()
        return False, round(as_number(value), 9)

    return bool(COMPARISONS[sign](key(one, other), key(other, one)))


def _filled(values: tuple[object, ...]) -> Iterator[object]:
    for value in values:
        yield from value.filled if isinstance(value, CellRange) else [value] * (value is not None)


def _numbers(values: tuple[object, ...]) -> list[float]:
    return [float(it) for it in _filled(values) if isinstance(it, int | float)]


def _truths(values: tuple[object, ...]) -> list[float]:
    if not (numbers := _numbers(values)):
        raise FormulaError
    return numbers


def _find(part: object, whole: object) -> int:
    if (at := as_text(whole).find(as_text(part))) < 0:
        raise FormulaError
    return at + 1


def has_wildcards(value: object) -> bool:
    return isinstance(value, str) and any(it in value for it in "*?~")


def _search(part: object, whole: object, start: object = 1) -> int:
    if start != 1 or has_wildcards(part):
        raise NotWorkedOut
    return _find(as_text(part).lower(), as_text(whole).lower())


def _count_if(cells: object, criterion: object) -> int:
    if not isinstance(cells, CellRange):
        cells = CellRange([cells] * (cells is not None), cells is None)
    text = as_text(0 if criterion is None else criterion)
    if "~" in text or len(text) > _LONGEST_CRITERION:
        raise NotWorkedOut
    sign = next(filter(text.startswith, COMPARISONS), "")
    words = text.removeprefix(sign).casefold()
    wanted: object = {"true": 1.0, "false": 0.0}.get(words, words)
    with suppress(ValueError):
        wanted = float(words)
    is_pattern = has_wildcards(words)

    def fits(cell: object) -> bool:
        if cell is None or isinstance(cell, str) != isinstance(wanted, str):
            is_same = cell is None and not words
        elif sign not in ("", "=", "<>"):
            return compare(sign, cell, wanted)
        elif not isinstance(cell, str):
            is_same = cell == wanted
        elif is_pattern:
            is_same = fnmatchcase(cell.casefold(), words.replace("[", "[[]"))
        else:
            is_same = cell.casefold() == words
        return is_same if sign in ("", "=") else sign == "<>" and not is_same

    return sum(map(fits, cells.filled)) + cells.empty * fits(None)


FUNCTIONS: dict[str, Callable[..., object]] = {
    "TRUE": lambda: True,
    "FALSE": lambda: False,
    "AND": lambda *values: all(_truths(values)),
    "OR": lambda *values: any(_truths(values)),
    "NOT": lambda value: not as_truth(value),
    "ISBLANK": lambda value: _single(value) is None,
    "ISNUMBER": lambda value: isinstance(_single(value), int | float),
    "ISTEXT": lambda value: isinstance(_single(value), str),
    "ISERROR": lambda _: False,
    "ISERR": lambda _: False,
    "ISEVEN": lambda value: math.trunc(as_number(value)) % 2 == 0,
    "ISODD": lambda value: math.trunc(as_number(value)) % 2 == 1,
    "MOD": lambda value, by: as_number(value) % as_number(by),
    "SUM": lambda *values: sum(_numbers(values)),
    "MIN": lambda *values: min(_numbers(values), default=0),
    "MAX": lambda *values: max(_numbers(values), default=0),
    "COUNTA": lambda *values: len([*_filled(values)]),
    "COUNTIF": _count_if,
    "LEN": lambda text: len(as_text(text)),
    "TRIM": lambda text: " ".join(filter(None, as_text(text).split(" "))),
    "LOWER": lambda text: as_text(text).lower(),
    "UPPER": lambda text: as_text(text).upper(),
    "LEFT": lambda text, n=1: as_text(text)[: int(as_number(n))],
    "RIGHT": lambda text, n=1: as_text(text)[::-1][: int(as_number(n))][::-1],
    "EXACT": lambda one, other: as_text(one) == as_text(other),
    "FIND": _find,
    "SEARCH": _search,
}
