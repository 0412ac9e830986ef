"""Whether the searcher's search adds strength, and how long it takes over a decision.

    python -m benchmarks.searcher                      among three trained bots
    python -m benchmarks.searcher --iterations 0       without its guessed games
    python -m benchmarks.searcher --among planner

Each deal is played once with the searcher in each seat, and with the same luck as far as the bags
allow. The trained bots have the searcher's own judge, so with no search all the games of a deal
would be one game, and it would win exactly its share. The interval counts whole deals.

Finished deals are kept in build/searcher/, so it can be stopped and run again. Delete that folder
after changing a bot. Nothing was tuned on the games of its seed.
"""

import argparse
import json
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

from pensionati import Game, Rules, bots, preset
from pensionati.bots.search.shared_luck import SharedLuck
from pensionati.bots.training.player import starting_player
from pensionati.engine.history.events import BY_CHANCE, chance_gave
from pensionati.engine.moves.turn import advance
from pensionati.lab.intervals import mean

FIRST_SEED = 14_142_000


def play(rules: Rules, seed: int, seats: list[bots.Bot], seat: int) -> tuple[float, list[float]]:
    """One seat's share of the win, and the processor's time for each of its decisions."""
    game, rng = Game(rules, players=len(seats), seed=seed), Random(f"{seed}/{seat}")
    luck, turns, times = SharedLuck(seed, rules.referee.worth), 0, []
    while not game.result:
        start, at = time.process_time(), game.players.index(game.to_move)
        move = seats[at](game.view(), rng)
        times += [time.process_time() - start] * (at == seat)
        records = advance(game.entry.position, move, luck).records
        game.play(move, answers=[chance_gave(it) for it in records if it[0] in BY_CHANCE])
        if any(record[0] == "turn" for record in records):
            luck.begin_turn(turns := turns + 1)
    winners = game.result.winners
    return (game.players[seat] in winners) / max(1, len(winners)), times


def deal(given: argparse.Namespace, rules: Rules, seed: int) -> dict[str, list[float]]:
    settings = {} if given.iterations is None else {"iterations": given.iterations}
    searcher = partial(bots.searcher, **settings)
    other = starting_player() if given.among == "trained" else bots.planner
    seats = range(given.players)
    games = [play(rules, seed, [searcher if s == at else other for s in seats], at) for at in seats]
    return {"won": [won for won, _ in games], "times": [t for _, times in games for t in times]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--among", choices=("trained", "planner"), default="trained")
    parser.add_argument("--rules", default="balanced", help="the name of a preset")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--iterations", type=int, help="if not the usual")
    parser.add_argument("--deals", type=int, default=120)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="that of the first deal")
    parser.add_argument("--folder", type=Path, default=Path("build/searcher"))
    given = parser.parse_args()
    rules = preset(given.rules, players=given.players)
    folder = given.folder / f"{given.rules}-{given.players}-{given.among}-{given.iterations}"
    folder.mkdir(parents=True, exist_ok=True)
    deals = []
    for seed in range(given.seed, given.seed + given.deals):
        if not (file := folder / f"{seed}.json").exists():
            file.write_text(json.dumps(deal(given, rules, seed)))
        deals.append(json.loads(file.read_text()))
    wins = mean([fmean(it["won"]) for it in deals])
    times = sorted(t for it in deals for t in it["times"])
    print(
        f"It wins {wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%}) of"
        f" {len(deals) * given.players} games, where {1 / given.players:.1%} is its share.\n"
        f"A decision takes {1000 * fmean(times):.0f} ms on average,"
        f" and 95% take less than {1000 * times[len(times) * 95 // 100]:.0f} ms."
    )


if __name__ == "__main__":
    main()
