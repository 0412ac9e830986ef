"""Calls into house rules, wrapped so that one that goes wrong is named."""

from __future__ import annotations

import linecache
import re
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any

from pensionati.engine.checks import is_number, one_of, sum_of_money
from pensionati.engine.docstrings import own_docstring
from pensionati.engine.moves import STANDARD_KINDS
from pensionati.engine.moves.kind import LABELLED_NAME, Move, MoveKind, Refusal
from pensionati.engine.moves.questions import BUILT_IN, AnswerKind, Question, check_options
from pensionati.engine.rules.house_rule import (
    DRAFT_HOOKS,
    HOOKS,
    LIMITS,
    HouseRule,
    answers,
    filled,
)
from pensionati.engine.rules.versions.bytecode import is_own_class, is_own_code
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.parts import Action, parts_of
from pensionati.engine.state.read_only import read_only
from pensionati.engine.state.tiles import COLOURS, is_name
from pensionati.words import HouseRuleError, Text, as_text, cause_of, quote

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.position import Position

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
    for given in _guard(rule, "move_kinds", partial(_checked_kinds, rule))():
        original = copy(given)
        vars(original).setdefault("house_rule", rule)
        for face in parts_of(rule):
            if isinstance(face, Action) and face.name == original.name:
                vars(original)[LABELLED_NAME] = face.word
        kind = copy(original)
        for method in _KINDS_METHODS:
            setattr(kind, method, _guard(rule, method, getattr(original, method)))
        if kind.moves_pawn is not None or kind.shifts_traffic is False:
            setattr(kind, "apply", _guard(rule, "apply", partial(_apply_as_declared, original)))  # noqa: B010
        documented = is_own_class(type(kind)) and own_docstring(type(kind))
        if documented and _explained_as_built_in(kind):
            setattr(kind, "explain", partial(_explain_subclass, original))  # noqa: B010
        kinds.append(kind)
    return kinds


def answers_of(rule: HouseRule) -> list[AnswerKind]:
    """A kind of move for each question that a house rule declares."""
    kinds = []
    for declared in parts_of(rule):
        if isinstance(declared, Question):
            name = declared.name
            labels = {option: filled(rule, words) for option, words in declared.labels.items()}
            asked = replace(declared, label=filled(rule, declared.label or name), labels=labels)
            options = _guard(rule, name, partial(_options, rule, asked), "options")
            answer = _guard(rule, name, partial(asked.answer, rule), "apply")
            kinds.append(AnswerKind(asked, options, answer))
    return kinds


def _options(rule: HouseRule, asked: Question, position: Position) -> object:
    return asked.options(rule, position) if callable(asked.options) else asked.options


def _explained_as_built_in(kind: MoveKind) -> bool:
    return any(type(kind).explain is type(built_in).explain for built_in in STANDARD_KINDS)


def _explain_subclass(kind: MoveKind, rules: Rules) -> Text:
    """Its docstring, after the built-in kind's own paragraph if it takes that kind's place."""
    replaces = any(kind.name == built_in.name for built_in in STANDARD_KINDS)
    words = [*[kind.explain(rules)] * replaces, MoveKind.explain(kind, rules)]
    return Text.join(map(as_text, words))


def _apply_as_declared(kind: MoveKind, draft: Draft, move: Move) -> None:
    """Paths and bots rely on what a kind says of itself, so it must be true."""
    start, street = draft.position.pawns[draft.who], dict(draft.position.street)
    kind.apply(draft, move)
    end = draft.position.pawns[draft.who]
    said = move.words[-1:] if kind.moves_pawn else (start,)
    may_be_diverted = draft.position.referee.follows_pawns and kind.moves_pawn
    if (
        kind.moves_pawn is not None
        and start not in street
        and (end,) != said
        and not may_be_diverted
    ):
        raise ValueError(f"moves_pawn is {kind.moves_pawn}, but {move} ends on {end}")
    if kind.shifts_traffic is False and street != draft.position.street and not may_be_diverted:
        raise ValueError(f"shifts_traffic is False, but {move} moved the street's tiles")


def _guard(
    rule: HouseRule, question: str, method: Callable[..., Any], like: str = ""
) -> Callable[..., Any]:
    """``like`` is the method whose checks it gets, for one that the designer has named."""
    tidy, asks = _TIDY.get(like or question), (like or question) in _ASKED_ABOUT_A_POSITION
    fits = _FITS.get(like or question)

    def guarded(*args: Any) -> Any:
        try:
            answer = method(read_only(args[0]), *args[1:]) if asks else method(*args)
            if fits and answer is not None:
                return fits(answer, *args)
            return tidy(answer) if tidy else answer
        except HouseRuleError:
            raise
        except Exception as error:
            text = Text("house.raised", name=rule.name, hook=question, cause=_cause(error))
            raise HouseRuleError(text) from error

    return guarded


def _cause(error: Exception) -> Text | str:
    """The error, with the last line of the user's own code that it passed through."""
    cause = cause_of(error)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_own_code(frame.f_code, frame.f_globals):
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            return Text("house.at_line", cause=cause, number=number, line=line) if line else cause
    return cause


def _refusal(answer: object) -> Refusal | None:
    if not answer:
        return None
    if isinstance(answer, Refusal):
        return Refusal(as_text(answer.text), tuple(answer.cells))
    if isinstance(answer, str | Mapping | Text):
        return Refusal(as_text(answer))
    raise TypeError(f"it must return a sentence or None, not {quote(answer)}")


