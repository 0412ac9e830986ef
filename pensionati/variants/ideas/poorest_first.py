"""The order of turns."""

from dataclasses import dataclass

from pensionati import Draft, HouseRule


@dataclass(frozen=True)
class PoorestFirst(HouseRule):
    """In each round the player with the fewest tiles begins."""

    title = {"en": "Poorest first", "it": "Prima il più povero"}
    summary = {"en": __doc__, "it": "In ogni giro comincia chi ha meno tessere."}

    def on_round_start(self, draft: Draft) -> None:
        players, hands = draft.position.players, draft.position.hands
        seat = players.index(min(players, key=lambda colour: len(hands[colour])))
        draft.set_turns(players[seat:] + players[:seat])

    def rulebook_paragraphs(self) -> dict[str, dict[str, str]]:
        return {
            "order": {
                "en": "Whoever holds the fewest tiles begins each round, and play goes round from"
                " there. In a tie, it is the one who comes soonest from the first player.",
                "it": "Ogni giro lo comincia chi ha meno tessere, e da lì si prosegue in ordine. "
                "A parità, comincia chi viene prima a partire dal primo giocatore.",
            }
        }
