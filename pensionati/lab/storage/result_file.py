"""A saved result. docs/reference/formats.md has its format. Each version opens for good."""

from __future__ import annotations

import json
from typing import Any

import numpy as np

from pensionati.files import disk
from pensionati.files.archives import Archive, ArchiveFormat, pack_archive
from pensionati.files.disk import MEGABYTE, AnyPath, within
from pensionati.files.house_rules import KnownRules, Supplied
from pensionati.files.kinds import check_target
from pensionati.files.saved_code import warn_of_other_code
from pensionati.files.text.json_checks import array, bad, check_format, integer, string, table
from pensionati.lab.answers.answer import Answer, Key
from pensionati.lab.intervals import Column
from pensionati.lab.measures.columns import is_possible
from pensionati.lab.measures.own import OwnColumn
from pensionati.lab.measures.sample import ExampleMoment, Sample
from pensionati.lab.people.beside_bots import PeopleAndBots
from pensionati.lab.questions.kinds import KINDS
from pensionati.lab.questions.sweeps import MOST_SETTINGS
from pensionati.lab.restricted_play import RestrictedPlay
from pensionati.lab.running.plan import MAX_GAMES
from pensionati.lab.search.scorecard import Scorecard
from pensionati.lab.search.shortlist import Shortlist
from pensionati.lab.storage import study_file
from pensionati.words import LANGUAGES, check_lang

FORMAT = "pensionati result"
VERSION = 2

_HEAD = "result.json"
_SECOND = "second"
_KINDS = KINDS | {it.kind: it for it in (Scorecard, Shortlist, PeopleAndBots)}
_FOREIGN = "verdict.file.not_a_result"
_ARCHIVE = ArchiveFormat(
    _HEAD, 100 * MEGABYTE, _FOREIGN, "verdict.file.damaged", "verdict.file.too_big"
)


def read_result(path: AnyPath, *, house_rules: Supplied = (), lang: str = "en") -> Any:
    """Open the saved answer to any question. Only its example games need your own house rules.

    Args:
        path: A file that ``write_result`` made.
        house_rules: Your own house rules, if the file names any. If it compares two edits of one
            rule, give both.
        lang: The language of what it says, "en" or "it".

    >>> from pensionati import Rules, sweep
    >>> swept = sweep(Rules(), bots="random", games=2, jobs=1, max_rounds=[1, 2])
    >>> write_result(swept, "rounds.result")
    >>> read_result("rounds.result").axes
    {'max_rounds': [1, 2]}
    """
    name, lang = str(disk.as_path(path)), check_lang(lang)
    return parse_result(disk.read_limited(path), name, house_rules=house_rules, lang=lang)


def write_result(result: Answer, path: AnyPath) -> None:
    """Save an answer, to open again with ``read_result``. ``write_report`` makes a page of it.

    Args:
        result: What a question such as ``compare`` or ``sweep`` returned.
        path: The file to write.

    >>> from pensionati import Rules, sweep
    >>> swept = sweep(Rules(), bots="random", games=2, jobs=1, max_rounds=[1, 2])
    >>> write_result(swept, "rounds.result")
    """
    disk.check_kind(result, Answer)
    check_target(path, "result")
    disk.write_atomic(path, format_result(result))


def format_result(result: Answer) -> bytes:
    disk.check_kind(result, Answer)
    parts: dict[str, list[bytes]] = {}
    head = {"format": FORMAT, "version": VERSION, "kind": result.kind} | _about(result, "", parts)
    if result.second:
        head[_SECOND] = _about(result.second, f"{_SECOND}-", parts)
    parts = {_HEAD: [json.dumps(head, separators=(",", ":")).encode()]} | parts
    data, unpacked = pack_archive(parts, level=9)
    disk.check_size(len(data))
    _ARCHIVE.check_unpacked(unpacked)
    return data


