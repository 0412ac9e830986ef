"""A pile of its own, and a choice in the draw."""

from dataclasses import dataclass

from pensionati import Draft, HouseRule, Pile, Position, Tile, question


@dataclass(frozen=True)
class Market(HouseRule):
    """A market of {size} tiles from the bag lies action side up. Each tile that you draw is either
    one of those, which the bag replaces at once, or a blind one from the bag."""

    size: int = 3

    title = {"en": "Market", "it": "Mercato"}
    summary = {
        "en": __doc__,
        "it": "Al mercato ci sono {size} tessere prese dal sacchetto, con l’azione in vista. Puoi "
        "pescare ogni tessera da lì, e il sacchetto la rimpiazza subito, oppure alla cieca "
        "dal sacchetto.",
    }

    stall = Pile({"en": "Market", "it": "Mercato"})

    def on_set_up(self, draft: Draft) -> None:
        draft.deal(self.stall, self.size - len(draft.position.pile(self.stall)))

    def on_draw(self, draft: Draft, colour: str) -> bool:
        draft.ask(colour, self.take)
        return True

    def on_sale(self, position: Position) -> list[Tile | str]:
        return [*position.pile(self.stall), "bag"]

    @question({"en": "Which tile do you draw?", "it": "Quale tessera peschi?"}, options=on_sale)
    def take(self, draft: Draft, choice: Tile | str) -> None:
        if isinstance(choice, Tile):
            draft.put(choice, draft.who)
        else:
            draft.draw(draft.who)
        self.on_set_up(draft)
