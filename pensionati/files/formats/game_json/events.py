"""What a saved entry says happened: its move, its events and its result, each checked.

The tables here describe format 1 and not today's engine, which is why they are written out.
"""

from collections.abc import Container
from typing import Any, NamedTuple

from pensionati.engine.checks import plain_data
from pensionati.engine.history.events import Record
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import REASONS, Result
from pensionati.engine.state.tiles import WORD
from pensionati.files.text.json_checks import array, bad, integer, string, table, wording
from pensionati.town.cells import DIRECTIONS

_ANY = float("inf")
_SUMS = range(-(10**18), 10**18)
_ROUNDS = range(1, 10**7)


class _EventForm(NamedTuple):
    keys: tuple[str, ...]
    least_cells: int = 0
    most_cells: float = 0
    on_street: bool = False


_EVENTS = {
    "spent": _EventForm(("who", "tile")),
    "pushed": _EventForm(("who", "tile", "cells"), 1, _ANY, on_street=True),
    "fell": _EventForm(("tile", "cells"), 1, 1, on_street=True),
    "shifted": _EventForm(("cells",), 1, _ANY, on_street=True),
    "went": _EventForm(("who", "cells", "detail"), 1, _ANY),
    "carried": _EventForm(("who", "cells"), 2, 2, on_street=True),
    "attacked": _EventForm(("who", "cells", "detail"), 1, 2),
    "parried": _EventForm(("who", "cells", "detail"), 1, 1),
    "lost": _EventForm(("who", "tile", "cells", "detail"), 1, 1),
    "drew": _EventForm(("who", "tile")),
    "reshuffled": _EventForm(()),
    "rolled": _EventForm(()),
    "note": _EventForm(("detail",)),
    "turn": _EventForm(("who", "detail")),
    "over": _EventForm(()),
}

# For each built-in kind of move, its words and the events that its sentence is made from.
_MOVES = {
    "walk": ("cell", "spent went"),
    "light": ("cell", "spent went"),
    "taxi": ("street street cell", "spent went"),
    "bus": ("street street", "spent went"),
    "alight": ("cell", "went"),
    "police": ("street street", "spent shifted"),
    "push": ("street direction", "pushed fell"),
    "mug": ("player", "spent attacked"),
    "cane": ("", "spent parried"),
    "yield": ("", ""),
    "end": ("", ""),
}


def read_event(value: object, position: Position) -> Record:
    kind = string(table(value, "events", ("kind",), None)["kind"], "events.kind", _EVENTS)
    shape, place, players = _EVENTS[kind], f"events.{kind}", position.players
    event = table(value, place, shape.keys, ("kind", "detail"))
    who = string(event["who"], f"{place}.who", players) if "who" in event else None
    tiles = position.referee.tiles
    tile = integer(event["tile"], f"{place}.tile", tiles) if "tile" in event else None
    known = position.street if shape.on_street else position.referee.town.kind
    cells = array(event.get("cells", []), f"{place}.cells", shape.least_cells, shape.most_cells)
    for cell in cells:
        string(cell, f"{place}.cells", known)
    detail = _detail(kind, event.get("detail"), f"{place}.detail", players)
    return kind, who, tile, tuple(cells), detail


def _detail(kind: str, value: object, place: str, players: tuple[str, ...]) -> Any:
    match kind:
        case "went":
            return string(value, place)
        case "attacked" | "parried":
            return string(value, place, players)
        case "lost":
            return string(value, place, ("bag", "box", *players))
        case "rolled":
            return plain_data(value, place)
        case "note":
            return wording(value, place)
        case "turn":
            return integer(value, place, _ROUNDS)
    if value is not None:
        raise bad(place, value)
    return None


def read_move(value: object, position: Position) -> Move:
    kind, *rest = array(value, "move", 1)
    if not WORD.fullmatch(string(kind, "move")):
        raise bad("move", value)
    tiles = [integer(id, "move", position.referee.tiles) for id in rest if not isinstance(id, str)]
    return Move(kind, tuple(tiles), tuple(string(word, "move") for word in rest[len(tiles) :]))


def check_built_in(move: Move, records: tuple[Record, ...], position: Position) -> None:
    """A move with no sentence of its own must have all that the engine's is made from."""
    words, events = (parts.split() for parts in _MOVES[string(move.kind, "move", _MOVES)])
    known: dict[str, Container[str]] = {
        "cell": position.referee.town.kind,
        "street": position.street,
        "direction": DIRECTIONS,
        "player": position.players,
    }
    if len(words) != len(move.words):
        raise bad("move", str(move))
    for word, what in zip(move.words, words, strict=True):
        string(word, "move", known[what])
    if not {record[0] for record in records}.issuperset(events):
        raise bad("events", [record[0] for record in records])


def read_result(value: object, players: tuple[str, ...]) -> Result:
    data = table(value, "result", ("winners", "arrived", "reason", "money", "items"))
    reason = string(data["reason"], "result.reason", REASONS)
    least, most = {"out_of_rounds": (0, 0), "tie_shared": (2, len(players))}.get(reason, (1, 1))
    named = array(data["winners"], "result.winners", least, most)
    winners = tuple(string(colour, "result.winners", players) for colour in named)
    arrived = (
        None if data["arrived"] is None else string(data["arrived"], "result.arrived", players)
    )
    sums, parts = (table(data[key], f"result.{key}", players) for key in ("money", "items"))
    money = {colour: integer(sums[colour], "result.money", _SUMS) for colour in players}
    items = {c: [_item(item) for item in array(parts[c], "result.items", 1)] for c in players}
    if any(sum(amount for _, amount in items[colour]) != money[colour] for colour in players):
        raise bad("result.money", sums)
    return Result(winners, money, arrived, reason, items)


def _item(value: object) -> tuple[str, int]:
    name, amount = array(value, "result.items", 2, 2)
    return string(name, "result.items"), integer(amount, "result.items", _SUMS)
