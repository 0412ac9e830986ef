"""Everywhere that the player to move can get to in this turn, by trying the engine's moves."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

import networkx as nx

from pensionati.engine.lookahead.turns import goes_on, legal_with, sure_moves
from pensionati.engine.moves.kind import ANY_TILE, Move
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Position
from pensionati.engine.state.view import View
from pensionati.paths.source import Source, position_of
from pensionati.paths.unanswered import unanswered_outcomes, was_asked

MAX_TILES = 2
MAX_MOVES = 4
"""Only a house rule's moves that use no tile can make a plan longer than its tiles."""


class ReachPlan(NamedTuple):
    """Some moves of one turn, and what they cost."""

    moves: tuple[Move, ...] = ()
    money: int = 0
    """The money on the tiles used, and the fees."""
    fees: int = 0
    """What house rules charge on the way, less what they pay, if chance does its worst."""
    asked: bool = False
    """Whether a house rule's question comes on the way."""

    def then(self, rules: Rules, move: Move, fees: int, *, asked: bool = False) -> "ReachPlan":
        """With one more move, and that move's fees."""
        money = self.money + fees
        for tile in move.tiles:
            money += rules.referee.tiles[tile].money
        return ReachPlan((*self.moves, move), money, self.fees + fees, self.asked or asked)

    def played_on(self, start: Position, move: Move, drafts: list[Draft]) -> "ReachPlan":
        """With one more move, given where the plan starts and the ways that it can turn out."""
        who = start.to_move
        fees = start.cash.get(who, 0) - min([it.position.cash.get(who, 0) for it in drafts])
        return self.then(start.rules, move, fees - self.fees, asked=any(map(was_asked, drafts)))


def reach(source: Source) -> dict[str, list[Move]]:
    """Everywhere else that the player to move can get to in this turn, and how.

    Each cell has a shortest list of moves, the cheapest in money among those. It may begin with
    a push or a police swap, and uses two tiles at most. No plan counts on a tile yet to be
    drawn, a lucky roll or the answer to a mugging. The result is empty unless the phase is
    ``act``, and for the view of a seat that is not to move.

    The money counts what house rules charge or pay on the way. If one of them would ask a
    question in mid-move, the answer is assumed to change nothing, but the question must still be
    answered before the plan's next move is played.

    Args:
        source: A game, or one seat's view of it.

    >>> from pensionati import Game
    >>> game = Game(seed=7)
    >>> _ = game.stage(to_move="red", hands={"red": [1]})
    >>> reach(game)["c2"]
    [<walk #1 c2>]
    """
    return {cell: list(plan.moves) for cell, plan in plans(source).items()}


def plans(source: Source) -> dict[str, ReachPlan]:
    """``reach``, with what each list of moves costs and assumes."""
    position = position_of(source)
    if isinstance(source, View) and source.colour != source.to_move:
        return {}
    return _plans_from(position)


def reach_from(position: Position) -> dict[str, list[Move]]:
    """``reach``, for a search that holds a bare position."""
    return {cell: list(plan.moves) for cell, plan in _plans_from(position).items()}


def _plans_from(position: Position) -> dict[str, ReachPlan]:
    if position.phase != "act" or position.referee.missing:
        return {}
    return _ReachSearch(position).run()


class _Way(NamedTuple):
    plan: ReachPlan
    positions: list[Position]
    """Where the moves lead: one position, unless a house rule brings in chance."""
    held: frozenset[int]
    """The tiles of the first hand that are still unused."""
    room: int


