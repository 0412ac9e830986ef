"""What the Test tab compares, and when it says that its answer no longer holds."""

import threading

import pytest

from pensionati import Game, Rules, make_town
from pensionati.lab.running.experiment import Experiment
from pensionati.widgets.tabs.ask.questions import asking_of
from pensionati.words import as_text, warn
from scripts.calibrate_verdicts import SMALL
from tests.widgets.table import test_rule_edits
from tests.widgets.table.test_rule_edits import OPEN, RULE, paid
from tests.widgets.tabs.ask import test_ask_tab
from tests.widgets.tabs.ask.test_ask_tab import answered
from tests.widgets.tabs.test_editing import turn_to

shell, table = test_rule_edits.shell, test_ask_tab.table


def prize(rules):
    """What the rules' own version of Bonus pays; None without it."""
    return rules.house_rules[0].money(None, "red", 0) if rules.house_rules else None


def compared(table):
    return prize(asking_of(table).before(table)), prize(table.variant.rules)


@pytest.mark.parametrize(
    "edit", [lambda n: RULE.format(times=1, prize=n), "PRIZE = {}".format], ids=["code", "constant"]
)
def test_an_edit_is_compared_with_the_version_before_it(shell, edit):
    table = shell("table = Table(Game(seed=7), house_rules=[Bonus], page='rules')")["table"]
    page = table.tabs.current
    page.list.act("house:Bonus=True")
    assert compared(table) == (None, 10)
    shell(edit(20))
    assert compared(table) == (10, 20)
    shell(edit(30))
    assert compared(table) == (20, 30)
    page.list.act("option:tie=shared")
    assert compared(table) == (20, 30)

    page = turn_to(table, "verdicts")
    page.form.act("question:=compare")
    assert page.form.html.count("earlier code of Bonus") == 2
    first = next(rules for rules in table.variant.earlier_rules() if prize(rules) == 10)
    page.form.act(f"before:={first.fingerprint}")
    assert (compared(table), table.errors) == ((10, 30), [])


def test_after_an_undo_the_newest_code_waits_and_is_what_a_new_game_has(shell):
    table = shell(OPEN, RULE.format(times=1, prize=20))["table"]
    notice = table.tabs.notice
    assert notice.html == ""
    table.board.act("key:ArrowLeft")
    assert (paid(table), "Older code is in play: Bonus" in notice.html) == (10, True)
    assert compared(table) == (10, 20)
    notice.act("update:")
    assert (paid(table), notice.html) == (20, "")
    table.board.act("key:ArrowLeft")
    table.variant.new_game()
    assert (paid(table), table.errors) == (20, [])


@pytest.mark.parametrize("given", ["", "house_rules=[Bonus]", "house_rules=[Bonus()]"])
@pytest.mark.parametrize("edit", [{"times": 1, "prize": 20}, {"times": 2, "prize": 10}])
def test_switching_off_and_on_never_brings_the_first_version_back(shell, given, edit):
    cell = f"table = Table(Game(Rules(house_rules=[Bonus()])), page='rules', {given})"
    table = shell(cell)["table"]
    table.tabs.current.list.act("house:Bonus=False")
    shell(RULE.format(**edit))
    for on in (True, False, True):
        table.tabs.current.list.act(f"house:Bonus={on}")
    assert (paid(table), table.errors) == (20, [])


def test_a_table_whose_cell_is_run_again_compares_with_the_last_ones_rules(shell, monkeypatch):
    monkeypatch.setattr("pensionati.widgets.editors.earlier_rules.running_cell", lambda: "a cell")
    monkeypatch.setattr("pensionati.widgets.editors.earlier_rules._by_cell", {})
    shell(OPEN, "table.close()", RULE.format(times=1, prize=20))
    assert compared(shell(OPEN, "table.close()", OPEN)["table"]) == (10, 20)
    assert shell("second = Table()")["second"].variant.earlier_rules() == []


def test_a_town_that_waits_is_what_is_asked_about_and_a_bots_game_does_not_replace_it(table):
    asking_of(table).games["compare"] = 30
    table.tabs.current.list.act("option:tiles_per_turn=1")
    turn_to(table, "town").text.value = str(make_town(2, 2))
    turn_to(table, "rules").actions.act("ask:compare")
    page, variant = answered(table), SMALL.replace(tiles_per_turn=1, board=make_town(2, 2))
    assert [page.result.samples[0, side].rules for side in "ab"] == [SMALL, variant]
    assert "another town" in page.form.html
    with table.transaction():
        table.variant.look_at(Game(Rules(hand_size=3), players=5))
    assert (table.variant.rules, table.variant.players.value) == (variant, 2)
    assert (asking_of(table).before(table), page.caveats.html) == (SMALL, "")


def test_an_answer_says_what_has_changed_since(table):
    table.tabs.current.actions.act("ask:compare")
    page = answered(table)
    page.form.act("question:=health")
    page.switch.act("start:")
    answered(table)
    assert page.caveats.html == ""
    page.form.act("bot:=racer")
    assert "you have changed the bot." in page.caveats.html
    page.form.act("bot:=stroller")
    turn_to(table, "game").players.value = 3
    turn_to(table, "town").text.value = "p"
    turn_to(table, "verdicts")
    assert "changed the variant and the number of players." in page.caveats.html
    table.tabs.notice.act("discard:")
    assert page.caveats.html == ""


def test_an_edited_rule_makes_the_answer_out_of_date(shell):
    cell = "table = Table(Game(Rules(max_rounds=2, house_rules=[Bonus()])), page='verdicts')"
    table = shell(cell)["table"]
    asking = asking_of(table)
    asking.bot, asking.jobs, asking.games = "random", 1, {"health": 1}
    table.tabs.current.switch.act("start:")
    page = answered(table)
    assert (page.result.kind, page.caveats.html) == ("health", "")
    shell("PRIZE = 20")
    assert "you have changed a house rule’s code." in page.caveats.html


def test_a_run_stopped_before_any_game_never_passes_off_the_old_answer(table, monkeypatch):
    page = turn_to(table, "verdicts")
    page.switch.act("start:")
    old, warned, go_on = answered(table).result, threading.Event(), threading.Event()

    def stall(experiment, jobs, tick):
        warn(as_text("Mind the dice."))
        tick()
        warned.set()
        go_on.wait(60)

    monkeypatch.setattr(Experiment, "play", stall)
    page.switch.act("start:")
    assert warned.wait(60)
    assert "Mind the dice." in table.banner.html
    assert "earlier answer, until the new one comes" in page.caveats.html
    page.switch.act("stop:")
    go_on.set()
    assert answered(table).result is old
    assert "the last run ended without one" in page.caveats.html
