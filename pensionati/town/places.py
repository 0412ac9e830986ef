"""Named places: the squares and lanes that a town, or a house rule, gives a name to."""

import re
from collections.abc import Iterable, Mapping

from pensionati.town.cells import DIRECTIONS
from pensionati.words import InputError, Text, quote

Spots = tuple[str, ...]
"""Cells, such as ``"e5"``, and lanes, each written as a push into it is: ``"d1 down"``."""
Places = tuple[tuple[str, Spots], ...]

MAX_PLACES = 100

_NAME = re.compile(r"[^\W\d]\w{0,29}")
_CELL = re.compile(r"[a-z][1-9][0-9]?")


def place_name(typed: object) -> str:
    """A place's name in the form that a rule's attribute has.

    >>> place_name("One way")
    'one_way'
    """
    name = re.sub(r"[\s-]+", "_", typed.strip().lower()) if isinstance(typed, str) else ""
    if not _NAME.fullmatch(name):
        raise InputError(Text("place.name", value=quote(typed)))
    return name


def read_spots(typed: object, name: str) -> Spots:
    """Cells and lanes, from one text or from several.

    >>> read_spots("E5, d1 down g7", "bank")
    ('e5', 'd1 down', 'g7')
    """
    pieces = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    spots: list[str] = []
    for word in re.findall(r"[^\s,;]+", " ".join(map(str, pieces)).lower()):
        if word in DIRECTIONS and spots and " " not in spots[-1]:
            spots[-1] += f" {word}"
        elif _CELL.fullmatch(word):
            spots.append(word)
        else:
            raise InputError(Text("place.spot", name=name, value=quote(word)))
    return tuple(dict.fromkeys(spots))


def read_places(given: object) -> Places:
    """Names with their spots, in the order of the names. A name given twice has both lists."""
    pairs = list(given.items()) if isinstance(given, Mapping) else given
    if not isinstance(pairs, list | tuple) or not all(map(_is_pair, pairs)):
        raise InputError(Text("place.not_a_dict", value=quote(given)))
    places: dict[str, Spots] = {}
    for typed, spots in pairs:
        name = place_name(typed)
        places[name] = tuple(dict.fromkeys(places.get(name, ()) + read_spots(spots, name)))
    if len(places) > MAX_PLACES:
        raise InputError(Text("place.too_many", limit=MAX_PLACES))
    return tuple(sorted(places.items()))


def _is_pair(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2
