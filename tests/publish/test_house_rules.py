"""The printed pages follow a house rule, whatever it does."""

import re
from functools import cache

import pytest

from pensionati import (
    Action,
    Deck,
    HouseRule,
    Memory,
    MoveKind,
    Pile,
    Rules,
    idea,
    question,
)
from pensionati.drawing.board.marks import mark_key, marks_of
from pensionati.engine.moves.kind import ANY_TILE
from pensionati.publish.book.examples import ExampleFinder
from pensionati.publish.house import equipment
from pensionati.publish.house.placing import rules_at
from pensionati.publish.kit import PrintOrder
from pensionati.publish.kit_pages.aid import aid_page
from pensionati.publish.kit_pages.board import board_pages
from pensionati.publish.kit_pages.house import house_pages
from pensionati.publish.kit_pages.page import MARGIN, PAPERS, KitSettings
from pensionati.publish.rulebook import format_rulebook
from pensionati.variants.ideas import IDEAS
from tests.publish.scenes import DECK, ONE_ROW, marked, part, plain

KIT = KitSettings(PAPERS["Letter"], "Tonight", "en", False)
PLACES = ("set_up", "turn", "draw", "order", "push", "walk", "taxi", "bus", "mug", "end")

shipped = cache(idea)


def together(*names):
    return Rules(house_rules=[IDEAS[name]() for name in names])


def words(pages):
    return " ".join(label.text for page in pages for label in page.labels)


@pytest.fixture
def book(monkeypatch):
    """The words alone."""
    monkeypatch.setattr(ExampleFinder, "examples", lambda *_: [])
    monkeypatch.setattr(ExampleFinder, "finish", lambda *_: None)
    return lambda rules, lang="en": format_rulebook(rules, lang, "Tonight").decode()


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("toll", ["push"]),
        ("overtime", ["turn"]),
        ("one_way", ["push", "taxi", "bus"]),
        ("bank", ["walk"]),
        ("market", ["set_up", "draw"]),
        ("teams", ["set_up", "end"]),
        ("poorest_first", ["order"]),
    ],
)
def test_a_rule_stands_where_it_acts(name, places):
    assert [place for place in PLACES if rules_at(place, shipped(name))] == places


