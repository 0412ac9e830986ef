"""From a file's sheets to a deck: which sheet, which table and which rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from pensionati.engine.state.tiles import MAX_TILES, Deck
from pensionati.files.disk import within
from pensionati.files.formats.deck_sheet.cells import (
    FaceWords,
    SheetLine,
    words_in,
)
from pensionati.files.formats.deck_sheet.columns import (
    OwnColumns,
    check_answers,
    check_titles,
    offer_columns,
)
from pensionati.files.formats.deck_sheet.header import (
    MAX_TITLE_ROWS,
    REQUIRED,
    Header,
    find_header,
    meaning,
)
from pensionati.files.formats.deck_sheet.layout import SheetLayout, TileRow, TileTable
from pensionati.files.formats.deck_sheet.marks import MarkedRows
from pensionati.files.formats.deck_sheet.repeats import versions_in
from pensionati.files.formats.deck_sheet.telling import DeckTelling, name_table
from pensionati.files.formats.deck_sheet.tiles import (
    FILL_DOWN,
    TileReader,
    offer_fill_down,
    place_in,
    row_name,
)
from pensionati.files.formats.pictures import PictureFolder
from pensionati.files.house_rules import Faces
from pensionati.files.tables.account import ALL, SheetAccount, shortened
from pensionati.files.tables.colours import is_grey
from pensionati.files.tables.conditions import apply_formats
from pensionati.files.tables.sheets import Worksheet
from pensionati.words import InputError, Text, quote

MAX_LINES = 20_000
"""Filled rows of one sheet."""

_TABLE = ("table", None)
_GROUPED = 4
"""So many empty colours under coloured tiles may be groups that name their colour once."""


class DeckReader:
    """With ``lines_above``, errors count the lines of a file that holds the table."""

    def __init__(
        self, faces: Faces, pictures: PictureFolder, account: SheetAccount, lines_above: int = -1
    ) -> None:
        self.words, self.pictures, self.account = FaceWords(faces), pictures, account
        self.lines_above = lines_above
        self._columns = check_answers(account.answers_in("columns", '{"count": "B"}'))
        self._telling = DeckTelling(account)
        self._marked = MarkedRows(account, self._telling, lines_above)
        self._fills_down = bool(account.yes_or_no(FILL_DOWN))

    def deck(self, sheets: list[Worksheet]) -> Deck:
        found, told = self._choose_sheets(sheets), self._marked.told
        layouts = [SheetLayout(*it, self.words, told, self._fills_down) for it in found.values()]
        tables = [table for layout in layouts for table in layout.tables]
        if self.lines_above < 0:  # A table in another file has no way to answer.
            tables = [part for table in tables for part in versions_in(table, self.words)]
        tables = self._choose_tables(tables)
        rows = [row for table in tables for row in table.rows]
        under: dict[Header, list[SheetLine]] = {} if rows else {layouts[0].headers[0]: []}
        for row in rows:
            under.setdefault(row.header, []).append(row.line)
        self._check_answered(list(under))
        own = {header: self._own_columns(header, lines) for header, lines in under.items()}
        if not (rows := self._marked.meant(rows, own, self.words)):
            raise InputError(Text("deck.empty"))
        self._check_colours(rows)
        reader = TileReader(rows, self.words, self.pictures, self.account, self.lines_above)
        counts = [(row, self._read_row(reader, row, own[row.header])) for row in rows]
        reader.check_sums()
        deck, telling = Deck(reader.tiles), self._telling
        telling.leave_out((row for row, count in counts if not count), "none")
        telling.also += [Text("deck_file.took.filled_down")] * self._fills_down
        telling.tell_taken(deck, [row for row, count in counts if count], own)
        telling.tell_left_out(layouts)
        self.account.tell_other_sheets(sheets, list(found))
        telling.check_totals([it for table in tables for it in table.totals], counts, self.words)
        return deck

    def _choose_sheets(self, sheets: list[Worksheet]) -> dict[int, tuple[Header, list[SheetLine]]]:
        """The sheets to read, or the one way to split a text, each with its rows."""
        tops: dict[int, list[SheetLine]] = {}
        headers: dict[int, Header] = {}
        failures: dict[int, InputError] = {}
        for at, sheet in enumerate(sheets):
            tops[at] = []
            try:
                tops[at].extend(islice(_lines(sheet), MAX_TITLE_ROWS + 2))
            except InputError as error:
                failures[at] = error
            if header := find_header(sheet, tops[at], self._columns, self.words):
                headers[at] = header
        best = sorted(headers, key=lambda at: (headers[at].complete, len(headers[at].titled)))[-1:]
        likely = [at for at, it in headers.items() if it.complete or self._has_tiles(tops[at])]
        best = self.account.choose_sheets(sheets, likely, best, "deck_file", several=True)
        for at in best or failures:
            if at in failures:
                raise failures[at]
        if not any(it.complete for it in headers.values()) and any(
            map(_is_on_its_side, tops.values())
        ):
            raise InputError(Text("deck_file.on_its_side"))
        if not best or not headers.keys() >= set(best):
            raise InputError(Text("deck_file.no_header", limit=MAX_TITLE_ROWS))
        for at in best:
            tops[at].extend(islice(_lines(sheets[at]), MAX_LINES + 1 - len(tops[at])))
            if len(tops[at]) > MAX_LINES:
                raise InputError(Text("deck_file.too_many_lines", limit=MAX_LINES, tiles=MAX_TILES))
            if (looks := sheets[at].looks).formats:
                apply_formats(looks, {line.number: line.cells for line in tops[at]})
            if len(headers[at].columns) < 4 or not headers[at].complete:
                self._check_titles(
                    headers[at], [it for it in tops[at] if it.number > headers[at].row]
                )
        return {at: (headers[at], tops[at]) for at in best}

    def _has_tiles(self, lines: list[SheetLine]) -> bool:
        """A list of the words to choose from has each vehicle only once."""
        vehicles = Counter(filter(None, map(self.words.vehicle_of, lines)))
        return max(vehicles.values(), default=0) > 1

    def _choose_tables(self, tables: list[TileTable]) -> list[TileTable]:
        answer, numbers = self.account.answers.get(_TABLE), range(1, len(tables) + 1)
        sheets = {table.rows[0].header.sheet.title for table in tables}
        if answer is None and len(sheets) == len(tables):
            return tables  # The sheets have been chosen, and each has one.
        names = [name_table(table) for table in tables]
        if len(tables) > 1:
            choices = [*zip(numbers, names, strict=True), (ALL, Text("sheet.menu.all"))]
            self.account.offer(_TABLE, Text("deck_file.menu.table"), choices, answer)
        if answer is None:
            listed = [Text("deck_file.numbered", n=n, name=it) for n, it in enumerate(names, 1)]
            question = Text("deck_file.several_tables", tables=shortened(listed))
            raise self.account.ask(_TABLE, question, 1, 2, ALL)
        if answer == ALL:
            return tables
        wanted = answer if isinstance(answer, list | tuple) else [answer]
        if not all(number in numbers for number in wanted):
            raise InputError(Text("deck_file.no_such_table", value=quote(answer), n=len(tables)))
        for number, table in enumerate(tables, 1):
            self._telling.leave_out(() if number in wanted else table.rows, "table")
        return [table for number, table in enumerate(tables, 1) if number in wanted]

    def _check_answered(self, headers: list[Header]) -> None:
        for name, answer in self._columns.items():
            if not any(name in header.answered for header in headers):
                titles = shortened(map(quote, headers[0].titles.values()))
                raise InputError(
                    Text("deck_file.no_such_column", value=quote(answer), titles=titles)
                )
        for header in headers:
            for at, uses in Counter(header.columns.values()).items():
                if uses > 1:
                    offer_columns(header, [], self.account)
                    raise InputError(Text("deck_file.used_twice", column=header.name(at)))

    def _check_titles(self, header: Header, lines: Sequence[SheetLine]) -> None:
        offer_columns(header, lines, self.account)
        if not header.complete:
            self._check_answered([header])
        with within(self._place(header, max(header.row, 1))):
            check_titles(header, self.account)

    def _own_columns(self, header: Header, lines: list[SheetLine]) -> OwnColumns:
        self._check_titles(header, lines)
        own = OwnColumns(header, lines, self.words)
        with within(self._place(header, max(header.row, 1))):
            own.check(self.account)
        return own

    def _check_colours(self, rows: list[TileRow]) -> None:
        """Ask if a colour seems to be written once for some rows, or in a heading, or painted."""
        if FILL_DOWN in self.account.answers:
            offer_fill_down(self.account)
            return
        colours, known = [row.value("colour") for row in rows], self.words.of["colour"]
        named = [it for it in colours if it is not None]
        painted = {fill: row for row in rows[::-1] if (fill := _paint_for_colour(row))}
        if not named and len(painted) > 1:
            row = min(painted.values(), key=lambda it: it.line.number)
            offer_fill_down(self.account)
            with within(self._place(row.header, row.line.number, "colour")):
                raise self.account.ask(FILL_DOWN, Text("deck_file.painted"), False)
        follows = pairwise(colours)
        is_grouped = (
            colours[0] is not None
            and len(colours) - len(named) >= _GROUPED
            and len(set(map(str, named))) == len(named)
            and sum(one is not None and other is not None for one, other in follows) <= 1
            and not rows[0].header.is_as_written
        )
        for row, colour in zip(rows, colours, strict=True):
            is_headed = any(
                known.get(it) not in (None, "none") for it in words_in(row.heading)[-3:]
            )
            if colour is None and (is_grouped or is_headed):
                offer_fill_down(self.account)
                with within(self._place(row.header, row.line.number, "colour")):
                    raise self.account.ask(FILL_DOWN, Text("deck_file.no_colour"), True, False)

    def _read_row(self, reader: TileReader, row: TileRow, own: OwnColumns) -> int:
        try:
            return reader.read(row, own.notes(row.line))
        except InputError:
            if not self.account.asked:  # The row may be no tile at all.
                self._marked.offer_row(row.line.number)
            raise

    def _place(self, header: Header, number: int, name: str = "") -> Text:
        return place_in(header, row_name(number, self.lines_above), header.columns.get(name))


def _paint_for_colour(row: TileRow) -> str:
    fill = row.header.sheet.looks.fills.get((row.line.number, row.header.columns["colour"]), "")
    return "" if is_grey(fill) else fill


def _lines(sheet: Worksheet) -> Iterator[SheetLine]:
    return (line for row in sheet.rows if row[1] and (line := SheetLine.of(row, sheet)).cells)


def _is_on_its_side(lines: list[SheetLine]) -> bool:
    """Whether the titles run down a column."""
    firsts = (meaning(str(next(iter(line.cells.values())))) for line in lines)
    return {found[1] for found in firsts if found} >= {*REQUIRED}
