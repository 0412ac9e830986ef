"""Make the weights that every trained bot starts from, by self-play over many variants.

    python -m scripts.train_starting_weights

It begins from random weights, and no other bot takes part. Its progress is kept in
build/starting-weights/, so it can be stopped and run again. The result does not depend on --jobs.
"""

import argparse
import json
import pickle
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from pensionati import OPTIONS, Bicycles, Deck, InputError, Rules, idea, make_town, preset
from pensionati.bots.training import weights
from pensionati.bots.training.learner import Learner
from pensionati.bots.training.network import Network
from pensionati.bots.training.self_play import Played, play
from pensionati.engine.state.setup import check_deal
from pensionati.files.disk import write_atomic
from pensionati.lab.running.workers import count_workers, run_batches
from pensionati.variants import SHIPPED
from pensionati.variants.ideas import IDEAS

LESSONS = 110
BATCHES = 12
DECISIONS_A_BATCH = 900
"""Variants with long games then take no more of the time than the others."""
FIRST_LESSONS = 16
"""In these the games are cut short and many seats are sent home, so that it learns the way."""
QUICK_LESSONS = 60
"""In these the rate of learning stays high, and no seat loses patience with a long game."""
MIXED_VARIANTS = 20

BALANCED = preset("balanced").differences()
STAKES = {
    "toll": [{"fee": 10}, {"fee": 40}, {"fee": 300}],
    "overtime": [{"fee": 10}, {"fee": 100}],
    "bank": [{"pension": 20}, {"pension": 60}, {"pension": 150}, {"pension": 600}],
}
BANKS = ("c9", "g5", "i2", "e7")


@cache
def variants() -> dict[str, list[tuple[Rules, int]]]:
    """Rules and numbers of players, in groups that each have their part of every lesson."""
    rng = Random(0)
    ideas = []
    for name in IDEAS:
        for stake, bank in zip(STAKES.get(name, [{}]), BANKS, strict=False):
            rules = idea(name, **stake)
            if name == "bank":
                rules = rules.replace(board=rules.board.with_places(bank=bank))
            ideas += [(rules.replace(**BALANCED), 4)] * 2 + [(rules, 4)]
    ideas += [(Rules(house_rules=[it()], **BALANCED), 4) for it in SHIPPED if it is not Bicycles]
    return {
        "first": [(preset("balanced").replace(max_rounds=16), 4)],
        "balanced": [(preset("balanced"), 4)],
        "as written": [(Rules(), 4)],
        "players": [(it, n) for it in (preset("balanced"), Rules()) for n in (2, 3, 5, 6)],
        "ideas": ideas,
        "mixed": [mixed_variant(rng) for _ in range(MIXED_VARIANTS)],
    }


GROUPS = ["ideas"] * 3 + ["as written", "players", "mixed"] * 2 + ["balanced"] * 3
"""One for each batch, the slowest first."""


def mixed_variant(rng: Random) -> tuple[Rules, int]:
    """Several options changed at once, often with another town or other sums of money."""
    while True:
        numbers = {"hand_size": (4, 6), "tiles_per_turn": (1, 3), "police_range": (0, 2)}
        numbers |= {"min_hand": (3,), "max_rounds": (12, 20)}
        changes = {"arrival_bonus": rng.choice((0, 30, 60, 90, 150, 300))}
        changes["ride_factor"] = rng.randint(1, 4)
        for name in rng.sample(sorted(OPTIONS.keys() - changes.keys()), 4):
            changes[name] = rng.choice(numbers.get(name) or OPTIONS[name].values)
        if rng.random() < 0.5:
            across, down = rng.choice(((2, 2), (3, 2), (2, 4), (3, 3)))
            changes["board"] = make_town(across, down, block=rng.choice((3, (3, 4), (2, 3))))
        if rng.random() < 0.35:
            tiles = list(Rules().deck)
            sums = rng.choice(([tile.money for tile in tiles], [5, 10, 15, 20, 25, 30], [40, 50]))
            changes["deck"] = Deck(replace(tile, money=rng.choice(sums)) for tile in tiles)
        rules, players = Rules(**changes), rng.choice((2, 3, 4, 4, 5))
        try:
            check_deal(rules, players)
        except InputError:
            continue
        return rules, players


def play_batch(network: Network, lesson: int, batch: int) -> tuple[int, list[Played]]:
    group = "first" if lesson < FIRST_LESSONS else GROUPS[batch]
    rules, players = Random(f"{lesson}/{batch}").choice(variants()[group])
    errands = max(0.15, 1 - lesson / FIRST_LESSONS / 1.5)
    games: list[Played] = []
    wanted = DECISIONS_A_BATCH // (2 if group in ("first", "ideas") else 1)
    while sum(game.decisions for game in games) < wanted:
        seed = f"starting weights {lesson}/{batch}/{len(games)}"
        games.append(play(rules, [network] * players, seed, errands))
    return batch, games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--lessons", type=int, default=LESSONS)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--folder", type=Path, default=Path("build/starting-weights"))
    default_file = Path(weights.__file__).with_name(weights.STARTING_FILE)
    parser.add_argument("--write", type=Path, default=default_file)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    kept, workers = given.folder / "progress.pickle", count_workers(given.jobs)

    first, total, learner = 0, 0, Learner(Network.untrained(0), 0, remembers=30, general=True)
    if kept.exists():
        first, total, learner = pickle.loads(kept.read_bytes())
    for lesson in range(first, given.lessons):
        calls = [partial(play_batch, learner.network(), lesson, n) for n in range(BATCHES)]
        ended = run_batches(calls, workers) if workers > 1 else (call() for call in calls)
        batches = [games for _, games in sorted(filter(None, ended), key=lambda it: it[0])]
        done = float(np.interp(lesson, (0, QUICK_LESSONS, given.lessons), (0, 0.25, 1)))
        examples = [seat for games in batches for game in games for seat in game.examples]
        learner.learn(examples, 1.5e-3 * (1.05 - done), 8, 0.3 + 0.6 * done)
        total += sum(map(len, batches))
        if lesson % 10 == 9 or lesson == given.lessons - 1:
            write_atomic(kept, pickle.dumps((lesson + 1, total, learner)))
            text = json.dumps(weights.weights_as_data(learner.network()), separators=(",", ":"))
            write_atomic(given.write, text.encode() + b"\n")
            rounds = {
                name: round(fmean(game.rounds for game in games), 1)
                for name, games in zip(GROUPS, batches, strict=True)
            }
            print(f"Lesson {lesson + 1}, {total} games. Rounds: {rounds}", flush=True)


if __name__ == "__main__":
    # Workers keep their variants, and the tables made for them, only in a module that they import.
    from scripts.train_starting_weights import main

    main()
