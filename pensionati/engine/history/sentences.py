"""Sentences for history, made from what an onlooker saw happen."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Deed
from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.engine.state.tiles import name_tile
from pensionati.words import Text, as_text

if TYPE_CHECKING:
    from pensionati.engine.history.events import Event


def aftermath(kind: str, deed: Deed) -> Iterator[Text]:
    """What followed from a move, which its own sentence leaves out."""
    drawn: dict[str | None, list[Event]] = {}
    for event in deed.events:
        if event.kind == "note":
            yield as_text(event.detail)
        elif event.kind == "carried":
            yield Text("told.carried", who=event.who, cell=event.cells[-1])
        elif event.kind == "went" and event.who != deed.who:
            yield Text("told.moved", who=event.who, cell=event.cells[-1])
        elif event.kind == "lost" and (kind, event.who) != ("yield", deed.who):
            yield Text("told.lost", who=event.who, tile=name_tile(event.tile))
        elif event.kind == "reshuffled":
            yield Text("told.reshuffled")
        elif event.kind == "drew":
            drawn.setdefault(event.who, []).append(event)
    for who, draws in drawn.items():
        if all(event.tile for event in draws):
            yield Text("told.drew", who=who, tiles=[name_tile(event.tile) for event in draws])
        else:
            yield Text("told.drew_unseen", who=who, count=len(draws))


def rule_changes(old: Rules, new: Rules) -> Text:
    """What differs between two sets of rules, in a sentence."""
    old, new = old.as_played, new.as_played
    changes = [
        Text(
            "told.option",
            label=Text(f"option.{name}.label"),
            old=option.word(getattr(old, name)),
            new=option.word(getattr(new, name)),
        )
        for name, option in OPTIONS.items()
        if getattr(old, name) != getattr(new, name)
    ]
    kept = {rule.name for rule in new.house_rules}
    changes += [
        Text("told.rule_off", rule=r.label()) for r in old.house_rules if r.name not in kept
    ]
    for rule in new.house_rules:
        if rule not in old.house_rules:
            settings = [
                Text("told.setting", label=rule.parameter_label(name), value=str(value))
                for name, value in rule.parameters.items()
            ]
            key = "told.rule_set" if settings else "told.rule_on"
            changes.append(Text(key, rule=rule.label(), settings=settings))
        if any(_edited(earlier, rule) for earlier in old.house_rules if earlier.name == rule.name):
            changes.append(Text("told.rule_edited", rule=rule.label()))
    return Text("told.rules", changes=changes) if changes else Text("told.rules_reloaded")


def _edited(old: HouseRule, new: HouseRule) -> bool:
    """Whether two rules of one name differ in more than their parameters."""
    if isinstance(old, MissingRule) != isinstance(new, MissingRule):
        return False
    if old == new:
        return fingerprint(old) != fingerprint(new)
    return fingerprint(type(old)) != fingerprint(type(new))
