"""What a study will play: the rules, who sits where in each game, and each game's seed."""

from __future__ import annotations

import hashlib
import inspect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import cycle, islice, permutations
from typing import Any, TypeAlias, cast

from pensionati.bots import VERSION, Bot
from pensionati.engine.chance import check_seed
from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions import fingerprint, snapshot
from pensionati.engine.rules.versions.inventory import inventory_of
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS, check_deal
from pensionati.lab.measures.own import OwnMeasure
from pensionati.lab.training.by_name import NAMED_BOTS
from pensionati.words import LANGUAGES, InputError, Text, quote

Bots: TypeAlias = str | Bot | Iterable[str | Bot] | None
PlayerCounts: TypeAlias = int | Iterable[int] | None

USUAL_PLAYERS = 4
MAX_GAMES = 200_000
LAST_GAME = 999_999_999
LONGEST_NAME = 60

# A spreadsheet keeps 15 digits, and a seed must survive being exported and typed back.
_SEEDS = 10**14


@dataclass(frozen=True)
class StudyPlan:
    """Seeds and seats depend on the study's seed and the game's number alone, not on the rules.

    The rules and the bots are snapshots, so whatever cells run later, it is about one version.
    """

    rules: Rules
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int
    bot_fingerprints: dict[str, str]
    """By name, for each bot that the kit does not ship."""
    own_measures: tuple[OwnMeasure, ...] = ()
    """The designer's own, to take where a game is played. They have no say in the games."""

    @property
    def fingerprint(self) -> str:
        """Plans with the same one play the same games, in one release of the kit."""
        parts = self.rules.fingerprint, VERSION, self.bot_fingerprints, self.names, self.seed
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def under(self, rules: Rules) -> StudyPlan:
        """The same bots and seed, under other rules."""
        return replace(self, rules=_playable(rules, len(self.bots)))

    def game_seed(self, number: int) -> int:
        digest = hashlib.sha256(b"study %d, game %d" % (self.seed, number)).digest()
        return int.from_bytes(digest[:8]) % _SEEDS

    def seating(self, number: int) -> tuple[int, ...]:
        """For each seat of a game, the bot's place in the list."""
        orders = _orders(len(self.bots))
        return orders[number % len(orders)]


@cache
def _orders(players: int) -> tuple[tuple[int, ...], ...]:
    """Every order of play, in runs that give each bot each seat once.

    Rotation alone would always put a bot after the same neighbour.
    """
    circles = ((0, *others) for others in permutations(range(1, players)))
    return tuple(circle[at:] + circle[:at] for circle in circles for at in range(players))


def make_plan(rules: Rules | None, bots: Bots, seed: int | None) -> StudyPlan:
    """Check all that can be checked before a game is played."""
    rules, seated = check_rules(rules), seat_bots(bots, None, rules)
    names = _name_bots(seated)
    named = dict(zip(names, seated, strict=True))
    own = {name: fingerprint(bot) for name, bot in named.items() if not _is_shipped(bot)}
    copies = {name: _as_it_is_now(bot) for name, bot in named.items()}
    playing = tuple(copies[name] for name in names)
    return StudyPlan(_playable(rules, len(seated)), playing, names, check_seed(seed), own)


def usual_players(*rules: Rules | None) -> int:
    """Four, or else the nearest number of players that all of some rules allow."""
    counts = [set(check_rules(it).player_counts) for it in rules]
    allowed = set.intersection(set(range(MIN_PLAYERS, MAX_PLAYERS + 1)), *counts)
    return min(sorted(allowed), key=lambda n: abs(n - USUAL_PLAYERS), default=USUAL_PLAYERS)


def seat_bots(bots: Bots, players: int | None = None, *rules: Rules | None) -> list[Bot]:
    """The bot in each seat, from the ``bots`` and ``players`` that every question takes.

    When neither says how many play, it is a number that the ``rules`` allow.
    """
    count = None if players is None else _check_players(players)
    if _is_one_bot(bots):
        bot = _as_bot("planner" if bots is None else bots, "bots")
        return [bot] * (count or usual_players(*rules))
    # A set has no order to repeat, and a dict would be read for its keys alone.
    if isinstance(bots, Mapping | set | frozenset) or not isinstance(bots, Iterable):
        raise InputError(Text("lab.not_bots", value=quote(bots)))
    given = list(bots)
    if not MIN_PLAYERS <= len(given) <= MAX_PLAYERS:
        raise InputError(Text("lab.bot_count", low=MIN_PLAYERS, high=MAX_PLAYERS, n=len(given)))
    if count not in (None, len(given)):
        raise InputError(Text("lab.bots_and_players", n=len(given), players=count))
    return [_as_bot(bot, f"bots[{at}]") for at, bot in enumerate(given)]


