"""Pictures that a deck's spreadsheet names."""

import io
import os
import pickle
from copy import copy
from dataclasses import astuple, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pensionati import (
    Deck,
    DeckEditor,
    Game,
    HouseRule,
    InputError,
    PensionatiWarning,
    Rules,
    read_deck,
    read_game,
    read_rules,
    write_deck,
    write_game,
    write_rules,
)
from pensionati.engine.state.tiles import Picture
from pensionati.files.formats import pictures

SAMPLES = Path(__file__).parents[2] / "data" / "formats"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "deck" / "art").mkdir(parents=True)
    for file in ("deck/art/città.png", "outside.png"):
        Image.new("RGB", (30, 20), "teal").save(tmp_path / file)
    return tmp_path / "deck"


def deck_naming(folder, *names, title="picture"):
    rows = [f"2,car,red,mug,10,{name}" for name in names]
    text = "\n".join([f"count,vehicle,colour,action,money,{title}", *rows])
    (folder / "tiles.csv").write_text(text, "utf-8")
    return read_deck(folder / "tiles.csv")


def shown(picture):
    return Image.open(io.BytesIO(picture.data))


@pytest.fixture
def pictured(folder):
    picture = deck_naming(folder, "art/città.png")[1].picture
    return Deck(replace(t, picture=picture) if t.action == "cane" else t for t in Rules().deck)


@pytest.mark.parametrize("title", ["picture", "Immagine", " Image "])
def test_a_name_is_taken_from_the_decks_folder_however_it_is_typed(folder, title):
    names = [
        "art/città.png",
        " art\\città.png ",
        "./art/../art/città.png",
        folder / "art/città.png",
    ]
    deck = deck_naming(folder, *names, "", "-", title=title)
    assert list(deck.pictures) == list(range(1, 9))
    (picture,) = set(deck.pictures.values())
    assert (picture.name, shown(picture).size) == ("art/città.png", (30, 20))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("art/citta.png", "Did you mean.*città.png"),
        ("tiles.csv", "no picture that can be read"),
        ("cut.png", "no picture that can be read"),
        ("vast.png", "more than 50 million pixels"),
        ("art", "folder"),
        ("../outside.png", "outside the deck’s folder"),
        ("link.png", "outside the deck’s folder"),
        ("C:\\Users\\me\\cat.png", "outside the deck’s folder"),
        ("https://example.invalid/cat.png", "outside the deck’s folder"),
        ("#VALUE!", "not a file’s name"),
    ],
)
def test_a_picture_that_cannot_be_had_is_named_and_the_deck_still_read(folder, name, said):
    (folder / "cut.png").write_bytes((folder / "art/città.png").read_bytes()[:50])
    if name == "link.png":
        if os.name == "nt":
            pytest.skip("making a link needs an administrator on Windows")
        (folder / name).symlink_to(folder.parent / "outside.png")
    if name == "vast.png":
        Image.new("1", (8000, 7000)).save(folder / name)
    with pytest.warns(PensionatiWarning, match=f"row 3, column F.*{said}"):
        deck = deck_naming(folder, "art/città.png", name)
    assert [bool(tile.picture and tile.picture.data) for tile in deck] == [True, True, False, False]


def test_a_photograph_is_turned_upright_made_small_and_stripped(folder):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "My camera"
    Image.new("CMYK", (1800, 900), (255, 0, 0, 0)).save(folder / "photo.jpg", exif=notes)
    Image.new("I;16", (9, 9), 32768).save(folder / "grey.png")
    deck = deck_naming(folder, "photo.jpg", "grey.png")
    assert shown(deck[1].picture).size == (300, 600)
    assert shown(deck[1].picture).getpixel((9, 9)) == (0, 255, 255, 255)
    assert b"My camera" not in deck[1].picture.data
    assert shown(deck[3].picture).getpixel((0, 0)) == (128, 128, 128, 255)


def test_pictures_past_the_limit_are_left_out(folder, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_KEPT", 10)
    with pytest.warns(PensionatiWarning, match="no room"):
        assert not deck_naming(folder, "art/città.png")[1].picture.data


def test_a_picture_changes_no_fingerprint(pictured):
    def reading(deck):
        class Counts(HouseRule):
            def money(self, position, colour, so_far):
                return so_far + deck[9].money

        return Rules(deck=deck, house_rules=[Counts()])

    assert Rules(deck=pictured) == Rules()
    assert Rules(deck=pictured).fingerprint == "811e8a3ddd94a2de"
    assert reading(pictured).fingerprint == reading(Rules().deck).fingerprint


@pytest.mark.parametrize("file", ["tiles.csv", "tiles.xlsx", "rules.toml", "game.json"])
def test_every_file_keeps_the_pictures_away_from_their_folder(pictured, tmp_path, file):
    path, rules = tmp_path / file, Rules(deck=pictured)
    if file == "game.json":
        write_game(Game(rules), path)
        again = read_game(path).rules.deck
    elif file == "rules.toml":
        write_rules(rules, path)
        again = read_rules(path).deck
    else:
        write_deck(pictured, path)
        again = read_deck(path)
    assert again.pictures == pictured.pictures != {}


def test_writing_a_deck_replaces_no_picture_and_leaves_its_folder_for_none(pictured, folder):
    data, tile = pictured[9].picture.data, pictured[9]
    names = ["../escaped.png", "notes.py", "mine.png"]
    (folder / "mine.png").write_bytes(b"mine")
    deck = Deck(replace(tile, id=id, picture=Picture(it, data)) for id, it in enumerate(names))
    before = set(folder.parent.rglob("*"))
    write_deck(deck, folder / "out.csv")
    assert set(folder.parent.rglob("*")) - before == {folder / "out.csv"}
    assert (folder / "mine.png").read_bytes() == b"mine"


def test_the_editor_takes_and_keeps_a_deck_that_differs_only_by_pictures(pictured):
    editor, later = DeckEditor(), DeckEditor()
    editor.deck = pictured
    later._edited.restore(editor._edited.edits())
    assert later.rules.deck.pictures == pictured.pictures
    editor.close()
    later.close()


def test_the_saved_samples_open_with_their_picture():
    rules = read_rules(SAMPLES / "rules-2-pictures.toml")
    for deck in (rules.deck, read_game(SAMPLES / "game-2-pictures.json").rules.deck):
        assert (deck[9].picture.name, shown(deck[9].picture).size) == ("art/cane.png", (30, 20))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=12), st.text("AQiVBORw0KGgo=", max_size=16))
def test_any_name_or_data_gives_a_picture_a_warning_or_a_clear_error(tmp_path_factory, name, data):
    found = pictures.PictureFolder(tmp_path_factory.getbasetemp() / "empty").picture(name, "A1")
    assert found is None or not found.data
    try:
        deck = pictures.with_pictures(Rules().deck, [{"name": name, "tiles": [1], "data": data}])
    except InputError as error:
        message = str(error)
    else:
        message = "" if deck[1].picture.data else "damaged, or never found"
    assert "damaged" in message


def test_a_picture_is_no_field_of_its_tile_and_is_kept_by_every_copy():
    picture = Picture("cane.png", b"")
    tile = replace(Rules().deck[9], picture=picture)
    assert astuple(tile) == tile.as_tuple()
    for copied in (replace(tile, money=1), copy(tile), pickle.loads(pickle.dumps(tile))):
        assert copied.picture == picture
