"""The final count."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from pensionati.engine.state.position import CUT_SHORT, ENDED_BY, Position
from pensionati.words import Text

_BY_RULE = ("richest_side", "tie_sides", "house_rule")
REASONS = ("richest", "tie_arriver", "tie_shared", "out_of_rounds", *_BY_RULE)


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
    """``richest``, ``tie_arriver``, ``tie_shared`` or ``out_of_rounds``. With allies it is
    ``richest_side`` or ``tie_sides``, and ``house_rule`` if a rule named the winners."""
    items: dict[str, list[tuple[str, int]]] = field(repr=False)
    """Each player's money in parts: ``hand``, ``loot``, ``bonus``, ``cash``, or a rule's name."""
    cut_short: bool = field(default=False, repr=False)
    """Whether the rounds ran out on a game that was going on after an arrival."""

    @property
    def ending(self) -> str:
        """What ended the game: ``arrival``, ``house_rule`` or ``out_of_rounds``."""
        if self.cut_short or self.reason == "out_of_rounds":
            return "out_of_rounds"
        return "arrival" if self.arrived else "house_rule"

    def text(self) -> Text:
        most = max(self.money.values())
        tied = [colour for colour, money in self.money.items() if money == most]
        if self.reason == "out_of_rounds":
            return Text("result.out_of_rounds")
        ending = Text("result.arrived" if self.arrived else "result.stopped", who=self.arrived)
        key = self.reason if self.winners else "nobody"
        key += "_several" if key in _BY_RULE and self.winners[1:] else ""
        pooled = sum(self.money[colour] for colour in self.winners)
        verdict = Text(f"result.{key}", winners=self.winners, tied=tied, most=most, pooled=pooled)
        return Text.join([ending, *[Text("result.cut_short")] * self.cut_short, verdict])

    def sentence(self, lang: str = "en") -> str:
        return self.text().render(lang)

    def __str__(self) -> str:
        return self.sentence()


def count(position: Position) -> Result:
    """The result of a finished game."""
    items = {colour: position.referee.purse(position, colour) for colour in position.players}
    money = {colour: sum(amount for _, amount in parts) for colour, parts in items.items()}
    arrived = position.arrived
    if not arrived and ENDED_BY not in position.extra:
        return Result((), money, None, "out_of_rounds", items)
    winners, reason = decide(position, money)
    return Result(winners, money, arrived, reason, items, CUT_SHORT in position.extra)


def decide(position: Position, money: Mapping[str, int]) -> tuple[tuple[str, ...], str]:
    """Who would win a count with these sums in this position, and the reason."""
    referee, players = position.referee, position.players
    for _, ask in referee.names_winners:
        if (named := ask(position, dict(money))) is not None:
            return named, "house_rule"
    if not referee.sides:
        most = max(money.values())
        if len(alone := [colour for colour in players if money[colour] == most]) == 1:
            return (alone[0],), "richest"
    arrived = position.arrived
    sides: dict[str, tuple[str, ...]] = {colour: (colour,) for colour in players}
    if referee.sides:
        sides = {colour: tuple(sorted((colour, *position.allies(colour)))) for colour in players}
    pooled = {side: sum([money[colour] for colour in side]) for side in sides.values()}
    most = max(pooled.values())
    richest = [side for side, total in pooled.items() if total == most]
    reason = "richest" if len(richest) == 1 else "tie_shared"
    if richest[1:] and arrived and (position.rules.tie == "arriver" or sides[arrived] in richest):
        richest, reason = [sides[arrived]], "tie_arriver"
    if referee.sides and any(len(side) > 1 for side in sides.values()):
        reason = "tie_sides" if reason != "richest" else "richest_side"
    winning = {colour for side in richest for colour in side}
    return tuple([colour for colour in players if colour in winning]), reason
