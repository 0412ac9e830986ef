"""A kit of only what has changed."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import Board, Deck, Journal, Rules, idea, print_and_play, rulebook
from pensionati.engine.rules.house_rule import MissingRule
from pensionati.publish.kit import PrintOrder
from pensionati.publish.kit_pages.changes import _as_it_was
from pensionati.publish.reprint import plan_reprint
from tests.publish.scenes import DECK, ONE_ROW
from tests.publish.sheets import read

SMALL = Rules(board=ONE_ROW, deck=Deck(DECK.tiles[:20]), hands_visible="all", max_rounds=3)
FORMS = ["scores", "feedback"]


def reprint(rules, since):
    """The words of each part."""
    pages, parts = PrintOrder(rules, "A4", "en", "New", "duplex", (0, 0), False, 30, since).pages
    return {
        part: " ".join(label.text for n in span for label in pages[n - 1].labels)
        for part, span in parts.items()
    }


decks = st.lists(st.sampled_from(DECK.tiles[:6]), min_size=1, max_size=8).map(
    lambda tiles: Deck(replace(tile, id=id) for id, tile in enumerate(tiles))
)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(decks, decks)
def test_the_fewest_tiles_out_and_in_make_the_new_deck(old, new):
    def faces(tiles):
        return Counter(tile.as_tuple()[1:] for tile in tiles)

    plan = plan_reprint(SMALL.replace(deck=new), SMALL.replace(deck=old), "", "en")
    assert faces(plan.new_tiles) == faces(new) - faces(old)
    assert faces(plan.old_tiles) == faces(old) - faces(new)
    assert all(tile in old and tile not in new for tile in plan.old_tiles)


@pytest.mark.slow
def test_a_version_is_reprinted_under_its_name_with_the_tiles_to_take_out(tmp_path):
    journal = Journal(tmp_path / "design")
    first = journal.add(SMALL, name="Monday")
    deck = Deck(replace(t, money=60) if t.money == 100 else t for t in SMALL.deck if t.id != 9)
    second = journal.add(SMALL.replace(deck=deck, ride_factor=2), name="Tuesday")
    kit = print_and_play(second, tmp_path / "kit.pdf", since=first)
    assert list(kit.parts) == ["guide", "tiles", "changes", "rules", "aid", *FORMS]
    assert [tile.id for tile in kit.old_tiles] == [5, 9, 17]
    guide, _, fronts, backs, changes = read(kit.path)[:5]
    assert "since “Monday”" in guide.text
    assert len(fronts.cut_tiles()) == 2
    assert sorted(backs.ids()) == [tile.id for tile in kit.new_tiles] == [5, 17]
    for said in ("Tuesday", "take out 3, and add 2", "#9 · cane (€50)", "2 cells for each step"):
        assert said in changes.text
    assert rulebook(second, tmp_path / "rules.html").name == "Tuesday"


@pytest.mark.slow
def test_only_the_sheets_of_the_board_that_look_different_are_printed():
    rows = Rules().board.rows
    town = SMALL.replace(board=Rules().board)
    parts = reprint(town.replace(board=Board((*rows[:-1], "#" + rows[-1][1:]))), town)
    assert list(parts) == ["guide", "changes", "board", *FORMS]
    assert parts["board"].count("Board, sheet") == 1
    assert "sheet 3/4" in parts["board"]
    assert "those numbered 3." in parts["changes"]
    assert "two-sided" not in parts["guide"]


@pytest.mark.slow
def test_pieces_are_printed_only_if_the_old_ones_will_not_do():
    toll = SMALL.replace(house_rules=idea("toll").house_rules, hand_size=6, hands_visible="none")
    more, fewer = reprint(toll, SMALL), reprint(SMALL, toll)
    assert list(more) == ["guide", "changes", "pieces", "house", "screens", "rules", "aid", *FORMS]
    assert "New house rule: Toll" in more["changes"]
    assert list(fewer) == ["guide", "changes", "rules", "aid", *FORMS]
    for said in ("“Toll” no longer applies", "put any others away", "Put the screens away"):
        assert said in fewer["changes"]
    assert list(reprint(toll, toll)) == ["guide", "changes", *FORMS]


@pytest.mark.slow
def test_the_earlier_version_may_have_a_house_rule_that_this_kernel_lacks():
    lost = SMALL.replace(house_rules=[MissingRule("Forgotten", {})])
    parts = reprint(SMALL, lost)
    assert "no longer applies" in parts["changes"]
    assert {"rules", "aid"} <= parts.keys()
    assert not {"tiles", "board"} & parts.keys()


def test_a_changed_house_rule_says_what_it_was():
    (old,) = idea("toll").house_rules
    name, was = next((key, it) for key, it in old.parameters.items() if type(it) is int)
    said = _as_it_was(old, replace(old, **{name: was + 10}), "en")
    assert said == f"{old.parameter_label(name)} = {was}"
