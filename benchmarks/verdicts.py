"""How long `compare` takes at its defaults. The target is a minute on two idle cores.

python benchmarks/verdicts.py
"""

import os
import time

TARGET = 60
WORKERS = 2


def main() -> None:
    started = time.perf_counter()
    # Imported here so that the clock counts all that a designer waits for, workers' start included.
    from pensionati import Rules, compare

    # A change that leaves games as long as they are as written, which is the slow case.
    found = compare(Rules(), Rules(mugged_tile="mugger"), jobs=WORKERS, progress=False)
    found._repr_html_()
    seconds = time.perf_counter() - started
    games = sum(sample.games for sample in found.samples.values())
    verdict = "met" if seconds <= TARGET else "MISSED"
    print(f"compare at its defaults: {games} games, sentences and plot in {seconds:.1f} s")
    print(f"{WORKERS} workers on {os.cpu_count()} cores; the target of {TARGET} s is {verdict}")


if __name__ == "__main__":
    main()
