"""A network's weights as plain data, and the starting weights that the kit ships."""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files

import numpy as np

from pensionati.bots.training.network import MOST_STEPS, Network, shapes
from pensionati.files.text.json_checks import array, integer, table

STARTING_FILE = "starting_weights.json"
"""Written by scripts/train_starting_weights.py."""


def weights_as_data(network: Network) -> dict[str, list[int]]:
    return {name: steps.ravel().tolist() for name, steps in network.steps().items()}


def network_from_data(data: object, squares: int) -> Network:
    """Check the weights of a network for a town of so many cells."""
    expected, allowed = shapes(squares), range(-MOST_STEPS, MOST_STEPS + 1)
    given, steps = table(data, "weights", expected), {}
    for name, shape in expected.items():
        place, size = f"weights.{name}", int(np.prod(shape))
        numbers = [integer(it, place, allowed) for it in array(given[name], place, size, size)]
        steps[name] = np.array(numbers).reshape(shape)
    return Network.from_steps(steps)


@cache
def starting_network() -> Network:
    text = files(__package__).joinpath(STARTING_FILE).read_text("utf-8")
    return network_from_data(json.loads(text), 0)
