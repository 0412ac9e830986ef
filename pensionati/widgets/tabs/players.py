"""Everyone's hand, money and hand limit, and what house rules keep; at the end, the count."""

from __future__ import annotations

from collections.abc import Iterator

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.widgets.core.cards import card
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.table.viewpoint import Viewpoint
from pensionati.widgets.tabs.base import Tab
from pensionati.words import Text

_Purse = list[tuple[str, int]] | None

_FEW = 3
"""A longer pile that is face down shows as one tile and a number."""


class PlayersTab(Tab):
    name = "players"

    def build(self) -> None:
        self.surface = self.html_surface()
        self.children = (self.surface,)
        self._shown: object = None

    def erase(self) -> None:
        self.surface.show()
        self._shown = None

    def refresh(self) -> None:
        viewpoint = self.table.viewpoint
        position = viewpoint.position
        if self._shown == (state := (viewpoint, [*map(self.table.who_plays, position.players)])):
            return
        rows = [self._row(viewpoint, colour) for colour in position.players]
        piles = [
            self.say(f"players.{pile}", count=len(tiles))
            for pile, tiles in (("discard", position.discard), ("box", position.box))
            if tiles
        ]
        shared = [*self._piles(viewpoint, None)]
        many = "pn-many" if len(rows) + bool(shared) > 4 else ""
        shared += self._shared_notes(viewpoint)
        self.surface.show(
            tag(f"div.pn-players.{many}", tag("div.pn-shared", shared) if shared else None, rows),
            tag("div.pn-note", " · ".join(piles)),
        )
        self._shown = state

    def _piles(self, viewpoint: Viewpoint, colour: str | None) -> Iterator[Markup]:
        lang = self.table.lang
        for title, tiles in viewpoint.house.piles_of(colour) if viewpoint.house else ():
            name = title.render(lang)
            if len(tiles) > _FEW and not any(tiles):
                name, tiles = self.say("players.pile", pile=title, count=len(tiles)), [None]
            cards = [card(self.surface, tile, lang) for tile in tiles]
            yield tag("div.pn-house-pile", tag("span.pn-note", name), tag("div.pn-cards", cards))

    def _shared_notes(self, viewpoint: Viewpoint) -> list[Markup]:
        position = viewpoint.position
        notes = viewpoint.house.details(None, self.table.lang) if viewpoint.house else []
        shown = [tag("span.pn-detail", note) for note in notes]
        if position.turns:
            shown.append(tag("span.pn-note", self.say("players.turns", turns=position.turns)))
        return shown

    def _row(self, viewpoint: Viewpoint, colour: str) -> Markup:
        position, result = viewpoint.position, viewpoint.entry.result
        purse = viewpoint.purse(colour)
        name = [tag("b", self.say("hand_panel.player", who=colour))]
        if purse is not None:
            money = sum(amount for _, amount in purse)
            name.append(tag("span.pn-money", self.say("players.money", money=money)))
        facts = tag("div.pn-facts", " · ".join(self._facts(viewpoint, colour, purse)))
        details = [tag("span.pn-detail", it) for it in self._details(viewpoint, colour, purse)]
        cards = [card(self.surface, tile, self.table.lang) for tile in viewpoint.hand(colour)]
        stands_out = colour in result.winners if result else colour == position.to_move
        return tag(
            f"div.pn-player.{'pn-lead' * stands_out}.{'pn-mine' * (colour == viewpoint.seat)}",
            self.surface.image(pawn_sprite(colour), classes="pn-pawn"),
            tag("div.pn-who", tag("div", name), facts),
            self._piles(viewpoint, colour),
            tag("div.pn-cards", cards),
            tag("div.pn-details", details) if details else None,
            data_colour=colour,
        )

    def _facts(self, viewpoint: Viewpoint, colour: str, purse: _Purse) -> Iterator[str]:
        position, result = viewpoint.position, viewpoint.entry.result
        if player := self.table.who_plays(colour):
            yield player
        if colour in position.arrivals:
            place = position.arrivals.index(colour) + 1
            yield self.say(
                "players.arrived" if place == 1 else "players.arrived_later", place=place
            )
        if not result:
            yield from self._state(viewpoint, colour, purse)
        if not viewpoint.house:
            yield from self._items(viewpoint, colour, purse)

    def _details(self, viewpoint: Viewpoint, colour: str, purse: _Purse) -> Iterator[str]:
        """What house rules add, which may be too much for the room beside a hand."""
        result = viewpoint.entry.result
        if viewpoint.house:
            yield from self._items(viewpoint, colour, purse)
            yield from viewpoint.house.details(colour, self.table.lang)
        if result and (allies := viewpoint.position.allies(colour)):
            yield self.say("players.pooled", money=sum(result.money[c] for c in (colour, *allies)))

    def _items(self, viewpoint: Viewpoint, colour: str, purse: _Purse) -> Iterator[str]:
        """The parts of a player's money. Cash is told with the rest of what house rules keep."""
        if purse is None:
            if (in_hand := viewpoint.money_in_hand(colour)) is not None:
                yield self.say("players.item", item="hand", money=in_hand)
                yield self.say("players.sum_later" if viewpoint.designer else "players.sum_hidden")
            return
        rules = viewpoint.position.rules.house_rules
        titles: dict[str, Text | str] = {rule.name: rule.label() for rule in rules}
        for item, money in purse if len(purse) > 1 else ():
            if item != "cash":
                yield self.say("players.item", item=titles.get(item, item), money=money)

    def _state(self, viewpoint: Viewpoint, colour: str, purse: _Purse) -> Iterator[str]:
        position = viewpoint.position
        yield self.say("players.limit", limit=position.hand_limit(colour))
        if position.lost[colour]:
            yield self.say("players.mugged", count=position.lost[colour])
        if purse is None and (loot := position.loot[colour]):
            worth = sum(position.rules.deck[id].money for id in loot)
            key = "players.loot" if viewpoint.knows(colour) else "players.loot_unseen"
            yield self.say(key, money=worth, count=len(loot))
