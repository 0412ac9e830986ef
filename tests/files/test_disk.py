import os
import subprocess
import sys
import time
from itertools import count
from types import SimpleNamespace

import pytest

import pensionati
from pensionati import Game, InputError, Rules, read_board, write_board
from pensionati.files import disk
from pensionati.files.disk import MAX_BYTES, read_limited, write_atomic

THINGS = {"board": Rules().board, "deck": Rules().deck, "rules": Rules(), "game": Game(seed=1)}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.mark.parametrize("what", THINGS)
def test_bad_places_are_named(what, tmp_path):
    read, write = (getattr(pensionati, f"{verb}_{what}") for verb in ("read", "write"))
    (tmp_path / "mine.csv").touch()
    with pytest.raises(InputError, match=r'mien\.csv.*no such file.*Did you mean "mine\.csv"'):
        read(tmp_path / "mien.csv")
    with pytest.raises(InputError, match="is a folder"):
        read(tmp_path)
    with pytest.raises(InputError, match="is a folder"):
        write(THINGS[what], tmp_path)
    with pytest.raises(InputError, match=r"no folder .*nowhere"):
        write(THINGS[what], tmp_path / "nowhere" / "file")
    with pytest.raises(InputError, match="name comes second"):
        write(tmp_path / "file", THINGS[what])
    assert os.listdir(tmp_path) == ["mine.csv"]


@pytest.mark.parametrize("path", [None, 3, "", "a\0b", b"town.txt", "x" * 5000])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(InputError):
        read_limited(path)
    with pytest.raises(InputError):
        write_atomic(path, b"")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    write_board(Rules().board, "~/town.txt")
    assert read_board("~/town.txt") == read_board(tmp_path / "town.txt") == Rules().board


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="20 MB"):
        read_limited(tmp_path / "big")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="disk is full"):
        write_atomic(tmp_path / "file", b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"file": b"old"}


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # A mode would not stop root.
    with pytest.raises(InputError, match="protected"):
        write_atomic(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"old"


@posix
def test_permissions_and_links_are_kept(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.write_bytes(b"old")
    write_atomic(tmp_path / "fresh", b"")
    assert (tmp_path / "fresh").stat().st_mode == file.stat().st_mode
    file.chmod(0o640)
    link.symlink_to(file)
    write_atomic(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o640,
    )


@posix
def test_a_pipe_is_neither_waited_for_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="ordinary file"):
        read_limited(tmp_path / "pipe")
    with pytest.raises(InputError, match="ordinary file"):
        write_atomic(tmp_path / "pipe", b"")


def test_openpyxl_waits_until_it_is_needed():
    code = "import sys, pensionati; pensionati.read_deck; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def while_waiting(monkeypatch, act):
    """Another program does something whenever the kit pauses, and the clock stands still."""
    now = time.time()
    clock = SimpleNamespace(sleep=act, time=lambda: now, monotonic=count(step=0.1).__next__)
    monkeypatch.setattr(disk, "time", clock)
    return now


@pytest.mark.parametrize("written", [0, 14, 512])
def test_a_read_waits_for_the_rest_of_another_programs_save(written, tmp_path, monkeypatch):
    file, whole = tmp_path / "file", b"hand_size = 4\n" * 100
    file.write_bytes(whole[:written])

    def go_on(_):
        with file.open("ab") as stream:
            stream.write(whole[file.stat().st_size :][:700])

    now = while_waiting(monkeypatch, go_on)
    os.utime(file, (now, now))
    assert read_limited(file) == whole


def test_a_file_that_never_comes_to_rest_is_refused(tmp_path, monkeypatch):
    def grow(_):
        (file := tmp_path / "file").write_bytes(b"x" * next(sizes))
        os.utime(file, (now, now))

    sizes, now = count(1), while_waiting(monkeypatch, grow)
    grow(0)
    with pytest.raises(InputError, match="still writing"):
        read_limited(tmp_path / "file")


def test_an_old_file_and_one_of_our_own_are_read_at_once(tmp_path, monkeypatch, long_ago):
    write_atomic(tmp_path / "ours", b"new")
    while_waiting(monkeypatch, lambda _: pytest.fail("It waited."))
    assert read_limited(tmp_path / "ours") == b"new"
    assert read_limited(long_ago(tmp_path / "theirs", b"old")) == b"old"


def test_on_windows_a_file_that_is_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    def replace(*paths):
        if next(tries) < free_after:
            raise PermissionError(13, "Access is denied")
        really_replace(*paths)

    really_replace = os.replace
    while_waiting(monkeypatch, lambda _: None)
    monkeypatch.setattr(disk, "_BRIEF_LOCKS", True)
    monkeypatch.setattr(os, "replace", replace)
    tries, free_after = count(), 3
    write_atomic(tmp_path / "file", b"old")
    tries, free_after = count(), 1000
    with pytest.raises(InputError, match="protected"):
        write_atomic(tmp_path / "file", b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"file": b"old"}
