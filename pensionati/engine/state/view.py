"""What one seat may know."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pensionati.engine.history.events import EVERYONE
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
            ``phase``, ``lost`` and ``extra`` are as in a position.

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
            return tuple([tiles[id] for id in ids])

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

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves open to this seat. There are none unless it is to move."""
        return self._moves

    def sample(self, rng: Random) -> Game:
        """A game that looks the same from this seat, with the rest dealt at random."""
        from pensionati.engine.game import Game

        return Game.starting_at(self.guess(rng), rng.getrandbits(64))

    def guess(self, rng: Random) -> Position:
        """The position of a sample, for a search that needs no history."""
        return self._deal(rng.shuffle)

    @cached_property
    def stand_in(self) -> Position:
        """A position that looks the same from this seat, to put questions to the referee.

        Its hidden tiles are dealt in the order of their ids, so they mean nothing.
        """
        return self._deal(list.sort)

    def _hidden(self) -> list[int]:
        shown = (*self.hands.values(), *self.loots.values(), self.discard)
        known = {tile.id for tiles in shown for tile in tiles if isinstance(tile, Tile)}
        return [id for id in self.rules.referee.tiles if id not in known]

    def _deal(self, shuffle: Callable[[list[int]], None]) -> Position:
        hidden = self._hidden()
        shuffle(hidden)
        fronts = self.rules.referee.fronts
        piles: dict[Front, list[int]] = {}
        for id in hidden:
            piles.setdefault(fronts[id], []).append(id)
        # Places that show a front are filled first. Any tile will do for the others.
        street = {cell: piles[front].pop() for cell, front in self.street.items()}
        shown = {
            owner: [t.id if isinstance(t, Tile) else piles[t].pop() for t in hand if t]
            for owner, hand in self.hands.items()
        }
        rest = [id for pile in piles.values() for id in pile]
        shuffle(rest)

        def fill(ids: list[int], size: int) -> Ids:
            return tuple(sorted(ids + [rest.pop() for _ in range(size - len(ids))]))

        return Position(
            self.rules,
            players=self.players,
            street=street,
            pawns=dict(self.pawns),
            hands={owner: fill(ids, self.hand_sizes[owner]) for owner, ids in shown.items()},
            lost=dict(self.lost),
            loot={o: fill([t.id for t in loot if t], len(loot)) for o, loot in self.loots.items()},
            discard=tuple(tile.id for tile in self.discard),
            box=fill([], self.box_size),
            bag=fill([], self.bag_size),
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