def _yes_or_no(answer: object) -> bool | None:
    if answer is None or answer is True or answer is False:
        return answer
    # A colour or a cell is a yes, as in ``return position.arrived``. Other words may mean no.
    is_words = isinstance(answer, str) and not _NAME_IN_THE_GAME.fullmatch(answer)
    is_sentence = isinstance(answer, Text) or (isinstance(answer, Mapping) and "en" in answer)
    if is_words or is_sentence or callable(answer) or isinstance(answer, Iterator):
        raise TypeError(f"it must return True, False or None, not {quote(answer)}")
    return bool(answer)


def _nothing(answer: object) -> None:
    if isinstance(answer, Generator):
        raise TypeError("it must act on the draft, and cannot yield")


def _money(answer: Any) -> int | None:
    if answer is None:
        return None
    if is_number(answer):
        return round(float(answer))
    raise TypeError(f"it must return a sum of money or None, not {quote(answer)}")


def _moves(answer: Any) -> tuple[Move, ...]:
    moves = tuple(answer or ())
    for move in moves:
        if not isinstance(move, Move) or not all(type(word) is str for word in move.words):
            raise TypeError(f"it must give moves made by self.move(...), not {quote(move)}")
    return tuple(dict.fromkeys(moves))


def _price(answer: object, *_: object) -> int:
    return 0 if answer is False else sum_of_money(answer)


def _limit(answer: object, position: Position, colour: str, limit: str, value: int) -> int:
    if isinstance(answer, bool) or not isinstance(answer, (int, Integral)):
        raise TypeError(f"it must return a whole number or None, not {quote(answer)}")
    if int(answer) > LIMITS[limit]:
        raise ValueError(f"{limit} can be at most {LIMITS[limit]}, not {quote(answer)}")
    return max(0, int(answer))


def _square(answer: object, position: Position, *_: object) -> str | None:
    """``position.place`` gives a tuple, so one of a single square will do, and an empty one."""
    if isinstance(answer, list | tuple) and len(answer) < 2:
        return _square(answer[0], position) if answer else None
    if not isinstance(answer, str) or position.board.kind(answer) not in ("sidewalk", "home"):
        raise TypeError(f"it must return a sidewalk square, the home or None, not {quote(answer)}")
    return answer


def _colours(answer: Any, position: Position, *_: object) -> tuple[str, ...]:
    given = [answer] if isinstance(answer, str) else list(answer)
    colours = [one_of(colour, COLOURS, "colour") for colour in given]
    return tuple(colour for colour in position.players if colour in colours)


def _paragraphs(answer: object) -> dict[str, Any]:
    if not isinstance(answer, Mapping):
        raise TypeError(f'it must return a dict, such as {{"aim": "..."}}, not {quote(answer)}')
    return dict(answer)


def _checked_kinds(rule: HouseRule) -> list[MoveKind]:
    kinds = list(rule.move_kinds())
    asked = [part.name for part in parts_of(rule) if isinstance(part, Question)]
    for kind in kinds:
        if not isinstance(kind, MoveKind):
            raise TypeError(f"it must give instances of MoveKind, not {quote(kind)}")
        if not is_name(kind.name):
            raise ValueError(f"a kind of move needs a one-word, lower-case name: {kind.name!r}")
        one_of(kind.phase, ("act", *BUILT_IN, *asked), f"{type(kind).__name__}.phase")
        place = f"{type(kind).__name__}.picks"
        picks = [one_of(getattr(pick, "what", pick), _PICKS, place) for pick in kind.picks]
        if kind.moves_pawn and type(kind).form is MoveKind.form and picks[-1:] != ["cell"]:
            raise ValueError(f"{kind.name} has moves_pawn = True, so its last pick must be a cell")
    return kinds


_PICKS = ("tile", "cell", "lane", "player")
_NAME_IN_THE_GAME = re.compile("|".join(("", r"[a-z]\d+", *COLOURS)))
_KINDS_METHODS = ("moves", "moves_of", "way_of", "spend", "apply", "why_not", "suits", "describe")
_ASKED_ABOUT_A_POSITION = {*HOOKS, "moves", "moves_of", "way_of", "why_not", "suits", "options"} - {
    *DRAFT_HOOKS,
    *("move_kinds", "why_not_players", "rulebook_paragraphs"),
}

_REASONS = ("why_not_cross", "why_not_step", "why_not_mug", "why_not_move", "why_not_players")
_TIDY: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys((*_REASONS, "why_not"), _refusal),
    **dict.fromkeys((*DRAFT_HOOKS, "apply", "spend"), _nothing),
    **dict.fromkeys(("opens_crossing", "allows_mug", "is_over", "on_draw"), _yes_or_no),
    "money": _money,
    "moves": _moves,
    "moves_of": _moves,
    "options": check_options,
    "rulebook_paragraphs": _paragraphs,
    "describe": as_text,
}
_FITS: dict[str, Callable[..., Any]] = {
    "price_of": _price,
    "limit_for": _limit,
    "home_of": _square,
    "goal_of": _square,
    "allies_of": _colours,
    "winners_of": _colours,
}
"""Checks on an answer other than None, which are also given the question's arguments."""
