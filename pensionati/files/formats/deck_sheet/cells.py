"""What single cells of a deck's sheet say, in English or Italian."""

import re
from typing import NamedTuple

from pensionati.engine.checks import is_number
from pensionati.engine.state.tiles import COLOURS
from pensionati.files.house_rules import Faces
from pensionati.files.tables.sheets import MAX_COLUMNS, Row, Worksheet, is_blank
from pensionati.files.text.spelling import DASHES, Vocabulary, whole

FACES = ("vehicle", "colour", "action")
COPIES = re.compile(
    r"\s*+(?:[x×]\s*+([0-9]{1,9})|([0-9]{1,9})\s*+(?:[x×]|cop(?:y|ies|i[ae])|pcs|pz))\s*+", re.I
)

_WORDS = re.compile(r"[^\s,;|:()/_-]+")
_STRUCK = re.compile(r"\s*+~~(.+)~~\s*+")
_DITTO = ('"', "''", "”", "“", "〃")
COLOUR_WORDS = Vocabulary((*COLOURS, "none"), "colour.{}", "colour_f.{}", "deck_file.colour.{}")
_NUMBERS = Vocabulary(map(str, range(1, 11)), "score_sheet.number.{}")
_OTHER_WORDS = Vocabulary(
    (
        *("nothing", "total", "average", "ditto", "yes", "no"),
        *("removed", "since", "set_aside", "other_version", "scaling"),
    ),
    "deck_file.word.{}",
)


class SheetLine(NamedTuple):
    """A row that is not empty."""

    number: int
    cells: dict[int, object]
    """Those that are filled, by their column from 0."""
    width: int
    struck: frozenset[int] = frozenset()
    """The cells that are struck out as in Markdown."""

    @classmethod
    def of(cls, row: Row, sheet: Worksheet) -> "SheetLine":
        number, values = row
        sheet.looks.too_wide |= any(values[MAX_COLUMNS:])
        cells = {
            at: value
            for at, value in enumerate(values[:MAX_COLUMNS])
            if value is not None and not is_blank(value)
        }
        struck = {
            at: found[1]
            for at, value in cells.items()
            if isinstance(value, str) and (found := _STRUCK.fullmatch(value))
        }
        return cls(number, cells | struck, len(values), frozenset(struck))

    def only(self, columns: set[int]) -> "SheetLine":
        return self._replace(cells={at: it for at, it in self.cells.items() if at in columns})


class FaceWords:
    """The words for vehicles, colours and actions, with those of the house rules."""

    def __init__(self, faces: Faces) -> None:
        vehicles, actions = faces
        self.of = {
            "vehicle": Vocabulary(
                vehicles, "vehicle.{}", "vehicle_f.{}", "deck_file.vehicle.{}", labels=vehicles
            ),
            "colour": COLOUR_WORDS,
            "action": Vocabulary(
                actions, "kind.{}", "action.{}", "deck_file.action.{}", labels=actions
            ),
        }

    def is_face(self, value: object) -> bool:
        return any(known.get(value) for known in self.of.values())

    def vehicle_of(self, line: SheetLine) -> str | None:
        """A row's vehicle, if it has one and an action too, in whichever columns."""
        actions = {at for at, value in line.cells.items() if self.of["action"].get(value)}
        vehicles = (self.of["vehicle"].get(v) for at, v in line.cells.items() if actions - {at})
        return next(filter(None, vehicles), None)

    def is_whole_tile(self, text: object) -> bool:
        """Whether one text has all the parts of a tile."""
        words = words_in(text)
        known = sum(word.isdigit() or self.is_face(word) for word in words)
        return len(words) > 3 and known > len(words) * 2 / 3


def words_in(value: object) -> list[str]:
    return _WORDS.findall(value[:200]) if isinstance(value, str) else []


def meaning_of(value: object) -> str | None:
    """What a cell says that is no part of a tile, such as "total" or "yes"."""
    if isinstance(value, str) and value.strip() in _DITTO:
        return "ditto"
    if isinstance(value, str) and value.strip() in ("✓", "✔", "✅", "☑"):
        return "yes"
    return {"1": "yes", "0": "no"}.get(str(value)) or _OTHER_WORDS.get(str(value))


def meanings_in(value: object) -> set[str | None]:
    """The meanings of a text, of its words and of each two and three of them."""
    words = words_in(value)
    phrases = (words[at : at + size] for size in (1, 2, 3) for at in range(len(words)))
    return {_OTHER_WORDS.get("".join(phrase)) for phrase in phrases}


def is_nothing(value: object) -> bool:
    """Whether a cell is empty, or says so with a dash or a word."""
    if not isinstance(value, str) or value.startswith("#"):  # #N/A is a formula that failed.
        return value is None
    return _OTHER_WORDS.get(value) == "nothing" or DASHES.issuperset(value.strip())


def number_in(value: object) -> float | None:
    number = whole(value, money=True)
    return number if is_number(number) else None


def count_in(value: object) -> object:
    """The int in "2", "x2" or "two"; anything else as it came."""
    if isinstance(value, str) and (found := COPIES.fullmatch(value)):
        return int(found[1] or found[2])
    return whole(_NUMBERS.get(value) or value) if str(value).isalpha() else whole(value)
