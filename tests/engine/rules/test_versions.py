import importlib
import pickle
import subprocess
import sys
from random import Random

import cloudpickle
import pytest

from pensionati import Bicycles, Game, HouseRuleError, Rules, bots, fingerprint
from pensionati.engine.rules.versions import snapshot, version_of
from tests.engine.cells import Cells

BONUS = """
class Bonus(HouseRule):
    def money(self, position, colour, money):
        return {}
"""

# A rule that pays 10 and, after the second cell, 20.
WAYS_TO_CHANGE = {
    "code": (BONUS.format(10), BONUS.format(20) + "\nrule = Bonus()"),
    "global": ("PRIZE = 10" + BONUS.format("PRIZE"), "PRIZE = 20"),
    "item": ("PRIZE = {'a': [10]}" + BONUS.format("PRIZE['a'][0]"), "PRIZE['a'][0] = 20"),
    "function": ("def prize(): return 10" + BONUS.format("prize()"), "def prize(): return 20"),
    "its global": ("N = 10\ndef prize(): return N" + BONUS.format("prize()"), "N = 20"),
    "default": ("f = lambda n=10: n" + BONUS.format("f()"), "f = lambda n=20: n"),
    "closure": ("g = lambda n: lambda: n\nf = g(10)" + BONUS.format("f()"), "f = g(20)"),
    "partial": ("f = partial(max, 10)" + BONUS.format("f(0)"), "f = partial(max, 20)"),
    "cached": (
        "@cache\ndef f(): return 10" + BONUS.format("f()"),
        "@cache\ndef f(): return 20",
    ),
    "comprehension": ("N = 10" + BONUS.format("sum(N for _ in 'x')"), "N = 20"),
    "method": (
        "N = 10" + BONUS.format("self._prize()") + "    def _prize(self): return N",
        "N = 20",
    ),
    "property": (
        "N = 10" + BONUS.format("self._prize") + "    _prize = property(lambda self: N)",
        "N = 20",
    ),
    "class constant": (BONUS.format("self.PRIZE") + "    PRIZE = 10", "Bonus.PRIZE = 20"),
    "private state": (
        BONUS.format("self._bonus") + "    def __init__(self): self._bonus = 10",
        "rule._bonus = 20",
    ),
    "setter": (
        BONUS.format("self._n") + "    _n = 10\n    def set(self, n): self._n = n",
        "rule.set(20)",
    ),
    "base class": (
        "N = 5\nclass Base(HouseRule):\n    def money(self, *_): return N\n"
        "class Bonus(Base):\n    def money(self, *asked): return 2 * super().money(*asked)",
        "N = 10",
    ),
    "object": (
        "class Bank:\n    pass\nbank = Bank()\nbank.prize = 10" + BONUS.format("bank.prize"),
        "bank.prize = 20",
    ),
    "array": ("import numpy\nA = numpy.array([10])" + BONUS.format("int(A[0])"), "A[0] = 20"),
}


def money(rules):
    position = Game(rules, seed=1).entry.position
    return position.referee.money(position, "red")


def money_now(game):
    return game.entry.position.referee.money(game.entry.position, "red")


@pytest.fixture(params=WAYS_TO_CHANGE)
def changing(request):
    first, second = WAYS_TO_CHANGE[request.param]
    cells = Cells(first, "rule = Bonus()")
    return cells, lambda: cells.run(second)["rule"]


def test_the_fingerprint_follows_whatever_changes_a_rule(changing):
    cells, change = changing
    rule = cells["rule"]
    before = version_of(rule)
    assert money(Rules(house_rules=[rule])) == 10
    assert version_of(rule) == before
    changed = change()
    assert changed == rule
    assert fingerprint(changed) != before.fingerprint
    assert version_of(changed).source != before.source


def test_a_snapshot_keeps_the_old_version(changing):
    cells, change = changing
    rules = Rules(house_rules=[cells["rule"]])
    kept, before = rules.snapshot(), version_of(cells["rule"])
    assert kept == rules
    assert kept is rules.snapshot()
    assert isinstance(kept.house_rules[0], cells["Bonus"])
    assert money(Rules(house_rules=[change()])) == 20
    assert money(kept) == 10
    assert version_of(kept.house_rules[0]) == before
    assert fingerprint(snapshot(kept.house_rules[0])) == before.fingerprint
    if "f" not in cells or not hasattr(cells["f"], "cache_info"):  # That needs the lab's pickler.
        assert money(pickle.loads(cloudpickle.dumps(kept))) == 10


def test_a_changed_rule_is_one_entry_of_history_that_undo_takes_back(changing):
    cells, change = changing
    game = Game(Rules(house_rules=[cells["rule"]]), seed=1)
    game.play(game.legal_moves()[0])
    game.change_rules(house_rules=[cells["rule"]])
    assert len(game.history) == 1
    entry = game.change_rules(house_rules=[change()])
    assert str(entry) == "The rules change. Bonus: a new version of its code."
    assert (len(game.history), money_now(game)) == (2, 20)
    game.undo()
    assert money_now(game) == 10


def test_plain_pickle_takes_a_snapshot_as_its_original(monkeypatch):
    cells = Cells(BONUS.format("self.prize") + "    def __init__(self): self.prize = 7")
    monkeypatch.setattr(sys.modules["__main__"], "Bonus", cells["Bonus"], raising=False)
    kept = Rules(house_rules=[cells["Bonus"]()]).snapshot()
    again = pickle.loads(pickle.dumps(kept))
    assert (again.fingerprint, money(again)) == (kept.fingerprint, 7)


