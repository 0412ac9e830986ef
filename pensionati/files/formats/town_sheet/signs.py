"""The signs of a map, and the words for them in either language."""

import re
import unicodedata

from pensionati.files.text.spelling import Vocabulary
from pensionati.town.board import AS_TYPED, CELL_KINDS

SIGN_OF = {kind: sign for sign, kind in CELL_KINDS.items()}
KINDS = Vocabulary(SIGN_OF, "board_file.kind.{}", "board_file.word.{}")

SEPARATORS = str.maketrans(dict.fromkeys(',;|"', " "))

_KEY_LINE = re.compile(r"(\S{1,2}?)(?:\s*+(?:[=:→]|[-–]>?\s)\s*+|\s++)(\w.{2,30})")
_WORD = re.compile(r"[^\W\d_]{2,}")


def as_signs(text: str) -> str:
    """A text without its spaces and separators, and with look-alikes made into signs."""
    return "".join(unicodedata.normalize("NFC", text).translate(SEPARATORS | AS_TYPED).split())


def sign_in(text: str) -> str | None:
    """The sign that a cell holds, or names in words."""
    if (signs := text.removeprefix("'").translate(AS_TYPED).strip()) in CELL_KINDS:
        return signs
    return SIGN_OF.get(KINDS.get(text) or "")


def key_in(text: str) -> tuple[str, str] | None:
    """What a line of a map's key explains, with the sign that it stands for.

    >>> key_in("S = strada"), key_in("S is for Sunday")
    (('s', '~'), None)
    """
    found = _KEY_LINE.fullmatch(text.strip())
    kind = found and KINDS.get(found[2])
    return (found[1].casefold(), SIGN_OF[kind]) if found and kind else None


def is_prose(text: str) -> bool:
    """Whether a line is words, and not a row of a map with some slips in it."""
    signs = as_signs(text)
    has_word = any(len({*word.upper()} - {*CELL_KINDS}) > 1 for word in _WORD.findall(text))
    is_rule = len(signs) > 2 and len({*signs}) == 1 and signs[0] in "-=_*"
    return is_rule or (has_word and 2 * sum(it in ".~#" for it in signs) < len(signs))
