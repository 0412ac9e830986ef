"""A position: where every pawn and tile is, and who decides what."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.engine.state.parts import Kept, Memory, Pile, Place
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.moves.questions import Question
    from pensionati.engine.rules.referee import Referee
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.result import Result
    from pensionati.engine.state.tiles import Tile
    from pensionati.engine.state.view import View
    from pensionati.town.board import Board
    from pensionati.town.tables import Step

Ids = tuple[int, ...]

ARRIVALS = "_arrivals"
"""In ``extra``: who got home, in order. Kept only when a house rule lets the game go on."""
ENDED_BY = "_ended_by"
"""In ``extra``: the house rule that ended the game before anyone arrived."""

CUT_SHORT = "_cut_short"
"""In ``extra``: the rounds ran out on a game that a house rule had kept going after an arrival."""

WALK_ON, DRAW_ON = ":go", ":draw"
"""What is pending, when it is no question: the rest of a pawn's way, or of a player's draw."""
RESUME_AFTER = {"alight": "next_turn"}
"""Where the flow goes on after a question, if a position's dict does not say."""

_new = object.__new__


class Pending(NamedTuple):
    """A question that waits its turn, or the rest of a walk or of a draw that one held up."""

    name: str
    who: str
    about: Any = None


def _plain(kept: Kept) -> dict[str, Any]:
    known: dict[str, Any] = {"among": list(kept.among), "shared": kept.shared}
    return {"value": kept.value, "seen_by": kept.seen_by} | {k: v for k, v in known.items() if v}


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
        *("cash", "piles", "memory", "about", "pending", "resume", "turns"),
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
    """``act`` on one's own turn, ``over``, or the name of the question that is being asked."""
    to_move: str
    """Who decides now. Empty once the game is over."""
    extra: dict[str, Any]
    cash: dict[str, int]
    """What each player has been paid apart from tiles, less what they were charged. No zeros."""
    piles: dict[str, Kept]
    memory: dict[str, Kept]
    about: Any
    """The plain data that came with the question, which every seat knows."""
    pending: tuple[Pending, ...]
    """What comes after this question, first things first."""
    resume: str
    """The step of the turn's flow that the questions hold up. Empty within a turn."""
    turns: tuple[str, ...] | None
    """Who is still to play in this round, if a house rule has said."""

    def __init__(self, rules: Rules, **parts: Any) -> None:
        self.rules = rules
        self.referee = rules.referee
        self.cash, self.piles, self.memory = {}, {}, {}
        self.about, self.pending, self.resume, self.turns = None, (), "", None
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
        new.cash = self.cash
        new.piles = self.piles
        new.memory = self.memory
        new.about = self.about
        new.pending = self.pending
        new.resume = self.resume
        new.turns = self.turns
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

    def distance(self, start: str, end: str) -> int:
        """The points of walking between two cells if every crossing were open.

        A street cell is one point from its exits. What is cut off counts as the farthest square.
        """
        for cell in (start, end):
            if cell not in self.referee.town.kind:
                raise InputError(Text("draft.no_such_cell", cell=quote(cell)))
        return self.referee.town.distance(start, end)

    def steps_home(self, colour: str) -> int:
        """The distance from a pawn to its home."""
        return self.referee.town.distance(self.pawns[colour], self.home(colour))

    def home(self, colour: str) -> str:
        """The square on which a player arrives."""
        return self.referee.home(self, colour)

    def at_home(self, colour: str) -> bool:
        referee = self.referee
        return self.pawns[colour] == (self.home(colour) if referee.homes else referee.town.home)

    def goal(self, colour: str) -> str:
        """The square that a player is heading for now: by default, their home."""
        return self.referee.goal(self, colour)

    def allies(self, colour: str) -> tuple[str, ...]:
        """The other players who are on this one's side."""
        return self.referee.allies(self, colour)

    def hand_limit(self, colour: str) -> int:
        size = self.rules.hand_size
        if self.referee.limits:
            size = self.referee.limit(self, colour, "hand_size", size)
        limit = size - self.lost[colour]
        return limit if limit > 0 else 0

    def turn_limit(self, colour: str) -> int:
        """How many tiles a player may use in a turn."""
        return self.referee.limit(self, colour, "tiles_per_turn", self.rules.tiles_per_turn)

    def room(self) -> int:
        """How many more tiles may be used in this turn."""
        rules, used = self.rules, self.tiles_used
        most = self.turn_limit(self.turn) if self.referee.limits else rules.tiles_per_turn
        return most - used if used < most and not (used and rules.one_action_per_turn) else 0

    def turns_left(self) -> tuple[str, ...]:
        """Who is still to play in this round, in order."""
        if self.turns is None:
            return self.players[self.players.index(self.turn) + 1 :]
        return self.turns

    def money(self, colour: str) -> int:
        """What a player would have if the count were now."""
        return self.referee.money(self, colour)

    def price(self, move: Move) -> int:
        """What house rules charge for a move."""
        return self.referee.price(self, move)

    def way(self, move: Move) -> tuple[str, ...]:
        """The cells that a move takes the pawn along, both ends included, if it moves it."""
        return tuple(self.referee.kinds[move.kind].way_of(self, move))

    def ahead(self, colour: str) -> tuple[str, ...]:
        """The rest of the way of a pawn that a question has held up."""
        ways = (step.about["way"] for step in self.pending if step[:2] == (WALK_ON, colour))
        return tuple(next(ways, ())[1:])

    def pile(self, pile: Pile) -> tuple[Tile, ...]:
        """The tiles in a house rule's pile."""
        kept = self.piles.get(pile.own_key)
        return tuple(map(self.referee.tiles.__getitem__, kept.value)) if kept else ()

    def recall(self, memory: Memory) -> Any:
        """What a house rule has remembered, or else the memory's default."""
        kept = self.memory.get(memory.own_key)
        return deepcopy(kept.value if kept else memory.default)

    def place(self, place: Place | str) -> tuple[str, ...]:
        """The cells and lanes of a house rule's place, or of one that the town names."""
        return self.referee.places.spots(place)

    @property
    def question(self) -> Question | None:
        """What the player to move is being asked, unless they are simply taking their turn."""
        return self.referee.questions.get(self.phase)

    @property
    def mugger(self) -> str | None:
        """Whose mugging is being answered, if anyone's."""
        return (self.about or self.turn) if self.phase == "defend" else None

    @property
    def between_turns(self) -> bool:
        """Whether the question comes after a turn's last move, or before the next turn's start."""
        return bool(self.resume)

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
    def arrivals(self) -> tuple[str, ...]:
        """The players who are at home, in the order in which they got there."""
        if not self.referee.homes and self.referee.town.home not in self.pawns.values():
            return ()
        order = dict.fromkeys((*self.extra.get(ARRIVALS, ()), *self.players))
        return tuple(filter(self.at_home, order))

    @property
    def arrived(self) -> str | None:
        """The first player to have reached their home, if anyone has."""
        return next(iter(self.arrivals), None)

    # Playing on with no history, which is quicker than a Game.

    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the player to move may make."""
        return self.referee.legal_moves(self)

    def after(self, move: Move, rng: Chance) -> Position:
        """The position that a move leads to. The move must be one of ``legal_moves()``.

        Args:
            move: The move, which is not checked.
            rng: Where draws come from, such as a ``random.Random``.

        >>> from random import Random
        >>> from pensionati import Game
        >>> position, rng = Game(seed=7).entry.position, Random(0)
        >>> while moves := position.legal_moves():
        ...     position = position.after(rng.choice(moves), rng)
        >>> sorted(position.result.money)
        ['blue', 'green', 'red', 'yellow']
        """
        return self.referee.after(self, move, rng)

    @property
    def result(self) -> Result | None:
        """Who won and with how much, or None while the game goes on."""
        return self.referee.count(self) if self.phase == "over" else None

    def view(self, colour: str | None = None) -> View:
        """What a seat may know, by default the one to move. Its log is empty."""
        return self.referee.view(self, colour or self.to_move or self.turn)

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
        return plain | deepcopy(self.added_parts())

    def added_parts(self) -> dict[str, Any]:
        """The parts of the dict that only house rules bring. Each is left out when it is empty."""
        parts: dict[str, Any] = {
            "cash": {colour: self.cash[colour] for colour in self.players if colour in self.cash},
            "piles": {
                key: {"tiles": list(pile.value), "seen_by": pile.seen_by}
                for key, pile in sorted(self.piles.items())
            },
            "memory": {key: _plain(kept) for key, kept in sorted(self.memory.items())},
            "pending": [waiting._asdict() for waiting in self.pending],
        }
        parts = {name: part for name, part in parts.items() if part}
        if self.about is not None:
            parts["about"] = self.about
        if self.resume != RESUME_AFTER.get(self.phase, ""):
            parts["resume"] = self.resume
        if self.turns is not None:
            parts["turns"] = list(self.turns)
        return parts
