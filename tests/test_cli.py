import argparse
import os
import socket
from pathlib import Path

import pytest

from pensionati import app, cli
from pensionati.app.server import AppServer

LESSON = Path(__file__).parent / "data/formats/lesson-1.toml"


@pytest.fixture
def started(monkeypatch, tmp_path):
    """The programs that the command hands over to, in an empty folder."""
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "run_module", lambda *command: calls.append(command) or 0)
    return calls


def test_lab_copies_the_notebooks_and_opens_the_first(started, tmp_path):
    assert cli.main(["lab", "--no-browser"]) == 0
    assert started == [("jupyterlab", "01_play.ipynb", "--no-browser")]
    shipped = {path.name: path.read_bytes() for path in cli.shipped_notebooks().glob("*.ipynb")}
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.ipynb")} == shipped
    assert "02_the_town.ipynb" in shipped


def test_lab_never_writes_over_a_users_file(started, tmp_path, capsys):
    mine = tmp_path / "02_the_town.ipynb"
    mine.write_text("my work")
    cli.main(["lab"])
    assert mine.read_text("utf-8") == "my work"
    assert "Kept your own 02_the_town.ipynb." in capsys.readouterr().out


def test_a_second_run_has_nothing_to_say(started, capsys):
    cli.main(["lab"])
    capsys.readouterr()
    cli.main(["lab"])
    assert capsys.readouterr().out == ""


def test_data_is_copied_but_not_checkpoints_nor_into_a_file(tmp_path, monkeypatch):
    source, folder = tmp_path / "shipped", tmp_path / "mine"
    for name in ("a.ipynb", "data/b.txt", "more/c.txt", ".ipynb_checkpoints/a.ipynb"):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(name)
    folder.mkdir()
    (folder / "more").write_text("a file of that name")
    monkeypatch.setattr(cli, "shipped_notebooks", lambda: source)
    assert cli.copy_notebooks(folder) == (["a.ipynb", "data/b.txt"], ["more/c.txt"])


def test_a_folder_that_cannot_be_written_is_named(started, monkeypatch, capsys, tmp_path):
    def refuse(target, data):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(cli, "_create", refuse)
    assert cli.main(["lab"]) == 1
    assert f"{tmp_path}: Permission denied" in capsys.readouterr().err
    assert not started


@pytest.fixture
def served(monkeypatch):
    calls = []
    monkeypatch.setattr(app, "serve", lambda lessons, **options: calls.append((lessons, options)))
    return calls


def test_learn_passes_its_options_on(served):
    assert cli.main(["learn"]) == 0
    assert cli.main(["learn", str(LESSON), "--lang", "it", "--port", "9000", "--no-browser"]) == 0
    shared = ["--share", "--address=127.0.0.1", "--new-link", "--rules=mended", "--journal=mine"]
    assert cli.main(["learn", *shared]) == 0
    usual = {"lang": None, "port": 8866, "retries": 50, "browser": True, "share": False}
    usual |= {"host": None, "new_link": False, "rules": None, "journal": None}
    sharing = {"share": True, "host": "127.0.0.1", "new_link": True}
    assert served == [
        ([], usual),
        ([LESSON], usual | {"lang": "it", "port": 9000, "retries": 0, "browser": False}),
        ([], usual | sharing | {"rules": "mended", "journal": "mine"}),
    ]


def test_a_program_may_give_learn_only_its_first_options(served):
    assert cli.learn(argparse.Namespace(lessons=[], lang="it", port=None, no_browser=True)) == 0
    ((_, options),) = served
    assert (options["lang"], options["share"], options["browser"]) == ("it", False, False)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("learn nessuna.toml --lang it", "nessuna.toml"),
        ("learn --port 70000", "65535"),
        ("learn --rules mendd", 'Did you mean "mended"?'),
        ("learn --address 127.0.0.1", "--address works only together with --share."),
        ("learn --new-link", "--new-link works only together with --share."),
        ("host --bot green", 'as in green=planner, not "green"'),
        ("host --bot green=planer", "planner"),
        ("host --bot gren=planner", "green"),
        ("host --players 9", "6"),
        ("host missing.toml", "missing.toml"),
    ],
)
def test_a_mistake_is_named_before_anything_is_served(command, said, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(AppServer, "__enter__", lambda _: pytest.fail("It began to serve."))
    assert cli.main(command.split()) == 1
    assert said in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["learn", "host"])
def test_a_port_that_is_taken_is_named(command, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert cli.main([command, f"--port={port}", "--no-browser", "--lang=it"]) == 1
    assert f"La porta {port} non" in capsys.readouterr().err


def test_the_school_as_a_notebook_runs_with_a_teachers_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = Path('l\'uno "due".toml' if os.name != "nt" else "l'uno.toml")
    odd.write_bytes(LESSON.read_bytes())
    *setup, last = app.notebook("it", [odd]).cells[0].source.splitlines()
    exec("\n".join(setup), names := {})
    school = eval(last, names)
    assert "L’autobus" in school.classroom.brief.html
    school.close()
    sections = app.settings(9000, retries=2).values()
    assert [(it.ip, it.port) for it in sections if "ip" in it] == [(app.HOST, 9000)]
