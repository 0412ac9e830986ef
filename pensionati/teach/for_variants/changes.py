"""A short lesson for each of a variant's changes, or a card for one that cannot be staged."""

from collections.abc import Iterator

from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import table_sizes
from pensionati.engine.state.tiles import COLOURS
from pensionati.teach.for_variants.scenes import opening, usual_round
from pensionati.teach.for_variants.search import StagedTopic, stage
from pensionati.teach.for_variants.topics import LessonTopic
from pensionati.teach.goals import Read
from pensionati.teach.lesson import Lesson
from pensionati.teach.solver import Solver
from pensionati.teach.writing import hint_for, written
from pensionati.words import Text


def lesson_on(topic: LessonTopic) -> Lesson:
    staged = stage(topic)
    if staged is None:
        text = Text.join([topic.words, Text("novelty.card")])
        return card(topic.rules, topic.title, text)
    text = Text.join([topic.words, *setting(staged, topic.rules)])
    hint = hint_for(Solver(staged.start, staged.goals), staged.plan)
    words = {"title": topic.title, "text": text, "hint": hint, "moral": staged.moral}
    return written(staged.start, staged.goals, words)


def card(rules: Rules, title: Text, text: Text) -> Lesson:
    start = opening(rules, table_sizes(rules)[0], 0)[-1]
    return written(start, [Read()], {"title": title, "text": text})


def setting(staged: StagedTopic, rules: Rules) -> Iterator[Text]:
    """What a learner must be told of a position, since the board does not show it."""
    start = staged.start
    if start.to_move != COLOURS[0]:
        yield Text("novelty.you_are", who=start.to_move)
    if start.round == rules.max_rounds or (
        start.round != usual_round(rules) and start.resume != "start_round"
    ):
        yield Text("novelty.round", round=start.round)
    if start.rules.hands_visible != rules.hands_visible:
        yield Text("novelty.open_hands")
