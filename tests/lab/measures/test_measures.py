"""Each measure against the same thing counted another way."""

from itertools import pairwise

import pytest

from pensionati import simulate
from pensionati.lab.measures.sample import SampleOrder, take_sample
from pensionati.lab.running.plan import make_plan
from pensionati.lab.running.playing import Finished
from scripts.calibrate_verdicts import SMALL, stroller
from tests.lab.made_up import QUIETLY

pytestmark = pytest.mark.slow

# Small hands and no police make for many muggings, and for players with nothing left.
ROUGH = SMALL.replace(hand_size=2, police_range=0, max_rounds=25, tie="shared", arrival_bonus=90)
BOTS = [stroller, stroller, "random", "camper"]
ORDER = SampleOrder(make_plan(ROUGH, BOTS, 0), 40, examples=True)


def sample_of(records):
    return take_sample(ORDER, {record.game: Finished(record, None) for record in records})


@pytest.fixture(scope="module")
def study():
    return simulate(ROUGH, bots=BOTS, games=40, **QUIETLY)


@pytest.fixture(scope="module")
def taken(study):
    return sample_of(study.records)


def test_measures_agree_with_the_studys_tables(study, taken):
    games, seats, tiles = study.games, study.seats, study.tiles

    def by_game(rows, column):
        return rows.groupby("game")[column].sum()

    expected = {
        "unfinished": games.ending == "out_of_rounds",
        "rounds": games.rounds,
        "muggings": games.robbed,
        "arriver_wins": games.arriver_won.fillna(False),
        "seat:1": by_game(seats[seats.seat == 1], "share"),
        "colour:red": by_game(seats[seats.colour == "red"], "share"),
        "bot:stroller": by_game(seats[seats.bot == "stroller"], "share") / 2,
        "move:light": by_game(seats, "did_light") > 0,
        "tile:mug": tiles[tiles.action == "mug"].played,
    }
    for measure, values in expected.items():
        assert values.nunique() > 1, measure
        assert list(taken.columns[measure][0]) == pytest.approx(list(map(float, values))), measure
    assert list(taken.columns["seat:1"][1]) == list(games.winner.notna())
    assert list(taken.columns["tile:mug"][1]) == list(tiles[tiles.action == "mug"].held)


def test_an_early_victim_is_the_first_robbed_in_the_first_half(study, taken):
    first = study.seats.groupby("game").first_robbed.min().fillna(999)
    early = (first <= study.games.rounds / 2) & study.games.winner.notna()
    assert 0 < early.sum() < len(early)
    assert list(taken.columns["early_victim"][1]) == list(early)


def test_turns_and_the_lead_agree_with_a_replay(study, taken):
    for number, game in enumerate(study):
        line, turns = game.entry.line(), {}
        for old, new in pairwise(line):
            if old.position.phase == "act":
                turn = turns.setdefault(
                    (old.position.round, new.who), [len(old.position.hands[new.who])]
                )
                turn.append(new.move.kind)
        idle = sum(set(kinds) <= {"push", "police", "end"} for _, *kinds in turns.values())
        assert list(taken.columns["idle"][:, number]) == [idle, len(turns)]
        assert taken.columns["stuck"][0, number] == any(not held for held, *_ in turns.values())

        starts = {entry.position.round: entry for entry in reversed(line)}
        leaders = []
        for entry in [*reversed(starts.values()), line[-1]]:
            money = {c: sum(t.money for t in entry.position.hand(c)) for c in game.players}
            if entry.position.arrived:
                money[entry.position.arrived] += ROUGH.arrival_bonus
            second, best = sorted(money, key=money.get)[-2:]
            leaders += [best] * (money[best] > money[second])
        changes = sum(old != new for old, new in pairwise(leaders))
        assert taken.columns["lead_changes"][0, number] == changes
    assert 0 < taken.columns["stuck"][0].sum() < len(study)


def test_an_example_opens_at_the_move_that_shows_it(taken):
    assert taken.example("move:light").entry.move.kind == "light"
    assert taken.example("early_victim").entry.move.kind == "yield"
    assert taken.example("unfinished").result.reason == "out_of_rounds"
    assert "red" in taken.example("colour:red").result.winners
    stuck = taken.example("stuck")
    passes = [
        entry
        for entry in stuck.history
        if entry.parent.position.tiles_used == 0 and not entry.parent.position.hands[entry.who]
        if entry.move.kind == "end"
    ]
    assert passes == [stuck.entry]
    stuck.undo()
    assert [str(move) for move in stuck.legal_moves()] == ["end"]


def test_games_after_a_gap_are_left_out(study):
    assert sample_of([r for r in study.records if r.game != 3]).games == 3
