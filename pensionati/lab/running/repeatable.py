"""Whether the same seed and moves give the same game under a user's house rules."""

from __future__ import annotations

import pickle
import random
import sys
from collections.abc import Callable, Sequence
from typing import Any

from pensionati.engine.game import Game
from pensionati.engine.rules.house_rule import HouseRule, MissingRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.rules.versions import chance_used
from pensionati.engine.rules.versions.bytecode import in_the_kit
from pensionati.lab.studies.record import Record, replay
from pensionati.words import IllegalMove, InputError, Text

_TRIAL_MOVES = 200


def is_own_rule(rule: HouseRule) -> bool:
    """Whether it is the user's, or stands in for one that is, and not one that the kit ships."""
    return not in_the_kit(type(rule).__module__) or isinstance(rule, MissingRule)


def own_rules(rules: Rules) -> list[HouseRule]:
    return list(filter(is_own_rule, rules.house_rules))


def why_not_repeatable(rules: Rules, players: int) -> Text | None:
    """What can be told before a study's first game, from each rule's code and a short trial."""
    for rule in own_rules(rules):
        if name := chance_used(rule):
            return Text("lab.repeat.chance", rules=[rule.name], name=name)
        if why := _trial(rules.replace(house_rules=[rule]), players):
            return why
    return None


def why_not_repeated(rules: Rules, record: Record) -> Text | None:
    """What replaying a finished game shows, which may reach hooks that the trial did not."""
    if not (own := own_rules(rules)):
        return None
    return _why(own, lambda: replay(rules, record) is not None)


def _trial(rules: Rules, players: int) -> Text | None:
    rng = random.Random(0)
    try:
        game = Game(rules, players=players, seed=0)
        for _ in range(_TRIAL_MOVES):
            if not game.result:
                game.play(rng.choice(game.legal_moves()))
    except (InputError, IllegalMove):  # The study's own games will tell what is wrong, and where.
        return None

    def repeats() -> bool:
        again = Game(rules, players=players, seed=0)
        for entry in game.history:
            again.play(str(entry.move))
        return (again.position(), again.result) == (game.position(), game.result)

    return _why(rules.house_rules, repeats)


def _why(rules: Sequence[HouseRule], repeats: Callable[[], bool]) -> Text | None:
    names, before = [rule.name for rule in rules], _generators()
    try:
        if not repeats():
            return Text("lab.repeat.differs", rules=names)
        after = _generators()
        for name in (name for name in before if before[name] != after[name]):
            # Another thread may have drawn. Only the rule would draw the very same again.
            _rewind(name, before[name])
            if repeats() and _generators()[name] == after[name]:
                return Text("lab.repeat.chance", rules=names, name=name)
    except (InputError, IllegalMove):
        return Text("lab.repeat.differs", rules=names)
    return None


def _generators() -> dict[str, bytes]:
    """The state of each global generator."""
    states: dict[str, Any] = {"random": random.getstate()}
    if numpys := sys.modules.get("numpy.random"):
        states["numpy.random"] = numpys.get_state(legacy=False)
    return {name: pickle.dumps(state) for name, state in states.items()}


def _rewind(name: str, state: bytes) -> None:
    restore = random.setstate if name == "random" else sys.modules[name].set_state
    restore(pickle.loads(state))
