"""Where a panel shows its errors and warnings. It also speaks for the panel in the page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import traitlets

from pensionati.widgets.core.guests import for_guest, without_folders
from pensionati.widgets.core.labels import with_labels
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.core.surface import STYLES, HtmlSurface
from pensionati.words import PensionatiWarning, Text

if TYPE_CHECKING:
    from pensionati.widgets.core.base import Panel

Message: TypeAlias = Exception | Sequence[PensionatiWarning]
"""An error, or all the warnings of one click."""


class Banner(HtmlSurface):
    """Every panel has one, so ``scripts/panel.js`` takes care of the panel from here."""

    # For all the panel's surfaces, so that it is sent only once.
    _css = traitlets.Unicode(STYLES).tag(sync=True)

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

    def tell(self, message: Message) -> None:
        """Show a message in place of the last."""
        panel, failed = self._panel, isinstance(message, Exception)
        if isinstance(message, Exception):
            parts = [(for_guest(message, panel.visit), "")]
        elif panel.visit and not panel.visit.by_host:
            parts = [(without_folders(warning.text), "") for warning in message]
        else:
            parts = [(warning.text, warning.details) for warning in message]
        said = tag("div.pn-messages", [_part(*part, panel.lang) for part in parts])
        dismiss = panel.say("table.dismiss")
        close = button("×", "dismiss:", title=dismiss, aria_label=dismiss)
        self.show(tag(f"div.pn-banner.{'' if failed else 'pn-warning'}", said, close, role="alert"))

    def _word_notices(self) -> None:
        names = ("stopped", "keys", "table")
        said = {name: self._panel.say(f"panel.{name}") for name in names}
        self.notices = said | {"lang": self._panel.lang}


def _part(text: Text, code: str, lang: str) -> Markup:
    return tag("div", with_labels(text).render(lang), code and code_lines(code))


def code_lines(code: str) -> Markup:
    return tag("pre", map(_line, code.strip("\n").splitlines(True)), tabindex="0")


def _line(line: str) -> str:
    """A line of code, coloured if a difference adds or removes it."""
    element = {"+": "ins", "-": "del"}.get(line[0])
    return tag(element, line) if element else line
