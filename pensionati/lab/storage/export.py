"""A study's tables for a spreadsheet."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import pandas as pd

from pensionati.engine.checks import one_of
from pensionati.files.saved_code import version_to_save
from pensionati.files.tables.sheets import column_letter
from pensionati.files.tables.writing import add_row, format_csv, new_workbook
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.lab.studies.study import Study

TABLES = ("summary", "games", "seats", "tiles", "about")
MAX_SHEET_ROWS = 1_048_576
MAX_CELL = 32_000


def format_export(study: Study, suffix: str, table: str | None = None, lang: str = "en") -> bytes:
    """The bytes of a ``.csv`` or ``.xlsx`` file."""
    names = TABLES if table is None else (one_of(table, TABLES, "table"),)
    if suffix.lower() == ".csv":
        # Without the mark, Excel misreads the accents in a bot's name.
        return format_csv(_rows(_table(study, table or "seats")), lang).encode("utf-8-sig")
    wanted = [name for name in names if study.records or name != "summary" or table]
    return _workbook({name: _table(study, name) for name in wanted})


def _table(study: Study, name: str) -> pd.DataFrame:
    if name == "summary":
        return study.summary().table
    if name == "about":
        return pd.DataFrame(_about(study), columns=["what", "value"])
    table: pd.DataFrame = getattr(study, name)
    return table


def _about(study: Study) -> Iterator[tuple[str, object]]:
    rules = study.played
    yield "bots", ", ".join(study.bots)
    yield "seed", str(study.seed)  # As a number, a long one would be rounded.
    yield "games", len(study)
    yield "requested", study.requested
    yield from rules.options().items()
    yield "house_rules", ", ".join(map(repr, rules.house_rules))
    yield "board", "/".join(rules.board.rows)
    for name, spots in rules.board.places.items():
        yield f"place {name}", ", ".join(spots)
    own = "deck" in rules.differences()
    yield "deck", f"{len(rules.deck)} tiles, {'custom' if own else 'default'}"
    for rule in rules.house_rules:
        if version := version_to_save(rule):
            yield f"{rule.name} fingerprint", version.fingerprint
            for number, line in enumerate(_in_cells(version.source), 1):
                yield f"{rule.name} source {number}", line


def _in_cells(source: str) -> Iterator[str]:
    for line in source.splitlines():
        yield from (line[at : at + MAX_CELL] for at in range(0, len(line) or 1, MAX_CELL))


def _rows(table: pd.DataFrame) -> Iterator[Sequence[object]]:
    yield [str(name) for name in table.columns]
    for start in range(0, len(table), 5000):
        part = table.iloc[start : start + 5000]
        yield from part.astype(object).where(part.notna(), None).to_numpy().tolist()


def _workbook(tables: dict[str, pd.DataFrame]) -> bytes:
    for name, table in tables.items():
        if len(table) >= MAX_SHEET_ROWS:
            raise InputError(Text("lab.export.rows", table=name, limit=MAX_SHEET_ROWS))
    with new_workbook(data := io.BytesIO(), write_only=True) as book:
        for name, table in tables.items():
            sheet = book.create_sheet(name)
            sheet.freeze_panes = "A2"
            sheet.auto_filter.ref = f"A1:{column_letter(table.shape[1] - 1)}{len(table) + 1}"
            for at, width in enumerate(_widths(_rows(table.head(50)))):
                sheet.column_dimensions[column_letter(at)].width = width
            for row in _rows(table):
                add_row(sheet, row)
    return data.getvalue()


def _widths(rows: Iterable[Sequence[object]]) -> list[int]:
    columns = zip(*rows, strict=True)
    return [min(30, 4 + max(len(str(value)) for value in column)) for column in columns]
