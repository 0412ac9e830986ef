"""The table as a learner has it: a gentle bot, the rulebook, and a game that is remembered."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from pensionati.bots import Bot, planner, racer, searcher
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.widgets.core.base import visible
from pensionati.widgets.school.dealer import LEARNER
from pensionati.widgets.school.game_tab import LearnersGameTab
from pensionati.widgets.school.offers import GameOffers
from pensionati.widgets.school.record import GameInBrief
from pensionati.widgets.table.hand_panel import HandPanel
from pensionati.widgets.table.table import Table
from pensionati.widgets.tabs.moves import MovesTab
from pensionati.widgets.tabs.paths.tab import LayersTab
from pensionati.widgets.tabs.players import PlayersTab
from pensionati.widgets.tabs.rulebook import RulebookTab
from pensionati.words import PensionatiError, Text

if TYPE_CHECKING:
    from pensionati.widgets.school.school import School

RIVALS: dict[str, Bot] = {
    "racer": racer,
    "planner": planner,
    "searcher": partial(searcher, iterations=0),  # A whole class may share one processor.
}
"""The bots on offer, the weakest first. None of them needs training."""
GENTLEST = next(iter(RIVALS))


class FirstGameHandPanel(HandPanel):
    """It says "you" to a learner who plays with no friend."""

    def title(self) -> Text:
        position = self.table.viewpoint.position
        if not position.question and self.table.seats.people == [position.to_move]:
            return Text("hosting.your_turn")
        return super().title()

    def who_wins(self, winners: Sequence[str]) -> Text:
        if winners and self.table.seats.people == list(winners):
            return Text("first_game.you_win")
        return super().who_wins(winners)


class FirstGame(Table):
    hand_panel_kind = FirstGameHandPanel
    tab_kinds = (PlayersTab, MovesTab, LayersTab, RulebookTab, LearnersGameTab)
    autosaves = False

    def __init__(self, school: School) -> None:
        self.school, self.dealer = school, school.dealer
        self.welcome = ""
        """What stands before the first move: ``choose`` the rules, or read their ``changes``."""
        self._dealt: Game | None = None
        """The game that can be remembered. A cell may show any other."""
        self._noted: GameInBrief | None = None
        self._unplayed = self.dealer.deal(self.dealer.fewest)
        super().__init__(self._unplayed, lang=school.lang, view="players")
        self.seats.known = dict(RIVALS)
        self.add_class("pn-first-game")

    def beside_board(self) -> list[Any]:
        self.offers = GameOffers(self)
        visible(self.timeline, False)
        return [self.hand_panel, self.offers, self.tabs]

    def set_lang(self, lang: str) -> None:
        super().set_lang(lang)
        if self.school.lang != lang:
            self.school.set_lang(lang)

    # Beginning a game

    @property
    def mended(self) -> bool:
        return self.dealer.offers_mended and self.game.rules != self.dealer.rules

    def begin(self, game: Game, bots: dict[str, str], welcome: str = "") -> None:
        with self.transaction():
            game.seating = None
            self.show(game)
            self.games, self._dealt, self.welcome, self.reviewing = [game], game, welcome, False
            known = {colour: name if name in RIVALS else GENTLEST for colour, name in bots.items()}
            known.pop(LEARNER, None)
            self.seats.restore(known)
            self.ends_seen = {self.end} if self.end.result else set()
            self.tabs.back_to_play()

    def deal(self, players: int, *, mended: bool, bot: str | None = None) -> None:
        """A new game. Friends keep their seats, and so do the bots unless another is named."""
        game, names = self.dealer.deal(players, mended=mended), self.seats.names
        usual = bot or next(iter(names.values()), GENTLEST)
        bots = {
            colour: bot or names.get(colour, usual)
            for colour in game.players
            if colour not in (LEARNER, *self.seats.people)
        }
        self.begin(game, bots, "changes" if mended and not self.mended else "")

    def resume(self, brief: GameInBrief | None) -> None:
        """Go on with a remembered game, or else begin as a newcomer does."""
        if brief and brief == self._noted:
            return
        try:
            game = brief and self.dealer.replay(brief)
        except PensionatiError:
            self.school.caution("remembered.game_lost")
            game = None
        if brief and game:
            self._noted = brief
            self.begin(game, brief.bots, "changes" * bool(game.rules.differences()))
        else:
            self._noted = None
            game = Game(self.dealer.rules, players=self.dealer.fewest, seed=self._unplayed.seed)
            welcome = "choose" if self.dealer.offers_mended else "changes"
            self.begin(game, dict.fromkeys(game.players, GENTLEST), welcome)

    def follow(self, brief: GameInBrief | None) -> None:
        """Take the game as another tab has left it, unless that tab is only behind this one."""
        ours = self._noted
        if brief and not (ours and brief[:4] == ours[:4] and _behind(brief.moves, ours.moves)):
            self.resume(brief)

    # After every change

    def redraw_steps(self) -> list[Callable[[], object]]:
        if self.end.parent:
            self.welcome = ""
        return [*super().redraw_steps(), self.offers.refresh, self._remember]

    @property
    def end(self) -> Entry:
        """The last position of the line that is on show."""
        return (self.game.entry, *self.game.future)[-1]

    def _remember(self) -> None:
        # A newcomer has no game until they have chosen one.
        if self.game is not self._dealt or (self.welcome and not self.mended):
            return
        brief = self.dealer.in_brief(self.game, self.seats.names)
        if brief and brief != self._noted:
            self._noted = brief
            self.school.keep_game(brief, finished=bool(self.game.result))

    def stronger_bot(self) -> str | None:
        """The searcher has not been shown to beat the planner, so it is no step up from it."""
        return "planner" if set(self.seats.names.values()) == {GENTLEST} else None


def _behind(moves: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return len(moves) < len(others) and moves == others[: len(moves)]
