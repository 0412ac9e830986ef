"""A measure of a designer's own: a function of a finished game."""

from __future__ import annotations

import inspect
import math
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Self, TypeAlias

from pensionati.engine.checks import is_number
from pensionati.engine.game import Game
from pensionati.engine.rules.versions import fingerprint, snapshot
from pensionati.words import InputError, Text, cause_of, quote

MeasureFunction: TypeAlias = Callable[[Game], Any]
OwnValue: TypeAlias = bool | float | None

LONGEST_NAME = 60
LARGEST_VALUE = 1e15


class MeasureError(InputError):
    """A designer's measure failed on a game. The message names both."""


class OwnMeasure(str):
    """The measure's name, which carries a copy of its function as it was when it was given."""

    function: MeasureFunction
    fingerprint: str

    @classmethod
    def of(cls, function: MeasureFunction, name: str) -> Self:
        try:
            inspect.signature(function).bind(None)
        except TypeError:
            raise InputError(Text("measure.error.arguments", name=name)) from None
        except ValueError:  # A function written in C may not tell its arguments.
            pass
        measure = cls(name)
        measure.function, measure.fingerprint = snapshot(function), fingerprint(function)
        return measure

    def value(self, game: Game, number: int) -> OwnValue:
        """The function gets a copy of the game, which it may step through as it likes."""
        where = {"name": str(self), "number": number}
        try:
            value = self.function(game.copy())
        except (Exception, SystemExit) as error:
            why = Text("measure.error.raised", why=cause_of(error), line=_line_of(error), **where)
            raise MeasureError(why) from error
        if getattr(value, "shape", None) == ():  # One of NumPy's numbers or truth values.
            value = value.item()
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, float) and math.isnan(value):
            return None
        if is_number(value) and abs(value) <= LARGEST_VALUE:
            return float(value)
        raise MeasureError(Text("measure.error.value", value=quote(value), **where))


class OwnColumn(NamedTuple):
    """What a sample keeps of such a measure, so that it opens without the function."""

    fingerprint: str
    unit: str
    """``share`` if every game gave True or False, and otherwise ``count``."""


def name_of(function: object) -> str:
    if isinstance(function, partial):
        return name_of(function.func)
    name = getattr(function, "__name__", None) or type(function).__name__
    return str(name).replace("<lambda>", "lambda")[:LONGEST_NAME]


def _line_of(error: BaseException) -> int:
    """The line of the function, counted from its first, at which an error arose."""
    frames = list(traceback.walk_tb(error.__traceback__))[1:]
    return frames[0][1] - frames[0][0].f_code.co_firstlineno + 1 if frames else 1
