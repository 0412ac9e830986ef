"""The balanced preset, and the saved studies that vouch for it."""

import pytest

from pensionati import InputError, Rules, preset, read_result
from scripts.findings.__main__ import ROOT
from scripts.findings.studies import DATA


def samples(*names):
    results = [read_result(ROOT / DATA / "mend" / f"{name}.result") for name in names]
    return [sample for result in results for sample in result.samples.values()]


def test_the_presets():
    assert preset("as_written") == Rules()
    assert preset("balanced") == Rules(ride_factor=4, arrival_bonus=90)
    with pytest.raises(InputError, match="balanced"):
        preset("balance")


def test_the_report_is_of_the_preset_and_on_a_seed_that_did_not_choose_it():
    report = samples("balanced", "players", "searcher")
    assert {sample.rules for sample in report} == {preset("balanced")}
    assert {it.study.seed for it in report}.isdisjoint(it.study.seed for it in samples("search"))
