"""The two small widgets that place matplotlib's pictures in the page and report clicks."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from pensionati.drawing.pieces.sprites import Sprite, sprite_svg
from pensionati.widgets.core.markup import Content, Markup, join, tag
from pensionati.widgets.core.presses import Moments, Presses

_HERE = Path(__file__).parent


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(_HERE.glob(pattern)))


SCRIPTS, STYLES = _joined("scripts/*.js"), _joined("styles/*.css")

Listener = Callable[[str, str], object]


@lru_cache(maxsize=32)
def _key_of(svg: str) -> str:
    """The town's picture is long, and is named in every frame."""
    return hashlib.blake2b(svg.encode(), digest_size=8).hexdigest()


class Surface(anywidget.AnyWidget):
    """Shows a frame. Each picture goes to the browser once, and is named by a key after that.

    If it is ``tied_to`` a table, a click plays a move only in the position that it was made in.
    """

    _esm = traitlets.Unicode(SCRIPTS).tag(sync=True)
    _anywidget_id = traitlets.Unicode().tag(sync=True)

    frame = traitlets.Dict().tag(sync=True)

    def __init__(self, listener: Listener | None = None, tied_to: Moments | None = None) -> None:
        super().__init__()
        self._listener, self._tied_to = listener, tied_to
        self._presses = Presses()
        self._pictures: dict[str, str] = {}
        self._unsent: set[str] = set()
        self._watched = False
        self.content: dict[str, Any] = {}
        self.on_msg(type(self)._heard)

    @traitlets.default("_anywidget_id")
    def _kind(self) -> str:
        return f"{type(self).__module__}.{type(self).__name__}"

    def add_traits(self, **traits: Any) -> None:
        """anywidget adds its own to each new widget, which makes a class for that widget alone."""
        if missing := {name: it for name, it in traits.items() if not self.has_trait(name)}:
            super().add_traits(**missing)

    def picture(self, svg: str, key: str = "") -> str:
        """The key by which a frame can name an SVG."""
        key = key or _key_of(svg)
        if key not in self._pictures:
            self._pictures[key] = svg
            self._unsent.add(key)
        return key

    def sprite(self, sprite: Sprite) -> str:
        return self.picture(sprite_svg(sprite), sprite.key)

    def act(self, act: str) -> None:
        """What a click in the page does. ``act`` is written ``what:value``."""
        what, _, value = act.partition(":")
        if self._listener:
            self._listener(what, value)

    @property
    def _moment(self) -> object:
        return self._tied_to.moment if self._tied_to else None

    def _show(self, content: dict[str, Any]) -> None:
        moment = self._moment
        if self.comm is None or (content == self.content and moment == self._presses.moment):
            return
        self.content = content
        # A picture that was made for an earlier frame may be of a hand that is now covered.
        named = str(content) if self._unsent else ""
        pictures = {key: self._pictures[key] for key in self._unsent if key in named}
        self.frame = content | {"pictures": pictures, "serial": self._presses.next_frame(moment)}
        if self._watched:  # Until a page is looking, it would miss pictures sent only once.
            self._unsent -= pictures.keys()

    def _clicked(self, act: str, seen: int, repeat: str | None, touch: bool) -> None:
        tie = self._tied_to
        with tie.lock if tie else nullcontext():
            meant = self._presses.meant(act, seen, repeat, tie, self.content.get("html"))
            if meant is None:
                return
            if not (touch and tie and tie.previews(meant)):
                self.act(meant)
            self._presses.answered(meant)

    def _heard(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "seen" in message:
            repeat, touch = message.get("repeat"), bool(message.get("touch"))
            self._clicked(str(message["act"]), int(message["seen"]), repeat, touch)
        elif "act" in message:
            self.act(str(message["act"]))
        elif "need" in message:
            self._watched = True
            known = {key: self._pictures[key] for key in message["need"] if key in self._pictures}
            self._unsent.clear()
            if known:
                self.send({"pictures": known})

    def close(self) -> None:
        self._listener = self._tied_to = None
        super().close()


class HtmlSurface(Surface):
    """Escaped HTML. An element with ``data-act`` reports clicks; with ``data-point``, pointing."""

    def show(self, *content: Content) -> None:
        self._show({"html": str(join(*content))})

    @property
    def html(self) -> str:
        return str(self.content.get("html", ""))

    def image(self, picture: Sprite | str, alt: str = "", classes: str = "") -> Markup:
        """An image of a sprite, or of any SVG."""
        key = self.sprite(picture) if isinstance(picture, Sprite) else self.picture(picture)
        return tag(f"img.{classes}", data_picture=key, alt=alt, draggable="false")

    def page(self, html: str, name: str, title: str) -> Markup:
        """A whole web page in a frame, where no script runs. Other HTML needs another name."""
        key = self.picture(html, f"page:{name}")
        return tag("iframe", data_picture=key, title=title, sandbox="allow-same-origin")
