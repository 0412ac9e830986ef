"""A position from plain data, with every part checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pensionati.engine.checks import one_of, plain_data, sum_of_money, whole_number
from pensionati.engine.moves.questions import ALIGHT, BUILT_IN, DEFEND
from pensionati.engine.moves.turn import STEPS
from pensionati.engine.state.parts import EVERYONE, NOBODY, Kept
from pensionati.engine.state.position import (
    ARRIVALS,
    DRAW_ON,
    RESUME_AFTER,
    WALK_ON,
    Ids,
    Pending,
    Position,
)
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import COLOURS, MAX_ID, is_name
from pensionati.words import InputError, Text, did_you_mean, quote

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules

ADDED_PARTS = ("cash", "piles", "memory", "about", "pending", "resume", "turns")
"""The keys of ``Position.added_parts``."""

_REQUIRED = ("players", "street", "pawns", "hands")
_OPTIONAL = (
    *("lost", "loot", "bag", "discard", "box"),
    *("round", "turn", "tiles_used", "phase", "to_move", "extra"),
    *ADDED_PARTS,
)
_MANY = 1_000_000


def read_position(plain: object, rules: Rules) -> Position:
    """Check a position's dict and make it a Position. No house rule is asked anything.

    Only the players, street, pawns and hands are required. With no bag, it holds all the rest.
    """
    data = _keys(plain, "position", _REQUIRED, _OPTIONAL)
    players = _players(data["players"])
    town = rules.town

    def each(key: str, default: object) -> dict[str, Any]:
        required = players if key in _REQUIRED else ()
        given = _keys(data.get(key, {}), key, required, players)
        return {colour: given.get(colour, default) for colour in players}

    tiles = _TileCount(rules)
    street = _keys(data["street"], "street", town.streets, ())
    phase = _phase(data.get("phase", "act"), rules, "phase", "act", "over")
    turn = one_of(data.get("turn", players[0]), players, "turn")
    to_move = data.get("to_move", None if phase == "over" else turn)
    position = Position(
        rules,
        players=players,
        street={cell: tiles.take([street[cell]], f"street.{cell}")[0] for cell in town.streets},
        pawns={c: _pawn(c, cell, rules) for c, cell in each("pawns", None).items()},
        hands={c: tiles.take(ids, f"hands.{c}") for c, ids in each("hands", ()).items()},
        lost={c: whole_number(n, 0, _MANY, f"lost.{c}") for c, n in each("lost", 0).items()},
        loot={c: tiles.take(ids, f"loot.{c}") for c, ids in each("loot", ()).items()},
        discard=tiles.take(data.get("discard", ()), "discard"),
        box=tiles.take(data.get("box", ()), "box"),
        piles=_piles(data.get("piles", {}), tiles),
        bag=tiles.take(data["bag"] if "bag" in data else tiles.left(), "bag"),
        round=whole_number(data.get("round", 1), 1, _MANY, "round"),
        turn=turn,
        tiles_used=whole_number(data.get("tiles_used", 0), 0, _MANY, "tiles_used"),
        phase=phase,
        to_move="" if to_move is None and phase == "over" else one_of(to_move, players, "to_move"),
        extra=_extra(data.get("extra", {}), players),
        cash={c: sum for c, given in each("cash", 0).items() if (sum := sum_of_money(given))},
        memory=_memory(data.get("memory", {})),
        about=plain_data(data.get("about"), "about"),
        pending=tuple(
            _pending(it, players, rules) for it in _list(data.get("pending", ()), "pending")
        ),
        resume=one_of(data.get("resume", RESUME_AFTER.get(phase, "")), ("", *STEPS), "resume"),
    )
    if data.get("turns") is not None:
        position.turns = tuple(one_of(c, players, "turns") for c in _list(data["turns"], "turns"))
    if left := tiles.left():
        raise InputError(Text("position.tiles_missing", ids=left[:8], count=len(left)))
    _check_decider(position)
    return position


def check_playable(position: Position) -> None:
    """Refuse a position that play could not have left as it is: one in which the game has ended."""
    referee = position.referee
    if not referee.missing:
        one_of(position.phase, ("act", *referee.questions, "over"), "phase")
    arrived = position.phase == "act" and position.arrived
    if arrived and (position.at_home(position.turn) or referee.verdict(position, False)[0]):
        raise InputError(Text("position.already_home", who=arrived))


class _TileCount:
    """Sees that every tile of the deck is in exactly one place."""

    def __init__(self, rules: Rules) -> None:
        self.deck = rules.deck
        self.places: dict[int, str] = {}

    def take(self, ids: object, place: str) -> Ids:
        taken = []
        for given in _list(ids, place):
            id = given if type(given) is int else whole_number(given, 0, MAX_ID, place)
            if id not in self.deck:
                raise InputError(Text("position.no_such_tile", place=place, id=quote(id)))
            if id in self.places:
                raise InputError(Text("position.tile_twice", id=id, one=self.places[id], two=place))
            self.places[id] = place
            taken.append(id)
        return tuple(sorted(taken))

    def left(self) -> list[int]:
        return [tile.id for tile in self.deck if tile.id not in self.places]


def _keys(
    value: object, place: str, required: tuple[str, ...], optional: tuple[str, ...]
) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InputError(Text("position.not_a_dict", place=place, value=quote(value)))
    known = dict.fromkeys(required + optional)
    for key in value:
        if key not in known:
            hint = did_you_mean(key, known)
            raise InputError(Text("position.unknown_key", place=place, key=quote(key), hint=hint))
    if missing := [key for key in required if key not in value]:
        raise InputError(Text("position.missing_key", place=place, keys=missing[:8]))
    return value


def _list(value: object, place: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(Text("position.not_a_list", place=place, value=quote(value)))
    return value


def _phase(value: object, rules: Rules, place: str, *others: str) -> str:
    """A saved game may stand at a question that its house rule has since lost."""
    if rules.house_rules and is_name(value):
        return str(value)
    return one_of(value, (*others[:1], *BUILT_IN, *others[1:]), place)


def _kept(value: object, place: str, *keys: str) -> Iterator[tuple[str, Mapping[str, Any], str]]:
    """Each pile or memory: its key, its data, and who sees it."""
    names = [key for key in value if isinstance(key, str)] if isinstance(value, Mapping) else []
    for key, given in _keys(value, place, (), tuple(key for key in names if "." in key)).items():
        data = _keys(given, f"{place}.{key}", (keys[0], "seen_by"), keys[1:])
        yield key, data, one_of(data["seen_by"], (EVERYONE, NOBODY, *COLOURS), f"{key}.seen_by")


def _piles(value: object, tiles: _TileCount) -> dict[str, Kept]:
    return {
        key: Kept(ids, seat)
        for key, data, seat in _kept(value, "piles", "tiles")
        if (ids := tiles.take(data["tiles"], f"piles.{key}"))
    }


def _memory(value: object) -> dict[str, Kept]:
    return {
        key: Kept(
            plain_data(data["value"], key),
            seat,
            tuple(plain_data(it, key) for it in _list(data.get("among", ()), f"{key}.among")),
            bool(data.get("shared")),
        )
        for key, data, seat in _kept(value, "memory", "value", "among", "shared")
        if data["value"] is not None
    }


def _pending(value: object, players: tuple[str, ...], rules: Rules) -> Pending:
    data = _keys(value, "pending", ("name", "who"), ("about",))
    name, about = data["name"], plain_data(data.get("about"), "pending.about")
    if name == DRAW_ON:
        about = whole_number(about, 1, _MANY, "pending.about")
    elif name == WALK_ON:
        way = _keys(about, "pending.about", ("way", "how"), ())
        cells = [_pawn("", cell, rules) for cell in _list(way["way"], "pending.way") or [None]]
        about = {"way": cells, "how": str(way["how"])}
    elif name == DEFEND.name and about is not None:
        one_of(about, [colour for colour in players if colour != data["who"]], "pending.about")
    else:
        name = _phase(name, rules, "pending.name")
    return Pending(name, one_of(data["who"], players, "pending.who"), about)


def _players(value: object) -> tuple[str, ...]:
    if isinstance(value, list | tuple) and MIN_PLAYERS <= len(value) <= MAX_PLAYERS:
        players = tuple(one_of(colour, COLOURS, "players") for colour in value)
        if len(set(players)) == len(players):
            return players
    raise InputError(Text("position.players", value=quote(value)))


def _pawn(colour: str, cell: object, rules: Rules) -> str:
    if isinstance(cell, str) and cell in rules.town.kind:
        return cell
    raise InputError(Text("position.pawn", who=colour, cell=quote(cell)))


def _extra(value: object, players: tuple[str, ...]) -> object:
    extra = plain_data(value, "extra")
    if not isinstance(extra, dict):
        raise InputError(Text("position.not_a_dict", place="extra", value=quote(value)))
    arrivals = extra.get(ARRIVALS, [])
    for colour in arrivals if isinstance(arrivals, list) else [None]:
        one_of(colour, players, f"extra.{ARRIVALS}")
    return extra


def _check_decider(position: Position) -> None:
    who, turn, phase = position.to_move, position.turn, position.phase
    if phase in ("act", "over") and (position.pending or position.resume):
        raise InputError(Text("position.nothing_asked", phase=phase))
    if position.mugger:
        turn = one_of(position.mugger, position.players, "about")
    fits = {
        "act": who == turn,
        DEFEND.name: who != turn,
        ALIGHT.name: position.pawns.get(who) in position.street,
        "over": not who,
    }
    if not fits.get(phase, True):
        raise InputError(Text(f"position.decider_{phase}", who=who, turn=turn))
