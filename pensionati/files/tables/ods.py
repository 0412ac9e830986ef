"""Reading LibreOffice's own format, in which a row or a cell may stand for a million like it."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, fromstring

from pensionati.files.tables.colours import as_fill, as_ink
from pensionati.files.tables.saved_formats import ods_formats
from pensionati.files.tables.sheets import (
    MAX_COLUMNS,
    PAINTED,
    CellLook,
    ConditionalFormat,
    Looks,
    SheetArea,
    Unreadable,
    Worksheet,
    check_rows,
    merged_down,
)
from pensionati.words import InputError, Text

MAX_FILLED = 1_000_000
"""Cells of one sheet, with their repeats."""

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)
_FILL, _INK = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}}{name}"
    for name in ("background-color", "color")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_STRIKE = f"{_STYLE}text-line-through-style"
_DURATION = re.compile(r"-?P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_SPACING = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_COLOURS = {_FILL: as_fill, _INK: as_ink}
_DEEPEST_STYLE = 10

Styles = dict[str, dict[str, str]]
_StyledCells = dict[str, list[SheetArea]]
"""The filled cells that have each style, of those with conditions."""


def read_ods(archive: zipfile.ZipFile) -> list[Worksheet]:
    names = archive.namelist()
    manifest = archive.read("META-INF/manifest.xml") if "META-INF/manifest.xml" in names else b""
    if b"encryption-data" in manifest:
        raise InputError(Text("sheet.password"))
    parts = [fromstring(archive.read(n)) for n in ("styles.xml", "content.xml") if n in names]
    body = parts[-1].find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if body is None:
        raise InputError(Text("sheet.not_a_workbook"))
    styles, sheets = _styles(parts), []
    formats = _OdsFormats(parts, styles)
    for table in body.iterfind(f"{_TABLE}table"):
        style, looks = styles.get(table.get(f"{_TABLE}style-name", ""), {}), Looks()
        rows = merged_down(_rows(table, styles, formats, looks), looks)
        hidden = style.get(f"{_TABLE}display") == "false"
        sheets.append(Worksheet(table.get(f"{_TABLE}name", ""), rows, hidden, looks=looks))
    return sheets


def _styles(parts: list[Element]) -> Styles:
    """The few properties that matter of each style, with those that it inherits."""
    found = {it.get(f"{_STYLE}name", ""): it for p in parts for it in p.iter(f"{_STYLE}style")}
    wanted = (_FILL, _INK, _STRIKE, f"{_TABLE}display")
    own = {
        name: {key: it.attrib[key] for it in style for key in wanted if key in it.attrib}
        for name, style in found.items()
    }
    for style in own.values():
        style |= {key: tidy(style[key]) for key, tidy in _COLOURS.items() if key in style}
    styles = own
    for _ in range(_DEEPEST_STYLE):
        styles = {
            name: styles.get(style.get(f"{_STYLE}parent-style-name", ""), {}) | own[name]
            for name, style in found.items()
        }
    return styles


class _OdsFormats:
    """LibreOffice lists a sheet's conditional formats. Other programs put them in cells' styles."""

    def __init__(self, parts: list[Element], styles: Styles) -> None:
        self._looks: dict[str, CellLook] = {}
        self.of_style: dict[str, list[Element]] = {}
        for element in (it for part in parts for it in part.iter(f"{_STYLE}style")):
            style = styles[name := element.get(f"{_STYLE}name", "")]
            struck = style.get(_STRIKE, "none") != "none"
            look = CellLook(struck, style.get(_FILL, ""), style.get(_INK, ""))
            self._looks[name] = self._looks[element.get(f"{_STYLE}display-name", name)] = look
            if rules := element.findall(f"{_STYLE}map"):
                self.of_style[name] = rules

    def of(self, table: Element, styled: _StyledCells) -> Iterator[ConditionalFormat]:
        listed = table.findall(f"{_CALC}conditional-formats/*")
        for group, it in enumerate(listed):
            rules = [rule for rule in it if rule.tag in (f"{_CALC}condition", f"{_CALC}date-is")]
            where = it.get(f"{_CALC}target-range-address", "")
            yield from ods_formats(where, [self._rule(it, _CALC, "value") for it in rules], group)
        for name, areas in () if listed else styled.items():
            read = [self._rule(it, _STYLE, "condition") for it in self.of_style[name]]
            yield from ods_formats(areas, read, 0) if areas else ()

    def _rule(self, rule: Element, space: str, key: str) -> tuple[str, str, CellLook]:
        style = rule.get(f"{space}apply-style-name") or rule.get(f"{space}style", "")
        look = self._looks.get(style, CellLook())
        return rule.get(space + key, ""), rule.get(f"{space}base-cell-address", ""), look


def _repeats(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)


def _rows(
    table: Element, styles: Styles, formats: _OdsFormats, looks: Looks
) -> Iterator[tuple[int, list[object]]]:
    usual: list[str] = []
    """The style of each column, for the cells that name none."""
    for column in table.iter(f"{_TABLE}table-column"):
        end = min(len(usual) + _repeats(column, "columns-repeated"), MAX_COLUMNS)
        if column.get(f"{_TABLE}visibility", "visible") != "visible":
            looks.hidden_columns.update(range(len(usual), end))
        usual += [column.get(f"{_TABLE}default-cell-style-name", "")] * (end - len(usual))
    usual += [""] * (MAX_COLUMNS - len(usual))
    grouped = {row for group in table.iterfind(f"{_TABLE}table-row-group") for row in group.iter()}
    first, filled = 1, 0
    styled: _StyledCells = {name: [] for name in formats.of_style}
    for row in table.iter(f"{_TABLE}table-row"):
        numbers = range(first, first + _repeats(row, "rows-repeated"))
        first = numbers.stop
        cells, struck, shades = _cells(row, numbers, usual, styles, styled, looks)
        if not (count := MAX_COLUMNS - cells.count(None)):
            continue
        check_rows(numbers[-1])
        if (filled := filled + count * len(numbers)) > MAX_FILLED:
            raise InputError(Text("sheet.too_many_cells", limit=MAX_FILLED))
        if (shown := row.get(f"{_TABLE}visibility", "visible")) != "visible":
            folded = shown == "filter" or row in grouped
            (looks.folded_rows if folded else looks.hidden_rows).update(numbers)
        looks.struck.update(product(numbers, struck))
        looks.shades |= {(number, at): it for at, it in shades.items() for number in numbers}
        yield from ((number, list(cells)) for number in numbers)
    looks.formats = list(formats.of(table, styled))


def _cells(
    row: Element,
    numbers: range,
    usual: list[str],
    styles: Styles,
    styled: _StyledCells,
    looks: Looks,
) -> tuple[list[object], list[int], dict[int, tuple[str, str]]]:
    """A row's values, where they are struck out, and their colours."""
    cells: list[object] = [None] * MAX_COLUMNS
    struck, shades, start = [], {}, 0
    painted = range(numbers.start, min(numbers.stop, PAINTED + 1))
    for cell in row:
        end = start + _repeats(cell, "columns-repeated")
        value = _value(cell) if cell.tag == f"{_TABLE}table-cell" else None
        looks.too_wide |= end > MAX_COLUMNS and value is not None
        down, across = _repeats(cell, "rows-spanned"), _repeats(cell, "columns-spanned")
        if down * across > 1:
            looks.merged[numbers.start, start] = numbers.start + down - 1, start + across - 1
        own = cell.get(f"{_TABLE}style-name") or row.get(f"{_TABLE}default-cell-style-name")
        spans = [it.get(f"{_TEXT}style-name", "") for it in cell.iterfind(f"{_TEXT}p/{_TEXT}span")]
        is_crossed = any(styles.get(span, {}).get(_STRIKE, "none") != "none" for span in spans)
        for at in range(start, min(end, MAX_COLUMNS)) if painted or value is not None else ():
            cells[at], style = value, styles.get(own or usual[at], {})
            if value is not None and (is_crossed or style.get(_STRIKE, "none") != "none"):
                struck.append(at)
            if value is not None and any(shade := (style.get(_FILL, ""), style.get(_INK, ""))):
                shades[at] = shade
            if value is not None and (areas := styled.get(own or usual[at])) is not None:
                areas.append(SheetArea(numbers, range(at, at + 1)))
            if at < PAINTED and style.get(_FILL):
                looks.fills |= dict.fromkeys(product(painted, [at]), style[_FILL])
        start = end
    return cells, struck, shades


