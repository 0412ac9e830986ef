"""What an option is. The options themselves are the fields of Rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from pensionati.engine.checks import one_of, whole_number
from pensionati.words import InputError, Text, quote, say

GROUPS = ("turn", "walking", "riding", "mugging", "tiles", "end")
SOURCES = ("stated", "read", "invented")


@dataclass(frozen=True)
class Option:
    """One open question of the rulebook.

    ``source`` says whether the default is *stated* there, is one way to *read* it, or is
    *invented* because the text is silent.
    """

    name: str
    default: bool | int | str
    values: range | tuple[str, ...] | tuple[bool, ...]
    group: str
    source: str

    def check(self, value: object) -> bool | int | str:
        """The value in its plain type, or an InputError that says what would do."""
        if isinstance(self.values, range):
            return whole_number(value, self.values[0], self.values[-1], self.name)
        if isinstance(self.default, str):
            return one_of(value, [str(choice) for choice in self.values], self.name)
        if type(value).__name__ in ("bool", "bool_"):  # NumPy's too
            return bool(value)
        raise InputError(Text("check.switch", place=self.name, value=quote(value)))

    def label(self, lang: str = "en") -> str:
        return say(f"option.{self.name}.label", lang)

    def help(self, lang: str = "en") -> str:
        """A line on what the option does."""
        return say(f"option.{self.name}.help", lang)

    def why(self, lang: str = "en") -> str:
        """What the rulebook says, or leaves unsaid."""
        return say(f"option.{self.name}.why", lang)

    def word(self, value: object) -> Text:
        """One of its values, as people say it."""
        if isinstance(self.values, range):
            return Text("value.number", n=value)
        if isinstance(value, bool):
            return Text("value.yes" if value else "value.no")
        return Text(f"option.{self.name}.values.{value}")


def switch(default: bool, group: str, source: str) -> Any:
    return _declare(default, (False, True), group, source)


def number(default: int, low: int, high: int, group: str, source: str) -> Any:
    return _declare(default, range(low, high + 1), group, source)


def choice(values: str, group: str, source: str) -> Any:
    """An option with named values, of which the first is the default."""
    return _declare(values.split()[0], tuple(values.split()), group, source)


def _declare(default: object, values: object, group: str, source: str) -> Any:
    return field(default=default, metadata={"values": values, "group": group, "source": source})
