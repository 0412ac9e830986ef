"""The saved game's format. Each version must open for good: see docs/reference/formats.md."""

from pensionati.words import InputError, Text

FORMAT = "pensionati game"
VERSION = 2

PILES = ("bag", "discard", "box")
TABLES = ("street", "pawns", "hands", "lost", "loot")
SINGLES = ("round", "turn", "tiles_used", "phase", "to_move")
WHOLES = ("extra", "cash", "piles", "memory", "turns")
"""Written in full by an entry that changes them."""
ASKING = ("about", "pending", "resume")
"""Written by every entry that has them: they do not carry over from the one before."""

# A position and a set of rules each take room in proportion to the deck, however few bytes
# they take in the file. These bound the product.
_ENTRY_TILES = 20_000_000
_RULES_TILES = 200_000
_SMALL_DECK = 100


def max_entries(tiles: int) -> int:
    return _ENTRY_TILES // max(tiles, _SMALL_DECK)


def max_rule_sets(tiles: int) -> int:
    return _RULES_TILES // max(tiles, _SMALL_DECK)


def check_limits(tiles: int, entries: int, rule_sets: int) -> None:
    if entries > max_entries(tiles):
        raise InputError(Text("saved.too_many_entries", tiles=tiles, limit=max_entries(tiles)))
    if rule_sets > max_rule_sets(tiles):
        raise InputError(Text("saved.too_many_rules", tiles=tiles, limit=max_rule_sets(tiles)))
