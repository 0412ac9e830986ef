"""Saved games under house rules that keep piles and memory, ask questions and pay."""

import json
from functools import reduce
from operator import getitem
from random import Random

import pytest

from pensionati import Game, InputError, idea, read_game
from pensionati.engine.rules.house_rule import MissingRule
from pensionati.files.formats.games import format_game, parse_game
from tests.files.ideas import ALONE, KINDS, PAIRS, Wager, game_with, pasted, rules_with
from tests.files.samples import DATA, everything, play

pytestmark = pytest.mark.filterwarnings("error::pensionati.words.PensionatiWarning")

SAMPLE = DATA / "formats/game-2-parts.json"


def opened(text, *house_rules):
    return parse_game(text.encode(), "game.json", house_rules=house_rules)


@pytest.mark.slow
@pytest.mark.parametrize("names", ALONE + PAIRS, ids="+".join)
def test_a_game_reopens_whole_and_plays_on_with_the_same_draws(names):
    rng = Random("".join(names))
    game = game_with(*names, seed=rng.randrange(1000), moves=8)
    asking = [entry for entry in game.entries if entry.position.question]
    game.go_to(rng.choice(asking or game.entries))
    text = format_game(game)
    again = opened(text, Wager)
    assert format_game(again) == text
    assert everything(play(again, 3)) == everything(play(game, 3))


@pytest.mark.parametrize("names", [("ambulance", "sock"), ("powers", "market")], ids="+".join)
def test_without_a_users_copy_of_an_idea_a_game_reads_and_looks_the_same(names):
    own = [pasted(name) for name in names]
    rules = rules_with(*names).replace(house_rules=[own[0](), Wager()])
    game = play(Game(rules, players=2, seed=1), 5)
    game.change_rules(house_rules=[Wager(), own[1]()])
    text = format_game(play(game, 5))
    again = opened(text)
    assert [type(rule) for rule in again.rules.house_rules] == [MissingRule] * 2
    assert everything(again) == everything(game)
    assert format_game(again) == text

    def marks(game):
        return [(m.spot, m.label.render("it"), m.icon) for m in game.rules.referee.places.marks]

    assert marks(again) == marks(game) != []
    assert [type(rule) for rule in opened(text, Wager, *own).rules.house_rules] == [Wager, own[1]]


def test_an_idea_is_saved_with_no_code_and_opens_as_itself():
    text = format_game(Game(idea("toll", fee=5)))
    assert json.loads(text)["sources"] == []
    assert type(opened(text).rules.house_rules[0]) is KINDS["toll"]


def test_a_version_1_rule_with_the_name_of_an_idea_is_not_taken_for_it():
    old = (DATA / "formats/game-1-mugging.json").read_text("utf-8")
    old = old.replace('"house_rules":[]', '"house_rules":[{"name":"Toll","parameters":{}}]')
    for game in (opened(old), opened(format_game(opened(old)))):
        assert type(game.rules.house_rules[0]) is MissingRule


@pytest.mark.parametrize("supplied", [(), (Wager,)])
def test_a_secret_answer_is_told_only_to_whoever_gave_it(supplied):
    game = Game(rules_with("wager"), players=3, seed=1)
    better, (other, *_) = game.to_move, game.players
    game.play("stake otter")
    entry = opened(format_game(opened(format_game(game), *supplied)), *supplied).entry
    for seat, knows in ((better, True), ("all", True), (other, False), (None, False)):
        seen = entry.seen_by(seat)
        told = [seen.sentence(), seen.sentence("it"), seen.notation, repr(seen.events)]
        assert ["otter" in words.lower() for words in told] == [knows] * 4


def test_the_new_endings_are_kept():
    def ended(rules, players):
        game = Game(rules, players=players, seed=1)
        game.stage(pawns={game.players[0]: "j9"}, hands={game.players[0]: ["walk 1"]})
        while not game.result:
            moves = game.legal_moves()
            game.play(
                next(
                    (m for m in moves if m.words == ("j10",) and not game.entry.position.arrived),
                    moves[-1],
                )
            )
        assert opened(format_game(game)).result == game.result
        return game.result

    assert ended(idea("teams"), 4).reason in ("richest_side", "tie_sides")
    assert ended(rules_with("wager"), 2).reason == "house_rule"
    assert ended(idea("all_but_one").replace(max_rounds=1), 3).cut_short


