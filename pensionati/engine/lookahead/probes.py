"""Positions that never happened, made to ask the referee "what if?"."""

from pensionati.engine.state.position import Ids, Position


def placed(position: Position, colour: str, cell: str) -> Position:
    """The position with one pawn elsewhere."""
    probe = position.copy()
    probe.pawns = {**position.pawns, colour: cell}
    return probe


def holding(position: Position, colour: str, hand: Ids) -> Position:
    """The position with another hand."""
    probe = position.copy()
    probe.hands = {**position.hands, colour: hand}
    return probe


def best_traffic_for(position: Position, colour: str) -> Position:
    """The position with the best traffic that a mugger of this colour could wish for."""
    probe, referee = position.copy(), position.referee
    if cars := referee.coloured[colour] - referee.police:
        probe.street = dict.fromkeys(position.street, min(cars))
    return probe
