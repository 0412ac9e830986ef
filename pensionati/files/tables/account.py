"""What one reading of a spreadsheet took and left, what it asks, and what it could be told."""

import sys
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from pensionati.files.disk import AnyPath, as_path, read_limited
from pensionati.files.tables.sheets import Worksheet, column_letter
from pensionati.files.text.encodings import encode
from pensionati.files.text.spelling import fold
from pensionati.words import InputError, Text, quote, say, warn

Setting = tuple[str, object]
"""An argument's name and None, as ``("sheet", None)``, or a key in it: ``("columns", "count")``."""

ALL = "all"
_LISTED = 8


class SheetMenu(NamedTuple):
    label: Text
    choices: list[tuple[object, Text]]
    chosen: object
    typed: bool = False
    """Whether another answer may be typed."""
    colour: str = ""
    """The one that the menu is about, as "#rrggbb"."""


class SheetAccount:
    """With ``function``, a question says which of that function's arguments would answer it."""

    def __init__(self, answers: Mapping[Setting, object] | None = None, function: str = "") -> None:
        self.answers = dict(answers or {})
        self.menus: dict[Setting, SheetMenu] = {}
        self.asked: Setting | None = None
        self.said: list[Text] = []
        self.doubts: list[Text] = []
        self._function = function

    @classmethod
    def of_arguments(cls, function: str, **given: object) -> "SheetAccount":
        answers: dict[Setting, object] = {}
        for name, value in given.items():
            if isinstance(value, Mapping):
                answers |= {(name, key): answer for key, answer in value.items()}
            elif value is not None:
                answers[name, None] = value
        return cls(answers, function)

    def answers_in(self, name: str, example: str) -> dict[object, object]:
        """The answers in an argument that is a dict."""
        if (name, None) in self.answers:
            value = quote(self.answers[name, None])
            raise InputError(Text("sheet.not_a_dict", name=name, example=example, value=value))
        return {key: answer for (of, key), answer in self.answers.items() if of == name}

    def yes_or_no(self, setting: Setting) -> bool | None:
        answer = self.answers.get(setting)
        if not isinstance(answer, bool | None):
            raise InputError(Text("sheet.not_a_bool", name=setting[0], value=quote(answer)))
        return answer

    def offer(
        self,
        setting: Setting,
        label: Text,
        choices: Iterable[tuple[object, Text]],
        chosen: object,
        *,
        typed: bool = False,
        colour: str = "",
    ) -> None:
        self.menus[setting] = SheetMenu(label, list(choices), chosen, typed, colour)

    def ask(self, setting: Setting, question: Text, *likely: object) -> InputError:
        """The error for a question, with its ``likely`` answers."""
        self.asked = setting
        if not self._function or not likely:
            return InputError(question)
        name, key = setting
        calls = [f"{name}={(answer if key is None else {key: answer})!r}" for answer in likely]
        how = Text("sheet.answer", function=self._function, calls=calls)
        return InputError(Text.join([question, how]))

    def reading(self, name: str, lang: str) -> str:
        lines = [text.render(lang) for text in (*self.said, *self.doubts)]
        return say("file.at", lang, place=PurePath(name).name, problem="\n".join(lines))

    def tell(self, name: str, reading: str) -> None:
        """Warn of the doubts. Where a person is typing, as in a notebook, show the rest too."""
        shell = sys.modules.get("IPython")
        if (shell and shell.get_ipython()) or hasattr(sys, "ps1"):
            print(reading.rsplit("\n", len(self.doubts))[0])
        self.warn_of_doubts(name)

    def warn_of_doubts(self, name: str) -> None:
        for doubt in self.doubts:
            warn(Text("file.at", place=name, problem=doubt))

    def choose_sheets(
        self,
        sheets: list[Worksheet],
        likely: list[int],
        best: list[int],
        what: str,
        *,
        several: bool = False,
    ) -> list[int]:
        """Which of a workbook's sheets to read, of those ``likely`` to hold ``what`` is wanted.

        With none likely it is the ``best``, and so it is among the ways to split a text.
        """
        setting, titles = ("sheet", None), [sheet.title or "" for sheet in sheets]
        if not sheets or sheets[0].title is None:
            if setting in self.answers:
                raise InputError(Text("sheet.no_sheets"))
            return best
        shown = [at for at in likely if not sheets[at].hidden] or likely or best
        choices = [(title, Text("sheet.as_typed", words=title)) for title in titles]
        several = several and len(shown) > 1 and ALL not in titles
        choices += [(ALL, Text("sheet.menu.all"))] * several
        answer = self.answers.get(setting)
        chosen = shown if answer is None or (several and answer == ALL) else _named(answer, titles)
        if len(sheets) > 1:
            picked = titles[chosen[0]] if len(chosen) == 1 else answer
            self.offer(setting, Text("sheet.menu.sheet"), choices, picked)
        if answer is None and len(chosen) > 1:
            named = [titles[at] for at in chosen[:_LISTED]]
            question = Text(f"{what}.several_sheets", sheets=list(map(quote, named)))
            raise self.ask(setting, question, *named[:2], *[ALL] * several)
        return chosen

    def tell_other_sheets(self, sheets: list[Worksheet], read: list[int]) -> None:
        others = [
            Text("sheet.hidden_sheet" if it.hidden else "sheet.as_typed", words=quote(it.title))
            for at, it in enumerate(sheets)
            if at not in read and it.title is not None
        ]
        if others:
            self.said.append(Text("sheet.other_sheets", sheets=shortened(others)))


def _named(answer: object, titles: list[str]) -> list[int]:
    if type(answer) is int and 0 < answer <= len(titles):
        return [answer - 1]
    for same in (str, fold):
        if found := [at for at, title in enumerate(titles) if same(title) == same(str(answer))]:
            return found[:1]
    known = shortened([quote(title) for title in titles])
    raise InputError(Text("sheet.no_such_sheet", value=quote(answer), sheets=known))


def file_or_pasted(source: AnyPath, lang: str) -> tuple[bytes, str]:
    """The bytes and the name of a file, or of text with several lines."""
    if isinstance(source, str) and "\n" in source.strip():
        return encode(source), say("sheet.pasted", lang)
    return read_limited(source), str(as_path(source))


def shortened(items: Iterable[object]) -> list[object]:
    listed = list(items)
    more = len(listed) - _LISTED
    return [*listed[:_LISTED], Text("sheet.more", n=more)] if more > 1 else listed


def name_rows(numbers: Iterable[int]) -> Text:
    """Rows as people list them.

    >>> print(name_rows([2, 3, 4, 9]))
    rows 2–4 and 9
    """
    listed = sorted(set(numbers))
    runs = [f"{first}–{last}" if first < last else first for first, last in runs_of(listed)]
    return Text("sheet.rows", rows=shortened(runs)) if listed[1:] else Text("file.row", row=runs[0])


def name_columns(places: Iterable[int]) -> Text:
    listed = sorted(set(places))
    runs = ["–".join(map(column_letter, dict.fromkeys(ends))) for ends in runs_of(listed)]
    if listed[1:]:
        return Text("sheet.columns", letters=shortened(runs))
    return Text("file.column", letter=runs[0])


def runs_of(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and the last of each unbroken run."""
    pairs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in run] for _, run in pairs)
    return [(run[0], run[-1]) for run in runs]
