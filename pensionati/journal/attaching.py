"""How a verdict, a study, a trained bot or a game becomes a record, and is opened again."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.files.formats.game_json.entries import played_under
from pensionati.files.formats.games import format_game, parse_game
from pensionati.files.text.json_checks import digest
from pensionati.journal.facts import MEASURES, MainFigures, Said, facts_as_data
from pensionati.journal.people.at_table import SeatsSaid
from pensionati.journal.people.in_results import with_people_of
from pensionati.journal.people.playtest import PeopleGame
from pensionati.journal.people.playtests import Playtests
from pensionati.journal.people_games import attach_games, keep_from_the_screen
from pensionati.lab.answers.answer import Answer
from pensionati.lab.intervals import TAIL, Estimate
from pensionati.lab.measures.sample import Sample
from pensionati.lab.people.beside_bots import PeopleAndBots
from pensionati.lab.remedies.remedy import is_trial
from pensionati.lab.restricted_play import RestrictedPlay
from pensionati.lab.storage.result_file import format_result, parse_result
from pensionati.lab.storage.study_file import format_study, parse_study
from pensionati.lab.studies.describing import with_mark, worded
from pensionati.lab.studies.study import Study
from pensionati.lab.training.bot_file import format_bot, read_bot
from pensionati.lab.training.trained_bot import TrainedBot
from pensionati.words import InputError, Text, quote

if TYPE_CHECKING:
    from pensionati.journal.journal import Journal
    from pensionati.journal.records import JournalRecord
    from pensionati.journal.version import JournalVersion

MOST_REPLAYS = 1000
"""A larger study keeps all its figures, but the moves of only so many games."""

_MOST_LINES = 3


def subjects(thing: object) -> Sequence[Rules | str]:
    """The rules that something is about, or their fingerprint. Empty if no journal takes it."""
    if isinstance(thing, Answer):
        return [_unrestricted(sample.played) for sample in _judged(thing)]
    if isinstance(thing, Study):
        return [thing.played] if thing.records else []
    if isinstance(thing, TrainedBot):
        return [thing.rules_fingerprint] if thing.games else []
    if isinstance(thing, Game):
        moves = [entry for entry in thing.history if entry.move] or [thing.entry]
        return list({id(rules): rules for rules in map(played_under, moves)}.values())
    return []


def attach(
    journal: Journal, thing: object, version: JournalVersion | None
) -> JournalRecord | list[JournalRecord]:
    """Only people's games need telling their ``version``. All else knows its own rules."""
    if isinstance(thing, PeopleGame):
        return attach_games(journal, [thing], version)[0]
    if isinstance(thing, Playtests):
        return attach_games(journal, thing, version)
    if not isinstance(thing, Answer | Study | TrainedBot | Game):
        raise InputError(Text("journal.error.not_a_record", value=quote(thing)))
    if version and not any(version in journal.versions_of(it) for it in subjects(thing)):
        raise InputError(Text("journal.error.other_rules", name=version.name))
    return _keep(journal, thing)


def _keep(journal: Journal, thing: Answer | Study | TrainedBot | Game) -> JournalRecord:
    if not (about := subjects(thing)):
        raise InputError(Text("journal.error.no_games"))
    if isinstance(thing, Answer):
        samples = [(_plan(it.study), it.games) for it in thing.samples.values()]
        key, facts = digest(thing.kind, thing.setup, samples), _verdict(journal, thing)
        return journal.keep("verdict", about, key, facts, format_result(thing), "result")
    if isinstance(thing, Study):
        numbers = thing.numbers()
        key, data = (
            digest(_plan(thing), numbers),
            format_study(thing, replays=numbers[:MOST_REPLAYS]),
        )
        return journal.keep("study", about, key, _study(journal, thing), data, "study")
    if isinstance(thing, TrainedBot):
        data = format_bot(thing)
        facts = facts_as_data(Text("journal.record.bot"), [Said(worded(thing.sentence))])
        return journal.keep("bot", about, digest(data.decode()), facts, data, "bot")
    return attach_played(journal, thing)


