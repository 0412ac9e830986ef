"""What the first game offers: a choice of rules, a move to take back, and what to do at its end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.history.entries import Entry
from pensionati.teach.for_variants.topics import AddedRule, topics_of
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.widgets.school.dealer import LEARNER

if TYPE_CHECKING:
    from pensionati.widgets.school.first_game import FirstGame


class GameOffers(HtmlSurface):
    def __init__(self, table: FirstGame) -> None:
        super().__init__(table.guard_click(self._take))
        self._table = table
        self.add_class("pn-offers-slot")

    def refresh(self) -> None:
        table = self._table
        if table.welcome == "choose":
            offers = self._offer("mended", main=True), self._offer("as_written")
            self.show(self._welcome("which", table.say("first_game.why_mended"), offers))
        elif table.welcome:
            self.show(self._changes())
        elif table.end in table.ends_seen:
            self.show(self._afterwards())
        else:
            back = self._offer("take_back") if self._last_decision() else None
            told = tag("div.pn-told", self._told(), role="status")
            self.show(tag("div.pn-offers.pn-last-move", told, back))

    def _offer(self, what: str, *, main: bool = False) -> Markup:
        return button(self._table.say(f"first_game.{what}"), f"{what}:", "pn-main" * main)

    def _welcome(self, title: str, words: Content, offers: Content) -> Markup:
        heading = self._table.say(f"first_game.{title}")
        return tag(
            "div.pn-welcome",
            tag("div.pn-title", heading, role="heading", aria_level="2"),
            tag("div.pn-words", words),
            tag("div.pn-offers", offers),
        )

    def _changes(self) -> Markup:
        """In the words of the changes' own lessons. House rules change most, and come first."""
        table = self._table
        topics = sorted(topics_of(table.game.rules), key=lambda it: not isinstance(it, AddedRule))
        listed = [
            tag("li", tag("b", it.title.render(table.lang)), " ", it.words.render(table.lang))
            for it in topics
        ]
        offers = [self._offer("start", main=True)]
        if table.mended or table.school.lessons("changes"):
            offers.append(self._offer("changes"))
        title = "what_changes" if table.mended else "what_differs"
        return self._welcome(title, tag("ul", listed), offers)

    def _afterwards(self) -> Markup:
        """A winner is led on to a stronger bot, and a loser to their mistakes."""
        result, stronger = self._table.end.result, self._table.stronger_bot()
        won = bool(result and LEARNER in result.winners)
        main = "mistakes" if not won else "stronger" if stronger else "again"
        offered = ["review", "mistakes", "again", *["stronger"] * bool(stronger)]
        offers = [self._offer(what, main=what == main) for what in offered]
        return tag("div.pn-offers.pn-afterwards", offers)

    def _told(self) -> str:
        table = self._table
        game, viewpoint = table.game, table.viewpoint
        if not game.history and table.seats.people == [LEARNER]:
            bots = dict.fromkeys(table.seats.names.values())
            return table.say(f"first_game.intro{'_several' * (len(game.players) > 2)}", bots=bots)
        return viewpoint.seen(viewpoint.entry).sentence(table.lang)

    def _last_decision(self) -> Entry | None:
        """The position before a person's latest move."""
        history, people = self._table.game.history, self._table.seats.people
        return next((entry.parent for entry in reversed(history) if entry.who in people), None)

    def _take(self, what: str, _: str) -> None:
        table = self._table
        players = len(table.game.players)
        if what in ("start", "as_written"):
            table.welcome = ""
        elif what == "mended":
            table.deal(players, mended=True)
        elif what == "take_back" and (before := self._last_decision()):
            table.timeline.follow(before)
        elif what == "review":
            table.tabs.choose("moves")
            table.reviewing = True
        elif what in ("again", "stronger"):
            bot = table.stronger_bot() if what == "stronger" else None
            table.deal(players, mended=table.mended, bot=bot)
        elif what in ("changes", "mistakes"):
            table.school.ask_for(what)
