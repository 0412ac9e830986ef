"""Finding the score sheet in a file: its row of titles, and what each column holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from pensionati.files.tables.sheets import MAX_COLUMNS
from pensionati.files.text.spelling import Vocabulary, fold
from pensionati.journal.people.fields import FIELDS, Field
from pensionati.words import say

RESULTS = ("rounds", "minutes", "arrived", "money", "won", "mugged")

_LEAST_COLUMNS = 2
_UNIT = re.compile(r"[(\[].*|\s(?:in\s+)?(?:euros?|eur|€)\s*$|\s1\s?[-–]\s?5\s*$", re.I | re.S)
_LABELS = {
    name: [say(f"score_sheet.title.{name}", lang) for lang in ("en", "it")]
    + [field.question.render(lang) for lang in ("en", "it")]
    for name, field in FIELDS.items()
}
TITLES = Vocabulary(FIELDS, "score_sheet.also.{}", labels=_LABELS)
_ITALIAN = {fold(labels[1]) for labels in _LABELS.values()}


class TitleRow(NamedTuple):
    """A row of titles."""

    titles: Sequence[object]
    places: dict[str, list[int]]
    """For each field, the columns that are headed with it, counted from 0."""

    @classmethod
    def of(cls, titles: Sequence[object]) -> TitleRow:
        ranked: dict[str, dict[bool, list[int]]] = {}
        for at, title in enumerate(titles[:MAX_COLUMNS]):
            if isinstance(title, str) and (meaning := _meaning(normalize("NFKC", title[:100]))):
                ranked.setdefault(meaning[0], {}).setdefault(meaning[1], []).append(at)
        return cls(titles, {name: found[min(found)] for name, found in ranked.items()})

    @property
    def is_header(self) -> bool:
        """A row of a game may well say "won" and "arrived", but then it has numbers too."""
        filled = [title for title in self.titles if title not in (None, "")]
        numbers = any(not isinstance(it, str) or it.strip().isdigit() for it in filled)
        told = any(name in RESULTS or FIELDS[name].kind == "rating" for name in self.places)
        beyond_marks = any(FIELDS[name].kind != "mark" for name in self.places)
        least = 2 * _LEAST_COLUMNS if numbers else _LEAST_COLUMNS
        return told and beyond_marks and len(self.places) >= max(least, len(filled) / 4)

    @property
    def fields(self) -> dict[int, Field]:
        return {places[0]: FIELDS[name] for name, places in self.places.items()}

    @property
    def in_italian(self) -> bool:
        titles = [fold(_UNIT.sub("", str(self.titles[at]))) for at in self.fields]
        return sum(title in _ITALIAN for title in titles) > len(titles) / 2


@lru_cache(maxsize=1024)
def _meaning(title: str) -> tuple[str, bool] | None:
    """The field that a title names, and whether only without its brackets: "Money (old)"."""
    if name := TITLES.get(title) or {"€": "money"}.get(title.strip()):
        return name, False
    name = TITLES.get(_UNIT.sub("", title))
    return (name, True) if name else None
