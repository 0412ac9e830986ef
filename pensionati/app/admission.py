"""Which messages from a page reach its widgets: only those that its controls could have sent.

A notebook believes its page. A guest's may say anything, and so is held to what it is being shown.
"""

from __future__ import annotations

from html.parser import HTMLParser
from typing import Any

import ipywidgets as ui

from pensionati.widgets.core.surface import HtmlSurface, Surface

_VALUES = {"value", "index"}
_ON_A_BOARD = ("cell:", "lane:", "player:", "point:", "key:")
_FIELDS = {"act": str, "seen": int, "upload": str, "size": int, "at": int}
_NEVER_CLOSED = ("br", "hr", "img", "input")


def admits(root: Any, widget: Any, data: dict[str, Any]) -> bool:
    """Whether a message in ipywidgets' protocol may go to a widget of the page ``root``."""
    method, content = data.get("method"), data.get("content")
    custom = method == "custom" and isinstance(content, dict)
    if custom and isinstance(widget, Surface) and set(data["content"]) == {"need"}:
        # A surface fetches its own pictures, even while it is out of sight.
        return isinstance(keys := data["content"]["need"], list) and set(map(type, keys)) <= {str}
    if not _in_sight(root, widget) or getattr(widget, "disabled", False):
        return False
    if method == "update":
        return not data.get("buffer_paths") and all(_may_set(widget, key) for key in data["state"])
    return custom and (not isinstance(widget, Surface) or _offers(widget, data["content"]))


def _in_sight(box: Any, widget: Any) -> bool:
    if box.layout.display == "none":
        return False
    return box is widget or any(_in_sight(child, widget) for child in getattr(box, "children", ()))


def _may_set(widget: Any, name: str) -> bool:
    if name not in widget.keys:
        return False
    is_control = isinstance(widget, ui.ValueWidget) and hasattr(widget, "disabled")
    return (is_control and name in _VALUES) or bool(widget.trait_metadata(name, "from_page"))


def _offers(surface: Surface, message: dict[str, Any]) -> bool:
    act = message.get("act")
    if any(type(message[key]) is not kind for key, kind in _FIELDS.items() if key in message):
        return False
    if message.keys().isdisjoint(("act", "upload", "seen", "need")):
        return True  # Something that one kind of surface has added, and checks by itself.
    if not isinstance(surface, HtmlSurface):
        return isinstance(act, str) and act.startswith(_ON_A_BOARD)
    shown = _ShownControls(surface.html)
    if "upload" in message:
        return shown.takes_files and message.keys() == {"upload", "size", "at"}
    if not isinstance(act, str):
        return False
    if message.get("repeat") in shown.repeated and message["seen"] < surface.frame["serial"]:
        return True  # It stands for that control as it is now, whatever act it names.
    return act in shown.acts or act.startswith(shown.fields)


class _ShownControls(HTMLParser):
    """The controls of some HTML that are neither disabled nor hidden."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.acts = {"point:"}
        self.repeated: set[str] = set()
        self.fields: tuple[str, ...] = ()
        """How the acts begin that end in whatever was typed."""
        self.takes_files = False
        self._usable = [True]
        """For each element that is open, whether what it holds can be used."""
        self._menu = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        usable = self._usable[-1] and given.keys().isdisjoint(("disabled", "hidden", "inert"))
        if tag not in _NEVER_CLOSED:
            self._usable.append(usable)
        if usable:
            self._note(tag, given)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _NEVER_CLOSED and len(self._usable) > 1:
            self._usable.pop()

    def _note(self, tag: str, given: dict[str, str]) -> None:
        if tag == "select":
            self._menu = given.get("data-set", "")
        elif tag == "option" and self._menu:
            self.acts.add(f"{self._menu}={given.get('value')}")
        elif "data-set" in given:
            self.fields += (f"{given['data-set']}=",)
        elif "data-accept" in given:
            self.takes_files = True
        elif act := given.get("data-act"):
            self.acts.update([act, f"point:{act}"] if "data-point" in given else [act])
            if name := given.get("data-repeat"):
                self.repeated.add(name)
