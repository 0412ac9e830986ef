"""The game beside its replay under the present rules, from the point where they part."""

from __future__ import annotations

from collections.abc import Iterator

import ipywidgets as ui

from pensionati.drawing.board.marks import marks_of
from pensionati.drawing.board.placement import pieces
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE
from pensionati.variants.what_if import Moment, WhatIf, what_if
from pensionati.widgets.core.base import row, styled
from pensionati.widgets.core.cards import card
from pensionati.widgets.core.controls import plain_button
from pensionati.widgets.core.labels import with_labels
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.widgets.table.board_view import BoardScene, BoardView
from pensionati.widgets.table.house_marks import show_marks
from pensionati.widgets.tabs.base import EditingTab
from pensionati.words import InputError, Text

_SIDES = ("played", "imagined")


class WhatIfTab(EditingTab):
    name = "what_if"
    wide = True
    shows_hands = True

    def build(self) -> None:
        self.found: WhatIf | None = None
        self.at = 0
        """Which of its moments is shown."""
        self._found_for: tuple[Entry, str] | None = None
        self._refusal: Text | None = None
        self._drawn: Moment | None = None
        self.boards = {side: BoardView() for side in _SIDES}
        self.hands = {side: self.html_surface() for side in _SIDES}
        self.story = styled(self.html_surface(self._act), "pn-story")
        columns = [
            styled(
                ui.VBox([self.heading(f"whatif.{side}"), self.boards[side], self.hands[side]]),
                "pn-twin",
                f"pn-twin-{side}",
            )
            for side in _SIDES
        ]
        self.hold(row(*columns, self.story, classes=["pn-twins"]))

    def obstacle(self) -> str | None:
        game = self.table.game
        if hidden := super().obstacle():
            return hidden
        if game.rules.referee.missing:
            return "missing"
        changes = (entry for entry in game.entry.line() if entry.kind in ("start", "rules"))
        played = {entry.position.rules.as_played.fingerprint for entry in changes}
        return "same_rules" if played == {game.rules.fingerprint} else None

    def take(self, what: str, value: str) -> bool:
        if self.takes_board and self.found and what == "key":
            last = len(self.found.moments) - 1
            to = {"ArrowLeft": self.at - 1, "ArrowRight": self.at + 1, "Home": 0, "End": last}
            self.at = max(0, min(to.get(value, self.at), last))
        return self.takes_board

    def _act(self, what: str, value: str) -> None:
        if what == "moment":
            self.at = int(value)
        elif self.found:
            game = self.found.replay.copy()
            game.go_to(self.found.moments[self.at].imagined)
            self.table.show(game)
            self.table.tabs.back_to_play()

    def erase(self) -> None:
        self._drawn = None
        for surface in (self.story, *self.hands.values()):
            surface.show()
        for board in self.boards.values():
            board.show(BoardScene(self.table.game.rules.board), self.table.lang)

    def draw(self) -> None:
        game = self.table.game
        if (asked := (game.entry, game.rules.fingerprint)) != self._found_for:
            self._found_for, self.found = asked, None  # One that fails is not tried again.
            self._refusal = None
            self.erase()
            try:
                self.found = what_if(game)
            except InputError as error:
                self._refusal = with_labels(error.text)
            else:
                self.at = self.found.moments.index(self.found.parting or self.found.moments[-1])
        if self._refusal:
            self.story.show(tag("div.pn-message.pn-refusal", self._refusal.render(self.table.lang)))
        if not self.found or (moment := self.found.moments[self.at]) is self._drawn:
            return
        for side, entry in zip(_SIDES, (moment.played, moment.imagined), strict=True):
            refused = moment.refused and side == "imagined"
            self.boards[side].show(_scene(entry, moment, refused, self.table.lang), self.table.lang)
            self.hands[side].show(self._hand(self.hands[side], entry, moment))
        self.story.show(self._story(self.found, moment))
        self._drawn = moment

    def _hand(self, surface: HtmlSurface, entry: Entry, moment: Moment) -> Markup:
        """The hand of whoever moved, or of the first player whose hands differ."""
        old, new = moment.played.position, moment.imagined.position
        differing = [colour for colour in old.players if old.hands[colour] != new.hands[colour]]
        mover = moment.played.who or old.turn
        who = mover if mover in differing or not differing else differing[0]
        cards = [card(surface, tile, self.table.lang) for tile in entry.position.hand(who)]
        return tag("div.pn-pile", tag("span.pn-note", self.say("whatif.hand", who=who)), cards)

    def _story(self, found: WhatIf, moment: Moment) -> Iterator[Markup]:
        lang, last = self.table.lang, len(found.moments) - 1
        first = found.parting or found.moments[-1]
        yield tag("div.pn-note", self.say("whatif.imagined_with", change=found.change()))
        yield tag(
            "div.pn-bar",
            plain_button("‹", f"moment:{self.at - 1}", enabled=self.at > 0, repeats=True),
            tag("b", self.say("whatif.move" if moment.number else "whatif.deal", n=moment.number)),
            plain_button("›", f"moment:{self.at + 1}", enabled=self.at < last, repeats=True),
        )
        if moment.number:
            yield tag("div", moment.played.seen_by(EVERYONE).headline().render(lang))
        if moment is first:
            said = found.verdict()
        else:
            said = moment.text() if moment.differences else Text("whatif.alike")
        state = "pn-refusal" if moment.refused else ""
        yield tag(f"div.pn-message.{state}", said.render(lang), role="status")
        if moment is first:
            yield tag("div", found.sequel().render(lang))
        jumps = {"whatif.to_parting": found.moments.index(first), "whatif.to_last": last}
        yield tag(
            "div.pn-bar",
            [plain_button(self.say(k), f"moment:{at}") for k, at in jumps.items() if at != self.at],
            plain_button(self.say("whatif.play_on"), "play:", main=True),
        )


def _scene(entry: Entry, moment: Moment, refused: bool, lang: str) -> BoardScene:
    board, events = entry.position.board, () if refused else entry.events
    overlay = overlay_svg(board, lambda ax: paint_events(ax, board, events))
    mark = "blocked" if refused else "picked"
    marks = {f"cell:{cell}": mark for cell in moment.cells}
    position = entry.position
    scene = BoardScene(board, pieces(position), [overlay], marks=marks)
    show_marks(scene, marks_of(position, EVERYONE), lang, position.pawns.values())
    return scene
