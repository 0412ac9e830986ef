"""The table: a game to play by clicking."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

import ipywidgets as ui

from pensionati.bots import Bot
from pensionati.drawing.figures.still import draw
from pensionati.drawing.primitives.figure import figure_png
from pensionati.engine.checks import one_of
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE
from pensionati.engine.moves.kind import Move
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.seating import VIEWS, Seating
from pensionati.files.disk import AnyPath
from pensionati.journal.journal import Journal
from pensionati.widgets.autosave.panels import TableAutosave
from pensionati.widgets.core.banner import Message
from pensionati.widgets.core.base import styled
from pensionati.widgets.editors.variant import Variant
from pensionati.widgets.table.board_view import BoardScene, BoardView
from pensionati.widgets.table.clock import MoveClock
from pensionati.widgets.table.decision import Decision
from pensionati.widgets.table.game_panel import GamePanel
from pensionati.widgets.table.hand_panel import HandPanel
from pensionati.widgets.table.house_marks import add_marks, add_prices
from pensionati.widgets.table.keeping import Keeping
from pensionati.widgets.table.last_move import LastMove
from pensionati.widgets.table.layers import Layers
from pensionati.widgets.table.rule_edits import RuleEdits
from pensionati.widgets.table.seats import Seats
from pensionati.widgets.table.timeline import Timeline
from pensionati.widgets.table.viewpoint import Cover, Viewpoint
from pensionati.widgets.table.withholding import Withholding
from pensionati.widgets.tabs import TABS
from pensionati.widgets.tabs.ask.questions import Questions
from pensionati.widgets.tabs.base import Tab, Tabs
from pensionati.widgets.tabs.journal.page import JournalPage
from pensionati.words import InputError, Text, check_lang, quote


class Table(GamePanel):
    """A game on a board that can be clicked, with its hands, history and rules beside it.

    Args:
        game: The game to show, by default a new one. A move made in a cell shows up here too.
            Given ``Rules``, the table deals a new game under them.
        lang: ``"en"`` or ``"it"``.
        view: ``"designer"`` shows everything, and ``"players"`` only what the seat to move may
            know. By default it is the view that the game was saved with, or else the designer's.
        bots: The colours that bots play, each with a bot's name or your own function. By default
            they are the bots that the game was saved with, if any.
        house_rules: Your own house rules, to offer on the Rules tab and to open files with.
        page: The tab to open first, such as ``"rules"``.
        layers: The path layers to switch on, such as ``["route", "danger"]``.
        journal: A ``Journal`` or its folder, where Keep puts a version. By default it is the one
            that was opened last, or else a folder called "journal" beside the notebook.

    >>> from pensionati import Game, Table
    >>> table = Table(Game(players=3, seed=4), view="players", page="moves")
    >>> len(table.game.players)
    3
    >>> table.close()
    """

    # A subclass may set these, and override the methods under "Hooks".
    tab_kinds: ClassVar[Sequence[type[Tab]]] = TABS
    hand_panel_kind: ClassVar[type[HandPanel]] = HandPanel
    offers_hints: ClassVar[bool] = True
    autosaves: ClassVar[bool] = True
    arrows_linger: ClassVar[bool] = False

    def __init__(
        self,
        game: Game | Rules | None = None,
        *,
        lang: str = "en",
        view: str | None = None,
        bots: Mapping[str, Bot | str] | None = None,
        house_rules: Iterable[HouseRule | type[HouseRule]] = (),
        page: str | None = None,
        layers: Iterable[str] = (),
        journal: Journal | AnyPath | None = None,
    ) -> None:
        # Checked before any widget is made, so that a mistake leaves none open.
        self._game = _check_game(_dealt(game) if isinstance(game, Rules | None) else game)
        saved = self._game.seating if self._game.seating and self._game.seating.opened else None
        if view is None:
            view = (saved and saved.view) or "designer"
        self._view = one_of(view, VIEWS, "view")
        if page is not None:
            one_of(page, [kind.name for kind in self.tab_kinds], "page")
        self.keeping = Keeping(self, journal)
        self.layers = Layers(self, layers)
        self.seats = Seats(self)
        if bots and not isinstance(bots, Mapping):
            raise InputError(Text("seats.not_a_dict", value=quote(bots)))
        for colour, bot in (bots or {}).items():
            self.seats.seat(colour, bot)
        if saved and bots is None:
            self.seats.restore(saved.bots)
        self.house_rules = tuple(house_rules)
        self.games = [self._game]
        """Every game that this table has shown, so that a new one loses none."""
        self.reviewing = False
        """Whether the Moves tab shows the review in place of the list."""
        self.ends_seen: set[Entry] = set()
        """The ends of games that have been on show in the players' view."""
        self._cover = Cover()
        self._clock = MoveClock(self)
        self._withholding = Withholding(self)
        self._decision: Decision | None = None
        self._last_move = LastMove(self._game.entry, lingers=self.arrows_linger)
        self.variant = Variant(self)
        self.rule_edits = RuleEdits(self)
        super().__init__(lang, "pn-table")
        self.autosave = TableAutosave(self)
        self.questions = Questions(self)
        self.journal_page = JournalPage(self)
        self._build(page)
        super().show(self._game)
        self.guard(self.rule_edits.follow)()

    def _build(self, page: str | None) -> None:
        self.board = BoardView(self.guard_click(self.act), tied_to=self)
        self.hand_panel = self.hand_panel_kind(self)
        self.tabs = Tabs(self, self.tab_kinds, page)
        self.timeline = Timeline(self)
        side = styled(ui.VBox(self.beside_board()), "pn-side")
        top = styled(ui.HBox([self.board, side]), "pn-top")
        above, below = self.above_and_below()
        self.replace_children([*above, self.banner, top, self.timeline, *below])

    # What a cell can do with a table

    @property
    def game(self) -> Game:
        """The game that the table now shows."""
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        self.show(game)

    def show(self, game: Game) -> None:
        """Show another game. The one before stays in ``games`` and on the Game tab.

        Args:
            game: The game to show.

        >>> from pensionati import Game, Table
        >>> table = Table()
        >>> table.show(Game(players=2))
        >>> [len(game.players) for game in table.games]
        [4, 2]
        """
        _check_game(game)
        with self.transaction(), game.lock:
            if game is not self._game and game.seating:
                self.seats.restore(game.seating.bots)
                self._view = game.seating.view or self._view
            super().show(game)
            self._cover = Cover()
            if game not in self.games:
                self.games.append(game)

    @property
    def view(self) -> str:
        """``"designer"`` or ``"players"``. Set it to change the view."""
        return self._view

    @view.setter
    def view(self, view: str) -> None:
        with self.transaction():
            self._view, self._cover = one_of(view, VIEWS, "view"), Cover()

    def set_bot(self, colour: str, bot: Bot | str | None) -> None:
        """Give a colour to a bot, or back to a person.

        Args:
            colour: A colour, such as ``"blue"``.
            bot: A bot's name, your own function, or None for a person.

        >>> from pensionati import Table
        >>> Table().set_bot("blue", None)
        """
        with self.transaction():
            self.seats.seat(colour, bot)

    def set_lang(self, lang: str) -> None:
        """Change the language.

        Args:
            lang: ``"en"`` or ``"it"``.

        >>> from pensionati import Table
        >>> Table().set_lang("it")
        """
        with self.transaction():
            self.lang = check_lang(lang)
            self._build(self.tabs.chosen)

    def own_house_rules(self) -> list[HouseRule | type[HouseRule]]:
        """The newest code of the house rules used in a game here, or given to the table."""
        return self.rule_edits.newest()

    def play(self, *moves: Move | str) -> None:
        """Make moves as clicks would: bots answer even where history already goes on.

        Args:
            *moves: Moves, or their notation. If one is illegal, none is made.

        >>> from pensionati import Game, Table
        >>> table = Table(Game(players=3, seed=4))
        >>> table.play("walk #14 b3", "end")
        >>> len(table.game.history)
        2
        """
        with self.transaction():
            for move in moves:
                self.seats.play_on_from = self._game.play(move)

    # Clicks

    def act(self, what: str, value: str) -> None:
        """Do what a click, a key or resting the pointer does.

        Args:
            what: The kind of thing, such as ``"tile"``, ``"cell"``, ``"lane"`` or ``"key"``.
            value: Which one: a tile's id, a cell's name, and so on.

        >>> from pensionati import Game, Table
        >>> table = Table(Game(players=3, seed=4))
        >>> table.act("tile", "14")
        >>> table.act("cell", "b3")
        >>> table.game.history[-1].move
        <walk #14 b3>
        """
        if self.tabs.current and self.tabs.current.take(what, value):
            return
        decision = self.decision
        if what == "point":
            self.layers.point(value)
            return
        decision.refusal = None
        self.layers.point("")
        if what == "cancel" or (what, value) == ("key", "Escape"):
            decision.picked, decision.hints = (), None
        elif what == "key":
            self.timeline.press(value)
        elif what in ("reveal", "cover"):
            self._cover.lifted_by = value if what == "reveal" else None
        elif what == "resume":
            self.seats.resume()
        elif what in ("hint", "move") and not (self.at_hand or self.viewpoint.designer):
            return  # The answer, or the reason against it, would tell of a hand that is covered.
        elif what == "hint":
            decision.ask_for_hints()
        elif what == "move":
            self.play(value)
        elif not self.layers.take(what, value):
            decision.click(f"{what}:{value}")

    @property
    def moment(self) -> object:
        """What a click on the board or the hand is tied to. Edits may follow each other freely."""
        if self.editing:
            return self._game, self.tabs.chosen
        return self._game, self._game.entry, self.seat_shown()

    def plays_nothing(self, act: str) -> bool:
        """Whether a click beside the board would make no move, as picking a turn's next tile."""
        what = act.partition(":")[0]
        return self.decision.only_picks(act) if what in ("tile", "player") else what != "move"

    def previews(self, act: str) -> bool:
        """A finger cannot point, so its first tap shows what pointing would."""
        if self.editing or not self.layers.can_hold(act):
            return False
        self.guard_click(lambda: self.layers.hold(act))()
        return True

    # What the table's parts read

    @property
    def decision(self) -> Decision:
        """The decision under way. It begins afresh with each position, and each seat shown."""
        now = Viewpoint(self._game, self._game.entry, self.seat_shown())
        if self._decision is None or self._decision.viewpoint != now:
            self._decision = Decision(self, now)
        return self._decision

    @property
    def viewpoint(self) -> Viewpoint:
        """What may be shown now."""
        return self.decision.viewpoint

    @property
    def showing_loss(self) -> bool:
        """Whether play waits for a victim to see what they lost, and cover their hand."""
        cover = self._cover
        return self.viewpoint.seat == cover.lifted_by and cover.shows_loss(self._game.entry)

    @property
    def editing(self) -> bool:
        """Whether the open tab has taken the board over, so that nobody plays."""
        return bool(self.tabs.current and self.tabs.current.takes_board)

    # Hooks

    def beside_board(self) -> list[Any]:
        """The widgets beside the board, from the top. It is asked again for a new language."""
        return [self.hand_panel, self.tabs]

    def above_and_below(self) -> tuple[list[Any], list[Any]]:
        """Further widgets, to go over the board and under the timeline."""
        return [], []

    def who_plays(self, colour: str) -> str:
        """What the Players tab says of a seat. Nothing, for a person with no name."""
        bot = self.seats.names.get(colour)
        return self.say("players.bot", name=bot) if bot else ""

    def seat_shown(self) -> str | None:
        """Whose hand may be seen: a colour's, EVERYONE's, or with None nobody's."""
        if self._view == "designer":
            return EVERYONE
        return self._cover.seat(self._game.entry, self.seats.people)

    @property
    def at_hand(self) -> bool:
        """Whether a person is to move, and may see their hand."""
        who = self._game.to_move
        return who is not None and who not in self.seats.names and self.viewpoint.knows(who)

    def board_scene(self) -> BoardScene:
        """All that the board is to show."""
        entry = self.viewpoint.entry
        scene = self._last_move.scene(entry, just_played=self.seats.play_on_from is entry)
        if self.editing:
            scene.overlays = []
        else:
            scene.marks = self.decision.marks()
            scene.pawns_click = self.at_hand and self.decision.wants_player
            add_prices(scene, self.decision, self.lang)
            self.layers.add_to(scene)  # A preview's tip has the price, and takes that one's place.
        add_marks(scene, self.viewpoint, self.lang)
        return self.tabs.current.scene(scene) if self.tabs.current else scene

    def redraw_steps(self) -> list[Callable[[], object]]:
        return [
            self._clock.note_move,
            self.decision.check,
            self._show_board,
            self._withholding.follow_view,
            self.seats.start_bot_if_due,
            self._note_end,
            self.hand_panel.refresh,
            self.keeping.follow,
            self.tabs.refresh,
            self.timeline.refresh,
            self._note_seating,
        ]

    def _show_board(self) -> None:
        self.board.show(self.board_scene(), self.lang)
        time.sleep(0.001)  # The kernel's own thread can send the board only while this waits.

    def _note_end(self) -> None:
        if self._view == "players" and self._game.result:
            self.ends_seen.add(self._game.entry)

    def _note_seating(self) -> None:
        game = self._game
        bots = {colour: name for colour, name in self.seats.names.items() if colour in game.players}
        game.seating = Seating(bots, self._view, bool(game.seating and game.seating.opened))

    def tell(self, message: Message) -> None:
        self._withholding.tell(message)  # It may name hidden tiles.

    # The table as a notebook's output

    def still(self) -> bytes:
        with self._game.lock:
            viewpoint = self.viewpoint
            still = draw(viewpoint.source, lang=self.lang, hands=viewpoint.seat is not None)
            for layer in self.layers.shown.values():
                layer.paint(still)
        return figure_png(still.figure.figure)

    def close(self) -> None:
        """Close every widget of the table. The game goes on without it."""
        if getattr(self, "comm", None) is not None:
            self.rule_edits.close()
            self.autosave.close()
        super().close()


def _dealt(rules: Rules | None) -> Game:
    counts = rules.player_counts if rules else ()
    return Game(rules, players=min(counts, key=lambda count: abs(count - 4), default=4))


def _check_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(Text("table.not_a_game", value=quote(game)))
    return game
