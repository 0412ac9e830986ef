"""Painting, typing or generating a town, with checks as it changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

import ipywidgets as ui

from pensionati.files.formats.boards import (
    format_board,
    is_plain_board,
    parse_board,
    unchecked_town,
)
from pensionati.files.tables.account import SheetAccount
from pensionati.town.board import CELL_KINDS
from pensionati.town.cells import MAX_SIDE
from pensionati.town.generator import make_town
from pensionati.town.sketch import BRUSHES, Sketch
from pensionati.variants.decks import DeckCheck, town_findings
from pensionati.widgets.core import controls
from pensionati.widgets.core.base import row, styled
from pensionati.widgets.core.controls import labelled, plain_button, stepper
from pensionati.widgets.core.file_bar import FileBar
from pensionati.widgets.core.labels import with_labels
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.editors.dealing import deal_bar, undo_button
from pensionati.widgets.editors.edited import TypedTown
from pensionati.widgets.editors.sheet_opener import SheetOpener
from pensionati.widgets.table.board_view import BoardScene
from pensionati.widgets.table.house_marks import show_marks
from pensionati.widgets.tabs.base import EditingTab, chip
from pensionati.widgets.tabs.place_brushes import PlaceBrushes
from pensionati.words import InputError, Text, warn

_SIDES = range(1, MAX_SIDE + 1)


class TownTab(EditingTab):
    name = "town"
    edits_for_a_deal = True

    def build(self) -> None:
        self.variant, self.town = self.table.variant, self.table.variant.town
        self.brush = "building"
        self.places = PlaceBrushes(self.table)
        self._plan = {"across": 3, "down": 3, "wide": 3, "tall": 3, "rim": 0}
        self._written: TypedTown | None = None
        """The town that the text stands for."""
        self._no_plan: Text | None = None
        """Why the generator's settings make no town."""
        self.tools, self.checks, self.foot = (self.new_form() for _ in range(3))
        self.text = self.watch(styled(ui.Textarea(), "pn-town-text"), self._typed)
        self.opener = SheetOpener(self.table, "board_file", self._load, lambda: self.town.value)
        self.files = FileBar(
            self.table,
            self.say("townpage.file"),
            (".txt", ".xlsx", ".ods", ".csv"),
            self._dump,
            self.opener.take_file,
            holds=lambda: self.town.value,
            is_plain=is_plain_board,
        )
        middle = row(self.text, styled(self.checks, "pn-list"), classes=["pn-town-middle"])
        foot = row(self.opener.paste, styled(self.foot, "pn-grow"), classes=["pn-foot"])
        self.hold(self.tools, middle, self.opener, self.files, foot)

    def take(self, what: str, value: str) -> bool:
        if self.places.chosen and what in ("cell", "lane"):
            sketch = self._sketch()
            if what not in self.places.takes(sketch):
                raise InputError(self.places.instruction(sketch))
            self._set(self.places.clicked(sketch, value))
        elif what == "cell":
            self._reshape(self._sketch(), lambda sketch: sketch.painted(value, self.brush))
        return super().take(what, value)

    def scene(self, scene: BoardScene) -> BoardScene:
        sketch = self.town.value.sketch
        marks = {f"cell:{cell}": "blocked" for cell in sketch.faulty_cells}
        if self.places.chosen and "lane" in self.places.takes(sketch):
            marks |= {f"lane:{cell} {way}": "lit" for cell, way in sketch.lanes}
        scene = BoardScene(sketch, marks=marks)
        show_marks(scene, self.places.places(sketch).marks, self.table.lang)
        return scene

    def _sketch(self) -> Sketch:
        """The town to paint on or resize, which would overwrite any unfinished text."""
        if self.town.value.unfinished is not None:
            raise InputError(Text("townpage.finish_text"))
        return self.town.value.sketch

    def _set(self, sketch: Sketch) -> None:
        self.town.set(TypedTown(sketch))
        self._no_plan = self._written = None

    def _reshape(self, sketch: Sketch, edit: Callable[[Sketch], Sketch]) -> None:
        self._set(self.places.reshaped(sketch, edit))

    def _act(self, what: str, value: str) -> None:
        name, _, given = value.partition("=")
        self._no_plan = None
        if what == "brush":
            self.brush, self.places.chosen = name, None
        elif what == "place":
            self.places.chosen = name
        elif what == "colour":
            self.places.colour = name
        elif what == "name":
            self.places.choose_typed(given, self.town.value.sketch)
        elif what == "size":
            sketch = self._sketch()
            size = {"width": sketch.width, "height": sketch.height} | {name: int(given)}
            self._reshape(sketch, lambda sketch: sketch.resized(**size))
        elif what == "plan":
            self._plan[name] = int(given == "True") if name == "rim" else int(given)
            self._generate()
        elif what == "generate":
            self._generate()
        elif what == "undo":
            self.town.undo()
        elif what == "players":
            self.variant.players.set(int(given))
        elif what == "start":
            self.deal()

    def _generate(self) -> None:
        across, down, wide, tall, rim = self._plan.values()
        try:
            rows = make_town(across, down, block=(wide, tall), rim=bool(rim)).rows
            self._reshape(self.town.value.sketch, lambda sketch: sketch.with_rows(rows))
        except InputError as error:  # The next click may well mend it.
            self._no_plan = with_labels(error.text)

    def _typed(self, text: str) -> None:
        if "\t" in text.strip() and "\n" in text:  # Cells, where an empty one counts.
            self._written = None
            self.opener.take_pasted(text)
            return
        # One undo takes back all the keys that led from one town to the next.
        typing = self.town.value.unfinished is not None
        self.town.set(self.town.value.typed(text), same_step=typing)
        self._no_plan, self._written = None, self.town.value

    def _dump(self, name: str) -> bytes:
        return format_board(str(self.town.value), Path(name).suffix, self.table.lang)

    def _load(self, data: bytes, name: str, account: SheetAccount) -> None:
        try:
            self._set(TypedTown.of(parse_board(data, name, account)).sketch)
        except InputError as error:
            # A town that was saved half done must open again, to be finished.
            if account.asked or (text := _half_done(data, account)) is None:
                raise
            self.town.set(self.town.value.typed(text))
            account.said.insert(0, Text("board_file.took.half_done"))
            warn(error.text)

    def draw(self) -> None:
        town, lang = self.town.value, self.table.lang
        if town != self._written:  # Never while it is being typed: that would move the cursor.
            self.text.value, self._written = str(town), town
        places = self.places.chips(town.sketch, self.tools)
        self.tools.show(self._brushes(), places, self._generator(), self._size(town.sketch))
        how = self.places.instruction(town.sketch) if self.places.chosen else None
        said = tag("div.pn-finding", tag("b", how.render(lang))) if how else None
        self.checks.show(said, controls.findings_list(self._findings(), lang))
        self.opener.refresh()
        self.foot.show(deal_bar(self.variant, lang))

    def _findings(self) -> Iterator[DeckCheck]:
        if self._no_plan:
            yield DeckCheck("fault", self._no_plan)
            return
        yield (readiness := self.variant.readiness())
        if not self.town.value.fault:
            allowed = self.variant.players.value in self.variant.rules.player_counts
            if readiness.level == "fault" and allowed:
                yield DeckCheck("doubt", Text("townpage.more_tiles"))
            yield from town_findings(self.variant.rules, self.variant.players.value)
        yield from self.places.findings(self.town.value.sketch)

    def _brushes(self) -> Markup:
        chips = []
        for brush in BRUSHES:
            label = [tag(f"i.pn-swatch.pn-swatch-{brush}"), self.say(f"townpage.brush.{brush}")]
            in_hand = brush == self.brush and not self.places.chosen
            chips.append(chip(label, f"brush:{brush}", in_hand))
        return tag("div.pn-chips", tag("span.pn-note", self.say("townpage.paint")), chips)

    def _pair(self, what: str, key: str, values: dict[str, int]) -> Markup:
        one, other = (
            stepper(f"{what}:{name}", value, self.say(f"townpage.{name}"), _SIDES)
            for name, value in values.items()
        )
        return labelled(self.say(key), one, "×", other)

    def _generator(self) -> Markup:
        plan, rim = self._plan, self.say("townpage.rim")
        return tag(
            "div.pn-bar.pn-generator",
            self._pair("plan", "townpage.blocks", {n: plan[n] for n in ("across", "down")}),
            self._pair("plan", "townpage.each", {n: plan[n] for n in ("wide", "tall")}),
            labelled(rim, controls.switch("plan:rim", bool(plan["rim"]), rim)),
            plain_button(self.say("townpage.generate"), "generate:"),
        )

    def _size(self, sketch: Sketch) -> Markup:
        size = self._pair("size", "townpage.size", {"width": sketch.width, "height": sketch.height})
        return tag("div.pn-bar", size, undo_button(self.town, self.table.lang))


def _half_done(data: bytes, account: SheetAccount) -> str | None:
    """A file's text, if it is mostly a town's characters and not far too long for one."""
    try:
        text = unchecked_town(data, SheetAccount(account.answers))
    except InputError:
        return None
    rows = (line for line in text.splitlines() if ":" not in line)  # The others name places.
    marks = "".join("".join(rows).split()).upper()
    known = sum(mark in CELL_KINDS for mark in marks)
    return text if len(text) <= 8 * MAX_SIDE**2 and 2 * known > len(marks) else None
