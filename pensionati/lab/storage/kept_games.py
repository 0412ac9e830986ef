"""The games that questions have played, in memory and on disk, so that none is played twice.

Each plan has one file, to which any kernel may add. A line is a batch of games that checks itself,
so one that is torn or damaged only means playing its games again.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
import platformdirs

from pensionati import __version__
from pensionati.engine.rules.versions import fingerprint, is_fully_fingerprinted
from pensionati.files.disk import MEGABYTE, chosen_folder
from pensionati.lab.measures.measures import Measured
from pensionati.lab.running.kit_code import GAME_CODE, MEASURING_CODE, digest_of_code
from pensionati.lab.running.plan import StudyPlan
from pensionati.lab.running.playing import Finished
from pensionati.lab.studies.record import Record, SeatRow, pack_moves, unpack_moves
from pensionati.lab.training import kept_bots
from pensionati.lab.training.by_name import trained
from pensionati.lab.training.training import key_for

SETTING = "PENSIONATI_GAMES"
"""The environment variable that names another folder, or is ``off`` to keep no games at all."""
MOST_IN_MEMORY = 20_000
MOST_BYTES = 200 * MEGABYTE
_ENDING = ".games"
_BATCH = 500
_LONGEST_BATCH = 200 * MEGABYTE

_in_memory: dict[tuple[Path, str], _GamesFile] = {}
_written: dict[Path, int] = {}
"""For each folder, how many bytes this process has added since it last made room there."""
_lock = threading.Lock()


def folder() -> Path | None:
    usual = platformdirs.user_cache_path("pensionati", appauthor=False) / "games"
    return chosen_folder(SETTING, usual)


class KitCode(NamedTuple):
    """Digests of the kit's own code, as it is in this process."""

    playing: str
    measuring: str

    @staticmethod
    def now() -> KitCode:
        versions = " ".join((__version__, np.__version__, nx.__version__))
        return KitCode(f"{digest_of_code(GAME_CODE)} {versions}", digest_of_code(MEASURING_CODE))


class KeptGames:
    """The games of one plan. None are kept if its fingerprint leaves out something that counts."""

    def __init__(self, plan: StudyPlan, code: KitCode) -> None:
        self._plan, self._code, self._folder = plan, code, folder()
        self._name: str | None = None
        self._known: set[int] = set()

    def games(self, numbers: range) -> dict[int, Finished]:
        """Those that are there, of some games. What other code has measured comes unmeasured."""
        with _lock:
            file = self._file()
            games = {n: it for n, it in file.games.items() if n in numbers} if file else {}
        self._known.update(games)
        if all(is_fully_fingerprinted(it.function) for it in self._plan.own_measures):
            return games
        # What such a measure gave last time is in memory under a fingerprint that says too little.
        return {
            number: Finished(record, measured and Measured.from_plain(measured.plain()))
            for number, (record, measured) in games.items()
        }

    def keep(self, games: Iterable[Finished]) -> None:
        """A disk that cannot be written loses nothing while this process lasts."""
        fresh = [it for it in games if it.measured and it.record.game not in self._known]
        with _lock:
            if fresh and (file := self._file()):
                file.add(fresh)
                self._known.update(it.record.game for it in fresh)

    def _file(self) -> _GamesFile | None:
        if not self._folder or not self._can_be_kept:
            return None
        self._name = self._name or self._file_name()
        if not self._name:
            return None
        place = self._folder / self._name, self._code.measuring
        file = _in_memory.pop(place, None) or _GamesFile(*place)
        file.read()
        room = MOST_IN_MEMORY - len(file.games)
        for other in reversed(list(_in_memory)):
            if (room := room - len(_in_memory[other].games) - 1) < 0:
                del _in_memory[other]
        _in_memory[place] = file
        return file

    @cached_property
    def _can_be_kept(self) -> bool:
        plan = self._plan
        own = (plan.bots[plan.names.index(name)] for name in plan.bot_fingerprints)
        return all(map(is_fully_fingerprinted, (*plan.rules.house_rules, *own)))

    def _file_name(self) -> str | None:
        """The name "trained" counts by what that bot has learned, so it has to be trained first."""
        plan = self._plan
        parts = [plan.fingerprint, self._code.playing]
        if any(bot is trained for bot in plan.bots):
            if not (bot := kept_bots.find(key_for(plan.rules, len(plan.bots), 0, None))):
                return None
            parts.append(fingerprint(bot))
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:24] + _ENDING


