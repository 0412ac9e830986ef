"""Two sets of rules that play differently are never told in the same words."""

import re
import warnings
from dataclasses import replace
from functools import partial

import pytest

from pensionati import (
    Board,
    Deck,
    DockStragglers,
    PlaytestError,
    Rules,
    check_targets,
    compare,
    read_result,
    simulate,
    write_report,
    write_result,
)
from pensionati.lab.studies.describing import tell_difference
from tests.lab.helpers import idle, run_cell

QUICK = {"bots": [idle, idle], "games": 2, "jobs": 1, "progress": False}
SHORT = Rules(max_rounds=1)
ask = partial(compare, others=[], **QUICK)

TIP = """
from pensionati import HouseRule

class Tip(HouseRule):
    def money(self, position, colour, money):
        return money + {}
"""


def tipping(amount):
    return SHORT.replace(house_rules=[run_cell(TIP.format(amount))["Tip"]()])


def town(text):
    return SHORT.replace(board=Board.parse(text))


def dearer(id):
    tiles = [replace(tile, money=tile.money + 10 * (tile.id == id)) for tile in SHORT.deck]
    return SHORT.replace(deck=Deck(tiles))


MONEY = sum(tile.money for tile in SHORT.deck)
PAIRS = [
    (tipping(1), tipping(2), "“return money + 1” became “return money + 2”"),
    (town("P.~..H\n..~..."), town("P.~..H\n..~..#"), "The towns differ in 1 square: f2."),
    (town("P.~.H"), town("P.~..H"), "The town goes from 5×1 to 6×1 squares."),
    (dearer(1), dearer(40), "The deck has 2 tiles changed."),
    (SHORT, dearer(1), f"goes from {MONEY} to {MONEY + 10}."),
    (SHORT, SHORT.replace(deck=Deck(SHORT.deck.tiles[2:])), "The deck goes from 72 to 70 tiles."),
]


def sides(result):
    return next(result.points()).text.render()


@pytest.mark.slow
@pytest.mark.parametrize(("a", "b", "said"), PAIRS)
def test_what_differs_is_said_and_survives_saving(a, b, said, tmp_path):
    result = ask(a, b)
    first = sides(result)
    before, after = re.match(r"Before: (.*?)\. After: (.*?)\. ", first).groups()
    assert before != after
    assert said in first
    write_result(result, tmp_path / "it.result")
    for supplied in ([], b.house_rules):
        with warnings.catch_warnings(action="ignore"):
            opened = read_result(tmp_path / "it.result", house_rules=supplied)
        assert opened.sentences(lang="it") == result.sentences(lang="it")
    assert simulate(a, **QUICK).summary().about() != simulate(b, **QUICK).summary().about()


def test_two_sides_that_are_the_same_are_said_to_be():
    assert "the very same rules" in ask(tipping(1), tipping(1)).sentences()[0]
    assert "the very same rules" not in ask(SHORT, SHORT.replace(hand_size=4)).sentences()[0]


def test_what_both_sides_have_is_said_once():
    a, b = (dearer(1).replace(house_rules=tipping(n).house_rules) for n in (20, 200))
    first = sides(ask(a, b))
    assert re.match(r"Before: Tip \[version \w+\]\. After: Tip \[version \w+\]\. The code", first)
    assert first.count("deck") == 1
    assert first.endswith("a custom deck (72 tiles).")


def test_a_side_is_named_by_what_it_has_itself():
    painted, docking = town("P.~.H"), SHORT.replace(house_rules=[DockStragglers(50)])
    assert sides(ask(SHORT, painted)).startswith(
        "Before: the standard town. After: a custom town (5×1)."
    )
    assert str(tell_difference(docking, SHORT)).endswith(" = 50)")
    assert str(tell_difference(SHORT, docking)).startswith("without")


@pytest.mark.parametrize("side", ["Before", "After"])
@pytest.mark.parametrize(
    ("amount", "error"),
    [("1 // 0", PlaytestError), ("__import__('random').randrange(99)", ValueError)],
)
def test_an_error_says_which_sides_house_rule_failed(side, amount, error):
    sides = [tipping(amount), tipping(1)]
    with pytest.raises(error, match=f"on the “{side}” side") as caught:
        ask(*sides if side == "Before" else reversed(sides))
    assert {"Before": "«Prima»", "After": "«Dopo»"}[side] in caught.value.sentence("it")
    assert "last_value" not in caught.value.sentence()


@pytest.mark.slow
def test_a_report_has_the_changed_lines_and_both_versions(tmp_path):
    write_report(ask(tipping(1), tipping("(1 < 2)")), tmp_path / "it.html")
    page = (tmp_path / "it.html").read_text("utf-8")
    assert "-        return money + 1\n+        return money + (1 &lt; 2)" in page
    assert len(set(re.findall(r"The code of Tip \[version (\w+)\]", page))) == 2


def test_a_scorecard_tells_each_version():
    card = check_targets(
        {"old": tipping(1), "new": tipping(2)}, targets={"rounds": (1, 2)}, **QUICK
    )
    assert len(set(re.findall(r"Tip \[version (\w+)\]", str(card)))) == 2


def test_a_result_about_two_edits_of_a_rule_opens_with_each_side_its_own(tmp_path):
    sides = tipping(1), tipping(2)
    write_result(ask(*sides), file := tmp_path / "tips.result")
    edits = [rules.house_rules[0] for rules in sides]
    for given in (edits, [type(it) for it in reversed(edits)]):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            opened = read_result(file, house_rules=given)
        assert [it.rules.fingerprint for it in opened.samples.values()] == [
            it.fingerprint for it in sides
        ]
    with pytest.warns(UserWarning, match="Tip"):
        read_result(file, house_rules=edits[1:])
