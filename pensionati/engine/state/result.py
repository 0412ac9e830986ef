"""The final count."""

from __future__ import annotations

from dataclasses import dataclass, field

from pensionati.engine.state.position import ENDED_BY, Position
from pensionati.words import Text

REASONS = ("richest", "tie_arriver", "tie_shared", "out_of_rounds")


@dataclass(frozen=True)
class Result:
    """Who won, with how much, and why."""

    winners: tuple[str, ...]
    """The winning colours: several for a shared win, and none if the rounds ran out."""
    money: dict[str, int]
    """Each player's money at the count, by colour."""
    arrived: str | None
    """The first player to get home, if anyone did."""
    reason: str
    """``richest``, ``tie_arriver``, ``tie_shared`` or ``out_of_rounds``."""
    items: dict[str, list[tuple[str, int]]] = field(repr=False)
    """Each player's money in parts: ``hand``, ``loot``, ``bonus``, or a house rule's name."""

    def text(self) -> Text:
        most = max(self.money.values())
        tied = [colour for colour, money in self.money.items() if money == most]
        if self.reason == "out_of_rounds":
            return Text("result.out_of_rounds")
        ending = Text("result.arrived" if self.arrived else "result.stopped", who=self.arrived)
        verdict = Text(f"result.{self.reason}", winners=self.winners, tied=tied, most=most)
        return Text.join([ending, verdict])

    def sentence(self, lang: str = "en") -> str:
        return self.text().render(lang)

    def __str__(self) -> str:
        return self.sentence()


def count(position: Position) -> Result:
    """The result of a finished game."""
    items = {colour: position.referee.purse(position, colour) for colour in position.players}
    money = {colour: sum(amount for _, amount in parts) for colour, parts in items.items()}
    arrived = position.arrived
    most = max(money.values())
    richest = tuple(colour for colour in position.players if money[colour] == most)
    if not arrived and ENDED_BY not in position.extra:
        return Result((), money, None, "out_of_rounds", items)
    if len(richest) == 1:
        return Result(richest, money, arrived, "richest", items)
    if arrived and (position.rules.tie == "arriver" or arrived in richest):
        return Result((arrived,), money, arrived, "tie_arriver", items)
    return Result(richest, money, arrived, "tie_shared", items)
