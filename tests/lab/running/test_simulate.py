"""What is played, and what the tables say about it."""

import pickle
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import count

import pandas as pd
import pytest
import tqdm.notebook

from pensionati import (
    Bicycles,
    Game,
    HouseRule,
    InputError,
    MoveKind,
    PlaytestError,
    Rules,
    draw_heat,
    heat,
    simulate,
)
from pensionati.lab.running.progress import progress_bar
from pensionati.lab.running.simulation import play_game
from pensionati.words import LANGUAGES
from tests.lab.helpers import MIXED, SHORT, EarlyNight, assert_same_tables, hasty, idle

here = partial(simulate, jobs=1, progress=False)
ONE_ROUND = Rules(max_rounds=1)


def test_a_game_depends_on_the_seed_and_its_number_alone(study):
    some = here(SHORT, bots=MIXED, games=[41, 7], seed=1)
    assert some.records == (study.records[7], study.records[41])
    other = here(SHORT, bots=MIXED, games=60, seed=2)
    assert not set(other.games.seed) & set(study.games.seed)
    assert study.games.seed.is_unique


def test_play_game_plays_the_game_that_a_study_has_for_those_seats_and_that_seed(study):
    record, named = study.records[4], {bot.__name__: bot for bot in MIXED}
    game = play_game(SHORT, [named[seat.bot] for seat in record.seats], record.seed)
    assert (game.seed, game.rules) == (record.seed, SHORT)
    assert [it.move for it in game.history] == [it.move for it in study.replay(4).history]
    assert len(play_game(ONE_ROUND, idle, players=5).players) == 5
    with pytest.raises(PlaytestError, match=r"bot lambda .*ZeroDivision") as caught:
        play_game(SHORT, [idle, lambda view, rng: 1 / 0], 0)
    assert caught.value.game.to_move == caught.value.game.players[1]


def test_other_rules_get_the_same_seeds_and_seats(study):
    other = here(ONE_ROUND.replace(hand_size=3), bots=MIXED, games=60, seed=1)
    assert other.games.seed.equals(study.games.seed)
    assert other.seats[["colour", "bot"]].equals(study.seats[["colour", "bot"]])


def test_a_fresh_seed_is_kept_so_that_the_study_can_be_repeated():
    first = here(SHORT, bots=MIXED, games=2, seed=None)
    assert_same_tables(first, here(SHORT, bots=MIXED, games=2, seed=first.seed))


def test_each_bot_has_each_seat_and_each_neighbour_equally_often():
    bots = [partial(lambda view, rng, n: idle(view, rng), n=n) for n in range(4)]
    seats = here(ONE_ROUND, bots=bots, games=24).seats
    assert (pd.crosstab(seats.bot, seats.seat) == 6).all(axis=None)
    assert (pd.crosstab(seats.bot[:16], seats.seat[:16]) == 1).all(axis=None)
    assert seats.groupby("game").bot.agg(tuple).nunique() == 24


def test_the_bot_named_in_a_seat_is_the_one_that_played_it(study):
    walked = study.seats.groupby("bot").did_walk.sum()
    assert walked["idle"] == 0 < walked["hasty"]


def test_different_bots_never_share_a_name():
    def tuned(view, rng, greed=0):
        return idle(view, rng)

    twins = [lambda view, rng: idle(view, rng), lambda view, rng: idle(view, rng)]
    bots = [*twins, partial(tuned, greed=1), partial(tuned, greed=1), partial(tuned, greed=2)]
    assert here(ONE_ROUND, bots=[*bots, "random"], games=1).bots == (
        *("lambda", "lambda (2)", "tuned(greed=1)", "tuned(greed=1)", "tuned(greed=2)", "random"),
    )


