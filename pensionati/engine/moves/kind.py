"""A move, and the unit that lists, applies, describes and explains one kind of move."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.engine.docstrings import own_docstring
from pensionati.engine.state.tiles import name_tile
from pensionati.words import Text, Wording

if TYPE_CHECKING:
    from pensionati.engine.history.events import Event
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position
    from pensionati.engine.state.tiles import Tile

ANY_TILE = "*"
LABELLED_NAME = "_labelled_name"
"""On a kind whose rule declares an Action of its name: that name, with the label and the icon."""


class Move(NamedTuple):
    """One decision. ``str(move)`` is its notation.

    >>> str(Move("push", (12,), ("d1", "down")))
    'push #12 d1 down'
    """

    kind: str
    tiles: tuple[int, ...] = ()
    """The ids of the tiles that it uses."""
    words: tuple[str, ...] = ()
    """The rest of its notation: cells, a direction or a colour."""

    def __str__(self) -> str:
        return " ".join((self.kind, *(f"#{tile}" for tile in self.tiles), *self.words))

    def __repr__(self) -> str:
        return f"<{self}>"


class Refusal(NamedTuple):
    """Why a move is not allowed, and the cells to point at."""

    text: Text
    cells: tuple[str, ...] = ()


def refuse(key: str, /, *cells: str, **values: object) -> Refusal:
    return Refusal(Text(key, **values), cells)


class Pick(NamedTuple):
    """One thing that the player chooses on the way to a move, and how the table asks for it.

    >>> Pick("cell", "the bank").what
    'cell'
    """

    what: str
    """``tile``, ``cell``, ``lane`` (written as a cell and a direction) or ``player``."""
    prompt: Wording | None = None


class Deed(NamedTuple):
    """A decision as one onlooker saw it: all that a sentence about it may use."""

    who: str
    words: tuple[str, ...]
    events: tuple[Event, ...]

    def first(self, kind: str) -> Event:
        return next(event for event in self.events if event.kind == kind)

    @property
    def paid(self) -> list[Text]:
        """The names of the tiles spent."""
        return [name_tile(event.tile) for event in self.events if event.kind == "spent"]


class MoveKind:
    """Subclass this for a new kind of move. Only ``name``, ``moves`` and ``apply`` are needed.

    >>> class Rest(MoveKind):
    ...     name, picks = "rest", ()
    ...
    ...     def moves(self, position, tile):
    ...         return [self.move()]
    ...
    ...     def apply(self, draft, move):
    ...         draft.end_turn()
    >>> Rest().move()
    <rest>
    """

    name = ""
    """The first word of its notation."""
    phase = "act"
    """When it is offered: on one's turn, to ``defend`` or ``alight``, or as one more answer to a
    question of its rule's, by that question's name."""
    picks: tuple[Pick | str, ...] = ("tile", "cell")
    """What the player chooses, tiles first, in the order of the notation."""
    moves_pawn: bool | None = None
    """True if it takes the pawn to the cell that its notation ends with, and False if it leaves
    a pawn on foot where it is. With None, paths and bots play each move out to see."""
    shifts_traffic: bool | None = None
    """Whether it can move the tiles on the street. With None, it is taken that it may."""
    house_rule: Any
    """The rule that brought it, for its parameters, piles and memories."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # What a base class says of its own ``apply`` need not hold for another.
        for fact in ("moves_pawn", "shifts_traffic"):
            if "apply" in vars(cls) and fact not in vars(cls):
                setattr(cls, fact, None)

    def action(self, rules: Rules) -> str | None:
        """The action on the first tile that it uses, ANY_TILE, or None if it uses no tile."""
        return self.name if self.form(rules) and self.form(rules)[0].what == "tile" else None

    def form(self, rules: Rules) -> tuple[Pick, ...]:
        return tuple(Pick(pick) if isinstance(pick, str) else pick for pick in self.picks)

    def moves(self, position: Position, tile: int) -> Iterable[Move]:
        """The moves that begin with this tile of ``position.to_move``'s hand.

        A kind that uses no tile is asked once, with -1.
        """
        if type(self).moves_of is MoveKind.moves_of:
            raise NotImplementedError("a kind of move must say which moves there are")
        return self.moves_of(position, (tile,))

    def moves_of(self, position: Position, hand: tuple[int, ...]) -> Iterable[Move]:
        """The moves of a whole hand at once, for a kind that takes any tile."""
        return [move for tile in hand for move in self.moves(position, tile)]

    def move(self, tile: int | Iterable[int] = (), *words: str) -> Move:
        """A move of this kind, from its tile or tiles and the rest of its notation."""
        tiles = tuple(tile) if isinstance(tile, Iterable) else (tile,)
        return Move(self.name, tuple(id for id in tiles if id >= 0), words)

    def way_of(self, position: Position, move: Move) -> Iterable[str]:
        """The cells that a move on offer takes the pawn along, both ends included."""
        return (position.pawns[position.to_move], move.words[-1]) if self.moves_pawn else ()

    def spend(self, draft: Draft, move: Move) -> None:
        """Take the move's tiles from the hand. This comes before ``apply``."""
        for tile in move.tiles:
            draft.spend(tile)

    def apply(self, draft: Draft, move: Move) -> None:
        """Do what the move does, through the draft. Its tiles are already spent."""
        raise NotImplementedError("a kind of move must say what it does")

    def why_not(self, position: Position, move: Move) -> Refusal | Wording | None:
        """Why a move is not among ``moves``.

        The tiles are known to be in hand, and the words to be real cells and players. The move
        may be half made: then judge the words so far, and return None if they will do.
        """
        return None

    def suits(self, position: Position, tile: Tile, words: tuple[str, ...]) -> bool:
        """Whether someone who picked these meant this kind, when several take the same tile."""
        return tile.action == self.name

    def describe(self, deed: Deed) -> Wording:
        """A sentence for history."""
        went = [event for event in deed.events if event.kind == "went" and event.who == deed.who]
        name = getattr(self, LABELLED_NAME, self.name)
        spent = [event.tile for event in deed.events if event.kind == "spent"]
        played: object = deed.paid or [name]
        if spent and getattr(spent[0], "action", None) != self.name:
            played = [Text("move.with", kind=name, paid=deed.paid)]
        if went:
            start, to = went[0].cells[0], went[-1].cells[-1]
            return Text("move.did_and_went", who=deed.who, played=played, start=start, to=to)
        key = "move.did_at" if deed.words else "move.did"
        return Text(key, who=deed.who, played=played, words=deed.words)

    def explain(self, rules: Rules) -> Wording:
        """What this kind of move does under these rules, in a short paragraph."""
        return " ".join(own_docstring(type(self)).split())
