"""Where a panel shows its errors and warnings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.widgets.markup import button, tag
from pensionati.widgets.surface import Sheet
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.base import Panel


class Banner(Sheet):
    def __init__(self, panel: Panel) -> None:
        super().__init__(lambda *_: self.show())
        self._panel = panel
        self.add_class("pn-banner-slot")

    def tell(self, text: Text, details: str = "", *, warning: bool = False) -> None:
        """Show a message in place of the last. ``details`` is code, shown as it is written."""
        panel = self._panel
        close = button("×", "dismiss:", title=panel.say("table.dismiss"))
        said = tag("span", text.render(panel.lang), tag("pre", details) if details else None)
        self.show(tag(f"div.pn-banner.{'pn-warning' * warning}", said, close, role="alert"))
