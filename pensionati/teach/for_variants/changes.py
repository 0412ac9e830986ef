"""A short lesson for each of a variant's changes, or a card for one that cannot be staged."""

import re
from collections.abc import Iterator

from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import table_sizes
from pensionati.engine.state.tiles import COLOURS
from pensionati.teach.for_variants.replays import OtherRules
from pensionati.teach.for_variants.scenes import opening, usual_round
from pensionati.teach.for_variants.search import StagedTopic, stage
from pensionati.teach.for_variants.topics import AddedRule, LessonTopic
from pensionati.teach.goals import Finish, Read
from pensionati.teach.lesson import Lesson
from pensionati.teach.played_go import PlayedGo
from pensionati.teach.solver import Solver
from pensionati.teach.writing import hint_for, written
from pensionati.words import Text

_SECOND_SENTENCE = re.compile(r"[.!?]\s+\S")


def lesson_on(topic: LessonTopic) -> Lesson:
    staged = stage(topic)
    if staged is None:
        text = Text.join([topic.words, Text("novelty.card")])
        return card(topic.rules, topic.title, text)
    caveat = [Text("novelty.one_case")] * bool(_SECOND_SENTENCE.search(_described(topic)))
    told = [*setting(staged, topic.rules), *_hands_that_matter(staged, topic)]
    text = Text.join([topic.words, *caveat, *told])
    hint = hint_for(Solver(staged.start, staged.goals), staged.plan)
    words = {"title": topic.title, "text": text, "hint": hint, "moral": staged.moral}
    return written(staged.start, staged.goals, words)


def _described(topic: LessonTopic) -> str:
    """A whole house rule's own words. The kit knows what its options say, but not these."""
    return str(topic.rule.describe()) if type(topic) is AddedRule else ""


def _hands_that_matter(staged: StagedTopic, topic: LessonTopic) -> Iterator[Text]:
    """How many tiles the rivals hold, if a turn's sequel would be another with their hands full."""
    start, full = staged.start, staged.start.copy()
    if not (topic.without and isinstance(staged.goals[0], Finish)):
        return
    rivals = [colour for colour in start.players if colour != start.to_move]
    full.lost = dict.fromkeys(start.players, 0)
    for colour in rivals:
        lacks = max(0, full.hand_limit(colour) - len(full.hands[colour]))
        full.hands = full.hands | {colour: tuple(sorted(full.hands[colour] + full.bag[:lacks]))}
        full.bag = full.bag[lacks:]
    go = PlayedGo.following(Solver(full, ()), staged.plan)
    if str(OtherRules(go, topic.without).moral(staged.goals)) != str(staged.moral):
        counts = [Text("novelty.has_tiles", who=it, n=len(start.hands[it])) for it in rivals]
        yield Text("novelty.hands", counts=counts)
        if start.lost[start.to_move]:
            yield Text("novelty.robbed", limit=start.hand_limit(start.to_move))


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
    if isinstance(staged.goals[0], Finish) and not start.turns_left():
        yield Text("novelty.last_in_round")
    if start.rules.hands_visible != rules.hands_visible:
        yield Text("novelty.open_hands")
