"""A designer's own columns as plain data, for the files that hold a deck among other things."""

from dataclasses import replace
from typing import Any

from pensionati.engine.state.tiles import MAX_ID, MAX_TILES, Deck, Notes
from pensionati.files.text.json_checks import array, integer, table


def notes_as_data(deck: Deck) -> list[dict[str, Any]]:
    """Each row of notes once, with the ids of its tiles."""
    tiles: dict[Notes, list[int]] = {}
    for id, notes in deck.notes.items():
        tiles.setdefault(notes, []).append(id)
    return [{"tiles": ids, "cells": dict(notes)} for notes, ids in tiles.items()]


def with_notes(deck: Deck, value: object) -> Deck:
    """The deck with what ``notes_as_data`` gave."""
    notes: dict[int, Notes] = {}
    for item in array(value, "notes", 0, MAX_TILES):
        entry = table(item, "notes", ("tiles", "cells"))
        cells = tuple(table(entry["cells"], "notes.cells", optional=None).items())
        for id in array(entry["tiles"], "notes.tiles"):
            notes[integer(id, "notes.tiles", range(MAX_ID + 1))] = cells
    return Deck(replace(tile, notes=notes.get(tile.id, ())) for tile in deck) if notes else deck
