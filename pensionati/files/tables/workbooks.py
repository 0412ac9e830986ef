"""Reading workbooks. Importing this loads openpyxl, so it is imported only when one is met."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import islice, product
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.styles.colors import Color
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from pensionati.files.archives import ArchiveFormat
from pensionati.files.disk import MAX_BYTES, check_size
from pensionati.files.tables.colours import ExcelPalette, as_fill, as_ink
from pensionati.files.tables.ods import read_ods
from pensionati.files.tables.saved_formats import TRUE, excel_formats
from pensionati.files.tables.sheets import (
    MAX_COLUMNS,
    PAINTED,
    CellLook,
    Looks,
    Row,
    Spot,
    Unreadable,
    Worksheet,
    check_rows,
    merged_down,
)
from pensionati.words import InputError, Text

MAX_PARTS = 2000

_MOST_READINGS = 5
_SPARE_BYTES = 65_536
_ROWS_AT_ONCE = 100
_OTHER_PROGRAMS = {
    ".iwa": "Numbers",
    "Index.zip": "Numbers",
    "workbook.bin": "Excel (.xlsb)",
}
_SPECIAL = re.compile(
    rb"<(?:\w{1,20}:)?(?:f|mergeCell|cfRule)[\s>/]|hidden=.[1t]| r=.(?:(?:[I-Z]|\w\D)[A-Z]|\d{7})"
)
_NEVER_CALCULATED = re.compile(rb"fullCalcOnLoad=.(?:1|true)")
_TIMES = (datetime.date, datetime.time, datetime.timedelta)


class _WorkbookFormat(ArchiveFormat):
    def check_names(self, names: list[str]) -> None:
        for ending, program in _OTHER_PROGRAMS.items():
            if any(name.endswith(ending) and not name.startswith("xl/embed") for name in names):
                raise InputError(Text("sheet.other_format", program=program))
        if "encrypted-package" in names:
            raise InputError(Text("sheet.password"))
        if not any(name.startswith((self.main_part, "content.xml")) for name in names):
            raise InputError(Text(self.foreign))


_WORKBOOK = _WorkbookFormat(
    "xl/", MAX_BYTES, "sheet.not_a_workbook", "sheet.damaged", "sheet.unpacks_too_big"
)


class _Unpacked(io.BytesIO):
    """An archive of uncompressed parts. It can be read through only a few times.

    A workbook may name one large part as each of a thousand sheets, which would otherwise
    take a thousand times as long as its size suggests.
    """

    spent = 0
    size = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.spent += len(data)
        if self.spent > _MOST_READINGS * self.size + _SPARE_BYTES:
            raise InputError(Text("sheet.damaged"))
        return data


def read_workbook(data: bytes) -> list[Worksheet]:
    """The sheets of an xlsx or ods file, with the values that the spreadsheet last showed."""
    with _WORKBOOK.reporting_damage():
        unpacked = _unpack(bytes(data))
        archive = zipfile.ZipFile(unpacked)
        if "content.xml" in archive.namelist():
            sheets = read_ods(archive)
        else:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # They are about styles and the like.
                book = openpyxl.load_workbook(
                    unpacked, read_only=True, data_only=True, keep_links=False
                )
            sheets = _Excel(book, archive).sheets()
        return [sheet._replace(rows=_guarded(sheet)) for sheet in sheets]


def _guarded(sheet: Worksheet) -> Iterator[Row]:
    with _WORKBOOK.reporting_damage():
        yield from sheet.rows


def _unpack(data: bytes) -> _Unpacked:
    """A copy of the archive for openpyxl, whose sizes are true whatever the original claims."""
    check_size(len(data))
    # Counted in the raw bytes, because listing the parts already takes room for each.
    if data.count(b"PK\x01\x02") > MAX_PARTS:
        raise InputError(Text("sheet.too_many_parts", limit=MAX_PARTS))
    copy = _Unpacked()
    with _WORKBOOK.open(data) as archive, zipfile.ZipFile(copy, "w") as plain:
        for name in archive.names:
            contents = archive.read(name)
            # An XML entity is a second kind of packing, with no limit of its own.
            if b"<!ENTITY" in contents.replace(b"\0", b""):
                raise InputError(Text("sheet.damaged"))
            plain.writestr(name, contents)
    copy.size = copy.tell()
    return copy


class _Excel:
    """openpyxl gives the values. What it shows as empty, or not at all, comes from the XML."""

    def __init__(self, book: Any, archive: zipfile.ZipFile) -> None:
        self.book, self.archive = book, archive
        self.stale = bool(_NEVER_CALCULATED.search(self._part("xl/workbook.xml")))
        styles = {str(at): style for at, style in enumerate(book._cell_styles)}
        self.struck = {at for at, style in styles.items() if book._fonts[style.fontId].strike}
        self.palette = ExcelPalette(self._part("xl/theme/theme1.xml"), book._colors)
        colour = self.palette.colour
        self.fills = {at: as_fill(colour(_fill(book, it))) for at, it in styles.items()}
        inks = {at: as_ink(colour(book._fonts[it.fontId].color)) for at, it in styles.items()}
        self.shades = {at: (it, inks[at]) for at, it in self.fills.items() if it or inks[at]}

    def _part(self, name: str) -> bytes:
        return self.archive.read(name) if name in self.archive.namelist() else b""

    @cached_property
    def _struck_texts(self) -> set[str]:
        """The shared texts in which some words are struck out."""
        xml = self._part("xl/sharedStrings.xml")
        texts = ElementTree.fromstring(xml) if b"strike" in xml else ()
        return {str(at) for at, text in enumerate(texts) if _has_strike(text)}

    @cached_property
    def _conditional_looks(self) -> list[ElementTree.Element]:
        xml = self._part("xl/styles.xml")
        return ElementTree.fromstring(xml).findall("{*}dxfs/{*}dxf") if xml else []

    def _conditional_look(self, look: ElementTree.Element) -> CellLook:
        def colour(path: str) -> str:
            found: Any = look.find(path)
            return self.palette.colour(None if found is None else Color.from_tree(found))

        fill = colour("{*}fill/*/{*}bgColor") or colour("{*}fill/*/{*}fgColor")
        return CellLook(_has_strike(look), as_fill(fill), as_ink(colour("{*}font/{*}color")))

    def sheets(self) -> list[Worksheet]:
        found = []
        for sheet in self.book.worksheets:
            looks, hidden = Looks(), sheet.sheet_state != "visible"
            rows = merged_down(self._rows(sheet, looks), looks)
            found.append(Worksheet(str(sheet.title), rows, hidden, looks=looks))
        return found

    def _rows(self, sheet: Any, looks: Looks) -> Iterator[tuple[int, list[object]]]:
        xml, unsaved = self.archive.read(sheet._worksheet_path), dict[int, list[int]]()
        styled = self.struck or self.shades or self._struck_texts or b"strike" in xml
        if styled or _SPECIAL.search(xml):
            self._look(xml, looks, unsaved)
        sheet.reset_dimensions()  # Some programs record them wrongly.
        sheet._get_source = partial(io.BytesIO, _only_cells(xml))
        rows = iter(sheet.iter_rows(max_row=None, max_col=MAX_COLUMNS, values_only=True))
        for number, values in enumerate(_quietly(rows), 1):
            check_rows(number)
            if values.count(None) == len(values) and number not in unsaved:
                continue
            cells = [None if value is None else _value(value) for value in values]
            for at in unsaved.get(number, ()):
                cells[at] = Unreadable(Text("sheet.formula"))
            yield number, cells

    def _look(self, xml: bytes, looks: Looks, unsaved: dict[int, list[int]]) -> None:
        number, fills, formats = 0, dict[Spot, str](), []
        for _, element in ElementTree.iterparse(io.BytesIO(xml)):
            tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in TRUE
            if tag == "col":
                last = min(int(element.get("max", 0)), MAX_COLUMNS)
                columns = range(max(int(element.get("min", 1)) - 1, 0), last)
                looks.hidden_columns.update(columns if hidden else ())
                if fill := self.fills.get(element.get("style", "")):
                    fills |= dict.fromkeys(product(range(1, PAINTED + 1), columns[:PAINTED]), fill)
            elif tag == "row":
                check_rows(number := int(float(element.get("r", number + 1))))
                if hidden:
                    grouped = element.get("outlineLevel", "0") != "0"
                    (looks.folded_rows if grouped else looks.hidden_rows).add(number)
                if element.get("customFormat") in TRUE and number <= PAINTED:
                    fill = self.fills.get(element.get("s", ""), "")
                    fills |= dict.fromkeys(product([number], range(PAINTED)), fill)
                at = -1
                for cell in element:
                    at = coordinate_to_tuple(place)[1] - 1 if (place := cell.get("r")) else at + 1
                    if at >= MAX_COLUMNS:
                        looks.too_wide |= len(cell) > 0
                        continue
                    if _is_unsaved(cell, self.stale):
                        unsaved.setdefault(number, []).append(at)
                    if self._is_struck(cell):
                        looks.struck.add((number, at))
                    if len(cell) and (shade := self.shades.get(cell.get("s", "0"))):
                        looks.shades[number, at] = shade
                    if number <= PAINTED and at < PAINTED:
                        fills[number, at] = self.fills.get(cell.get("s", "0"), "")
                element.clear()
            elif tag == "mergeCell" and (place := element.get("ref")):
                left, top, right, bottom = (edge or 1 for edge in range_boundaries(place))
                looks.merged[top, left - 1] = bottom, right - 1
            elif tag == "filterColumn":
                looks.folded_rows |= looks.hidden_rows
                looks.hidden_rows.clear()
            elif tag == "conditionalFormatting":
                formats.append(element)
        if formats:
            looks.formats = excel_formats(
                formats, self._conditional_looks, cache(self._conditional_look)
            )
        looks.fills = {spot: fill for spot, fill in fills.items() if fill}

    def _is_struck(self, cell: ElementTree.Element) -> bool:
        if cell.get("t") == "s" and cell.findtext("{*}v") in self._struck_texts:
            return True
        return cell.get("s") in self.struck or (cell.get("t") == "inlineStr" and _has_strike(cell))


def _only_cells(xml: bytes) -> bytes:
    """openpyxl is slow to read what follows them, and one odd conditional format stops it."""
    cells, end, rest = xml.rpartition(b"</sheetData>")
    return cells + end + b"</worksheet>" if end and b"</worksheet>" in rest else xml


def _quietly(rows: Iterator[Any]) -> Iterator[Any]:
    """openpyxl warns of the parts that it would lose, if it were to save the file again."""
    while True:
        with warnings.catch_warnings(action="ignore"):
            some = list(islice(rows, _ROWS_AT_ONCE))
        if not some:
            return
        yield from some


def _has_strike(text: ElementTree.Element) -> bool:
    return any(mark.get("val", "1") in TRUE for mark in text.iterfind(".//{*}strike"))


def _fill(book: Any, style: Any) -> Any:
    fill = book._fills[style.fillId]
    return fill.fgColor if getattr(fill, "patternType", None) else None


def _is_unsaved(cell: ElementTree.Element, stale: bool) -> bool:
    if cell.find("{*}f") is None:
        return False
    value = cell.findtext("{*}v")
    # Programs that cannot calculate leave the value out, or write 0 and ask for a recalculation.
    return (stale and value == "0") if value else cell.get("t") != "str"


def _value(value: object) -> object:
    if isinstance(value, float):
        return round(value, 9)  # As a spreadsheet shows 0.1 * 3 * 100.
    if isinstance(value, _TIMES):
        return Unreadable(Text("sheet.date"), value)
    if value in ERROR_CODES:
        return Unreadable(Text("sheet.error", value=value))
    return value
