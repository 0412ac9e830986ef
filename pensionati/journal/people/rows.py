"""The rows of a score sheet, gathered into games."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias

from pensionati.files.text.spelling import fold
from pensionati.journal.people.account import FilledCell
from pensionati.journal.people.cells import COLOUR_WORDS
from pensionati.journal.people.fields import FIELDS, GAME_FIELDS
from pensionati.journal.people.playtest import PeopleGame, PeopleSeat
from pensionati.words import Text, quote

SheetRow: TypeAlias = dict[str, FilledCell]
"""The cells of one row that have a value, by field."""
Problem: TypeAlias = tuple[FilledCell, Text]

_OF_GAME = tuple(field.name for field in GAME_FIELDS)
_PRINTED = ("game", "version", "seat")
"""What an empty score sheet already has."""
_MARKS = ("arrived", "won")
_WORDS = ("remark", "notes")


class GameRows:
    """The rows of one game."""

    def __init__(self) -> None:
        self.rows: list[SheetRow] = []

    def first(self, name: str) -> Any:
        return next((row[name].value for row in self.rows if name in row), None)

    @property
    def is_used(self) -> bool:
        return any(row.keys() - _PRINTED for row in self.rows)

    def has_room_for(self, row: SheetRow) -> bool:
        """Whether a row can be one more player of this game, and not the start of the next."""
        for name in ("seat", "colour", "name"):
            if name in row:
                return all(name not in it or it[name].value != row[name].value for it in self.rows)
        return not any(name in row and self.first(name) for name in ("rounds", "minutes"))

    def game(self, label: str, source: str, problems: list[Problem]) -> PeopleGame:
        """What the rows say. Whatever contradicts itself is added to ``problems``."""
        told = self._of_the_game(problems)
        rows = [row for row in self.rows if _is_a_player(row)]
        for row in self.rows:
            if "seat" in row and not _is_a_player(row):
                row["seat"].fate = "unused"
        problems += _clashes(rows, told.get("players"))
        seats = [_of_the_seat(row) for row in rows]
        problems += self._mark_the_named(seats)
        if all("seat" in seat for seat in seats):
            seats.sort(key=lambda seat: seat["seat"])
        told.setdefault("players", _players(rows) if len(seats) == len(rows) else None)
        told.setdefault("game", label)
        players = tuple(PeopleSeat(**seat) for seat in seats)
        return PeopleGame(**told, seats=players, source=source)

    def _of_the_game(self, problems: list[Problem]) -> dict[str, Any]:
        firsts: SheetRow = {}
        notes = []
        for row in self.rows:
            notes += [row[it].value for it in _WORDS[_is_a_player(row) :] if it in row]
            for name in row.keys() & set(_OF_GAME) - {"notes"}:
                first, cell = firsts.setdefault(name, row[name]), row[name]
                if not _same(first.value, cell.value):
                    said = {"value": quote(cell.typed), "other": quote(first.typed)}
                    problems.append((cell, Text("score_sheet.differs", row=first.row, **said)))
        told = {name: cell.value for name, cell in firsts.items()}
        return told | {"notes": " ".join(map(str, dict.fromkeys(notes))) or None}

    def _mark_the_named(self, seats: list[dict[str, Any]]) -> Iterator[Problem]:
        """Some people write who won, by colour or by name, in place of a mark in that row."""
        for cell in (row[name] for row in self.rows for name in _MARKS if _names(row, name)):
            colour = COLOUR_WORDS.get(cell.typed)
            by, who = ("colour", colour) if colour else ("name", cell.typed)
            found = [seat for seat in seats if _same(seat.get(by), who)]
            # A sheet with one row for a game says no more of its players than this.
            if not found and len(self.rows) == 1 and not _is_a_player(self.rows[0]):
                seats.append({by: who})
                found = seats[-1:]
            if len(found) == 1:
                found[0][str(cell.field)] = True
                cell.fate, cell.value = "taken", who
            else:
                yield cell, Text("score_sheet.nobody_named", value=quote(cell.typed))


def gather(rows: list[SheetRow | None]) -> list[GameRows]:
    """Rows belong together by their game's number, or else until a player comes again.

    None stands for an empty row.
    """
    games: list[GameRows] = []
    by_label: dict[str, GameRows] = {}
    current, gap = GameRows(), True
    for row in rows:
        if not row:
            gap = True
            continue
        if "game" in row:
            label = fold(str(row["game"].value))
            game = by_label.get(label)
            if not game and "seat" in row and not gap and current.first("game") is None:
                game = current
        else:
            game = None if gap and ("seat" not in row or not games) else current
        if game is None or not game.has_room_for(row):
            game = GameRows()
            games.append(game)
        if "game" in row:
            by_label[label] = game
        game.rows.append(row)
        current, gap = game, False
    return games


def _same(one: object, other: object) -> bool:
    if isinstance(one, str) and isinstance(other, str):
        return one.casefold() == other.casefold()
    return one == other


def _names(row: SheetRow, mark: str) -> bool:
    return mark in row and isinstance(row[mark].value, str)


def _of_the_seat(row: SheetRow) -> dict[str, Any]:
    own = [name for name in row if name not in _OF_GAME]
    return {name: row[name].value for name in own if name not in _MARKS or not _names(row, name)}


def _is_a_player(row: SheetRow) -> bool:
    """A remark alone, with no seat, is about the game."""
    told = _of_the_seat(row).keys()
    return bool(told - {"seat"}) and told != {"remark"}


def _players(rows: list[SheetRow]) -> int | None:
    """As many as have a row, unless the rows may be those of the winners alone."""
    seats = {row["seat"].value for row in rows if "seat" in row}
    whole = not seats or seats == set(range(1, len(rows) + 1))
    described = all(row.keys() - {"seat", *_OF_GAME, *_MARKS} for row in rows)
    return len(rows) if whole and described and len(rows) >= FIELDS["players"].low else None


def _clashes(rows: list[SheetRow], players: int | None) -> Iterator[Problem]:
    most = players or FIELDS["players"].high
    colours: dict[object, FilledCell] = {}
    for count, row in enumerate(rows, 1):
        seat = row["seat"].value if "seat" in row else count
        if count > most or (isinstance(seat, int) and seat > most):
            key = "more_than_said" if players else "too_many_players"
            yield next(iter(row.values())), Text(f"score_sheet.{key}", n=most)
            return
        if (cell := row.get("colour")) and colours.setdefault(cell.value, cell) is not cell:
            first = colours[cell.value].row
            yield cell, Text("score_sheet.colour_twice", colour=cell.value, row=first)
