"""A choice at set-up, and a pile that one seat sees."""

from dataclasses import dataclass

from pensionati import Draft, HouseRule, Pile, Position, Tile, question


@dataclass(frozen=True)
class Sock(HouseRule):
    """At set-up each player hides a tile in a sock, and draws another. It counts at the end, and
    cannot be stolen or played."""

    title = {"en": "Sock", "it": "Calzino"}
    summary = {
        "en": __doc__,
        "it": "All’inizio ognuno nasconde una tessera in un calzino e ne pesca un’altra. Conta "
        "alla fine, e non si può rubare né giocare.",
    }

    sock = Pile({"en": "Sock", "it": "Calzino"}, seen_by="owner", counts=True)

    def on_set_up(self, draft: Draft) -> None:
        for colour in draft.position.players:
            draft.ask(colour, self.hide)

    def own_hand(self, position: Position) -> tuple[Tile, ...]:
        return position.hand(position.to_move)

    @question(
        {"en": "Which tile goes into your sock?", "it": "Quale tessera metti nel calzino?"},
        options=own_hand,
    )
    def hide(self, draft: Draft, tile: Tile) -> None:
        draft.put(tile, self.sock[draft.who])
        draft.draw(draft.who)
