"""People beside the bots. Bots stand in for the people, so the right answers are known."""

from functools import cache

import numpy as np
import pytest
from matplotlib.text import Text

from pensionati import (
    InputError,
    Journal,
    Rules,
    compare,
    idea,
    read_result,
    simulate,
    write_result,
)
from pensionati.journal.people.observing import observed
from pensionati.journal.story import figure_rows, story
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.columns import Columns
from pensionati.lab.people.gaps import Gap
from pensionati.lab.people.pace import ASSUMED_SECONDS, Pace
from pensionati.publish.report import format_report
from tests.journal.people.stand_ins import (
    SECONDS_A_TURN,
    as_csv,
    playtests,
    read,
    sheet_rows,
    study,
    without,
)

RULES = Rules(max_rounds=10)
QUIETLY = {"jobs": 1, "progress": False}


def racers(games=6, players=3):
    return study(games=games, players=players, max_rounds=10)


@cache
def beside():
    return playtests(racers()).beside_bots(RULES, bots=["random", "racer"], games=20, **QUIETLY)


def measures(text, rules=RULES):
    return {name: part for name, (part, _) in observed(read(text)[0], rules).measures.items()}


def test_a_score_sheet_gives_the_very_figures_that_the_games_did():
    summary = racers().summary(people=playtests(racers()))
    for measure in ("rounds", "unfinished", "arriver_wins", "seat:0", "colour:red", "muggings"):
        own, bots = summary.by_people.estimate(measure), summary.estimate(measure)
        assert (own.value, own.games) == (bots.value, bots.games)
    assert "people, 6 games: rounds" in repr(summary)
    assert len(summary.plot().axes) == len(racers().summary().plot().axes) + 2


def test_winners_who_are_not_marked_are_those_that_the_count_gives():
    rows = sheet_rows(racers())
    marked, unmarked = (read(as_csv(it)) for it in (rows, without(rows, "won")))
    assert [observed(it, RULES) for it in unmarked] == [observed(it, RULES) for it in marked]
    tie = "Game,Seat,Money,Arrived\n1,1,90,\n1,2,90,\n1,3,10,x"
    assert measures(tie)["seat:2"] == 1
    assert measures(tie, Rules(tie="shared"))["seat:0"] == 0.5
    assert "seat:0" not in measures("Game,Seat,Money,Rounds\n1,1,90,5\n1,2,90,\n1,3,10,")
    assert "seat:0" not in measures(tie + "\n1,4,0,", idea("teams"))


def test_what_a_sheet_does_not_tell_counts_for_nothing():
    found = measures("Game,Colour,Mugged,Money,Won\n1,red,2,90,x\n1,blue,,,")
    assert found.keys() == {"unfinished", "arrivals", "colour:red", "colour:blue", "money:red"}
    assert "arriver_wins" not in measures("Game,Players,Seat,Arrived\n1,3,2,x")
    assert measures("Game,Players,Seat,Won\n1,3,2,x")["seat:2"] == 0


def test_a_winners_mark_is_no_arrival_if_nobody_arrived():
    sheet = "Game,Players,Rounds,Seat,Arrived,Won\n1,2,{},1,no,x\n1,,,2,no,\n"
    assert measures(sheet.format(10))["unfinished"] == 1
    assert "unfinished" not in measures(sheet.format(5))


def test_an_uncommon_game_is_no_difference_however_many_the_bot_plays():
    def side(counts):
        return Columns({"muggings": np.array([counts, [1] * len(counts)], float)}, len(counts))

    bots = side([0] * 1920 + [1] * 60 + [2] * 20)
    people = ([1, 0], [9], [2, 1, 2, 2])
    found = [Gap.of("muggings", side(it), "racer", bots, 0.0025).direction for it in people]
    assert found == [0, 0, 1]


def test_fewer_games_give_a_wider_interval():
    def width(games):
        found = playtests(racers())[:games].figures_under(RULES).under(RULES).estimate("rounds")
        return found.high - found.low

    assert width(1) > width(6) > 1


@pytest.mark.slow
def test_it_finds_where_they_differ_and_the_bot_that_stood_in():
    found = beside()
    assert (found.nearest, found.likeness.rivals) == ("racer", ())
    assert found["rounds"]["random"].direction == -1
    assert not any(gaps["racer"].differs for gaps in found.gaps.values())
    assert "differ from the random bot" in found.opening()[0]
    assert "racer bot plays most like them" in found.opening()[1]


def test_one_game_shows_nothing():
    one = playtests(racers())[:1].beside_bots(RULES, bots=["random", "racer"], games=20, **QUIETLY)
    assert not any(gap.differs for gaps in one.gaps.values() for gap in gaps.values())
    assert one.likeness.rivals
    assert "only a large difference" in one.opening()[0]


def test_it_is_saved_and_reported_like_any_answer(tmp_path):
    write_result(beside(), tmp_path / "people.result")
    again = read_result(tmp_path / "people.result")
    assert again.sentences(lang="it") == beside().sentences(lang="it")
    assert again.table.equals(beside().table)
    assert b"People, 6 games" in format_report(again)


