"""Where in the rules a player would look for each house rule."""

from collections.abc import Iterator

from pensionati.engine.rules.guard import kinds_of
from pensionati.engine.rules.house_rule import LIMITS, HouseRule, answers
from pensionati.engine.rules.rules import Rules
from pensionati.publish.house.watch import calls, observed

# A place is a kind of move, or one of set_up, turn, draw, order and end.
_BY_HOOK = {
    "set_up": ("on_set_up", "home_of", "allies_of"),
    "turn": ("after_move", "on_turn_start", "on_turn_end"),
    "draw": ("on_draw",),
    "order": ("on_round_start", "on_round_end"),
    "walk": ("opens_crossing", "why_not_cross", "on_enter", "on_stop"),
    "mug": ("allows_mug", "why_not_mug"),
    "end": ("is_over", "money", "winners_of", "allies_of", "home_of", "goal_of"),
}
_BY_LIMIT = {
    "hand_size": ("set_up", "draw"),
    "tiles_per_turn": ("turn",),
    "walk_steps": ("walk",),
    "ride_cells": ("taxi", "bus"),
    "police_range": ("mug",),
    "min_hand": ("mug",),
}
_BY_STEP = {"foot": ("walk",), "road": ("taxi", "bus")}
_MOST_KINDS = 3
"""A rule that touches more kinds of move than this is a rule of the turn."""


def rules_at(place: str, rules: Rules) -> list[HouseRule]:
    """The house rules whose words are given in full at a place."""
    return [rule for rule in rules.house_rules if place in _places(rule, rules)]


def rules_also_at(place: str, rules: Rules) -> list[HouseRule]:
    """Those that stand elsewhere, and may act on a pawn that a kind of move brings somewhere."""
    if place not in rules.referee.going or place == "bus":
        return []
    following = answering(rules, "on_enter", "on_stop")
    return [rule for rule in following if rule not in rules_at(place, rules)]


def limits_at(place: str, rules: Rules) -> list[tuple[HouseRule, str]]:
    """Each house rule that changes a number which is given at a place, and that limit's name."""
    return [
        (rule, limit)
        for rule in rules.house_rules
        for limit in _limits(rule, rules)
        if place in _BY_LIMIT[limit]
    ]


def answering(rules: Rules, *hooks: str) -> list[HouseRule]:
    return [rule for rule in rules.house_rules if any(answers(rule, hook) for hook in hooks)]


def reordering(rules: Rules) -> list[HouseRule]:
    """The house rules that change the order of turns."""
    named = [rule for rule in rules.house_rules if calls(rule, "set_turns")]
    if named or not observed(rules).reorders:
        return named
    return [rule for rule in rules.house_rules if _acts(rule)]


def _acts(rule: HouseRule) -> bool:
    return any(answers(rule, hook) for place in ("turn", "order") for hook in _BY_HOOK[place])


def _limits(rule: HouseRule, rules: Rules) -> list[str]:
    return [limit for limit in LIMITS if limit in observed(rules).limits.get(rule.name, ())]


def _places(rule: HouseRule, rules: Rules) -> set[str]:
    places = set(_found_places(rule, rules))
    if places:
        return places
    if any(answers(rule, hook) for hook in ("why_not_move", "price_of", "limit_for")):
        return {"turn"}
    return set() if kinds_of(rule) else {"set_up"}


def _found_places(rule: HouseRule, rules: Rules) -> Iterator[str]:
    seen = observed(rules)
    for place, hooks in _BY_HOOK.items():
        if any(answers(rule, hook) for hook in hooks):
            yield place
    if calls(rule, "set_turns") or (seen.reorders and rule in reordering(rules)):
        yield "order"
    for limit in _limits(rule, rules)[:1]:
        yield _BY_LIMIT[limit][0]
    if answers(rule, "why_not_step"):
        for way in seen.barred.get(rule.name) or _BY_STEP:
            yield from _BY_STEP[way]
    if kinds := seen.kinds.get(rule.name):
        # The move that ends a turn has no section of its own, and "end" is the game's.
        yield from kinds if len(kinds) <= _MOST_KINDS and "end" not in kinds else ["turn"]
