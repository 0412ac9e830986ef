"""The Keep button, the Journal tab, and the groups of tabs."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from pensionati import Deck, Game, InputError, Journal, Rules, School, Table, play_game, simulate
from tests.journal.cells import CURFEW, QUICKLY, SHORT, restart, run_cell
from tests.widgets.table.helpers import make
from tests.widgets.tabs.helpers import html, turn_to


def offered(table):
    buttons = re.findall("<button[^>]*>", table.tabs.strip.html)
    return [re.search('data-act="(.*?)"', it)[1] for it in buttons if "hidden" not in it]


def keep(table):
    table.tabs.strip.act("keep:")
    return table.journal_page.chosen


def test_only_the_tabs_for_what_one_is_doing_are_shown(open_table):
    table, _ = open_table(Game(), None)
    groups = ["group:playing", "group:designing", "group:testing"]
    assert offered(table) == [*groups, "page:players", "page:moves", "page:paths", "page:game"]
    table.tabs.strip.act("group:designing")
    assert offered(table)[3:] == ["page:rules", "page:town", "page:deck", "page:journal", "keep:"]
    for act in ("page:deck", "page:moves", "group:designing"):
        table.tabs.strip.act(act)
    assert table.tabs.chosen == "deck"
    table, _ = open_table(Game(), "what_if")
    assert offered(table)[3:] == ["page:verdicts", "page:what_if", "page:stage", "keep:"]


def test_a_learners_few_tabs_have_no_groups():
    school = School()
    assert [act for act in offered(school.table) if not act.startswith("page:")] == []
    school.close()


def test_one_button_keeps_the_variant_and_only_then_is_there_a_folder(open_table):
    table, tab = open_table(Game(), "journal")
    assert "Nothing is kept yet" in html(tab)
    assert list(Path().iterdir()) == []
    first = keep(table)
    table.variant.change(hand_size=4)
    second = keep(table)
    assert keep(table) == second
    tab.details.act(f"name:{second.id}=<i>a=b: c</i>")
    tab.details.act(f"note:{second.id}=Fewer\nchoices.")
    kept = [(it.name, it.note, it.parent, it.rules) for it in Journal("journal")]
    assert kept[1:] == [("<i>a=b: c</i>", "Fewer\nchoices.", first, Rules(hand_size=4))]
    assert "Hand size: from 5 to 4." in html(tab)
    assert "<i>a" not in html(table)


def test_new_notes_on_the_tiles_can_be_kept_in_the_same_version(open_table):
    table, _ = open_table(Game(), "journal")
    version = keep(table)
    noted = Deck(replace(tile, notes={"art": "to do"}) for tile in Rules().deck)
    table.variant.open(Rules(deck=noted), table.variant.players.value)
    assert "pn-kept" not in table.tabs.strip.html
    assert keep(table) == version
    assert "pn-kept" in table.tabs.strip.html
    assert [it.rules.deck.notes for it in Journal("journal")] == [noted.notes]


def test_a_click_plays_a_version_and_the_next_is_made_from_it(open_table):
    journal = Journal("design")
    small, _ = journal.add(Rules(hand_size=3)), journal.add(Rules(tie="shared"))
    table, tab = open_table(Game(Rules(hand_size=3, may_pass=True), players=3), "journal")
    assert keep(table).parent == small  # The nearest, since the table has played none.
    tab.details.act("play:v2")
    assert (table.game.rules, len(table.game.players)) == (Rules(tie="shared"), 3)
    assert table.tabs.chosen == "players"
    table.variant.change(tie="arriver", hand_size=3, final_refill=True)
    assert keep(table).parent == journal["v2"]
    tab.details.act(f"since:={small.id}")
    assert html(tab).count("<li>") == 1


def test_a_removal_can_be_undone(open_table):
    table, tab = open_table(Game(), "journal", journal="design")
    version = keep(table)
    tab.details.act(f"remove:{version.id}")
    assert list(version.journal) == []
    assert "restore:" in tab.bar.html
    tab.bar.act("restore:")
    assert list(Journal("design")) == [version]


def test_older_code_is_played_as_it_was(open_table, monkeypatch):
    journal = Journal("design")
    for last in "23":
        kind = run_cell(monkeypatch, CURFEW.replace("LAST = 2", f"LAST = {last}"))
        journal.add(Rules(house_rules=[kind()]), name=last)
    table, tab = open_table(journal["3"].rules, "journal")
    tab.details.act("play:2")
    assert table.game.rules.fingerprint == journal["2"].fingerprint
    assert table.keeping.version == journal["2"]


def test_a_version_without_its_rule_shows_its_records_and_its_code(open_table, monkeypatch):
    rules = SHORT.replace(house_rules=[run_cell(monkeypatch, CURFEW)()])
    version = Journal("design").add(rules)
    simulate(rules, bots=["racer"] * 2, games=3, **QUICKLY)
    record = version.journal.attach(play_game(rules, ["racer"] * 2, 0))
    restart(monkeypatch)
    table, tab = open_table(Game(), "journal", journal="design")
    for words in ("Curfew is not defined here", "Study of 3 games", "×\u00a0racer", "class Curfew"):
        assert words in html(tab)
    tab.details.act("play:v1")
    assert "Paste its code" in str(table.errors.pop())
    tab.details.act(f"open:{record.id}")
    assert table.game.result
    run_cell(monkeypatch, version.code)
    assert "not defined" not in html(turn_to(table, "journal"))


@pytest.mark.slow
def test_ticked_versions_are_compared_and_no_game_is_played_twice(open_table):
    journal = Journal("design")
    first, second, third = (journal.add(SHORT.replace(hand_size=size)) for size in (3, 4, 5))
    table, tab = open_table(Game(players=2), "journal")
    table.questions.bot, table.questions.jobs, table.questions.typed_games = "racer", 1, 6
    for ticked, known in (((first, second), 0), ((third,), 12)):
        for version in ticked:
            tab.tree.act(f"tick:{version.id}=True")
        with table.lock:
            tab.bar.act("compare:")
            experiment = table.journal_page.experiment
        table.journal_page.wait()
        assert (experiment.done, experiment.taken) == (6 * len(table.journal_page.ticked), known)
        tab.bar.act("back:")
    assert table.journal_page.answer["v3"].games == 12
    assert [len(version.records("verdict")) for version in journal] == [2, 2, 1]


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [True, False])
def test_a_comparison_gets_the_second_opinion_that_the_test_tab_would(
    open_table, monkeypatch, wanted
):
    monkeypatch.setenv("PENSIONATI_SECOND_OPINION", "untrained")
    journal = Journal("design")
    versions = [journal.add(SHORT.replace(hand_size=size)) for size in (3, 4)]
    table, _ = open_table(Game(players=2), "journal")
    table.questions.jobs, table.questions.typed_games = 1, 2
    if not wanted:
        table.questions.second_opinion = False
    table.journal_page.compare(versions)
    table.journal_page.wait()
    assert bool(table.journal_page.answer.second) == wanted


def test_the_form_adds_a_playtest_even_after_the_journal_is_opened_afresh(open_table):
    table, tab = open_table(Game(), "journal")
    keep(table)
    version = Journal("journal")["v1"]
    tab.details.act(f"form:{version.id}")
    rounds = play_game(Rules(), ["racer"] * 4, 0).position()["round"]
    for act in (f"0:rounds={rounds}", "add:"):
        tab.views["form"].sheet.act(act)
    assert table.journal_page.view == "form"
    assert [(game.rounds, game.minutes) for game in version.playtests] == [(rounds, None)]


def test_a_damaged_entry_is_named_in_the_tab(open_table):
    journal = Journal("design")
    file = journal.add(Rules()).revisions[0].file
    journal.add(Rules(hand_size=4))
    table, _ = open_table(Game(), "players")
    file.write_text("{")
    assert file.name in turn_to(table, "journal").status.html
    assert "v2" in table.tabs.current.tree.html


def test_a_game_finished_by_clicks_is_kept_with_its_version(open_table):
    """The clicks are the test's, and no person's."""
    rules = Rules(max_rounds=1)
    version = Journal("design").add(rules)
    table, _ = open_table(Game(rules, players=2, seed=1), None)
    while not table.game.result:
        make(table, table.game.legal_moves()[-1])
    assert [record.kind for record in version.records()] == ["playtest", "game"]
    assert version.playtests[0].rounds == 1
    playtest, game = version.records()
    version.journal.remove(playtest)
    turn_to(table, "journal").details.act(f"open:{game.id}")  # Watching it is no further playtest.
    assert version.records() == [game]


def test_the_journal_must_be_one():
    with pytest.raises(InputError, match="a Journal or the name of its folder"):
        Table(journal=3)


def test_a_name_in_use_is_refused_under_its_field(open_table):
    journal = Journal("design")
    _, second = journal.add(Rules(), name="start"), journal.add(Rules(hand_size=4))
    table, tab = open_table(second.rules, "journal")
    tab.details.act(f"name:{second.id}=start")
    assert "already has a version called “start”" in tab.details.html
    assert not table.errors
    tab.details.act(f"name:{second.id}=small")
    assert "already has" not in tab.details.html


def test_the_test_tab_offers_every_version_by_its_name(open_table):
    journal = Journal("design")
    small, _ = journal.add(Rules(hand_size=3), name="small"), journal.add(SHORT, name="short")
    table, tab = open_table(Rules(hand_size=4), "verdicts")
    for act in ("question:=compare", f"before:={small.fingerprint}"):
        tab.form.act(act)
    assert re.findall(">“(\\w+)” · ", tab.details.html) == ["short", "small"]
    assert table.questions.before() == small.rules
