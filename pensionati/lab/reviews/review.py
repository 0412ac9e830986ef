"""A game's review: each player's chance of winning along it, and where it turned."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from pensionati.display import drawer
from pensionati.engine.game import Game
from pensionati.lab.reviews.judges import TRUST, check_judge
from pensionati.lab.reviews.reviewer import JudgedEntry, Reviewer
from pensionati.words import InputError, Text, check_lang, quote

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pensionati.engine.history.entries import Entry
    from pensionati.lab.reviews.turning_points import TurningPoint
    from pensionati.lab.training.trained_bot import TrainedBot

MOST_POINTS = 8


class Review:
    """What ``review`` returns. On a cell's last line it draws itself, and ``print`` tells it.

    Attributes:
        entries: The game's start, and each entry of history after it.
        chances: For each colour, its chance of winning at each of those entries, from 0 to 1.
        turning_points: Up to eight of the largest turning points, in the order of play. Each has
            its ``number`` in history and that ``entry``; a ``cause``, which is ``luck``,
            ``choice``, ``change`` or ``surprise``; ``who`` gained or lost by it; its ``size``, as a
            change in their chance; for a poor choice the ``better`` move; and ``sentence(lang)``.
    """

    def __init__(
        self, line: Sequence[Entry], moments: Sequence[JudgedEntry], lang: str = "en"
    ) -> None:
        self.entries = tuple(line)
        players = line[0].position.players
        self.chances = {colour: [it.chances[colour] for it in moments] for colour in players}
        points = [point for moment in moments for point in moment.points]
        largest = sorted(points, key=_interest, reverse=True)[:MOST_POINTS]
        self.turning_points: tuple[TurningPoint, ...] = tuple(filter(largest.__contains__, points))
        self._judges, self._lang = [moment.judge for moment in moments], lang

    def judged_by(self, lang: str | None = None) -> str:
        """Whose judgement it is, in a sentence. After a rule change it may be another bot's.

        Args:
            lang: The language, "en" or "it". By default, the review's own.
        """
        judges = self._judges
        said = [Text("review.judged_by", judge=judges[0].text())]
        for at in range(1, len(judges)):
            if judges[at] != judges[at - 1]:
                said.append(Text("review.judged_from", number=at, judge=judges[at].text()))
        return Text.join(said).render(self._lang if lang is None else lang)

    def how_sure(self, lang: str | None = None) -> str:
        """How far to trust the chances, by what has been measured of this judge and these rules.

        Args:
            lang: The language, "en" or "it". By default, the review's own.
        """
        pairs = zip(self._judges, (entry.position.rules for entry in self.entries), strict=True)
        parts = (part for part, _ in groupby(pairs))
        least = max((it.trust_in(rules, len(self.chances)) for it, rules in parts), key=TRUST.index)
        return Text(f"review.trust.{least}").render(self._lang if lang is None else lang)

    def sentences(self, lang: str | None = None) -> list[str]:
        """Each turning point in words, and then whose judgement it is and how far to trust it.

        Args:
            lang: The language, "en" or "it". By default, the review's own.
        """
        lang = self._lang if lang is None else lang
        told = [point.sentence(lang) for point in self.turning_points]
        judged = f"{self.judged_by(lang)} {self.how_sure(lang)}"
        return [*(told or [Text("review.no_points").render(lang)]), judged]

    def plot(self, lang: str | None = None) -> Figure:
        """The chances as lines, with the turning points numbered and told below.

        Args:
            lang: The language, "en" or "it". By default, the review's own.
        """
        figure: Figure = drawer("plot_review")(self, self._lang if lang is None else lang)
        return figure

    def __str__(self) -> str:
        return "\n".join(self.sentences())

    def __repr__(self) -> str:
        points = len(self.turning_points)
        return f"<Review: entries {len(self.entries) - 1}, turning points {points}>"

    def _repr_png_(self) -> bytes:
        return bytes(drawer("review_png")(self, self._lang))


def _interest(point: TurningPoint) -> float:
    """A surprise may be only the bot's own mistake, and there is little to learn from it."""
    return abs(point.size) / (2 if point.cause == "surprise" else 1)


def review(game: Game, *, bot: TrainedBot | str | None = None, lang: str = "en") -> Review:
    """Judge a game up to its present point: who was winning when, and what turned it.

    Each player's chance rests on their own hand and on what all have seen. A choice is judged only
    on what its player could know.

    Args:
        game: The game, finished or not. It is not changed.
        bot: The judge: a bot from ``train_bot``, or ``"trained"`` to train one for the rules if
            there is none yet. By default nothing is trained. The judge is then the bot that is
            kept for these rules, or else the one that the kit ships, and the review says which.
        lang: The language of its picture and sentences, "en" or "it".

    >>> from pensionati import Rules, play_game
    >>> game = play_game(Rules(max_rounds=2), ["racer", "random"], 0)
    >>> found = review(game)
    >>> len(found.chances["red"]) == len(game.history) + 1
    True
    """
    if not isinstance(game, Game):
        raise InputError(Text("review.not_a_game", value=quote(game)))
    lang, line = check_lang(lang), game.entry.line()
    return Review(line, Reviewer(check_judge(bot)).moments(line, lambda _: None), lang)
