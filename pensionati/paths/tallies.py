"""What happened where, added up over many games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import sqrt
from typing import Any

from pensionati.engine.checks import one_of
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.rules.places import Mark
from pensionati.engine.state.tiles import COLOURS
from pensionati.paths.journeys import legs
from pensionati.town.board import Board
from pensionati.words import InputError, Text, quote

MEASURES = ("visits", "waiting", "crossings", "muggings", "pushes", "flow")


@dataclass(frozen=True, repr=False)
class Heat:
    """Totals by cell over some games in one town. Divide by ``games`` to compare two of these."""

    board: Board
    games: int
    visits: Counter[str] = field(default_factory=Counter)
    """Times that a pawn entered the cell, to stop or to pass. Being pushed along is no visit."""
    waiting: Counter[str] = field(default_factory=Counter)
    """Turns that a player spent on the square without moving the pawn."""
    crossings: Counter[str] = field(default_factory=Counter)
    """Times that a pawn went over the street cell from kerb to kerb, lights included."""
    muggings: Counter[str] = field(default_factory=Counter)
    """Attacks on a pawn that stood there, parried or not."""
    pushes: Counter[str] = field(default_factory=Counter)
    """Pushes of a lane that runs through the cell."""
    lanes: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """Pushes by where they entered, such as ``("d1", "down")``."""
    marks: tuple[Mark, ...] = field(default=(), compare=False)
    """The places that the first game's board marks."""
    flow: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Times that a pawn went from one cell to the next, on foot or riding, by the two cells."""
    _squares: Counter[tuple[str, Any]] = field(default_factory=Counter, compare=False)
    """By measure and place, the sum of the square of each game's count."""

    def rates(self, measure: str) -> dict[Any, float]:
        """A measure's times per game, by cell, or for ``flow`` by pair of cells."""
        counts = getattr(self, one_of(measure, MEASURES, "measure"))
        return {place: count / self.games for place, count in counts.items()}

    def error(self, measure: str, place: object) -> float:
        """The standard error of a rate. One game says nothing of it, so it is then infinite."""
        if self.games < 2:
            return float("inf")
        count = getattr(self, measure)[place]
        spread = self._squares[measure, place] - count**2 / self.games
        # What has never varied so far might have done so once.
        return sqrt(max(spread, 1.0) / (self.games - 1) / self.games)

    def __repr__(self) -> str:
        totals = ", ".join(f"{getattr(self, name).total()} {name}" for name in MEASURES[:4])
        return f"<Heat of {self.games} games: {totals}, {self.lanes.total()} pushes>"


def heat(games: Game | Iterable[Game], *, colour: str | None = None) -> Heat:
    """Count visits, waiting, crossings, muggings, pushes and steps, each game up to its present.

    Args:
        games: One game or many. They are read once, so a study or a generator of thousands will do.
        colour: The only player who counts: its pawn, its pushes and the attacks on it.

    >>> heat(Game(seed=seed) for seed in range(3)).games
    3
    """
    counted = COLOURS if colour is None else (one_of(colour, COLOURS, "colour"),)
    games = [games] if isinstance(games, Game) else games
    if not isinstance(games, Iterable):
        raise InputError(Text("paths.not_games", value=quote(games)))
    totals, number = None, 0
    for number, game in enumerate(games, 1):
        if not isinstance(game, Game):
            raise InputError(Text("paths.not_games", value=quote(game)))
        if totals is None:
            marks = game.rules.referee.places.marks
            in_play = tuple(mark for mark in marks if mark.colour in (None, *game.players))
            totals = Heat(game.rules.board, 0, marks=in_play)
        if game.rules.board.rows != totals.board.rows:
            raise InputError(Text("paths.other_town", number=number))
        _add_game(one := Heat(totals.board, 1), game, counted)
        _add_up(totals, one)
    if totals is None:
        raise InputError(Text("paths.no_games"))
    return replace(totals, games=number)


def _add_up(totals: Heat, one: Heat) -> None:
    totals.lanes.update(one.lanes)
    for measure in MEASURES:
        counts = getattr(one, measure)
        getattr(totals, measure).update(counts)
        totals._squares.update({(measure, place): n * n for place, n in counts.items()})


def _add_game(totals: Heat, game: Game, counted: tuple[str, ...]) -> None:
    ends = {lane: end for end, lane in totals.board.lanes.items()}
    moved = begun = False
    for before, entry in pairwise(game.entry.line()):
        player = before.position.turn
        # The questions of a set-up are nobody's turn.
        begun = begun or not before.position.between_turns
        _add_legs(totals, entry, counted)
        for kind, who, _, cells, detail in entry.records:
            if kind == "went" and who == player:
                moved = True
            elif kind == "attacked" and detail in counted:
                totals.muggings[cells[0]] += 1
            elif kind == "pushed" and who in counted:
                totals.pushes.update(cells)
                totals.lanes.update([ends[cells]] if cells in ends else [])
        # The turn also passes unannounced to a player at home, for a rider to alight.
        passed = entry.position.turn != player
        if passed or any(record[0] in ("turn", "over") for record in entry.records):
            cell = entry.position.pawns[player]
            stayed_out = begun and not moved and not entry.position.at_home(player)
            if entry.move and stayed_out and player in counted:
                totals.waiting[cell] += 1
            moved = begun = False


def _add_legs(totals: Heat, entry: Entry, counted: tuple[str, ...]) -> None:
    town = entry.position.referee.town
    for who, leg in legs(town, entry.records):
        if who in counted and leg.how != "carried":
            totals.visits.update(leg.cells[1:])
            totals.flow.update(pairwise(leg.cells))
            for one, to in pairwise(leg.cells):
                if over := town.graph[one].get(to, {}).get("over"):
                    totals.crossings[over] += 1