@pytest.mark.slow
def test_the_tables_agree_with_every_replay(study):
    assert study.games.robbed.sum() > 0 < study.games.parried.sum()
    assert set(study.games.ending) == {"arrival", "out_of_rounds"}
    for row, game in zip(study.games.itertuples(), study, strict=True):
        result, end = game.result, game.position()
        assert (row.seed, row.rounds, row.decisions) == (game.seed, end["round"], len(game.history))
        assert (None if pd.isna(row.arrived) else row.arrived) == result.arrived
        assert row.arriver_won is pd.NA or row.arriver_won == (result.arrived in result.winners)
        made = Counter((entry.who, entry.move.kind) for entry in game.history)
        seats = study.seats[study.seats.game == row.game]
        assert list(seats.colour) == end["players"]
        for seat in seats.itertuples():
            who = seat.colour
            assert (seat.money, seat.won) == (result.money[who], who in result.winners)
            assert (seat.robbed, seat.tiles) == (end["lost"][who], len(end["hands"][who]))
            assert (seat.attacks, seat.parried) == (made[who, "mug"], made[who, "cane"])
            assert seat.attacked == made[who, "cane"] + made[who, "yield"]
            assert (seat.did_walk, seat.did_push) == (made[who, "walk"], made[who, "push"])
            assert (seat.steps_left == 0) == seat.arrived == (who == result.arrived)
        drawn = sum(event.kind == "drew" for entry in game.history for event in entry.events)
        tiles = study.tiles[study.tiles.game == row.game]
        assert tiles.held.sum() == drawn + 5 * len(seats)
        assert tiles.pushed.sum() == seats.did_push.sum()
        assert tiles.lost.sum() == row.robbed


def test_a_house_rule_can_end_games_and_add_moves():
    rules = Rules(house_rules=[EarlyNight(1), Bicycles()])
    played = here(rules, bots=[idle, idle], games=6)
    assert set(played.games.ending) == {"house_rule"}
    assert played.games.arrived.isna().all()
    assert played.seats.groupby("game").share.sum().eq(1).all()
    assert {f"did_{kind}" for kind in rules.referee.house_kinds} < set(played.seats)


def test_games_are_chosen_by_number_by_rows_or_by_a_condition(study):
    quick = study.games.rounds < 7
    numbers = list(study.games.game[quick])
    assert 0 < len(numbers) < 60
    for which in (quick, study.games[quick], numbers, study.seats[study.seats.game.isin(numbers)]):
        assert [game.seed for game in study.replays(which)] == list(study.games.seed[quick])


@pytest.mark.slow
def test_any_set_of_games_feeds_the_heat_maps(study):
    rough = study.games.attacks > 1
    totals = heat(study.replays(rough))
    assert totals.games == rough.sum()
    assert totals.muggings.total() == study.games.attacks[rough].sum()
    assert heat(study).lanes.total() == study.seats.did_push.sum()
    figure = draw_heat({"all": study, "rough": study.replays(rough)}, "muggings")
    assert "60" in figure.axes[0].get_title()


@pytest.mark.parametrize(
    ("ask", "said"),
    [
        (lambda study: study.replay(60), "from 0 to 59"),
        (lambda study: study.replay("first"), "whole number"),
        (lambda study: study.replays(study.seats.won), "on the games table"),
        (lambda study: study.replays(3), "a list of their numbers"),
        (lambda study: study.summary()["seats"], "seat"),
    ],
)
def test_a_wrong_choice_of_games_is_explained(study, ask, said):
    with pytest.raises(InputError, match=said):
        ask(study)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"rules": ["racer"]}, "must be a Rules"),
        ({"bots": 4}, "one bot for each seat"),
        ({"bots": {"racer", "camper"}}, "one bot for each seat"),
        ({"bots": ["racer"]}, "from 2 to 6"),
        ({"bots": ["racer", "planer"]}, r"bots\[1\].*planner"),
        ({"bots": ["racer", lambda view: None]}, "two arguments"),
        ({"bots": ["racer", 3]}, "two arguments"),
        ({"rules": Rules(hand_size=12)}, "72"),
        ({"games": 0}, "games"),
        ({"games": 10**9}, "200"),
        ({"games": count()}, "limit is 200000"),
        ({"games": []}, "no games"),
        ({"jobs": 0}, "jobs cannot be 0"),
        ({"seed": "x"}, "seed"),
        ({"lang": "fr"}, "fr"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(given, said):
    with pytest.raises(InputError, match=said) as caught:
        simulate(**given)
    assert all(caught.value.sentence(lang) for lang in LANGUAGES)


def failing_in_game(number, answer):
    """A bot that goes wrong in the second round of one game, if they are played in order."""
    calls = count()

    def flawed(view, rng):
        if view.round == 2 and view.tiles_used == 0 and next(calls) == number:
            return answer()
        return idle(view, rng)

    return flawed


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (sys.exit, "SystemExit"),
        (lambda: "walk #999 a1", "illegal move.*walk #999 a1"),
        (lambda: None, "illegal move.*None"),
        (lambda: [1, 2], "illegal move"),
    ],
)
def test_a_failing_bot_is_reported_with_its_name_and_the_game(answer, said):
    with pytest.raises(PlaytestError, match=f"bot flawed .*{said}") as caught:
        here(Rules(max_rounds=2), bots=[idle, failing_in_game(3, answer)], games=10)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.number) == ("flawed", 3)
    assert "game 3" in str(error)
    assert "games=[3]" in caught.value.__notes__[-1]
    assert "games=[" not in error.sentence()
    assert "partita 3" in error.sentence("it")
    assert list(error.study.games.game) == [0, 1, 2]
    # In game 3 it has the first seat.
    assert (error.game.position()["round"], error.game.to_move) == (2, error.game.players[0])


