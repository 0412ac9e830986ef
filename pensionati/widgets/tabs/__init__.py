"""The tabs beside the board, in their order."""

from pensionati.widgets.tabs.deck import DeckTab
from pensionati.widgets.tabs.game import GameTab
from pensionati.widgets.tabs.moves import MovesTab
from pensionati.widgets.tabs.paths import PathsTab
from pensionati.widgets.tabs.players import PlayersTab
from pensionati.widgets.tabs.rules import RulesTab
from pensionati.widgets.tabs.stage import StageTab
from pensionati.widgets.tabs.tab import Tab
from pensionati.widgets.tabs.town import TownTab
from pensionati.widgets.tabs.verdicts import VerdictsTab
from pensionati.widgets.tabs.what_if import WhatIfTab

TABS: tuple[type[Tab], ...] = (
    *(PlayersTab, MovesTab, PathsTab),
    *(RulesTab, WhatIfTab, VerdictsTab, StageTab, TownTab, DeckTab),
    GameTab,
)
