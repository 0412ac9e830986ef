"""Working out the simple formulas of conditional formats, whose results no workbook saves.

A formula is parsed into calls of the functions here, so nothing in it is ever run as code.
"""

from __future__ import annotations

import math
import operator
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from pensionati.files.tables.formula_functions import (
    COMPARISONS,
    FUNCTIONS,
    CellRange,
    FormulaError,
    NotWorkedOut,
    as_number,
    as_text,
    as_truth,
    compare,
    has_wildcards,
)
from pensionati.files.tables.sheets import COLUMN_AT, MAX_ROWS, SheetArea, Spot, Unreadable

_MOST_TOKENS = 200
_LONGEST_FORMULA = 2000
_MOST_STEPS = 1_000_000
"""Of one sheet's formulas, and as many again for their letters and the cells in their ranges."""
_MOST_PATTERNS = 200
"""Of one sheet's different texts with wildcards, since each must be compiled."""

_END = r"\$?[A-Z]{1,3}(?:\$?[0-9]{1,7})?"
_TOKEN = re.compile(
    rf'\s*+("(?:[^"]|"")*+"|[A-Z][A-Z.]{{0,30}}+\(|TRUE|FALSE|{_END}:{_END}|{_END}'
    r"|[0-9]*+\.[0-9]+|[0-9]+|<>|<=|>=|\S)"
)
_ADDRESS = re.compile(r"(\$?)([A-Z]+)(\$?)([0-9]*)")
_LEVELS = dict.fromkeys(COMPARISONS, 1) | {"&": 2, "+": 3, "-": 3, "*": 4, "/": 4}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_ERROR_MEANS = {"ISERROR": True, "ISERR": True, "ISNUMBER": False, "ISTEXT": False}
_FAULTS = (FormulaError, ArithmeticError)

_Part = Callable[[Spot], Any]


