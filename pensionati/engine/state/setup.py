"""A fresh deal, and who may sit down to one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pensionati.engine.checks import whole_number
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.position import (
    Position,
)
from pensionati.engine.state.tiles import COLOURS
from pensionati.words import InputError, Text

if TYPE_CHECKING:
    from pensionati.engine.chance import Chance
    from pensionati.engine.rules.rules import Rules

MIN_PLAYERS, MAX_PLAYERS = 2, len(COLOURS)


def tiles_needed(rules: Rules, players: int) -> int:
    return len(rules.board.streets) + players * rules.hand_size


def _has_tiles_for(rules: Rules, players: int) -> bool:
    return tiles_needed(rules, players) <= len(rules.deck)


def fewest_players(rules: Rules) -> int:
    return min(rules.player_counts, default=MIN_PLAYERS)


def table_sizes(rules: Rules) -> list[int]:
    """The numbers of players that the house rules allow and the deck can deal to."""
    return [players for players in rules.player_counts if _has_tiles_for(rules, players)]


def check_deal(rules: Rules, players: int) -> None:
    """Raise InputError unless the deck can fill the streets and so many hands, and the rules
    agree."""
    players = whole_number(players, MIN_PLAYERS, MAX_PLAYERS, "players")
    check_players(rules, players)
    if not _has_tiles_for(rules, players):
        needed = tiles_needed(rules, players)
        raise InputError(Text("deck.too_small", hands=players, needed=needed, has=len(rules.deck)))


def check_players(rules: Rules, players: int) -> None:
    if rules.house_rules and (why := rules.referee.why_not_players(players)):
        allowed = [Text("house.players_allowed", counts=rules.player_counts)]
        raise InputError(Text.join([why, *allowed[: len(rules.player_counts)]]))


def deal(rules: Rules, players: int, chance: Chance) -> Position:
    """The streets and the hands. ``turn.set_up`` then gives the house rules their say."""
    check_deal(rules, players)
    bag = [tile.id for tile in rules.deck]

    def draw() -> int:
        tile = chance.choice(bag)
        bag.remove(tile)
        return tile

    # The first player is settled first, so that variants with the same seed share it.
    first = chance.choice(range(int(players)))
    order = COLOURS[first : int(players)] + COLOURS[:first]
    street = {cell: draw() for cell in rules.board.streets}
    hands = {colour: tuple(sorted(draw() for _ in range(rules.hand_size))) for colour in order}
    position = Position(
        rules,
        players=order,
        street=street,
        pawns=dict.fromkeys(order, rules.board.post),
        hands=hands,
        lost=dict.fromkeys(order, 0),
        loot=dict.fromkeys(order, ()),
        bag=tuple(bag),
        discard=(),
        box=(),
        round=1,
        turn=order[0],
        tiles_used=0,
        phase="act",
        to_move=order[0],
        extra={},
    )
    if rules.referee.limits:
        _deal_to_own_limits(position, chance)
    return position


def _deal_to_own_limits(position: Position, chance: Chance) -> None:
    """After the usual deal, so that variants with one seed begin as much alike as they can."""
    draft = Draft(position, chance)
    for colour in position.players:
        spare = len(position.hands[colour]) - position.hand_limit(colour)
        draft.draw(colour, -spare)
        for _ in range(spare):
            draft.lose(colour)
    position.hands, position.bag = draft.position.hands, draft.position.bag
