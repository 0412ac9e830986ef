"""Saving over a designer's own file loses nothing."""

from dataclasses import replace

import openpyxl
import pytest

from pensionati import Board, Deck, InputError, Tile, read_board, read_deck, write_board, write_deck
from pensionati.files import disk
from pensionati.words import PensionatiWarning
from tests.files.samples import DATA

TILE = Tile(1, "car", "red", "mug", money=5)
DECK = Deck([replace(TILE, notes={"art": "=1", "fun": 2.5}), replace(TILE, id=2)])
TOWN = Board.parse("P.~.H\nbank: b1")


def contents(folder):
    return {it.name: it.read_bytes() for it in folder.iterdir()}


@pytest.mark.parametrize("suffix", [".xlsx", ".ods", ".csv"])
@pytest.mark.parametrize(
    ("name", "value", "write", "read"),
    [("deck-it", DECK, write_deck, read_deck), ("town-en", TOWN, write_board, read_board)],
    ids=["deck", "town"],
)
def test_a_designers_file_is_kept_and_the_kits_own_is_not(
    tmp_path, suffix, name, value, write, read
):
    file, mine = tmp_path / f"a{suffix}", (DATA / f"libreoffice/{name}{suffix}").read_bytes()
    file.write_bytes(mine)
    with pytest.warns(PensionatiWarning, match=rf"kept as a \(old 1\)\{suffix}"):
        write(value, file)
    write(value, file, lang="it")
    write(value, file)
    assert read(file) == value
    assert contents(tmp_path) == {file.name: file.read_bytes(), f"a (old 1){suffix}": mine}


def test_no_copy_is_written_over_and_none_is_made_twice(tmp_path):
    file = tmp_path / "town.txt"
    for title, number in (("First", 1), ("Second", 2), ("First", 1)):
        file.write_text(f"{title} try\nP.~.H\n")
        with pytest.warns(PensionatiWarning, match=f"old {number}"):
            write_board(TOWN, file)
        assert (tmp_path / f"town (old {number}).txt").read_text().startswith(title)


@pytest.mark.parametrize(
    "change",
    [lambda book: book.create_sheet("Ideas"), lambda book: book.active.cell(2, 6, "=2+3")],
    ids=["a sheet", "a formula"],
)
def test_what_was_added_to_the_kits_workbook_is_kept(tmp_path, change):
    write_deck(DECK, file := tmp_path / "deck.xlsx")
    change(book := openpyxl.load_workbook(file))
    book.save(file)
    mine = file.read_bytes()
    with pytest.warns(PensionatiWarning, match="kept as"):
        write_deck(DECK, file)
    assert mine in contents(tmp_path).values()


@pytest.mark.parametrize("failing", ["town.txt", "town (old 1).txt"])
def test_a_failed_save_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failing):
    def rename(draft, file):
        if file.name == failing:
            raise PermissionError
        draft.replace(file)

    monkeypatch.setattr(disk, "_rename", rename)
    (tmp_path / "town.txt").write_bytes(b"My town\nP.~.H\n")
    with pytest.raises(InputError):
        write_board(TOWN, tmp_path / "town.txt")
    assert contents(tmp_path) == {"town.txt": b"My town\nP.~.H\n"}
