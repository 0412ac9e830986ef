"""A place on the board, and a memory for each player."""

from dataclasses import dataclass

from pensionati import Draft, HouseRule, Memory, Place


@dataclass(frozen=True)
class Bank(HouseRule):
    """A player's first stop at the bank pays a pension of €{pension}."""

    pension: int = 60

    title = {"en": "Bank", "it": "Banca"}
    summary = {"en": __doc__, "it": "La prima sosta in banca frutta una pensione di {pension} €."}

    bank = Place({"en": "Bank", "it": "Banca"}, icon="€", at="g5")
    paid = Memory(
        {"en": "Pension collected", "it": "Pensione ritirata"}, by_colour=True, default=False
    )

    def on_stop(self, draft: Draft, colour: str, square: str) -> None:
        position = draft.position
        if square in position.place(self.bank) and not position.recall(self.paid[colour]):
            draft.pay(colour, self.pension)
            draft.remember(self.paid[colour], True)
