"""The rules in sentences, for the rulebook and the player aid.

Each passage is a function of the rules, so a sentence is a change exactly when the same passage
of the game as written does not have it.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, cast

from pensionati.engine.moves.kind import ANY_TILE, MoveKind
from pensionati.engine.moves.questions import ALIGHT, DEFEND, AnswerKind
from pensionati.engine.moves.ride import FARE
from pensionati.engine.rules.guard import hooks, kinds_of
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import VEHICLES
from pensionati.publish.house import equipment, parts
from pensionati.publish.house.placing import answering, limits_at, reordering, rules_also_at
from pensionati.publish.house.seats import colours_seated
from pensionati.publish.house.watch import observed
from pensionati.publish.variant import markers_each
from pensionati.words import Text, as_text, say

Passage = Callable[[Rules], Iterable[Text]]

_AS_WRITTEN = Rules()


class Sentence(NamedTuple):
    text: str
    changed: bool = False


def sentences(passage: Passage, rules: Rules, lang: str) -> list[Sentence]:
    written = set(_said(passage(_AS_WRITTEN), lang))
    return [Sentence(said, said not in written) for said in _said(passage(rules), lang)]


def _said(texts: Iterable[Text], lang: str) -> Iterator[str]:
    for text in texts:
        if text.key == "text.sentences":
            yield from _said(cast(Iterable[Text], text.values["parts"]), lang)
        elif said := text.render(lang).strip():
            yield said


def _own_words(name: str, rules: Rules, others: Iterable[HouseRule] = ()) -> list[Text]:
    """What house rules say in place of a paragraph. ``others`` change it too, and may say nothing.

    Each was written as if its rule were the only one, so several are told apart.
    """
    given = rules.referee.paragraphs.get(name)
    if not given:
        return []
    authors = [it for it, ask in hooks(rules.house_rules, "rulebook_paragraphs") if name in ask()]
    said = list(zip(authors, given, strict=True))
    silent = [rule for rule in others if rule not in authors]
    if len(said) == 1 and not silent:
        return given
    by_rule = [Text("book.setting", label=rule.label(), value=words) for rule, words in said]
    return [Text("book.combined"), *by_rule, *see_also(silent)]


def _limits(place: str, rules: Rules) -> Iterator[Text]:
    for rule, limit in limits_at(place, rules):
        yield Text("book.limit", rule=rule.label(), what=Text(f"book.limits.{limit}"))


def see_also(house_rules: list[HouseRule]) -> Iterator[Text]:
    if titles := [Text("book.quoted", words=rule.label()) for rule in house_rules]:
        yield Text("book.see_rules" if titles[1:] else "book.see_rule", rules=titles)


def story(rules: Rules) -> Text:
    return Text(
        "book.story", home=Text("book.own_home" if rules.referee.homes else "book.shared_home")
    )


def aim(rules: Rules) -> Iterator[Text]:
    changing = answering(rules, "is_over", "winners_of", "allies_of", "home_of")
    if own := _own_words("aim", rules, changing):
        yield from own
        return
    referee = rules.referee
    yield Text("book.aim.tiles")
    if referee.names_winners or "winner" in referee.paragraphs:
        yield Text("book.aim.house")
    elif changing or "end" in referee.paragraphs:
        yield Text("book.aim.side" if referee.sides else "book.aim.at_the_end")
    else:
        yield Text("book.aim.richest")
    yield from see_also(changing)


def seating(rules: Rules) -> Iterator[Text]:
    """Nothing, unless a house rule forbids some number of players."""
    if rules.player_counts and rules.player_counts != _AS_WRITTEN.player_counts:
        yield Text("book.set_up.counts", counts=rules.player_counts)


def setting_up(rules: Rules) -> Iterator[Text]:
    yield from seating(rules)
    if own := _own_words("set_up", rules):
        yield from own
    else:
        yield Text("book.set_up.board" + "_and_markers" * bool(markers_each(rules)))
        yield Text("book.set_up.streets", streets=len(rules.board.streets))
        yield Text("book.set_up.pawns", colours=colours_seated(rules), post=rules.board.post)
        if not answering(rules, "allows_mug", "opens_crossing"):
            yield Text("book.set_up.idle_colours")
        hands = Text("book.set_up.hands", size=rules.hand_size)
        yield Text("book.together", parts=[hands, *_limits("set_up", rules)])
        yield Text(f"book.set_up.holding_{rules.hands_visible}")
        yield Text("book.set_up.first_marker" if _has_own_order(rules) else "book.set_up.first")
    yield from parts.laying_out(rules)


def town(rules: Rules) -> Iterator[Text]:
    key = "book.set_up.own_homes" if rules.referee.homes else "book.set_up.town"
    yield Text(key, post=rules.board.post, home=rules.board.home)
    yield Text("book.set_up.beside")


def using_tiles(rules: Rules) -> Iterator[Text]:
    if own := _own_words("turn", rules):
        yield from own
        return
    most = rules.tiles_per_turn
    if rules.one_action_per_turn:
        yield Text("book.turn.one_move", most=most)
    elif most <= 2:
        yield Text(f"book.turn.tiles_{most}")
    else:
        yield Text("book.turn.tiles", most=most)
    yield from _limits("turn", rules)
    yield Text("book.turn.either_side")
    yield as_text(rules.referee.kinds["end"].explain(rules))
    yield Text(f"book.turn.spent_{rules.spent_tiles}")


def drawing(rules: Rules) -> Iterator[Text]:
    if own := _own_words("draw", rules, answering(rules, "on_draw")):
        yield from own
        return
    key = "book.turn.draw_by_rule" if rules.referee.on_draw else "book.turn.draw"
    yield Text(key if markers_each(rules) else "book.turn.draw_whole", size=rules.hand_size)
    yield from _limits("draw", rules)
    yield Text(f"book.turn.empty_{rules.spent_tiles}")


def letting_off(rules: Rules) -> Iterator[Text]:
    yield Text("book.turn.bus_any_order" if _has_own_order(rules) else "book.turn.bus")


def _has_own_order(rules: Rules) -> bool:
    return "order" in rules.referee.paragraphs or bool(reordering(rules))


def order(rules: Rules) -> Iterator[Text]:
    """Nothing for the game as written, whose set-up says it all."""
    if own := _own_words("order", rules, reordering(rules)):
        yield from own
    elif reordering(rules):
        yield Text("book.order.by_rule")
    elif answering(rules, "on_round_start", "on_round_end"):
        yield Text("book.order.round")


def ending(rules: Rules) -> Iterator[Text]:
    referee = rules.referee
    if own := _own_words("end", rules, answering(rules, "is_over", "home_of")):
        yield from own
    elif referee.ends_game:
        yield Text("book.end.when_house" + "_own_home" * bool(referee.homes))
        yield Text("book.end.sit_out")
    else:
        yield Text("book.end.when_own_home" if referee.homes else "book.end.when")
    yield Text("book.end.last_draw" if rules.final_refill else "book.end.no_draw")


def counting(rules: Rules) -> Iterator[Text]:
    """What options and other rules add to the count holds whatever words a rule gives for it."""
    yield from _own_words("count", rules) or [Text("book.end.count")]
    if rules.mugged_tile == "mugger":
        yield Text("book.end.loot")
    if rules.arrival_bonus:
        yield Text("book.end.bonus", bonus=rules.arrival_bonus)
    if money := equipment.money(rules):
        yield from [Text("book.end.cash")] * money.paid + [Text("book.end.debts")] * money.charged
    for mat in equipment.mats(rules):
        if mat.pile.counts and mat.owners:
            yield Text("book.end.pile", label=mat.pile.title)
    for rule in answering(rules, "money"):
        yield Text("book.end.by_rule", rule=rule.label())


def winning(rules: Rules) -> Iterator[Text]:
    naming = answering(rules, "winners_of")
    if own := _own_words("winner", rules, answering(rules, "winners_of", "allies_of")):
        yield from own
        return
    if naming:
        yield Text("book.end.named", rules=[rule.label() for rule in naming])
        reasons = {end.result.reason for end in observed(rules).ends if end.result}
        if reasons - {"out_of_rounds"} == {"house_rule"}:
            yield Text("book.end.else_richest")
            return
        yield Text("book.end.otherwise")
    sides = "_side" * bool(rules.referee.sides)
    yield Text(f"book.end.richest{sides}")
    yield Text(f"book.end.tie_{rules.tie}{sides}")
    if rules.referee.ends_game and not sides:
        yield Text("book.end.first_arrival")


def round_limit(rules: Rules) -> Iterator[Text]:
    if not list(order(rules)):
        yield Text("book.order.round")
    key = "book.end.limit_house" if rules.referee.ends_game else "book.end.limit"
    yield Text(key, rounds=rules.max_rounds)


def moves_of(rules: Rules) -> list[MoveKind]:
    """The kinds of move in the order of teaching: each answer follows what calls for it."""
    order = ["push", "walk", "light", "taxi", "bus", "alight", "police", "mug", "cane", "yield"]
    kinds = rules.referee.kinds
    questions = list(rules.referee.questions)

    def rank(name: str) -> tuple[int, bool]:
        question = rules.referee.questions.get(kinds[name].phase)
        if name in order or question in (ALIGHT, DEFEND):
            lead = name if name in order else "alight" if question is ALIGHT else "cane"
            return order.index(lead), name not in order
        after = questions.index(question.name) if question else 0
        return len(order) + after, not isinstance(kinds[name], AnswerKind)

    return [kinds[name] for name in sorted((name for name in kinds if name != "end"), key=rank)]


def move_title(kind: MoveKind, rules: Rules, lang: str) -> str:
    if isinstance(kind, AnswerKind):
        return say("book.question.title", lang, question=parts.worded(kind.question, rules))
    name = rules.referee.actions.get(kind.name, kind.name)
    title = say("book.kind", lang, kind=name).replace("_", " ")
    return title[:1].upper() + title[1:]


def rule_of(kind: MoveKind, rules: Rules) -> HouseRule | None:
    """The house rule that brought a kind of move, if one did."""
    if isinstance(kind, AnswerKind):
        return next(rule for rule in rules.house_rules if rule.name == kind.question.rule)
    owners = (r for r in rules.house_rules[::-1] if any(k.name == kind.name for k in kinds_of(r)))
    return next(owners, None)


def tile_action(kind: MoveKind, rules: Rules) -> str | None:
    """The action on the tile that a kind of move calls for, if it calls for a certain one."""
    action = kind.action(rules)
    return None if action == ANY_TILE else action


def why_never(kind: MoveKind, rules: Rules) -> Text | None:
    """Why this deck or this length of turn never lets a kind of move be made, if so."""
    action, actions = tile_action(kind, rules), {tile.action for tile in rules.deck}
    if action and action not in actions:
        return Text("book.never.no_tile", action=action)
    if not markers_each(rules) and (kind.name == "mug" or kind.phase == DEFEND.name):
        return Text("book.never.protected" if kind.name == "mug" else "book.never.no_mugging")
    too_many = rules.referee.tiles_needed(kind) > rules.tiles_per_turn
    if kind.phase == "act" and too_many and not limits_at("turn", rules):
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
        if own := _own_words(name, rules):
            yield from own
        elif said.render().strip() and not isinstance(kind, AnswerKind):
            yield said
        elif rule := rule_of(kind, rules):
            yield from see_also([rule])
        if name == "mug" and not rules.police_range and not own:
            yield Text("book.fine.no_guard")
        yield from _limits(name, rules)
        yield from see_also(rules_also_at(name, rules))
        if never := why_never(kind, rules):
            yield never

    return passage


def idle_actions(rules: Rules) -> list[str]:
    """The actions in the deck that no kind of move takes."""
    used = {kind.action(rules) for kind in rules.referee.kinds.values()}
    tiles = rules.referee.tiles.values()
    return list(dict.fromkeys(tile.action for tile in tiles if tile.action not in used))


def only_pushed(rules: Rules) -> Iterator[Text]:
    if idle := idle_actions(rules):
        declared = [action for action in idle if action in rules.referee.actions]
        if plain := [action for action in idle if action not in declared]:
            yield Text("book.only_pushed", actions=plain)
        if declared:
            yield Text("book.only_by_rule", actions=declared)


def is_replaced(name: str, rules: Rules) -> bool:
    """Whether a house rule has made a kind of move its own, or given its own words for it."""
    return name in rules.referee.house_kinds or name in rules.referee.paragraphs


def fine_print(name: str) -> Passage:
    """The corner cases of a built-in kind of move, or when and with what a new one is made."""

    def passage(rules: Rules) -> Iterator[Text]:
        referee = rules.referee
        if name in referee.house_kinds and name not in _AS_WRITTEN.referee.kinds:
            yield from _when_and_how(referee.kinds[name], rules)
        if is_replaced(name, rules):
            yield from [Text("book.fine.marker_any")] * (name == "yield")
            return
        answers = [kind for kind in referee.kinds.values() if kind.phase == DEFEND.name]
        exact, unshared = rules.movement == "exact", not rules.shared_squares
        turning = exact and rules.vehicle_motion != "slide"
        longer = rules.tiles_per_turn > 1 or bool(limits_at("turn", rules))
        goes_on = "turn" in referee.paragraphs or (longer and not rules.one_action_per_turn)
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
            "police": {"police_uses" if rules.police_range else "police_opens": True},
            "mug": {
                "one_tile": True,
                "safe_places": True,
                "safe_at_home": bool(referee.ends_game),
                "answer_any" if answers[2:] else "answer": True,
                "turn_goes_on" if goes_on else "turn_ends": True,
            },
            "cane": {"cane_free": True},
            "yield": {
                "blind_pick": True,
                "marker": bool(markers_each(rules)),
                "loot": rules.mugged_tile == "mugger",
            },
        }
        yield from (Text(f"book.fine.{note}") for note, due in notes.get(name, {}).items() if due)

    return passage


def _when_and_how(kind: MoveKind, rules: Rules) -> Iterator[Text]:
    if isinstance(kind, AnswerKind):
        yield from parts.asking(kind, rules)
        return
    question = rules.referee.questions.get(kind.phase)
    if question is DEFEND:
        yield Text("book.fine.answers_mugging")
    elif question is ALIGHT:
        yield Text("book.fine.leaves_bus")
    elif question:
        yield Text("book.fine.answers_question", question=parts.worded(question, rules))
    action = kind.action(rules)
    if action is None:
        yield Text("book.fine.no_tile")
    elif action == ANY_TILE:
        yield Text("book.fine.any_tile")
    elif action != kind.name:
        yield Text("book.fine.takes_tile", action=rules.referee.actions.get(action, action))
