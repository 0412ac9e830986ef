"""Playing a guessed game on quickly, with rules of thumb in place of each player's thinking."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp, fsum
from random import Random

from pensionati.bots.planning.estimates import estimates_of
from pensionati.bots.planning.travel import Travel
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.planning.win_chance import GOING
from pensionati.bots.search.answers import likely_answer
from pensionati.bots.search.endgame import share
from pensionati.engine.lookahead.turns import play_on
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.questions import ALIGHT
from pensionati.engine.moves.walk import Walk
from pensionati.engine.state.position import Position

ROUNDS = 7
"""How far ahead a game is played."""
_DEAREST = 2.5
"""The most steps that a player gives for a tile of average money."""
_MUGGING = 2.5
"""What a mugging is worth, in steps."""
_OPENING = 2.2
"""A walker whose best move gains fewer steps than this pushes a crossing open instead."""
_ARRIVES = 0.75
"""How often a rival who can get home likes their chances enough to."""
_GOOD_ODDS = 0.35
"""The chance of winning at which this player goes in."""


class Playout:
    """Nobody in it looks at a hand but their own."""

    def __init__(self, scorer: Valuation) -> None:
        self.scorer, self.me, estimates = scorer, scorer.me, scorer.estimates
        start = scorer.start
        self.referee, self.money, self.mean = start.referee, estimates.money, estimates.mean
        self.travel = {colour: estimates_of(start, colour).travel for colour in start.players}
        idle = self.referee.standing - {"mug"}
        self.uses = {
            id: [(kind, tiles) for kind, tiles in uses if kind.name not in idle]
            for id, uses in scorer.travel.uses.items()
        }
        # Rivals are taken to set money against time as this player does, if they are thrifty.
        self.scale = estimates.scale
        price = min(scorer.per_unit / max(scorer.step, 1e-9), _DEAREST / self.scale)
        self.price = {rival: price * habit.thrift for rival, habit in scorer.hidden.habits.items()}
        self.price[self.me] = price

    def result(self, start: Position, plan: Sequence[Move], going: bool, seed: int) -> float:
        """This player's share of the win after a plan. The seed fixes everyone's luck."""
        habits, me, referee = self.scorer.hidden.habits, self.me, self.referee
        rng, chance = Random(seed), Random(seed + 1)
        keen = {rival: rng.random() < habit.keenness for rival, habit in habits.items()}
        keen[me] = going
        turn, planned = (start.round, start.turn, start.phase), [*plan, END]

        def choose(position: Position) -> Move:
            if planned and (position.round, position.turn, position.phase) == turn:
                move = planned.pop(0)
                if move in referee.legal_moves(position):
                    return move
            return self._move(position, keen[position.to_move], rng)

        end = play_on(start, choose, chance, ROUNDS)
        return share(end, me) if end.phase == "over" else self._unfinished_share(end)

    def _unfinished_share(self, position: Position) -> float:
        """In a game that is not over, the richer are the likelier to win."""
        money = {colour: self.referee.money(position, colour) for colour in position.players}
        most = max(money.values())
        weights = {colour: exp((sum_ - most) / self.scale) for colour, sum_ in money.items()}
        return weights[self.me] / fsum(weights.values())

    def _move(self, position: Position, going: bool, rng: Random) -> Move:
        referee = self.referee
        if position.phase == "act":
            # Asking the house rules about the one move chosen is quicker than about them all.
            move = self._act(position, going, rng)
            if move and not (referee.forbids_move and referee.why_forbidden(position, move)):
                return move
            return rng.choice(referee.legal_moves(position))
        if position.question is not ALIGHT:
            return likely_answer(position)
        moves, distance = referee.legal_moves(position), self._travel(position).distance
        return min(moves, key=lambda move: distance.get(move.words[-1], 0) if move.words else 0)

    def _travel(self, position: Position) -> Travel:
        travel, referee = self.travel[position.to_move], self.referee
        return travel.heading(position) if referee.goals or referee.homes else travel

    def _act(self, position: Position, going: bool, rng: Random) -> Move | None:
        who, money, room = position.to_move, self.money, position.room()
        hand = sorted(position.hands[who], key=money.__getitem__)
        if not hand or not room:
            return None
        travel = self._travel(position)
        distance, price = travel.distance, self.price[who]
        here, home, luck = distance[position.pawns[who]], travel.home, rng.random()
        best, most, walker = None, 0.0, False
        for tile in hand:
            cost = price * max(0.0, money[tile] - self.mean)
            for kind, tiles in self.uses[tile]:
                if tiles > room or not (going or kind.name == "mug"):
                    continue
                walker = walker or isinstance(kind, Walk)
                for move in kind.moves(position, tile):
                    to = move.words[-1] if move.words else ""
                    if kind.name == "mug":
                        gain = _MUGGING + 1 / (1 + distance[position.pawns.get(to, home)])
                    elif to == home:
                        gain = 100 - money[tile] / self.scale
                        gain *= self._arrives(position, move, luck)
                    else:
                        gain = here - distance.get(to, here)
                    if gain - cost > most:
                        best, most = move, gain - cost
        if walker and most < _OPENING and (push := self._opening_push(position, hand[0])):
            return push
        if best:
            return best
        if position.tiles_used and money[hand[0]] > self.mean:
            return END
        pushes = list(self.referee.kinds["push"].moves(position, hand[0]))
        return pushes[int(luck * len(pushes))] if pushes else None

    def _arrives(self, position: Position, move: Move, luck: float) -> bool:
        if position.to_move != self.me:
            return luck < _ARRIVES
        win_chance, hand = self.scorer.win_chance, position.hands[self.me]
        money: float = sum([self.money[tile] for tile in hand if tile not in move.tiles])
        money += len(move.tiles) * self.scorer.estimates.last_draw * round(self.mean)
        money += win_chance.extra(self.me, win_chance.home)
        return win_chance.richest(money, GOING) > _GOOD_ODDS

    def _opening_push(self, position: Position, tile: int) -> Move | None:
        """A push that opens a crossing ahead, if none is open."""
        who, referee = position.to_move, self.referee
        ahead = self._travel(position).ahead[position.pawns[who]]
        if not ahead or referee.open_among(position, who, ahead):
            return None
        lanes, street, passable = referee.town.lanes, position.street, referee.passable[who]
        for move in referee.kinds["push"].moves(position, tile):
            lane = lanes.get(move.words, ())
            for cell in ahead:
                if cell in lane:
                    at = lane.index(cell)
                    if (street[lane[at - 1]] if at else tile) in passable:
                        return move
        return None
