"""Under the board: stepping through history, and the lines that it has branched into."""

from __future__ import annotations

from typing import TYPE_CHECKING

import ipywidgets as ui

from pensionati.engine.history.entries import Entry
from pensionati.widgets.core.base import PanelPart, row, styled, visible
from pensionati.widgets.core.markup import tag
from pensionati.widgets.table.remark_bar import RemarkBar

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class Timeline(PanelPart):
    pace = 1.1
    """Seconds between the moves of autoplay."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-timeline")
        self.table = table
        self.playing = False
        self._line: list[Entry] = []
        self._branches: tuple[Entry, ...] = ()
        self._named_for: object = None
        self.slider = self.watch(
            ui.IntSlider(max=0, readout=False, continuous_update=False), self.go_to
        )
        self.count = styled(ui.Label(), "pn-count")
        self.lines = self.watch(
            styled(ui.Dropdown(), "pn-lines"), lambda at: self.follow(self._branches[at])
        )
        self.autoplay = self.button("timeline.autoplay", self._toggle, icon="play")
        views = [(self.say(f"timeline.{view}"), view) for view in ("designer", "players")]
        self.view = self.watch(
            styled(ui.ToggleButtons(options=views, value=table.view), "pn-switch"),
            lambda view: setattr(table, "view", view),
        )
        self.told = self.html_surface()
        self.remarks = RemarkBar(table)
        controls = row(
            self.button("timeline.start", lambda: self.go_to(0), icon="fast-backward"),
            self.button("timeline.back", lambda: self.step(-1), icon="step-backward", repeats=True),
            self.autoplay,
            self.button(
                "timeline.forward", lambda: self.step(1), icon="step-forward", repeats=True
            ),
            self.button("timeline.end", lambda: self.go_to(-1), icon="fast-forward"),
            self.slider,
            self.count,
            self.button("remark.write", self.remarks.begin, icon="comment"),
            self.lines,
            self.view,
        )
        # The offer shares the sentence's row, so that the table is no taller for it.
        self.offer = table.autosave.offer()
        told = row(self.told, self.offer, classes=["pn-told-row"])
        self.children = (told, controls, self.remarks)

    def go_to(self, index: int) -> None:
        """Show the position after so many entries of the present line; -1 for its end."""
        self.follow(self._line[index])

    def follow(self, entry: Entry) -> None:
        """Show an entry of any line."""
        self._pause()
        self.table.game.go_to(entry)

    def step(self, by: int) -> None:
        self._pause()
        (self.table.game.redo if by > 0 else self.table.game.undo)()

    def press(self, key: str) -> None:
        if key in ("Home", "End"):
            self.go_to(0 if key == "Home" else -1)
        else:
            self.step(1 if key == "ArrowRight" else -1)

    def refresh(self) -> None:
        viewpoint, game = self.table.viewpoint, self.table.game
        past = viewpoint.entry.line()
        self._line = [*past, *game.future]
        now, last = len(past) - 1, len(self._line) - 1
        self.told.show(
            tag("div.pn-told", viewpoint.seen(viewpoint.entry).sentence(self.table.lang))
        )
        with self.slider.hold_sync():
            self.slider.max, self.slider.value = last, now
        self.count.value = f"{now} / {last}"
        self.view.value = self.table.view
        self.playing = self.playing and now < last
        self.autoplay.icon = "pause" if self.playing else "play"
        self._show_lines(game.branches)
        self.remarks.refresh(self._line)

    def _show_lines(self, branches: tuple[Entry, ...]) -> None:
        self._branches = branches
        visible(self.lines, len(branches) > 1)
        if len(branches) > 1:
            if branches != self._named_for:
                self.lines.options = [(name, at) for at, name in enumerate(self._names())]
                self._named_for = branches
            self.lines.value = branches.index(self._line[-1])

    def _names(self) -> list[str]:
        """Each line by where it leaves the lines before it, told so as to give no tile away."""
        names: list[str] = []
        earlier: set[Entry] = set()
        for number, tip in enumerate(self._branches, 1):
            line = tip.line()
            at = next(at for at, entry in enumerate(line) if entry not in earlier)
            parting = line[at].seen_by(None).headline()
            key = "timeline.line" if at else "timeline.first_line"
            names.append(self.say(key, number=number, at=at, parting=parting, length=len(line) - 1))
            earlier.update(line)
        return names

    def _pause(self) -> None:
        self.playing = False
        self.table.cancel("autoplay")
        self.table.seats.play_on_from = None

    def _toggle(self) -> None:
        start = not self.playing
        self._pause()
        game = self.table.game
        if start and not game.future:
            game.go_to(game.start)
        self.playing = start and bool(game.future)
        if self.playing:
            self.table.later("autoplay", self.pace / 3, self.table.guard(self._tick))

    def _tick(self) -> None:
        if self.playing and self.table.game.redo():
            self.table.later("autoplay", self.pace, self.table.guard(self._tick))
