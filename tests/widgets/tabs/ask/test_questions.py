"""What the Test tab compares, and when it says that its answer no longer holds."""

import re
import threading

import pytest

from pensionati import Game, Rules, make_town
from pensionati.lab.running.experiment import Experiment
from pensionati.words import as_text, warn
from scripts.calibrate_verdicts import SMALL
from tests.widgets.autosave.test_autosave import click_moves, restore
from tests.widgets.table import test_rule_edits
from tests.widgets.table.test_rule_edits import OPEN, RULE, paid
from tests.widgets.tabs.ask import test_ask_tab
from tests.widgets.tabs.ask.test_ask_tab import answered
from tests.widgets.tabs.helpers import turn_to

shell, table = test_rule_edits.shell, test_ask_tab.table


def prize(rules):
    """What the rules' own version of Bonus pays; None without it."""
    return rules.house_rules[0].money(None, "red", 0) if rules.house_rules else None


def compared(table):
    return prize(table.questions.before()), prize(table.variant.rules)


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
    assert (compared(table), table.questions.before().tie) == ((30, 30), Rules().tie)

    page = turn_to(table, "verdicts")
    page.form.act("question:=compare")
    assert page.details.html.count("Bonus (times = 1) [version") == 2
    first = next(rules for rules in table.variant.earlier_rules() if prize(rules) == 10)
    page.details.act(f"before:={first.fingerprint}")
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


@pytest.mark.slow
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


@pytest.fixture
def run_all(shell, monkeypatch):
    """Run some cells, and then the table's own, which closes the table that it made before."""
    for module in ("editors.earlier_rules", "autosave.base"):
        monkeypatch.setattr(f"pensionati.widgets.{module}.running_cell", lambda: "a cell")
    monkeypatch.setattr("pensionati.widgets.editors.earlier_rules._by_cell", {})
    shell(OPEN)
    return lambda *cells, own=OPEN: shell(*cells, "table.close()", own)["table"]


def test_a_table_whose_cell_is_run_again_compares_with_the_last_ones_rules(shell, run_all):
    run_all(own=f"{RULE.format(times=1, prize=20)}\n{OPEN}")
    assert compared(run_all()) == (10, 20)
    table = run_all(own=OPEN.replace("Rules(", "Rules(hand_size=3, "))
    assert (compared(table), table.questions.before().hand_size) == ((20, 20), 5)
    assert list(shell("second = Table()")["second"].variant.earlier_rules()) == []


@pytest.mark.parametrize("one_cell", [False, True])
def test_a_version_with_a_typo_is_never_what_came_before(run_all, one_cell):
    for pays in ("PRIZ", 20):
        rule = RULE.format(times=1, prize=pays)
        table = run_all(own=f"{rule}\n{OPEN}") if one_cell else run_all(rule)
    assert [prize(rules) for rules in table.variant.earlier_rules()] == [10, None]


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["option", "town"])
def test_run_all_and_restore_leave_the_edit_as_the_only_difference(run_all, setting):
    table = run_all()
    if setting == "option":
        turn_to(table, "rules").list.act("option:hand_size=4")
    else:
        turn_to(table, "town").text.value = str(make_town(2, 2))
        table.tabs.current.foot.act("start:")
    edited = table.game.rules
    table = run_all("PRIZE = 20", "PRIZE = 30")
    assert (compared(table), table.questions.before()) == ((20, 30), table.game.rules)
    restore(table)
    assert (compared(table), table.questions.before()) == ((20, 30), edited)
    page = turn_to(table, "verdicts")
    page.form.act("question:=compare")
    assert re.search('selected="">[^<]*Bonus[^<]*: PRIZE = 20<', page.details.html)
    assert ": PRIZE = 30</b>" in page.details.html


@pytest.mark.slow
def test_earlier_versions_are_told_apart_and_the_first_ones_stay(shell):
    table = shell("table = Table(Game(seed=7), house_rules=[Bonus], page='rules')")["table"]
    table.tabs.current.list.act("house:Bonus=True")
    shell(*(f"PRIZE = {n}" for n in range(11, 26)))
    page = turn_to(table, "verdicts")
    page.form.act("question:=compare")
    listed = re.findall(r">\d\d:\d\d · (?:Bonus[^<]*: )?([^<]*)</option>", page.details.html)
    assert listed == [*(f"PRIZE = {n}" for n in range(24, 13, -1)), "without “Bonus”"]


def test_broken_code_is_not_offered_for_use(shell):
    notice = shell(OPEN, RULE.format(times=1, prize="PRIZ"))["table"].tabs.notice
    assert "The new code of Bonus fails" in notice.html
    assert "update:" not in notice.html
    shell(RULE.format(times=1, prize=20))
    assert notice.html == ""


def test_restoring_warns_once_of_other_code_when_that_game_is_on_the_board(run_all):
    table = run_all()
    for _ in range(2):
        table.guard_click(table.variant.new_game)()
        click_moves(table, 1)
    restore(table := run_all(own=f"PRIZE = 20\n{OPEN}"))
    for _ in range(2):
        assert table.banner.html.count("The code of Bonus has changed") == 1
        assert (table.banner.html.count("PRIZE = 10"), ".json" in table.banner.html) == (1, False)
        turn_to(table, "game").earlier.value = 1
    table.tabs.current.earlier.value = 2
    assert table.banner.html == ""


@pytest.mark.slow
def test_a_town_that_waits_is_what_is_asked_about_and_a_bots_game_does_not_replace_it(table):
    table.questions.typed_games = 30
    table.tabs.current.list.act("option:tiles_per_turn=1")
    turn_to(table, "town").text.value = str(make_town(2, 2))
    turn_to(table, "rules").actions.act("ask:compare")
    page, variant = answered(table), SMALL.replace(tiles_per_turn=1, board=make_town(2, 2))
    assert [page.result.samples[0, side].rules for side in "ab"] == [SMALL, variant]
    assert "a custom town" in page.details.html
    with table.transaction():
        table.variant.look_at(Game(Rules(hand_size=3), players=5))
    assert (table.variant.rules, table.variant.players.value) == (variant, 2)
    assert (table.questions.before(), page.caveats.html) == (SMALL, "")


@pytest.mark.slow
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
    questions = table.questions
    questions.bot, questions.jobs, questions.typed_games = "random", 1, 1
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
