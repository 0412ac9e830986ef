"""What a saved entry says happened: its move, its events and its result, each checked.

The tables here describe the format and not today's engine, which is why they are written out.
"""

from collections.abc import Container
from typing import Any, NamedTuple

from pensionati.engine.checks import plain_data
from pensionati.engine.history.events import Record
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.parts import EVERYONE, NOBODY
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import REASONS, Result
from pensionati.engine.state.stores import LOOT, SHARED
from pensionati.engine.state.tiles import COLOURS, WORD
from pensionati.files.text.json_checks import array, bad, boolean, integer, string, table, wording
from pensionati.town.cells import DIRECTIONS

_ANY = float("inf")
_SUMS = range(-(10**18), 10**18)
_ROUNDS = range(1, 10**7)


class _EventForm(NamedTuple):
    keys: tuple[str, ...]
    least_cells: int = 0
    most_cells: float = 0
    on_street: bool = False
    optional: tuple[str, ...] = ()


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
    "note": _EventForm(("detail",), optional=("who",)),
    "turn": _EventForm(("who", "detail")),
    "over": _EventForm(()),
    "paid": _EventForm(("who", "detail")),
    "put": _EventForm(("tile", "detail"), 0, 1, on_street=True, optional=("cells",)),
    "dealt": _EventForm(("tile", "detail"), 0, 1, on_street=True, optional=("cells",)),
    "shown": _EventForm(("tile", "detail"), optional=("who",)),
    "chose": _EventForm(("who", "detail"), optional=("tile",)),
    "rolled_secretly": _EventForm(("detail",)),
    "held_up": _EventForm(("who", "cells"), 2, 2),
    "passed_over": _EventForm(("who",)),
}

# The keys of each detail that says which seats saw it.
_WITNESSED = {
    "put": ("from", "to", "labels"),
    "dealt": ("from", "to", "labels"),
    "shown": ("from", "labels"),
    "chose": ("question", "answer"),
    "rolled_secretly": ("outcome",),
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

# How many win for each reason, if not just one.
_WINNERS = {
    "out_of_rounds": (0, 0),
    "tie_shared": (2, _ANY),
    "richest_side": (1, _ANY),
    "tie_sides": (1, _ANY),
    "house_rule": (0, _ANY),
}


def read_event(value: object, position: Position) -> Record:
    kind = string(table(value, "events", ("kind",), None)["kind"], "events.kind", _EVENTS)
    shape, place, players = _EVENTS[kind], f"events.{kind}", position.players
    event = table(value, place, shape.keys, ("kind", "detail", *shape.optional))
    who = string(event["who"], f"{place}.who", players) if "who" in event else None
    tiles = position.referee.tiles
    tile = integer(event["tile"], f"{place}.tile", tiles) if "tile" in event else None
    known = position.street if shape.on_street else position.referee.town.kind
    cells = array(event.get("cells", []), f"{place}.cells", shape.least_cells, shape.most_cells)
    for cell in cells:
        string(cell, f"{place}.cells", known)
    if kind in _WITNESSED:
        detail = _witnessed(kind, event["detail"], f"{place}.detail", position)
        if kind == "chose" and (tile is None) == (detail["answer"] is None):
            raise bad(f"{place}.tile", tile)
    else:
        detail = _detail(kind, event.get("detail"), f"{place}.detail", players)
    return kind, who, tile, tuple(cells), detail


def _witnessed(kind: str, value: object, place: str, position: Position) -> Any:
    detail = table(value, place, ("seen_by", *_WITNESSED[kind]))
    for seat in array(detail["seen_by"], f"{place}.seen_by"):
        string(seat, f"{place}.seen_by", (EVERYONE, NOBODY, *COLOURS))
    labels = table(detail.get("labels", {}), f"{place}.labels", (), None)
    for words in labels.values():
        wording(words, f"{place}.labels")
    players = position.players
    named = (*labels, *SHARED, *players, *(LOOT + colour for colour in players))
    for end in ("from", "to"):
        if end in detail and string(detail[end], f"{place}.{end}") not in position.street:
            string(detail[end], f"{place}.{end}", named)
    if kind == "chose":
        wording(detail["question"], f"{place}.question")
        if detail["answer"] is not None:
            wording(detail["answer"], f"{place}.answer")
    plain_data(detail.get("outcome"), place)
    return detail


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
        case "paid":
            return integer(value, place, _SUMS)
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
    data = table(
        value, "result", ("winners", "arrived", "reason", "money", "items"), ("cut_short",)
    )
    reason = string(data["reason"], "result.reason", REASONS)
    least, most = _WINNERS.get(reason, (1, 1))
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
    if len(set(winners)) < len(winners):
        raise bad("result.winners", named)
    cut_short = boolean(data.get("cut_short", False), "result.cut_short")
    return Result(winners, money, arrived, reason, items, cut_short)


def _item(value: object) -> tuple[str, int]:
    name, amount = array(value, "result.items", 2, 2)
    return string(name, "result.items"), integer(amount, "result.items", _SUMS)
