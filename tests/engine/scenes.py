"""Small hand-made positions, and random rules and games, for the engine's tests."""

import random
import re
from dataclasses import replace

import pytest

from pensionati import OPTIONS, Board, Deck, Game, IllegalMove, MoveKind, Rules, Tile
from pensionati.engine.state.tiles import ACTIONS, COLOURS, VEHICLES
from pensionati.variants import SHIPPED

TOWNS = {
    "default": Rules().board,
    "one row": Board.parse("P..~..H"),
    "one column": Board.parse("P\n.\n~\n.\n~\n.\nH"),
    "rim lanes": Board.parse("~~~~~~~~\n~..~...~\n~P.~.H.~\n~..~...~\n~~~~~~~~"),
    "T junction": Board.parse("P.~...\n..~.#.\n~~~~~~\n......\n....H."),
    "double street": Board.parse("P.~~..\n..~~..\n~~~~~~\n......\n..#.H."),
    "dead ends": Board.parse(".P.~...#.\n...~.~.##\n~~~~~~~~~\n..~...~..\n.#~.#.~.H\n..~.~...."),
    "crossroads": Board.parse("P.~..\n..~..\n~~~~~\n..~..\n..~.H"),
}


def tile(id, text):
    """A tile from words in any order: "walk2 $50 blue taxi:". A vehicle ends with a colon."""
    parts = {"vehicle": "car", "colour": None, "action": "cane", "steps": None, "money": 0}
    for word in text.split():
        if word in COLOURS:
            parts["colour"] = word
        elif word.endswith(":"):
            parts["vehicle"] = word[:-1]
        elif word.startswith("$"):
            parts["money"] = int(word[1:])
        else:
            action, steps = re.fullmatch(r"([a-z]+)(\d*)", word).groups()
            parts.update(action=action, steps=int(steps) if steps else None)
    return Tile(id, **parts)


def scene(red="", blue="cane", green=None, *, at=None, street=None, bag=12, state=None, **options):
    """A game with red to move and a deck made to measure.

    A hand is tiles between commas. Red's have the ids 1, 2, ..., blue's 11, 12, ... and green's
    21, 22, .... The street, from 101, and the bag, from 901, are colourless cars unless given.
    """
    if "town" in options:
        options["board"] = TOWNS[options.pop("town")]
    board = options.get("board", TOWNS["default"])
    given = {"red": red, "blue": blue} | ({} if green is None else {"green": green})
    hands = {
        colour: [tile(10 * seat + n, text) for n, text in enumerate(hand.split(","), 1) if text]
        for seat, (colour, hand) in enumerate(given.items())
    }
    assert set(street or ()) <= set(board.streets)
    cars = {c: tile(id, (street or {}).get(c, "")) for id, c in enumerate(board.streets, 101)}
    spare = [tile(901 + n, "") for n in range(bag)]
    deck = Deck([*(t for hand in hands.values() for t in hand), *cars.values(), *spare])
    position = {
        "players": list(hands),
        "street": {cell: car.id for cell, car in cars.items()},
        "pawns": dict.fromkeys(hands, board.post) | (at or {}),
        "hands": {colour: [t.id for t in hand] for colour, hand in hands.items()},
    }
    return Game.from_position(position | (state or {}), Rules(deck=deck, **options))


def ends(game, start):
    """What follows a beginning, such as "walk #1", in each legal move that has it."""
    moves = [f"{move} " for move in game.legal_moves()]
    return {move[len(start) :].strip() for move in moves if move.startswith(f"{start} ")}


def legal(game):
    return {str(move) for move in game.legal_moves()}


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game.position()


def refused(game, move):
    """The reason against a move, once it is seen that playing it gives the same and no change."""
    before, reason = (game.position(), game.entries), game.why_not(move)
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    assert str(caught.value) == reason
    assert caught.value.sentence("it") == game.why_not(move, lang="it") != reason
    assert (game.position(), game.entries) == before
    return reason


def every_tile(position):
    piles = [*position["hands"].values(), *position["loot"].values(), position["street"].values()]
    piles += [position["bag"], position["discard"], position["box"]]
    piles += [pile["tiles"] for pile in position.get("piles", {}).values()]
    return sorted(id for pile in piles for id in pile)


def random_options(rng, share=0.4):
    options = {name: rng.choice(o.values) for name, o in OPTIONS.items() if rng.random() < share}
    for name, most in (("min_hand", 4), ("hand_size", 6), ("max_rounds", 30)):
        if name in options:
            options[name] = rng.randint(OPTIONS[name].values[0], most)
    return options


def random_deck(rng, size, actions=ACTIONS):
    """Rich in rides and muggings, with gaps in the ids and coloured police cars."""
    tiles = []
    for id in rng.sample(range(3 * size), size):
        action = rng.choice((*actions, "walk", "walk", "mug", "juggle"))
        steps = rng.randint(1, 4) if action == "walk" else None
        vehicle = rng.choice((*VEHICLES, "car", "car", "taxi", "bus", "bus"))
        colour = rng.choice((*COLOURS[:3], None))
        tiles.append(Tile(id, vehicle, colour, action, steps, rng.choice((0, 10, 10, 50))))
    return Deck(tiles)


def random_house_rules(rng):
    return [rule() for rule in rng.sample(SHIPPED, rng.randint(1, len(SHIPPED)))]


def random_game(rng, *, house_rules=False):
    """A fresh game on any town, with a random deck and random options."""
    rules, players = Rules(**random_options(rng)), rng.choice((2, 2, 3, 3, 4, 5, 6))
    board = rng.choice(list(TOWNS.values()))
    size = len(board.streets) + players * rules.hand_size + rng.choice((0, 1, 3, 20))
    deck = random_deck(rng, size, (*ACTIONS, "bicycle"))
    house = random_house_rules(rng) if house_rules else ()
    rules = rules.replace(board=board, deck=deck, house_rules=house)
    return Game(rules, players=players, seed=rng.randrange(10**6))


def any_kind(game, rng):
    """A legal move, the kind first, so that pushes and swaps do not crowd out the rest."""
    moves = game.legal_moves()
    kind = rng.choice(sorted({move.kind for move in moves}))
    return rng.choice([move for move in moves if move.kind == kind])


def wander(game, rng, decisions):
    """Play on at random, and yield before each decision and at the end."""
    for _ in range(decisions):
        yield game
        if game.result:
            return
        game.play(any_kind(game, rng))
    yield game


def played(game, decisions, seed=0):
    for _ in wander(game, random.Random(seed), decisions):
        pass
    return game


def with_bicycles():
    """The default deck, with bicycles for its traffic lights."""
    return Deck(replace(t, action="bicycle") if t.action == "light" else t for t in Rules().deck)


class Wave(MoveKind):
    """A move that costs nothing and does nothing, so it could be made for ever."""

    name, picks = "wave", ()

    def moves(self, position, tile):
        return [self.move()]

    def apply(self, draft, move):
        pass
