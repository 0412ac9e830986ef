"""A study is about one version of the user's code, and workers run what the kernel runs."""

import importlib
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import joblib
import pytest

import pensionati
from pensionati import HouseRule, Rules, search_rules, simulate
from pensionati.bots import racer
from pensionati.lab.running.plan import make_plan
from pensionati.lab.running.run import Run
from pensionati.words import PensionatiWarning
from tests.lab.helpers import idle, run_cell

pytestmark = pytest.mark.slow

play = partial(simulate, bots=[idle, idle], games=6, progress=False)
BONUS = 100_000

TIP = """
from functools import cache
from pensionati import HouseRule

BONUS = 0
PLACE = 0

@cache
def nothing():
    return 0

class Tip(HouseRule):
    def bonus(self):
        return BONUS + nothing()

    def money(self, position, colour, money):
        return money + self.bonus()

def picky(view, rng):
    return view.legal_moves()[PLACE]
"""

THROUGH_A_MODULE = """
from pensionati import HouseRule
import my_prices

class AtTheTop(HouseRule):
    def money(self, position, colour, money):
        return money + my_prices.price()

class InTheHook(HouseRule):
    def money(self, position, colour, money):
        from my_prices import price
        return money + price()

class InAHelper(HouseRule):
    def money(self, position, colour, money):
        def price():
            import my_prices as prices
            return prices.price()
        return money + price()
"""


def short(*house_rules):
    return Rules(max_rounds=1, house_rules=house_rules)


