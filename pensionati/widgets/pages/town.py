"""Painting, typing or generating a town, with checks as it changes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import ipywidgets as ui

from pensionati.files.boards import parse_board
from pensionati.files.encodings import decode
from pensionati.town.cells import MAX_SIDE
from pensionati.town.generator import make_town
from pensionati.town.sketch import BRUSHES, Sketch
from pensionati.variants.decks import Finding, town_findings
from pensionati.widgets import controls
from pensionati.widgets.base import row, styled
from pensionati.widgets.bench import bench_of
from pensionati.widgets.board_view import Scene
from pensionati.widgets.controls import Form, labelled, plain_button, stepper
from pensionati.widgets.file_bar import FileBar
from pensionati.widgets.markup import Markup, button, tag
from pensionati.widgets.pages.workshop import WorkshopPage
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.widgets.table import Table

_SIDES = range(1, MAX_SIDE + 1)


class TownPage(WorkshopPage):
    name = "town"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.bench = bench_of(table)
        self.brush = "building"
        self._plan = {"across": 3, "down": 3, "wide": 3, "tall": 3, "rim": 0}
        self._written: Sketch | None = None
        """The sketch that the text stands for."""
        self._unread: Text | None = None
        """Why the text, or the generator's settings, make no town at all."""
        self.tools, self.checks, self.foot = (Form(table.heed(self._act)) for _ in range(3))
        self.text = self.watch(styled(ui.Textarea(), "pn-town-text"), self._typed)
        self.files = FileBar(table, self.say("townpage.file"), (".txt",), self._dump, self._load)
        middle = row(self.text, styled(self.checks, "pn-list"), classes=["pn-town-middle"])
        self.hold(self.tools, middle, self.files, self.foot)

    def take(self, what: str, value: str) -> bool:
        if what == "cell":
            self._set(self.bench.town.value.painted(value, self.brush))
        return super().take(what, value)

    def scene(self, scene: Scene) -> Scene:
        sketch = self.bench.town.value
        return Scene(sketch, marks={f"cell:{cell}": "blocked" for cell in sketch.faulty_cells})

    def _set(self, sketch: Sketch) -> None:
        self.bench.town.set(sketch)
        self._unread = self._written = None

    def _act(self, what: str, value: str) -> None:
        name, _, given = value.partition("=")
        sketch = self.bench.town.value
        if what == "brush":
            self.brush = name
        elif what == "size":
            size = {"width": sketch.width, "height": sketch.height} | {name: int(given)}
            self._set(sketch.resized(**size))
        elif what == "plan":
            self._plan[name] = int(given == "True") if name == "rim" else int(given)
            self._generate()
        elif what == "generate":
            self._generate()
        elif what == "undo":
            self.bench.town.undo()
            self._unread = self._written = None
        elif what == "players":
            self.bench.players.set(int(given))
        elif what == "start":
            self.bench.start(self.table)

    def _generate(self) -> None:
        across, down, wide, tall, rim = self._plan.values()
        try:
            self._set(Sketch(make_town(across, down, block=(wide, tall), rim=bool(rim)).rows))
        except InputError as error:  # The next click may well mend it.
            self._unread = error.text

    def _typed(self, text: str) -> None:
        try:
            self._set(Sketch(Sketch.parse(text).rows))
        except InputError as error:
            self._unread = error.text
        self._written = self.bench.town.value

    def _dump(self, name: str) -> bytes:
        return f"{self.bench.town.value}\n".encode()

    def _load(self, data: bytes, name: str) -> None:
        try:
            self._set(Sketch(parse_board(data, name).rows))
        except InputError as error:
            # A town that was saved half done must open again, to be finished.
            try:
                self._set(Sketch(Sketch.parse(decode(data)).rows))
            except InputError:
                raise error from None

    def draw(self) -> None:
        sketch, lang = self.bench.town.value, self.table.lang
        if sketch != self._written:  # Never while it is being typed: that would move the cursor.
            self.text.value, self._written = str(sketch), sketch
        self.tools.show(self._brushes(), self._generator(), self._size(sketch))
        self.checks.show(controls.findings_list(self._findings(), lang))
        self.foot.show(self.bench.start_bar(lang, ready=not self._unread))

    def _findings(self) -> Iterator[Finding]:
        if self._unread:
            yield Finding("fault", self._unread)
            return
        yield (readiness := self.bench.readiness())
        if not self.bench.town.value.fault:
            if readiness.level == "fault":
                yield Finding("doubt", Text("townpage.more_tiles"))
            yield from town_findings(self.bench.rules)

    def _brushes(self) -> Markup:
        chips = [
            button(
                [tag(f"i.pn-swatch.pn-swatch-{brush}"), self.say(f"townpage.brush.{brush}")],
                f"brush:{brush}",
                "pn-chip",
                aria_pressed=str(brush == self.brush).lower(),
            )
            for brush in BRUSHES
        ]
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
        undo = plain_button(self.say("bench.undo"), "undo:", enabled=self.bench.town.touched)
        return tag("div.pn-bar", size, undo)