def test_a_failing_house_rule_is_blamed_and_not_the_bot():
    class Shaky(HouseRule):
        def after_move(self, draft, move):
            raise KeyError("oops")

    with pytest.raises(PlaytestError, match="Shaky") as caught:
        here(Rules(house_rules=[Shaky()]), bots=MIXED, games=1)
    assert caught.value.bot is None


def test_a_turn_that_never_ends_is_reported():
    class Dawdle(MoveKind):
        name, picks = "dawdle", ()

        def moves(self, position, tile):
            return [self.move()]

        def apply(self, draft, move):
            pass

    @dataclass(frozen=True)
    class Dawdling(HouseRule):
        def move_kinds(self):
            return [Dawdle()]

    with pytest.raises(PlaytestError, match="not over after 1000 decisions"):
        here(Rules(house_rules=[Dawdling()]), bots=[lambda view, rng: "dawdle"] * 2, games=1)


def test_an_interrupt_returns_the_finished_games(caplog):
    def press_stop():
        raise KeyboardInterrupt

    cut = here(Rules(max_rounds=2), bots=[idle, failing_in_game(3, press_stop)], games=10)
    assert (len(cut), cut.requested, cut.complete) == (3, 10, False)
    assert "Interrupted after 3 games of 10" in caplog.text
    assert isinstance(cut.replay(2), Game)


def test_a_study_with_no_games_has_the_usual_columns(study):
    def stopped(view, rng):
        raise KeyboardInterrupt

    empty = here(SHORT, bots=[stopped, hasty], games=5)
    for table in ("games", "seats", "tiles"):
        assert getattr(empty, table).dtypes.equals(getattr(study, table).dtypes)
    with pytest.raises(InputError, match="no finished games"):
        empty.summary()


@pytest.mark.parametrize(
    ("long_run", "progress", "shown"), [(0, True, True), (0, False, False), (600, True, False)]
)
def test_only_a_long_run_shows_a_progress_bar(monkeypatch, capsys, long_run, progress, shown):
    monkeypatch.setattr("pensionati.lab.running.progress.LONG_RUN", long_run)
    simulate(ONE_ROUND, bots=MIXED, games=3, jobs=1, progress=progress, lang="it")
    written = capsys.readouterr().err
    assert ("Partite" in written and "/3" in written) if shown else not written


def test_the_time_left_allows_for_kept_games_and_for_a_training():
    with progress_bar(100, True, "en") as bar:
        bar.start_t, bar._time = 0, lambda: 70
        bar.n, bar.initial, bar.waited = 60, 50, 60
        assert "[01:10<00:40]" in str(bar)


def test_a_notebook_s_bar_goes_away_when_a_run_stops_short(monkeypatch):
    monkeypatch.setattr("tqdm.auto.tqdm", tqdm.notebook.tqdm)
    with progress_bar(9, True, "en") as bar:
        bar.update(8)
    assert bar.container.comm is None
