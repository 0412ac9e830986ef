"""Whether a change of the rules took effect, and whether the bots reacted to it, in words."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pensionati.files.text.json_checks import array, integer, string, table, wording
from pensionati.words import Text, as_text

VERDICTS = ("no_effect", "no_reaction", "reacted", "not_asked")
DOUBTS = ("only_expected", "no_effect", "unused", "no_reaction", "idle", "rare")
"""The reasons not to take the figures for the whole story of a change, the weightiest first."""
RARE = 0.05
"""A change that alters a smaller share of the games can hardly show in their averages."""
_LONGEST_NAME = 70

Words = Mapping[str, str]
"""By language, so that a file can hold them."""


class ChangeEffect(NamedTuple):
    """What pairs of games from the same deals show, one under each set of rules."""

    change: Words
    bots: Sequence[str]
    verdict: str
    """``no_effect``, ``no_reaction`` or ``reacted``. It is ``not_asked`` if the change took effect,
    but the same bots could not be put in the same position under both sets of rules."""
    games: int
    altered: int
    """How many of the games had other moves, or another count."""
    replayed: int = 0
    """How many were replayed in search of a change, or a part of it, that was never seen."""
    idle: Sequence[Words] = ()
    """The parts of the change that never came into play."""
    unused: Sequence[Words] = ()
    """The new kinds of move that no bot ever made."""

    @classmethod
    def from_plain(cls, plain: object) -> ChangeEffect:
        given = table(plain, "effects", cls._fields)
        string(given["verdict"], "verdict", VERDICTS)
        for bot in array(given["bots"], "bots", 1):
            string(bot, "bots")
        for name in ("games", "altered", "replayed"):
            integer(given[name], name, range(10**9))
        for words in (given["change"], *array(given["idle"], "idle"), *given["unused"]):
            wording(words, "effects")
        return cls(**given)

    def plain(self) -> dict[str, object]:
        return self._asdict() | {it: list(getattr(self, it)) for it in ("bots", "idle", "unused")}

    @property
    def doubt(self) -> str | None:
        """The first of ``DOUBTS`` that holds, if any does."""
        holds = {self.verdict: True, "unused": self.unused, "idle": self.idle}
        holds["only_expected"] = self.verdict == "no_effect" and self.altered > 0
        holds["rare"] = self.altered < RARE * self.games
        return next(filter(holds.get, DOUBTS), None)

    def text(self, *, named: bool = False) -> Text:
        """All that was seen."""
        keys = ["altered" if self.altered else "alike", self.verdict]
        keys += (name for name in ("idle", "unused") if getattr(self, name))
        counts = {"games": self.games, "altered": self.altered, "replayed": self.replayed}
        said = Text.join(Text(f"belief.effect.{key}", **counts, **_lists([self])) for key in keys)
        return Text("belief.about", change=as_text(self.change), said=said) if named else said


def headline(effects: Collection[ChangeEffect]) -> Text | None:
    """The weightiest doubt about some changes, as one plain sentence."""
    for doubt in DOUBTS:
        if found := [effect for effect in effects if effect.doubt == doubt]:
            names = [Text("belief.named", change=as_text(it.change)) for it in found]
            if len(effects) == 1 and len(found[0].change["en"]) > _LONGEST_NAME:
                names = [Text("belief.the_change")]
            return Text(f"belief.doubt.{doubt}", changes=names, bots=found[0].bots, **_lists(found))
    return None


def _lists(effects: Sequence[ChangeEffect]) -> dict[str, list[Text]]:
    def named(words: list[Words]) -> list[Text]:
        return [
            Text("belief.named", change=as_text(it)) for it in {w["en"]: w for w in words}.values()
        ]

    return {
        "idle": named([words for effect in effects for words in effect.idle]),
        "unused": named([words for effect in effects for words in effect.unused]),
    }