def test_the_version_2_sample_opens_in_the_middle_of_a_walk():
    game = read_game(SAMPLE)
    position = game.entry.position
    assert (position.phase, position.to_move, position.ahead("blue")) == ("trip", "red", ("i10",))
    assert position.cash == {"red": 30, "blue": -5}
    assert position.piles["Market.stall"].value == (8, 71)
    assert game.view("blue").recall(Wager().bet["blue"]) == "otter"
    assert game.rules.board.places == {"booth": ("e5", "h11 up"), "fontana": ("c7",)}
    assert "ambulanza" in game.history[3].sentence("it")
    assert "Piatto" in game.start.sentence("it")
    assert game.history[0].sentence("it").count("Lontra") == 1
    playable = read_game(SAMPLE, house_rules=[Wager])
    playable.play("trip pass")
    assert playable.position()["pawns"]["blue"] == "i10"


# The hands are those of the release that wrote these files.
@pytest.mark.parametrize(
    ("name", "moves", "hands"),
    [
        (
            "mugging",
            ["yield", "end", "push #71 h11 up"],
            {"green": [18, 56, 57, 68], "red": [8, 15, 30, 49, 51], "blue": [10, 25, 41, 52]},
        ),
        (
            "bus",
            ["alight e2", "push #54 h11 up", "end"],
            {
                "red": [6, 12, 13, 32, 71],
                "blue": [18, 37, 45, 59, 72],
                "green": [11, 21, 24, 47, 60],
            },
        ),
    ],
)
def test_version_1_plays_on_from_a_mugging_and_from_a_bus(name, moves, hands):
    old = read_game(DATA / f"formats/game-1-{name}.json")
    for game in (opened(format_game(old)), old):
        for move in moves:
            game.play(move)
        assert game.position()["hands"] == hands


def test_version_1_plays_on_while_a_rider_waits():
    game = read_game(DATA / "formats/game-1-bus.json")
    asked = game.position()
    game.undo()
    afresh = Game.starting_at(game.entry.position, game.seed, game.entry.draws)
    afresh.play("push #66 h11 up")
    assert afresh.position() == asked
    assert [str(move) for move in afresh.legal_moves()] == ["alight c2", "alight e2"]


def first(kind):
    """The way to the sample's first event of a kind."""
    entries = enumerate(json.loads(SAMPLE.read_bytes())["entries"])
    events = ((n, at, e) for n, entry in entries for at, e in enumerate(entry.get("events", ())))
    return next(["entries", n, "events", at] for n, at, event in events if event["kind"] == kind)


LAST, OWN_PARTS = ["entries", -1, "changes"], ["rules", 0, "house_rules", -1, "parts"]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["places"], {"booth": ["z99"]}),
        (["places"], {"booth": "e5"}),
        ([*OWN_PARTS, 0, "kind"], "question"),
        ([*OWN_PARTS, 0, "name"], "a.b"),
        ([*OWN_PARTS, 0, "counts"], 1),
        ([*OWN_PARTS, 0, "label"], 3),
        ([*OWN_PARTS, 2, "at"], [[]]),
        ([*first("paid"), "detail"], "5"),
        ([*first("put"), "detail", "to"], "nowhere"),
        ([*first("put"), "detail", "seen_by"], "all"),
        ([*first("dealt"), "detail", "labels"], {"Wager.pot": 3}),
        ([*first("chose"), "detail", "answer"], None),
        ([*first("chose"), "detail", "question"], {}),
        ([*first("rolled_secretly"), "detail"], {"seen_by": []}),
        ([*first("held_up"), "cells"], []),
        ([*LAST, "cash"], {"pink": 3}),
        ([*LAST, "piles"], {}),
        ([*LAST, "memory"], {"Wager.bet.blue": "otter"}),
        ([*LAST, "pending", 0, "about", "way"], ["z99"]),
        ([*LAST, "resume"], "later"),
        ([*LAST, "turns"], ["purple"]),
    ],
    ids=str,
)
def test_a_damaged_part_is_refused(path, value):
    data = json.loads(SAMPLE.read_bytes())
    reduce(getitem, path[:-1], data)[path[-1]] = value
    with pytest.raises(InputError, match=r"^game\.json: "):
        opened(json.dumps(data))
