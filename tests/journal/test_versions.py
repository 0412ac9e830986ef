import json
import math
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pensionati import (
    Board,
    Deck,
    Game,
    InputError,
    Journal,
    Rules,
    idea,
    make_town,
    preset,
    simulate,
)
from pensionati.engine.state.tiles import Picture
from pensionati.files.text.json_checks import digest
from pensionati.journal.family import tree_rows, tree_text
from tests.journal.cells import CURFEW, restart, run_cell


def test_a_version_comes_back_whole(journal):
    kept = [Rules(), preset("balanced"), idea("bank"), Rules(board=make_town(across=2, down=2))]
    before = datetime.now(UTC)
    for at, rules in enumerate(kept):
        journal.add(rules, name=f"try {at}", note=f"Più {at}.\nA second line.")
    versions = list(Journal("design"))
    assert [it.rules.fingerprint for it in versions] == [rules.fingerprint for rules in kept]
    assert [it.parent for it in versions] == [None, *versions[:-1]]
    assert (versions[2].name, versions[2].note) == ("try 2", "Più 2.\nA second line.")
    assert before <= versions[0].date <= versions[1].date <= datetime.now(UTC)


def test_running_a_cell_again_adds_nothing(journal):
    first = journal.add(Rules(), name="plain", note="One.")
    journal.add(Rules(hand_size=4))
    files = set(journal.folder.rglob("*"))
    assert journal.add(Rules(), name="plain", note="One.") == journal.add(Rules()) == first
    assert set(journal.folder.rglob("*")) == files
    journal.add(Rules(), name="plain", note="Two.")
    again = Journal("design")["plain"]
    assert (again.note, again.earlier_notes, again.date) == ("Two.", ["One."], first.date)
    assert [version.name for version in journal] == ["plain", "v2"]


def test_other_rules_cannot_take_a_name(journal):
    journal.add(Rules(), name="toll")
    with pytest.raises(InputError, match="such as “toll 2”"):
        journal.add(Rules(hand_size=4), name="toll")
    assert [version.rules for version in journal] == [Rules()]


def test_an_unknown_name_offers_the_nearest(journal):
    journal.add(Rules(), name="small hands")
    assert journal[" Small  Hands"].name == "small hands"
    with pytest.raises(InputError, match=r"^The journal has no .*small hands"):
        journal["smal hands"]
    with pytest.raises(KeyError):
        journal.add(Rules(hand_size=3), parent="nobody")
    assert len(journal) == 1


@pytest.mark.parametrize("name", ["", " \n", "a\0b", "\ud800", "x" * 101, 7])
def test_what_is_no_name_is_refused(journal, name):
    with pytest.raises(InputError, match="name"):
        journal.add(Rules(), name=name)
    assert list(journal.folder.iterdir()) == []


def test_a_name_is_never_a_path(journal, tmp_path):
    names = ["../up", str(tmp_path / "there"), "a/b", "C:\\x", ".", "..", "CON", "~", "con", "🎲"]
    for name in names:
        journal.add(Rules(), name=name)
    assert [Journal("design")[name].name for name in names] == names
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert {file.parent for file in files} == {journal.folder / "versions"}
    assert len({file.name.lower() for file in files}) == len(names)


def test_a_renamed_version_keeps_its_children_and_its_old_name(journal):
    first, second = journal.add(Rules()), journal.add(Rules(hand_size=4))
    journal.edit(first, name="as written")
    assert (second.parent.name, journal["v1"]) == ("as written", first)
    with pytest.raises(InputError, match="already has"):
        journal.edit(second, name="as written")


def test_a_removed_version_leaves_its_children_to_its_parent(journal):
    first, second, third = (journal.add(Rules(hand_size=n)) for n in (3, 4, 6))
    journal.remove(second)
    assert (list(Journal("design")), third.parent) == ([first, third], first)
    journal.restore(second)
    assert third.parent == second
    journal.remove(journal.edit(second, note="Fewer tiles."))
    again = journal.add(Rules(hand_size=4), name="v2")
    assert (again.parent, third.parent, again.note) == (first, again, "Fewer tiles.")