class SheetValues:
    """What formulas can see: the filled cells of each row, by its number."""

    def __init__(self, rows: Mapping[int, Mapping[int, object]]) -> None:
        self.rows, self._numbers = rows, sorted(rows)
        self._steps = {"formulas": 0, "letters": 0, "ranges": 0}
        self._patterns: set[object] = set()

    def spend(self, steps: int, on: str = "formulas") -> None:
        self._steps[on] += steps
        if self._steps[on] > _MOST_STEPS:
            raise NotWorkedOut

    def spend_on_pattern(self, criterion: object) -> None:
        if has_wildcards(criterion) and criterion not in self._patterns:
            if len(self._patterns) >= _MOST_PATTERNS:
                raise NotWorkedOut
            self._patterns.add(criterion)

    def filled_rows(self, area: SheetArea) -> list[int]:
        numbers = self._numbers
        return numbers[bisect_left(numbers, area.rows.start) : bisect_left(numbers, area.rows.stop)]

    def filled(self, area: SheetArea) -> Iterator[Spot]:
        for number in self.filled_rows(area):
            yield from ((number, at) for at in self.rows[number] if at in area.columns)

    def value(self, spot: Spot) -> object:
        cell = self.rows.get(spot[0], {}).get(spot[1])
        if isinstance(cell, str):
            self.spend(len(cell) // 100)
        if not isinstance(cell, Unreadable):
            return cell
        if cell.value is None:
            raise FormulaError if cell.reason.key == "sheet.error" else NotWorkedOut
        from openpyxl.utils.datetime import to_excel

        return to_excel(cell.value)  # type: ignore[no-untyped-call]

    def range(self, area: SheetArea) -> CellRange:
        self.spend(0, "ranges")
        self.spend(sum(len(self.rows[it]) for it in self.filled_rows(area)), "ranges")
        try:
            filled = [self.value(spot) for spot in self.filled(area)]
        except FormulaError:  # Some functions pass over an error, and others do not.
            raise NotWorkedOut from None
        return CellRange(filled, len(area.rows) * len(area.columns) - len(filled))


class Formula:
    """In Excel's notation, as it stands for the cell at ``origin``."""

    def __init__(self, text: str, origin: Spot, values: SheetValues) -> None:
        self._origin, self._values = origin, values
        self._tokens: list[str] = []
        with suppress(NotWorkedOut):
            if len(text) < _LONGEST_FORMULA:
                values.spend(len(text), "letters")
                self._tokens = _TOKEN.findall(text.strip())
        self._size = len(self._tokens)
        self.functions = {it[:-1] for it in self._tokens if it[1:].endswith("(")}
        self._moves_across = False
        self._known: dict[Spot, bool | None] = {}
        self._whole: _Part | None = None
        self._tokens.reverse()
        with suppress(NotWorkedOut, RecursionError):
            if self._size <= _MOST_TOKENS:
                whole = self._expression()
                self._whole = None if self._tokens else whole

    def holds(self, spot: Spot) -> bool | None:
        """Whether it is true of a cell, or None if that cannot be worked out."""
        key = spot if self._moves_across else (spot[0], 0)
        if self._whole and key not in self._known:
            try:
                self._values.spend(self._size)
                self._known[key] = as_truth(self._whole(spot))
            except _FAULTS:
                self._known[key] = False
            except (NotWorkedOut, TypeError, ValueError):  # As with too many arguments.
                self._known[key] = None
        return self._known.get(key)

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in wanted else ""

    def _expression(self, above: int = 0) -> _Part:
        left = self._operand()
        while self._tokens and (level := _LEVELS.get(self._tokens[-1], 0)) > above:
            left = _operation(self._tokens.pop(), left, self._expression(level))
        return left

    def _operand(self) -> _Part:
        if sign := self._take("-", "+"):
            return _operation(sign, lambda _: 0, self._operand())
        token = self._tokens.pop() if self._tokens else ""
        if token.endswith("("):
            return self._call(token[:-1])
        if token in ("TRUE", "FALSE"):
            return lambda _: token == "TRUE"
        if token.startswith('"') and token[1:]:
            return lambda _: token[1:-1].replace('""', '"')
        with suppress(ValueError):
            if math.isfinite(number := float(token)):
                return lambda _: number
        return self._reference(token)

    def _call(self, name: str) -> _Part:
        parts: list[_Part] = []
        while not self._take(")"):
            if parts and not self._take(",", ";"):
                raise NotWorkedOut
            parts.append(self._expression())
        match name, parts:
            case "", [inner]:
                return inner
            case "ROW", []:
                return lambda spot: spot[0]
            case "IF", [test, yes, *no] if not no[1:]:
                return lambda at: yes(at) if as_truth(test(at)) else no[0](at) if no else False
            case "IFERROR", [tried, instead]:
                return _unless_error(tried, instead)
        if name not in FUNCTIONS:
            raise NotWorkedOut

        def call(spot: Spot) -> object:
            given = [part(spot) for part in parts]
            if name == "COUNTIF" and given:
                self._values.spend_on_pattern(given[-1])
            return FUNCTIONS[name](*given)

        return _unless_error(call, lambda _: _ERROR_MEANS[name]) if name in _ERROR_MEANS else call

    def _reference(self, token: str) -> _Part:
        first, colon, last = token.partition(":")
        if not colon:
            cell = self._address(first, 0)
            return lambda spot: self._values.value(cell(spot))
        one, other = self._address(first, 1), self._address(last, MAX_ROWS)
        return lambda spot: self._values.range(SheetArea.around([one(spot), other(spot)]))

    def _address(self, token: str, edge: int) -> Callable[[Spot], Spot]:
        """A whole column's address stands for its cell in the row ``edge``."""
        found = _ADDRESS.fullmatch(token)
        if not found or found[2] not in COLUMN_AT or not (found[4] or edge):
            raise NotWorkedOut
        row, column = int(found[4] or edge), COLUMN_AT[found[2]]
        down, across, (top, left) = bool(found[4] and not found[3]), not found[1], self._origin
        self._moves_across |= across
        return lambda spot: (row + down * (spot[0] - top), column + across * (spot[1] - left))


def _operation(sign: str, left: _Part, right: _Part) -> _Part:
    if sign in COMPARISONS:
        return lambda spot: compare(sign, left(spot), right(spot))
    if sign == "&":
        return lambda spot: as_text(left(spot)) + as_text(right(spot))
    return lambda spot: _ARITHMETIC[sign](as_number(left(spot)), as_number(right(spot)))


def _unless_error(tried: _Part, instead: _Part) -> _Part:
    def value(spot: Spot) -> object:
        try:
            return tried(spot)
        except _FAULTS:
            return instead(spot)

    return value
