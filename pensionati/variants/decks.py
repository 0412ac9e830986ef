"""Editing a deck, adding it up, and checking it against a town and the rules."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

from pensionati.engine.chance import Seeded
from pensionati.engine.checks import whole_number
from pensionati.engine.moves.turn import set_up
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import check_deal, deal, tiles_needed
from pensionati.engine.state.tiles import COLOURS, VEHICLES, Deck, Tile
from pensionati.words import HouseRuleError, InputError, Text, in_every_language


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


def _in_turn(tiles: list[Tile]) -> list[Tile]:
    """One of each colour, then another of each, so that a change favours none."""
    piles = [[tile for tile in tiles if tile.colour == colour] for colour in (*COLOURS, None)]
    return [pile[at] for at in range(len(tiles)) for pile in piles if at < len(pile)]


def repainted(deck: Deck, vehicle: str, count: int) -> Deck:
    """The deck with so many fronts of a vehicle. Plain cars make up the difference."""
    have, cars = (_in_turn([t for t in deck if t.vehicle == kind]) for kind in (vehicle, "car"))
    if count <= len(have):
        return changed(deck, have[count:], "vehicle", "car")
    whole_number(count, 0, len(have) + len(cars), f"{vehicle}_vehicles")
    return changed(deck, cars[: count - len(have)], "vehicle", vehicle)


def recounted(deck: Deck, action: str, count: int) -> Deck:
    """The deck with so many tiles of an action, copied or taken from each colour in turn."""
    have = dealt = _in_turn([tile for tile in deck if tile.action == action])
    if count <= len(have):
        return without(deck, dealt[count:])
    if not have:
        money, steps = round(fmean(tile.money for tile in deck)), 2 if action == "walk" else None
        model = Tile(0, "car", None, action, steps, money)
        dealt = [replace(model, colour=colour) for colour in COLOURS]
    return with_copies(deck, [dealt[at % len(dealt)] for at in range(count - len(have))])


def usable_actions(rules: Rules) -> set[str | None]:
    return {kind.action(rules) for kind in rules.referee.kinds.values()}


def supply(rules: Rules, players: int) -> DeckCheck:
    """Whether the deck can fill the streets and the hands."""
    try:
        check_deal(rules, players)
    except InputError as error:
        return DeckCheck("fault", error.text)
    needed = tiles_needed(rules, players)
    spare = len(rules.deck) - needed
    parts = [Text("deck_check.enough", hands=players, needed=needed, spare=spare)]
    if (start := _first_position(rules, players)) and len(start.bag) != spare:
        parts.append(Text("deck_check.after_set_up", spare=len(start.bag)))
    return DeckCheck("fact", Text.join(parts))


def _first_position(rules: Rules, players: int) -> Position | None:
    """How a game begins, if it has house rules and can. What stops one is reported elsewhere."""
    if rules.house_rules:
        with suppress(InputError, HouseRuleError):
            chance = Seeded(0)
            return set_up(deal(rules, players, chance), chance).position
    return None


def town_findings(rules: Rules, players: int = 4) -> Iterator[DeckCheck]:
    town, lanes = rules.town, len(rules.town.lanes) // 2
    start = _first_position(rules, players)
    homes = {c: start.home(c) if start else town.home for c in COLOURS[:players]}
    ways = {colour: town.distances_to(home) for colour, home in homes.items()}
    steps = {colour: way[town.post] for colour, way in ways.items() if town.post in way}
    if set(homes.values()) == {town.home}:
        far = town.distance_home[town.post]
        yield DeckCheck("fact", Text("deck_check.town", far=far, lanes=lanes))
    elif steps:
        each = [Text("deck_check.has", who=colour, count=far) for colour, far in steps.items()]
        yield DeckCheck("fact", Text("deck_check.own_homes", steps=each, lanes=lanes))
    for colour in (colour for colour in homes if colour not in steps):
        yield DeckCheck("doubt", Text("deck_check.no_way_home", who=colour, cell=homes[colour]))
    yield from place_findings(rules, players)
    if cut_off := [cell for cell in town.sidewalks if all(cell not in w for w in ways.values())]:
        yield DeckCheck("doubt", Text("deck_check.cut_off", count=len(cut_off), cell=cut_off[0]))
    pushed = {cell for lane in town.lanes.values() for cell in lane}
    if fixed := [cell for cell in town.streets if cell not in pushed]:
        yield DeckCheck("doubt", Text("deck_check.no_lane", count=len(fixed), cell=fixed[0]))


def place_findings(rules: Rules, players: int) -> Iterator[DeckCheck]:
    """The house rules' places that this town has no spot for, or no spot that a pawn can get to."""
    places, town = rules.referee.places, rules.town
    for place in places.declared:
        names = {"place": place.title, "name": place.name.lower()}
        spots = places.spots(place)
        labels = {"_".join(it.lower().split()) for it in in_every_language(place.title).values()}
        # A town names a place as the rule's code does, which a person may not expect.
        if typed := sorted((labels - {names["name"]}) & rules.board.places.keys()):
            yield DeckCheck("doubt", Text("deck_check.place_by_label", typed=typed[0], **names))
        elif not spots:
            yield DeckCheck("doubt", Text("deck_check.no_place", **names))
        elif place.by_colour and (left_out := COLOURS[len(spots) : players]):
            yield DeckCheck("doubt", Text("deck_check.no_own_place", players=left_out, **names))
        elif names["name"] not in rules.board.places and len(spots) < len(place.at):
            lost = [spot for spot in place.at if spot not in spots]
            yield DeckCheck("doubt", Text("deck_check.place_in_part", spots=lost, **names))
        elif walled := [s for s in spots if s in town.sidewalks and s not in town.distance_home]:
            yield DeckCheck("doubt", Text("deck_check.place_cut_off", spots=walled, **names))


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
    idle = [action for action in whole.actions if action not in usable]
    if tickets := [it for it in idle if it in ("taxi", "bus") and not rules.ride_needs_ticket]:
        yield DeckCheck("doubt", Text("deck_check.idle_tickets", actions=tickets))
    if idle := [action for action in idle if action not in tickets]:
        yield DeckCheck("doubt", Text("deck_check.idle", actions=idle))
    declared = rules.referee.vehicles
    if plain := [name for name in whole.vehicles if name not in (*VEHICLES, *declared)]:
        yield DeckCheck("doubt", Text("deck_check.plain_traffic", vehicles=plain))
    if absent := [word for name, word in declared.items() if not whole.vehicles[name]]:
        yield DeckCheck("doubt", Text("deck_check.absent_vehicle", vehicles=absent))
    for vehicle in ("taxi", "bus", "police"):
        if whole.actions[vehicle] and not whole.vehicles[vehicle]:
            yield DeckCheck("doubt", Text("deck_check.no_vehicle", vehicle=vehicle))
