"""The chance of being mugged before one's next turn."""

from math import exp, fsum
from typing import NamedTuple

from pensionati.bots.beliefs.hidden_tiles import HiddenTiles
from pensionati.engine.lookahead.probes import placed, turn_with, with_getaway_cars
from pensionati.engine.lookahead.turns import legal_with
from pensionati.engine.memo import Memo
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import Tile

_HOARDING = 1.2
"""Players hold on to mug tiles and canes, so hands have more than their share of them."""
_AS_IT_STANDS = 0.95
_AFTER_A_PUSH = 0.8
"""A threat that needs a push first may not be thought worth two tiles."""
_AFTER_A_STEP = 0.5
_PUSHES = 1.2
"""The pushes in an average turn."""


class Mugger(NamedTuple):
    colour: str
    armed: float
    """The chance that they hold a mug tile."""
    step: str | None
    """A square that they must first step to."""
    before: int
    """How many other rivals play before them."""


def holds(hidden: HiddenTiles, colour: str, wanted: frozenset[int]) -> float:
    """The chance that a rival holds one of some tiles."""
    view, hand = hidden.view, hidden.hands[colour]
    known = [tile.id for tile in hand if isinstance(tile, Tile)]
    if not wanted.isdisjoint(known):
        return 1.0
    left = len(wanted) - len(wanted.intersection(view.stand_in.hands[view.colour]))
    share = min(1.0, _HOARDING * left / max(1, len(view.rules.deck) - len(view.hand)))
    return 1 - (1 - share) ** (len(hand) - len(known))


class Danger:
    """The rivals who could mug one player, and where."""

    def __init__(self, hidden: HiddenTiles) -> None:
        view, estimates = hidden.view, hidden.estimates
        self.me, self.estimates = view.colour, estimates
        self.muggers: list[Mugger] = []
        self._known: dict[tuple[object, ...], float] = {}
        start, town = view.stand_in, estimates.referee.town
        order = [c for c in dict.fromkeys((*start.turns_left(), *view.players)) if c != self.me]
        for before, rival in enumerate(order):
            armed = holds(hidden, rival, estimates.mugs)
            if not armed or start.at_home(rival) or rival in hidden.allies:
                continue
            steps = town.steps[view.pawns[rival]]
            if self._could_mug(start, rival):
                self.muggers.append(Mugger(rival, armed, None, before))
            elif (
                estimates.travel.room > 1
                and steps
                and self._could_mug(placed(start, rival, steps[0][0]), rival)
            ):
                self.muggers.append(Mugger(rival, armed * _AFTER_A_STEP, steps[0][0], before))
        self.armed = fsum([mugger.armed for mugger in self.muggers])
        """How many rivals can be expected to mug if the traffic lets them."""

    def _could_mug(self, position: Position, rival: str) -> bool:
        """Whether the rules would let a rival mug this player, in the worst place and traffic."""
        if position.referee.governs_mugging:
            return self._ask(position, rival)
        known = self.estimates.muggable
        case = rival, position.hand_limit(self.me), bool(position.hands[self.me])
        if case not in known:
            known[case] = self._ask(position, rival)
        return known[case]

    def _ask(self, position: Position, rival: str) -> bool:
        mug, tile = position.referee.kinds["mug"], min(self.estimates.mugs)
        exposed = placed(position, self.me, self.estimates.most_exposed)
        probe = turn_with(with_getaway_cars(exposed, rival, position.street), rival, tile)
        return any(self.me in move.words for move in legal_with(probe, mug, tile))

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
        if not self.estimates.exposure[square]:
            return 0.0
        estimates = self.estimates
        key: tuple[object, ...]
        if position.referee.alters_play:
            key = (square, *position.street.values())
        else:
            # Most pushes change nothing that bears on a mugging here.
            near = map(position.street.__getitem__, estimates.bearing_on[square])
            key = (square, *map(estimates.front_numbers.__getitem__, near))
        if key not in self._known:
            self._known[key] = self._chance(position, square)
        return self._known[key]

    def threats(self, position: Position) -> list[str]:
        """The rivals whom the traffic, as it stands, lets mug this player."""
        square, may_mug = position.pawns[self.me], position.referee.may_mug
        return [
            r
            for r, _, step, _ in self.muggers
            if not step and may_mug(position, r, self.me, square)
        ]

    def _chance(self, position: Position, square: str) -> float:
        referee, me, pushes = position.referee, self.me, self.estimates.pushes_by[square]
        may_mug, faced = referee.may_mug, {*referee.town.faces[square]}
        street = position.street
        pushed: Memo[int, Position] = Memo(lambda at: pushes[at].on(position))
        beside = [{street[push.source_of.get(cell, cell)] for cell in faced} for push in pushes]
        ends = [at for at, push in enumerate(pushes) if not faced.isdisjoint(push.entries)]

        def after_a_push(rival: str) -> bool:
            own = referee.coloured[rival]
            for at, cars in enumerate(beside):
                # Unless a house rule allows more, it takes a car of the rival's.
                worth_asking = referee.allows_mug or not own.isdisjoint(cars)
                if worth_asking and may_mug(pushed[at], rival, me, square):
                    return True
            return False

        # The players before a rival move the traffic too, for better or worse.
        calm = exp(-_PUSHES * len(pushes) / max(1, len(self.estimates.travel.lanes)))
        by_luck = min(1.0, self.estimates.exposure[square] * (2 if pushes else 1))
        unharmed = 1.0
        for rival, armed, step, before in self.muggers:
            if may_mug(placed(position, rival, step) if step else position, rival, me, square):
                chance = _AS_IT_STANDS
            elif step:
                chance = 0.0
            elif after_a_push(rival):
                chance = _AFTER_A_PUSH
            elif ends and any(
                may_mug(with_getaway_cars(pushed[at], rival, pushes[at].entries), rival, me, square)
                for at in ends
            ):
                chance = _AFTER_A_PUSH * self.estimates.holds_own_colour
            else:
                chance = 0.0
            unmoved = calm**before
            unharmed *= 1 - armed * (unmoved * chance + (1 - unmoved) * (by_luck + chance) / 2)
        return 1 - unharmed
