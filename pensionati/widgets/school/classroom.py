"""The table as a lesson sees it: a goal, a hand, a verdict, and help when it is due."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from pensionati.drawing.overlays.last_move import overlay_svg
from pensionati.drawing.overlays.marks import paint_flags
from pensionati.engine.moves.kind import Move
from pensionati.teach.attempt import HINT, SHOW, Attempt
from pensionati.town.board import Board
from pensionati.widgets.core.base import styled, visible
from pensionati.widgets.core.cards import card
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.table.board_view import BoardScene
from pensionati.widgets.table.hand_panel import HandPanel
from pensionati.widgets.table.picking import picks_of
from pensionati.widgets.table.table import Table
from pensionati.widgets.tabs.players import PlayersTab
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.school.school import School


class LearnersHandPanel(HandPanel):
    """The learner's own hand at all times, with the verdict in place of the prompt."""

    table: Classroom

    def refresh(self) -> None:
        table, learner = self.table, self.table.seat_shown()
        position = table.viewpoint.position
        if table.attempt.lesson.is_card:
            self.surface.show()
            return
        used = self.say("school.used", used=position.tiles_used, most=position.turn_limit(learner))
        facts = used if table.at_hand and position.phase == "act" else ""
        status = self.headline([learner], self._whose_hand(learner), facts)
        if table.at_hand:
            self.show_rows(status, self.hand(), self.buttons(), self.message())
        else:
            hand = [card(self.surface, tile, table.lang) for tile in position.hand(learner)]
            self.show_rows(status, hand, None, self._verdict())

    def _whose_hand(self, learner: str) -> str:
        """With its money, if that is all that the learner has to weigh against a rival's."""
        purse = self.table.attempt.shows_players and self.table.viewpoint.purse(learner)
        if not purse or len(purse) > 1:
            return self.say("school.hand", who=learner)
        return tag("span.pn-worth", self.say("school.hand_worth", who=learner, money=purse[0][1]))

    def prompt(self) -> Text:
        decision = self.table.decision
        if self.table.to_show:
            return Text("school.watch")
        if decision.position.phase == "act" and not decision.picked and decision.lit:
            return Text("school.pick_more" if self.table.game.history else "school.pick")
        return super().prompt()

    def _verdict(self) -> Markup:
        table, lang = self.table, self.table.lang
        state, reason = table.attempt.verdict
        if reason:
            said = [tag("b", self.say("school.missed")), " ", reason.text.render(lang)]
            return tag("div.pn-message.pn-refusal.pn-missed", said, role="alert")
        if state == "open":
            return tag("div.pn-message", self.say("school.rival", who=table.game.to_move))
        moral = table.attempt.moral().render(lang)
        cheer = tag("b", self.say("school.shown" if table.shown else "school.met"))
        return tag("div.pn-message.pn-met", cheer, " ", moral, role="status")


