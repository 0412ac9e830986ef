"""Whether a click from the page still means what it meant when it was made.

The page may be several frames behind the kernel, so each click names the frame that it was made on.
The second half of a double click never gets this far: ``scripts/clicks.js`` stops it.
"""

from __future__ import annotations

from contextlib import AbstractContextManager
from html.parser import HTMLParser
from typing import Protocol


class Moments(Protocol):
    """What a surface is tied to, if its clicks mean something in one position only."""

    @property
    def moment(self) -> object:
        """Unequal to the last whenever the same click would mean something else."""

    @property
    def lock(self) -> AbstractContextManager[object]:
        """While this is held, the moment does not change."""

    def previews(self, act: str) -> bool:
        """Whether a tap of a finger shows what this act would do, in place of doing it."""

    def plays_nothing(self, act: str) -> bool:
        """Whether this act would make no move now, and so may come from an earlier moment."""


class Presses:
    """Numbers one surface's frames, and judges the clicks that were made on them."""

    def __init__(self) -> None:
        self.serial = 0
        """The number of the latest frame."""
        self.moment: object = None
        """The moment that the latest frame shows."""
        self._moment_began = 0
        self._last_act, self._answered_in = "", 0

    def next_frame(self, moment: object) -> int:
        self.serial += 1
        if moment != self.moment:
            self.moment, self._moment_began = moment, self.serial
        return self.serial

    def meant(
        self, act: str, seen: int, repeat: str | None, tie: Moments | None, html: str | None
    ) -> str | None:
        """What to do about a click on frame ``seen``, if anything. A board has no ``html``.

        ``repeat`` names a control that is pressed again and again, such as a stepper's +. Each
        press is of that control as it stands now, so that none is lost.
        """
        if tie and tie.moment != self.moment:
            return None
        if tie and seen < self._moment_began and (html is None or not tie.plays_nothing(act)):
            return None
        if seen >= self.serial:
            return act
        controls = _Controls(html or "")
        if repeat:
            return controls.repeated.get(repeat)
        if act == self._last_act and seen < self._answered_in:
            return None  # Made again, impatiently, before the answer could be seen.
        return act if html is None or act in controls.acts else None

    def answered(self, act: str) -> None:
        self._last_act, self._answered_in = act, self.serial


class _Controls(HTMLParser):
    """What can be clicked in some HTML."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.acts: set[str] = set()
        self.repeated: dict[str, str] = {}
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if (act := given.get("data-act")) and "disabled" not in given:
            self.acts.add(act)
            if name := given.get("data-repeat"):
                self.repeated[name] = act
