"""What a house rule needs that the game on the board lacks: tiles, or other players."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pensionati.engine.rules.house_rule import HouseRule, answers
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.parts import Vehicle, parts_of
from pensionati.engine.state.tiles import ACTIONS, VEHICLES, Deck, Tile, name_front
from pensionati.variants.decks import usable_actions
from pensionati.variants.ideas import IDEAS, TILES_NEEDED
from pensionati.widgets.editors.variant import Variant
from pensionati.words import Text, collecting_warnings
from pensionati.words.errors import PensionatiError

IDEA_NAMES = {kind.__name__: name for name, kind in IDEAS.items()}
"""The name that ``idea`` takes, by the name of the rule."""


class NewGame(NamedTuple):
    """The game that a house rule could be played in."""

    why: Text
    deck: Deck
    players: int | None
    """None if no number suits this rule and the others together."""


def new_game_for(rule: HouseRule, variant: Variant, seated: int) -> NewGame | None:
    """None if the rule can join a game of ``seated`` players as it stands."""
    deck, wanted, why = variant.deck.value, variant.players.value, []
    players: int | None = wanted
    tiles = _lacking(rule, deck)
    limits_players = answers(rule, "why_not_players")
    if not tiles and not limits_players:
        return None
    try:
        with collecting_warnings():  # They are given when the rule is switched on.
            rules = variant.rules
            deck = Deck([*deck, *tiles])
            others = [other for other in rules.house_rules if other.name != rule.name]
            rules = rules.replace(deck=deck, house_rules=[*others, rule])
            counts = rules.player_counts
    except PensionatiError:  # It says why when it is switched on.
        return None
    if tiles:
        fronts = {tile.front: name_front(rules.referee.tiles[tile.id]) for tile in tiles}
        why.append(Text("gallery.needs_tiles", count=len(tiles), fronts=list(fronts.values())))
    if not {wanted, seated} <= set(counts):
        players = min(counts, key=lambda count: abs(count - wanted), default=None)
        why.append(Text("gallery.needs_players" if counts else "gallery.no_count", counts=counts))
    return NewGame(Text.join(why), deck, players) if why else None


def _lacking(rule: HouseRule, deck: Deck) -> list[Tile]:
    """An idea's tiles, numbered on from a deck's last, unless the deck has tiles like them."""

    def is_like(tile: Tile, needed: Tile) -> bool:
        new = {needed.vehicle, needed.action}.difference(VEHICLES, ACTIONS)
        return new <= {tile.vehicle, tile.action} if new else replace(tile, id=needed.id) == needed

    needed = TILES_NEEDED.get(IDEA_NAMES.get(rule.name, ""), ())
    lacking = [tile for tile in needed if not any(is_like(held, tile) for held in deck)]
    return [replace(tile, id=id) for id, tile in enumerate(lacking, deck.tiles[-1].id + 1)]


def doubts(rule: HouseRule, rules: Rules, on: bool) -> Iterator[Text]:
    """That a rule is on without its tiles or its places, or is off and leaves its tiles idle."""
    if actions := _actions_amiss(rule, rules, on):
        yield Text("rulespage.no_tiles" if on else "rulespage.idle_tiles", actions=actions)
    if not on:
        return
    held = {tile.vehicle for tile in rules.deck}
    if vehicles := [
        x.word for x in parts_of(rule) if isinstance(x, Vehicle) and x.name not in held
    ]:
        yield Text("rulespage.no_tiles", actions=vehicles)
    places = rules.referee.places
    if absent := [x.title for x in places.declared if x.rule == rule.name and not places.spots(x)]:
        yield Text("gallery.no_place", places=absent)


def _actions_amiss(rule: HouseRule, rules: Rules, on: bool) -> list[str]:
    if not answers(rule, "move_kinds"):
        return []
    try:
        alone = Rules(house_rules=[rule])
        usable = usable_actions(alone)
    except PensionatiError:  # It says why when it is switched on.
        return []
    held = {tile.action for tile in rules.deck}
    added = {action for action in usable - usable_actions(Rules() if on else rules) if action}
    return [alone.referee.actions.get(x, x) for x in sorted(added - held if on else added & held)]
