"""The page of findings against the committed studies, and those against today's bots."""

import re
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats

from pensionati import read_result
from pensionati.lab.measures.sample import take_sample
from pensionati.lab.running.run import Run
from scripts.calibrate_verdicts import FILE
from scripts.verdict_studies import FOLDER, STUDIES

PAGE = (Path(__file__).parents[3] / "docs" / "findings.md").read_text("utf-8")
FIGURE = re.compile(r"[+−]?[\d.]+%? \([+−]?[\d.]+(?:–| to )[+−]?[\d.]+%?\)")


@pytest.fixture(scope="module")
def saved():
    return {name: read_result(FOLDER / f"{name}.result") for name in STUDIES}


def test_every_figure_on_the_page_is_in_a_study(saved):
    said = " ".join(f"{result} {result.grid('en').as_rows()}" for result in saved.values())
    quoted = FIGURE.findall(PAGE)
    assert len(quoted) > 50
    assert set(quoted) - set(FIGURE.findall(said)) == set()


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_is_what_its_command_would_make(saved, name):
    orders, samples = STUDIES[name]().orders, saved[name].samples
    assert {key: (it.plan.rules, it.plan.names, it.games) for key, it in orders.items()} == {
        key: (it.rules, it.study.bots, it.games) for key, it in samples.items()
    }
    # If this fails, a bot or the engine has changed, and the studies must be made again.
    key, order = next(iter(orders.items()))
    run = Run(order.plan, range(2), 1)
    run.play()
    for measure, column in take_sample(order, run.study().records).columns.items():
        assert column.tolist() == samples[key].columns[measure][:, :2].tolist()


def test_the_calibration_passed_and_the_page_says_how():
    for trial, alarms in pd.read_csv(FILE).groupby("trial")["alarm"]:
        found, runs = alarms.sum(), len(alarms)
        assert f"| {trial.capitalize()} | {found} of {runs} |" in PAGE
        if trial.startswith("itself"):
            assert runs == 200
            assert (found <= stats.binom.isf(0.05, runs, 0.05)) == ("not widened" not in trial)
        else:
            assert found == (0 if "not planted" in trial else runs)
