"""Words and numbers as people type them, in English or Italian."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product

from pensionati.words import InputError, Text, did_you_mean, nearest, quote
from pensionati.words.text import catalogue

DASHES = frozenset("-\u2010\u2012\u2013\u2014\u2212/")
"""What people put in a cell that has nothing to say."""

_LONGEST = 200
_CURRENCY = re.compile(
    r"^(?:euros?|eur|lire|lit\.?|l\.|usd|gbp|chf)|(?:euros?|eur|lire|usd|gbp|chf)$"
)
_PLAIN = re.compile(r"([0-9]+)(?:[.,](?:0*|-))?")
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}(?:([.,' ])[0-9]{3})(?:\2[0-9]{3})*)(?:(?!\2)[.,](?:0*|-))?"
)
_THREE_PLACES = re.compile(r"\D*+[1-9][0-9]{0,2}([.,])([0-9]{3})\D*+")
_DECIMALS = re.compile(r"([.,])0++\D*+$")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?e\+?[0-9]{1,2}")


@lru_cache(maxsize=1024)
def _fold(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word).casefold()))


def fold(word: str) -> str:
    """A word without its case, accents, spaces and punctuation.

    >>> fold(" Quantità "), fold("Hand-size")
    ('quantita', 'handsize')
    """
    return _fold(word[:_LONGEST])


class Vocabulary:
    """Some names, and the other words for each that the catalogue has under the given keys.

    ``labels`` has more words for some of the names, from a house rule.
    """

    def __init__(
        self, names: Iterable[str], *keys: str, labels: Mapping[str, list[str]] | None = None
    ) -> None:
        self.names = tuple(names)
        self._labels = labels or {}
        self._keys = keys
        self._exact = frozenset(self.names)

    @cached_property
    def _said(self) -> dict[str, str]:
        said = {word.lower(): name for name, words in self._labels.items() for word in words}
        for name, key in product(self.names, self._keys):
            for words in catalogue().get(key.format(name), {}).values():
                said.update(dict.fromkeys(words.lower().split(", "), name))
        return said | {name: name for name in self.names}

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(word): name for word, name in self._said.items()}

    def get(self, word: object) -> str | None:
        if not isinstance(word, str):
            return None
        if word in self._exact:
            return word
        folded = fold(word)
        return self._folded.get(folded) if folded else None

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


def ambiguity_error(value: object) -> InputError:
    """The error for a number such as 1.000, whose mark could be for thousands or for decimals."""
    return InputError(Text("file.ambiguous", value=quote(value), large=whole(value, money=True)))


def is_ambiguous(value: object, high: int) -> bool:
    """Whether a lone number is whole and in range whichever way its mark is read."""
    small, large = whole(value), whole(value, money=True)
    return isinstance(small, int) and isinstance(large, int) and small < large <= high


def ambiguous_sum(sums: Sequence[object], thousands: str = "") -> int | None:
    """Which of a column's sums, if any, cannot safely be read as thousands.

    That is one whose mark the column also uses for decimals, or the first in a column that
    is all like 20.000, unless the file's kind says that this mark is for ``thousands``.

    >>> ambiguous_sum(["20", "1.000"]), ambiguous_sum(["20.00", "1.000"]), ambiguous_sum(["5.000"])
    (None, 1, 0)
    """
    texts = [str(value) for value in sums]
    matches = [_THREE_PLACES.fullmatch(text) for text in texts]
    decimal_marks = {
        found[1]
        for value, match in zip(sums, matches, strict=True)
        if isinstance(value, str) and not match and (found := _DECIMALS.search(value))
        if value.count(found[1]) == 1
    }
    # No currency is written to three places, so a sign beside the number settles it.
    all_round = all(
        m and m[2] == "000" and m[0].strip().replace(m[1], "").isdigit() for m in matches
    )
    for at, match in enumerate(matches):
        if match and (match[1] in decimal_marks or (all_round and match[1] != thousands)):
            return at
    return None
