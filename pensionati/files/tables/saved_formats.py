"""Conditional formats as xlsx and ods files give them, each turned into one formula."""

import re
from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import Element

from pensionati.files.tables.sheets import (
    COLUMN_AT,
    MAX_COLUMNS,
    MAX_ROWS,
    CellLook,
    ConditionalFormat,
    SheetArea,
    Spot,
    cell_address,
)

TRUE = ("1", "true")

_SIGNS = {
    "equal": "=",
    "notEqual": "<>",
    "lessThan": "<",
    "lessThanOrEqual": "<=",
    "greaterThan": ">",
    "greaterThanOrEqual": ">=",
}
_BETWEEN = "AND({cell}>=MIN({0}),{cell}<=MAX({0}))"
_TESTS = {
    **{sign: f"{{cell}}{sign}({{0}})" for sign in _SIGNS.values()},
    "formula-is": "{0}",
    "between": _BETWEEN,
    "not-between": f"NOT({_BETWEEN})",
    "contains-text": "ISNUMBER(SEARCH({0},{cell}))",
    "not-contains-text": "ISERROR(SEARCH({0},{cell}))",
    "begins-with": "LEFT({cell},LEN({0}))={0}",
    "ends-with": "RIGHT({cell},LEN({0}))={0}",
    "is-error": "ISERROR({cell})",
    "is-no-error": "NOT(ISERROR({cell}))",
    "duplicate": "{copies}>1",
    "unique": "{copies}=1",
}
"""By LibreOffice's names."""
_SAME_TEST = {
    **_SIGNS,
    "notBetween": "not-between",
    "duplicateValues": "duplicate",
    "uniqueValues": "unique",
    "!=": "<>",
    "is-true-formula": "formula-is",
}
_NO_FORMULA = ("top10", "aboveAverage")
_MOST_COUNTED = 10
_ADDRESS = re.compile(r"\$?([A-Z]*)\$?([0-9]{0,7})")
_SHEET_NAME = re.compile(r"(?<![^\s:])(?:\$?'(?:[^']|'')*+'|[^\s:.']*+)\.")
_ODS_TEST = re.compile(r"(?:\w+:)?(?:cell-content(?:\(\)|-is-))?([<>!=]+|[a-z-]*)(.*)", re.DOTALL)
_ODS_CELLS = re.compile(r'("[^"]*+")|\[\.([$\w]++)(?:(:)\.([$\w]++))?\]')


def excel_formats(
    listed: Sequence[Element], looks: Sequence[Element], look_of: Callable[[Element], CellLook]
) -> list[ConditionalFormat]:
    """From a sheet's ``conditionalFormatting``, and the ``dxf`` of its workbook."""
    found = []
    for element in listed:
        areas = _areas(element.get("sqref") or element.findtext("{*}sqref", ""))
        origin = _corner(areas)
        for rule in element.iterfind("{*}cfRule"):
            look, at = rule.find("{*}dxf"), int(rule.get("dxfId", -1))
            look = looks[at] if look is None and 0 <= at < len(looks) else look
            parts = ",".join(it.text or "" for it in rule if it.tag.endswith(("}formula", "}f")))
            kind, stops = rule.get("type", ""), rule.get("stopIfTrue") in TRUE
            if kind == "cellIs":
                kind = rule.get("operator", "")
            elif kind not in (*_SAME_TEST, *_NO_FORMULA):
                kind = "formula-is"
            if look is not None or stops:  # A colour scale or a bar sets no row apart.
                formula = _formula(kind, parts, origin, areas)
                shown = CellLook() if look is None else look_of(look)
                made = ConditionalFormat(areas, origin, formula, shown, stops)
                found.append((int(rule.get("priority", 0)), made))
    return [made for _, made in sorted(found, key=lambda it: it[0])]


def ods_formats(
    where: str | list[SheetArea], rules: Sequence[tuple[str, str, CellLook]], group: int
) -> Iterator[ConditionalFormat]:
    """Each rule is a condition, the cell that it is written for, and a look. The first wins."""
    areas = _areas(_SHEET_NAME.sub("", where)) if isinstance(where, str) else where
    corner = _corner(areas)
    for condition, base, look in rules:
        origin = _corner(named) if (named := _areas(_SHEET_NAME.sub("", base))) else corner
        kind, parts = found.groups() if (found := _ODS_TEST.fullmatch(condition)) else ("", "")
        parts = _ODS_CELLS.sub(lambda it: "".join(it.groups("")), parts)
        formula = _formula(kind, parts[1:-1] if kind[:1].isalpha() else parts, origin, areas)
        yield ConditionalFormat(areas, origin, formula, look, True, group)


def _formula(kind: str, parts: str, origin: Spot, areas: list[SheetArea]) -> str:
    """Nothing for a kind that is not known."""
    cell, test = cell_address(origin), _TESTS.get(_SAME_TEST.get(kind, kind), "")
    fixed = (re.sub("[A-Z]+", r"$\g<0>$", str(it)) for it in areas)
    counts = (f"COUNTIF({it},{cell})" for it in fixed)
    copies = "+".join(counts) if "{copies}" in test and len(areas) <= _MOST_COUNTED else "?"
    return test.format(parts, cell=cell, copies=copies)


def _areas(addresses: str) -> list[SheetArea]:
    def end(address: str, row: int, column: int) -> Spot:
        letters, digits = found.groups() if (found := _ADDRESS.fullmatch(address)) else ("", "")
        return int(digits or row), COLUMN_AT.get(letters, MAX_COLUMNS - 1) if letters else column

    ends = (address.split(":") for address in addresses.upper().split())
    return [
        SheetArea.around([end(it[0], 1, 0), end(it[-1], MAX_ROWS, MAX_COLUMNS - 1)]) for it in ends
    ]


def _corner(areas: list[SheetArea]) -> Spot:
    return SheetArea.around([it.first for it in areas] or [(1, 0)]).first
