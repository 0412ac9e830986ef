"""The gallery: a table that deals a game under each shipped idea, beside that idea's code."""

from __future__ import annotations

from typing import Any

from pensionati.engine.game import Game
from pensionati.variants.ideas import IDEAS, idea, idea_source
from pensionati.widgets.core.markup import button, tag
from pensionati.widgets.table.table import Table
from pensionati.widgets.tabs import MovesTab, PathsTab, PlayersTab, RulesTab
from pensionati.widgets.tabs.base import Tab, chip

_SEED = 7
"""Every idea gets the same deal, so that only the rule differs."""


class IdeasTab(Tab):
    name = "ideas"

    def build(self) -> None:
        self.surface = self.html_surface(self._choose)
        self.children = (self.surface,)
        self._games: dict[str, Game] = {}

    def _in_force(self) -> list[str]:
        names = {rule.name for rule in self.table.game.rules.house_rules}
        return [name for name, rule in IDEAS.items() if rule.__name__ in names]

    def _choose(self, what: str, name: str) -> None:
        if what == "idea" and self._in_force() != [name]:
            # Going back to an idea finds its game as it was left.
            self._games |= dict.fromkeys(self._in_force()[:1], self.table.game)
            left = self._games.get(name)
            kept = left and [rule.name for rule in left.rules.house_rules] == [IDEAS[name].__name__]
            self.table.show(left if left and kept else Game(idea(name), seed=_SEED))

    def refresh(self) -> None:
        lang, on = self.table.lang, self._in_force()
        menu = [
            chip(rule().label().render(lang), f"idea:{name}", name in on)
            for name, rule in IDEAS.items()
        ]
        rules = {rule.name: rule for rule in self.table.game.rules.house_rules}
        shown = [
            [
                tag(
                    "div.pn-idea-about",
                    tag("p", rules[IDEAS[name].__name__].describe().render(lang)),
                    button(
                        self.say("gallery.copy"), "copy:", "pn-plain", data_copy=idea_source(name)
                    ),
                ),
                tag("pre.pn-python", idea_source(name)),
            ]
            for name in on
        ]
        self.surface.show(tag("div.pn-idea-menu", menu), *shown)


class Gallery(Table):
    """A table for trying each of the shipped ideas, with its code beside the board.

    Args:
        name: The idea to open with, as for ``idea``.
        **options: Any of a ``Table``'s, such as ``lang`` and ``bots``.

    >>> from pensionati import Gallery
    >>> gallery = Gallery("toll")
    >>> gallery.game.rules
    Rules(house_rules=[Toll(fee=10)])
    >>> gallery.close()
    """

    tab_kinds = (IdeasTab, PlayersTab, MovesTab, PathsTab, RulesTab)

    def __init__(self, name: str = "bank", **options: Any) -> None:
        super().__init__(Game(idea(name), seed=_SEED), **options)
