"""One process that serves panels to many tabs. An address gives nothing without its secret."""

from __future__ import annotations

import asyncio
import errno
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.web import Application, Finish, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from pensionati.app import limits
from pensionati.app.assets import find_asset, page_assets, page_template
from pensionati.app.channel import PageMaker, WidgetChannel
from pensionati.app.links import LOOPBACK
from pensionati.widgets.core.visit import Visit
from pensionati.words import LANGUAGES, InputError, Text, quote
from pensionati.words.text import in_every_language

PULSE = 3
"""Seconds between the signs of life that a page is sent."""
_PING = 30
"""A tab that has not answered for between one and two of these, in seconds, has gone."""
_SECRET = r"(?:/([\w-]{8,128}))?"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data: blob:; font-src data:; frame-src blob:; connect-src 'self' blob: ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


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
        host: str = LOOPBACK,
        port: int = 0,
        retries: int = 0,
        lang: str | None = None,
    ) -> None:
        self.pages, self.host, self.lang = pages, host, lang
        self.guests: set[_TabSocket] = set()
        self._listener = _listen(host, port, retries)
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
        self.loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    async def _serve(self) -> None:
        self.loop = asyncio.get_running_loop()
        application = Application(
            [
                (rf"{_SECRET}/socket", _TabSocket),
                (rf"{_SECRET}/static/([\w.]+)", _AssetHandler),
                (rf"{_SECRET}/?", _PageHandler),
            ],
            default_handler_class=_Gate,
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
                await asyncio.wait_for(self._stopping.wait(), PULSE)
        http.stop()
        await http.close_all_connections()
        channels = [guest.hang_up() for guest in tuple(self.guests)]
        await asyncio.sleep(0)
        for channel in filter(None, channels):
            channel.thread.join(1)


def _listen(host: str, port: int, retries: int) -> socket.socket:
    for tried in range(port, min(port + retries, 65535) + 1):
        try:
            listener = socket.create_server((host, tried), backlog=256)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise InputError(Text("serve.not_an_address", value=quote(host))) from None
        else:
            listener.setblocking(False)
            return listener
    raise InputError(Text("learn.busy", port=port))


class _Gate(RequestHandler):
    """Refuses every request that lacks a secret. By itself, it refuses them all."""

    @property
    def server(self) -> AppServer:
        return self.settings["server"]  # type: ignore[no-any-return]

    @property
    def secret(self) -> str:
        return self.path_args[0] or ""

    @property
    def lang(self) -> str:
        wanted = self.request.headers.get("Accept-Language", "").lower().split(",")
        known = (code for tag in wanted if (code := tag.strip()[:2]) in LANGUAGES)
        return self.server.lang or next(known, "en")

    def page(self) -> PageMaker | None:
        if not self.path_args:
            return None
        # A page of another site, whose name has been pointed at this machine, knows no secret.
        if not self.secret and self.request.host_name not in (LOOPBACK, "localhost"):
            return None
        return self.server.pages(self.secret)

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", _POLICY.format(host=self.request.host))

    def prepare(self) -> None:
        if not self.page():
            self.refuse_request(403)

    def refuse_request(self, status: int) -> None:
        self.set_status(status)
        refusal = in_every_language(Text("serve.no_link"))
        raise Finish(page_template().render(lang=self.lang, refusal=refusal))


class _PageHandler(_Gate):
    def get(self, _: str | None) -> None:
        if not self.request.path.endswith("/"):  # The page's other addresses are relative.
            self.redirect(f"/{self.secret}/")
            return
        keys = ("learn.loading", "serve.gone", "serve.no_link", "serve.needs_scripts")
        notices = {key.partition(".")[2]: in_every_language(Text(key)) for key in keys}
        notices["too_big"] = in_every_language(limits.too_big())
        setup = {
            "notices": notices,
            "assets": page_assets(),
            "pulse": PULSE,
            "longest": limits.MAX_MESSAGE,
        }
        self.write(page_template().render(lang=self.lang, setup=setup))

    head = get


class _AssetHandler(_Gate):
    def get(self, _: str | None, name: str) -> None:
        if not (asset := find_asset(name)):
            return self.refuse_request(404)
        self.set_header("Content-Type", asset.kind)
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            return self.write(asset.zipped)
        return self.write(asset.data)

    def compute_etag(self) -> None:
        """The name already stands for the contents."""


class _TabSocket(_Gate, WebSocketHandler):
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
        visit = Visit(self.lang, server.link(self.secret))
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
