"""The tabs beside the board, in their order."""

from pensionati.widgets.pages.game import GamePage
from pensionati.widgets.pages.moves import MovesPage
from pensionati.widgets.pages.page import Page
from pensionati.widgets.pages.paths import PathsPage
from pensionati.widgets.pages.players import PlayersPage

PAGES: tuple[type[Page], ...] = (PlayersPage, MovesPage, PathsPage, GamePage)