def _about(answer: Answer, prefix: str, parts: dict[str, list[bytes]]) -> dict[str, Any]:
    """What the head says of one answer. Its studies are added to ``parts``."""
    samples = []
    for at, (key, sample) in enumerate(answer.samples.items()):
        parts[f"{prefix}{at}.study"] = [study_file.format_study(sample.study)]
        columns = {name: _plain(column) for name, column in sample.columns.items()}
        about = {"key": key, "games": sample.games, "columns": columns, "moments": sample.moments}
        samples.append(about | ({"own": sample.own} if sample.own else {}))
    return {"setup": answer.setup, "samples": samples}


def _plain(column: Column) -> list[list[float]]:
    return [[int(x) if x.is_integer() else x for x in row] for row in column.tolist()]


def parse_result(data: bytes, name: str, *, house_rules: Supplied = (), lang: str = "en") -> Answer:
    """As ``read_result``, from a file's bytes. Errors call the file ``name``."""
    known_rules = KnownRules([RestrictedPlay, *KnownRules(house_rules).supplied])
    with within(name), _ARCHIVE.open(data) as archive:
        result = _read(archive, known_rules, lang)
    played = (sample.study.played for sample in result.samples.values())
    warn_of_other_code(name, (rule for rules in played for rule in rules.house_rules))
    return result


def _read(archive: Archive, known_rules: KnownRules, lang: str) -> Answer:
    head, unpacked = json.loads(archive.read(_HEAD)), [archive.unpacked]
    check_format(head, FORMAT, VERSION, _FOREIGN, "verdict.file.newer")
    table(head, _HEAD, ("format", "version", "kind", "setup", "samples"), (_SECOND,))
    kind = _KINDS[string(head["kind"], "kind", _KINDS)]

    def answer(about: dict[str, Any], prefix: str) -> Answer:
        samples = _samples(about["samples"], archive, prefix, known_rules, unpacked)
        return kind(samples, table(about["setup"], "setup", (), None), lang)

    result = answer(head, "")
    if _SECOND in head:
        result.second = answer(table(head[_SECOND], _SECOND, ("setup", "samples")), f"{_SECOND}-")
    # Whatever does not fit together fails now, and not when it is first shown.
    result.grid(LANGUAGES[0])
    result.sentences()
    return result


def _samples(
    entries: object, archive: Archive, prefix: str, known_rules: KnownRules, unpacked: list[int]
) -> dict[Key, Sample]:
    """``unpacked`` has the size of each archive opened so far, since they share one limit."""
    samples: dict[Key, Sample] = {}
    for at, entry in enumerate(array(entries, "samples", 1, 10 * MOST_SETTINGS)):
        packed = archive.read(name := f"{prefix}{at}.study")
        with within(name), study_file.ARCHIVE.open(packed) as inner:
            unpacked.append(inner.unpacked)
            _ARCHIVE.check_unpacked(sum(unpacked))
            study = study_file.study_in(inner, known_rules)
        entry = table(entry, "samples", ("key", "games", "columns", "moments"), ("own",))
        games = integer(entry["games"], "games", range(min(study.requested, MAX_GAMES) + 1))
        own = {
            name: OwnColumn(string(digest, name), string(unit, name, ("share", "count")))
            for name, (digest, unit) in table(entry.get("own", {}), "own", (), None).items()
        }
        columns = {
            name: _column(name, rows, games, own[name].unit if name in own else None)
            for name, rows in table(entry["columns"], "columns", (), None).items()
        }
        moments = {
            name: ExampleMoment(
                integer(game, name, study.numbers()), integer(move, name, range(10**9))
            )
            for name, (game, move) in table(entry["moments"], "moments", (), columns).items()
        }
        samples[tuple(array(entry["key"], "key", 0, 2))] = Sample(
            study, games, columns, moments, own
        )
    return samples


def _column(name: str, rows: object, games: int, own_unit: str | None) -> Column:
    column = np.array([array(row, name, games, games) for row in array(rows, name, 2, 2)], float)
    if not is_possible(name, column, own_unit):
        raise bad(name, rows)
    return column
