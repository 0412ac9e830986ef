"""Every study behind the findings: the rules, bots, seed and size that make it."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest import mock

from pensionati import Rules, bots, find_exploit, preset, read_result, write_result
from pensionati.lab.belief import second_opinion
from pensionati.lab.exploits.exploit import Exploit
from pensionati.lab.search.scorecard import Scorecard, ask_targets
from scripts.findings import mending, taking_back

DATA = Path("scripts", "findings", "results")

WRITTEN_SEED, CHECK_SEED, EXPLOIT_SEED, AMONG_SEED = 3000, 4000, 5000, 6000
"""No game of these seeds, or of the next, had a part in choosing the mended rules."""

GAMES = {2: 400, 3: 186, 4: 188, 5: 185, 6: 186}
"""For the usual bots alone. A small table is quicker to play, and nearer the ends of its ranges."""
GUEST_GAMES = {"without:mug": 60, "camper": 36, "racer": 16}
"""For each target that has games of its own."""
WRITTEN_GAMES = {"": 60, "camper": 40}
FULLY_TRAINED = (2, 4, 6)
"""With these numbers of players the bots had the usual training under the mended rules, which
takes some minutes for each. In all the other games they keep their starting weights."""
AMONG_GAMES = {2: 240, 4: 120, 6: 300}
"""For one of those bots among planners."""


def check_mended(players: int, jobs: int) -> Scorecard:
    rules, targets = preset("mended", players=players), mending.targets(players)
    asked = ask_targets(rules, targets, None, players, 1, CHECK_SEED)
    return _played(asked, {"": GAMES[players], **GUEST_GAMES}, jobs, players in FULLY_TRAINED)


def seek_exploit(players: int, against: str, games: int, jobs: int) -> Exploit:
    rules = preset("mended", players=players)
    size = {"players": players, "games": games, "seed": EXPLOIT_SEED}
    return find_exploit(rules, against=against, **size, jobs=jobs)


def check_among_planners(players: int, jobs: int) -> Scorecard:
    """A trained bot in one seat, which is held to the same target as an exploit."""
    rules, target = preset("mended", players=players), {"trained": (None, 0.05)}
    asked = ask_targets(rules, target, None, players, 1, AMONG_SEED)
    asked.orders[0, "trained"] = asked.orders[0, "trained"]._replace(games=AMONG_GAMES[players])
    return asked.answer(jobs, True, "en")


def check_written(jobs: int) -> Scorecard:
    """The rules as written, with four players."""
    narrow = ("seats", "without:mug", "racer")
    targets = {name: ends for name, ends in mending.targets(4).items() if name not in narrow}
    asked = ask_targets(preset("as_written"), targets, seed=WRITTEN_SEED)
    return _played(asked, WRITTEN_GAMES, jobs)


def _played(asked, sizes: dict[str, int], jobs: int, train: bool = False) -> Scorecard:
    for key, order in asked.orders.items():
        asked.orders[key] = order._replace(games=sizes.get(key[1], order.games))
    with mock.patch.dict(os.environ, {second_opinion.SETTING: "" if train else "untrained"}):
        return asked.answer(jobs, True, "en", second_opinion=True)


SEARCHES: dict[str, Callable[[int], Scorecard]] = {
    "mechanisms": mending.search_mechanisms,
    "two_players": mending.search_for_two,
    "deck": mending.search_deck,
    "fine": mending.search_fine,
    **{f"numbers_{n}": partial(mending.search_numbers, n) for n in mending.COUNTS[1:]},
}
EXPLOITS = {
    "exploit_4_planners": partial(seek_exploit, 4, "planner", 400),
}
AMONG = {f"among_planners_{n}": partial(check_among_planners, n) for n in AMONG_GAMES}
CHECKS: dict[str, Callable[[int], Scorecard]] = {
    **{f"mended_{n}": partial(check_mended, n) for n in mending.COUNTS},
    "written": check_written,
    **EXPLOITS,
    **AMONG,
}
TAKEN_BACK: dict[str, Callable[[int], Scorecard]] = {
    f"without_{name}": partial(taking_back.take_back, name) for name in taking_back.CHANGES
}
STUDIES = SEARCHES | TAKEN_BACK | CHECKS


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
    if name in CHECKS and saved.bots_version != bots.VERSION:
        return "another version of the bots played it"
    played = next(iter(saved.samples.values()))
    if name != "written" and played.rules != _rules_of(name, played.players):
        return "the mended rules have changed"
    return None


def _rules_of(name: str, players: int) -> Rules:
    if name in TAKEN_BACK:
        return taking_back.rules_without(name.removeprefix("without_"))
    return preset("mended", players=players)
