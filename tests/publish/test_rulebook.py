"""The rulebook's words, marks and examples."""

import re
from functools import cache

import pytest

from pensionati import (
    OPTIONS,
    Board,
    Deck,
    Game,
    HouseRule,
    HouseRuleError,
    InputError,
    PlayOutRound,
    Rules,
    make_town,
    rulebook,
)
from pensionati.engine.moves.walk import Walk
from pensionati.publish.book.examples import ExampleFinder
from pensionati.publish.book.pictures import window
from pensionati.publish.passages import moves_of
from pensionati.publish.rulebook import format_rulebook
from pensionati.publish.variant import setting
from pensionati.town.cells import cell_pos
from pensionati.variants import SHIPPED
from pensionati.words import LANGUAGES
from tests.publish.scenes import DECK, LARGEST, NAME, ONE_ROW, OWN, TONIGHT, marked, part, plain

pytestmark = pytest.mark.slow

MOVES = ["push", "walk", "light", "taxi", "bus", "alight", "police", "mug", "cane", "yield"]


@cache
def page(rules, lang="en"):
    return format_rulebook(rules, lang, "Tonight").decode()


def other_values(option):
    """Every other choice; of a number, its lowest and its highest."""
    values = option.values
    ends = {values[0], values[-1]} if isinstance(values, range) else values
    return [(option.name, value) for value in sorted(ends) if value != option.default]


@pytest.fixture
def no_pictures(monkeypatch):
    """For tests of the words alone, which a changed example must not pass."""
    monkeypatch.setattr(ExampleFinder, "examples", lambda *_: [])
    monkeypatch.setattr(ExampleFinder, "finish", lambda *_: None)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_book_as_written_is_whole_and_unmarked(lang):
    book = page(Rules(), lang)
    chapters = re.findall(r'<(?:section|footer|aside) id="(\w+)"', book)
    assert chapters == ["parts", "set_up", "turn", "moves", "end", "about"]
    assert re.findall(r'id="move-(\w+)"', book) == MOVES
    assert all('class="scene"' in part(book, f"move-{move}") for move in MOVES)
    assert all('class="barred"' in part(book, f"move-{move}") for move in ("walk", "mug"))
    assert "<mark>" not in book
    about = plain(part(book, "about"))
    assert "Remo Conzadori" in about
    assert all(o.why(lang) in about for o in OPTIONS.values() if o.source != "stated")
    assert not re.search(r"[{}]", plain(book))
    targets = set(re.findall(r'(?:href|src)="([^"]*)"', book))
    assert targets <= {f"#{id}" for id in re.findall(r' id="([^"]*)"', book)}


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)
def test_every_option_changes_the_rules_text_and_is_marked(option):
    for lang in LANGUAGES:
        seen = []
        for name, value in other_values(option):
            book = format_rulebook(Rules(**{name: value}), lang, "Tonight").decode()
            listed = plain(setting(name, value).render(lang))
            assert listed in plain(part(book, "changes"))
            # More than a count of components: a rule itself reads differently.
            new = marked("<main>" + book[book.index('id="set_up"') : book.index("</main>")])
            assert new
            assert not any(said in words_as_written(lang) for said in new)
            assert new not in seen
            seen.append(new)


@cache
def words_as_written(lang):
    book = format_rulebook(Rules(), lang, "Tonight").decode()
    return plain(book.split("<main>")[1].split("</main>")[0])


def test_only_what_changed_is_marked():
    assert marked(page(Rules(arrival_bonus=1200, ride_factor=3))) == [
        *["It drives up to 3 cells for each step of the fare."] * 2,
        "The first to arrive adds a bonus of €1,200.",
        "Ride length: 3 cells for each step of the fare.",
        "Arrival bonus: €1,200.",
    ]


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize("kind", SHIPPED)
def test_a_house_rule_is_listed_and_stands_where_it_applies(kind):
    rules = TONIGHT.replace(house_rules=[kind()])
    book, said = format_rulebook(rules, "it", None).decode(), kind().describe().render("it")
    places = {
        "StayOutside": "move-mug",
        "StolenCars": "move-mug",
        "BusOpensCrossing": "move-walk",
        "Bicycles": "move-bicycle",
    }
    assert plain(said) in plain(part(book, "changes"))
    there = plain(part(book, places.get(kind.__name__, "end")))
    assert kind().label().render("it") in there


def test_a_users_own_move_gets_a_diagram_and_their_words_stay_text(tmp_path):
    name = f'{NAME[:40]} "</style></title><img src=x>'
    book = rulebook(OWN, tmp_path / "own.html", name=name).path.read_text("utf-8")
    tag = part(book, "move-tag")
    assert "<b>at once</b>" in plain(tag)
    assert "Red plays tag (€10)" in plain(tag)
    assert 'class="scene"' in tag
    assert name in plain(book)
    assert "(patience: 7)" in plain(book)
    assert not re.search("<script|<img", book)
    assert book.count("</style>") == 1


