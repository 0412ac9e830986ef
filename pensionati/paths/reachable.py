"""Everywhere that the player to move can get to in this turn, by trying the engine's moves."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

import networkx as nx

from pensionati.engine.lookahead.outcomes import outcomes
from pensionati.engine.lookahead.turns import goes_on, legal_with, sure_moves
from pensionati.engine.moves.kind import ANY_TILE, Move
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.view import View
from pensionati.paths.source import Source, position_of

MAX_TILES = 2
MAX_MOVES = 4
"""Only a house rule's moves that use no tile can make a plan longer than its tiles."""


def reach(source: Source) -> dict[str, list[Move]]:
    """Everywhere else that the player to move can get to in this turn, and how.

    Each cell has a shortest list of moves, the cheapest in money among those. It may begin with
    a push or a police swap, and uses two tiles at most. No plan counts on a tile yet to be
    drawn, a lucky roll or the answer to a mugging. The result is empty unless the phase is
    ``act``, and for the view of a seat that is not to move.

    Args:
        source: A game, or one seat's view of it.

    >>> from pensionati import Game
    >>> game = Game(seed=7)
    >>> _ = game.stage(to_move="red", hands={"red": [1]})
    >>> reach(game)["c2"]
    [<walk #1 c2>]
    """
    position = position_of(source)
    if isinstance(source, View) and source.colour != source.to_move:
        return {}
    return reach_from(position)


def reach_from(position: Position) -> dict[str, list[Move]]:
    """``reach``, for a search that holds a bare position."""
    if position.phase != "act" or position.referee.missing:
        return {}
    return _ReachSearch(position).run()


def cost(rules: Rules, moves: Iterable[Move]) -> int:
    """The money on the tiles that some moves take from the hand, pushed ones included."""
    return sum(rules.deck[tile].money for move in moves for tile in move.tiles)


class _Way(NamedTuple):
    moves: tuple[Move, ...]
    positions: list[Position]
    """Where the moves lead: one position, unless a house rule brings in chance."""
    held: frozenset[int]
    """The tiles of the first hand that are still unused."""
    room: int
    money: int


