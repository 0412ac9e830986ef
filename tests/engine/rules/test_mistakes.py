import json
import warnings

import pytest

from pensionati import Deck, Game, HouseRuleError, InputError, PensionatiWarning, Rules, Tile
from tests.engine.cells import Cells


def rule(*lines, before=""):
    body = "".join(f"\n    {line}" for line in lines)
    return Cells(before, f"class Mine(HouseRule):{body}")["Mine"]()


def kind(*lines):
    body = "".join(f"\n    {line}" for line in ("name = 'hop'", "picks = ()", *lines))
    return rule("def move_kinds(self): return [Hop()]", before=f"class Hop(MoveKind):{body}")


def play(house_rule):
    game = Game(Rules(house_rules=[house_rule]), seed=7)
    game.play(game.legal_moves()[0])
    return game


MONEY = "def money(self, position, colour, money): return self.helper(position)"
HELPER = "def helper(self, position): return 1"
MOVES = "def moves(self, position, tile): return []"


@pytest.mark.parametrize(
    ("made", "said"),
    [
        (lambda: rule(MONEY, HELPER, "def after_mvoe(self, d, m): pass"), "mean after_move"),
        (lambda: rule(MONEY, HELPER, "def start(self, draft): pass"), "only calls opens_crossing"),
        (lambda: kind(MOVES, "def aply(self, d, m): pass"), "Hop.aply.*mean apply"),
        (lambda: rule("def money(self, p, c, money): money += 1"), "never returns"),
        (lambda: kind(MOVES, "pick = ('tile',)"), "mean picks"),
    ],
)
def test_a_misspelt_hook_is_named_once(made, said):
    with pytest.warns(PensionatiWarning, match=said) as caught:
        play(made()).change_rules(hand_size=4)
    assert [warning.filename for warning in caught] == [__file__]


def test_helpers_and_seeded_chance_give_no_warning():
    seeded = "def is_over(self, p, r): return random.Random(p.round).choice([None])"
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(play(rule(MONEY, HELPER, seeded)).history) == 1


def test_a_misspelt_only_hook_is_refused_with_the_nearest():
    with pytest.raises(InputError, match=r"Did you mean.*why_not_mug"):
        Rules(house_rules=[rule("def why_not_mugg(self, *_): pass")])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("phase = 'action'", "Hop.phase.*act"),
        ("picks = ('square',)", "Hop.picks"),
        ("moves_pawn = True", "last pick must be a cell"),
    ],
)
def test_a_kind_of_move_that_could_never_be_offered_is_refused(line, said):
    with pytest.raises(HouseRuleError, match=said):
        play(kind(MOVES, line))


@pytest.mark.parametrize(
    "write",
    [
        "position.pawns['red'] = 'c3'",
        "position.lost.update(red=1)",
        "position.street.clear()",
        "position.extra.setdefault('n', 1)",
        "position.extra['seen'].append(1)",
        "position.round += 1",
    ],
)
@pytest.mark.parametrize(
    "hook",
    [
        "why_not_move(self, position, move):",
        "is_over(self, position, round_over):",
        "after_move(self, draft, move): position = draft.before;",
    ],
)
def test_a_question_cannot_write_to_the_position(hook, write):
    start = Game(seed=7).position() | {"extra": {"seen": []}}
    game = Game.from_position(start)
    move = game.legal_moves()[0]

    def go():
        game.change_rules(house_rules=[rule(f"def {hook} {write}")])
        game.play(move)

    with pytest.raises(HouseRuleError, match=r"Mine.*only be read.*draft\.remember"):
        go()
    assert [entry.position.as_dict() for entry in game.entries] == [start] * len(game.entries)


def test_a_question_may_still_read_copy_and_change_its_own_copy():
    seen = []
    lines = (
        "def why_not_move(self, position, move):",
        "    mine = position.copy()",
        "    mine.pawns['red'], mine.round = 'c3', 9",
        "    self._tell((position.pawns | {}, position.extra, position.as_dict()))",
    )
    reader = rule(*lines)
    reader._tell = seen.append
    game = play(reader)
    start = game.start.position.as_dict()
    assert json.loads(json.dumps(seen[0])) == [start["pawns"], {}, start]
    assert (start["pawns"]["red"], start["round"]) == ("b2", 1)


@pytest.mark.parametrize("answer", ["'no'", "{'en': 'Yes.'}", "position.hand", "iter([])"])
@pytest.mark.parametrize("hook", ["is_over", "opens_crossing", "allows_mug"])
def test_a_yes_or_no_question_refuses_other_answers(hook, answer):
    mine = rule(f"def {hook}(self, position, *_): return {answer}")
    game = Game(seed=7)
    game.stage(pawns={"red": "c3"}, hands={"red": [3, 7]}, to_move="red")

    def go():
        game.change_rules(house_rules=[mine])
        game.play(game.legal_moves()[0])

    with pytest.raises(HouseRuleError, match=f"{hook}.*True, False or None"):
        go()


@pytest.mark.parametrize(
    ("fact", "does"),
    [
        ("moves_pawn = True", "pass"),
        ("moves_pawn = False", "draft.go(draft.who, 'c3')"),
        ("shifts_traffic = False", "draft.shift(['d1', 'd2'])"),
    ],
)
def test_what_a_kind_of_move_says_of_itself_must_be_true(fact, does):
    moves = "def moves(self, position, tile): return [self.move((), 'c3')]"
    hop = kind("picks = ('cell',)", fact, moves, f"def apply(self, draft, move): {does}")
    with pytest.raises(HouseRuleError, match=fact.replace("=", "is")):
        Game(Rules(house_rules=[hop]), seed=7).play("hop c3")


def built_on(base, name):
    cell = f"from pensionati import *\nclass Hop({base}):\n    'Mind the gap.'\n    name = {name!r}"
    return rule("def move_kinds(self): return [Hop()]", before=cell)


@pytest.mark.parametrize("name", ["light", "hop"])
def test_a_subclass_of_a_built_in_kind_is_told_by_its_docstring(name):
    rules, plain = Rules(house_rules=[built_on("Light", name)]), Rules()
    usual = f"{plain.referee.kinds['light'].explain(plain)} " if name == "light" else ""
    assert str(rules.referee.kinds[name].explain(rules)) == f"{usual}Mind the gap."


def test_a_walk_for_a_tile_with_no_steps_says_what_would_do():
    deck = Deck([*Rules().deck, Tile(73, "car", None, "hop")])
    game = Game(Rules(deck=deck), seed=7)
    game.stage(hands={"red": ["hop"]}, to_move="red")
    with pytest.raises(HouseRuleError, match="Keep the name walk"):
        game.change_rules(house_rules=[built_on("Walk", "hop")])


def test_a_colour_still_counts_as_yes():
    assert play(rule("def is_over(self, position, _): return position.turn")).result


@pytest.mark.parametrize(
    ("before", "call"),
    [
        ("", "random.random()"),
        ("from random import choice", "choice([1])"),
        ("import numpy as np", "np.random.rand()"),
        ("dice = random.Random(1)", "dice.random()"),
        ("def roll():\n    import random\n    return random.random()", "roll()"),
    ],
)
def test_a_rule_with_its_own_chance_is_told_at_the_first_game(before, call):
    rules = Rules(house_rules=[rule(f"def after_move(self, *_): {call}", before=before)])
    with pytest.warns(PensionatiWarning, match=r"Mine uses .*draft\.roll"):
        Game(rules)