class _GamesFile:
    def __init__(self, path: Path, measuring: str) -> None:
        self.games: dict[int, Finished] = {}
        self._path, self._measuring = path, measuring
        self._read_to = 0

    def read(self) -> None:
        """Take in what has been added since the last time, by any process."""
        with suppress(OSError), self._path.open("rb") as stream:
            if os.fstat(stream.fileno()).st_size < self._read_to:
                self._read_to = 0
            stream.seek(self._read_to)
            lines, _, _ = stream.read(MOST_BYTES).rpartition(b"\n")
            for line in lines.split():
                with suppress(ValueError, TypeError, RecursionError, zlib.error):
                    fresh = [it for it in self._parse(line) if self._is_new(it)]
                    self.games.update((it.record.game, it) for it in fresh)
            self._read_to += len(lines)
            os.utime(self._path)

    def add(self, games: list[Finished]) -> None:
        fresh = list(filter(self._is_new, games))
        self.games.update((it.record.game, it) for it in fresh)
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            for first in range(0, len(fresh), _BATCH):
                self._append(self._format(fresh[first : first + _BATCH]))

    def _is_new(self, game: Finished) -> bool:
        known = self.games.get(game.record.game)
        return known is None or (known.measured is None and game.measured is not None)

    def _append(self, line: bytes) -> None:
        # Unbuffered, so that it is one write. The first break ends a line that a crash left open.
        with self._path.open("ab", buffering=0) as stream:
            if stream.tell() + len(line) > MOST_BYTES // 4:
                return
            written = stream.write(b"\n" + line + b"\n")
            if stream.tell() - written <= self._read_to + 1:  # Nobody else has added to it.
                self._read_to = stream.tell() - 1
        _make_room(self._path.parent, written)

    def _format(self, games: list[Finished]) -> bytes:
        rows = [
            (record[:-1], unpack_moves(record.moves), measured.plain())
            for record, measured in games
            if record.moves and measured
        ]
        text = json.dumps([self._path.name, self._measuring, rows], separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode()))

    def _parse(self, line: bytes) -> Iterator[Finished]:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.b64decode(line), _LONGEST_BATCH)
        if not unpacker.eof:  # Only at its end is the checksum tested.
            return
        name, measuring, rows = json.loads(text)
        for record, moves, measured in rows if name == self._path.name else ():
            yield Finished(
                Record(*_tuples(record), pack_moves(moves))._replace(  # type: ignore[call-arg]
                    seats=tuple(SeatRow(*_tuples(seat)) for seat in record[_SEATS])
                ),
                Measured.from_plain(measured) if measuring == self._measuring else None,
            )


_SEATS = Record._fields.index("seats")


def _tuples(fields: list[Any]) -> list[Any]:
    return [tuple(field) if isinstance(field, list) else field for field in fields]


def _make_room(place: Path, written: int) -> None:
    """The files that were used longest ago go. The folder is looked at only now and then."""
    step = MOST_BYTES // 20
    _written[place] = _written.get(place, step) + written
    if _written[place] < step:
        return
    _written[place], files = 0, []
    for file in place.glob("*" + _ENDING):
        with suppress(OSError):  # Another kernel may be making room too.
            files.append(((status := file.stat()).st_mtime_ns, status.st_size, file))
    room = MOST_BYTES - step
    for _, size, file in sorted(files, reverse=True):
        if (room := room - size) < 0:
            with suppress(OSError):
                file.unlink()
