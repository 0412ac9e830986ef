import pytest

from pensionati import Bicycles, Board, Deck, Rules, idea
from pensionati.variants import decks
from pensionati.variants.ideas import IDEAS

DECK = Rules().deck


def test_the_sums_of_a_colour():
    red = decks.tally(decks.by_colour(DECK)["red"])
    assert (red.tiles, red.money, red.steps, red.actions["walk"]) == (11, 350, 9, 5)
    assert red.vehicles == {"car": 9, "taxi": 1, "bus": 1}


def test_tiles_of_each_colour_share_a_back_and_repeats_pair_off_in_order():
    assert [tile.id for tile in decks.same_back(DECK, DECK[3])] == [3, 15, 27, 39, 51, 63]
    doubled = decks.with_copies(DECK, decks.same_back(DECK, DECK[3]))
    assert [tile.id for tile in decks.same_back(doubled, doubled[74])] == [74, 73, 75, 76, 77, 78]
    assert decks.same_back(DECK, DECK[12]) == [DECK[12]]


def test_steps_come_and_go_with_the_walk_action():
    assert decks.changed(DECK, [DECK[3]], "action", "mug")[3].steps is None
    assert decks.changed(DECK, [DECK[7]], "action", "walk")[7].steps == 1


def doubts(findings):
    return [str(found.text) for found in findings if found.level != "fact"]


def test_the_default_game_raises_no_doubt():
    assert doubts([*decks.deck_findings(Rules(), 6), *decks.town_findings(Rules())]) == []
    assert str(decks.supply(Rules(), 6).text).endswith("70 tiles, which leaves 2 in the bag.")


def test_doubts_about_a_deck():
    def about(tiles, **options):
        return " ".join(doubts(decks.deck_findings(Rules(deck=Deck(tiles), **options), 2)))

    assert "No tile is blue" in about(t for t in DECK if t.colour != "blue")
    assert "Red 10, Blue 11" in about(t for t in DECK if t.id != 1)
    assert "no walk tile" in about(t for t in DECK if t.action != "walk")
    assert "no bus to play them on" in about(t for t in DECK if t.vehicle != "bus")
    cycling = decks.changed(DECK, [DECK[1]], "action", "bicycle")
    assert "No rule in force uses bicycle" in about(cycling)
    assert about(cycling, house_rules=[Bicycles()]) == ""
    free_rides = about(DECK, ride_needs_ticket=False)
    assert free_rides == "Rides need no ticket, so bus and taxi tiles can only be pushed."


def test_doubts_about_a_town():
    town = Board.parse("P.~.H#.\n..~~.#.")
    assert doubts(decks.town_findings(Rules(board=town))) == [
        "Nobody can walk home from 2 cells of sidewalk, such as g1.",
        "No push can move the tiles on 1 cell of street outside the lanes, such as d2.",
    ]


def test_no_idea_raises_a_doubt_on_the_default_town():
    for name in IDEAS:
        rules = idea(name)
        found = [
            decks.supply(rules, 4),
            *decks.deck_findings(rules, 4),
            *decks.town_findings(rules),
        ]
        assert doubts(found) == []


def test_the_supply_follows_the_house_rules():
    assert "two pairs" in doubts([decks.supply(idea("teams"), 3)])[0]
    assert "leaves 12 in the bag. After the house rules’ set-up, the bag has 9." in str(
        decks.supply(idea("market"), 4).text
    )


def test_a_vehicle_and_its_rule_need_each_other():
    ambulance = idea("ambulance")
    (alone,) = doubts(decks.deck_findings(Rules(deck=ambulance.deck), 4))
    assert "ambulance, so it is plain traffic" in alone
    (absent,) = doubts(decks.deck_findings(ambulance.replace(deck=DECK), 4))
    assert "ambulance, but no tile shows it" in absent


@pytest.mark.parametrize(
    ("name", "town", "said"),
    [
        ("bank", "P.~.H", "needs the place “Bank”"),
        ("bank", "P.~.H\nbanca: b1", "Write “bank:” instead"),
        ("bank", "P.~.H#.\nbank: g1", "Nobody can walk to “Bank” at g1"),
        ("errand", "P.~...H\n..~....\n..~....", "at c7, i3 and c9, which this town has no room"),
        ("own_homes", "P.~.H\nhomes: d1", "no cell for Blue"),
        ("own_homes", "P.~.H#.\nhomes: d1 g1", "Blue cannot walk from the post office"),
    ],
)
def test_a_place_that_does_not_fit_the_town(name, town, said):
    rules = idea(name).replace(board=Board.parse(town))
    assert said in " ".join(doubts(decks.town_findings(rules, 2)))


def test_each_home_has_its_distance():
    rules = idea("own_homes").replace(board=Board.parse("P.~..H\nhomes: d1 b1"))
    assert "home are: Red 2, Blue 1." in str(next(decks.town_findings(rules, 2)).text)
