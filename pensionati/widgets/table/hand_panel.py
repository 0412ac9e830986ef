"""Beside the board: whose decision it is, their hand, and what to click next."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.drawing.pieces.sprites import held_sprite, pawn_sprite
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.tiles import Front, Tile, name_front, name_tile
from pensionati.town.cells import DIRECTIONS
from pensionati.widgets.core.base import PanelPart
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.words import Text, as_text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


def tile_title(tile: Tile | Front | None, lang: str) -> str:
    """All that is known of a tile, for a tooltip or a screen reader."""
    if isinstance(tile, Tile):
        return Text(
            "hand_panel.tile", id=tile.id, back=name_tile(tile), front=name_front(tile)
        ).render(lang)
    return name_tile(tile).render(lang)


def card(sheet: HtmlSurface, tile: Tile | Front | None, lang: str, classes: str = "") -> Markup:
    title = tile_title(tile, lang)
    return tag(f"span.pn-card.{classes}", sheet.image(held_sprite(tile), title), title=title)


class HandPanel(PanelPart):
    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-hand-panel")
        self.table = table
        self.surface = HtmlSurface(table.guard_click(table.act), tied_to=table)
        self.children = (self.surface,)

    def refresh(self) -> None:
        viewpoint = self.table.viewpoint
        if result := viewpoint.entry.result:
            pawns = [self.surface.image(pawn_sprite(colour)) for colour in result.winners]
            key = ("hand_panel.nobody_wins", "hand_panel.wins", "hand_panel.win")[
                min(len(result.winners), 2)
            ]
            self.surface.show(
                tag("div.pn-status", pawns, tag("b", self.say(key, winners=result.winners))),
                tag("div.pn-result", result.sentence(self.table.lang), role="status"),
                self._message() if self.table.refusal else None,
            )
            return
        if self.table.lingering and viewpoint.seat:
            self.surface.show(self._after_loss(viewpoint.seat))
            return
        hand = tag("div.pn-hand", self._hand())
        buttons = tag("div.pn-buttons", self._buttons())
        self.surface.show(self._status(), tag("div.pn-play", hand, buttons), self._message())

    def _after_loss(self, victim: str) -> Iterator[Markup]:
        viewpoint, lang = self.table.viewpoint, self.table.lang
        title = tag("b", self.say("loss.status", who=victim))
        yield tag("div.pn-status", self.surface.image(pawn_sprite(victim)), title)
        kept = [card(self.surface, tile, lang) for tile in viewpoint.hand(victim)]
        lost = [card(self.surface, tile, lang, "pn-lost") for tile in viewpoint.losses]
        cover = tag("div.pn-buttons", button(self.say("loss.cover"), "cover:", "pn-main"))
        yield tag("div.pn-play", tag("div.pn-hand", kept, lost), cover)
        yield tag("div.pn-message", self._losses(), self.say("loss.then"), role="status")

    def _losses(self) -> Markup | None:
        """A bot moves on at once, and a house rule may take a tile while its owner looks away."""
        tiles = [name_tile(tile) for tile in self.table.viewpoint.losses]
        return tag("b.pn-loss", self.say("loss.told", tiles=tiles), " ") if tiles else None

    def _status(self) -> Markup:
        position = self.table.viewpoint.position
        who, rules = position.to_move, position.rules
        facts = [self.say("hand_panel.round", round=position.round)]
        if position.phase == "act":
            facts.append(
                self.say("hand_panel.used", used=position.tiles_used, most=rules.tiles_per_turn)
            )
        facts.append(self.say("hand_panel.bag", count=len(position.bag)))
        return tag(
            "div.pn-status",
            self.surface.image(pawn_sprite(who)),
            tag("b", self.say(f"hand_panel.{position.phase}", who=who)),
            tag("span.pn-facts", " · ".join(facts)),
        )

    def _hand(self) -> Iterator[Markup]:
        table, lang = self.table, self.table.lang
        picker = table.picker
        lit = picker.lit if table.at_hand else []
        for tile in table.viewpoint.hand(picker.position.to_move):
            if not (table.at_hand and isinstance(tile, Tile)):
                yield card(self.surface, tile, lang)
                continue
            act = f"tile:{tile.id}"
            state = "pn-picked" if act in picker.picked else "pn-lit" if act in lit else "pn-dim"
            if state == "pn-lit" and picker.position.phase == "act" and not picker.picked:
                state = "pn-free"
            title = self._tile_help(tile)
            picture = self.surface.image(held_sprite(tile), tile_title(tile, lang))
            yield button(picture, act, f"pn-card.{state}", title=title)

    def _tile_help(self, tile: Tile) -> str:
        rules, lang = self.table.game.rules, self.table.lang
        kinds = [kind for kind in rules.referee.kinds.values() if kind.action(rules) == tile.action]
        own = [as_text(kind.explain(rules)).render(lang) for kind in kinds[:1]]
        return "\n".join([tile_title(tile, lang), *own])

    def _buttons(self) -> Iterator[Markup]:
        table = self.table
        who = table.viewpoint.position.to_move
        if who in table.seats.names:
            if not table.seats.thinking:
                yield button(self.say("hand_panel.resume"), "resume:", "pn-main")
        elif not table.at_hand:
            yield button(self.say("hand_panel.reveal"), f"reveal:{who}", "pn-main")
        else:
            for move in table.picker.ready:
                yield button(self._name(move), f"move:{move}", "pn-main")
            if table.picker.picked:
                yield button(self.say("hand_panel.cancel"), "cancel:")
            elif table.offers_hints and table.game.legal_moves():
                yield button(self.say("hand_panel.hint"), "hint:")

    def _name(self, move: Move) -> str:
        return self.say("hand_panel.kind", kind=move.kind)

    def _in_words(self, move: Move) -> str:
        """A move for someone who has never seen its notation."""
        tiles = [name_tile(self.table.game.rules.deck[id]) for id in move.tiles]
        words = [
            Text("hand_panel.direction", way=word)
            if word in DIRECTIONS
            else Text("hand_panel.player", who=word)
            for word in move.words
        ]
        key = "hand_panel.move" if tiles or words else "hand_panel.bare_move"
        return self.say(key, kind=move.kind, parts=[*tiles, *words])

    def _message(self) -> Markup:
        table, lang = self.table, self.table.lang
        who = table.viewpoint.position.to_move
        if table.refusal:
            return tag("div.pn-message.pn-refusal", table.refusal.text.render(lang), role="alert")
        if name := table.seats.names.get(who):
            key = "hand_panel.thinking" if table.seats.thinking else "hand_panel.waiting"
            return tag("div.pn-message", self._losses(), self.say(key, who=who, name=name))
        if not table.at_hand:
            return tag("div.pn-message", self.say("hand_panel.covered", who=who))
        tap = tag("div.pn-tap-again", self.say("touch.again")) if table.layers.held else None
        if table.hints is not None:
            hints = [
                button(
                    [tag("b", self._in_words(move)), " ", reason],
                    f"move:{move}",
                    "pn-hint",
                    data_point="",
                    title=str(move),
                )
                for move, reason in table.hints
            ]
            return tag("div.pn-message.pn-hints", hints or self.say("hand_panel.hint_wait"), tap)
        if tap:
            return tag("div.pn-message", tap, role="status")
        rivals = [
            button(self.say("hand_panel.player", who=act.partition(":")[2]), act, "pn-inline")
            for act in table.picker.lit
            if act.startswith("player:")
        ]
        lost = None if table.picker.picked else self._losses()
        return tag("div.pn-message", lost, table.prompt().render(lang), rivals, role="status")
