"""A game as one HTML file, which steps through it with no Python and no network."""

from collections.abc import Iterable
from functools import partial
from itertools import count
from typing import Any

from pensionati.drawing.board.marks import mark_key, mark_svgs, marks_of
from pensionati.drawing.board.placement import pieces
from pensionati.drawing.board.town import extent, town_svg
from pensionati.drawing.figures.visible import Visible, visible_in
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.drawing.overlays.trails import (
    muggings_art,
    other_manners,
    stops_art,
    tracks,
    trail_art,
    trails_layer,
)
from pensionati.drawing.pieces.sprites import Sprite, held_sprite, pawn_sprite, sprite_svg
from pensionati.drawing.primitives.art import add_art
from pensionati.drawing.primitives.style import paint_of
from pensionati.drawing.primitives.svg import square_svg
from pensionati.engine.game import Game
from pensionati.engine.history.events import Event
from pensionati.engine.state.tiles import Front, Tile
from pensionati.files.disk import AnyPath, write_atomic
from pensionati.files.kinds import check_target
from pensionati.paths.journeys import Mugging, legs, muggings, trails
from pensionati.publish.frames import Frames
from pensionati.publish.pages import render
from pensionati.town.cells import cell_pos
from pensionati.words import check_lang, say

MAX_ENTRIES = 5000


def write_html(
    game: Game,
    path: AnyPath,
    *,
    seat: str | None = None,
    first: int = 0,
    last: int | None = None,
    lang: str = "en",
) -> None:
    """Write a game as one web page that steps through its history.

    Args:
        game: The game, finished or not.
        path: The HTML file to write.
        seat: The colour whose view to show. The file then holds nothing that this seat did not
            see. By default every hand shows.
        first: The first entry of history to show, where 0 is the start.
        last: The last entry to show. By default it is the present one.
        lang: ``"en"`` or ``"it"``.

    >>> from pensionati import Rules, play_game
    >>> write_html(play_game(Rules(), ["racer", "racer"], 0), "game.html", last=3)
    """
    check_lang(lang)
    check_target(path, "replay")
    write_atomic(path, format_html(Frames(game, seat, first, last, MAX_ENTRIES), lang))


def format_html(frames: Frames, lang: str) -> bytes:
    end = frames[-1]
    page = _ReplayData(lang, other_manners(trails(end)))
    answered = {mugging.entry + 1: mugging for mugging in muggings(end)}
    steps = [
        page.step(visible_in(frame), answered.get(number))
        for number, frame in zip(frames.numbers, frames, strict=True)
    ]
    board = end.rules.board
    data = {
        "extent": extent(board),
        "town": page.picture(town_svg(board, lang)),
        "first": frames.numbers[0],
        "steps": steps,
        "remarks": [
            (at, say("remark.at", lang, number=number, remark=remark.text()))
            for at, number in enumerate(frames.numbers)
            for remark in frames.remarks(number)
        ],
        "legend": [(page.picture(svg), label) for svg, label in trails_layer(end, lang).legend],
        "pictures": list(page.pictures),
    }
    return render("replay.html", lang, seat=frames.seat, data=data)


class _ReplayData:
    """Turns moments into plain data for the page, in order, keeping each picture once."""

    def __init__(self, lang: str, manners: list[str]) -> None:
        self.lang, self._manners = lang, manners
        self.pictures: dict[str, int] = {}
        # A tile's id would give away its back, so the page knows tiles by these numbers.
        self._numbers = count()
        self._street: dict[str, tuple[int, Sprite | None]] = {}

    def picture(self, svg: str) -> int:
        return self.pictures.setdefault(svg, len(self.pictures))

    def step(self, visible: Visible, mugging: Mugging | None) -> dict[str, Any]:
        position, lang = visible.position, self.lang
        board, shifts = position.board, tracks(position.players)
        went = list(legs(position.referee.town, visible.events))
        art = muggings_art([mugging] if mugging else [])
        for colour, leg in went:
            art += trail_art(colour, [leg], shifts[colour], self._manners)
            art += stops_art(colour, leg.cells[-1:], shifts[colour])
        trail = partial(add_art, art=art, layer=0)
        marks = partial(paint_events, board=board, events=visible.events)
        self._slide(visible.events)
        signs = marks_of(position, visible.seat)
        under, over = mark_svgs(board, signs, lang, position.pawns.values())
        return {
            "under": self.picture(under) if under else None,
            "over": self.picture(over) if over else None,
            "key": [(self.picture(square_svg(art)), label) for art, label in mark_key(signs, lang)],
            "shared": self._kept(visible, None),
            "pieces": [
                (self._key(name, sprite), self.picture(sprite_svg(sprite)), *place)
                for name, sprite, *place in pieces(position)
            ],
            "ways": {colour: [cell_pos(cell) for cell in leg.cells] for colour, leg in went},
            "marks": self.picture(overlay_svg(board, marks)),
            "trail": self.picture(overlay_svg(board, trail)) if art else None,
            "headline": visible.headline(lang),
            "question": visible.question(lang),
            "facts": " · ".join(visible.facts(lang)),
            "story": visible.story.render(lang)
            if visible.story
            else say("paths.export.start", lang),
            "seats": [self._seat(visible, colour) for colour in position.players],
        }

    def _seat(self, visible: Visible, colour: str) -> dict[str, Any]:
        return {
            "notes": visible.notes(colour, self.lang),
            "name": say("drawing.name", self.lang, who=colour),
            "paint": paint_of(colour),
            "pawn": self.picture(sprite_svg(pawn_sprite(colour))),
            "money": visible.money(colour, self.lang),
            "hand": self._held(visible.hands[colour]),
            "lit": visible.stands_out(colour),
            "kept": self._kept(visible, colour),
        }

    def _kept(self, visible: Visible, colour: str | None) -> dict[str, Any]:
        """What house rules keep for a player, or for nobody in particular."""
        piles = visible.piles_of(colour)
        return {
            "details": visible.details(colour, self.lang),
            "piles": [(title.render(self.lang), self._held(tiles)) for title, tiles in piles],
        }

    def _held(self, tiles: Iterable[Tile | Front | None]) -> list[int]:
        return [self.picture(sprite_svg(held_sprite(tile, self.lang))) for tile in tiles]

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
