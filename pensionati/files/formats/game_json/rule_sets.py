"""Rules as the plain data of a saved game or a journal's version. No rule is run."""

import json
from typing import Any, NamedTuple

from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.tiles import Deck
from pensionati.files.formats.game_json.parts import parts_as_data, read_parts
from pensionati.files.house_rules import KnownRules, check_count, idea_name, pack, unpack
from pensionati.files.saved_code import UnfitRule, as_saved, read_version, version_to_save
from pensionati.files.text.json_checks import array, integer, string, table
from pensionati.town.board import Board
from pensionati.words import InputError

_CODE = ("fingerprint", "source")

to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


def as_lines(items: list[str]) -> str:
    """An array with a line for each item, so that files can be read and compared."""
    return "[\n " + ",\n ".join(items) + "\n]" if items else "[]"


def source_lines(source: str) -> str:
    return "[\n  " + ",\n  ".join(map(to_json, source.split("\n"))) + "\n ]"


class RuleSets:
    """The different rules of a game and the sources of its house rules, each written once."""

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}
        self.sources: dict[str, int] = {}
        self._seen: dict[int, int] = {}

    def index(self, rules: Rules) -> int:
        if id(rules) not in self._seen:
            house = [self._house_rule(rule) for rule in rules.house_rules]
            line = to_json({"options": rules.options(), "house_rules": house})
            self._seen[id(rules)] = self.lines.setdefault(line, len(self.lines))
        return self._seen[id(rules)]

    def _house_rule(self, rule: HouseRule) -> dict[str, Any]:
        parameters = {key: pack(value) for key, value in rule.parameters.items()}
        data: dict[str, Any] = {"name": rule.name, "parameters": parameters}
        if idea := idea_name(rule):
            data["idea"] = idea
        if version := version_to_save(rule):
            data["fingerprint"] = version.fingerprint
            data["source"] = self.sources.setdefault(version.source, len(self.sources))
            if parts := parts_as_data(rule):
                data["parts"] = parts
        return data


class RuleSet(NamedTuple):
    playable: Rules
    saved: Rules


def read_places(value: object) -> dict[str, list[str]]:
    return {
        name: [string(spot, "places") for spot in array(spots, "places")]
        for name, spots in table(value, "places", (), None).items()
    }


def read_source(value: object) -> str:
    return "\n".join(string(line, "sources") for line in array(value, "sources"))


def read_rule_set(
    value: object, board: Board, deck: Deck, known_rules: KnownRules, sources: list[str]
) -> RuleSet:
    data = table(value, "rules", ("options", "house_rules"))
    options = table(data["options"], "options", OPTIONS)
    listed = array(data["house_rules"], "house_rules")
    check_count(len(listed))
    house = [
        _supplied(_house_rule(item, sources), item.get("idea"), known_rules) for item in listed
    ]
    rules = Rules(**options, board=board, deck=deck, house_rules=[rule for rule, _ in house])
    if all(playable is saved for playable, saved in house):
        return RuleSet(rules, rules)
    return RuleSet(rules, rules.replace(house_rules=[saved for _, saved in house]))


def _house_rule(value: object, sources: list[str]) -> MissingRule:
    data = table(value, "house_rules", ("name", "parameters"), (*_CODE, "parts", "idea"))
    name = string(data["name"], "house_rules.name")
    packed = table(data["parameters"], "house_rules.parameters", (), None)
    parameters = {key: unpack(item, key) for key, item in packed.items()}
    version = None
    if data.keys() & _CODE:
        source = sources[integer(data.get("source"), "house_rules.source", range(len(sources)))]
        version = read_version(data.get("fingerprint"), source, "house_rules")
    return MissingRule(name, parameters, version, read_parts(data.get("parts", []), name))


def _supplied(
    saved: MissingRule, idea: object, known_rules: KnownRules
) -> tuple[HouseRule, HouseRule]:
    """A file's house rule to play with, and to save again."""
    known_rules = known_rules.preferring(saved)
    # A user's rule may have an idea's name, and in version 1 it has no code to be known by.
    own = saved.saved_version or idea != idea_name(known_rules.sources.get(saved.name, saved))
    if not known_rules.has(saved.name, own=bool(own)):
        return saved, saved
    try:
        rule = known_rules.make(saved.name, saved.parameters)
    except InputError as error:
        unfit = UnfitRule(saved, known_rules.sources[saved.name], error.text)
        return unfit, unfit
    return rule, as_saved(saved, rule)
