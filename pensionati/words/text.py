"""Sentences whose language is chosen when they are read.

The catalogue is the TOML files in ``catalogue/``, which keep the languages side by side::

    [walk]
    did.en = "{who:player} walks to {cell}."
    did.it = "{who:player} cammina fino a {cell}."

What follows the colon in a field says how to word its value:

=====================  ==============================================================
``{who:player}``       look it up as ``player.<value>``; an unknown value stays as it is
``{n:#tile}``          ``count.tile.one`` or ``count.tile.other``
``{sum:money}``        a sum of money
``{cells:and}``        a list, joined with "and" or "or"
``{who:player and}``   both: each item looked up, then joined
=====================  ==============================================================
"""

from __future__ import annotations

import string
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import tomli

LANGUAGES = ("en", "it")


class Text:
    """A catalogue key with the values for its fields. A value may be another Text."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def render(self, lang: str = "en") -> str:
        return _formatter(check_lang(lang)).vformat(catalogue()[self.key][lang], (), self.values)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Text({self.render()!r})"

    @staticmethod
    def join(parts: Iterable[Text]) -> Text:
        """Several sentences, one after the other."""
        return Text("text.sentences", parts=tuple(parts))


Wording: TypeAlias = str | Mapping[str, str] | Text
"""What a house rule may say: a sentence, or ``{"en": ..., "it": ...}``."""


def as_text(wording: Wording) -> Text:
    """Wrap a user's own words, which are never read as a template."""
    if isinstance(wording, Text):
        return wording
    if isinstance(wording, Mapping) and wording:
        fallback = wording.get("en", next(iter(wording.values())))
        return Text("text.own", **{lang: str(wording.get(lang, fallback)) for lang in LANGUAGES})
    return Text("text.own", **dict.fromkeys(LANGUAGES, str(wording)))


class Labelled(str):
    """A name that a house rule has given a label and an icon. Sentences use the label."""

    label: Text
    icon: str


def labelled(name: str, label: Text, icon: str) -> Labelled:
    word = Labelled(name)
    word.label, word.icon = label, icon
    return word


def in_every_language(wording: Wording) -> dict[str, str]:
    """The words as plain data, to keep in history or in a file."""
    text = as_text(wording)
    if text.key == "text.own":
        return {lang: str(text.values[lang]) for lang in LANGUAGES}
    return {lang: text.render(lang) for lang in LANGUAGES}


def say(key: str, lang: str = "en", /, **values: object) -> str:
    """The catalogue's sentence for a key."""
    return Text(key, **values).render(lang)


def check_lang(lang: str) -> str:
    if lang not in LANGUAGES:
        from pensionati.words.errors import InputError

        raise InputError(Text("error.language", lang=repr(lang), known=LANGUAGES))
    return lang


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Every message, as ``{key: {language: template}}``."""
    messages: dict[str, dict[str, str]] = {}
    for file in files("pensionati.words").joinpath("catalogue").iterdir():
        if file.name.endswith(".toml"):
            for key, message in _flatten(tomli.loads(file.read_text("utf-8")), ""):
                if messages.setdefault(key, message) is not message:
                    raise KeyError(f"{key} is in the catalogue twice, once in {file.name}")
    return messages


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, str]]]:
    message = {key: value for key, value in table.items() if isinstance(value, str)}
    if message:
        yield prefix.removesuffix("."), message
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")


class _Formatter(string.Formatter):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        each, _, last = format_spec.rpartition(" ")
        if last in ("and", "or", "commas", "spaces"):
            return self._join([self.format_field(item, each) for item in value], last)
        if isinstance(value, Text):
            return value.render(self.lang)
        if isinstance(value, Labelled):
            return value.label.render(self.lang)
        if format_spec.startswith("#"):
            form = "one" if value == 1 else "other"
            return say(f"count.{format_spec[1:]}.{form}", self.lang, n=value)
        if format_spec == "money":
            digits = f"{abs(value):,}".replace(",", say("text.thousands", self.lang))
            return ("−" if value < 0 else "") + say("text.money", self.lang, digits=digits)
        word = catalogue().get(f"{format_spec}.{'none' if value is None else value}")
        return word[self.lang] if word else str(value)

    def _join(self, items: list[str], joiner: str) -> str:
        if joiner == "spaces":
            return " ".join(filter(None, items))
        if joiner == "commas" or len(items) < 2:
            return ", ".join(items)
        return f"{', '.join(items[:-1])} {say(f'text.{joiner}', self.lang)} {items[-1]}"


_formatter = cache(_Formatter)
