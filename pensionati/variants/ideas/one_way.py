"""Marked lanes, and each step of a ride."""

from dataclasses import dataclass
from itertools import pairwise

from pensionati import HouseRule, Move, Place, Position

AGAINST = {"en": "That lane is one-way.", "it": "Quella corsia è a senso unico."}


@dataclass(frozen=True)
class OneWay(HouseRule):
    """In a lane that is marked with arrows, pushes and rides go only the way that they point."""

    title = {"en": "One-way lanes", "it": "Sensi unici"}
    summary = {
        "en": __doc__,
        "it": "Nelle corsie con le frecce, tessere inserite e corse vanno solo in quel verso.",
    }

    one_way = Place({"en": "One-way", "it": "Senso unico"}, at="d1 down, h11 up")

    def why_not_step(
        self, position: Position, colour: str, start: str, to: str
    ) -> dict[str, str] | None:
        lanes = [position.board.lane(spot) for spot in position.place(self.one_way)]
        return AGAINST if any((to, start) in pairwise(lane) for lane in lanes) else None

    def why_not_move(self, position: Position, move: Move) -> dict[str, str] | None:
        if move.kind != "push":
            return None
        lane = position.board.lanes[move.words]
        return self.why_not_step(position, position.to_move, lane[0], lane[1 % len(lane)])
