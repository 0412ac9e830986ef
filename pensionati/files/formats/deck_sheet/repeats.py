"""Tiles that come again, as when an old version is left below with no gap, or with further ids."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from pensionati.files.formats.deck_sheet.cells import FaceWords, count_in, words_in
from pensionati.files.formats.deck_sheet.layout import TileRow, TileTable, kind_of, likeness

_TELLING = 4
"""So many kinds of tile do not all come again by chance."""
_MOST_VERSIONS = 20
_MOST_GAPS = 50


def versions_in(table: TileTable, words: FaceWords) -> list[TileTable]:
    """A table cut wherever it starts again."""
    parts = [table.rows]
    for start_of in (_same_start, _start_at_a_gap, _counted_start):
        parts = [it for rows in parts for it in _cut(rows, start_of, words)]
    tables = [TileTable(rows) for rows in parts]
    for total in table.totals:
        above = [it for it in tables if it.rows[0].line.number < total.line.number]
        (above or tables)[-1].totals.append(total)
    return tables


def _cut(
    rows: list[TileRow], start_of: Callable[[list[TileRow], FaceWords], int], words: FaceWords
) -> Iterator[list[TileRow]]:
    for _ in range(_MOST_VERSIONS):
        if not (start := start_of(rows, words)):
            break
        yield rows[:start]
        rows = rows[start:]
    yield rows


def _same_start(rows: list[TileRow], words: FaceWords) -> int:
    """Where the ids start again, or kinds with counts. With neither, tiles may well be repeated."""
    if not {"count", "id"} & rows[0].header.columns.keys() or _lack_colours(rows):
        return 0
    return _second_start([likeness(row.header, row.line, words) for row in rows])


def _counted_start(rows: list[TileRow], words: FaceWords) -> int:
    """Where kinds with counts start again, though their ids carry on."""
    if "id" not in rows[0].header.columns or not _have_counts(rows) or _lack_colours(rows):
        return 0
    return _second_start(_kinds(rows, words))


def _start_at_a_gap(rows: list[TileRow], words: FaceWords) -> int:
    """The gap below which the kinds above come again, though their ids carry on."""
    if "id" not in rows[0].header.columns:
        return 0
    steps = enumerate((below.line.number - it.line.number for it, below in pairwise(rows)), 1)
    widest = sorted(((step, -at) for at, step in steps if step > 1), reverse=True)[:_MOST_GAPS]
    kinds, best = _kinds(rows, words) if widest else [], (0, 0, False, 0)
    for step, at in ((step, -it) for step, it in widest):
        above, below = set(kinds[:at]), set(kinds[at:])
        shared, every = len(above & below), len(above | below)
        is_most = 5 * shared >= 3 * len(below) and (_have_counts(rows) or _in_step(kinds, at))
        if shared >= max(2, min(_TELLING, every)) and (is_most or 5 * shared >= 4 * every):
            best = max(best, (shared, step, kinds[at] == kinds[0], -at))
    return -best[-1]


def repeated_rows(rows: Sequence[TileRow], words: FaceWords) -> Iterator[int]:
    """The places among the rows of one table of those that seem to be there twice."""
    header = rows[0].header
    if _lack_colours(rows):
        return
    if _have_counts(rows):
        seen, passed_over = set(), (header.columns["count"], header.columns.get("id"))
        for at, row in enumerate(rows):
            cells = repr([it for it in row.line.cells.items() if it[0] not in passed_over])
            if cells in seen and _has_a_count(row):
                yield at
            seen.add(cells)
    elif start := _second_start(kinds := _kinds(rows, words)):
        before, after = ([*dict.fromkeys(it)][:_TELLING] for it in (kinds[:start], kinds[start:]))
        if before == after or _in_step(kinds, start):
            yield from range(start, len(rows))


def is_doubled(rows: Sequence[TileRow], words: FaceWords) -> bool:
    """Whether each tile is there again with the same money, as the kit writes a doubled deck."""
    tiles = Counter((kind_of(it.header, it.line, words), it.value("money")) for it in rows)
    return rows[0].header.is_as_written and min(tiles.values()) > 1 and not _have_counts(rows)


def _has_a_count(row: TileRow) -> bool:
    return count_in(row.value("count")) not in (1, None)


def _have_counts(rows: Sequence[TileRow]) -> bool:
    """Where every count is 1, a row is a tile."""
    return any(map(_has_a_count, rows))


def _lack_colours(rows: Sequence[TileRow]) -> bool:
    """Where a colour is painted, or written once for a group, the groups look alike."""
    return 2 * sum(row.value("colour") is None for row in rows) > len(rows)


def _kinds(rows: Sequence[TileRow], words: FaceWords) -> list[object]:
    kinds = [kind_of(row.header, row.line, words) for row in rows]
    if not _lack_colours(rows):
        return list(kinds)
    found: list[object] = []
    group = None
    for row, kind in zip(rows, kinds, strict=True):
        named = map(words.of["colour"].get, [row.value("colour"), *words_in(row.heading)])
        group = next(filter(None, named), group)
        spot = row.line.number, row.header.columns.get("colour", -1)
        found.append((*kind, group, row.header.sheet.looks.fills.get(spot)))
    return found


def _in_step(kinds: list[object], start: int) -> bool:
    """Whether most of the kinds from ``start`` on follow each other as they do before it."""
    above, below = ({*pairwise(dict.fromkeys(it))} for it in (kinds[:start], kinds[start:]))
    return 2 * len(above & below) >= len(below) > 0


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
