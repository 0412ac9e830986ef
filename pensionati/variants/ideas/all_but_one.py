"""Several arrivals."""

from dataclasses import dataclass

from pensionati import HouseRule, Position


@dataclass(frozen=True)
class AllButOne(HouseRule):
    """Play goes on until all but one are home. Each arrival earns €{prize} for each rival still
    out."""

    prize: int = 40

    title = {"en": "All but one", "it": "Tutti tranne uno"}
    summary = {
        "en": __doc__,
        "it": "Si gioca finché ne resta fuori uno solo. Chi arriva riceve {prize} € per ogni "
        "avversario ancora fuori.",
    }

    def is_over(self, position: Position, round_over: bool) -> bool:
        return len(position.arrivals) >= len(position.players) - 1

    def money(self, position: Position, colour: str, money: int) -> int:
        if colour not in position.arrivals:
            return money
        return money + self.prize * (len(position.players) - 1 - position.arrivals.index(colour))

    def rulebook_paragraphs(self) -> dict[str, dict[str, str]]:
        return {
            "aim": {
                "en": "Be the richest when all but one of you are home.",
                "it": "Vince chi è più ricco quando sono arrivati tutti tranne uno.",
            },
            "end": {
                "en": "The game ends as soon as only one pawn is still out. Until then, those at "
                "home miss their turns.",
                "it": "La partita finisce appena resta fuori una sola pedina. Fino ad allora, chi"
                " è arrivato salta il turno.",
            },
        }
