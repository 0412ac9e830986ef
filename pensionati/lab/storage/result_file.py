"""A saved result. docs/verdicts.md describes the format, and each version must open for good."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from typing import Any

import numpy as np

from pensionati.files.disk import (
    MEGABYTE,
    AnyPath,
    as_path,
    check_kind,
    check_size,
    read_limited,
    within,
    write_atomic,
)
from pensionati.files.house_rules import KnownRules, Supplied
from pensionati.files.saved_code import warn_of_other_code
from pensionati.files.text.json_checks import array, bad, integer, string, table
from pensionati.lab.answers.answer import Answer, Key
from pensionati.lab.measures.measures import COUNTS, FAMILIES, family_of
from pensionati.lab.measures.sample import Column, ExampleMoment, Sample
from pensionati.lab.questions.kinds import KINDS
from pensionati.lab.questions.sweeps import MOST_SETTINGS
from pensionati.lab.questions.worth import RestrictedPlay
from pensionati.lab.running.plan import MAX_GAMES
from pensionati.lab.search.scorecard import Scorecard
from pensionati.lab.search.shortlist import Shortlist
from pensionati.lab.storage.study_file import format_study, parse_study_quietly
from pensionati.words import LANGUAGES, InputError, Text, check_lang, quote

FORMAT = "pensionati result"
VERSION = 2
MAX_UNPACKED = 100 * MEGABYTE

_HEAD = "result.json"
_KINDS = KINDS | {Scorecard.kind: Scorecard, Shortlist.kind: Shortlist}
# What zipfile and json raise for broken bytes, and a result for parts that do not fit together.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, StopIteration),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)


def read_result(path: AnyPath, *, house_rules: Supplied = (), lang: str = "en") -> Any:
    """Open a saved result of any kind. Only its example games need your own house rules."""
    check_lang(lang)
    return parse_result(read_limited(path), str(as_path(path)), house_rules=house_rules, lang=lang)


def write_result(result: Answer, path: AnyPath) -> None:
    """Save a result, to open again with ``read_result``. ``write_report`` makes a page of it."""
    write_atomic(path, format_result(result))


def format_result(result: Answer) -> bytes:
    check_kind(result, Answer)
    samples = [
        {
            "key": key,
            "games": sample.games,
            "columns": {name: _plain(column) for name, column in sample.columns.items()},
            "moments": sample.moments,
        }
        for key, sample in result.samples.items()
    ]
    about = {"format": FORMAT, "version": VERSION, "kind": result.kind, "setup": result.setup}
    parts = {_HEAD: json.dumps(about | {"samples": samples}, separators=(",", ":")).encode()}
    for at, sample in enumerate(result.samples.values()):
        parts[f"{at}.study"] = format_study(sample.study)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, part in parts.items():
            # Undated, so that a result always makes the same bytes.
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED, 9)
    check_size(data.tell())
    _check_unpacked(sum(map(len, parts.values())))
    return data.getvalue()


def _plain(column: Column) -> list[list[float]]:
    return [[int(x) if x.is_integer() else x for x in row] for row in column.tolist()]


def parse_result(data: bytes, name: str, *, house_rules: Supplied = (), lang: str = "en") -> Answer:
    """As ``read_result``, from a file's bytes. Errors call the file ``name``."""
    known_rules = KnownRules([RestrictedPlay, *KnownRules(house_rules).sources.values()])
    with within(name):
        if not data.startswith(b"PK"):
            raise InputError(Text("verdict.file.not_a_result"))
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                result = _read(archive, known_rules, lang)
        except InputError:
            raise
        except _DAMAGE:
            raise InputError(Text("verdict.file.damaged")) from None
    played = (sample.study.played for sample in result.samples.values())
    warn_of_other_code(name, (rule for rules in played for rule in rules.house_rules))
    return result


def _read(archive: zipfile.ZipFile, known_rules: KnownRules, lang: str) -> Answer:
    if _HEAD not in archive.namelist():
        raise InputError(Text("verdict.file.not_a_result"))
    unpacked = _size(archive)
    _check_unpacked(unpacked)
    head = _head(json.loads(_part(archive, _HEAD)))
    samples: dict[Key, Sample] = {}
    for at, entry in enumerate(array(head["samples"], "samples", 1, 10 * MOST_SETTINGS)):
        packed = _part(archive, f"{at}.study")
        with zipfile.ZipFile(io.BytesIO(packed)) as inner:
            unpacked += _size(inner)
        _check_unpacked(unpacked)
        study = parse_study_quietly(packed, f"{at}.study", known_rules)
        entry = table(entry, "samples", ("key", "games", "columns", "moments"))
        games = integer(entry["games"], "games", range(min(study.requested, MAX_GAMES) + 1))
        columns = {
            name: _column(name, rows, games)
            for name, rows in table(entry["columns"], "columns", (), None).items()
        }
        moments = {
            name: ExampleMoment(
                integer(game, name, study.numbers()), integer(move, name, range(10**9))
            )
            for name, (game, move) in table(entry["moments"], "moments", (), columns).items()
        }
        samples[tuple(array(entry["key"], "key", 0, 2))] = Sample(study, games, columns, moments)
    result = _KINDS[head["kind"]](samples, table(head["setup"], "setup", (), None), lang)
    # Whatever does not fit together fails now, and not when it is first shown.
    result.grid(LANGUAGES[0])
    result.sentences()
    return result


def _size(archive: zipfile.ZipFile) -> int:
    if any(entry.compress_type not in (0, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
        raise InputError(Text("verdict.file.damaged"))
    return sum(entry.file_size for entry in archive.infolist())


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise InputError(Text("verdict.file.too_big", limit=MAX_UNPACKED // MEGABYTE))


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)


def _head(value: object) -> dict[str, Any]:
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise InputError(Text("verdict.file.not_a_result"))
    version = value.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(Text("verdict.file.newer", version=quote(version), known=VERSION))
    head = table(value, _HEAD, ("format", "version", "kind", "setup", "samples"))
    integer(version, "version", range(1, VERSION + 1))
    string(head["kind"], "kind", _KINDS)
    return head


def _column(name: str, rows: object, games: int) -> Column:
    string(family_of(name), "columns", FAMILIES)
    column = np.array([array(row, name, games, games) for row in array(rows, name, 2, 2)], float)
    parts, wholes = column
    most = 1e18 if family_of(name) in COUNTS else wholes
    if column.ndim != 2 or not ((parts >= 0) & (parts <= most) & (wholes < 1e9)).all():
        raise bad(name, rows)
    return column
