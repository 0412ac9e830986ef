"""Every study behind the findings: the rules, bots, seed and size that make it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pensionati import Rules, bots, find_exploit, preset, read_result, write_result
from pensionati.lab.exploits.exploit import Exploit
from pensionati.lab.search.scorecard import Scorecard, ask_targets
from scripts.findings import mending, taking_back

DATA = Path("scripts", "findings", "results")

EXPLOIT_SEED, AMONG_SEED, CHECK_SEED, WRITTEN_SEED = 5000, 6000, 7000, 7100
"""No game of these seeds, or of the next, had a part in choosing the mended rules."""

BOTS = ("planner", "trained")
SAMPLES = ("", *mending.GUESTS)
"""The usual bots' games, and those of each target that has its own."""
GAMES = {
    "planner": {
        2: (700, 200, 300, 40),
        3: (800, 100, 80, 40),
        4: (600, 120, 80, 60),
        5: (500, 150, 30, 50),
        6: (700, 400, 40, 80),
    },
    "trained": {
        2: (600, 60, 160, 30),
        3: (360, 80, 60, 30),
        4: (400, 80, 100, 32),
        5: (360, 160, 30, 30),
        6: (360, 240, 30, 90),
    },
}
"""For each of those. They were fixed before play, with the most where trials had left doubt."""
AFRESH = {
    ("planner", 4): {"without:mug": 320},
    ("planner", 6): {"racer": 210},
    ("trained", 3): {"racer": 90},
    ("trained", 5): {"racer": 180},
    ("trained", 6): {"": 900},
}
"""Where those left a target undecided and more games were likely to settle it, so many others were
played with the next seed. They replace the first, whatever they show."""
WRITTEN_GAMES = {"planner": {"": 120, "camper": 60}, "trained": {"": 60, "camper": 40}}
AMONG_GAMES = {2: 240, 4: 120, 6: 600}
"""For one trained bot among planners."""
_AMONG_SEEDS = {6: 6100}
"""Games of the usual seed raised a doubt here, so others had to settle it."""


def check_mended(players: int, bot: str, jobs: int) -> Scorecard:
    rules, targets = preset("mended", players=players), mending.targets(players)
    asked = ask_targets(rules, targets, bot, players, 1, CHECK_SEED)
    afresh = AFRESH.get((bot, players), {})
    for name in afresh:
        order = asked.orders[0, name]
        asked.orders[0, name] = order._replace(plan=replace(order.plan, seed=CHECK_SEED + 1))
    return _played(asked, dict(zip(SAMPLES, GAMES[bot][players], strict=True)) | afresh, jobs)


def seek_exploit(players: int, against: str, games: int, jobs: int) -> Exploit:
    rules = preset("mended", players=players)
    size = {"players": players, "games": games, "seed": EXPLOIT_SEED}
    return find_exploit(rules, against=against, **size, jobs=jobs)


def check_among_planners(players: int, jobs: int) -> Scorecard:
    """A trained bot in one seat, which is held to the same target as an exploit."""
    rules, target = preset("mended", players=players), {"trained": (None, 0.05)}
    asked = ask_targets(rules, target, None, players, 1, _AMONG_SEEDS.get(players, AMONG_SEED))
    return _played(asked, {"trained": AMONG_GAMES[players]}, jobs)


def check_written(bot: str, jobs: int) -> Scorecard:
    """The rules as written, with four players."""
    narrow = ("seats", "without:mug", "racer")
    targets = {name: ends for name, ends in mending.targets(4).items() if name not in narrow}
    asked = ask_targets(preset("as_written"), targets, bot, seed=WRITTEN_SEED)
    return _played(asked, WRITTEN_GAMES[bot], jobs)


def _played(asked, sizes: dict[str, int], jobs: int) -> Scorecard:
    for key, order in asked.orders.items():
        asked.orders[key] = order._replace(games=sizes.get(key[1], order.games))
    return asked.answer(jobs, True, "en")


SEARCHES: dict[str, Callable[[int], Scorecard]] = {
    "mechanisms": mending.search_mechanisms,
    "two_players": mending.search_for_two,
    "deck": mending.search_deck,
    "fine": mending.search_fine,
    **{f"numbers_{n}": partial(mending.search_numbers, n) for n in mending.COUNTS[1:]},
}
EXPLOITS = {
    "exploit_2_planners": partial(seek_exploit, 2, "planner", 800),
    "exploit_4_planners": partial(seek_exploit, 4, "planner", 400),
    "exploit_6_planners": partial(seek_exploit, 6, "planner", 500),
    "exploit_2_trained": partial(seek_exploit, 2, "trained", 600),
}
AMONG = {f"among_planners_{n}": partial(check_among_planners, n) for n in AMONG_GAMES}
CHECKS: dict[str, Callable[[int], Scorecard]] = {
    **{f"mended_{n}_{it}": partial(check_mended, n, it) for it in BOTS for n in mending.COUNTS},
    **{f"written_{it}": partial(check_written, it) for it in BOTS},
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
    if not name.startswith("written") and played.rules != _rules_of(name, played.players):
        return "the mended rules have changed"
    return None


def _rules_of(name: str, players: int) -> Rules:
    if name in TAKEN_BACK:
        return taking_back.rules_without(name.removeprefix("without_"))
    return preset("mended", players=players)
