"""What a house rule declares, as data: without the rule, a game still reads and looks the same."""

from typing import Any

from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.state.parts import Action, Memory, Part, Pile, Place, Vehicle, parts_of
from pensionati.files.text.json_checks import array, bad, boolean, string, table, wording
from pensionati.words import in_every_language

_MOST_PARTS = 1000

# Each kind of part, with the settings of its own that a file keeps.
_KINDS: dict[str, tuple[type[Part], tuple[str, ...]]] = {
    "pile": (Pile, ("seen_by", "by_colour", "counts")),
    "memory": (Memory, ("seen_by", "by_colour", "default")),
    "place": (Place, ("at", "by_colour")),
    "vehicle": (Vehicle, ()),
    "action": (Action, ()),
}
_SWITCHES = ("counts", "by_colour")


def parts_as_data(rule: HouseRule) -> list[dict[str, Any]]:
    return [
        {"kind": word, "name": part.name, "icon": part.icon}
        | {"label": in_every_language(part.label) if part.label else None}
        | {key: getattr(part, key) for key in settings}
        for part in parts_of(rule)
        for word, (kind, settings) in _KINDS.items()
        if isinstance(part, kind)
    ]


def read_parts(value: object, rule: str) -> list[Part]:
    return [_part(item, rule) for item in array(value, "parts", 0, _MOST_PARTS)]


def _part(value: object, rule: str) -> Part:
    word = string(table(value, "parts", ("kind",), None)["kind"], "parts.kind", _KINDS)
    kind, settings = _KINDS[word]
    data = table(value, f"parts.{word}", ("kind", "name", "icon", "label", *settings))
    name = string(data["name"], "parts.name")
    if not name.isidentifier():
        raise bad("parts.name", name)
    for key in _SWITCHES:
        boolean(data.get(key, False), f"parts.{key}")
    label = None if data["label"] is None else wording(data["label"], "parts.label")
    own = {key: data[key] for key in settings}
    return kind(label, icon=data["icon"], name=name, rule=rule, **own)
