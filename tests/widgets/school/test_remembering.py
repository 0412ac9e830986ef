import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import Lesson, preset
from pensionati.widgets.school.learners import MAX_LEARNERS
from pensionati.widgets.school.record import (
    MAX_CHARACTERS,
    SECTIONS,
    NewerRecord,
    format_record,
    parse_record,
)
from tests.teach.scenes import WALK_2, scene
from tests.widgets.school.learning import Storage, click, play, solve, text_of

SAMPLE = (Path(__file__).parents[2] / "data/formats/progress-1.json").read_text("utf-8")


def ticks(school, part="lessons"):
    return [at for at, it in enumerate(school.lessons(part), 1) if school.is_solved(it)]


def altered(change):
    record = json.loads(SAMPLE)
    change(record)
    return json.dumps(record)


def test_ticks_place_language_and_game_come_back_in_a_new_school(make):
    storage = Storage(make)
    school = storage.open()
    assert storage.texts == {}  # Looking leaves nothing behind.
    solve(school)
    school.table.offers.act("mended:")
    game = play(school, 6)
    school.table.set_bot("blue", "planner")
    school.table.offers.act("take_back:")
    school.menu.act("lang:it")
    school.menu.act("puzzles:2")

    again = storage.open()
    assert (ticks(again), again.part, again.number, again.lang) == ([1], "puzzles", 2, "it")
    table = again.table
    assert (table.game.position(), table.game.rules) == (game.position(), game.rules)
    assert [it.move for it in table.game.future] == [it.move for it in game.future] != []
    assert (table.seats.names, table.lang, table.welcome) == ({"blue": "planner"}, "it", "")
    assert again.banner.html == ""


@pytest.mark.slow
def test_the_first_version_of_the_record_is_read_whole(make):
    school = Storage(make, n1=SAMPLE).open()
    assert (ticks(school), ticks(school, "puzzles")) == ([1, 2], [1])
    assert (school.part, school.number, school.lang) == ("lessons", 3, "it")
    assert school.learners.names() == {1: "Nonna"}
    assert (len(school.table.game.history), school.table.seats.names) == (5, {"blue": "planner"})
    assert school.dealer.replay(school.kept_game("finished")).result
    assert school.banner.html == ""


def test_each_learner_has_their_own_and_starting_afresh_forgets_one(make):
    storage = Storage(make, n1=SAMPLE)
    school = storage.open()
    school.menu.act("part:game")
    school.menu.act("add:")
    school.menu.act("name:=  <b>Due\n</b> e un nome troppo lungo")
    assert "<b>Due" not in school.menu.html
    assert (ticks(school), school.number, school.table.game.history) == ([], 1, ())
    school.menu.act("lang:en")
    solve(school)

    school = storage.open()
    assert school.learners.names() == {1: "Nonna", 2: "<b>Due </b> e un nom"}
    assert (ticks(school), school.lang) == ([1], "en")
    school.menu.act("learner:1")
    assert (ticks(school), school.lang, school.part) == ([1, 2], "it", "game")
    assert len(school.table.game.history) == 5

    second = storage.texts["2"]
    school.menu.act("open:afresh")
    assert "di Nonna?" in text_of(school.menu)
    school.menu.act("forget:")
    assert (ticks(school), school.part, school.table.game.history) == ([], "lessons", ())
    assert storage.texts == {"1": None, "2": second}


def test_there_is_room_for_so_many_learners(make):
    school = Storage(make, **{f"n{at}": SAMPLE for at in range(1, MAX_LEARNERS + 2)}).open()
    school.menu.act("open:learners")
    assert "add:" not in school.menu.html
    assert len(school.learners.names()) == MAX_LEARNERS


