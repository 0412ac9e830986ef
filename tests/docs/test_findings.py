"""The findings against the saved studies, and the command that makes both."""

import re
import shutil
from functools import cache

import nbformat
import pytest

from pensionati import Rules, bots, check_targets, preset
from scripts.findings import mending, pages, studies
from scripts.findings.__main__ import ROOT, main

pytestmark = pytest.mark.slow

DATA = ROOT / studies.DATA
saved = cache(lambda name, read=studies.read: read(DATA, name))


@pytest.fixture(autouse=True)
def open_each_result_once(monkeypatch):
    monkeypatch.setattr(studies, "read", lambda data, name: saved(name))


@pytest.fixture
def project(tmp_path):
    shutil.copytree(DATA, tmp_path / studies.DATA)
    (tmp_path / "docs").mkdir()
    (tmp_path / "README.md").write_text(f"Before\n{pages.OPEN}\nOld\n{pages.CLOSE}\nAfter\n")
    return tmp_path


def seeds(names):
    cards = [card for name in names for card in (saved(name), saved(name).second) if card]
    return {sample.study.seed for card in cards for sample in card.samples.values()}


def test_the_pages_are_up_to_date_and_every_sentence_is_borne_out():
    written = pages.render(ROOT)
    assert written.unsupported == []
    for file, text in written.texts.items():
        assert file.read_text("utf-8") == text, "Run: python -m scripts.findings --pages-only"


def test_the_checks_are_of_todays_presets_and_bots_on_seeds_that_no_search_saw():
    assert {file.stem for file in DATA.iterdir()} == set(studies.STUDIES)
    assert [name for name in studies.STUDIES if studies.why_play(DATA, name)] == []
    assert seeds(studies.CHECKS).isdisjoint(seeds([*studies.SEARCHES, *studies.TAKEN_BACK]))


def test_the_presets_numbers_are_those_that_the_searches_found():
    for players in mending.COUNTS[1:]:
        assert saved(f"numbers_{players}").best[0] == preset("mended", players=players)
    assert saved("fine").best[0].differences(preset("mended", players=2)).keys() == {"deck"}


def test_newer_bots_outdate_the_checks_but_not_the_searches(monkeypatch):
    monkeypatch.setattr(bots, "VERSION", 999)
    assert [name for name in studies.STUDIES if studies.why_play(DATA, name)] == [*studies.CHECKS]


def test_the_command_plays_what_is_missing_and_rewrites_the_pages(project, monkeypatch, capsys):
    file = studies.file_of(project / studies.DATA, "written_planner")
    file.unlink()
    with pytest.raises(SystemExit, match="missing: written_planner"):
        main(["--pages-only", "--project", str(project)])
    monkeypatch.setitem(studies.STUDIES, "written_planner", lambda jobs: saved("written_planner"))
    main(["--project", str(project)])
    assert re.findall(r"Playing (\w+)", capsys.readouterr().out) == ["written_planner"]
    assert file.exists()
    before, headline, after = re.split("<!--.*?-->", (project / "README.md").read_text("utf-8"))
    assert (before, after, "Old" in headline) == ("Before\n", "\nAfter\n", False)


def test_an_interrupted_study_is_not_saved(tmp_path, monkeypatch):
    def tired(view, rng):
        raise KeyboardInterrupt

    def study(jobs):
        return check_targets(Rules(), bots=[tired] * 2, games=1, jobs=jobs, progress=False)

    monkeypatch.setitem(studies.STUDIES, "written_planner", study)
    with pytest.raises(KeyboardInterrupt):
        studies.make(tmp_path, "written_planner", 1)
    assert not list(tmp_path.iterdir())


def test_a_study_that_is_not_there_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["writen", "--pages-only"])
    assert "no study is called writen" in capsys.readouterr().err


@pytest.mark.parametrize("file", sorted(ROOT.glob("notebooks/0[67]_*.ipynb")), ids=lambda f: f.stem)
def test_no_figure_is_copied_into_a_notebooks_prose(file):
    cells = nbformat.read(file, 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.findall(r"\d+%|€\d+|\d+\.\d+|\d+ (?:games|rounds)", prose) == []
