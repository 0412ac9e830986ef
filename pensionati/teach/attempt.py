"""A learner's tries at one lesson: how the present one stands, and how much help is due."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import Move, Refusal
from pensionati.engine.moves.questions import AnswerKind
from pensionati.engine.rules.rules import OPTIONS
from pensionati.engine.state.tiles import name_tile
from pensionati.teach.goals import Find, MugRival, Wait, Win, WinOrWait
from pensionati.teach.lesson import Lesson
from pensionati.teach.progress import Progress
from pensionati.teach.solver import SearchTooLong
from pensionati.words import Text, as_text

HINT, SHOW = 2, 3
"""The wrong try after which the hint comes, and the one after which "show me" does."""


class Verdict(NamedTuple):
    state: str
    """``open``, ``met`` or ``missed``."""
    reason: Refusal | None = None


class Attempt:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.solver = lesson, lesson.solver
        self.game = lesson.game()
        self.misses = 0
        self._verdicts: dict[Entry, Verdict] = {}

    @property
    def progress(self) -> Progress:
        progress = Progress.begin(self.solver.start)
        for entry in self.game.history:
            if entry.move is None:  # A cell has staged the game, or changed its rules.
                progress = progress._replace(position=entry.position)
                continue
            if entry.who == progress.learner:
                progress = progress.informed()
            progress = progress.after(entry.move, entry.position, entry.records)
        return progress

    @property
    def verdict(self) -> Verdict:
        entry = self.game.entry
        if entry not in self._verdicts:
            self._verdicts[entry] = self._judge(self.progress)
        return self._verdicts[entry]

    @property
    def reply(self) -> Move | None:
        """The move that a rival is to make now, if any."""
        if self.verdict.state != "open" or self.game.to_move == self.solver.learner:
            return None
        return self.solver.reply(self.progress)

    def play(self, move: Move | str) -> None:
        self.game.play(move)
        self.misses += self.verdict.state == "missed"

    def still_to_show(self, plan: Sequence[Move]) -> list[Move]:
        """The rest of a plan that is being shown, or a new one at a question that it left open."""
        game = self.game
        if self.verdict.state != "open":
            return []
        if game.to_move != self.solver.learner or (plan and plan[0] in game.legal_moves()):
            return list(plan)
        with suppress(SearchTooLong):
            return list(self.solver.solve(self.progress) or ())
        return []

    def restart(self) -> None:
        self.game.go_to(self.game.start)

    def ask_for_help(self) -> None:
        self.misses = max(self.misses + 1, HINT)

    def hint(self) -> Text:
        """The lesson's own hint while it still holds, or else one made from the solution."""
        lesson = self.lesson
        if lesson.words["hint"] and lesson.solution == lesson.original.solution:
            return lesson.says("hint")
        if lesson.is_card:
            return lesson.says("hint")
        if any(isinstance(goal, Wait) for goal in self.solver.goals):
            return Text("attempt.hint_count")
        first, referee = lesson.solution[0], lesson.rules.referee
        if isinstance(kind := referee.kinds[first.kind], AnswerKind):
            option = kind.choices(self.solver.start)[first]
            return Text("attempt.hint_answer", answer=kind.label(option))
        tiles = [name_tile(referee.tiles[id]) for id in first.tiles]
        if not tiles:
            return Text("attempt.hint_move", kind=referee.actions.get(first.kind, first.kind))
        return Text("attempt.hint_push" if first.kind == "push" else "attempt.hint", tiles=tiles)

    def moral(self) -> Text:
        """Empty unless the rules are those that the lesson was written for."""
        lesson = self.lesson
        return lesson.says("moral") if lesson.rules == lesson.original.rules else as_text("")

    @property
    def shows_players(self) -> bool:
        """Whether the learner needs to see what everyone holds."""
        rules, referee = self.lesson.rules, self.lesson.rules.referee
        about_rivals = any(isinstance(goal, Win | MugRival | Find) for goal in self.solver.asked)
        crowded = self.solver.start.players[2:] and not self.lesson.grade
        more_to_see = referee.parts or referee.prices or rules.hands_visible != "none" or crowded
        return not self.lesson.is_card and bool(about_rivals or more_to_see)

    def notes(self) -> list[Text]:
        """What the learner must know when the rules are not those that the lesson was made for."""
        lesson, notes = self.lesson, []
        rules, own = lesson.rules, lesson.original.rules
        needs = dict(lesson.needs)
        if lesson.left_out:
            del needs["house_rules"]
            notes.append(Text("attempt.left_out", rules=[r.label() for r in lesson.left_out]))
        if needs:
            notes.append(Text("attempt.needs", rules=_named(needs)))
        if changes := rules.differences(own):
            notes.append(Text("attempt.changed", rules=_named(changes)))
            taught = "" if lesson.is_card else lesson.original.solution[0].kind
            if kind := rules.referee.kinds.get(taught):
                now, then = kind.explain(rules), own.referee.kinds[taught].explain(own)
                notes += [as_text(now)] if str(as_text(now)) != str(as_text(then)) else []
        return notes

    def _judge(self, progress: Progress) -> Verdict:
        solver = self.solver
        if solver.met(progress):
            return Verdict("met")
        if solver.is_over(progress):
            return Verdict("missed", self._reason(progress))
        if progress.own and progress.position.to_move == solver.learner:
            with suppress(SearchTooLong):
                if solver.solve(progress) is None:
                    return Verdict("missed", self._reason(progress, early=True))
        return Verdict("open")

    def _reason(self, progress: Progress, *, early: bool = False) -> Refusal:
        unmet = [goal for goal in self.solver.goals if not goal.met(progress)]
        reason = unmet[0].why_not(progress) if unmet else Refusal(Text.join([]))
        if early or not unmet:
            gone = unmet and isinstance(unmet[0], WinOrWait)
            parts = [reason.text, Text("attempt.gone" if gone else "attempt.no_way")]
            return reason._replace(text=Text.join(parts))
        return reason


def _named(values: dict[str, object]) -> list[Text]:
    """Rules as people say them: "Hand size: 4"."""
    named = []
    for name, value in values.items():
        if name in OPTIONS:
            label, word = Text(f"option.{name}.label"), OPTIONS[name].word(value)
            named.append(Text("attempt.option", label=label, value=word))
        elif isinstance(value, tuple):
            labels = [rule.label() for rule in value]
            named.append(Text("attempt.house" if labels else "attempt.no_house", rules=labels))
        else:
            named.append(Text(f"attempt.own_{name}"))
    return named
