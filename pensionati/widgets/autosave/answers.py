"""The Test tab's answers among a table's autosaved work."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from pensionati.files.autosaves import KeptFile, Work
from pensionati.widgets.tabs.ask.questions import QUESTIONS, AskedAnswer, Subject
from pensionati.words import InputError, collecting_warnings

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_KIND = "answer"
_MOST_GAMES = 50_000
"""A larger answer could crowd out the games, which cannot be asked for again."""


def answer_files(table: Table) -> Iterator[Callable[[], KeptFile]]:
    """One that is still being played is left out: asking again goes on from its kept games."""
    for answer in table.questions.answers.values():
        if not answer.provisional and answer.result.games <= _MOST_GAMES:
            yield partial(_file, answer)


def _file(answer: AskedAnswer) -> KeptFile:
    """A line that says what was asked, and then the result as it would be saved."""
    from pensionati.lab.storage.result_file import format_result

    if not answer.file:
        about = json.dumps({"source": answer.source, "settings": answer.settings}).encode()
        answer.file = KeptFile.of(_KIND, ".kept", about + b"\n" + format_result(answer.result))
    return answer.file


def restore_answers(work: Work, table: Table) -> None:
    """An answer can be asked for again, so one that will not open is passed over in silence."""
    questions = table.questions
    for name in work.named(_KIND):
        from pensionati.lab.storage.result_file import parse_result

        with suppress(InputError, ValueError, TypeError, KeyError), collecting_warnings():
            data = work.read(name)
            line, _, saved = data.partition(b"\n")
            result = parse_result(saved, name, house_rules=table.own_house_rules())
            source, settings = (json.loads(line)[key] for key in ("source", "settings"))
            source = source if isinstance(source, str) else Subject(*source)
            if result.kind in QUESTIONS and result.kind not in questions.answers:
                settings = {key: str(value) for key, value in dict(settings).items()}
                answer = AskedAnswer(result, source, settings, file=KeptFile(name, data))
                questions.answers[result.kind] = answer
                questions.take_up(result.kind, settings)
