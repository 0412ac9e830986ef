"""The folder of kept work: its limits, and what a full disk, a crash or damage does to it."""

import errno
import json
import os
import subprocess
import sys

import pytest

from pensionati import InputError
from pensionati.files import autosaves as module
from pensionati.files.autosaves import (
    SETTING,
    KeptFile,
    Origin,
    WorkWriter,
    autosave_folder,
    list_works,
)

NOON = 1_800_000_000_000


def piece(text):
    return KeptFile.of("game", ".json", text.encode())


def keep(root, *texts, writer=None, made_by="clicks", time=NOON):
    writer = writer or WorkWriter(root, "table", Origin("a.ipynb", "c/1"))
    writer.write(map(piece, texts), {"moves": 3}, made_by, time)
    return writer


def contents(root):
    return [[work.read(name).decode() for name in work.files] for work in list_works(root)]


def test_the_setting_moves_the_folder_or_switches_it_off(monkeypatch, tmp_path):
    monkeypatch.setenv(SETTING, str(tmp_path))
    assert autosave_folder() == tmp_path
    monkeypatch.setenv(SETTING, "Off")
    assert autosave_folder() is None
    monkeypatch.delenv(SETTING)
    assert "pensionati" in autosave_folder().parts


def test_a_work_replaces_itself_and_leaves_no_old_file(autosaves):
    writer = keep(autosaves, "one", "two")
    keep(autosaves, "three", "two", writer=writer)
    assert contents(autosaves) == [["three", "two"]]
    assert len(os.listdir(writer.folder)) == 3


def test_the_oldest_go_to_keep_the_folder_within_its_size(autosaves, monkeypatch):
    monkeypatch.setattr(module, "MAX_TOTAL", 50_000)
    monkeypatch.setattr(module, "_ROOM_TO_GROW", 1000)
    (autosaves / "work-notes").mkdir(parents=True)
    for number in range(9):
        keep(autosaves, str(number) * 10_000, time=NOON + number)
        assert sum(f.stat().st_size for f in autosaves.rglob("*.json")) <= 50_000
    assert [texts[0][0] for texts in contents(autosaves)] == list("8765")
    assert (autosaves / "work-notes").exists()


def test_what_cells_made_does_not_push_out_what_a_person_did(autosaves, monkeypatch):
    monkeypatch.setattr(module, "MAX_WORKS", 5)
    monkeypatch.setattr(module, "MAX_UNCLICKED", 3)
    keep(autosaves, "by hand")
    for number in range(1, 10):
        keep(autosaves, str(number), made_by="cells", time=NOON + number)
    assert contents(autosaves) == [["9"], ["8"], ["7"], ["by hand"]]
    for number in range(10, 15):
        keep(autosaves, str(number), time=NOON + number)
    assert contents(autosaves) == [["14"], ["13"], ["12"], ["11"], ["10"]]


def test_a_piece_that_does_not_fit_is_left_out(autosaves, monkeypatch):
    monkeypatch.setattr(module, "MAX_WORK", 10)
    writer = keep(autosaves, "first", "far too long", "last")
    with pytest.raises(InputError, match="limits"):
        keep(autosaves, "far too long", writer=writer)
    assert contents(autosaves) == [["first", "last"]]


def test_a_work_that_another_kernel_removed_is_written_again_whole(autosaves):
    writer = keep(autosaves, "one", "two")
    writer.erase()
    keep(autosaves, "three", "two", writer=writer)
    assert contents(autosaves) == [["three", "two"]]


@pytest.mark.parametrize("writes", [0, 1])
def test_a_full_disk_leaves_the_last_copy(autosaves, monkeypatch, writes):
    writer = keep(autosaves, "old")
    before, room = sorted(os.listdir(writer.folder)), iter(range(writes))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="full"):
        keep(autosaves, "new", writer=writer)
    assert contents(autosaves) == [["old"]]
    assert sorted(os.listdir(writer.folder)) == before


KERNEL = """
import os, sys
from pathlib import Path
from pensionati.files.autosaves import Origin, KeptFile, WorkWriter

root, name, dies_at = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
writer, calls = WorkWriter(root, "table", Origin("a.ipynb", "c/1")), iter(range(10**6))
os.fsync = lambda _: next(calls) == dies_at and os._exit(9)
for step in range(40):
    writer.write([KeptFile.of("game", ".json", f"{name}{step}".encode())], {}, "clicks", 10**12)
"""


@pytest.mark.slow
def test_kernels_that_write_at_once_or_die_in_mid_write_leave_whole_works(autosaves):
    fates = {"a": -1, "b": -1, "in piece ": 20, "in index ": 21, "at once ": 0}
    kernels = [
        subprocess.Popen([sys.executable, "-c", KERNEL, autosaves, name, str(dies_at)])
        for name, dies_at in fates.items()
    ]
    assert [kernel.wait() for kernel in kernels] == [0, 0, 9, 9, 9]
    assert sorted(contents(autosaves)) == [["a39"], ["b39"], ["in index 9"], ["in piece 9"]]


@pytest.mark.parametrize(
    "change",
    [
        b"",
        b'{"format": "pensionati autos',
        b"\xff\xfe\x00",
        b"[" * 100_000,
        {"version": 2},
        {"time": 10**30},
        {"facts": {"moves": "<b>"}},
        {"files": ["../game.json"]},
        {"files": []},
    ],
    ids=lambda change: repr(change)[:30],
)
def test_an_index_that_cannot_be_read_is_left_out_and_left_alone(autosaves, change):
    index = keep(autosaves, "damaged").folder / "work.json"
    if isinstance(change, dict):
        change = json.dumps(json.loads(index.read_text("utf-8")) | change).encode()
    index.write_bytes(change)
    keep(autosaves, "good")
    assert contents(autosaves) == [["good"]]
    assert index.read_bytes() == change
