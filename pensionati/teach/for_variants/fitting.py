"""The shipped lessons and puzzles under a variant: kept, reworded, staged afresh or left out.

``shipped/claims.toml`` says which rules each sentence of a lesson takes for granted.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from itertools import chain
from random import Random
from typing import Any

import tomli

from pensionati.engine.moves.walk import crossed
from pensionati.engine.rules.guard import kinds_of
from pensionati.engine.rules.house_rule import HOOKS, LIMITS, answers
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import table_sizes
from pensionati.engine.state.tiles import COLOURS
from pensionati.teach.finder import obvious_loses
from pensionati.teach.for_variants.changes import card
from pensionati.teach.for_variants.replays import OtherRules
from pensionati.teach.for_variants.search import stage
from pensionati.teach.for_variants.topics import AddedRule, LessonTopic, topics_of
from pensionati.teach.goals import Wait, WinOrWait
from pensionati.teach.lesson import Lesson, as_open_as, starts_under
from pensionati.teach.lesson_file import shipped
from pensionati.teach.obvious import obvious_fails
from pensionati.teach.played_go import PlayedGo
from pensionati.teach.progress import Progress
from pensionati.teach.solver import Plan, SearchTooLong, Solver
from pensionati.teach.worst_case import sure_win, worst_count
from pensionati.teach.writing import hint_for, written
from pensionati.words import HouseRuleError, Text, as_text

_POSITIONS = 3000
"""The solver's limit. What would take longer to prove under the variant is not taught."""
_REDEALS, _REDEALS_PROVED = 300, 3
_LEAVES_WORDS_TRUE = ("replay_differs.richer", "replay_differs.poorer")
_AFTER_THE_MOVE = ("novelty.holds", "replay_differs.not_asked", "replay_differs.turn_")
"""Differences in drawing and in the length of a turn, which the claims see to."""


@cache
def claims() -> list[dict[str, Any]]:
    """For each shipped lesson, in order."""
    text = files("pensionati.teach").joinpath("shipped", "claims.toml").read_text("utf-8")
    return list(tomli.loads(text).values())


def sentences(words: Mapping[str, str]) -> list[Text]:
    split = {lang: re.split(r"(?<=[.!?])\s+", said) for lang, said in words.items()}
    return [as_text(dict(zip(split, it, strict=True))) for it in zip(*split.values(), strict=True)]


class _Basic(LessonTopic):
    """What a shipped lesson shows."""

    def __init__(self, rules: Rules, shows: str) -> None:
        super().__init__(rules)
        self.name = shows

    def shown_by(self, go: PlayedGo) -> Text | None:
        own = go.own_moves
        if self.name in ("win", "tie"):
            # After a last draw, it is the poorest one that must come to a tie.
            won = go.start.rules.hands_visible == "all" and sure_win(go.progress)
            tied = won and worst_count(go.progress).reason.startswith("tie")
            shown = tied if self.name == "tie" else won and not tied
        elif self.name == "cross":
            shown = any(crossed(it.way(move)) for it, move, _ in own if move.kind == "walk")
        else:
            shown = any(move.kind == self.name for _, move, _ in own)
        return as_text("") if shown else None


def fitted_lessons(rules: Rules) -> Iterator[Lesson]:
    topics = topics_of(rules)
    for lesson, claimed in zip(shipped("lessons"), claims(), strict=True):
        if fitted := _Fitting(lesson, claimed, rules, topics).lesson():
            yield fitted


