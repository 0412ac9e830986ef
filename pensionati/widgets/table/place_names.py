"""What a screen reader says of the board's places: "d2, a red car, can be chosen"."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache

from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import Front, name_front
from pensionati.town.board import Board
from pensionati.words import say


def place_names(
    board: Board, position: Position | None, marks: Mapping[str, str], lang: str
) -> dict[str, str]:
    """By act. A cell of which there is nothing to say but its name is left out."""
    names = dict(_of_town(board, lang))
    said = [*_of_pieces(position, lang)] if position else []
    words = {mark: say(f"spoken.{mark}", lang) for mark in ("lit", "picked")}
    said += [(act, words[mark]) for act, mark in marks.items() if mark in words]
    for act, more in said:
        names[act] = f"{names.get(act, act.partition(':')[2])}, {more}"
    return names


@lru_cache(maxsize=16)
def _of_town(board: Board, lang: str) -> dict[str, str]:
    buildings = {"post": board.post, "home": board.home}
    return {
        f"lane:{cell} {way}": say("spoken.lane", lang, cell=cell, way=way)
        for cell, way in board.lanes
    } | {f"cell:{at}": f"{at}, {say(f'building.{it}', lang)}" for it, at in buildings.items()}


@lru_cache(maxsize=256)
def _front_of(front: Front, lang: str) -> str:
    return name_front(front).render(lang)


def _of_pieces(position: Position, lang: str) -> Iterator[tuple[str, str]]:
    for cell in position.board.streets:
        yield f"cell:{cell}", _front_of(position.tile_at(cell).front, lang)
    for colour, cell in position.pawns.items():
        yield f"cell:{cell}", say("hand_panel.player", lang, who=colour)
