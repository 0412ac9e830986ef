"""Whole figures for a notebook: a game, its paths, the town, a deck."""
