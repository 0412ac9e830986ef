"""The chance of being mugged before one's next turn."""

from __future__ import annotations

from random import Random

from pensionati.bots.probes import flooded, holding, placed
from pensionati.bots.survey import Survey
from pensionati.engine.draft import Draft
from pensionati.engine.position import Position
from pensionati.engine.tiles import Tile
from pensionati.engine.view import View

_HOARDING = 1.1
"""Players hold on to mug tiles and canes, so hands have more than their share of them."""
_AS_IT_STANDS = 0.7
_AFTER_A_PUSH = 0.4
"""A threat that needs a push first may be spoilt, or not be thought worth two tiles."""
_AFTER_A_STEP = 0.5
_NO_CHANCE = Random(0)


def holds(view: View, colour: str, wanted: frozenset[int]) -> float:
    """The chance that a rival holds one of some tiles."""
    hand = view.hands[colour]
    if hand and isinstance(hand[0], Tile):
        return float(any(isinstance(tile, Tile) and tile.id in wanted for tile in hand))
    left = len(wanted) - len(wanted.intersection(view.stand_in.hands[view.colour]))
    share = min(1.0, _HOARDING * left / max(1, len(view.rules.deck) - len(view.hand)))
    return 1 - (1 - share) ** len(hand)


class Danger:
    """The rivals who could mug one player, and where."""

    def __init__(self, view: View, survey: Survey) -> None:
        self.me, self.survey = view.colour, survey
        self.muggers: list[tuple[str, float, str | None]] = []
        """Each with the chance that they are armed, and a square they must first step to."""
        self._known: dict[tuple[object, ...], float] = {}
        start, town = view.stand_in, survey.referee.town
        for rival in view.players:
            armed = 0.0 if rival == self.me else holds(view, rival, survey.mugs)
            if not armed or view.pawns[rival] == town.home:
                continue
            steps = town.steps[view.pawns[rival]]
            if self._could_mug(start, rival):
                self.muggers.append((rival, armed, None))
            elif (
                survey.travel.room > 1
                and steps
                and self._could_mug(placed(start, rival, steps[0][0]), rival)
            ):
                self.muggers.append((rival, armed * _AFTER_A_STEP, steps[0][0]))
        self.armed = sum(armed for _, armed, _ in self.muggers)
        """How many rivals can be expected to mug if the traffic lets them."""

    def _could_mug(self, position: Position, rival: str) -> bool:
        """Whether the rules would let a rival mug this player, in the worst place and traffic."""
        if position.rules.house_rules:
            return self._ask(position, rival)
        known = self.survey.muggable
        case = rival, position.hand_limit(self.me), bool(position.hands[self.me])
        if case not in known:
            known[case] = self._ask(position, rival)
        return known[case]

    def _ask(self, position: Position, rival: str) -> bool:
        referee, tile = position.referee, min(self.survey.mugs)
        exposed = placed(position, self.me, self.survey.most_exposed)
        probe = holding(flooded(exposed, rival), rival, (tile,))
        probe.turn = probe.to_move = rival
        probe.phase, probe.tiles_used = "act", 0
        return any(
            self.me in move.words and not referee.why_forbidden(probe, move)
            for move in referee.kinds["mug"].moves(probe, tile)
        )

    def at(self, position: Position) -> float:
        """The chance of a mugging if the turn ends in this position."""
        square, town = position.pawns[self.me], position.referee.town
        if not self.muggers:
            return 0.0
        if square in position.street:
            # A rider is safe for one rival's turn, and then has a choice of squares.
            rivals = len(position.players) - 1
            exits = (self.at(placed(position, self.me, exit)) for exit in town.exits[square])
            return min(exits) * (rivals - 1) / rivals
        if not self.survey.exposure[square]:
            return 0.0
        key = (square, *position.street.values())
        if key not in self._known:
            self._known[key] = self._chance(position, square)
        return self._known[key]

    def threats(self, position: Position) -> list[str]:
        """The rivals whom the traffic, as it stands, lets mug this player."""
        square, may_mug = position.pawns[self.me], position.referee.may_mug
        return [
            r for r, _, step in self.muggers if not step and may_mug(position, r, self.me, square)
        ]

    def _chance(self, position: Position, square: str) -> float:
        may_mug, me = position.referee.may_mug, self.me
        pushed = [_pushed(position, lane) for lane in self.survey.lanes_by[square]]
        unharmed = 1.0
        for rival, armed, step in self.muggers:
            if may_mug(placed(position, rival, step) if step else position, rival, me, square):
                unharmed *= 1 - armed * _AS_IT_STANDS
            elif not step and any(may_mug(after, rival, me, square) for after in pushed):
                unharmed *= 1 - armed * _AFTER_A_PUSH
            else:
                # Other players move the traffic too before this rival's turn comes.
                unharmed *= 1 - armed * self.survey.exposure[square] * 0.4
        return 1 - unharmed


def _pushed(position: Position, lane: tuple[str, ...]) -> Position:
    """The lane moved on by one. The last tile stands in for the unknown one that enters."""
    draft = Draft(position, _NO_CHANCE)
    draft.shift(lane)
    return draft.position
