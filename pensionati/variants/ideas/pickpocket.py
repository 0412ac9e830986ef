"""Showing tiles to one seat, and taking a chosen one."""

from dataclasses import dataclass
from typing import Any

from pensionati import Draft, HouseRule, Move, MoveKind, Position, Rules, Tile, Yield, question


class HandOver(Yield):
    def apply(self, draft: Draft, move: Move) -> None:
        draft.ask(str(draft.before.mugger), self.house_rule.steal, about=draft.who)

    def describe(self, deed: Any) -> Any:
        return {
            "en": "The victim shows the mugger their hand.",
            "it": "La vittima mostra la mano a chi la scippa.",
        }

    def explain(self, rules: Rules) -> Any:
        en, it = {
            "bag": ("into the bag", "nel sacchetto"),
            "box": ("out of the game", "fuori dal gioco"),
            "mugger": ("into their loot", "nel suo bottino"),
        }[rules.mugged_tile]
        return {
            "en": f"The mugger picks a tile of yours, which goes {en}. Your hand limit falls by 1.",
            "it": f"Chi scippa sceglie una tua tessera, che va {it}. Il tuo limite cala di 1.",
        }


@dataclass(frozen=True)
class Pickpocket(HouseRule):
    """A victim who yields shows the mugger their hand, and the mugger chooses which tile they
    lose."""

    title = {"en": "Pickpocket", "it": "Borseggiatore"}
    summary = {
        "en": __doc__,
        "it": "La vittima che cede mostra la mano a chi la scippa, che sceglie quale tessera le "
        "fa perdere.",
    }

    def move_kinds(self) -> list[MoveKind]:
        return [HandOver()]

    def victims_hand(self, position: Position) -> tuple[Tile, ...]:
        return position.hand(position.about)

    @question(
        {"en": "What do you steal from {about}?", "it": "Che cosa rubi a {about}?"},
        options=victims_hand,
    )
    def steal(self, draft: Draft, tile: Tile) -> None:
        to = draft.position.rules.mugged_tile
        draft.lose(
            draft.before.about, tile=tile, to=draft.who if to == "mugger" else to, for_good=True
        )
