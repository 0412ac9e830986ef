"""Limits for each player, and one more answer to a mugging."""

from dataclasses import dataclass

from pensionati import Action, Draft, HouseRule, Memory, Move, MoveKind, Position

POWERS = {
    "red": "hand_size",
    "blue": "walk_steps",
    "yellow": "police_range",
    "purple": "ride_cells",
    "orange": "tiles_per_turn",
}


class Dodge(MoveKind):
    name, phase, picks = "dodge", "defend", ()

    def moves(self, position: Position, tile: int) -> list[Move]:
        can = position.to_move == "green" and not position.recall(self.house_rule.dodged)
        return [self.move()] if can else []

    def apply(self, draft: Draft, move: Move) -> None:
        draft.parry()
        draft.remember(self.house_rule.dodged, True)


@dataclass(frozen=True)
class Powers(HouseRule):
    """Green may dodge one mugging for free. The others have {bonus} more of something: Red of
    tiles in hand, Blue of steps in a walk, Yellow of cells that the police watch, Purple of cells
    in a ride, and Orange of tiles in a turn."""

    bonus: int = 1

    title = {"en": "Powers", "it": "Poteri"}
    summary = {
        "en": __doc__,
        "it": "Verde può schivare gratis uno scippo. Gli altri hanno {bonus} in più: Rosso di "
        "tessere in mano, Blu di passi, Giallo di raggio della polizia, Viola di caselle in"
        " una corsa, Arancione di tessere in un turno.",
    }

    dodge = Action({"en": "dodge", "it": "schivata"}, icon="↷")
    dodged = Memory({"en": "Green has dodged", "it": "Verde ha schivato"})

    def limit_for(self, position: Position, colour: str, limit: str, value: int) -> int:
        return value + self.bonus if POWERS.get(colour) == limit else value

    def move_kinds(self) -> list[MoveKind]:
        return [Dodge()]
