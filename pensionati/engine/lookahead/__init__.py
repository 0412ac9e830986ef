"""Trying moves and positions that were never played, for bots, paths and lessons."""
