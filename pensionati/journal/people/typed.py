"""One game as it is typed into a form. Its fields are read as a score sheet's cells are."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from pensionati.journal.people.account import FilledCell
from pensionati.journal.people.cells import as_typed, read_cell
from pensionati.journal.people.fields import FIELDS
from pensionati.journal.people.playtest import PeopleGame
from pensionati.journal.people.rows import GameRows, Problem, SheetRow
from pensionati.words import InputError, Text

_READY = {"game", "date", "players", "seat"}
"""What a form has before anything is typed."""


def typed_game(typed: Mapping[tuple[int, str], str]) -> PeopleGame:
    """``typed`` is by seat and field, where seat 0 has the game's own fields."""
    rows: dict[int, SheetRow] = {}
    for (seat, name), words in sorted(typed.items()):
        if as_typed(words):
            value = typed_value(seat, name, words)
            if value is not None:
                cell = FilledCell(None, seat, 0, words, field=name, value=value)
                rows.setdefault(seat, {})[name] = cell
    if all(row.keys() <= _READY for row in rows.values()):
        raise InputError(Text("people.form.empty"))
    game, problems = GameRows(), list[Problem]()
    for seat, row in rows.items():
        place = {"seat": FilledCell(None, seat, 0, "", value=seat)} if seat else {}
        game.rows.append(row | place)
    found = game.game("", "", problems)
    for cell, why in problems:
        raise _at(cell.row, str(cell.field), why)
    return replace(found, game=found.game or None)


def typed_value(seat: int, name: str, words: str) -> object:
    try:
        return read_cell(FIELDS[name], words, day_first=True).value
    except InputError as error:
        raise _at(seat, name, error.text) from None


def _at(seat: int, name: str, problem: Text) -> InputError:
    place = [FIELDS[name].title, *[Text("people.seat", seat=seat)] * bool(seat)]
    return InputError(Text("file.at", place=Text("file.place", parts=place), problem=problem))
