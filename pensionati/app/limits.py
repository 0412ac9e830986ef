"""How much the server takes from its guests."""

from __future__ import annotations

from time import monotonic

from pensionati.files.disk import MEGABYTE
from pensionati.words import Text

MAX_GUESTS = 60
"""Pages that are open at once."""
MESSAGES_A_SECOND = 30
BURST = 150
"""So many messages may come at once, or wait for their answers."""
MAX_MESSAGE = 3 * MEGABYTE
"""The largest upload fits in one message, as base64."""
MAX_UNREAD = 20 * MEGABYTE
"""A page that leaves more than this unread is taken to be gone."""
PULSE = 2
"""Seconds between the signs of life that a page is sent."""
RETRY = 1
"""Seconds before a page asks again for a server that has gone. After a refusal it waits longer."""

_BYTES_AS_A_MESSAGE = 100_000


class Allowance:
    """One page's messages. A long one counts as several."""

    def __init__(self) -> None:
        self._left, self._counted_at = float(BURST), monotonic()

    def spend(self, size: int) -> bool:
        """Whether a message of so many bytes is within the limit."""
        now = monotonic()
        earned, self._counted_at = (now - self._counted_at) * MESSAGES_A_SECOND, now
        self._left = min(self._left + earned, BURST) - 1 - size // _BYTES_AS_A_MESSAGE
        return self._left >= 0


def too_many_guests() -> Text:
    return Text("serve.full", limit=MAX_GUESTS)


def too_fast() -> Text:
    return Text("serve.too_fast", limit=MESSAGES_A_SECOND)


def too_big() -> Text:
    return Text("serve.too_big", limit=MAX_MESSAGE // MEGABYTE)
