"""The next position while it is being made. Every change goes through here and is recorded."""

from __future__ import annotations

from bisect import insort
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from pensionati.engine.checks import one_of, plain_data
from pensionati.words import LANGUAGES, InputError, Text, Wording, as_text, quote

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.history.events import Record
    from pensionati.engine.state.position import Ids, Position

T = TypeVar("T")


def _with(ids: Ids, id: int) -> Ids:
    more = list(ids)
    insort(more, id)
    return tuple(more)


class Draft:
    """What a move, or a house rule that reacts to one, can do. No method loses or makes a tile.

    ``position`` is the position so far, ``before`` the one that the move was made in, and
    ``who`` the player who made it.
    """

    __slots__ = ("before", "chance", "position", "records", "turn_over", "who")

    def __init__(self, before: Position, chance: Chance) -> None:
        self.before = before
        self.position = before.copy()
        self.who = before.to_move
        self.chance = chance
        self.records: list[Record] = []
        self.turn_over = False

    def spend(self, tile: int, *, to_bag: bool = False) -> None:
        """The deciding player gives up a tile, in the open."""
        position = self.position
        self._take(self.who, tile)
        if to_bag or position.rules.spent_tiles == "bag":
            position.bag = _with(position.bag, tile)
        else:
            position.discard = _with(position.discard, tile)
        self.records.append(("spent", self.who, tile, (), None))

    def push(self, tile: int, lane: tuple[str, ...]) -> None:
        """The deciding player slides a tile in at the lane's first cell. The last is bagged."""
        position = self.position
        self._take(self.who, tile)
        self.records.append(("pushed", self.who, tile, lane, None))
        fallen = self._shift(lane, tile)
        position.bag = _with(position.bag, fallen)
        self.records.append(("fell", None, fallen, lane[-1:], None))

    def shift(self, cells: Sequence[str]) -> None:
        """Each street tile moves to the next of these cells and the last to the first.

        Riders go with their tiles. With two cells it is a swap.
        """
        cells = tuple(cells)
        if len(set(cells)) < len(cells):
            raise InputError(Text("draft.cell_twice", cells=cells))
        self.records.append(("shifted", None, None, cells, None))
        self._shift(cells, self.position.street[cells[-1]])

    def go(self, colour: str, way: str | Sequence[str], how: str = "walk") -> None:
        """Move a pawn to a cell, or along a list of cells that ends where it stops."""
        position = self.position
        start = position.pawns[colour]
        cells = (way,) if isinstance(way, str) else tuple(way)
        if cells[0] != start:
            cells = (start, *cells)
        for cell in cells:
            if cell not in position.referee.town.kind:
                raise InputError(Text("draft.no_such_cell", cell=quote(cell)))
        position.pawns = {**position.pawns, colour: cells[-1]}
        self.records.append(("went", colour, None, cells, str(how)))

    def draw(self, colour: str, count: int = 1) -> None:
        """A player draws from the bag, whatever their limit, while there are tiles to draw."""
        position = self.position
        hand = list(position.hands[colour])
        bag = list(position.bag)
        for _ in range(count):
            if not bag:
                if not position.discard:
                    break
                bag, position.discard = list(position.discard), ()
                self.records.append(("reshuffled", None, None, (), None))
            tile = self.chance.choice(bag)
            bag.remove(tile)
            hand.append(tile)
            self.records.append(("drew", colour, tile, (), None))
        hand.sort()
        position.bag = tuple(bag)
        position.hands = hands = position.hands.copy()
        hands[colour] = tuple(hand)

    def refill(self, colour: str) -> None:
        """A player draws up to their hand limit."""
        position = self.position
        short = position.hand_limit(colour) - len(position.hands[colour])
        if short > 0:
            self.draw(colour, short)

    def lose(self, colour: str, *, to: str = "bag", for_good: bool = False) -> None:
        """A player loses a random tile, if they hold any, to the bag, the box or a rival's loot.

        With ``for_good`` their hand limit falls by one, as after a mugging.
        """
        position = self.position
        one_of(to, ("bag", "box", *position.players), "to")
        if for_good:
            position.lost = {**position.lost, colour: position.lost[colour] + 1}
        if not position.hands[colour]:
            return
        tile = self.chance.choice(position.hands[colour])
        self._take(colour, tile)
        if to == "bag":
            position.bag = _with(position.bag, tile)
        elif to == "box":
            position.box = _with(position.box, tile)
        else:
            position.loot = {**position.loot, to: _with(position.loot[to], tile)}
        self.records.append(("lost", colour, tile, (position.pawns[colour],), to))

    def attack(self, victim: str, via: str | None = None) -> None:
        """The deciding player mugs another, who must answer next."""
        position = self.position
        square = position.pawns[victim]
        position.phase, position.to_move = "defend", victim
        cells = (square, via) if via else (square,)
        self.records.append(("attacked", self.who, None, cells, victim))

    def parry(self) -> None:
        """The deciding player beats off the mugging."""
        square = self.position.pawns[self.who]
        self.records.append(("parried", self.who, None, (square,), self.position.turn))

    def end_turn(self) -> None:
        """The turn ends after this move, however many tiles were used."""
        self.turn_over = True

    def roll(self, outcomes: Sequence[T]) -> T:
        """A random choice, made in the open, that repeats with the game's seed."""
        outcome = self.chance.choice(outcomes)
        self.records.append(("rolled", None, None, (), plain_data(outcome, "roll")))
        return outcome

    def remember(self, key: str, value: object) -> None:
        """Keep plain data in ``position.extra``, where every seat can see it. None forgets."""
        extra = {name: kept for name, kept in self.position.extra.items() if name != key}
        if value is not None:
            extra[str(key)] = plain_data(value, f"extra[{key!r}]")
        self.position.extra = extra

    def note(self, words: Wording) -> None:
        """Add a sentence, which every seat reads, to what history says of this move."""
        text = as_text(words)
        self.records.append(("note", None, None, (), {x: text.render(x) for x in LANGUAGES}))

    def _take(self, colour: str, tile: int) -> None:
        position = self.position
        hand = list(position.hands[colour])
        hand.remove(tile)
        position.hands = hands = position.hands.copy()
        hands[colour] = tuple(hand)

    def _shift(self, cells: tuple[str, ...], tile: int) -> int:
        """Put a tile on the first cell, move the rest along, and return the one left over."""
        position = self.position
        position.street = street = position.street.copy()
        for cell in cells:
            street[cell], tile = tile, street[cell]
        if not position.referee.streets.isdisjoint(position.pawns.values()):
            self._carry(cells)
        return tile

    def _carry(self, cells: tuple[str, ...]) -> None:
        position = self.position
        for colour, cell in position.pawns.items():
            if cell in cells and len(cells) > 1:
                to = cells[(cells.index(cell) + 1) % len(cells)]
                position.pawns = {**position.pawns, colour: to}
                self.records.append(("carried", colour, None, (cell, to), None))
