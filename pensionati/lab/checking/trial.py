"""The check's games, and who looks at what in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from pensionati.bots import BOTS
from pensionati.engine.chance import Seeded
from pensionati.engine.game import Game
from pensionati.engine.moves.kind import Move
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import count
from pensionati.engine.state.setup import deal
from pensionati.lab.checking import probing
from pensionati.lab.checking.effects import EffectCounter
from pensionati.lab.checking.explorer import Explorer
from pensionati.lab.checking.faults import FaultLog, Scene
from pensionati.lab.checking.leaks import LeakFinder, can_be_played_under
from pensionati.lab.checking.sticking import LONG_TURN, StickWatch, look_for_free_move
from pensionati.words import HouseRuleError

LAST_ROUND = 40
"""A game that the rules would let go on for longer is counted as it stands."""
_EXPLORED_ROUNDS = (6, 2, 12)
"""In turn, for how many rounds a game is explored before its players hurry home."""
_MORE_ROUNDS = 10
_BOTS = ("racer", "racer", "planner")
_BOT_EVERY = 40
"""The shipped bots, which are slower, take one decision in so many."""
_LOOKS = {True: 20, False: 4}
"""For each kind of move, how many of the first decisions are all looked at closely, if the rule
had a say in them and if not. Ever fewer of the later ones are."""
_TRIED_AGAIN = 5
"""So many of the first moves of a new kind are tried over and over."""


class RuleTrial:
    """Plays games, and writes what it finds in the log."""

    def __init__(
        self, rules: Rules, checked: Sequence[HouseRule], log: FaultLog, seed: int, repeats: bool
    ) -> None:
        """``repeats`` is whether a move always has the same outcome, as finding leaks needs."""
        names = {rule.name for rule in checked}
        self.rules, self._log, self._rng = rules, log, Random(seed)
        self.others = rules.replace(
            house_rules=[r for r in rules.house_rules if r.name not in names]
        )
        """The rules without those that are being checked."""
        self.effects = EffectCounter(rules, checked)
        self._leaks = LeakFinder(self.others, log, self._rng) if repeats else None
        self._explorer = Explorer(self._rng)
        self._says: Counter[str] = Counter()
        self.games = self.decisions = 0
        self.legal: set[str] = set()
        """The kinds of move that were ever legal."""
        self.taken_away: dict[str, list[Scene]] = {}
        """For each kind, the decisions at which only the checked rules kept it from being legal."""
        self.put_to_bots: list[Position] = []
        self.played_through: list[Game] = []
        """The games that neither failed nor stuck."""

    def play(self, players: int, tick: Callable[[], object], *, at_length: bool) -> None:
        seed = self._rng.randrange(10**9)
        explored = _EXPLORED_ROUNDS[self.games % len(_EXPLORED_ROUNDS)]
        explored += _MORE_ROUNDS * at_length
        self.games += 1
        tick()
        if not (game := self._set_up(players, seed)):
            return
        watch, came_by = StickWatch(self.others, self._log), Scene(seed, game.entry)
        while not game.result and game.entry.position.round <= LAST_ROUND:
            tick()
            scene = Scene(seed, game.entry)
            try:
                moves = game.legal_moves()
            except Exception as error:
                self._log.add_error(error, "listing", came_by)
                return
            if watch.is_stuck(scene):
                return
            usual = self._note_kinds(scene, moves)
            watch.count_pass(scene, moves, usual)
            hurries = scene.entry.position.round > explored and watch.in_turn < LONG_TURN
            if not (move := self._move(game, moves, hurries)):
                return
            came_by = scene._replace(move=move)
            self._look(game, came_by, moves, usual)
        with self._log.catching("count", came_by):
            count(game.entry.position)
            self.played_through.append(game)

    def _set_up(self, players: int, seed: int) -> Game | None:
        chance = Seeded(seed)
        dealt = deal(self.rules, players, chance)
        scene = Scene(seed, Game.starting_at(dealt, seed, chance.count).entry)
        with self._log.catching("set_up", scene):
            game = Game(self.rules, players=players, seed=seed)
            self.effects.count_set_up(players, seed)
            probing.probe_sentences(game.entry, scene, self._log)
            if self._leaks:
                self._leaks.look_at_set_up(scene, chance.count)
            return game
        return None

    def _note_kinds(self, scene: Scene, moves: Sequence[Move]) -> Sequence[Move]:
        """Returns the moves that would be legal without the checked rules."""
        position, usual = scene.entry.position, moves
        if can_be_played_under(position, self.others):
            with suppress(HouseRuleError):  # Another rule may rely on the checked ones.
                usual = position.under(self.others).legal_moves()
        self.legal.update(move.kind for move in moves)
        for kind, move in {it.kind: it for it in usual if it.kind not in self.legal}.items():
            self.taken_away.setdefault(kind, []).append(scene._replace(move=move))
        return usual

    def _move(self, game: Game, moves: Sequence[Move], hurries: bool) -> Move | None:
        """Make a move. If one fails another is tried, so that one error does not hide the rest."""
        scene = Scene(game.seed, game.entry)
        tries = list({move.kind: move for move in moves}.values())
        self._rng.shuffle(tries)
        try:
            tries.insert(0, self._choose(game, moves, hurries))
        except Exception as error:
            self._blame(error, scene, tries)
        for move in tries:
            if self._log.endless:
                break
            with self._log.catching("move", scene._replace(move=move)):
                game.play(move)
                return move
        return None

    def _choose(self, game: Game, moves: Sequence[Move], hurries: bool) -> Move:
        position, (turn, wait) = game.entry.position, divmod(self.decisions + 1, _BOT_EVERY)
        if not wait:
            self.put_to_bots.append(position)
            return BOTS[_BOTS[turn % len(_BOTS)]](game.view(), self._rng)
        return self._explorer.choose(position, moves, hurries)

    def _blame(self, error: Exception, scene: Scene, moves: Sequence[Move]) -> None:
        """A bot that fails has often just tried a move that fails for anyone."""
        position = scene.entry.position
        for move in moves:
            with self._log.catching("move", scene._replace(move=move)):
                position.after(move, Seeded(scene.seed, scene.entry.draws))
        self._log.add_error(error, "bot", scene)

    def _look(self, game: Game, scene: Scene, moves: Sequence[Move], usual: Sequence[Move]) -> None:
        log, rng, position, move = self._log, self._rng, scene.entry.position, scene.move
        assert move
        self.decisions += 1
        had_a_say = False
        with log.catching("table", scene):
            had_a_say = self.effects.count_move(game.entry, game.seed, moves)
        sort = f"{move.kind} {had_a_say}"
        self._says[sort] += 1
        # A rule that judges every move makes each list of moves many times as slow.
        looks = _LOOKS[had_a_say] / (3 if position.referee.forbids_move else 1)
        if rng.random() > looks / self._says[sort]:
            return
        probing.probe_sentences(game.entry, scene, log)
        standing = scene._replace(move=None)
        refused = probing.probe_decision(standing, moves, usual, log, rng)
        probing.probe_sample(scene, log, rng)
        with log.catching("table", scene):
            if move.kind in position.referee.house_kinds and self._says[sort] <= _TRIED_AGAIN:
                look_for_free_move(scene, log, rng)
            if self._leaks:
                self._leaks.look_at_decision(standing, moves, refused)
                self._leaks.look_at_move(scene)
