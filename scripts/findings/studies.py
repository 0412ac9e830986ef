"""Every study behind the findings: the rules, bots, seed and size that make it."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from pensionati import bots, preset, read_result, write_result
from pensionati.lab.search.scorecard import Scorecard, ask_targets
from scripts.findings import mending

DATA = Path("scripts", "findings", "results")

CHECK_SEED = 3000
"""No game of this seed, or of the next, had a part in choosing the mended rules."""

GAMES = {"": 200, "without:mug": 80, "camper": 48, "racer": 24}
"""For the usual bots alone, and for each target that has games of its own."""
WRITTEN_GAMES = {"": 60, "camper": 40}
EXPLOIT_GAMES = 100
USUAL_TRAINING = False
"""Whether the trained bots adapt to each set of rules first, at a minute or two for each."""


def check_mended(players: int, jobs: int) -> Scorecard:
    targets = mending.targets(players) | {"exploit": (None, 0.05)}
    asked = ask_targets(preset("mended", players=players), targets, None, players, 1, CHECK_SEED)
    asked.exploit_games = EXPLOIT_GAMES
    return _played(asked, GAMES, jobs)


def check_written(jobs: int) -> Scorecard:
    """The rules as written, with four players."""
    narrow = ("seats", "without:mug", "racer")
    targets = {name: ends for name, ends in mending.targets(4).items() if name not in narrow}
    return _played(ask_targets(preset("as_written"), targets, seed=CHECK_SEED), WRITTEN_GAMES, jobs)


def _played(asked, sizes: dict[str, int], jobs: int) -> Scorecard:
    for key, order in asked.orders.items():
        asked.orders[key] = order._replace(games=sizes.get(key[1], order.games))
    with nullcontext() if USUAL_TRAINING else mending.starting_weights():
        return asked.answer(jobs, True, "en", second_opinion=True)


SEARCHES: dict[str, Callable[[int], Scorecard]] = {
    "mechanisms": mending.search_mechanisms,
    "two_players": mending.search_for_two,
    "deck": mending.search_deck,
    **{f"numbers_{n}": partial(mending.search_numbers, n) for n in (2, 3, 4, 6)},
}
CHECKS: dict[str, Callable[[int], Scorecard]] = {
    **{f"mended_{n}": partial(check_mended, n) for n in mending.COUNTS},
    "written": check_written,
}
STUDIES = SEARCHES | CHECKS


def file_of(data: Path, name: str) -> Path:
    return data / f"{name}.result"


def read(data: Path, name: str) -> Scorecard:
    return read_result(file_of(data, name))


def make(data: Path, name: str, jobs: int) -> None:
    found = STUDIES[name](jobs)
    if not found.complete or found.second_awaited or not (found.second or found).complete:
        raise KeyboardInterrupt  # A question answers an interrupt with the games so far.
    data.mkdir(parents=True, exist_ok=True)
    write_result(found, file_of(data, name))


def why_play(data: Path, name: str) -> str | None:
    """A search records how the rules were chosen, so newer bots do not outdate it."""
    if not file_of(data, name).exists():
        return "it is missing"
    if name in SEARCHES:
        return None
    saved = read(data, name)
    if saved.bots_version != bots.VERSION:
        return "another version of the bots played it"
    played = saved.usual(0)
    if name != "written" and played.rules != preset("mended", players=played.players):
        return "the mended rules have changed"
    return None
