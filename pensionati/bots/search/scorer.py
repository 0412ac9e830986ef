"""A plan for one turn, and the scorer that says what it is worth to a bot."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from pensionati.bots.planning.estimates import Estimates, estimates_of
from pensionati.bots.search.traffic import last_traffic_moves
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.view import View


class TurnPlan(NamedTuple):
    """Moves to make in this turn, and where they lead before anyone draws."""

    moves: tuple[Move, ...]
    after: Position
    victims: tuple[str, ...] = ()
    """Whom it mugs. ``after`` is as if they had not yet lost anything."""
    closed: bool = False
    """Whether the turn cannot be planned any further."""
    score: float = 0.0


class Scorer:
    """What a bot wants from its turn. Higher scores are better.

    ``best_case``, ``square`` and ``mugging`` are quick, and their sum bounds a plan's ``score``.
    """

    def __init__(self, view: View) -> None:
        self.view, self.me, self.start = view, view.colour, view.stand_in
        self.estimates: Estimates = estimates_of(self.start, self.me)
        self.travel = self.estimates.travel

    def best_case(self, tiles: Ids) -> float:
        """The most that it can be worth to end the turn with these tiles, before drawing."""
        raise NotImplementedError

    def square(self, cell: str) -> float:
        raise NotImplementedError

    def mugging(self, victim: str) -> float:
        raise NotImplementedError

    def last_traffic_moves(
        self, position: Position, family: Sequence[Move], rng: Random
    ) -> list[Move]:
        """Those of one tile's pushes, or police moves, that are worth ending a turn with."""
        return last_traffic_moves(self.estimates, position, family, rng)

    def score(self, plan: TurnPlan) -> float:
        raise NotImplementedError
