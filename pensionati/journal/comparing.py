"""Several versions side by side: a comparison of the rest with the first."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pensionati.engine.rules.rules import Rules
from pensionati.journal.version import JournalVersion
from pensionati.lab.questions.comparison import ask_comparison
from pensionati.lab.running.experiment import Experiment
from pensionati.words import InputError, Text


def ask_side_by_side(versions: Sequence[JournalVersion], **options: Any) -> Experiment[Any]:
    """It takes the games that any question has played before."""
    if len(versions) < 2:
        raise InputError(Text("journal.error.compare_two"))
    first, *rest = (version.playable() for version in versions)
    others: Rules | dict[str, Rules] = rest[0]
    if rest[1:]:
        others = {version.name: version.rules for version in versions[1:]}
    options.setdefault("others", [])
    return ask_comparison(first, others, **options)
