"""The network that judges a position, and its weights.

Each rival goes through the same small layer, together with the seat's own inputs, so one network
serves any number of players. Inputs and weights are rounded to binary fractions, which makes every
sum exact: no library, batch or machine can change a move by adding in another order.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]

NOTES = 16
"""The inputs that only one set of rules gives a meaning to. They start with no weight."""
OWN, RIVAL = NOTES + 126, 30
WIDE, PAIRED, DEEP = 96, 32, 48
WORTH, CHANCE = 0, 1
"""The first two outputs. Each rival's chance of winning follows, in the order of play."""

WEIGHT_STEP = 2.0**-12
_INPUT_STEP = 2.0**-7
MOST_STEPS = 2**15 - 1


def shapes(squares: int) -> dict[str, tuple[int, ...]]:
    """The weights of a network for a town of so many cells."""
    return {
        "own": (OWN, WIDE + PAIRED),
        "own_bias": (WIDE + PAIRED,),
        "squares": (squares, WIDE + PAIRED),
        "rival": (RIVAL, PAIRED),
        "deep": (WIDE, DEEP),
        "pooled": (PAIRED, DEEP),
        "deep_bias": (DEEP,),
        "out": (DEEP, 3),
        "out_bias": (3,),
        "rival_out": (PAIRED,),
    }


class Activations(NamedTuple):
    wide: Array
    paired: Array
    pooled: Array
    deep: Array
    out: Array


def forward(weights: Mapping[str, Array], rows: Array) -> Activations:
    """A row is the number of the seat's square, its own inputs, and each rival's."""
    first = rows[:, 1 : 1 + OWN] @ weights["own"]
    first += weights["own_bias"]
    if len(weights["squares"]):
        first += weights["squares"][rows[:, 0].astype(np.intp)]
    rivals = rows[:, 1 + OWN :].reshape(-1, RIVAL) @ weights["rival"]
    paired = rivals.reshape(len(rows), -1, PAIRED)
    paired += first[:, None, WIDE:]
    np.maximum(paired, 0, out=paired)
    wide, pooled = np.maximum(first[:, :WIDE], 0), np.add.reduce(paired, 1)
    deep = wide @ weights["deep"]
    deep += pooled @ weights["pooled"]
    deep += weights["deep_bias"]
    np.maximum(deep, 0, out=deep)
    out = deep @ weights["out"]
    out += weights["out_bias"]
    return Activations(wide, paired, pooled, deep, out)


def logits(weights: Mapping[str, Array], layers: Activations) -> Array:
    """For each row: WORTH, CHANCE, and each rival's chance, as log odds."""
    rivals = layers.paired @ weights["rival_out"] + layers.out[:, 2:]
    return np.concatenate([layers.out[:, :2], rivals], axis=1)


def chance_of(log_odds: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chances


def as_rows(rows: list[bytes]) -> Array:
    table = np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), -1)
    rounded: Array = np.rint(table * np.float32(1 / _INPUT_STEP)) * np.float64(_INPUT_STEP)
    return rounded


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Weights that no longer change. ``Network.of`` rounds them."""

    weights: dict[str, Array]

    @classmethod
    def of(cls, weights: Mapping[str, Array]) -> Network:
        steps = {name: np.rint(it / WEIGHT_STEP) for name, it in weights.items()}
        return cls.from_steps(
            {name: it.clip(-MOST_STEPS, MOST_STEPS) for name, it in steps.items()}
        )

    @classmethod
    def untrained(cls, seed: int) -> Network:
        rng = np.random.default_rng(seed)
        weights = {
            name: rng.normal(0, max(1, shape[0]) ** -0.5, shape)
            for name, shape in shapes(0).items()
        }
        weights["own"][:NOTES] = 0
        for name in ("own_bias", "deep_bias", "out", "rival_out"):
            weights[name] *= 0.1
        weights["out_bias"][:] = -1
        return cls.of(weights)

    @classmethod
    def from_steps(cls, steps: Mapping[str, NDArray[Any]]) -> Network:
        return cls({name: values.astype(np.int16) * WEIGHT_STEP for name, values in steps.items()})

    def steps(self) -> dict[str, NDArray[np.int16]]:
        """The weights as whole numbers of WEIGHT_STEP."""
        return {name: (it / WEIGHT_STEP).astype(np.int16) for name, it in self.weights.items()}

    def for_town(self, squares: int) -> Network:
        """The same network with a weight, so far of nothing, for each cell of a town."""
        return Network(self.weights | {"squares": np.zeros(shapes(squares)["squares"])})

    def worth(self, rows: Array) -> list[float]:
        """The log odds by which moves are ranked."""
        worths: list[float] = forward(self.weights, rows).out[:, WORTH].tolist()
        return worths

    def judge(self, rows: Array) -> Array:
        """Every output, from 0 to 1."""
        return chance_of(logits(self.weights, forward(self.weights, rows)))

    def __reduce__(self) -> tuple[object, ...]:
        return Network.from_steps, (self.steps(),)
