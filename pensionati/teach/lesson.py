"""A lesson: a position, a goal, and the words around them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self

from pensionati.engine.chance import Seeded
from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.game import Game
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.notation import as_move, why_misspelt
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.moves.refusals import why_no_moves
from pensionati.engine.moves.turn import take_up
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.engine.state.position import Position
from pensionati.teach.goals import Read, read_goals
from pensionati.teach.obvious import GRADES, obvious_fails
from pensionati.teach.progress import Progress
from pensionati.teach.solver import MAX_MOVES, Plan, SearchTooLong, Solver
from pensionati.words import LANGUAGES, IllegalMove, InputError, Text, as_text, quote

Words = str | Mapping[str, str]

WORDS = {"title": 80, "text": 1000, "hint": 500, "moral": 500}
"""What a lesson may say, with the most characters of each."""
_OPENNESS = tuple(OPTIONS["hands_visible"].values)


class Lesson:
    """A game's present position with a goal for whoever is to move, proved to be within reach.

    Args:
        game: The game, at the position where the lesson starts.
        goal: ``"reach e3"``, ``"home"``, ``"safe"``, ``"mug blue"``, ``"defend"``, ``"use taxi"``,
            ``"play walk #3 e3"``, ``"find walk #3 e3 or end"``, ``"finish"``, ``"read"``,
            ``"win"`` or ``"win_or_wait"``, or a list of these.
        title: Its name. Like the next three, it is plain text or ``{"en": ..., "it": ...}``.
        text: What the learner reads first.
        hint: What is shown after two wrong tries.
        moral: What is shown once the goal is met.
        replies: Moves for the rivals.
        grade: From 1 to 3 for a puzzle, in which the obvious move must fail.

    >>> game = Game(players=2, seed=7)
    >>> _ = game.stage(to_move="red", hands={"red": [1, 3]})
    >>> Lesson(game, "reach c3", title="First steps").solution
    (<walk #3 c3>,)
    """

    def __init__(
        self,
        game: Game,
        goal: str | Sequence[str],
        *,
        title: Words,
        text: Words = "",
        hint: Words = "",
        moral: Words = "",
        replies: Sequence[Move | str] = (),
        grade: int = 0,
    ) -> None:
        if not isinstance(game, Game):
            raise InputError(Text("lesson.not_a_game", value=quote(game)))
        words = {"title": title, "text": text, "hint": hint, "moral": moral}
        self._fill(game.entry.position, goal, words, replies, grade)
        self.check()

    @classmethod
    def unchecked(
        cls, start: Position, goal: object, words: Mapping[str, Any], replies: object, grade: object
    ) -> Self:
        """A lesson that is well formed, but has not been searched."""
        lesson = cls.__new__(cls)
        lesson._fill(start, goal, words, replies, grade)
        return lesson

    def _fill(
        self,
        start: Position,
        goal: object,
        words: Mapping[str, Any],
        replies: object,
        grade: object,
    ) -> None:
        if refusal := why_no_moves(start):
            raise InputError(refusal.text)
        self.words = {name: _read_words(words.get(name, ""), name) for name in WORDS}
        """The title, text, hint and moral, each by language; empty if there is none."""
        if not self.words["title"]:
            raise InputError(Text("lesson.no_title"))
        self.grade = whole_number(grade, 0, GRADES[-1], "grade")
        self.solver = Solver(start, read_goals(goal, start), _read_replies(replies, start))
        self.needs: dict[str, Any] = {}
        """After ``under``: the rules that had to stay as they were, with their values."""
        self.left_out: list[HouseRule] = []
        """After ``under``: the house rules with which it would not work."""
        self.original = self

    @property
    def rules(self) -> Rules:
        return self.solver.start.rules

    @property
    def is_card(self) -> bool:
        """Whether it only tells something, and asks for no move."""
        return all(isinstance(goal, Read) for goal in self.solver.asked)

    @cached_property
    def key(self) -> str:
        """A name to keep a learner's tick under. It outlasts any edit of the words but a card's."""
        made_of = self.solver.start.as_dict(), self._goal, self.is_card and self.words["title"]
        return hashlib.sha256(json.dumps(made_of, sort_keys=True).encode()).hexdigest()[:12]

    def game(self) -> Game:
        """A fresh game at the lesson's position."""
        return Game.starting_at(self.solver.start, 0)

    def says(self, part: str) -> Text:
        """Some of the lesson's words. Those that lack a language are given in the other.

        Args:
            part: ``"title"``, ``"text"``, ``"hint"`` or ``"moral"``.

        >>> str(Lesson(Game(seed=7), "use push", title="A push").says("title"))
        'A push'
        """
        return as_text(self.words[part] or "")

    @cached_property
    def solution(self) -> Plan:
        """A shortest list of moves that meets the goal, whatever is hidden or drawn."""
        plan = self.solver.solution()
        if plan is None:
            raise InputError(Text("lesson.impossible", goal=self._goal, who=self.solver.learner))
        return plan

    def check(self) -> None:
        """Raise InputError unless there is something to do, and a sure way to do it."""
        if not self.is_card and self.solver.met(Progress.begin(self.solver.start)):
            raise InputError(Text("lesson.already_met", goal=self._goal))
        _ = self.solution
        if self.grade and not obvious_fails(self.solver):
            raise InputError(Text("lesson.obvious"))

    def under(self, rules: Rules) -> Lesson:
        """This lesson under as many of other rules as a search shows that it can take.

        ``needs`` of the result names the rest. Hands that the lesson lays open stay open.

        Args:
            rules: The rules to teach.

        >>> lesson = Lesson(Game(seed=7), "use push", title="A push")
        >>> lesson.under(Rules(hand_size=6)).needs
        {}
        """
        if not isinstance(rules, Rules):
            raise InputError(Text("game.not_rules", value=quote(rules)))
        original, own = self.original, self.original.rules
        changes = as_open_as(rules, own).differences(own)
        if _code(rules) != _code(own):  # An edited house rule equals the one that it was.
            changes["house_rules"] = rules.house_rules
        # The position is made of these cells and these tiles.
        fixed = ("deck",) if rules.board.rows == own.board.rows else ("board", "deck")
        open_to = {name: value for name, value in changes.items() if name not in fixed}
        fitted = original._working(own.replace(**open_to))
        if fitted is None:
            fitted = original
            for name, value in open_to.items():
                fitted = fitted._with(name, value)
        fitted = copy(fitted)
        kept = [name for name, value in changes.items() if getattr(fitted.rules, name) != value]
        fitted.needs = {name: getattr(fitted.rules, name) for name in kept}
        fitted.left_out = [r for r in rules.house_rules if r not in fitted.rules.house_rules]
        return fitted

    def _with(self, name: str, value: Any) -> Lesson:
        """This lesson with one change if it still works; of house rules, with those that it can."""
        if changed := self._working(self.rules.replace(**{name: value})):
            return changed
        fitted = self
        for rule in value if name == "house_rules" else ():
            others = [other for other in fitted.rules.house_rules if other.name != rule.name]
            fitted = fitted._working(fitted.rules.replace(house_rules=[*others, rule])) or fitted
        return fitted

    def _working(self, rules: Rules) -> Lesson | None:
        if rules == self.rules and _code(rules) == _code(self.rules):
            return self
        working = map(self._starting_at, starts_under(self.solver.start, rules))
        return next(filter(None, working), None)

    def _starting_at(self, start: Position) -> Lesson | None:
        other, solver = copy(self), self.solver
        for cached in ("solution", "key"):
            vars(other).pop(cached, None)
        other.solver = Solver(start, solver.asked, solver.replies)
        try:
            other.check()
        except InputError as error:
            # A house rule that raises is its author's fault, not a rule that the lesson needs.
            if type(error) not in (InputError, SearchTooLong):
                raise
            return None
        return other

    @property
    def _goal(self) -> str:
        return ", ".join(map(str, self.solver.asked))

    def __repr__(self) -> str:
        return f"<Lesson {str(self.says('title'))!r}: {self._goal}>"


def _code(rules: Rules) -> list[str]:
    return [fingerprint(rule) for rule in rules.house_rules]


def as_open_as(rules: Rules, other: Rules) -> Rules:
    """Some rules, with the hands shown at least as much as others show them."""
    shown = max(other.hands_visible, rules.hands_visible, key=_OPENNESS.index)
    return rules if shown == rules.hands_visible else rules.replace(hands_visible=shown)


def starts_under(start: Position, rules: Rules) -> Iterator[Position]:
    """A lesson's position under other rules: with those that join it set up, and then without.

    The lesson's words speak of its street, pawns, hand and decision, so those must stay.
    """

    def spoken_of(it: Position) -> object:
        return it.street, it.pawns, it.hands[start.to_move], it.phase, it.to_move

    if len(start.players) not in rules.player_counts:
        return
    had = {rule.name for rule in start.rules.house_rules}
    staying = rules.replace(house_rules=[rule for rule in rules.house_rules if rule.name in had])
    bare = take_up(start, staying, Seeded(0)).position.under(rules)
    ready = take_up(start, rules, Seeded(0)).position
    for position in (ready, bare) if ready.as_dict() != bare.as_dict() else (bare,):
        if spoken_of(position) == spoken_of(start):
            yield position


def _read_words(given: object, name: str) -> dict[str, str]:
    by_lang = {"en": given} if isinstance(given, str) else given
    if not isinstance(by_lang, Mapping) or not all(isinstance(s, str) for s in by_lang.values()):
        raise InputError(Text("lesson.not_words", place=name, value=quote(given)))
    for lang, said in by_lang.items():
        one_of(lang, LANGUAGES, name)
        if len(said) > WORDS[name]:
            raise InputError(Text("lesson.too_wordy", place=name, limit=WORDS[name]))
    return {lang: said.strip() for lang, said in by_lang.items() if said.strip()}


def _read_replies(given: object, start: Position) -> list[Move]:
    listed = [given] if isinstance(given, str | Move) else given
    if not isinstance(listed, list | tuple) or len(listed) > MAX_MOVES:
        raise InputError(Text("lesson.replies", value=quote(given), limit=MAX_MOVES))
    try:
        moves = [as_move(move) for move in listed]
    except IllegalMove as error:
        raise InputError(Text("file.at", place="replies", problem=error.text)) from None
    theirs = {id for colour, ids in start.hands.items() if colour != start.to_move for id in ids}
    for move in moves:
        fault = why_misspelt(start, move)
        is_answer = isinstance(start.referee.kinds.get(move.kind), AnswerKind)
        if not fault and not is_answer and not theirs.issuperset(move.tiles):
            fault = Text("lesson.reply_not_held", move=move)
        if fault:
            raise InputError(Text("file.at", place="replies", problem=fault))
    return moves
