"""What is known of a version. Bots played every game here, those on the score sheets too."""

import re
import shutil
from pathlib import Path

import pytest

from pensionati import (
    Game,
    InputError,
    Journal,
    PensionatiWarning,
    Rules,
    compare,
    play_game,
    read_playtests,
    simulate,
    train_bot,
    write_report,
)
from pensionati.journal.story import figure_rows
from tests.journal.cells import CURFEW, QUICKLY, SHORT, restart, run_cell

BOTS = {"bots": ["racer"] * 2, "games": 6, **QUICKLY}
OTHER = SHORT.replace(hand_size=4)


def kinds(version):
    return [record.kind for record in version.records()]


def test_results_attach_themselves_to_their_own_versions(journal):
    for rules in (SHORT, OTHER, Rules()):
        journal.add(rules)
    study, verdict = simulate(SHORT, **BOTS), compare(SHORT, OTHER, others=[], **BOTS)
    simulate(SHORT, **BOTS)
    simulate(SHORT.replace(hand_size=3), **BOTS)
    reopened = Journal("design")
    short, other, _ = reopened
    assert list(map(kinds, reopened)) == [["study", "verdict"], ["verdict"], []]
    assert len(reopened.records()) == 2
    assert short.records("study")[0].open().games.equals(study.games)
    assert other.records()[0].open().sentences() == verdict.sentences()
    assert str(short.records("verdict")[0].heading()).endswith("from “v1” to “v2”")
    (figures,) = other.figures().values()
    assert (figures.bots, figures.values["rounds"][0]) == (("racer", "racer"), 2)


def test_a_result_waits_for_its_rules_to_be_kept(journal):
    held = simulate(SHORT, **BOTS)
    journal.attach(play_game(OTHER, ["racer", "racer"], 0))
    assert kinds(journal.add(SHORT)) == ["study"]
    assert kinds(journal.add(OTHER)) == ["game"]
    assert journal["v1"].records()[0].open().records == held.records


@pytest.mark.slow
def test_a_trained_bot_attaches_itself(journal):
    version = journal.add(SHORT)
    bot = train_bot(SHORT, players=2, games=2, **QUICKLY)
    (record,) = version.records("bot")
    assert record.open().sentence() == bot.sentence() == str(record.told.lines[0].text)


def test_a_journal_that_cannot_be_written_costs_no_result(journal):
    journal.add(SHORT)
    (journal.folder / "records").write_text("In the way.")
    with pytest.warns(PensionatiWarning, match="could not keep it"):
        assert len(simulate(SHORT, **BOTS)) == 6


def test_what_is_no_result_or_is_about_other_rules_is_refused(journal):
    journal.add(SHORT, name="short")
    for wrong in (SHORT, "", "scores.xlsx", None):
        with pytest.raises(InputError, match="A journal takes"):
            journal.attach(wrong)
    with pytest.raises(InputError, match="not played by the rules of “short”"):
        journal.attach(Game(), version="short")
    assert journal.records() == []


def test_records_stay_with_their_code_and_outlast_it(journal, monkeypatch):
    for last in "23":
        kind = run_cell(monkeypatch, CURFEW.replace("LAST = 2", f"LAST = {last}"))
        rules = SHORT.replace(house_rules=[kind()])
        journal.add(rules, name=last)
        simulate(rules, **BOTS | {"games": int(last)})
    restart(monkeypatch)
    found = [[len(record.open()) for record in it.records()] for it in Journal("design")]
    assert found == [[2], [3]]


def sheet(*rows):
    lines = ["Game,Version,Players,Rounds,Minutes,Seat,Money"]
    for number, (name, minutes) in enumerate(rows, 1):
        game = play_game(SHORT, ["racer", "racer"], number)
        for seat, money in enumerate(game.result.money.values(), 1):
            lines.append(f"{number},{name},2,{game.position()['round']},{minutes},{seat},{money}")
    Path("scores.csv").write_text("\n".join(lines))
    return read_playtests("scores.csv")


def test_a_score_sheet_finds_its_versions_by_name(journal):
    plain, short = journal.add(Rules(), name="plain"), journal.add(SHORT, name="short")
    with pytest.raises(InputError, match=r"“plane”.*plain"):
        journal.attach(sheet(("short", ""), ("plane", "")))
    with pytest.raises(InputError, match="does not say which version"):
        journal.attach(sheet(("", "")))
    assert journal.records() == []
    for minutes in ("", "", 40):  # Read twice, and then with a cell filled in.
        journal.attach(sheet(("Plain", minutes), ("short", "")))
    assert [game.minutes for game in Journal("design")["plain"].playtests] == [40]
    assert (len(plain.playtests), len(short.playtests)) == (1, 1)


