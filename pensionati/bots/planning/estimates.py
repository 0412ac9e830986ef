"""What a player learns about a set of rules after a few games, found by asking the referee."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from random import Random
from statistics import fmean

from pensionati.bots.planning.prizes import Prizes
from pensionati.bots.planning.travel import Travel
from pensionati.bots.search.answers import answered, likely_answer
from pensionati.engine.lookahead.outcomes import Scripted, one_outcome
from pensionati.engine.lookahead.probes import holding, placed, with_getaway_cars
from pensionati.engine.lookahead.turns import tiles_for
from pensionati.engine.memo import Memo
from pensionati.engine.moves.end import END
from pensionati.engine.moves.mug import YIELD
from pensionati.engine.moves.questions import DEFEND
from pensionati.engine.moves.turn import advance, set_up
from pensionati.engine.rules.referee import Referee
from pensionati.engine.state.from_dict import read_position
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import count
from pensionati.engine.state.tiles import Front

_DEALS = 24
_FIRST_QUESTIONS = 30


class Estimates:
    """Tables and averages for one colour under one set of rules. They depend on nothing else."""

    def __init__(self, referee: Referee, players: tuple[str, ...], me: str) -> None:
        self.referee, self.players, self.me = referee, players, me
        tiles, town = referee.tiles, referee.town
        rng = Random(0)
        # A house rule may depend on the round, so each deal has its own.
        deals = [self._deal(rng, 1 + at % referee.rules.max_rounds) for at in range(_DEALS)]
        others = [colour for colour in players if colour != me]
        self.rival = min(others, key=deals[0].allies(me).__contains__)
        self.travel = Travel(deals, me, rng)
        """The tables for the way home. ``heading`` gives those for a player's present goal."""

        self.money = self._money(deals[0])
        """What each tile adds at the count."""
        self.arrival_pays = placed(deals[0], me, self.travel.home).money(me) - deals[0].money(me)
        self.levels = sorted(Counter(self.money.values()).items(), reverse=True)
        """Each sum of money with how many tiles have it, the richest first."""
        self.mean = fmean(self.money.values())
        sums = sorted({0, *self.money.values()})
        self.money_step = min((b - a for a, b in pairwise(sums)), default=1)
        """The smallest amount by which two hands are likely to differ."""
        self.scale = max(abs(self.mean), self.money_step)
        """The money on an average tile, but never zero: the unit for comparing sums."""
        self.typical = min(tiles, key=lambda id: abs(self.money[id] - self.mean))
        richest = sorted(self.money.values())[-max(1, len(tiles) // referee.rules.hand_size) :]
        self.typical_pick = min(tiles, key=lambda id: abs(self.money[id] - fmean(richest)))
        """A tile like the best of a hand."""
        self.by_front: dict[Front, float] = {
            front: fmean(self.money[id] for id, its in referee.fronts.items() if its == front)
            for front in dict.fromkeys(referee.fronts.values())
        }
        numbers = {front: at for at, front in enumerate(self.by_front)}
        self.front_numbers = {id: numbers[front] for id, front in referee.fronts.items()}

        self.cheap_stride = {
            id: stride * (0.2 if self.money[id] > 1.3 * self.mean else 1.0)
            for id, stride in self.travel.stride.items()
        }
        """Strides, for a player who will hardly spend a rich tile however far it could go."""
        cheap = fmean(self.cheap_stride.values())
        self.thrifty_pace = max(0.3, cheap / max(self.travel.mean_stride, 1e-9))
        """Such a player's pace, as a share of a racer's."""

        self.mugs = frozenset(tiles_for(referee, referee.kinds["mug"]))
        defences = [kind for kind in referee.kinds.values() if kind.phase == DEFEND.name]
        self.canes = frozenset(id for kind in defences for id in tiles_for(referee, kind))
        self.useful_fronts = referee.passable[me] | {
            id for id, tile in tiles.items() if tile.vehicle in referee.kinds
        }
        """The tiles that are worth pushing in for their own sake."""
        self.exposure = self._exposure(deals)
        """How often the traffic lets one rival mug on each square."""
        self.mean_exposure = fmean(self.exposure[square] for square in town.sidewalks)
        self.most_exposed = max(town.sidewalks, key=self.exposure.__getitem__)
        pushes = list(self.travel.push_effects.values()) if self.travel.room > 1 else []
        self.pushes_by = {
            square: [push for push in pushes if set(faced) & set(push.cells)]
            for square, faced in town.faces.items()
        }
        """The pushes beside each square that leave a rival room for a mugging."""
        self.bearing_on = Memo(self._bearing_on)
        """With no house rule, the street cells that decide a mugging on each square."""
        own = len(referee.coloured[self.rival] - referee.police) / len(tiles)
        self.holds_own_colour = 1 - (1 - own) ** (deals[0].hand_limit(self.rival) / 2)
        """The chance that a rival has a car of their own colour to spare."""
        self.muggable: dict[tuple[str, int, bool], bool] = {}
        """The referee's answers to Danger, which hold unless a house rule has a say."""
        self.mugger_keeps = self._mugger_keeps(deals[0])
        """Whether what is stolen counts as the mugger's money."""
        self.prizes = Prizes(self.travel)
        self.last_draw = self._draws_on_arriving(deals[0])
        """Whether a player who gets home draws before the count."""
        self.ties_go_to_arriver = self._poor_arriver_wins_ties(deals[0])

    def _deal(self, rng: Random, round: int) -> Position:
        """Random traffic and empty hands, with the rivals out of doors."""
        rules, players = self.referee.rules, self.players
        ids, town = list(self.referee.tiles), self.referee.town
        rng.shuffle(ids)
        spare = ids[len(town.streets) :]
        plain = {
            "players": players,
            "street": dict(zip(town.streets, ids, strict=False)),
            "pawns": dict.fromkeys(players, town.post),
            "hands": {
                c: spare[at :: len(players)][: rules.hand_size] for at, c in enumerate(players)
            },
        }
        deal = _set_up(read_position(plain, rules), Random(round))
        deal.bag = tuple(sorted(deal.bag + sum(deal.hands.values(), ())))
        deal.hands = dict.fromkeys(players, ())
        deal.pawns = dict.fromkeys(players, town.steps[town.post][0][0]) | {self.me: town.post}
        deal.phase, deal.turn, deal.to_move, deal.round = "act", self.me, self.me, round
        deal.about, deal.pending, deal.resume, deal.turns = None, (), "", None
        return deal

    def _money(self, deal: Position) -> dict[int, int]:
        referee, me = self.referee, self.me
        at_home = placed(deal, me, self.travel.home)
        nothing = referee.money(at_home, me)
        return {
            id: referee.money(holding(at_home, me, (id,)), me) - nothing for id in referee.tiles
        }

    def _exposure(self, deals: list[Position]) -> dict[str, float]:
        referee, rival, me = self.referee, self.rival, self.me
        # One street full of the rival's colour tells a safe square from a merely lucky one.
        streets = [*deals, with_getaway_cars(deals[-1], rival, referee.town.streets)]
        found = {
            cell: sum(referee.may_mug(deal, rival, me, cell) for deal in streets) / len(streets)
            for cell in self.travel.distance
        }
        # So few deals are noisy, so squares that face as many street cells are pooled.
        sort = {cell: (len(referee.town.faces[cell]), bool(found[cell])) for cell in found}
        pooled = {
            key: fmean(found[cell] for cell in found if sort[cell] == key)
            for key in dict.fromkeys(sort.values())
        }
        return {cell: pooled[sort[cell]] for cell in found}

    def _bearing_on(self, square: str) -> tuple[str, ...]:
        """Those that it faces or that police could watch it from, as they stand or after a push."""
        around = self.referee.around
        near = [it for cell in self.referee.town.faces[square] for it in (cell, *around[cell])]
        sources = (
            push.source_of.get(cell, cell) for push in self.pushes_by[square] for cell in near
        )
        return tuple(dict.fromkeys((*near, *sources)))

    def _mugger_keeps(self, deal: Position) -> bool:
        position = holding(deal, self.rival, (self.typical,))
        position.phase, position.to_move = DEFEND.name, self.rival
        return answered(one_outcome(position, YIELD)).money(self.me) > position.money(self.me)

    def _draws_on_arriving(self, deal: Position) -> bool:
        there = advance(placed(deal, self.me, self.travel.home), END, Scripted()).position
        return bool(answered(there).hands[self.me])

    def _poor_arriver_wins_ties(self, deal: Position) -> bool:
        richest = max(self.money, key=self.money.__getitem__)
        position = placed(deal, self.me, self.travel.home)
        # Enough to outweigh whatever the rules give for arriving.
        lead = self.referee.money(position, self.me) // max(1, self.money[richest]) + 20
        side = (self.me, *position.allies(self.me))
        position.hands = {c: () if c in side else (richest,) * lead for c in self.players}
        return self.me in count(position).winners


def _set_up(dealt: Position, rng: Random) -> Position:
    """A house rule may count on what it does before the first turn."""
    position = set_up(dealt, rng).position
    for _ in range(_FIRST_QUESTIONS):
        if position.question:
            position = position.after(likely_answer(position), rng)
    return position


def estimates_of(position: Position, colour: str) -> Estimates:
    return _estimates(position.referee, tuple(sorted(position.players)), colour)


_estimates = lru_cache(maxsize=96)(Estimates)
