"""The balanced preset, and the committed studies that vouch for it."""

import re
from functools import cache
from pathlib import Path

import pytest

from pensionati import InputError, Rules, preset, read_result, simulate
from pensionati.lab.answers.document import MARKS, Line
from scripts import mend_studies

PAGE = (Path(__file__).parents[3] / "docs" / "mending.md").read_text("utf-8")


@cache
def saved(name):
    return read_result(mend_studies.DATA / f"{name}.result")


def test_the_presets():
    assert preset("as_written") == Rules()
    assert f"`{preset('balanced')!r}`" in PAGE
    with pytest.raises(InputError, match="balanced"):
        preset("balance")


def test_the_script_makes_every_committed_study():
    assert {file.stem for file in mend_studies.DATA.iterdir()} == set(mend_studies.STUDIES)


def test_the_report_is_of_the_preset_and_on_a_seed_that_did_not_choose_it():
    def samples(*names):
        return [sample for name in names for sample in saved(name).samples.values()]

    report, choice = (
        samples("balanced", "players", "searcher"),
        samples("search", "pairs", "between"),
    )
    assert {sample.rules for sample in report} == {preset("balanced")}
    assert {it.study.seed for it in report}.isdisjoint(it.study.seed for it in choice)
    assert saved("balanced").missed() == []


def test_the_planner_still_plays_the_games_of_the_report():
    sample = saved("balanced").samples[0, ""]
    again = simulate(sample.rules, games=8, seed=sample.study.seed, jobs=1, progress=False)
    assert list(again.games.rounds) == list(sample.column("rounds")[0, :8])


def test_every_figure_in_the_pages_tables_is_a_studys():
    known = {
        (row[0], f"{MARKS[cell.tone]} {cell.words}")
        for name in ("players", "searcher", "needed", "pairs")
        for row in saved(name).grid("en").as_rows().rows
        for cell in row
        if isinstance(cell, Line)
    }
    written = {
        (line.split("|")[1].strip(), figure)
        for line in PAGE.splitlines()
        for figure in re.findall(r"(?<=\| )[✓✗?] \d[^|]*\)", line)
    }
    assert len(written) > 100
    assert written - known == set()


def test_the_script_carries_on_from_the_games_that_it_has(tmp_path, capsys):
    def card(games):
        target_games = mend_studies.ask_targets(
            Rules(max_rounds=1), bots=["random"] * 2, games=games
        )
        target_games.orders = {(0, ""): target_games.orders[0, ""]}
        mend_studies.Store(tmp_path, 1).play(target_games)
        return target_games.records((0, ""))

    first = card(10)
    capsys.readouterr()
    assert card(15)[:10] == first
    assert capsys.readouterr().out.split()[-1:] == ["15/15"]
    assert card(12)[:10] == first
    assert capsys.readouterr().out == ""
