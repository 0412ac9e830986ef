"""How many can play a variant, and a deck with which to show it."""

from dataclasses import replace
from itertools import count, cycle, islice

from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import fewest_players
from pensionati.engine.state.tiles import COLOURS, MAX_TILES, Deck


def colours_seated(rules: Rules) -> tuple[str, ...]:
    """The colours at the fullest table that the house rules allow."""
    return COLOURS[: max(rules.player_counts, default=len(COLOURS))]


def with_enough_tiles(rules: Rules) -> Rules:
    """A deck that cannot yet fill its town is still illustrated, with copies of its own tiles."""
    deck, hands = rules.deck, fewest_players(rules) * max(rules.hand_size, 2)
    needed = min(len(rules.board.streets) + hands, MAX_TILES)
    if len(deck) >= needed:
        return rules
    ids = (id for id in count(1) if id not in deck)
    copies = [replace(tile, id=next(ids)) for tile in islice(cycle(deck), needed - len(deck))]
    return rules.replace(deck=Deck([*deck, *copies]))
