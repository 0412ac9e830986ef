"""What the host's page and the seats' pages both have."""

from __future__ import annotations

import threading
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from pensionati.engine.rules.rules import Rules
from pensionati.publish import variant
from pensionati.widgets.core.banner import Message
from pensionati.widgets.core.base import Panel
from pensionati.widgets.core.controls import segments
from pensionati.widgets.core.error_log import log_error
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.hosting.shared_game import MAX_NAME, SharedGame
from pensionati.widgets.table.withholding import in_brief
from pensionati.words import LANGUAGES, Text, say

if TYPE_CHECKING:
    from pensionati.widgets.hosting.seat_table import SeatTable


def language_switch(lang: str) -> Markup:
    return segments("lang:", [(it, say("gamepage.language", it)) for it in LANGUAGES], lang)


def name_field(shared: SharedGame, colour: str, lang: str) -> Markup:
    return tag(
        "input.pn-typed",
        type="text",
        value=shared.seats[colour].name,
        maxlength=str(MAX_NAME),
        placeholder=say("hosting.name", lang),
        aria_label=say("hosting.name_of", lang, who=colour),
        data_set=f"name:{colour}",
    )


def rules_in_brief(rules: Rules, lang: str) -> Markup:
    """How some rules differ from those as written."""
    changes = [
        tag("li", tag("b", f"{it.label.render(lang)}: "), it.now.render(lang))
        for it in variant.changes(rules)
    ]
    lead = say("hosting.changes" if changes else "hosting.no_changes", lang)
    return tag("div.pn-in-brief", tag("p", lead), tag("ul", changes) if changes else None)


def presence(shared: SharedGame, colour: str, lang: str) -> Markup:
    """A link that is open twice may have been taken by two people."""
    state, pages = shared.presence(colour), shared.pages.count(shared.seats[colour].secret)
    key = "twice" if state == "here" and pages > 1 else state
    playing = shared.game and shared.under_way and colour in shared.game.players
    said = "stood_in" if state == "empty" and playing else key
    return tag(f"div.pn-presence.pn-is-{key}", say(f"hosting.state.{said}", lang, count=pages))


def tell_in_brief(panel: Panel, shared: SharedGame, message: Message) -> None:
    """Tell as much of a message as can name no hidden tile."""
    brief = in_brief(message, Text("hosting.details"))
    if isinstance(message, Exception):
        log_error(message)
        if brief:
            shared.withhold(message)
    panel.banner.tell(brief or message)


class SharedPage(Panel):
    """A page that is drawn again after each click on it, and whenever the shared game changes."""

    def __init__(self, shared: SharedGame, secret: str, lang: str, *classes: str) -> None:
        self.shared, self.secret = shared, secret
        self.table: SeatTable | None = None
        self._stamp, self._outdated = -1, threading.Event()
        super().__init__(lang, *classes)
        self.build()
        with shared.lock:
            shared.arrive(secret)
            shared.listeners.append(self._outdated.set)
        self.follow()
        threading.Thread(target=self._keep_up, daemon=True).start()

    def build(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def transaction(self) -> AbstractContextManager[object]:
        return self.ending_with(self._catch_up)

    def _catch_up(self) -> None:
        self._stamp = self.shared.stamp
        self.draw()

    def _keep_up(self) -> None:
        """On a thread of its own, so that no device waits for another's page to be drawn."""
        while self._outdated.wait() and not self.closed:
            self._outdated.clear()
            self.follow()

    def follow(self) -> None:
        with self._lock:
            if self._stamp != self.shared.stamp:
                self.guard(lambda: None)()

    def follow_with(self, kind: type[SeatTable]) -> SeatTable:
        """The page's table, brought up to date."""
        if not self.table:
            self.table = kind(self.shared, self.secret, self.lang)
            self.table.errors = self.errors
        elif self.table.lang != self.lang:
            self.table.set_lang(self.lang)
        else:
            self.table.guard(lambda: None)()
        return self.table

    def close(self) -> None:
        if getattr(self, "comm", None) is None:
            return
        with self._lock:
            with self.shared.lock:
                if self._outdated.set in self.shared.listeners:
                    self.shared.listeners.remove(self._outdated.set)
                    self.shared.leave(self.secret)
            super().close()
            self._outdated.set()
