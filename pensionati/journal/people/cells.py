"""One cell of a score sheet, as people fill it in, in English or Italian."""

from __future__ import annotations

import datetime
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from pensionati.engine.checks import is_number
from pensionati.engine.state.tiles import COLOURS
from pensionati.files.tables.sheets import Unreadable
from pensionati.files.tables.writing import without_apostrophe
from pensionati.files.text.spelling import DASHES, Vocabulary, fold, whole
from pensionati.journal.people.fields import MAX_TEXT, Field
from pensionati.words import LANGUAGES, InputError, Text, quote, say

COLOUR_WORDS = Vocabulary(COLOURS, "colour.{}", "colour_f.{}", "deck_file.colour.{}")
WORDS = Vocabulary(
    ("yes", "no", "unknown", "none", "ditto", "about", "total", "won", "lost", "home", "stopped"),
    "score_sheet.word.{}",
)
_NUMBERS = Vocabulary(map(str, range(1, 11)), "score_sheet.number.{}")
_MONTHS = {
    say(f"score_sheet.month.{month}", lang).lower(): str(month)
    for month in range(1, 13)
    for lang in LANGUAGES
}
_UNITS = Vocabulary(("rounds", "mugged", "seat", "players"), "score_sheet.unit.{}")

_INVISIBLE = dict.fromkeys([*range(9), *range(14, 28), *map(ord, "\u200b\u200e\u200f\ufe0f\ufeff")])
_TICKS = frozenset("xX×✓✔✅☑☒√*vV•●★⭐🏆")
_CROSSES = frozenset("✗✘❌")
_DITTO = ('"', "''", "”", "“", "〃")
_DECIMAL = r"[0-9]{1,4}(?:[.,][0-9]{1,17})?(?:e\+0[0-3])?"
_MINUTES = r"(?:minut[ieo]s?|mins?|m|'|’|\u2032)"
_HOURS = re.compile(
    rf"({_DECIMAL}) ?(?:hours?|hrs?|h|or[ae])(?:,? ?(?:and |e )?([0-9]{{1,2}}) ?{_MINUTES}?)?\.?"
)
_CLOCK = re.compile(r"([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9]))?(?: ?am)?")
_FROM_TO = re.compile(r"([0-2]?[0-9])[:.]([0-5][0-9]) ?[-–] ?([0-2]?[0-9])[:.]([0-5][0-9])")
_ORDINAL = re.compile(r"([0-9])(?:st|nd|rd|th|°|o|a|\^)")
_TIME_OF_DAY = re.compile(r"[ t,]+[0-9]{1,2}:[0-9]{2}.*$")
_FIRST_DAY = datetime.date(1899, 12, 30)
"""Spreadsheets count days from this one."""
_LONGEST_HOURS = 6
_SHORTEST_DECIMAL = 5


class Taken(NamedTuple):
    """What a cell says. The value is None if it says that nobody knows."""

    value: object
    guessed: bool = False
    """Whether it could have meant something else, so that the reader is told."""


def as_typed(cell: object) -> str:
    """A cell's contents on one line. It is empty if the cell looks empty."""
    if isinstance(cell, Unreadable):
        return "=…" if cell.value is None else str(cell.value).removesuffix(" 00:00:00")
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else " ".join(str(cell).translate(_INVISIBLE).split())


def is_ditto(cell: object) -> bool:
    return as_typed(cell) in _DITTO or WORDS.get(cell) == "ditto"