class _ReachSearch:
    """Breadth first, so that the first plans to get anywhere are the shortest."""

    def __init__(self, start: Position) -> None:
        self.start, self.who = start, start.to_move
        self.referee = referee = start.referee
        # What a kind says of itself does not hold for a house rule's reaction to it.
        self.standing = frozenset() if referee.after_move else referee.standing
        self.going = frozenset() if referee.after_move else referee.going
        self.kinds = [
            (kind, kind.action(start.rules), referee.tiles_needed(kind))
            for kind in referee.kinds.values()
            if kind.phase == "act"
        ]
        moving = (needs for kind, _, needs in self.kinds if kind.name not in self.standing)
        self.least = min(moving, default=0)
        """The fewest tiles with which the pawn might be moved."""
        self.near = _traffic_that_matters(start)
        self.best: dict[str, tuple[int, int, tuple[Move, ...]]] = {}

    def run(self) -> dict[str, list[Move]]:
        start = self.start
        hand = frozenset(start.hands[self.who])
        plans = [_Way((), [start], hand, min(start.room(), MAX_TILES), 0)]
        seen: set[Hashable] = set()
        while plans:
            longer = []
            for plan in plans:
                for following in self._extend(plan):
                    key = self._key(following)
                    if key not in seen:
                        seen.add(key)
                        longer.append(following)
            plans = longer
        here, best = start.pawns[self.who], self.best
        return {c: list(best[c][2]) for c in self.referee.town.kind if c in best and c != here}

    def _extend(self, plan: _Way) -> Iterator[_Way]:
        """Note where each next move leads, and give the plans that may go on from there."""
        tiles, length = self.referee.tiles, len(plan.moves) + 1
        listings = (self._legal(position, plan.room) for position in plan.positions)
        for move in sure_moves(listings, plan.held):
            room, money = plan.room - len(move.tiles), plan.money
            if room < 0:
                continue
            for tile in move.tiles:
                money += tiles[tile].money
            last = room < self.least or length == MAX_MOVES
            if last and move.kind in self.going:
                self._note(move.words[-1], money, plan, move)
                continue
            tried = [outcomes(position, move) for position in plan.positions]
            if not all(tried):
                continue
            drafts = [draft for some in tried for draft in some]
            ends = {draft.position.pawns[self.who] for draft in drafts}
            if len(ends) == 1:
                self._note(ends.pop(), money, plan, move)
            if not last and all(map(goes_on, drafts)):
                positions = [draft.position for draft in drafts]
                held = plan.held.difference(move.tiles)
                yield _Way((*plan.moves, move), positions, held, room, money)

    def _note(self, cell: str, money: int, plan: _Way, move: Move) -> None:
        known, length = self.best.get(cell), len(plan.moves) + 1
        if known is None or (length == known[0] and money < known[1]):
            self.best[cell] = length, money, (*plan.moves, move)

    def _legal(self, position: Position, room: int) -> list[Move]:
        """The legal moves, without those that the kinds' own facts show to lead nowhere."""
        referee = self.referee
        if "end" not in self.standing:
            # Even the ending of a turn that has no other move might now shift the pawn.
            return list(referee.legal_moves(position))
        on_foot = position.pawns[self.who] not in position.street
        hand = position.hand(self.who)
        moves: list[Move] = []
        for kind, action, needs in self.kinds:
            idle = on_foot and kind.name in self.standing
            if needs > room or (idle and room - needs < self.least):
                continue
            tiles = [tile.id for tile in hand if action in (tile.action, ANY_TILE)]
            for tile in [-1] if action is None else tiles:
                offered = legal_with(position, kind, tile)
                moves += self._useful(position, kind.name, offered) if idle else offered
        return moves

    def _useful(self, position: Position, kind: str, moves: Iterable[Move]) -> Iterable[Move]:
        """Of some moves that leave the pawn standing, those that might open a way for the next."""
        near, lanes = self.near, self.referee.town.lanes
        if near is None:
            return moves
        if kind not in self.referee.traffic:
            return ()
        if kind == "push":
            return [move for move in moves if not near.isdisjoint(lanes[move.words])]
        # Of a swap's far end only the tile matters, unless a rider is taken there.
        fronts, street, ridden = self.referee.fronts, position.street, position.pawns.values()
        swaps: dict[Hashable, Move] = {}
        for move in moves:
            if not near.isdisjoint(move.words):
                whole = any(cell in ridden for cell in move.words)
                ends = (c if whole or c in near else fronts[street[c]] for c in move.words)
                swaps.setdefault(tuple(ends), move)
        return swaps.values()

    def _key(self, plan: _Way) -> Hashable:
        """Equal for two plans that cost the same and can go on in the same ways."""
        position, fronts = plan.positions[0], self.referee.fronts
        if self.near is None or position.pawns[self.who] != self.start.pawns[self.who]:
            return plan.moves
        opened = self.referee.open_among(position, self.who, self.near)
        faced = tuple(fronts[position.street[cell]].vehicle for cell in position.facing(self.who))
        return plan.held, tuple(position.pawns.values()), opened, faced


def _traffic_that_matters(position: Position) -> frozenset[str] | None:
    """The only street cells where a push or a swap can change where one more tile leads.

    They are the crossings within the longest walk, the vehicles faced, and those with riders.
    None if a house rule has a say, since it may look at anything.
    """
    referee, who = position.referee, position.to_move
    town, here = referee.town, position.pawns[who]
    says = referee.opens_crossing, referee.closes_crossing, referee.forbids_move, referee.after_move
    if any(says) or referee.house_kinds or here in position.street:
        return None
    points = max((tile.steps or 0 for tile in position.hand(who)), default=0)
    squares = nx.single_source_shortest_path_length(town.walking, here, points - 1)
    crossings = {over for square in squares for _, over in town.steps[square] if over}
    riders = {cell for cell in position.pawns.values() if cell in position.street}
    return frozenset({*crossings, *town.faces[here], *riders})
