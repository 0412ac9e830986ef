"""Downloading the table's game as a web page or a GIF, while play goes on."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pensionati.publish import gif, replay
from pensionati.publish.frames import Frames
from pensionati.widgets.core.base import PanelPart
from pensionati.widgets.core.file_bar import Transfer
from pensionati.widgets.core.markup import button, tag
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_LIMITS = {"html": replay.MAX_ENTRIES, "gif": gif.MAX_ENTRIES}
_PICTURES_A_NOTE = 5


@dataclass(frozen=True, eq=False)
class _Job:
    kind: str
    name: str
    frames: Frames


class _Stopped(Exception):
    """Nobody waits for this file any longer."""


class ReplayBar(PanelPart):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-replay")
        self.table = table
        self.buttons = Transfer(table.guard_click(self._act))
        # Apart from the buttons: to redraw Stop for each count would swallow clicks on it.
        self.note = self.html_surface()
        self.children = (self.buttons, self.note)
        self._job: _Job | None = None

    def refresh(self) -> None:
        title = tag("span.pn-note", self.say("paths.tab.replay"))
        if self._job:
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
        viewpoint, self._job = self.table.viewpoint, None
        if kind not in _LIMITS:
            self._tell()
        elif viewpoint.seat is None and not viewpoint.entry.result:
            self._tell(Text("paths.tab.covered"))
        else:
            first = max(0, len(viewpoint.game.history) - _LIMITS[kind])
            seat = None if viewpoint.designer else viewpoint.seat
            frames = Frames(viewpoint.game, seat, first, None, _LIMITS[kind])
            self._job = job = _Job(kind, f"{self.say('paths.tab.file')}.{kind}", frames)
            self._tell(Text("paths.tab.working", name=job.name))
            self.table.later("replay", 0, partial(self._make, job, self.table.lang))

    def _make(self, job: _Job, lang: str) -> None:
        data = None
        try:
            if job.kind == "gif":
                data = gif.format_gif(job.frames, lang, progress=partial(self._count, job))
            else:
                data = replay.format_html(job.frames, lang)
        except _Stopped:
            pass
        finally:
            self.table.guard(self._finish)(job, data)

    def _count(self, job: _Job, done: int) -> None:
        with self.table.game.lock:
            if self._job is not job:
                raise _Stopped
            if done % _PICTURES_A_NOTE == 0:
                counts = {"done": done, "all": len(job.frames)}
                self._tell(Text("paths.tab.progress", name=job.name, **counts))

    def _finish(self, job: _Job, data: bytes | None) -> None:
        if self._job is not job:
            return
        self._job = None
        if data is None:
            self._tell()
            return
        self.buttons.download(job.name, data)
        seat, first = job.frames.seat, job.frames.numbers[0]
        done = Text("paths.tab.done_for" if seat else "paths.tab.done", name=job.name, who=seat)
        self._tell(done, *[Text("paths.tab.cut", first=first)] * bool(first))

    def close(self) -> None:
        self._job = None
        super().close()
