"""A designer's own columns as plain data, for the files that hold a deck among other things."""

import datetime
import math
from dataclasses import replace
from typing import Any

from pensionati.engine.state.tiles import MAX_ID, MAX_TILES, Deck, Notes
from pensionati.files.tables.sheets import MAX_COLUMNS
from pensionati.files.text.json_checks import array, bad, integer, table

_Cell = str | int | float | datetime.date | datetime.time | None


def notes_as_data(deck: Deck) -> list[dict[str, Any]]:
    """Each row of notes once, with the ids of its tiles."""
    tiles: dict[Notes, list[int]] = {}
    for id, notes in deck.notes.items():
        tiles.setdefault(tuple((title, _plain(cell)) for title, cell in notes), []).append(id)
    return [{"tiles": ids, "cells": dict(notes)} for notes, ids in tiles.items()]


def read_notes(value: object, key: str = "notes") -> dict[int, Notes]:
    """What ``notes_as_data`` gave, by the id of each tile. A file has it under ``key``.

    A tile that is named more than once has all those cells, and of one title the last.
    """
    notes: dict[int, Notes] = {}
    for item in array(value, key, 0, MAX_TILES):
        entry = table(item, key, ("tiles", "cells"))
        cells = table(entry["cells"], f"{key}.cells", optional=None)
        if odd := [it for it in cells.values() if not isinstance(it, _Cell)]:
            raise bad(f"{key}.cells", odd[0])
        row = tuple((title, _plain(cell)) for title, cell in cells.items())
        ids = array(entry["tiles"], f"{key}.tiles")
        for id in {integer(it, f"{key}.tiles", range(MAX_ID + 1)) for it in ids}:
            notes[id] = _joined(notes[id], row, key) if id in notes else row
    return notes


def with_notes(deck: Deck, notes: dict[int, Notes]) -> Deck:
    """The deck with these notes in place of its own."""
    if not (notes or deck.notes):
        return deck
    return Deck(replace(tile, notes=notes.get(tile.id, ())) for tile in deck)


def _joined(notes: Notes, more: Notes, key: str) -> Notes:
    if len(cells := dict(notes + more)) > MAX_COLUMNS:
        raise bad(f"{key}.cells", cells)
    return tuple(cells.items())


def _plain(cell: _Cell) -> str | float | None:
    """As every format can hold it. A data frame gives NaN for an empty cell."""
    if isinstance(cell, datetime.date | datetime.time):
        return str(cell)
    if isinstance(cell, float):
        return float(cell) if math.isfinite(cell) else None if math.isnan(cell) else str(cell)
    return None if cell == "" else cell