def test_the_tree_indents_only_side_branches(journal):
    parents = {"a": None, "b": "a", "c": "a", "d": "b", "e": "b", "f": "c", "g": "e", "h": None}
    for name, parent in parents.items():
        journal.add(Rules(), name=name, parent=parent)
    drawn = [f"{branch} {version.name}" for branch, version in tree_text(journal)]
    assert drawn == ["○ a", "├─● c", "│ ● f", "● b", "├─● d", "● e", "● g", "○ h"]


@settings(max_examples=25)
@given(st.lists(st.integers(0, 99), max_size=60))
def test_any_family_is_drawn_whole_and_shallow(choices):
    class Member:
        parent = None

    family = [Member()]
    for choice in choices:
        family.append(child := Member())
        child.parent = family[choice % (len(family) - 1)]
    rows = tree_rows(family)
    order = [row.version for row in rows]
    assert sorted(map(id, order)) == sorted(map(id, family))
    assert all(order.index(it.parent) < order.index(it) for it in family[1:])
    assert max(row.depth for row in rows) <= math.log2(len(family))


def test_a_missing_rule_is_offered_to_paste_and_never_run(journal, monkeypatch):
    rules = Rules(house_rules=[run_cell(monkeypatch, CURFEW)(fine=30)])
    fingerprint = journal.add(rules, name="curfew").fingerprint
    restart(monkeypatch)
    version = Journal("design")["curfew"]
    assert [rule.name for rule in version.missing] == ["Curfew"]
    assert version.rules.fingerprint == fingerprint
    with pytest.raises(InputError, match="Paste its code"):
        simulate(version.rules)
    run_cell(monkeypatch, version.code)
    assert (version.missing, version.rules.fingerprint) == ([], fingerprint)
    assert Game(version.rules).legal_moves()


def test_the_code_to_paste_has_the_imports_that_it_needs(journal, monkeypatch):
    cell = CURFEW.replace("(HouseRule)", "(kit.HouseRule)").replace("self.fine", "math.ceil(1.5)")
    kind = run_cell(monkeypatch, f"import math, pensionati as kit\n{cell}")
    assert journal.add(Rules(house_rules=[kind()])).code.splitlines()[:3] == [
        *("import math", "from dataclasses import dataclass", "import pensionati as kit")
    ]


def test_a_version_is_played_only_by_the_code_that_it_was_kept_with(journal, monkeypatch):
    for last in "23":
        kind = run_cell(monkeypatch, CURFEW.replace("LAST = 2", f"LAST = {last}"))
        journal.add(Rules(house_rules=[kind()]), name=last)
    assert [version.rules.fingerprint == version.fingerprint for version in journal] == [True] * 2
    assert Journal("design")["2"].missing == []
    restart(monkeypatch)
    run_cell(monkeypatch, CURFEW.replace("LAST = 2", "LAST = 3"))
    reopened = Journal("design")
    assert reopened["3"].missing == []
    assert "-LAST = 2\n+LAST = 3" in reopened["2"].missing[0].difference()
    restart(monkeypatch)
    assert Journal("design", house_rules=[kind])["3"].missing == []


def test_another_python_finds_the_same_version_and_adds_to_its_records(journal, monkeypatch):
    rules = Rules(house_rules=[run_cell(monkeypatch, CURFEW)()])
    file = journal.add(rules, name="curfew").revisions[0].file
    data = json.loads(file.read_text("utf-8"))
    del data["digest"]
    data["fingerprint"] = data["house_rules"][0]["fingerprint"] = "0123456789abcdef"
    data["check"] = digest({key: data[key] for key in journal["curfew"].saved.data})
    file.write_text(json.dumps(data))
    reopened = Journal("design")
    version = reopened["curfew"]
    assert (reopened.find(rules), version.missing) == (version, [])
    record = reopened.attach(Game(rules, seed=1))
    assert (version.records(), record.saved.about) == ([record], ["0123456789abcdef"])


