"""Another game that looks the same to one onlooker, in which the same things can happen.

``View.guess`` deals afresh, so a draw or a push could not be repeated in it. Here the hidden tiles
trade places, and each does what the tile that it stands for did.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from pensionati.engine.chance import Chance
from pensionati.engine.history.events import BY_CHANCE, Record, as_seen
from pensionati.engine.state import stores
from pensionati.engine.state.parts import EVERYONE
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.tiles import Front, Tile
from pensionati.engine.state.view import View

T = TypeVar("T")


def trade_tiles(
    position: Position,
    seat: str | None,
    rng: Random,
    shown: Iterable[int] = (),
    records: Sequence[Record] = (),
) -> dict[int, int]:
    """For each tile that a seat cannot see, now or in some events, the one to take its place."""
    whole, by_front = set(shown), set(position.street.values())
    for store, ids in stores.stores(position):
        if store in position.street:
            continue
        if not {seat, EVERYONE}.isdisjoint(stores.seats_seeing(position, store)):
            whole.update(ids)
        elif store in position.hands and position.rules.hands_visible == "vehicles":
            by_front.update(ids)
    for record in records:
        if record[2] is not None and (seen := as_seen(record, position.rules, seat).tile):
            (whole if isinstance(seen, Tile) else by_front).add(record[2])
    fronts = position.referee.fronts
    hidden = [id for id in fronts if id not in whole]
    alike: dict[Front, list[int]] = {}
    for id in rng.sample(hidden, len(hidden)):
        alike.setdefault(fronts[id], []).append(id)
    trades = {id: alike[fronts[id]].pop() for id in hidden if id in by_front}
    rest = [id for ids in alike.values() for id in ids]
    rng.shuffle(rest)
    return trades | {id: rest.pop() for id in hidden if id not in by_front}


def with_trades(position: Position, trades: Mapping[int, int]) -> Position:
    def traded(ids: Ids) -> Ids:
        return tuple(sorted([trades.get(id, id) for id in ids]))

    new = position.copy()
    new.street = {cell: trades.get(id, id) for cell, id in position.street.items()}
    new.hands = {colour: traded(ids) for colour, ids in position.hands.items()}
    new.loot = {colour: traded(ids) for colour, ids in position.loot.items()}
    new.bag, new.box = traded(position.bag), traded(position.box)
    new.piles = {key: it._replace(value=traded(it.value)) for key, it in position.piles.items()}
    return new


def secrets_from(position: Position, seat: str | None) -> list[str]:
    return [key for key, kept in position.memory.items() if not kept.shows_to(seat)]


def with_other_secrets(
    position: Position, seat: str | None, rng: Random, but: Collection[str] = ()
) -> Position:
    """A secret takes any value that it is known to be among, or else its default.

    No card of a pack that was shared out goes to two players.
    """
    new, secrets = position.copy(), [key for key in secrets_from(position, seat) if key not in but]
    new.memory = {key: kept for key, kept in position.memory.items() if key not in secrets}
    for key in secrets:
        kept = position.memory[key]
        if kept.among and not kept.shared:
            new.memory[key] = kept._replace(value=rng.choice(kept.among))
    if shared := [key for key in secrets if position.memory[key].shared]:
        known = position.copy()
        known.memory = {
            key: kept._replace(seen_by=EVERYONE) if key in but else kept
            for key, kept in position.memory.items()
        }
        guessed = View(known, seat or "", (), (), None).guess(rng).memory
        new.memory |= {key: guessed[key] for key in shared}
    return new


class TradedChance:
    """Draws the tiles that stand for those that were drawn. With ``rng``, secret rolls differ."""

    def __init__(
        self,
        seeded: Chance,
        records: Sequence[Record],
        trades: Mapping[int, int],
        rng: Random | None = None,
    ) -> None:
        self._seeded, self._trades, self._rng = seeded, trades, rng
        self._records = (record for record in records if record[0] in BY_CHANCE)

    def choice(self, options: Sequence[T], /) -> T:
        fresh = self._seeded.choice(options)
        kind, _, id, *_ = next(self._records, ("", None, None))
        if kind == "rolled_secretly" and self._rng:
            return self._rng.choice(options)
        wanted = None if id is None else self._trades.get(id, id)
        return next((option for option in options if id is not None and option == wanted), fresh)
