"""A deck's tiles, a row for each colour beside its sums, and the fields that edit one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pensionati.drawing.figures.deck import action_svg
from pensionati.drawing.pieces.sprites import card_sprite, front_sprite, sprite_svg
from pensionati.engine.state.tiles import (
    ACTIONS,
    COLOURS,
    MAX_MONEY,
    MAX_STEPS,
    VEHICLES,
    Deck,
    Tile,
)
from pensionati.files.formats.decks import format_deck, is_plain_deck, read_deck_in
from pensionati.files.house_rules import KnownRules, Supplied
from pensionati.files.tables.account import SheetAccount
from pensionati.variants import decks
from pensionati.widgets.core import controls
from pensionati.widgets.core.base import Panel, PanelPart, row, styled
from pensionati.widgets.core.cards import tile_title
from pensionati.widgets.core.controls import Form, as_number, labelled, plain_button
from pensionati.widgets.core.file_bar import FileBar
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.editors.dealing import deal_bar, players_stepper, undo_button
from pensionati.widgets.editors.edited import EditedRules
from pensionati.widgets.editors.sheet_opener import SheetOpener

_ROW = 26
"""Tiles of one colour shown at a time: a deck may have thousands."""
_NOTES = 600
"""Characters of a tile's notes that are shown."""


