"""A folder of small JSON files, each written once under a name that nobody else will choose.

So two kernels need no lock, and git has nothing to merge. A correction or a removal is a further
file with the same ``id`` and a higher ``revision``.
"""

from __future__ import annotations

import json
import os
import re
import secrets
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

from pensionati.files.disk import read_limited, within, write_atomic
from pensionati.files.formats.game_json.rule_sets import as_lines, to_json
from pensionati.files.text.encodings import decode, encode
from pensionati.files.text.json_checks import (
    bad,
    boolean,
    check_format,
    integer,
    string,
    table,
    warn_if_changed,
    with_digest,
)
from pensionati.words import InputError, Text

T = TypeVar("T")

VERSION = 1

_ID = re.compile(r"[0-9a-f]{16}")
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_YEARS = range(1971, 3000)


@dataclass(frozen=True)
class JournalEntry(Generic[T]):
    file: Path
    id: str
    revision: int
    date: datetime
    removed: bool
    content: T


class EntryFolder(Generic[T]):
    def __init__(self, path: Path, format: str, read: Callable[[dict[str, Any]], T]) -> None:
        self.path, self._format, self._read = path, format, read
        self.revisions: dict[str, list[JournalEntry[T]]] = {}
        """By id, in the order of their first dates. Each list ends with the revision that holds."""
        self.damaged: dict[Path, InputError] = {}
        self._stamps: dict[str, object] = {}
        self._files: dict[str, JournalEntry[T] | InputError] = {}

    def refresh(self) -> bool:
        """Read the files that are new or changed. True if there were any, or some have gone."""
        stamps = dict(self._listing())
        if stamps == self._stamps:
            return False
        self._files = {
            name: self._files[name] if self._stamps.get(name) == stamp else self._load(name)
            for name, stamp in sorted(stamps.items())
        }
        self._stamps = stamps
        read = [it for it in self._files.values() if isinstance(it, JournalEntry)]
        revisions: dict[str, list[JournalEntry[T]]] = {}
        for entry in sorted(read, key=lambda it: (it.revision, it.date)):
            revisions.setdefault(entry.id, []).append(entry)
        self.revisions = dict(sorted(revisions.items(), key=lambda item: item[1][0].date))
        self.damaged = {
            self.path / name: it for name, it in self._files.items() if isinstance(it, InputError)
        }
        return True

    def latest(self, id: str) -> JournalEntry[T] | None:
        """What holds for an id, unless that is its removal."""
        found = self.revisions.get(id)
        return found[-1] if found and not found[-1].removed else None

    def new_stem(self, words: str) -> str:
        """A file's name without its ending: some of the words, in plain letters, and a mark."""
        plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
        return "-".join([*re.findall(r"[a-z0-9]+", plain[:40]), secrets.token_hex(5)])

    def write_beside(self, name: str, data: bytes) -> None:
        make_folder(self.path)
        write_atomic(self.path / name, data)

    def write(self, stem: str, id: str, body: Mapping[str, Any], *, removed: bool = False) -> None:
        earlier = self.revisions.get(id)
        head = {
            "format": self._format,
            "version": VERSION,
            "id": id,
            "revision": earlier[-1].revision + 1 if earlier else 1,
            "date": datetime.now().astimezone().isoformat(),
        }
        parts = head | ({"removed": True} if removed else {}) | dict(body)
        lines = ",\n".join(f'"{key}": {_in_lines(value)}' for key, value in parts.items())
        data = encode(with_digest(f"{{\n{lines}\n}}"))
        self._parse(data, self.path)  # Nothing is written that would not open.
        self.write_beside(f"{stem}.json", data)

    def _listing(self) -> Iterator[tuple[str, object]]:
        try:
            with os.scandir(self.path) as found:
                files = [it for it in found if _is_entry(it.name)]
        except FileNotFoundError:  # Git keeps no empty folder.
            return
        except OSError as error:
            problem = Text("journal.error.folder", folder=self.path, cause=error.strerror)
            raise InputError(problem) from None
        for file in files:
            try:
                status = file.stat()
            except OSError:
                yield file.name, "unreadable"
            else:
                yield file.name, (status.st_mtime_ns, status.st_ctime_ns, status.st_size)

    def _load(self, name: str) -> JournalEntry[T] | InputError:
        file = self.path / name
        try:
            data = read_limited(file)
            with within(str(file)):
                return self._parse(data, file)
        except InputError as error:
            return error

    def _parse(self, raw: bytes, file: Path) -> JournalEntry[T]:
        data = _json(decode(raw))
        check_format(data, self._format, VERSION, "journal.error.foreign", "journal.error.newer")
        table(data, "JSON", ("id", "revision", "date"), None)
        removed = boolean(data.get("removed", False), "removed")
        revision = integer(data["revision"], "revision", range(1, 10**9))
        id, date = read_id(data["id"], "id"), _date(data["date"])
        content = self._read(data)
        warn_if_changed(data, str(file))
        return JournalEntry(file, id, revision, date, removed, content)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(Text("journal.error.not_a_folder", folder=folder)) from None
    except OSError as error:
        problem = Text("journal.error.folder", folder=folder, cause=error.strerror)
        raise InputError(problem) from None


def read_id(value: object, place: str) -> str:
    if not _ID.fullmatch(id := string(value, place)):
        raise bad(place, value)
    return id


def _is_entry(name: str) -> bool:
    """Not a draft, an editor's lock, a Mac's ``._`` file, or what a record keeps beside it."""
    return name.lower().endswith(".json") and name[0] not in ".~"


def _in_lines(value: object) -> str:
    """A list has a line for each item, so that people and git can read it."""
    if isinstance(value, list) and value:
        return as_lines([to_json(item) for item in value])
    return to_json(value)


def _json(text: str) -> Any:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        key = "conflict" if _CONFLICT.search(text) else "not_json"
        raise InputError(Text(f"journal.error.{key}", line=error.lineno)) from None
    except RecursionError:
        raise InputError(Text("file.too_deep")) from None
    except ValueError:
        raise InputError(Text("file.long_number")) from None
    if _SURROGATE.search(text):
        encode(json.dumps(data, ensure_ascii=False))
    return data


def _date(value: object) -> datetime:
    try:
        date = datetime.fromisoformat(string(value, "date"))
    except ValueError:
        raise bad("date", value) from None
    if date.year not in _YEARS:
        raise bad("date", value)
    return date if date.tzinfo else date.astimezone()
