"""The questions that the engine asks about a position, each answered in one place.

Legal moves, explanations, paths and bots all come here, so all of them follow the house rules.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from itertools import compress, pairwise
from typing import TYPE_CHECKING, Any

from pensionati.engine.memo import Memo
from pensionati.engine.moves import STANDARD_KINDS
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import ANY_TILE, Move, MoveKind, Refusal, refuse
from pensionati.engine.moves.mug import YIELD
from pensionati.engine.moves.questions import ALIGHT, BUILT_IN, Question
from pensionati.engine.moves.turn import advance
from pensionati.engine.moves.walk import WalkCache
from pensionati.engine.rules.guard import Hook, answers_of, hooks, kinds_of
from pensionati.engine.rules.house_rule import (
    DRAFT_HOOKS,
    LIMITS,
    PARAGRAPHS,
    MissingRule,
    answers,
    filled,
)
from pensionati.engine.rules.places import PlaceTable
from pensionati.engine.state.parts import Action, Part, Pile, Place, Vehicle, parts_of
from pensionati.engine.state.result import Result, count
from pensionati.engine.state.tiles import COLOURS, MAX_TILES, VEHICLES, Tile, is_name
from pensionati.engine.state.view import View
from pensionati.words import HouseRuleError, Text, did_you_mean, quote

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.position import Position
    from pensionati.town.ways import Ways

_Listing = Callable[..., Iterable[Move]]


class Referee:
    """One set of rules, laid out in tables. ``rules.referee`` makes it once."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.town = rules.town
        house = rules.house_rules
        self.parts = tuple(part for rule in house for part in parts_of(rule))
        """All that the house rules declare: piles, memories, places, faces of tiles, questions."""
        self.places = PlaceTable(rules.board, (it for it in self.parts if isinstance(it, Place)))
        self.vehicles, self.actions = (
            {it.name: it.word for it in self.parts if isinstance(it, face)}
            for face in (Vehicle, Action)
        )
        self.tiles = {tile.id: self._labelled(tile) for tile in rules.deck}
        """The deck by id. A vehicle or an action that a rule declares has its label and icon."""
        self.fronts = {id: tile.front for id, tile in self.tiles.items()}
        self.steps = {tile.id: tile.steps or 0 for tile in rules.deck}
        self.police = frozenset(tile.id for tile in rules.deck if tile.vehicle == "police")
        self.coloured = {c: frozenset(t.id for t in rules.deck if t.colour == c) for c in COLOURS}
        self.passable = {colour: ids | self.police for colour, ids in self.coloured.items()}
        self.streets = frozenset(self.town.streets)
        self.lane_ends = frozenset(lane[-1] for lane in self.town.lanes.values())
        self.around = self.town.around(rules.police_range)

        self.missing = tuple(rule for rule in house if isinstance(rule, MissingRule))
        self.opens_crossing = hooks(house, "opens_crossing")
        self.closes_crossing = hooks(house, "why_not_cross")
        self.judges_crossings = bool(self.opens_crossing or self.closes_crossing)
        self.allows_mug = hooks(house, "allows_mug")
        self.forbids_mug = hooks(house, "why_not_mug")
        self.forbids_move = hooks(house, "why_not_move")
        self.after_move = hooks(house, "after_move")
        self.ends_game = hooks(house, "is_over")
        self.changes_money = hooks(house, "money")
        self.forbids_step = hooks(house, "why_not_step")
        self.prices = hooks(house, "price_of")
        self.limits = hooks(house, "limit_for")
        self.homes = hooks(house, "home_of")
        self.goals = hooks(house, "goal_of")
        self.sides = hooks(house, "allies_of")
        self.names_winners = hooks(house, "winners_of")
        self.on_set_up = hooks(house, "on_set_up")
        self.on_round_start = hooks(house, "on_round_start")
        self.on_turn_start = hooks(house, "on_turn_start")
        self.on_enter = hooks(house, "on_enter")
        self.on_stop = hooks(house, "on_stop")
        self.on_turn_end = hooks(house, "on_turn_end")
        self.on_draw = hooks(house, "on_draw")
        self.on_round_end = hooks(house, "on_round_end")
        self.forbids_move += tuple((rule, _why_not_that_home) for rule, _ in self.homes[:1])

        self.follows_pawns = bool(self.on_enter or self.on_stop)
        self.reacts = bool(self.after_move or self.follows_pawns)
        """Whether a move may do more than its kind says, so that it must be played out to see."""
        self.judges_the_end = bool(self.ends_game or self.homes)
        self.acts_between_turns = bool(
            self.on_turn_start or self.on_turn_end or self.on_round_start or self.on_round_end
        )

        added = [kind for rule in house for kind in kinds_of(rule)]
        self.questions: dict[str, Question] = dict(BUILT_IN)
        for rule in house:
            for answer in answers_of(rule):
                taken = {"act", "over", *self.questions, *_STANDARD, *(it.name for it in added)}
                if answer.name in taken or not is_name(answer.name):
                    raise HouseRuleError(Text("question.name", name=rule.name, word=answer.name))
                self.questions[answer.name] = answer.question
                added.append(answer)
        self.hands_out_drafts = bool(added) or any(
            answers(rule, hook) for rule in house for hook in DRAFT_HOOKS
        )
        self.kinds: dict[str, MoveKind] = {kind.name: kind for kind in (*STANDARD_KINDS, *added)}
        self.house_kinds = frozenset(kind.name for kind in added)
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
        self.swaps = Memo(self._swaps, limit=200_000 // len(self.town.streets))
        self.moves_to = {name: Memo(partial(_moves_to, name)) for name in self.kinds}
        """For a kind and a tile, a look-up from a cell to the move that goes there."""
        self.walk_caches: dict[int, Memo[str, WalkCache]] = {
            points: Memo(partial(WalkCache, self.town, points=points))
            for points in range(LIMITS["walk_steps"] + 1)
        }
        self.driven: dict[tuple[str, int], Ways] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.rules, "referee")

    def _labelled(self, tile: Tile) -> Tile:
        if tile.vehicle not in self.vehicles and tile.action not in self.actions:
            return tile
        vehicle = self.vehicles.get(tile.vehicle, tile.vehicle)
        return replace(tile, vehicle=vehicle, action=self.actions.get(tile.action, tile.action))

    # What do the house rules bring?

    def part(self, key: str) -> Part | None:
        """The pile or memory that a position has under a key, if a rule in force declares it."""
        rule, name, colour = (*key.split("."), "", "")[:3]
        found = next((it for it in self.parts if (it.rule, it.name) == (rule, name)), None)
        return found[colour] if found and colour in COLOURS else found

    def title(self, key: str) -> Text:
        """What to call a pile or a memory, even if its rule is missing."""
        _, name, colour = (*key.split("."), "", "")[:3]
        return (self.part(key) or Part(name=name, colour=colour or None)).title

    def why_not_players(self, count: int) -> Text | None:
        """A house rule's reason against a game of so many players."""
        for rule, ask in hooks(self.rules.house_rules, "why_not_players"):
            if refusal := ask(count):
                return Text("house.players", rule=rule.label(), count=count, why=refusal.text)
        return None

    @cached_property
    def paragraphs(self) -> dict[str, list[Text]]:
        """What the house rules say in place of each paragraph of the rulebook that they replace."""
        known, found = (*PARAGRAPHS, *self.kinds), dict[str, list[Text]]()
        for rule, ask in hooks(self.rules.house_rules, "rulebook_paragraphs"):
            for name, words in ask().items():
                if name not in known:
                    values = {"word": quote(name), "hint": did_you_mean(name, known)}
                    raise HouseRuleError(Text("house.paragraph", name=rule.name, **values))
                found.setdefault(name, []).append(filled(rule, words))
        return found

    # What holds for this player?

    def limit(self, position: Position, colour: str, name: str, value: int) -> int:
        """One of LIMITS for a player, given the value that it has for everyone."""
        for _, ask in self.limits:
            answer = ask(position, colour, name, value)
            value = value if answer is None else answer
        return value

    def price(self, position: Position, move: Move) -> int:
        return sum(ask(position, move) or 0 for _, ask in self.prices)

    def home(self, position: Position, colour: str) -> str:
        return _first_answer(self.homes, position, colour) or self.town.home

    def goal(self, position: Position, colour: str) -> str:
        return _first_answer(self.goals, position, colour) or self.home(position, colour)

    def allies(self, position: Position, colour: str) -> tuple[str, ...]:
        named = {ally for _, ask in self.sides for ally in ask(position, colour) or ()}
        return tuple(other for other in position.players if other in named and other != colour)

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

    def _swaps(self, key: tuple[int, str]) -> tuple[Move, ...]:
        # Moves that share one tuple of tiles are quicker to compare.
        tiles, car = self.pushes[key[0]][0].tiles, key[1]
        return tuple([Move("police", tiles, (car, to)) for to in self.town.streets if to != car])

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
        street = position.street
        return list(compress(street, map(self.police.__contains__, street.values())))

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
        items = [("hand", sum(self.tiles[id].money for id in position.hands[colour]))]
        if position.loot[colour]:
            items.append(("loot", sum(self.tiles[id].money for id in position.loot[colour])))
        if self.rules.arrival_bonus and position.arrived == colour:
            items.append(("bonus", self.rules.arrival_bonus))
        if colour in position.cash:
            items.append(("cash", position.cash[colour]))
        for key, kept in position.piles.items():
            pile = self.part(key)
            if isinstance(pile, Pile) and pile.counts and pile.colour == colour:
                items.append((pile.rule, sum(self.tiles[id].money for id in kept.value)))
        for rule, ask in self.changes_money:
            so_far = sum(amount for _, amount in items)
            answer = ask(position, colour, so_far)
            if answer is not None and answer != so_far:
                items.append((rule.name, answer - so_far))
        return items

    def money(self, position: Position, colour: str) -> int:
        return sum(amount for _, amount in self.purse(position, colour))


def _any_says(rules: Iterable[Hook], *question: object) -> bool:
    return any(ask(*question) for _, ask in rules)


def _first_answer(rules: Iterable[Hook], *question: object) -> Any:
    return next(filter(None, (ask(*question) for _, ask in rules)), None)


def _why_not_that_home(position: Position, move: Move) -> Refusal | None:
    """No way leads out of the retirement home, so it is closed to those who live elsewhere."""
    referee, who = position.referee, position.to_move
    shared = referee.town.home
    enters = move.words[-1:] == (shared,) and move.kind not in referee.standing
    if enters and (own := position.home(who)) != shared:
        return refuse("square.not_own_home", shared, who=who, home=own)
    return None


def _moves_to(kind: str, tile: int) -> Callable[[str], Move]:
    tiles = (tile,)
    return Memo[str, Move](lambda cell: Move(kind, tiles, (cell,))).__getitem__


_STANDARD = {kind.name: kind for kind in STANDARD_KINDS}
