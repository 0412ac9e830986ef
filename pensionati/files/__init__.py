"""Decks, towns, rules and games, in and out of files."""
