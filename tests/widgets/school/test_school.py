from html import unescape

import ipywidgets
import pytest

from pensionati import InputError, Lesson, Rules, School
from pensionati.teach.course import shipped
from pensionati.words import LANGUAGES, say
from tests.teach.scenes import WALK_2, scene
from tests.widgets.school.learning import acts_of, click, solve, text_of, wait, words


def offered(school):
    return [act.removeprefix("lesson:") for act in acts_of(school.classroom.help)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_clicking_through_the_lessons_leads_to_a_game_against_the_racer(make, lang):
    school = make(lang=lang, seed=3)
    for lesson in shipped("lessons"):
        assert lesson.words["text"][lang] in words(school)
        assert "next" not in offered(school)
        solve(school)
        assert f"{say('school.met', lang)} {lesson.words['moral'][lang]}" in words(school)
        click(school, "lesson:next")
    table = school.table
    assert school.menu.html.count("✓") == 0  # The lessons' numbers make way for the game.
    assert (table.layout.display, school.classroom.layout.display) == (None, "none")
    assert (table.game.to_move, table.seats.names) == ("red", {"blue": "racer"})
    assert (table.view, table.lang) == ("players", lang)
    school.menu.act("part:lessons")
    assert school.menu.html.count("✓") == len(shipped("lessons"))


@pytest.mark.slow
def test_every_puzzle_can_be_clicked_through(make):
    school = make()
    school.menu.act("part:puzzles")
    for number, puzzle in enumerate(shipped("puzzles"), 1):
        assert words(school).startswith(f"Puzzle {number} of")
        assert f"You are {puzzle.solver.learner.title()}" in words(school)
        solve(school)
        assert "Well done!" in words(school)
        click(school, "lesson:next")


def test_wrong_tries_get_the_reason_then_a_hint_then_show_me(make):
    school = make()
    school.go_to("lessons", 3)
    seen = []
    for _ in range(3):
        click(school, "lesson:again", "tile:14", "cell:g3")
        seen.append(("You are on g3" in words(school), "Hint:" in words(school), offered(school)))
    assert seen == [
        (True, False, ["again", "hint"]),
        (True, True, ["again", "hint"]),
        (True, True, ["again", "show"]),
    ]
    click(school, "lesson:show", "tile:14")  # A click does not disturb the showing.
    wait(school)
    assert school.classroom.game.position()["pawns"]["red"] == "f5"
    assert "That is one way." in words(school)
    assert "✓" not in school.menu.html
    click(school, "lesson:again")
    solve(school)
    assert school.menu.html.count("✓") == 1


def test_a_refused_move_is_a_wrong_try_and_a_stray_click_is_not(make):
    school = make()
    school.go_to("lessons", 2)
    click(school, "cell:e1", "cell:e1", "key:ArrowLeft")
    assert school.classroom.attempt.misses == 0
    click(school, "tile:14", "cell:e1")
    assert "d1" in school.classroom.decision.refusal.text.render()
    assert school.classroom.attempt.misses == 1


def test_help_can_be_asked_for_and_shows_a_right_answer(make):
    school = make()
    for number, lesson in enumerate(shipped("lessons"), 1):
        school.go_to("lessons", number)
        click(school, "lesson:hint")
        assert lesson.words["hint"]["en"] in words(school)
        click(school, "lesson:hint", "lesson:show")
        wait(school)
        assert school.classroom.attempt.verdict.state == "met"


def test_leaving_a_lesson_stops_what_it_was_showing(make):
    school = make()
    click(school, "lesson:show")
    school.menu.act("lessons:2")
    wait(school)
    assert school.classroom.game.history == ()


def test_a_hidden_hand_stays_hidden(make):
    school = make()
    school.go_to("lessons", 7)
    solve(school)
    room = school.classroom
    page = room.tabs.current.surface.html + room.hand_panel.surface.html
    assert not any(f"#{id}:" in page for id in room.game.position()["hands"]["blue"])
    assert page.count('data-picture="hidden"') == 4


def test_the_language_changes_in_mid_try_from_either_switch(make):
    school = make()
    click(school, "tile:14", "cell:c2")
    school.menu.act("lang:it")
    assert "Tocca ancora a te" in words(school)
    school.go_to("game")
    school.table.set_lang("en")
    assert (school.lang, school.classroom.lang) == ("en", "en")
    assert len(school.classroom.game.history) == 1


@pytest.mark.slow
def test_a_variant_is_taught_by_its_lessons_then_its_changes_then_its_game(make):
    rules = Rules(ride_factor=4)
    school = make(rules=rules, seed=1)
    school.go_to("lessons", len(school.lessons("lessons")))
    solve(school)
    assert "See what changes" in words(school)
    click(school, "lesson:next")
    assert words(school).startswith("Change 1 of 1 Ride length: 4")
    solve(school)
    click(school, "lesson:next")
    table = school.table
    assert (school.part, table.game.rules) == ("game", rules)
    assert text_of(table.offers).startswith("What this variant changes Ride length: 4")
    assert acts_of(table.offers) == ["start", "changes"]

    school._course = school._course._replace(puzzles=school._course.puzzles[:2])
    school.go_to("puzzles", len(shipped("puzzles")))
    assert (school.number, "are left out" in school.banner.html) == (2, True)


def test_a_teachers_lesson_says_which_of_its_own_rules_it_needs(make):
    school = make(shipped("lessons")[2], rules=Rules(tiles_per_turn=1))
    assert "It needs, and keeps: “Tiles a turn: 2”." in words(school)
    solve(school)
    assert "Well done!" in words(school)


def test_a_teachers_words_stay_text(make):
    markup = "<script>alert(1)</script> {x}"
    parts = dict.fromkeys(("title", "text", "hint", "moral"), markup)
    school = make(Lesson(scene("b2", [WALK_2]), "reach c3", **parts))
    room = school.classroom
    click(school, "lesson:hint")
    page = room.help.html
    solve(school)
    page += room.brief.html + room.hand_panel.surface.html + school.menu.html
    assert "<script" not in page
    assert unescape(page).count(markup) == 7  # The menu has the title three times.


@pytest.mark.parametrize(
    "options",
    [{"lessons": []}, {"lessons": 3}, {"lessons": "no.toml"}, {"lang": "fr"}, {"rules": {}}],
)
def test_a_bad_argument_is_refused_and_leaves_no_widget_open(options):
    before = len(ipywidgets.widgets.widget._instances)
    with pytest.raises(InputError):
        School(**options)
    assert len(ipywidgets.widgets.widget._instances) == before


def test_closing_leaves_no_widget_open(make):
    before = set(ipywidgets.widgets.widget._instances)
    school = make()
    school.go_to("game")
    school.set_lang("it")
    assert "image/png" in school._repr_mimebundle_()
    school.close()
    assert set(ipywidgets.widgets.widget._instances) <= before
