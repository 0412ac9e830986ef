"""A workbench for the rules of Scippatori & Pensionati, Remo Conzadori's board game."""

from importlib import import_module
from typing import TYPE_CHECKING

from pensionati import bots
from pensionati.engine.game import Game
from pensionati.engine.house_rule import HouseRule
from pensionati.engine.moves.kind import Move, MoveKind
from pensionati.engine.rules import OPTIONS, Rules
from pensionati.engine.tiles import Deck, Tile
from pensionati.files.boards import read_board, write_board
from pensionati.files.decks import read_deck, write_deck
from pensionati.files.games import read_game, write_game
from pensionati.files.rules import read_rules, write_rules
from pensionati.paths import (
    danger,
    find_route,
    heat,
    preview,
    reach,
    route_home,
    survey,
    trails,
    walk_graph,
)
from pensionati.town.board import Board
from pensionati.variants import (
    Bicycles,
    BusOpensCrossing,
    DockStragglers,
    PlayOutRound,
    StayOutside,
)
from pensionati.words import HouseRuleError, IllegalMove, InputError

if TYPE_CHECKING:
    from pensionati.drawing.graph import draw_graph
    from pensionati.drawing.layers.figures import draw_crossings, draw_paths, draw_preview
    from pensionati.drawing.layers.geography import draw_survey
    from pensionati.drawing.layers.heat import draw_heat
    from pensionati.drawing.still import draw
    from pensionati.publish.gif import write_gif
    from pensionati.publish.replay import write_html
    from pensionati.widgets.table import Table

# Loaded on first use, so that a worker that only plays games starts quickly.
_LAZY = {
    "Table": "widgets.table",
    "draw": "drawing.still",
    "draw_graph": "drawing.graph",
    "draw_crossings": "drawing.layers.figures",
    "draw_paths": "drawing.layers.figures",
    "draw_preview": "drawing.layers.figures",
    "draw_heat": "drawing.layers.heat",
    "draw_survey": "drawing.layers.geography",
    "write_gif": "publish.gif",
    "write_html": "publish.replay",
    "simulate": "lab.simulation",
    "read_study": "lab.study_file",
    "write_study": "lab.study_file",
    "PlaytestError": "lab.errors",
    "Playtest": "widgets.playtest",
    "what_if": "variants.what_if",
    "make_town": "town.generator",
    "DeckEditor": "widgets.deck_editor",
    "Lesson": "teach.lesson",
    "read_lesson": "teach.lesson_file",
    "write_lesson": "teach.lesson_file",
    "School": "widgets.school",
}

__all__ = [
    "OPTIONS",
    "Bicycles",
    "Board",
    "BusOpensCrossing",
    "Deck",
    "DockStragglers",
    "Game",
    "HouseRule",
    "HouseRuleError",
    "IllegalMove",
    "InputError",
    "Move",
    "MoveKind",
    "PlayOutRound",
    "Rules",
    "StayOutside",
    "Table",
    "Tile",
    "bots",
    "danger",
    "draw",
    "draw_crossings",
    "draw_graph",
    "draw_heat",
    "draw_paths",
    "draw_preview",
    "draw_survey",
    "find_route",
    "heat",
    "preview",
    "reach",
    "read_board",
    "read_deck",
    "read_game",
    "read_rules",
    "route_home",
    "survey",
    "trails",
    "walk_graph",
    "write_board",
    "write_deck",
    "write_game",
    "write_gif",
    "write_html",
    "write_rules",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
