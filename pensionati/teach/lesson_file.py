"""Lessons as TOML: words that a teacher can edit, above the position and its rules."""

from copy import copy
from functools import cache
from importlib.resources import files
from typing import Any

import tomli
import tomli_w

from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.from_dict import check_playable, read_position
from pensionati.files.disk import AnyPath, as_path, check_kind, read_limited, within, write_atomic
from pensionati.files.formats.rules import (
    format_rules,
    format_saved_code,
    needs_version_2,
    toml_key,
)
from pensionati.files.formats.rules_reader import OTHER_FACES, RulesReader
from pensionati.files.house_rules import KnownRules, Supplied
from pensionati.files.kinds import check_target
from pensionati.files.text.encodings import decode, encode
from pensionati.files.text.loose_toml import TomlFile
from pensionati.teach.lesson import WORDS, Lesson
from pensionati.words import InputError, Text, quote

FORMAT, VERSION = "pensionati-lesson", 2
_KEYS = ("format", "version", *WORDS, "goal", "replies", "grade", "position", "rules")


def read_lesson(path: AnyPath, *, house_rules: Supplied = ()) -> Lesson:
    """Open a lesson or a puzzle, and prove again that its goal can be met.

    Args:
        path: The file to read.
        house_rules: Those of your own that it names, as classes or instances.

    >>> from pensionati import Game
    >>> write_lesson(Lesson(Game(seed=7), "use push", title="A push"), "push.toml")
    >>> read_lesson("push.toml")
    <Lesson 'A push': use push>
    """
    data, name = read_limited(path), str(as_path(path))
    with within(name):
        lesson = parse_lesson(data, house_rules, name)
        lesson.check()
    return lesson


def write_lesson(lesson: Lesson, path: AnyPath) -> None:
    """Save a lesson as TOML, with whatever of its rules, town and deck is not the default.

    Args:
        lesson: The lesson or puzzle.
        path: The file to write.

    >>> from pensionati import Game
    >>> write_lesson(Lesson(Game(seed=7), "use push", title="A push"), "push.toml")
    """
    check_kind(lesson, Lesson)
    check_target(path, "lesson")
    write_atomic(path, encode(format_lesson(lesson)))


def parse_lesson(data: bytes, house_rules: Supplied = (), name: str = "lesson.toml") -> Lesson:
    """The lesson in a file's bytes, not yet searched. Warnings call the file ``name``."""
    known_rules = KnownRules(house_rules)
    document = TomlFile(decode(data))
    given = document.data
    if given.get("format") != FORMAT:
        raise InputError(Text("lesson.not_a_lesson", format=FORMAT))
    version = whole_number(given.get("version"), 1, 10**9, "version")
    if version > VERSION:
        raise InputError(Text("lesson.newer", version=version, known=VERSION))
    for key in given:
        one_of(key, _KEYS, Text("lesson.key"))
    if missing := [key for key in ("title", "goal", "position") if key not in given]:
        raise InputError(Text("lesson.missing", keys=missing))
    start = read_position(given["position"], _read_rules(document, known_rules, name))
    check_playable(start)
    return Lesson.unchecked(
        start, given["goal"], given, given.get("replies", ()), given.get("grade", 0)
    )


@cache
def shipped(folder: str) -> tuple[Lesson, ...]:
    """The ``lessons`` or the ``puzzles``, in order. The tests prove them, so opening need not."""
    found = files("pensionati.teach").joinpath("shipped", folder).iterdir()
    in_order = sorted((file for file in found if file.name.endswith(".toml")), key=str)
    return tuple(parse_lesson(file.read_bytes()) for file in in_order)


def format_lesson(lesson: Lesson) -> str:
    check_kind(lesson, Lesson)
    solver = lesson.solver
    code = format_saved_code(lesson.rules, under="rules.")
    later = needs_version_2(lesson.rules) or solver.start.added_parts()
    head: dict[str, Any] = {"format": FORMAT, "version": VERSION if later else 1}
    goals = [str(goal) for goal in solver.asked]
    head["goal"] = goals if goals[1:] else goals[0]
    extras = {"replies": [str(move) for move in solver.replies], "grade": lesson.grade}
    lines = [_line(key, value) for key, value in (head | extras).items() if value]
    for name, by_lang in lesson.words.items():
        for lang, said in by_lang.items():
            lines.append(_line(name if list(by_lang) == ["en"] else f"{name}.{lang}", said))
    position = solver.start.as_dict()
    del position["bag"]  # It holds all the rest.
    for waiting in position.get("pending", ()):
        if waiting["about"] is None:
            del waiting["about"]
    unsaid = [key for key in ("lost", "loot") if not any(position[key].values())]
    unsaid += [key for key in ("discard", "box") if not position[key]]
    lines += ["", "[position]", *(_line(k, v) for k, v in position.items() if k not in unsaid)]
    if rules := _rules_as_data(lesson.rules):
        lines += ["", tomli_w.dumps({"rules": rules}, multiline_strings=True).strip()]
    if code:
        lines += ["", code]
    return "\n".join(lines) + "\n"


def _read_rules(document: TomlFile, known_rules: KnownRules, name: str) -> Rules:
    section = copy(document)
    section.data = document.data.get("rules", {})
    if not isinstance(section.data, dict):
        raise InputError(Text("position.not_a_dict", place="rules", value=quote(section.data)))
    return RulesReader(section, known_rules).rules(name)


def _rules_as_data(rules: Rules) -> dict[str, Any]:
    changed = {*rules.differences(), *OTHER_FACES}
    return {k: v for k, v in tomli.loads(format_rules(rules)).items() if k in changed}


def _line(key: str, value: object) -> str:
    return f"{key} = {_inline(value)}"


def _inline(value: object) -> str:
    """A value on one line: tomli_w would give each tile of a hand a line of its own."""
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        keys = map(toml_key, value)
        return f"{{ {', '.join(map(_line, keys, value.values()))} }}"
    if value is None:
        raise InputError(Text("lesson.none_in_extra"))
    return tomli_w.dumps({"x": value}).strip().removeprefix("x = ")