def _value(cell: Element) -> object:
    kind = cell.get(f"{_OFFICE}value-type")
    text = "\n".join(map(_words, cell.iterfind(f"{_TEXT}p")))
    if cell.get(f"{_CALC}value-type") == "error":
        return Unreadable(Text("sheet.error", value=text))
    if kind in ("float", "percentage", "currency"):
        number = round(float(cell.attrib[f"{_OFFICE}value"]), 9)
        return int(number) if number.is_integer() else number
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value") == "true"
    if kind == "date":
        day = datetime.datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"])
        return Unreadable(Text("sheet.date"), day)
    if kind == "time" and (parts := _DURATION.fullmatch(cell.attrib[f"{_OFFICE}time-value"])):
        days, hours, minutes, seconds = (float(part or 0) for part in parts.groups())
        span = datetime.timedelta(days, seconds, minutes=minutes, hours=hours)
        clock = span if span.days else (datetime.datetime.min + span).time()
        return Unreadable(Text("sheet.date"), clock)
    if cell.get(f"{_TABLE}formula") and not kind and not len(cell):
        return Unreadable(Text("sheet.formula"))
    return text or cell.get(f"{_OFFICE}string-value") or None


def _words(element: Element) -> str:
    spacing = _SPACING.get(element.tag, "") * min(int(element.get(f"{_TEXT}c", 1)), 100)
    inner = (_words(part) + (part.tail or "") for part in element if part.tag.startswith(_TEXT))
    return spacing + (element.text or "") + "".join(inner)
