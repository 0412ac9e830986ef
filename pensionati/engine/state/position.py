"""A position: where every pawn and tile is, and who decides what."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pensionati.engine.rules.referee import Referee
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.tiles import Tile
    from pensionati.town.board import Board
    from pensionati.town.tables import Step

Ids = tuple[int, ...]

PHASES = ("act", "defend", "alight", "over")

ARRIVALS = "_arrivals"
"""In ``extra``: who got home, in order. Kept only when a house rule lets the game go on."""
ENDED_BY = "_ended_by"
"""In ``extra``: the house rule that ended the game before anyone arrived."""

_new = object.__new__


class Position:
    """One moment of a game, as a house rule is shown it. Change it only through a Draft.

    Positions share their dicts with the ones before and after them, which keeps moves quick
    and history small. Tiles are ids, and every tuple of them is sorted.

    >>> from pensionati import Game
    >>> Game(seed=7).entry.position.pawn("red")
    'b2'
    """

    __slots__ = (
        *("rules", "referee", "players", "street", "pawns", "hands", "lost", "loot"),
        *("bag", "discard", "box", "round", "turn", "tiles_used", "phase", "to_move", "extra"),
    )

    rules: Rules
    referee: Referee
    players: tuple[str, ...]
    street: dict[str, int]
    pawns: dict[str, str]
    hands: dict[str, Ids]
    lost: dict[str, int]
    loot: dict[str, Ids]
    bag: Ids
    discard: Ids
    box: Ids
    round: int
    turn: str
    tiles_used: int
    phase: str
    to_move: str
    """Who decides now. Empty once the game is over."""
    extra: dict[str, Any]

    def __init__(self, rules: Rules, **parts: Any) -> None:
        self.rules = rules
        self.referee = rules.referee
        for name, value in parts.items():
            setattr(self, name, value)

    def copy(self) -> Position:
        new = _new(Position)
        new.rules = self.rules
        new.referee = self.referee
        new.players = self.players
        new.street = self.street
        new.pawns = self.pawns
        new.hands = self.hands
        new.lost = self.lost
        new.loot = self.loot
        new.bag = self.bag
        new.discard = self.discard
        new.box = self.box
        new.round = self.round
        new.turn = self.turn
        new.tiles_used = self.tiles_used
        new.phase = self.phase
        new.to_move = self.to_move
        new.extra = self.extra
        return new

    def under(self, rules: Rules) -> Position:
        """The same pawns and tiles, governed by other rules with the same town and deck."""
        new = self.copy()
        new.rules, new.referee = rules, rules.referee
        return new

    @property
    def board(self) -> Board:
        return self.rules.board

    def pawn(self, colour: str) -> str:
        """The cell that a pawn is on. A street cell means that it rides."""
        return self.pawns[colour]

    def hand(self, colour: str) -> tuple[Tile, ...]:
        return tuple(map(self.referee.tiles.__getitem__, self.hands[colour]))

    def tile_at(self, cell: str) -> Tile:
        """The tile on a street cell."""
        return self.referee.tiles[self.street[cell]]

    def facing(self, colour: str) -> tuple[str, ...]:
        """The street cells beside a pawn."""
        return self.referee.town.faces[self.pawns[colour]]

    def is_open(self, colour: str, cell: str) -> bool:
        """Whether a colour may walk over a street cell, house rules included."""
        return self.referee.crossing_open(self, colour, cell)

    def straight_lines(self, colour: str) -> list[list[Step]]:
        """The steps straight on from a pawn, down, up, right and left, open or not.

        Each step is the square that it reaches and the street cell that it crosses, or None.
        """
        return self.referee.town.straight_on(self.pawns[colour])

    def steps_home(self, colour: str) -> int:
        """The points of walking left to a pawn if every crossing were open.

        A rider counts one to step off. A pawn that is cut off counts as the farthest square.
        """
        town, cell = self.referee.town, self.pawns[colour]
        riding = cell in self.street
        distance = town.distance_home
        found = [distance[c] for c in (town.exits[cell] if riding else (cell,)) if c in distance]
        return riding + (min(found) if found else max(distance.values()))

    def hand_limit(self, colour: str) -> int:
        limit = self.rules.hand_size - self.lost[colour]
        return limit if limit > 0 else 0

    def room(self) -> int:
        """How many more tiles may be used in this turn."""
        return self.referee.room.get(self.tiles_used, 0)

    def in_the_way(self, colour: str, square: str) -> str | None:
        """The rival whose pawn keeps this one from stopping on a square, if any does."""
        if not self.rules.shared_squares and self.referee.town.kind[square] == "sidewalk":
            for other, cell in self.pawns.items():
                if cell == square and other != colour:
                    return other
        return None

    def rider(self, cell: str) -> str | None:
        """Who is on a street cell, if anyone."""
        return next((colour for colour, at in self.pawns.items() if at == cell), None)

    @property
    def arrived(self) -> str | None:
        """The first player to have reached the home, if anyone has."""
        home = self.referee.town.home
        if home not in self.pawns.values():
            return None
        order = (*self.extra.get(ARRIVALS, ()), *self.players)
        return next(colour for colour in order if self.pawns.get(colour) == home)

    def as_dict(self) -> dict[str, Any]:
        """The position as plain data, which shares nothing with it."""
        players = self.players
        plain = {
            "players": list(players),
            "street": dict(self.street),
            "pawns": {colour: self.pawns[colour] for colour in players},
            "hands": {colour: list(self.hands[colour]) for colour in players},
            "lost": {colour: self.lost[colour] for colour in players},
            "loot": {colour: list(self.loot[colour]) for colour in players},
            "bag": list(self.bag),
            "discard": list(self.discard),
            "box": list(self.box),
            "round": self.round,
            "turn": self.turn,
            "tiles_used": self.tiles_used,
            "phase": self.phase,
            "to_move": self.to_move or None,
        }
        if self.extra:
            plain["extra"] = deepcopy(self.extra)
        return plain
