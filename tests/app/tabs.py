"""A tab with no browser. It tells the server what a page's scripts do, and keeps what it hears."""

import asyncio
import base64
import html
import json
import re
import threading

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

PATIENCE = 60

_loop = asyncio.new_event_loop()
_thread = threading.Thread(target=_loop.run_forever, daemon=True)
_starting = threading.Lock()


def _run(function):
    async def call():
        return await function()

    with _starting:
        if not _thread.is_alive():
            _thread.start()
    return asyncio.run_coroutine_threadsafe(call(), _loop).result(PATIENCE)


class ScriptedTab:
    """It is made once the page has been shown or refused. ``headers`` go with its request."""

    def __init__(self, link, headers=None):
        self.widgets, self.downloads, self.received = {}, [], []
        self.root = self.refusal = self.close_code = None
        self.ended, self._unanswered = False, 0
        self._news = threading.Condition()
        request = HTTPRequest(link.replace("http", "ws", 1) + "socket", headers=headers)
        self._socket = _run(
            lambda: websocket_connect(
                request, on_message_callback=self._heard, compression_options={}
            )
        )
        self.until(lambda: self.root or self.ended)

    def _heard(self, text):
        with self._news:
            messages = json.loads(text or "[]")
            self.received.append(text or "")
            self.ended |= text is None
            if isinstance(messages, dict):
                self.refusal = messages["refusal"]
            else:
                for message in messages:
                    self._take(message)
            self._news.notify_all()

    def _take(self, message):
        data = message.get("data", {})
        if "open" in message:
            self.widgets[message["open"]] = message["state"]
        elif "close" in message:
            del self.widgets[message["close"]]
        elif "show" in message:
            self.root = message["show"]
        elif "done" in message:
            self._unanswered -= 1
        elif data["method"] == "update":
            self.widgets[message["to"]] |= data["state"]
        elif "download" in data["content"]:
            self.downloads.append(base64.b64decode(message["buffers"][0]))

    def until(self, condition, seconds=PATIENCE):
        with self._news:
            met = self._news.wait_for(condition, seconds)
        if not met:
            raise TimeoutError(self.refusal or self.text)
        return met

    def surfaces(self, id=None):
        """The frame of each surface that is in sight, by its widget's id."""
        with self._news:
            id = id or self.root
            state = self.widgets.get(id)
            if not state or self.widgets.get(_id(state["layout"]), {}).get("display") == "none":
                return {}
            found = {id: state["frame"]} if state.get("frame") else {}
            for child in state.get("children", ()):
                found |= self.surfaces(_id(child))
            return found

    @property
    def html(self):
        return "".join(frame.get("html", "") for frame in self.surfaces().values())

    @property
    def text(self):
        return html.unescape(re.sub(r"(<[^>]*>)+", " ", self.html))

    def offering(self, act):
        """The id of the surface that has a control for an act, or has it lit up."""
        for id, frame in self.surfaces().items():
            if f'data-act="{html.escape(act)}"' in frame.get("html", ""):
                return id
            if any(name == f"lit:{act}" for name, *_ in frame.get("pieces", ())):
                return id
        return None

    def click(self, act):
        """Wait for a control, click it, and wait for the answer."""
        with self._news:
            id = self.until(lambda: self.offering(act))
            seen = self.widgets[id]["frame"]["serial"]
        self.tell(id, {"act": act, "seen": seen})

    def upload(self, name, data):
        (id,) = (id for id, it in self.surfaces().items() if "data-accept" in it.get("html", ""))
        self.tell(id, {"upload": name, "size": len(data), "at": 0}, data)

    def tell(self, id, content, *buffers):
        encoded = [base64.b64encode(part).decode() for part in buffers]
        data = {"method": "custom", "content": content}
        self.send(json.dumps({"to": id, "data": data, "buffers": encoded}))

    def send(self, *texts):
        """Send messages all at once, and wait for their answers."""

        async def write():
            await asyncio.gather(*map(self._socket.write_message, texts), return_exceptions=True)

        with self._news:
            self._unanswered += len(texts)
        _run(write)
        self.until(lambda: not self._unanswered or self.ended)
        self.close_code = self._socket.close_code

    def close(self):
        _loop.call_soon_threadsafe(self._socket.close)
        self.until(lambda: self.ended)


def _id(reference):
    return reference.removeprefix("IPY_MODEL_")
