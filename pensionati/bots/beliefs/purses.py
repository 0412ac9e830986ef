"""Whose money is counted together, and what to count for the tiles that are hidden."""

from math import fsum

from pensionati.bots.beliefs.hidden_tiles import HiddenTiles, Spread
from pensionati.engine.lookahead.probes import holding
from pensionati.engine.state.parts import Kept
from pensionati.engine.state.position import Position


def other_sides(position: Position, own: tuple[str, ...]) -> list[tuple[str, ...]]:
    rivals = [colour for colour in position.players if colour not in own]
    if not position.referee.sides:
        return [(rival,) for rival in rivals]
    sides = ({rival, *position.allies(rival)} for rival in rivals)
    return list(dict.fromkeys(tuple(c for c in rivals if c in side) for side in sides))


def pooled(hands: dict[str, Spread], side: tuple[str, ...], allies: tuple[str, ...]) -> Spread:
    """Another side's money, less that of this player's allies."""
    mean = fsum([hands[c].mean for c in side]) - fsum([hands[c].mean for c in allies])
    return Spread(mean, fsum([hands[c].variance for c in (*side, *allies)]))


def with_typical_tiles(hidden: HiddenTiles) -> Position:
    """Average tiles in rivals' hands and hidden piles, so that no freak hand is counted."""
    view, estimates = hidden.view, hidden.estimates
    position = view.stand_in.copy()
    for colour, hand in position.hands.items():
        if colour != estimates.me:
            position = holding(position, colour, (estimates.typical,) * len(hand))
    piles = {}
    for key, pile in view.piles.items():
        guess = estimates.typical_pick if key in hidden.chosen_piles else estimates.typical
        ids = tuple([tile.id if tile else guess for tile in pile])
        piles[key] = Kept(ids, position.piles[key].seen_by)
    position.piles = piles
    return position
