"""The measures that "Did it help?" can be asked about, the notebook's own among them."""

from __future__ import annotations

import inspect
import sys
from typing import TYPE_CHECKING

from pensionati.engine.rules.versions.bytecode import is_own_function
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.lab.measures.own import MeasureFunction

EVERYTHING = "all"
OWN = "own:"
"""What comes before the name of a function of the notebook's, in the menu."""

_GUESTS = ("camper", "racer", "random")


def notebook_measures() -> dict[str, MeasureFunction]:
    """The functions that cells have defined, which need one argument and call it ``game``."""

    def needs(function: MeasureFunction) -> list[str]:
        arguments = inspect.signature(function).parameters.values()
        return [it.name for it in arguments if it.default is it.empty]

    return {
        OWN + name: value
        for name, value in vars(sys.modules["__main__"]).copy().items()
        if not name.startswith("_") and is_own_function(value) and needs(value) == ["game"]
    }


def measure_choices(sides: list[Rules], players: int, bot: str) -> dict[str, Text]:
    """Each with its label. A question about a bot's wins gives that bot a seat."""
    from pensionati.lab.measures.measures import UNAVOIDABLE, family_of, wording
    from pensionati.lab.measures.naming import measure_names

    names = measure_names(*sides, players=players, bots=[it for it in _GUESTS if it != bot])
    offered = (it for it in names if it not in UNAVOIDABLE and family_of(it) != "money")
    return {
        **{key: Text("asking.own", name=key.removeprefix(OWN)) for key in notebook_measures()},
        **{name: wording("label", name) for name in offered},
        EVERYTHING: Text("asking.everything"),
    }
