"""Decisions other than the moves of one's own turn, and the move that answers one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from pensionati.engine.memo import Memo
from pensionati.engine.moves.kind import Deed, Move, MoveKind, Pick, Refusal, refuse
from pensionati.engine.state.parts import EVERYONE, Part
from pensionati.engine.state.stores import seats_seeing, store_of
from pensionati.engine.state.tiles import COLOURS, Tile, name_tile
from pensionati.words import InputError, Text, Wording, as_text, in_every_language, quote

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.draft import Draft
    from pensionati.engine.state.position import Position

MAX_OPTIONS = 1000

Option = Tile | str | int | bool


@dataclass(frozen=True, eq=False)
class Question(Part):
    """What a player can be asked. Its name is the position's ``phase`` until it is answered."""

    _: KW_ONLY
    options: Any = ()
    answer: Any = None
    """The rule's method. A built-in question has none: kinds of move of its phase answer it."""
    labels: Mapping[Any, Wording] = field(default_factory=dict)
    secret: bool = False

    def is_due(self, position: Position) -> bool:
        """Whether it is still to be asked now that its time has come: there is a choice."""
        return bool(position.referee.allowed(position))

    def prompt(self, position: Position) -> Text:
        """What the player who decides is told."""
        return self.worded(position.about)

    def worded(self, about: object = None) -> Text:
        """Its words, with what it is about in place of ``{about}``."""
        words = in_every_language(self.title)
        if not any("{about}" in sentence for sentence in words.values()):
            return as_text(words)
        named = in_every_language(Text("question.player", who="…" if about is None else about))
        return as_text({lang: words[lang].replace("{about}", named[lang]) for lang in words})

    def status(self, position: Position) -> Text:
        """What the others are waiting for, in a few words."""
        return Text("question.status", who=position.to_move)

    def why_first(self, position: Position) -> Refusal:
        """Why another kind of move must wait."""
        return refuse("question.first", who=position.to_move, question=self.prompt(position))

    def why_not_asked(self, position: Position) -> Refusal:
        return refuse("question.not_asked", who=position.to_move, question=self.worded())


class _BuiltIn(Question):
    def _said(self, key: str, position: Position) -> Text:
        return Text(f"question.{self.name}.{key}", who=position.to_move, mugger=position.mugger)

    def is_due(self, position: Position) -> bool:
        """An earlier answer may have taken a rider off the bus."""
        return bool(position.mugger) or position.pawns[position.to_move] in position.street

    def prompt(self, position: Position) -> Text:
        kinds = {move.kind for move in position.legal_moves()} if position.mugger else None
        if kinds is None or kinds == {"cane", "yield"}:
            return self._said("prompt", position)
        return self._said("prompt_no_tile" if kinds == {"yield"} else "prompt_other", position)

    def status(self, position: Position) -> Text:
        return self._said("status", position)

    def why_first(self, position: Position) -> Refusal:
        return Refusal(self._said("first", position))

    def why_not_asked(self, position: Position) -> Refusal:
        return Refusal(self._said("not_asked", position))


BUILT_IN: dict[str, Question] = {name: _BuiltIn(name=name) for name in ("defend", "alight")}
DEFEND, ALIGHT = BUILT_IN.values()


def question(
    prompt: Wording,
    *,
    options: Iterable[Option] | Callable[[Any, Position], Iterable[Option]],
    labels: Mapping[Any, Wording] | None = None,
    secret: bool = False,
) -> Callable[[Callable[..., None]], Question]:
    """Make a house rule's method the answer to a question, which ``draft.ask`` puts to a player.

    The method is given the draft and the option chosen. Its name is the move's first word.

    Args:
        prompt: What the player is asked. ``{about}`` in it is what ``draft.ask`` was given.
        options: What they may choose: tiles, cells, colours, numbers or words. Give a list, or a
            function of the rule and the position. The player is shown any tile that is among them.
        labels: What the table says for an option, if not the option itself.
        secret: Whether the other players are kept from knowing which word or number was chosen.

    >>> from pensionati import Game, HouseRule, Rules
    >>> class Loans(HouseRule):
    ...     def on_turn_start(self, draft, colour):
    ...         draft.ask(colour, self.borrow)
    ...
    ...     @question("How much do you borrow?", options=[0, 50])
    ...     def borrow(self, draft, amount):
    ...         draft.pay(draft.who, amount)
    >>> Game(Rules(house_rules=[Loans()])).legal_moves()
    (<borrow 0>, <borrow 50>)
    """
    if callable(prompt):
        raise InputError(Text("question.no_prompt"))
    listed = options if callable(options) else tuple(check_options(options))

    def declare(method: Callable[..., None]) -> Question:
        return Question(prompt, options=listed, answer=method, labels=labels or {}, secret=secret)

    return declare


