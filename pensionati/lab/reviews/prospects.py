"""A player's chance of winning from each square, if the pawn stood there and nothing else moved."""

from __future__ import annotations

from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

from pensionati.engine.lookahead.probes import placed
from pensionati.engine.state.view import View

if TYPE_CHECKING:
    from pensionati.bots.training.player import Player
    from pensionati.paths.source import Source

_GUESSES = 6
"""The bot can only judge from a seat. For a bystander, so many hands are imagined for the pawn."""


def chances_by_square(source: Source, colour: str, bot: Player) -> dict[str, float]:
    """For the pawn's own cell and each square that it may stop on, from what the source knows."""
    view = source if isinstance(source, View) else source.view(colour)
    seat, positions, log = view.colour, [view.stand_in], view.log
    if seat not in view.players:
        rng = Random(0)
        seat, positions, log = colour, [view.guess(rng) for _ in range(_GUESSES)], ()
    now = view.stand_in
    homes = {now.home(player) for player in now.players}
    free = [
        square
        for square in now.referee.town.sidewalks
        if square not in homes and not now.in_the_way(colour, square)
    ]
    return {
        cell: fmean(
            bot.chances(View(placed(position, colour, cell), seat, (), log, None))[colour]
            for position in positions
        )
        for cell in dict.fromkeys([now.pawns[colour], *free])
    }
