"""What never happened in a check's games: an effect, a move, a question, or an end."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random

from pensionati.engine.game import Game
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.lab.checking.effects import BEFORE_PLAY, HookUse
from pensionati.lab.checking.explorer import hurry
from pensionati.lab.checking.faults import RuleFinding, Scene
from pensionati.lab.checking.sticking import LONG_TURN
from pensionati.lab.checking.trial import LAST_ROUND, RuleTrial
from pensionati.words import HouseRuleError, Text

_CHANCES = 10
"""A built-in move counts as taken away once it was missing at so many decisions."""
_RACES = 6


def took_effect(rule: HouseRule, uses: Sequence[HookUse]) -> bool:
    """Limiting the number of players is an effect only for a rule that does nothing in play."""
    own = [use for use in uses if use.rule == rule.name]
    return any(use.changed for use in [it for it in own if it.hook not in BEFORE_PLAY] or own)


def never_happened(trial: RuleTrial, checked: Sequence[HouseRule]) -> Iterator[RuleFinding]:
    uses = list(trial.effects.uses())
    for rule in checked:
        own, worked = [use for use in uses if use.rule == rule.name], took_effect(rule, uses)
        if not worked:
            key = "check.effect.never" if own else "check.effect.no_hooks"
            text = Text(key, rule=rule.label())
            yield RuleFinding("effect", "problem" if own else "undecided", text)
        for use in own:
            names = {"rule": use.rule, "name": use.hook, "n": use.asked}
            if use.sort != "hook" and not use.asked:
                yield RuleFinding(
                    "never_legal", "problem", Text(f"check.never.{use.sort}", **names)
                )
            elif worked and not use.changed:
                key = "check.effect.idle" if use.asked else "check.effect.not_asked"
                yield RuleFinding("effect", "undecided", Text(key, **names))
    for kind, scenes in trial.taken_away.items():
        if kind not in trial.legal and len(scenes) >= _CHANCES:
            text = Text("check.never.built_in", name=kind, n=len(scenes))
            yield RuleFinding("never_legal", "undecided", text, scenes[0])


def none_ended(trial: RuleTrial) -> bool:
    return not any(map(_ended, trial.played_through))


def never_ended(trial: RuleTrial, tick: Callable[[], object]) -> Iterator[RuleFinding]:
    """No game came to an end, although a race on the same deals does without the checked rules."""
    games = trial.played_through
    if not (games and none_ended(trial)):
        return
    deals = [(len(game.players), game.seed) for game in games[:_RACES]]
    finished = sum(_race_ends(trial.others, *it, tick) for it in deals)
    if 2 * finished <= len(deals) or any(_race_ends(trial.rules, *it, tick) for it in deals):
        return
    arrived = any(game.entry.position.arrived for game in games)
    key = "check.stuck.no_end" if arrived else "check.stuck.no_arrival"
    text = Text(key, n=len(games), finished=finished, of=len(deals))
    last = games[0].entry
    tone = "problem" if len(deals) == _RACES else "undecided"
    yield RuleFinding("stuck", tone, text, Scene(games[0].seed, last.parent or last))


def _ended(game: Game) -> bool:
    return bool(game.result and game.result.ending != "out_of_rounds")


def _race_ends(rules: Rules, players: int, seed: int, tick: Callable[[], object]) -> bool:
    with suppress(HouseRuleError):
        game, rng = Game(rules, players=players, seed=seed), Random(seed)
        for _ in range(LAST_ROUND * LONG_TURN):
            if game.result or game.entry.position.round > LAST_ROUND:
                return _ended(game)
            tick()
            game.play(hurry(game.entry.position, game.legal_moves(), rng))
    return False
