"""What a guest of the school can and cannot do to the machine that serves it."""

import json
import re
import threading
from pathlib import Path

import pytest

from pensionati import Game, HouseRule, Rules, Table, write_game
from pensionati.app.learning import SchoolPages
from pensionati.files.formats.games import format_game, parse_game
from pensionati.teach.course import gather
from pensionati.widgets.core import visit as visits
from pensionati.widgets.core.base import Panel
from pensionati.widgets.core.guests import for_guest
from pensionati.widgets.core.job import BackgroundJob
from pensionati.widgets.core.visit import MAX_JOBS, MAX_UPLOAD, Visit, visiting
from pensionati.words import InputError, Text, say

LESSON = Path(__file__).parents[1] / "data/formats/lesson-1.toml"


class Marker(HouseRule):
    """It leaves a file behind if it is ever run."""

    def after_move(self, draft, move):
        Path("ran.txt").touch()


def at_the_game_tab(tab):
    for act in ("part:game", "as_written:", "page:game"):
        tab.click(act)
    return tab


@pytest.mark.slow
def test_a_game_is_saved_and_opened_through_the_browser_alone(school, visit, tmp_path, autosaves):
    write_game(Game(seed=1), "hosts-own.json")
    one, two = (at_the_game_tab(visit(school)) for _ in range(2))
    one.click(re.search(r'data-act="(tile:\d+)"', one.html)[1])
    one.click("lane:d1 down")
    one.click("save:")
    two.click("save:")
    moves = [len(parse_game(tab.downloads[0], "").history) for tab in (one, two)]
    assert moves == [1, 0]

    two.upload("../friends.json", one.downloads[0])
    two.click("page:game")
    two.click("save:")
    assert len(parse_game(two.downloads[1], "").history) == 1
    assert [file.name for file in tmp_path.iterdir()] == ["hosts-own.json"]
    assert not autosaves.exists()
    assert "hosts-own" not in "".join(one.received + two.received)


def test_an_uploaded_house_rule_is_never_run(school, visit, tmp_path):
    game = Game(Rules(house_rules=[Marker()]), players=2, seed=1)
    game.play(game.legal_moves()[0])
    saved = format_game(game).encode()
    assert b"ran.txt" in saved
    (tmp_path / "ran.txt").unlink()
    tab = at_the_game_tab(visit(school))
    tab.upload("game.json", saved)
    assert say("remembered.other_game") in tab.text
    assert list(tmp_path.iterdir()) == []


def test_an_upload_has_a_limit_and_no_guest_can_seat_the_bot_that_trains(school, visit):
    tab = at_the_game_tab(visit(school))
    id = tab.offering("save:")
    tab.tell(id, {"upload": "big.json", "size": MAX_UPLOAD + 1, "at": 0}, b"")
    assert say("serve.upload_too_big", limit=2) in tab.text
    for bot in ("planner", "trained"):
        tab.tell(id, {"act": f"seat:blue={bot}"})
    tab.click("save:")
    assert parse_game(tab.downloads[0], "").seating.bots == {"blue": "planner"}

    tab.upload("game.json", tab.downloads[0].replace(b'"planner"', b'"trained"'))
    tab.click("page:game")
    tab.click("save:")
    assert "trained" not in json.loads(tab.downloads[1]).get("seating", {}).get("bots", {}).values()


def test_a_served_file_bar_neither_lists_nor_touches_the_hosts_files(stack, tmp_path):
    write_game(Game(seed=1), "hosts-own.json")
    with visiting(Visit()):
        table = Table(Game(seed=2), page="game")
    stack.callback(table.close)
    files = table.tabs.current.files
    for name, act in (("hosts-own.json", "open:"), ("new.json", "save:")):
        files.name.value = name
        files.buttons.act(act)
    assert (files.name.options, table.game.seed) == ((), 2)
    assert [file.name for file in tmp_path.iterdir()] == ["hosts-own.json"]


def test_a_typo_saved_while_serving_is_told_as_at_the_start(share, visit, tmp_path):
    file, good, reported = tmp_path / "bus.toml", LESSON.read_text("utf-8"), []
    file.write_text(good, "utf-8")
    link = share(SchoolPages([file], None, reported.append))
    early = visit(link)
    file.write_text(good.replace("reach j9", "raech  j9"), "utf-8")
    with pytest.raises(InputError) as at_the_start:
        gather([file])
    for _ in range(2):
        told = visit(link).refusal
    for lang in ("en", "it"):
        mistake = at_the_start.value.sentence(lang).replace(str(file), "bus.toml")
        assert told[lang] == f"{mistake} {say('serve.once_mended', lang)}"
    assert list(map(str, reported)) == [str(at_the_start.value)]
    early.click("lesson:hint")
    file.write_text(good.replace("The bus", "On the bus"), "utf-8")
    assert "On the bus" in visit(link).text


@pytest.mark.parametrize(
    "value",
    [
        "/home/my files/a.toml",
        Path("/home/me/a.toml"),
        FileNotFoundError(2, "Gone", "/home/my files/a.toml"),
        "OSError: cannot read /home/me/a.toml today",
        r"cannot read 'C:\home\my files\a.toml'",
        [Text("file.at", place="/home/me/a.toml", problem="No.")],
    ],
)
def test_a_guest_is_told_no_folder(value):
    error = InputError(Text("file.at", place="Here", problem=value))
    assert "home" in str(for_guest(error, None))
    told = str(for_guest(error, Visit()))
    assert "a.toml" in told
    assert "home" not in told


@pytest.fixture
def panel(stack):
    with visiting(Visit()):
        made = Panel()
    stack.callback(made.close)
    return made


def test_a_guest_may_have_only_so_many_jobs(panel):
    begun, finish = threading.Semaphore(0), threading.Event()
    jobs = [BackgroundJob(panel) for _ in range(MAX_JOBS + 1)]
    for job in jobs[:-1]:
        job.start(lambda _: begun.release() or finish.wait())
        begun.acquire()
    jobs[-1].start(lambda _: None)
    jobs[-1].wait()
    finish.set()
    assert [str(error) for error in panel.errors] == [say("serve.still_working")]


def test_a_guests_job_is_stopped_in_the_end(panel, monkeypatch):
    def for_ever(tick):
        while True:
            tick()

    monkeypatch.setattr(visits, "MAX_JOB_SECONDS", 0.01)
    job = BackgroundJob(panel)
    job.start(for_ever)
    job.wait()
    assert [str(error) for error in panel.errors] == [say("serve.too_long", limit=0.01)]


def test_long_jobs_rest_only_when_there_are_several(monkeypatch):
    monkeypatch.setattr(visits, "thread_time", lambda: now)
    monkeypatch.setattr(visits, "_long_jobs", set())
    now = 0
    with Visit().working() as one:
        with Visit().working() as two:
            now = 1
            assert (one.rest_due(), two.rest_due()) == (0, 2)
        now = 2
        assert one.rest_due() == 0
