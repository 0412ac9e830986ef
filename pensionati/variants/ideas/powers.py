"""Limits for each player, and one more answer to a mugging."""

from dataclasses import dataclass

from pensionati import Action, Draft, HouseRule, Memory, Move, MoveKind, Position, Rules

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

    def explain(self, rules: Rules) -> dict[str, str]:
        return {
            "en": "Once in a game, Green may answer a mugging by dodging. Nothing is stolen.",
            "it": "Una volta a partita Verde può schivare uno scippo, e non perde nulla.",
        }


@dataclass(frozen=True)
class Powers(HouseRule):
    """Each colour has a power. Red’s hand is bigger by {bonus}, Blue’s walks are longer by {bonus},
    and Green may dodge one mugging. Yellow is protected by police cars that are farther off by
    {bonus}. Purple’s rides are longer by {bonus}, and Orange’s limit of tiles in a turn is higher
    by {bonus}."""

    bonus: int = 1

    title = {"en": "Powers", "it": "Poteri"}
    summary = {
        "en": __doc__,
        "it": "Ogni colore ha un potere. La mano di Rosso è più grande di {bonus}, le camminate "
        "di Blu sono più lunghe di {bonus} e Verde può schivare uno scippo. Per Giallo il "
        "raggio della polizia aumenta di {bonus}. Le corse di Viola sono più lunghe di "
        "{bonus}, e il limite di tessere per turno di Arancione sale di {bonus}.",
    }

    dodge = Action({"en": "dodge", "it": "schivata"}, icon="↷")
    dodged = Memory({"en": "Green has dodged", "it": "Verde ha schivato"}, default=False)

    def limit_for(self, position: Position, colour: str, limit: str, value: int) -> int:
        return value + self.bonus if POWERS.get(colour) == limit else value

    def move_kinds(self) -> list[MoveKind]:
        return [Dodge()]
