"""The colours of cells, as "#rrggbb", however a workbook gives them."""

import colorsys
import re
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

WHITE = "#ffffff"

_HEX = re.compile(r"[0-9a-fA-F]{6}")
_IN_THEME = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
_USUAL_THEME = "ffffff 000000 e7e6e6 44546a 4472c4 ed7d31 a5a5a5 ffc000 5b9bd5 70ad47 0563c1 954f72"
_GREY, _DARK = 16, 90
"""Out of 255: how far apart a grey's red, green and blue may be, and how light a black ink."""


def as_fill(colour: str) -> str:
    """Nothing for white, and for what is no colour."""
    colour = colour.lower()
    return colour if colour != WHITE and _HEX.fullmatch(colour[1:]) and colour[0] == "#" else ""


def as_ink(colour: str) -> str:
    """Nothing for the black or white of ordinary text."""
    colour = as_fill(colour)
    return colour if colour and max(_parts(colour)) > _DARK else ""


def is_grey(colour: str) -> bool:
    """Whether a colour has next to no hue.

    >>> is_grey("#bfbfbf"), is_grey("#e2efda"), is_grey("")
    (True, False, False)
    """
    return bool(colour) and max(_parts(colour)) - min(_parts(colour)) < _GREY


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


class ExcelPalette:
    """Excel names a colour outright, by its place in a list, or as a tint of a theme's."""

    def __init__(self, theme: bytes | None, indexed: Sequence[str]) -> None:
        scheme = ElementTree.fromstring(theme).find(".//{*}clrScheme") if theme else None
        themed = _USUAL_THEME.split()
        for at, name in enumerate(_IN_THEME):
            if scheme is not None and (it := scheme.find(f"{{*}}{name}/*")) is not None:
                themed[at] = it.get("lastClr") or it.get("val", "")
        self._lists = {"theme": themed, "indexed": indexed}

    def colour(self, given: Any) -> str:
        """From one of openpyxl's. An automatic colour is nothing."""
        if given is None:
            return ""
        listed = dict(enumerate(self._lists.get(given.type, ())))
        digits = str(given.value if given.type == "rgb" else listed.get(given.value))[-6:]
        if not _HEX.fullmatch(digits):
            return ""
        hue, light, strength = colorsys.rgb_to_hls(*(it / 255 for it in bytes.fromhex(digits)))
        light += given.tint * (light if given.tint < 0 else 1 - light)
        parts = colorsys.hls_to_rgb(hue, light, strength)
        return "#" + bytes(round(255 * it) for it in parts).hex()
