"""What the players' view says in place of an error that may name a hidden tile."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.widgets.core.banner import Message
from pensionati.widgets.core.error_log import causes, log_error
from pensionati.words import HouseRuleError, IllegalMove, PensionatiError, PensionatiWarning, Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class Withholding:
    """Tells each message as the view allows, and tells it again when the view is changed."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._last: Message | None = None
        """The latest message, if the two views tell it differently."""
        self._view, self._clicks = "", 0

    def tell(self, message: Message) -> None:
        table, brief = self._table, in_brief(message, Text("withheld.details"))
        with table.lock:
            self._last = message if brief else None
            self._view, self._clicks = table.view, table.clicks
            hidden = None if table.view == "designer" else brief
            if isinstance(message, Exception):
                # Jupyter sends the log to the page too, so the traceback stays in ``table.errors``.
                log_error(message, instead=hidden)
            table.banner.tell(hidden or message)

    def follow_view(self) -> None:
        table, last = self._table, self._last
        if last is None or table.view == self._view:
            return
        # The click that changes the view has cleared the banner, and asks for what was withheld.
        asked = table.view == "designer" and table.clicks <= self._clicks + 1
        self._last = None
        if asked or table.banner.html:
            self.tell(last)


def in_brief(message: Message, why: Text) -> Message | None:
    """What players are told in place of a message, or None if they may be told all of it."""
    if isinstance(message, Exception):
        what = _what_failed(message)
        return PensionatiError(Text.join([what, why])) if what else None
    # Details are a rule's code, with the present values of whatever it reads.
    if any(warning.details for warning in message):
        # How many differed in their details alone might tell something too.
        texts = {str(one.text): one.text for one in message}
        return [PensionatiWarning(text) for text in (*texts.values(), why)]
    return None


def _what_failed(error: Exception) -> Text | None:
    """All that players may be told. None for the kit's own words on what was typed or opened.

    A house rule, a bot or a bug can put anything in its message, and the reason against a move may
    list a hand.
    """
    chain = list(causes(error))
    texts = [link.text for link in chain if isinstance(link, PensionatiError)]
    bots = [text for text in texts if text.key in ("seats.raised", "seats.illegal")]
    rules = [link.text for link in chain if isinstance(link, HouseRuleError)]
    if bots:
        return Text("withheld.bot", name=bots[0].values["name"])
    if rules and "name" in rules[-1].values:
        return Text("withheld.rule", name=rules[-1].values["name"])
    of_play = any(isinstance(link, HouseRuleError | IllegalMove) for link in chain)
    return None if isinstance(error, PensionatiError) and not of_play else Text("withheld.fault")
