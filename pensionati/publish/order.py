"""What a kit to print and a set of images have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from pensionati.engine.checks import is_number
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath, write_atomic
from pensionati.files.kinds import check_target
from pensionati.journal.version import JournalVersion
from pensionati.publish.kit_pages.page import PAPERS, KitSettings, Paper
from pensionati.publish.variant import GAME, rules_and_name, variant_name
from pensionati.words import InputError, Text, check_lang, quote

TILE_SIZES = (20, 50)
"""In millimetres. The small print of a smaller tile could not be read."""


class PieceOrder:
    """A variant's pieces to be made, with nothing left in the order to refuse."""

    kind: ClassVar[str]
    """The kind of file that it makes."""

    def __init__(
        self,
        rules: Rules | JournalVersion,
        lang: str,
        name: Any,
        tile_size: object,
        paper: Paper = PAPERS["A4"],
        ink_saving: bool = False,
    ) -> None:
        self.rules, self.given_name = rules_and_name(rules, name)
        called = variant_name(self.rules, self.given_name, check_lang(lang))
        tile = millimetres(tile_size, TILE_SIZES, "kit.bad_tile_size")
        self.settings = KitSettings(paper, called, lang, ink_saving, tile)
        self.title = f"{GAME} · {called}"
        self.tiles = list(self.rules.referee.tiles.values())

    def contents(self, progress: Callable[[int, int], object]) -> bytes:
        raise NotImplementedError

    def write(self, path: AnyPath) -> Path:
        file = check_target(path, self.kind)
        write_atomic(path, self.contents(lambda done, total: None))
        return file


def millimetres(value: Any, limits: tuple[int, int], error: str) -> float:
    low, high = limits
    if is_number(value) and low <= value <= high:
        return float(value)
    raise InputError(Text(error, value=quote(value), low=low, high=high))
