"""House rules in files: a name and parameters, matched with a class that the reader has."""

import dataclasses
import inspect
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple, TypeAlias

from pensionati.engine.checks import plain_data
from pensionati.engine.rules.house_rule import HouseRule, MissingRule, answers
from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions import version_of
from pensionati.engine.rules.versions.bytecode import in_the_kit
from pensionati.engine.state.parts import Action, Vehicle, parts_of
from pensionati.engine.state.tiles import ACTIONS, VEHICLES, WORD
from pensionati.variants import SHIPPED
from pensionati.variants.edits import arguments_held, original_class
from pensionati.variants.ideas import IDEAS
from pensionati.words import (
    InputError,
    Text,
    cause_of,
    collecting_warnings,
    did_you_mean,
    in_every_language,
    quote,
)

Source: TypeAlias = HouseRule | type[HouseRule]
Supplied: TypeAlias = Iterable[Source]

MAX_HOUSE_RULES = 100

_SEQUENCES: dict[str, type] = {"list": list, "tuple": tuple}
_TAGS = (*_SEQUENCES, "dict", "none")


class Faces(NamedTuple):
    """The names for the fronts and the backs of tiles, each with any labels that it has."""

    vehicles: dict[str, list[str]]
    actions: dict[str, list[str]]

    def with_names(self, vehicles: Iterable[str], actions: Iterable[str]) -> "Faces":
        return Faces(
            self.vehicles | {name: [] for name in vehicles if name not in self.vehicles},
            self.actions | {name: [] for name in actions if name not in self.actions},
        )


class KnownRules:
    """The house rules that a reader knows: the shipped ones, and a user's own over those."""

    def __init__(self, supplied: Supplied = ()) -> None:
        given: Any = [supplied] if _is_rule(supplied) else supplied or ()
        if isinstance(given, str) or not isinstance(given, Iterable):
            given = [given]
        self.sources: dict[str, Source] = {}
        """The last that was given of each name."""
        self.supplied: list[Source] = list(given)
        """All that were given, among which may be several edits of one rule."""
        for source in (*SHIPPED, *IDEAS.values(), *self.supplied):
            if not _is_rule(source):
                raise InputError(Text("house.not_a_list", value=quote(source)))
            if not isinstance(source, MissingRule):
                self.sources[_name_of(source)] = source

    def preferring(self, saved: MissingRule) -> "KnownRules":
        """The same, but of several edits of a rule, the one that a file was saved with counts."""
        own = (it for it in self.supplied if not isinstance(it, MissingRule))
        edits = [it for it in own if _name_of(it) == saved.name]
        for edit in edits if edits[1:] and saved.saved_version else ():
            known = KnownRules([*self.supplied, edit])
            with suppress(InputError):
                made = known.make(saved.name, saved.parameters)
                if version_of(made).fingerprint == version_of(saved).fingerprint:
                    return known
        return self

    def make(self, name: str, parameters: Mapping[str, Any]) -> HouseRule:
        """The rule of that name with a file's parameters. Those left out take their defaults."""
        source = self.sources[name]
        try:
            rule = _construct(source, parameters)
        except InputError:
            raise
        except Exception as error:
            cause = cause_of(error)
            raise InputError(Text("file.house.refused", name=name, cause=cause)) from error
        for key, value in parameters.items():
            if key not in rule.parameters:
                hint = did_you_mean(key, rule.parameters)
                raise InputError(Text("file.house.parameter", name=name, key=quote(key), hint=hint))
            if not _takes(type(rule), key) and rule.parameters[key] != value:
                object.__setattr__(rule, key, value)
        return rule

    def has(self, name: str, *, own: bool = False) -> bool:
        """Whether there is a rule of this name. A shipped one will not do for a user's ``own``."""
        return name in self.sources and not (own and is_shipped(self.sources[name]))

    def actions(self, in_force: Iterable[HouseRule] = ()) -> list[str]:
        """The actions on the tiles that these rules' kinds of move take."""
        found = []
        for rule in self._rules(in_force):
            if answers(rule, "move_kinds"):
                with collecting_warnings():  # They are given where the rule is put in force.
                    alone = Rules(house_rules=[rule])
                found += [kind.action(alone) for kind in alone.referee.kinds.values()]
        return [action for action in dict.fromkeys(found) if action and WORD.fullmatch(action)]

    def faces(self, in_force: Sequence[HouseRule] = ()) -> Faces:
        """All that a deck may have on its tiles under these rules."""
        faces = Faces({}, {}).with_names(VEHICLES, (*ACTIONS, *self.actions(in_force)))
        for part in (part for rule in self._rules(in_force) for part in parts_of(rule)):
            if isinstance(part, Vehicle | Action):
                side = faces.vehicles if isinstance(part, Vehicle) else faces.actions
                side.setdefault(part.name, []).extend(in_every_language(part.title).values())
        return faces

    def _rules(self, in_force: Iterable[HouseRule]) -> list[HouseRule]:
        rules = list(in_force)
        for name, source in self.sources.items():
            # A class that needs arguments declares nothing until it is given as an instance.
            with suppress(InputError):
                rules.append(source if isinstance(source, HouseRule) else self.make(name, {}))
        return rules


