"""A tab beside the board, and the strip that holds them all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from pensionati.widgets.core.base import PanelPart, styled, visible
from pensionati.widgets.core.markup import button, tag
from pensionati.widgets.tabs.waiting_notice import WaitingNotice

if TYPE_CHECKING:
    from pensionati.widgets.table.board_view import BoardScene
    from pensionati.widgets.table.table import Table


class Tab(PanelPart):
    """Made when its tab is first opened, and asked nothing while another is open."""

    name: ClassVar[str]
    """Its label is ``page.<name>`` in the catalogue."""
    edits_for_a_deal: ClassVar[bool] = False
    """Whether what is edited here waits for a new game."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-page", "pn-scroll", f"pn-page-{self.name}")
        self.table = table

    @property
    def takes_board(self) -> bool:
        """Whether the board is this page's to paint on: nobody plays, and the desk is put away."""
        return False

    def refresh(self) -> None:
        """Show the game's present. It follows every callback, so skip what has not changed."""

    def erase(self) -> None:
        """Take out whatever a later viewer may not see. A tab that is left stays in the page."""

    def scene(self, scene: BoardScene) -> BoardScene:
        """What the board shows while this page is open."""
        return scene

    def take(self, what: str, value: str) -> bool:
        """First refusal on each click and key of the board and the desk. True if it is used up."""
        return False


class Tabs(PanelPart):
    def __init__(self, table: Table, kinds: Sequence[type[Tab]], first: str | None) -> None:
        super().__init__(table, "pn-tabs")
        self.table = table
        self.kinds = {kind.name: kind for kind in kinds}
        self.made: dict[str, Tab] = {}
        self.chosen = first or next(iter(self.kinds), None)
        self.strip = styled(self.html_surface(lambda _, name: self.choose(name)), "pn-strip-slot")
        self.notice = WaitingNotice(table)
        self.children = (self.strip, self.notice)

    @property
    def current(self) -> Tab | None:
        if self.chosen and self.chosen not in self.made:
            name, self.chosen = self.chosen, None  # A page that cannot be made is not tried again.
            with self.table.quiet():
                self.made[name] = self.kinds[name](self.table)
            self.chosen = name
            self.children = (self.strip, *self.made.values(), self.notice)
        return self.made.get(self.chosen or "")

    def choose(self, name: str) -> None:
        if name != self.chosen and (left := self.made.get(self.chosen or "")):
            left.erase()
        self.chosen = name
        self.table.decision.hints = None  # They would leave the page little room.

    def back_to_play(self) -> None:
        self.choose(next(iter(self.kinds)))

    def refresh(self) -> None:
        page = self.current
        tabs = [
            button(
                self.say(f"page.{name}"),
                f"page:{name}",
                "pn-tab",
                role="tab",
                aria_selected=str(name == self.chosen).lower(),
            )
            for name in self.kinds
        ]
        self.strip.show(tag("div.pn-strip", tabs, role="tablist") if len(tabs) > 1 else None)
        self.notice.refresh(under_an_editor=bool(page and page.edits_for_a_deal))
        visible(self.table.hand_panel, not self.table.editing)
        for other in self.made.values():
            visible(other, other is page)
        if page:
            page.refresh()
