"""The tabs beside the board, in their order. ``strip.py`` puts them in groups."""

from pensionati.widgets.tabs.ask.tab import AskTab
from pensionati.widgets.tabs.base import Tab
from pensionati.widgets.tabs.deck import DeckTab
from pensionati.widgets.tabs.game.tab import GameTab
from pensionati.widgets.tabs.journal.tab import JournalTab
from pensionati.widgets.tabs.moves import MovesTab
from pensionati.widgets.tabs.paths.tab import PathsTab
from pensionati.widgets.tabs.players import PlayersTab
from pensionati.widgets.tabs.rules.tab import RulesTab
from pensionati.widgets.tabs.stage import StageTab
from pensionati.widgets.tabs.town import TownTab
from pensionati.widgets.tabs.what_if import WhatIfTab

TABS: tuple[type[Tab], ...] = (
    *(PlayersTab, MovesTab, PathsTab),
    *(RulesTab, TownTab, DeckTab, JournalTab, AskTab, WhatIfTab, StageTab),
    GameTab,
)
