"""Editing a deck, adding it up, and checking it against a town and the rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import check_deal
from pensionati.engine.state.tiles import COLOURS, Deck, Tile
from pensionati.words import InputError, Text


class Tally(NamedTuple):
    """What one colour of a deck holds."""

    tiles: int
    money: int
    steps: int
    actions: Counter[str]
    vehicles: Counter[str]


class DeckCheck(NamedTuple):
    level: str
    """``fault`` stops a game from starting; ``doubt`` may not be what was meant; or ``fact``."""
    text: Text


def by_colour(deck: Deck) -> dict[str | None, list[Tile]]:
    """The tiles of each colour that has any, the colourless last."""
    piles = {colour: [t for t in deck if t.colour == colour] for colour in (*COLOURS, None)}
    return {colour: tiles for colour, tiles in piles.items() if tiles}


def tally(tiles: Deck | list[Tile]) -> Tally:
    return Tally(
        len(tiles),
        sum(tile.money for tile in tiles),
        sum(tile.steps or 0 for tile in tiles),
        Counter(tile.action for tile in tiles),
        Counter(tile.vehicle for tile in tiles),
    )


def same_back(deck: Deck, tile: Tile) -> list[Tile]:
    """A tile, and one with the same back in each other colour that has one."""
    piles = by_colour(deck)

    def alike(colour: str | None) -> list[Tile]:
        back = (tile.action, tile.steps, tile.money)
        return [t for t in piles[colour] if (t.action, t.steps, t.money) == back]

    if tile.colour is None:
        return [tile]
    # Where a colour has the back twice, the second goes with the other colours' second.
    rank = alike(tile.colour).index(tile)
    others = (alike(colour) for colour in piles if colour not in (None, tile.colour))
    return [tile, *(same[min(rank, len(same) - 1)] for same in others if same)]


def changed(deck: Deck, tiles: list[Tile], field: str, value: Any) -> Deck:
    """The deck with one field set on some tiles. Steps come and go with the walk action."""

    def edit(tile: Tile) -> Tile:
        if field == "action":
            return replace(tile, action=value, steps=(tile.steps or 1) if value == "walk" else None)
        return replace(tile, **{field: value})

    return Deck(edit(tile) if tile in tiles else tile for tile in deck)


def with_copies(deck: Deck, tiles: list[Tile]) -> Deck:
    """The deck and a copy of each of some tiles, numbered on from its last."""
    first = deck.tiles[-1].id + 1
    return Deck([*deck, *(replace(tile, id=id) for id, tile in enumerate(tiles, first))])


def without(deck: Deck, tiles: list[Tile]) -> Deck:
    return Deck(tile for tile in deck if tile not in tiles)


def usable_actions(rules: Rules) -> set[str | None]:
    return {kind.action(rules) for kind in rules.referee.kinds.values()}


def supply(rules: Rules, players: int) -> DeckCheck:
    """Whether the deck can fill the streets and the hands."""
    try:
        check_deal(rules, players)
    except InputError as error:
        return DeckCheck("fault", error.text)
    needed = len(rules.board.streets) + players * rules.hand_size
    text = Text("deck_check.enough", hands=players, needed=needed, spare=len(rules.deck) - needed)
    return DeckCheck("fact", text)


def town_findings(rules: Rules) -> Iterator[DeckCheck]:
    town = rules.town
    far, lanes = town.distance_home[town.post], len(town.lanes) // 2
    yield DeckCheck("fact", Text("deck_check.town", far=far, lanes=lanes))
    if cut_off := [cell for cell in town.sidewalks if cell not in town.distance_home]:
        yield DeckCheck("doubt", Text("deck_check.cut_off", count=len(cut_off), cell=cut_off[0]))
    pushed = {cell for lane in town.lanes.values() for cell in lane}
    if fixed := [cell for cell in town.streets if cell not in pushed]:
        yield DeckCheck("doubt", Text("deck_check.no_lane", count=len(fixed), cell=fixed[0]))


def deck_findings(rules: Rules, players: int) -> Iterator[DeckCheck]:
    piles = by_colour(rules.deck)
    whole, usable = tally(rules.deck), usable_actions(rules)
    if bare := [colour for colour in COLOURS[:players] if colour not in piles]:
        yield DeckCheck("doubt", Text("deck_check.no_colour", colours=bare))
    elif len({len(piles[colour]) for colour in COLOURS[:players]}) > 1:
        counts = [
            Text("deck_check.has", who=colour, count=len(piles[colour]))
            for colour in COLOURS[:players]
        ]
        yield DeckCheck("doubt", Text("deck_check.uneven", counts=counts))
    if not whole.actions["walk"]:
        yield DeckCheck("doubt", Text("deck_check.no_walk"))
    if idle := [action for action in whole.actions if action not in usable]:
        yield DeckCheck("doubt", Text("deck_check.idle", actions=idle))
    for vehicle in ("taxi", "bus", "police"):
        if whole.actions[vehicle] and not whole.vehicles[vehicle]:
            yield DeckCheck("doubt", Text("deck_check.no_vehicle", vehicle=vehicle))
