"""The questions that the engine asks about a position, each answered in one place.

Legal moves, explanations, paths and bots all come here, so all of them follow the house rules.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from pensionati.engine.memo import Memo
from pensionati.engine.moves import STANDARD_KINDS
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import ANY_TILE, Move, MoveKind, Refusal, refuse
from pensionati.engine.moves.mug import YIELD
from pensionati.engine.moves.questions import ALIGHT
from pensionati.engine.moves.turn import advance
from pensionati.engine.moves.walk import WalkCache
from pensionati.engine.rules.guard import Hook
from pensionati.engine.rules.house_rule import (
    LIMITS,
)
from pensionati.engine.rules.house_tables import HouseTables
from pensionati.engine.state.parts import Pile
from pensionati.engine.state.result import Result, count
from pensionati.engine.state.tiles import COLOURS, MAX_TILES, VEHICLES, Front
from pensionati.engine.state.view import View
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.position import Position
    from pensionati.town.ways import Ways

_Listing = Callable[..., Iterable[Move]]
_amount: Callable[[tuple[str, int]], int] = itemgetter(1)


class Referee(HouseTables):
    """One set of rules, laid out in tables. ``rules.referee`` makes it once."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.fronts = {id: tile.front for id, tile in self.tiles.items()}
        self.by_front: dict[Front, list[int]] = {}
        for id in sorted(self.fronts):
            self.by_front.setdefault(self.fronts[id], []).append(id)
        self.steps = {tile.id: tile.steps or 0 for tile in rules.deck}
        self.worth = {tile.id: tile.money for tile in rules.deck}
        self.police = frozenset(tile.id for tile in rules.deck if tile.vehicle == "police")
        self.coloured = {c: frozenset(t.id for t in rules.deck if t.colour == c) for c in COLOURS}
        self.passable = {colour: ids | self.police for colour, ids in self.coloured.items()}
        self.streets = frozenset(self.town.streets)
        self.lane_ends = frozenset(lane[-1] for lane in self.town.lanes.values())
        self.around = self.town.around(rules.police_range)

        kinds = self.kinds.values()
        self.going = frozenset(kind.name for kind in kinds if kind.moves_pawn)
        """The kinds that say that they take the pawn to the last cell of their notation."""
        self.standing = frozenset(kind.name for kind in kinds if kind.moves_pawn is False)
        """The kinds that say that they leave a pawn on foot where it is."""
        self.traffic = self.standing & {kind.name for kind in kinds if kind.shifts_traffic}
        """Those of them that move the street's tiles, as a push does."""
        self._offers = Memo(self._offers_for)

        # Most decisions offer the same moves again, so each family of them is made only once.
        self.pushes = Memo(self._pushes)
        self._pairs = Memo[str, list[tuple[str, str]]](
            lambda car: [(car, to) for to in self.town.streets if to != car]
        )
        self.swaps = Memo(self._swaps, limit=200_000 // len(self.town.streets))
        self.moves_to = {name: Memo(partial(_moves_to, name)) for name in self.kinds}
        """For a kind and a tile, a look-up from a cell to the move that goes there."""
        self.lights = Memo(self._lights)
        self.walk_caches: dict[int, Memo[str, WalkCache]] = {
            points: Memo(partial(WalkCache, self.town, points=points))
            for points in range(LIMITS["walk_steps"] + 1)
        }
        self.driven: dict[tuple[str, int], Ways] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.rules, "referee")

    # What follows? A position asks here, since it comes before all else in the order of imports.

    def after(self, position: Position, move: Move, chance: Chance) -> Position:
        return advance(position, move, chance).position

    def count(self, position: Position) -> Result:
        return count(position)

    def view(self, position: Position, colour: str) -> View:
        moves = self.legal_moves(position) if colour == position.to_move else ()
        return View(position, colour, moves, (), position.result)

    # Which moves are there?

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        moves = self.allowed(position) if self.forbids_move else self.offered(position)
        if moves or position.phase == "over" or self.missing:
            return tuple(moves)
        # A game never sticks, whatever house rules forbid.
        if position.question is ALIGHT:
            return tuple(self.offered(position) or _STANDARD[ALIGHT.name].moves(position, -1))
        return (YIELD if position.mugger else END,)

    def listed_near(self, position: Position, move: Move) -> int:
        """A guess at where in the legal moves to start looking for one, which saves comparing.

        Most moves are pushes, and those come last, tile by tile.
        """
        if move.kind != "push":
            return 0
        hand = position.hands[position.to_move]
        return (hand.index(move.tiles[0]) - len(hand)) * len(self.town.lanes) - 1

    def allowed(self, position: Position) -> list[Move]:
        """The moves on offer that no house rule forbids. There may be none."""
        return [move for move in self.offered(position) if not self.why_forbidden(position, move)]

    def offered(self, position: Position) -> list[Move]:
        """What the kinds of move offer, before any house rule forbids some of it."""
        if position.phase == "over" or self.missing:
            return []
        hand = position.hands[position.to_move]
        by_tile, for_any_tile, for_no_tile = self._offers[
            position.room() if position.phase == "act" else position.phase
        ]
        moves: list[Move] = []
        for tile in hand:
            for listing in by_tile[tile]:
                moves += listing(position, tile)
        for listing in for_any_tile:
            moves += listing(position, hand)
        for listing in for_no_tile:
            moves += listing(position, -1)
        return moves

    def why_forbidden(self, position: Position, move: Move) -> Refusal | None:
        """A house rule's reason against a move that its kind offers."""
        for _, ask in self.forbids_move:
            refusal: Refusal | None = ask(position, move)
            if refusal:
                return refusal
        return None

    def tiles_needed(self, kind: MoveKind) -> int:
        return sum(pick.what == "tile" for pick in kind.form(self.rules))

    def _offers_for(
        self, when: int | str
    ) -> tuple[dict[int, list[_Listing]], list[_Listing], list[_Listing]]:
        """Whom to ask for moves: in a turn with room for so many tiles, or in another phase."""
        phase, room = (when, MAX_TILES) if isinstance(when, str) else ("act", when)
        by_action: dict[str | None, list[_Listing]] = {}
        for kind in self.kinds.values():
            if kind.phase == phase and max(1, self.tiles_needed(kind)) <= room:
                action = kind.action(self.rules)
                listing: _Listing = kind.moves_of if action == ANY_TILE else kind.moves
                by_action.setdefault(action, []).append(listing)
        by_tile = {id: by_action.get(tile.action, []) for id, tile in self.tiles.items()}
        return by_tile, by_action.get(ANY_TILE, []), by_action.get(None, [])

    def _pushes(self, tile: int) -> tuple[Move, ...]:
        tiles = (tile,)
        return tuple(Move("push", tiles, end) for end in self.town.lanes)

    def _lights(self, key: tuple[str, int, str]) -> tuple[Move, ...]:
        name, tile, square = key
        return tuple(map(self.moves_to[name][tile], self.town.across[square]))

    def _swaps(self, key: tuple[int, str]) -> tuple[Move, ...]:
        # Moves that share one tuple of tiles are quicker to compare.
        tiles, car = self.pushes[key[0]][0].tiles, key[1]
        return tuple([Move("police", tiles, pair) for pair in self._pairs[car]])

    # Is this crossing open to this colour?

    def crossing_open(self, position: Position, colour: str, cell: str) -> bool:
        return bool(self.open_among(position, colour, (cell,)))

    def open_among(self, position: Position, colour: str, cells: Iterable[str]) -> tuple[str, ...]:
        """Those of some street cells that a colour may walk over."""
        street, passable = position.street, self.passable[colour]
        if not self.judges_crossings:
            return tuple([cell for cell in cells if street[cell] in passable])
        return tuple(
            cell
            for cell in cells
            if (
                street[cell] in passable
                or any(ask(position, colour, cell) for _, ask in self.opens_crossing)
            )
            and not any(ask(position, colour, cell) for _, ask in self.closes_crossing)
        )

    def why_barred(self, position: Position, colour: str, way: Iterable[str]) -> Refusal | None:
        """A house rule's reason against the first step of a way, on foot or by road, that it
        bars."""
        for start, to in pairwise(way):
            for _, ask in self.forbids_step:
                if refusal := ask(position, colour, start, to):
                    return Refusal(refusal.text, refusal.cells or (to,))
        return None

    def why_closed(self, position: Position, colour: str, cell: str) -> Refusal | None:
        if self.crossing_open(position, colour, cell):
            return None
        for _, ask in self.closes_crossing:
            if refusal := ask(position, colour, cell):
                return Refusal(refusal.text, refusal.cells or (cell,))
        tile = position.tile_at(cell)
        key = f"there.{tile.vehicle}" if tile.vehicle in VEHICLES else "part.there"
        there = Text(key, colour=tile.colour, vehicle=tile.vehicle)
        closed = Text("walk.closed", who=colour, cell=cell, there=there)
        others = [Text("house.also", rule=rule.describe()) for rule, _ in self.opens_crossing]
        return Refusal(Text.join([closed, *others]), (cell,))

    # May this player mug that one on that square?

    def police_cells(self, position: Position) -> list[str]:
        police = self.police
        return [cell for cell, tile in position.street.items() if tile in police]

    def watcher(self, position: Position, cell: str, victim: str = "") -> str | None:
        """The cell of a police car that covers a street cell for a victim, if any does."""
        street, police, around = position.street, self.police, self.around
        if self.limits and victim:
            reach = self.limit(position, victim, "police_range", self.rules.police_range)
            around = self.town.around(reach)
        for near in around[cell]:
            if street[near] in police:
                return near
        return None

    def getaway(self, position: Position, mugger: str, square: str, victim: str = "") -> str | None:
        """A street cell from which the traffic lets a colour mug on a square, if there is one."""
        for cell in self.town.faces[square]:
            if position.street[cell] in self.coloured[mugger] and not self.watcher(
                position, cell, victim
            ):
                return cell
        return None

    def victims(self, position: Position, mugger: str) -> list[str]:
        """The rivals that a player may mug where they stand. Hands are not looked at."""
        street, own, faces = position.street, self.coloured[mugger], self.town.faces
        victims, always = [], bool(self.allows_mug)
        for victim, square in position.pawns.items():
            # Most rivals face no tile of the mugger's, and then only a house rule could allow it.
            worth_asking = always
            for cell in faces[square]:
                if street[cell] in own:
                    worth_asking = True
            if worth_asking and victim != mugger and self.may_mug(position, mugger, victim, square):
                victims.append(victim)
        return victims

    def may_mug(self, position: Position, mugger: str, victim: str, square: str) -> bool:
        """Whether the traffic and the house rules allow it. Hands are not looked at."""
        if self.homes and square == self.home(position, victim):
            return False
        allowed = self.getaway(position, mugger, square, victim) is not None
        if self.allows_mug and not allowed:
            allowed = _any_says(self.allows_mug, position, mugger, victim, square)
        if self.forbids_mug and allowed:
            return not _any_says(self.forbids_mug, position, mugger, victim, square)
        return allowed

    def why_not_mug(
        self, position: Position, mugger: str, victim: str, square: str
    ) -> Refusal | None:
        if self.may_mug(position, mugger, victim, square):
            return None
        for _, ask in self.forbids_mug:
            refusal: Refusal | None = ask(position, mugger, victim, square)
            if refusal:
                return refusal
        names = {"who": mugger, "victim": victim, "square": square}
        kind = "home" if square == self.home(position, victim) else self.town.kind[square]
        if kind != "sidewalk":
            return refuse(f"mug.safe_{kind}", square, **names)
        faced = self.town.faces[square]
        for cell in faced:
            if position.street[cell] in self.coloured[mugger]:
                police = self.watcher(position, cell, victim) or cell
                key = "mug.is_police" if police == cell else "mug.watched"
                return refuse(key, police, cell=cell, police=police, **names)
        return refuse("mug.wrong_colour" if faced else "mug.no_street", *faced, **names)

    # Is the game over?

    def verdict(self, position: Position, round_over: bool) -> tuple[bool, str | None]:
        """Whether the game is over, and the name of the house rule that says so, if one does.

        A house rule that ends the game is heard before one that keeps it going. None can keep
        it going past ``max_rounds``, or with everyone at home.
        """
        arrivals = position.arrivals
        over = bool(arrivals)
        if self.ends_game:
            for rule, ask in self.ends_game:
                answer = ask(position, round_over)
                if answer:
                    return True, rule.name
                if answer is not None:
                    over = False
            over = over or len(arrivals) == len(position.players)
        return over or (round_over and position.round >= self.rules.max_rounds), None

    # What is each player's money?

    def purse(self, position: Position, colour: str) -> list[tuple[str, int]]:
        """A player's money if the count were now, item by item: what it is for, and how much."""
        worth = self.worth.__getitem__
        items = [("hand", sum(map(worth, position.hands[colour])))]
        if position.loot[colour]:
            items.append(("loot", sum(map(worth, position.loot[colour]))))
        if self.rules.arrival_bonus and position.at_home(colour) and position.arrived == colour:
            items.append(("bonus", self.rules.arrival_bonus))
        if colour in position.cash:
            items.append(("cash", position.cash[colour]))
        for key, kept in position.piles.items():
            pile = self.part(key)
            if isinstance(pile, Pile) and pile.counts and pile.colour == colour:
                items.append((pile.rule, sum(map(worth, kept.value))))
        for rule, ask in self.changes_money:
            so_far = sum(map(_amount, items))
            answer = ask(position, colour, so_far)
            if answer is not None and answer != so_far:
                items.append((rule.name, answer - so_far))
        return items

    def money(self, position: Position, colour: str) -> int:
        return sum(map(_amount, self.purse(position, colour)))


def _any_says(rules: Iterable[Hook], *question: object) -> bool:
    for _, ask in rules:  # noqa: SIM110 (a generator takes as long as the question)
        if ask(*question):
            return True
    return False


def _moves_to(kind: str, tile: int) -> Callable[[str], Move]:
    tiles = (tile,)
    return Memo[str, Move](lambda cell: Move(kind, tiles, (cell,))).__getitem__


_STANDARD = {kind.name: kind for kind in STANDARD_KINDS}
