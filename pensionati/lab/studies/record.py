"""One finished game, reduced to rows of tables and the moves that replay it."""

from __future__ import annotations

import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import Result
from pensionati.engine.state.stores import LOOT
from pensionati.engine.state.tiles import ACTIONS
from pensionati.lab.studies.muggings import robberies
from pensionati.words import IllegalMove

ENDINGS = ("arrival", "house_rule", "out_of_rounds")
FATES = ("played", "pushed", "lost", "kept")


class SeatRow(NamedTuple):
    colour: str
    bot: str
    money: int
    won: bool
    steps_left: int
    tiles: int
    attacks: int
    attacked: int
    parried: int
    robbed: int
    first_robbed: int | None
    moves: tuple[int, ...]
    """How many moves of each kind, in the order of the study's ``kinds``."""
    paid: int = 0
    charged: int = 0


class Record(NamedTuple):
    game: int
    seed: int
    rounds: int
    ending: str
    reason: str
    arrived: str | None
    seats: tuple[SeatRow, ...]
    tiles: tuple[int, ...]
    """For each of the study's ``actions`` in turn, how many tiles met each of the ``FATES``."""
    check: str
    """A fingerprint of how the game ended, to tell whether a replay is the same game."""
    moves: bytes | None


def actions_of(rules: Rules) -> tuple[str, ...]:
    """The actions in the deck, the standard ones first."""
    found = {tile.action for tile in rules.deck}
    return (*(a for a in ACTIONS if a in found), *sorted(found.difference(ACTIONS)))


def pack_moves(moves: Iterable[object]) -> bytes:
    """Moves are kept as written, which outlasts any order in which an engine lists them."""
    return zlib.compress("\n".join(map(str, moves)).encode())


def unpack_moves(packed: bytes) -> list[str]:
    return zlib.decompress(packed).decode().split("\n")


def _ending_digest(game: Game, result: Result) -> str:
    position = game.position()
    position.pop("extra", None)  # What the engine keeps there is its own affair.
    plain = json.dumps([position, result.winners, result.money], sort_keys=True)
    return hashlib.sha256(plain.encode()).hexdigest()[:12]


def replay(rules: Rules, record: Record) -> Game | None:
    """A record's moves played again, or None if they no longer give the same game."""
    assert record.moves is not None
    game = Game(rules, players=len(record.seats), seed=record.seed)
    try:
        for move in unpack_moves(record.moves):
            game.play(move)
    except IllegalMove:
        return None
    return game if game.result and _ending_digest(game, game.result) == record.check else None


def record_game(number: int, game: Game, result: Result, bots: Sequence[str]) -> Record:
    """Count what happened in a finished game. ``bots`` are the names by seat."""
    history, end = game.history, game.entry.position
    tiles = end.referee.tiles
    made: Counter[tuple[Any, str]] = Counter()
    met: Counter[tuple[Any, str]] = Counter()
    fates: Counter[tuple[str, str]] = Counter()
    first_robbed: dict[Any, int] = {}
    made.update((entry.who, entry.move.kind) for entry in history if entry.move)
    for entry in (game.start, *history):
        for kind, who, tile, _, detail in entry.records:
            if tile is not None and kind in _FATE_OF:
                fates[tiles[tile].action, _FATE_OF[kind]] += 1
            elif tile is not None and kind in ("put", "dealt") and detail["from"] in end.hands:
                fates[tiles[tile].action, _fate_by_rule(end, detail["from"], detail["to"])] += 1
            elif kind == "attacked":
                met[who, "attacks"] += 1
                met[detail, "attacked"] += 1
            elif kind == "parried":
                met[who, "parried"] += 1
            elif kind == "paid":
                met[who, "paid" if detail > 0 else "charged"] += abs(detail)
    for robbery in robberies(history):
        met[robbery.victim, "robbed"] += 1
        first_robbed.setdefault(robbery.victim, robbery.round)
    fates.update((tiles[tile].action, "kept") for hand in end.hands.values() for tile in hand)

    seats = tuple(
        SeatRow(
            colour,
            bot,
            result.money[colour],
            colour in result.winners,
            end.steps_home(colour),
            len(end.hands[colour]),
            met[colour, "attacks"],
            met[colour, "attacked"],
            met[colour, "parried"],
            met[colour, "robbed"],
            first_robbed.get(colour),
            tuple(made[colour, kind] for kind in end.referee.kinds),
            met[colour, "paid"],
            met[colour, "charged"],
        )
        for colour, bot in zip(end.players, bots, strict=True)
    )
    return Record(
        number,
        game.seed,
        end.round,
        result.ending,
        result.reason,
        result.arrived,
        seats,
        tuple(fates[action, fate] for action in actions_of(end.rules) for fate in FATES),
        _ending_digest(game, result),
        pack_moves(entry.move for entry in history),
    )


def _fate_by_rule(end: Position, owner: str, store: str) -> str:
    """What became of a tile that a house rule moved from a hand to a store."""
    if store in end.street:
        return "pushed"
    pile = end.referee.part(store)
    return "kept" if store in (owner, LOOT + owner) or (pile and pile.colour == owner) else "lost"


_FATE_OF = {"spent": "played", "pushed": "pushed", "lost": "lost"}
