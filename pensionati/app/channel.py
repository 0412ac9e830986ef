"""One tab's widgets, and the thread that answers its messages.

A widget belongs to the tab in whose page it is put, whichever thread made it. Only then is it sent.
"""

from __future__ import annotations

import base64
import json
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary, WeakSet

import ipywidgets as ui
from comm.base_comm import BaseComm
from ipywidgets.widgets.widget import _remove_buffers

from pensionati.app.admission import admits
from pensionati.app.assets import offer
from pensionati.widgets.core.base import Panel, mark_answered
from pensionati.widgets.core.error_log import log
from pensionati.widgets.core.guests import for_guest
from pensionati.widgets.core.visit import Visit, current_visit, visiting
from pensionati.words import Text

PageMaker: TypeAlias = Callable[[Visit], Panel]
"""Makes the panel of a tab that has opened. It may refuse with one of the kit's errors."""

_HOLDING_WIDGETS = ("layout", "style", "children")
_CODE = {"_esm": "js", "_css": "css"}

_made: WeakKeyDictionary[Visit, WeakSet[Any]] = WeakKeyDictionary()
"""ipywidgets keeps a widget until it is closed, even one that no page ever showed."""
_noting = threading.RLock()


def _note_made(widget: Any, visit: Visit | None = None) -> None:
    if visit := visit or current_visit():
        with _noting:
            _made.setdefault(visit, WeakSet()).add(widget)


def _constructed(widget: Any) -> None:
    """If a notebook runs the server, a guest's widgets must not be sent to it."""
    if current_visit():
        _note_made(widget)
        widget.comm = _ChannelComm()
    elif _earlier_listener:
        _earlier_listener(widget)


_earlier_listener = ui.Widget._widget_construction_callback
ui.Widget.on_widget_constructed(_constructed)


class WidgetChannel:
    """``send`` is given each message for the page as JSON, and ``refuse`` why there is no page.

    Both are called on any thread, and must not wait.
    """

    def __init__(
        self,
        make_page: PageMaker,
        visit: Visit,
        send: Callable[[str], None],
        refuse: Callable[[Text], None],
    ) -> None:
        self.visit, self._send, self._refuse = visit, send, refuse
        self._widgets: dict[str, Any] = {}
        self._sending = threading.RLock()
        self._inbox: SimpleQueue[str | bytes] = SimpleQueue()
        self._left = False
        self.thread = threading.Thread(target=self._run, args=(make_page,), name="tab", daemon=True)

    @property
    def unanswered(self) -> int:
        return self._inbox.qsize()

    def receive(self, message: str | bytes) -> None:
        self._inbox.put(message)

    def leave(self) -> None:
        """The tab has gone. Its thread closes the widgets and ends."""
        self._left = True
        self._inbox.put("")

    # The tab's own thread

    def _run(self, make_page: PageMaker) -> None:
        root = None
        with visiting(self.visit):
            try:
                root = make_page(self.visit)
                with getattr(root, "lock", root._lock), self._sending:
                    self._adopt(root)
                    self._write(show=root.model_id)
                self._answer_all(root)
            except Exception as error:
                if (why := for_guest(error, self.visit)).key == "serve.fault":
                    log.error("%s", error, exc_info=error)
                self._refuse(why)
            finally:
                self._close(root)

    def _answer_all(self, root: Panel) -> None:
        while not self._left:
            message = self._inbox.get()
            try:
                if not self._left:
                    self._answer(root, json.loads(message))
            except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
                log.info("A page sent a message that makes no sense: %s", error)
            self._write(done=True)

    def _answer(self, root: Panel, message: dict[str, Any]) -> None:
        widget, data = self._widgets.get(message["to"]), message["data"]
        if widget is None:
            return
        if admits(root, widget, data):
            buffers = [memoryview(base64.b64decode(part)) for part in message.get("buffers", ())]
            # Not through the comm, which would tell a notebook that one of its cells had run.
            widget._handle_msg({"content": {"data": data}, "buffers": buffers})
        elif data["method"] == "update":  # An honest page may be a moment behind: put it right.
            widget.send_state([key for key in data["state"] if key in widget.keys])
        elif isinstance(widget, ui.Button):
            mark_answered(widget)

    def _close(self, root: Panel | None) -> None:
        self._left = True
        try:
            if root:
                root.close()
        finally:
            with _noting:
                remaining = list(_made.pop(self.visit, ()))
            for widget in remaining:
                if getattr(widget.comm, "channel", None) in (self, None):
                    widget.close()

    # Any thread

    def publish(self, id: str, data: dict[str, Any], buffers: list[Any] | None) -> None:
        if self._left or data["method"] == "echo_update":  # Echoes are for a widget's other pages.
            return
        with self._sending:
            self._adopt_parts(data.get("state", {}))
            self._write(to=id, data=data, buffers=_encoded(buffers))

    def forget(self, id: str) -> None:
        if self._widgets.pop(id, None) is not None:
            self._write(close=id)

    def _adopt(self, widget: Any) -> None:
        id = widget.model_id
        if not isinstance(own := widget.comm, _ChannelComm):  # Made outside any visit.
            widget.comm = _ChannelComm(id)
            own.close()
        if widget.comm.channel is self:
            return
        if widget.comm.channel:
            raise RuntimeError(f"A {type(widget).__name__} cannot be on two pages.")
        self._widgets[id], widget.comm.channel = widget, self
        _note_made(widget, self.visit)
        state, paths, buffers = _remove_buffers(widget.get_state())
        self._adopt_parts(state)
        # Each surface carries the whole script and stylesheet, which a page needs only once.
        state |= {key: offer(state[key], kind) for key, kind in _CODE.items() if state.get(key)}
        self._write(open=id, state=state, paths=paths, buffers=_encoded(buffers))

    def _adopt_parts(self, state: dict[str, Any]) -> None:
        for key in _HOLDING_WIDGETS:
            held = ui.widget_serialization["from_json"](state.get(key), None)
            for part in held if isinstance(held, list) else [held]:
                if isinstance(part, ui.Widget) and part.comm:
                    self._adopt(part)

    def _write(self, **message: object) -> None:
        if not self._left:
            self._send(json.dumps(message, separators=(",", ":"), default=_plain))


class _ChannelComm(BaseComm):
    """It says nothing until its widget is put on a page."""

    def __init__(self, id: str | None = None) -> None:
        self.channel: WidgetChannel | None = None
        super().__init__("jupyter.widget", comm_id=id, primary=False)

    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
    ) -> None:
        if self.channel:
            self.channel.publish(self.comm_id, data, buffers)

    def close(self, *_: Any, **__: Any) -> None:
        """No manager of the whole process knows of it."""
        if self.channel:
            self.channel.forget(self.comm_id)


def _encoded(buffers: list[Any] | None) -> list[str]:
    return [base64.b64encode(part).decode("ascii") for part in buffers or ()]


def _plain(value: Any) -> object:
    """numpy's numbers and arrays, or a set."""
    return value.tolist() if hasattr(value, "tolist") else list(value)
