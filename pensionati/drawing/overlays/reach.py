"""Where the player to move can get to, at what price, and the way that one plan goes."""

from collections.abc import Iterable, Sequence
from functools import partial

from pensionati.drawing.overlays.base import Layer, LegendKey
from pensionati.drawing.overlays.last_move import paint_events
from pensionati.drawing.overlays.marks import tag, way
from pensionati.drawing.primitives.art import Art, placed
from pensionati.drawing.primitives.style import GOLD, INK, WHITE, paint_of
from pensionati.drawing.primitives.svg import Painter
from pensionati.engine.history.events import BY_CHANCE, as_seen
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.notation import as_move
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import name_tile
from pensionati.engine.state.view import View
from pensionati.paths.changes import legal_move
from pensionati.paths.reachable import ReachPlan, plans
from pensionati.paths.source import Source, goal_of, position_of
from pensionati.paths.unanswered import unanswered_outcomes
from pensionati.town.cells import cell_pos
from pensionati.words import Text, check_lang, say
from pensionati.words.text import catalogue

_PRICES = {"one": (WHITE, INK, 0.16), "two": (INK, WHITE, 0.16), "opened": (GOLD, INK, 0.0)}
_BELOW = 0.27
_ASKED = tag("?", WHITE, INK, 0.15, 0.16)


def reach_layer(source: Source, lang: str) -> Layer:
    position, found = position_of(source), plans(source)
    rules, who = position.rules, position.to_move
    if not found:
        return Layer(say(f"layer.reach.{_why_empty(source)}", lang, who=who))
    sorts = {cell: _sort(rules, plan.moves) for cell, plan in found.items()}
    costs = {cell: plan.money for cell, plan in found.items()}
    labels: Art = []
    for cell, money in costs.items():
        x, y = cell_pos(cell)
        labels += placed(_price(money, sorts[cell], lang), x, y + _BELOW)
        labels += placed(_ASKED, x + 0.34, y - 0.02) if found[cell].asked else []
    keys = [
        LegendKey(placed(_price(20, sort, lang), scale=1.15), say(f"layer.reach.{sort}", lang))
        for sort in _PRICES
        if sort in sorts.values()
    ]
    if any(plan.asked for plan in found.values()):
        keys.append(LegendKey(placed(_ASKED, scale=1.6), say("layer.reach.asked", lang)))
    tips = {cell: _told(rules, cell, plan).render(lang) for cell, plan in found.items()}
    return Layer(_summary(source, found).render(lang), labels=labels, keys=keys, tips=tips)


def _summary(source: Source, found: dict[str, ReachPlan]) -> Text:
    position = position_of(source)
    who, costs = position.to_move, [max(plan.money, 0) for plan in found.values()]
    key = "layer.reach.summary" if min(costs) < max(costs) else "layer.reach.one_price"
    key = "layer.reach.at_most" if any(plan.money < 0 for plan in found.values()) else key
    parts = [Text(key, who=who, count=len(found), low=min(costs), high=max(costs))]
    home = position.home(who)
    aims = {
        goal_of(source, who): "goal",
        home: "home" if home == position.board.home else "own_home",
    }
    parts += [
        Text(f"layer.reach.{name}", cell=cell, money=max(found[cell].money, 0))
        for cell, name in aims.items()
        if cell in found
    ]
    if any(plan.fees for plan in found.values()):
        parts.append(Text("layer.reach.fees"))
    if any(plan.asked for plan in found.values()):
        parts.append(Text("layer.reach.assumed"))
    return Text.join(parts)


def plan_layer(source: Source, moves: Iterable[Move | str], *, lang: str = "en") -> Layer:
    """The way that a list of moves from ``reach`` goes, with the push or swap that opens it."""
    check_lang(lang)
    position = start = position_of(source)
    plan = ReachPlan()
    who, rules = position.to_move, position.rules
    painters: list[Painter] = []
    for move in [as_move(move) for move in moves]:
        drafts = unanswered_outcomes(position, legal_move(source, position, move))
        if not drafts:
            plan = plan.then(rules, move, position.price(move))
            continue
        plan = plan.played_on(start, move, drafts)
        # A tile drawn or lost on the way is chance's business, and not part of the plan.
        seen = [as_seen(r, rules, who) for r in drafts[0].records if r[0] not in BY_CHANCE]
        painters.append(partial(paint_events, board=rules.board, events=seen))
        position = drafts[0].position
    if not plan.moves:
        return Layer("")
    summary = _told(rules, position.pawns[who], plan).render(lang)
    key = LegendKey(way([(-0.3, 0), (0.52, 0)], paint_of(who)), say("layer.reach.way", lang))
    return Layer(summary, keys=[key], tips={position.pawns[who]: summary}, painters=painters)


def _why_empty(source: Source) -> str:
    if position_of(source).phase != "act":
        return "not_now"
    return "hidden" if isinstance(source, View) and source.colour != source.to_move else "nowhere"


def _sort(rules: Rules, moves: Sequence[Move]) -> str:
    if len(moves) == 1:
        return "one"
    return "opened" if moves[0].kind in rules.referee.traffic else "two"


def _price(money: int, sort: str, lang: str) -> Art:
    words = say(f"layer.reach.{'gain' if money < 0 else 'price'}", lang, money=abs(money))
    return tag(words.replace(" ", ""), *_PRICES[sort])


def _told(rules: Rules, cell: str, plan: ReachPlan) -> Text:
    steps = [_step(rules, move) for move in plan.moves]
    told = steps[0]
    for step in steps[1:]:
        told = Text("layer.plan.then", first=told, second=step)
    key = "layer.plan.told_gain" if plan.money < 0 else "layer.plan.told"
    parts = [Text(key, cell=cell, money=abs(plan.money), moves=told)]
    if plan.fees:
        parts.append(
            Text(f"layer.plan.{'fees' if plan.fees > 0 else 'paid'}", money=abs(plan.fees))
        )
    return Text.join([*parts, *[Text("layer.plan.asked")] * plan.asked])


def _step(rules: Rules, move: Move) -> Text:
    tiles = [name_tile(rules.referee.tiles[tile]) for tile in move.tiles]
    if move.kind in rules.referee.house_kinds or f"layer.plan.{move.kind}" not in catalogue():
        told = Text(
            "layer.plan.other",
            kind=rules.referee.actions.get(move.kind, move.kind),
            words=move.words,
        )
        return Text("layer.plan.with", move=told, tiles=tiles) if tiles else told
    first, last = move.words[0], move.words[-1]
    return Text(f"layer.plan.{move.kind}", first=first, last=last, tiles=tiles)
