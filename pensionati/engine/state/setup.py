"""First positions: a fresh deal, or one read from plain data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pensionati.engine.checks import one_of, plain_data, whole_number
from pensionati.engine.state.position import ARRIVALS, PHASES, Ids, Position
from pensionati.engine.state.tiles import COLOURS, MAX_ID
from pensionati.words import InputError, Text, did_you_mean, quote

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.rules.rules import Rules

MIN_PLAYERS, MAX_PLAYERS = 2, len(COLOURS)

_REQUIRED = ("players", "street", "pawns", "hands")
_OPTIONAL = (
    *("lost", "loot", "bag", "discard", "box"),
    *("round", "turn", "tiles_used", "phase", "to_move", "extra"),
)
_MANY = 1_000_000


def check_deal(rules: Rules, players: int) -> None:
    """Raise InputError unless the deck can fill the streets and so many hands."""
    players = whole_number(players, MIN_PLAYERS, MAX_PLAYERS, "players")
    needed = len(rules.board.streets) + players * rules.hand_size
    if needed > len(rules.deck):
        raise InputError(Text("deck.too_small", hands=players, needed=needed, has=len(rules.deck)))


def deal(rules: Rules, players: int, chance: Chance) -> Position:
    check_deal(rules, players)
    bag = [tile.id for tile in rules.deck]

    def draw() -> int:
        tile = chance.choice(bag)
        bag.remove(tile)
        return tile

    # The first player is settled first, so that variants with the same seed share it.
    first = chance.choice(range(int(players)))
    order = COLOURS[first : int(players)] + COLOURS[:first]
    street = {cell: draw() for cell in rules.board.streets}
    hands = {colour: tuple(sorted(draw() for _ in range(rules.hand_size))) for colour in order}
    return Position(
        rules,
        players=order,
        street=street,
        pawns=dict.fromkeys(order, rules.board.post),
        hands=hands,
        lost=dict.fromkeys(order, 0),
        loot=dict.fromkeys(order, ()),
        bag=tuple(bag),
        discard=(),
        box=(),
        round=1,
        turn=order[0],
        tiles_used=0,
        phase="act",
        to_move=order[0],
        extra={},
    )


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
    phase = one_of(data.get("phase", "act"), PHASES, "phase")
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
        bag=tiles.take(data["bag"] if "bag" in data else tiles.left(), "bag"),
        round=whole_number(data.get("round", 1), 1, _MANY, "round"),
        turn=turn,
        tiles_used=whole_number(data.get("tiles_used", 0), 0, _MANY, "tiles_used"),
        phase=phase,
        to_move="" if to_move is None and phase == "over" else one_of(to_move, players, "to_move"),
        extra=_extra(data.get("extra", {}), players),
    )
    if left := tiles.left():
        raise InputError(Text("position.tiles_missing", ids=left[:8], count=len(left)))
    _check_decider(position)
    return position


def check_playable(position: Position) -> None:
    """Refuse a position that play could not have left as it is: one in which the game has ended."""
    if position.phase == "act" and (arrived := position.arrived):
        waiting = position.pawns[position.turn] != position.referee.town.home
        if not waiting or position.referee.verdict(position, False)[0]:
            raise InputError(Text("position.already_home", who=arrived))


class _TileCount:
    """Sees that every tile of the deck is in exactly one place."""

    def __init__(self, rules: Rules) -> None:
        self.deck = rules.deck
        self.places: dict[int, str] = {}

    def take(self, ids: object, place: str) -> Ids:
        if not isinstance(ids, list | tuple):
            raise InputError(Text("position.not_a_list", place=place, value=quote(ids)))
        taken = []
        for given in ids:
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
    fits = {
        "act": who == turn,
        "defend": who != turn,
        "alight": position.pawns.get(who) in position.street,
        "over": not who,
    }
    if not fits[phase]:
        raise InputError(Text(f"position.decider_{phase}", who=who, turn=turn))
