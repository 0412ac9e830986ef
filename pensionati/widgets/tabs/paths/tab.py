"""Switches for the path layers, with the legend of those that are on, and the replay's buttons."""

from __future__ import annotations

from collections.abc import Iterator

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.table.layers import SWITCHES
from pensionati.widgets.tabs.base import Tab, chip
from pensionati.widgets.tabs.paths.replay_bar import ReplayBar


class LayersTab(Tab):
    """Without the replay, which takes long to make: for a table that shares its server."""

    name = "paths"

    def build(self) -> None:
        self.surface = self.html_surface(self._act)
        self.children = (self.surface,)

    def _act(self, what: str, value: str) -> None:
        layers = self.table.layers
        if what == "layer":
            layers.toggle(value)
        elif what == "colour":
            layers.colour = value or None
        elif what == "target":
            layers.target = None

    def erase(self) -> None:
        self.surface.show()

    def refresh(self) -> None:
        layers = self.table.layers
        switches = [self._switch(name, name in layers.on) for name in SWITCHES]
        self.surface.show(tag("div.pn-chips.pn-layers", switches), self._whose(), self._legends())

    def _switch(self, name: str, on: bool) -> Markup:
        key = "pathspage.preview_" if name == "preview" else f"layer.{name}."
        return chip(self.say(f"{key}label"), f"layer:{name}", on, title=self.say(f"{key}help"))

    def _whose(self) -> Markup | None:
        layers, players = self.table.layers, self.table.game.players
        if layers.on.isdisjoint(("crossings", "route", "danger", "bot")):
            return None
        chips = [chip(self.say("pathspage.mover"), "colour:", layers.colour not in players)]
        for colour in players:
            name = self.say("hand_panel.player", who=colour)
            pawn = self.surface.image(pawn_sprite(colour), name)
            chips.append(chip(pawn, f"colour:{colour}", layers.colour == colour, title=name))
        if layers.target and "route" in layers.on:
            label = self.say("pathspage.target", cell=layers.target)
            chips.append(chip(label, "target:", True, title=self.say("pathspage.home_again")))
        return tag("div.pn-chips", tag("span.pn-note", self.say("pathspage.whose")), chips)

    def _legends(self) -> Iterator[Markup]:
        layers = self.table.layers
        if not layers.on:
            yield tag("div.pn-note", self.say("pathspage.none"))
        for name in ("pointed", *SWITCHES):
            if layer := layers.shown.get(name):
                keys = [tag("span", self.surface.image(svg), label) for svg, label in layer.legend]
                clicks = name in ("reach", "route") and layer.tips
                how = tag("span.pn-note", " ", self.say(f"paths.tab.{name}")) if clicks else None
                yield tag("div.pn-legend", tag("div", layer.summary, how), tag("div.pn-keys", keys))
            elif name in layers.on and "pointed" not in layers.shown:
                yield tag("div.pn-legend.pn-note", self.say(f"pathspage.{name}_idle"))


class PathsTab(LayersTab):
    def build(self) -> None:
        super().build()
        self.exports = ReplayBar(self.table)
        self.children += (self.exports,)

    def refresh(self) -> None:
        super().refresh()
        self.exports.refresh()
