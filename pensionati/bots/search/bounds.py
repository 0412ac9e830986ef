"""The most that a turn could still come to, without playing any move."""

from functools import cached_property
from math import inf

from pensionati.bots.planning.travel import Cells
from pensionati.bots.search.scorer import Scorer
from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.state.position import Ids

Second = tuple[float, MoveKind, int]

_ANYTHING = 1e6
"""The bound for a move that might do anything."""


class HandBounds:
    """What it can be worth to keep some tiles."""

    def __init__(self, scorer: Scorer) -> None:
        self.uses, self.room = scorer.travel.uses, scorer.start.room() - 1
        self.best_case = Memo(scorer.best_case)
        self._held = scorer.start.hands[scorer.me]
        self._seconds: dict[Ids, list[Second]] = {}

    @cached_property
    def _without(self) -> dict[int, float]:
        """What giving up each tile of the whole hand does to its bound."""
        held, best_case = self._held, self.best_case
        return {
            tile: best_case[held[:at] + held[at + 1 :]] - best_case[held]
            for at, tile in enumerate(held)
        }

    def second_moves(self, hand: Ids) -> list[Second]:
        """Each way to use one more tile, with the bound for the hand that is left.

        A smaller hand misses a tile at least as much as the whole one does, so the bound needs no
        fresh look at what is left.
        """
        seconds = self._seconds.get(hand)
        if seconds is None:
            seconds = self._seconds[hand] = []
            whole, without = self.best_case[hand], self._without
            for at, tile in enumerate(hand):
                if tile in without:
                    bound = whole + without[tile]
                else:
                    bound = self.best_case[hand[:at] + hand[at + 1 :]]
                for kind, needed in self.uses[tile]:
                    if needed <= self.room:
                        seconds.append((bound, kind, tile))
        return seconds


class TownBounds:
    """What it can be worth to stand somewhere or to move on, with some stops still to make."""

    def __init__(self, scorer: Scorer, hands: HandBounds, stops: Cells) -> None:
        self.scorer, self.hands, self.referee = scorer, hands, scorer.start.referee
        self.squares = Memo[str, float](lambda cell: scorer.square(cell, stops))
        self.travel = scorer.travel.along(stops)
        self._gains: dict[tuple[str, MoveKind, int], float] = {}

    def onward(self, hand: Ids, cell: str, *, traffic_too: bool = True) -> float:
        """The most that one more move could make of a hand on a cell."""
        best, gains, steps = -inf, self._gains, self.referee.steps
        traffic, stay = self.travel.traffic, self.squares[cell] if traffic_too else -inf
        for bound, kind, tile in self.hands.second_moves(hand):
            gain = stay if kind.name in traffic else gains.get((cell, kind, steps[tile]))
            bound += self.gain(cell, kind, tile) if gain is None else gain
            if bound > best:
                best = bound
        return best

    def gain(self, cell: str, kind: MoveKind, tile: int) -> float:
        """The best square, and mugging, that a kind of move could bring from a cell."""
        key = cell, kind, self.referee.steps[tile]
        if (gain := self._gains.get(key)) is not None:
            return gain
        scorer, squares = self.scorer, self.squares
        if kind.name in self.referee.going:
            ends = self.travel.best_ends[key]
            if kind.name in self.referee.house_kinds:
                # Its moves may depend on anything in the position.
                later = scorer.start.copy()
                later.tiles_used += 1
                anywhere = self.travel.range[key] | self.travel.range_in(later, cell, kind, tile)
                ends = self.travel.nearest_of(anywhere)
            gain = max(map(squares.__getitem__, ends), default=-inf)
        elif kind.name in scorer.travel.unfamiliar:
            # Of such branches, those from the best squares come first.
            gain = _ANYTHING + squares[cell]
        elif kind.name == "mug":
            gain = squares[cell] + scorer.best_mugging
        else:
            gain = squares[cell]
        self._gains[key] = gain
        return gain
