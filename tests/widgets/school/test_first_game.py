import pytest

from pensionati import Game, InputError, Lesson, Rules, bots, preset
from pensionati.files.formats.games import format_game
from pensionati.lab.training import training
from pensionati.teach.for_variants.topics import topics_of
from pensionati.widgets.school import made_lessons
from pensionati.widgets.school.dealer import SchoolDealer
from tests.teach.scenes import WALK_2, scene
from tests.widgets.school.learning import Storage, acts_of, click, play, solve, text_of, words


@pytest.fixture
def school(make, monkeypatch):
    monkeypatch.setattr(training.Training, "play", lambda *_: pytest.fail("It began a training."))
    school = make(seed=3)
    school.menu.act("part:game")
    return school


def test_the_mended_game_is_offered_with_what_differs_and_lessons_on_it(school, monkeypatch):
    table, mended, asked = school.table, preset("mended", players=2), []
    assert acts_of(table.offers) == ["mended", "as_written"]
    table.offers.act("mended:")
    assert (table.game.rules, table.game.to_move) == (mended, "red")
    assert len(topics_of(mended)) > 1
    for topic in topics_of(mended):
        assert f"{topic.title} {topic.words}" in text_of(table.offers)

    lesson = Lesson(scene("b2", [WALK_2]), "reach c3", title="New")
    monkeypatch.setattr(made_lessons, "lessons_for", lambda it: asked.append(it) or [lesson])
    table.offers.act("changes:")
    school.made.job.wait()
    assert (asked, str(school.place())) == ([mended], "Change 1 of 1")
    solve(school)
    assert "Back to your game" in words(school)
    click(school, "lesson:next")
    table.offers.act("start:")
    assert "You are Red" in text_of(table.offers)
    assert text_of(table.hand_panel.surface).startswith("Your turn")
    titles = [str(table.hand_panel.who_wins(it)) for it in (["red"], ["blue"], [])]
    assert titles == ["You win!", "Blue wins", "Nobody wins"]
    assert table.game.rules == mended


def test_rules_is_the_rulebook_of_the_game_in_play(school):
    table = school.table
    table.offers.act("as_written:")
    assert "rules" not in table.tabs.kinds
    table.tabs.strip.act("page:rulebook")
    table.tabs.current.job.wait()
    (book,) = table.tabs.current.surface.frame["pictures"].values()
    assert "retirement home" in book
    assert "<iframe" in table.tabs.current.surface.html


def test_a_move_can_be_taken_back_past_the_bots_answer(school):
    game = play(school, 6)
    last = [entry for entry in game.history if entry.who == "red"][-1]
    assert last is not game.entry
    school.table.offers.act("take_back:")
    assert game.entry is last.parent


def test_the_end_offers_a_review_and_a_stronger_bot_and_trains_none(school):
    table = school.table
    assert play(school).result
    assert acts_of(table.offers) == ["review", "mistakes", "again", "stronger"]
    table.offers.act("stronger:")
    assert table.seats.names == {"blue": "planner"}
    assert play(school).result
    assert acts_of(table.offers) == ["review", "mistakes", "again"]
    table.set_bot("blue", "searcher")
    table.offers.act("review:")
    table.tabs.current.pane.job.wait()
    assert "pn-chances" in table.tabs.current.surface.html
    table.offers.act("again:")
    assert (table.game.history, table.seats.names) == ((), {"blue": "searcher"})


def test_mistakes_become_puzzles_that_outlast_a_reload_and_the_next_game(make):
    storage = Storage(make)
    school = storage.open(seed=3)
    with pytest.raises(InputError, match="part"):
        school.go_to("mistakes")
    game = play(school, bot=bots.BOTS["random"])
    school.table.offers.act("again:")
    school.menu.act("part:puzzles")
    school.menu.act("part:mistakes")
    school.made.job.wait()
    assert words(school).startswith("From your last game: 1 of")
    start = school.classroom.game.position()["pawns"]
    assert start in [entry.position.pawns for entry in game.history]
    solve(school)

    again = storage.open(seed=3)
    again.made.job.wait()
    assert again.classroom.game.position()["pawns"] == start
    assert again.menu.html.count("✓") == 1


def test_a_game_without_mistakes_says_so(school, monkeypatch):
    monkeypatch.setattr("pensionati.teach.mistakes.puzzles_from", lambda *_, **__: [])
    play(school)
    school.table.offers.act("mistakes:")
    school.made.job.wait()
    assert school.part == "game"
    assert "gives no puzzle" in school.banner.html
    assert "Looking through" not in school.menu.html


def test_the_next_game_takes_its_choices_and_a_friend_keeps_their_seat(school):
    table = school.table
    table.offers.act("as_written:")
    table.tabs.strip.act("page:game")
    form = table.tabs.current.surface
    for act in ("seat:blue=", "next:players=3", "next:rules=mended", "new:"):
        form.act(act)
    assert table.game.rules == preset("mended", players=3)
    assert table.seats.names == {"green": "racer"}


def test_no_more_players_are_offered_than_the_deck_can_seat():
    assert SchoolDealer(Rules(hand_size=7), 0).player_counts == [2, 3, 4]


def test_a_file_brings_its_moves_but_neither_its_rules_nor_a_bot_to_train(school):
    table, game = school.table, Game(players=2, seed=5)
    table.tabs.strip.act("page:game")
    tab = table.tabs.current
    game.play(game.legal_moves()[0])
    game.seating = table.game.seating._replace(bots={"red": "racer", "blue": "trained"})
    data = format_game(game).encode()
    tab._open("game.json", len(data), data)
    assert (table.game.position(), table.seats.names) == (game.position(), {"blue": "racer"})

    data = format_game(Game(Rules(hand_size=4), players=2)).encode()
    with pytest.raises(InputError, match="under other rules"):
        tab._open("game.json", len(data), data)
    assert table.game.position() == game.position()