def written(rows):
    Path("scores.csv").write_text(f"Game,Version,Date,Rounds,Seat,Money\n{rows}")
    return read_playtests("scores.csv")


def test_a_game_is_counted_once_after_a_renaming_or_a_mended_date(journal):
    version = journal.add(SHORT)
    for name, day in (("v1", 14), ("short", 14), ("Short", 15)):
        journal.attach(written(f"1,{name},2026-03-{day},2,1,90\n1,,,,2,70\n2,{name},,1,,"))
        journal.edit(version, name="short")
    assert sorted((it.game, str(it.date)) for it in version.playtests) == [
        *(("1", "2026-03-15"), ("2", "None"))
    ]


def test_a_game_that_may_be_another_is_kept_too_and_told(journal):
    one, other = journal.add(SHORT), journal.add(OTHER)
    for version in (one, other, other):
        journal.attach(written("1,,,2,,"), version=version)
    with pytest.warns(PensionatiWarning, match="number 1, and keeps both"):
        journal.attach(written("1,,,1,,"), version=one)
    assert [[game.rounds for game in it.playtests] for it in journal] == [[2, 1], [2]]


def test_a_name_that_two_people_gave_takes_no_game_to_the_wrong_version(journal):
    journal.add(SHORT, name="toll")
    theirs = Journal("theirs")
    version = theirs.add(OTHER, name="toll")
    theirs.attach(written("1,toll,,2,,"))
    shutil.copytree(theirs.folder, journal.folder, dirs_exist_ok=True)
    journal.attach(written("1,toll,,2,,"))
    with pytest.raises(InputError, match=r"could be “toll” or “toll \("):
        journal.attach(written("2,toll,,1,,"))
    journal.attach(written("2,toll,,1,,"), version=version)
    assert [len(it.playtests) for it in journal] == [0, 2]


def test_versions_are_compared_with_a_second_opinion(journal, monkeypatch):
    monkeypatch.setenv("PENSIONATI_SECOND_OPINION", "untrained")
    versions = [journal.add(Rules(max_rounds=1, hand_size=n)) for n in (3, 4)]
    assert journal.compare(*versions, second_opinion=True, **BOTS | {"games": 1}).second.games == 2


def test_figures_by_an_earlier_version_of_the_bots_say_so(journal, monkeypatch):
    version = journal.add(SHORT)
    played = simulate(SHORT, **BOTS).bots_version
    assert "version" not in figure_rows(version, "en")[1][0][0]
    monkeypatch.setattr("pensionati.journal.story.VERSION", played + 1)
    assert figure_rows(version, "en")[1][0][0].endswith(f"version {played})")


@pytest.mark.slow
def test_the_report_tells_the_story_and_keeps_text_as_text(journal, monkeypatch):
    journal.add(SHORT, name="<b>first</b> $1 $2", note="<script>alert(1)</script>")
    rules = OTHER.replace(house_rules=[run_cell(monkeypatch, CURFEW)()])
    journal.add(rules, name="curfew")
    verdict = journal.compare(*journal, **BOTS)
    restart(monkeypatch)
    write_report(Journal("design"), "design.html", lang="it")
    page = Path("design.html").read_text("utf-8")
    assert not re.search("<script|<b>|https?://", page)
    assert re.findall("<h2[^>]*>(.*?)</h2>", page)[-3:-1] == [
        "&lt;b&gt;first&lt;/b&gt; $1 $2",
        "curfew",
    ]
    assert journal.changes(SHORT, rules, lang="it").sentences()[0] in page
    assert "class Curfew(HouseRule):" in page
    assert page.count(verdict.sentences(lang="it")[0][:25]) == 1
    assert page.count('src="data:image/png') == 2


def test_a_lost_result_file_is_named_in_the_report(journal):
    journal.add(SHORT)
    simulate(SHORT, **BOTS)
    (file := journal.records()[0].file).unlink()
    write_report(journal, "design.html")
    assert file.name in Path("design.html").read_text("utf-8")
    simulate(SHORT, **BOTS)
    assert len(journal.records()[0].open()) == 6
