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
        return self.house_rule.describe()


@dataclass(frozen=True)
class Pickpocket(HouseRule):
    """A victim who yields shows the mugger their hand, and loses the tile that the mugger
    chooses. Their hand limit still falls by one."""

    title = {"en": "Pickpocket", "it": "Borseggiatore"}
    summary = {
        "en": __doc__,
        "it": "La vittima che cede mostra la mano a chi la scippa, e perde la tessera che questi "
        "sceglie. Il suo limite di mano cala comunque di uno.",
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
