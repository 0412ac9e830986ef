"""HTML in which every plain string is text. Only what ``tag`` makes is markup."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TypeAlias


class Markup(str):
    """HTML that is already escaped."""

    __slots__ = ()


Content: TypeAlias = "str | Iterable[Content] | None"


def join(*content: Content) -> Markup:
    parts: list[str] = []
    for item in content:
        if isinstance(item, str):
            parts.append(item if isinstance(item, Markup) else escape(item))
        elif item is not None:
            parts.append(join(*item))
    return Markup("".join(parts))


def tag(name: str, *content: Content, **attributes: str | None) -> Markup:
    """An element. ``name`` may carry classes, and ``_`` in an attribute stands for ``-``.

    >>> tag("b.loud", "1 < 2", data_act="x")
    '<b class="loud" data-act="x">1 &lt; 2</b>'
    """
    element, *classes = name.split(".")
    pairs = {"class": " ".join(filter(None, classes)) or None} | attributes
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"'
        for key, value in pairs.items()
        if value is not None
    )
    closing = "" if element in ("img", "br", "input") else f"{join(*content)}</{element}>"
    return Markup(f"<{element}{written}>{closing}")


def button(label: Content, act: str, classes: str = "", **attributes: str | None) -> Markup:
    """A button that a surface reports as a click on ``act``, written ``what:value``."""
    return tag(f"button.pn-act.{classes}", label, type="button", data_act=act, **attributes)
