"""Small positions in which a rule may come into play. They are dealt at random from a seed.

Nothing here knows a rule. The pawns stand where things tend to happen, and the hands are small,
so that a lesson is short and its search quick.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import ANY_TILE, Move
from pensionati.engine.moves.ride import FARE
from pensionati.engine.moves.turn import set_up
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import deal, table_sizes
from pensionati.engine.state.tiles import COLOURS
from pensionati.words import HouseRuleError

_DEALS = 3
_MOST_QUESTIONS = 100
_LEAD_IN = 5
"""The most moves that are played to come to a question."""
_FIRST_SCENES = 150
"""So many keep to the smallest tables, with Red as the learner."""


def usual_round(rules: Rules) -> int:
    """The round of most scenes. A rule often makes an exception of the first."""
    return min(2, rules.max_rounds)


def opening(rules: Rules, players: int, seed: int) -> tuple[Position, ...]:
    """A real deal at each question of its set-up, and then at its first move."""
    rng = Random(seed)
    positions = [set_up(deal(rules, players, rng), rng).position]
    while positions[-1].question and len(positions) < _MOST_QUESTIONS:
        positions.append(positions[-1].after(rng.choice(positions[-1].legal_moves()), rng))
    return tuple(positions)


def some_move(position: Position, moves: Sequence[Move], rng: Random) -> Move:
    """One of some moves: seldom a push, and more often than not towards the player's goal."""
    kinds = list(dict.fromkeys(move.kind for move in moves))
    (kind,) = rng.choices(kinds, [0.2 if it in ("push", "end") else 1 for it in kinds])
    alike = [move for move in moves if move.kind == kind]
    if kind not in position.referee.going:
        return rng.choice(alike)
    goal = position.goal(position.to_move)
    tried = rng.sample(alike, min(len(alike), rng.choice((1, 4, 12))))
    return min(tried, key=lambda move: position.distance(move.words[-1], goal))


