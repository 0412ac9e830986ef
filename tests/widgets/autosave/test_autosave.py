"""Work at a panel outlives it, and the next panel offers it back."""

import gc
import json
import os
import random
import re
import shutil
import subprocess
import sys
import threading
import weakref
from dataclasses import dataclass
from pathlib import Path

import pytest

from pensionati import DeckEditor, Game, HouseRule, Playtest, Rules, School, Table, read_game
from pensionati.files import autosaves as disk
from pensionati.files.autosaves import SETTING, list_works
from pensionati.files.formats.games import format_game
from pensionati.variants import decks
from pensionati.widgets.autosave import base
from pensionati.widgets.table.seats import Seats
from tests.widgets.table.test_table import eventually, shown

SAMPLE = Path(__file__).parents[2] / "data" / "autosave-1"


@pytest.fixture
def cell(monkeypatch):
    """``cell("a", Table)`` runs cell "a" again: it closes the panel that the cell made before."""
    panels = {}

    def run(name, kind=Table, *args, notebook="/games/one.ipynb", **options):
        monkeypatch.setattr(base, "running_cell", lambda: name)
        monkeypatch.setattr(base, "notebook_path", lambda: notebook)
        if name in panels:
            panels[name].close()
        panels[name] = kind(*args, **options)
        return panels[name]

    yield run
    for panel in panels.values():
        panel.close()


def offer(panel):
    return panel.autosave._offer


def offered(panel):
    found = re.search(r'role="status">[^<]*?\d\d:\d\d: ([^<]*)', offer(panel).html)
    return found and found[1]


def restore(panel):
    offer(panel).act(re.search(r'data-act="(restore:[^"]*)', offer(panel).html)[1])


def listed(panel):
    """What the list of earlier work says of each, with the act that restores it."""
    offer(panel).act("earlier:")
    rows = re.findall(r'data-act="([^"]*)"><b>.*?</b><span>(.*?)</span>', offer(panel).html)
    offer(panel).act("shut:")
    return {what: act for act, what in rows}


def click_moves(table, count):
    rng = random.Random(count)
    for _ in range(count):
        table.guard_click(table.play)(rng.choice(table.game.legal_moves()))
    assert table.errors == []


def edit_deck(panel, edited, money):
    deck = edited.deck.value
    panel.guard_click(edited.deck.set)(decks.changed(deck, [deck[1]], "money", money))


def test_every_game_and_edit_comes_back_in_one_click(cell):
    old = cell("a", Table, Game(seed=1))
    click_moves(old, 4)
    old.guard_click(old.show)(Game(players=3, seed=2))
    click_moves(old, 3)
    old.guard_click(old.game.undo)()
    edit_deck(old, old.variant, 777)
    games, edits = [format_game(game) for game in old.games], old.variant.edits()
    new = cell("a")
    assert offered(new) == "3-player game, 3 moves, edits not yet in play, 1 more game"
    restore(new)
    assert [format_game(game) for game in new.games[1:]] == games
    assert (new.game, new.variant.edits()) == (new.games[2], edits)
    assert (offered(new), new.errors) == (None, [])


def test_work_is_written_behind_the_click_with_the_game_free(cell, autosaves, monkeypatch):
    table, writes, real = cell("a"), [], disk.write_atomic

    def write(path, data):
        writes.append((threading.current_thread(), table.game.lock._is_owned()))
        real(path, data)

    monkeypatch.setattr(disk, "write_atomic", write)
    click_moves(table, 2)
    eventually(lambda: [work.facts["moves"] for work in list_works(autosaves)] == [2])
    assert not [1 for thread, held in writes if held or thread is threading.current_thread()]
    (work,) = list_works(autosaves)
    assert read_game(work.folder / work.files[0]).position() == table.game.position()


