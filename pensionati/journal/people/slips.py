"""What a scorer may have written by mistake. It could be true, so it is told and still counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import median

from pensionati.engine.rules.rules import Rules
from pensionati.journal.people.playtest import PeopleGame
from pensionati.words import Text

_TIMES_THE_USUAL = 4
_LEAST_GAMES = 3
_LONGEST_TURN = 10
"""In minutes, as a game's average."""


def find_slips(
    games: Sequence[PeopleGame], rules: Rules | None = None
) -> Iterator[tuple[PeopleGame, Text]]:
    """Without the rules, it is not known whether a house rule has a say in who wins."""
    written = [game for game in games if not game.on_screen]
    usual_turn = _usual([game.seconds_a_turn for game in written])
    usual_game = _usual([game.minutes for game in written])
    for game in written:
        yield from ((game, said) for said in _winner(game, rules))
        turn = game.seconds_a_turn
        if turn and usual_turn:
            odd = _far_from(turn, usual_turn)
        else:
            odd = bool(game.minutes and usual_game and _far_from(game.minutes, usual_game))
        key = "unlike" if odd else "slow" if turn and turn > 60 * _LONGEST_TURN else None
        if key and game.minutes:
            yield game, Text(f"people.slip.{key}", n=round(game.minutes), limit=_LONGEST_TURN)
        if rules and game.rounds and game.rounds > rules.max_rounds:
            yield game, Text("people.slip.rounds", n=game.rounds, limit=rules.max_rounds)


def tell_slips(games: Sequence[PeopleGame], rules: Rules | None = None) -> list[Text]:
    found = find_slips(games, rules)
    return [Text("file.at", place=game.title(), problem=said) for game, said in found]


def richest_wins(rules: Rules) -> bool:
    """Whether the sums alone say who won, with no house rule to have a say."""
    referee = rules.referee
    return not (referee.missing or referee.sides or referee.names_winners)


def _winner(game: PeopleGame, rules: Rules | None) -> Iterator[Text]:
    if rules and not richest_wins(rules):
        return
    sums = [(seat.money, seat) for seat in game.seats if seat.money is not None]
    if winners := [it for it in sums if it[1].won]:
        least, winner = min(winners, key=lambda it: it[0])
        most, richest = max(sums, key=lambda it: it[0])
        if least < most:
            who = {"winner": winner.who(), "richest": richest.who()}
            said = Text("people.slip.winner", least=least, most=most, **who)
            yield said if rules else Text.join([said, Text("people.slip.house_rule")])


def _usual(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value]
    return median(known) if len(known) >= _LEAST_GAMES else None


def _far_from(value: float, usual: float) -> bool:
    return max(value / usual, usual / value) > _TIMES_THE_USUAL