class DeckForm(PanelPart):
    """``start`` deals a game with the deck, where there is a table to deal it on."""

    def __init__(
        self,
        panel: Panel,
        edited: EditedRules,
        house_rules: Callable[[], Supplied],
        start: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(panel, "pn-deck")
        self.edited, self._house_rules, self._start = edited, house_rules, start
        self._picked: list[int] = []
        self._every_colour = False
        self._first: dict[str, int] = {}
        self.fields, self.tiles, self.checks, self.foot = (
            Form(panel.guard_click(self._act)) for _ in range(4)
        )
        name = self.say("deckeditor.file")
        self.opener = SheetOpener(panel, "deck_file", self._load, self._holds)
        kinds, load = (".xlsx", ".ods", ".csv"), self.opener.take_file
        self.files = FileBar(
            panel, name, kinds, self._dump, load, holds=self._holds, is_plain=is_plain_deck
        )
        self.children = (
            self.fields,
            styled(self.tiles, "pn-list"),
            self.checks,
            self.opener,
            row(self.files, self.opener.paste, self.foot, classes=["pn-foot"]),
        )

    @property
    def picked(self) -> list[Tile]:
        deck = self.edited.deck.value
        return [deck[id] for id in self._picked if id in deck]

    def _act(self, what: str, value: str) -> None:
        name, _, typed = value.partition("=")
        edited, picked = self.edited.deck, self.picked
        deck = edited.value
        if what == "tile":
            self._pick(deck[int(name)])
        elif what == "every":
            self._every_colour = typed == "True"
            if picked:
                self._pick(picked[0])
        elif what == "field":
            new = as_number(typed) if name in ("steps", "money") else typed or None
            edited.set(decks.changed(deck, picked[:1] if name == "colour" else picked, name, new))
        elif what == "copy":
            edited.set(decks.with_copies(deck, picked))
            self._picked = [tile.id for tile in edited.value.tiles[len(deck) :]]
            self._first = {}
        elif what == "remove":
            edited.set(decks.without(deck, picked))
            self._picked = []
        elif what == "more":
            self._first[name] = int(typed)
        elif what == "undo":
            edited.undo()
        elif what == "players":
            self.edited.players.set(int(typed))
        elif what == "start" and self._start:
            self._start()

    def _pick(self, tile: Tile) -> None:
        tiles = decks.same_back(self.edited.deck.value, tile) if self._every_colour else [tile]
        self._picked = [one.id for one in tiles]

    def _dump(self, name: str) -> bytes:
        return format_deck(self.edited.deck.value, Path(name).suffix, self.panel.lang)

    def _holds(self) -> Deck:
        return self.edited.deck.value

    def _load(self, data: bytes, name: str, account: SheetAccount) -> None:
        # A served page's file must not name pictures among the host's files.
        folder = None if self.panel.visit else Path(name).parent
        self.edited.deck.set(read_deck_in(folder, data, name, self._house_rules(), account))
        self._picked, self._first = [], {}

    def refresh(self) -> None:
        edited, lang = self.edited, self.panel.lang
        undo = undo_button(edited.deck, lang)
        self.fields.show(tag("div.pn-bar.pn-tile-fields", self._fields(), undo), self._notes())
        self.opener.refresh()
        self.tiles.show(self._table(edited.deck.value))
        findings = [edited.readiness(), *decks.deck_findings(edited.rules, edited.players.value)]
        self.checks.show(controls.findings_list(findings, lang))
        self.foot.show((deal_bar if self._start else players_stepper)(edited, lang))

    def _fields(self) -> Iterator[Markup]:
        if not self.picked:
            yield tag("span.pn-grow", self.say("deckeditor.pick"))
            return
        tile, deck = self.picked[0], self.edited.deck.value
        known, referee = KnownRules(self._house_rules()), self.edited.rules.referee
        faces = known.faces(referee.rules.house_rules)
        # An action may be declared only to name a kind of move that takes no tile.
        idle = {name for name, kind in referee.kinds.items() if not kind.action(referee.rules)}
        actions = (*ACTIONS, *known.actions(), *(x for x in referee.actions if x not in idle))
        yield tag("b", f"#{tile.id}")
        for field, names, words in (
            ("vehicle", (*faces.vehicles, *(t.vehicle for t in deck)), referee.vehicles),
            ("colour", (*COLOURS, ""), {}),
            ("action", (*actions, *(t.action for t in deck)), referee.actions),
        ):
            choices = [
                (name, self.say(f"deckeditor.a_{field}", name=words.get(name, name) or None))
                for name in dict.fromkeys(names)
            ]
            label = self.say(f"deckeditor.{field}")
            yield controls.menu(f"field:{field}", choices, getattr(tile, field) or "", label)
        if tile.steps:
            label, steps = self.say("deckeditor.steps"), range(1, MAX_STEPS + 1)
            yield labelled(label, controls.stepper("field:steps", tile.steps, label, steps))
        label = self.say("deckeditor.money")
        yield labelled("€", controls.number("field:money", tile.money, label, range(MAX_MONEY + 1)))
        label = self.say("deckeditor.every")
        yield tag(
            "span.pn-grow", labelled(label, controls.switch("every:", self._every_colour, label))
        )
        yield plain_button(self.say("deckeditor.copy"), "copy:")
        yield plain_button(self.say("deckeditor.remove"), "remove:")

    def _notes(self) -> Markup | None:
        """The picked tile's cells in the designer's own columns."""
        notes = [it for tile in self.picked[:1] for it in tile.notes if it[1] is not None]
        words = " · ".join(f"{title}: {cell}" for title, cell in notes)[:_NOTES]
        return tag("div.pn-note.pn-tile-notes", words, title=words) if words else None

    def _table(self, deck: Deck) -> Markup:
        whole, referee, lang = decks.tally(deck), self.edited.rules.referee, self.panel.lang
        actions = [referee.actions.get(x, x) for x in dict.fromkeys((*ACTIONS, *whole.actions))]
        vehicles = dict.fromkeys((*VEHICLES, *referee.vehicles.values(), *whole.vehicles))

        def sums(tally: decks.Tally) -> Iterator[Markup]:
            groups = (
                [tally.tiles, self.say("players.money", money=tally.money), tally.steps],
                [tally.actions[action] for action in actions],
                [tally.vehicles[vehicle] for vehicle in vehicles],
            )
            for group in groups:
                yield from _cells("td", [str(count or "·") for count in group])

        def icon(picture: str, key: str, name: str) -> Markup:
            title = self.say(key, name=name)
            return tag("span", self.tiles.image(picture, title), title=title)

        names = [self.say(f"deckeditor.{name}") for name in ("tiles", "money", "steps")]
        groups = tag(
            "tr",
            tag("th", rowspan="2"),
            _cells("th", names, rowspan="2"),
            _cells("th", [self.say("deckeditor.actions")], colspan=str(len(actions))),
            _cells("th", [self.say("deckeditor.vehicles")], colspan=str(len(vehicles))),
        )
        fronts = {vehicle: sprite_svg(front_sprite(vehicle, None)) for vehicle in vehicles}
        icons = tag(
            "tr",
            _cells("th", [icon(action_svg(a, lang), "deckeditor.a_action", a) for a in actions]),
            _cells("th", [icon(svg, "deckeditor.a_vehicle", v) for v, svg in fronts.items()]),
        )
        rows = [
            tag(
                "tr",
                self._cards(str(colour), [referee.tiles[it.id] for it in tiles]),
                sums(decks.tally(tiles)),
                data_colour=colour,
            )
            for colour, tiles in decks.by_colour(deck).items()
        ]
        total = tag("tr.pn-total", tag("td", self.say("deckeditor.whole")), sums(whole))
        return tag("table.pn-tally", groups, icons, rows, total)

    def _cards(self, pile: str, tiles: list[Tile]) -> Markup:
        picked = [at for at, tile in enumerate(tiles) if tile.id in self._picked] or [0]
        first = self._first.setdefault(pile, picked[0] // _ROW * _ROW)
        first = first if first < len(tiles) else 0
        cards = []
        for tile in tiles[first : first + _ROW]:
            title = tile_title(tile, self.panel.lang)
            state = "pn-card.pn-picked" if tile.id in self._picked else "pn-card"
            picture = self.tiles.image(card_sprite(tile, self.panel.lang), title)
            cards.append(button(picture, f"tile:{tile.id}", state, title=title))
        if len(tiles) > _ROW:
            last = min(first + _ROW, len(tiles))
            label = self.say("deckeditor.more", first=first + 1, last=last, count=len(tiles))
            cards.append(plain_button(label, f"more:{pile}={last % len(tiles)}"))
        return tag("td", tag("div.pn-pile", cards))


def _cells(name: str, contents: Sequence[Content], **attributes: str) -> Iterator[Markup]:
    """A group of a table's cells, with a rule before the first."""
    for at, content in enumerate(contents):
        yield tag(name if at else f"{name}.pn-ruled", content, **attributes)
