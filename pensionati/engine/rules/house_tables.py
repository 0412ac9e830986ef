"""What the house rules of one Rules declare and answer, laid out for the referee."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pensionati.engine.memo import Memo
from pensionati.engine.moves import STANDARD_KINDS
from pensionati.engine.moves.kind import Move, MoveKind, Refusal, refuse
from pensionati.engine.moves.questions import BUILT_IN, Question
from pensionati.engine.rules.guard import Hook, answers_of, hooks, kinds_of
from pensionati.engine.rules.house_rule import (
    DRAFT_HOOKS,
    HOOKS,
    PARAGRAPHS,
    MissingRule,
    answers,
    filled,
)
from pensionati.engine.rules.places import PlaceTable
from pensionati.engine.rules.versions.bytecode import is_empty
from pensionati.engine.state.parts import Action, Part, Place, Vehicle, parts_of
from pensionati.engine.state.tiles import COLOURS, Tile, is_name
from pensionati.words import HouseRuleError, Text, did_you_mean, in_every_language, quote

if TYPE_CHECKING:
    from pensionati.engine.rules.rules import Rules
    from pensionati.engine.state.position import Position


class HouseTables:
    """Each hook is a tuple of the rules that answer it, so one that nobody uses costs nothing."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.town = rules.town
        house = rules.house_rules
        self.parts = tuple(part for rule in house for part in parts_of(rule))
        """All that the house rules declare: piles, memories, places, faces of tiles, questions."""
        self.places = PlaceTable(rules.board, (it for it in self.parts if isinstance(it, Place)))
        self.titles = Memo[str, dict[str, str]](lambda key: in_every_language(self.title(key)))
        self.vehicles, self.actions = (
            {it.name: it.word for it in self.parts if isinstance(it, face)}
            for face in (Vehicle, Action)
        )
        self.tiles = {tile.id: self._labelled(tile) for tile in rules.deck}
        """The deck by id. A vehicle or an action that a rule declares has its label and icon."""

        self.missing = tuple(rule for rule in house if isinstance(rule, MissingRule))
        self.opens_crossing = hooks(house, "opens_crossing")
        self.closes_crossing = hooks(house, "why_not_cross")
        self.judges_crossings = bool(self.opens_crossing or self.closes_crossing)
        self.allows_mug = hooks(house, "allows_mug")
        self.forbids_mug = hooks(house, "why_not_mug")
        self.forbids_move = hooks(house, "why_not_move")
        # Bots must play every move out for a rule that reacts, so an empty method is left out.
        reacting = [rule for rule in house if not is_empty(type(rule).after_move)]
        self.after_move = hooks(reacting, "after_move")
        self.ends_game = hooks(house, "is_over")
        self.changes_money = hooks(house, "money")
        self.forbids_step = hooks(house, "why_not_step")
        self.prices = hooks(house, "price_of")
        self.limits = hooks(house, "limit_for")
        self.homes = hooks(house, "home_of")
        self.goals = hooks(house, "goal_of")
        self.sides = hooks(house, "allies_of")
        self.names_winners = hooks(house, "winners_of")
        self.on_set_up = hooks(house, "on_set_up")
        self.on_round_start = hooks(house, "on_round_start")
        self.on_turn_start = hooks(house, "on_turn_start")
        self.on_enter = hooks(house, "on_enter")
        self.on_stop = hooks(house, "on_stop")
        self.on_turn_end = hooks(house, "on_turn_end")
        self.on_draw = hooks(house, "on_draw")
        self.on_round_end = hooks(house, "on_round_end")
        self.forbids_move += tuple((rule, _why_not_that_home) for rule, _ in self.homes[:1])

        self.follows_pawns = bool(self.on_enter or self.on_stop)
        self.reacts = bool(self.after_move or self.follows_pawns)
        """Whether a move may do more than its kind says, so that it must be played out to see."""
        self.judges_the_end = bool(self.ends_game or self.homes)
        self.acts_between_turns = bool(
            self.on_turn_start or self.on_turn_end or self.on_round_start or self.on_round_end
        )

        added = [kind for rule in house for kind in kinds_of(rule)]
        self.questions: dict[str, Question] = dict(BUILT_IN)
        for rule in house:
            for answer in answers_of(rule):
                taken = {
                    "act",
                    "over",
                    *self.questions,
                    *(it.name for it in STANDARD_KINDS),
                    *(it.name for it in added),
                }
                if answer.name in taken or not is_name(answer.name):
                    raise HouseRuleError(Text("question.name", name=rule.name, word=answer.name))
                self.questions[answer.name] = answer.question
                added.append(answer)
        self.hands_out_drafts = bool(added) or any(getattr(self, hook) for hook in DRAFT_HOOKS)
        self.kinds: dict[str, MoveKind] = {kind.name: kind for kind in (*STANDARD_KINDS, *added)}
        self.house_kinds = frozenset(kind.name for kind in added)
        on_mugging = self.allows_mug, self.forbids_mug, self.forbids_move, self.limits, self.homes
        self.governs_mugging = any(on_mugging) or "mug" in self.house_kinds
        """Whether a house rule has a say in who may mug."""
        others = (answers(rule, hook) for rule in house for hook in HOOKS if hook != "after_move")
        self.alters_play = bool(self.parts or self.missing or self.after_move) or any(others)
        """Whether a house rule has a say in anything at all."""

    def _labelled(self, tile: Tile) -> Tile:
        if tile.vehicle not in self.vehicles and tile.action not in self.actions:
            return tile
        vehicle = self.vehicles.get(tile.vehicle, tile.vehicle)
        return replace(tile, vehicle=vehicle, action=self.actions.get(tile.action, tile.action))

    # What do the house rules bring?

    def part(self, key: str) -> Part | None:
        """The pile or memory that a position has under a key, if a rule in force declares it."""
        rule, name, colour = (*key.split("."), "", "")[:3]
        found = next((it for it in self.parts if (it.rule, it.name) == (rule, name)), None)
        return found[colour] if found and colour in COLOURS else found

    def title(self, key: str) -> Text:
        """What to call a pile or a memory, even if its rule is missing."""
        _, name, colour = (*key.split("."), "", "")[:3]
        return (self.part(key) or Part(name=name, colour=colour or None)).title

    def why_not_players(self, count: int) -> Text | None:
        """A house rule's reason against a game of so many players."""
        for rule, ask in hooks(self.rules.house_rules, "why_not_players"):
            if refusal := ask(count):
                return Text("house.players", rule=rule.label(), count=count, why=refusal.text)
        return None

    @cached_property
    def paragraphs(self) -> dict[str, list[Text]]:
        """What the house rules say in place of each paragraph of the rulebook that they replace."""
        known, found = (*PARAGRAPHS, *self.kinds), dict[str, list[Text]]()
        for rule, ask in hooks(self.rules.house_rules, "rulebook_paragraphs"):
            for name, words in ask().items():
                if name not in known:
                    values = {"word": quote(name), "hint": did_you_mean(name, known)}
                    raise HouseRuleError(Text("house.paragraph", name=rule.name, **values))
                found.setdefault(name, []).append(filled(rule, words))
        return found

    # What holds for this player?

    def limit(self, position: Position, colour: str, name: str, value: int) -> int:
        """One of LIMITS for a player, given the value that it has for everyone."""
        for _, ask in self.limits:
            answer = ask(position, colour, name, value)
            value = value if answer is None else answer
        return value

    def price(self, position: Position, move: Move) -> int:
        price = 0
        for _, ask in self.prices:
            price += ask(position, move) or 0
        return price

    def home(self, position: Position, colour: str) -> str:
        return (self.homes and _first_answer(self.homes, position, colour)) or self.town.home

    def goal(self, position: Position, colour: str) -> str:
        own = self.goals and _first_answer(self.goals, position, colour)
        return own or self.home(position, colour)

    def allies(self, position: Position, colour: str) -> tuple[str, ...]:
        named = {ally for _, ask in self.sides for ally in ask(position, colour) or ()}
        return tuple(other for other in position.players if other in named and other != colour)


def _first_answer(rules: Iterable[Hook], *question: object) -> Any:
    return next(filter(None, (ask(*question) for _, ask in rules)), None)


def _why_not_that_home(position: Position, move: Move) -> Refusal | None:
    """No way leads out of the retirement home, so it is closed to those who live elsewhere."""
    referee, who = position.referee, position.to_move
    shared = referee.town.home
    enters = move.words[-1:] == (shared,) and move.kind not in referee.standing
    if enters and (own := position.home(who)) != shared:
        return refuse("square.not_own_home", shared, who=who, home=own)
    return None
