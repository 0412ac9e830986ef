"""Calls into house rules, wrapped so that one that goes wrong is named."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from numbers import Real
from typing import Any

from pensionati.engine.house_rule import HouseRule, answers
from pensionati.engine.moves.kind import Move, MoveKind, Refusal
from pensionati.engine.tiles import WORD
from pensionati.words import HouseRuleError, Text, as_text, quote

Hook = tuple[HouseRule, Callable[..., Any]]


def hooks(rules: Iterable[HouseRule], question: str) -> tuple[Hook, ...]:
    """The house rules that answer a question, each with its guarded method."""
    return tuple(
        (rule, _guard(rule, question, getattr(rule, question)))
        for rule in rules
        if answers(rule, question)
    )


def kinds_of(rule: HouseRule) -> list[MoveKind]:
    """The kinds of move that a house rule adds, with their methods guarded."""
    kinds = []
    for original in _guard(rule, "move_kinds", rule.move_kinds)():
        kind = copy(original)
        for method in ("moves", "moves_of", "spend", "apply", "why_not", "describe"):
            setattr(kind, method, _guard(rule, method, getattr(original, method)))
        kinds.append(kind)
    return kinds


def _guard(rule: HouseRule, question: str, method: Callable[..., Any]) -> Callable[..., Any]:
    tidy = _TIDY.get(question)

    def guarded(*args: Any) -> Any:
        try:
            answer = method(*args)
            return tidy(answer) if tidy else answer
        except HouseRuleError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            text = Text("house.raised", name=rule.name, hook=question, cause=cause)
            raise HouseRuleError(text) from error

    return guarded


def _refusal(answer: object) -> Refusal | None:
    if not answer:
        return None
    if isinstance(answer, Refusal):
        return Refusal(as_text(answer.text), tuple(answer.cells))
    if isinstance(answer, str | Mapping | Text):
        return Refusal(as_text(answer))
    raise TypeError(f"it must return a sentence or None, not {quote(answer)}")


def _money(answer: Any) -> int | None:
    if answer is None:
        return None
    if isinstance(answer, Real) and not isinstance(answer, bool):
        return round(float(answer))
    raise TypeError(f"it must return a sum of money or None, not {quote(answer)}")


def _moves(answer: Any) -> tuple[Move, ...]:
    moves = tuple(answer or ())
    for move in moves:
        if not isinstance(move, Move) or not all(type(word) is str for word in move.words):
            raise TypeError(f"it must give moves made by self.move(...), not {quote(move)}")
    return tuple(dict.fromkeys(moves))


def _kinds(answer: Any) -> list[MoveKind]:
    kinds = list(answer)
    for kind in kinds:
        if not isinstance(kind, MoveKind):
            raise TypeError(f"it must give instances of MoveKind, not {quote(kind)}")
        if not WORD.fullmatch(kind.name) or kind.name != kind.name.lower():
            raise ValueError(f"a kind of move needs a one-word, lower-case name: {kind.name!r}")
    return kinds


_TIDY: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("why_not_cross", "why_not_mug", "why_not_move", "why_not"), _refusal),
    "money": _money,
    "moves": _moves,
    "moves_of": _moves,
    "move_kinds": _kinds,
    "describe": as_text,
}
