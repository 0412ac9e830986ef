"""Samples with made-up measures, so that the truth is known, and settings for quick real ones."""

import numpy as np

from pensionati import Rules
from pensionati.lab.measures.sample import Sample
from pensionati.lab.studies.study import Study

QUIETLY = {"jobs": 1, "progress": False}


def sample(columns, *, seed=0, rules=None, bots=("planner",) * 4):
    """Each column is a value for each game, or a pair of lists: the parts and the wholes."""
    made = {name: np.array(values, float) for name, values in columns.items()}
    made = {n: c if c.ndim == 2 else np.array([c, np.ones_like(c)]) for n, c in made.items()}
    games = next(iter(made.values())).shape[1]
    return Sample(Study(rules or Rules(), bots, seed, games, (), (), ()), games, made, {})


def rate(share, games=1000):
    """Games in which something happens exactly so often."""
    return np.arange(games) < round(share * games)
