"""Some games that people played: their tables, and how they stand beside the bots'."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, overload

from pensionati.display import drawer
from pensionati.engine.checks import one_of
from pensionati.journal.people.account import FilledCell
from pensionati.journal.people.fields import FEEDBACK, FIELDS, GAME_FIELDS, SEAT_FIELDS, Field
from pensionati.journal.people.playtest import PeopleGame
from pensionati.words import InputError, Text, check_lang, quote, say

if TYPE_CHECKING:
    import pandas as pd

    from pensionati.bots import Bot
    from pensionati.engine.rules.rules import Rules
    from pensionati.lab.answers.document import Document
    from pensionati.lab.people.beside_bots import PeopleAndBots
    from pensionati.lab.people.figures import PeopleFigures

_TYPES = {"number": "Int64", "money": "Int64", "mark": "boolean", "date": "object"}
_TYPES |= {"minutes": "Float64", "rating": "Float64", "text": "string", "colour": "string"}
_MOST_LISTED = 30


class Playtests(Sequence[PeopleGame]):
    """Games that people played. In its tables and its games, what is not known is missing.

    You do not make one yourself: ``read_playtests`` returns it, and a journal's version has one.

    >>> from pensionati import read_playtests, write_score_sheet
    >>> write_score_sheet("empty.xlsx")
    >>> len(read_playtests("empty.xlsx"))
    0
    """

    def __init__(
        self,
        games: Iterable[PeopleGame] = (),
        *,
        lang: str = "en",
        cells: Sequence[FilledCell] = (),
        told: Sequence[Text] = (),
        doubts: Sequence[Text] = (),
    ) -> None:
        self._games, self._cells, self._told = tuple(games), cells, told
        self.lang = lang
        self.doubts = tuple(doubts)
        """What the reader guessed, left out or found unlikely."""

    @overload
    def __getitem__(self, at: int) -> PeopleGame: ...
    @overload
    def __getitem__(self, at: slice | str) -> Playtests: ...
    def __getitem__(self, at: int | slice | str) -> PeopleGame | Playtests:
        if isinstance(at, slice):
            return Playtests(self._games[at], lang=self.lang)
        if not isinstance(at, str):
            return self._games[at]
        name = next((it for it in self.versions if it.casefold() == at.casefold()), at)
        folded = one_of(name, self.versions, "version").casefold()
        games = [game for game in self if (game.version or "").casefold() == folded]
        return Playtests(games, lang=self.lang)

    def __len__(self) -> int:
        return len(self._games)

    def __iter__(self) -> Iterator[PeopleGame]:
        return iter(self._games)

    def __add__(self, other: Playtests) -> Playtests:
        if not isinstance(other, Playtests):
            return NotImplemented
        return Playtests({game.key: game for game in (*self, *other)}.values(), lang=self.lang)

    @property
    def versions(self) -> list[str]:
        """The names of the versions that were played. ``playtests["toll"]`` has one's games."""
        names = [game.version for game in self if game.version]
        first = {name.casefold(): name for name in reversed(names)}
        return list(dict.fromkeys(first[name.casefold()] for name in names))

    @property
    def games(self) -> pd.DataFrame:
        """A row for each game."""
        return _table([vars(game) for game in self], GAME_FIELDS)

    @property
    def seats(self) -> pd.DataFrame:
        """A row for each player of each game. As on the score sheet, seat 1 plays first."""
        rows = [
            {"game": game.game, "version": game.version} | asdict(seat)
            for game in self
            for seat in game.seats
        ]
        return _table(rows, (*GAME_FIELDS[:2], *SEAT_FIELDS, *FEEDBACK))

    @property
    def cells(self) -> pd.DataFrame:
        """A row for each filled cell of the file: what was typed, and what became of it."""
        import pandas as pd

        rows = [(it.sheet, it.name, it.typed, it.fate, it.field, it.value) for it in self._cells]
        return pd.DataFrame(rows, columns=["sheet", "cell", "typed", "fate", "field", "value"])

    @property
    def taken(self) -> list[Text]:
        """How many games there are, and how many of the file's cells went into them."""
        versions = [quote(name) for name in self.versions[:_MOST_LISTED]]
        key = "people.count_of" if versions else "people.count"
        return [Text(key, n=len(self), versions=versions), *self._told]

    def beside_bots(
        self,
        rules: Rules,
        *,
        bots: Iterable[str | Bot] | None = None,
        games: int = 100,
        seed: int | None = 0,
        jobs: int = -1,
        progress: bool = True,
        lang: str | None = None,
    ) -> PeopleAndBots:
        """Say where people differ from the bots, which bot plays most like them, and how long.

        Args:
            rules: The rules that these games were played by.
            bots: The bots to set them beside, which each play against themselves. By default the
                planner, the racer, the camper and the random bot. The opening is about the first.
            games: How many games each bot plays.
            seed: The same seed gives the same games. With None, a fresh one is chosen.
            jobs: How many processes play: -1 is one for each core, and 1 plays in this process.
            progress: Whether a long run shows a progress bar.
            lang: The language of what it says, "en" or "it".

        >>> from pensionati import Rules
        >>> found = Playtests().beside_bots(Rules(), bots=["racer"], games=2, jobs=1)
        >>> found.opening()[0]
        'There is no game by people to set beside the bots’ yet.'
        """
        from pensionati.lab.people.beside_bots import ask_beside_bots

        experiment = ask_beside_bots(self.figures_under(rules), rules, bots, games, seed)
        return experiment.answer(jobs, progress, lang or self.lang)

    def figures_under(self, rules: Rules) -> PeopleFigures:
        from pensionati.journal.people.observing import figures
        from pensionati.lab.running.plan import check_rules

        if len(names := self.versions) > 1:
            quoted = [quote(name) for name in names[:_MOST_LISTED]]
            raise InputError(Text("people.several", versions=quoted, first=names[0]))
        return figures([(check_rules(rules), self)], self)

    def document(self, lang: str) -> Document:
        from pensionati.lab.answers.document import Document, Folded, Line

        opening = [Line(text.render(lang)) for text in self.taken]
        opening += [Line(text.render(lang), "undecided") for text in self.doubts]
        lines = [Line(game.text().render(lang)) for game in self[:_MOST_LISTED]]
        more = len(self) - _MOST_LISTED
        lines += [Line(say("people.more_games", lang, n=more))] * (more > 0)
        lines += [Line(text.render(lang)) for text in self.ratings()]
        said = [Line(text.render(lang)) for text in self.remarks()]
        remarks = [Folded(say("remark.heading", lang), said)] * bool(said)
        return Document(say("people.heading", lang), [*lines, *remarks], opening=opening)

    def ratings(self) -> list[Text]:
        """A sentence for each question of the feedback form that anybody answered."""
        from pensionati.lab.people.figures import ratings
        from pensionati.lab.studies.describing import worded

        return [
            Text("people.rated", asked=FIELDS[name].question, mean=worded(it.phrase), n=it.games)
            for name, it in ratings(game.ratings for game in self).items()
        ]

    def remarks(self) -> list[Text]:
        """All that people wrote, each with its game."""
        return [
            Text("file.at", place=game.title(), problem=said)
            for game in self
            for said in game.remarks()
        ]

    def _repr_html_(self) -> str:
        return str(drawer("format_fragment")(self.document(self.lang), self.lang))

    def __str__(self) -> str:
        lines = [*self.taken, *self.doubts, *(game.text() for game in self)]
        return "\n".join(text.render(check_lang(self.lang)) for text in lines)

    def __repr__(self) -> str:
        return f"<{self.taken[0]}>"


def _table(rows: list[dict[str, object]], fields: Sequence[Field]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(
        {it.name: pd.Series([row[it.name] for row in rows], dtype=_TYPES[it.kind]) for it in fields}
    )
