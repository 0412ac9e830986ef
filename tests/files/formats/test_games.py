import json
import pickle
import random
from dataclasses import dataclass
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import (
    Bicycles,
    Deck,
    DockStragglers,
    Game,
    HouseRule,
    IllegalMove,
    InputError,
    PlayOutRound,
    Rules,
    Tile,
    read_game,
    write_game,
)
from pensionati.engine.rules.house_rule import MissingRule
from pensionati.engine.state.seating import Seating
from pensionati.files.formats import game_json
from pensionati.files.formats.games import format_game, parse_game
from pensionati.words import collecting_warnings
from tests.files.samples import (
    DATA,
    QUICK,
    Anything,
    Jumble,
    deck_with,
    everything,
    options,
    parameters,
    play,
)

DECK = Deck(
    [*deck_with("rummage", "bicycle"), *(Tile(n, "bus", None, "bus") for n in range(80, 125))]
)
SAVED = (DATA / "formats/game-1.json").read_bytes()


def reopen(game, *house_rules):
    return parse_game(format_game(game).encode(), "game.json", house_rules=house_rules)


house_rules = st.lists(
    st.sampled_from([Jumble(), Bicycles(2), PlayOutRound(), DockStragglers(3)])
    | st.builds(Anything, parameters),
    unique_by=type,
)


@st.composite
def games(draw):
    rules = Rules(**draw(options), deck=DECK, house_rules=draw(house_rules))
    game = Game(rules, players=draw(st.integers(2, 6)), seed=draw(st.integers(-(2**128), 2**128)))
    for step in draw(st.lists(st.sampled_from("ppppjre"), min_size=3, max_size=8)):
        if step == "p":
            play(game, 8, draw(st.integers(0, 99)))
        elif step == "j":
            game.go_to(game.entries[draw(st.integers(0, len(game.entries) - 1))])
        elif step == "r":
            game.change_rules(**draw(options), house_rules=draw(house_rules))
        elif game.entry.position.phase == "act":
            square = draw(st.sampled_from(["j9", "c3", "e5", "i10"]))
            game.stage(pawns={game.to_move: square}, street={"d2": draw(st.integers(1, 72))})
    return game


@settings(QUICK, max_examples=25)
@given(games())
@pytest.mark.slow
def test_any_game_reopens_the_same_and_draws_the_same(game):
    text, shown = format_game(game), everything(game)
    for supplied in ((), (Jumble, Anything)):
        again = parse_game(text.encode(), "game.json", house_rules=supplied)
        assert everything(again) == shown
        assert format_game(again) == text
    assert [r.parameters for r in again.rules.house_rules] == [
        r.parameters for r in game.rules.house_rules
    ]
    seen = len(game.entries)
    assert everything(play(again, 6), seen) == everything(play(game, 6), seen)


def test_a_file_on_disk(tmp_path):
    game = play(Game(seed=3), 10)
    game.undo()
    write_game(game, tmp_path / "game.json")
    assert everything(read_game(str(tmp_path / "game.json"))) == everything(game)


def test_a_game_keeps_its_bots_and_its_view():
    game = Game(players=3, seed=1)
    nobody = Seating({}, None, opened=True)
    assert reopen(game).seating == parse_game(SAVED, "game.json").seating == nobody
    game.seating = Seating({"red": "planner", "blue": 'my "bot"'}, "players")
    assert reopen(game).seating == game.seating._replace(opened=True)
    assert format_game(reopen(game)) == format_game(game)


@pytest.mark.parametrize(
    "damage",
    [
        {"bots": []},
        {"bots": {"pink": "racer"}},
        {"bots": {"red": 3}},
        {"view": "all"},
        {"view": []},
    ],
)
def test_damaged_seating_is_named(damage):
    data = json.loads(format_game(Game(seed=1))) | damage
    with pytest.raises(InputError, match=next(iter(damage))):
        parse_game(json.dumps(data).encode(), "game.json")


def test_a_game_with_a_missing_rule_is_shown_but_not_played():
    game = play(Game(Rules(deck=DECK, house_rules=[Jumble((1, 2), ["a"])]), seed=1), 30)
    assert any(entry.move.kind == "rummage" for entry in game.history)
    again = reopen(game)
    assert type(again.rules.house_rules[0]) is MissingRule
    assert again.legal_moves() == ()
    with pytest.raises(IllegalMove, match=r"house_rules=\[Jumble\]"):
        again.play(game.legal_moves()[0])
    assert everything(pickle.loads(pickle.dumps(again))) == everything(game)
    whole = reopen(again, Jumble)
    assert whole.rules.house_rules[0].parameters == {"prizes": (1, 2), "spot": ["a"]}
    assert whole.legal_moves() == game.legal_moves()


def test_opening_asks_no_rule_anything():
    def fail(*_):
        raise AssertionError

    hooks = ("after_move", "money", "is_over", "why_not_move", "opens_crossing")
    broken = type("Jumble", (Jumble,), dict.fromkeys(hooks, fail))
    opened = parse_game(SAVED, "game.json", house_rules=[broken])
    assert type(opened.start.position.rules.house_rules[0]) is broken
    assert everything(opened) == everything(parse_game(SAVED, "game.json"))


def test_a_rule_whose_parameters_have_changed_does_not_stop_the_showing():
    @dataclass(frozen=True)
    class Jumble(HouseRule):
        prize: int = 1

        def money(self, position, colour, money):
            return 0

    opened = parse_game(SAVED, "game.json", house_rules=[Jumble])
    assert everything(opened) == everything(parse_game(SAVED, "game.json"))
    opened.go_to(opened.start)
    assert 'no parameter "prizes"' in opened.why_not("end")


