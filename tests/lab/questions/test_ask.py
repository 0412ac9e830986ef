"""One question, played until it is settled."""

from pathlib import Path

import pytest

from pensionati import InputError, Rules, compare, read_result, write_report, write_result
from pensionati.lab.intervals import tail_for
from pensionati.lab.questions.comparison import Comparison, ask_comparison
from pensionati.lab.running.run import Run
from pensionati.lab.sequential import looks
from scripts.calibrate_verdicts import SMALL
from tests.lab.made_up import rate, sample

ONE, TWO, THREE = (SMALL.replace(max_rounds=n) for n in (1, 2, 3))
OTHER_HAND = ONE.replace(hand_size=4)
QUICK = {"bots": "random", "players": 2, "jobs": 1, "progress": False}


def pushes(game):
    return sum(entry.move.kind == "push" for entry in game.history)


def heads(game):
    return game.seed % 2 == game.rules.hand_size % 2


def test_play_stops_at_the_first_look_that_settles_the_question():
    found = compare(THREE, ONE, ask=pushes, **QUICK)
    games = found.games_a_side
    assert (found[pushes].verdict, found.measures[0], found.complete) == ("changed", "pushes", True)
    assert games in looks(1000)[:3]
    assert any(
        f"“pushes” falls from {found[pushes].before.value:.1f}" in it for it in found.opening()
    )
    # Both the question and its side effects pay for the looks.
    assert found["pushes"].tail < tail_for(1)
    assert found["idle"].tail < min(found["pushes"].tail, tail_for(found.questions))


def test_a_budget_that_runs_out_leaves_it_undecided_and_says_so():
    found = compare(ONE, OTHER_HAND, ask=heads, games=25, **QUICK)
    assert (found["heads"].verdict, found.games_a_side, found.complete) == ("undecided", 25, True)
    assert "Not settled after 25 games on each side, the most" in str(found)
    assert f"about {found['heads'].games_needed} games" in str(found)


def test_an_open_question_opens_with_the_games_that_it_needs():
    def coin(game):
        return game.seed % 2 == game.rules.max_rounds % 2

    rules = TWO.replace(tiles_per_turn=1, max_rounds=3)
    several = compare(TWO, [rules], ask=coin, games=6, **QUICK | {"bots": "racer"})
    said = f"allow about {several[0][coin].games_needed} games on each side"
    for answer in (several, several[0]):
        assert said in " ".join(answer.opening())


def test_what_never_happened_is_not_called_a_slight_change():
    columns = {"stuck": rate(0, 1000), "idle": rate(0.5, 1000)}
    said = Comparison({(0, side): sample(columns) for side in "ab"}, {}).sentences()
    assert "Never seen on either side: Games with a player stuck." in said
    assert "Any change is slight in: Turns that go nowhere." in said


@pytest.mark.slow
def test_the_answer_depends_neither_on_the_workers_nor_on_what_was_kept(monkeypatch):
    def ask(games=45, jobs=1):
        return compare(ONE, OTHER_HAND, ask=heads, games=games, **QUICK | {"jobs": jobs})

    ask(60)
    kept = ask()
    monkeypatch.setenv("PENSIONATI_GAMES", "off")
    afresh = ask(jobs=2)
    assert (str(kept), kept.table.equals(afresh.table)) == (str(afresh), True)


def test_the_side_before_is_free_the_second_time():
    compare(THREE, ONE, ask=pushes, games=8, **QUICK)
    again = ask_comparison(THREE, TWO, ["random"] * 2, 8, ask="muggings")
    again.play(1)
    assert (again.taken, again.done) == (8, 16)


@pytest.mark.parametrize("ask", [None, "rounds", pushes])
def test_the_same_rules_are_told_at_once(ask, monkeypatch, tmp_path):
    monkeypatch.setattr(Run, "_play_here", None)
    found = compare(Rules(), Rules(), ask=ask, second_opinion=True)
    assert (found.games, found[ask or "rounds"].verdict, found.changed) == (0, "same", [])
    assert "the very same rules" in found.opening()[0]
    write_result(found, tmp_path / "same.result")
    assert str(read_result(tmp_path / "same.result")) == str(found)


@pytest.mark.slow
def test_each_variant_stops_when_its_own_question_is_settled(caplog, tmp_path):
    variants = {"<short>": ONE, "again": THREE, "hand": THREE.replace(hand_size=4), "twin": ONE}
    found = compare(THREE, variants, ask=pushes, games=41, **QUICK)
    assert [it.games_a_side for it in found] == [20, 0, 41, 20]
    assert [it[pushes].verdict for it in found][:2] == ["changed", "same"]
    assert found["twin"][pushes].change == found[ONE][pushes].change == found[0][pushes].change
    assert "“twin” is the same as “<short>”" in caplog.text
    assert "No games are needed" not in str(found)
    assert "With “twin”: see “<short>”" in str(found)
    before = found[0][pushes].before.value
    assert f"falls with “<short>” (from {before:.1f} to" in " ".join(found.opening())
    assert "remedy" in [point.tone for point in found.parts()[0]]
    assert found.games == 41 + 20 + 41
    alone = compare(THREE, ONE, ask=pushes, games=41, **QUICK)
    assert found["<short>"][pushes].before.value == alone[pushes].before.value
    assert found["<short>"][pushes].tail < alone[pushes].tail
    with pytest.raises(InputError, match="hand"):
        found["hnad"]
    write_report(found, tmp_path / "several.html")
    assert "<short>" not in (tmp_path / "several.html").read_text("utf-8")


def test_several_variants_need_no_question():
    found = compare(THREE, iter([ONE, TWO]), games=3, **QUICK)
    assert list(found.table.query("measure == 'rounds'").variant) == [0, 1]
    assert found.grid("it").columns[0].startswith("«")


def test_asking_about_a_bots_wins_gives_it_a_seat():
    experiment = ask_comparison(ONE, TWO, ask="camper")
    assert experiment.orders[0, "b"].plan.names == ("camper", "planner", "planner", "planner")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"ask": "ruonds"}, "rounds"),
        ({"ask": "seat"}, "seat:0"),
        ({"ask": "bot:random"}, "against other bots"),
        ({"ask": lambda game: 1 / 0}, "ZeroDivisionError"),
        ({"ask": "rounds", "games": 150_000}, "the limit is 200000"),
        ({"second_opinion": "no"}, "True or False"),
        ({"b": []}, "from 1 to 20 variants"),
        ({"b": [TWO] * 21}, "from 1 to 20 variants"),
        ({"b": [TWO, "toll"]}, r"b\[1\].*Rules"),
        ({"b": {3: TWO}}, "name must be text"),
    ],
)
def test_bad_input_is_refused_by_name(given, said):
    with pytest.raises(InputError, match=said):
        compare(**{"a": ONE, "b": TWO} | QUICK | given)


def test_a_measure_that_reads_a_file_is_taken_afresh_from_kept_games(tmp_path):
    name = str(tmp_path / "value")

    def from_file(game):
        return int(Path(name).read_text("utf-8"))

    for value in (1, 2):
        Path(name).write_text(str(value))
        assert compare(ONE, TWO, ask=from_file, games=2, **QUICK)[from_file].after.value == value
