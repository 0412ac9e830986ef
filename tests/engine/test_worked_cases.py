"""The worked cases, which another program wrote from the same rules."""

import json
from pathlib import Path

import pytest

from pensionati import Game, Rules

FILE = Path(__file__).parents[1] / "data" / "moves.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]


def chance_of(case):
    """The tiles that were lost and drawn, as far as the two positions tell."""
    before, after = case["position"], case["after"]
    spent = [int(word[1:]) for word in case["move"].split() if word[0] == "#"]
    lost, drawn = [], []
    for colour in before["players"]:
        kept = set(before["hands"][colour]) - set(spent)
        lost += kept - set(after["hands"][colour])
        drawn += set(after["hands"][colour]) - kept
    return lost + drawn


@pytest.mark.parametrize("case", CASES, ids=[f"{n}-{c['move']}" for n, c in enumerate(CASES, 1)])
def test_worked_case(case):
    game = Game.from_position(case["position"], Rules(**case["options"]))
    assert game.position() == case["position"]
    assert sorted(map(str, game.legal_moves())) == sorted(case["legal"])

    game.play(case["move"], answers=chance_of(case))

    assert game.position() == case["after"]
    result = game.result
    assert case["result"] == (
        result
        and {"winners": list(result.winners), "money": result.money, "arrived": result.arrived}
    )
