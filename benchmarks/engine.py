"""Decisions a second in random playouts, beside python-chess in the same run.

    uv run python benchmarks/engine.py

Both list every legal move, pick one at random and play it, keeping history. Setting up each game
is timed too. The two take turns in short bouts, so that a busy machine slows both alike.
"""

import random
import statistics
import time

import chess

from pensionati import Game, Rules

BOUTS, SECONDS = 101, 0.15
RULES = Rules()


def pensionati_game(rng: random.Random) -> int:
    game = Game(RULES, players=4, seed=rng.randrange(10**9))
    decisions = 0
    while moves := game.legal_moves():
        game.play(rng.choice(moves))
        decisions += 1
    return decisions


def chess_game(rng: random.Random) -> int:
    # Cut off while the board is still busy, and spared the costly checks for a draw.
    board = chess.Board()
    while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return len(board.move_stack)


def rate(play, rng: random.Random) -> float:
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        decisions += play(rng)
    return decisions / spent


def main() -> None:
    rng = random.Random(0)
    bouts = [(rate(pensionati_game, rng), rate(chess_game, rng)) for _ in range(BOUTS)]
    ours, theirs = (statistics.fmean(rates) for rates in zip(*bouts, strict=True))
    low, _, high = statistics.quantiles(a / b for a, b in bouts)
    print(f"pensionati          {ours:8,.0f} decisions a second")
    print(f"python-chess {chess.__version__:6} {theirs:8,.0f} decisions a second")
    print(f"ratio {ours / theirs:.2f} (the middle half of the bouts: {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
