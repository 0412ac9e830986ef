"""A saved bot. docs/reference/formats.md has its format. Each version opens for good."""

from __future__ import annotations

import json

from pensionati.bots.training.weights import network_from_data, weights_as_data
from pensionati.engine.chance import MAX_SEED
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.files import disk
from pensionati.files.disk import AnyPath, within
from pensionati.files.kinds import check_target
from pensionati.files.text.encodings import decode
from pensionati.files.text.json_checks import (
    DIGEST,
    array,
    bad,
    boolean,
    check_format,
    integer,
    string,
    table,
    warn_if_changed,
    with_digest,
)
from pensionati.lab.training.trained_bot import MOST_GAMES, Stage, TrainedBot, Wins
from pensionati.words import InputError, Text

FORMAT = "pensionati bot"
VERSION = 2

_KEYS = (
    *("format", "version", "rules_fingerprint", "players", "seed", "games", "stopped"),
    *("against_planner", "against_earlier", "curve", "town", "weights"),
)
_COUNTS = range(MOST_GAMES + 1)
_MOST_STAGES = 1000
_NEW_INPUT = 87
"""The input that was always 0 in version 1, whose weights for it therefore mean nothing."""


def read_bot(path: AnyPath) -> TrainedBot:
    """Open a trained bot. The file holds only numbers, so it needs no house rule and runs nothing.

    Args:
        path: A file that ``write_bot`` made.

    >>> from pensionati import Rules, train_bot
    >>> write_bot(train_bot(Rules(), players=3, games=0), "bot.json")
    >>> read_bot("bot.json").players
    3
    """
    data, name = disk.read_limited(path), str(disk.as_path(path))
    with within(name):
        text = decode(data)
        try:
            plain = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError(Text("training.file.not_a_bot")) from None
        check_format(plain, FORMAT, VERSION, "training.file.not_a_bot", "training.file.newer")
        with within(Text("training.file.damaged")):
            bot = _from_data(plain)
    warn_if_changed(plain, name)
    return bot


def write_bot(bot: TrainedBot, path: AnyPath) -> None:
    """Save a trained bot as plain data, with its learning curve.

    Args:
        bot: What ``train_bot`` returned.
        path: The JSON file to write.

    >>> from pensionati import Rules, train_bot
    >>> write_bot(train_bot(Rules(), games=0), "bot.json")
    """
    disk.check_kind(bot, TrainedBot)
    check_target(path, "bot")
    disk.write_atomic(path, format_bot(bot))


def format_bot(bot: TrainedBot) -> bytes:
    disk.check_kind(bot, TrainedBot)
    values = (
        *(FORMAT, VERSION, bot.rules_fingerprint, bot.players, bot.seed, bot.games, bot.stopped),
        *(bot.planner_test, bot.earlier_test, bot.curve, bot.town, weights_as_data(bot.network)),
    )
    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}'
        for key, value in zip(_KEYS, values, strict=True)
    )
    return with_digest("{\n" + ",\n".join(lines) + "\n}").encode()


def _from_data(plain: object) -> TrainedBot:
    data = table(plain, "bot", _KEYS, (DIGEST,))
    town = tuple(string(row, "town") for row in array(data["town"], "town"))
    boolean(data["stopped"], "stopped")
    network = network_from_data(data["weights"], sum(map(len, town)))
    if data["version"] == 1:
        network.weights["own"][_NEW_INPUT] = 0
    return TrainedBot(
        network,
        town,
        rules_fingerprint=string(data["rules_fingerprint"], "rules_fingerprint"),
        players=integer(data["players"], "players", range(MIN_PLAYERS, MAX_PLAYERS + 1)),
        seed=integer(data["seed"], "seed", range(-MAX_SEED, MAX_SEED + 1)),
        games=integer(data["games"], "games", _COUNTS),
        stopped=data["stopped"],
        curve=tuple(map(_stage, array(data["curve"], "curve", 0, _MOST_STAGES))),
        planner_test=_wins(data["against_planner"], "against_planner"),
        earlier_test=_wins(data["against_earlier"], "against_earlier"),
    )


def _stage(value: object) -> Stage:
    games, sparring, rounds = array(value, "curve", 3, 3)
    played = integer(games, "curve", _COUNTS)
    return Stage(played, _wins(sparring, "curve"), _number(rounds, "curve", _COUNTS.stop))


def _wins(value: object, place: str) -> Wins:
    won, games = array(value, place, 2, 2)
    return Wins(_number(won, place, integer(games, place, _COUNTS)), games)


def _number(value: object, place: str, most: int) -> float:
    if not isinstance(value, int | float) or not 0 <= value <= most:
        raise bad(place, value)
    return float(value)
