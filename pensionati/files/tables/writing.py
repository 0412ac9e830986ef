"""Writing tables for a spreadsheet. Whatever a user's text begins with, it stays text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from markupsafe import escape

from pensionati.files.disk import cause_of_failure
from pensionati.files.tables.sheets import column_letter
from pensionati.words import InputError, Text, say

WORKBOOKS = (".xlsx", ".ods")

_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SQUARE, _WIDEST = 4, 50
"""The widths of columns, in digits."""

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_ODS_NAMES = " ".join(
    f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for short, name in [
        *((name, name) for name in ("office", "table", "text", "style", "manifest")),
        ("fo", "xsl-fo-compatible"),
    ]
)


class NewSheet(NamedTuple):
    """A table whose first row is its header, or else a map of square cells."""

    title: str
    rows: Sequence[Sequence[object]]
    paints: Mapping[str, tuple[str, str]] | None = None
    """On a map, the ground and the ink of any cell that holds each sign, such as "FFFFFF"."""
    side: int = 0
    """How many of a map's columns are painted. After a gap, one more has room for words."""

    def widths(self) -> list[int]:
        if self.paints:
            return [*[_SQUARE] * (self.side + 1), _WIDEST // 2]
        lengths = ([len(str(cell)) for cell in column] for column in zip(*self.rows, strict=True))
        return [min(max(12, max(column) + 2), _WIDEST) for column in lengths]

    def is_sign(self, value: object) -> bool:
        return value in (self.paints or ())


def format_table(sheet: NewSheet, suffix: str, lang: str = "en") -> bytes:
    """A workbook if the suffix is one's, or else CSV."""
    if suffix.lower() in WORKBOOKS:
        return _xlsx(sheet) if suffix.lower() == ".xlsx" else _ods(sheet)
    text = format_csv(sheet.rows, lang)
    # Without the mark, Excel would garble an accent.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def format_csv(rows: Iterable[Iterable[object]], lang: str = "en") -> str:
    r"""As a spreadsheet in that language expects it. A formula's look-alike gets an apostrophe.

    >>> format_csv([["=1+1", -0.5, "red"]]), format_csv([["=1+1", -0.5, "red"]], "it")
    ("'=1+1,-0.5,red\n", "'=1+1;-0,5;red\n")
    """
    separator, point, true, false = (
        say(f"sheet.csv.{name}", lang) for name in ("separator", "point", "true", "false")
    )

    def cell(value: object) -> object:
        if isinstance(value, str):
            text = _NOT_IN_XML.sub("", value)
            return f"'{text}" if _FORMULA.match(text) else text
        if isinstance(value, bool):
            return true if value else false
        return str(value).replace(".", point) if isinstance(value, float) else value

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue()


def without_apostrophe(text: str) -> str:
    """A CSV cell's text as it was before ``format_csv`` guarded it."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


@contextmanager
def new_workbook(data: io.BytesIO, *, write_only: bool = False) -> Iterator[Any]:
    """A workbook to fill, saved into ``data``. openpyxl needs room on the disk meanwhile."""
    import openpyxl
    from openpyxl.writer.excel import ExcelWriter

    book = openpyxl.Workbook(write_only=write_only)
    try:
        yield book
        # book.save would leave its archive open if it failed.
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            ExcelWriter(book, archive).save()
    except OSError as error:
        raise InputError(Text("sheet.no_room", cause=cause_of_failure(error))) from None


def add_row(sheet: Any, values: Iterable[object]) -> None:
    """Add a row to an openpyxl sheet. A cell's type keeps its text from being a formula."""
    from openpyxl.cell import WriteOnlyCell

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = _NOT_IN_XML.sub("", value)
        if not _FORMULA.match(text) and not text.startswith("#"):
            return text
        made = WriteOnlyCell(sheet, text)
        # The second keeps it text when somebody edits it.
        made.data_type, made.quotePrefix = "s", True
        return made

    sheet.append([cell(value) for value in values])


def _xlsx(table: NewSheet) -> bytes:
    from openpyxl.formatting.rule import CellIsRule
    from openpyxl.styles import Alignment, Font, PatternFill

    with new_workbook(data := io.BytesIO()) as book:
        sheet = book.worksheets[0]
        sheet.title = table.title
        for row in table.rows:
            add_row(sheet, row)
        for at, width in enumerate(table.widths()):
            sheet.column_dimensions[column_letter(at)].width = width
        if not table.paints:
            sheet.freeze_panes = "A2"
            left = Alignment(horizontal="left")  # Or numbers would stand far from their titles.
            for cell in (cell for row in sheet for cell in row):
                cell.alignment = left
            for cell in sheet[1]:
                cell.font = Font(name=cell.font.name, size=cell.font.size, bold=True)
        else:
            sheet.sheet_format.defaultRowHeight, sheet.sheet_format.customHeight = 22, True
            for cell in (cell for row in sheet for cell in row if table.is_sign(cell.value)):
                cell.alignment = Alignment(horizontal="center", vertical="center")
            area = f"A1:{column_letter(table.side - 1)}{table.side}"
            for sign, (ground, ink) in table.paints.items():
                fill, font = PatternFill("solid", bgColor=ground), Font(color=ink)
                rule = CellIsRule("equal", [f'"{sign}"'], fill=fill, font=font)  # type: ignore[no-untyped-call]
                sheet.conditional_formatting.add(area, rule)
    return data.getvalue()


def _ods(table: NewSheet) -> bytes:
    def style(name: str, family: str, inner: str) -> str:
        return f'<style:style style:name="{name}" style:family="{family}">{inner}</style:style>'

    def part(name: str, inner: str) -> str:
        root = f"{name} {_ODS_NAMES} {name.partition(':')[0]}:version='1.2'"
        return f'<?xml version="1.0" encoding="UTF-8"?><{root}>{inner}</{name}>'

    paints, maps = "", ""
    for at, (sign, (ground, ink)) in enumerate((table.paints or {}).items()):
        colours = f'<style:table-cell-properties fo:background-color="#{ground}"/>'
        colours += f'<style:text-properties fo:color="#{ink}"/>'
        paints += style(f"Paint{at}", "table-cell", colours)
        maps += f"<style:map style:condition='cell-content()=\"{sign}\"'"
        maps += f' style:apply-style-name="Paint{at}"/>'
    styles = style("head", "table-cell", '<style:text-properties fo:font-weight="bold"/>')
    styles += style("left", "table-cell", '<style:paragraph-properties fo:text-align="start"/>')
    centred = '<style:table-cell-properties style:vertical-align="middle"/>'
    centred += '<style:paragraph-properties fo:text-align="center"/>'
    styles += style("sign", "table-cell", centred + maps)
    styles += style("square", "table-row", '<style:table-row-properties style:row-height="8mm"/>')
    body = ""
    for at, width in enumerate(table.widths()):
        size = f'<style:table-column-properties style:column-width="{2 * width}mm"/>'
        styles += style(f"column{at}", "table-column", size)
        body += f'<table:table-column table:style-name="column{at}"/>'
    height, plain = (" table:style-name='square'", "") if table.paints else ("", "head")
    for row in table.rows:
        cells = "".join(_ods_cell(it, "sign" if table.is_sign(it) else plain) for it in row)
        body += f"<table:table-row{height}>{cells or '<table:table-cell/>'}</table:table-row>"
        plain = plain and "left"
    content = (
        f"<office:automatic-styles>{styles}</office:automatic-styles><office:body>"
        f'<office:spreadsheet><table:table table:name="{escape(table.title)}">{body}</table:table>'
        "</office:spreadsheet></office:body>"
    )
    listed = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{kind}"/>'
        for name, kind in (("/", _ODS), ("content.xml", "text/xml"), ("styles.xml", "text/xml"))
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _ODS, zipfile.ZIP_STORED)
        archive.writestr("content.xml", part("office:document-content", content))
        named = f"<office:styles>{paints}</office:styles>"
        archive.writestr("styles.xml", part("office:document-styles", named))
        archive.writestr("META-INF/manifest.xml", part("manifest:manifest", listed))
    return data.getvalue()


def _ods_cell(value: object, style: str) -> str:
    start = "<table:table-cell" + f' table:style-name="{style}"' * bool(style)
    if value is None:
        return f"{start}/>"
    if isinstance(value, bool):
        kind = f'"boolean" office:boolean-value="{str(value).lower()}"'
    else:
        kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
    text = str(escape(_NOT_IN_XML.sub("", str(value)))).replace("\t", "<text:tab/>")
    lines = (re.sub(r"(?<![^ ]) ", "<text:s/>", line) for line in text.split("\n"))
    words = "".join(f"<text:p>{line}</text:p>" for line in lines)
    return f"{start} office:value-type={kind}>{words}</table:table-cell>"
