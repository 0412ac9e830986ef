"""Talking to another copy of the package, such as the last release, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

_SERVER = """
import sys, time
from functools import cache
from random import Random
from pensionati import Game, bots, preset, simulate

preset = cache(preset)
for line in sys.stdin:
    order, *words = line.split()
    if order == "playtest":
        name, games, seed = words
        start = time.process_time()
        study = simulate(preset(name), games=int(games), seed=int(seed), jobs=1, progress=False)
        print(time.process_time() - start, flush=True)
    elif order == "start":
        game, rng = Game(preset(words[0]), seed=int(words[1])), Random(words[1])
    elif order == "play":
        game.play(" ".join(words))
    elif order == "choose":
        moves = []
        while not game.result and game.to_move not in words:
            moves.append(bots.planner(game.view(), rng))
            game.play(moves[-1])
        print(*moves, sep=",", flush=True)
"""


class Copy:
    """The package that is in a folder. It plays the same deals, since a seed fixes them."""

    def __init__(self, folder: Path) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _SERVER],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(folder.resolve())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self) -> "Copy":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def tell(self, *words: object) -> None:
        print(*words, file=self.process.stdin, flush=True)

    def ask(self, *words: object) -> str:
        self.tell(*words)
        if not (answer := self.process.stdout.readline()):
            raise RuntimeError("the other copy of the package has stopped")
        return answer.strip()
