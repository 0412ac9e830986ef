"""What house rules add to a table's board: their marks, a held-up pawn's way, and prices."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pensionati.drawing.board.marks import mark_svgs, marks_of
from pensionati.drawing.board.town import arrow_spot
from pensionati.drawing.overlays.last_move import overlay_svg
from pensionati.drawing.overlays.marks import arrow, haloed, spots, tag, towards
from pensionati.drawing.primitives import style
from pensionati.drawing.primitives.art import Art, add_art, placed
from pensionati.engine.rules.places import Mark
from pensionati.town.board import Board
from pensionati.town.cells import cell_pos
from pensionati.widgets.table.board_view import BoardScene, Point
from pensionati.widgets.table.decision import Decision
from pensionati.widgets.table.viewpoint import Viewpoint
from pensionati.words import say


def show_marks(
    scene: BoardScene, marks: Sequence[Mark], lang: str, pawns: Iterable[str] = ()
) -> None:
    """Draw marks clear of the pawns on some cells, each with its name as a tip."""
    board = scene.board
    if marks:
        under, over = mark_svgs(board, marks, lang, pawns)
        scene.overlays[:0], scene.labels[:0] = filter(None, [under]), filter(None, [over])
    for mark in marks:
        lane = board.lane(mark.spot)
        for act in [f"lane:{mark.spot}"] * bool(lane) + [f"cell:{c}" for c in lane or [mark.spot]]:
            scene.add_tip(act, mark.label.render(lang))


def add_marks(scene: BoardScene, viewpoint: Viewpoint, lang: str) -> None:
    """The places and the remembered cells that may be seen, and where a held-up pawn is going."""
    position, board = viewpoint.position, scene.board
    show_marks(scene, marks_of(position, viewpoint.seat), lang, position.pawns.values())
    for colour, way in viewpoint.ways_held_up.items():
        scene.labels.append(_way_svg(board, way, colour))
        scene.add_tip(f"cell:{way[-1]}", say("answers.heading", lang, who=colour, cell=way[-1]))


def add_prices(scene: BoardScene, decision: Decision, lang: str) -> None:
    """A tip on each lit place that costs something, and a tag unless all cost the same."""
    lit = decision.lit_prices()
    tags = []
    for act, price in lit.items():
        if price:
            what, _, spot = act.partition(":")
            scene.add_tip(act, say("price.move", lang, price=price.phrase()))
            if price.low == price.high and what != "player":  # A pawn's is on its button.
                tags.append((spot, price.short().render(lang)))
    if tags and len(set(lit.values())) > 1:
        scene.labels.append(_tags_svg(scene.board, tuple(tags)))


def _svg(board: Board, art: Art) -> str:
    return overlay_svg(board, lambda ax: add_art(ax, art, style.OVERLAY_LAYER))


@lru_cache(maxsize=16)
def _way_svg(board: Board, way: tuple[str, ...], colour: str) -> str:
    """Dotted, unlike the way that the pawn has come. It is short, and pawns would hide it."""
    start, *rest = spots(way)
    shaft, head = arrow([towards(start, rest[0], 0.4), *rest], style.paint_of(colour))
    return _svg(board, haloed([shaft._replace(dashes=(0.02, 0.24)), head]))


@lru_cache(maxsize=64)
def _tags_svg(board: Board, tags: tuple[tuple[str, str], ...]) -> str:
    art: Art = []
    for spot, words in tags:
        art += placed(tag(words, style.GOLD, style.INK), *_tag_spot(board, spot))
    return _svg(board, art)


def _tag_spot(board: Board, spot: str) -> Point:
    """Low on a cell. Beside an arrow, so as to hide neither it nor the names on the frame."""
    if not board.lane(spot):
        column, row = cell_pos(spot)
        return column, row + 0.3
    cell, direction = spot.split()
    x, y = arrow_spot(board, cell, direction)
    if direction in ("up", "down"):
        return x + 0.85, y
    return x + (0.2 if direction == "right" else -0.2), y + 0.5
