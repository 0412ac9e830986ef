"""A bot's training under way: lessons of games, then two tests."""

from __future__ import annotations

import hashlib
import math
import threading
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cache
from statistics import fmean

from pensionati import __version__
from pensionati.bots import VERSION, Bot, planner
from pensionati.bots.training.learner import Learner
from pensionati.bots.training.player import Player, starting_player
from pensionati.bots.training.self_play import Played, play
from pensionati.bots.training.weights import starting_network
from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions import fingerprint
from pensionati.lab.running.plan import StudyPlan, make_plan
from pensionati.lab.running.run import Run
from pensionati.lab.running.workers import TICK
from pensionati.lab.training import kept_bots
from pensionati.lab.training.practice import OTHER_BOT, Practice, PracticeGames
from pensionati.lab.training.trained_bot import Stage, TrainedBot, Wins

USUAL_DECISIONS = 130_000
"""The usual training is as many games as take about so many decisions, with no house rule."""
_TRIAL_GAMES = 8
_FEWEST_GAMES, _MOST_GAMES = 24, 3000
_LESSONS = 36
_SMALLEST_LESSON, _LARGEST_LESSON = 12, 600
_STAGES = 6
_KINDS_OF_GAME = 4
"""Of so many games, one is against the starting weights with nobody exploring, and one has planners
in half of the seats. In the others the bot plays every seat."""
_ERRANDS, _ERRANDS_ALONE = 0.15, 0.3
_RATE, _PASSES, _SMOOTHING = 1e-4, 5, 0.7
_REMEMBERED = 27
_PLANNER_TEST, _EARLIER_TEST = 16, 12
"""There is one game of each test for so many games of training."""
_LONGEST_TEST = 2000

_unfinished: dict[str, Training] = {}
"""The latest training, which may have been stopped. Asking for the same bot again resumes it."""


def key_for(
    rules: Rules, players: int, seed: int, games: int | None, against: Bot | None = None
) -> str:
    """What a bot is kept under. Another release of the kit trains it afresh."""
    parts = rules.fingerprint, players, seed, games, VERSION, __version__, _starting_fingerprint()
    rest = fingerprint(against) if against else None
    return hashlib.sha256(repr((*parts, rest)).encode()).hexdigest()[:24]


def training_for(
    rules: Rules, players: int, seed: int, games: int | None, against: Bot | None = None
) -> Training:
    """A training that is new, resumed, or finished already if its bot was kept.

    With ``against``, one seat learns to beat that bot in all the others, and takes no tests.
    """
    key = key_for(rules, players, seed, games, against)
    if kept := kept_bots.find(key):
        return Training(key, rules, kept, games)
    if not (training := _unfinished.get(key)):
        plan = make_plan(rules, [planner] * players, seed)
        training = Training(key, plan.rules, _untaught(plan, against), games, against)
        _unfinished.clear()
        _unfinished[key] = training
    return training


@cache
def _starting_fingerprint() -> str:
    return fingerprint(starting_network())


def _untaught(plan: StudyPlan, against: Bot | None) -> TrainedBot:
    """One that is to beat a trained bot begins as its equal."""
    rows = plan.rules.board.rows
    network = starting_network().for_town(sum(map(len, rows)))
    return TrainedBot(
        against.network if isinstance(against, Player) and against.town == rows else network,
        rows,
        rules_fingerprint=plan.rules.fingerprint,
        players=len(plan.bots),
        seed=plan.seed,
        games=0,
        stopped=True,
        curve=(),
        planner_test=Wins(),
        earlier_test=Wins(),
    )


def usual_games(rules: Rules, players: int) -> int:
    """Fewer where games are long or house rules make them slow. No clock has a say in it."""

    def trial(tried: Rules) -> list[Played]:
        seats = [starting_network()] * players
        return [play(tried, seats, f"trial {n}", _ERRANDS) for n in range(_TRIAL_GAMES)]

    def course(games: list[Played]) -> object:
        return [(game.shares, game.rounds, game.decisions) for game in games]

    games, referee, slowness = trial(rules), rules.referee, (players + 6) / 10
    # A house rule that does nothing must give the same bot, though it takes longer.
    if rules.house_rules and course(games) != course(trial(rules.replace(house_rules=()))):
        asked_often = referee.forbids_move, referee.forbids_step, referee.judges_crossings
        slowness *= 1 + 0.7 * len(rules.house_rules) + 1.2 * sum(map(bool, asked_often))
    count = USUAL_DECISIONS / (max(1.0, fmean(game.decisions for game in games)) * slowness)
    return max(_FEWEST_GAMES, min(_MOST_GAMES, 12 * round(count / 12)))


