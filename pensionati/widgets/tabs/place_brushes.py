"""The Town tab's brushes for named places: those that the rules declare, and the town's own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.engine.rules.places import PlaceTable
from pensionati.engine.state.parts import Place, parts_of
from pensionati.engine.state.tiles import COLOURS
from pensionati.town.places import Spots, place_name
from pensionati.town.sketch import Sketch
from pensionati.variants.decks import DeckCheck
from pensionati.widgets.core.markup import Markup, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.widgets.tabs.base import chip
from pensionati.words import InputError, Text, warn

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

ERASER = "-"
"""In place of a name, which it cannot be."""


class PlaceBrushes:
    """A town names a rule's place only once it is somewhere other than where the rule has it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.chosen: str | None = None
        """A place's name, ERASER, or None while the ground is being painted."""
        self.colour = COLOURS[0]

    def places(self, sketch: Sketch) -> PlaceTable:
        parts = (part for rule in self._table.variant.rules.house_rules for part in parts_of(rule))
        return PlaceTable(sketch, (part for part in parts if isinstance(part, Place)))

    def _by_name(self, sketch: Sketch) -> dict[str, Place]:
        places = {place.name.lower(): place for place in reversed(self.places(sketch).all)}
        if self.chosen and self.chosen != ERASER:
            places = {self.chosen: Place(name=self.chosen)} | places
        return dict(sorted(places.items()))

    def choose_typed(self, typed: str, sketch: Sketch) -> None:
        """Take up the brush of a new name, or of the place that has this name or label."""
        if typed.strip():
            titles = {
                x.title.render(self._table.lang).lower(): n
                for n, x in self._by_name(sketch).items()
            }
            self.chosen = titles.get(typed.strip().lower()) or place_name(typed)

    def takes(self, sketch: Sketch) -> set[str]:
        """What the chosen brush marks: ``cell``, ``lane`` or both, as the rule's own spots are."""
        place = self._by_name(sketch).get(self.chosen or "")
        usual = {"lane" if " " in spot else "cell" for spot in (place.at if place else ())}
        return usual or {"cell", "lane"}

    # Edits

    def _all_named(self, sketch: Sketch) -> Sketch:
        places = self.places(sketch)
        return Sketch(sketch.rows, {it.name.lower(): places.spots(it) for it in places.all})

    def _fewest_named(self, sketch: Sketch, before: Sketch) -> Sketch:
        """Without the names that would say nothing, unless the town had them so before."""
        usual = self.places(Sketch(sketch.rows))
        kept = {
            name: spots
            for name, spots in sketch.places.items()
            if spots != usual.spots(name) or spots == before.places.get(name)
        }
        return Sketch(sketch.rows, kept)

    def reshaped(self, sketch: Sketch, edit: Callable[[Sketch], Sketch]) -> Sketch:
        """The town after an edit of its ground, with a warning of any mark that this loses."""
        before = self._all_named(sketch)
        after, places = edit(before), self._by_name(sketch)
        if lost := before.lost_in(after):
            told = [Text("place_brush.at", place=places[x].title, spots=lost[x]) for x in lost]
            shifted = [
                Text("place_brush.shifted", place=places[name].title)
                for name in lost
                if places[name].by_colour and lost[name] != before.places[name][-len(lost[name]) :]
            ]
            warn(Text.join([Text("place_brush.lost", lost=told), *shifted]))
        return self._fewest_named(after, sketch)

    def clicked(self, sketch: Sketch, spot: str) -> Sketch:
        """The town after a click on a cell or a lane with the chosen brush."""
        assert self.chosen
        places, named = self._by_name(sketch), self._all_named(sketch).places
        spots = named.get(self.chosen, ())
        if self.chosen == ERASER:
            named = _erased(sketch, named, places, spot)
        elif places[self.chosen].by_colour:
            named[self.chosen] = _moved(places[self.chosen][self.colour], spots, spot)
        else:
            named[self.chosen] = _without(spots, {spot}) if spot in spots else (*spots, spot)
        return self._fewest_named(Sketch(sketch.rows, named), sketch)

    # What the tab shows

    def chips(self, sketch: Sketch, surface: HtmlSurface) -> Markup:
        say, places = self._table.say, self._by_name(sketch)
        chips = []
        for name, place in places.items():
            icon = tag("i.pn-place-icon", place.icon) if place.icon else None
            label = [icon, place.title.render(self._table.lang)]
            chips.append(chip(label, f"place:{name}", name == self.chosen))
            for colour in COLOURS if place.by_colour and name == self.chosen else ():
                title = place[colour].title.render(self._table.lang)
                pawn = surface.image(pawn_sprite(colour), title)
                chips.append(chip(pawn, f"colour:{colour}", colour == self.colour, title=title))
        if places:
            chips.append(chip(say("place_brush.erase"), f"place:{ERASER}", self.chosen == ERASER))
        new = say("place_brush.new")
        field = tag(
            "input.pn-typed", type="text", data_set="name:", placeholder=new, aria_label=new
        )
        heading = tag("span.pn-note", say("place_brush.places"))
        return tag("div.pn-chips.pn-place-brushes", heading, chips, field)

    def instruction(self, sketch: Sketch) -> Text:
        if not self.chosen or self.chosen == ERASER:
            return Text("place_brush.how_erase")
        place = self._by_name(sketch)[self.chosen]
        if place.by_colour:
            return Text("place_brush.how_colour", place=place[self.colour].title)
        return Text(f"place_brush.how_{'_or_'.join(sorted(self.takes(sketch)))}", place=place.title)

    def findings(self, sketch: Sketch) -> Iterator[DeckCheck]:
        for mark in self.places(sketch).marks:
            if sketch.kind(mark.spot) == "building":
                said = Text("place_brush.built_on", place=mark.label, cell=mark.spot)
                yield DeckCheck("doubt", said)


def _without(spots: Spots, gone: set[str]) -> Spots:
    return tuple(spot for spot in spots if spot not in gone)


def _moved(place: Place, spots: Spots, to: str) -> Spots:
    """The spots of all the colours, after one has moved. It changes places with any other there."""
    at = COLOURS.index(str(place.colour))
    if at < len(spots):
        return tuple({spots[at]: to, to: spots[at]}.get(spot, spot) for spot in spots)
    if at > len(spots):
        raise InputError(Text("place_brush.in_order", place=place[COLOURS[len(spots)]].title))
    if to in spots:
        raise InputError(_keeps_one(place, spots, to))
    return (*spots, to)


def _erased(
    sketch: Sketch, named: dict[str, Spots], places: dict[str, Place], spot: str
) -> dict[str, Spots]:
    """Without the marks on a spot, or if it has none, those of the lanes through it."""
    marked = {it for spots in named.values() for it in spots}
    gone = marked & {spot} or {lane for lane in marked if spot in sketch.lane(lane)}
    # The colours' spots are told apart by their order, so none can be taken from among them.
    kept = {name: spots for name, spots in named.items() if places[name].by_colour}
    erased = {name: _without(spots, gone) for name, spots in named.items()} | kept
    for name, spots in kept.items():
        if erased == named and spot in spots:
            raise InputError(_keeps_one(places[name], spots, spot))
    return erased


def _keeps_one(place: Place, spots: Spots, spot: str) -> Text:
    owner = dict(zip(spots, COLOURS, strict=False)).get(spot)
    return Text("place_brush.keeps_one", place=(place[owner] if owner else place).title, spot=spot)