STOCK = {
    "aim": "Be the richest when",
    "set_up": "Shake all the tiles",
    "turn": "Use up to two tiles",
    "draw": "Draw from the bag up to",
    "order": "turns pass to the left",
    "end": "As soon as a pensioner",
    "count": "Everyone shows their hand",
    "winner": "The richest player wins",
    "walk": "Walk up to as many steps",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", STOCK)
def test_a_paragraph_is_replaced_in_the_book_and_on_the_aid(name, book):
    class Reworded(HouseRule):
        def rulebook_paragraphs(self):
            return {name: "Do it <my> way."}

    rules = Rules(house_rules=[Reworded()], max_rounds=2)
    page, aid = book(rules), words([aid_page(rules, KIT)])
    assert page.count("<mark>Do it &lt;my&gt; way.</mark>") == 1
    assert "※Do it <my> way." in aid
    assert STOCK[name] not in plain(page) + aid
    kept = set(STOCK) - {name, *{"set_up": ["order"], "winner": ["aim"]}.get(name, ())}
    assert all(STOCK[other] in plain(page) for other in kept)


class Chaos(HouseRule):
    """The poorest wins after two rounds, which go backwards."""

    def is_over(self, position, round_over):
        return round_over and position.round == 2

    def winners_of(self, position, money):
        return [min(money, key=money.get)]

    def home_of(self, position, colour):
        return "k11"

    def on_round_start(self, draft):
        draft.set_turns(draft.position.players[::-1])


def test_a_rule_that_gives_no_paragraph_still_leaves_no_false_one(book):
    rules = Rules(house_rules=[Chaos()])
    page = book(rules)
    assert "See also the house rule “Chaos”." in plain(part(page, "aim"))
    for said in (plain(page), words([aid_page(rules, KIT)])):
        assert "Who wins is decided by a house rule: Chaos." in said
        for false in ("Be the richest", "steps into the retirement", "the player before you"):
            assert false not in said
        assert "The richest player wins" not in said
        assert "Its holder begins" not in said
        assert "A round begins with" not in said


def test_two_rules_that_change_one_paragraph_are_told_apart(book):
    aim = plain(part(book(together("teams", "all_but_one")), "aim"))
    assert re.search("hold together. Teams: .* All but one: ", aim)


@pytest.mark.slow
def test_examples_seat_the_players_that_are_allowed_and_count_all_their_money():
    rules = together("teams", "sock", "toll", "own_homes")
    page = format_rulebook(rules, "en", None).decode()
    assert "Remo Conzadori · 4 players" in plain(page)
    assert "No example" not in page
    assert "pays €10" in plain(part(page, "move-push"))
    assert "before the first turn" in plain(part(page, "move-hide"))
    assert "Home (Red) f11" in plain(part(page, "set_up"))
    rows = re.findall(r"<tr>.*?</tr>", part(page, "end"), re.DOTALL)
    assert len(rows) == 4
    for row in rows:
        *items, total = (int(s + n) for s, n in re.findall(r"(-?)€(\d+)", row.replace("−", "-")))
        assert sum(items) == total
        assert "Sock: €" in row
    assert "cash: −€" in "".join(rows)


class Stash(MoveKind):
    name, picks = "stash", ("tile",)

    def action(self, rules):
        return ANY_TILE

    def moves_of(self, position, hand):
        return [self.move(tile) for tile in hand]

    def spend(self, draft, move):
        draft.put(move.tiles[0], self.house_rule.hoard)

    def apply(self, draft, move):
        pass


class Attic(HouseRule):
    """Hide things."""

    stash = Action({"en": "put by", "it": "accantona"}, icon="↓")
    hoard = Pile("Hoard <b>$1$", seen_by="nobody")
    visits = Memory("Visits", default=0)
    ghost = Memory("Ghost", icon="☠")
    prize = Memory("Prize", seen_by="owner")
    unseen = Memory()

    def move_kinds(self):
        return [Stash()]

    def on_set_up(self, draft):
        left = list("uvwxyz")
        for colour in draft.position.players:
            left.remove(draft.roll(left, into=self.prize[colour]))
            draft.ask(colour, self.bid)
        draft.roll(draft.position.board.sidewalks, into=self.ghost)

    def on_turn_end(self, draft, colour):
        draft.remember(self.visits[colour], draft.position.round)
        if draft.position.round == 999:
            draft.pay(colour, 7)

    @question("What do you bid?", options=[0, 5], secret=True)
    def bid(self, draft, amount):
        draft.remember(self.unseen, amount)


ATTIC = Rules(house_rules=[Attic()], max_rounds=3)


def test_new_moves_and_questions_have_sections_of_their_own(book):
    page = book(ATTIC)
    assert plain(part(page, "move-stash")).startswith("Put by From the house rule “Attic”.")
    assert "Any tile will do for it." in marked("<main>" + part(page, "move-stash"))
    bid = plain(part(page, "move-bid"))
    assert all(said in bid for said in ("What do you bid?", "Choose 0 or 5.", "is secret"))
    assert "Accantona" in plain(part(book(ATTIC, "it"), "move-stash"))


def test_each_memory_gets_the_piece_that_suits_it(book):
    found = {
        it.memory.name: (it.form, len(it.owners), it.copies) for it in equipment.reminders(ATTIC)
    }
    assert found == {"visits": ("slip", 6, 1), "ghost": ("markers", 0, 1), "prize": ("cards", 6, 1)}
    assert [it.form for it in equipment.reminders(shipped("bank"))] == ["token"]
    cards = words(house_pages(shipped("errand"), KIT)).split()
    assert [cards.count(shop) for shop in ("g3", "c7", "i3", "c9")] == [6] * 4
    listed = plain(part(book(ATTIC), "parts"))
    assert all(it in listed for it in ("“Hoard <b>$1$” mat", "“Visits” slip", "A die"))
    assert "Unseen" not in listed


def test_there_is_money_exactly_when_a_rule_can_pay_or_charge():
    assert equipment.money(shipped("toll")) == ((10, 20, 50), False, True)
    assert equipment.money(shipped("bank")) == ((20, 100, 200), True, False)
    # No game that was watched came to its payment.
    assert equipment.money(ATTIC) == ((1, 10, 50), True, False)
    assert equipment.money(shipped("market")) is None
    assert house_pages(shipped("near"), KIT) == []


class StrayDog(HouseRule):
    """One of you is the master of a dog."""

    dog = Memory("Dog", icon="D")
    role = Memory("Role", seen_by="owner")
    sealed = Memory("Bid", seen_by="owner")

    def on_set_up(self, draft):
        draft.remember(self.dog, "e5")
        draft.share_out(self.role, ["master", *["innocent"] * (len(draft.position.players) - 1)])

    def on_round_start(self, draft):
        draft.ask("red", self.bid)

    def on_round_end(self, draft):
        draft.ask("red", self.vote)

    @question("What do you bid?", options=[10, 80, 150], secret=True)
    def bid(self, draft, amount):
        draft.remember(self.sealed[draft.who], amount, among=[10, 80, 150])

    @question("Whose is it?", options=["red", "blue"])
    def vote(self, draft, suspect):
        for amount in (10, 80, 150):
            draft.charge(suspect, amount)


DOG = Rules(house_rules=[StrayDog()], max_rounds=2)


def test_a_rule_is_printed_once_and_its_questions_say_when_and_how(book):
    page = book(DOG)
    assert plain(page).count(StrayDog.__doc__) == 1
    assert "House rule: Stray dog. It applies here." in plain(part(page, "move-vote"))
    assert "at the end of a round" in plain(part(page, "move-vote"))
    bid = plain(part(page, "move-bid"))
    assert "at the start of a round" in bid
    assert "pick it from the “Bid” cards" in bid
    assert "One “Dog” marker" in plain(part(page, "parts"))
    assert "Dog a marker" in plain(part(page, "set_up"))
    assert equipment.money(DOG).values == (10, 20, 50, 100)


def test_what_is_shared_out_is_one_pack():
    said = words(house_pages(DOG, KIT))
    assert "With 4 players, use master and innocent × 3." in said
    assert " ".join(["Role master", *["Role innocent"] * 5]) in said
    assert said.count("Role master") == 1


def test_a_pile_has_a_mat_or_one_for_each_seat():
    assert words(house_pages(shipped("market"), KIT)).count("Market") == 2
    socks = re.findall(r"Sock \((\w+)\)", words(house_pages(together("sock", "teams"), KIT)))
    assert socks == ["Red", "Blue", "Green", "Yellow"]


def test_the_pieces_of_many_rules_stay_within_the_margins():
    rules = Rules(house_rules=[Attic(), *together("errand", "toll").house_rules], max_rounds=3)
    pages = house_pages(rules, KIT)
    _, top, _, height = KIT.paper.body
    assert len(pages) > 1
    for shape in (shape for page in pages for shape in page.art):
        box = shape.path.get_extents()
        assert MARGIN <= box.x0 <= box.x1 <= KIT.paper.width - MARGIN
        assert top <= box.y0 <= box.y1 <= top + height


def test_a_named_place_is_on_the_board_and_in_the_key(book):
    bare = Rules(board=ONE_ROW)
    named = Rules(board=ONE_ROW.with_places(well="e1"))
    before, after = (next(board_pages(rules, KIT)).cropped[0] for rules in (bare, named))
    assert len(after) > len(before)
    assert "Well e1" in words([aid_page(named, KIT)])
    assert "Well e1" in plain(part(book(named), "set_up"))


def test_saving_ink_leaves_every_mark_readable():
    saving = KitSettings(KIT.paper, "Tonight", "en", True)
    for art, label in mark_key(marks_of(together("own_homes", "bank")), "en"):
        ground, _, icon, *_ = saving.inked_marks(art)
        assert {ground.fill, icon.fill} == {"#000000", "#ffffff"}, label


def test_the_kit_has_the_new_pieces_and_its_guide_says_where():
    rules = ATTIC.replace(board=ONE_ROW, deck=Deck(DECK.tiles[:4]), hands_visible="all")
    pages, parts = PrintOrder(rules, "A4", "en", None, "fold", (0, 0), False).pages
    assert list(parts)[:6] == ["guide", "tiles", "board", "pieces", "house", "rules"]
    assert re.search(f"house rules · pages? {parts['house'][0]}", words(pages[:1]))
    assert "pencil" in words(pages[:1])
