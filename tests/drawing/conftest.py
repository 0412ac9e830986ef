import random

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from pensionati import Game


@pytest.fixture(scope="session")
def games_by_last_move():
    """For each kind of move, a game in which one has just been made."""
    rng, found = random.Random(1), {}
    for seed in range(12):
        game = Game(players=4, seed=seed)
        while moves := game.legal_moves():
            kind = rng.choice(sorted({move.kind for move in moves}))
            game.play(rng.choice([move for move in moves if move.kind == kind]))
            if kind not in found:
                found[kind] = game.copy()
    return found


@pytest.fixture
def colours_on():
    """Render some axes, and give a function from a point on them to its colour as hex."""

    def render(ax):
        canvas = FigureCanvasAgg(ax.figure)
        canvas.draw()
        pixels = np.asarray(canvas.buffer_rgba())

        def colour_at(x, y):
            column, row = ax.transData.transform((x, y))
            return "#" + bytes(pixels[int(len(pixels) - row), int(column), :3]).hex()

        return colour_at

    return render
