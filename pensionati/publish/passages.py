"""The rules in sentences, for the rulebook and the player aid.

Each passage is a function of the rules, so a sentence is a change exactly when the same passage
of the game as written does not have it.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, cast

from pensionati.engine.moves.kind import ANY_TILE, MoveKind
from pensionati.engine.moves.ride import FARE
from pensionati.engine.rules.guard import kinds_of
from pensionati.engine.rules.house_rule import HouseRule, answers
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import VEHICLES
from pensionati.words import Text, as_text, say

Passage = Callable[[Rules], Iterable[Text]]

# Where a player would look for a house rule, by the questions that it answers.
_PLACES = {
    "walk": ("opens_crossing", "why_not_cross"),
    "mug": ("allows_mug", "why_not_mug"),
    "turn": ("why_not_move", "after_move"),
    "end": ("is_over", "money"),
}


class Sentence(NamedTuple):
    text: str
    changed: bool = False


def sentences(passage: Passage, rules: Rules, lang: str) -> list[Sentence]:
    written = set(_said(passage(Rules()), lang))
    return [Sentence(said, said not in written) for said in _said(passage(rules), lang)]


def _said(texts: Iterable[Text], lang: str) -> Iterator[str]:
    for text in texts:
        if text.key == "text.sentences":
            yield from _said(cast(Iterable[Text], text.values["parts"]), lang)
        elif said := text.render(lang).strip():
            yield said


def house_rules_at(place: str, rules: Rules) -> list[HouseRule]:
    hooks = _PLACES.get(place, ())
    return [rule for rule in rules.house_rules if any(answers(rule, hook) for hook in hooks)]


def using_tiles(rules: Rules) -> Iterator[Text]:
    most = rules.tiles_per_turn
    if rules.one_action_per_turn:
        yield Text("book.turn.one_move", most=most)
    elif most <= 2:
        yield Text(f"book.turn.tiles_{most}")
    else:
        yield Text("book.turn.tiles", most=most)
    yield Text("book.turn.either_side")
    yield as_text(rules.referee.kinds["end"].explain(rules))
    yield Text(f"book.turn.spent_{rules.spent_tiles}")


def drawing(rules: Rules) -> Iterator[Text]:
    yield Text("book.turn.draw", size=rules.hand_size)
    yield Text(f"book.turn.empty_{rules.spent_tiles}")


def ending(rules: Rules) -> Iterator[Text]:
    overruled = any(answers(rule, "is_over") for rule in rules.house_rules)
    yield Text("book.end.when_house" if overruled else "book.end.when")
    yield Text("book.end.last_draw" if rules.final_refill else "book.end.no_draw")


def counting(rules: Rules) -> Iterator[Text]:
    yield Text("book.end.count")
    if rules.mugged_tile == "mugger":
        yield Text("book.end.loot")
    if rules.arrival_bonus:
        yield Text("book.end.bonus", bonus=rules.arrival_bonus)
    yield Text("book.end.richest")
    yield Text(f"book.end.tie_{rules.tie}")


def round_limit(rules: Rules) -> Iterator[Text]:
    yield Text("book.end.limit", rounds=rules.max_rounds)


def moves_of(rules: Rules) -> list[MoveKind]:
    """The kinds of move in the order of teaching: each answer follows what calls for it."""
    order = ("push", "walk", "light", "taxi", "bus", "alight", "police", "mug", "cane", "yield")
    kinds = rules.referee.kinds
    added = [kind for name, kind in kinds.items() if name not in (*order, "end")]
    return [*(kinds[name] for name in order), *added]


def move_title(kind: MoveKind, lang: str) -> str:
    title = say("book.kind", lang, kind=kind.name).replace("_", " ")
    return title[:1].upper() + title[1:]


def tile_action(kind: MoveKind, rules: Rules) -> str | None:
    """The action on the tile that a kind of move calls for, if it calls for a certain one."""
    action = kind.action(rules)
    return None if action == ANY_TILE else action


def why_never(kind: MoveKind, rules: Rules) -> Text | None:
    """Why this deck or this length of turn never lets a kind of move be made, if so."""
    action, actions = tile_action(kind, rules), {tile.action for tile in rules.deck}
    if action and action not in actions:
        return Text("book.never.no_tile", action=action)
    if kind.phase == "act" and rules.referee.tiles_needed(kind) > rules.tiles_per_turn:
        return Text("book.never.no_room", needed=rules.referee.tiles_needed(kind))
    if kind.name in VEHICLES and kind.name not in rules.referee.house_kinds:
        if all(tile.vehicle != kind.name for tile in rules.deck):
            return Text("book.never.no_vehicle", vehicle=kind.name)
        if kind.name != "police" and FARE not in actions:
            return Text("book.never.no_tile", action=FARE)
    return None


def move_rule(name: str) -> Passage:
    """What a kind of move does, in the engine's own words."""

    def passage(rules: Rules) -> Iterator[Text]:
        kind = rules.referee.kinds.get(name)
        if kind is None:
            return
        said = as_text(kind.explain(rules))
        if said.render().strip():
            yield said
        else:
            owners = (r for r in rules.house_rules if any(k.name == name for k in kinds_of(r)))
            yield from (rule.describe() for rule in owners)
        if name == "mug" and not rules.police_range:
            yield Text("book.fine.no_guard")
        if never := why_never(kind, rules):
            yield never

    return passage


def idle_actions(rules: Rules) -> list[str]:
    """The actions in the deck that no kind of move takes."""
    used = {kind.action(rules) for kind in rules.referee.kinds.values()}
    return list(dict.fromkeys(tile.action for tile in rules.deck if tile.action not in used))


def only_pushed(rules: Rules) -> Iterator[Text]:
    if idle := idle_actions(rules):
        yield Text("book.only_pushed", actions=idle)


def fine_print(name: str) -> Passage:
    """The corner cases of a built-in kind of move. One that a house rule replaces has none."""

    def passage(rules: Rules) -> Iterator[Text]:
        if name in rules.referee.house_kinds:
            return
        exact, unshared = rules.movement == "exact", not rules.shared_squares
        turning = exact and rules.vehicle_motion != "slide"
        notes = {
            "push": {"lane": True, "no_peeking": True},
            "walk": {"no_way_back": True, "wide_street": True, "pawns_share": not unshared},
            "light": {"light_free": True, "free_square": unshared},
            "taxi": {
                "exits": True,
                "ridden": True,
                "no_u_turn": turning,
                "free_exit": unshared,
            },
            "bus": {"bus_safe": True, "bus_seat": rules.vehicle_motion == "stay"},
            "alight": {"alight_free": True, "crowded_stop": unshared},
            "police": {"police_uses": True},
            "mug": {"one_tile": True, "safe_places": True, "answer": True},
            "cane": {"cane_free": True},
            "yield": {"blind_pick": True, "marker": True},
        }
        yield from (Text(f"book.fine.{note}") for note, due in notes.get(name, {}).items() if due)

    return passage
