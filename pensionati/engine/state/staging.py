"""Editing a position by hand, with every tile kept in exactly one place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.moves.questions import ALIGHT
from pensionati.engine.state.from_dict import check_playable, read_position
from pensionati.engine.state.parts import NOBODY, Memory, Pile
from pensionati.engine.state.position import ARRIVALS, CUT_SHORT, ENDED_BY, Position
from pensionati.engine.state.tile_search import with_ids
from pensionati.engine.state.tiles import MAX_ID, Tile, name_front, name_tile
from pensionati.words import InputError, Text, quote

_TABLES = ("pawns", "street", "hands", "loot", "lost", "cash", "piles", "memory")
_PARTS = (*_TABLES, "to_move", "round", "tiles_used")


def staged(before: Position, changes: Mapping[str, Any]) -> tuple[Position, Text]:
    """The position after some edits, and a sentence about them. See ``Game.stage``."""
    for part, value in changes.items():
        one_of(part, _PARTS, "stage")
        if part in _TABLES and not isinstance(value, Mapping):
            raise InputError(Text("position.not_a_dict", place=part, value=quote(value)))
    plain = before.as_dict()
    changes = {**changes, **{x: _by_key(before, changes, x) for x in ("piles", "memory")}}
    _place_tiles(before, plain, with_ids(before, changes))
    for part in ("pawns", "lost", "cash"):
        plain.setdefault(part, {}).update(changes.get(part, {}))
    for key, value in changes["memory"].items():
        kept = plain.setdefault("memory", {}).setdefault(key, {"seen_by": _seat(before, key)})
        kept["value"] = value
    stepped_off = before.question is ALIGHT and before.to_move in changes.get("pawns", {})
    if "to_move" in changes:
        _begin_turn(plain, one_of(changes["to_move"], before.players, "to_move"))
    elif stepped_off and str(plain["pawns"][plain["to_move"]]) not in before.street:
        left = before.turns_left() if before.resume == "next_turn" else (before.turn,)
        plain["round"] += not left
        _begin_turn(plain, (left or before.players)[0])
    plain.update({part: changes[part] for part in ("round", "tiles_used") if part in changes})

    after = read_position(plain, before.rules)
    if after.phase != "over" and after.referee.verdict(after, False)[0] and after.arrived:
        after.phase, after.to_move = "over", ""
        after.about, after.pending, after.resume, after.turns = None, (), "", None
    if before.phase == after.phase == "over" and before.arrived and not after.arrived:
        after.phase, after.to_move, after.tiles_used = "act", after.turn, 0
    if "to_move" in changes and after.phase == "over":
        raise InputError(Text("position.already_home", who=after.arrived))
    check_playable(after)
    _check_riders(after, changes.get("pawns", {}))
    _forget_those_who_left(after)
    return after, Text("staged.all", changes=list(_differences(before, after)))


def edits_between(before: Position, after: Position) -> dict[str, Any]:
    """The arguments of ``Game.stage`` that make the same edit again."""
    old, new = before.as_dict(), after.as_dict()
    edits: dict[str, Any] = {
        part: {key: value for key, value in new[part].items() if value != old[part][key]}
        for part in _TABLES[:5]
    }
    for part, nothing in (("cash", 0), ("piles", []), ("memory", None)):
        was, now = (
            {k: getattr(v, "value", v) for k, v in getattr(p, part).items()}
            for p in (before, after)
        )
        if changed := {k: now.get(k, nothing) for k in was | now if was.get(k) != now.get(k)}:
            edits[part] = changed
    if after.phase == "act" and (after.turn, after.phase) != (before.turn, before.phase):
        edits |= {"to_move": after.turn, "tiles_used": after.tiles_used}
    return edits | {part: new[part] for part in ("round", "tiles_used") if new[part] != old[part]}


def _check_riders(position: Position, moved: Iterable[str]) -> None:
    for colour in moved:
        cell = position.pawns[colour]
        for other, there in position.pawns.items():
            if there == cell and other != colour and cell in position.street:
                raise InputError(Text("staging.two_riders", who=other, cell=cell))


def _begin_turn(plain: dict[str, Any], colour: str) -> None:
    plain.update(turn=colour, to_move=colour, phase="act", tiles_used=0)
    for key in ("about", "pending", "resume"):
        plain.pop(key, None)
    if colour in (turns := plain.get("turns", ())):
        plain["turns"] = turns[turns.index(colour) + 1 :]
    else:
        plain.pop("turns", None)
    for key in (ENDED_BY, CUT_SHORT):
        plain.get("extra", {}).pop(key, None)


def _by_key(position: Position, changes: Mapping[str, Any], part: str) -> dict[str, Any]:
    """The piles or memories to set, which may be given by the rule's own attribute."""
    kind = Pile if part == "piles" else Memory
    known = dict.fromkeys(getattr(position, part))
    for it in position.referee.parts:
        if isinstance(it, kind):
            own = [it[colour].key for colour in position.players]
            known |= dict.fromkeys(own if it.by_colour else [it.key, *own])
    return {
        one_of(key.key if isinstance(key, kind) else key, list(known), part): value
        for key, value in changes.get(part, {}).items()
    }