class SceneDealer:
    """``spots`` are cells to stand near, and ``rounds`` are rounds to try, besides the usual.

    With a ``learner``, every scene is that colour's, at the smallest tables that seat it.
    """

    def __init__(
        self,
        rules: Rules,
        rng: Random,
        spots: Sequence[str] = (),
        rounds: Sequence[int] = (),
        learner: str | None = None,
    ) -> None:
        self.rules, self.rng, self.town, self._learner = rules, rng, rules.town, learner
        self._sizes = [n for n in table_sizes(rules) if not learner or learner in COLOURS[:n]]
        self._openings = Memo[tuple[int, int], tuple[Position, ...]](lambda it: opening(rules, *it))
        marked = [mark.spot.split()[0] for mark in rules.referee.places.marks]
        self._spots = [cell for cell in (*spots, *marked) if cell in self.town.kind]
        self._rounds = rounds
        self._kerbs = [cell for cell in self.town.sidewalks if self.town.faces[cell]]
        self._kinds = [
            kind
            for kind in rules.referee.kinds.values()
            if kind.phase == "act" and kind.action(rules) not in (None, ANY_TILE)
        ] or [rules.referee.kinds["walk"]]
        self._attacks = [
            kind for kind in self._kinds if any(it.what == "player" for it in kind.form(rules))
        ]
        self._vehicles = list(dict.fromkeys(tile.vehicle for tile in rules.deck))

    def __iter__(self) -> Iterator[Position | None]:
        """Without end. None is a try that came to nothing."""
        usual = self._learner or COLOURS[0]
        yield from (it for it in self._opening(self._sizes[0])[:-1] if it.to_move == usual)
        for number in count():
            scene = None
            # No game need ever come to such a position, so a rule that fails in it is not at fault.
            with suppress(HouseRuleError):
                scene = self._scene(wide=number >= _FIRST_SCENES and number % 2 == 0)
            yield scene

    def _opening(self, players: int) -> tuple[Position, ...]:
        return self._openings[players, self.rng.randrange(_DEALS)]

    def _scene(self, *, wide: bool) -> Position | None:
        rng = self.rng
        players = rng.choice(self._sizes if wide else self._sizes[:1] + self._sizes[:2])
        position = self._opening(players)[-1].copy()
        if position.phase != "act":
            return None
        learner = self._learner or (rng.choice(position.players) if wide else COLOURS[0])
        rival = rng.choice([colour for colour in position.players if colour != learner])
        asked = rng.random() < (0.4 if position.referee.house_kinds else 0.15)
        mover, other = (rival, learner) if asked and rng.random() < 0.6 else (learner, rival)
        position.turn = position.to_move = mover
        position.turns = None
        is_odd = self._rounds and rng.random() < 0.25
        position.round = rng.choice(self._rounds) if is_odd else usual_round(self.rules)
        self._place_pawns(position, mover, other)
        self._lay_tiles(position, mover, other, learner, asked=asked)
        if position.arrived or position.referee.verdict(position, False)[0]:
            return None
        for _ in range(_LEAD_IN if asked else 0):
            position = position.after(some_move(position, position.legal_moves(), rng), rng)
            if position.phase == "over":
                return None
            if position.question and position.to_move == learner:
                return position
        return None if asked else position

    def _near(self, cell: str, steps: int) -> list[str]:
        town = self.town
        return [it for it in town.sidewalks if 0 < town.distance(it, cell) <= steps] or [town.post]

    def _place_pawns(self, position: Position, mover: str, other: str) -> None:
        rng, town = self.rng, self.town
        kerbs = self._kerbs or [town.post]
        spot = rng.choice([*self._spots[:50], position.goal(mover)])
        areas = [kerbs, self._near(position.home(mover), 2), self._near(spot, 2), [town.post]]
        (area,) = rng.choices(areas, (5, 3, 3 if self._spots else 1, 0.6))
        pawns = {mover: rng.choice(area)}
        for colour in sorted(position.players, key=lambda colour: colour != other):
            if colour != mover:
                near = self._near(pawns[mover], 2) if rng.random() < 0.4 else kerbs
                pawns[colour] = rng.choice(
                    [c for c in near if c not in pawns.values()] or [town.post]
                )
        if rng.random() < 0.12 and "bus" in self._vehicles:
            rider = position.players[position.players.index(mover) - 1]
            ends = sorted(position.referee.lane_ends)
            pawns[rider] = rng.choice(rng.choice((ends, list(town.streets))))
        position.pawns = {colour: pawns[colour] for colour in position.players}

    def _lay_street(self, position: Position, tiles: _TileLayer, mover: str, other: str) -> None:
        rng, town = self.rng, self.town
        here, there = position.pawns[mover], position.pawns[other]
        crossings = [over for _, over in town.steps[here] if over]
        around = [cell for square in self._near(there, 1) for cell in town.faces[square]]
        third = [cell for who, cell in position.pawns.items() if who not in (mover, other)][:1]
        for cells, face, value, chance in (
            (town.faces[there], "colour", mover, 0.6),
            *((town.faces[cell], "colour", mover, 0.6) for cell in third),
            (crossings, "colour", mover, 0.5),
            (crossings, "vehicle", rng.choice(self._vehicles), 0.5),
            (town.faces[here], "colour", other, 0.3),
            (around, "vehicle", rng.choice(self._vehicles), 0.7),
        ):
            if rng.random() < chance:
                tiles.put(cells, face, value)

    def _lay_tiles(
        self, position: Position, mover: str, other: str, learner: str, *, asked: bool
    ) -> None:
        """The mover is given the means for one kind of move, and the other for an answer."""
        rng, referee, tiles = self.rng, position.referee, _TileLayer(position, self.rng)
        at_a_rival = asked and rng.random() < 0.6
        kind = rng.choice((at_a_rival and self._attacks) or self._kinds)
        tiles.put(list(position.pawns.values()), "vehicle", "bus")
        if kind.name in referee.going:
            tiles.put(self.town.faces[position.pawns[mover]], "vehicle", kind.name)
        self._lay_street(position, tiles, mover, other)
        position.lost = dict.fromkeys(position.players, 0)
        if rng.random() < 0.25:
            most = max(0, position.hand_limit(other) - max(1, self.rules.min_hand))
            position.lost[other] = rng.choice((most, rng.randint(0, most)))
        answers = [it.action(self.rules) for it in referee.kinds.values() if it.phase != "act"]
        actions: dict[str, list[str | None]] = {
            mover: [kind.action(self.rules), FARE, *[FARE] * rng.choice((0, 0, 1, 1, 2))],
            other: [rng.choice([*filter(None, answers), FARE]), FARE] * (other == learner),
        }
        hands: dict[str, list[int]] = {}
        for colour in dict.fromkeys((mover, other, *position.players)):
            limit = position.hand_limit(colour)
            if actions.get(colour):
                hands[colour] = tiles.take("action", actions[colour][:limit])
            elif colour != other and rng.random() < 0.4:  # So that two rivals may tie.
                sums = [referee.worth[id] for id in hands[other]]
                hands[colour] = tiles.take("money", sums[:limit])
            else:
                hands[colour] = tiles.take_any(min(limit, rng.randint(2, 5)))
        position.hands = {colour: tuple(sorted(hands[colour])) for colour in position.players}
        position.street, position.bag = tiles.street, tuple(sorted(tiles.pool))


class _TileLayer:
    """A position's street shuffled, and its hands and bag as one pool to take tiles from."""

    def __init__(self, position: Position, rng: Random) -> None:
        self._rng, self._tiles = rng, position.referee.tiles
        pool = [*position.bag, *(id for hand in position.hands.values() for id in hand)]
        self.pool = rng.sample(pool, len(pool))
        laid = rng.sample(list(position.street.values()), len(position.street))
        self.street = dict(zip(position.street, laid, strict=True))
        self._settled: set[str] = set()

    def take_any(self, size: int) -> list[int]:
        taken, self.pool = self.pool[:size], self.pool[size:]
        return taken

    def take(self, part: str, values: Sequence[object]) -> list[int]:
        """For each value, a tile that has it, if there is one. The street is left full."""
        return [id for value in values for id in self._one(part, value)]

    def _one(self, part: str, value: object) -> list[int]:
        for id in self.pool:
            if getattr(self._tiles[id], part) == value:
                self.pool.remove(id)
                return [id]
        for cell, id in self.street.items() if self.pool else ():
            if cell not in self._settled and getattr(self._tiles[id], part) == value:
                self.street[cell] = self.pool.pop()
                return [id]
        return []

    def put(self, cells: Sequence[str], part: str, value: object) -> None:
        """Lay such a tile on one of some cells."""
        free = [cell for cell in cells if cell in self.street and cell not in self._settled]
        for id in self._one(part, value) if free else ():
            cell = self._rng.choice(free)
            self.pool.append(self.street[cell])
            self.street[cell] = id
            self._settled.add(cell)
