"""From a file's sheets to a deck: which sheet, which table and which rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

from pensionati.engine.state.tiles import MAX_TILES, Deck
from pensionati.files.disk import within
from pensionati.files.formats.deck_sheet.cells import (
    FaceWords,
    SheetLine,
    count_in,
    meanings_in,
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
    PLAIN,
    Header,
    find_header,
    meaning,
)
from pensionati.files.formats.deck_sheet.layout import COMMENT, SheetLayout, TileRow, TileTable
from pensionati.files.formats.deck_sheet.tiles import (
    FILL_DOWN,
    TileReader,
    offer_fill_down,
    place_in,
    row_name,
)
from pensionati.files.formats.pictures import PictureFolder
from pensionati.files.house_rules import Faces
from pensionati.files.tables.account import ALL, SheetAccount, name_columns, name_rows, shortened
from pensionati.files.tables.sheets import MAX_COLUMNS, Worksheet
from pensionati.words import InputError, Text, quote

MAX_LINES = 20_000
"""Filled rows of one sheet."""
MARKS = ("hidden", "struck", "marked", "above")
"""The kinds of row that may or may not be meant as tiles."""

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
        self._told_rows: dict[int, bool] = {}
        for key, answer in account.answers_in("rows", '{"struck": False}').items():
            numbers = key[:MAX_LINES] if isinstance(key, range) else [key] * (type(key) is int)
            if not isinstance(answer, bool) or not (numbers or key in MARKS):
                raise InputError(
                    Text("deck_file.bad_rows", value=quote({key: answer}), kinds=MARKS)
                )
            self._told_rows |= dict.fromkeys(numbers, answer)  # type: ignore[arg-type]
        self._left_out: dict[tuple[str | None, str], list[int]] = {}
        self._told: list[Text] = []

    def deck(self, sheets: list[Worksheet]) -> Deck:
        found = self._choose_sheets(sheets)
        layouts = [SheetLayout(*it, self.words, self._told_rows) for it in found.values()]
        for layout in layouts:
            for why, numbers in layout.left_out.items():
                self._left_out[layout.sheet.title, why] = numbers
        for number in self._told_rows if len(self._told_rows) < 10 else ():
            self._offer_rows(number, Text("deck_file.menu.row", row=number))
        tables = self._choose_tables([table for layout in layouts for table in layout.tables])
        rows = [row for table in tables for row in table.rows]
        headers = list(dict.fromkeys(row.header for row in rows)) or layouts[0].headers[:1]
        self._check_answered(headers)
        own = {header: self._own_columns(header, rows) for header in headers}
        if not (rows := self._without_marked(rows, own)):
            raise InputError(Text("deck.empty"))
        self._check_colours(rows)
        reader = TileReader(rows, self.words, self.pictures, self.account, self.lines_above)
        counts = [self._read_row(reader, row, own[row.header]) for row in rows]
        reader.check_sums()
        deck = Deck(reader.tiles)
        self._tell(deck, [row for row, count in zip(rows, counts, strict=True) if count], own)
        self._tell_left_out(layouts)
        self.account.tell_other_sheets(sheets, list(found))
        self._check_totals(tables, rows, counts)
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
        if sheets and sheets[0].title is not None:
            likely = [at for at, it in headers.items() if it.complete or self._has_tiles(tops[at])]
            best = self.account.choose_sheets(sheets, likely or best, "deck_file", several=True)
        elif ("sheet", None) in self.account.answers:
            raise InputError(Text("sheet.no_sheets"))
        for at in best or failures:
            if at in failures:
                raise failures[at]
        if not best or not headers.keys() >= set(best):
            raise InputError(Text("deck_file.no_header", limit=MAX_TITLE_ROWS))
        for at in best:
            tops[at].extend(islice(_lines(sheets[at]), MAX_LINES + 1 - len(tops[at])))
            if len(tops[at]) > MAX_LINES:
                raise InputError(Text("deck_file.too_many_lines", limit=MAX_LINES, tiles=MAX_TILES))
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
        names = [_name_table(table) for table in tables]
        if len(tables) > 1:
            choices = [*zip(numbers, names, strict=True), (ALL, Text("sheet.menu.all"))]
            self.account.offer(_TABLE, Text("deck_file.menu.table"), choices, answer)
        if answer is None and len(tables) > 1:
            listed = [Text("deck_file.numbered", n=n, name=it) for n, it in enumerate(names, 1)]
            question = Text("deck_file.several_tables", tables=shortened(listed))
            raise self.account.ask(_TABLE, question, 1, 2, ALL)
        if answer in (None, ALL):
            return tables
        wanted = answer if isinstance(answer, list | tuple) else [answer]
        if not all(number in numbers for number in wanted):
            raise InputError(Text("deck_file.no_such_table", value=quote(answer), n=len(tables)))
        for number, table in enumerate(tables, 1):
            for row in () if number in wanted else table.rows:
                self._leave_out(row, "table")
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
        self._check_answered([header] if not header.complete else [])
        with within(self._place(header, max(header.row, 1))):
            check_titles(header, self.account)

    def _own_columns(self, header: Header, rows: list[TileRow]) -> OwnColumns:
        lines = [row.line for row in rows if row.header is header]
        self._check_titles(header, lines)
        own = OwnColumns(header, lines)
        with within(self._place(header, max(header.row, 1))):
            own.check(self.words, self.account)
        return own

    def _without_marked(self, rows: list[TileRow], own: dict[Header, OwnColumns]) -> list[TileRow]:
        """The rows less any that are hidden, struck out or the like, and said not to count."""
        hashed = [bool(COMMENT.match(str(next(iter(row.line.cells.values()))))) for row in rows]
        marked: dict[str, list[TileRow]] = {kind: [] for kind in MARKS}
        for row, has_hash in zip(rows, hashed, strict=True):
            header, line, looks = row.header, row.line, row.header.sheet.looks
            struck = (
                at in line.struck or (line.number, at) in looks.struck
                for at in header.columns.values()
                if at in line.cells
            )
            is_marked = own[header].says_unused(line) or (has_hash and not all(hashed))
            marks = (
                line.number in looks.hidden_rows,
                any(struck),
                is_marked,
                line.number < header.row,
            )
            for kind, has_mark in zip(MARKS, marks, strict=True):
                if (
                    has_mark
                    and line.number not in self._told_rows
                    and count_in(row.value("count")) != 0
                ):
                    marked[kind].append(row)
        dropped: set[int] = set()
        for kind, all_marked in marked.items():
            if not (some := [row for row in all_marked if id(row) not in dropped]):
                continue
            self._offer_rows(kind, Text(f"deck_file.menu.{kind}"))
            numbers = name_rows(row.line.number + max(self.lines_above, 0) for row in some)
            answer = self.account.answers.get(("rows", kind))
            if answer is None:
                question = Text("deck_file.are_tiles", kind=kind, rows=numbers)
                if sheet := some[0].header.sheet.title:
                    place = Text("file.sheet", title=quote(sheet))
                    question = Text("file.at", place=place, problem=question)
                raise self.account.ask(("rows", kind), question, False, True)
            if answer:
                self._told.append(Text("deck_file.took.marked", kind=kind, rows=numbers))
            for row in () if answer else some:
                dropped.add(id(row))
                self._leave_out(row, kind)
        return [row for row in rows if id(row) not in dropped]

    def _offer_rows(self, key: object, label: Text) -> None:
        choices = [(it, Text(f"deck_file.menu.rows.{str(it).lower()}")) for it in (True, False)]
        self.account.offer(
            ("rows", key), label, choices, self.account.answers.get(("rows", key), True)
        )

    def _check_colours(self, rows: list[TileRow]) -> None:
        """Ask if a colour seems to be written once for a group of rows, or in a heading."""
        if FILL_DOWN in self.account.answers:
            offer_fill_down(self.account)
            return
        colours, known = [row.value("colour") for row in rows], self.words.of["colour"]
        named = [it for it in colours if it is not None]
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
            count = reader.read(row, own.notes(row.line))
        except InputError:
            self._offer_rows(row.line.number, Text("deck_file.menu.row", row=row.line.number))
            raise
        if not count:
            self._leave_out(row, "none")
        return count

    def _leave_out(self, row: TileRow, why: str) -> None:
        self._left_out.setdefault((row.header.sheet.title, why), []).append(row.line.number)

    def _place(self, header: Header, number: int, name: str = "") -> Text:
        return place_in(header, row_name(number, self.lines_above), header.columns.get(name))

    def _tell(self, deck: Deck, rows: list[TileRow], own: dict[Header, OwnColumns]) -> None:
        by_sheet: dict[str | None, list[TileRow]] = {}
        for row in rows:
            by_sheet.setdefault(row.header.sheet.title, []).append(row)
        places = [_rows_of(sheet, [it.line.number for it in of]) for sheet, of in by_sheet.items()]
        money = sum(tile.money for tile in deck)
        said = [Text("deck_file.took.tiles", n=len(deck), money=money, places=shortened(places))]
        for header, columns in own.items():
            said += _tell_columns(header, columns, [row for row in rows if row.header is header])
        for sheet, of in by_sheet.items():
            folded = of[0].header.sheet.looks.folded_rows & {row.line.number for row in of}
            if folded:
                said.append(
                    Text("deck_file.took.marked", kind="folded", rows=_rows_of(sheet, folded))
                )
        if self.account.answers.get(FILL_DOWN):
            said.append(Text("deck_file.took.filled_down"))
        self.account.said += {str(text): text for text in (*said, *self._told)}.values()

    def _tell_left_out(self, layouts: list[SheetLayout]) -> None:
        several = len(layouts) > 1
        parts = [
            Text("deck_file.left.why", what=_rows_of(sheet if several else None, numbers), why=why)
            for (sheet, why), numbers in sorted(self._left_out.items(), key=lambda it: min(it[1]))
        ]
        for layout in layouts:
            if layout.beside:
                parts.append(
                    Text("deck_file.left.why", what=name_columns(layout.beside), why="summary")
                )
            if layout.sheet.looks.too_wide:
                self.account.doubts.append(Text("sheet.too_wide", limit=MAX_COLUMNS))
        said = self.account.said
        said.append(
            Text("sheet.left_out", parts=parts) if parts else Text("sheet.all_taken")
        )
        for sheet in (layout.sheet for layout in layouts if layout.sheet.title is not None):
            looks = sheet.looks
            if looks.hidden_columns:
                said.append(
                    Text("sheet.hidden_columns", columns=name_columns(looks.hidden_columns))
                )
            if struck := {number for number, _ in looks.struck}:
                said += [Text("sheet.struck", rows=name_rows(struck))] * (
                    ("rows", "struck") not in self.account.menus
                )
            elif not (looks.hidden_columns or looks.hidden_rows or looks.folded_rows or several):
                said.append(Text("sheet.nothing_hidden"))

    def _check_totals(
        self, tables: list[TileTable], rows: list[TileRow], counts: list[int]
    ) -> None:
        """A total that no run of rows comes to may be a slip, of the sheet or the reading."""
        for total in (it for table in tables for it in table.totals[:100]):
            stated = count_in(total.value("count"))
            if type(stated) is not int or any(
                "average" in meanings_in(it) for it in total.line.cells.values()
            ):
                continue
            above = [
                n
                for row, n in zip(rows, counts, strict=True)
                if row.line.number < total.line.number
            ]
            is_named = any(
                self.words.is_face(word)
                for it in total.line.cells.values()
                for word in words_in(it)
            )
            if not is_named and stated not in (*accumulate(reversed(above)), sum(counts)):
                doubt = Text(
                    "deck_file.other_total", row=total.line.number, stated=stated, n=sum(counts)
                )
                self.account.doubts.append(doubt)
                return


def _lines(sheet: Worksheet) -> Iterator[SheetLine]:
    return (line for row in sheet.rows if row[1] and (line := SheetLine.of(row, sheet)).cells)


def _rows_of(sheet: str | None, numbers: Sequence[int] | set[int]) -> Text:
    rows = name_rows(numbers)
    return Text("sheet.rows_of", rows=rows, title=quote(sheet)) if sheet else rows


def _name_table(table: TileTable) -> Text:
    first, last = table.rows[0], table.rows[-1]
    rows = _rows_of(first.header.sheet.title, range(first.line.number, last.line.number + 1))
    if start := min(first.line.cells):
        rows = Text("deck_file.from_column", rows=rows, column=name_columns([start]))
    return (
        Text("deck_file.under", rows=rows, heading=quote(table.heading)) if table.heading else rows
    )


def _tell_columns(header: Header, own: OwnColumns, rows: list[TileRow]) -> Iterator[Text]:
    if "count" not in header.columns:
        yield Text("deck_file.took.no_count")
    for name, at in header.columns.items():
        if name == "count" or meaning(header.titles.get(at, "")[:100]) != (PLAIN, name):
            yield Text("deck_file.took.column", name=name, column=header.name(at))
    if "count" in header.columns and (
        empty := [r.line.number for r in rows if r.value("count") is None]
    ):
        yield Text("deck_file.took.empty_count", rows=name_rows(empty))
    if own.titles:
        yield Text("deck_file.took.own", columns=shortened(map(header.name, own.titles)))
