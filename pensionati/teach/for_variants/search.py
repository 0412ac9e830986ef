"""Looking for the position and the goal that show a topic best. The solver proves each one.

In each scene a random go is played. If it shows the topic, what it achieved becomes a goal. The
clearest lesson is one that cannot be done without the rule; next comes one in which the old way
no longer works; and then one in which the same moves lead to something else. If that comes
however the turn is played, the learner is asked only to play it and watch.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from pensionati.engine.memo import Memo
from pensionati.engine.moves.end import END
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.picks import picks_of
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import fewest_players
from pensionati.engine.state.tiles import COLOURS
from pensionati.teach.for_variants.replays import OtherRules, had_they_declined
from pensionati.teach.for_variants.scenes import SceneDealer, some_move, usual_round
from pensionati.teach.for_variants.topics import LessonTopic
from pensionati.teach.goals import (
    Defend,
    Finish,
    Goal,
    Home,
    MugRival,
    Play,
    Reach,
    Safe,
    Use,
    Win,
    WinOrWait,
)
from pensionati.teach.played_go import PlayedGo
from pensionati.teach.progress import Progress
from pensionati.teach.solver import Plan, SearchTooLong, Solver
from pensionati.variants.differences import house_question
from pensionati.words import HouseRuleError, Text

MAX_SCENES = 3000
_FURTHER_SCENES = 350
"""Once there is a lesson, so many more scenes are tried for a better one."""
_MOST_PROOFS = 60
_POSITIONS = 1500
"""The solver's limit for one deal. A lesson that takes more is too long for a beginner anyway."""
_FRUITLESS = 6
"""A search that gives up costs as much as so many proofs."""
_PLANS_COMPARED = 10

_NEEDED, _BARRED, _FOLLOWS = 6.0, 5.5, 3.5
"""What a lesson scores before its moves and its blemishes are taken off."""
_GOOD_ENOUGH = 4.5
_LEANS_ON_OTHERS = 2.0
"""Taken off a lesson whose moves need another of the variant's changes as well."""
_BLEMISH = 0.3
_A_PICK = 0.05
"""Taken off for each thing to choose, where the way to the goal is not what the lesson shows."""
_DULL = {"use": 1.5, "play": 2.0, "win_or_wait": 1.0}
"""Goals that leave the learner little to find."""

Goals = tuple[Goal, ...]


class StagedTopic(NamedTuple):
    score: float
    start: Position
    goals: Goals
    plan: Plan
    moral: Text


def stage(topic: LessonTopic, *, only_red: bool = False) -> StagedTopic | None:
    """The best lesson that a bounded search finds. The same topic always gives the same one."""
    search = _Staging(topic)
    scenes = SceneDealer(topic.rules, search.rng, topic.spots, _rounds(topic), topic.learner)
    # A colour's own lesson cannot help being that colour's, at a table that seats it.
    enough = _GOOD_ENOUGH - _BLEMISH * COLOURS.index(topic.learner or COLOURS[0])
    last = MAX_SCENES
    for number, scene in enumerate(scenes):
        if scene and not (only_red and scene.to_move != COLOURS[0]):
            try:
                search.look_at(scene)
            except SearchTooLong:
                search.proofs += _FRUITLESS
            except HouseRuleError:
                pass  # No game need ever come to such a position.
        if search.best:
            last = min(last, number + _FURTHER_SCENES)
        if number >= last or search.score >= enough or search.proofs >= _MOST_PROOFS:
            break
    return search.best


def _rounds(topic: LessonTopic) -> list[int]:
    """The rounds other than the usual one in which a topic might first show."""
    if not topic.without:
        return []
    last, other = topic.rules.max_rounds, topic.without.max_rounds
    return [min(last, other)] if last != other else [n for n in (1, 3, 4, 5, 10, 20) if n < last]


