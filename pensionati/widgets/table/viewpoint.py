"""Whose eyes the table is seen through: the designer's, one seat's, or a bystander's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pensionati.drawing.figures.visible import Visible, visible_in
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry, Seen
from pensionati.engine.history.events import EVERYONE
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import Front, Tile
from pensionati.engine.state.view import View, hand_as_seen
from pensionati.words import HouseRuleError


@dataclass(frozen=True)
class Viewpoint:
    """What may be shown of a game's present. Every part of the table reads through this."""

    game: Game
    entry: Entry
    seat: str | None
    """EVERYONE for the designer; None while no seat's hand may be shown."""

    @property
    def position(self) -> Position:
        """For what is public, and for putting questions to the referee."""
        return self.entry.position

    @property
    def designer(self) -> bool:
        return self.seat == EVERYONE

    def knows(self, colour: str) -> bool:
        """Whether a player's hand and loot are seen whole."""
        return self.seat in (EVERYONE, colour) or self.position.phase == "over"

    def hand(self, colour: str) -> tuple[Tile | Front | None, ...]:
        return hand_as_seen(self.position, colour, self.seat)

    @cached_property
    def house(self) -> Visible | None:
        """What may be seen of house rules' cash, sides, piles and memories, if there can be any."""
        position = self.position
        return visible_in(self.source) if position.rules.house_rules or position.cash else None

    @property
    def ways_held_up(self) -> dict[str, tuple[str, ...]]:
        """The rest of the way of each pawn that waits for an answer, from where it stands."""
        position = self.position
        ways = {c: position.ahead(c) for c in position.players} if position.pending else {}
        return {colour: (position.pawns[colour], *way) for colour, way in ways.items() if way}

    def purse(self, colour: str) -> list[tuple[str, int]] | None:
        """What the count would give a player, item by item, if that can be known from here."""
        position, house = self.position, self.house
        if self.entry.result:
            return self.entry.result.items[colour]
        if house:
            known, position = colour in house.counted, house.position
        else:
            known = self.knows(colour) or not position.loot[colour]
        if not known or self.money_in_hand(colour) is None:
            return None
        try:
            return position.referee.purse(position, colour)
        except HouseRuleError:  # A rule may take it that the game is over.
            return None

    def money_in_hand(self, colour: str) -> int | None:
        """The money on a player's tiles, if it can be seen."""
        tiles = [tile for tile in self.hand(colour) if isinstance(tile, Tile)]
        if len(tiles) < len(self.position.hands[colour]):
            return None
        return sum(tile.money for tile in tiles)

    def seen(self, entry: Entry) -> Seen:
        return entry.seen_by(self.seat)

    @cached_property
    def losses(self) -> list[Tile]:
        """The tiles that this seat has lost since it last played in a turn of its own."""
        lost: list[Tile] = []
        entry = self.entry
        while self.seat in self.position.players and entry.parent:
            events = [event for event in self.seen(entry).events if event.kind == "lost"]
            lost[:0] = [e.tile for e in events if e.who == self.seat and isinstance(e.tile, Tile)]
            if entry.who == self.seat == entry.parent.position.turn:
                break
            entry = entry.parent
        return lost

    @cached_property
    def source(self) -> Game | View:
        """What paths may be worked out from. With no seat, the view of someone with no hand."""
        if self.seat is None:
            log = tuple(entry.seen_by(None) for entry in self.entry.line()[1:])
            return View(self.position, "", (), log, self.entry.result)
        return self.game if self.designer else self.game.view(self.seat)


class Cover:
    """Who has a shared screen: from their asking to see their hand until another must decide."""

    def __init__(self) -> None:
        self.lifted_by: str | None = None

    def seat(self, entry: Entry, people: Sequence[str]) -> str | None:
        """Whose hand may be shown at this entry. One person among bots has nobody to hide from."""
        if len(people) == 1:
            self.lifted_by = None
            return people[0]
        deciding = self.lifted_by == entry.position.to_move
        if self.lifted_by not in people or not (deciding or self.shows_loss(entry)):
            self.lifted_by = None
        return self.lifted_by

    def shows_loss(self, entry: Entry) -> bool:
        """Whether a victim keeps the screen, to see what their last decision cost them."""
        who = self.lifted_by
        if who is None or who != entry.who or entry.position.to_move in (who, ""):
            return False
        return any(event.kind == "lost" and event.who == who for event in entry.events)
