"""Words and numbers as people type them, in English or Italian."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping

from pensionati.words import InputError, Text, did_you_mean, nearest, quote
from pensionati.words.text import catalogue

_LONGEST = 200
_CURRENCY = re.compile(
    r"^(?:euros?|eur|lire|lit\.?|l\.|usd|gbp|chf)|(?:euros?|eur|lire|usd|gbp|chf)$"
)
_PLAIN = re.compile(r"([0-9]+)(?:[.,](?:0*|-))?")
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}(?:([.,' ])[0-9]{3})(?:\2[0-9]{3})*)(?:(?!\2)[.,](?:0*|-))?"
)
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?e\+?[0-9]{1,2}")


def fold(word: str) -> str:
    """A word without its case, accents, spaces and punctuation.

    >>> fold(" Quantità "), fold("Hand-size")
    ('quantita', 'handsize')
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word[:_LONGEST]).casefold()))


class Vocabulary:
    """Some names, and the other words for each that the catalogue has under the given keys."""

    def __init__(self, names: Iterable[str], *keys: str) -> None:
        self.names = tuple(names)
        self._said: dict[str, str] = {}
        for name in self.names:
            for key in keys:
                for words in catalogue().get(key.format(name), {}).values():
                    self._said.update(dict.fromkeys(words.lower().split(", "), name))
        self._said.update((name, name) for name in self.names)
        self._folded: Mapping[str, str] = {fold(word): name for word, name in self._said.items()}

    def get(self, word: object) -> str | None:
        if not isinstance(word, str):
            return None
        return word if word in self.names else self._folded.get(fold(word))

    def nearest(self, word: object) -> str | None:
        return nearest(word, self._said)

    def hint(self, word: object) -> Text:
        guess = self.nearest(word)
        return Text("error.did_you_mean", guess=guess) if guess else did_you_mean("", self.names)


def whole(value: object, *, money: bool = False) -> object:
    """The int that some text stands for; anything else as it came, for the caller to refuse.

    Only money is written in thousands, and it is always whole: so 1.234 is a sum of 1234, and
    2.000 steps are two.

    >>> whole("1.234,00 €", money=True), whole("2.000"), whole("2.5")
    (1234, 2, '2.5')
    """
    if not isinstance(value, str) or len(value) > _LONGEST:
        return value
    text = unicodedata.normalize("NFKC", value).lower().replace("’", "'").replace("−", "-")
    text = text.strip().lstrip("'")
    if money:
        text = "".join(char for char in text if unicodedata.category(char) != "Sc")
        text = _CURRENCY.sub("", text.strip()).strip()
    sign = -1 if text.startswith("-") else 1
    text = text[1:].strip() if text.startswith(("+", "-")) else text
    grouped, plain = _GROUPED.fullmatch(text), _PLAIN.fullmatch(text)
    if grouped and (money or not plain):
        return sign * int(grouped[1].replace(grouped[2], ""))
    if plain:
        return sign * int(plain[1])
    if _SCIENTIFIC.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return sign * int(number)
    return value


def unmistakable(value: object, low: int, high: int) -> object:
    """As ``whole``, but 1.000 is refused where both one and a thousand would do."""
    small, large = whole(value), whole(value, money=True)
    if not isinstance(small, int) or not isinstance(large, int):
        return small
    if small != large and low <= large <= high:
        raise InputError(Text("file.ambiguous", value=quote(value), small=small, large=large))
    return small
