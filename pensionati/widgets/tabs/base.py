"""What the tabs beside the board have in common, and the box that holds them all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pensionati.widgets.core.base import PanelPart, visible
from pensionati.widgets.core.controls import Form, plain_button
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.tabs.strip import TabStrip
from pensionati.widgets.tabs.waiting_notice import WaitingNotice

if TYPE_CHECKING:
    from pensionati.widgets.table.board_view import BoardScene
    from pensionati.widgets.table.table import Table


def chip(label: Content, act: str, on: bool, classes: str = "", title: str | None = None) -> Markup:
    """A small button that shows whether it is the chosen one."""
    return button(label, act, f"pn-chip.{classes}", aria_pressed=str(on).lower(), title=title)


class Tab(PanelPart):
    """Made when its tab is first opened, and asked nothing while another is open."""

    name: ClassVar[str]
    """Its label is ``page.<name>`` in the catalogue."""
    edits_for_a_deal: ClassVar[bool] = False
    """Whether what is edited here waits for a new game."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, "pn-page", "pn-scroll", f"pn-page-{self.name}")
        self.table = table
        self.build()

    def build(self) -> None:
        """Make the tab's widgets."""

    def new_form(self) -> Form:
        return Form(self.table.guard_click(self._act))

    def _act(self, what: str, value: str) -> None:
        """Take a click or an entry in one of the tab's forms."""

    @property
    def takes_board(self) -> bool:
        """Whether the board is this tab's to paint on: nobody plays, and the hand is put away."""
        return False

    def refresh(self) -> None:
        """Show the game's present. It follows every callback, so skip what has not changed."""

    def erase(self) -> None:
        """Take out whatever a later viewer may not see. A tab that is left stays in the page."""

    def scene(self, scene: BoardScene) -> BoardScene:
        """What the board shows while this tab is open."""
        return scene

    def take(self, what: str, value: str) -> bool:
        """Be offered each click and key on the board and the hand first. True if it is used up."""
        return False


class EditingTab(Tab):
    """A tab that stops play while the designer works."""

    wide: ClassVar[bool] = False
    """Whether the tab takes the board's room as well as its own."""
    shows_hands: ClassVar[bool] = False
    """Such a tab is shut in the players' view."""

    def hold(self, *content: Any) -> None:
        self.notice = self.html_surface(self._remedy)
        self.children = (self.notice, *content)

    def obstacle(self) -> str | None:
        """Why the tab cannot be used now: a key under ``workshop`` in the catalogue."""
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
        for part in self.children[1:]:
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


class Tabs(PanelPart):
    def __init__(self, table: Table, kinds: Sequence[type[Tab]], first: str | None) -> None:
        super().__init__(table, "pn-tabs")
        self.table = table
        self.kinds = {kind.name: kind for kind in kinds}
        self.made: dict[str, Tab] = {}
        self.chosen = first or next(iter(self.kinds), None)
        self.strip = TabStrip(self)
        self.notice = WaitingNotice(table)
        self.children = (self.strip, self.notice)

    @property
    def current(self) -> Tab | None:
        if self.chosen and self.chosen not in self.made:
            name, self.chosen = self.chosen, None  # A tab that cannot be made is not tried again.
            with self.table.quiet():
                self.made[name] = self.kinds[name](self.table)
            self.chosen = name
            self.children = (self.strip, *self.made.values(), self.notice)
        return self.made.get(self.chosen or "")

    def choose(self, name: str) -> None:
        if name != self.chosen and (left := self.made.get(self.chosen or "")):
            left.erase()
        self.chosen = name
        self.table.decision.hints = None  # They would leave the tab little room.

    def back_to_play(self) -> None:
        self.choose(next(iter(self.kinds)))

    def refresh(self) -> None:
        current = self.current
        self.strip.refresh()
        self.notice.refresh(under_an_editor=bool(current and current.edits_for_a_deal))
        visible(self.table.hand_panel, not self.table.editing)
        for other in self.made.values():
            visible(other, other is current)
        if current:
            current.refresh()
