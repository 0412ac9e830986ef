"""Rows of tiles that may not be meant: hidden, struck out, greyed, marked or repeated."""

from collections.abc import Iterator
from itertools import groupby

from pensionati.files.formats.deck_sheet.cells import FaceWords, count_in
from pensionati.files.formats.deck_sheet.columns import OwnColumns
from pensionati.files.formats.deck_sheet.header import Header
from pensionati.files.formats.deck_sheet.layout import COMMENT, TileRow
from pensionati.files.formats.deck_sheet.repeats import is_doubled, repeated_rows
from pensionati.files.formats.deck_sheet.shading import shaded_rows, unsure_rows
from pensionati.files.formats.deck_sheet.telling import DeckTelling
from pensionati.files.tables.account import ALL, SheetAccount, name_rows
from pensionati.files.tables.sheets import MAX_ROWS
from pensionati.words import InputError, Text, quote

_SLIGHT = ("coloured", "tinted", "repeated")
"""These mostly mean something else, so the rows are taken with a warning and no question."""
MARKS = ("hidden", "struck", "greyed", "marked", "above", "conditional", *_SLIGHT)

_MOST_MENUS = 10


class MarkedRows:
    """The answers in the argument ``rows``, and the questions that they leave."""

    def __init__(self, account: SheetAccount, telling: DeckTelling, lines_above: int) -> None:
        self.account, self._telling, self._offset = account, telling, max(lines_above, 0)
        self.told: dict[int, bool] = {}
        """For some rows' numbers, whether they are tiles."""
        for key, answer in account.answers_in("rows", '{"struck": False}').items():
            numbers = key[:MAX_ROWS] if isinstance(key, range) else [key] * (type(key) is int)
            if not isinstance(answer, bool) or not (numbers or key in MARKS):
                value = quote({key: answer})
                raise InputError(Text("deck_file.bad_rows", value=value, kinds=MARKS))
            self.told |= dict.fromkeys(numbers, answer)  # type: ignore[arg-type]
        for number in self.told if len(self.told) <= _MOST_MENUS else ():
            self.offer_row(number)

    def offer_row(self, number: int) -> None:
        self._offer(number, Text("deck_file.menu.row", row=number))

    def _offer(self, key: object, label: Text) -> None:
        choices = [(it, Text(f"deck_file.menu.rows.{str(it).lower()}")) for it in (True, False)]
        chosen = self.account.answers.get(("rows", key), True)
        self.account.offer(("rows", key), label, choices, chosen)

    def meant(
        self, rows: list[TileRow], own: dict[Header, OwnColumns], words: FaceWords
    ) -> list[TileRow]:
        """The rows less those that are said not to count."""
        hashed = [bool(COMMENT.match(str(next(iter(row.line.cells.values()))))) for row in rows]
        is_telling = not all(hashed)
        marked = [
            (row, _marks(row, own[row.header], has_hash and is_telling))
            for row, has_hash in zip(rows, hashed, strict=True)
        ]
        for _, group in groupby(marked, lambda it: it[0].header):
            under = list(group)
            for at, kind in _set_apart([row for row, _ in under], words):
                under[at][1].add(kind)
        for _, marks in marked if self.account.answers.get(("table", None)) == ALL else ():
            marks.discard("repeated")  # Whoever takes all the tables has seen them.
        marked = [(row, marks if self._is_open(row) else set()) for row, marks in marked]
        for kind in MARKS:
            some = [row for row, marks in marked if kind in marks]
            is_likely = bool(some) and kind == "repeated" and is_doubled(rows, words)
            if some and not self._are_tiles(kind, some, is_likely):
                if len(some) == len(marked):
                    question = Text("deck_file.none_left", kind=kind)
                    raise self.account.ask(("rows", kind), question, True)
                self._telling.leave_out(some, kind)
                marked = [(row, marks) for row, marks in marked if kind not in marks]
            for _, marks in marked:  # An answer about the rows settles a slighter doubt of them.
                marks.difference_update(_SLIGHT if kind in marks else ())
        return [row for row, _ in marked]

    def _is_open(self, row: TileRow) -> bool:
        return row.line.number not in self.told and count_in(row.value("count")) != 0

    def _are_tiles(self, kind: str, rows: list[TileRow], is_likely: bool) -> bool:
        """Rows that are likely to be meant are only told of."""
        self._offer(kind, Text(f"deck_file.menu.{kind}"))
        numbers = name_rows(row.line.number + self._offset for row in rows)
        answer = self.account.answers.get(("rows", kind), is_likely or None)
        if answer is None and kind in _SLIGHT:
            self.account.doubts.append(Text("deck_file.took.doubtful", kind=kind, rows=numbers))
            return True
        if answer is None:
            question = Text("deck_file.are_tiles", kind=kind, rows=numbers)
            likely = [False, True]
            if kind == "conditional":
                question, likely = Text("deck_file.all_tiles", rows=numbers), [True]
            if sheet := rows[0].header.sheet.title:
                place = Text("file.sheet", title=quote(sheet))
                question = Text("file.at", place=place, problem=question)
            raise self.account.ask(("rows", kind), question, *likely)
        if answer:
            self._telling.also.append(Text("deck_file.took.marked", kind=kind, rows=numbers))
        return bool(answer)


def _set_apart(rows: list[TileRow], words: FaceWords) -> Iterator[tuple[int, str]]:
    if rows[0].header.sheet.looks.shades:
        yield from shaded_rows(rows)
    if rows[0].header.sheet.looks.unsure:
        yield from unsure_rows(rows)
    yield from ((at, "repeated") for at in repeated_rows(rows, words))


def _marks(row: TileRow, own: OwnColumns, has_hash: bool) -> set[str]:
    header, line, looks = row.header, row.line, row.header.sheet.looks
    read = line.cells.keys() & header.columns.values()
    found = {
        "hidden": line.number in looks.hidden_rows,
        "struck": any(at in line.struck or (line.number, at) in looks.struck for at in read),
        "marked": has_hash or own.says_unused(line),
        "above": line.number < header.row,
    }
    return {kind for kind, has_it in found.items() if has_it}
