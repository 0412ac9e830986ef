"""The most that a turn could still come to, without playing any move."""

from functools import partial
from math import inf

from pensionati.bots.planning.travel import Cells, TileUse, Travel
from pensionati.bots.search.scorer import Scorer
from pensionati.engine.memo import Memo
from pensionati.engine.state.position import Ids

Second = tuple[float, TileUse, int]

_ANYTHING = 1e6
"""The bound for a move that might do anything."""


def without(hand: Ids, tiles: Ids) -> Ids:
    if len(tiles) == 1 and tiles[0] in hand:
        at = hand.index(tiles[0])
        return hand[:at] + hand[at + 1 :]
    return tuple([tile for tile in hand if tile not in tiles])


class HandBounds:
    """What it can be worth to keep some tiles."""

    def __init__(self, scorer: Scorer) -> None:
        self.best_case = best_case = Memo(scorer.best_case)
        uses, room = scorer.travel.uses_within, scorer.start.room() - 1
        held = scorer.start.hands[scorer.me]
        missed: Memo[int, float] = Memo(
            lambda tile: best_case[without(held, (tile,))] - best_case[held]
        )

        def second_moves(hand: Ids) -> list[Second]:
            seconds, whole, usable = [], best_case[hand], uses[room]
            for tile in hand:
                bound = whole + missed[tile] if tile in held else best_case[without(hand, (tile,))]
                for use in usable[tile]:
                    seconds.append((bound, use, tile))
            return seconds

        self.second_moves = Memo(second_moves)
        """Each way to use one more tile of a hand, with the bound for the hand that is left.

        A smaller hand misses a tile at least as much as the whole one does, so the bound needs no
        fresh look at what is left.
        """


class TownBounds:
    """What it can be worth to stand somewhere or to move on, with some stops still to make."""

    def __init__(self, scorer: Scorer, hands: HandBounds, stops: Cells) -> None:
        self.travel = travel = scorer.travel.along(stops)
        squares: Memo[str, float] = Memo(partial(scorer.square, stops=stops))
        self.squares = squares
        self.gains: Memo[str, Memo[TileUse, float]] = Memo(
            lambda cell: Memo(partial(_gain, scorer, travel, squares, cell))
        )
        """The best square, and mugging, that each use of a tile could bring from a cell."""
        self._second_moves = hands.second_moves

    def onward(self, hand: Ids, cell: str, *, traffic_too: bool = True) -> float:
        """The most that one more move could make of a hand on a cell."""
        best, gains = -inf, self.gains[cell]
        stay = self.squares[cell] if traffic_too else -inf
        for bound, use, _ in self._second_moves[hand]:
            bound += stay if use.is_traffic else gains[use]
            if bound > best:
                best = bound
        return best


def _gain(
    scorer: Scorer, travel: Travel, squares: Memo[str, float], cell: str, use: TileUse
) -> float:
    referee, kind = travel.referee, use.kind
    if kind.name in referee.going:
        key = cell, kind, referee.steps[use.example]
        ends = travel.best_ends[key]
        if kind.name in referee.house_kinds:
            # Its moves may depend on anything in the position.
            later = scorer.start.copy()
            later.tiles_used += 1
            alike = (id for id in later.hands[scorer.me] if use in travel.uses_within[inf][id])
            reached = travel.range_in(later, cell, kind, next(alike, use.example))
            ends = travel.nearest_of(travel.range[key] | reached)
        return max(map(squares.__getitem__, ends), default=-inf)
    if kind.name in travel.unfamiliar:
        # Of such branches, those from the best squares come first.
        return _ANYTHING + squares[cell]
    return squares[cell] + scorer.best_mugging if kind.name == "mug" else squares[cell]
