"""The one place where a move makes the next position: its effect, then the flow of the turn.

The flow is a chain of steps, each of which names the next. A question can stop it after any of
them. The position then keeps the name of the step to go on with, in ``resume``.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from pensionati.engine.moves.questions import ALIGHT
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.in_steps import go_on_with
from pensionati.engine.state.position import ARRIVALS, CUT_SHORT, ENDED_BY, Pending, Position
from pensionati.engine.state.read_only import read_only, unshared
from pensionati.words import HouseRuleError, Text

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.moves.kind import Move
    from pensionati.engine.rules.guard import Hook
    from pensionati.engine.rules.rules import Rules

_MOST_STEPS = 100_000
"""Rules that pass the turn on and on, with nobody to decide anything, would never return."""


def advance(before: Position, move: Move, chance: Chance) -> Draft:
    """Play a move that is known to be legal. The draft has the new position and the events."""
    draft = effect(before, move, chance)
    position, referee = draft.position, before.referee
    may_end = referee.judges_the_end or referee.town.home in position.pawns.values()
    if position.phase == "act" and not (may_end and _game_ends(draft)):
        step, position.resume = position.resume, ""
        if step := step or _go_on(draft, may_end):
            _flow(draft, step)
    elif draft.turn_over and position.to_move and not position.resume:
        position.resume = "end_turn"
    return draft


def effect(before: Position, move: Move, chance: Chance) -> Draft:
    """A legal move and the house rules' reactions, with no end of turn and so no refill.

    Looking ahead within a turn needs no more than this.
    """
    draft = Draft(before, chance)
    position, referee = draft.position, before.referee
    if referee.hands_out_drafts:
        _protect(draft)
    if before.phase == "act":
        position.tiles_used += len(move.tiles)
    else:
        position.phase, position.to_move, position.about = "act", position.turn, None
    kind = referee.kinds[move.kind]
    kind.spend(draft, move)
    if referee.prices:
        draft.charge(draft.who, referee.price(before, move))
    kind.apply(draft, move)
    for _, react in referee.after_move:
        react(draft, move)
    if draft.asked or position.pending:
        _put_question(draft)
    return draft


def set_up(dealt: Position, chance: Chance) -> Draft:
    """What the house rules make of a fresh deal, up to the first decision."""
    draft = Draft(dealt, chance)
    if dealt.referee.hands_out_drafts:
        _protect(draft)
        _call(dealt.referee.on_set_up, draft)
        _flow(draft, "start_round")
    return draft


def take_up(before: Position, rules: Rules, chance: Chance) -> Draft:
    """A position under new rules. A rule that leaves is put away, and one that joins is set up."""
    referee = rules.referee
    if before.phase == "over" or referee.missing:
        return Draft(before.under(rules), chance)
    draft = Draft(before, chance)
    _put_away(draft, {rule.name for rule in rules.house_rules})
    position = draft.position = draft.position.under(rules)
    draft.before, draft.who = before.under(rules), position.turn
    _protect(draft)
    asked = dict.fromkeys((position.phase, *(step.name for step in position.pending)))
    for name in filter(before.referee.questions.__contains__, asked):
        if name not in referee.questions:
            draft.note(Text("question.dropped", question=before.referee.questions[name].worded()))
    ready = {rule.name for rule, _ in before.referee.on_set_up}
    ready |= {rule.name for rule in before.referee.missing}
    _call([hook for hook in referee.on_set_up if hook[0].name not in ready], draft)
    if position.phase != "act" and (draft.asked or position.phase not in referee.questions):
        waiting = Pending(position.phase, position.to_move, position.about)
        position.pending = (waiting, *position.pending)
    elif not draft.asked:
        return draft
    if not _put_question(draft):
        step, position.resume = position.resume, ""
        _flow(draft, step or "go_on")
    return draft


def _put_away(draft: Draft, staying: set[str]) -> None:
    """Bag the piles and forget the memories of every house rule but those named."""
    position = draft.position
    for key, pile in list(position.piles.items()):
        for tile in pile.value if key.partition(".")[0] not in staying else ():
            draft.put(tile, "bag")
    memory = position.memory.items()
    position.memory = {key: kept for key, kept in memory if key.partition(".")[0] in staying}


def _protect(draft: Draft) -> None:
    unshared(draft.position)
    draft.before = read_only(draft.before)


def _call(hooks: Iterable[Hook], *arguments: Any) -> None:
    for _, react in hooks:
        react(*arguments)


def _put_question(draft: Draft) -> bool:
    """Work down the stack of what is pending, until somebody has a question to answer."""
    position, referee = draft.position, draft.position.referee
    for _ in range(_MOST_STEPS):
        waiting = (*draft.asked, *position.pending)
        draft.asked = ()
        position.phase, position.to_move, position.about = "act", position.turn, None
        if not waiting:
            return False
        top, position.pending = waiting[0], waiting[1:]
        if top.name in referee.questions:
            position.phase, position.to_move, position.about = top
            if referee.questions[top.name].is_due(position):
                return True
        else:
            go_on_with(draft, top)
    raise HouseRuleError(Text("house.endless"))


def _flow(draft: Draft, step: str) -> None:
    taken = 0
    while step:
        if draft.asked and _put_question(draft):
            if step == "go_on":
                step = "end_turn" if draft.turn_over else ""
            draft.position.resume = step
            return
        step = STEPS[step](draft)
        taken += 1
        if taken > _MOST_STEPS:
            raise HouseRuleError(Text("house.endless"))


def _game_ends(draft: Draft) -> bool:
    """See to arrivals and to the end of the game. True too if an arrival brings a question."""
    position = draft.position
    earlier = position.extra.get(ARRIVALS, ())
    fresh = [colour for colour in position.arrivals if colour not in earlier]
    if position.rules.final_refill:
        for colour in fresh:
            draft.refill(colour)
    asked = bool(draft.asked) and _put_question(draft)
    if not asked and _finish_if_over(draft, round_over=False):
        return True
    if fresh:
        draft.remember(ARRIVALS, [*earlier, *fresh])
    return asked


def _finish_if_over(draft: Draft, *, round_over: bool) -> bool:
    position = draft.position
    over, house_rule = position.referee.verdict(position, round_over)
    if over:
        if house_rule and not position.arrived:
            draft.remember(ENDED_BY, house_rule)
        elif position.arrived and round_over and not house_rule:
            draft.remember(CUT_SHORT, not position.referee.verdict(position, False)[0] or None)
        position.phase, position.to_move, position.resume, position.turns = "over", "", "", None
        draft.records.append(("over", None, None, (), None))
    return over


# The steps. Each returns the name of the next, or nothing once a player is to move. Where no
# question can be waiting, it saves time by calling the next itself.


def _go_on(draft: Draft, may_be_home: bool = True) -> str:
    position = draft.position
    at_home = may_be_home and position.at_home(position.turn)
    if not (at_home or draft.turn_over) and position.room():
        return ""
    return "end_turn" if position.referee.on_turn_end else _draw(draft, at_home)


def _end_turn(draft: Draft) -> str:
    draft.who = draft.position.turn
    _call(draft.position.referee.on_turn_end, draft, draft.who)
    return "draw"


def _draw(draft: Draft, may_be_home: bool = True) -> str:
    position = draft.position
    if not (may_be_home and position.at_home(position.turn)):
        draft.refill(position.turn)
    return "alight" if draft.asked else _alight(draft)


def _alight(draft: Draft) -> str:
    position = draft.position
    if not position.referee.streets.isdisjoint(position.pawns.values()):
        previous = position.players[position.players.index(position.turn) - 1]
        # When a rule orders the turns, the rider need not sit in the seat before.
        for colour in (previous,) if position.turns is None else position.players:
            if colour != position.turn and position.pawns[colour] in position.street:
                draft.ask(colour, ALIGHT)
    return "next_turn" if draft.asked else _next_turn(draft)


def _next_turn(draft: Draft) -> str:
    position, referee = draft.position, draft.position.referee
    if referee.acts_between_turns and _game_ends(draft):
        position.resume = "next_turn" if position.to_move else ""
        return ""
    if left := position.turns_left():
        return _start_turn(draft, left)
    _call(referee.on_round_end, draft)
    return "end_round" if draft.asked else _end_round(draft)


def _end_round(draft: Draft) -> str:
    if _finish_if_over(draft, round_over=True):
        return ""
    draft.position.round += 1
    return _start_round(draft)


def _start_round(draft: Draft) -> str:
    position = draft.position
    if position.turns is None and not position.referee.on_round_start:
        return _start_turn(draft, position.players)
    position.turns = position.players
    _call(position.referee.on_round_start, draft)
    return "first_turn"


def _first_turn(draft: Draft) -> str:
    position = draft.position
    left = position.turns_left()
    if left == position.players and position.referee.streets.isdisjoint(position.pawns.values()):
        position.turns = None
    return _start_turn(draft, left) if left else "next_turn"


def _start_turn(draft: Draft, left: tuple[str, ...]) -> str:
    position, referee = draft.position, draft.position.referee
    colour = position.turn = position.to_move = left[0]
    position.tiles_used = 0
    if position.turns is not None:
        position.turns = left[1:]
    # A house rule may keep the game going after an arrival. Whoever is at home sits it out.
    if position.at_home(colour):
        return "alight"
    draft.records.append(("turn", colour, None, (), position.round))
    if position.turns is not None and position.pawns[colour] in position.street:
        draft.ask(colour, ALIGHT)
    elif not referee.acts_between_turns:
        return ""
    return "start_turn"


def _react_to_start(draft: Draft) -> str:
    position = draft.position
    draft.who, draft.turn_over = position.turn, False
    _call(position.referee.on_turn_start, draft, position.turn)
    return "" if not draft.asked and _game_ends(draft) else "go_on"


STEPS: dict[str, Callable[[Draft], str]] = {
    "go_on": _go_on,
    "end_turn": _end_turn,
    "draw": _draw,
    "alight": _alight,
    "next_turn": _next_turn,
    "end_round": _end_round,
    "start_round": _start_round,
    "first_turn": _first_turn,
    "start_turn": _react_to_start,
}
"""By the names that positions and saved games have for them, which must therefore stay."""
