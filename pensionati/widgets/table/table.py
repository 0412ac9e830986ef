"""The table: a game to play by clicking."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, ClassVar

import ipywidgets as ui

from pensionati import bots as shipped_bots
from pensionati.bots import Bot
from pensionati.drawing.figures.still import draw
from pensionati.drawing.primitives.figure import figure_png
from pensionati.engine.checks import one_of
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.events import EVERYONE
from pensionati.engine.moves.kind import Move, Refusal
from pensionati.engine.moves.refusals import why_no_moves
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.state.seating import VIEWS, Seating
from pensionati.widgets.autosave.panels import TableAutosave
from pensionati.widgets.core.base import Panel, styled
from pensionati.widgets.editors.variant import Variant
from pensionati.widgets.table.board_view import BoardScene, BoardView
from pensionati.widgets.table.cover import Cover
from pensionati.widgets.table.hand_panel import HandPanel
from pensionati.widgets.table.last_move import LastMove
from pensionati.widgets.table.layers import Layers
from pensionati.widgets.table.picking import Picker
from pensionati.widgets.table.rule_edits import RuleEdits
from pensionati.widgets.table.seats import Seats
from pensionati.widgets.table.timeline import Timeline
from pensionati.widgets.table.viewpoint import Viewpoint
from pensionati.widgets.table.withholding import Withholding
from pensionati.widgets.tabs import TABS
from pensionati.widgets.tabs.base import Tab, Tabs
from pensionati.words import InputError, Text, check_lang, quote

_BURST = 0.08
"""Changes from a cell that come closer together than this, in seconds, are drawn as one."""


class Table(Panel):
    """A game on a board that can be clicked, with its hands, history and rules beside it.

    ``view`` is ``"designer"``, which shows everything, or ``"players"``, which shows only what
    the seat to move may know. ``bots`` gives colours to bots, by name or as functions. For a game
    that was opened from a file, both default to what it was saved with. ``house_rules`` are your
    own, to offer in the panel and to open files with. ``page`` is the tab to open first, and
    ``layers`` are the path layers to switch on.
    """

    tab_kinds: ClassVar[Sequence[type[Tab]]] = TABS
    offers_hints: ClassVar[bool] = True
    autosaves: ClassVar[bool] = True

    def __init__(
        self,
        game: Game | None = None,
        *,
        lang: str = "en",
        view: str | None = None,
        bots: Mapping[str, Bot | str] | None = None,
        house_rules: Iterable[HouseRule | type[HouseRule]] = (),
        page: str | None = None,
        layers: Iterable[str] = (),
    ) -> None:
        # Checked before any widget is made, so that a mistake leaves none open.
        self._game = _check_game(Game() if game is None else game)
        saved = self._game.seating if self._game.seating and self._game.seating.opened else None
        if view is None:
            view = (saved and saved.view) or "designer"
        self._view = one_of(view, VIEWS, "view")
        if page is not None:
            one_of(page, [kind.name for kind in self.tab_kinds], "page")
        self.layers = Layers(self, layers)
        self.seats = Seats(self)
        for colour, bot in (bots or {}).items():
            self.seats.seat(colour, bot)
        if saved and bots is None:
            self.seats.restore(saved.bots)
        self.house_rules = tuple(house_rules)
        self.games = [self._game]
        """Every game that this table has shown, so that a new one loses none."""
        self.refusal: Refusal | None = None
        self.hints: list[tuple[Move, str]] | None = None
        self._cover = Cover()
        self._withholding = Withholding(self)
        self._viewpoint: Viewpoint | None = None
        self._last_move = LastMove(self._game.entry)
        self._depth, self._drawn_at = 0, 0.0
        self.variant = Variant(self)
        self.rule_edits = RuleEdits(self)
        super().__init__(lang, "pn-table")
        self.autosave = TableAutosave(self)
        self._build(page)
        self._game.observe(self._game_changed)
        self.guard(self.rule_edits.follow)()

    def _build(self, page: str | None) -> None:
        self.board = BoardView(self.guard_click(self.act), tied_to=self)
        self.hand_panel = HandPanel(self)
        self.tabs = Tabs(self, self.tab_kinds, page)
        self.timeline = Timeline(self)
        side = styled(ui.VBox([self.hand_panel, self.tabs]), "pn-side")
        top = styled(ui.HBox([self.board, side]), "pn-top")
        self.replace_children([self.banner, top, self.timeline])

    # What a cell can do with a table

    @property
    def game(self) -> Game:
        """The game that the table now shows."""
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        self.show(game)

    def show(self, game: Game) -> None:
        """Show another game. The one before stays in ``games`` and on the Game tab."""
        _check_game(game)
        with self.transaction(), game.lock:
            self._game.unobserve(self._game_changed)
            if game is not self._game and game.seating:
                self.seats.restore(game.seating.bots)
                self._view = game.seating.view or self._view
            self._game, self._cover = game, Cover()
            game.observe(self._game_changed)
            if game not in self.games:
                self.games.append(game)

    @property
    def view(self) -> str:
        return self._view

    @view.setter
    def view(self, view: str) -> None:
        with self.transaction():
            self._view, self._cover = one_of(view, VIEWS, "view"), Cover()

    def set_bot(self, colour: str, bot: Bot | str | None) -> None:
        """Give a colour to a bot, or with None back to a person."""
        with self.transaction():
            self.seats.seat(colour, bot)

    def set_lang(self, lang: str) -> None:
        with self.transaction():
            self.lang = check_lang(lang)
            self._build(self.tabs.chosen)

    def own_house_rules(self) -> list[HouseRule | type[HouseRule]]:
        """The newest code of the house rules used in a game here, or given to the table."""
        return self.rule_edits.newest()

    def play(self, *moves: Move | str) -> None:
        """Make moves as clicks would: bots answer even where history already goes on."""
        with self.transaction():
            for move in moves:
                self.seats.live = self._game.play(move)

    # Clicks

    @property
    def moment(self) -> object:
        """What a click on the board or the desk is tied to. Edits may follow each other freely."""
        if self.editing:
            return self._game, self.tabs.chosen
        return self._game, self._game.entry, self._seat()

    @property
    def lock(self) -> AbstractContextManager[object]:
        return self._game.lock

    def previews(self, act: str) -> bool:
        """A finger cannot point, so its first tap shows what pointing would."""
        if self.editing or not self.layers.can_hold(act):
            return False
        self.guard_click(lambda: self.layers.hold(act))()
        return True

    def act(self, what: str, value: str) -> None:
        """Take a click, a key or the pointer's resting place."""
        if self.tabs.current and self.tabs.current.take(what, value):
            return
        if what == "point":
            self.layers.point(value)
            return
        self.refusal = None
        self.layers.point("")
        if what == "cancel" or (what, value) == ("key", "Escape"):
            self.picker.picked, self.hints = (), None
        elif what == "key":
            self.timeline.press(value)
        elif what == "reveal":
            self._cover.lifted_by = value
        elif what == "cover":
            self._cover.lifted_by = None
        elif what == "resume":
            self.seats.resume()
        elif what in ("hint", "move") and not (self.at_hand or self.viewpoint.designer):
            return  # The answer, or the reason against it, would tell of a hand that is covered.
        elif what == "hint":
            self._ask_for_hints()
        elif what == "move":
            self.play(value)
        elif not self.layers.take(what, value):
            self._pick(f"{what}:{value}")

    def _pick(self, act: str) -> None:
        self.hints = None
        self.refusal = why_no_moves(self.viewpoint.position)
        if self.at_hand:
            outcome = self.picker.pick(act)
            if isinstance(outcome, Move):
                self.play(outcome)
            else:
                self.refusal = outcome

    def prompt(self) -> Text:
        """What the player is asked to do next."""
        stuck = why_no_moves(self.viewpoint.position)
        return stuck.text if stuck else self.picker.prompt()

    def _ask_for_hints(self) -> None:
        def think(entry: Entry, view: Any) -> None:
            hints = None
            try:
                hints = [(h.move, h.reason) for h in shipped_bots.hints(view, lang=self.lang)]
            finally:
                self.guard(show)(entry, hints)

        def show(entry: Entry, hints: list[tuple[Move, str]] | None) -> None:
            if entry is self._game.entry and self.hints is not None:
                self.hints = hints

        self.hints = []
        self.later("hint", 0, partial(think, self._game.entry, self._game.view()))

    # Keeping up with the game

    @property
    def viewpoint(self) -> Viewpoint:
        """What may be shown now. A new one means a new position or other eyes."""
        game, old = self._game, self._viewpoint
        seat = self._seat()
        if old and old.game is game and old.entry is game.entry and old.seat == seat:
            return old
        self._picker: Picker | None = None
        self.refusal = self.hints = None
        self._viewpoint = Viewpoint(game, game.entry, seat)
        return self._viewpoint

    @property
    def picker(self) -> Picker:
        position = self.viewpoint.position
        if self._picker is None:
            self._picker = Picker(position, ())  # stays, if a house rule raises on the next line
            self._picker = Picker(position, self._game.legal_moves())
        return self._picker

    def _seat(self) -> str | None:
        if self._view == "designer":
            return EVERYONE
        return self._cover.seat(self._game.entry, self.seats.people)

    @property
    def lingering(self) -> bool:
        """Whether play waits for a victim to see what they lost, and cover their hand."""
        return self.viewpoint.seat == self._cover.lifted_by and self._cover.lingers(
            self._game.entry
        )

    @property
    def at_hand(self) -> bool:
        """Whether a person is to move, and may see their hand."""
        who = self._game.to_move
        return who is not None and who not in self.seats.names and self.viewpoint.knows(who)

    @property
    def editing(self) -> bool:
        """Whether the open tab has taken the board over, so that nobody plays."""
        return bool(self.tabs.current and self.tabs.current.takes_board)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the game's lock, redraw at the end, and take the changes back if anything fails.

        The game's is the only lock: a cell holds it when it tells the table of a move, so a
        second one could be taken in the opposite order.
        """
        game = self._game
        with game.lock:
            self._depth += 1
            try:
                if self._depth > 1:
                    yield
                    return
                try:
                    with game.all_or_nothing():
                        _ = self.viewpoint
                        yield
                        self._refresh()
                except Exception:
                    self.show(game)
                    self._refresh_after_error()
                    raise
            finally:
                self._depth -= 1

    def _refresh_after_error(self) -> None:
        try:
            self._refresh()
        except Exception as error:
            self.report(error)

    def _game_changed(self, game: Game) -> None:
        if self._depth:
            return
        redraw = self.guard(lambda: None)
        if time.monotonic() - self._drawn_at > _BURST:
            redraw()
        elif not self.waiting("redraw"):
            self.later("redraw", 2 * _BURST, redraw)

    def _refresh(self) -> None:
        if self.closed:
            return
        with self._game.lock, self.quiet():
            self.board.show(self._scene(), self.lang)
            time.sleep(0.001)  # The kernel's own thread can send the board only while this waits.
            self._withholding.follow_view()
            if not self.lingering:
                self.seats.start_bot_if_due()
            self.hand_panel.refresh()
            self.tabs.refresh()
            self.timeline.refresh()
            self._note_seating()
            self.changed()
        self._drawn_at = time.monotonic()

    def _note_seating(self) -> None:
        game = self._game
        bots = {colour: name for colour, name in self.seats.names.items() if colour in game.players}
        game.seating = Seating(bots, self._view, bool(game.seating and game.seating.opened))

    def _scene(self) -> BoardScene:
        entry = self.viewpoint.entry
        scene = self._last_move.scene(entry, just_played=self.seats.live is entry)
        if self.editing:
            scene.overlays = []
        else:
            scene.marks = self._marks()
            scene.pawns_click = self.at_hand and self.picker.wants_player
            self.layers.add_to(scene)
        return self.tabs.current.scene(scene) if self.tabs.current else scene

    def _marks(self) -> dict[str, str]:
        who = self._game.to_move
        marks = {f"player:{who}": "turn"} if who else {}
        if self.at_hand:
            marks |= dict.fromkeys(self.picker.picked, "picked")
            marks |= dict.fromkeys(self.picker.lit, "lit")
        if self.refusal:
            board = self._game.rules.board
            marks |= {f"cell:{cell}": "blocked" for cell in self.refusal.cells if board.kind(cell)}
        return {act: mark for act, mark in marks.items() if not act.startswith("tile:")}

    # Errors and warnings, which may name hidden tiles

    def tell_error(self, error: Exception) -> None:
        self._withholding.error(error, partial(super().tell_error, error))

    def tell_warning(self, text: Text, details: str = "") -> None:
        self._withholding.warning(text, details, partial(super().tell_warning, text, details))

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
        if hasattr(self, "_game"):
            self._game.unobserve(self._game_changed)
        if getattr(self, "comm", None) is not None:
            self.rule_edits.close()
            self.autosave.close()
        super().close()


def _check_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(Text("table.not_a_game", value=quote(game)))
    return game
