"""Allies, and a number of players."""

from dataclasses import dataclass

from pensionati import HouseRule, Position


@dataclass(frozen=True)
class Teams(HouseRule):
    """Players who sit opposite each other are partners. They pool their money, and win together."""

    title = {"en": "Teams", "it": "A coppie"}
    summary = {
        "en": __doc__,
        "it": "Chi siede di fronte gioca in coppia: i due sommano il denaro e vincono insieme.",
    }

    def why_not_players(self, count: int) -> dict[str, str] | None:
        return None if count == 4 else {"en": "It takes two pairs.", "it": "Servono due coppie."}

    def allies_of(self, position: Position, colour: str) -> list[str]:
        return [position.players[position.players.index(colour) - 2]]

    def rulebook_paragraphs(self) -> dict[str, dict[str, str]]:
        return {
            "aim": {
                "en": "Be in the richer pair when somebody gets home.",
                "it": "Vince la coppia più ricca quando qualcuno arriva.",
            }
        }
