"""The search itself. It sees variants as sets of changes, and knows nothing of the game."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from types import ModuleType
from typing import Any, NamedTuple

from pensionati.words import InputError, Text

Variant = frozenset[tuple[str, int]]
"""For each thing that is changed, its name and the place of its value among those on offer."""

CHANGE_COST = 0.04
"""A further change must be worth four points of some share that is off its target."""

_ASKS_A_TRIAL = 12
"""Optuna is asked again when it repeats itself, but not for ever."""
_GOING_ON = 1 / 3
"""The part of the variants in a stage that may play the next."""
_NOTHING = ""


class Choice(NamedTuple):
    """One thing that may change."""

    settings: int
    ordered: bool
    """Whether neighbouring values are alike, as numbers are."""


class Outcome(NamedTuple):
    shortfall: float
    whole: bool
    """False if the variant was given up before its last stage."""


PlayVariant = Callable[[Variant, Callable[[float], bool]], Outcome | None]
"""Plays a variant, or gives None if it cannot be played.

Between stages it tells the function its shortfall so far, and learns whether to go on.
"""


def need_optuna() -> ModuleType:
    try:
        import optuna
    except ImportError:
        raise InputError(Text("mend.bad.no_optuna")) from None
    return optuna


class SearchAlgorithm:
    """Optuna proposes variants. Each of the best is also tried with one change fewer."""

    def __init__(
        self, choices: Mapping[str, Choice], most: int, keep: int, play: PlayVariant
    ) -> None:
        self.choices, self.keep, self.play = choices, keep, play
        self.most = min(most, len(choices))
        self.outcomes: dict[Variant, Outcome | None] = {}
        """Every variant that was tried, in order."""
        self._stages: defaultdict[int, dict[Variant, float]] = defaultdict(dict)

    def run(self, trials: int, seed: int) -> None:
        optuna = need_optuna()
        trials = min(trials, self._size())
        sampler = optuna.samplers.TPESampler(n_startup_trials=trials // 3, seed=seed % 2**32)
        with _quiet(optuna):
            study = optuna.create_study(sampler=sampler)
            study.enqueue_trial(self._as_parameters(frozenset()))
            for _ in range(trials * _ASKS_A_TRIAL):
                if len(self.outcomes) >= trials:
                    break
                trial = study.ask()
                variant = self._suggest(trial)
                fresh = variant not in self.outcomes
                if not (fresh and (outcome := self._try(variant)) and outcome.whole):
                    # Optuna ranks these below the rest, by how far they got, and looks elsewhere.
                    for stage, losses in self._stages.items():
                        if fresh and variant in losses:
                            trial.report(losses[variant], stage)
                    study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                    continue
                study.tell(trial, self.loss(variant))
                if self.best()[:1] == [variant] and len(self.outcomes) > trials // 3:
                    for smaller in self._untried_parts([variant]):
                        study.enqueue_trial(self._as_parameters(smaller))
        while smaller_ones := self._untried_parts(self.best()):
            self._try(smaller_ones[0])

    def loss(self, variant: Variant) -> float:
        outcome = self.outcomes[variant]
        return outcome.shortfall + CHANGE_COST * len(variant) if outcome else math.inf

    def best(self) -> list[Variant]:
        """The best few so far, leaving out any that only adds changes to a better one."""
        found: list[Variant] = []
        for variant in sorted(
            (v for v, o in self.outcomes.items() if o and o.whole), key=self.loss
        ):
            if not any(better < variant for better in found):
                found.append(variant)
        return found[: self.keep]

    def _try(self, variant: Variant) -> Outcome | None:
        stages = count()

        def goes_on(shortfall: float) -> bool:
            losses = self._stages[next(stages)]
            loss = losses[variant] = shortfall + CHANGE_COST * len(variant)
            ahead = sum(other < loss for other in losses.values())
            return ahead < max(self.keep, _GOING_ON * len(losses))

        outcome = self.outcomes[variant] = self.play(variant, goes_on)
        return outcome

    def _untried_parts(self, variants: Sequence[Variant]) -> list[Variant]:
        parts = (variant - {change} for variant in variants for change in sorted(variant))
        return [part for part in parts if part not in self.outcomes]

    def _suggest(self, trial: Any) -> Variant:
        """A few slots, each naming a change or none. With a switch each, half would be on."""
        names = [_NOTHING, *self.choices]
        chosen = [trial.suggest_categorical(f"slot {at}", names) for at in range(self.most)]
        return frozenset((name, self._setting(trial, name)) for name in chosen if name)

    def _setting(self, trial: Any, name: str) -> int:
        settings, ordered = self.choices[name]
        if ordered:
            return int(trial.suggest_int(name, 0, settings - 1))
        return int(trial.suggest_categorical(name, range(settings)))

    def _as_parameters(self, variant: Variant) -> dict[str, object]:
        changes = dict(sorted(variant))
        names = [*changes, *[_NOTHING] * (self.most - len(changes))]
        return {**{f"slot {at}": name for at, name in enumerate(names)}, **changes}

    def _size(self) -> int:
        """How many variants there are."""
        with_so_many = [1] + [0] * self.most
        for choice in self.choices.values():
            for changes in range(self.most, 0, -1):
                with_so_many[changes] += with_so_many[changes - 1] * choice.settings
        return sum(with_so_many)


@contextmanager
def _quiet(optuna: Any) -> Iterator[None]:
    level = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(level)
