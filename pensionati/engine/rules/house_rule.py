"""House rules: the questions that a designer may answer differently from the engine."""

from __future__ import annotations

import dataclasses
import inspect
import itertools
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

from pensionati.engine.checks import plain_data
from pensionati.engine.docstrings import own_docstring
from pensionati.engine.state.parts import Part, parts_of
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

    def why_not_step(self, position: Position, colour: str, start: str, to: str) -> Wording | None:
        """A reason bars one step of a walk or of a ride. Another way round is taken if there is
        one."""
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

    def price_of(self, position: Position, move: Move) -> int | None:
        """What a move costs the player who makes it. The prices of all rules add up."""
        return None

    def limit_for(self, position: Position, colour: str, limit: str, value: int) -> int | None:
        """One player's value of a limit, given what it would be without this rule.

        The limits are ``hand_size``, ``tiles_per_turn``, ``walk_steps`` and ``ride_cells``, and
        for a player who is being mugged, ``police_range`` and ``min_hand``.
        """
        return None

    def on_set_up(self, draft: Draft) -> None:
        """Act once, after the deal, or when the rule joins a game that has begun."""

    def on_round_start(self, draft: Draft) -> None:
        """Act before a round's first turn. ``draft.set_turns`` orders its turns."""

    def on_turn_start(self, draft: Draft, colour: str) -> None:
        """Act before a player's first move."""

    def on_enter(self, draft: Draft, colour: str, square: str, ahead: tuple[str, ...]) -> None:
        """Act as a pawn steps onto each square of its way. A question holds the pawn up there."""

    def on_stop(self, draft: Draft, colour: str, square: str) -> None:
        """Act when a pawn has come to the square on which it stays."""

    def after_move(self, draft: Draft, move: Move) -> None:
        """React to a move through the draft, before any turn ends and anyone draws."""

    def on_turn_end(self, draft: Draft, colour: str) -> None:
        """Act after a player's last move, before they draw."""

    def on_draw(self, draft: Draft, colour: str) -> bool | None:
        """Act for each tile that a hand is short of. True takes the place of the blind draw."""
        return None

    def on_round_end(self, draft: Draft) -> None:
        """Act after a round's last turn."""

    def home_of(self, position: Position, colour: str) -> str | tuple[str, ...] | None:
        """The square on which a player arrives, in place of the retirement home."""
        return None

    def goal_of(self, position: Position, colour: str) -> str | tuple[str, ...] | None:
        """The square that a player must head for now, which routes and bots follow."""
        return None

    def allies_of(self, position: Position, colour: str) -> Iterable[str] | None:
        """The players on this one's side. Allies pool their money, and win together."""
        return None

    def is_over(self, position: Position, round_over: bool) -> bool | None:
        """True ends the game; False keeps it going after an arrival.

        Asked after each move, and again with ``round_over`` at the end of each round.
        """
        return None

    def money(self, position: Position, colour: str, money: int) -> int | None:
        """What a player has at the count, given what they would have without this rule."""
        return None

    def winners_of(self, position: Position, money: Mapping[str, int]) -> Iterable[str] | None:
        """Who wins, given each player's money at the count, if it is not simply the richest."""
        return None

    def why_not_players(self, count: int) -> Wording | None:
        """A reason forbids a game of so many players."""
        return None

    def rulebook_paragraphs(self) -> Mapping[str, Wording]:
        """Words to take the place of some of the rulebook's, by the paragraph's name."""
        return {}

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
        """Its title, or else its name in words: "Stray dog" for ``StrayDog``."""
        words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda it: f" {it[0].lower()}", self.name)
        return as_text(self.title or words)

    def parameter_label(self, key: str) -> Text:
        """What the table calls a parameter: its field's ``label``, or else its name."""
        fields: tuple[Any, ...] = dataclasses.fields(self) if dataclasses.is_dataclass(self) else ()
        given = next((field.metadata.get("label") for field in fields if field.name == key), None)
        return as_text(given) if given else Text("part.parameter", name=key.replace("_", " "))

    def describe(self) -> Text:
        """What the rule does, in a sentence or two."""
        if isinstance(self.summary, Text):
            return Text(self.summary.key, **self.summary.values, **self.parameters)
        return filled(self, self.summary or own_docstring(type(self)).split("\n\n")[0])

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
        self,
        name: str,
        parameters: Mapping[str, Any],
        version: Version | None = None,
        parts: Iterable[Part] = (),
    ) -> None:
        self.saved_parts = tuple(parts)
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


_FIRST_HOOKS = (
    *("opens_crossing", "why_not_cross", "allows_mug", "why_not_mug", "why_not_move"),
    *("after_move", "is_over", "money", "move_kinds"),
)
DRAFT_HOOKS = (
    *("on_set_up", "on_round_start", "on_turn_start", "on_enter", "on_stop", "after_move"),
    *("on_turn_end", "on_draw", "on_round_end"),
)
"""The hooks that act, through a draft. The others only answer."""
_LATER_HOOKS = (
    *("why_not_step", "price_of", "limit_for", "home_of", "goal_of", "allies_of", "winners_of"),
    *("why_not_players", "rulebook_paragraphs"),
)
HOOKS = tuple(dict.fromkeys((*_FIRST_HOOKS, *DRAFT_HOOKS, *_LATER_HOOKS)))

LIMITS = {
    "hand_size": 24,
    "tiles_per_turn": 12,
    "walk_steps": 36,
    "ride_cells": 100,
    "police_range": 26,
    "min_hand": 24,
}
"""What ``limit_for`` is asked about, and the most that it may answer."""
PARAGRAPHS = ("aim", "set_up", "turn", "draw", "order", "end", "count", "winner")
"""What ``rulebook_paragraphs`` may replace, besides the paragraph of any kind of move."""


def answers(rule: HouseRule, hook: str) -> bool:
    """Whether a house rule has its own answer to a question."""
    own = getattr(type(rule), hook)
    if own is getattr(HouseRule, hook):
        return False
    return hook in _FIRST_HOOKS or (callable(own) and _fits(hook, own, _is_static(rule, hook)))


def _is_static(rule: HouseRule, name: str) -> bool:
    return isinstance(inspect.getattr_static(type(rule), name), staticmethod | classmethod)


@lru_cache(maxsize=512)
def _fits(hook: str, method: Any, static: bool) -> bool:
    """A rule may be older than a hook, and have a helper of that name with other arguments."""
    count = len(inspect.signature(getattr(HouseRule, hook)).parameters) - static
    try:
        inspect.signature(method).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True


def filled(rule: HouseRule, words: Wording) -> Text:
    """A rule's own words, with each ``{parameter}`` replaced by its value."""
    if isinstance(words, Text):
        return words
    by_lang = dict(words) if isinstance(words, Mapping) else {"en": words}
    by_lang = {lang: " ".join(str(said).split()) for lang, said in by_lang.items()}
    for name, value in rule.parameters.items():
        by_lang = {x: said.replace(f"{{{name}}}", str(value)) for x, said in by_lang.items()}
    return as_text(by_lang)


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
        named = (getattr(type(rule), hook) is not getattr(HouseRule, hook) for hook in HOOKS)
        if not isinstance(rule, MissingRule) and not any(named) and not parts_of(rule):
            guesses = (nearest(name, HOOKS) for name in vars(type(rule)) if name[0] != "_")
            hint = [Text("error.did_you_mean", guess=guess) for guess in guesses if guess][:1]
            raise InputError(Text.join([Text("house.no_hook", name=rule.name, hooks=HOOKS), *hint]))
    return rules
