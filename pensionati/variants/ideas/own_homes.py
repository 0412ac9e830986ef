"""A home for each player."""

from dataclasses import dataclass

from pensionati import HouseRule, Place, Position


@dataclass(frozen=True)
class OwnHomes(HouseRule):
    """Each pensioner arrives by stopping on the square with a house of their own colour."""

    title = {"en": "Homes of their own", "it": "Ognuno a casa sua"}
    summary = {
        "en": __doc__,
        "it": "Ogni pensionato arriva fermandosi sulla casella con la casa del proprio colore.",
    }

    homes = Place({"en": "Home", "it": "Casa"}, icon="⌂", at="f11 k6 g10 j7 g11 k7", by_colour=True)

    def home_of(self, position: Position, colour: str) -> tuple[str, ...]:
        own = position.place(self.homes[colour])
        return tuple(cell for cell in own if position.board.kind(cell) == "sidewalk")

    def rulebook_paragraphs(self) -> dict[str, dict[str, str]]:
        return {
            "aim": {
                "en": "Be the richest when somebody reaches their own home.",
                "it": "Vince chi è più ricco quando qualcuno arriva a casa propria.",
            }
        }
