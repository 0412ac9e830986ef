"""Where a map is on its sheet: as typed, such as B2:L12, or as found."""

import re
from collections.abc import Collection

from pensionati.files.tables.account import runs_of
from pensionati.files.tables.sheets import COLUMN_AT, MAX_ROWS, SheetArea, Spot
from pensionati.words import InputError, Text, quote

_ADDRESS = re.compile(r"\s*\$?([A-Z]{1,2})\$?([1-9][0-9]{0,6})\s*")
_DEEPEST_CUT = 4


def parse_area(typed: object) -> SheetArea:
    """From its corners.

    >>> print(parse_area("l12:$B$2"))
    B2:L12
    """
    corners = [spot_at(it) for it in re.split("[:–-]", str(typed).upper(), maxsplit=2)]
    if len(corners) != 2 or None in corners:
        raise InputError(Text("board_file.bad_area", value=quote(typed)))
    return SheetArea.around(list(filter(None, corners)))


def spot_at(address: str) -> Spot | None:
    found = _ADDRESS.fullmatch(address)
    if not found or found[1] not in COLUMN_AT or int(found[2]) > MAX_ROWS:
        return None
    return int(found[2]), COLUMN_AT[found[1]]


def blocks_of(spots: Collection[Spot], cuts: int = _DEEPEST_CUT) -> list[set[Spot]]:
    """The groups of cells that empty rows or columns part from each other."""
    for axis in (0, 1) if cuts else ():
        runs = runs_of(spot[axis] for spot in spots)
        if len(runs) > 1:
            run_of = {n: at for at, (low, high) in enumerate(runs) for n in range(low, high + 1)}
            parts: list[set[Spot]] = [set() for _ in runs]
            for spot in spots:
                parts[run_of[spot[axis]]].add(spot)
            return [block for part in parts for block in blocks_of(part, cuts - 1)]
    return [set(spots)] if spots else []
