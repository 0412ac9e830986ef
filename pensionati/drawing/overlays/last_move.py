"""What a decision did, drawn over the town from the engine's events.

Only what every seat saw is used: cells, colours and the front of a tile that fell out.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from matplotlib.axes import Axes

from pensionati.drawing.board.town import arrow_spot, extent
from pensionati.drawing.overlays.marks import arrow, arrowhead, badge, bow, haloed, towards
from pensionati.drawing.pieces.icons import action_icon
from pensionati.drawing.pieces.sprites import front_sprite, push_arrow, sprite_art
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, Shape, add_art, placed
from pensionati.drawing.primitives.geometry import Point, box, disc, joined, moved, star
from pensionati.drawing.primitives.style import paint_of
from pensionati.drawing.primitives.svg import Painter, layer_svg
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.history.events import Event
from pensionati.town.board import Board
from pensionati.town.cells import cell_pos

_CLEAR = 0.36
"""How far short of a cell's centre an arrow stops, to keep off the piece there."""
_BY_RULE = "#59636e"
_PART_OF_A_DEED = ("paid", "shown", "rolled", "shifted", "carried", "put", "dealt", "note")
"""What may come between spending a tile, or answering, and the rest of what a player did."""


def overlay_svg(board: Board, painter: Painter) -> str:
    """A transparent SVG over the town's whole extent, painted by `painter(ax)`, on any thread."""
    return layer_svg(extent(board), painter)


def paint_events(ax: Axes, board: Board, events: Iterable[Event]) -> None:
    """Draw what one decision did, in the colour of whoever did it. What a rule did is grey."""
    events = list(events)
    actor: str | None = None
    art: Art = []
    for at, event in enumerate(events):
        who, later = event.who or actor, events[at + 1 :]
        paint = paint_of(who) if who else _BY_RULE
        spots = [cell_pos(cell) for cell in event.cells]
        if event.kind == "went":
            art += _way(spots, _is_ride(board, event), paint)
        elif event.kind == "pushed":
            fell = next((one for one in later if one.kind == "fell"), None)
            art += _push(board, event.cells, fell, paint)
        elif event.kind == "shifted" and not _is_driven(board, event, later):
            art += _shift(spots, paint)
        elif event.kind in ("put", "dealt") and spots:
            art += haloed([_around(spots, paint)])
        elif event.kind == "held_up":
            goes_on = any(one[:2] == ("went", event.who) for one in later)
            art += _held_up(spots[0], None if goes_on else spots[-1], paint)
        elif event.kind == "attacked":
            art += _attack(spots, paint)
        elif event.kind == "parried":
            art += _answer(spots[0], action_icon("cane"), paint)
        elif event.kind == "lost":
            art += _answer(spots[0], _words("−1"), paint)
        if event.kind in ("spent", "chose"):
            actor = event.who
        elif event.kind not in _PART_OF_A_DEED:
            actor = None
    add_art(ax, art, style.OVERLAY_LAYER)


def _is_ride(board: Board, went: Event) -> bool:
    """A way on foot names only squares, whatever kind of move it was."""
    return any(board.kind(cell) == "street" for cell in went.cells[1:])


def _is_driven(board: Board, shift: Event, later: Sequence[Event]) -> bool:
    """Whether the tiles made way for a ride, whose own line already says it."""
    went = next((event for event in later if event.kind != "carried"), None)
    if went is None or went.kind != "went":
        return False
    return _is_ride(board, went) and set(shift.cells) <= set(went.cells)


def _words(text: str) -> Art:
    return [Shape(lettering(text, 0, 0, 36, fit=64), style.INK)]


def _held_up(here: Point, aim: Point | None, paint: str) -> Art:
    """A question mark where a pawn waits for an answer, and a ring where it is going."""
    ring = [Shape(disc(*aim, 0.3), None, paint, 0.07)] if aim else []
    return [*haloed(ring), *_sign(here, _words("?"), paint)]


def _around(spots: Sequence[Point], paint: str) -> Shape:
    """A band around a cell, or around a straight run of cells."""
    (left, top), (right, bottom) = min(spots), max(spots)
    band = box(left - 0.5, top - 0.5, right - left + 1, bottom - top + 1, 0.15)
    return Shape(band, None, paint, 0.07)


def _way(spots: Sequence[Point], ride: bool, paint: str) -> Art:
    spots = [spot for spot, _ in groupby(spots)]
    if len(spots) < 2:
        return []
    *before, last = spots
    art = arrow([*before, towards(last, before[-1], _CLEAR)], paint)
    art.append(Shape(disc(*spots[0], 0.14), paint))
    if ride:
        return [*haloed(art), art[0]._replace(edge=style.WHITE, width=0.035, dashes=(0.1, 0.14))]
    if before[1:]:
        art.append(Shape(joined(disc(*spot, 0.125) for spot in before[1:]), paint))
    return haloed(art)


def _push(board: Board, lane: tuple[str, ...], fell: Event | None, paint: str) -> Art:
    spots = [cell_pos(cell) for cell in lane]
    art = [_around(spots, paint)]
    if heads := [arrowhead(a, towards(a, b, 0.59), paint, 0.16).path for a, b in pairwise(spots)]:
        art.append(Shape(joined(heads), paint))
    ways = {cells: direction for (_, direction), cells in board.lanes.items()}
    if lane not in ways:  # A house rule may push along cells that are no lane.
        return haloed(art)
    art += placed(push_arrow(ways[lane], paint), *arrow_spot(board, lane[0], ways[lane]), 0.0095)
    art = haloed(art)
    if fell and fell.tile:
        tile = sprite_art(front_sprite(fell.tile.vehicle, fell.tile.colour))
        art += placed(tile, *arrow_spot(board, lane[-1], ways[lane[::-1]]), 0.0056)
    return art


def _shift(spots: Sequence[Point], paint: str) -> Art:
    if len(spots) == 2 and math.dist(*spots) == 1:
        # Curved arrows would hide both of two neighbours.
        ends = towards(spots[0], spots[1], 0.27), towards(spots[0], spots[1], 0.73)
        heads = [arrowhead(*way, paint, 0.18) for way in (ends, ends[::-1])]
        return haloed([_around(spots, paint), *heads])
    art = [_around([spot], paint) for spot in spots]
    if len(spots) > 1:
        for start, end in pairwise([*spots, spots[0]]):
            ends = towards(start, end, 0.1), towards(end, start, 0.1)
            art += arrow(bow(*ends, 0.55)[1:-1], paint)
    return haloed(art)


def _attack(spots: Sequence[Point], paint: str) -> Art:
    victim, *getaway = spots
    art = [Shape(moved(star(12, 0.7, 0.55), *victim), None, paint, 0.06)]
    art += [_around([tile], paint) for tile in getaway]
    return [*haloed(art), *_sign(victim, action_icon("mug"), paint)]


def _answer(victim: Point, icon: Art, paint: str) -> Art:
    ring = Shape(disc(*victim, 0.58), None, paint, 0.06)
    return [*haloed([ring]), *_sign(victim, icon, paint)]


def _sign(victim: Point, icon: Art, paint: str) -> Art:
    return badge(icon, victim[0] + 0.6, victim[1] - 0.6, paint)
