"""A game as one HTML file, which steps through it with no Python and no network."""

import html
import json
from collections.abc import Iterable
from functools import partial
from importlib.resources import files
from itertools import count
from string import Template
from typing import Any

from pensionati.drawing.board.placement import pieces
from pensionati.drawing.board.town import extent, town_svg
from pensionati.drawing.figures.side_panel import Visible, headline, money_of, visible_in
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.drawing.overlays.trails import (
    muggings_art,
    stops_art,
    tracks,
    trail_art,
    trails_layer,
)
from pensionati.drawing.pieces.sprites import Sprite, held_sprite, pawn_sprite, sprite_svg
from pensionati.drawing.primitives.shapes import add_art
from pensionati.drawing.primitives.style import paint_of
from pensionati.engine.game import Game
from pensionati.engine.history.events import Event
from pensionati.files.disk import AnyPath, as_path, write_atomic
from pensionati.paths.journeys import Mugging, legs, muggings
from pensionati.publish.frames import Frames
from pensionati.town.cells import cell_pos
from pensionati.words import check_lang, say

MAX_ENTRIES = 5000
_WORDS = ("title", "first", "back", "play", "pause", "forward", "last", "timeline", "keys")


def write_html(
    game: Game,
    path: AnyPath,
    *,
    seat: str | None = None,
    first: int = 0,
    last: int | None = None,
    lang: str = "en",
) -> None:
    """Write a game as one web page that steps through its history, up to the present.

    Every hand shows, unless ``seat`` names the colour whose view it is to be: then the file
    holds nothing that this seat did not see. ``first`` and ``last`` pick entries, from 0 for
    the start.
    """
    check_lang(lang)
    as_path(path)
    write_atomic(path, format_html(Frames(game, seat, first, last, MAX_ENTRIES), lang))


def format_html(frames: Frames, lang: str) -> bytes:
    reel, seat, end = _Steps(lang), frames.seat, frames[-1]
    answered = {mugging.entry + 1: mugging for mugging in muggings(end)}
    steps = [
        reel.step(visible_in(frame), answered.get(number))
        for number, frame in zip(frames.numbers, frames, strict=True)
    ]
    board = end.rules.board
    data = {
        "extent": extent(board),
        "town": reel.picture(town_svg(board, lang)),
        "first": frames.numbers[0],
        "steps": steps,
        "legend": [(reel.picture(svg), label) for svg, label in trails_layer(end, lang).legend],
        "pictures": list(reel.pictures),
    }
    words = {word: say(f"paths.export.{word}", lang) for word in (*_WORDS, "credit", "no_script")}
    words["seen"] = say("paths.export.as_seen", lang, who=seat) if seat else ""
    words["trails"] = say("layer.trails.label", lang)
    page = Template(_part("page.html")).substitute(
        {word: html.escape(text) for word, text in words.items()},
        lang=lang,
        style=_part("page.css"),
        script=_part("page.js"),
        # With no "<" in it, no sentence of a house rule can close the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return page.encode()


def _part(name: str) -> str:
    return files("pensionati.publish").joinpath("replay_page", name).read_text("utf-8")


class _Steps:
    """Turns moments into plain data for the page, in order, keeping each picture once."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.pictures: dict[str, int] = {}
        # A tile's id would give away its back, so the page knows tiles by these numbers.
        self._numbers = count()
        self._street: dict[str, tuple[int, Sprite | None]] = {}

    def picture(self, svg: str) -> int:
        return self.pictures.setdefault(svg, len(self.pictures))

    def step(self, known: Visible, mugging: Mugging | None) -> dict[str, Any]:
        position, lang = known.position, self.lang
        board, shifts = position.board, tracks(position.players)
        went = list(legs(position.referee.town, known.events))
        art = muggings_art([mugging] if mugging else [])
        for colour, leg in went:
            art += trail_art(colour, [leg], shifts[colour])
            art += stops_art(colour, leg.cells[-1:], shifts[colour])
        trail = partial(add_art, art=art, layer=0)
        marks = partial(paint_events, board=board, events=known.events)
        self._slide(known.events)
        facts = (
            say("drawing.round", lang, round=position.round),
            say("drawing.bag", lang, count=len(position.bag)),
        )
        return {
            "pieces": [
                (self._key(name, sprite), self.picture(sprite_svg(sprite)), *place)
                for name, sprite, *place in pieces(position)
            ],
            "ways": {colour: [cell_pos(cell) for cell in leg.cells] for colour, leg in went},
            "marks": self.picture(overlay_svg(board, marks)),
            "trail": self.picture(overlay_svg(board, trail)) if art else None,
            "headline": headline(known, lang),
            "facts": " · ".join(facts),
            "story": known.story.render(lang) if known.story else say("paths.export.start", lang),
            "seats": [self._seat(known, colour) for colour in position.players],
        }

    def _seat(self, known: Visible, colour: str) -> dict[str, Any]:
        counted = colour in known.counted
        winners = known.result.winners if known.result else ()
        position, lang = known.position, self.lang
        money = say("drawing.money", lang, sum=money_of(known, colour)) if counted else ""
        loot, limit = len(position.loot[colour]), position.hand_limit(colour)
        notes = [say("drawing.limit", lang, limit=limit)] if position.lost[colour] else []
        notes += [say("drawing.loot", lang, count=loot)] if loot else []
        return {
            "notes": ", ".join(notes),
            "name": say("drawing.name", lang, who=colour),
            "paint": paint_of(colour),
            "pawn": self.picture(sprite_svg(pawn_sprite(colour))),
            "money": money,
            "hand": [self.picture(sprite_svg(held_sprite(tile))) for tile in known.hands[colour]],
            "lit": colour == position.to_move or colour in winners,
        }

    def _slide(self, events: Iterable[Event]) -> None:
        """Move the tiles' numbers as the tiles moved, so that the page can slide them."""
        street = self._street
        for event in events:
            if street and event.kind in ("pushed", "shifted"):
                *ahead, behind = (street[cell] for cell in event.cells)
                entering = behind if event.kind == "shifted" else (next(self._numbers), None)
                street.update(zip(event.cells, (entering, *ahead), strict=True))

    def _key(self, name: str, sprite: Sprite) -> str | int:
        if sprite.kind == "pawn":
            return name
        number, was = self._street.get(name, (None, None))
        if number is None or was not in (None, sprite):
            number = next(self._numbers)
        self._street[name] = number, sprite
        return number
