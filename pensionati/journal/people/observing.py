"""What one of people's games settles, by the same declarations that measure the bots' games."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from statistics import fmean

from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import decide
from pensionati.engine.state.tiles import COLOURS
from pensionati.journal.people.playtest import PeopleGame, PeopleSeat
from pensionati.journal.people.slips import richest_wins
from pensionati.lab.measures.facts import GameFacts, SeatFacts
from pensionati.lab.measures.measures import family_of, observe_facts
from pensionati.lab.people.figures import MONEY, ObservedGame, PeopleFigures
from pensionati.lab.people.pace import Pace
from pensionati.words import Text


def figures(
    played: Iterable[tuple[Rules, Iterable[PeopleGame]]], timed: Iterable[PeopleGame]
) -> PeopleFigures:
    """The games of some sets of rules, and the pace of ``timed``, which may be of others too."""
    return PeopleFigures(
        {rules.fingerprint: [observed(it, rules) for it in games] for rules, games in played},
        Pace([seconds for game in timed if (seconds := game.seconds_a_turn)]),
    )


def observed(game: PeopleGame, rules: Rules) -> ObservedGame:
    screen = game.on_screen
    measures = dict(screen.measures) if screen else _from_the_sheet(game, rules)
    if (sums := _of_every_seat(game, "money")) is not None:
        measures[MONEY] = fmean(sums), 1
    if screen and screen.bots and (winners := game.marked("won")):
        measures["people_win"] = fmean(seat.colour not in screen.bots for seat in winners), 1
    apart, saw_all = _why_apart(game, rules), bool(screen and screen.saw_all)
    return ObservedGame(game.players, measures, game.ratings, apart, saw_all)


def tell_game(game: PeopleGame, rules: Rules) -> Text:
    """The game in one line, with the winners that its figures have."""
    return game.text([game.seats[at] for at in _winners(list(game.seats), game, rules)])


def _why_apart(game: PeopleGame, rules: Rules) -> str | None:
    if screen := game.on_screen:
        return "altered" if screen.altered else "with_bots" if screen.bots else None
    if game.finished is False:
        return "broken_off"
    if game.players is None:
        return "players"
    return None if rules.referee.missing or game.players in rules.player_counts else "table_size"


def _of_every_seat(game: PeopleGame, name: str) -> list[int] | None:
    """None unless it is known of every player."""
    values = [getattr(seat, name) for seat in game.seats]
    return values if len(values) == game.players and None not in values else None


def _from_the_sheet(game: PeopleGame, rules: Rules) -> dict[str, tuple[float, float]]:
    seats = list(game.seats)
    in_order = all(seat.seat for seat in seats)
    if in_order:
        by_place = {seat.seat: seat for seat in seats}
        places = range(1, (game.players or 0) + 1)
        seats = [by_place.get(place, PeopleSeat(place)) for place in places]
    arrivers = [at for at, seat in enumerate(seats) if seat.arrived]
    ending = _ending(game, rules)
    winners = _winners(seats, game, rules)
    mugged = _of_every_seat(game, "mugged")
    facts = GameFacts(
        [
            SeatFacts(seat.colour, at in winners if winners else seat.won, seat.money)
            for at, seat in enumerate(seats)
        ],
        game.rounds,
        ending,
        arrivers[0] if len(arrivers) == 1 and winners else None,
        None if mugged is None else sum(mugged),
        game.minutes,
    )
    # Where colours are missing, only the winners' may have been written.
    unsettled = ["seat"] * (not in_order) + ["colour"] * (not _of_every_seat(game, "colour"))
    return {name: it for name, it in settled(facts).items() if family_of(name) not in unsettled}


def _winners(seats: list[PeopleSeat], game: PeopleGame, rules: Rules) -> list[int]:
    marked = [at for at, seat in enumerate(seats) if seat.won]
    counted = game.finished is not False and _ending(game, rules) == "arrival"
    if marked or not (counted and _of_every_seat(game, "money")):
        return marked
    return _richest(seats, [at for at, seat in enumerate(seats) if seat.arrived], rules)


def settled(facts: GameFacts) -> dict[str, tuple[float, float]]:
    """The part and the whole of each measure that a game counts for."""
    found = observe_facts(facts).items()
    return {name: (float(it.part), float(it.whole)) for name, it in found if it.whole}


def _ending(game: PeopleGame, rules: Rules) -> str | None:
    early = game.rounds is not None and game.rounds < rules.max_rounds
    if game.marked("arrived"):
        return "arrival"
    if _of_every_seat(game, "arrived") is not None:
        # People who run out of rounds may well mark the richest, but a house rule may too.
        ran_out = game.rounds is not None and not early
        by_a_rule = game.marked("won") and rules.house_rules
        return "out_of_rounds" if ran_out and not by_a_rule else None
    # Without a house rule, only an arrival gives a winner or ends a game before its last round.
    return "arrival" if (game.marked("won") or early) and not rules.house_rules else None


def _richest(seats: list[PeopleSeat], arrivers: list[int], rules: Rules) -> list[int]:
    """Whom the count makes winners, if nobody is marked. Nobody, where that is not certain."""
    if not richest_wins(rules):
        return []
    money = {colour: seat.money or 0 for colour, seat in zip(COLOURS, seats, strict=False)}
    possible = {
        frozenset(decide(_after_arrival(rules.tie, len(seats), at), money)[0])
        for at in arrivers or range(len(seats))
    }
    winners = [COLOURS.index(colour) for colour in possible.pop()]
    return [] if possible or any(seats[at].won is False for at in winners) else winners


@cache
def _after_arrival(tie: str, players: int, arriver: int) -> Position:
    game = Game(Rules(tie=tie), players=players, seed=0)
    return game.stage(pawns={COLOURS[arriver]: game.rules.board.home}).position
