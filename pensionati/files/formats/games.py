"""Saved games: JSON that holds every entry of every line."""

import json
import re
from typing import Any

from pensionati.engine.chance import Seeded
from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import deal
from pensionati.files.disk import AnyPath, as_path, check_kind, read_limited, within, write_atomic
from pensionati.files.formats.game_json import FORMAT, VERSION
from pensionati.files.formats.game_json.entries import played_under
from pensionati.files.formats.game_json.reader import game_from_data
from pensionati.files.formats.game_json.writer import game_as_json
from pensionati.files.house_rules import KnownRules, Supplied
from pensionati.files.kinds import check_target
from pensionati.files.saved_code import warn_of_other_code
from pensionati.files.text.encodings import decode, encode
from pensionati.files.text.json_checks import check_format, warn_if_changed
from pensionati.words import InputError, Text

_OPENS_AN_OBJECT = re.compile(r"\s*\{")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_game(path: AnyPath, *, house_rules: Supplied = ()) -> Game:
    """Open a saved game where it was left, with all its history.

    Args:
        path: A file that ``write_game`` or the table saved.
        house_rules: Your own house rules, as classes or instances. A game whose rule is missing
            can be stepped through, but not played on. A rule that has changed gives a warning.

    >>> from pensionati import Game, write_game
    >>> write_game(Game(seed=7), "game.json")
    >>> read_game("game.json").seed
    7
    """
    return parse_game(read_limited(path), str(as_path(path)), house_rules=house_rules)


def write_game(game: Game, path: AnyPath) -> None:
    """Save a game with its rules, town, deck, bots, view and every branch of its history.

    Args:
        game: The game, finished or not.
        path: The JSON file to write.

    >>> from pensionati import Game
    >>> write_game(Game(seed=7), "game.json")
    """
    check_kind(game, Game)
    check_target(path, "game")
    write_atomic(path, format_game(game).encode())


def parse_game(data: bytes, name: str, *, house_rules: Supplied = ()) -> Game:
    """As ``read_game``, from a file's bytes. Errors call the file ``name``."""
    game = parse_game_quietly(data, name, KnownRules(house_rules))
    # Earlier versions of a rule are history. What counts is the one in force, or else the last.
    in_order = map(played_under, (*game.entries, game.entry))
    latest = {rule.name: rule for rules in in_order for rule in rules.house_rules}
    warn_of_other_code(name, latest.values())
    return game


def parse_game_quietly(data: bytes, name: str, known_rules: KnownRules) -> Game:
    """As ``parse_game``, for a game inside another file, whose reader warns of other code."""
    with within(name):
        plain = _load(decode(data))
        with within(Text("saved.damaged")):
            game = game_from_data(plain, known_rules)
    warn_if_changed(plain, name)
    return game


def format_game(game: Game) -> str:
    """The text of a saved game. It has been read back, so it is known to open."""
    check_kind(game, Game)
    with within(Text("saved.cannot_save")):
        try:
            text = game_as_json(game)
        except TypeError as error:  # A house rule wrote something odd straight into a position.
            raise InputError(Text("saved.not_plain", cause=error)) from error
        encode(text)
        game_from_data(_load(text), KnownRules())
    return text


def format_empty_game(rules: Rules, players: int) -> str:
    """A saved game that only carries some rules. No house rule is run, so any may be missing."""
    chance = Seeded(0)
    dealt = deal(rules.replace(house_rules=()), players, chance)
    return format_game(Game.starting_at(dealt.under(rules), 0, chance.count))


def _load(text: str) -> Any:
    if not _OPENS_AN_OBJECT.match(text):
        raise InputError(Text("saved.not_a_game"))
    try:
        data = json.loads(text)
        if _SURROGATE.search(text):
            encode(json.dumps(data, ensure_ascii=False))
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or not text.rstrip().endswith("}")
        key = "saved.cut_short" if cut else "saved.not_json"
        raise InputError(Text(key, line=error.lineno, column=error.colno)) from None
    except RecursionError:
        raise InputError(Text("file.too_deep")) from None
    except InputError:
        raise
    except ValueError:
        raise InputError(Text("file.long_number")) from None
    check_format(data, FORMAT, VERSION, "saved.not_a_game", "saved.newer")
    return data
