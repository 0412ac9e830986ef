"""The most that a turn could still come to, without playing any move."""

from math import inf

from pensionati.bots.planning.travel import Cells
from pensionati.bots.search.scorer import Scorer
from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.state.position import Ids

_ANYTHING = 1e6
"""The bound for a move that might do anything."""


class HandBounds:
    """What it can be worth to keep some tiles."""

    def __init__(self, scorer: Scorer) -> None:
        self.uses, self.room = scorer.travel.uses, scorer.start.room() - 1
        self.best_case = Memo(scorer.best_case)
        self._seconds: dict[Ids, list[tuple[float, MoveKind, int]]] = {}

    def second_moves(self, hand: Ids) -> list[tuple[float, MoveKind, int]]:
        """Each way to use one more tile, with the bound for the hand that is left."""
        seconds = self._seconds.get(hand)
        if seconds is None:
            seconds = self._seconds[hand] = [
                (self.best_case[hand[:at] + hand[at + 1 :]], kind, tile)
                for at, tile in enumerate(hand)
                for kind, needed in self.uses[tile]
                if needed <= self.room
            ]
        return seconds


class TownBounds:
    """What it can be worth to stand somewhere or to move on, with some stops still to make."""

    def __init__(self, scorer: Scorer, hands: HandBounds, stops: Cells) -> None:
        self.scorer, self.hands, self.referee = scorer, hands, scorer.start.referee
        self.squares = Memo[str, float](lambda cell: scorer.square(cell, stops))
        self._gains: dict[tuple[str, MoveKind, int], float] = {}

    def onward(self, hand: Ids, cell: str) -> float:
        """The most that one more move could make of a hand on a cell."""
        best, gains, steps = -inf, self._gains, self.referee.steps
        for bound, kind, tile in self.hands.second_moves(hand):
            gain = gains.get((cell, kind, steps[tile]))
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
            ends = scorer.travel.range[key]
            if kind.name in self.referee.house_kinds:
                # Its moves may depend on anything in the position.
                later = scorer.start.copy()
                later.tiles_used += 1
                ends = ends | scorer.travel.range_in(later, cell, kind, tile)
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