def test_entries_share_what_did_not_change():
    game = play(Game(seed=1), 4)
    game.change_rules(hand_size=4)
    game.change_rules(hand_size=5)
    first, *_, before, changed, back = (entry.position for entry in reopen(game).entries)
    assert back.rules is before.rules is first.rules is not changed.rules
    assert back.bag is before.bag
    assert back.loot is first.loot


def test_a_game_past_a_limit_is_neither_opened_nor_saved(monkeypatch, tmp_path):
    game = parse_game(SAVED, "game.json")
    for limit, tiles in (("_ENTRY_TILES", 1000), ("_RULES_TILES", 100)):
        with monkeypatch.context() as patch:
            patch.setattr(game_json, limit, tiles)
            with pytest.raises(InputError, match=f"limit is {tiles // 100}"):
                parse_game(SAVED, "game.json")
            with pytest.raises(InputError, match=f"cannot be saved.*limit is {tiles // 100}"):
                write_game(game, tmp_path / "game.json")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda position: position.hands.update(red=()),
        lambda position: position.extra.update(seen={1}),
        lambda position: position.extra.update(name="\ud800"),
        lambda position: position.extra.update(log="x" * 20_000_000),
    ],
)
def test_a_game_that_would_not_open_is_not_saved(spoil):
    class Meddler(HouseRule):
        def after_move(self, draft, move):
            spoil(draft.position)

    with pytest.raises(InputError, match="cannot be saved"):
        format_game(play(Game(Rules(house_rules=[Meddler()]), seed=1), 1))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (SAVED.replace(b'"version": 1', b'"version": 3, "new": 0'), "format version 3.*Update"),
        (SAVED[:5000], "breaks off"),
        (SAVED.replace(b'"seed"', b"seed"), "stops being JSON at line 4"),
        (SAVED.replace(b"Jumble", b"\\ud800"), "Unicode"),
        (b'{"cells": []}', "not a saved game"),
        (b"hand_size = 4", "not a saved game"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b'{"a":' + b"9" * 5000 + b"}", "thousands of digits"),
        (b" " * 20_000_001, "20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_game(data, message):
    with pytest.raises(InputError, match=rf"^game\.json: .*{message}"):
        parse_game(data, "game.json")


@pytest.mark.parametrize(
    ("kind", "path", "value"),
    [
        ("walk", ["parent"], 10_000),
        ("walk", ["parent"], -1),
        ("walk", ["move", 1], 999),
        ("walk", ["move", 2], "z99"),
        ("walk", ["events"], []),
        ("walk", ["events", 0, "tile"], True),
        ("walk", ["events", 0, "who"], "orange"),
        ("walk", ["events", 1, "cells"], []),
        ("walk", ["events", 1, "cells", 0], "f2"),
        ("walk", ["events", 1, "detail"], None),
        ("walk", ["changes", "bag"], {"in": [], "out": []}),
        ("walk", ["changes", "extra"], {"_arrivals": ["pink"]}),
        ("walk", ["changes", "extra"], {"_ended_by": []}),
        ("push", ["events", 0, "cells", 0], "a1"),
        ("mug", ["events", 1, "detail"], "pink"),
        ("rummage", ["caption"], {"it": "solo"}),
    ],
)
def test_a_damaged_entry_is_named(kind, path, value):
    data = json.loads(SAVED)
    number = next(n for n, e in enumerate(data["entries"]) if e.get("move", [0])[0] == kind)
    reduce(getitem, path[:-1], data["entries"][number])[path[-1]] = value
    with pytest.raises(InputError, match=f"entry {number}: "):
        parse_game(json.dumps(data).encode(), "game.json")


@pytest.mark.parametrize(
    "damage",
    [{"winners": []}, {"reason": "luck"}, {"money": {}}, {"arrived": "pink"}, {"items": 0}],
)
def test_a_damaged_result_is_refused(damage):
    data = json.loads(SAVED)
    next(entry for entry in data["entries"] if "result" in entry)["result"].update(damage)
    with pytest.raises(InputError, match="result"):
        parse_game(json.dumps(data).encode(), "game.json")


def test_no_changed_bit_opens_as_another_game_without_a_warning():
    game, rng = Game(players=2, seed=3), random.Random(1)
    for _ in range(12):
        game.play(rng.choice(game.legal_moves()))
    text, warned = format_game(game), 0
    digits = [at for at, byte in enumerate(text.encode()) if chr(byte).isdigit()]
    # A changed digit is the damage that is likeliest to leave a game that opens.
    for at in (*rng.sample(digits, 60), *rng.sample(range(len(text)), 260)):
        data = bytearray(text.encode())
        data[at] ^= 1 << rng.randrange(3 if at in digits else 8)
        try:
            with collecting_warnings() as warnings:
                opened = parse_game(bytes(data), "mine.json")
        except InputError:
            continue
        warned += bool(warnings)
        assert warnings or format_game(opened) == text
    assert warned


def test_a_game_edited_by_hand_opens_and_says_how_to_stop_the_warning():
    data = json.loads(format_game(Game(seed=3)))
    with collecting_warnings() as warnings:
        parse_game(json.dumps(data, indent=4, sort_keys=True).encode("utf-16"), "tidied.json")
        parse_game((DATA / "formats" / "game-1.json").read_bytes(), "old.json")
        assert parse_game(json.dumps(data | {"seed": 4}).encode(), "edited.json").seed == 4
        del data["digest"]
        parse_game(json.dumps(data | {"seed": 4}).encode(), "owned.json")
    (warning,) = map(str, warnings)
    assert warning.startswith("edited.json is not as it was saved")
    assert 'delete the key "digest"' in warning
