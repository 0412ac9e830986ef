"""Playtests of four trained bots beside those of another copy's four planners, and training's time.

    git worktree add build/released <the commit of the last release>
    python benchmarks/trained_speed.py build/released

Each copy plays in a process of its own, and the two take turns in short bouts, so that a busy
machine slows both alike.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from pensionati import preset, train_bot

BOUTS = 5
GAMES = {"balanced": 20, "as_written": 8}

PLAYER = """
import sys, time
from functools import cache
from pensionati import preset, simulate

preset, bot = cache(preset), sys.argv[1]
if bot == "starting":
    from pensionati import train_bot

    bot = train_bot(games=0, progress=False)
for seed, line in enumerate(sys.stdin):
    name, games = line.split()
    start = time.process_time()
    study = simulate(
        preset(name), bots=[bot] * 4, games=int(games), seed=seed, jobs=1, progress=False
    )
    print(time.process_time() - start, study.games.rounds.mean(), flush=True)
"""


def start(copy: Path, bot: str) -> subprocess.Popen:
    env = os.environ | {"PYTHONPATH": str(copy.resolve()), "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", PLAYER, bot], cwd=copy, env=env, **pipes)


def bout(player: subprocess.Popen, name: str) -> tuple[float, float]:
    """Games a minute of one core, and their average rounds."""
    print(name, GAMES[name], file=player.stdin, flush=True)
    seconds, rounds = map(float, player.stdout.readline().split())
    return 60 * GAMES[name] / seconds, rounds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("other", type=Path, help="the folder that holds the other pensionati")
    parser.add_argument("--starting", action="store_true", help="play by the starting weights")
    given = parser.parse_args()
    other, kind = given.other, "starting" if given.starting else "trained"
    for name in () if given.starting else GAMES:
        begun = time.perf_counter()
        bot = train_bot(preset(name), progress=False)
        print(f"{name}: train_bot took {time.perf_counter() - begun:.0f} s. {bot.sentence()}")
    with start(Path(__file__).parents[1], kind) as ours, start(other, "planner") as theirs:
        for name in GAMES:
            # The first bout fills the tables.
            _, *bouts = [(*bout(ours, name), *bout(theirs, name)) for _ in range(1 + BOUTS)]
            rate, rounds, their_rate, their_rounds = zip(*bouts, strict=True)
            ratios = sorted(a / b for a, b in zip(rate, their_rate, strict=True))
            for who, games, length in (
                ("trained", rate, rounds),
                ("other", their_rate, their_rounds),
            ):
                speed, mean = statistics.harmonic_mean(games), statistics.fmean(length)
                print(f"{name}, {who}: {speed:,.0f} games a minute, of {mean:.1f} rounds")
            times = statistics.harmonic_mean(rate) / statistics.harmonic_mean(their_rate)
            print(f"{name}: {times:.1f} times (bouts from {ratios[0]:.1f} to {ratios[-1]:.1f})")


if __name__ == "__main__":
    main()
