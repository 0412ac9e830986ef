"""One tab's websocket, and the limits that it is held to."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from pensionati.app import limits
from pensionati.app.channel import WidgetChannel
from pensionati.app.handlers import GuardedHandler
from pensionati.widgets.core.visit import Visit
from pensionati.words import Text
from pensionati.words.text import in_every_language


class TabSocket(GuardedHandler, WebSocketHandler):
    """All that is ready for a tab goes out together, as one list."""

    def initialize(self) -> None:
        self._channel: WidgetChannel | None = None
        self._allowance = limits.Allowance()
        self._outbox: list[str] = []
        self._queuing = threading.Lock()
        self._unread = 0

    def check_origin(self, origin: str) -> bool:
        return urlsplit(origin).netloc.lower() == self.request.host.lower()

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1}

    def open(self, *_: str, **__: str) -> None:
        page, server = self.page(), self.server
        if not page or len(server.guests) >= limits.MAX_GUESTS:
            self._refuse(limits.too_many_guests() if page else Text("serve.no_link"))
            return
        self.set_nodelay(True)
        server.guests.add(self)
        visit = Visit(self.lang)
        self._channel = WidgetChannel(
            page, visit, self._send, lambda why: self._soon(self._refuse, why)
        )
        self._channel.thread.start()

    def on_message(self, message: str | bytes) -> None:
        if not self._channel:
            return
        if not self.page():
            self._refuse(Text("serve.no_link"))
        elif self._allowance.spend(len(message)) and self._channel.unanswered < limits.BURST:
            self._channel.receive(message)
        else:
            self._refuse(limits.too_fast())

    def on_close(self) -> None:
        self.server.guests.discard(self)
        channel, self._channel = self._channel, None
        if channel:
            channel.leave()

    def pulse(self) -> None:
        if self.page():
            self._flush()
        else:
            self._refuse(Text("serve.no_link"))

    def hang_up(self) -> WidgetChannel | None:
        """Drop the connection without waiting for the tab's goodbye."""
        channel, connection = self._channel, self.ws_connection
        self.on_close()
        if connection:
            connection._abort()
        return channel

    def _refuse(self, why: Text) -> None:
        with suppress(WebSocketClosedError):
            self.write_message({"refusal": in_every_language(why)}).add_done_callback(_ignore)
        self.close()
        self.on_close()

    def _soon(self, callback: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self.server.loop.call_soon_threadsafe(callback, *arguments)

    def _send(self, message: str) -> None:
        with self._queuing:
            self._outbox.append(message)
            first = len(self._outbox) == 1
        if first:
            self._soon(self._flush)

    def _flush(self) -> None:
        with self._queuing:
            messages, self._outbox = self._outbox, []
        text = f"[{','.join(messages)}]"
        size = len(text)

        def written(outcome: asyncio.Future[None]) -> None:
            _ignore(outcome)
            self._unread -= size

        if self._unread > limits.MAX_UNREAD:
            self.hang_up()
        elif self._channel:
            self._unread += size
            with suppress(WebSocketClosedError):
                self.write_message(text).add_done_callback(written)


def _ignore(outcome: asyncio.Future[None]) -> None:
    """A tab may go while it is being written to. asyncio would log that unless it is looked at."""
    if not outcome.cancelled():
        outcome.exception()