def read_cell(field: Field, cell: object, *, day_first: bool | None = None) -> Taken:
    """The value of a filled cell, or an error that says what would do.

    ``day_first`` says how a date such as 3/4/2026 is meant, if that is known.
    """
    held = cell.value if isinstance(cell, Unreadable) else cell
    if isinstance(cell, Unreadable) and held is None:
        raise InputError(cell.reason)
    typed = as_typed(cell)
    if len(typed) > MAX_TEXT:
        raise InputError(Text("score_sheet.too_long", limit=MAX_TEXT))
    if field.name == "game" and re.fullmatch(r"[0-9]+[.,]0+", typed):
        return Taken(str(whole(typed)))
    if field.kind == "text":
        return Taken(without_apostrophe(typed) if fold(typed) or typed[1:] else None)
    if set(typed) == {"?"} or (WORDS.get(typed) == "unknown" and not typed.startswith("#")):
        return Taken(None)
    if DASHES.issuperset(typed.strip(" €")):
        # Beside a tick it is a no. For a number it might be nought, or not known.
        return Taken(False) if field.kind == "mark" else Taken(None, field.kind != "rating")
    text = unicodedata.normalize("NFKC", typed).lower().lstrip("'")
    bare = _without_doubt(text)
    if field.kind == "date":
        taken = _date(held, bare, day_first)
    elif isinstance(cell, Unreadable):
        taken = _made_a_time(field, cell)
    else:
        taken = _READERS[field.kind](field, bare)
    if taken is None or not _in_range(field, taken.value):
        values = {"value": quote(typed), "low": field.low, "high": field.high, "known": COLOURS}
        raise InputError(Text(f"score_sheet.would_do.{field.kind}", **values))
    return Taken(taken.value, taken.guessed or bare != text)


def _without_doubt(text: str) -> str:
    """ "about 45", "~45" and "45?" are all 45."""
    words = text.strip("~≈?() ").split() if text.startswith(("~", "≈")) or "?" in text else None
    kept = [word for word in words or text.split() if WORDS.get(word) != "about"]
    return " ".join(kept) or text


def _in_range(field: Field, value: object) -> bool:
    return not is_number(value) or field.low <= value <= field.high


