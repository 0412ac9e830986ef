"""The bots that have been trained, in memory and on disk, so that nobody waits twice."""

from __future__ import annotations

import threading
from contextlib import suppress
from pathlib import Path

import platformdirs

from pensionati.files.disk import chosen_folder
from pensionati.lab.announcing import announce
from pensionati.lab.training.bot_file import read_bot, write_bot
from pensionati.lab.training.trained_bot import TrainedBot
from pensionati.words import InputError

SETTING = "PENSIONATI_BOTS"
"""The environment variable that names another folder, or is ``off`` for none."""
MOST_IN_MEMORY = 32
MOST_ON_DISK = 200
_ENDING = ".bot.json"

_in_memory: dict[tuple[Path | None, str], TrainedBot] = {}
_lock = threading.Lock()


def folder() -> Path | None:
    usual = platformdirs.user_cache_path("pensionati", appauthor=False) / "bots"
    return chosen_folder(SETTING, usual)


def find(key: str) -> TrainedBot | None:
    """A file that is missing or damaged only means training again."""
    place = folder()
    bot = _in_memory.get((place, key))
    if bot is None and place:
        with suppress(InputError, OSError):
            bot = read_bot(file := place / (key + _ENDING))
            file.touch()
    if bot:
        _remember(place, key, bot)
    return bot


def keep(key: str, bot: TrainedBot) -> None:
    """Those that were used longest ago make room. A disk that cannot be written loses no bot."""
    _remember(place := folder(), key, announce(bot))
    if place:
        with suppress(InputError, OSError):
            place.mkdir(parents=True, exist_ok=True)
            write_bot(bot, place / (key + _ENDING))
            files = sorted(place.glob("*" + _ENDING), key=lambda file: file.stat().st_mtime_ns)
            for file in files[:-MOST_ON_DISK]:
                file.unlink()


def _remember(place: Path | None, key: str, bot: TrainedBot) -> None:
    with _lock:
        _in_memory.pop((place, key), None)
        _in_memory[place, key] = bot
        while len(_in_memory) > MOST_IN_MEMORY:
            del _in_memory[next(iter(_in_memory))]
