"""The findings against the saved studies, and the command that makes both."""

import re
import shutil

import nbformat
import pandas as pd
import pytest

from pensionati import bots
from pensionati.lab.running.experiment import Experiment
from scripts.findings import pages, studies
from scripts.findings.__main__ import FILES, ROOT, main

pytestmark = pytest.mark.slow

DATA = ROOT / studies.DATA
OPENED = {}


@pytest.fixture(autouse=True)
def open_each_result_once(monkeypatch):
    read = studies.read

    def remembered(file):
        if (data := file.read_bytes()) not in OPENED:
            OPENED[data] = read(file)
        return OPENED[data]

    monkeypatch.setattr(studies, "read", remembered)


@pytest.fixture
def project(tmp_path):
    shutil.copytree(DATA, tmp_path / studies.DATA)
    (tmp_path / "docs").mkdir()
    (tmp_path / "README.md").write_text(f"Before\n{pages.OPEN}\nOld\n{pages.CLOSE}\nAfter\n")
    return tmp_path


def run(project, *arguments):
    """The sentences that the command complains of. Tiny studies bear out very few."""
    try:
        main([*arguments, "--project", str(project), "--jobs", "1"])
    except SystemExit as stop:
        if "no longer bear out" not in str(stop):
            raise
        return str(stop)
    return ""


def page_of(project):
    return " ".join((project / pages.PAGE).read_text("utf-8").split())


def test_the_pages_are_up_to_date_and_every_sentence_is_borne_out():
    written = pages.render(ROOT)
    assert written.unsupported == []
    for file, text in written.texts.items():
        assert file.read_text("utf-8") == text, "Run: python -m scripts.findings --pages-only"


def test_the_saved_studies_are_those_that_the_command_orders():
    saved = {file.relative_to(DATA).as_posix() for file in DATA.glob("*/*")}
    assert saved == set(studies.STUDIES)
    for name in studies.EXPERIMENTS:
        assert studies.is_as_ordered(name, studies.read(DATA / name)), name


def test_a_sentence_that_new_results_contradict_is_named_and_left_out(project):
    sentence = "The searcher beats the planner"
    file = project / studies.DATA / FILES["matches"]
    matches = pd.read_csv(file)
    matches.loc[matches.bot == "searcher", ["wins", "low", "high"]] = 0.11, 0.07, 0.16
    matches.to_csv(file, index=False)

    assert sentence in run(project, "--pages-only")
    assert sentence not in page_of(project)
    assert "| 11% (7–16%) | Less |" in page_of(project)
    before, headline, after = re.split("<!--.*?-->", (project / "README.md").read_text("utf-8"))
    assert (before, after) == ("Before\n", "\nAfter\n")
    assert "Old" not in headline
    assert "docs/findings.md" in headline


def test_a_new_version_of_the_bots_outdates_all_but_the_calibration(monkeypatch):
    (saved,) = studies.versions(studies.read(DATA / FILES["four_players"]))
    monkeypatch.setattr(bots, "VERSION", saved)
    assert studies.why_play(FILES["four_players"], DATA) is None
    monkeypatch.setattr(bots, "VERSION", 999)
    current = [name for name in studies.STUDIES if not studies.why_play(name, DATA)]
    assert current == [studies.CALIBRATION]


def test_the_command_plays_what_is_missing_or_outdated_and_rewrites_the_pages(project, capsys):
    data = project / studies.DATA
    (data / FILES["bonus"]).unlink()
    for name, version in (("arrivals", 0), ("doorstep", bots.VERSION)):
        table = pd.read_csv(data / FILES[name]).assign(bots_version=version)
        table.to_csv(data / FILES[name], index=False)

    run(project, "bonus", "arrivals", "doorstep", "--most-games", "2")

    assert re.findall(r"Playing (\w+)", capsys.readouterr().out) == ["bonus", "arrivals"]
    bonus, arrivals = (studies.read(data / FILES[name]) for name in ("bonus", "arrivals"))
    assert studies.versions(bonus) == studies.versions(arrivals) == {bots.VERSION}
    assert f"| Any | {arrivals.games.max()} |" in page_of(project)
    assert arrivals.games.max() <= 2
    assert "size" in studies.why_play(FILES["bonus"], data)


def test_a_stopped_command_carries_on_from_its_finished_games(project, monkeypatch):
    play, found_at_the_start = Experiment.play, []

    def stop_the_first_run(experiment, jobs, tick):
        def interrupt():
            if len(found_at_the_start) == 1 and experiment.done == 2:
                raise KeyboardInterrupt

        found_at_the_start.append(experiment.done)
        play(experiment, jobs, interrupt)

    monkeypatch.setattr(Experiment, "play", stop_the_first_run)
    file, command = project / studies.DATA / FILES["bonus"], ["bonus", "--most-games", "1"]
    file.unlink()
    with pytest.raises(KeyboardInterrupt):
        run(project, *command)
    assert not file.exists()
    run(project, *command)
    assert found_at_the_start == [0, 2]
    assert [sample.games for sample in studies.read(file).samples.values()] == [1] * 4


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["wroth"], "no study is called wroth"), (["--most-games", "1"], "replace the real results")],
)
def test_bad_arguments_are_refused(arguments, complaint, capsys):
    with pytest.raises(SystemExit):
        main([*arguments, "--pages-only"])
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize("file", sorted(ROOT.glob("notebooks/0[67]_*.ipynb")), ids=lambda f: f.stem)
def test_no_figure_is_copied_into_a_notebooks_prose(file):
    cells = nbformat.read(file, 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.findall(r"\d+%|€\d+|\d+\.\d+|\d+ (?:games|rounds)", prose) == []
