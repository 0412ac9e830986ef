"""How much better or worse than the bag's average a seat's draws were.

Luck averages nothing whatever a seat does, so it can be taken out of what a game teaches. The
bag itself is read for it, but only the learner is told, and no move rests on it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from pensionati.bots.training.network import Array

if TYPE_CHECKING:
    from pensionati.engine.history.events import Record
    from pensionati.engine.rules.referee import Referee
    from pensionati.engine.state.position import Position

_ACTIONS = ("walk", "light", "cane", "mug")
KINDS_OF_LUCK = 3 + len(_ACTIONS)
_RIDGE = 0.01


def draws_luck(after: Position, records: Sequence[Record]) -> Iterator[tuple[str, Array]]:
    """Each player who drew in a move, with their luck of each kind."""
    drawn = [(it[1] or "", it[2] or 0) for it in records if it[0] == "drew"]
    if drawn and not any(it[0] == "reshuffled" for it in records):
        places, merits = _merits(after.referee)
        pool = merits[[places[id] for id in (*after.bag, *(id for _, id in drawn))]]
        for (who, _), luck in zip(drawn, pool[len(after.bag) :] - pool.mean(axis=0), strict=True):
            yield who, luck


@lru_cache(maxsize=64)
def _merits(referee: Referee) -> tuple[dict[int, int], Array]:
    tiles = list(referee.tiles.values())
    money = np.array([tile.money for tile in tiles]) / max(1, *(tile.money for tile in tiles))
    actions = [[tile.action == action for tile in tiles] for action in _ACTIONS]
    merits = [money, money**2, [(tile.steps or 0) / 3 for tile in tiles], *actions]
    return {tile.id: at for at, tile in enumerate(tiles)}, np.array(merits, np.float32).T


def owed_to_luck(surprises: Array, luck: Array, expected: Array) -> Array:
    """The part of each surprise that luck explains, by least squares."""
    causes = luck * (expected * (1 - expected))[:, None]
    causes = np.hstack([causes, causes * expected[:, None]]).astype(np.float64)
    square = causes.T @ causes + _RIDGE * np.eye(causes.shape[1])
    owed: Array = causes @ np.linalg.solve(square, causes.T @ surprises)
    return owed