class _Staging:
    def __init__(self, topic: LessonTopic) -> None:
        self.topic, self.rng, self.proofs = topic, Random(topic.name), 0
        self.best: StagedTopic | None = None
        rules, without = topic.rules, topic.without
        self._open: tuple[Rules, Rules | None] = rules, without
        """The rules with and without the topic, for a lesson in which money must be counted."""
        if not without or without.hands_visible == rules.hands_visible:
            self._open = _laid_open(rules), without and _laid_open(without)

    @property
    def score(self) -> float:
        return self.best.score if self.best else -100.0

    def look_at(self, scene: Position) -> None:
        without = self.topic.without
        old = scene.under(without) if without else scene
        comparable = not house_question(scene) or scene.phase in old.referee.questions
        now, before = scene.legal_moves(), old.legal_moves() if comparable and without else None
        gained, lost = (_not_in(now, before), _not_in(before, now)) if before else ([], [])
        go = self._into_extra_time(self._random_go(scene, gained))
        self._try_go(self._in_usual_round(go, without))
        if before and (lost or go.game.result or self.rng.random() < 0.3):
            self._try_old_go(self._in_usual_round(self._random_go(old, lost), scene.rules))

    def _into_extra_time(self, go: PlayedGo) -> PlayedGo:
        """The same go with one more move, if the turn would be over but for the topic."""
        own, position, old = go.progress.own, go.progress.position, self._replayed(go)
        goes_on = position.to_move == go.progress.learner and not go.progress.turn_over
        if not (goes_on and old and old.other.progress.turn_over):
            return go
        legal, began = position.legal_moves(), go.start.pawns[position.to_move]
        # The farther it goes, the less likely it is that a shorter turn could do as much.
        going = [move for move in legal if move.kind in position.referee.going]
        more = max(going, key=lambda it: position.distance(began, it.words[-1]), default=None)
        more = more or some_move(position, legal, self.rng)
        return PlayedGo.following(Solver(go.start, ()), (*own, more))

    def _in_usual_round(self, go: PlayedGo, other: Rules | None) -> PlayedGo:
        """The same go, unless it is the round that makes the rules part."""
        start = go.start.copy()
        start.round = usual_round(self.topic.rules)
        if not other or start.round == go.start.round or start.resume == "start_round":
            return go
        usual = PlayedGo.following(Solver(start, ()), go.progress.own)
        return usual if OtherRules(usual, other).parting else go

    def _random_go(self, start: Position, first: Sequence[Move]) -> PlayedGo:
        rng = self.rng
        length, ends = rng.choice((1, 1, 2, 3)), rng.random() < 0.4

        def choose(go: PlayedGo) -> Move | None:
            made, legal = len(go.progress.own), go.game.legal_moves()
            if made >= length:
                return END if ends and END in legal else None
            return some_move(go.progress.position, first if first and not made else legal, rng)

        return PlayedGo.by(Solver(start, ()), choose)

    def _without(self, start: Position) -> Rules | None:
        return self._open[1] if start.rules is self._open[0] else self.topic.without

    # A go under the variant

    def _try_go(self, go: PlayedGo) -> None:
        tries = [(go, goals) for goals in _achieved(go)]
        tries += [(won, (Win(),)) for won in self._won(go, self._open[0])]
        replayed = Memo[PlayedGo, OtherRules | None](self._replayed)
        for played, goals in tries:
            if not (old := replayed[played]):
                most = _NEEDED if self.topic.shown_by(played) else None
            elif old.parting or isinstance(goals[0], Safe | Win):
                most = _FOLLOWS if old.meets(goals) or goals[1:] else _NEEDED
            else:
                most = None
            # A count is worth the learner's trouble only if the topic decides it.
            if most and not (most == _FOLLOWS and isinstance(goals[0], Win)):
                self._try_goals(played, goals, most)

    def _won(self, go: PlayedGo, rules: Rules | None) -> Iterator[PlayedGo]:
        """The same go with the hands laid open, if it is then a sure win."""
        if rules and go.game.result and go.progress.learner in go.game.result.winners:
            opened = PlayedGo.following(Solver(go.start.under(rules), ()), go.progress.own)
            if Win().met(opened.progress):
                yield opened

    def _replayed(self, go: PlayedGo) -> OtherRules | None:
        without = self._without(go.start)
        return OtherRules(go, without) if without else None

    def _shows(self, go: PlayedGo, goals: Goals) -> Text | None:
        if not self.topic.is_about(go):
            return None
        old = self._replayed(go)
        return old.moral(goals) if old else self.topic.shown_by(go)

    def _try_goals(self, found: PlayedGo, goals: Goals, most: float) -> None:
        start = found.start
        hope = most - _costs(found, goals) - _A_PICK * _picks(found) * (most == _FOLLOWS)
        if hope <= self.score or not (moral := self._shows(found, goals)):
            return
        if found.progress.turn_over and self._follows_any_turn(start, moral):
            self._keep_as_finish(start, moral)
            return
        solver = _solver(start, goals)
        if not (plan := self._solve(solver)):
            return
        go = PlayedGo.following(solver, plan)
        score = _NEEDED - _costs(go, goals) - _LEANS_ON_OTHERS * self._leans_on_others(go)
        if score <= self.score or not (moral := self._shows(go, goals)):
            return
        if (without := self._without(start)) and (goals[1:] or not _is_needed(solver, without)):
            score -= _NEEDED - _FOLLOWS + _A_PICK * _picks(go)
        if score > self.score and (others := self._other_morals(solver, goals)) != {str(moral)}:
            # The learner may find another way, so the moral must say which one it speaks of.
            moral = Text.join([Text("novelty.example", deeds=go.told()), moral])
            score -= 2.0 if None in others else 0.6
        elif score > self.score and house_question(start):
            deeds, several = go.told(in_full=True), list(islice(solver.plans(), 1, 2))
            deeds = Text("novelty.example", deeds=deeds) if several else deeds
            moral = Text.join([deeds, *had_they_declined(go), moral])
        self._keep(StagedTopic(score, start, goals, plan, moral))

    def _follows_any_turn(self, start: Position, moral: Text) -> bool:
        """Whether a moral holds for a turn that begins with any kind of move."""
        if start.phase != "act" or not self.topic.without:
            return False
        return all(str(self._shows(go, (Finish(),))) == str(moral) for go in _whole_turns(start))

    def _keep_as_finish(self, start: Position, moral: Text) -> None:
        goals = (Finish(),)
        score = _FOLLOWS - 1 - _blemishes(start, goals)
        if score > self.score and self._solve(_solver(start, goals)):
            plainest = min(_whole_turns(start), key=_picks)
            self._keep(StagedTopic(score, start, goals, plainest.progress.own, moral))

    def _leans_on_others(self, go: PlayedGo) -> bool:
        alone = self.topic.alone
        if not alone or alone == self.topic.rules or house_question(go.start):
            return False
        return OtherRules(go, alone).other.progress.own != go.progress.own

    def _other_morals(self, solver: Solver, goals: Goals) -> set[str | None]:
        morals: set[str | None] = set()
        try:
            for plan in islice(solver.plans(), _PLANS_COMPARED):
                moral = self._shows(PlayedGo.following(solver, plan), goals)
                morals.add(str(moral) if moral else None)
        except SearchTooLong:
            morals.add("")
        return morals

    # A go under the rules without the topic

    def _try_old_go(self, old: PlayedGo) -> None:
        tries = [(old, self.topic.rules, it) for it in _achieved(old) if _is_direct(old, it)]
        wins = self._won(old, self._open[1]) if _is_direct(old, (Home(),)) else ()
        tries += [(won, self._open[0], (Win(),)) for won in wins]
        for go, rules, goals in tries:
            now = OtherRules(go, rules)
            if self.topic.is_about(go) and (why := _why_no_longer(now, goals)):
                moral = Text("novelty.no_longer", deeds=go.told(), why=why)
                for looser, wider in enumerate(self._widened(now, goals)):
                    if self._try_barred(now.other.start, wider, moral, _BARRED - looser, go):
                        break

    def _widened(self, now: OtherRules, goals: Goals) -> Iterator[Goals]:
        """A goal that an old go met, and then the same with another way to meet it."""
        goal, start = goals[0], now.other.start
        yield goals
        first = now.go.progress.own[0]
        moves = [move for move in start.legal_moves() if move.kind == first.kind and move.words]
        if isinstance(goal, Reach | MugRival) and len(now.go.progress.own) == 1:
            aims = [m.words[-1] for m in moves if m.words[-1] in goal.choices(start)]
            if aims := [aim for aim in aims if aim not in goal.words]:
                yield (type(goal)(tuple(sorted((*goal.words, self.rng.choice(aims))))),)
        elif isinstance(goal, Win) and now.other.game.result:
            yield (WinOrWait(),)

    def _try_barred(
        self, start: Position, goals: Goals, moral: Text, score: float, old: PlayedGo
    ) -> bool:
        # The longer the old way was, the less likely the learner is to have thought of it.
        score -= 0.5 * (len(old.progress.own) - 1)
        if score - 1 - _blemishes(start, goals) <= self.score:
            return False
        solver = _solver(start, goals)
        if not (plan := self._solve(solver)):
            return False
        score -= _costs(PlayedGo.following(solver, plan), goals)
        score -= 1.2 * (old.progress.own[-1].kind not in [move.kind for move in plan])
        self._keep(StagedTopic(score, start, goals, plan, moral))
        return True

    def _solve(self, solver: Solver) -> Plan | None:
        self.proofs += 1
        return None if solver.met(Progress.begin(solver.start)) else solver.solution()

    def _keep(self, staged: StagedTopic) -> None:
        if staged.score > self.score:
            self.best = staged


