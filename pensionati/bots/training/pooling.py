"""Everyone's chances of winning, from what each seat thinks of them."""

from __future__ import annotations

from collections.abc import Mapping
from math import fsum
from statistics import fmean
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pensionati.engine.state.position import Position


def pooled(opinions: Mapping[str, Mapping[str, float]], position: Position) -> dict[str, float]:
    """Each seat is believed about itself, since it knows its hand. Allies have the same chance.

    The sides' chances add up to 1, since the network cannot foresee a game that nobody wins.
    """
    side_of = {c: tuple(sorted({c, *position.allies(c)})) for c in position.players}
    own = {side: fmean(opinions[c][c] for c in side) for side in side_of.values()}
    total = fsum(own.values())
    return {colour: own[side] / total for colour, side in side_of.items()}
