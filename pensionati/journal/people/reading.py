"""Reading a score sheet back, with an account of every filled cell."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from pensionati.files.disk import AnyPath, as_path, read_limited, within
from pensionati.files.tables.sheets import MAX_COLUMNS, Row, Worksheet, column_letter, read_sheets
from pensionati.files.text.spelling import fold, whole
from pensionati.journal.people.account import FilledCell, tell_counts, tell_guesses, tell_left_out
from pensionati.journal.people.cells import WORDS, as_typed, days_come_first, is_ditto, read_cell
from pensionati.journal.people.fields import FIELDS, Field
from pensionati.journal.people.header import TITLES, TitleRow
from pensionati.journal.people.playtest import PeopleGame
from pensionati.journal.people.playtests import Playtests
from pensionati.journal.people.rows import GameRows, Problem, SheetRow, gather
from pensionati.journal.people.slips import tell_slips
from pensionati.words import LANGUAGES, InputError, Text, check_lang, quote, say, warn

MAX_CELLS = 200_000
MAX_TITLE_ROWS = 100

_MOST_PROBLEMS = 5
_LONGEST_LABEL = 3
"""In words. A longer one, in a row with no number, is a line of prose."""
_GUIDES = {say("score_sheet.help_sheet", lang) for lang in LANGUAGES}


def read_playtests(path: AnyPath, *, lang: str = "en") -> Playtests:
    """Read people's games from a score sheet, in English or Italian. An empty cell is unknown.

    The result says what was taken. A cell that is left out, or whose meaning had to be guessed,
    also gives a warning, and one that makes no sense gives an error.

    Args:
        path: An xlsx, ods or CSV file, as ``write_score_sheet`` wrote it and people filled it in.
        lang: The language of what it says, "en" or "it".

    >>> from pensionati import Rules, play_game
    >>> rounds = play_game(Rules(), ["racer", "racer"], 0).position()["round"]  # Bots stand in.
    >>> with open("scores.csv", "w") as file:
    ...     print(f"Game,Players,Rounds,Minutes\\n1,2,{rounds},", file=file)
    >>> [(game.rounds == rounds, game.minutes) for game in read_playtests("scores.csv")]
    [(True, None)]
    """
    found = parse_playtests(read_limited(path), str(as_path(path)), lang=lang)
    for doubt in found.doubts:
        warn(Text("file.at", place=str(as_path(path)), problem=doubt))
    return found


def parse_playtests(data: bytes, name: str, *, lang: str = "en") -> Playtests:
    """As ``read_playtests``, from a file's bytes, and with no warnings."""
    check_lang(lang)
    with within(name):
        return playtests_from_sheets(read_sheets(data), Path(name).name, lang)


def playtests_from_sheets(sheets: list[Worksheet], source: str, lang: str = "en") -> Playtests:
    reader = _SheetReader(source)
    for sheet in sheets if sheets and sheets[0].title is not None else _best_split(sheets):
        reader.read(sheet)
    if not reader.has_header:
        titles = [FIELDS[name].title for name in ("game", "seat", "money", "rounds")]
        raise InputError(Text("score_sheet.no_header", limit=MAX_TITLE_ROWS, titles=titles))
    if reader.problems:
        raise InputError(_listed(reader.problems))
    cells = reader.cells
    doubts = [*tell_guesses(cells), *tell_left_out(cells), *reader.doubts]
    doubts += tell_slips(list(reader.games.values()))
    return Playtests(
        reader.games.values(), lang=lang, cells=cells, told=[tell_counts(cells)], doubts=doubts
    )


def _best_split(splits: list[Worksheet]) -> list[Worksheet]:
    """Of the ways to part a text into cells, the one that gives the most known titles."""
    best, most, failure = [], 0, None
    for split in splits:
        top: list[Row] = []
        try:
            for row in islice(split.rows, MAX_TITLE_ROWS):
                top.append(row)
                if (columns := TitleRow.of(row[1])).is_header:
                    if len(columns.places) > most:
                        best = [split._replace(rows=chain(top, split.rows))]
                        most = len(columns.places)
                    break
        except InputError as error:
            failure = failure or error
    if failure and not best:
        raise failure
    return best


def _listed(problems: list[Problem]) -> Text:
    """Several at once, so that the sheet need not be opened again for each."""
    problems = sorted(problems, key=lambda it: (it[0].sheet or "", it[0].row, it[0].column))
    said = [Text("file.at", place=cell.place(), problem=why) for cell, why in problems]
    more = len(said) - _MOST_PROBLEMS
    return Text.join(said[:_MOST_PROBLEMS] + [Text("score_sheet.more", n=more)] * (more > 0))


