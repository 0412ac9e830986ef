"""What a lesson can ask for. A goal is written in words, such as ``reach e3`` or ``safe``."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from pensionati.engine.checks import one_of
from pensionati.engine.moves.kind import Move, Refusal, refuse
from pensionati.engine.moves.notation import as_move
from pensionati.engine.moves.refusals import why_not
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import count
from pensionati.teach.clicks import clicks_for
from pensionati.teach.progress import Progress
from pensionati.teach.worst_case import known_goal, sure_win, worst_count
from pensionati.words import IllegalMove, InputError, Text, quote

MAX_GOALS = 10
_BY_OWN_MONEY = ("richest", "tie_arriver", "tie_shared")


@dataclass(frozen=True)
class Goal:
    """One condition. It may look only at what the learner can see."""

    name: ClassVar[str]
    words: tuple[str, ...] = ()

    def choices(self, start: Position) -> Sequence[str]:
        """The words that may follow the name. If there are any, at least one must."""
        return ()

    def met(self, progress: Progress) -> bool:
        raise NotImplementedError

    def suggested(self) -> tuple[Move, ...]:
        """The first move that its own words would have the learner make, if any."""
        return ()

    def is_lost(self, progress: Progress) -> bool:
        """Whether it is plain, with no search, that nothing can meet it any more."""
        return False

    def aim(self, start: Position | None = None) -> Text:
        """What to do, in the words that suit the rules of the lesson's position."""
        return Text(f"goal.{self.name}.aim", words=self.words)

    def why_not(self, progress: Progress) -> Refusal:
        return refuse(f"goal.{self.name}.missed", words=self.words)

    def targets(self, start: Position) -> tuple[str, ...]:
        """The cells to mark on the board."""
        return ()

    def __str__(self) -> str:
        return " ".join((self.name, *self.words))


class Reach(Goal):
    name = "reach"

    def choices(self, start: Position) -> Sequence[str]:
        return list(start.referee.town.kind)

    def met(self, progress: Progress) -> bool:
        return progress.position.pawns[progress.learner] in self.words

    def aim(self, start: Position | None = None) -> Text:
        return Text(f"goal.reach.{'aim_any' if self.words[1:] else 'aim'}", words=self.words)

    def why_not(self, progress: Progress) -> Refusal:
        here = progress.position.pawns[progress.learner]
        return refuse("goal.reach.missed", here=here, words=self.words)

    def targets(self, start: Position) -> tuple[str, ...]:
        return self.words


class Home(Goal):
    name = "home"

    def met(self, progress: Progress) -> bool:
        return progress.position.at_home(progress.learner)

    def aim(self, start: Position | None = None) -> Text:
        own = self.targets(start) if start else ()
        return Text("goal.home.aim_own", cell=own[0]) if own else super().aim()

    def why_not(self, progress: Progress) -> Refusal:
        position, learner = progress.position, progress.learner
        if (goal := known_goal(position, learner)) != position.home(learner):
            return refuse("goal.home.missed_first", goal, cell=goal)
        key = "missed_own" if self.targets(progress.start) else "missed"
        return refuse(f"goal.home.{key}", steps=position.steps_home(learner))

    def targets(self, start: Position) -> tuple[str, ...]:
        home = start.home(start.to_move)
        return () if home == start.board.home else (home,)


class Safe(Goal):
    name = "safe"

    def met(self, progress: Progress) -> bool:
        return not self._muggers(progress)

    def why_not(self, progress: Progress) -> Refusal:
        position, muggers = progress.position, self._muggers(progress)
        square = position.pawns[progress.learner]
        cell = position.referee.getaway(position, muggers[0], square, progress.learner)
        if cell is None:  # A house rule allows it, and no tile does.
            return refuse("goal.safe.missed", who=muggers[0], square=square)
        return refuse("goal.safe.missed_from", cell, who=muggers[0], square=square, cell=cell)

    def _muggers(self, progress: Progress) -> list[str]:
        position, learner = progress.position, progress.learner
        square, may_mug = position.pawns[learner], position.referee.may_mug
        friends = (learner, *position.allies(learner))
        return [
            rival
            for rival in position.players
            if rival not in friends and may_mug(position, rival, learner, square)
        ]


class MugRival(Goal):
    name = "mug"

    def choices(self, start: Position) -> Sequence[str]:
        return [colour for colour in start.players if colour != start.to_move]

    def met(self, progress: Progress) -> bool:
        return any(move.kind == "mug" and move.words[0] in self.words for move in progress.own)


class Defend(Goal):
    name = "defend"

    def met(self, progress: Progress) -> bool:
        start, learner = progress.start, progress.learner
        answered = bool(start.mugger and progress.own)
        return answered and progress.position.lost[learner] == start.lost[learner]


