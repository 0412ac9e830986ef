"""What one seat may know."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import chain
from typing import TYPE_CHECKING, Any

from pensionati.engine.memo import once
from pensionati.engine.state import stores
from pensionati.engine.state.parts import EVERYONE, NOBODY, Kept, Memory, Pile
from pensionati.engine.state.position import Ids, Position
from pensionati.engine.state.tiles import Front, Tile

if TYPE_CHECKING:
    from random import Random

    from pensionati.engine.game import Game
    from pensionati.engine.history.entries import Seen
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.state.result import Result


def _in_order(front: Front) -> tuple[str, str]:
    return front.vehicle, front.colour or ""


def hand_as_seen(
    position: Position, owner: str, seat: str | None
) -> tuple[Tile | Front | None, ...]:
    """A hand as a seat, a bystander (None) or EVERYONE sees it. A hidden tile is None."""
    ids, shown = position.hands[owner], position.rules.hands_visible
    if seat in (owner, EVERYONE) or position.phase == "over" or shown == "all":
        return position.hand(owner)
    if shown == "vehicles":
        # Sorted afresh: the order of the ids would say something about the backs.
        return tuple(sorted((position.referee.fronts[id] for id in ids), key=_in_order))
    return (None,) * len(ids)


def pile_as_seen(position: Position, key: str, seat: str | None) -> tuple[Tile | None, ...]:
    """A house rule's pile, as ``hand_as_seen`` gives a hand."""
    pile = position.piles[key]
    if pile.shows_to(seat) or (position.phase == "over" and _is_counted(position, key)):
        return tuple([position.referee.tiles[id] for id in pile.value])
    return (None,) * len(pile.value)


def _is_counted(position: Position, key: str) -> bool:
    pile = position.referee.part(key)
    return position.piles[key].seen_by != NOBODY or (isinstance(pile, Pile) and pile.counts)


def memory_as_seen(position: Position, seat: str | None) -> dict[str, Kept]:
    """What house rules remember, as a seat knows it.

    A secret that is known to be one of some values has None for its own. Any other is left out.
    """
    over = position.phase == "over"
    return {
        key: deepcopy(kept if shown else kept._replace(value=None))
        for key, kept in sorted(position.memory.items())
        if (shown := kept.shows_to(seat) or (over and kept.seen_by != NOBODY)) or kept.among
    }


def _guessed(seen: dict[str, Kept], shuffle: Callable[[list[int]], None]) -> dict[str, Kept]:
    """Memories with a value for each secret. No card of a pack that was shared out goes twice."""
    memory = deepcopy(seen)
    for key, kept in memory.items():
        if kept.value is None:
            left, pack = list(kept.among), key.rpartition(".")[0]
            for other, held in memory.items() if kept.shared else ():
                if held.shared and other.rpartition(".")[0] == pack and held.value in left:
                    left.remove(held.value)
            order = list(range(len(left or kept.among)))
            shuffle(order)
            memory[key] = kept._replace(value=(left or kept.among)[order[0]])
    return memory


def _revealed(seen: Sequence[Any], tiles: Sequence[Tile]) -> tuple[Any, ...]:
    """A hand or a pile as it was seen, with some of its hidden tiles turned over."""
    rest = list(seen)
    for tile in tiles:
        rest.remove(tile.front if tile.front in rest else None)
    return (*tiles, *rest)