def bonuses(study):
    return set(study.seats.money // BONUS)


@pytest.mark.parametrize("jobs", [2, 1])
@pytest.mark.parametrize("fresh", [False, True])
def test_a_global_set_and_set_back_never_mixes_versions(jobs, fresh):
    cell = run_cell(TIP)
    rules, studies = short(cell["Tip"]()), []
    for cell["BONUS"] in (0, BONUS, 0):
        studies.append(play(short(cell["Tip"]()) if fresh else rules, jobs=jobs))
    assert list(map(bonuses, studies)) == [{0}, {1}, {0}]
    assert min(studies[1].replay(0).result.money.values()) >= BONUS


@pytest.mark.parametrize("jobs", [2, 1])
def test_a_bots_global_set_and_set_back(jobs):
    cell, played = run_cell(TIP), []
    for cell["PLACE"] in (0, -1, 0):
        played.append(play(short(), bots=[cell["picky"]] * 2, jobs=jobs).records)
    assert played[0] == played[2]
    assert all(one != other for one, other in zip(*played[:2], strict=True))


@pytest.mark.parametrize("jobs", [2, 1])
def test_cells_that_run_after_a_plan_is_made_do_not_change_it(jobs):
    cell = run_cell(TIP)
    arguments = {"rules": short(cell["Tip"]()), "bots": [cell["picky"]] * 2, "seed": 0}
    expected, run = play(**arguments, jobs=1), Run(make_plan(**arguments), range(6), jobs)
    cell.update(BONUS=BONUS, PLACE=-1)
    run.play()
    assert run.study().records == expected.records


def test_threads_leave_the_cells_class_as_it_is():
    cell = run_cell(TIP)
    rule = cell["Tip"]()
    with joblib.parallel_config(backend="threading"):
        play(short(rule), jobs=2)
    cell["BONUS"] = 7
    assert rule.bonus() == 7


def test_changing_a_field_does_not_relabel_a_study():
    @dataclass
    class Gift(HouseRule):
        amount: int

        def money(self, position, colour, money):
            return money + self.amount

    rule = Gift(5)
    study = play(short(rule), jobs=1)
    about = study.summary().about()
    rule.amount = 9
    assert "Gift (amount = 5)" in study.summary().about() == about
    assert study.replay(0).result


def test_a_helper_module_counts_as_the_kernel_has_it(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    monkeypatch.setitem(sys.modules, "my_prices", None)
    del sys.modules["my_prices"]

    def write(price):
        text = f"PRICE = {price}\ndef price():\n    return PRICE * {BONUS}\n"
        (tmp_path / "my_prices.py").write_text(text)

    write(1)
    cell = run_cell(THROUGH_A_MODULE)
    each = [short(cell[name]()) for name in ("AtTheTop", "InTheHook", "InAHelper")]

    def paid(jobs):
        return [bonuses(play(rules, jobs=jobs)) for rules in each]

    first = [play(rules, jobs=2) for rules in each]
    cell["my_prices"].PRICE = 5
    assert paid(2) == [{5}] * 3
    write(22)
    assert paid(2) == [{5}] * 3
    importlib.reload(cell["my_prices"])
    assert paid(2) == paid(1) == [{22}] * 3
    for study in first:
        assert bonuses(study) == {1}
        assert max(study.replay(0).result.money.values()) < 2 * BONUS


def test_bots_that_compare_equal_are_told_apart_by_what_they_do():
    @dataclass
    class Picky:
        place: int = field(compare=False)

        def __call__(self, view, rng):
            return view.legal_moves()[self.place]

    plan = make_plan(None, [Picky(0), Picky(-1), Picky(0)], 0)
    assert plan.names == make_plan(None, plan.bots, 0).names == ("Picky", "Picky (2)", "Picky")


def test_a_bot_with_a_memory_keeps_it_in_this_process():
    class Learner:
        def __init__(self):
            self.turns, self.seen = 0, []

        def __call__(self, view, rng):
            self.turns += 1
            self.seen.append(view.colour)
            return idle(view, rng)

    learners = [Learner(), Learner()]
    study = play(short(), bots=learners, jobs=1)
    assert study.bots == ("Learner", "Learner (2)")
    assert sum(learner.turns for learner in learners) == study.games.decisions.sum()


def test_a_search_tries_each_version_of_a_rule():
    cells = [run_cell(TIP) for _ in range(3)]
    cells[1]["BONUS"], cells[2]["BONUS"] = 1, 2
    in_force, *offered = (cell["Tip"]() for cell in cells)
    size = {"bots": [idle, idle], "games": 2, "check_games": 2, "jobs": 1, "progress": False}
    found = search_rules(
        short(in_force), may_change={"house_rules": offered}, targets={"rounds": (1, 2)}, **size
    )
    assert found.trials.variant.nunique() == 3
    assert found.trials.variant.str.contains("version").sum() == 2


def test_a_change_to_the_kit_in_memory_is_played_in_the_kernel(monkeypatch):
    racers = partial(play, short(), bots=["racer"] * 2)
    usual = racers(jobs=2)
    monkeypatch.setattr(racer, "__code__", idle.__code__)
    with pytest.warns(PensionatiWarning, match=r"pensionati\.bots.*restart the kernel"):
        changed = racers(jobs=2)
    assert changed.records == racers(jobs=1).records != usual.records


EDITING_THE_KIT = """
import importlib, pathlib, warnings
from pensionati import Rules, simulate
from pensionati.lab.studies import record

def ending():
    with warnings.catch_warnings(record=True) as told:
        study = simulate(Rules(max_rounds=1), bots=["random"] * 2, games=4, jobs=2, progress=False)
    print(*{it.ending for it in study.records}, any("kernel" in str(it.message) for it in told))

ending()
file = pathlib.Path(record.__file__)
file.write_text(file.read_text("utf-8").replace("result.ending,", '"edited",'))
ending()
for name in ("studies.record", "running.playing", "running.run"):
    importlib.reload(importlib.import_module(f"pensionati.lab.{name}"))
ending()
"""


def test_the_kits_source_edited_and_then_reloaded(tmp_path):
    shutil.copytree(Path(pensionati.__file__).parent, tmp_path / "pensionati")
    command = [sys.executable, "-c", EDITING_THE_KIT]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    expected = ["out_of_rounds False", "out_of_rounds True", "edited False"]
    assert said.stdout.splitlines() == expected, said.stderr
