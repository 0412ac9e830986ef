"""What became of every filled cell of a score sheet."""

from __future__ import annotations

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pensionati.files.tables.sheets import column_letter
from pensionati.words import Text, quote

FATES = ("taken", "guessed", "unknown", "heading", "unused", "left_out")
"""``unused`` is a number or a version in a row that nobody filled in."""

_MOST_NAMED = 6


@dataclass
class FilledCell:
    sheet: str | None
    row: int
    column: int
    typed: str
    fate: str = "left_out"
    field: str | None = None
    value: object = None
    why: Text | None = None
    """For a cell that is left out."""

    @property
    def name(self) -> str:
        return f"{column_letter(self.column)}{self.row}"

    def place(self) -> Text:
        """The sheet, row and column, as errors give them."""
        parts = [Text("file.sheet", title=quote(self.sheet))] if self.sheet else []
        parts.append(Text("file.row", row=self.row))
        letter = column_letter(self.column)
        if self.field:
            title = Text(f"score_sheet.title.{self.field}")
            parts.append(Text("file.named_column", letter=letter, title=title))
        else:
            parts.append(Text("file.column", letter=letter))
        return Text("file.place", parts=parts)


def tell_counts(cells: Sequence[FilledCell]) -> Text:
    counts = Counter("taken" if cell.fate == "guessed" else cell.fate for cell in cells)
    parts = [Text(f"score_sheet.fate.{fate}", n=counts[fate]) for fate in FATES if counts[fate]]
    return Text("score_sheet.account.cells", n=len(cells), parts=parts)


def tell_guesses(cells: Sequence[FilledCell]) -> Iterator[Text]:
    """A sentence for each column with cells that could have meant something else."""
    by_field: dict[str | None, list[Text]] = {}
    for cell in cells:
        if cell.fate == "guessed":
            said = {"cell": _name(cell, cells), "typed": quote(cell.typed)}
            guess = Text("score_sheet.account.as", **said, value=_worded(cell.value))
            by_field.setdefault(cell.field, []).append(guess)
    for field, guesses in by_field.items():
        title = Text(f"score_sheet.title.{field}")
        yield Text("score_sheet.account.guessed", field=title, guesses=_some(guesses))


def tell_left_out(cells: Sequence[FilledCell]) -> Iterator[Text]:
    """A sentence for each reason."""
    by_reason: dict[int, list[FilledCell]] = {}
    for cell in cells:
        if cell.fate == "left_out":
            by_reason.setdefault(id(cell.why), []).append(cell)
    for same in by_reason.values():
        named = [
            Text("score_sheet.account.cell", cell=_name(cell, cells), typed=quote(cell.typed))
            for cell in same[:_MOST_NAMED]
        ]
        yield Text("score_sheet.account.left_out", cells=_some(named, len(same)), why=same[0].why)


def _name(cell: FilledCell, cells: Sequence[FilledCell]) -> str:
    return cell.name if cell.sheet == cells[0].sheet else f"{cell.sheet}!{cell.name}"


def _some(items: list[Text], count: int = 0) -> list[Text]:
    more = (count or len(items)) - _MOST_NAMED
    return items[:_MOST_NAMED] + [Text("score_sheet.account.more", n=more)] * (more > 0)


def _worded(value: object) -> Text | str:
    if value is None or isinstance(value, bool):
        return Text(f"score_sheet.{'unknown' if value is None else 'yes' if value else 'no'}")
    if isinstance(value, datetime.date):
        month = Text(f"score_sheet.month.{value.month}")
        return Text("score_sheet.account.date", day=value.day, month=month, year=value.year)
    return value if isinstance(value, Text) else str(value)
