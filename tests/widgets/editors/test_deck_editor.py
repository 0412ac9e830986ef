"""The deck editor on its own."""

from pensionati import (
    Deck,
    DeckEditor,
    Rules,
    Tile,
    write_deck,
)
from tests.widgets.tabs.helpers import open_file


def test_the_deck_editor_edits_undoes_and_reloads_afresh(tmp_path):
    editor = DeckEditor(Rules(hand_size=4))
    form, file = editor.form, tmp_path / "deck.csv"
    for act in ("tile:3", "field:money=70", "field:steps=4", "field:colour=", "field:vehicle=bus"):
        form.fields.act(act)
    assert editor.rules.deck[3] == Tile(3, "bus", None, "walk", 4, 70)
    assert "€2,390" in form.tiles.html
    form.fields.act("field:money=-1")
    assert "The money of tile 3" in str(editor.errors.pop())
    form.fields.act("remove:")
    assert 3 not in editor.deck
    form.fields.act("undo:")
    assert editor.deck[3].money == 70
    for money in (10, 20):
        write_deck(Deck([Tile(1, "car", "red", "mug", money=money)]), file)
        open_file(form.files, str(file))
        assert editor.deck[1].money == money
    assert "need 56 tiles; the deck has 1" in form.checks.html
    assert editor.errors == []
    editor.close()


def test_a_huge_deck_is_shown_a_page_at_a_time():
    editor = DeckEditor(Deck(Tile(id, "car", "red", "mug") for id in range(2000)))
    editor.form.tiles.act("more:red=26")
    assert "27–52 of 2000" in editor.form.tiles.html
    editor.form.tiles.act("tile:30")
    editor.form.tiles.act("copy:")
    assert "The limit is 2000" in str(editor.errors.pop())
    editor.close()
