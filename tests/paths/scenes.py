"""Games to test paths on: several towns, mixed options and awkward house rules."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from operator import add

import pytest

from pensionati import (
    OPTIONS,
    Bicycles,
    Board,
    BusOpensCrossing,
    Deck,
    Game,
    HouseRule,
    MoveKind,
    PlayOutRound,
    Rules,
    StayOutside,
)
from pensionati.engine.moves.walk import crossed

TOWNS = {
    "default": Rules().board,
    "small": Board.parse("P.~..\n..~..\n~~~~~\n..~..\n..~.H"),
    # A dead end, a T, a street in no lane and a square that is cut off.
    "crooked": Board.parse(".P.~...#.\n...~.~.##\n~~~~~~~~~\n..~...~..\n.#~.#.~.H\n..~......"),
}


@dataclass(frozen=True)
class Slipstream(HouseRule):
    """Whoever pushes a lane downwards is swept one square on, if there is a sidewalk there."""

    def after_move(self, draft, move):
        if move.kind == "push" and move.words[1] == "down":
            line = draft.position.straight_lines(draft.who)[0]
            if line and not line[0][1]:
                draft.go(draft.who, line[0][0], "swept")


@dataclass(frozen=True)
class FarSignal(HouseRule):
    """Every crossing is open to the colour of the town's last street tile."""

    def opens_crossing(self, position, colour, cell):
        return position.tile_at(position.board.streets[-1]).colour == colour


@dataclass(frozen=True)
class PushFirst(HouseRule):
    """No walk begins a turn."""

    def why_not_move(self, position, move):
        return "Not yet." if move.kind == "walk" and not position.tiles_used else None


@dataclass(frozen=True)
class NoTaxiCrossing(HouseRule):
    """Nobody crosses in front of a taxi."""

    def why_not_cross(self, position, colour, cell):
        return "Mind the taxi." if position.tile_at(cell).vehicle == "taxi" else None


class Shuffle(MoveKind):
    name = "shuffle"
    picks = ("cell",)

    def moves(self, position, tile):
        if position.extra.get("shuffled") != [position.round, position.turn]:
            steps = position.referee.town.steps[position.pawn(position.to_move)]
            yield from (self.move((), to) for to, over in steps if not over)

    def apply(self, draft, move):
        draft.remember("shuffled", [draft.position.round, draft.who])
        draft.go(draft.who, move.words[0], self.name)


@dataclass(frozen=True)
class FreeStep(HouseRule):
    """Once a turn, a pawn may take a step that uses no tile."""

    def move_kinds(self):
        return [Shuffle()]


HOUSE_RULES = [
    *(Bicycles(), BusOpensCrossing(), PlayOutRound(), StayOutside()),
    *(Slipstream(), FarSignal(), PushFirst(), NoTaxiCrossing(), FreeStep()),
]
_PATH_OPTIONS = {
    "tiles_per_turn": [1, 2, 2, 2, 3],
    "one_action_per_turn": [False] * 7 + [True],
    "ride_factor": [1, 2],
    "police_range": [0, 1, 2],
    **dict.fromkeys(("diagonal_crossing", "shared_squares", "ride_needs_ticket"), (True, False)),
    "movement": ["up_to", "exact"],
    "doors": ["sides", "all_around"],
    "vehicle_motion": ["swap", "slide", "stay"],
    "rider_pushed_off": ["forbid", "wrap"],
}
assert set(_PATH_OPTIONS) <= set(OPTIONS)


def mixed_rules(rng, town, house_rules=()):
    """Random options, on a deck with many taxis and buses so that rides are common."""
    tiles = [
        replace(tile, vehicle=rng.choice(["taxi", "bus"])) if tile.id % 4 == 3 else tile
        for tile in Rules().deck
    ]
    if Bicycles() in house_rules:
        tiles = [replace(t, action="bicycle") if t.action == "cane" else t for t in tiles]
    options = {name: rng.choice(values) for name, values in _PATH_OPTIONS.items()}
    return Rules(board=TOWNS[town], deck=Deck(tiles), house_rules=house_rules, **options)


def play_on(game, rng, moves):
    """Random play that takes each kind of move as often, or pushes would be nearly all."""
    for _ in range(moves):
        legal = game.legal_moves()
        if not legal:
            break
        kind = rng.choice(sorted({move.kind for move in legal}))
        game.play(rng.choice([move for move in legal if move.kind == kind]))
    return game


