"""A study's games as measures: from their records where that will do, and else replayed."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pensionati.engine.game import Game
from pensionati.lab.measures.columns import Columns, columns_of, own_column
from pensionati.lab.measures.facts import GameFacts, recorded_facts
from pensionati.lab.measures.measures import Measured, declaration, family_of
from pensionati.lab.measures.own import OwnMeasure

if TYPE_CHECKING:
    from pensionati.lab.studies.study import Study


def facts_of(study: Study, *, dealt: bool = True) -> Iterator[GameFacts]:
    """What the records tell. With ``dealt``, also how far each player had to go."""
    rules, start = study.rules, None
    for record in study.records:
        # Only a house rule can make the way home differ from game to game.
        if dealt and not rules.referee.missing and (rules.house_rules or not start):
            start = Game(rules, players=len(record.seats), seed=record.seed).start.position
        yield recorded_facts(record, study.kinds, study.actions, start)


def recorded_columns(study: Study) -> Columns:
    return Columns.of(facts_of(study), study.rules.max_rounds)


def with_replayed(known: Columns, study: Study, measures: Collection[str]) -> Columns:
    """The same, with any of some measures that only the games' moves can tell."""
    own = [it for it in measures if isinstance(it, OwnMeasure)]
    recorded = {family_of(name) for name in known.columns} | {"bot"}
    if not own and all(declaration(it) and family_of(it) in recorded for it in measures):
        return known
    measured = [Measured(record, study.replay(record.game), own) for record in study.records]
    columns, units = columns_of([dict(it) for it in measured]) | {**known.columns}, {**known.units}
    for it in own:
        columns[str(it)], units[str(it)] = own_column(
            [game.own[it.fingerprint] for game in measured]
        )
    return replace(known, columns=columns, units=units)
