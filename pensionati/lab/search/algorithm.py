"""The search itself. It sees variants as sets of changes, and knows nothing of the game."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

from pensionati.lab.search.forecast import Forecast, Reading, Readings
from pensionati.lab.search.racing import race
from pensionati.lab.search.variants import Choice, Variant, neighbours, parts

CHANGE_COST = 0.04
"""A further change must be worth four points of some share that is off its target."""
LEAST_RACED = 6

_HOPEFUL, _CAUTIOUS = -0.5, 0.5
"""What is not known of a variant counts for it when choosing what to try, and later against it."""
_STARTS = 3
"""The next variant is sought near so many of the leaders."""
_REFUSED = ("", "refused")

PlayVariant = Callable[[Variant, int], Readings | None]
"""A variant's figures after so many games in all, or None if it cannot be played."""


class SearchAlgorithm:
    """Many variants play the first stage, each chosen from the games so far. The best then race."""

    def __init__(
        self,
        choices: Mapping[str, Choice],
        most: int,
        keep: int,
        stages: Sequence[int],
        play: PlayVariant,
    ) -> None:
        self.choices, self.keep, self.stages, self.play = choices, keep, stages, play
        self.most = min(most, len(choices))
        self.games: dict[Variant, int] = {}
        """For every variant that was tried, in order, its last stage. It is 0 for one refused."""
        self._readings: dict[Variant, Readings] = {}
        self._forecast: Forecast | None = None

    @property
    def raced(self) -> int:
        return max(LEAST_RACED, 2 * self.keep)

    def run(self, trials: int, seed: int) -> None:
        first, rng = self.stages[0], Random(seed)
        self._try(frozenset(), first)
        for _ in range(trials // 3):
            self._try(self._unlike_the_others(rng), first)
        while len(self.games) < trials and (variant := self._most_promising()) is not None:
            self._try(variant, first)
        while True:
            entrants = self._ranked(v for v, games in self.games.items() if games)[: self.raced]
            race(entrants, lambda it, _: self.loss(it), self.stages[1:], self.keep, self._try)
            simpler = [it for best in self.best() for it in parts(best) if it not in self.games]
            if not simpler:
                return
            for variant in simpler:
                self._try(variant, first)

    def loss(self, variant: Variant) -> float:
        return self._losses([variant], _CAUTIOUS)[0] if self.games[variant] else math.inf

    def best(self) -> list[Variant]:
        """Of those that got furthest, leaving out any that only adds changes to a better one."""
        furthest = max(self.games.values(), default=0)
        found: list[Variant] = []
        for variant in self._ranked(v for v, games in self.games.items() if 0 < games == furthest):
            if not any(better < variant for better in found):
                found.append(variant)
        return found[: self.keep]

    def _try(self, variant: Variant, games: int) -> None:
        if self.games.get(variant, -1) >= games:
            return
        readings = self.play(variant, games)
        # As a figure like the others, a refusal turns the search away from whatever caused it.
        refused = Reading(float(readings is None), 0, -math.inf, 0.5)
        self._readings[variant], self._forecast = {**(readings or {}), _REFUSED: refused}, None
        self.games[variant] = 0 if readings is None else games

    def _losses(self, variants: Sequence[Variant], caution: float) -> list[float]:
        self._forecast = self._forecast or Forecast(self.choices, self._readings)
        shortfalls = self._forecast.shortfalls(variants, caution).tolist()
        # Rounded, so that the order in which a computer adds seldom settles a tie.
        pairs = zip(shortfalls, variants, strict=True)
        return [round(far + CHANGE_COST * len(variant), 6) for far, variant in pairs]

    def _ranked(self, variants: Iterable[Variant], caution: float = _CAUTIOUS) -> list[Variant]:
        listed = list(dict.fromkeys(variants))
        losses = dict(zip(listed, self._losses(listed, caution), strict=True))
        return sorted(listed, key=losses.__getitem__)

    def _unlike_the_others(self, rng: Random) -> Variant:
        """Several changes at once, of those that were tried least, so that each is soon seen."""
        tried = Counter(change for variant in self.games for change in variant)
        named = Counter(name for name, _ in tried.elements())
        names = sorted(self.choices, key=lambda name: named[name] + rng.random())
        changes = []
        for name in names[: rng.randint(math.ceil(self.most / 2), self.most)]:
            offered = [(name, at) for at in range(self.choices[name].settings)]
            changes.append(min(offered, key=lambda change: tried[change] + rng.random()))
        return frozenset(changes)

    def _most_promising(self) -> Variant | None:
        """The forecast is followed downhill from the leaders. None once all have been tried."""
        seen: list[Variant] = []
        for variant in self._ranked(self.games)[:_STARTS]:
            visited = set()
            while variant not in visited:
                visited.add(variant)
                seen += (near := self._near(variant))
                variant = self._ranked([variant, *near], _HOPEFUL)[0]
        untried = [it for it in seen if it not in self.games] or [
            it for variant in self.games for it in self._near(variant) if it not in self.games
        ]
        return self._ranked(untried, _HOPEFUL)[0] if untried else None

    def _near(self, variant: Variant) -> list[Variant]:
        """One that has all the changes allowed may also swap one for another."""
        starts = [variant, *(parts(variant) if len(variant) == self.most else ())]
        return [it for start in starts for it in neighbours(start, self.choices, self.most)]
