"""Make the weights that every trained bot starts from, by playing many variants.

    python -m scripts.train_starting_weights

It begins from random weights, and takes about 40 minutes of one core. In some games half of the
seats are planners, whose moves it watches: a bot that never saw a taxi ridden does not learn to
ride. Its progress is kept in build/starting-weights/, so it can be stopped and run again. The
result does not depend on --jobs.
"""

import argparse
import json
import pickle
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import fmean

from pensionati import OPTIONS, Bicycles, Deck, InputError, Rules, idea, make_town, preset
from pensionati.bots import planner
from pensionati.bots.training import weights
from pensionati.bots.training.learner import Learner
from pensionati.bots.training.network import Network
from pensionati.bots.training.self_play import Played, play
from pensionati.engine.state.setup import check_deal
from pensionati.files.disk import write_atomic
from pensionati.lab.questions.settings import with_setting
from pensionati.lab.running.workers import count_workers, run_batches
from pensionati.variants import SHIPPED, DockStragglers, StolenCars
from pensionati.variants.ideas import IDEAS

LESSONS = 180
DECISIONS_A_BATCH = 900
"""Variants with long games then take no more of the time than the others."""
FIRST_LESSONS = 8
"""In these the games are cut short and all are among planners, so that it learns the way."""
MIXED_VARIANTS = 40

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
        "journeys": [journey_variant(rng, players) for players in (2, 2, 3, 4, 4, 5, 6) * 5],
        "mixed": [mixed_variant(rng) for _ in range(MIXED_VARIANTS)],
    }


BATCHES = (
    *[("ideas", 0.1), ("journeys", 0.2)] * 2,
    *(("journeys", 0.2), ("as written", 0.5), ("players", 0.3), ("mixed", 0.2)),
    *[("balanced", 0.3)] * 4,
)
"""The group of each batch in a lesson, and the share of its games that planners take part in."""


def journey_variant(rng: Random, players: int) -> tuple[Rules, int]:
    """Rules of the mended game's kind, in which both the journey and a mugging pay."""
    tickets = rng.random() < 0.5
    rules = Rules(
        mugged_tile="mugger",
        ride_needs_ticket=tickets,
        ride_factor=rng.choice((3, 4, 4) if tickets else (1, 1, 2)),
        police_range=rng.choice((0, 1, int(players > 3))),
        arrival_bonus=rng.choice((0, 0, 20, 40)) if players > 3 else 0,
        final_refill=rng.random() < 0.2,
        house_rules=[
            DockStragglers(rng.choice((5, 10, 10, 15))),
            *[StolenCars()] * (rng.random() < 0.7),
        ],
    )
    return (with_setting(rules, "taxi_vehicles", 12) if rng.random() < 0.3 else rules), players


def mixed_variant(rng: Random) -> tuple[Rules, int]:
    """Several options changed at once, often with another town or other sums of money."""
    while True:
        numbers = {"hand_size": (4, 6), "tiles_per_turn": (1, 3), "police_range": (0, 2)}
        numbers |= {"min_hand": (3,), "max_rounds": (12, 20)}
        changes = {"arrival_bonus": rng.choice((0, 30, 60, 90, 120, 150, 300))}
        changes["ride_factor"] = rng.choice((1, 2, 3, 4, 4))
        changes["mugged_tile"] = rng.choice(("bag", "box", "mugger", "mugger"))
        changes["ride_needs_ticket"] = rng.random() < 0.6
        for name in rng.sample(sorted(OPTIONS.keys() - changes.keys()), 3):
            changes[name] = rng.choice(numbers.get(name) or OPTIONS[name].values)
        if rng.random() < 0.4:
            across, down = rng.choice(((2, 2), (3, 2), (2, 4), (3, 3)))
            changes["board"] = make_town(across, down, block=rng.choice((3, (3, 4), (2, 3))))
        if rng.random() < 0.35:
            tiles = list(Rules().deck)
            sums = rng.choice(([tile.money for tile in tiles], [5, 10, 15, 20, 25, 30], [40, 50]))
            changes["deck"] = Deck(replace(tile, money=rng.choice(sums)) for tile in tiles)
        rules, players = Rules(**changes), rng.choice((2, 3, 4, 4, 5, 6))
        try:
            check_deal(rules, players)
        except InputError:
            continue
        return rules, players


def play_batch(network: Network, lesson: int, batch: int) -> tuple[int, list[Played]]:
    group, with_planners = ("first", 1.0) if lesson < FIRST_LESSONS else BATCHES[batch]
    rng = Random(f"{lesson}/{batch}")
    rules, players = rng.choice(variants()[group])
    errands = max(0.15, 1 - lesson / FIRST_LESSONS / 3)
    games: list[Played] = []
    wanted = DECISIONS_A_BATCH / {"first": 3, "ideas": 2, "journeys": 1.5}.get(group, 1)
    while sum(game.decisions for game in games) < wanted:
        rival = planner if rng.random() < with_planners else network
        seats = [
            network,
            *rng.sample([rival, network, rival, rival, network][: players - 1], players - 1),
        ]
        seed = f"starting weights {lesson}/{batch}/{len(games)}"
        games.append(play(rules, seats, seed, errands, watches=True))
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

    first, total, learner = 0, 0, Learner(Network.untrained(0), 0, remembers=90, general=True)
    if kept.exists():
        first, total, learner = pickle.loads(kept.read_bytes())
    for lesson in range(first, given.lessons):
        calls = [partial(play_batch, learner.network(), lesson, n) for n in range(len(BATCHES))]
        ended = run_batches(calls, workers) if workers > 1 else (call() for call in calls)
        batches = [games for _, games in sorted(filter(None, ended), key=lambda it: it[0])]
        done = lesson / given.lessons
        examples = [seat for games in batches for game in games for seat in game.examples]
        learner.learn(examples, 2e-3 * (1.03 - done), 12, 0.4 + 0.5 * done)
        total += sum(map(len, batches))
        if lesson % 10 == 9 or lesson == given.lessons - 1:
            write_atomic(kept, pickle.dumps((lesson + 1, total, learner)))
            text = json.dumps(weights.weights_as_data(learner.network()), separators=(",", ":"))
            write_atomic(given.write, text.encode() + b"\n")
            rounds = {
                name: round(fmean(game.rounds for game in games), 1)
                for (name, _), games in zip(BATCHES, batches, strict=True)
            }
            print(f"Lesson {lesson + 1}, {total} games. Rounds: {rounds}", flush=True)


if __name__ == "__main__":
    # Workers keep their variants, and the tables made for them, only in a module that they import.
    from scripts.train_starting_weights import main

    main()
