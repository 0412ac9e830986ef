"""A distance between two cells."""

from dataclasses import dataclass

from pensionati import HouseRule, Position


@dataclass(frozen=True)
class Near(HouseRule):
    """The mugger must be within {steps} steps of the victim."""

    steps: int = 4

    title = {"en": "Only from nearby", "it": "Solo da vicino"}
    summary = {"en": __doc__, "it": "Chi scippa deve trovarsi entro {steps} passi dalla vittima."}

    def why_not_mug(
        self, position: Position, mugger: str, victim: str, square: str
    ) -> dict[str, str] | None:
        far = position.distance(position.pawn(mugger), square)
        if far <= self.steps:
            return None
        return {
            "en": f"The victim is {far} steps away, and must be within {self.steps}.",
            "it": f"La vittima è a {far} passi, e deve essere entro {self.steps}.",
        }
