"""Where the player to move can get to, at what price, and the way that one plan goes."""

from collections.abc import Iterable, Sequence
from functools import partial

from pensionati.drawing.overlays.base import Layer, LegendKey
from pensionati.drawing.overlays.last_move import paint_events
from pensionati.drawing.overlays.marks import tag, way
from pensionati.drawing.primitives.art import Art, placed
from pensionati.drawing.primitives.style import GOLD, INK, WHITE, paint_of
from pensionati.drawing.primitives.svg import Painter
from pensionati.engine.history.events import as_seen
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.notation import as_move
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import name_tile
from pensionati.engine.state.view import View
from pensionati.paths.changes import try_move
from pensionati.paths.reachable import cost, reach
from pensionati.paths.source import Source, position_of
from pensionati.town.cells import cell_pos
from pensionati.words import Text, check_lang, say
from pensionati.words.text import catalogue

_PRICES = {"one": (WHITE, INK, 0.16), "two": (INK, WHITE, 0.16), "opened": (GOLD, INK, 0.0)}
_BELOW = 0.27


def reach_layer(source: Source, lang: str) -> Layer:
    position, plans = position_of(source), reach(source)
    rules, who = position.rules, position.to_move
    if not plans:
        return Layer(say(f"layer.reach.{_why_empty(source)}", lang, who=who))
    sorts = {cell: _sort(rules, moves) for cell, moves in plans.items()}
    costs = {cell: cost(rules, moves) for cell, moves in plans.items()}
    labels: Art = []
    for cell, money in costs.items():
        x, y = cell_pos(cell)
        labels += placed(_price(money, sorts[cell], lang), x, y + _BELOW)
    keys = [
        LegendKey(placed(_price(20, sort, lang), scale=1.15), say(f"layer.reach.{sort}", lang))
        for sort in _PRICES
        if sort in sorts.values()
    ]
    tips = {cell: _told(rules, cell, moves).render(lang) for cell, moves in plans.items()}
    low, high, home = min(costs.values()), max(costs.values()), position.board.home
    key = "layer.reach.summary" if low < high else "layer.reach.one_price"
    parts = [Text(key, who=who, count=len(plans), low=low, high=high)]
    parts += [Text("layer.reach.home", money=costs[home])] if home in plans else []
    return Layer(Text.join(parts).render(lang), labels=labels, keys=keys, tips=tips)


def plan_layer(source: Source, moves: Iterable[Move | str], *, lang: str = "en") -> Layer:
    """The way that a list of moves from ``reach`` goes, with the push or swap that opens it."""
    check_lang(lang)
    position, plan = position_of(source), [as_move(move) for move in moves]
    who, rules = position.to_move, position.rules
    painters: list[Painter] = []
    for move in plan:
        for draft in try_move(source, position, move)[:1]:
            # A tile drawn or lost on the way is chance's business, and not part of the plan.
            seen = [as_seen(r, rules, who) for r in draft.records if r[0] not in ("drew", "lost")]
            painters.append(partial(paint_events, board=rules.board, events=seen))
            position = draft.position
    if not plan:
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
    return tag(say("layer.reach.price", lang, money=money).replace(" ", ""), *_PRICES[sort])


def _told(rules: Rules, cell: str, moves: Sequence[Move]) -> Text:
    steps = [_step(rules, move) for move in moves]
    told = steps[0]
    for step in steps[1:]:
        told = Text("layer.plan.then", first=told, second=step)
    return Text("layer.plan.told", cell=cell, money=cost(rules, moves), moves=told)


def _step(rules: Rules, move: Move) -> Text:
    tiles = [name_tile(rules.deck[tile]) for tile in move.tiles]
    if move.kind in rules.referee.house_kinds or f"layer.plan.{move.kind}" not in catalogue():
        told = Text("layer.plan.other", kind=move.kind, words=move.words)
        return Text("layer.plan.with", move=told, tiles=tiles) if tiles else told
    first, last = move.words[0], move.words[-1]
    return Text(f"layer.plan.{move.kind}", first=first, last=last, tiles=tiles)
