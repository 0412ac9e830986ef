"""Excel workbooks. Importing this loads openpyxl, so it is imported only when one is met."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.styles import Font
from openpyxl.utils.cell import range_boundaries

from pensionati.files.archives import ArchiveFormat
from pensionati.files.disk import MAX_BYTES, check_size
from pensionati.files.tables.sheets import (
    MAX_COLUMNS,
    Row,
    Unreadable,
    Worksheet,
    check_rows,
    column_letter,
    safe_cell,
)
from pensionati.words import InputError, Text

MAX_PARTS = 2000

_MOST_READINGS = 5
_SPARE_BYTES = 65_536
_OTHER_PROGRAMS = {
    "content.xml": "LibreOffice (.ods)",
    ".iwa": "Numbers",
    "Index.zip": "Numbers",
    "workbook.bin": "Excel (.xlsb)",
}
_SPECIAL = re.compile(rb"<(?:\w{1,20}:)?(?:f|mergeCell)[\s>/]")
_NEVER_CALCULATED = re.compile(rb"fullCalcOnLoad=.(?:1|true)")
_TIMES = (datetime.date, datetime.time, datetime.timedelta)


class _WorkbookFormat(ArchiveFormat):
    def check_names(self, names: list[str]) -> None:
        for ending, program in _OTHER_PROGRAMS.items():
            if any(name.endswith(ending) and not name.startswith("xl/embed") for name in names):
                raise InputError(Text("sheet.other_format", program=program))
        if not any(name.startswith(self.main_part) for name in names):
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
    """The sheets of an xlsx file, with the values that the spreadsheet last showed."""
    with _WORKBOOK.reporting_damage():
        unpacked = _unpack(bytes(data))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and the like.
            book = openpyxl.load_workbook(
                unpacked, read_only=True, data_only=True, keep_links=False
            )
        archive = zipfile.ZipFile(unpacked)
        settings = (
            archive.read("xl/workbook.xml") if "xl/workbook.xml" in archive.namelist() else b""
        )
        stale = bool(_NEVER_CALCULATED.search(settings))
        return [
            Worksheet(
                str(sheet.title), _rows(sheet, archive, stale), sheet.sheet_state != "visible"
            )
            for sheet in book.worksheets
        ]


def format_workbook(title: str, rows: Sequence[Sequence[object]]) -> bytes:
    """An xlsx file of one sheet, whose first row is its header."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for row in rows:
        sheet.append([safe_cell(value) for value in row])
    for at, cell in enumerate(sheet[1]):
        cell.font = Font(bold=True)
        sheet.column_dimensions[column_letter(at)].width = 12
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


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


def _rows(sheet: Any, archive: zipfile.ZipFile, stale: bool) -> Iterator[Row]:
    with _WORKBOOK.reporting_damage():
        unsaved, merged = _special_cells(archive.read(sheet._worksheet_path), stale)
        sheet.reset_dimensions()  # Some programs record them wrongly.
        running: dict[int, tuple[int, object]] = {}
        rows = sheet.iter_rows(max_row=None, max_col=MAX_COLUMNS, values_only=True)
        for number, values in enumerate(rows, 1):
            check_rows(number)
            if values.count(None) == len(values) and number not in unsaved:
                continue
            cells = [None if value is None else _value(value) for value in values]
            for at in unsaved.get(number, ()):
                cells[at] = Unreadable(Text("sheet.formula"))
            # Cells merged down a column show one value, which the file holds in the top one.
            running.update((at, (last, cells[at])) for at, last in merged.get(number, ()))
            running = {at: run for at, run in running.items() if run[0] >= number}
            for at, (_, value) in running.items():
                cells[at] = value
            yield number, cells


def _special_cells(
    xml: bytes, stale: bool
) -> tuple[dict[int, list[int]], dict[int, list[tuple[int, int]]]]:
    """By row, the formulas with no value and the merged cells: openpyxl shows both as empty."""
    unsaved: dict[int, list[int]] = {}
    merged: dict[int, list[tuple[int, int]]] = {}
    if not _SPECIAL.search(xml):
        return unsaved, merged
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        place = element.get("ref" if tag == "mergeCell" else "r")
        if place and (tag == "mergeCell" or (tag == "c" and _is_unsaved(element, stale))):
            column, top, _, bottom = (number or 1 for number in range_boundaries(place))
            if column <= MAX_COLUMNS and tag == "c":
                unsaved.setdefault(top, []).append(column - 1)
            elif column <= MAX_COLUMNS:
                merged.setdefault(top, []).append((column - 1, bottom))
        elif tag == "row":
            element.clear()
    return unsaved, merged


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