def test_pictures_are_kept_once_and_make_a_version_of_their_own(journal):
    Image.new("RGBA", (4, 4), "red").save(png := BytesIO(), "PNG")
    picture = Picture("../art/red.png", png.getvalue())
    deck = Deck(replace(tile, picture=picture) if tile.id < 3 else tile for tile in Rules().deck)
    for rules in (Rules(), Rules(deck=deck), Rules(deck=deck, hand_size=4)):
        journal.add(rules)
    reopened = Journal("design")
    assert [it.rules.deck.pictures for it in reopened] == [{}, deck.pictures, deck.pictures]
    assert reopened.changes("v1", "v2").sentences() == ["Another picture on 2 tiles."]
    (file,) = (journal.folder / "pictures").iterdir()
    file.unlink()
    with pytest.warns(UserWarning, match=file.name):
        assert Journal("design")["v2"].rules == Rules()


def test_a_decks_own_columns_are_kept_and_renewed_within_one_version(journal, monkeypatch):
    def noted(cell):
        deck = Deck(replace(it, notes={"art": cell, "fun": it.id % 2}) for it in plain.deck)
        return plain.replace(deck=deck)

    plain = Rules(house_rules=[run_cell(monkeypatch, CURFEW)()]).snapshot()
    first = journal.add(noted("to do"), name="first")
    twin = journal.add(noted(math.nan), name="twin")
    run_cell(monkeypatch, CURFEW.replace(">=", ">"))
    assert journal.add(noted("done"), name="first") == journal.add(plain, name="first") == first
    assert first.rules.fingerprint == twin.rules.fingerprint == plain.fingerprint
    assert len(first.revisions) == 2
    expected = [noted("done").deck.notes, noted(None).deck.notes]
    assert [it.rules.deck.notes for it in journal] == expected
    journal.remove(twin)
    journal.add(plain, name="twin")
    restart(monkeypatch)
    assert [it.rules.deck.notes for it in Journal("design")] == expected


def test_changes_are_told_in_a_designers_words(journal, monkeypatch):
    old = Rules(house_rules=[run_cell(monkeypatch, CURFEW)()])
    journal.add(old, name="old")
    edited = run_cell(monkeypatch, CURFEW.replace(">=", ">"))
    tiles = [replace(it, money=150) if it.steps == 3 else it for it in old.deck if it.id != 6]
    rows = str(old.board).replace(".H.", ".#.").replace(".P.~.#.", ".P.~.H.")
    board = Board.parse(f"{rows}\nbank: e5")
    house = [edited(fine=20), *idea("toll").house_rules]
    new = Rules(hand_size=4, mugged_tile="mugger", deck=Deck(tiles), board=board, house_rules=house)
    journal.add(new, name="new")
    restart(monkeypatch)
    changes = Journal("design").changes("old", "new")
    assert changes.sentences() == [
        "Hand size: from 5 to 4.",
        "A stolen tile goes: to the mugger (it was “into the bag”).",
        "Curfew, fine: from 10 to 20.",
        "The code of Curfew has changed.",
        "New house rule: Toll (fee = 10). Each push costs €10.",
        "The retirement home moves from j10 to f2.",
        "New place: bank, on e5.",
        "6 tiles: from walk 3 (€100) to walk 3 (€150).",
        "1 tile fewer: traffic light (€50).",
        "The deck goes from 72 to 71 tiles.",
        "The money on all the tiles goes from €2,340 to €2,590.",
    ]
    assert "+        return money - self.fine * (position.round > LAST)" in repr(changes)
    assert changes.sentences(lang="it")[5] == "L’ospizio passa da j10 a f2."


def test_repainted_squares_are_named(journal):
    old, new = (Rules(board=Board.parse(f"P.~.H\n{row}")) for row in ("..~..", "#.~.#"))
    assert journal.changes(old, new).sentences() == ["a2 and e2: from sidewalk to building."]


def test_renumbered_tiles_have_not_changed(journal):
    tiles = [tile for tile in Rules().deck if tile.id != 1]
    shifted = Deck(replace(tile, id=tile.id - 1) for tile in tiles)
    said = journal.changes(Rules(), Rules(deck=shifted)).sentences()
    assert said[:2] == ["1 tile fewer: walk 1 (€10).", "The deck goes from 72 to 71 tiles."]
