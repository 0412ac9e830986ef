"""What the tabs share that stop play while the designer works."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from pensionati.widgets.core.base import visible
from pensionati.widgets.core.controls import plain_button
from pensionati.widgets.core.markup import tag
from pensionati.widgets.tabs.base import Tab

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class EditingTab(Tab):
    wide: ClassVar[bool] = False
    """Whether the page takes the board's room as well as its own."""
    shows_hands: ClassVar[bool] = False
    """Such a page is shut in the players' view."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.notice = self.html_surface(self._remedy)
        self._content: tuple[Any, ...] = ()

    def hold(self, *content: Any) -> None:
        self._content = content
        self.children = (self.notice, *content)

    def obstacle(self) -> str | None:
        """Why the page cannot be used now: a key under ``workshop`` in the catalogue."""
        return "hidden" if self.shows_hands and not self.table.viewpoint.designer else None

    def draw(self) -> None:
        raise NotImplementedError

    def deal(self) -> None:
        self.table.variant.new_game()
        self.table.tabs.back_to_play()

    @property
    def takes_board(self) -> bool:
        return not self.obstacle()

    def take(self, what: str, value: str) -> bool:
        return self.takes_board and what != "key"

    def refresh(self) -> None:
        obstacle = self.obstacle()
        (self.add_class if self.wide and not obstacle else self.remove_class)("pn-wide")
        for part in self._content:
            visible(part, not obstacle)
        if obstacle:
            self.erase()
            remedy = plain_button(self.say(f"workshop.{obstacle}_remedy"), f"{obstacle}:")
            self.notice.show(tag("p.pn-notice", self.say(f"workshop.{obstacle}")), remedy)
        else:
            self.notice.show()
            self.draw()

    def _remedy(self, obstacle: str, _: str) -> None:
        if obstacle == "hidden":
            self.table.view = "designer"
        else:
            self.table.tabs.choose("rules")
