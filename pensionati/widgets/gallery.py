"""The gallery: a table that deals a game under each shipped idea, with that idea's code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pensionati.engine.game import Game
from pensionati.variants.ideas import IDEAS, idea, idea_source
from pensionati.widgets.core.base import styled
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.table.table import Table
from pensionati.widgets.tabs.base import chip

_SEED = 7
"""Every idea gets the same deal, so that only the rule differs."""


class Gallery(Table):
    """A table for trying each of the shipped ideas, together with its code.

    Args:
        name: The idea to open with, as for ``idea``.
        **options: Any of a ``Table``'s, such as ``lang`` and ``bots``.

    >>> from pensionati import Gallery
    >>> gallery = Gallery("toll")
    >>> gallery.game.rules
    Rules(house_rules=[Toll(fee=10)])
    >>> gallery.close()
    """

    def __init__(self, name: str = "bank", **options: Any) -> None:
        super().__init__(Game(idea(name), seed=_SEED), **options)

    def above_and_below(self) -> tuple[list[Any], list[Any]]:
        self._menu, self._code = self.html_surface(self._choose), self.html_surface(self._choose)
        return [self._menu], [styled(self._code, "pn-idea-code")]

    def redraw_steps(self) -> list[Callable[[], object]]:
        return [*super().redraw_steps(), self._show_ideas]

    def _choose(self, what: str, name: str) -> None:
        if what == "idea" and _ideas_in(self.game) != [name]:
            # Going back to an idea finds its game as it was left.
            earlier = [game for game in self.games if _ideas_in(game) == [name]]
            self.show(earlier[-1] if earlier else Game(idea(name), seed=_SEED))

    def _show_ideas(self) -> None:
        on = _ideas_in(self.game)
        titles = {name: rule().label().render(self.lang) for name, rule in IDEAS.items()}
        chips = [chip(title, f"idea:{name}", name in on) for name, title in titles.items()]
        said = [rule.describe().render(self.lang) for rule in self.game.rules.house_rules]
        self._menu.show(tag("div.pn-idea-menu", chips), tag("p.pn-idea-about", " ".join(said)))
        self._code.show(*map(self._source, on))

    def _source(self, name: str) -> Markup:
        source = idea_source(name)
        copy = button(self.say("gallery.copy"), "copy:", "pn-plain", data_copy=source)
        return tag("div", copy, tag("pre.pn-python", source))


def _ideas_in(game: Game) -> list[str]:
    names = {rule.name for rule in game.rules.house_rules}
    return [name for name, rule in IDEAS.items() if rule.__name__ in names]
