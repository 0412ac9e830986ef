import pytest

from pensionati import cli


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