def _solver(start: Position, goals: Goals) -> Solver:
    """Under house rules the solver tries each plan in several deals."""
    return Solver(start, goals, limit=_POSITIONS * (4 if start.rules.house_rules else 1))


def _whole_turns(start: Position) -> Iterator[PlayedGo]:
    """For each kind of move: one such move, and then as little as will end the turn."""

    def choose(first: Move, go: PlayedGo) -> Move:
        legal = go.game.legal_moves()
        return first if not go.progress.own else END if END in legal else legal[0]

    for move in {move.kind: move for move in start.legal_moves()}.values():
        yield PlayedGo.by(Solver(start, ()), partial(choose, move))


def _picks(go: PlayedGo) -> int:
    return sum(len(picks_of(before, move)) for before, move, _ in go.own_moves)


def _laid_open(rules: Rules) -> Rules:
    return rules.replace(hands_visible="all")


def _not_in(moves: Sequence[Move], others: Sequence[Move]) -> list[Move]:
    known = set(others)
    return [move for move in moves if move not in known]


def _achieved(go: PlayedGo) -> Iterator[Goals]:
    """Each goal, other than a win, that a go meets and that was not met before it."""
    start, progress = go.start, go.progress
    if not progress.own:
        return
    first, last = progress.own[0], progress.own[-1]
    if house_question(start):
        # Where the learner may also decline, the lesson is in using a tile.
        legal = start.legal_moves()
        active = tuple(str(move) for move in legal if move.tiles)
        yield (Play(active),) if 0 < len(active) < len(legal) else (Use((first.kind,)),)
        return
    here = progress.position.pawns[progress.learner]
    goals: list[Goal] = [Home() if Home().met(progress) else Reach((here,)), Defend(), Safe()]
    goals += [MugRival(move.words[:1]) for move in progress.own if move.kind == "mug"]
    goals += [Use((first.kind,))] * (first != END)
    for goal in goals:
        if goal.met(progress) and not goal.met(Progress.begin(start)):
            yield (goal,)
            yield from [(goal, Use((END.kind,)))] * (last == END)
    if len(progress.own) == 1:
        yield (Play((str(first),)),)


