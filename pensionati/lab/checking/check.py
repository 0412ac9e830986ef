"""A house rule, checked in one call."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

from pensionati.engine.chance import check_seed
from pensionati.engine.checks import whole_number
from pensionati.engine.rules.house_rule import HouseRule, check_house_rules
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import check_deal
from pensionati.lab.checking.absences import never_ended, never_happened, none_ended
from pensionati.lab.checking.effects import HookUse
from pensionati.lab.checking.faults import FaultLog
from pensionati.lab.checking.missing import missing_place, missing_things
from pensionati.lab.checking.probing import probe_words
from pensionati.lab.checking.report import RuleReport
from pensionati.lab.checking.slowness import slows_the_planner
from pensionati.lab.checking.trial import RuleTrial
from pensionati.lab.running.plan import check_rules, usual_players, why_no_deal
from pensionati.lab.running.progress import progress_bar
from pensionati.lab.running.repeatable import why_not_repeatable
from pensionati.words import (
    HouseRuleError,
    InputError,
    Text,
    check_lang,
    collecting_warnings,
    quote,
)

GAMES = 9
MOST_GAMES = 1000
_SHORTEST_GAME = 6
"""With fewer rounds than this, it is no surprise if nobody gets home."""

Progress = Callable[[int, int], object]


def check_rule(
    rule: HouseRule | Rules,
    rules: Rules | None = None,
    *,
    players: int | None = None,
    games: int = GAMES,
    seed: int | None = 0,
    progress: bool | Progress = True,
    lang: str = "en",
) -> RuleReport:
    """Play quick games with a house rule, and report whether it works.

    The report says whether the rule ever took effect. It lists errors, hidden things that leak,
    moves that are never legal, games that stick, and what the town or the deck lacks.

    Args:
        rule: A house rule, or rules whose house rules are all to be checked.
        rules: The rules to add a house rule to. By default, the game as written.
        players: How many play. By default the usual number, the fewest and the most allowed.
        games: How many games to play. As many again are played if some part of the rule has
            not come into play by then.
        seed: The same seed gives the same report. With None, a fresh one is chosen.
        progress: Whether a long check shows a progress bar. A function is instead called before
            each decision, with the games done and the games in all.
        lang: The language of the report, "en" or "it".

    >>> from pensionati import Rules, StayOutside
    >>> report = check_rule(StayOutside(), Rules(max_rounds=3), games=2)
    >>> report.hooks[0].hook
    'why_not_mug'
    """
    games, seed = whole_number(games, 1, MOST_GAMES, "games"), check_seed(seed)
    check_lang(lang)
    base, checked = _what_to_check(rule, rules)
    log, trial, counts, uses = FaultLog(), None, list[int](), list[HookUse]()
    with collecting_warnings() as warnings:
        try:
            given = {it.name: it for it in (*base.house_rules, *checked)}
            base = base.replace(house_rules=list(given.values())).snapshot()
            counts = _player_counts(base, players)
            trial = _begin(base, checked, counts, log, seed)
        except HouseRuleError as error:
            log.add_error(error, "loading")
    for warning in warnings:
        if warning.text.key != "house.own_chance":  # That one is an error here.
            log.add("effect", "undecided", warning.text)
    if trial:
        with _as_function(progress, games, lang) as tell:
            _play(trial, checked, counts, games, log, tell)
        uses = list(trial.effects.uses())
    played = (trial.games, trial.decisions) if trial else (0, 0)
    seated = tuple(sorted(set(counts[: played[0]])))
    return RuleReport(base, checked, log.findings(), uses, *played, seated, seed, lang)


def _what_to_check(rule: object, rules: object) -> tuple[Rules, tuple[HouseRule, ...]]:
    if isinstance(rule, Rules):
        if rules is not None:
            raise InputError(Text("check.bad.both"))
        if not rule.house_rules:
            raise InputError(Text("check.bad.no_house_rules"))
        return rule, tuple(rule.house_rules)
    if not isinstance(rule, HouseRule | type):
        raise InputError(Text("check.bad.not_a_rule", value=quote(rule)))
    return check_rules(rules), check_house_rules([rule])


def _player_counts(rules: Rules, players: int | None) -> list[int]:
    """The number of players for each game in turn."""
    for rule in rules.referee.missing:
        raise InputError(rule.describe())
    allowed = rules.player_counts
    if not allowed:
        raise HouseRuleError(Text("check.no_players"))
    usual = usual_players(rules) if players is None else players
    check_deal(rules, usual)
    dealable = [count for count in allowed if not why_no_deal(rules, count)]
    return [usual] if players else [usual, dealable[-1], usual, dealable[0]]


def _begin(
    rules: Rules, checked: Sequence[HouseRule], counts: list[int], log: FaultLog, seed: int
) -> RuleTrial:
    """Look at all that needs no game."""
    copies = [rule for rule in rules.house_rules if any(rule.name == it.name for it in checked)]
    probe_words(rules, copies, log)
    for rule in copies:
        with log.catching("loading"):
            for tone, text in missing_things(rules, rule, max(counts)):
                log.add("missing", tone, text)
    if why := why_not_repeatable(rules, counts[0]):
        log.add("error", "problem", Text.join([why, Text("check.leak.not_sought")]))
    return RuleTrial(rules, copies, log, seed, repeats=not why)


def _play(
    trial: RuleTrial,
    checked: Sequence[HouseRule],
    counts: list[int],
    games: int,
    log: FaultLog,
    tell: Progress,
) -> None:
    def tick() -> None:
        tell(trial.games - 1, games if trial.games <= games else 2 * games)

    for players in cycle(counts):
        # More games could not help a rule that fails, or that lacks its tiles or its squares.
        hopeless = log.has("error") or log.has("missing")
        if trial.games >= games and (hopeless or not _awaits_something(trial, checked)):
            break
        if trial.games >= 2 * games or (log.has("stuck") and trial.games >= len(counts)):
            break
        trial.play(players, tick, at_length=trial.games >= games and not none_ended(trial))
    for name in sorted(trial.effects.unknown_places):
        log.add("missing", "problem", missing_place(name))
    # Games that broke off say nothing of what would have happened in them.
    if 2 * len(trial.played_through) > trial.games and not log.has("error"):
        for it in (*never_happened(trial, checked), *never_ended(trial, tick)):
            if it.topic != "never_legal" or not log.has("missing"):  # That would be the reason.
                log.add(it.topic, it.tone, it.text, it.scene)
        if slow := slows_the_planner(trial.put_to_bots, trial.others, tick):
            log.add("effect", "plain", slow)


def _awaits_something(trial: RuleTrial, checked: Sequence[HouseRule]) -> bool:
    could_end = trial.rules.max_rounds >= _SHORTEST_GAME
    return any(never_happened(trial, checked)) or (could_end and none_ended(trial))


@contextmanager
def _as_function(progress: bool | Progress, games: int, lang: str) -> Iterator[Progress]:
    if callable(progress):
        yield progress
        return
    with progress_bar(games, progress, lang) as bar:

        def tell(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield tell
