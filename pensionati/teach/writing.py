"""The words of a lesson that the kit makes itself."""

from collections.abc import Mapping, Sequence
from textwrap import shorten

from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.teach.clicks import clicks_for
from pensionati.teach.goals import Goal, Wait
from pensionati.teach.lesson import WORDS, Lesson
from pensionati.teach.played_go import PlayedGo
from pensionati.teach.solver import Solver
from pensionati.words import Text, in_every_language


def hint_for(solver: Solver, plan: Sequence[Move]) -> Text:
    """Every click of a plan. An answer that the plan leaves open is left to the learner."""
    if isinstance(solver.goals[0], Wait):
        return Text("attempt.hint_count")
    made = [it for it in PlayedGo.following(solver, plan).own_moves if it[1] in plan]
    return Text.join(clicks_for(it, move, then=bool(at)) for at, (it, move, _) in enumerate(made))


def written(
    start: Position,
    goals: Sequence[Goal],
    words: Mapping[str, Text],
    replies: Sequence[Move] = (),
    grade: int = 0,
) -> Lesson:
    """A lesson with its words in both languages, each cut to the length that a file may hold."""
    said = {
        part: {
            lang: it if len(it) <= WORDS[part] else shorten(it, WORDS[part], placeholder="…")
            for lang, it in in_every_language(text).items()
        }
        for part, text in words.items()
    }
    return Lesson.unchecked(start, [str(goal) for goal in goals], said, replies, grade)