class Classroom(Table):
    hand_panel_kind = LearnersHandPanel
    tab_kinds = (PlayersTab,)
    offers_hints = autosaves = False
    pause = 0.8
    """Seconds before a rival's move, and between the clicks of "show me"."""

    def __init__(self, school: School, attempt: Attempt) -> None:
        self.school, self.attempt = school, attempt
        self.shown = False
        """Whether this try is, or was, the answer being shown."""
        self.to_show: list[Move] = []
        """The moves of the answer that have yet to be shown."""
        super().__init__(attempt.game, lang=school.lang, view="players")
        self.add_class("pn-classroom")

    def beside_board(self) -> list[Any]:
        self.brief = styled(self.html_surface(), "pn-brief-slot")
        self.help = styled(self.html_surface(self.act), "pn-help-slot")
        visible(self.timeline, False)
        return [self.brief, self.hand_panel, self.tabs, self.help]

    def begin(self, attempt: Attempt) -> None:
        with self.transaction():
            self.attempt = attempt
            self._start_again()
            self.show(attempt.game)
            self.games = [attempt.game]

    def play(self, *moves: Move | str) -> None:
        with self.transaction():
            for move in moves:
                self.attempt.play(move)

    def act(self, what: str, value: str) -> None:
        if what == "lesson":
            self._buttons()[value]()
        elif self.to_show or not self.at_hand or (what == "key" and value != "Escape"):
            return
        else:
            picked = self.decision.picked
            super().act(what, value)
            # A click on the board with no tile in hand is a slip, not a wrong answer.
            self.attempt.misses += bool(what != "point" and self.decision.refusal and picked)

    def _buttons(self) -> dict[str, Callable[[], None]]:
        return {
            "again": self._start_again,
            "hint": self.attempt.ask_for_help,
            "show": self._show_me,
            "next": self.school.go_on,
        }

    def _start_again(self) -> None:
        self.cancel("step")
        self.shown, self.to_show = False, []
        self.attempt.restart()
        self.decision.picked, self.decision.refusal = (), None

    def _show_me(self) -> None:
        self._start_again()
        self.shown, self.to_show = True, list(self.attempt.lesson.solution)

    def _step(self) -> None:
        """Make a rival's move, or the next click of the answer."""
        if reply := self.attempt.reply:
            self.attempt.play(reply)
        elif self.to_show:
            picks = picks_of(self.viewpoint.position, self.to_show[0])
            done = len(self.decision.picked)
            if done + 1 < len(picks):
                self.decision.picked = picks[: done + 1]
            else:
                self.attempt.play(self.to_show.pop(0))

    def seat_shown(self) -> str:
        return self.attempt.solver.learner

    @property
    def at_hand(self) -> bool:
        return self.game.to_move == self.seat_shown() and self.attempt.verdict.state == "open"

    def redraw_steps(self) -> list[Callable[[], object]]:
        if self.shown:
            self.to_show = self.attempt.still_to_show(self.to_show)
        return [*super().redraw_steps(), self._show_lesson]

    def _show_lesson(self) -> None:
        attempt = self.attempt
        visible(self.tabs, attempt.shows_players)
        self.brief.show(self._brief())
        self.help.show(self._hint(), tag("div.pn-offers", self._choices()))
        if (attempt.reply or self.to_show) and not self.waiting("step"):
            self.later("step", self.pause, self.guard(self._step))
        if attempt.verdict.state == "met" and not self.shown:
            self.school.mark_solved(attempt)

    def board_scene(self) -> BoardScene:
        scene, solver, verdict = super().board_scene(), self.attempt.solver, self.attempt.verdict
        if cells := tuple(cell for goal in solver.asked for cell in goal.targets(solver.start)):
            scene.overlays.insert(0, _flags(scene.board, cells))
        if verdict.state != "open":
            blocked = verdict.reason.cells if verdict.reason else ()
            scene.marks = {f"cell:{cell}": "blocked" for cell in blocked}
        return scene

    def _brief(self) -> Markup:
        attempt, lang = self.attempt, self.lang
        title, text = (attempt.lesson.says(part).render(lang) for part in ("title", "text"))
        aims = Text.join(goal.aim(attempt.solver.start) for goal in attempt.solver.asked)
        notes = [tag("div.pn-changed", note.render(lang)) for note in attempt.notes()]
        goal = tag("div.pn-goal", tag("b", self.say("school.goal")), " ", aims.render(lang))
        return tag(
            "div.pn-brief",
            tag("div.pn-kicker", self.school.place().render(lang)),
            tag("div.pn-title", title, role="heading", aria_level="2"),
            tag("div.pn-words", text, notes),
            None if attempt.lesson.is_card else goal,
            aria_live="polite",
        )

    def _hint(self) -> Markup | None:
        attempt = self.attempt
        if attempt.misses < HINT or attempt.verdict.state == "met" or self.shown:
            return None
        hint = attempt.hint().render(self.lang)
        return tag("div.pn-help", tag("b", self.say("school.hint_is")), " ", hint, role="status")

    def _choices(self) -> Iterator[Markup]:
        def choice(key: str, what: str, main: bool = False) -> Markup:
            return button(self.say(f"school.{key}"), f"lesson:{what}", "pn-main" * main)

        attempt, state = self.attempt, self.attempt.verdict.state
        if state == "met":
            step = self.school.next_step()
            back = step == "to_game" and self.school.kept_game("games")
            yield choice("back_to_game" if back else step, "next", not self.shown)
            if not attempt.lesson.is_card:
                yield choice("yourself" if self.shown else "once_more", "again", self.shown)
            return
        if self.game.history or self.to_show:
            yield choice("again", "again", state == "missed")
        if attempt.misses >= SHOW and not self.to_show:
            yield choice("show", "show")
        elif not self.to_show:
            yield choice("hint" if attempt.misses < HINT else "stuck", "hint")


@lru_cache(maxsize=64)
def _flags(board: Board, cells: tuple[str, ...]) -> str:
    return overlay_svg(board, partial(paint_flags, cells=cells))
