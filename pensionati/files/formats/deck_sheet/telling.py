"""The account of a deck's reading: what was taken, what was left out, and what seems odd."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from pensionati.engine.state.tiles import Deck
from pensionati.files.formats.deck_sheet.cells import FaceWords, count_in, meanings_in, words_in
from pensionati.files.formats.deck_sheet.columns import OwnColumns
from pensionati.files.formats.deck_sheet.header import PLAIN, Header, meaning
from pensionati.files.formats.deck_sheet.layout import SheetLayout, TileRow, TileTable
from pensionati.files.tables.account import SheetAccount, name_columns, name_rows, shortened
from pensionati.files.tables.sheets import MAX_COLUMNS, Worksheet
from pensionati.words import Text, quote

_TOTALS_CHECKED = 100


class DeckTelling:
    def __init__(self, account: SheetAccount) -> None:
        self.account = account
        self.also: list[Text] = []
        """What follows from the answers that were given."""
        self._left_out: dict[tuple[str | None, str], list[int]] = {}

    def leave_out(self, rows: Iterable[TileRow], why: str) -> None:
        for row in rows:
            self._left_out.setdefault((row.header.sheet.title, why), []).append(row.line.number)

    def tell_taken(self, deck: Deck, rows: list[TileRow], own: dict[Header, OwnColumns]) -> None:
        numbers: dict[str | None, set[int]] = {}
        under: dict[Header, list[TileRow]] = {}
        for row in rows:
            numbers.setdefault(row.header.sheet.title, set()).add(row.line.number)
            under.setdefault(row.header, []).append(row)
        places = shortened(_rows_of(*it) for it in numbers.items())
        money = sum(tile.money for tile in deck)
        said = [Text("deck_file.took.tiles", n=len(deck), money=money, places=places)]
        for header, columns in own.items():
            said += _tell_columns(header, columns, under.get(header, []))
            title = header.sheet.title
            if folded := header.sheet.looks.folded_rows & numbers.get(title, set()):
                where = _rows_of(title, folded)
                said.append(Text("deck_file.took.marked", kind="folded", rows=where))
        if headings := [quote(row.heading) for row in rows[1:] if row.heading]:
            said.append(Text("deck_file.took.headings", headings=shortened(headings)))
        self.account.said += {str(text): text for text in (*said, *self.also)}.values()

    def tell_left_out(self, layouts: list[SheetLayout]) -> None:
        several = len(layouts) > 1
        left = {(it.sheet.title, why): rows for it in layouts for why, rows in it.left_out.items()}
        in_order = sorted((left | self._left_out).items(), key=lambda it: min(it[1]))
        parts = [
            (_rows_of(title if several else None, rows), why) for (title, why), rows in in_order
        ]
        parts += [(name_columns(it.beside), "summary") for it in layouts if it.beside]
        listed = [Text("sheet.why", what=it, why=Text(f"deck_file.why.{why}")) for it, why in parts]
        said = self.account.said
        said.append(Text("sheet.left_out", parts=listed) if listed else Text("sheet.all_taken"))
        sheets = [layout.sheet for layout in layouts]
        if any(sheet.looks.too_wide for sheet in sheets):
            self.account.doubts.append(Text("sheet.too_wide", limit=MAX_COLUMNS))
        remarks = (it for layout in layouts for it in layout.remarks.items())
        for row, words in islice((it for it in remarks if "scaling" in meanings_in(it[1])), 1):
            self.account.doubts.append(Text("deck_file.took.scaling", row=row, words=quote(words)))
        for sheet in sheets:
            said += self._tell_looks(sheet)
        if sheets[0].title is not None and all(map(_is_plain, sheets)):
            said.append(Text("sheet.nothing_hidden"))

    def _tell_looks(self, sheet: Worksheet) -> Iterator[Text]:
        if hidden := sheet.looks.hidden_columns:
            yield Text("sheet.hidden_columns", columns=name_columns(hidden))
        if sheet.looks.struck and ("rows", "struck") not in self.account.menus:
            yield Text("sheet.struck", rows=name_rows(row for row, _ in sheet.looks.struck))

    def check_totals(
        self, totals: list[TileRow], counts: list[tuple[TileRow, int]], words: FaceWords
    ) -> None:
        """A total that no run of rows comes to may be a slip, of the sheet or the reading."""
        whole = sum(count for _, count in counts)
        for total in totals[:_TOTALS_CHECKED]:
            stated, cells = count_in(total.value("count")), total.line.cells.values()
            is_partial = any(words.is_face(word) for it in cells for word in words_in(it))
            is_average = any("average" in meanings_in(it) for it in cells)
            if type(stated) is not int or is_partial or is_average:
                continue
            above = [n for row, n in counts if row.line.number < total.line.number]
            if stated not in (*accumulate(reversed(above)), whole):
                said = {"row": total.line.number, "stated": stated, "n": whole}
                self.account.doubts.append(Text("deck_file.other_total", **said))
                return


def name_table(table: TileTable) -> Text:
    first, last = table.rows[0], table.rows[-1]
    name = _rows_of(first.header.sheet.title, range(first.line.number, last.line.number + 1))
    if start := min(first.header.columns.values(), default=0):
        name = Text("deck_file.from_column", rows=name, column=name_columns([start]))
    if table.heading:
        name = Text("deck_file.under", rows=name, heading=quote(table.heading))
    return name


def _is_plain(sheet: Worksheet) -> bool:
    looks = sheet.looks
    struck = looks.struck or any(it.struck for it in looks.unsure.values())
    return not (struck or looks.hidden_columns or looks.hidden_rows or looks.folded_rows)


def _rows_of(sheet: str | None, numbers: Iterable[int]) -> Text:
    rows = name_rows(numbers)
    return Text("sheet.rows_of", rows=rows, title=quote(sheet)) if sheet else rows


def _tell_columns(header: Header, own: OwnColumns, rows: list[TileRow]) -> Iterator[Text]:
    if "count" not in header.columns:
        yield Text("deck_file.took.no_count")
    for name, at in header.columns.items():
        if name == "count" or meaning(header.titles.get(at, "")) != (PLAIN, name):
            yield Text("deck_file.took.column", name=name, column=header.name(at))
    empty = [row.line.number for row in rows if row.value("count") is None]
    if "count" in header.columns and empty:
        yield Text("deck_file.took.empty_count", rows=name_rows(empty))
    if own.titles:
        yield Text("deck_file.took.own", columns=shortened(map(header.name, own.titles)))
