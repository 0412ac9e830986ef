"""Paying, apart from tiles."""

from dataclasses import dataclass

from pensionati import HouseRule, Move, Position


@dataclass(frozen=True)
class Toll(HouseRule):
    """Each push costs €{fee}."""

    fee: int = 10

    title = {"en": "Toll", "it": "Pedaggio"}
    summary = {"en": __doc__, "it": "Ogni tessera inserita in una corsia costa {fee} €."}

    def price_of(self, position: Position, move: Move) -> int:
        return self.fee if move.kind == "push" else 0
