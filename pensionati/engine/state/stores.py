"""Wherever a tile can be, by one name each.

A store is ``bag``, ``discard``, ``box``, a colour for that player's hand, ``loot:red``, a street
cell, or the key of a house rule's pile.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.engine.state.parts import EVERYONE, NOBODY

if TYPE_CHECKING:
    from pensionati.engine.history.events import Record
    from pensionati.engine.state.position import Ids, Position

SHARED = ("bag", "discard", "box")
LOOT = "loot:"


def stores(position: Position) -> Iterator[tuple[str, Ids]]:
    """Every store with its tiles. Each tile of the deck is in exactly one."""
    yield from position.hands.items()
    yield from ((key, pile.value) for key, pile in position.piles.items())
    yield from ((LOOT + colour, ids) for colour, ids in position.loot.items())
    yield from ((name, getattr(position, name)) for name in SHARED)
    yield from ((cell, (id,)) for cell, id in position.street.items())


def store_of(position: Position, tile: int) -> str:
    return next(name for name, ids in stores(position) if tile in ids)


def tiles_in(position: Position, store: str) -> Ids:
    return next((ids for name, ids in stores(position) if name == store), ())


def seats_seeing(position: Position, store: str) -> list[str]:
    """Who sees both sides of the tiles in a store: some colours, or EVERYONE."""
    if store in position.hands:
        return [EVERYONE if position.rules.hands_visible == "all" else store]
    if store.startswith(LOOT):
        return [store.removeprefix(LOOT)]
    if store in position.piles and position.piles[store].seen_by != NOBODY:
        return [position.piles[store].seen_by]
    return [EVERYONE] if store == "discard" else []


def labels(position: Position, *named: str) -> dict[str, dict[str, str]]:
    """History keeps the words for a pile, so that it reads the same without the rule."""
    piles = (store for store in named if store in position.piles)
    return {key: dict(position.referee.titles[key]) for key in piles}


def transfer(position: Position, kind: str, tile: int, source: str, target: str) -> list[Record]:
    """Move a tile in a draft's position, and say what happened. A street tile makes way."""
    moves = [(kind, tile, source, target)]
    cells = (target,) if target in position.street else ()
    moves += [("put", position.street[cell], cell, source) for cell in cells]
    seats = {*seats_seeing(position, source), *seats_seeing(position, target)}
    about = {"seen_by": sorted(seats), "labels": labels(position, source, target)}
    for _, id, start, end in moves:
        if start not in cells:
            _fill(position, start, tuple(x for x in tiles_in(position, start) if x != id))
        _fill(
            position, end, (id,) if end in cells else tuple(sorted((*tiles_in(position, end), id)))
        )
    position.piles = {key: pile for key, pile in position.piles.items() if pile.value}
    return [(how, None, id, cells, {"from": a, "to": b} | about) for how, id, a, b in moves]


def _fill(position: Position, store: str, ids: Ids) -> None:
    if store in SHARED:
        setattr(position, store, ids)
    elif store in position.hands:
        position.hands = {**position.hands, store: ids}
    elif store in position.piles:
        position.piles = {**position.piles, store: position.piles[store]._replace(value=ids)}
    elif store in position.street:
        position.street = {**position.street, store: ids[0]}
    else:
        position.loot = {**position.loot, store.removeprefix(LOOT): ids}
