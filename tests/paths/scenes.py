"""Games to test paths on: several towns, mixed options and awkward house rules."""

import random
from dataclasses import dataclass, replace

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
