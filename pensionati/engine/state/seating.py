"""How a game is played at a table. It changes no rule, and is kept only to be saved."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

VIEWS = ("designer", "players")


class Seating(NamedTuple):
    bots: Mapping[str, str]
    """The name of the bot in each seat that has one."""
    view: str | None
    """One of VIEWS, or None for a game that was saved away from any table."""
    opened: bool = False
    """Whether the game came from a file, so that a new table seats it this way."""