def test_bots_play_at_peoples_tables_and_games_left_out_are_told():
    odd = read("Game,Players,Rounds,Played to the end\n1,3,2,no\n2,,5,")
    people = playtests(racers(1, players=2)) + playtests(racers())[:3] + odd
    found = people.beside_bots(RULES, bots="racer", games=8, **QUIETLY)
    assert {it.players: it.games for it in found.samples.values()} == {2: 2, 3: 6}
    assert (found["rounds"]["racer"].people.games, found["seat:2"]["racer"].bots.games) == (4, 6)
    assert "broken off: 1 game" in str(found)
    assert "number of players is not known: 1 game" in str(found)


def test_games_of_several_versions_are_not_pooled():
    both = playtests(racers()) + playtests(racers(), version="bank")
    for mixed in (both, both[:]):
        with pytest.raises(InputError, match=r'playtests\["toll"\]'):
            mixed.beside_bots(RULES)
    assert both["bank"].figures_under(RULES).under(RULES).games == 6
    with pytest.raises(InputError, match="read_playtests"):
        racers().summary(people="scores.xlsx")


def test_minutes_rest_on_a_stated_assumption_until_people_are_timed():
    plain, timed = racers().summary(), racers().summary(people=playtests(racers()))
    turns = 3 * plain["rounds"].value
    assert plain["minutes"].value == pytest.approx(turns * ASSUMED_SECONDS / 60)
    assert f"assume {ASSUMED_SECONDS} seconds" in repr(plain)
    assert timed["minutes"].value == pytest.approx(turns * SECONDS_A_TURN / 60)
    assert "assume" not in repr(timed)
    minutes = Pace([30, 60]).minutes(Estimate(10, 10, 10, 100, "count"), 4)
    assert minutes.low < 20 < minutes.value == 30 < 40 < minutes.high


def ask(after):
    return compare(RULES, after, bots="racer", players=3, games=4, others=[], **QUIETLY)


def test_a_comparison_gives_minutes_and_peoples_figures():
    plain = ask(RULES.replace(hand_size=4))
    found = plain.with_people(before=playtests(racers()))
    assert "Minutes assume" in str(plain)
    assert "People, before: 6 games of 3 players" in str(found)
    assert "People, after" not in str(found)
    grid = found.grid("en")
    assert grid.columns[len(plain.grid("en").columns) :] == ["People, before (6 games)"]
    rounds, rows = racers().games.rounds.mean(), dict(grid.rows)
    assert rows["Length in rounds"][-1].estimate.value == rounds
    minutes = rows["Length in minutes, at people’s pace"][-1].estimate.value
    assert minutes == pytest.approx(rounds * 3 * SECONDS_A_TURN / 60)
    assert found.plot().axes


@pytest.mark.slow
def test_an_open_journal_supplies_its_people_and_their_pace(tmp_path):
    journal = Journal(tmp_path / "design")
    version = journal.add(RULES, name="toll")
    journal.attach(playtests(racers()))
    assert "People, before: 6 games" in str(ask(RULES.replace(hand_size=4)))
    assert "People, before: 6 games" in str(version.records("verdict")[0].open())
    several = ask([RULES.replace(hand_size=4), RULES.replace(hand_size=3)])
    assert "People, before: 6 games" in str(several)
    assert "own pace" in str(several[1])
    unplayed = simulate(Rules(max_rounds=2), bots="racer", games=1, **QUIETLY).summary()
    assert (unplayed.people.pace.seconds.value, unplayed.by_people.games) == (SECONDS_A_TURN, 0)


def test_games_at_another_size_of_table_are_told_as_such():
    found = ask(RULES.replace(hand_size=4)).with_people(before=playtests(racers(1, players=2)))
    assert "People, before: 1 game, but no whole game between 3 people" in str(found)


@pytest.mark.slow
def test_the_journal_tells_slips_winners_and_an_answer_that_is_out_of_date(tmp_path):
    journal = Journal(tmp_path / "design")
    version = journal.add(RULES, name="toll")
    rows = (f"{n},1,4,{took},90\n{n},2,,,70\n" for n, took in enumerate((20, 30, 300), 1))
    journal.attach(read("Game,Seat,Rounds,Minutes,Money\n" + "".join(rows)), version=version)
    found = version.playtests.beside_bots(RULES, bots="racer", games=2, **QUIETLY)
    assert "usual game took 30 minutes, but the longest took 300" in found.opening()[-1]
    (verdict,), slip = version.records("verdict"), version.records("playtest")[-1]
    journal.remove(slip)
    assert "Out of date" in str(verdict.heading())
    journal.restore(slip)
    assert "Out of date" not in str(verdict.heading())
    for name, rules in (("next", RULES.replace(hand_size=4)), ("new", Rules())):
        journal.add(rules, name=name)
    journal.attach(simulate(journal["next"].rules, bots=["racer"] * 2, games=1, **QUIETLY))
    blocks = story(journal, "en").blocks
    told = "\n".join(getattr(block, "words", "") for block in blocks)
    for said in ("won by seat 1, going by the money", "Game 3: At 300", "played them: “new”"):
        assert said in told
    assert "\nLength in rounds: " in told
    figures = [block.figure for block in blocks if hasattr(block, "figure")]
    assert any("Version “toll”" in text.get_text() for it in figures for text in it.findobj(Text))
    assert figure_rows(version, "en")[1][0][0] == "2 people"
