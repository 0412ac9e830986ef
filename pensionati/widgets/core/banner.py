"""Where a panel shows its errors and warnings. It also speaks for the panel in the page."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import traitlets

from pensionati.widgets.core.labels import with_labels
from pensionati.widgets.core.markup import button, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.core.base import Panel


class Banner(HtmlSurface):
    """Every panel has one, so ``scripts/panel.js`` takes care of the panel from here."""

    notices: Any = traitlets.Dict().tag(sync=True)
    """What the page says by itself, when the kernel is no longer there to say it."""
    come_into_view: Any = traitlets.Bool(False).tag(sync=True)
    """Asks the page to scroll to the panel. The page takes it back when it has."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(lambda *_: self.show())
        self._panel = panel
        self.add_class("pn-banner-slot")
        self._word_notices()
        panel.after_change.append(self._word_notices)

    def tell(self, text: Text, details: str = "", *, warning: bool = False) -> None:
        """Show a message in place of the last. ``details`` is code, shown as it is written."""
        panel = self._panel
        dismiss = panel.say("table.dismiss")
        close = button("×", "dismiss:", title=dismiss, aria_label=dismiss)
        said = tag("span", with_labels(text).render(panel.lang))
        code = tag("pre", map(_line, details.splitlines(True)), tabindex="0") if details else None
        self.show(tag(f"div.pn-banner.{'pn-warning' * warning}", said, close, code, role="alert"))

    def _word_notices(self) -> None:
        names = ("stopped", "stopped_app", "keys")
        self.notices = {name: self._panel.say(f"panel.{name}") for name in names}


def _line(line: str) -> str:
    """A line of code, coloured if a difference adds or removes it."""
    element = {"+": "ins", "-": "del"}.get(line[0])
    return tag(element, line) if element else line