class _Fitting:
    def __init__(
        self, lesson: Lesson, claimed: dict[str, Any], rules: Rules, topics: list[LessonTopic]
    ) -> None:
        self.shipped, self.claimed, self.rules, self.topics = lesson, claimed, rules, topics
        self.basic = _Basic(rules, claimed["shows"])

    def lesson(self) -> Lesson | None:
        lesson, rules, basic = self.shipped, self.rules, self.basic
        if basic.name == "tie" and self._bearing(lesson.solver.start, ["tie", "winners_of"]):
            return None  # That change has a lesson of its own.
        same_town = rules.town.kind == lesson.rules.town.kind
        for solver, plan in _proved(lesson, rules, self._with_other_sums) if same_town else ():
            if basic.shown_by(PlayedGo.following(solver, plan)):
                return self._worded(solver, plan, moved=False)
        if staged := stage(basic, only_red=True):
            solver = Solver(staged.start, staged.goals)
            return self._worded(solver, staged.plan, moved=True)
        if basic.name not in ("win", "tie"):
            return None  # It is a move that cannot be made.
        told = self._sentences("text", lesson.solver.start, moved=True)[:-1]
        return card(rules, lesson.says("title"), Text.join([*told, Text("novelty.card")]))

    def _with_other_sums(self, start: Position) -> Iterator[Position]:
        """A position, and then the same with rivals' hands that make the count come out right."""
        yield start
        rng, learner, found = Random(0), start.to_move, 0
        rivals = [colour for colour in start.players if colour != learner]
        pool = sorted((*start.bag, *(id for colour in rivals for id in start.hands[colour])))
        for _ in range(_REDEALS if self.basic.name in ("win", "tie") else 0):
            other, left = start.copy(), rng.sample(pool, len(pool))
            other.hands = dict(start.hands)
            for colour in rivals:
                size = len(start.hands[colour])
                other.hands[colour], left = tuple(sorted(left[:size])), left[size:]
            other.bag = tuple(sorted(left))
            go = PlayedGo.following(Solver(other, ()), self.shipped.solution)
            if not go.game.result or found == _REDEALS_PROVED:
                return
            if self.basic.shown_by(go):
                found += 1
                yield other

    def _worded(self, solver: Solver, plan: Plan, *, moved: bool) -> Lesson:
        lesson, start = self.shipped, solver.start
        text, moral = (self._sentences(part, start, moved=moved) for part in ("text", "moral"))
        also = self._bearing(start, self.claimed.get("also", ()))
        if self._bearing(start, [self.basic.name]):  # A house rule has its own such move.
            text, moral = [as_text(start.referee.kinds[self.basic.name].explain(self.rules))], []
        # No list of claims can foresee a designer's rule, so each is also seen at work.
        go = PlayedGo.following(solver, plan)
        for topic in self.topics:
            if isinstance(topic, AddedRule) and (why := _changed_by(topic, go)) is not None:
                also.append(topic)
                foreseen = topic in self._bearing(start, _named_in(self.claimed))
                if not foreseen and not (why and all(it.key in _LEAVES_WORDS_TRUE for it in why)):
                    moral = []
        text = list({str(it): it for it in (*text, *(topic.words for topic in also))}.values())
        holds = not moved and plan == lesson.solution
        if self.basic.name in ("win", "tie"):  # The hint tells sums.
            holds = holds and not also and start.hands == lesson.solver.start.hands
        words = {
            "title": lesson.says("title"),
            "text": Text.join(text),
            "hint": lesson.says("hint") if holds else hint_for(solver, plan),
            "moral": Text.join(moral),
        }
        return written(start, solver.asked, words, solver.replies)

    def _sentences(self, part: str, start: Position, *, moved: bool) -> list[Text]:
        """A false sentence of the text gives way to the rules that make it false."""
        said = []
        for number, sentence in enumerate(sentences(self.shipped.words[part]), 1):
            names = self.claimed.get(part, {}).get(str(number), ())
            if against := self._bearing(start, names):
                said += [topic.words for topic in against if part == "text"]
            elif not (moved and "position" in names):
                said.append(sentence)
        return said

    def _bearing(self, start: Position, names: Collection[str]) -> list[LessonTopic]:
        return [topic for topic in self.topics if any(_bears(topic, it, start) for it in names)]


def _named_in(claimed: Mapping[str, Any]) -> list[str]:
    lists = (*claimed.get("text", {}).values(), *claimed.get("moral", {}).values())
    return [name for names in (*lists, claimed.get("also", ())) for name in names]


def _bears(topic: LessonTopic, name: str, start: Position) -> bool:
    """Whether a change touches an option, a hook, a kind of move or one of the learner's limits."""
    if not isinstance(topic, AddedRule):
        return topic.name == name
    rule = topic.rule
    if name in HOOKS:
        return answers(rule, name)
    if name in LIMITS and answers(rule, "limit_for"):
        usual = getattr(start.rules, name, 2)
        return rule.limit_for(start, start.to_move, name, usual) not in (None, usual)
    return answers(rule, "move_kinds") and any(kind.name == name for kind in kinds_of(rule))


def _changed_by(topic: AddedRule, go: PlayedGo) -> tuple[Text, ...] | None:
    """What a house rule does to a go, or to the choice of moves like its first. None if nothing."""
    rules = go.start.rules
    without = rules.replace(house_rules=[it for it in rules.house_rules if it.name != topic.name])
    other = OtherRules(go, without)
    if (parting := other.parting) and not (
        parting.why and all(it.key.startswith(_AFTER_THE_MOVE) for it in parting.why)
    ):
        return parting.why
    changed = set(go.start.legal_moves()) ^ set(other.other.start.legal_moves())
    return () if go.progress.own[0].kind in {move.kind for move in changed} else None


