"""Whether a review's chances come true: of the players who are given 30%, do 30% win?

    python -m benchmarks.calibration             judged by the weights that the kit ships
    python -m benchmarks.calibration --trained   judged by a bot that is trained for the rules

Every player's chance at every third entry before the last is sorted into a band. The chances of
one game all rest on one result, so each interval counts whole games. A case is calibrated if the
mean gap is at most 3 points, and every band's chance lies within the interval of its wins. The
intervals of a case hold all together 19 times in 20. Nothing was tuned on the games of these seeds.
"""

import argparse
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from pensionati import Game, TrainedBot, play_game, preset, train_bot
from pensionati.lab.intervals import ratio, tail_for
from pensionati.lab.reviews.reviewer import chances_at, with_logs

FIRST_SEED = 17_320_000
EDGES = (0, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1)
MOST_GAP = 0.03
CASES = (
    ("balanced", "trained", 300),
    ("balanced", "planner", 150),
    ("as_written", "planner", 60),
    ("as_written", "trained", 20),
)
"""The rules, who plays the four seats, and how many games."""


def tally(game: Game, judge: TrainedBot) -> NDArray[np.float64]:
    """For each band: how many chances fell in it, their sum, and how many of them came true."""
    said, won = [], []
    for entry, logs in islice(with_logs(game.entry.line()[:-1]), 0, None, 3):
        for colour, chance in chances_at(judge, entry, logs).items():
            said.append(chance)
            won.append(float(colour in game.result.winners))
    return np.array([np.histogram(said, EDGES, weights=it)[0] for it in (None, said, won)], float)


def mean_gap(games: NDArray[np.float64]) -> float:
    count, said, won = games.sum(axis=0)
    return float(abs(said - won).sum() / count.sum())


def report(games: NDArray[np.float64]) -> None:
    print("| Band | Chance given | Won | Games | Within the interval |\n|---|---|---|---|---|")
    missed = 0
    for band, (count, said, won) in enumerate(games.T):
        if count.any():
            given, wins = said.sum() / count.sum(), ratio(won, count, tail_for(len(EDGES) - 1))
            within = wins.low <= given <= wins.high
            missed += not within
            name = f"{100 * EDGES[band]:.0f}–{EDGES[band + 1]:.0%}"
            print(f"| {name} | {given:.0%} | {wins} | {wins.games} | {'yes' if within else 'NO'} |")
    rng, gap = np.random.default_rng(0), mean_gap(games)
    low, high = np.quantile(
        [mean_gap(rng.choice(games, len(games))) for _ in range(2000)], [0.025, 0.975]
    )
    verdict = "calibrated" if gap <= MOST_GAP and not missed else "NOT calibrated"
    print(f"Mean gap {100 * gap:.1f} points ({100 * low:.1f}–{100 * high:.1f}): {verdict}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--trained", action="store_true", help="train a judge for each case")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="that of the first game")
    parser.add_argument("--only", choices=("balanced", "as_written"), help="the rules to judge")
    given = parser.parse_args()
    for name, player, games in (case for case in CASES if given.only in (None, case[0])):
        rules, count = preset(name), max(2, round(games * given.scale))
        judge = train_bot(rules, 4, games=None if given.trained else 0, progress=False)
        seats = [judge if player == "trained" else player] * 4
        print(f"\n{name}, {count} games of four {player} bots", flush=True)
        played = (play_game(rules, seats, given.seed + number) for number in range(count))
        report(np.array([tally(game, judge) for game in played]))


if __name__ == "__main__":
    main()
