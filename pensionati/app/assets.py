"""Every file that a page may fetch. Each is held in memory, so no address leads to the disk."""

from __future__ import annotations

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, Template

from pensionati.widgets.core.surface import SCRIPTS, STYLES

_KINDS = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8"}
_SOURCES = {
    "page.js": ("pensionati.app", "web/page.js"),
    "page.css": ("pensionati.app", "web/page.css"),
    "manager.js": ("pensionati.app", "web/manager.js"),
    "ipywidgets.js": ("widgetsnbextension", "static/extension.js"),
    "anywidget.js": ("anywidget", "nbextension/index.js"),
}


class Asset(NamedTuple):
    kind: str
    data: bytes
    zipped: bytes


_offered: dict[str, Asset] = {}


@cache
def offer(text: str, suffix: str) -> str:
    """The address of a script or a stylesheet. It changes with the text, so it may be kept."""
    data = text.encode()
    name = f"{hashlib.blake2b(data, digest_size=8).hexdigest()}.{suffix}"
    _offered[name] = Asset(_KINDS[suffix], data, gzip.compress(data, 6))
    return f"static/{name}"


def find_asset(name: str) -> Asset | None:
    return _offered.get(name)


@cache
def page_assets() -> dict[str, str]:
    """The addresses of what every page needs."""
    texts = {name: _read(*source) for name, source in _SOURCES.items()}
    texts |= {"surface.js": SCRIPTS, "surface.css": STYLES}
    return {name: offer(text, name.partition(".")[2]) for name, text in texts.items()}


@cache
def page_template() -> Template:
    return Environment(autoescape=True).from_string(_read("pensionati.app", "web/page.html"))


def _read(package: str, path: str) -> str:
    return files(package).joinpath(path).read_text("utf-8")
