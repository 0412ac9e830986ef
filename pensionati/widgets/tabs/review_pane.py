"""The review of the present line, as the Moves tab shows it. It is worked out in the background."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.drawing.plots.chances import Chart, sign
from pensionati.drawing.primitives.art import add_art
from pensionati.drawing.primitives.svg import layer_svg, square_svg
from pensionati.lab.reviews.review import Review
from pensionati.lab.reviews.reviewer import Reviewer
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.history.entries import Entry
    from pensionati.lab.reviews.turning_points import TurningPoint
    from pensionati.widgets.tabs.moves import MovesTab

_WIDTH, _HEIGHT = 11.0, 2.5
_MOST_COLUMNS = 150


class ReviewPane:
    def __init__(self, tab: MovesTab) -> None:
        self._tab, self._table = tab, tab.table
        self.job = BackgroundJob(tab, progress_seconds=0.5)
        self._reviewer = Reviewer()
        self._asked: Entry | None = None
        """The last entry of the line that is being reviewed, or was."""
        self._review: Review | None = None
        self._chart = ""
        self._percent = 0
        self._as_played: Entry | None = None
        """The end of the line that was left to try a better move."""

    def content(self, line: list[Entry], now: int) -> Content:
        """What to show of a line, whose review is begun if need be."""
        if not self._may_review(line[-1]):
            self.stop()
            return tag("p.pn-notice", self._tab.say("review.tab.waits"))
        if line[-1] is not self._asked:
            self._begin(line)
        review, key = self._review, "working" if self.job.running else "failed"
        status = tag("p.pn-note", self._tab.say(f"review.tab.{key}", share=self._percent))
        # While a game goes on, the review of its earlier part stays up.
        if not review or review.entries != tuple(line[: len(review.entries)]):
            return status
        points = [self._point(n, it, now) for n, it in enumerate(review.turning_points, 1)]
        lang = self._table.lang
        return [
            self._timeline(review, now),
            tag("p.pn-note", review.how_sure(lang)),
            tag("div.pn-points", points or tag("p", self._tab.say("review.no_points"))),
            None if len(review.entries) == len(line) else status,
            tag("p.pn-note", review.judged_by(lang), " ", self._tab.say("review.points")),
        ]

    def way_back(self, line: list[Entry]) -> Markup | None:
        if self._as_played is line[-1] or self._as_played not in self._table.game.entries:
            return None
        return button(self._tab.say("review.tab.back"), "as_played:", "pn-chip")

    def stop(self) -> None:
        """What has been judged so far is kept, unless a bot has been trained by the next time."""
        self.job.stop()
        self._asked = None

    def act(self, what: str, value: str) -> None:
        table, review = self._table, self._review
        if what == "as_played" and self._as_played in table.game.entries:
            table.timeline.follow(self._as_played)
        elif what == "better" and review and self._may_review(review.entries[-1]):
            for point in review.turning_points:
                if point.number == int(value) and point.better and point.entry.parent:
                    if self._as_played not in table.game.entries:
                        self._as_played = review.entries[-1]
                    table.timeline.follow(point.entry.parent)
                    table.play(point.better)
        if table.game.entry is self._as_played:
            self._as_played = None

    def _may_review(self, last: Entry) -> bool:
        """A line that was played out and wound back is still to come for the players."""
        return self._table.viewpoint.designer or last in self._table.ends_seen

    def _begin(self, line: list[Entry]) -> None:
        lang = self._table.lang

        def work(tick: Tick) -> tuple[Review, str]:
            review = Review(line, self._reviewer.moments(line, tick))
            art = Chart(review, _WIDTH, _HEIGHT, lang).art()
            return review, layer_svg((0, 0, _WIDTH, _HEIGHT), lambda ax: add_art(ax, art, 0))

        def show(made: tuple[Review, str]) -> None:
            self._review, self._chart = made

        def progress(share: float) -> None:
            self._percent = int(100 * share)

        self._asked, self._percent = line[-1], 0
        self.job.start(work, show, progress=progress, failed=lambda _: None)

    def _timeline(self, review: Review, now: int) -> Markup:
        """The chart, under a column to click for each entry and a line at the present."""
        chart, count = Chart(review, _WIDTH, _HEIGHT, self._table.lang), len(review.entries)
        step = 1 + (count - 1) // _MOST_COLUMNS

        def place(at: float) -> float:
            return round(100 * chart.x(min(max(at, 0), count - 1)) / _WIDTH, 2)

        columns = [
            tag(
                "i",
                data_act=f"entry:{at}",
                title=self._chances(review, at),
                style=f"left:{place(at - step / 2)}%;right:{100 - place(at + step / 2):.2f}%",
            )
            for at in range((count - 1) % step, count, step)
        ]
        picture = self._tab.surface.image(self._chart, self._chances(review, min(now, count - 1)))
        return tag("div.pn-chances", picture, tag("b", style=f"left:{place(now)}%"), columns)

    def _chances(self, review: Review, at: int) -> str:
        chances = [
            Text("review.tab.chance", who=colour, share=round(100 * its[at]))
            for colour, its in review.chances.items()
        ]
        return self._tab.say("review.tab.column", number=at, chances=chances)

    def _point(self, number: int, point: TurningPoint, now: int) -> Markup:
        say, lang = self._tab.say, self._table.lang
        mark = self._tab.surface.image(square_svg(sign(point.cause, str(number)), 1.3), str(number))
        words = tag("b", point.verdict().render(lang)), " ", point.happening().render(lang)
        here = "pn-here" if point.number == now else ""
        rows = [button([mark, tag("span", words)], f"entry:{point.number}", here)]
        if advice := point.advice():
            play = button(
                say("review.tab.try"),
                f"better:{point.number}",
                "pn-chip",
                title=say("review.tab.try_help"),
            )
            rows.append(tag("div.pn-better", tag("span", advice.render(lang)), play))
        return tag("div.pn-point", rows)
