"""Pieces of sentences that several answers share."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pensionati.engine.rules.rules import Rules
from pensionati.lab.measures.measures import family_of, wording
from pensionati.lab.studies.describing import tell_rules
from pensionati.words import LANGUAGES, Text, as_text, say


def worded(write: Callable[[str], str]) -> Text:
    """Words that are made for a language, as a Text."""
    return as_text({lang: write(lang) for lang in LANGUAGES})


def told(rules: Rules) -> Text:
    return worded(lambda lang: tell_rules(rules, lang).render(lang))


def named(rules: Rules) -> Text:
    """As ``told``, but to stand inside a sentence."""
    if not rules.differences():
        return Text("verdict.as_written")
    return worded(lambda lang: say("verdict.with", lang, **tell_rules(rules, lang).values))


def semicolons(parts: Sequence[Text]) -> Text:
    """A list whose items may hold commas, each once."""
    return worded(lambda lang: "; ".join(dict.fromkeys(part.render(lang) for part in parts)))


def labels(measures: Sequence[str]) -> Text:
    """Some measures in a list, with those of one family told together."""
    families: dict[str, list[str]] = {}
    for measure in measures:
        families.setdefault(family_of(measure), []).append(measure)
    return semicolons(
        [
            wording("several", family, names=[name.partition(":")[2] for name in names])
            if len(names) > 1
            else wording("label", names[0])
            for family, names in families.items()
        ]
    )
