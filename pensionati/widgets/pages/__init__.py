"""The tabs beside the board, in their order."""

from pensionati.widgets.pages.deck import DeckPage
from pensionati.widgets.pages.game import GamePage
from pensionati.widgets.pages.moves import MovesPage
from pensionati.widgets.pages.page import Page
from pensionati.widgets.pages.paths import PathsPage
from pensionati.widgets.pages.players import PlayersPage
from pensionati.widgets.pages.rules import RulesPage
from pensionati.widgets.pages.stage import StagePage
from pensionati.widgets.pages.town import TownPage
from pensionati.widgets.pages.verdicts import VerdictsPage
from pensionati.widgets.pages.what_if import WhatIfPage

PAGES: tuple[type[Page], ...] = (
    *(PlayersPage, MovesPage, PathsPage),
    *(RulesPage, WhatIfPage, VerdictsPage, StagePage, TownPage, DeckPage),
    GamePage,
)
