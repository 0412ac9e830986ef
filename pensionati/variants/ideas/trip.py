"""A question to another player in the middle of a move."""

from dataclasses import dataclass

from pensionati import Draft, HouseRule, Position, Tile, question


@dataclass(frozen=True)
class Trip(HouseRule):
    """While you are on a sidewalk, a rival may step within {steps} of you and mean to go on. You
    may then spend a cane, out of turn, to stop them on that square."""

    steps: int = 1

    title = {"en": "Tripping up", "it": "Sgambetto"}
    summary = {
        "en": __doc__,
        "it": "Se sei sul marciapiede e un avversario che vuole proseguire ti passa a distanza"
        " {steps} o meno, puoi spendere un bastone, fuori turno, per fermarlo su quella"
        " casella.",
    }

    def on_enter(self, draft: Draft, colour: str, square: str, ahead: tuple[str, ...]) -> None:
        position = draft.position
        for rival in position.players if ahead else ():
            there = position.pawn(rival)
            is_out = position.board.kind(there) == "sidewalk" and not position.at_home(rival)
            # Asked with a cane or without, so that being asked gives nothing away.
            if rival != colour and is_out and position.distance(there, square) <= self.steps:
                draft.ask(rival, self.trip, about=colour)

    def canes(self, position: Position) -> list[Tile | str]:
        canes = [tile for tile in position.hand(position.to_move) if tile.action == "cane"]
        return [*canes, "pass"] if position.ahead(position.about) else []

    @question({"en": "Do you trip {about} up?", "it": "Fai lo sgambetto a {about}?"}, options=canes)
    def trip(self, draft: Draft, choice: Tile | str) -> None:
        if isinstance(choice, Tile):
            draft.spend(choice)
            draft.halt(draft.before.about)
