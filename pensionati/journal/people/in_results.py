"""Giving a study or an answer the games that a journal's people played, and their pace."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from pensionati.journal.people.observing import figures
from pensionati.lab.answers.answer import Answer
from pensionati.lab.studies.study import Study

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal

T = TypeVar("T")


def with_people_of(journal: Journal, result: T) -> T:
    """The pace is that of every version, so that it serves one that nobody has played yet."""
    if not isinstance(result, Answer | Study):
        return result
    timed = [record.game for record in journal.records("playtest") if record.game]
    if timed:
        sides = result.samples.values() if isinstance(result, Answer) else [result]
        distinct = {side.played.fingerprint: side.played for side in sides}.values()
        played = [(it, known[0].playtests) for it in distinct if (known := journal.versions_of(it))]
        result.tell_of_people(figures(played, timed))
    return result
