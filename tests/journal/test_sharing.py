"""Several kernels, git, and files that have been damaged on the way."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pensionati import Game, InputError, Journal, PensionatiWarning, Rules, idea
from pensionati.files.text.json_checks import digest
from pensionati.journal.story import page_of
from pensionati.publish.report import format_report
from pensionati.words import collecting_warnings
from tests.journal.cells import SHORT

KERNEL = """
import sys
from pensionati import Journal, Rules
journal = Journal("design")
print(flush=True)
sys.stdin.readline()
for n in range(1, 21):
    journal.add(Rules(arrival_bonus=n, hand_size=int(sys.argv[1])), name=f"{sys.argv[1]} {n}")
"""


@pytest.mark.slow
def test_two_kernels_writing_at_once_lose_nothing(journal):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-W", "error", "-c", KERNEL]
    with (
        subprocess.Popen([*command, "3"], **pipes) as one,
        subprocess.Popen([*command, "4"], **pipes) as other,
    ):
        for kernel in (one, other):
            kernel.stdout.readline()
        for kernel in (one, other):
            kernel.stdin.close()
    assert (one.returncode, other.returncode) == (0, 0)
    kept = {(version.rules.hand_size, version.rules.arrival_bonus) for version in journal}
    assert kept == {(size, n) for size in (3, 4) for n in range(1, 21)}


def git(folder, *words):
    settings = ("user.name=A", "user.email=a@example.invalid", "core.autocrlf=true")
    command = ["git", *(part for it in settings for part in ("-c", it)), *words]
    env = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)


def commit(folder):
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Work")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_two_people_merging_through_git_lose_nothing(journal, tmp_path):
    journal.add(Rules(), name="start", note="As it came.")
    git(journal.folder, "init", "-b", "main")
    commit(journal.folder)
    git(tmp_path, "clone", "design", "theirs")
    theirs = Journal("theirs")
    for copy, size in ((journal, 3), (theirs, 4)):
        copy.add(Rules(hand_size=size), name="small hands")
        copy.add(idea("toll"), name="toll", parent="start")
        copy.edit("start", note=f"Hands of {size} next.")
        copy.attach(Game(seed=1))
        copy.attach(Game(seed=size))
        commit(copy.folder)
    git(journal.folder, "pull", "--no-rebase", "--no-edit", "../theirs", "main")
    git(theirs.folder, "pull", "--no-rebase", "--no-edit")
    for merged in (journal, theirs, Journal("theirs")):
        start, mine, toll, other = merged
        assert merged.damaged == {}
        assert (mine.rules.hand_size, other.rules.hand_size, toll.name) == (3, 4, "toll")
        assert (mine.name, other.name) == ("small hands", f"small hands ({other.id[:4]})")
        assert merged[other.name] == other
        assert mine.parent == other.parent == toll.parent == start
        assert [*start.earlier_notes, start.note] == [
            *("As it came.", "Hands of 3 next.", "Hands of 4 next.")
        ]
        assert [record.open().seed for record in start.records()] == [1, 3, 4]


def test_versions_kept_in_opposite_orders_make_no_circle(journal):
    other = Journal("other")
    for copy, sizes in ((journal, (3, 4)), (other, (4, 3))):
        for size in sizes:
            copy.add(Rules(hand_size=size), name=str(size))
    journal.edit("4", note="So that its revision with a parent is the one that holds.")
    shutil.copytree(other.folder, journal.folder, dirs_exist_ok=True)
    assert sorted(version.parent is None for version in journal) == [False, True]


DAMAGE = {
    "cut short": lambda text: text[:200],
    "empty": lambda text: "",
    "Git left a conflict": lambda text: f"<<<<<<< HEAD\n{text}=======\n>>>>>>> theirs\n",
    "changed after it was kept": lambda text: text.replace('"hand_size":4', '"hand_size":2'),
    "newer release": lambda text: text.replace('"version": 1', '"version": 99'),
    "did not write": lambda text: "[]",
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_one_damaged_entry_is_named_and_the_rest_open(journal, cause):
    file = [journal.add(Rules(hand_size=n)) for n in (3, 4, 6)][1].revisions[0].file
    whole = file.read_text("utf-8")
    file.write_text(DAMAGE[cause](whole), "utf-8")
    with pytest.warns(PensionatiWarning, match=f"{file.name}.*{cause}"):
        reopened = Journal("design")
    assert ([it.name for it in reopened], list(reopened.damaged)) == (["v1", "v3"], [file])
    assert file.name.encode() in format_report(reopened)
    file.write_text(whole, "utf-8")
    assert (reopened["v3"].parent.name, reopened.damaged) == ("v2", {})


def test_what_a_shared_drive_leaves_behind_does_no_harm(journal):
    file = journal.add(Rules(), name="start").revisions[0].file
    shutil.copy(file, file.with_name("start (conflicted copy).json"))
    for name in ("._start.json", "Thumbs.db", "~$start.json"):
        file.with_name(name).write_bytes(b"\0\5\26\7")
    file.write_text(file.read_text("utf-8"), "utf-16", newline="\r\n")
    assert ([version.name for version in journal], journal.damaged) == (["start"], {})


def test_a_record_cannot_name_a_file_elsewhere(journal):
    file = journal.attach(Game(seed=1)).entry.file
    file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | {"file": "../../x.game"}))
    with pytest.warns(PensionatiWarning, match=file.name):
        assert journal.records() == []


def test_a_file_is_no_journal(journal):
    Path("notes").write_text("Mine.")
    with pytest.raises(InputError, match="needs a folder"):
        Journal("notes")


SAMPLE = Path(__file__).parents[1] / "data/formats/journal_v1"
ODD = st.sampled_from([None, True, -1, 1.5, 10**30, "", "x", [], [[]], {}, {"en": 1}, ["plain", 2]])


def test_a_journal_of_the_first_format_opens_whole(tmp_path):
    first, curfew = Journal(shutil.copytree(SAMPLE, tmp_path / "design"))
    assert (first.name, first.earlier_notes, first.rules) == ("short", ["A start."], SHORT)
    assert (curfew.parent, curfew.note, curfew.date.year) == (first, "Bots played it all.", 2026)
    assert (curfew.rules.hand_size, curfew.rules.board.places) == (4, {"bank": ("e5",)})
    assert curfew.rules.deck[1].picture.data.startswith(b"\x89PNG")
    assert "class Curfew(HouseRule):" in curfew.code
    verdict, study, game, playtest = (record.open() for record in curfew.records())
    assert (verdict.games, len(study), len(game.players), playtest.rounds) == (4, 2, 2, 2)
    assert [record.kind for record in first.records()] == ["verdict"]
    assert [it.values["rounds"][0] for it in curfew.figures().values()] == [2]


def test_a_saved_journal_opens_with_its_tiles_notes(tmp_path):
    (version,) = Journal(shutil.copytree(SAMPLE.with_name("journal_v1_notes"), tmp_path / "design"))
    assert version.rules == Rules(hand_size=4)
    assert version.rules.deck[2].notes == (("Notes", "Più lenta"), ("Fun", 2.5))


@pytest.mark.slow
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_no_change_to_a_file_stops_a_journal_from_opening(tmp_path, data):
    folder = shutil.copytree(SAMPLE, tmp_path / "design", dirs_exist_ok=True)
    file = data.draw(st.sampled_from(sorted(folder.rglob("*.json"))))
    holder = plain = json.loads(file.read_text("utf-8"))
    while True:
        key = data.draw(
            st.sampled_from(list(holder if type(holder) is dict else range(len(holder))))
        )
        if not (holder[key] and type(holder[key]) in (dict, list) and data.draw(st.integers(0, 3))):
            break
        holder = holder[key]
    holder[key] = data.draw(ODD)
    if "deck" in plain:
        parts = ("options", "house_rules", "board", "places", "deck", "sources")
        plain["check"] = digest({part: plain[part] for part in parts})
    file.write_text(json.dumps(plain))
    with collecting_warnings():
        opened = Journal(folder)
        assert set(opened.damaged) <= {file}
        titles = {page_of(version, "it").title for version in opened}
    assert {name for name in ("short", "curfew") if not file.name.startswith(name)} <= titles
