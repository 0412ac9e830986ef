# The public names. Each is loaded on first use, so that a worker that only plays starts quickly.

from . import bots
from .app.hosting import HostedGame, host_game
from .drawing.figures.graph import draw_graph
from .drawing.figures.heat import draw_heat
from .drawing.figures.paths import draw_crossings, draw_paths, draw_preview
from .drawing.figures.still import draw
from .drawing.figures.survey import draw_survey
from .engine.game import Game
from .engine.history.entries import Entry
from .engine.moves import Alight, Bus, Cane, End, Light, Mug, Police, Push, Taxi, Walk, Yield
from .engine.moves.kind import Move, MoveKind, Pick
from .engine.moves.questions import question
from .engine.rules.house_rule import HouseRule
from .engine.rules.rules import OPTIONS, Rules
from .engine.rules.versions import fingerprint
from .engine.state.draft import Draft
from .engine.state.parts import Action, Memory, Pile, Place, Vehicle
from .engine.state.position import Position
from .engine.state.result import Result
from .engine.state.tiles import Deck, Tile
from .engine.state.view import View
from .files.formats.as_python import rules_as_python
from .files.formats.boards import read_board, write_board
from .files.formats.decks import read_deck, write_deck
from .files.formats.games import read_game, write_game
from .files.formats.rules import read_rules, write_rules
from .journal.journal import Journal
from .journal.people.reading import read_playtests
from .journal.people.workbook import write_score_sheet
from .lab.checking.check import check_rule
from .lab.exploits.search import find_exploit
from .lab.questions.comparison import compare
from .lab.questions.cross_checks import cross_check
from .lab.questions.health import health_check
from .lab.questions.readings import rank_readings
from .lab.questions.sweeps import sweep
from .lab.questions.worth import move_worth
from .lab.reviews.review import review
from .lab.running.run import PlaytestError
from .lab.running.simulation import play_game, simulate
from .lab.search.scorecard import check_targets
from .lab.search.search import search_rules
from .lab.storage.result_file import read_result, write_result
from .lab.storage.study_file import read_study, write_study
from .lab.studies.study import Study
from .lab.training.bot_file import read_bot, write_bot
from .lab.training.train import train_bot
from .lab.training.trained_bot import TrainedBot
from .paths import danger, find_route, heat, preview, reach, route_home, survey, trails, walk_graph
from .publish.gif import write_gif
from .publish.images import write_images
from .publish.kit import print_and_play
from .publish.replay import write_html
from .publish.report import write_report
from .publish.rulebook import rulebook
from .teach.course import lessons_for
from .teach.lesson import Lesson
from .teach.lesson_file import read_lesson, write_lesson
from .teach.mistakes import puzzles_from
from .town.board import Board
from .town.generator import make_town
from .variants import (
    Bicycles,
    BusOpensCrossing,
    DockStragglers,
    FineLatecomers,
    PlayOutRound,
    StayOutside,
    StolenCars,
)
from .variants.ideas import idea
from .variants.presets import preset
from .variants.what_if import what_if
from .widgets.editors.deck_editor import DeckEditor
from .widgets.gallery import Gallery
from .widgets.playtest.panel import Playtest
from .widgets.school.school import School
from .widgets.table.table import Table
from .words import HouseRuleError, IllegalMove, InputError, PensionatiError, PensionatiWarning

__version__: str

__all__ = [
    "OPTIONS",
    "Action",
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
    "FineLatecomers",
    "Gallery",
    "Game",
    "HostedGame",
    "HouseRule",
    "HouseRuleError",
    "IllegalMove",
    "InputError",
    "Journal",
    "Lesson",
    "Light",
    "Memory",
    "Move",
    "MoveKind",
    "Mug",
    "PensionatiError",
    "PensionatiWarning",
    "Pick",
    "Pile",
    "Place",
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
    "StolenCars",
    "Study",
    "Table",
    "Taxi",
    "Tile",
    "TrainedBot",
    "Vehicle",
    "View",
    "Walk",
    "Yield",
    "bots",
    "check_rule",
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
    "find_exploit",
    "find_route",
    "fingerprint",
    "health_check",
    "heat",
    "host_game",
    "idea",
    "lessons_for",
    "make_town",
    "move_worth",
    "play_game",
    "preset",
    "preview",
    "print_and_play",
    "puzzles_from",
    "question",
    "rank_readings",
    "reach",
    "read_board",
    "read_bot",
    "read_deck",
    "read_game",
    "read_lesson",
    "read_playtests",
    "read_result",
    "read_rules",
    "read_study",
    "review",
    "route_home",
    "rulebook",
    "rules_as_python",
    "search_rules",
    "simulate",
    "survey",
    "sweep",
    "trails",
    "train_bot",
    "walk_graph",
    "what_if",
    "write_board",
    "write_bot",
    "write_deck",
    "write_game",
    "write_gif",
    "write_html",
    "write_images",
    "write_lesson",
    "write_report",
    "write_result",
    "write_rules",
    "write_score_sheet",
    "write_study",
]
