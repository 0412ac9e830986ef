import pickle
from collections import Counter
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

from pensionati import OPTIONS, Board, Deck, InputError, Rules, StayOutside, Tile


def test_rules_are_immutable_values():
    rules = Rules(hand_size=4, house_rules=[StayOutside()])
    same = Rules(house_rules=(StayOutside(),)).replace(hand_size=4)
    assert rules == same == pickle.loads(pickle.dumps(rules))
    assert len({rules, same, Rules(), rules.replace(tie="shared")}) == 3
    with pytest.raises(FrozenInstanceError):
        rules.hand_size = 3


def test_the_options_and_their_sources():
    sources = Counter(option.source for option in OPTIONS.values())
    assert sources == {"stated": 3, "read": 11, "invented": 8}
    assert Rules().options() == {name: option.default for name, option in OPTIONS.items()}


@pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)
def test_each_option_takes_its_values_and_no_other(option):
    values = option.values
    for value in (values[0], values[-1]):
        assert getattr(Rules(**{option.name: value}), option.name) == value
    beyond = [values[0] - 1, values[-1] + 1, True] if isinstance(values, range) else [2]
    for value in (*beyond, None, "maybe", 1.5):
        with pytest.raises(InputError, match=option.name):
            Rules(**{option.name: value})


def test_values_from_a_data_frame_will_do():
    rules = Rules(hand_size=np.int64(4), max_rounds=20.0, may_pass=np.True_)
    assert repr(rules) == "Rules(hand_size=4, may_pass=True, max_rounds=20)"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"handsize": 4}, 'Did you mean "hand_size"'),
        ({"tie": "shard"}, 'Did you mean "shared"'),
        ({"board": "P.~.H"}, "Board.parse"),
        ({"deck": []}, "Deck"),
        ({"house_rules": [StayOutside]}, r"StayOutside\(\)"),
        ({"house_rules": [StayOutside(), StayOutside()]}, "StayOutside"),
    ],
)
def test_a_mistake_says_what_would_do(given, cause):
    with pytest.raises(InputError, match=cause):
        Rules().replace(**given)


def test_the_default_deck_favours_no_colour():
    deck = Rules().deck
    backs = {}
    for tile in deck:
        backs.setdefault(tile.colour, Counter())[tile.action, tile.steps, tile.money] += 1
    assert backs.pop(None).total() == 6
    assert (len(deck), len(backs)) == (72, 6)
    assert all(some == backs["red"] for some in backs.values())
    assert deck[3].id == 3


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (("Tram!", "red", "mug"), "vehicle"),
        (("car", "pink", "mug"), "colour"),
        (("car", "red", "walk"), "steps"),
        (("car", "red", "walk", 13), "12"),
        (("car", "red", "mug", 2), "steps"),
        (("car", "red", "mug", None, -1), "money"),
        (("car", "red", "<b>"), "action"),
    ],
)
def test_bad_tiles(fields, cause):
    with pytest.raises(InputError, match=cause):
        Tile(1, *fields)


def test_bad_decks():
    def tiles(ids):
        return (Tile(id, "car", None, "cane") for id in ids)

    assert len(Deck(tiles(range(2000)))) == 2000
    for given, cause in [(tiles(range(10**9)), "2,?000"), (tiles([4, 4]), "4"), ([], "tile")]:
        with pytest.raises(InputError, match=cause):
            Deck(given)


def test_the_graph_is_made_once_for_a_town():
    again = Rules(board=Board.parse(str(Rules().board)), hand_size=3)
    assert again.graph is Rules().graph
