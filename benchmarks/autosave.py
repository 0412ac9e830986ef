"""What keeping work on disk adds to a click, in a new game and in a very long one.

    uv run python -m benchmarks.autosave

The clock runs in the kernel, from a move's click until the table is redrawn. Clicks come at uneven
times, so that some meet the thread that writes.
"""

import os
import random
import statistics
import tempfile
import time

from pensionati import Game, Table

CLICKS = 80


def play_on(game: Game, rng: random.Random, play) -> None:
    while game.result:
        game.go_to(rng.choice(game.history[:-1]))
    play(str(rng.choice(game.legal_moves())))


def measure(entries: int, setting: str) -> list[float]:
    os.environ["PENSIONATI_AUTOSAVE"] = setting
    game, rng, times = Game(seed=7), random.Random(0), []
    while len(game.entries) < entries:
        play_on(game, rng, game.play)
    table = Table(game)

    def click(move: str) -> None:
        time.sleep(rng.uniform(0.05, 0.3))
        began = time.perf_counter()
        table.board.act(f"move:{move}")
        times.append(1000 * (time.perf_counter() - began))

    for _ in range(CLICKS):
        play_on(game, rng, click)
    table.close()
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(1, "off")  # Pictures are drawn once, whichever run comes first.
        for entries in (1, 2000):
            for name, setting in (("off", "off"), ("on", folder)):
                times = measure(entries, setting)
                median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(f"{entries} entries, {name}: median {median:.0f} ms, 95% under {slow:.0f} ms")