class View:
    """One seat's knowledge, copied out of a game. It holds nothing that leads back to it.

    When the game is over every hand and all loot are shown, as they are at the count.

    Attributes:
        colour: Whose view it is.
        hand: The seat's own tiles, with both sides.
        hands: Each hand as this seat sees it: tiles, fronts, or None for each hidden tile.
        hand_sizes: How many tiles each player holds. ``hand_limits`` has how many they may.
        pawns: The cell of each pawn.
        street: The front of the tile on each street cell.
        bag_size: How many tiles are in the bag. ``discard`` has the tiles of the discard pile.
        log: Each entry of history, as this seat saw it at the time.
        to_move: Who decides now. ``rules``, ``players``, ``round``, ``turn``, ``tiles_used``,
            ``phase``, ``lost``, ``cash``, ``about`` and ``extra`` are as in a position.
        piles: Each pile of a house rule that has tiles, by its key, with None for a hidden tile.

    >>> from pensionati import Game
    >>> view = Game(seed=7).view("red")
    >>> len(view.hand), view.hands["blue"][0]
    (5, None)
    """

    def __init__(
        self,
        position: Position,
        colour: str,
        moves: tuple[Move, ...],
        log: tuple[Seen, ...],
        result: Result | None,
    ) -> None:
        rules, tiles, players = position.rules, position.referee.tiles, position.players
        fronts, over = position.referee.fronts, position.phase == "over"

        def whole(ids: Ids) -> tuple[Tile, ...]:
            return tuple(map(tiles.__getitem__, ids)) if ids else ()

        self.colour = colour
        self.rules = rules
        self.players = players
        self.hand = whole(position.hands.get(colour, ()))
        self.loot = whole(position.loot.get(colour, ()))
        self.hands = {owner: hand_as_seen(position, owner, colour) for owner in players}
        self.loots: dict[str, tuple[Tile | None, ...]] = {
            owner: whole(ids) if owner == colour or over else (None,) * len(ids)
            for owner, ids in position.loot.items()
        }
        self.hand_sizes = {owner: len(position.hands[owner]) for owner in players}
        self.hand_limits = {owner: position.hand_limit(owner) for owner in players}
        self.lost = dict(position.lost)
        self.pawns = dict(position.pawns)
        self.street = {cell: fronts[id] for cell, id in position.street.items()}
        self.bag_size = len(position.bag)
        self.box_size = len(position.box)
        self.discard = whole(position.discard)
        self.round = position.round
        self.turn = position.turn
        self.tiles_used = position.tiles_used
        self.phase = position.phase
        self.to_move = position.to_move or None
        self.extra: dict[str, Any] = deepcopy(position.extra) if position.extra else {}
        self.result = deepcopy(result) if result else None
        self.log = log
        self._moves = moves
        self.cash = dict(position.cash)
        self.piles = {key: pile_as_seen(position, key, colour) for key in sorted(position.piles)}
        self.memory = memory_as_seen(position, colour) if position.memory else {}
        self.about = None if position.about is None else deepcopy(position.about)
        self._flow = (
            position.pending and deepcopy(position.pending),
            position.resume,
            position.turns,
        )
        self._pile_seats = {key: pile.seen_by for key, pile in position.piles.items()}
        self._on_offer: dict[str, list[int]] = {}
        """By store, the hidden tiles that this seat is shown because it is asked to choose one."""
        if position.phase != "act" and moves:
            self._show_options(position)

    def _show_options(self, position: Position) -> None:
        for id in sorted({id for move in self._moves for id in move.tiles}):
            store = stores.store_of(position, id)
            if {self.colour, EVERYONE}.isdisjoint(stores.seats_seeing(position, store)):
                self._on_offer.setdefault(store, []).append(id)
        for store, ids in self._on_offer.items():
            owner = store.removeprefix(stores.LOOT)
            table: dict[str, Any] = self.hands if owner == store else self.loots
            table = self.piles if store in self.piles else table
            if owner in table:
                table[owner] = _revealed(table[owner], [position.referee.tiles[id] for id in ids])

    def pile(self, pile: Pile) -> tuple[Tile | None, ...]:
        """A house rule's pile, with None for each tile that this seat cannot see."""
        return self.piles.get(pile.own_key, ())

    def recall(self, memory: Memory) -> Any:
        """What a house rule remembers. None, if it is kept from this seat."""
        if memory.own_key in self.memory:
            return deepcopy(self.memory[memory.key].value)
        return deepcopy(memory.default) if memory.seat in (EVERYONE, self.colour) else None

    def goal(self, colour: str) -> str:
        """Where a player is heading, as far as this seat knows: their home, if it is a secret."""
        position, referee = self.stand_in, self.rules.referee
        for rule, ask in referee.goals:
            secrets = (
                it for it in referee.parts if isinstance(it, Memory) and it.rule == rule.name
            )
            kept_from_me = {NOBODY} if colour == self.colour else {NOBODY, "owner"}
            is_open = self.phase == "over" or all(it.seen_by not in kept_from_me for it in secrets)
            if is_open and (square := ask(position, colour)):
                return str(square)
        return position.home(colour)

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves open to this seat. There are none unless it is to move."""
        return self._moves

    def sample(self, rng: Random) -> Game:
        """A game that looks the same from this seat, with the rest dealt at random."""
        from pensionati.engine.game import Game

        return Game.starting_at(self.guess(rng), rng.getrandbits(64))

    def guess(self, rng: Random) -> Position:
        """The position of a sample, for a search that needs no history."""
        known, fronts = self._known_tiles(), self.rules.referee.fronts
        hidden = [id for id in fronts if id not in known]
        rng.shuffle(hidden)
        piles: defaultdict[Front, list[int]] = defaultdict(list)
        for id in hidden:
            piles[fronts[id]].append(id)
        return self._deal(piles, rng.shuffle)

    @once
    def stand_in(self) -> Position:
        """A position that looks the same from this seat, to put questions to the referee.

        Its hidden tiles are dealt in the order of their ids, so they mean nothing.
        """
        referee = self.rules.referee
        piles = {front: ids.copy() for front, ids in referee.by_front.items()}
        for id in self._known_tiles():
            piles[referee.fronts[id]].remove(id)
        return self._deal(piles, list.sort)

    def _known_tiles(self) -> set[int]:
        shown = (*self.hands.values(), *self.loots.values(), *self.piles.values(), self.discard)
        known = {tile.id for tiles in shown for tile in tiles if isinstance(tile, Tile)}
        known.update(*self._on_offer.values())
        return known

    def _deal(
        self, piles: dict[Front, list[int]], shuffle: Callable[[list[int]], None]
    ) -> Position:
        """``piles`` has the hidden tiles by their fronts."""
        # Places that show a front are filled first. Any tile will do for the others.
        offered = self._on_offer
        street = {
            cell: offered[cell][0] if cell in offered else piles[front].pop()
            for cell, front in self.street.items()
        }
        shown = {
            owner: [t.id if isinstance(t, Tile) else piles[t].pop() for t in hand if t]
            if any(hand)
            else []
            for owner, hand in self.hands.items()
        }
        rest = list(chain.from_iterable(piles.values()))
        shuffle(rest)

        def fill(ids: list[int], size: int) -> Ids:
            if (short := size - len(ids)) > 0:
                ids = ids + rest[-short:]
                del rest[-short:]
            return tuple(sorted(ids))

        return Position(
            self.rules,
            players=self.players,
            street=street,
            pawns=dict(self.pawns),
            hands={owner: fill(ids, self.hand_sizes[owner]) for owner, ids in shown.items()},
            lost=dict(self.lost),
            loot={
                owner: fill([t.id for t in loot if t], len(loot)) if loot else ()
                for owner, loot in self.loots.items()
            },
            discard=tuple([tile.id for tile in self.discard]),
            box=fill(offered.get("box", []), self.box_size),
            bag=fill(offered.get("bag", []), self.bag_size),
            piles={
                key: Kept(fill([t.id for t in pile if t], len(pile)), self._pile_seats[key])
                for key, pile in self.piles.items()
            },
            memory=_guessed(self.memory, shuffle) if self.memory else {},
            cash=dict(self.cash),
            about=self.about,
            pending=self._flow[0],
            resume=self._flow[1],
            turns=self._flow[2],
            round=self.round,
            turn=self.turn,
            tiles_used=self.tiles_used,
            phase=self.phase,
            to_move=self.to_move or "",
            extra=deepcopy(self.extra) if self.extra else {},
        )

    def _known(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "stand_in"}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._known() == other._known()

    def __repr__(self) -> str:
        return f"<View for {self.colour}, round {self.round}>"
