"""Checks on the JSON of a saved game, study or result."""

import hashlib
import json
from collections.abc import Collection, Container
from typing import Any

from pensionati.words import InputError, Text, as_text, quote, warn

DIGEST = "digest"
"""The key under which a file has a digest of all its other data. Older files have none."""


def bad(place: str, value: object) -> InputError:
    return InputError(Text("saved.bad", place=place, value=quote(value)))


def check_format(value: object, name: str, newest: int, foreign: str, newer: str) -> None:
    """Refuse another kind of file, or a later version, with the sentences of those keys."""
    if not isinstance(value, dict) or value.get("format") != name:
        raise InputError(Text(foreign))
    version = value.get("version")
    if type(version) is int and version > newest:
        raise InputError(Text(newer, version=quote(version), known=newest))
    integer(version, "version", range(1, newest + 1))


def digest(*parts: object) -> str:
    """An id that is the same wherever and whenever the same plain data is given."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def with_digest(text: str) -> str:
    """A JSON object with its digest as a last line. Line ends and spacing do not count in it."""
    body = text.rstrip().removesuffix("}").rstrip()
    return f'{body},\n"{DIGEST}": "{digest(json.loads(text))}"\n}}\n'


def warn_if_changed(data: dict[str, Any], file: str) -> None:
    rest = {key: value for key, value in data.items() if key != DIGEST}
    if DIGEST in data and data[DIGEST] != digest(rest):
        warn(Text("saved.changed", file=file))


def table(
    value: object, place: str, required: Collection[str] = (), optional: Container[str] | None = ()
) -> dict[str, Any]:
    """An object with these keys. With ``optional=None`` it may have any others."""
    if not isinstance(value, dict):
        raise bad(place, value)
    if missing := [key for key in required if key not in value]:
        raise InputError(Text("position.missing_key", place=place, keys=missing[:8]))
    if optional is not None:
        for key in value:
            if key not in required and key not in optional:
                raise InputError(Text("saved.unknown_key", place=place, key=quote(key)))
    return value


def array(value: object, place: str, least: int = 0, most: float = float("inf")) -> list[Any]:
    if not isinstance(value, list) or not least <= len(value) <= most:
        raise bad(place, value)
    return value


def string(value: object, place: str, known: Container[str] | None = None) -> str:
    if not isinstance(value, str) or (known is not None and value not in known):
        raise bad(place, value)
    return value


def integer(value: object, place: str, known: Container[int]) -> int:
    if type(value) is not int or value not in known:
        raise bad(place, value)
    return value


def boolean(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise bad(place, value)
    return value


def wording(value: object, place: str) -> dict[str, str]:
    """A sentence by language. English is always there, for a language that is added later."""
    by_lang = table(value, place, ("en",), None)
    for words in by_lang.values():
        string(words, place)
    return by_lang


def caption(value: object, place: str) -> Text:
    return as_text(wording(value, place))
