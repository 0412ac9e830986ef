"""The next position while it is being made. Every change goes through here and is recorded."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from pensionati.engine.checks import one_of, plain_data, sum_of_money
from pensionati.engine.moves.questions import DEFEND, Question
from pensionati.engine.state import in_steps, stores
from pensionati.engine.state.parts import EVERYONE, Kept, Memory, Pile
from pensionati.engine.state.position import Pending
from pensionati.engine.state.tiles import Tile
from pensionati.words import InputError, Text, Wording, in_every_language, quote

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.history.events import Record
    from pensionati.engine.state.position import Ids, Position

T = TypeVar("T")

_MOST_TURNS = 100


def _with(ids: Ids, id: int) -> Ids:
    more = [*ids]
    insort(more, id)
    return tuple(more)


class Draft:
    """What a move, or a house rule that reacts to one, can do. No method loses or makes a tile.

    ``position`` is the position so far, ``before`` the one that the move was made in, and
    ``who`` the player who made it. At the start and the end of a turn, it is whose turn that is.
    """

    __slots__ = ("asked", "before", "chance", "halted", "position", "records", "turn_over", "who")

    def __init__(self, before: Position, chance: Chance) -> None:
        self.before = before
        self.position = before.copy()
        self.who = before.to_move
        self.chance = chance
        self.records: list[Record] = []
        self.turn_over = False
        self.asked: tuple[Pending, ...] = ()

    def spend(self, tile: Tile | int, *, to_bag: bool = False) -> None:
        """The deciding player gives up a tile, in the open."""
        position = self.position
        if isinstance(tile, Tile):
            tile = tile.id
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
        if position.referee.follows_pawns:
            in_steps.follow(self, colour, cells, str(how))

    def halt(self, colour: str) -> None:
        """A pawn that is on its way stops on the square that it has just entered."""
        self.halted = colour
        self.asked = in_steps.cut_short(self.asked, colour)
        self.position.pending = in_steps.cut_short(self.position.pending, colour)

    def draw(self, colour: str, count: int = 1) -> None:
        """A player draws from the bag, whatever their limit, while there are tiles to draw."""
        position = self.position
        hand, bag = [*position.hands[colour]], [*position.bag]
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
        if short > 0 and position.referee.on_draw:
            in_steps.draw_by_rule(self, colour, short)
        elif short > 0:
            self.draw(colour, short)

    def lose(
        self,
        colour: str,
        *,
        to: str = "bag",
        for_good: bool = False,
        tile: Tile | int | None = None,
    ) -> None:
        """A player loses a tile, if they hold any, to the bag, the box or a rival's loot.

        It is a random one unless ``tile`` says which. With ``for_good`` their hand limit falls by
        one, as after a mugging.
        """
        position = self.position
        one_of(to, ("bag", "box", *position.players), "to")
        if for_good:
            position.lost = {**position.lost, colour: position.lost[colour] + 1}
        if not position.hands[colour]:
            return
        # A chosen tile is asked of chance too, as the only option, so that replays keep in step.
        tile = self.chance.choice(position.hands[colour] if tile is None else (self._id(tile),))
        self._take(colour, tile)
        if to == "bag":
            position.bag = _with(position.bag, tile)
        elif to == "box":
            position.box = _with(position.box, tile)
        else:
            position.loot = {**position.loot, to: _with(position.loot[to], tile)}
        self.records.append(("lost", colour, tile, (position.pawns[colour],), to))

    def put(self, tile: Tile | int, to: Pile | str, *, loot: bool = False) -> None:
        """Move a tile from wherever it is: to a pile, a colour's hand or loot, or a street cell.

        ``to`` may also be ``"bag"``, ``"discard"`` or ``"box"``. A tile that goes onto the street
        changes places with the one that was there.
        """
        self._transfer("put", self._id(tile), self._store(to, loot))

    def deal(self, to: Pile | str, count: int = 1, *, source: Pile | str = "bag") -> None:
        """As ``put``, for random tiles of the bag or of another source, while it has any."""
        position = self.position
        for _ in range(count):
            if source == "bag" and not position.bag and position.discard:
                position.bag, position.discard = position.discard, ()
                self.records.append(("reshuffled", None, None, (), None))
            key = source.own_key if isinstance(source, Pile) else self._store(source, False)
            if ids := stores.tiles_in(position, key):
                self._transfer("dealt", self.chance.choice(ids), self._store(to, False))

    def show(self, tiles: Iterable[Tile | int], to: str | None = None) -> None:
        """Let one colour see both sides of some tiles, or by default let everyone."""
        position = self.position
        seat = EVERYONE if to is None else one_of(to, position.players, "to")
        for id in map(self._id, tiles):
            store = stores.store_of(position, id)
            if {seat, EVERYONE}.isdisjoint(stores.seats_seeing(position, store)):
                detail = {
                    "from": store,
                    "seen_by": [seat],
                    "labels": stores.labels(position, store),
                }
                self.records.append(("shown", to, id, (), detail))

    def pay(self, colour: str, amount: int) -> None:
        """A player is given money, which is theirs at the count and which every seat sees."""
        position = self.position
        one_of(colour, position.players, "colour")
        if amount := sum_of_money(amount):
            cash = {**position.cash, colour: sum_of_money(position.cash.get(colour, 0) + amount)}
            position.cash = {owner: sum for owner, sum in cash.items() if sum}
            self.records.append(("paid", colour, None, (), amount))

    def charge(self, colour: str, amount: int) -> None:
        """A player gives money up. They may run into debt, which comes off at the count."""
        self.pay(colour, -sum_of_money(amount))

    def ask(self, colour: str, question: Question, about: object = None) -> None:
        """A player must answer a question before the game goes on. Several are asked in order.

        ``about`` is plain data for the answer to read as ``position.about``. Every seat sees it.
        """
        position = self.position
        if not isinstance(question, Question) or question.name not in position.referee.questions:
            raise InputError(Text("question.unknown", value=quote(question)))
        who = one_of(colour, position.players, "colour")
        self.asked += (Pending(question.name, who, plain_data(about, "about")),)

    def set_turns(self, colours: Iterable[str]) -> None:
        """Say who is still to play in this round, in order. A colour may be left out or
        repeated."""
        turns = tuple(one_of(colour, self.position.players, "set_turns") for colour in colours)
        if len(turns) > _MOST_TURNS:
            raise InputError(Text("draft.too_many_turns", limit=_MOST_TURNS))
        self.position.turns = turns

    def attack(self, victim: str, via: str | None = None) -> None:
        """The deciding player mugs another, who must answer next."""
        position = self.position
        square = position.pawns[victim]
        self.ask(victim, DEFEND, None if self.who == position.turn else self.who)
        # Rules that react to the move see the mugging as begun.
        position.phase, position.to_move = DEFEND.name, victim
        cells = (square, via) if via else (square,)
        self.records.append(("attacked", self.who, None, cells, victim))

    def parry(self) -> None:
        """The deciding player beats off the mugging."""
        square, mugger = self.position.pawns[self.who], self.before.mugger or self.position.turn
        self.records.append(("parried", self.who, None, (square,), mugger))

    def end_turn(self) -> None:
        """The turn ends after this move, however many tiles were used."""
        self.turn_over = True

    def roll(self, outcomes: Sequence[T], *, into: Memory | None = None) -> T:
        """A random choice that repeats with the game's seed.

        It is made in the open, unless it goes ``into`` a memory that some seats cannot see.
        """
        outcome = self.chance.choice(outcomes)
        plain = plain_data(outcome, "roll")
        if into is None or into.seat == EVERYONE:
            self.records.append(("rolled", None, None, (), plain))
        else:
            secret = {"outcome": plain, "seen_by": [into.seat]}
            self.records.append(("rolled_secretly", None, None, (), secret))
        if into is not None:
            self.remember(into, outcome, among=outcomes)
        return outcome

    def remember(self, key: Memory | str, value: object, *, among: Iterable[object] = ()) -> None:
        """Keep plain data in a memory of the rule's, or under a word in ``position.extra``.

        None forgets. ``among`` has the values that a secret is known to be one of: the bots of
        other seats take it to be any of those, or with none, to be the memory's default.
        """
        position = self.position
        if not isinstance(key, Memory):
            extra = {name: kept for name, kept in position.extra.items() if name != key}
            if value is not None:
                extra[str(key)] = plain_data(value, f"extra[{key!r}]")
            position.extra = extra
            return
        position.memory = {
            name: kept for name, kept in position.memory.items() if name != key.own_key
        }
        if value is not None:
            known = () if key.seat == EVERYONE else [plain_data(x, "among") for x in among]
            position.memory[key.own_key] = Kept(plain_data(value, key.name), key.seat, tuple(known))

    def share_out(self, memory: Memory, values: Sequence[object]) -> None:
        """Shuffle some values as a pack of cards, and deal one into each player's own memory."""
        position = self.position
        pack = [plain_data(value, "values") for value in values]
        if len(pack) < len(position.players) or None in pack:
            raise InputError(Text("draft.small_pack", count=len(position.players)))
        left = list(pack)
        for own in map(memory.__getitem__, position.players):
            left.remove(self.roll(left, into=own))
            kept = position.memory[own.key]
            position.memory[own.key] = kept._replace(among=tuple(pack), shared=True)

    def reveal(self, memory: Memory, to: str | None = None) -> None:
        """Tell one colour what a memory holds, or by default lay it open to everyone."""
        position = self.position
        value = Text("question.player", who=position.recall(memory))
        self.note(Text("told.revealed", memory=memory.title, value=value), to=to)
        if to is None and (kept := position.memory.get(memory.key)):
            position.memory = {**position.memory, memory.key: kept._replace(seen_by=EVERYONE)}

    def note(self, words: Wording, *, to: str | None = None) -> None:
        """Add a sentence to what history says of this move, for every seat or only for one."""
        seat = to and one_of(to, self.position.players, "to")
        self.records.append(("note", seat, None, (), in_every_language(words)))

    def _id(self, tile: Tile | int) -> int:
        id = tile.id if isinstance(tile, Tile) else tile
        if type(id) is not int or id not in self.position.referee.tiles:
            raise InputError(Text("draft.no_such_tile", value=quote(tile)))
        return id

    def _store(self, to: Pile | str, loot: bool) -> str:
        position = self.position
        if isinstance(to, Pile):
            ids = stores.tiles_in(position, to.own_key)
            position.piles = {**position.piles, to.key: Kept(ids, to.seat)}
            return to.key
        if loot:
            return stores.LOOT + one_of(to, position.players, "to")
        known = (*position.players, *stores.SHARED)
        return to if isinstance(to, str) and to in position.street else one_of(to, known, "to")

    def _transfer(self, kind: str, tile: int, target: str) -> None:
        position = self.position
        source = stores.store_of(position, tile)
        if source not in position.street:
            self.records += stores.transfer(position, kind, tile, source, target)
        elif target not in position.street:
            raise InputError(Text("draft.leaves_a_gap", cell=source))
        elif source != target:
            self.shift((source, target))

    def _take(self, colour: str, tile: int) -> None:
        position = self.position
        hand = [*position.hands[colour]]
        try:
            hand.remove(tile)
        except ValueError:
            raise InputError(Text("draft.not_held", who=colour, id=quote(tile))) from None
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
