"""A new vehicle, and the start of a round."""

from dataclasses import dataclass

from pensionati import Draft, HouseRule, Position, Vehicle


@dataclass(frozen=True)
class Ambulance(HouseRule):
    """At set-up the ambulance changes places with a random street tile. It opens its crossing to
    everyone. As each later round begins, it changes places with a random street tile next to it."""

    title = {"en": "Ambulance", "it": "Ambulanza"}
    summary = {
        "en": __doc__,
        "it": "All’inizio l’ambulanza si scambia con una tessera della strada a caso. Apre a "
        "tutti il suo attraversamento. Quando comincia ogni giro successivo, si scambia con"
        " una tessera della strada accanto, a caso.",
    }

    ambulance = Vehicle({"en": "ambulance", "it": "ambulanza"}, icon="✚")

    def on_set_up(self, draft: Draft) -> None:
        for tile in draft.position.rules.deck:
            if tile.vehicle == "ambulance":
                draft.put(tile, draft.roll(draft.position.board.streets))

    def opens_crossing(self, position: Position, colour: str, cell: str) -> bool:
        return position.tile_at(cell).vehicle == "ambulance"

    def on_round_start(self, draft: Draft) -> None:
        position = draft.position
        for cell in [c for c in position.street if position.tile_at(c).vehicle == "ambulance"]:
            if position.round > 1 and (roads := position.board.roads(cell)):
                draft.shift([cell, to := draft.roll(roads)])
                draft.note(
                    {"en": f"The ambulance drives to {to}.", "it": f"L’ambulanza va in {to}."}
                )
