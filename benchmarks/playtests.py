"""Playtests: two workers against one, 10,000 games against 1,000, and planners' games a minute.

    uv run python benchmarks/playtests.py [--bot racer] [--games 10000]

Workers are started before anything is timed. One and two workers take turns in short bouts, so
that a busy machine slows both alike. Memory is the peak of this process and its workers together,
beyond what they held after start-up, with the tables and the summary made.
"""

import argparse
import statistics
import threading
import time

import psutil

from pensionati import simulate

BOUTS, BOUT_SECONDS = 5, 2.0
MEGABYTE = 1_000_000


def walker(view, rng):
    """So cheap that what is measured is the engine and the lab."""
    moves, far = view.legal_moves(), view.rules.town.distance_home
    here = far.get(view.pawns[view.colour], 0)
    onward = [m for m in moves if m.kind in ("walk", "light") and far[m.words[-1]] < here]
    return min(onward, key=lambda move: far[move.words[-1]]) if onward else rng.choice(moves)


def timed(bot, games: int, jobs: int, seed: int = 0) -> float:
    start = time.perf_counter()
    simulate(bots=[bot] * 4, games=games, seed=seed, jobs=jobs, progress=False)
    return time.perf_counter() - start


def memory() -> int:
    here = psutil.Process()
    return sum(process.memory_info().rss for process in (here, *here.children(recursive=True)))


def time_and_peak(bot, games: int) -> tuple[float, int]:
    done, seen = threading.Event(), []

    def watch() -> None:
        while not done.wait(0.25):
            seen.append(memory())

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    start = time.perf_counter()
    study = simulate(bots=[bot] * 4, games=games, seed=games, jobs=2, progress=False)
    made = study.games, study.seats, study.tiles, study.summary()
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    assert len(made[0]) == games
    return seconds, max(memory(), *seen, 0)


def games_for_a_bout(bot, jobs: int) -> int:
    timed(bot, 20, jobs)
    return max(20, round(BOUT_SECONDS * 20 / timed(bot, 20, jobs, seed=1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bot", help="a shipped bot to play in place of a very cheap one")
    parser.add_argument("--games", type=int, default=10_000, help="the size of the large study")
    asked = parser.parse_args()
    bot, many = asked.bot or walker, asked.games

    simulate(bots=[bot] * 4, games=8, jobs=2, progress=False).summary()
    start_up = memory()
    name = asked.bot or walker.__name__
    print(f"four {name}s; {start_up / MEGABYTE:.0f} MB after start-up, with two workers")
    times = []
    for games in (many // 10, many):
        seconds, peak = time_and_peak(bot, games)
        times.append(seconds)
        print(f"{games:7,} games  {seconds:6.1f} s  {(peak - start_up) / MEGABYTE:5.0f} MB more")
    print(f"ten times the games in {times[1] / times[0]:.1f} times the time")

    games = games_for_a_bout(bot, 1)
    ratios = sorted(timed(bot, games, 1, n) / timed(bot, games, 2, n) for n in range(2, 2 + BOUTS))
    spread = f"bouts of {games} games, from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"two workers at {statistics.median(ratios):.2f} times one ({spread})")

    games = 4 * games_for_a_bout("planner", 2)
    rate = 60 * games / timed("planner", games, 2, seed=2)
    print(f"four planners on two workers: {rate:,.0f} games a minute (over {games} games)")


if __name__ == "__main__":
    main()