def test_comments_and_running_the_cell_again_make_no_new_version():
    plain = Cells(BONUS.format(10))["Bonus"]()
    commented = Cells("\n\n" + BONUS.format("10  # euros"))["Bonus"]()
    assert fingerprint(plain) == fingerprint(commented)
    game = Game(Rules(house_rules=[plain]))
    game.change_rules(house_rules=[commented])
    assert game.history == ()


def test_the_fingerprint_is_the_same_in_another_process():
    cell = "SAFE = {'a1', 'b2', 'c3'}" + BONUS.format("len(SAFE) + (colour in {'red', 'blue'})")
    code = f"from pensionati import HouseRule, Rules\n{cell}\n"
    code += "print(Rules(house_rules=[Bonus()]).fingerprint)"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert said.stdout.strip() == Rules(house_rules=[Cells(cell)["Bonus"]()]).fingerprint


def test_rules_have_one_fingerprint_for_each_variant():
    deck = type(Rules().deck)(list(Rules().deck)[:-1])
    variants = [Rules(), Rules(hand_size=4), Rules(deck=deck)]
    variants += [Rules(house_rules=[Bicycles(steps)]) for steps in (3, 4)]
    assert len({rules.fingerprint for rules in variants}) == len(variants)
    assert Rules(house_rules=[Bicycles(4)]).fingerprint == variants[-1].fingerprint
    assert all(rules.snapshot() is rules for rules in variants)


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        ("CALLS = []" + BONUS.format("CALLS.append(colour)"), "len(CALLS)"),
        (BONUS.format("self._n.add(colour)") + "    _n = set()", "len(rule._n)"),
        ("N = {}\ndef f():\n    N['x'] = 1" + BONUS.format("f()"), "len(N)"),
        ("N = 0\ndef f():\n    global N\n    N += 1" + BONUS.format("f()"), "N"),
    ],
)
def test_what_a_rule_writes_to_is_shared_and_makes_no_new_version(cell, count):
    cells = Cells(cell, "rule = Bonus()")
    rules = Rules(house_rules=[cells["rule"]])
    before = rules.fingerprint
    money(rules.snapshot())
    assert eval(count, cells) == 1
    assert rules.fingerprint == before


@pytest.mark.parametrize("read", ["prices.prize()", "inner()"])
def test_a_helper_module_counts_as_it_was_imported(tmp_path, monkeypatch, read):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    file = tmp_path / "prices.py"
    file.write_text("PRIZE, OTHER = 10, 1\ndef prize():\n    return PRIZE\n")
    cell = "import prices\ndef inner():\n    import prices\n    return prices.prize()"
    try:
        cells = Cells(cell, BONUS.format(read))
        rules = Rules(house_rules=[cells["Bonus"]()])
        first, kept = rules.fingerprint, rules.snapshot()
        cells["prices"].OTHER = 2
        file.write_text("PRIZE = 10\ndef prize():\n    return 2 * PRIZE\n")
        assert rules.fingerprint == first
        assert "2 * PRIZE" not in version_of(rules.house_rules[0]).source
        importlib.reload(cells["prices"])
        assert rules.fingerprint != first
        assert "2 * PRIZE" in version_of(rules.house_rules[0]).source
        assert (money(rules), money(kept)) == (20, 10)
    finally:
        del sys.modules["prices"]


def test_the_source_has_the_class_its_helpers_and_its_values():
    cell = '''\
    PRIZE = 10

    def double(n):
        return 2 * n

    @dataclass(frozen=True)
    class Bonus(HouseRule):
        """Pays."""

        extra: int = 1

        def money(self, position, colour, money):
            return double(PRIZE)  # twice
    '''
    source = version_of(Cells(cell, "UNUSED = 3")["Bonus"]()).source
    assert source.splitlines() == [line[4:] for line in cell.rstrip().splitlines()]


def test_the_bots_forget_what_they_learned_of_an_older_version():
    def moves(rules):
        game, rng = Game(rules, seed=3), Random(0)
        while len(game.history) < 20 and not game.result:
            game.play(bots.planner(game.view(), rng))
        return [entry.move for entry in game.history]

    cell = "class Free(HouseRule):\n    def opens_crossing(self, *_): return OPEN"
    cells = Cells("OPEN = False", cell)
    rules = Rules(house_rules=[cells["Free"]()])
    closed = moves(rules)
    cells.run("OPEN = True")
    assert moves(rules) == moves(Rules(house_rules=[cells["Free"]()])) != closed


def test_undo_and_the_same_move_follow_the_code_in_force():
    cell = "class Gift(HouseRule):\n    def after_move(self, d, move): d.draw(d.who, COUNT)"
    cells = Cells("COUNT = 1", cell)
    game = Game(Rules(house_rules=[cells["Gift"]()]), seed=1)
    who, move = game.to_move, game.legal_moves()[0]
    first = game.play(move)
    game.undo()
    assert game.play(move) is first
    game.undo()
    cells.run("COUNT = 3")
    assert len(game.play(move).position.hands[who]) == len(first.position.hands[who]) + 2
    assert first in game.entries


def test_new_code_that_fails_leaves_the_old_in_force():
    cells = Cells("N = 1\nclass Odd(HouseRule):\n    def why_not_move(self, *_): 1 / N")
    game = Game(Rules(house_rules=[cells["Odd"]()]), seed=1)
    cells.run("N = 0")
    with pytest.raises(HouseRuleError, match="ZeroDivisionError"):
        game.change_rules()
    game.play(game.legal_moves()[0])
    assert len(game.history) == 1


def test_lines_of_play_keep_their_places():
    game = Game(seed=1)
    first = game.play(game.legal_moves()[0])
    game.undo()
    second = game.play(game.legal_moves()[1])
    game.go_to(first)
    longer = game.play(game.legal_moves()[0])
    assert game.branches == (longer, second)