def _seat(position: Position, key: str) -> str:
    part = position.referee.part(key)
    kept = (position.piles | position.memory).get(key)
    return part.seat if isinstance(part, Pile | Memory) else kept.seen_by if kept else NOBODY


def _forget_those_who_left(position: Position) -> None:
    arrivals = position.extra.pop(ARRIVALS, ())
    if still := [colour for colour in arrivals if position.at_home(colour)]:
        position.extra[ARRIVALS] = still


def _place_tiles(before: Position, plain: dict[str, Any], changes: Mapping[str, Any]) -> None:
    named: dict[int, str] = {}
    # While tiles are placed, a pile is a plain list as a hand is.
    plain["piles"] = {key: [] for key in changes["piles"]}
    plain["piles"] |= {key: list(pile.value) for key, pile in before.piles.items()}

    def claim(given: object, place: str) -> int:
        id = whole_number(given.id if isinstance(given, Tile) else given, 0, MAX_ID, place)
        if id not in before.rules.deck:
            raise InputError(Text("position.no_such_tile", place=place, id=id))
        if id in named:
            raise InputError(Text("position.tile_twice", id=id, one=named[id], two=place))
        named[id] = place
        return id

    for cell, given in changes.get("street", {}).items():
        if cell not in before.street:
            raise InputError(Text("staged.not_street", cell=quote(cell)))
        id = claim(given, f"street.{cell}")
        _replace(plain, id, plain["street"][cell])
        plain["street"][cell] = id

    wanted: dict[tuple[str, str], list[int]] = {}
    for part in ("hands", "loot", "piles"):
        for colour, tiles in changes.get(part, {}).items():
            place = f"{part}.{one_of(colour, list(plain[part]), part)}"
            if not isinstance(tiles, list | tuple):
                raise InputError(Text("position.not_a_list", place=place, value=quote(tiles)))
            wanted[part, colour] = [claim(given, place) for given in tiles]
    spare = [id for part, colour in wanted for id in plain[part][colour] if id not in named]
    for part, colour in wanted:
        plain[part][colour] = []
    for id in [id for ids in wanted.values() for id in ids]:
        # A tile taken from the street or from another hand leaves a gap: fill it, if need be.
        if id in plain["street"].values():
            fillers = spare or [t for t in (*plain["bag"], *plain["discard"]) if t not in named]
            if not fillers:
                raise InputError(Text("staged.no_filler", id=id))
            filler = fillers.pop(0)
            _replace(plain, filler, None)
            _replace(plain, id, filler)
        else:
            from_hand = any(id in hand for hand in plain["hands"].values())
            _replace(plain, id, spare.pop(0) if from_hand and spare else None)
    for (part, colour), ids in wanted.items():
        plain[part][colour] = ids
    plain["bag"] += spare
    piles = plain["piles"].items()
    plain["piles"] = {key: {"tiles": ids, "seen_by": _seat(before, key)} for key, ids in piles}


def _replace(plain: dict[str, Any], id: int, other: int | None) -> None:
    """Take a tile from wherever it is, and leave another there."""
    for cell, there in plain["street"].items():
        if there == id:
            plain["street"][cell] = other
            return
    piles = (*plain["piles"].values(), plain["bag"], plain["discard"], plain["box"])
    for pile in (*plain["hands"].values(), *plain["loot"].values(), *piles):
        if id in pile:
            pile.remove(id)
            pile.extend([] if other is None else [other])
            return


def _differences(before: Position, after: Position) -> Iterator[Text]:
    for colour in after.players:
        if after.pawns[colour] != before.pawns[colour]:
            yield Text("staged.pawn", who=colour, cell=after.pawns[colour])
    for cell, id in after.street.items():
        if id != before.street[cell]:
            yield Text("staged.street", cell=cell, front=name_front(after.tile_at(cell)))
    for colour in after.players:
        if after.hands[colour] != before.hands[colour]:
            tiles = [name_tile(tile) for tile in after.hand(colour)]
            yield Text("staged.hand" if tiles else "staged.no_hand", who=colour, tiles=tiles)
        if after.loot[colour] != before.loot[colour]:
            yield Text("staged.loot", who=colour, count=len(after.loot[colour]))
        if after.lost[colour] != before.lost[colour]:
            yield Text("staged.lost", who=colour, limit=after.hand_limit(colour))
        if after.cash.get(colour) != before.cash.get(colour):
            yield Text("staged.cash", who=colour, sum=after.cash.get(colour, 0))
    for key in sorted(before.piles.keys() | after.piles.keys()):
        if before.piles.get(key) != after.piles.get(key):
            count = len(after.piles[key].value) if key in after.piles else 0
            yield Text("staged.pile", pile=after.referee.title(key), count=count)
    for key in sorted(before.memory.keys() | after.memory.keys()):
        if before.memory.get(key) != after.memory.get(key):
            yield Text("staged.memory", memory=after.referee.title(key))
    if after.round != before.round:
        yield Text("staged.round", round=after.round)
    now, then = ((p.to_move, p.phase, p.tiles_used) for p in (after, before))
    if after.to_move and now != then:
        yield Text("staged.to_move", who=after.to_move, used=after.tiles_used)
