"""Beside the board: whose decision it is, their hand, and what to click next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from pensionati.drawing.pieces.sprites import held_sprite, pawn_sprite
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.move_words import capitalised, in_words, kind_name
from pensionati.engine.state.tiles import Tile, name_tile
from pensionati.widgets.core.base import PanelPart
from pensionati.widgets.core.cards import card, tile_title
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.widgets.table.answers import answers
from pensionati.widgets.table.prices import Price
from pensionati.words import Text, as_text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class HandPanel(PanelPart):
    """A subclass may override ``status``, ``hand``, ``buttons``, ``message`` and ``prompt``."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-hand-panel")
        self.table = table
        self.surface = HtmlSurface(table.guard_click(table.act), tied_to=table)
        self.children = (self.surface,)

    def refresh(self) -> None:
        table, viewpoint = self.table, self.table.viewpoint
        if result := viewpoint.entry.result:
            self.surface.show(
                self.headline(result.winners, self.who_wins(result.winners).render(table.lang)),
                tag("div.pn-result", result.sentence(table.lang), role="status"),
                self.message() if table.decision.refusal else None,
                self.after_result(),
            )
        elif table.showing_loss and viewpoint.seat:
            self._show_loss(viewpoint.seat)
        else:
            self.show_rows(self.status(), self.hand(), self.buttons(), self.message())

    def who_wins(self, winners: Sequence[str]) -> Text:
        key = ("nobody_wins", "wins", "win")[min(len(winners), 2)]
        return Text(f"hand_panel.{key}", winners=winners)

    def after_result(self) -> Content:
        """What a finished game offers next."""
        return None

    def show_rows(self, status: Markup, hand: Content, buttons: Content, message: Markup) -> None:
        play = tag("div.pn-play", tag("div.pn-hand", hand), tag("div.pn-buttons", buttons))
        asked = self.table.decision.options
        self.surface.show(status, play, message, answers(self) if asked else None)

    def headline(self, colours: Iterable[str], title: str, facts: str = "") -> Markup:
        """Some pawns with a title, and with facts at the right."""
        pawns = [self.surface.image(pawn_sprite(colour)) for colour in colours]
        return tag("div.pn-status", pawns, tag("b", title), facts and tag("span.pn-facts", facts))

    def _show_loss(self, victim: str) -> None:
        viewpoint, lang = self.table.viewpoint, self.table.lang
        kept = [card(self.surface, tile, lang) for tile in viewpoint.hand(victim)]
        lost = [card(self.surface, tile, lang, "pn-lost") for tile in viewpoint.losses]
        self.show_rows(
            self.headline([victim], self.say("loss.status", who=victim)),
            [kept, lost],
            button(self.say("loss.cover"), "cover:", "pn-main"),
            tag("div.pn-message", self._losses(), self.say("loss.then"), role="status"),
        )

    def _losses(self) -> Markup | None:
        """A bot moves on at once, and a house rule may take a tile while its owner looks away."""
        tiles = [name_tile(tile) for tile in self.table.viewpoint.losses]
        return tag("b.pn-loss", self.say("loss.told", tiles=tiles), " ") if tiles else None

    def status(self) -> Markup:
        """Whose decision it is, and how far the game has come."""
        position = self.table.viewpoint.position
        who = position.to_move
        facts = [self.say("hand_panel.round", round=position.round)]
        if position.phase == "act":
            most = position.turn_limit(who)
            facts.append(self.say("hand_panel.used", used=position.tiles_used, most=most))
        facts.append(self.say("hand_panel.bag", count=len(position.bag)))
        return self.headline([who], self.title().render(self.table.lang), " · ".join(facts))

    def title(self) -> Text:
        position = self.table.viewpoint.position
        if question := position.question:
            return question.status(position)
        return Text("hand_panel.act", who=position.to_move)

    def hand(self) -> Iterator[Markup]:
        """The tiles of the player to move, as buttons if they can be picked."""
        table = self.table
        for tile in table.viewpoint.hand(table.decision.position.to_move):
            if table.at_hand and isinstance(tile, Tile):
                yield self.tile_button(tile)
            else:
                yield card(self.surface, tile, table.lang)

    def tile_button(self, tile: Tile) -> Markup:
        decision, act = self.table.decision, f"tile:{tile.id}"
        state = "picked" if act in decision.picked else "lit" if act in decision.lit else "dim"
        price = None
        if state == "lit" and decision.position.phase == "act" and not decision.picked:
            state = "free"
        elif state == "lit":
            price = self._price(decision.price_after(act))
        lang = self.table.lang
        picture = self.surface.image(held_sprite(tile, lang), tile_title(tile, lang))
        return button([picture, price], act, f"pn-card.pn-{state}", title=self._tile_help(tile))

    def move_button(self, move: Move) -> Markup:
        decision = self.table.decision
        position, label = decision.position, decision.options.get(move)
        words = capitalised(label) if label else kind_name(position, move.kind)
        action = None if label else position.referee.actions.get(move.kind)
        icon = f"{action.icon} " if action and action.icon else ""
        price = self._price(decision.prices.of([move]))
        return button([icon, words.render(self.table.lang), price], f"move:{move}", "pn-main")

    def _price(self, price: Price | None) -> Markup | None:
        return tag("span.pn-price", price.short().render(self.table.lang)) if price else None

    def _tile_help(self, tile: Tile) -> str:
        rules, lang = self.table.game.rules, self.table.lang
        kinds = [kind for kind in rules.referee.kinds.values() if kind.action(rules) == tile.action]
        own = [as_text(kind.explain(rules)).render(lang) for kind in kinds[:1]]
        return "\n".join([tile_title(tile, lang), *own])

    def buttons(self) -> Iterator[Markup]:
        """What can be done with no tile, such as ending the turn."""
        table = self.table
        who = table.viewpoint.position.to_move
        if who in table.seats.names:
            if not table.seats.thinking:
                yield button(self.say("hand_panel.resume"), "resume:", "pn-main")
        elif not table.at_hand:
            yield button(self.say("hand_panel.reveal"), f"reveal:{who}", "pn-main")
        else:
            for move in table.decision.ready:
                if move.tiles or move not in table.decision.options:
                    yield self.move_button(move)
            if table.decision.picked:
                yield button(self.say("hand_panel.cancel"), "cancel:")
            elif table.offers_hints and table.decision.legal:
                yield button(self.say("hand_panel.hint"), "hint:")

    def prompt(self) -> Text:
        """What a person who is to move is asked to do."""
        return self.table.decision.prompt()

    def message(self) -> Markup:
        """What stands under the hand: a refusal, hints, whom play waits for, or the prompt."""
        table, lang, decision = self.table, self.table.lang, self.table.decision
        who = table.viewpoint.position.to_move
        if refusal := decision.refusal:
            return tag("div.pn-message.pn-refusal", refusal.text.render(lang), role="alert")
        if name := table.seats.names.get(who):
            key = "hand_panel.thinking" if table.seats.thinking else "hand_panel.waiting"
            said = table.seats.training_status(name) or Text(key, who=who, name=name)
            return tag("div.pn-message", self._losses(), said.render(lang))
        if not table.at_hand:
            covered = Text.join([*self._open_question(), Text("hand_panel.covered", who=who)])
            return tag("div.pn-message", covered.render(lang))
        tap = tag("div.pn-tap-again", self.say("touch.again")) if table.layers.held else None
        if decision.hints is not None:
            hints = [
                button(
                    [
                        tag("b", in_words(decision.position, move).render(lang)),
                        self._price(decision.prices.of([move])),
                        f" {reason}",
                    ],
                    f"move:{move}",
                    "pn-hint",
                    data_point="",
                    title=str(move),
                )
                for move, reason in decision.hints
            ]
            return tag("div.pn-message.pn-hints", hints or self.say("hand_panel.hint_wait"), tap)
        if tap:
            return tag("div.pn-message", tap, role="status")
        rivals = [
            button(
                [self.say("hand_panel.player", who=act[7:]), self._price(price)], act, "pn-inline"
            )
            for act in decision.lit
            if act.startswith("player:") and decision.finishing.get(act) not in decision.options
            for price in [decision.price_after(act)]
        ]
        lost = None if decision.picked else self._losses()
        prices = decision.prices.sentences(decision.begun) if decision.prices else []
        said = Text.join([*self._held_up(), self.prompt(), *prices])
        return tag("div.pn-message", lost, said.render(lang), rivals, role="status")

    def _held_up(self) -> list[Text]:
        ways = self.table.viewpoint.ways_held_up
        return [Text("answers.heading", who=who, cell=way[-1]) for who, way in ways.items()]

    def _open_question(self) -> list[Text]:
        """A house rule's question is the same for any hand. A mugging's prompt tells of a cane."""
        position = self.table.viewpoint.position
        question = position.question
        if not (question and question.answer):
            return []
        return [*self._held_up(), Text("answers.asked", question=question.prompt(position))]
