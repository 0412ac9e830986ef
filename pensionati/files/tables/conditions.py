"""What a sheet's conditional formats make of its cells."""

from collections.abc import Iterator, Mapping, Sequence

from pensionati.files.tables.colours import is_grey
from pensionati.files.tables.formulas import Formula, SheetValues
from pensionati.files.tables.sheets import CellLook, ConditionalFormat, Looks, Spot

_MOST_CELLS = 2_000_000
"""Each is counted once for each format that covers its row."""
_MOST_FORMATS = 5000
_OF_BANDS = {"MOD", "ISEVEN", "ISODD"}


def apply_formats(looks: Looks, rows: Mapping[int, Mapping[int, object]]) -> None:
    """Add to the looks of the filled cells in some rows, which are given by their numbers."""
    shown: dict[Spot, CellLook] = {}
    for spot, look, is_sure in _looks_given(looks.formats, SheetValues(rows)):
        into = shown if is_sure else looks.unsure
        into[spot] = _over(into[spot], look) if spot in into else look
    for spot, look in shown.items():
        fill, ink = looks.shades.get(spot, ("", ""))
        if look.fill or look.ink:
            looks.shades[spot] = look.fill or fill, look.ink or ink
        if look.struck:
            looks.struck.add(spot)


def _looks_given(
    formats: Sequence[ConditionalFormat], values: SheetValues
) -> Iterator[tuple[Spot, CellLook, bool]]:
    """Each look that a cell has, or may have, with the one that counts most first."""
    if len(formats) > _MOST_FORMATS:
        yield from _at_worst(formats, values)
        return
    stopped: dict[tuple[int, Spot], bool | None] = {}
    cells = 0
    for at, it in enumerate(formats):
        formula = Formula(it.formula, it.origin, values)
        if formula.functions & _OF_BANDS and it.look == CellLook(fill=it.look.fill):
            continue
        for area in it.areas:
            cells += 1 + sum(len(values.rows[number]) for number in values.filled_rows(area))
            if cells > _MOST_CELLS:
                yield from _at_worst(formats[at:], values)
                return
            for spot in values.filled(area):
                is_stopped = stopped.get((it.group, spot), False)
                if is_stopped or (holds := formula.holds(spot)) is False:
                    continue
                yield spot, it.look, bool(holds) and is_stopped is False
                if it.stops:
                    stopped[it.group, spot] = holds


def _at_worst(
    formats: Sequence[ConditionalFormat], values: SheetValues
) -> Iterator[tuple[Spot, CellLook, bool]]:
    """Formats that are not worked out may give any cell the gravest of their looks."""
    worst = max({it.look for it in formats}, key=lambda look: (_gravity(look), look))
    spots = ((number, place) for number, row in values.rows.items() for place in row)
    return ((spot, worst, False) for spot in spots)


def _over(first: CellLook, later: CellLook) -> CellLook:
    return CellLook(first.struck or later.struck, first.fill or later.fill, first.ink or later.ink)


def _gravity(look: CellLook) -> tuple[bool, ...]:
    return look.struck, is_grey(look.ink) or is_grey(look.fill), any(look)
