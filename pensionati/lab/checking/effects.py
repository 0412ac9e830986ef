"""Whether each hook is asked, and whether the game would go otherwise without its answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from pensionati.engine.chance import Seeded
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves import STANDARD_KINDS
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.turn import advance, set_up
from pensionati.engine.rules.guard import answers_of, hooks, kinds_of
from pensionati.engine.rules.house_rule import DRAFT_HOOKS, HOOKS, HouseRule, answers
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.parts import Place
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS, deal
from pensionati.words import HouseRuleError

IN_THE_REFEREE = {
    **{hook: hook for hook in (*DRAFT_HOOKS, "opens_crossing", "allows_mug")},
    "why_not_cross": "closes_crossing",
    "why_not_step": "forbids_step",
    "why_not_mug": "forbids_mug",
    "why_not_move": "forbids_move",
    "is_over": "ends_game",
    "money": "changes_money",
    "price_of": "prices",
    "limit_for": "limits",
    "home_of": "homes",
    "goal_of": "goals",
    "allies_of": "sides",
    "winners_of": "names_winners",
}
"""For each hook that is asked in play, where the referee keeps the rules that answer it."""
BEFORE_PLAY = ("why_not_players", "rulebook_paragraphs")
_STANDARD = {kind.name: kind for kind in STANDARD_KINDS}

_Key = tuple[str, str]


class HookUse(NamedTuple):
    """How much one hook, kind of move or question of a rule came into play."""

    rule: str
    hook: str
    asked: int
    """At how many decisions the hook was asked, the move was legal, or the question was put."""
    changed: int
    """At how many of those the game would have gone otherwise without it."""
    sort: str = "hook"
    """``hook``, ``move`` or ``question``."""


class EffectCounter:
    """Makes each move again under a referee of its own, then with each hook silenced in turn."""

    def __init__(self, rules: Rules, checked: Sequence[HouseRule]) -> None:
        self._checked, self._rules = checked, rules.replace()
        self._asked: Counter[_Key] = Counter()
        self._changed: Counter[_Key] = Counter()
        self._heard: dict[_Key, bool] = {}
        """The hooks asked at this decision, and whether each may have had a say."""
        self._silenced: _Key | None = None
        self.unknown_places: set[str] = set()
        """The names that a rule asked the town for in vain."""
        self._added = {
            kind.name: (rule.name, sort)
            for rule in checked
            for sort, kinds in (("move", kinds_of(rule)), ("question", answers_of(rule)))
            for kind in kinds
        }
        self._with_standard = {name: rules.replace() for name in self._added if name in _STANDARD}
        for name, other in self._with_standard.items():
            other.referee.kinds[name] = _STANDARD[name]
        self._listen()

    def _listen(self) -> None:
        referee, names = self._rules.referee, {rule.name for rule in self._checked}
        for hook, attribute in IN_THE_REFEREE.items():
            asked = [
                (rule, self._listening((rule.name, hook), ask) if rule.name in names else ask)
                for rule, ask in hooks(self._rules.house_rules, hook)
            ]
            # The referee may follow the rules' own answers with one of the engine's.
            setattr(referee, attribute, (*asked, *getattr(referee, attribute)[len(asked) :]))
        spots = referee.places.spots

        def noting(place: Place | str) -> tuple[str, ...]:
            if not (found := spots(place)) and isinstance(place, str):
                self.unknown_places.add(place)
            return found

        vars(referee.places)["spots"] = noting

    def _listening(self, key: _Key, ask: Callable[..., Any]) -> Callable[..., Any]:
        acts = key[1] in DRAFT_HOOKS

        def listening(*arguments: object) -> Any:
            if key == self._silenced:
                return None
            answer = ask(*arguments)
            self._heard[key] = acts or answer is not None or self._heard.get(key, False)
            return answer

        return listening

    def count_set_up(self, players: int, seed: int) -> None:
        def outcome() -> object:
            chance = Seeded(seed)
            return _outcome(set_up(deal(self._rules, players, chance), chance))

        self._count(outcome)

    def count_move(self, entry: Entry, seed: int, legal: Sequence[Move]) -> bool:
        """Count the decision that led to an entry. True if a checked rule had a say in it."""
        before, move = entry.parent, entry.move
        assert before
        assert move

        def choices(rules: Rules = self._rules) -> object:
            position = before.position.under(rules)
            return position.legal_moves(), position.goal(position.to_move)

        def outcome(rules: Rules = self._rules) -> object:
            position = before.position.under(rules)
            return _outcome(advance(position, move, Seeded(seed, before.draws)))

        had_a_say = self._count(choices, outcome)
        offered = {it.kind for it in legal} if self._added else set()
        for name, (rule, _) in self._added.items():
            self._asked[rule, name] += name in offered
            changed = name == move.kind
            if name in self._with_standard and _STANDARD[name].phase == before.position.phase:
                standard = self._with_standard[name]
                changed = choices() != choices(standard) or (
                    changed and _differs(outcome(), outcome, standard)
                )
                self._asked[rule, name] += changed and name not in offered
            self._changed[rule, name] += changed
            had_a_say |= changed
        return had_a_say

    def _count(self, *stages: Callable[[], object]) -> bool:
        """A stage is only gone through for a hook that changed none of those before it."""
        changed: dict[_Key, bool] = {}
        for stage in stages:
            self._heard = {}
            real = stage()
            for key, may_matter in list(self._heard.items()):
                self._silenced = key
                try:
                    changed[key] = changed.get(key) or (may_matter and _differs(real, stage))
                finally:
                    self._silenced = None
        self._asked.update(changed.keys())
        self._changed.update(key for key in changed if changed[key])
        return any(changed.values())

    def uses(self) -> Iterator[HookUse]:
        for rule in self._checked:
            for hook in HOOKS:
                if hook in IN_THE_REFEREE and answers(rule, hook):
                    key = rule.name, hook
                    yield HookUse(*key, self._asked[key], self._changed[key])
            for name, (owner, sort) in self._added.items():
                if owner == rule.name:
                    key = owner, name
                    yield HookUse(*key, self._asked[key], self._changed[key], sort)
            for _, ask in hooks([rule], "why_not_players"):
                refused = [bool(ask(n)) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
                yield HookUse(rule.name, "why_not_players", len(refused), sum(refused))


def _outcome(draft: Draft) -> object:
    position = draft.position
    return position.as_dict(), draft.records, position.result


def _differs(real: object, outcome: Callable[..., object], *arguments: object) -> bool:
    try:
        return outcome(*arguments) != real
    except HouseRuleError:  # The rule's other hooks rely on this one.
        return True
