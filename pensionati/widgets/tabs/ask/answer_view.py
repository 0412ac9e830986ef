"""An answer at the table: its opening, its evidence and its plot, with games to see and try."""

from __future__ import annotations

import io
import threading
from typing import TYPE_CHECKING

import ipywidgets as ui

from pensionati.widgets.core.base import PanelPart, row, styled, visible
from pensionati.widgets.core.controls import plain_button
from pensionati.widgets.core.markup import Content, Markup, tag

if TYPE_CHECKING:
    from pensionati.lab.answers.answer import Answer, Point
    from pensionati.widgets.table.table import Table


class AnswerView(PanelPart):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-verdict-answer")
        self._table = table
        self._plotting = threading.RLock()
        self._shown: tuple[Answer | None, str, bool] | None = None
        self._result: Answer | None = None
        self._points: list[Point] = []
        self.opening = styled(self.html_surface(self._act), "pn-verdict-opening")
        self.words = styled(self.html_surface(self._act), "pn-verdict-words")
        self.picture = ui.Image(format="svg+xml")
        plot = styled(ui.Box([self.picture]), "pn-verdict-plot")
        self.children = (self.opening, row(self.words, plot, classes=["pn-verdict-evidence"]))

    def show(self, result: Answer | None, about: str, *, plot: bool = True) -> None:
        """Show an answer, or while there is none, what its question is about."""
        if (result, about, plot) == self._shown:
            return
        self._shown, self._result = (result, about, plot), result
        opening, rest = result.parts() if result else ([], [])
        self._points = [*opening, *rest]
        lines = [self._line(at, point) for at, point in enumerate(self._points)]
        self.opening.show(lines[: len(opening)])
        self.words.show(tag("div.pn-now"), lines[len(opening) :] if result else tag("p", about))
        visible(self.picture, False)
        if result and plot:
            self._table.later("verdict", 0, lambda: self._plot(result))

    def _line(self, at: int, point: Point) -> Markup:
        from pensionati.lab.answers.document import MARKS

        buttons: list[Content] = []
        if point.has_game:
            buttons += [" ", plain_button(self.say("asking.show"), f"show:{at}")]
        if point.rules:
            buttons += [" ", plain_button(self.say("advice.try"), f"try:{at}")]
        return tag(
            f"div.pn-verdict.pn-tone-{point.tone}",
            tag("b", MARKS[point.tone], " ") if MARKS[point.tone] else None,
            point.text.render(self._table.lang),
            buttons,
        )

    def _act(self, what: str, value: str) -> None:
        if int(value) >= len(self._points):  # A shorter answer came while the click was on its way.
            return
        point, variant = self._points[int(value)], self._table.variant
        if what == "try" and point.rules:
            variant.try_out(point.rules)
        elif what == "show" and (example := point.example()):
            variant.look_at(example.game, example.text)
        else:
            return
        self._table.tabs.back_to_play()

    def _plot(self, result: Answer) -> None:
        svg = io.BytesIO()
        with self._plotting:
            if not self.closed:
                result.plot(lang=self._table.lang).savefig(svg, format="svg")
        with self._table.game.lock:
            if result is self._result and not self.closed:
                self.picture.value = svg.getvalue()
                visible(self.picture, True)

    def close(self) -> None:
        # Python aborts if it exits while another thread is inside matplotlib.
        with self._plotting:
            super().close()
