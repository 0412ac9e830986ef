"""What a school teaches: the shipped lessons and puzzles made to fit its rules, or its own."""

import os
from collections.abc import Iterable
from functools import lru_cache
from threading import RLock
from typing import Any, NamedTuple

from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import check_deal, fewest_players
from pensionati.teach.for_variants.changes import lesson_on
from pensionati.teach.for_variants.fitting import fitted_lessons, fitted_puzzles
from pensionati.teach.for_variants.topics import topics_of
from pensionati.teach.lesson import Lesson
from pensionati.teach.lesson_file import read_lesson, shipped
from pensionati.words import InputError, Text, quote

__all__ = ["Course", "course_for", "gather", "lessons_for", "shipped"]

MAX_LESSONS = 100
_LOCK = RLock()
"""A class that opens its pages together must not work out the same lessons thirty times."""


class Course(NamedTuple):
    lessons: tuple[Lesson, ...]
    changes: tuple[Lesson, ...]
    """One for each way in which the rules differ from the game as written."""
    puzzles: tuple[Lesson, ...]


def course_for(rules: Rules | None = None, given: object = None) -> Course:
    """The lessons to teach some rules by. ``given`` are a teacher's own, as for ``gather``."""
    if given is None and rules is not None and _checked(rules).differences():
        with _LOCK:
            return _course(rules.current(), rules.fingerprint)
    lessons = [it if given is None or rules is None else it.under(rules) for it in gather(given)]
    plain = tuple(lesson for lesson in lessons if not lesson.grade)
    return Course(plain, (), tuple(lesson for lesson in lessons if lesson.grade))


def lessons_for(rules: Rules, *, basics: bool = False) -> list[Lesson]:
    """A short lesson for each changed option, each house rule, and a changed town or deck.

    Each is staged by a search and proved by the solver, and has its words in both languages. A
    change that the search cannot stage gets a card, which tells it and says so. A house rule that
    gives colours limits of their own gets a lesson for each.

    Args:
        rules: The variant to teach.
        basics: Whether to begin with the shipped lessons, reworded and proved for the variant.

    >>> [str(lesson.says("title")) for lesson in lessons_for(Rules(ride_factor=4))]
    ['Ride length: 4']
    """
    with _LOCK:
        changes = _changes(_checked(rules).current(), rules.fingerprint)
    return [*(course_for(rules).lessons if basics else ()), *changes]


def _checked(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(Text("game.not_rules", value=quote(rules)))
    check_deal(rules, fewest_players(rules))
    return rules


@lru_cache(maxsize=16)
def _changes(rules: Rules, _code: str) -> tuple[Lesson, ...]:
    """An edited house rule equals the one that it was copied from, so the code is in the key."""
    return tuple(lesson_on(part) for topic in topics_of(rules) for part in topic.parts())


@lru_cache(maxsize=16)
def _course(rules: Rules, code: str) -> Course:
    return Course(tuple(fitted_lessons(rules)), _changes(rules, code), tuple(fitted_puzzles(rules)))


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