class Training:
    """The lessons and their games are fixed by the seed, so the workers have no say in the bot."""

    def __init__(
        self,
        key: str,
        rules: Rules,
        bot: TrainedBot,
        games: int | None,
        against: Bot | None = None,
    ) -> None:
        self._key, self._rules, self._bot, self._against = key, rules, bot, against
        self._games = bot.games if self.finished else games
        self._learner: Learner | None = None
        self._played: dict[Practice, Played] = {}
        """The games of the lesson under way."""
        self._outcomes: tuple[tuple[int, float | None], ...] = ()
        """For each earlier game: its rounds, and the learners' share if it was sparring."""
        self._tests: list[Run] = []
        self._lock = threading.Lock()

    @property
    def finished(self) -> bool:
        return not self._bot.stopped

    @property
    def games(self) -> int:
        if self._games is None:
            self._games = usual_games(self._rules, self._bot.players)
        return self._games

    @property
    def total(self) -> int:
        return self.games + sum(self._test_sizes())

    @property
    def done(self) -> int:
        return self._bot.games + len(self._played) + sum(test.done for test in self._tests)

    @property
    def percent(self) -> int:
        return 100 * self.done // self.total if self.done else 0

    def bot(self) -> TrainedBot:
        """The bot as it is after the last whole lesson."""
        return self._bot

    def play(self, jobs: int, tick: Callable[[], object], go_on: Callable[[], bool]) -> None:
        """Train until done, or until ``go_on`` says no. ``tick`` is called often."""

        def going() -> bool:
            tick()
            return go_on()

        # Another thread may be training the same bot.
        while not self._lock.acquire(timeout=TICK):
            if not going():
                return
        try:
            if not self.finished:
                self._learn(jobs, going)
                self._test(jobs, going)
        finally:
            self._lock.release()

    def _learn(self, jobs: int, going: Callable[[], bool]) -> None:
        players, seed = self._bot.players, self._bot.seed
        plan = make_plan(self._rules, [self._against or planner] * players, seed)
        practice = PracticeGames(plan, jobs)
        size = max(_SMALLEST_LESSON, min(_LARGEST_LESSON, math.ceil(self.games / _LESSONS)))
        while (first := self._bot.games) < self.games:
            games = [self._practice(n) for n in range(first, min(first + size, self.games))]
            practice.play((self._bot.network, starting_network()), games, self._played, going)
            if not all(game in self._played for game in games):
                return
            self._take_lesson(games)

    def _practice(self, number: int) -> Practice:
        players, seed = self._bot.players, f"training {self._bot.seed}, game {number}"
        if self._against:
            return Practice(seed, (0, *[OTHER_BOT] * (players - 1)), _ERRANDS_ALONE)
        if number % _KINDS_OF_GAME == 0:
            return Practice(seed, tuple(seat % 2 for seat in range(players)), None, watches=True)
        other = OTHER_BOT if number % _KINDS_OF_GAME == 2 else 0
        seats = tuple(other * (seat % 2) for seat in range(players))
        return Practice(seed, seats, _ERRANDS, watches=True)

    def _take_lesson(self, games: list[Practice]) -> None:
        """It is all worked out on a copy, so that an interrupt leaves the lesson still to take."""
        bot, played = self._bot, [self._played[game] for game in games]
        learner = copy(self._learner or Learner(bot.network, bot.seed, remembers=_REMEMBERED))
        rate = _RATE * (1 - 0.8 * bot.games / self.games)
        learner.learn([seat for it in played for seat in it.examples], rate, _PASSES, _SMOOTHING)
        outcomes = self._outcomes + tuple(
            (it.rounds, sum(it.shares[::2]) if 1 in game.seats and any(it.shares) else None)
            for game, it in zip(games, played, strict=True)
        )
        curve = self._curve(outcomes)
        bot = replace(bot, network=learner.network(), games=len(outcomes), curve=curve)
        self._bot, self._learner, self._outcomes, self._played = bot, learner, outcomes, {}

    def _curve(self, outcomes: tuple[tuple[int, float | None], ...]) -> tuple[Stage, ...]:
        size, stages = max(_SMALLEST_LESSON, math.ceil(self.games / _STAGES)), []
        for first in range(0, len(outcomes), size):
            part = outcomes[first : first + size]
            shares = [share for _, share in part if share is not None]
            sparring = Wins(min(math.fsum(shares), len(shares)), len(shares))
            stages.append(Stage(first + len(part), sparring, fmean(it[0] for it in part)))
        return tuple(stages)

    def _test_sizes(self) -> list[int]:
        """Each is a whole number of times round the seats."""
        players = self._bot.players
        most = (min(_LONGEST_TEST, self.games // part) for part in (_PLANNER_TEST, _EARLIER_TEST))
        return [0 if self._against else games - games % players for games in most]

    def _test(self, jobs: int, going: Callable[[], bool]) -> None:
        bot = self._bot
        if bot.games < self.games:
            return
        rivals: tuple[Bot, ...] = planner, starting_player()
        self._tests, wins = [], []
        for rival, games in zip(rivals, self._test_sizes(), strict=True):
            plan = make_plan(self._rules, [bot, *[rival] * (bot.players - 1)], bot.seed)
            self._tests.append(test := Run(plan, range(games), jobs))
            test.play(lambda: None if going() else self._tests[-1].stop())
            if test.done < games:
                return
            wins.append(wins_of(test, plan.names[0]))
        self._bot = replace(bot, stopped=False, planner_test=wins[0], earlier_test=wins[1])
        self._learner = None
        _unfinished.pop(self._key, None)
        if self.games:
            kept_bots.keep(self._key, self._bot)


def wins_of(run: Run, name: str) -> Wins:
    """What the bot of that name, which has one seat, has won in a run's games."""
    shares = [
        seat.won / max(1, sum(other.won for other in record.seats))
        for record in run.study().records
        for seat in record.seats
        if seat.bot == name
    ]
    return Wins(math.fsum(shares), len(shares))
