"""Tiles, vehicles, pawns and their icons."""