def is_shipped(source: Source) -> bool:
    return in_the_kit(original_class(source).__module__)


def idea_name(source: Source) -> str | None:
    """What ``idea`` calls a rule, if it is the kit's own and no copy."""
    return next((name for name, kind in IDEAS.items() if kind is original_class(source)), None)


def defaults(source: Source) -> dict[str, Any]:
    """Each parameter that a rule declares with its default, or None if it has none."""
    kind = source if isinstance(source, type) else type(source)
    found = dict.fromkeys(() if isinstance(source, type) else source.parameters)
    for name, argument in _arguments(kind).items():
        if argument.kind not in (argument.VAR_KEYWORD, argument.VAR_POSITIONAL):
            found[name] = None if argument.default is argument.empty else argument.default
    fields: Iterable[Any] = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    for field in fields:
        found.setdefault(field.name, None)
        if field.default_factory is not dataclasses.MISSING:
            found[field.name] = field.default_factory()
    return found


def arguments_of(rule: HouseRule) -> dict[str, Any]:
    """Those of a rule's parameters that its class takes as arguments."""
    return {key: value for key, value in rule.parameters.items() if _takes(type(rule), key)}


def pack(value: object, bare: type = tuple) -> Any:
    """A parameter in the types that JSON and TOML share, so that it comes back as it was.

    An array is a ``bare``. The other kind of sequence, and None, are tables with one key.

    >>> pack((1, [2], None))
    [1, {'list': [2]}, {'none': True}]
    """
    if value is None:
        return {"none": True}
    if isinstance(value, list | tuple):
        items = [pack(item, bare) for item in value]
        tag = "list" if isinstance(value, list) else "tuple"
        return items if isinstance(value, bare) else {tag: items}
    if isinstance(value, dict):
        table = {key: pack(item, bare) for key, item in value.items()}
        return {"dict": table} if len(table) == 1 and next(iter(table)) in _TAGS else table
    return plain_data(value, "")


def unpack(packed: object, place: str, bare: type = tuple) -> Any:
    def restore(value: Any) -> Any:
        if isinstance(value, list):
            return bare(map(restore, value))
        if not isinstance(value, dict):
            return value
        if len(value) == 1:
            ((tag, inside),) = value.items()
            if tag == "none":
                return None
            if tag in _SEQUENCES and isinstance(inside, list):
                return _SEQUENCES[tag](map(restore, inside))
            if tag == "dict" and isinstance(inside, dict):
                value = inside
        return {key: restore(item) for key, item in value.items()}

    # Tags can double the depth of what a house rule may hold.
    value = restore(plain_data(packed, place, 42))
    plain_data({place: value}, place)
    return value


def check_count(count: int) -> None:
    if count > MAX_HOUSE_RULES:
        raise InputError(Text("file.house.too_many", limit=MAX_HOUSE_RULES))


def _name_of(source: Source) -> str:
    return source.name if isinstance(source.name, str) else source.__name__


def _is_rule(source: object) -> bool:
    return issubclass(source if isinstance(source, type) else type(source), HouseRule)


def _arguments(kind: type[HouseRule]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(kind).parameters


def _takes(kind: type[HouseRule], key: str) -> bool:
    arguments = _arguments(kind)
    return key in arguments or any(a.kind is a.VAR_KEYWORD for a in arguments.values())


def _construct(source: Source, parameters: Mapping[str, Any]) -> HouseRule:
    kind = source if isinstance(source, type) else type(source)
    if isinstance(source, HouseRule) and source.parameters == parameters:
        return source
    given = {key: value for key, value in parameters.items() if _takes(kind, key)}
    if isinstance(source, HouseRule):
        # What the file does not say, and is private or has no default, comes from the instance.
        held = arguments_held(source)
        for key, argument in _arguments(kind).items():
            variadic = argument.kind in (argument.VAR_KEYWORD, argument.VAR_POSITIONAL)
            needed = argument.default is argument.empty and not variadic
            if key not in given and (needed or key not in source.parameters):
                if key in held:
                    given[key] = held[key]
                elif needed:
                    return _altered(source, parameters)
    return kind(**given)


def _altered(rule: HouseRule, parameters: Mapping[str, Any]) -> HouseRule:
    altered = copy(rule)
    vars(altered).update((k, v) for k, v in parameters.items() if k in rule.parameters)
    return altered