def _is_direct(go: PlayedGo, goals: Goals) -> bool:
    """Whether a beginner might have played the go for the sake of the goal, and of that alone."""
    (goal, *more), own = goals, go.progress.own
    if more or isinstance(goal, Play | Use):
        return False
    if not own[1:]:
        return True
    who, end = go.progress.learner, go.progress.position
    cells = [*(before.pawns[who] for before, *_ in go.own_moves), end.pawns[who]]
    left = [end.distance(cell, cells[-1]) for cell in cells]
    return isinstance(goal, Reach | Home) and all(a > b for a, b in pairwise(left))


def _why_no_longer(now: OtherRules, goals: Goals) -> Text | None:
    """Why a go that met a goal under the old rules misses it, if the topic is the plain cause."""
    progress, (goal,) = now.other.progress, goals
    if now.meets(goals):
        return None
    if now.parting and progress.own != now.go.progress.own:
        return (
            None
            if isinstance(goal, Safe)
            else Text.join(now.parting.why)
            if now.parting.why
            else None
        )
    result = now.other.game.result
    if result and progress.learner not in result.winners:
        return result.text()
    return goal.why_not(progress).text if result or isinstance(goal, Safe) else None


def _is_needed(solver: Solver, without: Rules) -> bool:
    """Whether the goal is out of reach without the topic."""
    old = solver.start.under(without)
    if house_question(solver.start) and old.phase not in old.referee.questions:
        return len(solver.start.legal_moves()) > 1
    try:
        return Solver(old, solver.asked, limit=4 * _POSITIONS).solve() is None
    except SearchTooLong:
        return False


def _blemishes(start: Position, goals: Goals) -> float:
    """What is known against a lesson before it is solved."""
    dull = 0.0 if house_question(start) else _DULL.get(goals[0].name, 0.0)
    odd_round = start.round != usual_round(start.rules) and not start.between_turns
    odd = (odd_round, start.to_move != COLOURS[0], any(start.lost.values()))
    riding = not start.street.keys().isdisjoint(start.pawns.values())
    extra_players = len(start.players) - fewest_players(start.rules)
    return dull + _BLEMISH * (sum(odd) + riding + extra_players) + 0.6 * len(goals[1:])


def _costs(go: PlayedGo, goals: Goals) -> float:
    result, moves = go.game.result, [move for move in go.progress.own if move != END]
    is_lost = bool(result and result.winners and go.progress.learner not in result.winners)
    long_count = isinstance(goals[0], Win) and len(moves) > 1
    length = 1 + 0.6 * max(0, len(moves) - 1)
    return (
        _blemishes(go.start, goals) + length + 2 * is_lost + long_count + 0.6 * go.progress.riding
    )
