"""One process that serves panels to many tabs. An address gives nothing without its secret."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from tornado.httpserver import HTTPServer
from tornado.web import Application

from pensionati.app import limits
from pensionati.app.assets import page_assets
from pensionati.app.channel import PageMaker
from pensionati.app.handlers import AssetHandler, GuardedHandler, PageHandler
from pensionati.app.ports import HOST, listen
from pensionati.app.tab_socket import TabSocket

_PING = 30
"""A tab that has not answered for between one and two of these, in seconds, has gone."""
_SECRET = r"(?:/([\w-]{8,128}))?"


class AppServer:
    """Listens from the moment that it is made, and answers on a thread of its own inside ``with``.

    ``pages`` gives the page that a secret opens, or None. It is asked at every request, and again
    while a tab is open, so it must be quick. The empty secret is for this machine's own browser.
    With no ``lang``, a page starts in its browser's. With ``retries``, so many further ports are
    tried if this one is taken; port 0 is any free one.
    """

    def __init__(
        self,
        pages: Callable[[str], PageMaker | None],
        *,
        host: str = HOST,
        port: int = 0,
        retries: int = 0,
        lang: str | None = None,
    ) -> None:
        self.pages, self.host, self.lang = pages, host, lang
        self.guests: set[TabSocket] = set()
        self._listener = listen(host, port, retries)
        self.port: int = self._listener.getsockname()[1]
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._started, self._stopping = threading.Event(), asyncio.Event()

    def link(self, secret: str = "") -> str:
        return f"http://{self.host}:{self.port}/{secret and secret + '/'}"

    def __enter__(self) -> Self:
        page_assets()
        self._thread.start()
        self._started.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Hang up on every tab, and free the port."""
        if self._thread.is_alive():
            self.loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
        self._listener.close()

    async def _serve(self) -> None:
        self.loop = asyncio.get_running_loop()
        application = Application(
            [
                (rf"{_SECRET}/socket", TabSocket),
                (rf"{_SECRET}/static/([\w.]+)", AssetHandler),
                (rf"{_SECRET}/?", PageHandler),
            ],
            default_handler_class=GuardedHandler,
            server=self,
            log_function=lambda _: None,  # A line of the log would hold a secret.
            websocket_max_message_size=limits.MAX_MESSAGE,
            websocket_ping_interval=_PING,
            websocket_ping_timeout=_PING,
        )
        http = HTTPServer(application, max_body_size=1000, idle_connection_timeout=_PING)
        http.add_socket(self._listener)
        self._started.set()
        while not self._stopping.is_set():
            for guest in tuple(self.guests):
                guest.pulse()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), limits.PULSE)
        http.stop()
        await http.close_all_connections()
        channels = [guest.hang_up() for guest in tuple(self.guests)]
        await asyncio.sleep(0)
        for channel in filter(None, channels):
            channel.thread.join(1)