class _SheetReader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.cells: list[FilledCell] = []
        self.games: dict[str, PeopleGame] = {}
        self.problems: list[Problem] = []
        self.doubts: list[Text] = []
        self.has_header = False
        self._reasons: dict[object, Text] = {}

    def read(self, sheet: Worksheet) -> None:
        tables: list[tuple[TitleRow, list[Row]]] = []
        filled: dict[int, dict[int, FilledCell]] = {}
        for number, values in sheet.rows:
            if not (cells := self._filled(sheet, number, values)):
                continue
            filled[number] = cells
            looks = not sheet.hidden and (tables or len(filled) <= MAX_TITLE_ROWS)
            if sheet.title in _GUIDES:
                _settle(cells, "heading")
            elif looks and (columns := TitleRow.of(values)).is_header:
                self._take_header(columns, cells)
                tables.append((columns, []))
            elif tables:
                tables[-1][1].append((number, values))
            else:
                self._leave_out(cells, "hidden" if sheet.hidden else "outside")
        rows = [row for columns, body in tables for row in self._rows(sheet, columns, body, filled)]
        self._take_games(gather(rows))

    def _filled(
        self, sheet: Worksheet, number: int, values: Sequence[object]
    ) -> dict[int, FilledCell]:
        cells = {
            at: FilledCell(sheet.title, number, at, typed)
            for at, value in enumerate(values[:MAX_COLUMNS])
            if value is not None and (typed := as_typed(value))
        }
        self.cells += cells.values()
        if len(self.cells) > MAX_CELLS:
            raise InputError(Text("score_sheet.too_many_cells", limit=MAX_CELLS))
        return cells

    def _take_header(self, columns: TitleRow, cells: dict[int, FilledCell]) -> None:
        self.has_header = True
        _settle(cells, "heading")
        for name, places in columns.places.items():
            if places[1:]:
                said = {"name": FIELDS[name].title, "columns": list(map(column_letter, places[:8]))}
                self.problems.append((cells[places[1]], Text("deck_file.column_twice", **said)))

    def _leave_out(self, cells: dict[int, FilledCell], reason: str, title: str = "") -> None:
        if (reason, title) not in self._reasons:
            why = [Text(f"score_sheet.why.{reason}", title=quote(title))]
            if guess := title and TITLES.get(TITLES.nearest(title)):
                why.append(Text("error.did_you_mean", guess=FIELDS[guess].title))
            self._reasons[reason, title] = Text.join(why)
        for cell in cells.values():
            cell.fate, cell.why = "left_out", self._reasons[reason, title]

    def _rows(
        self,
        sheet: Worksheet,
        columns: TitleRow,
        body: list[Row],
        filled: dict[int, dict[int, FilledCell]],
    ) -> Iterator[SheetRow | None]:
        fields = columns.fields
        dated = columns.places.get("date", [])[:1]
        dates = [values[at] for _, values in body for at in dated if at < len(values)]
        day_first = days_come_first(dates)
        day_first = True if day_first is None and columns.in_italian else day_first
        above: dict[int, object] = {}
        yield None
        for number, values in body:
            cells = filled[number]
            row: SheetRow = {}
            if number - 1 not in filled:
                yield None
            if reason := _aside(cells, fields):
                self._leave_out(cells, reason)
                continue
            for at, cell in cells.items():
                if at in fields:
                    ditto = is_ditto(values[at]) and at in above
                    above[at] = above[at] if ditto else values[at]
                    self._take(cell, fields[at], above[at], day_first)
                    row |= {} if cell.value is None else {fields[at].name: cell}
                elif at >= len(columns.titles) and sheet.title is None:
                    self.problems.append((cell, Text("score_sheet.shifted")))
                else:
                    title = as_typed(columns.titles[at]) if at < len(columns.titles) else ""
                    self._leave_out({at: cell}, "column" if title else "untitled", title)
            if row:
                yield row

    def _take(self, cell: FilledCell, field: Field, value: object, day_first: bool | None) -> None:
        cell.field = field.name
        try:
            cell.value, guessed = read_cell(field, value, day_first=day_first)
        except InputError as error:
            if field.name in ("won", "arrived") and isinstance(value, str):
                cell.value = cell.typed = as_typed(value)  # It may be the name of who did.
            else:
                self.problems.append((cell, error.text))
        else:
            cell.fate = "guessed" if guessed else "unknown" if cell.value is None else "taken"

    def _take_games(self, found: list[GameRows]) -> None:
        versions = {it.first("version") for it in found} - {None}
        lacking = []
        for rows in found:
            cells = dict(enumerate(cell for row in rows.rows for cell in row.values()))
            if not rows.is_used:
                self._pass_over(cells)
                continue
            game = rows.game(str(len(self.games) + 1), self.source, self.problems)
            if game.version is None and len(versions) == 1:
                game = replace(game, version=next(iter(versions)))
                lacking.append(game.game)
            if self.games.setdefault(game.key, game) is not game:
                self._leave_out(cells, "twice")
        if lacking:
            said = {"games": lacking[:20], "version": quote(versions.pop())}
            self.doubts.append(Text("score_sheet.same_version", **said))

    def _pass_over(self, cells: dict[int, FilledCell]) -> None:
        """A game of which there is only what an empty sheet has, or else a word on its own."""
        if all(it.field == "game" and not re.search(r"\d", it.typed) for it in cells.values()):
            self._leave_out(cells, "outside")
        else:
            _settle(cells, "unused")


def _settle(cells: dict[int, FilledCell], fate: str) -> None:
    for cell in cells.values():
        cell.fate = fate


def _aside(cells: dict[int, FilledCell], fields: dict[int, Field]) -> str | None:
    """Why a row is no part of a game, if it is a total or a line of prose."""
    at, first = next(iter(cells.items()))
    name, words = fields[at].name if at in fields else None, first.typed.split()
    if name in ("remark", "notes"):
        return None
    if WORDS.get(words[0]) == "total":
        return "total"
    numbers = any(isinstance(whole(cell.typed, money=True), int) for cell in cells.values())
    remark = first.typed.startswith("#") and not fold(first.typed).isdigit() and at == 0
    prose = len(words) > _LONGEST_LABEL and name != "name" and not numbers
    return "outside" if prose or (remark and not numbers) else None
