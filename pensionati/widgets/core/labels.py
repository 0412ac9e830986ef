"""A message as a panel words it: with a control's label where Python has an argument's name."""

from __future__ import annotations

from pensionati.engine.rules.rules import OPTIONS
from pensionati.words import Text
from pensionati.words.text import catalogue

LABELS = {
    **{name: f"option.{name}.label" for name in OPTIONS},
    "games": "playtest.games",
    "seed": "playtest.seed",
    "players": "page.players",
    "round": "stagepage.round",
    "tiles_used": "stagepage.used",
    "lost": "stagepage.mugged",
    "to_move": "stagepage.moves",
    "across": "townpage.across",
    "down": "townpage.down",
    "block": "townpage.each",
    "steps": "variant.bicycle.steps",
    "per_step": "variant.dock.per_step",
    "free_steps": "variant.fine.free_steps",
}
"""For each argument that a panel sets, the catalogue's key of the label on its control."""

_NAMING_FIELD = {"verdict.error.values": "name"}
"""The field in which a message names an argument, where that is not ``place``."""


def with_labels(text: Text) -> Text:
    """The message for a panel. One about a file is left alone, since a file holds the names.

    >>> print(with_labels(Text("check.whole", place="games", low=1, high=9, value=0)))
    “Games” must be a whole number from 1 to 9, not 0.
    """
    if text.key == "file.at":
        return text
    values = {field: _within(value) for field, value in text.values.items()}
    field = _NAMING_FIELD.get(text.key, "place")
    name = values.get(field)
    if isinstance(name, str) and (label := LABELS.get(name.partition(".")[0])):
        values[field] = Text("panel.label", label=Text(label))
    reworded = f"in_panel.{text.key}"
    return Text(reworded if reworded in catalogue() else text.key, **values)


def _within(value: object) -> object:
    if isinstance(value, Text):
        return with_labels(value)
    return [_within(item) for item in value] if isinstance(value, list | tuple) else value
