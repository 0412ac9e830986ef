"""The squares that pay a player for calling there, found by letting the engine play a call."""

from statistics import fmean, median_low
from typing import NamedTuple

from pensionati.bots.planning.travel import Travel
from pensionati.bots.search.answers import answered
from pensionati.engine.lookahead.outcomes import sampled_outcomes
from pensionati.engine.lookahead.probes import holding, parked, placed, turn_with
from pensionati.engine.lookahead.turns import legal_with
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position

_DEALS_SURVEYED = (0, 5)
"""An early round and a later one."""
_MOST_TRIED = 8


class Prize(NamedTuple):
    square: str
    money: float


class Prizes:
    """Only the likely squares are tried in each position.

    They are those that paid in a survey of the whole town, the marked ones, and any that a house
    rule remembers.
    """

    def __init__(self, travel: Travel) -> None:
        self.travel, self.me, referee = travel, travel.me, travel.referee
        self._open = sorted(referee.passable[self.me])[:1]
        self._calls = self._shortest_calls() if referee.reacts or referee.prices else {}
        """For each square, one from which a move ends there, and that move."""
        self._likely = {mark.spot for mark in referee.places.marks}
        self._usual = 0.0
        """What a move to any square brings or costs."""
        for at in _DEALS_SURVEYED if self._calls else ():
            paid = {square: self._pays(travel.deals[at], square) for square in self._calls}
            self._usual = median_low(paid.values())
            self._likely.update(square for square in paid if paid[square] > self._usual)

    @property
    def may_be_any(self) -> bool:
        return bool(self._calls)

    def on_offer(self, position: Position) -> list[Prize]:
        """The prizes that this player could still collect, the nearest first."""
        if not self._calls:
            return []
        here, likely = position.pawns[self.me], set(self._likely)
        for value in (*position.extra.values(), *(kept.value for kept in position.memory.values())):
            listed = value if isinstance(value, list) else [value]
            likely.update(cell for cell in listed if isinstance(cell, str))
        squares = [
            square
            for square in self._calls
            if square in likely and square not in (here, position.home(self.me))
        ]
        squares.sort(key=lambda square: self.travel.distances[square,][here])
        found = (Prize(at, self.pays(position, at)) for at in squares[:_MOST_TRIED])
        return [prize for prize in found if prize.money > 0 and prize.money + self._usual > 0]

    def pays(self, position: Position, square: str) -> float:
        """What a call at a square would bring now, beyond what any move does."""
        return self._pays(position, square) - self._usual if square in self._calls else 0.0

    def _pays(self, position: Position, square: str) -> float:
        me, (start, move) = self.me, self._calls[square]
        probe = self._setting_out(position, start, move.tiles[0])
        if move not in legal_with(probe, probe.referee.kinds[move.kind], move.tiles[0]):
            return self._usual
        ends = [answered(draft.position, me) for draft in sampled_outcomes(probe, move)]
        without = holding(placed(probe, me, square), me, ()).money(me)
        return fmean([holding(end, me, ()).money(me) for end in ends]) - without

    def _setting_out(self, position: Position, start: str, tile: int) -> Position:
        probe = turn_with(placed(position, self.me, start), self.me, tile)
        return parked(probe, self._open[0], probe.street) if self._open else probe

    def _shortest_calls(self) -> dict[str, tuple[str, Move]]:
        """Short moves come first, since a long one might pass another prize on its way."""
        travel, referee = self.travel, self.travel.referee
        squares, calls = referee.town.sidewalks, dict[str, tuple[str, Move]]()
        backs = {(tile.steps or 99, tile.action): id for id, tile in referee.tiles.items()}
        for _, tile in sorted(backs.items()):
            for kind, needed in travel.uses[tile]:
                if needed == 1 and kind.name in referee.going and not calls.keys() >= {*squares}:
                    for start in squares:
                        probe = self._setting_out(travel.deals[0], start, tile)
                        for move in kind.moves(probe, tile):
                            calls.setdefault(move.words[-1], (start, move))
        return {square: calls[square] for square in squares if square in calls}
