"""Tiles, a position and its draft, and what a seat sees of it."""