def test_a_replaced_move_is_told_in_its_own_words():
    class Shuffle(Walk):
        def explain(self, rules):
            return {"en": "Shuffle along.", "it": "Strascica i piedi."}

    class Slippers(HouseRule):
        def move_kinds(self):
            return [Shuffle()]

    walk = part(page(Rules(house_rules=[Slippers()]), "it"), "move-walk")
    assert marked("<main>" + walk) == ["Strascica i piedi."]
    assert "diagonale" not in walk


@pytest.mark.parametrize(
    "rules",
    [
        TONIGHT,
        Rules(movement="exact", vehicle_motion="slide", shared_squares=False, police_range=4),
        Rules(ride_needs_ticket=False, tiles_per_turn=1, vehicle_motion="stay", hand_size=1),
        Rules(board=make_town(2, 2, block=2, rim=True), house_rules=[PlayOutRound()]),
        Rules(board=LARGEST, deck=Deck(DECK.tiles[:12]), max_rounds=1),
    ],
    ids=["house rules", "exact", "one tile", "rim", "a deck too small"],
)
def test_every_example_is_a_real_move_that_its_picture_holds(rules):
    finder = ExampleFinder(rules)
    for kind in moves_of(finder.rules):
        example, *barred = finder.examples(kind)
        game = Game.from_position(example.before.as_dict(), finder.rules)
        assert example.move.kind == kind.name
        game.play(example.move)
        assert game.position()["pawns"] == example.after.pawns
        assert game.position()["street"] == example.after.street
        for refused in barred:
            game = Game.from_position(refused.before.as_dict(), finder.rules)
            assert game.why_not(refused.move) == refused.caption.render()
        left, top, width, height = window(example)
        for x, y in map(cell_pos, example.cells):
            assert left <= x - 0.5 < x + 0.5 <= left + width
            assert top <= y - 0.5 < y + 0.5 <= top + height


def test_the_count_in_the_example_adds_up():
    end = part(page(TONIGHT), "end")
    rows = re.findall(r"<tr>.*?</tr>", end, re.DOTALL)
    assert len(rows) == 2
    for row in rows:
        *items, total = (int(s + n) for s, n in re.findall(r"(-?)€(\d+)", row.replace("−", "-")))
        assert sum(items) == total
    assert "arrival bonus: €80" in plain(end)
    assert "Stragglers pay: −€" in plain(end)


@pytest.mark.parametrize(
    ("rules", "where", "said"),
    [
        (Rules(tiles_per_turn=1), "move-taxi", "It takes 2 tiles, more than a turn allows"),
        (Rules(deck=Deck([DECK[2]])), "move-mug", "This deck has no mug tile"),
        (Rules(deck=Deck([DECK[2]])), "parts", "two players need 50 tiles, and it has 1"),
        (Rules(hand_size=8), "parts", "no more than 4 can play"),
        (TONIGHT.replace(house_rules=[]), "moves", "kept for their money: bicycle"),
    ],
)
@pytest.mark.usefixtures("no_pictures")
def test_the_book_says_what_a_variant_makes_impossible(rules, where, said):
    assert said in plain(part(format_rulebook(rules, "en", None).decode(), where))


@pytest.mark.parametrize(
    ("board", "kind"), [(ONE_ROW, "bus"), (Board.parse("P.H\n...\n~~~"), "light")]
)
def test_the_book_says_when_a_town_has_no_example_of_a_move(board, kind):
    assert "No example" in plain(part(page(Rules(board=board)), f"move-{kind}"))


def test_the_file_is_the_same_every_time_and_shows_itself(tmp_path):
    book = rulebook(Rules(), tmp_path / "rules.html", name=" Tonight\n")
    assert book.path.read_text("utf-8") == page(Rules())
    assert book._repr_png_().startswith(b"\x89PNG")


def test_bad_input_and_a_faulty_rule_leave_no_file(tmp_path):
    class Typo(HouseRule):
        def why_not_move(self, position, move):
            return position.rond

    path = tmp_path / "rules.html"
    with pytest.raises(InputError, match="Rules"):
        rulebook(path, Rules())
    with pytest.raises(InputError, match="'fr'"):
        rulebook(Rules(), path, lang="fr")
    with pytest.raises(HouseRuleError, match="Typo"):
        rulebook(Rules(house_rules=[Typo()]), path)
    assert list(tmp_path.iterdir()) == []
