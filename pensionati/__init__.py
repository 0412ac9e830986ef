"""A workbench for the rules of Scippatori & Pensionati, Remo Conzadori's board game."""

from importlib import import_module
from typing import TYPE_CHECKING

from pensionati import bots, display
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves import (
    Alight,
    Bus,
    Cane,
    End,
    Light,
    Mug,
    Police,
    Push,
    Taxi,
    Walk,
    Yield,
)
from pensionati.engine.moves.kind import Move, MoveKind
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import Result
from pensionati.engine.state.tiles import Deck, Tile
from pensionati.engine.state.view import View
from pensionati.files.formats.boards import read_board, write_board
from pensionati.files.formats.decks import read_deck, write_deck
from pensionati.files.formats.games import read_game, write_game
from pensionati.files.formats.rules import read_rules, write_rules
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
from pensionati.words import (
    HouseRuleError,
    IllegalMove,
    InputError,
    PensionatiError,
    PensionatiWarning,
)

if TYPE_CHECKING:
    from pensionati.drawing.figures.graph import draw_graph
    from pensionati.drawing.figures.heat import draw_heat
    from pensionati.drawing.figures.paths import draw_crossings, draw_paths, draw_preview
    from pensionati.drawing.figures.still import draw
    from pensionati.drawing.figures.survey import draw_survey
    from pensionati.engine.moves.kind import Pick
    from pensionati.files.formats.as_python import rules_as_python
    from pensionati.lab.questions.comparison import compare
    from pensionati.lab.questions.cross_checks import cross_check
    from pensionati.lab.questions.health import health_check
    from pensionati.lab.questions.readings import rank_readings
    from pensionati.lab.questions.sweeps import sweep
    from pensionati.lab.questions.worth import move_worth
    from pensionati.lab.running.run import PlaytestError
    from pensionati.lab.running.simulation import play_game, simulate
    from pensionati.lab.search.scorecard import check_targets
    from pensionati.lab.search.search import search_rules
    from pensionati.lab.storage.result_file import read_result, write_result
    from pensionati.lab.storage.study_file import read_study, write_study
    from pensionati.lab.studies.study import Study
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
    from pensionati.widgets.editors.deck_editor import DeckEditor
    from pensionati.widgets.playtest.panel import Playtest
    from pensionati.widgets.school.school import School
    from pensionati.widgets.table.table import Table

__version__ = "0.1.0"

display.register(
    {
        "format_fragment": "pensionati.publish.report:format_fragment",
        "plot_grid": "pensionati.drawing.plots.grid:plot_grid",
        "plot_summary": "pensionati.drawing.plots.summary:plot_summary",
        "plot_sweep": "pensionati.drawing.plots.sweeps:plot_sweep",
        "plot_trials": "pensionati.drawing.plots.trials:plot_trials",
        "png": "pensionati.drawing.figures.still:png",
        "side_by_side": "pensionati.drawing.figures.what_if:side_by_side",
        "summary_png": "pensionati.drawing.plots.summary:summary_png",
    }
)

# Loaded on first use, so that a worker that only plays games starts quickly.
_LAZY = {
    "Study": "lab.studies.study",
    "play_game": "lab.running.simulation",
    "draw_graph": "drawing.figures.graph",
    "draw_crossings": "drawing.figures.paths",
    "draw_paths": "drawing.figures.paths",
    "draw_preview": "drawing.figures.paths",
    "draw_survey": "drawing.figures.survey",
    "draw_heat": "drawing.figures.heat",
    "draw": "drawing.figures.still",
    "Pick": "engine.moves.kind",
    "rules_as_python": "files.formats.as_python",
    "PlaytestError": "lab.running.run",
    "check_targets": "lab.search.scorecard",
    "search_rules": "lab.search.search",
    "simulate": "lab.running.simulation",
    "read_study": "lab.storage.study_file",
    "write_study": "lab.storage.study_file",
    "compare": "lab.questions.comparison",
    "health_check": "lab.questions.health",
    "rank_readings": "lab.questions.readings",
    "cross_check": "lab.questions.cross_checks",
    "read_result": "lab.storage.result_file",
    "write_result": "lab.storage.result_file",
    "sweep": "lab.questions.sweeps",
    "move_worth": "lab.questions.worth",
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
    "DeckEditor": "widgets.editors.deck_editor",
    "Playtest": "widgets.playtest.panel",
    "School": "widgets.school.school",
    "Table": "widgets.table.table",
}

__all__ = [
    "OPTIONS",
    "Alight",
    "Bicycles",
    "Board",
    "Bus",
    "BusOpensCrossing",
    "Cane",
    "Deck",
    "DeckEditor",
    "DockStragglers",
    "Draft",
    "End",
    "Entry",
    "Game",
    "HouseRule",
    "HouseRuleError",
    "IllegalMove",
    "InputError",
    "Lesson",
    "Light",
    "Move",
    "MoveKind",
    "Mug",
    "PensionatiError",
    "PensionatiWarning",
    "Pick",
    "PlayOutRound",
    "Playtest",
    "PlaytestError",
    "Police",
    "Position",
    "Push",
    "Result",
    "Rules",
    "School",
    "StayOutside",
    "Study",
    "Table",
    "Taxi",
    "Tile",
    "View",
    "Walk",
    "Yield",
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
    "play_game",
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