def _decimal(text: str) -> float | None:
    if not re.fullmatch(_DECIMAL, text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def _number(field: Field, text: str) -> Taken | None:
    if ordinal := _ORDINAL.fullmatch(text):
        return Taken(int(ordinal[1]))
    if WORDS.get(text) in ("none", "no"):
        return Taken(0)
    if field.name != "seat" and re.fullmatch(r"[|il ]+|[x ]+", text):  # A tally.
        return Taken(len(text.replace(" ", "")), guessed=True)
    rest = " ".join(word for word in text.split() if _UNITS.get(word) != field.name)
    number = whole(_NUMBERS.get(rest) or rest if rest.isalpha() else rest)
    return Taken(number) if isinstance(number, int) else None


def _money(field: Field, text: str) -> Taken | None:
    if WORDS.get(text) == "none":
        return Taken(0)
    parts = [whole(part, money=True) for part in text.lstrip("+").split("+")]
    sums = [part for part in parts if isinstance(part, int)]
    if len(sums) < len(parts):
        return None
    # 120.000 is as likely to be a number with three decimal places.
    return Taken(sum(sums), len(sums) > 1 or bool(re.fullmatch(r"[0-9]{2,3}[.,]000", text)))


def _minutes(field: Field, text: str) -> Taken | None:
    if clock := _CLOCK.fullmatch(text):
        return _clock_minutes(*(int(part or 0) for part in clock.groups()))
    if times := _FROM_TO.fullmatch(text):
        hour, minute, last_hour, last_minute = map(int, times.groups())
        return Taken((60 * (last_hour - hour) + last_minute - minute) % (24 * 60), guessed=True)
    if hours := _HOURS.fullmatch(text):
        if re.search(r"[.,](?:[0-5]0|[0-14]5)$", hours[1]):
            return None  # 1.30 hours is 78 minutes to some, and 90 to others.
        return Taken(round(60 * (_decimal(hours[1]) or 0) + int(hours[2] or 0)))
    number = _decimal(re.sub(rf" ?{_MINUTES}\.?$", "", text))
    if number is None or (number < _SHORTEST_DECIMAL and not isinstance(number, int)):
        return None  # 1.10 and 1,5 are hours, written in two different ways.
    return Taken(number)


def _clock_minutes(first: int, second: int, third: int) -> Taken | None:
    """1:10 is hours and minutes, and 45:30 is minutes and seconds. 21:30 is a time of day."""
    if first < _LONGEST_HOURS:
        return Taken(60 * first + second + (round(third / 60, 2) or 0), guessed=True)
    if first >= 24 and not third:
        return Taken(first + (round(second / 60, 2) or 0), guessed=True)
    return None


def _rating(field: Field, text: str) -> Taken | None:
    if re.fullmatch(r"[★⭐*]+☆*", text):
        return Taken(len(text.rstrip("☆")))
    if (found := _date(None, text, None)) and isinstance(found.value, datetime.date):
        return _rating_from_date(field, found.value)
    mark = re.sub(rf" ?(?:/|out of|of|su) ?{field.high}$", "", text)
    number = _decimal(_NUMBERS.get(mark) or mark if mark.isalpha() else mark)
    return None if number is None else Taken(number)


def _rating_from_date(field: Field, day: datetime.date) -> Taken | None:
    """A spreadsheet turns 4/5 into the 4th of May, or the 5th of April."""
    other = day.day + day.month - field.high
    return Taken(other, guessed=True) if field.high in (day.day, day.month) else None


def _mark(field: Field, text: str) -> Taken | None:
    said = WORDS.get(text)
    yes = {"won": "won", "arrived": "home", "finished": "yes"}[field.name]
    no = {"won": "lost", "arrived": "no", "finished": "stopped"}[field.name]
    if text in _TICKS or whole(text) == 1 or said in ("yes", yes):
        return Taken(True)
    if text in _CROSSES or text == "☐" or whole(text) == 0 or said in ("no", "none", no):
        return Taken(False, guessed=text in _CROSSES)
    return None


def _colour(field: Field, text: str) -> Taken | None:
    return Taken(colour) if (colour := COLOUR_WORDS.get(text)) else None


_READERS: dict[str, Callable[[Field, str], Taken | None]] = {
    "number": _number,
    "money": _money,
    "minutes": _minutes,
    "rating": _rating,
    "mark": _mark,
    "colour": _colour,
}


def _made_a_time(field: Field, cell: Unreadable) -> Taken | None:
    """What was typed in a cell that the spreadsheet took for a date or a time."""
    held = cell.value
    if field.kind == "rating" and isinstance(held, datetime.date):
        if rating := _rating_from_date(field, held):
            return rating
    elif field.kind == "minutes" and isinstance(held, datetime.time):
        return _clock_minutes(held.hour, held.minute, held.second)
    elif field.kind == "minutes" and isinstance(held, datetime.timedelta):
        minutes, seconds = divmod(round(held.total_seconds()), 60)
        return _clock_minutes(*divmod(minutes, 60), seconds)
    raise InputError(cell.reason)


def days_come_first(cells: list[object]) -> bool | None:
    """Whether a column's dates begin with the day, if one of them shows it."""
    for cell in cells:
        if found := re.match(r"([0-9]{1,2})[-/. ]([0-9]{1,2})[-/. ][0-9]", as_typed(cell)):
            first, second = map(int, found.groups())
            if max(first, second) > 12:
                return first > 12
    return None


def _date(held: object, text: str, day_first: bool | None) -> Taken | None:
    if isinstance(held, datetime.date):
        return Taken(datetime.date(held.year, held.month, held.day))
    if re.fullmatch(r"[3-7][0-9]{4}", text):
        return Taken(_FIRST_DAY + datetime.timedelta(int(text)), guessed=True)
    text = re.sub(r"^((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", text)
    text = _TIME_OF_DAY.sub("", text)
    numbers = re.findall(r"[0-9]+", text)
    # The last of them, since "mar" is also Tuesday in Italian.
    words = re.findall(r"[^\W\d]{3,}", text)[-1:] if len(numbers) == 2 else []
    months = [month for name, month in _MONTHS.items() for it in words if name.startswith(it)][:1]
    guessed = False
    if len(numbers) + len(months) != 3:
        return None
    if len(numbers[0]) == 4:
        year, month, day = numbers[0], (months or numbers[1:])[0], numbers[-1]
    elif months:
        (day, year), month = numbers, months[0]
    else:
        day, month, year = numbers
        either = int(day) != int(month) and max(int(day), int(month)) <= 12
        guessed = either and day_first is None
        if int(month) > 12 or (either and day_first is False):
            day, month = month, day
    if len(year) in (2, 4):
        with suppress(ValueError, OverflowError):
            full = int(year) + 2000 * (len(year) == 2)
            return Taken(datetime.date(full, int(month), int(day)), guessed)
    return None