def check_options(given: object) -> list[Option]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    options: list[Any] = list(given) if is_list else [None]  # type: ignore[call-overload]
    if len(options) > MAX_OPTIONS:
        raise InputError(Text("question.too_many", limit=MAX_OPTIONS))
    if not all(isinstance(option, Option) for option in options):
        raise InputError(Text("question.options", value=quote(options if is_list else given)))
    return options


def _word(option: str | int) -> str:
    """An option as the notation has it."""
    text = ("no", "yes")[option] if isinstance(option, bool) else str(option).lower()
    return re.sub(r"[^\w-]+", "_", text)[:60] or "_"


class AnswerKind(MoveKind):
    """The kind of move that a house rule's question gets: its name, then a tile or one word."""

    def __init__(
        self,
        question: Question,
        options: Callable[[Position], list[Option]],
        answer: Callable[[Draft, Option], None],
    ) -> None:
        self.name = self.phase = question.name
        self.picks = (Pick("option", question.worded()),)
        self.question, self._options, self._answer = question, options, answer
        self._labels = Memo[tuple[type, Option], dict[str, str]](
            lambda key: in_every_language(self.label(key[1]))
        )
        """By type too, since True and 1 are equal."""

    def choices(self, position: Position) -> dict[Move, Option]:
        """Each move with the option that it stands for."""
        return {
            self.move(it.id) if isinstance(it, Tile) else self.move((), _word(it)): it
            for it in self._options(position)
        }

    def label(self, option: Option) -> Text:
        """An option in words, for a button or a sentence."""
        if isinstance(option, Tile):
            return name_tile(option)
        if option in self.question.labels:
            return as_text(self.question.labels[option])
        if option in COLOURS:
            return Text("question.player", who=option)
        return Text("question.word", word=_word(option) if isinstance(option, bool) else option)

    def moves(self, position: Position, tile: int) -> Iterable[Move]:
        return list(self.choices(position))

    def spend(self, draft: Draft, move: Move) -> None:
        """A tile that is chosen stays where it is, for the rule to deal with."""

    def apply(self, draft: Draft, move: Move) -> None:
        choices = self.choices(draft.before)
        option, question = choices[move], self.question
        draft.show([it for it in choices.values() if isinstance(it, Tile)], draft.who)
        words = in_every_language(question.prompt(draft.before))
        tile = option.id if isinstance(option, Tile) else None
        label = None if tile is not None else dict(self._labels[type(option), option])
        seats = [] if question.secret else [EVERYONE]
        if tile is not None:
            seats = seats_seeing(draft.position, store_of(draft.position, tile))
        detail = {"question": words, "answer": label, "seen_by": sorted({draft.who, *seats})}
        draft.records.append(("chose", draft.who, tile, (), detail))
        self._answer(draft, option)

    def why_not(self, position: Position, move: Move) -> Refusal | None:
        choices = self.choices(position)
        if move in choices or not (move.tiles or move.words):
            return None
        asked = self.question.prompt(position)
        return refuse("question.not_an_option", question=asked, moves=[*choices][:8])

    def describe(self, deed: Deed) -> Text:
        chose = deed.first("chose")
        said = chose.detail.get("answer")
        answer = as_text(said) if said else name_tile(chose.tile)
        unseen = "question.did_unseen" if deed.words else "question.did_tile"
        key = "question.did" if said or isinstance(chose.tile, Tile) else unseen
        return Text(key, who=deed.who, question=as_text(chose.detail["question"]), answer=answer)

    def explain(self, rules: Rules) -> Text:
        return self.question.worded()
