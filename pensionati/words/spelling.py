"""Help with what people type."""

import difflib
import reprlib
from collections.abc import Iterable

from pensionati.words.text import Text, as_text

_LONGEST = 60


def nearest(word: object, known: Iterable[str]) -> str | None:
    """The known word that a misspelt one most resembles, if any does."""
    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(str(word)[:_LONGEST].lower(), by_lower, n=1)
    return by_lower[close[0]] if close else None


def did_you_mean(word: object, known: Iterable[str]) -> Text:
    """A sentence with the nearest known word, or else with all of them."""
    names = list(known)
    if guess := nearest(word, names):
        return Text("error.did_you_mean", guess=guess)
    return Text("error.choose_from", known=names) if names else as_text("")


def quote(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, str):
        value = value[: _LONGEST + 1].replace("\n", "\\n")
        return f'"{value[:_LONGEST]}…"' if len(value) > _LONGEST else f'"{value}"'
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer with thousands of digits.
        return "…"
