"""The rules in force as a player reads them: the same rulebook that a designer prints."""

from __future__ import annotations

from threading import Lock

from pensionati.engine.rules.rules import Rules
from pensionati.widgets.core.job import BackgroundJob
from pensionati.widgets.core.markup import tag
from pensionati.widgets.tabs.base import Tab

_MOST_BOOKS = 8
_books: dict[str, str] = {}
_writing = Lock()
"""A whole class may ask for the same book at once, and it is written only for the first."""


class RulebookTab(Tab):
    name = "rulebook"

    def build(self) -> None:
        self.surface = self.html_surface()
        self.children = (self.surface,)
        self.job = BackgroundJob(self)
        self._asked = ""

    def refresh(self) -> None:
        rules, lang = self.table.game.rules, self.table.lang
        name = f"{rules.fingerprint}-{lang}"
        if name == self._asked:
            return

        def show(book: str) -> None:
            self.surface.show(self.surface.page(book, name, self.say("rulebook_tab.title")))

        self._asked = name
        self.surface.show(tag("p.pn-note", self.say("rulebook_tab.writing"), role="status"))
        self.job.start(lambda _: _book(rules, lang, name), show)


def _book(rules: Rules, lang: str, name: str) -> str:
    from pensionati.publish.rulebook import format_rulebook  # A table opens sooner without it.

    with _writing:
        if name not in _books:
            if len(_books) == _MOST_BOOKS:
                del _books[next(iter(_books))]
            _books[name] = format_rulebook(rules, lang, None).decode()
        return _books[name]
