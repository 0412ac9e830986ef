"""Why a plan is good, in a player's words. Each thing said is first checked with the referee."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from pensionati.bots.planning.travel import TRAFFIC
from pensionati.bots.planning.valuation import Valuation
from pensionati.bots.search.endgame import ends_game
from pensionati.bots.search.judge import TurnPlan
from pensionati.engine.moves.turn import effect
from pensionati.engine.state.position import Position
from pensionati.engine.state.tiles import name_tile
from pensionati.words import Text

_SENTENCES = 3
_ODDS = ((0.85, "sure"), (0.6, "likely"), (0.35, "even"), (1e-9, "long_shot"), (0.0, "lost"))


def reason(judge: Valuation, plan: TurnPlan) -> Text:
    """What the turn that a plan's first move begins will do, the weightiest first."""
    return Text.join(list(_Reasons(judge, plan))[:_SENTENCES])


class _Reasons:
    def __init__(self, judge: Valuation, plan: TurnPlan) -> None:
        self.judge, self.plan, self.me = judge, plan, judge.me
        self.start, self.after, self.move = judge.start, plan.after, plan.moves[0]
        self.first = effect(self.start, self.move, Random(0)).position
        """The position after the first move alone."""
        self.cell, self.home = plan.after.pawns[judge.me], judge.win_chance.home
        self.stays = self.cell == self.start.pawns[self.me]
        self.at_once = self.first.pawns[self.me] == self.cell
        self.gained = self._steps(self.start) - self._steps(self.after)

    def __iter__(self) -> Iterator[Text]:
        if self.start.phase == "defend":
            yield self._answer()
            return
        said = [*self._enabling(), *self._mugging()]
        if ends_game(self.after, self.me):
            yield from (*said, self._count())
            return
        said += [*self._progress(), *self._traffic()]
        if self.gained <= 0 and not self.plan.victims:
            said += self._hand()
        yield from said or [Text("hint.harmless")]
        if self.stays and self.start.phase == "act":
            yield from self._waiting()

    def _answer(self) -> Text:
        if self.after.lost[self.me] == self.start.lost[self.me]:
            return Text("hint.parry")
        forced = len(self.judge.view.legal_moves()) == 1
        return Text("hint.must_yield" if forced else "hint.yield")

    def _enabling(self) -> Iterator[Text]:
        """That the first move makes the second possible."""
        moves, legal = self.plan.moves, self.judge.view.legal_moves()
        if len(moves) < 2 or moves[1].kind in TRAFFIC or moves[1] in legal:
            return
        if moves[1].kind == "mug":
            yield Text("hint.sets_up_mugging")
        elif self.move.kind in TRAFFIC and moves[1].kind in ("taxi", "bus"):
            yield Text("hint.fetches", vehicle=moves[1].kind)
        elif self.move.kind in TRAFFIC:
            yield Text("hint.opens")

    def _mugging(self) -> Iterator[Text]:
        if victims := list(dict.fromkeys(self.plan.victims)):
            now = self.move.kind == "mug" and len(victims) == 1
            yield Text("hint.mugs" if now else "hint.then_mug", victims=victims)

    def _count(self) -> Text:
        chance, start = self.judge.count(self.plan), self.start
        odds = Text(f"hint.odds.{next(name for least, name in _ODDS if chance >= least)}")
        more = start.rules.final_refill or (self.plan.victims and self.judge.estimates.mugger_keeps)
        money = start.referee.money(self.after, self.me)
        sum_ = Text("hint.at_least" if more else "hint.exactly", money=money)
        key = "ends" if self.cell != self.home else "home" if self.at_once else "then_home"
        return Text(f"hint.{key}", sum=sum_, odds=odds)

    def _progress(self) -> Iterator[Text]:
        if not self.stays:
            key = f"{'nearer' if self.gained > 0 else 'to'}.{'now' if self.at_once else 'then'}"
            yield Text(f"hint.{key}", cell=self.cell, steps=self.gained)

    def _steps(self, position: Position) -> int:
        """Stepping off a bus is free, so a rider is as near as its best exit."""
        return position.steps_home(self.me) - (position.pawns[self.me] in position.street)

    def _traffic(self) -> Iterator[Text]:
        """What the street holds when the turn is over, and the later move that sees to it."""
        good = [*self._safety(self.after), *self._next_turn(self.after)]
        later = [move for move in self.plan.moves[1:] if move.kind in TRAFFIC]
        anyway = {*map(str, self._safety(self.first)), *map(str, self._next_turn(self.first))}
        yield from (text for text in good if not later or str(text) in anyway)
        if later and (rest := [text for text in good if str(text) not in anyway]):
            yield Text.join([Text("hint.then", moves=[*map(str, later)]), *rest])
        if rivals := self.judge.danger.threats(self.after):
            armed = not self.judge.estimates.canes.isdisjoint(self.after.hands[self.me])
            yield Text("hint.exposed_with_cane" if armed else "hint.exposed", rivals=rivals)

    def _safety(self, position: Position) -> Iterator[Text]:
        danger, exposure = self.judge.danger, self.judge.estimates.exposure
        if danger.threats(position):
            return
        if rivals := danger.threats(self.start):
            yield Text("hint.escapes", rivals=rivals)
        elif danger.muggers and not self.stays and not exposure[self.cell]:
            yield Text("hint.aboard" if self.cell in position.street else "hint.safe")
        elif danger.at(position) < danger.at(self.start) / 2:
            yield Text("hint.safer")

    def _next_turn(self, position: Position) -> Iterator[Text]:
        travel, open_among = self.judge.travel, self.start.referee.open_among
        if self.judge.waiting:
            return
        ahead = travel.ahead[self.cell]
        opened = open_among(position, self.me, ahead)
        if travel.ride_ready(position):
            yield Text("hint.ride_ready")
        elif opened and not open_among(self.start, self.me, ahead):
            yield Text("hint.open_ahead", cell=opened[0])

    def _hand(self) -> Iterator[Text]:
        tiles, kept = self.start.referee.tiles, self.after.hands[self.me]
        given = [tiles[id] for move in self.plan.moves for id in move.tiles]
        if self.move.kind == "end" and kept:
            yield Text("hint.keeps")
        elif given and len(kept) < self.judge.win_chance.limit:
            poorest = all(tile.money <= tiles[id].money for tile in given for id in kept)
            key = "hint.trades_poorest" if poorest and kept else "hint.trades"
            yield Text(key, tiles=[name_tile(tile) for tile in given])

    def _waiting(self) -> Iterator[Text]:
        judge = self.judge
        ways = [move for move in judge.view.legal_moves() if move.words[-1:] == (self.home,)]
        plans = [TurnPlan((move,), effect(self.start, move, Random(0)).position) for move in ways]
        if plans and max(map(judge.count, plans)) < 0.5:
            yield Text("hint.not_yet")
        elif judge.waiting and not plans and not judge.win_chance.last_turn:
            yield Text("hint.waits")
