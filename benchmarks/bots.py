"""Four-planner games a minute on two workers, and how long the searcher and hints take to answer.

uv run python benchmarks/bots.py
"""

import statistics
import time
from random import Random

from pensionati import Game, Rules, bots, simulate

GAMES, WORKERS = 400, 2
SEARCHED_GAMES = 5
RULES = {"as written": Rules(), "a race": Rules(arrival_bonus=100, final_refill=True)}


def planners(rules: Rules) -> str:
    # The first few games start the workers and fill their tables.
    simulate(rules, games=12, seed=1, jobs=WORKERS, progress=False)
    start = time.perf_counter()
    study = simulate(rules, games=GAMES, jobs=WORKERS, progress=False)
    rate = GAMES * 60 / (time.perf_counter() - start)
    return f"{rate:,.0f} games a minute, of {study.games.rounds.mean():.0f} rounds on average"


def answers(rules: Rules) -> tuple[list[float], list[float]]:
    """The seconds that the searcher takes for each decision among planners, and that hints do."""
    searched, hinted = [], []
    for seed in range(SEARCHED_GAMES):
        game, rng = Game(rules, seed=seed), Random(seed)
        while not game.result:
            if game.to_move != game.players[seed % 4]:
                game.play(bots.planner(game.view(), rng))
                continue
            start = time.perf_counter()
            move = bots.searcher(game.view(), rng)
            middle = time.perf_counter()
            bots.hints(game.view())
            searched.append(middle - start)
            hinted.append(time.perf_counter() - middle)
            game.play(move)
    return searched, hinted


def spread(seconds: list[float]) -> str:
    return f"{statistics.fmean(seconds):.3f} s a decision on average, {max(seconds):.2f} s at most"


def main() -> None:
    for name, rules in RULES.items():
        print(f"{name}:")
        print(f"  four planners  {planners(rules)}")
        searched, hinted = answers(rules)
        print(f"  searcher       {spread(searched)}, {sum(searched) / SEARCHED_GAMES:.1f} s a game")
        print(f"  hints          {spread(hinted)}")


if __name__ == "__main__":
    main()
