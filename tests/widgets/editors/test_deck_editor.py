"""The deck editor on its own."""

import json

from PIL import Image

from pensionati import (
    Deck,
    DeckEditor,
    Rules,
    Tile,
    write_deck,
)
from pensionati.widgets.core.visit import Visit, visiting
from tests.files.samples import DATA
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


def test_replacing_a_designers_workbook_keeps_a_copy_and_says_so(tmp_path):
    editor, file = DeckEditor(), tmp_path / "mine.ods"
    file.write_bytes(mine := (DATA / "libreoffice/deck-en.ods").read_bytes())
    files = editor.form.files
    open_file(files, str(file))
    for question, answer in (("keeps yours as a copy", "mine (old 1).ods"), ("already", "Saved")):
        files.buttons.act("save:")
        assert question in files.note.html
        files.buttons.act("replace:")
        assert answer in files.note.html
    assert [it.read_bytes() for it in tmp_path.glob("*(old*")] == [mine]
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


def choose(opener, setting, answer):
    """Pick an answer from one of the menus that are on show."""
    menus = opener._opened.account.menus
    at, values = list(menus).index(setting), [value for value, _ in menus[setting].choices]
    assert f'data-set="answer:{at}"' in opener.form.html
    opener.form.act(f"answer:{at}={values.index(answer)}")


def test_a_question_is_answered_by_a_menu_and_not_asked_again(tmp_path):
    editor, file = DeckEditor(), tmp_path / "deck.csv"
    opener = editor.form.opener
    file.write_text("Repetition,vehicle,colour,action,money,<i>\n2,car,red,mug,5,<b>keep\n")
    open_file(editor.form.files, str(file))
    assert "Does column A (Repetition) say how many" in opener.form.html
    assert (len(editor.deck), editor.form.files.note.html) == (72, "")
    choose(opener, ("columns", "count"), "Repetition")
    assert "2 tiles, with €10 in all" in opener.form.html
    opener.form.act("change:")
    choose(opener, ("columns", "money"), "colour")
    assert "Not opened yet" in opener.form.html
    choose(opener, ("columns", "money"), "money")
    file.write_text(file.read_text().replace("2,", "3,"))
    open_file(editor.form.files, str(file))
    assert len(editor.deck) == 3

    for act in ("tile:3", "copy:", "field:money=70"):
        editor.form.fields.act(act)
    assert "&lt;i&gt;: &lt;b&gt;keep" in editor.form.fields.html
    assert "3 tiles" not in opener.form.html
    again = DeckEditor(lang="it")
    again._edited.restore(json.loads(json.dumps(editor._edited.edits())))
    assert again.form._dump("mazzo.csv").endswith(b"4;auto;rosso;scippo;;70;<b>keep\n")
    assert editor.errors == []
    editor.close()
    again.close()


def test_pasted_cells_that_differ_only_by_their_notes_are_taken():
    editor = DeckEditor(Deck([Tile(1, "car", "red", "mug", money=5)]))
    editor.form.opener.paste.value = "vehicle\tcolour\taction\tmoney\tnote\ncar\tred\tmug\t5\tok"
    assert (editor.deck.notes, editor.form.opener.paste.value) == ({1: (("note", "ok"),)}, "")
    editor.close()


def test_a_guests_deck_names_no_picture_of_the_hosts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4)).save("private.png")
    data = b"vehicle,colour,action,money,picture\ncar,red,mug,5,private.png"
    for visit in (None, Visit()):
        with visiting(visit):
            editor = DeckEditor()
        editor.guard(editor.form.opener.take_file)(data, "deck.csv")
        assert bool(editor.deck[1].picture.data) == (visit is None)
        editor.close()
