"""What the players' view says in place of an error that may name a hidden tile."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from pensionati.widgets.core.base import log, log_level
from pensionati.words import HouseRuleError, IllegalMove, Text
from pensionati.words.errors import PensionatiError

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class _Message(NamedTuple):
    in_full: Callable[[], object]
    in_brief: Callable[[], object]


class Withholding:
    """Tells each message as the view allows, and tells it again when the view is changed."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._last: _Message | None = None
        self._view, self._clicks = "", 0

    def error(self, error: Exception, in_full: Callable[[], object]) -> None:
        what = _what_failed(error)
        if what is None:
            self._tell(_Message(in_full, in_full))
            return

        def in_brief() -> None:
            # Jupyter sends the log to the page too, so the traceback stays in ``table.errors``.
            log.log(log_level(error), "A callback failed: %s", what)
            self._table.banner.tell(_without_details(what))

        self._tell(_Message(in_full, in_brief))

    def warning(self, text: Text, details: str, in_full: Callable[[], object]) -> None:
        def in_brief() -> None:
            self._table.banner.tell(_without_details(text), warning=True)

        # Details are a rule's code, with the present values of whatever it reads.
        self._tell(_Message(in_full, in_brief if details else in_full))

    def follow_view(self) -> None:
        table, last = self._table, self._last
        if last is None or table.view == self._view:
            return
        # The click that changes the view has cleared the banner, and asks for what was withheld.
        asked = table.view == "designer" and table.clicks <= self._clicks + 1
        self._last = None
        if last.in_brief is not last.in_full and (asked or table.banner.html):
            self._tell(last)

    def _tell(self, message: _Message) -> None:
        table = self._table
        with table.lock:
            self._last, self._view, self._clicks = message, table.view, table.clicks
            (message.in_full if table.view == "designer" else message.in_brief)()


def _what_failed(error: Exception) -> Text | None:
    """All that players may be told. None for the kit's own words on what was typed or opened.

    A house rule, a bot or a bug can put anything in its message, and the reason against a move may
    list a hand.
    """
    chain = list(_chain(error))
    texts = [link.text for link in chain if isinstance(link, PensionatiError)]
    bots = [text for text in texts if text.key in ("seats.raised", "seats.illegal")]
    rules = [link.text for link in chain if isinstance(link, HouseRuleError)]
    if bots:
        return Text("withheld.bot", name=bots[0].values["name"])
    if rules and "name" in rules[-1].values:
        return Text("withheld.rule", name=rules[-1].values["name"])
    of_play = any(isinstance(link, HouseRuleError | IllegalMove) for link in chain)
    return None if isinstance(error, PensionatiError) and not of_play else Text("withheld.fault")


def _without_details(text: Text) -> Text:
    return Text.join([text, Text("withheld.details")])


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
