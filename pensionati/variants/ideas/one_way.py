"""Marked lanes, and each step of a ride."""

from dataclasses import dataclass

from pensionati import HouseRule, Move, Place, Position

AGAINST = {"en": "That lane is one-way.", "it": "Questa corsia è a senso unico."}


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
        for lane in map(position.board.lane, position.place(self.one_way)):
            if start in lane and to in lane[: lane.index(start)]:
                return AGAINST
        return None

    def why_not_move(self, position: Position, move: Move) -> dict[str, str] | None:
        if move.kind != "push":
            return None
        lane = position.board.lane(" ".join(move.words))
        return self.why_not_step(position, position.to_move, lane[0], lane[-1])
