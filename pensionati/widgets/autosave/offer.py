"""The offer of earlier work: the likeliest in one line, and all of it in a list."""

from __future__ import annotations

import threading
from collections import Counter
from datetime import date, datetime
from pathlib import PurePath
from typing import TYPE_CHECKING

from pensionati.files.autosaves import Work
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.autosave.base import Autosave


class Offer(HtmlSurface):
    def __init__(self, autosave: Autosave) -> None:
        super().__init__(autosave.panel.guard_click(self._act))
        self._autosave, self._say = autosave, autosave.panel.say
        self._listing = False
        self._drawing = threading.Lock()
        self.add_class("pn-offer-slot")

    def _act(self, what: str, value: str) -> None:
        autosave = self._autosave
        self._listing = what == "earlier" and not self._listing
        if self._listing:
            autosave.reread()
        elif what == "decline":
            autosave.decline()
        elif what == "trouble":
            autosave.explain_trouble()
        elif what == "restore":
            autosave.restore(value)
        self.refresh()

    def refresh(self) -> None:
        with self._drawing:  # The thread that writes comes here too.
            self.show(self._line())

    def _line(self) -> Markup | None:
        autosave, say = self._autosave, self._say
        works, best = autosave.earlier, autosave.best
        parts = []
        if autosave.trouble:
            parts.append(button(say("autosave.not_kept"), "trouble:", "pn-offer-trouble"))
        if best:
            said = say("autosave.offer", when=_when(best.time), what=autosave.describe(best))
            act, title = f"restore:{best.folder.name}", say("autosave.restore_help")
            parts.append(tag("span.pn-offer-what", said, title=said, role="status"))
            parts.append(button(say("autosave.restore"), act, "pn-inline.pn-main", title=title))
        if len(works) > bool(best):
            label = say("autosave.earlier_short") if best else say("autosave.earlier")
            opened = "true" if self._listing else "false"
            about = {"title": say("autosave.earlier_help"), "aria_expanded": opened}
            parts.append(button(f"{label} ▾", "earlier:", "pn-inline.pn-offer-earlier", **about))
        if best:
            title = say("autosave.dismiss")
            parts.append(button("×", "decline:", "pn-offer-close", title=title, aria_label=title))
        if works and self._listing:
            parts.append(self._list(works))
        return tag(f"div.pn-offer.{'pn-offered' * bool(best)}", parts) if parts else None

    def _list(self, works: list[Work]) -> Markup:
        title = self._say("autosave.close")
        close = button("×", "shut:", "pn-offer-close", title=title, aria_label=title)
        head = tag("div.pn-offer-head", tag("span", self._say("autosave.earlier_help")), close)
        minutes = Counter(work.time // 60_000 for work in works)
        rows = [self._row(work, seconds=minutes[work.time // 60_000] > 1) for work in works]
        return tag("div.pn-offer-list", head, tag("div.pn-offer-rows", rows))

    def _row(self, work: Work, *, seconds: bool) -> Markup:
        autosave, lang = self._autosave, self._autosave.panel.lang
        where = PurePath(work.origin.notebook).name
        if work.origin.notebook == autosave.origin.notebook:
            same = autosave.same_cell(work)
            where = self._say("autosave.this_cell" if same else "autosave.this_notebook")
        cells = [
            tag("b", _when(work.time, seconds=seconds).render(lang)),
            tag("span", autosave.describe(work).render(lang)),
            tag("small", where),
        ]
        return button(cells, f"restore:{work.folder.name}")


def _when(milliseconds: int, *, seconds: bool = False) -> Text:
    then = datetime.fromtimestamp(milliseconds / 1000)
    time = then.strftime("%H:%M:%S" if seconds else "%H:%M")
    days = (date.today() - then.date()).days
    if days in (0, 1):
        return Text("autosave.yesterday" if days else "autosave.today", time=time)
    return Text("autosave.date", year=then.year, month=f"{then:%m}", day=f"{then:%d}", time=time)
