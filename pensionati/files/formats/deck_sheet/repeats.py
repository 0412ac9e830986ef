"""Tiles that come again with no gap before them, as when an old version is left below."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pensionati.files.formats.deck_sheet.cells import FaceWords
from pensionati.files.formats.deck_sheet.layout import TileRow, TileTable, likeness

_TELLING = 4
"""So many kinds of tile do not all come again by chance."""
_MOST_VERSIONS = 20


def versions_in(table: TileTable, words: FaceWords) -> list[TileTable]:
    """A table cut wherever it starts again. Without counts or ids, tiles may well be repeated."""
    rows = table.rows
    if not {"count", "id"} & rows[0].header.columns.keys() or _lack_colours(rows):
        return [table]
    parts: list[TileTable] = []
    while len(parts) < _MOST_VERSIONS and (start := _second_start(_kinds(rows, words))):
        parts.append(TileTable(rows[:start]))
        rows = rows[start:]
    parts.append(TileTable(rows))
    for total in table.totals:
        above = [it for it in parts if it.rows[0].line.number < total.line.number]
        (above or parts)[-1].totals.append(total)
    return parts


def repeated_rows(rows: Sequence[TileRow], words: FaceWords) -> Iterator[int]:
    """The places among the rows of one table of those that seem to be there twice."""
    columns = rows[0].header.columns
    if _lack_colours(rows):
        return
    if "count" in columns:
        seen = set()
        for at, row in enumerate(rows):
            cells = repr([it for it in row.line.cells.items() if it[0] != columns["count"]])
            # Where every count is 1, a row is a tile.
            if cells in seen and str(row.value("count")) not in ("1", "None"):
                yield at
            seen.add(cells)
    elif start := _second_start(kinds := _kinds(rows, words)):
        before, after = ([*dict.fromkeys(it)][:_TELLING] for it in (kinds[:start], kinds[start:]))
        yield from range(start, len(rows)) if before == after else ()


def _lack_colours(rows: Sequence[TileRow]) -> bool:
    """Where a colour is painted, or written once for a group, the groups look alike."""
    return 2 * sum(row.value("colour") is None for row in rows) > len(rows)


def _kinds(rows: Sequence[TileRow], words: FaceWords) -> list[object]:
    return [likeness(row.header, row.line, words) for row in rows]


def _second_start(kinds: list[object]) -> int:
    """Where to cut for the most kinds to be on both sides, if that is most of them. Or else 0."""
    above, below = set[object](), Counter(kinds)
    every, shared, best = len(below), 0, (0, False, 0)
    for at, kind in enumerate(kinds):
        is_most = 4 * shared >= 3 * len(below) or 5 * shared >= 3 * every
        if kind in above and shared >= _TELLING and is_most:
            best = max(best, (shared, kind == kinds[0], -at))
        shared += kind not in above
        above.add(kind)
        below[kind] -= 1
        if not below[kind]:
            del below[kind]
            shared -= 1
    return -best[2]
