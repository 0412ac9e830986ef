"""A workbench for the rules of Scippatori & Pensionati, Remo Conzadori's board game."""

from importlib import import_module
from typing import TYPE_CHECKING

from pensionati import bots
from pensionati.engine.game import Game
from pensionati.engine.house_rule import HouseRule
from pensionati.engine.moves.kind import Move, MoveKind
from pensionati.engine.rules import OPTIONS, Rules
from pensionati.engine.tiles import Deck, Tile
from pensionati.engine.versions import fingerprint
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
from pensionati.words import HouseRuleError, IllegalMove, InputError, PensionatiWarning

if TYPE_CHECKING:
    from pensionati.drawing.graph import draw_graph
    from pensionati.drawing.layers.figures import draw_crossings, draw_paths, draw_preview
    from pensionati.drawing.layers.geography import draw_survey
    from pensionati.drawing.layers.heat import draw_heat
    from pensionati.drawing.still import draw
    from pensionati.engine.moves.kind import Pick
    from pensionati.files.as_python import rules_as_python
    from pensionati.lab.errors import PlaytestError
    from pensionati.lab.mending.scorecard import check_targets
    from pensionati.lab.mending.search import search_rules
    from pensionati.lab.simulation import simulate
    from pensionati.lab.study_file import read_study, write_study
    from pensionati.lab.verdicts.comparison import compare
    from pensionati.lab.verdicts.health import health_check
    from pensionati.lab.verdicts.readings import rank_readings
    from pensionati.lab.verdicts.repeats import cross_check
    from pensionati.lab.verdicts.result_file import read_result, write_result
    from pensionati.lab.verdicts.sweeps import sweep
    from pensionati.lab.verdicts.worth import move_worth
    from pensionati.publish.gif import write_gif
    from pensionati.publish.kit import print_and_play
    from pensionati.publish.replay import write_html
    from pensionati.publish.report import write_report
    from pensionati.publish.rulebook import rulebook
    from pensionati.teach.lesson import Lesson
    from pensionati.teach.lesson_file import read_lesson, write_lesson
    from pensionati.town.generator import make_town
    from pensionati.variants.presets import preset
    from pensionati.variants.what_if import what_if
    from pensionati.widgets.deck_editor import DeckEditor
    from pensionati.widgets.playtest import Playtest
    from pensionati.widgets.school import School
    from pensionati.widgets.table import Table

# Loaded on first use, so that a worker that only plays games starts quickly.
_LAZY = {
    "draw_graph": "drawing.graph",
    "draw_crossings": "drawing.layers.figures",
    "draw_paths": "drawing.layers.figures",
    "draw_preview": "drawing.layers.figures",
    "draw_survey": "drawing.layers.geography",
    "draw_heat": "drawing.layers.heat",
    "draw": "drawing.still",
    "Pick": "engine.moves.kind",
    "rules_as_python": "files.as_python",
    "PlaytestError": "lab.errors",
    "check_targets": "lab.mending.scorecard",
    "search_rules": "lab.mending.search",
    "simulate": "lab.simulation",
    "read_study": "lab.study_file",
    "write_study": "lab.study_file",
    "compare": "lab.verdicts.comparison",
    "health_check": "lab.verdicts.health",
    "rank_readings": "lab.verdicts.readings",
    "cross_check": "lab.verdicts.repeats",
    "read_result": "lab.verdicts.result_file",
    "write_result": "lab.verdicts.result_file",
    "sweep": "lab.verdicts.sweeps",
    "move_worth": "lab.verdicts.worth",
    "write_gif": "publish.gif",
    "print_and_play": "publish.kit",
    "write_html": "publish.replay",
    "write_report": "publish.report",
    "rulebook": "publish.rulebook",
    "Lesson": "teach.lesson",
    "read_lesson": "teach.lesson_file",
    "write_lesson": "teach.lesson_file",
    "make_town": "town.generator",
    "preset": "variants.presets",
    "what_if": "variants.what_if",
    "DeckEditor": "widgets.deck_editor",
    "Playtest": "widgets.playtest",
    "School": "widgets.school",
    "Table": "widgets.table",
}

__all__ = [
    "OPTIONS",
    "Bicycles",
    "Board",
    "BusOpensCrossing",
    "Deck",
    "DeckEditor",
    "DockStragglers",
    "Game",
    "HouseRule",
    "HouseRuleError",
    "IllegalMove",
    "InputError",
    "Lesson",
    "Move",
    "MoveKind",
    "PensionatiWarning",
    "Pick",
    "PlayOutRound",
    "Playtest",
    "PlaytestError",
    "Rules",
    "School",
    "StayOutside",
    "Table",
    "Tile",
    "bots",
    "check_targets",
    "compare",
    "cross_check",
    "danger",
    "draw",
    "draw_crossings",
    "draw_graph",
    "draw_heat",
    "draw_paths",
    "draw_preview",
    "draw_survey",
    "find_route",
    "fingerprint",
    "health_check",
    "heat",
    "make_town",
    "move_worth",
    "preset",
    "preview",
    "print_and_play",
    "rank_readings",
    "reach",
    "read_board",
    "read_deck",
    "read_game",
    "read_lesson",
    "read_result",
    "read_rules",
    "read_study",
    "route_home",
    "rulebook",
    "rules_as_python",
    "search_rules",
    "simulate",
    "survey",
    "sweep",
    "trails",
    "walk_graph",
    "what_if",
    "write_board",
    "write_deck",
    "write_game",
    "write_gif",
    "write_html",
    "write_lesson",
    "write_report",
    "write_result",
    "write_rules",
    "write_study",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