def fitted_puzzles(rules: Rules) -> Iterator[Lesson]:
    """Those that are still the same puzzle, and whose words still hold."""
    for puzzle in shipped("puzzles"):
        counts = isinstance(puzzle.solver.asked[0], WinOrWait)
        richest, usual = (max(tile.money for tile in it.deck) for it in (rules, puzzle.rules))
        blind = puzzle.rules.hands_visible == "none"
        other_words = blind and (richest != usual or rules.hands_visible != "none")
        if counts and (other_words or rules.final_refill or rules.referee.names_winners):
            continue
        for solver, _ in _proved(puzzle, rules):
            if _is_same_puzzle(solver, puzzle):
                words = {part: puzzle.says(part) for part in ("title", "text", "moral")}
                if rules.board.rows != puzzle.rules.board.rows:
                    words["text"] = Text.join([words["text"], Text("novelty.usual_town")])
                yield written(solver.start, solver.asked, words, grade=puzzle.grade)
                break


def _is_same_puzzle(solver: Solver, puzzle: Lesson) -> bool:
    (goal,), (own,) = solver.goals, puzzle.solver.goals
    with suppress(SearchTooLong):
        loses = not isinstance(goal, Wait) or obvious_loses(solver)
        return type(goal) is type(own) and loses and obvious_fails(solver)
    return False


def _proved(
    lesson: Lesson, rules: Rules, varied: Callable[[Position], Iterable[Position]] = lambda it: [it]
) -> Iterator[tuple[Solver, Plan]]:
    """A lesson's own position under all of a variant's rules, but with its own town and tiles."""
    own = lesson.rules
    board = rules.board if rules.board.rows == own.board.rows else own.board
    fitted = as_open_as(rules.replace(board=board, deck=own.deck), own)
    seated = _seated(lesson, fitted, table_sizes(rules))
    try:
        starts = starts_under(seated, fitted) if seated else ()
        for start in chain.from_iterable(map(varied, starts)):
            solver = Solver(start, lesson.solver.asked, lesson.solver.replies, _POSITIONS)
            with suppress(SearchTooLong):
                if not _could_arise(start) or solver.met(Progress.begin(start)):
                    continue
                if (plan := solver.solve()) and _has_the_tiles(rules, start, plan):
                    yield solver, plan
    except HouseRuleError:
        if (board, own.deck) == (rules.board, rules.deck):
            raise  # Otherwise the rule may rightly count on its own town and tiles.


def _seated(lesson: Lesson, rules: Rules, sizes: list[int]) -> Position | None:
    """With more players if the rules call for them, and with no more tiles than they allow."""
    start = lesson.solver.start.copy()
    if lesson.grade and len(start.players) not in sizes:
        return None
    start.hands, start.pawns = dict(start.hands), dict(start.pawns)
    start.lost, start.loot = dict(start.lost), dict(start.loot)
    for colour in COLOURS[len(start.players) : sizes[0]]:
        start.players += (colour,)
        start.pawns[colour], start.lost[colour], start.loot[colour] = rules.board.post, 0, ()
        start.hands[colour], start.bag = start.bag[:2], start.bag[2:]
    for colour, hand in start.hands.items():
        if len(hand) > (limit := max(0, rules.hand_size - start.lost[colour])):
            needed = {id for move in lesson.solution for id in move.tiles}
            hand = tuple(sorted(hand, key=lambda id: id not in needed))
            start.hands[colour] = tuple(sorted(hand[:limit]))
            start.bag = tuple(sorted((*start.bag, *hand[limit:])))
    return start


def _could_arise(start: Position) -> bool:
    who, mugger = start.to_move, start.mugger
    if mugger and not start.referee.may_mug(start, mugger, who, start.pawns[who]):
        return False
    if mugger and start.hand_limit(who) <= start.rules.min_hand:
        return False
    fits = all(len(start.hands[colour]) <= start.hand_limit(colour) for colour in start.players)
    return fits and not any(start.in_the_way(colour, cell) for colour, cell in start.pawns.items())


def _has_the_tiles(rules: Rules, start: Position, plan: Plan) -> bool:
    """Whether the variant's deck has the actions and the vehicles that a plan calls for."""
    faces = [
        {getattr(tile, it) for tile in deck}
        for deck in (rules.deck, start.rules.deck)
        for it in ("action", "vehicle")
    ]
    gone = (faces[2] - faces[0]) | (faces[3] - faces[1])
    return not any(move.kind in gone for move in plan)