def scene(seed, town="default", house_rules=(), moves=None):
    rng = random.Random(seed)
    game = Game(mixed_rules(rng, town, house_rules), players=rng.choice([2, 3, 4]), seed=seed)
    play_on(game, rng, rng.randrange(40) if moves is None else moves)
    if game.result and moves is None:
        game.undo()
    return game


@dataclass(frozen=True)
class Lurkers(HouseRule):
    """Red may mug on any square in the top row."""

    def allows_mug(self, position, mugger, victim, square):
        return mugger == "red" and square[1:] == "1" and square not in position.street


@dataclass(frozen=True)
class CaneStopsTraffic(HouseRule):
    """While the player to move holds a cane, every crossing is open and nobody mugs."""

    def opens_crossing(self, position, colour, cell):
        return any(tile.action == "cane" for tile in position.hand(position.turn))

    def why_not_mug(self, position, mugger, victim, square):
        return "Too many canes." if self.opens_crossing(position, victim, square) else None


SETTINGS = [
    *(pytest.param(town, (), id=town) for town in TOWNS),
    *(
        pytest.param(town, (rule,), id=f"{town}-{rule.name}")
        for town, rule in [
            ("small", BusOpensCrossing()),
            ("crooked", NoTaxiCrossing()),
            ("crooked", FarSignal()),
            ("small", StayOutside()),
            ("crooked", Lurkers()),
        ]
    ),
]


def scenes(town, house_rules, count=6):
    return (scene(seed, town, house_rules) for seed in range(count))


def turn_of(game, colour, square, action, **pawns):
    """The game's traffic, with a colour to move, alone on a square with one tile of an action.

    A walk is of one step. The tile is only lent: it may be on the street as well.
    """
    position = game.entry.position.copy()
    tile = next(t.id for t in game.rules.deck if t.action == action and t.steps in (None, 1))
    position.pawns = dict.fromkeys(game.players, game.rules.board.post) | {colour: square} | pawns
    position.hands = dict.fromkeys(game.players, (tile,))
    position.lost = dict.fromkeys(game.players, 0)
    position.phase, position.turn, position.to_move, position.tiles_used = "act", colour, colour, 0
    return position


def cost(rules, moves):
    """The money on the tiles that some moves take from the hand, pushed ones included."""
    return sum(rules.deck[tile].money for move in moves for tile in move.tiles)


def moves_of(position, kind):
    return [move for move in position.referee.legal_moves(position) if move.kind == kind]


def engine_steps(game, colour):
    """Every (from, to) that the engine accepts as a walk of one step."""
    board = game.rules.board
    return {
        (square, move.words[0])
        for square in (board.post, *board.sidewalks)
        for move in moves_of(turn_of(game, colour, square, "walk"), "walk")
    }


@dataclass(frozen=True)
class NoTraffic(HouseRule):
    def opens_crossing(self, position, colour, cell):
        return True


def all_steps(game):
    """Every step that the engine would accept if the traffic stopped nobody."""
    calm = game.copy()
    calm.change_rules(house_rules=[NoTraffic()])
    return engine_steps(calm, "red")


def over(one, other):
    """The cell that a step passes over, if it is a crossing."""
    return next(iter(crossed((one, other))), None)


def least(steps, start, price):
    """The least total price of a way to each square, and how many ways cost just that.

    Prices are tuples that end with the number of steps. Ways grow a step at a time, and all are
    counted, so this shares no search with the package.
    """
    best, ways = {}, Counter({(start, (0, 0, 0)): 1})
    while ways:
        longer = Counter()
        for (cell, paid), count in sorted(ways.items()):
            if cell not in best or paid < best[cell][0]:
                best[cell] = paid, count
                for one, to in steps:
                    if one == cell:
                        longer[to, tuple(map(add, paid, price(one, to)))] += count
        ways = longer
    return best


def twin(game, seat, seed):
    """A game that looks the same from a seat, with the rest dealt again, and no history."""
    return game.view(seat).sample(random.Random(seed))


def eventful(seed, town="default", house_rules=(), moves=150):
    """A game with rides and muggings, and hands that outlast them."""
    rng = random.Random(seed)
    rules = mixed_rules(rng, town, house_rules).replace(min_hand=3, tiles_per_turn=2)
    return play_on(Game(rules, players=3, seed=seed), rng, moves)
