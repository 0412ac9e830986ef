import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from pensionati import app, cli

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
    assert mine.read_text() == "my work"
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
    assert served == [
        ([], {"lang": "en", "port": 8866, "retries": 50, "browser": True}),
        ([LESSON], {"lang": "it", "port": 9000, "retries": 0, "browser": False}),
    ]


def test_learn_names_a_bad_file_or_port_before_it_starts(served, capsys):
    assert cli.main(["learn", "nessuna.toml", "--lang", "it"]) == 1
    assert "nessuna.toml" in capsys.readouterr().err
    assert cli.main(["learn", "--port", "70000"]) == 1
    assert "65535" in capsys.readouterr().err
    assert not served


def test_learn_cannot_be_told_to_listen_elsewhere(served):
    with pytest.raises(SystemExit):
        cli.main(["learn", "--Voila.ip=0.0.0.0"])
    assert not served


def test_learn_says_when_its_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [Path(sys.executable).with_name("pensionati"), "learn", f"--port={port}"]
        ended = subprocess.run(
            [*command, "--no-browser", "--lang=it"], capture_output=True, timeout=120
        )
    assert ended.returncode == 1
    assert f"La porta {port} non".encode() in ended.stderr


def test_the_apps_page_runs_the_school_with_a_teachers_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = Path('l\'uno "due".toml' if os.name != "nt" else "l'uno.toml")
    odd.write_bytes(LESSON.read_bytes())
    *setup, last = app.notebook("it", [odd]).cells[0].source.splitlines()
    exec("\n".join(setup), names := {})
    school = eval(last, names)
    assert "L’autobus" in school.classroom.brief.html
    school.close()
