"""A rule's cell is edited while tables are open, in a real IPython shell."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from pensionati import Table

FIRST = """
from dataclasses import dataclass
from pensionati import Game, HouseRule, Rules, Table, read_game, write_game
"""

RULE = """
@dataclass(frozen=True)
class Bonus(HouseRule):
    times: int = {times}

    def money(self, position, colour, money):
        return self.times * {prize}
"""


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    it = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))

    def run(*cells):
        for cell in cells:
            it.run_cell(cell, store_history=True).raise_error()
        return it.user_ns

    run(FIRST, "PRIZE = 10", RULE.format(times=1, prize="PRIZE"))
    yield run
    for value in list(it.user_ns.values()):
        if isinstance(value, Table):
            value.close()
    InteractiveShell.clear_instance()


def paid(table):
    position = table.game.entry.position
    return position.referee.money(position, "red")


OPEN = "game = Game(Rules(house_rules=[Bonus()]), seed=7)\ntable = Table(game)"


@pytest.mark.parametrize(
    "edit",
    [RULE.format(times=1, prize=20), RULE.format(times=2, prize="PRIZE"), "PRIZE = 20"],
    ids=["code", "default", "constant"],
)
def test_every_open_table_takes_the_edit_as_one_entry(shell, edit):
    names = shell(OPEN, "twin = Table(game)", "other = Table(Game(game.rules))", "bare = Table()")
    table = names["table"]
    shell(edit)
    for name in ("table", "twin", "other"):
        assert (paid(names[name]), len(names[name].game.history)) == (20, 1)
    assert names["bare"].game.history == ()
    assert "a new version of its code" in str(table.game.entry)

    table.game.undo()
    shell("pass", edit, "again = Table(game)" if edit == "PRIZE = 20" else "pass")
    assert (paid(table), table.game.history) == (10, ())
    assert [rule.name for rule in table.rule_edits.outdated()] == ["Bonus"]
    table.rule_edits.update()
    assert (paid(table), table.rule_edits.outdated(), table.errors) == (20, [], [])


def test_a_setting_is_kept_through_an_edit(shell):
    names = shell(OPEN.replace("Bonus()", "Bonus(times=3)"), RULE.format(times=2, prize=20))
    assert paid(names["table"]) == 60


@pytest.mark.parametrize("kept_as", ["_bonus", "_other"])
@pytest.mark.parametrize("argument", ["bonus", "bonus=1"])
def test_private_state_is_kept_through_an_edit(shell, kept_as, argument):
    cell = f"class Bonus(HouseRule):\n    def __init__(self, {argument}): self.{kept_as} = bonus\n"
    cell += f"    def money(self, *_): return self.{kept_as}"
    names = shell(cell, OPEN.replace("Bonus()", "Bonus(7)"), cell + " * 2")
    assert paid(names["table"]) == 14


def test_a_new_table_takes_the_new_code_of_an_old_game(shell):
    shell(OPEN, "table.close()", RULE.format(times=1, prize=20))
    assert paid(shell("table = Table(game)")["table"]) == 20


def test_a_rule_that_is_off_comes_back_in_its_new_code(shell):
    table = shell(OPEN, "game.change_rules(house_rules=[])", RULE.format(times=1, prize=20))[
        "table"
    ]
    assert len(table.game.history) == 1
    table.game.change_rules(house_rules=table.own_house_rules())
    assert paid(table) == 20


@pytest.mark.parametrize(
    "broken",
    [
        RULE.format(times=1, prize="position.arived"),
        RULE.format(times=1, prize="'150'"),
        RULE.format(times=1, prize=20).replace("colour, ", ""),
        RULE.format(times=1, prize=20) + "    def after_move(self, draft, move): draft.pay(1)",
        RULE.format(times=1, prize=20) + "    def why_not_move(self, *_): 1 / 0",
        RULE.format(times=1, prize=20).replace("times: int", "needed: int\n    times: int"),
    ],
)
def test_a_broken_edit_is_reported_and_the_old_code_plays_on(shell, broken):
    table = shell(OPEN, broken)["table"]
    assert "Bonus" in table.banner.html
    assert (paid(table), table.game.history, len(table.errors)) == (10, (), 1)
    assert list(table.rule_edits.refused) == ["Bonus"]
    shell(RULE.format(times=1, prize=30))
    assert (paid(table), table.rule_edits.refused) == (30, {})
    assert "Bonus" not in table.banner.html


def test_an_error_quotes_the_line_of_the_cell(shell):
    table = shell(OPEN, RULE.format(times=1, prize="position.arived"))["table"]
    assert "(line 6: return self.times * position.arived)" in str(table.errors[0])


def test_a_constant_that_becomes_a_parameter_is_an_edit(shell):
    cell = RULE.format(times=1, prize=20)
    table = shell(cell.replace(": int", ""), OPEN, cell)["table"]
    assert table.game.rules.house_rules[0].parameters == {"times": 1}


def test_a_class_that_is_no_longer_a_rule_is_pointed_out(shell):
    table = shell(OPEN, RULE.format(times=1, prize=20).replace("(HouseRule)", ""))["table"]
    assert "no longer a house rule" in table.banner.html
    assert paid(table) == 10


def test_a_missing_rule_is_taken_up_once_its_cell_is_run(shell):
    shell(OPEN, "write_game(game, 'g.json')\ntable.close()\ndel Bonus")
    table = shell("table = Table(read_game('g.json'))")["table"]
    assert table.game.legal_moves() == ()
    shell(RULE.format(times=5, prize="PRIZE"))
    assert paid(table) == 10
    assert table.game.legal_moves()
