"""What must be printed again, and what taken out, to bring an earlier kit up to date."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import ImageChops

from pensionati.drawing.pieces.icons import action_look, vehicle_look
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import Tile
from pensionati.publish.kit_pages.page import PrintedPage
from pensionati.publish.kit_pages.pdf import page_image
from pensionati.words import say

_DOTS = 2
"""Pixels to a millimetre, enough to see any mark that a player could."""
_UNSEEN = 24
"""Out of 255: the same edge may be smoothed differently as a part of another shape."""


class Reprint(NamedTuple):
    earlier: Rules
    earlier_name: str
    new_tiles: list[Tile]
    old_tiles: list[Tile]


def plan_reprint(rules: Rules, earlier: Rules, earlier_name: str, lang: str) -> Reprint:
    """A tile with the same two faces is kept, even if a new row has given it another id."""
    old, new = (
        {tile.id: _look(tile, lang) for tile in of.referee.tiles.values()}
        for of in (earlier, rules)
    )
    spare: dict[object, list[int]] = defaultdict(list)
    for id, look in old.items():
        if new.get(id) != look:
            spare[look].append(id)
    added = []
    for id, look in new.items():
        if old.get(id) != look:
            if spare[look]:
                del spare[look][0]
            else:
                added.append(rules.referee.tiles[id])
    gone = sorted(id for ids in spare.values() for id in ids)
    return Reprint(earlier, earlier_name, added, [earlier.referee.tiles[id] for id in gone])


def _look(tile: Tile, lang: str) -> object:
    action = action_look(tile.action, lang), say("book.action", lang, action=tile.action)
    picture = tile.picture.data if tile.picture else b""
    return vehicle_look(tile.vehicle), tile.colour, action, tile.steps, tile.money, picture


def changed_pages(pages: Iterable[PrintedPage], earlier: list[PrintedPage]) -> list[PrintedPage]:
    """Those that look like none of the earlier ones."""
    return [page for page in pages if not any(_look_alike(page, old) for old in earlier)]


def _look_alike(page: PrintedPage, other: PrintedPage) -> bool:
    if (page.title, page.labels) != (other.title, other.labels):
        return False
    # By their pixels, since each sheet of a board holds shapes that run on into other sheets.
    one, two = (
        page_image(PrintedPage(it.paper, "", art=it.art, cropped=it.cropped), _DOTS)
        for it in (page, other)
    )
    return int(np.asarray(ImageChops.difference(one, two)).max()) <= _UNSEEN
