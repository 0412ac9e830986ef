"""What some rows of tiles come to, by which to know a row of totals."""

from pensionati.files.formats.deck_sheet.cells import SheetLine, number_in
from pensionati.files.formats.deck_sheet.header import Header
from pensionati.files.tables.sheets import Unreadable


class RowSums:
    def __init__(self, header: Header) -> None:
        self._header = header
        self.rows = 0
        self._count = 0.0
        self._money = [0.0, 0.0, 0.0]
        """Of the whole column, of the rows whose count is not 0, and of every copy."""
        self._largest = {"count": 0.0, "money": 0.0, "steps": 0.0}

    def add(self, line: SheetLine) -> None:
        numbers = {name: number_in(self._header.value(line, name)) for name in self._largest}
        count, money = numbers["count"], numbers["money"] or 0
        count = 1 if count is None else count
        self.rows += 1
        self._count += count
        for at, times in enumerate((1, bool(count), count)):
            self._money[at] += money * times
        for name, number in numbers.items():
            self._largest[name] = max(self._largest[name], number or 0)

    def are_just(self, filled: dict[str, object]) -> bool:
        """Whether a row's count and money are what several rows come to."""
        right = {"count": [self._count], "money": self._money}
        stated = {name: number_in(filled[name]) for name in right if name in filled}
        return bool(stated) and self.rows > 1 and all(n in right[it] for it, n in stated.items())

    def could_be(self, filled: dict[str, object]) -> bool:
        """Whether a row's numbers are large enough for totals, though they may be out of date."""
        stated = {name: filled[name] for name in self._largest if name in filled}
        for name, cell in stated.items():
            least, number = (
                self._largest[name] + (name == "count" and self.rows > 1),
                number_in(cell),
            )
            if not isinstance(cell, Unreadable) and (number is None or number < least):
                return False
        return bool(stated and self.rows)
