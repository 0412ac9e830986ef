"""Everyone's chances of winning, from what each seat thinks of them."""

from __future__ import annotations

from collections.abc import Mapping
from math import fsum
from statistics import fmean
from typing import TYPE_CHECKING

from pensionati.engine.lookahead.probes import placed

if TYPE_CHECKING:
    from pensionati.engine.state.position import Position

_POWER, _POWER_A_SIDE = 0.3, 0.16
"""Each seat is unsure of the other hands, so together their odds say more than any one does. This
power was fitted to games of two, four and six players, on seeds that the benchmark does not use."""
_WITHOUT_A_RACE = 0.45
"""Where arriving pays nothing, the hands decide more. This was fitted to games as written."""


def pooled(opinions: Mapping[str, Mapping[str, float]], position: Position) -> dict[str, float]:
    """Each seat is believed about itself, since it knows its hand. Allies have the same chance.

    The sides' chances add up to 1, since the network cannot foresee a game that nobody wins.
    """
    side_of = {c: tuple(sorted({c, *position.allies(c)})) for c in position.players}
    power = _POWER + _POWER_A_SIDE * len(set(side_of.values()))
    power *= 1 + _WITHOUT_A_RACE * (1 - _race(position))
    said = {side: fmean(opinions[c][c] for c in side) for side in side_of.values()}
    own = {side: (chance / (1 - chance)) ** power for side, chance in said.items()}
    total = fsum(own.values())
    return {colour: own[side] / total for colour, side in side_of.items()}


def _race(position: Position) -> float:
    """From 0, if being home would add nothing to a player's money, to 1 for two average tiles."""
    if position.arrived:
        return 1.0
    colour, tiles = position.players[0], position.referee.worth.values()
    pays = placed(position, colour, position.home(colour)).money(colour) - position.money(colour)
    return max(0.0, min(1.0, pays / max(1.0, 2 * fmean(tiles))))
