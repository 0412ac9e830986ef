"""Downloading the table's game as a web page or a GIF, while play goes on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.publish import gif, replay
from pensionati.publish.frames import Frames
from pensionati.widgets.core.base import PanelPart
from pensionati.widgets.core.file_bar import Transfer
from pensionati.widgets.core.job import BackgroundJob, Tick
from pensionati.widgets.core.markup import button, tag
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_LIMITS = {"html": replay.MAX_ENTRIES, "gif": gif.MAX_ENTRIES}


class ReplayBar(PanelPart):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-replay")
        self.table = table
        self.buttons = Transfer(table.guard_click(self._act))
        # Apart from the buttons: to redraw Stop for each count would swallow clicks on it.
        self.note = self.html_surface()
        self.children = (self.buttons, self.note)
        self._job = BackgroundJob(self)

    def refresh(self) -> None:
        title = tag("span.pn-note", self.say("paths.tab.replay"))
        if self._job.running:
            buttons = [button(self.say("paths.tab.stop"), "replay:stop")]
        else:
            buttons = [
                button(
                    self.say(f"paths.tab.{kind}"),
                    f"replay:{kind}",
                    title=self.say(f"paths.tab.{kind}_help"),
                )
                for kind in _LIMITS
            ]
        self.buttons.show(tag("div.pn-inline-buttons", title, buttons))

    def _tell(self, *sentences: Text) -> None:
        words = Text.join(sentences).render(self.table.lang)
        self.note.show(tag("div.pn-note", words, role="status") if sentences else None)

    def _act(self, _: str, kind: str) -> None:
        viewpoint = self.table.viewpoint
        self._job.stop()
        if kind not in _LIMITS:
            self._tell()
        elif viewpoint.seat is None and not viewpoint.entry.result:
            self._tell(Text("paths.tab.covered"))
        else:
            first = max(0, len(viewpoint.game.history) - _LIMITS[kind])
            seat = None if viewpoint.designer else viewpoint.seat
            self._start(kind, Frames(viewpoint.game, seat, first, None, _LIMITS[kind]))

    def _start(self, kind: str, frames: Frames) -> None:
        name, lang = f"{self.say('paths.tab.file')}.{kind}", self.table.lang

        def make(tick: Tick) -> bytes:
            if kind == "gif":
                return gif.format_gif(frames, lang, progress=tick)
            return replay.format_html(frames, lang)

        def count(done: int) -> None:
            self._tell(Text("paths.tab.progress", name=name, done=done, all=len(frames)))

        def deliver(data: bytes) -> None:
            self.buttons.download(name, data)
            seat, first = frames.seat, frames.numbers[0]
            done = Text("paths.tab.done_for" if seat else "paths.tab.done", name=name, who=seat)
            self._tell(done, *[Text("paths.tab.cut", first=first)] * bool(first))

        self._tell(Text("paths.tab.working", name=name))
        self._job.start(make, deliver, progress=count, failed=lambda _: self._tell())