@pytest.mark.slow
def test_the_last_moves_are_written_when_python_ends(cell):
    code = (
        "from pensionati import Table; from pensionati.widgets.autosave.base import Autosave;"
        "Autosave.delay = 999; t = Table();"
        "[t.game.play(t.game.legal_moves()[0]) for _ in range(3)]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert list(listed(cell("a"))) == ["4-player game, 3 moves"]


def test_an_open_tables_work_is_written_again_if_it_was_removed(cell, autosaves):
    click_moves(table := cell("a"), 2)
    table.autosave.flush()
    shutil.rmtree(autosaves)
    assert offered(cell("a")) == "4-player game, 2 moves"


def test_an_untouched_table_is_not_kept(cell, autosaves):
    game = Game(seed=1)
    game.play(game.legal_moves()[0])
    table = cell("a", Table, game)
    for act in ("page:moves", "page:game"):
        table.tabs.strip.act(act)
    table.guard_click(table.timeline.step)(-1)
    table.view = "players"
    table.game.change_rules(hand_size=3)
    table.show(Game(players=2))
    assert offer(cell("a")).html == ""
    assert not autosaves.exists()


def test_a_game_that_only_bots_played_is_listed_and_not_offered(cell, monkeypatch):
    monkeypatch.setattr(Seats, "pause", 0)
    game = Game(players=2, seed=1)
    table = cell("a", Table, game, bots={game.to_move: "random"})
    eventually(lambda: game.history and not table.seats.thinking)
    new = cell("a")
    assert (offered(new), len(listed(new))) == (None, 1)


def test_a_game_that_the_new_table_already_shows_is_not_offered(cell):
    game = Game(seed=1)
    click_moves(cell("a", Table, game), 2)
    assert offer(cell("a", Table, game)).html == ""


def test_work_outlasts_many_runs_an_ignored_offer_and_a_dismissed_one(cell):
    click_moves(cell("a"), 5)
    for _ in range(3):
        table = cell("a")
        table.play(table.game.legal_moves()[0])  # As a later cell does on each Run All.
    table = cell("a")
    assert offered(table) == "4-player game, 5 moves"
    click_moves(table, 2)
    assert offered(table) is None
    table = cell("a")
    assert offered(table) == "4-player game, 2 moves"
    offer(table).act("decline:")
    table = cell("a")
    assert offered(table) is None
    offer(table).act(listed(table)["4-player game, 5 moves"])
    assert len(table.game.history) == 5


def test_each_cell_is_offered_its_own_work_first(cell):
    click_moves(cell("a"), 1)
    click_moves(b := cell("b"), 2)
    click_moves(other := cell("c", notebook="/games/two.ipynb"), 3)
    b.close()
    other.close()
    assert offered(cell("a")) == "4-player game, 1 move"
    fresh = cell("new cell")
    assert offered(fresh) == "4-player game, 2 moves"
    assert offered(cell("b")) == "4-player game, 2 moves"
    assert offered(fresh) is None
    assert offered(cell("c", notebook="/games/renamed.ipynb")) == "4-player game, 3 moves"
    stranger = cell("d", notebook="/games/three.ipynb")
    assert (offered(stranger), len(listed(stranger))) == (None, 3)


def test_restoring_loses_nothing_of_the_present_table(cell):
    old = cell("a")
    edit_deck(old, old.variant, 111)
    table = cell("a")
    click_moves(table, 2)
    edit_deck(table, table.variant, 222)
    present = table.game
    offer(table).act(listed(table)["edits not yet in play"])
    assert table.variant.deck.value[1].money == 111
    assert present in table.games
    offer(table).act(listed(table)["4-player game, 2 moves, edits not yet in play"])
    assert (table.game, table.variant.deck.value[1].money) == (present, 222)


@pytest.mark.parametrize("views", [("designer", "players"), ("players", "designer")])
def test_restoring_shows_no_hand_or_seed_to_players(cell, views):
    click_moves(cell("a", Table, Game(seed=918273), view=views[0]), 3)
    table = cell("a", view=views[1], page="game")
    assert "918273" not in str(listed(table)) + shown(table)
    restore(table)
    assert (table.game.seed, table.view, table.viewpoint.seat) == (918273, "players", None)
    assert "918273" not in shown(table) + str(table.tabs.current.earlier.options)


def test_a_restored_game_has_its_own_bots(cell, monkeypatch):
    monkeypatch.setattr(Seats, "pause", 999)
    click_moves(cell("a", bots={"red": "racer"}), 2)
    table = cell("a", bots={"blue": "random"})
    restore(table)
    assert table.seats.names == {"red": "racer"}


def test_a_language_chosen_at_the_table_comes_back(cell):
    click_moves(table := cell("a"), 1)
    table.autosave.flush()
    table.guard_click(table.set_lang)("it")
    restore(table := cell("a"))
    assert (table.lang, len(table.game.history), table.errors) == ("it", 1, [])
    click_moves(cell("b"), 1)
    restore(table := cell("b", lang="it"))
    assert table.lang == "it"


def test_works_of_one_minute_are_told_apart_by_their_seconds(cell, autosaves):
    for _ in range(3):
        click_moves(cell("a"), 1)
    table = cell("a")
    for file, time in zip(autosaves.glob("*/work.json"), (5, 35, 95), strict=True):
        index = json.loads(file.read_text("utf-8")) | {"time": (1_800_000_000 + time) * 1000}
        file.write_text(json.dumps(index))
    offer(table).act("earlier:")
    assert re.findall(r" \d\d:\d\d(:\d\d)?</b>", offer(table).html) == ["", ":35", ":05"]


def bonus_rule(amount):
    @dataclass(frozen=True)
    class Tip(HouseRule):
        def why_not_mug(self, position, mugger, victim, square):
            return f"Pay {amount} first."

    Tip.__qualname__ = "Tip"  # As if a cell had defined it.
    return Tip


def test_a_house_rule_may_be_missing_or_changed(cell):
    click_moves(cell("a", Table, Game(Rules(house_rules=[bonus_rule(1)()]))), 2)
    table = cell("a")
    restore(table)
    assert (len(table.game.history), table.errors) == (2, [])
    assert "Tip" in table.banner.html
    table = cell("a", house_rules=[bonus_rule(2)])
    restore(table)
    assert "Tip" in table.banner.html
    click_moves(table, 1)
    assert table.game.rules.house_rules[0].why_not_mug(*"....") == "Pay 2 first."


def test_a_house_rule_is_found_in_the_notebook(cell, monkeypatch):
    click_moves(cell("a", Table, Game(Rules(house_rules=[bonus_rule(1)()]))), 2)
    monkeypatch.setattr(sys.modules["__main__"], "Tip", bonus_rule(1), raising=False)
    restore(table := cell("a"))
    assert table.banner.html == ""
    click_moves(table, 1)
    assert [entry.kind for entry in table.game.history] == ["move"] * 3


def test_a_damaged_game_does_not_hold_the_others_back(cell, autosaves):
    table = cell("a", Table, Game(seed=1))
    click_moves(table, 2)
    table.guard_click(table.show)(Game(seed=2))
    table = cell("a")
    (work,) = list_works(autosaves)
    (work.folder / work.files[0]).write_text('{"format": "pensi')
    restore(table)
    assert table.game.seed == 1
    assert "could not be restored. The automatic copy" in table.banner.html
    assert ".json" not in table.banner.html
    table = cell("a", Table, present := Game())
    for work in list_works(autosaves):
        (work.folder / work.files[-1]).unlink()
    restore(table)
    assert (table.games, len(table.errors)) == ([present], 1)
    assert ".json" not in table.banner.html


def test_a_changed_copy_is_restored_with_a_warning_that_names_no_file(cell, autosaves):
    click_moves(cell("a", Table, Game(seed=1)), 1)
    table = cell("a")
    (work,) = list_works(autosaves)
    file = work.folder / work.files[0]
    file.write_bytes(file.read_bytes().replace(b'"seed": 1', b'"seed": 3'))
    restore(table)
    assert table.game.seed == 3
    assert "automatic copy is not as it was saved, so" in table.banner.html


def test_a_folder_that_cannot_be_written_is_told_once_and_quietly(cell, autosaves):
    autosaves.write_text("A file is in the way, which stops even the superuser.")
    table = cell("a")
    click_moves(table, 1)
    table.autosave.flush()
    assert "Autosave failed" in offer(table).html
    assert table.banner.html == ""
    offer(table).act("trouble:")
    assert "save it yourself" in table.banner.html
    click_moves(table, 2)
    table.autosave.flush()
    assert offer(table).html == ""
    autosaves.unlink()
    assert offered(cell("a")) == "4-player game, 3 moves"


def test_a_game_that_can_no_longer_be_saved_leaves_its_last_good_copy(cell):
    table = cell("a", Table, Game(Rules(house_rules=[bonus_rule(1)()])))
    click_moves(table, 2)
    table.autosave.flush()
    click_moves(table, 1)
    table.game.entry.position.extra = {"odd": object()}
    table.guard_click(table.show)(Game(players=2))
    table.autosave.flush()
    assert "Autosave failed" in offer(table).html
    assert set(listed(cell("a"))) == {
        "4-player game, 2 moves",
        "2-player game, 0 moves, 1 more game",
    }


def test_nothing_is_kept_or_offered_when_it_is_off_or_at_school(cell, autosaves, monkeypatch):
    click_moves(cell("a"), 1)
    school = cell("a", School)
    for part in ("lessons", "game"):
        school.go_to(part)
        assert offer(school.table).html == ""
        school.table.game.play(school.table.game.legal_moves()[0])
        school.table.autosave.flush()
    monkeypatch.setenv(SETTING, "off")
    table = cell("a")
    click_moves(table, 2)
    table.close()
    assert (offer(table).html, len(os.listdir(autosaves))) == ("", 1)


@pytest.mark.slow
def test_a_closed_table_is_let_go():
    table = Table()
    click_moves(table, 1)
    table.close()
    game = weakref.ref(table.game)
    del table
    eventually(lambda: (gc.collect(), game())[1] is None)


def test_a_deck_editors_deck_comes_back(cell):
    assert offer(cell("a", DeckEditor)).html == ""
    old = cell("a", DeckEditor)
    assert offer(old).html == ""
    edit_deck(old, old._edited, 777)
    editor = cell("a", DeckEditor)
    assert offered(editor) == f"edited deck of {len(old.deck)} tiles"
    edit_deck(editor, editor._edited, 888)
    restore(editor)
    assert editor.deck == old.deck
    editor.autosave.flush()
    offer(editor).act(*listed(editor).values())
    assert editor.deck[1].money == 888
    assert offer(cell("b")).html == ""


@pytest.mark.slow
def test_a_playtests_studies_and_table_come_back(cell):
    old = cell("a", Playtest, bots=["random"] * 2, games=3, jobs=1)
    for _ in range(2):
        old.guard_click(old.start)()
        old.wait()
        old.table.guard_click(old.table.game.change_rules)(
            old.table.game.rules.replace(hand_size=3)
        )
    panel = cell("a", Playtest, jobs=1)
    assert offered(panel) == "2 playtests, 6 games"
    assert offered(panel.table) == "2-player game, 0 moves, 1 change"
    restore(panel)
    assert [s.records for s in panel.studies] == [s.records for s in old.studies]
    assert (panel.study.rules.hand_size, panel.errors) == (3, [])


def test_what_version_1_kept_still_opens(cell, autosaves):
    shutil.copytree(SAMPLE, autosaves)
    assert {json.loads(f.read_text("utf-8"))["version"] for f in SAMPLE.glob("*/work.json")} == {1}
    table = cell("table")
    assert offered(table) == "2-player game, 6 moves, edits not yet in play"
    restore(table)
    assert (table.game.seed, len(table.game.history), table.view) == (7, 6, "players")
    assert table.variant.deck.value[1].money == 777
    assert table.variant.town.value.unfinished == "half a town"
    restore(editor := cell("deck", DeckEditor))
    assert editor.deck[1].money == 888
    restore(panel := cell("playtest", Playtest))
    assert len(panel.study) == 2
