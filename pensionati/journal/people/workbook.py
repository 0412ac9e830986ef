"""The score sheet as a workbook to fill in: a block of rows for each game, a row for a player."""

from __future__ import annotations

import io
from typing import Any

from pensionati.engine.checks import whole_number
from pensionati.engine.state.tiles import COLOURS
from pensionati.files.disk import AnyPath, within, write_atomic
from pensionati.files.kinds import check_target
from pensionati.files.tables.sheets import column_letter
from pensionati.files.tables.writing import add_row, format_csv, new_workbook
from pensionati.journal.people.fields import FEEDBACK, FIELDS, GAME_FIELDS, SEAT_FIELDS, Field
from pensionati.words import InputError, Text, check_lang, quote, say

MAX_BLANK_GAMES = 200

COLUMNS = (*GAME_FIELDS[:-1], *SEAT_FIELDS, *FEEDBACK, FIELDS["notes"])
"""The game's notes come last, so that the players' figures are in sight without scrolling."""

_SHADE, _HEAD, _LINE = "F3F0E8", "DDE5EE", "B8B8B8"


def write_score_sheet(
    path: AnyPath, *, version: str = "", players: int = 6, games: int = 12, lang: str = "en"
) -> None:
    """Write an empty score sheet, to fill in and read back with ``read_playtests``.

    Args:
        path: The file to write: a workbook if its name ends in .xlsx, or CSV.
        version: The name of the version that will be played, as the journal has it.
        players: How many rows each game has. Those that are left empty do not count.
        games: How many games it has room for. More can be added below them.
        lang: ``"en"`` or ``"it"``. An Italian CSV file has semicolons between its cells.

    >>> write_score_sheet("scores.xlsx", version="toll", players=4)
    """
    file = check_target(path, "score_sheet")
    with within(str(file)):
        data = format_score_sheet(
            file.suffix, version=version, players=players, games=games, lang=lang
        )
    write_atomic(path, data)


def format_score_sheet(
    suffix: str = ".xlsx", *, version: str = "", players: int = 6, games: int = 12, lang: str = "en"
) -> bytes:
    """The bytes of an empty score sheet, for a file whose name ends in ``suffix``."""
    check_lang(lang)
    players = whole_number(players, FIELDS["players"].low, FIELDS["players"].high, "players")
    games = whole_number(games, 1, MAX_BLANK_GAMES, "games")
    if not isinstance(version, str):
        raise InputError(Text("score_sheet.version_is_a_name", value=quote(version)))
    rows: list[list[object]] = [[_heading(field, lang) for field in COLUMNS]]
    for game in range(1, games + 1):
        for seat in range(1, players + 1):
            # Every row has its game's number, so that sorting the sheet mixes no games up.
            given = {"game": game, "seat": seat, "version": (seat == 1 and version) or None}
            rows.append([given.get(field.name) for field in COLUMNS])
    if suffix.lower() == ".csv":
        return format_csv(rows, lang).encode("utf-8-sig")
    with new_workbook(data := io.BytesIO()) as book:
        _fill(book, rows, players, lang)
    return data.getvalue()


def _heading(field: Field, lang: str) -> str:
    scale = f" ({field.low}–{field.high})" if field.kind == "rating" else ""
    return field.title.render(lang) + scale


def field_help(field: Field, lang: str) -> str:
    """What to write in a field, with the ends of a rating's scale."""
    if field.kind != "rating":
        return field.question.render(lang)
    low, high = field.ends
    scale = {"low": field.low, "high": field.high, "worst": low, "best": high}
    return say("score_sheet.scale", lang, question=field.question, **scale)


def _fill(book: Any, rows: list[list[object]], players: int, lang: str) -> None:
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.worksheet.properties import PageSetupProperties

    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = say("score_sheet.games_sheet", lang), "B2"
    for row in rows:
        add_row(sheet, row)
    thin, thick = Side("thin", color=_LINE), Side("medium")
    for at, field in enumerate(COLUMNS):
        head, *cells = sheet[column_letter(at)]
        head.font, head.fill = Font(bold=True), PatternFill("solid", fgColor=_HEAD)
        head.alignment = Alignment(wrap_text=True, vertical="center")
        sheet.column_dimensions[column_letter(at)].width = field.width + 2
        for number, cell in enumerate(cells):
            first = number % players == 0
            if first or field not in GAME_FIELDS:
                cell.border = Border(thin, thin, thick if first else thin, thin)
            else:
                cell.fill = PatternFill("solid", fgColor=_SHADE)
            if field.kind == "text":  # Or a remark that starts with a dash becomes a formula.
                cell.number_format = "@"
        sheet.add_data_validation(_prompt(field, f"{cells[0].coordinate}:{cell.coordinate}", lang))
    sheet.row_dimensions[1].height = 32
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.print_title_rows = "1:1"

    guide = book.create_sheet(say("score_sheet.help_sheet", lang))
    guide.column_dimensions["A"].width, guide.column_dimensions["B"].width = 20, 100
    guide.append([None, say("score_sheet.how", lang)])
    guide.row_dimensions[1].height = 50
    for field in COLUMNS:
        guide.append([field.title.render(lang), field_help(field, lang)])
    for title, words in guide.iter_rows():
        title.font, words.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")


def _prompt(field: Field, cells: str, lang: str) -> Any:
    """A hint beside the chosen cell, and a list to pick from. Neither refuses what is typed."""
    from openpyxl.worksheet.datavalidation import DataValidation

    choices = []
    if field.kind == "colour":
        choices = [say(f"colour.{colour}", lang) for colour in COLOURS]
    elif field.kind == "mark":
        choices = [say(f"score_sheet.{word}", lang) for word in ("yes", "no")]
    elif field.kind == "rating":
        choices = [str(mark) for mark in range(field.low, field.high + 1)]
    return DataValidation(
        type="list" if choices else None,
        formula1=f'"{",".join(choices)}"' if choices else None,
        allow_blank=True,
        showInputMessage=True,
        promptTitle=field.title.render(lang),
        prompt=field_help(field, lang),
        sqref=cells,
    )