class _ReachSearch:
    """Breadth first, so that the first plans to get anywhere are the shortest."""

    def __init__(self, start: Position) -> None:
        self.start, self.who = start, start.to_move
        self.referee = referee = start.referee
        # What a kind says of itself does not hold for a house rule's reaction to it.
        self.standing = frozenset() if referee.after_move else referee.standing
        self.going = frozenset() if referee.reacts else referee.going - referee.house_kinds
        """The kinds that need not be played out, to know where they lead and at what price."""
        self.kinds = [
            (kind, kind.action(start.rules), referee.tiles_needed(kind))
            for kind in referee.kinds.values()
            if kind.phase == "act"
        ]
        moving = (needs for kind, _, needs in self.kinds if kind.name not in self.standing)
        self.least = min(moving, default=0)
        """The fewest tiles with which the pawn might be moved."""
        self.near = _traffic_that_matters(start)
        self.best: dict[str, ReachPlan] = {}

    def run(self) -> dict[str, ReachPlan]:
        start = self.start
        # A house rule's limit may grow in the course of the turn.
        room = MAX_TILES if self.referee.limits else min(start.room(), MAX_TILES)
        ways = [_Way(ReachPlan(), [start], frozenset(start.hands[self.who]), room)]
        seen: set[Hashable] = set()
        while ways:
            longer = []
            for way in ways:
                for following in self._extend(way):
                    key = self._key(following)
                    if key not in seen:
                        seen.add(key)
                        longer.append(following)
            ways = longer
        here, best = start.pawns[self.who], self.best
        return {c: best[c] for c in self.referee.town.kind if c in best and c != here}

    def _extend(self, way: _Way) -> Iterator[_Way]:
        """Note where each next move leads, and give the ways that may go on from there."""
        referee, plan, best = self.referee, way.plan, self.best
        tiles, length, here = referee.tiles, len(plan.moves) + 1, self.start.pawns[self.who]
        listings = (
            self._legal(it, min(way.room, it.room()) if referee.limits else way.room)
            for it in way.positions
        )
        for move in sure_moves(listings, way.held):
            room = way.room - len(move.tiles)
            if room < 0:
                continue
            last = room < self.least or length == MAX_MOVES
            if last and move.kind in self.going:
                # Most moves end here, and few of them beat what is known, so no plan is made yet.
                fees = max(it.price(move) for it in way.positions) if referee.prices else 0
                money, known = plan.money + fees, best.get(move.words[-1])
                for tile in move.tiles:
                    money += tiles[tile].money
                if known is None or (length == len(known.moves) and money < known.money):
                    best[move.words[-1]] = plan.then(referee.rules, move, fees)
                continue
            tried = [unanswered_outcomes(position, move) for position in way.positions]
            if not all(tried):
                continue
            drafts = [draft for some in tried for draft in some]
            ends = {draft.position.pawns[self.who] for draft in drafts}
            end = ends.pop()
            is_news = (
                not ends and end != here and (end not in best or len(best[end].moves) == length)
            )
            may_go_on = not last and all(map(goes_on, drafts))
            if not (is_news or may_go_on):
                continue
            if referee.prices or referee.hands_out_drafts:
                longer = plan.played_on(self.start, move, drafts)
            else:
                longer = plan.then(referee.rules, move, 0)
            if is_news:
                self._note(end, longer)
            if may_go_on:
                positions = [draft.position for draft in drafts]
                yield _Way(longer, positions, way.held.difference(move.tiles), room)

    def _note(self, cell: str, plan: ReachPlan) -> None:
        known = self.best.get(cell)
        if known is None or _rank(plan) < _rank(known):
            self.best[cell] = plan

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

    def _key(self, way: _Way) -> Hashable:
        """Equal for two plans that cost the same and can go on in the same ways."""
        position, fronts = way.positions[0], self.referee.fronts
        if self.near is None or position.pawns[self.who] != self.start.pawns[self.who]:
            return way.plan.moves
        opened = self.referee.open_among(position, self.who, self.near)
        faced = tuple(fronts[position.street[cell]].vehicle for cell in position.facing(self.who))
        return way.held, tuple(position.pawns.values()), opened, faced


def _rank(plan: ReachPlan) -> tuple[int, int, bool]:
    return len(plan.moves), plan.money, plan.asked


def _traffic_that_matters(position: Position) -> frozenset[str] | None:
    """The only street cells where a push or a swap can change where one more tile leads.

    They are the crossings within the longest walk, the vehicles faced, and those with riders.
    None if a house rule has a say, since it may look at anything.
    """
    referee, who = position.referee, position.to_move
    town, here = referee.town, position.pawns[who]
    judges = referee.judges_crossings, referee.forbids_move, referee.forbids_step
    says = *judges, referee.reacts, referee.prices, referee.limits, referee.house_kinds
    if any(says) or here in position.street:
        return None
    points = max((tile.steps or 0 for tile in position.hand(who)), default=0)
    squares = nx.single_source_shortest_path_length(town.walking, here, points - 1)
    crossings = {over for square in squares for _, over in town.steps[square] if over}
    riders = {cell for cell in position.pawns.values() if cell in position.street}
    return frozenset({*crossings, *town.faces[here], *riders})
