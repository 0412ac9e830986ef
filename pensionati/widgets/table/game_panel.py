"""A panel that keeps up with a game, and takes back a change that fails."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from pensionati.engine.game import Game
from pensionati.widgets.core.base import Panel

_BURST = 0.08
"""Changes from a cell that come closer together than this, in seconds, are drawn as one."""


class GamePanel(Panel):
    """Draws itself again after every callback, and whenever a cell changes its game."""

    _game: Game
    _depth, _drawn_at = 0, 0.0

    @property
    def lock(self) -> AbstractContextManager[object]:
        """The game's lock is the only one, since a cell holds it when it tells of a move."""
        return self._game.lock

    def show(self, game: Game) -> None:
        self._game.unobserve(self._game_changed)
        self._game = game
        game.observe(self._game_changed)

    def redraw_steps(self) -> list[Callable[[], object]]:
        """What draws the panel, in order. One step's error does not hold up the others."""
        raise NotImplementedError

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the game's lock, redraw at the end, and take the changes back if anything fails."""
        game = self._game
        with game.lock:
            entry = game.entry
            self._depth += 1
            try:
                if self._depth > 1:
                    yield
                    return
                try:
                    with game.all_or_nothing():
                        yield
                        self._redraw(can_take_back=self._game.entry is not entry)
                except Exception as error:
                    self.show(game)
                    self._redraw(after=error)
                    raise
            finally:
                self._depth -= 1

    def _redraw(self, *, can_take_back: bool = False, after: Exception | None = None) -> None:
        if self.closed:
            return
        told = {str(after)}  # One broken house rule may fail in several steps.
        with self.lock, self.quiet():
            for step in (*self.redraw_steps(), self.changed):
                try:
                    step()
                except Exception as error:
                    if can_take_back:
                        raise
                    if str(error) not in told and error not in self.errors:
                        self.report(error)
                    told.add(str(error))
        self._drawn_at = time.monotonic()

    def _game_changed(self, game: Game) -> None:
        if self._depth:
            return
        redraw = self.guard(lambda: None)
        if time.monotonic() - self._drawn_at > _BURST:
            redraw()
        elif not self.waiting("redraw"):
            self.later("redraw", 2 * _BURST, redraw)

    def close(self) -> None:
        if hasattr(self, "_game"):
            self._game.unobserve(self._game_changed)
        super().close()
