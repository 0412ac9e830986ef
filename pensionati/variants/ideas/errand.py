"""A secret that is dealt at set-up, and a goal that follows it."""

from dataclasses import dataclass

from pensionati import Draft, HouseRule, Memory, Move, Place, Position


@dataclass(frozen=True)
class Errand(HouseRule):
    """Each player is dealt a secret shop, perhaps the same as another’s. They must pass through it
    before going home, and they reveal it when they do."""

    title = {"en": "Errand", "it": "Commissione"}
    summary = {
        "en": __doc__,
        "it": "Ognuno riceve in segreto un negozio, che può essere lo stesso di un altro. Deve "
        "passarci prima di arrivare, e a quel punto lo rivela.",
    }

    shops = Place({"en": "Shop", "it": "Negozio"}, icon="✿", at="g3 c7 i3 c9")
    errand = Memory({"en": "Errand", "it": "Commissione"}, icon="★", seen_by="owner")

    def on_set_up(self, draft: Draft) -> None:
        position = draft.position
        shops = [cell for cell in position.place(self.shops) if cell in position.board.sidewalks]
        for colour in position.players if shops else ():
            draft.roll(shops, into=self.errand[colour])

    def goal_of(self, position: Position, colour: str) -> str | None:
        return position.recall(self.errand[colour]) or None

    def on_enter(self, draft: Draft, colour: str, square: str, ahead: tuple[str, ...]) -> None:
        if square == self.goal_of(draft.position, colour):
            draft.remember(self.errand[colour], None)
            draft.note(
                {"en": f"The errand at {square} is done.", "it": f"Commissione fatta in {square}."}
            )

    def why_not_move(self, position: Position, move: Move) -> dict[str, str] | None:
        shop, way = self.goal_of(position, position.to_move), position.way(move)
        if shop and shop not in way and way[-1:] == (position.home(position.to_move),):
            return {"en": "Your errand comes first.", "it": "Prima devi fare la tua commissione."}
        return None
