"""The folder where panels keep their work, format version 1. It must open for good.

Each panel writes only to a folder of its own, so kernels need no lock between them. The files in
it are named after their contents, and the index that lists them is replaced last: whenever a
crash comes, an index names only whole files. docs/reference/formats.md describes it.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from pensionati.files.disk import MAX_BYTES, MEGABYTE, chosen_folder, read_limited, write_atomic
from pensionati.files.text.json_checks import array, bad, integer, string, table
from pensionati.words import InputError, Text

FORMAT = "pensionati autosave"
VERSION = 1
SETTING = "PENSIONATI_AUTOSAVE"

MAX_TOTAL = 100 * MEGABYTE
MAX_WORK = 30 * MEGABYTE
MAX_WORKS = 200
MAX_UNCLICKED = 50
"""Of the works that no person's click made, so that Run All cannot push out the others."""

MAKERS = ("bots", "cells", "clicks")
"""What changed a panel, from the easiest to repeat to the hardest."""

_INDEX, _DISMISSED = "work.json", "dismissed"
_KEYS = ("format", "version", "panel", "notebook", "cell", "time", "made_by", "facts", "files")
_FOLDER = re.compile(r"work-[0-9a-f]{16}")
_FILE = re.compile(r"[a-z]+-[0-9a-f]{16}\.[a-z]+")
_TIMES = range(86_400_000, 32_000_000_000_000)
_COUNTS = range(10**9)
_ROOM_TO_GROW = MEGABYTE


class Origin(NamedTuple):
    """Where a panel was made. What is not known is empty."""

    notebook: str
    cell: str


class KeptFile(NamedTuple):
    """One file of a work: a game, a deck, a study or a table's edits."""

    name: str
    data: bytes

    @classmethod
    def of(cls, kind: str, suffix: str, data: bytes) -> KeptFile:
        return cls(f"{kind}-{hashlib.blake2b(data, digest_size=8).hexdigest()}{suffix}", data)


class Work(NamedTuple):
    """What one panel held when it last changed."""

    folder: Path
    panel: str
    origin: Origin
    time: int
    """Milliseconds since 1970."""
    made_by: str
    facts: Mapping[str, int]
    """Counts that describe the work and give nothing hidden away."""
    files: tuple[str, ...]
    """In order of importance: what the panel was showing comes first."""

    def named(self, kind: str) -> list[str]:
        return [name for name in self.files if name.startswith(f"{kind}-")]

    def read(self, name: str) -> bytes:
        try:
            return read_limited(self.folder / name)
        except InputError as error:
            raise InputError(Text("autosave.lost")) from error

    @property
    def dismissed(self) -> bool:
        return os.path.exists(self.folder / _DISMISSED)

    def dismiss(self) -> None:
        with suppress(OSError):
            (self.folder / _DISMISSED).touch()


def autosave_folder() -> Path | None:
    """Where work is kept, or None if that is switched off."""
    usual = platformdirs.user_state_path("pensionati", appauthor=False) / "autosave"
    return chosen_folder(SETTING, usual)


def list_works(root: Path) -> list[Work]:
    """Newest first. One that is damaged, or from a later version, is left out and left alone."""
    works = filter(None, map(_read, _folders(root)))
    return sorted(works, key=lambda work: work.time, reverse=True)


class WorkWriter:
    """Keeps one panel's work, each time in place of the last."""

    def __init__(self, root: Path, panel: str, origin: Origin) -> None:
        self.folder = root / f"work-{secrets.token_hex(8)}"
        self._about = panel, *origin
        self._room = -1

    def write(
        self, kept: Iterable[KeptFile], facts: Mapping[str, int], made_by: str, time: int
    ) -> list[str]:
        """Keep the files that fit, first come first served, and give their names."""
        files, size = _fitting(kept)
        if not files:
            raise InputError(too_big())
        if size > self._room:
            self._room = size + _ROOM_TO_GROW
            _make_room(self.folder, self._room)
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            present = set(os.listdir(self.folder))
        except OSError as error:
            raise InputError(Text("file.cannot_write", cause=f"{error.strerror}.")) from None
        values = FORMAT, VERSION, *self._about, time, made_by, facts, list(files)
        index = json.dumps(dict(zip(_KEYS, values, strict=True)), indent=1)
        added = [name for name in files if name not in present]
        try:
            for name in added:
                write_atomic(self.folder / name, files[name])
            write_atomic(self.folder / _INDEX, index.encode())
        except InputError:
            self._remove(added)
            raise
        self._remove(present - {_INDEX, *files})
        return list(files)

    @property
    def gone(self) -> bool:
        """Whether the folder has none of this work: another kernel may have needed the room."""
        return not os.path.exists(self.folder / _INDEX)

    def erase(self) -> None:
        """The panel has gone back to what it began with."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def _remove(self, names: Iterable[str]) -> None:
        for name in names:
            with suppress(OSError):
                (self.folder / name).unlink()


def too_big() -> Text:
    return Text("autosave.too_big", file=MAX_BYTES // MEGABYTE, work=MAX_WORK // MEGABYTE)


def _fitting(kept: Iterable[KeptFile]) -> tuple[dict[str, bytes], int]:
    files, size = {}, 0
    for name, data in dict(kept).items():
        if len(data) <= min(MAX_BYTES, MAX_WORK - size):
            files[name] = data
            size += len(data)
    return files, size


def _folders(root: Path) -> list[Path]:
    """Only the kit's own: the user may have chosen a folder that holds other things."""
    try:
        return [root / name for name in os.listdir(root) if _FOLDER.fullmatch(name)]
    except OSError:
        return []


def _read(folder: Path) -> Work | None:
    try:
        data = table(json.loads(read_limited(folder / _INDEX)), _INDEX, _KEYS)
        string(data["format"], "format", (FORMAT,))
        integer(data["version"], "version", (VERSION,))
        facts = table(data["facts"], "facts", (), None)
        files = tuple(string(name, "files") for name in array(data["files"], "files", 1))
        if not all(map(_FILE.fullmatch, files)):
            raise bad("files", files)
        return Work(
            folder,
            string(data["panel"], "panel"),
            Origin(string(data["notebook"], "notebook"), string(data["cell"], "cell")),
            integer(data["time"], "time", _TIMES),
            string(data["made_by"], "made_by", MAKERS),
            {key: integer(count, "facts", _COUNTS) for key, count in facts.items()},
            files,
        )
    except (ValueError, RecursionError):
        return None


def _make_room(own: Path, size: int) -> None:
    """Remove the oldest works, until there is room for one more of this size."""
    others = []
    for folder in _folders(own.parent):
        with suppress(OSError):  # Another kernel may be changing or removing it.
            if folder != own:
                work, used = _read(folder), sum(file.stat().st_size for file in folder.iterdir())
                time = work.time if work else folder.stat().st_mtime * 1000
                others.append((time, folder, used, bool(work and work.made_by != "clicks")))
    count, unclicked = 1, 1
    for _, folder, used, repeatable in sorted(others, reverse=True):
        if count >= MAX_WORKS or size + used > MAX_TOTAL or unclicked * repeatable >= MAX_UNCLICKED:
            shutil.rmtree(folder, ignore_errors=True)
        else:
            count, size, unclicked = count + 1, size + used, unclicked + repeatable
