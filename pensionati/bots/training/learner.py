"""Fitting the network to what happened in its games, by Adam on the cross-entropy."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from copy import deepcopy
from typing import NamedTuple

import numpy as np

from pensionati.bots.training.examples import Examples, joined, targets_of
from pensionati.bots.training.network import (
    NOTES,
    OWN,
    PAIRED,
    RIVAL,
    WIDE,
    WORTH,
    Array,
    Network,
    chance_of,
    forward,
    logits,
)

_BATCH, _POOLS_A_BATCH = 256, 4
_REJUDGED = 3
"""A lesson's targets are worked out again each time that so many more have been taken."""
OTHER_OUTPUTS = 0.3
"""How much each chance counts in the error, beside the worth that moves are chosen by."""
_MOMENTUM, _SCALE_KEPT, _TINY = 0.9, 0.995, 1e-5
_WARM_UP = 50
_EVIDENCE_KEPT, _LONG_TRACE = 0.88, 0.93
_LEAST_TRUST = 0.1
_DECAY = 0.02
"""The pull of each weight towards where it began, for each unit of the rate."""


class _Pool(NamedTuple):
    """One lesson's examples with one number of players, and what each should be judged."""

    examples: Examples
    targets: Array


class Learner:
    def __init__(self, network: Network, seed: int, *, remembers: int, general: bool = False):
        """It fits the examples of the last ``remembers`` lessons.

        A ``general`` one learns many rules at once, and so leaves the weights of NOTES alone.
        """
        self._weights = {name: it.astype(np.float32) for name, it in network.weights.items()}
        self._anchor = {name: it * (not general) for name, it in self._weights.items()}
        self._average = {name: it.copy() for name, it in self._weights.items()}
        self._speed = {name: np.zeros_like(it) for name, it in self._weights.items()}
        self._scale = {name: np.zeros_like(it) for name, it in self._weights.items()}
        self._recent: deque[list[_Pool]] = deque(maxlen=remembers)
        self._rng = np.random.default_rng(abs(seed))
        self._general, self._steps = general, 0
        self._evidence = np.zeros(2)
        """In games that it had not seen: how far its changes of mind came true, and their size."""

    def __copy__(self) -> Learner:
        """One that learns on by itself. The examples never change, so they are shared."""
        twin, recent = object.__new__(Learner), self._recent
        vars(twin).update(deepcopy(vars(self), {id(recent): recent.copy()}))
        return twin

    def network(self) -> Network:
        """The average of the latest weights, moved back towards the first as far as it is doubted.

        A few games teach as much noise as truth to a network that already knows their rules.
        """
        trust, first = self.trust, self._anchor
        return Network.of(
            {n: first[n] + trust * (it - first[n]) for n, it in self._average.items()}
        )

    @property
    def trust(self) -> float:
        """The share of what it has learned that later games have borne out."""
        true, size = self._evidence
        return float(np.clip(1.25 * true / size - 0.25, _LEAST_TRUST, 1)) if size else 1.0

    def learn(
        self, fresh: Iterable[Examples], rate: float, passes: float, smoothing: float
    ) -> None:
        """Take in new examples, and fit ``passes`` times as many of the recent ones."""
        by_width: dict[int, list[Examples]] = {}
        for examples in fresh:
            by_width.setdefault(examples.rows.shape[1], []).append(examples)
        recent = self._recent
        recent.append([self._pool(joined(alike)) for alike in by_width.values()])
        if not self._general:
            found = sum(self._borne_out(pool.examples) for pool in recent[-1])
            self._evidence = _EVIDENCE_KEPT * self._evidence + found
        for at in range(len(recent) - 1 - _REJUDGED, -1, -_REJUDGED):
            recent[at] = [self._pool(pool.examples) for pool in recent[at]]
        if not by_width:
            return
        pools = [pool for lesson in recent for pool in lesson]
        sizes = np.array([len(pool.targets) for pool in pools])
        widths = np.array([pool.targets.shape[1] for pool in pools])
        steps = 1 + int(passes * sum(len(pool.targets) for pool in recent[-1]) / _BATCH)
        for width in self._rng.choice(widths, steps, p=sizes / sizes.sum()):
            alike = sizes * (widths == width)
            picked = self._rng.choice(len(pools), _POOLS_A_BATCH, p=alike / alike.sum())
            rows, targets = zip(*(self._sample(pools[at]) for at in picked), strict=True)
            self._step(gradients(self._weights, np.vstack(rows), np.vstack(targets)), rate)
        for name, weights in self._weights.items():
            self._average[name] += (1 - smoothing) * (weights - self._average[name])

    def _borne_out(self, fresh: Examples) -> Array:
        first, now = (
            chance_of(forward(weights, fresh.rows).out[:, WORTH])
            for weights in (self._anchor, self._average)
        )
        outcome = targets_of(fresh, self._anchor, _LONG_TRACE)[:, WORTH]
        return np.array([(now - first) @ (outcome - first), (now - first) @ (now - first)])

    def _pool(self, examples: Examples) -> _Pool:
        return _Pool(examples, targets_of(examples, self._average))

    def _sample(self, pool: _Pool) -> tuple[Array, Array]:
        picked = self._rng.integers(len(pool.targets), size=_BATCH // _POOLS_A_BATCH)
        return pool.examples.rows[picked], pool.targets[picked]

    def _step(self, slopes: dict[str, Array], rate: float) -> None:
        self._steps += 1
        if self._general:
            slopes["own"][:NOTES] = 0
            rate *= min(1.0, self._steps / _WARM_UP)
        corrected = rate * (1 - _SCALE_KEPT**self._steps) ** 0.5
        for name, slope in slopes.items():
            speed, scale, weights = self._speed[name], self._scale[name], self._weights[name]
            speed += (1 - _MOMENTUM) * (slope - speed)
            scale += (1 - _SCALE_KEPT) * (slope * slope + _TINY**2 - scale)
            weights -= corrected * speed / (np.sqrt(scale) + _TINY)
            weights -= rate * _DECAY * (weights - self._anchor[name])


def gradients(weights: dict[str, Array], rows: Array, targets: Array) -> dict[str, Array]:
    """The slope of the mean error along each weight."""
    layers = forward(weights, rows)
    error = (chance_of(logits(weights, layers)) - targets) / len(rows)
    error[:, 1:] *= OTHER_OUTPUTS
    rivals = error[:, 2:]
    out = np.concatenate([error[:, :2], rivals.sum(axis=1, keepdims=True)], axis=1)
    deep = (out @ weights["out"].T) * (layers.deep > 0)
    paired = (deep @ weights["pooled"].T)[:, None] + rivals[:, :, None] * weights["rival_out"]
    paired *= layers.paired > 0
    first = np.empty((len(rows), WIDE + PAIRED), rows.dtype)
    first[:, :WIDE] = (deep @ weights["deep"].T) * (layers.wide > 0)
    first[:, WIDE:] = paired.sum(axis=1)
    slopes = {
        "own": rows[:, 1 : 1 + OWN].T @ first,
        "own_bias": first.sum(axis=0),
        "rival": rows[:, 1 + OWN :].reshape(-1, RIVAL).T @ paired.reshape(-1, PAIRED),
        "deep": layers.wide.T @ deep,
        "pooled": layers.pooled.T @ deep,
        "deep_bias": deep.sum(axis=0),
        "out": layers.deep.T @ out,
        "out_bias": out.sum(axis=0),
        "rival_out": rivals.reshape(-1) @ layers.paired.reshape(-1, PAIRED),
    }
    if squares := len(weights["squares"]):
        slopes["squares"] = (np.arange(squares)[:, None] == rows[:, 0]).astype(rows.dtype) @ first
    return slopes
