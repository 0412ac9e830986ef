"""The lessons and puzzles that come with the kit, or a teacher's own."""

import os
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from pensionati.teach.lesson import Lesson
from pensionati.teach.lesson_file import parse_lesson, read_lesson
from pensionati.words import InputError, Text, quote

MAX_LESSONS = 100


@cache
def shipped(folder: str) -> tuple[Lesson, ...]:
    """The ``lessons`` or the ``puzzles``, in order. The tests prove them, so opening need not."""
    found = files("pensionati.teach").joinpath("shipped", folder).iterdir()
    in_order = sorted((file for file in found if file.name.endswith(".toml")), key=str)
    return tuple(parse_lesson(file.read_bytes()) for file in in_order)


def gather(given: object) -> list[Lesson]:
    """Lessons from a Lesson, a file or several of either; for None, all the shipped ones."""
    if given is None:
        return [*shipped("lessons"), *shipped("puzzles")]
    several = isinstance(given, Iterable) and not isinstance(given, str)
    items: Any = given if several else [given]
    lessons: list[Lesson] = []
    for item in items:
        if not isinstance(item, Lesson | str | os.PathLike):
            raise InputError(Text("school.not_a_lesson", value=quote(item)))
        if len(lessons) == MAX_LESSONS:
            raise InputError(Text("school.too_many", limit=MAX_LESSONS))
        lessons.append(item if isinstance(item, Lesson) else read_lesson(item))
    if not lessons:
        raise InputError(Text("school.not_a_lesson", value=quote(given)))
    return lessons
