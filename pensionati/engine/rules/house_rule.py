"""House rules: the questions that a designer may answer differently from the engine."""

from __future__ import annotations

import dataclasses
import inspect
import itertools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from pensionati.engine.checks import plain_data
from pensionati.words import InputError, Text, Wording, as_text, nearest, quote

if TYPE_CHECKING:
    from pensionati.engine.moves.kind import Move, MoveKind, Refusal
    from pensionati.engine.rules.versions import Version
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position

DEFINED = "__defined__"
"""On a house rule's class: a number that is higher for a class that was defined later."""
_definitions = itertools.count()


class HouseRule:
    '''Subclass this and override the questions that you care about.

    A hook that returns None leaves the answer to the other rules. Its parameters are its
    dataclass fields, its name is its class's, and its docstring says what it does.

    >>> @dataclasses.dataclass(frozen=True)
    ... class NoEarlyMugging(HouseRule):
    ...     """Nobody mugs in the first rounds."""
    ...
    ...     rounds: int = 2
    ...
    ...     def why_not_mug(self, position, mugger, victim, square):
    ...         if position.round <= self.rounds:
    ...             return "It is too early for that."
    >>> NoEarlyMugging().parameters
    {'rounds': 2}
    '''

    title: ClassVar[Wording | None] = None
    """What the table calls the rule. By default, its name."""
    summary: ClassVar[Wording | None] = None
    """What the rule does, with ``{parameter}`` fields. By default, its docstring."""

    def opens_crossing(self, position: Position, colour: str, cell: str) -> bool | None:
        """True lets a colour walk over a street cell that would be closed to it."""
        return None

    def why_not_cross(self, position: Position, colour: str, cell: str) -> Wording | None:
        """A reason closes a street cell to a colour on foot, whatever would open it."""
        return None

    def allows_mug(self, position: Position, mugger: str, victim: str, square: str) -> bool | None:
        """True lets a player mug another on a square where the traffic would not."""
        return None

    def why_not_mug(
        self, position: Position, mugger: str, victim: str, square: str
    ) -> Wording | None:
        """A reason forbids the mugging. The victim may only be thinking of going to the square."""
        return None

    def why_not_move(self, position: Position, move: Move) -> Wording | Refusal | None:
        """A reason forbids a move that would be legal."""
        return None

    def after_move(self, draft: Draft, move: Move) -> None:
        """React to a move through the draft, before any turn ends and anyone draws."""

    def is_over(self, position: Position, round_over: bool) -> bool | None:
        """True ends the game; False keeps it going after an arrival.

        Asked after each move, and again with ``round_over`` at the end of each round.
        """
        return None

    def money(self, position: Position, colour: str, money: int) -> int | None:
        """What a player has at the count, given what they would have without this rule."""
        return None

    def move_kinds(self) -> Iterable[MoveKind]:
        """Kinds of move to add. One with the name of a built-in kind replaces it."""
        return ()

    @property
    def name(self) -> str:
        return type(self).__name__

    @property
    def parameters(self) -> dict[str, Any]:
        if dataclasses.is_dataclass(self):
            return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def label(self) -> Text:
        return as_text(self.title or self.name)

    def parameter_label(self, key: str) -> Text:
        """What the table calls a parameter: its field's ``label``, or else its name."""
        fields: tuple[Any, ...] = dataclasses.fields(self) if dataclasses.is_dataclass(self) else ()
        given = next((field.metadata.get("label") for field in fields if field.name == key), None)
        return as_text(given or key.replace("_", " "))

    def describe(self) -> Text:
        """What the rule does, in a sentence or two."""
        if isinstance(self.summary, Text):
            return Text(self.summary.key, **self.summary.values, **self.parameters)
        own = vars(type(self)).get("__doc__") or ""
        # A dataclass with no docstring is given its signature as one.
        doc = "" if own.startswith(f"{type(self).__name__}(") else inspect.cleandoc(own)
        words = self.summary or " ".join(doc.split("\n\n")[0].split())
        by_lang = dict(words) if isinstance(words, Mapping) else {"en": words}
        for name, value in self.parameters.items():
            by_lang = {x: said.replace(f"{{{name}}}", str(value)) for x, said in by_lang.items()}
        return as_text(by_lang)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        setattr(cls, DEFINED, next(_definitions))
        # Set on each class, or @dataclass would compare by class, and running a notebook cell
        # again makes a new class.
        for method in ("__eq__", "__hash__"):
            setattr(cls, method, getattr(HouseRule, method))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseRule) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(f'{k}={v!r}' for k, v in self.parameters.items())})"

    def _identity(self) -> tuple[str, object]:
        return self.name, plain_data(self.parameters, self.name)


class MissingRule(HouseRule):
    """Stands in for a house rule that a saved game names and nobody supplied."""

    def __init__(
        self, name: str, parameters: Mapping[str, Any], version: Version | None = None
    ) -> None:
        self.saved_version = version
        self._name = name
        self._parameters = dict(parameters)

    @property
    def name(self) -> str:
        return self._name

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(self._parameters)

    def describe(self) -> Text:
        said = [Text("house.missing", name=self.name)]
        if self.saved_version and self.saved_version.source:
            said.append(Text("house.source_kept"))
        return Text.join(said)


HOOKS = (
    *("opens_crossing", "why_not_cross", "allows_mug", "why_not_mug", "why_not_move"),
    *("after_move", "is_over", "money", "move_kinds"),
)


def answers(rule: HouseRule, hook: str) -> bool:
    """Whether a house rule has its own answer to a question."""
    return getattr(type(rule), hook) is not getattr(HouseRule, hook)


def check_house_rules(given: object) -> tuple[HouseRule, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(Text("house.not_a_list", value=quote(given)))
    rules = tuple(given)
    for at, rule in enumerate(rules):
        if isinstance(rule, type) and issubclass(rule, HouseRule):
            raise InputError(Text("house.is_a_class", name=rule.__name__))
        if not isinstance(rule, HouseRule):
            raise InputError(Text("house.not_a_list", value=quote(rule)))
        plain_data(rule.parameters, rule.name)
        if any(rule.name == earlier.name for earlier in rules[:at]):
            raise InputError(Text("house.twice", name=rule.name))
        if not isinstance(rule, MissingRule) and not any(answers(rule, hook) for hook in HOOKS):
            guesses = (nearest(name, HOOKS) for name in vars(type(rule)) if name[0] != "_")
            hint = [Text("error.did_you_mean", guess=guess) for guess in guesses if guess][:1]
            raise InputError(Text.join([Text("house.no_hook", name=rule.name, hooks=HOOKS), *hint]))
    return rules