def test_two_tabs_add_to_one_record(make):
    storage = Storage(make)
    one, two = storage.open(seed=3), storage.open(seed=3)
    assert two.table.game.history == ()
    solve(one)
    game = play(one, 2)
    storage.tell(two)
    assert two.table.game.position() == game.position()
    two.go_to("lessons", 2)
    solve(two)
    storage.tell(one)
    assert (ticks(one), one.number) == ([1, 2], 1)
    two.menu.act("forget:")
    storage.tell(one)
    assert (ticks(one), one.table.game.history, storage.texts["1"]) == ([], (), None)


def test_what_a_cell_asks_for_comes_before_what_was_remembered(make):
    school = make()
    school.go_to("puzzles", 2)
    Storage(make, n1=SAMPLE).show(school)
    assert (school.part, school.number, school.lang, ticks(school)) == ("puzzles", 2, "it", [1, 2])


def test_another_course_or_starting_language_has_a_place_of_its_own(make):
    storage = Storage(make, n1=SAMPLE.replace('{"en":"it"}', '{"en":"en"}'))
    assert storage.open(lang="it").lang == "it"
    own = [Lesson(scene("b2", [WALK_2]), f"reach {cell}", title=cell) for cell in ("c3", "a3")]
    school = storage.open(own)
    solve(school)
    click(school, "lesson:next")
    assert (storage.open(own).number, storage.open().number) == (2, 3)
    assert ticks(storage.open(own[::-1])) == [2]


def game_in(record):
    return next(iter(record["games"].values()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "kept", "said"),
    [
        (SAMPLE[:200], [], "damaged"),
        ('{"format": "other"}', [], "damaged"),
        ("[" * 50_000, [], "damaged"),
        (SAMPLE + " " * MAX_CHARACTERS, [], "damaged"),
        (altered(lambda it: game_in(it).update(rules="import os")), [1, 2], "danneggiati"),
        (altered(lambda it: game_in(it)["moves"].insert(0, "fly")), [1, 2], "eccone una nuova"),
    ],
    ids=["cut", "foreign", "deep", "long", "rules", "move"],
)
def test_damage_is_told_and_costs_no_more_than_it_must(make, text, kept, said):
    storage = Storage(make, n1=text)
    school = storage.open()
    school.go_to("game")
    assert said in school.banner.html
    assert (ticks(school), school.table.game.history) == (kept, ())
    school.table.offers.act("mended:")
    assert storage.open().table.game.rules == preset("mended", players=2)


def test_a_newer_releases_record_is_left_alone(make):
    newer = altered(lambda it: it.update(version=2))
    storage = Storage(make, n1=newer)
    school = storage.open()
    assert "newer version" in school.banner.html
    solve(school)
    assert (ticks(school), storage.texts["1"]) == ([1], newer)


def test_a_browser_that_cannot_store_says_so_once(make):
    school = make()
    school.menu._heard({"unkept": True}, [])
    assert "cannot keep your progress" in school.banner.html
    school.dismiss()
    school.menu._heard({"unkept": True}, [])
    assert school.banner.html == ""


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(max_examples=60)
@given(st.data())
def test_any_value_anywhere_leaves_a_sound_record_and_the_other_sections_whole(data):
    record = holder = json.loads(SAMPLE)
    key = section = data.draw(st.sampled_from(list(record)))
    while isinstance(inner := holder[key], dict | list) and inner and data.draw(st.booleans()):
        keys = list(inner) if isinstance(inner, dict) else range(len(inner))
        holder, key = inner, data.draw(st.sampled_from(keys))
    holder[key] = data.draw(JSON)
    try:
        read, _ = parse_record(json.dumps(record))
    except NewerRecord:
        assert section == "version"
        return
    assert parse_record(format_record(read)) == (read, True)
    if section in SECTIONS:
        assert read | {section: {}} == parse_record(SAMPLE)[0] | {section: {}}


def test_the_learners_menu_is_never_drawn_shut_while_one_is_added(make):
    menu, drawn = make().menu, []
    menu.act("open:learners")
    menu.observe(lambda change: drawn.append('"pn-learners' in change.new["html"]), "frame")
    menu.act("add:")
    assert drawn == [True]
