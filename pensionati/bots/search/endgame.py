"""Whether going home would win, found by letting the engine count many possible games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import fsum
from random import Random

from pensionati.bots.beliefs.dealer import Dealer
from pensionati.bots.search.answers import likely_answer
from pensionati.bots.search.scorer import TurnPlan
from pensionati.engine.lookahead.outcomes import Scripted
from pensionati.engine.lookahead.turns import play_on
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import count, decide

_ROUNDS_PLAYED_OUT = 2
"""A house rule may keep the game going after an arrival."""
_GUESSES = 40
_ENOUGH = 14
"""So many guesses that all come out alike settle the matter."""


class Endgame:
    """Counts plans in the same guessed games, each of which is dealt when it is first needed."""

    def __init__(self, dealer: Dealer, rng: Random) -> None:
        self.dealer, self.start, self.me = dealer, dealer.start, dealer.view.colour
        self.rng, self.seed = rng, rng.getrandbits(64)
        self._guesses: list[Position] = []
        self._counted: list[tuple[Position, dict[str, int]]] = []

    def chance(self, plan: TurnPlan) -> float:
        """The share of the guessed games in which a plan leads to a win."""
        end = self._sure_end(plan)
        wins: list[float] = []
        for won in self._counts(end) if end else self._play_outs(plan):
            wins.append(won)
            if len(wins) == _ENOUGH and min(wins) == max(wins):
                break
        return fsum(wins) / len(wins)

    def _sure_end(self, plan: TurnPlan) -> Position | None:
        """The end of the game, if the plan brings it at once with no luck and no answer."""
        start, chance = self.start, Scripted()
        position = start
        for move in plan.moves:
            if position.question or position.to_move != self.me:
                return None
            position = position.after(move, chance)
        unchanged = {**position.hands, self.me: ()} == {**start.hands, self.me: ()}
        unchanged &= (position.loot, position.piles) == (start.loot, start.piles)
        is_sure = position.phase == "over" and position.arrived and unchanged and not chance.offered
        return position if is_sure and not self.dealer.has_secrets else None

    def _counts(self, end: Position) -> Iterator[float]:
        """Only the hidden tiles differ from one guess to the next, so nothing is played again."""
        me, referee = self.me, end.referee
        adds_up = not (referee.changes_money or referee.names_winners or end.piles)
        adds_up &= not any(end.loot.values())
        held = _money_in_hands(end)
        besides = {colour: end.money(colour) - held[colour] for colour in held}
        for at in range(_GUESSES):
            if at == len(self._counted):
                guess = self.dealer.hands_only(self.rng, bag=False)
                self._counted.append((guess, _money_in_hands(guess)))
            guess, guessed = self._counted[at]
            if adds_up:
                money = {colour: besides[colour] + guessed[colour] for colour in held}
                money[me] = besides[me] + held[me]
                yield _share_of(decide(end, money)[0], end, me)
            else:
                position = end.copy()
                position.hands = {**guess.hands, me: end.hands[me]}
                position.loot, position.piles = guess.loot, guess.piles
                yield share(position, me)

    def _play_outs(self, plan: TurnPlan) -> Iterator[float]:
        rng = Random(self.seed)
        for at in range(_GUESSES):
            if at == len(self._guesses):
                self._guesses.append(self.dealer.hands_only(self.rng))
            yield share(_play_out(self._guesses[at], plan.moves, rng), self.me)


def _money_in_hands(position: Position) -> dict[str, int]:
    worth = position.referee.worth.__getitem__
    return {colour: sum(map(worth, ids)) for colour, ids in position.hands.items()}


def chance_at_the_count(guesses: Sequence[Position], moves: Sequence[Move], seed: int) -> float:
    """The share of some possible positions in which these moves lead to a win."""
    rng, me = Random(seed), guesses[0].to_move
    return fsum(share(_play_out(guess, moves, rng), me) for guess in guesses) / len(guesses)


def share(position: Position, colour: str) -> float:
    """A player's share of the win if the count were now."""
    return _share_of(count(position).winners, position, colour)


def _share_of(winners: tuple[str, ...], position: Position, colour: str) -> float:
    """A win with one's allies is a whole win."""
    if colour not in winners:
        return 0.0
    if len(winners) == 1:
        return 1.0
    return len({colour, *position.allies(colour)}.intersection(winners)) / len(winners)


def _play_out(start: Position, moves: Sequence[Move], rng: Random) -> Position:
    planned, kinds = list(moves), start.referee.kinds
    surprised = start.referee.alters_play

    def choose(position: Position) -> Move:
        nonlocal surprised
        while position.to_move == start.to_move and planned:
            if position.question and kinds[planned[0].kind].phase != position.phase:
                break
            move = planned.pop(0)
            if not surprised or move in position.referee.legal_moves(position):
                return move
        surprised = True
        return _before_the_count(position)

    return play_on(start, choose, rng, _ROUNDS_PLAYED_OUT)


def _before_the_count(position: Position) -> Move:
    """What someone does who knows that the count is coming: parry, and give up the least."""
    if position.question:
        return likely_answer(position)
    tiles, price = position.referee.tiles, position.price
    moves = position.legal_moves()
    return min(moves, key=lambda move: price(move) + sum([tiles[id].money for id in move.tiles]))