def attach_played(journal: Journal, game: Game, said: SeatsSaid | None = None) -> JournalRecord:
    """Keep a game, and a playtest too if people finished it."""
    keep_from_the_screen(journal, game, said)
    moves, about = [str(entry.move) for entry in game.history if entry.move], subjects(game)
    key = digest(game.seed, game.players, moves, journal.contents.fingerprints(about))
    facts = _game(game, len(moves))
    return journal.keep("game", about, key, facts, format_game(game).encode(), "game")


def open_record(record: JournalRecord) -> Any:
    name = str(record.file)
    own = [rule for version in record.versions for rule in version.rules.house_rules]
    if record.kind == "bot":
        return read_bot(record.file)
    parsers = {"verdict": parse_result, "study": parse_study, "game": parse_game}
    if parse := parsers.get(record.kind):
        opened = parse(record.read(), name, house_rules=own)  # type: ignore[operator]
        return with_people_of(record.journal, opened)
    raise InputError(Text("journal.error.unknown_kind", file=name, kind=quote(record.kind)))


def _judged(answer: Answer) -> list[Sample]:
    """A remedy that a check tried is not what the check was about."""
    return [it for key, it in answer.samples.items() if it.games and not is_trial(key)]


def _unrestricted(rules: Rules) -> Rules:
    own = [rule for rule in rules.house_rules if rule.name != RestrictedPlay.__name__]
    return rules if len(own) == len(rules.house_rules) else rules.replace(house_rules=own)


def _plan(study: Study) -> tuple[object, ...]:
    bots = study.bots, study.bot_fingerprints, study.bots_version
    return study.played.fingerprint, *bots, study.seed


def _verdict(journal: Journal, answer: Answer) -> dict[str, Any]:
    def figures() -> Iterator[MainFigures]:
        for sample in _judged(answer):
            if _unrestricted(sample.played) is sample.played:
                found = {it: sample.estimate(it, TAIL) for it in MEASURES if it in sample.columns}
                yield _figures(journal, sample.study, sample.games, found)

    opening, rest = answer.parts()
    lines = [Said(point.text, point.tone) for point in opening or rest[:_MOST_LINES]]
    bots = dict.fromkeys(bot for it in answer.samples.values() for bot in it.study.bots)
    name = worded(answer.title)
    title = Text("journal.record.verdict", title=name, n=answer.games, bots=list(bots))
    facts = facts_as_data(title, lines, figures())
    if before := answer.samples.get((0, "a")):
        (facts["baseline"],) = journal.contents.fingerprints([before.played])
    if isinstance(answer, PeopleAndBots):
        for version in journal.versions_of(answer.rules)[:1]:
            games = version.playtests
            if digest(games.figures_under(answer.rules).plain()) == digest(answer.setup["people"]):
                facts["playtests"] = sorted(it.key for it in version.records("playtest"))
    return facts


def _study(journal: Journal, study: Study) -> dict[str, Any]:
    summary = study.summary()
    found = {measure: summary.estimate(measure) for measure in MEASURES}
    title = Text("journal.record.study", n=len(study), bots=study.bots)
    return facts_as_data(title, (), [_figures(journal, study, len(study), found)])


def _figures(
    journal: Journal, study: Study, games: int, found: Mapping[str, Estimate]
) -> MainFigures:
    own = study.bot_fingerprints
    bots = tuple(str(with_mark(bot, own[bot])) if bot in own else bot for bot in study.bots)
    values = {
        measure: (float(it.value), float(it.low), float(it.high), int(it.games))
        for measure, it in found.items()
        if all(map(math.isfinite, it[:3]))
    }
    (fingerprint,) = journal.contents.fingerprints([study.played])
    return MainFigures(fingerprint, bots, study.bots_version, games, values)


def _game(game: Game, moves: int) -> dict[str, Any]:
    title = Text("journal.record.game", players=len(game.players), moves=moves)
    return facts_as_data(title, [Said(game.result.text())] if game.result else ())