def line_ups(bots: Bots, players: PlayerCounts, usual: PlayerCounts = None) -> list[list[Bot]]:
    """As ``seat_bots``, where ``players`` may be a list: the bots are then repeated in turn.

    ``usual`` stands for ``players`` when neither argument says how many there are.
    """
    counts = usual if players is None and _is_one_bot(bots) else players
    if isinstance(counts, str) or not isinstance(counts, Iterable):
        return [seat_bots(bots, counts)]
    seated, sizes = seat_bots(bots), dict.fromkeys(map(_check_players, islice(counts, 100)))
    return [list(islice(cycle(seated), size)) for size in sizes or [_check_players(counts)]]


def check_rules(rules: object) -> Rules:
    if rules is None or isinstance(rules, Rules):
        return rules or Rules()
    raise InputError(Text("lab.not_rules", value=quote(rules)))


def check_games(games: object, place: str = "games") -> int:
    return whole_number(games, 1, MAX_GAMES, place)


def why_no_deal(rules: Rules, players: int) -> dict[str, str] | None:
    """Why some rules cannot be dealt, in each language, so that a file can hold it."""
    try:
        check_deal(rules, players)
    except InputError as error:
        return {lang: error.sentence(lang) for lang in LANGUAGES}
    return None


def game_numbers(games: int | Iterable[int]) -> Sequence[int]:
    """The numbers to play, in order: so many from 0, or the ones listed."""
    if isinstance(games, str) or not isinstance(games, Iterable):
        return range(check_games(games))
    numbers = set()
    for count, number in enumerate(games, 1):
        if count > MAX_GAMES:
            raise InputError(Text("lab.too_many_games", limit=MAX_GAMES))
        numbers.add(whole_number(number, 0, LAST_GAME, Text("lab.a_number")))
    if not numbers:
        raise InputError(Text("lab.no_numbers"))
    return sorted(numbers)


def _playable(rules: Rules, players: int) -> Rules:
    for rule in rules.referee.missing:
        raise InputError(rule.describe())
    check_deal(rules, players)
    return rules.snapshot()


def _check_players(players: object) -> int:
    return whole_number(players, MIN_PLAYERS, MAX_PLAYERS, "players")


def _is_one_bot(bots: Bots) -> bool:
    return bots is None or isinstance(bots, str) or callable(bots)


def _is_shipped(bot: Bot) -> bool:
    return any(bot is shipped for shipped in NAMED_BOTS.values())


def _name_bots(bots: Sequence[Bot]) -> tuple[str, ...]:
    """A name for each. Two different bots never share one, or their results would be pooled."""
    owners: dict[str, Bot] = {}
    names = []
    for bot in bots:
        name = stem = _name(bot)[:LONGEST_NAME]
        copies = 1
        while not _same(owners.setdefault(name, bot), bot):
            copies += 1
            name = f"{stem} ({copies})"
        names.append(name)
    return tuple(names)


def _same(one: Bot, other: Bot) -> bool:
    def parts(bot: Bot) -> object:
        return (bot.func, bot.args, bot.keywords) if isinstance(bot, partial) else bot

    try:
        return one is other or (
            parts(one) == parts(other) and fingerprint(one) == fingerprint(other)
        )
    except ValueError:  # Arrays among their settings.
        return False


def _as_it_is_now(bot: Bot) -> Bot:
    """A bot that changes its own attributes is not copied: its owner may read them afterwards."""
    owner = getattr(bot, "__self__", bot)
    changes_itself = any(holder == id(owner) for holder, _ in inventory_of(bot).written)
    return bot if changes_itself else snapshot(bot)


def _as_bot(bot: Any, place: str) -> Bot:
    if isinstance(bot, str):
        return NAMED_BOTS[one_of(bot, list(NAMED_BOTS), place)]
    try:
        inspect.signature(bot).bind(None, None)
    except TypeError:
        raise InputError(Text("lab.not_a_bot", place=place, value=quote(bot))) from None
    except ValueError:  # A function written in C may not tell its arguments.
        pass
    return cast("Bot", bot)


def _name(bot: Bot) -> str:
    if name := getattr(bot, "__name__", None):
        return " ".join(str(name).replace("<lambda>", "lambda").split())
    if isinstance(bot, partial):
        # Other values may print with their address, which differs from run to run.
        plain = {k: v for k, v in bot.keywords.items() if isinstance(v, int | float | str)}
        settings = ", ".join(f"{key}={value!r}" for key, value in plain.items())
        return _name(bot.func) + (f"({settings})" if settings else "")
    return type(bot).__name__