class Use(Goal):
    name = "use"

    def choices(self, start: Position) -> Sequence[str]:
        return list(start.referee.kinds)

    def met(self, progress: Progress) -> bool:
        return any(move.kind in self.words for move in progress.own)

    def aim(self, start: Position | None = None) -> Text:
        if self.words == ("end",):
            return Text("goal.use.aim_end")
        if start and start.question and start.question.answer and self.words == (start.phase,):
            return Text("goal.use.aim_answer")
        return Text("goal.use.aim", words=[_labelled(kind, start) for kind in self.words])

    def why_not(self, progress: Progress) -> Refusal:
        return refuse("goal.use.missed", words=[_labelled(x, progress.start) for x in self.words])


def _labelled(kind: str, start: Position | None) -> str:
    return start.referee.actions.get(kind, kind) if start else kind


class Play(Goal):
    """Begin with one of some moves. Each of its words is a whole move's notation."""

    name = "play"

    def met(self, progress: Progress) -> bool:
        return bool(progress.own) and str(progress.own[0]) in self.words

    def suggested(self) -> tuple[Move, ...]:
        return (as_move(self.words[0]),)

    def is_lost(self, progress: Progress) -> bool:
        return bool(progress.own) and not self.met(progress)

    def aim(self, start: Position | None = None) -> Text:
        return clicks_for(start, *self.suggested()) if start else Text.join([])

    def __str__(self) -> str:
        return f"{self.name} {' or '.join(self.words)}"


class Find(Play):
    """The same, but the moves are not told. That they are good is only somebody's opinion."""

    name = "find"

    def aim(self, start: Position | None = None) -> Text:
        return Text("goal.find.aim")


class Finish(Goal):
    """For what follows a turn, however it is played."""

    name = "finish"

    def met(self, progress: Progress) -> bool:
        return progress.turn_over or progress.position.phase == "over"


class Read(Goal):
    """The goal of a card, which only tells something."""

    name = "read"

    def met(self, progress: Progress) -> bool:
        return True


class Win(Goal):
    name = "win"

    def met(self, progress: Progress) -> bool:
        return sure_win(progress)

    def why_not(self, progress: Progress) -> Refusal:
        if progress.position.phase != "over":
            return refuse(f"goal.{self.name}.missed")
        learner, result = progress.learner, count(progress.position)
        lucky = learner in result.winners
        if result.reason not in _BY_OWN_MONEY:
            return refuse("goal.win.lucky_somehow") if lucky else Refusal(result.text())
        money = worst_count(progress).money if lucky else result.money
        rival = max((colour for colour in money if colour != learner), key=money.__getitem__)
        key = "goal.win.lucky" if lucky else "goal.win.poorer"
        return refuse(key, rival=rival, theirs=money[rival], yours=money[learner])


class WinOrWait(Win):
    """Take a sure win if there is one, and otherwise let the game go on."""

    name = "win_or_wait"


class Wait(WinOrWait):
    """What ``win_or_wait`` comes to once the solver has found no sure win."""

    def met(self, progress: Progress) -> bool:
        return sure_win(progress) if progress.position.phase == "over" else progress.turn_over


GOALS = {
    kind.name: kind
    for kind in (Reach, Home, Safe, MugRival, Defend, Use, Play, Find, Finish, Read, Win, WinOrWait)
}


def read_goals(given: object, start: Position) -> tuple[Goal, ...]:
    """One goal's words, or a list of them that must all hold together."""
    written = [given] if isinstance(given, str) else given
    if not isinstance(written, list | tuple) or not 0 < len(written) <= MAX_GOALS:
        raise InputError(Text("goal.form", value=quote(given), limit=MAX_GOALS))
    return tuple(_read_goal(one, start) for one in written)


def _read_goal(written: object, start: Position) -> Goal:
    parts = written.lower().replace(",", " ").split() if isinstance(written, str) else []
    if not parts:
        raise InputError(Text("goal.form", value=quote(written), limit=MAX_GOALS))
    name, *words = parts
    kind = GOALS[one_of(name, list(GOALS), "goal")]
    if issubclass(kind, Play):
        moves = (_read_move(move, name, start) for move in " ".join(words).split(" or "))
        return kind(tuple(dict.fromkeys(map(str, moves))))
    goal = kind(tuple(dict.fromkeys(words)))
    choices = goal.choices(start)
    if bool(words) != bool(choices):
        example = " ".join((name, *choices[:1]))
        raise InputError(Text("goal.words", value=quote(written), example=example))
    for word in goal.words:
        one_of(word, choices, f"goal ({name})")
    return goal


def _read_move(written: str, name: str, start: Position) -> Move:
    try:
        move = as_move(written)
        if refusal := why_not(start, move):
            raise IllegalMove(refusal.text)
    except IllegalMove as error:
        raise InputError(Text("file.at", place=f"goal ({name})", problem=error.text)) from None
    return move
