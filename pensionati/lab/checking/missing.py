"""What a rule needs of the town, the deck and the font, and does not find there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pensionati.display import drawer
from pensionati.engine.moves.kind import ANY_TILE
from pensionati.engine.rules.guard import kinds_of
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.parts import Action, Place, Vehicle, parts_of
from pensionati.engine.state.tiles import COLOURS
from pensionati.words import Text


def missing_things(rules: Rules, rule: HouseRule, players: int) -> Iterator[tuple[str, Text]]:
    """Each with its tone. ``players`` is the most that may play."""
    actions = {tile.action for tile in rules.deck}
    needed = [kind.action(rules) for kind in kinds_of(rule)]
    for part in parts_of(rule):
        if not part.icon.isascii() and not drawer("can_letter")(part.icon):
            yield "plain", Text("check.missing.icon", icon=part.icon, part=part.title)
        if isinstance(part, Place):
            yield from _missing_squares(rules, part, COLOURS[:players])
        elif isinstance(part, Vehicle) and all(it.vehicle != part.name for it in rules.deck):
            yield "problem", Text("check.missing.vehicle", name=part.name)
        elif isinstance(part, Action) and part.name not in rules.referee.kinds:
            needed.append(part.name)
    for action in dict.fromkeys(needed):
        if action not in (None, ANY_TILE, *actions):
            yield "problem", Text("check.missing.action", name=str(action))


def missing_place(name: str) -> Text:
    return Text("check.missing.place", name=name.lower())


def _missing_squares(
    rules: Rules, place: Place, colours: Sequence[str]
) -> Iterator[tuple[str, Text]]:
    spots, name = rules.referee.places.spots(place), place.name.lower()
    if not spots:
        yield "problem", missing_place(name)
    elif place.by_colour and (left_out := colours[len(spots) :]):
        yield "problem", Text("check.missing.own_place", name=name, who=left_out)
    elif name not in rules.board.places and (lost := [it for it in place.at if it not in spots]):
        yield "undecided", Text("check.missing.squares", name=name, cells=lost)
