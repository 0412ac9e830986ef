"""Staging a position: click a pawn or a tile, then click where it goes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pensionati.drawing.pieces.sprites import card_sprite, pawn_sprite
from pensionati.engine.state.parts import Memory
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import Tile
from pensionati.widgets.core import controls
from pensionati.widgets.core.base import styled
from pensionati.widgets.core.cards import tile_title
from pensionati.widgets.core.controls import as_number, labelled, plain_button, stepper
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.table.board_view import BoardScene
from pensionati.widgets.tabs.base import EditingTab, chip
from pensionati.widgets.tabs.stage_parts import (
    memory_at,
    pile_keys,
    rule_rows,
    typed_memory,
    with_cell,
)
from pensionati.words import InputError, Text, quote


class StageTab(EditingTab):
    name = "stage"
    shows_hands = True

    def build(self) -> None:
        self.lifted: str | int | Memory | None = None
        """What waits to be put down: a pawn's colour, a tile's id, or a memory of a cell."""
        self._lifted_in: object = None
        self.prompt, self.pieces, self.foot = (self.new_form() for _ in range(3))
        self.hold(self.prompt, styled(self.pieces, "pn-list"), self.foot)

    @property
    def _position(self) -> Position:
        entry = self.table.game.entry
        if entry is not self._lifted_in:
            self.lifted, self._lifted_in = None, entry
        return entry.position

    def take(self, what: str, value: str) -> bool:
        if self.takes_board and (what, value) == ("key", "Escape"):
            self.lifted = None
        elif self.takes_board and what in ("cell", "player"):
            self._act(what, value)
        return super().take(what, value)

    def _act(self, what: str, value: str) -> None:
        position, stage = self._position, self.table.game.stage
        name, _, given = value.partition("=")
        if what == "cell":
            self._cell(position, name)
        elif what == "player":
            self.lifted = None if self.lifted == name else name
        elif what == "tile":
            self._tile(position, int(name))
        elif what == "give" and isinstance(self.lifted, int):
            stage(hands={name: sorted({*position.hands[name], self.lifted})})
            self.lifted = None
        elif what == "pile" and isinstance(self.lifted, int):
            stage(piles={name: sorted({*_held(position, "piles", name), self.lifted})})
            self.lifted = None
        elif what == "bag" and (owner := self._owner(position, self.lifted)):
            stage(**_exchanged(position, owner, self.lifted, None))
        elif what == "turn":
            stage(to_move=name)
        elif what == "lost":
            stage(lost={name: int(given)})
        elif what == "cash":
            stage(cash={name: as_number(given or "0")})
        elif what == "memory":
            memory = memory_at(position, name)
            stage(memory={name: typed_memory(position, memory, given, self.table.lang)})
        elif what == "point_at":
            again = isinstance(self.lifted, Memory) and self.lifted.key == name
            self.lifted = None if again else memory_at(position, name)
        elif what == "count":
            stage(**{name: as_number(given)})
        elif what == "done":
            self.table.tabs.back_to_play()

    def _cell(self, position: Position, cell: str) -> None:
        if isinstance(self.lifted, str):
            self.table.game.stage(pawns={self.lifted: cell})
            self.lifted = None
        elif isinstance(memory := self.lifted, Memory):
            self.table.game.stage(memory={memory.key: with_cell(position, memory, cell)})
            self.lifted = None
        elif cell in position.street:
            self._tile(position, position.street[cell])
        elif self.lifted is None:
            self.lifted = position.rider(cell)
        else:
            raise InputError(Text("staged.not_street", cell=quote(cell)))

    def _tile(self, position: Position, tile: int) -> None:
        """Lift a tile, or have the lifted one change places with it."""
        lifted, stage = self.lifted, self.table.game.stage
        if not isinstance(lifted, int) or lifted == tile:
            self.lifted = None if lifted == tile else tile
            return
        cells = {id: cell for cell, id in position.street.items()}
        for one, other in ((tile, lifted), (lifted, tile)):
            if one in cells:
                stage(street={cells[one]: other})
                return
        owners = self._owner(position, tile), self._owner(position, lifted)
        if owners[0] == owners[1]:
            self.lifted = tile
            return
        edits: dict[str, dict[str, list[int]]] = {}
        for owner, out, into in zip(owners, (tile, lifted), (lifted, tile), strict=True):
            for part, held in (_exchanged(position, owner, out, into) if owner else {}).items():
                edits.setdefault(part, {}).update(held)
        stage(**edits)

    @staticmethod
    def _owner(position: Position, tile: object) -> tuple[str, str] | None:
        """``hands`` or ``loot`` and whose, or ``piles`` and which."""
        for part in ("hands", "loot", "piles"):
            for key in getattr(position, part):
                if tile in _held(position, part, key):
                    return part, key
        return None

    def scene(self, scene: BoardScene) -> BoardScene:
        if self.takes_board:
            position = self._position
            scene.pawns_click = self.lifted is None
            if isinstance(self.lifted, str):
                scene.marks[f"player:{self.lifted}"] = "picked"
            for cell, id in position.street.items():
                scene.tips[f"cell:{cell}"] = tile_title(position.referee.tiles[id], self.table.lang)
                if id == self.lifted:
                    scene.marks[f"cell:{cell}"] = "picked"
        return scene

    def erase(self) -> None:
        self.lifted = None
        for form in (self.prompt, self.pieces, self.foot):
            form.show()

    def draw(self) -> None:
        position = self._position
        if isinstance(self.lifted, int):
            title = tile_title(position.referee.tiles[self.lifted], self.table.lang)
            asked = self.say("stagepage.put_tile", tile=title)
        elif isinstance(self.lifted, Memory):
            asked = self.say("stage_parts.put_memory", memory=self.lifted.title)
        else:
            asked = self.say(
                "stagepage.put_pawn" if self.lifted else "stagepage.lift", who=self.lifted
            )
        self.prompt.show(tag("div.pn-message", asked, role="status"))
        piles = [self._pile(position, pile) for pile in ("bag", "discard", "box")]
        waiting = self.lifted if isinstance(self.lifted, Memory) else None
        self.pieces.show(
            [self._player(position, colour) for colour in position.players],
            tag("div.pn-bar", [self._rule_pile(position, key) for key in pile_keys(position)]),
            rule_rows(position, self.pieces, self.table.lang, waiting),
            piles,
        )
        round, used = self.say("stagepage.round"), self.say("stagepage.used")
        rounds = range(1, position.rules.max_rounds + 1)
        most = range(max(position.turn_limit(position.turn), position.tiles_used) + 1)
        self.foot.show(
            tag(
                "div.pn-bar",
                labelled(round, controls.number("count:round", position.round, round, rounds)),
                labelled(used, stepper("count:tiles_used", position.tiles_used, used, most)),
                plain_button(self.say("stagepage.done"), "done:", main=True),
            )
        )

    def _cards(self, tiles: Iterable[Tile]) -> list[Markup]:
        titles = {tile: tile_title(tile, self.table.lang) for tile in tiles}
        return [
            button(
                self.pieces.image(card_sprite(tile, self.table.lang), title),
                f"tile:{tile.id}",
                "pn-card.pn-picked" if tile.id == self.lifted else "pn-card",
                title=title,
            )
            for tile, title in titles.items()
        ]

    def _slot(self, act: str, title: str, open: bool) -> Markup:
        return button("+", act, "pn-slot", title=title, disabled=None if open else "")

    def _player(self, position: Position, colour: str) -> Markup:
        name, mugged = self.say("hand_panel.player", who=colour), self.say("stagepage.mugged")
        pawn = self.pieces.image(pawn_sprite(colour), name, "pn-pawn")
        moving = colour == position.to_move
        turn = self.say("stagepage.moves" if moving else "stagepage.to_move")
        loot = self._cards(position.referee.tiles[id] for id in position.loot[colour])
        give = self.say("stagepage.give", who=colour)
        limits = range(position.hand_limit(colour) + position.lost[colour] + 1)
        return tag(
            f"div.pn-player.{'pn-lead' * moving}",
            button(pawn, f"player:{colour}", "pn-picked" * (self.lifted == colour), title=name),
            tag(
                "div.pn-seat-fields",
                chip(turn, f"turn:{colour}", moving),
                labelled(mugged, stepper(f"lost:{colour}", position.lost[colour], mugged, limits)),
            ),
            tag(
                "div.pn-pile",
                self._cards(position.hand(colour)),
                self._slot(f"give:{colour}", give, isinstance(self.lifted, int)),
                [tag("span.pn-note", self.say("purse.loot")), loot] if loot else None,
            ),
            data_colour=colour,
        )

    def _rule_pile(self, position: Position, key: str) -> Markup:
        title, ids = position.referee.title(key), _held(position, "piles", key)
        add = self.say("stage_parts.to_pile", pile=title)
        slot = self._slot(f"pile:{key}", add, isinstance(self.lifted, int))
        cards = self._cards(position.referee.tiles[id] for id in ids)
        heading = tag("div.pn-note", title.render(self.table.lang))
        return tag("div", heading, tag("div.pn-pile", cards, slot), data_pile=key)

    def _pile(self, position: Position, pile: str) -> Markup | None:
        tiles = [position.referee.tiles[id] for id in getattr(position, pile)]
        if not tiles and pile != "bag":
            return None
        # Tiles that look alike are as good as each other, and a deck may have thousands.
        alike = {(t.action, t.steps or 0, t.money, t.colour or "", t.vehicle): t for t in tiles}
        held = bool(self._owner(position, self.lifted))
        slot = self._slot("bag:", self.say("stagepage.to_bag"), held) if pile == "bag" else None
        heading = tag("div.pn-note", self.say(f"stagepage.{pile}", count=len(tiles)))
        cards = self._cards(alike[key] for key in sorted(alike))
        return tag("div", heading, tag("div.pn-pile", slot, cards))


def _held(position: Position, part: str, key: str) -> tuple[int, ...]:
    if part != "piles":
        return tuple(getattr(position, part)[key])
    return tuple(position.piles[key].value) if key in position.piles else ()


def _exchanged(
    position: Position, owner: tuple[str, str], out: object, into: int | None
) -> dict[str, Any]:
    """The edit that takes a tile from a hand, loot or a pile, and perhaps puts another there."""
    part, key = owner
    kept = [id for id in _held(position, part, key) if id != out]
    return {part: {key: kept if into is None else [*kept, into]}}
