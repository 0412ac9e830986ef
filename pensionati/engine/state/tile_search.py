"""Finding a tile from a few words, so that nobody needs ids to stage a position."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import COLOURS, VEHICLES, Tile
from pensionati.words import InputError, Text, did_you_mean, quote

_WORDS = re.compile(r"[€$#]?\d{1,9}|[^\W\d]+(?:_\w+)?|\S")


def with_ids(position: Position, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Staging's arguments, with an id for each tile that is given as ``"walk 3"`` or ``"red bus"``.

    The tile is one that is already in that place if any fits, then one from the piles, then one
    from the street, and last one that a player holds.
    """
    street = changes.get("street", {})
    held = {part: changes.get(part, {}) for part in ("hands", "loot", "piles")}
    lists = [t for part in held.values() for t in part.values() if isinstance(t, list | tuple)]
    given = [*street.values(), *(tile for tiles in lists for tile in tiles)]
    taken = [tile.id if isinstance(tile, Tile) else tile for tile in given]
    everywhere = [*position.bag, *position.discard, *position.box, *position.street.values()]
    everywhere += [
        id for part in (position.hands, position.loot) for t in part.values() for id in t
    ]
    piles = {key: pile.value for key, pile in position.piles.items()}
    everywhere += [id for ids in piles.values() for id in ids]

    def find(words: object, here: Iterable[int], *, front: bool) -> object:
        if not isinstance(words, str):
            return words
        wanted = _traits(position, words, front=front)
        tiles = (position.rules.deck[id] for id in (*here, *everywhere) if id not in taken)
        for tile in tiles:
            if all(getattr(tile, field) == value for field, value in wanted):
                taken.append(tile.id)
                return tile.id
        raise InputError(Text("staging.no_such_tile", words=quote(words)))

    found: dict[str, Any] = {"street": {}, "hands": {}, "loot": {}, "piles": {}}
    for cell, words in street.items():
        here = [position.street[cell]] if cell in position.street else []
        found["street"][cell] = find(words, here, front=True)
    for part, players in held.items():
        for colour, tiles in players.items():
            if isinstance(tiles, list | tuple):
                here = (piles if part == "piles" else getattr(position, part)).get(colour, ())
                tiles = [find(words, here, front=False) for words in tiles]
            found[part][colour] = tiles
    return found


def _traits(position: Position, text: str, *, front: bool) -> list[tuple[str, object]]:
    """``taxi``, ``bus`` and ``police`` mean the side that matters: the front on the street."""
    actions = dict.fromkeys((tile.action for tile in position.rules.deck), "action")
    vehicles = dict.fromkeys((*VEHICLES, *(t.vehicle for t in position.rules.deck)), "vehicle")
    fields = (actions | vehicles if front else vehicles | actions) | dict.fromkeys(
        COLOURS, "colour"
    )
    traits: list[tuple[str, object]] = []
    for word in _WORDS.findall(text.lower().replace("police car", "police")) or [text]:
        if word in fields:
            traits.append((fields[word], word))
        elif word[-1:].isdecimal():
            field = {"€": "money", "$": "money", "#": "id"}.get(word[0], "steps")
            traits.append((field, int(word.lstrip("€$#"))))
        else:
            hint = did_you_mean(word, fields)
            raise InputError(Text("staging.unknown_word", word=quote(word), hint=hint))
    return traits
