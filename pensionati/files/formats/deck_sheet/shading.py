"""Rows of tiles whose colours set them apart, unlike stripes or a colour for each kind."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pensionati.files.formats.deck_sheet.cells import FACES, is_nothing
from pensionati.files.formats.deck_sheet.layout import TileRow
from pensionati.files.tables.colours import is_grey

_FILL, _INK = range(2)


def shaded_rows(rows: Sequence[TileRow]) -> Iterator[tuple[int, str]]:
    """The places among the rows of one table of those that are "greyed" or "coloured"."""
    for part in (_FILL, _INK):
        shades = [_shade(row, part) for row in rows]
        groups: dict[str, list[int]] = {}
        for at, shade in enumerate(shades):
            groups.setdefault(shade, []).append(at)
        usual = "" if "" in groups else max(groups, key=lambda it: len(groups[it]))
        has_hues = sum(not is_grey(it) for it in groups if it) > 1
        kinds = _of_a_kind(rows, shades)
        for shade, places in groups.items():
            if shade == usual or (part == _FILL and _are_stripes(rows, places)):
                continue
            if not is_grey(shade):
                is_odd = shade not in kinds and 2 * len(places) <= len(rows)
                yield from ((at, "coloured") for at in places if is_odd)
            elif not (has_hues and all(is_nothing(rows[at].value("colour")) for at in places)):
                yield from ((at, "greyed") for at in places)


def unsure_rows(rows: Sequence[TileRow]) -> Iterator[tuple[int, str]]:
    """The places of those that a format may strike out or grey, or else may colour."""
    for at, row in enumerate(rows):
        unsure, read = row.header.sheet.looks.unsure, _read_cells(row)
        looks = [unsure[row.line.number, it] for it in read if (row.line.number, it) in unsure]
        greyed = sum(is_grey(it.fill) or is_grey(it.ink) for it in looks)
        if any(it.struck for it in looks) or 2 * greyed > len(read):
            yield at, "conditional"
        elif 2 * sum(map(any, looks)) > len(read):
            yield at, "tinted"


def _read_cells(row: TileRow) -> set[int]:
    return row.line.cells.keys() & row.header.columns.values()


def _shade(row: TileRow, part: int) -> str:
    """The colour that most of a tile's cells have."""
    shades, line, read = row.header.sheet.looks.shades, row.line, _read_cells(row)
    found = Counter(shades.get((line.number, at), ("", ""))[part] for at in read)
    return next((shade for shade, cells in found.items() if 2 * cells > len(read)), "")


def _are_stripes(rows: Sequence[TileRow], places: list[int]) -> bool:
    numbers = {rows[at].line.number for at in places}
    are_many = len(places) > 1 and 5 * len(places) >= 2 * len(rows)
    return are_many and not any(number + 1 in numbers for number in numbers)


def _of_a_kind(rows: Sequence[TileRow], shades: list[str]) -> set[str]:
    """The shades that mean a colour, a vehicle or an action, where several do."""
    found: set[str] = set()
    for name in FACES:
        pairs = Counter(zip(shades, (str(row.value(name)) for row in rows), strict=True))
        of_shade, of_face = (Counter(pair[side] for pair in pairs.elements()) for side in (0, 1))
        # A few of a kind's rows may have been given another colour.
        meant = {
            shade
            for (shade, face), n in pairs.items()
            if shade and n == of_shade[shade] and 2 * n > of_face[face]
        }
        found |= meant if len(meant) > 1 else set()
    return found
