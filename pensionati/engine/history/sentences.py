"""Sentences for history, made from what an onlooker saw happen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING

from pensionati.engine.moves.kind import Deed
from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.engine.state.stores import LOOT, SHARED
from pensionati.engine.state.tiles import COLOURS, name_tile
from pensionati.words import Text, as_text

if TYPE_CHECKING:
    from pensionati.engine.history.events import Event


def aftermath(kind: str, deed: Deed) -> Iterator[Text]:
    """What followed from a move, which its own sentence leaves out."""
    drawn: dict[str | None, list[Event]] = {}
    # The sentence of an answer says only what was chosen.
    answered = any(event.kind == "chose" for event in deed.events)
    later = False
    for (_, route), run in groupby(deed.events, lambda event: (event.kind, _route(event))):
        events = list(run)
        if route:
            yield _tiles_moved(events)
        for event in () if route else events:
            later |= event.kind == "turn"
            if event.kind == "drew":
                drawn.setdefault(event.who, []).append(event)
            elif text := _followed(event, kind, deed.who, answered or later):
                yield text
    for who, draws in drawn.items():
        if all(event.tile for event in draws):
            yield Text("told.drew", who=who, tiles=[name_tile(event.tile) for event in draws])
        else:
            yield Text("told.drew_unseen", who=who, count=len(draws))


def _followed(event: Event, kind: str, mover: str, apart: bool) -> Text | None:
    """``apart`` is whether the event is no part of the move itself, whoever it concerns."""
    who, tile = event.who, name_tile(event.tile)
    match event.kind:
        case "note":
            return as_text(event.detail)
        case "carried":
            return Text("told.carried", who=who, cell=event.cells[-1])
        case "went" if apart or who != mover:
            return Text("told.went" if apart else "told.moved", who=who, cell=event.cells[-1])
        case "held_up":
            return Text("told.held_up", who=who, cell=event.cells[0], aim=event.cells[-1])
        case "spent" if apart:
            return Text("told.spent", who=who, tile=tile)
        case "attacked" if apart:
            return Text("told.attacked", who=who, victim=event.detail)
        case "lost" if (kind, who) != ("yield", mover):
            return Text("told.lost", who=who, tile=tile)
        case "paid":
            key = "told.paid" if event.detail > 0 else "told.charged"
            return Text(key, who=who, sum=abs(event.detail))
        case "reshuffled":
            return Text("told.reshuffled")
    return None


def _route(event: Event) -> tuple[object, ...]:
    """What tiles that are told of in one sentence have in common."""
    if event.kind not in ("put", "dealt", "shown"):
        return ()
    return event.who, event.detail["from"], event.detail.get("to")


def _tiles_moved(events: list[Event]) -> Text:
    first, labels = events[0], events[0].detail["labels"]
    names = [name_tile(event.tile) for event in events]
    tiles: object = Text("told.tiles", tiles=names)
    if not all(event.tile for event in events):
        tiles = Text("told.tiles_unseen", count=len(events))
    source, target = (_name_store(first.detail.get(end, ""), labels) for end in ("from", "to"))
    key = "told.put" if first.kind != "shown" else "told.shown" if first.who else "told.shown_all"
    return Text(key, who=first.who, tiles=tiles, source=source, target=target)


def _name_store(store: str, labels: Mapping[str, Mapping[str, str]]) -> Text:
    if store in labels:
        return as_text(labels[store])
    if store.removeprefix(LOOT) in COLOURS:
        return Text(
            "store.hand" if store in COLOURS else "store.loot", who=store.removeprefix(LOOT)
        )
    return Text(f"store.{store}") if store in SHARED else as_text(store)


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
