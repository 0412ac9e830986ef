import datetime
import io
import re
import struct
import tempfile
import tracemalloc
import zipfile

import openpyxl
import pytest

from pensionati import InputError, Rules, simulate, write_board, write_deck
from pensionati.files.formats.decks import parse_deck
from pensionati.files.tables.writing import NewSheet, format_table
from tests.files.samples import parts_of, workbook, zipped

HEADER = ["count", "vehicle", "colour", "action", "steps", "money"]
SHEET = "xl/worksheets/sheet1.xml"

ODS = format_table(NewSheet("Tiles", [HEADER, [2, "car", "red", "walk", 2, 20]]), ".ods")
REPEATED = b'<table:table-row table:number-rows-repeated="1000000">'


def table(count=2, colour="red", money=20):
    return [HEADER, [count, "car", colour, "walk", 2, money]]


def parse(data):
    return parse_deck(data, "deck.xlsx")


def edited(data, pattern, new, part=SHEET):
    parts = parts_of(data)
    parts[part], found = re.subn(pattern, new, parts[part], count=1)
    assert found
    return zipped(parts)


def test_a_formula_gives_its_saved_value():
    data = edited(
        workbook(table(money="=0.1*3*100")), rb"<v ?/>|<v></v>", b"<v>30.000000000000004</v>"
    )
    assert [tile.money for tile in parse(data)] == [30, 30]


def test_a_formula_may_give_an_empty_cell():
    data = edited(workbook(table(colour='=""')), b'r="C2"', b'r="C2" t="str"')
    assert parse(data)[1].colour is None


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (table(count="=1+1"), "A .*formula whose value was not saved"),
        (table(colour="=A1"), "C .*formula whose value was not saved"),
        (table(colour="#N/A"), "C .*gives #N/A"),
        (table(money=datetime.date(2020, 1, 2)), "F .*a date"),
        (table(money=1.234), "F .*whole number"),
        (table(count=True), "A .*whole number"),
    ],
)
def test_cells_that_cannot_be_used(rows, message):
    with pytest.raises(InputError, match=f'sheet "Draft 1", row 4, column {message}'):
        parse(workbook([["Title"], [], *rows]))


def test_a_nought_that_stands_for_an_uncalculated_formula_is_refused():
    with pytest.raises(InputError, match="value was not saved"):
        parse(edited(workbook(table(money="=4*5")), rb"<v ?/>|<v></v>", b"<v>0</v>"))


def test_a_formula_beside_the_table_does_no_harm():
    rows = [[*HEADER, "worth"], [*table()[1], "=A2*F2"], ["Total", None, None, None, None, "=F2"]]
    assert len(parse(workbook(rows))) == 2


def test_merged_cells_hold_for_all_their_rows():
    rows = [HEADER, *([1, "car", colour, "mug", None, 5] for colour in ("red", None, None))]
    data = workbook(rows, change=lambda book: book.worksheets[0].merge_cells("C2:C3"))
    assert [tile.colour for tile in parse(data)] == ["red", "red", None]


def test_two_decks_are_refused_unless_one_is_hidden():
    def hide(book):
        book.worksheets[0].sheet_state, book.active = "hidden", 1

    with pytest.raises(InputError, match='"Draft 1" and "Draft 2" each hold a deck'):
        parse(workbook(table(), table(3)))
    assert len(parse(workbook(table(), table(3), change=hide))) == 3


def test_recorded_dimensions_are_not_trusted():
    assert len(parse(edited(workbook(table()), b'ref="A1:F2"', b'ref="A1:A1"'))) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(600), r"\.xls.*Save it as \.xlsx"),
        (zipped({"mimetype": "", "content.xml": ""}), "damaged"),
        (zipped({"Index/Document.iwa": ""}), r"Numbers.*\.ods or CSV"),
        (zipped({"word/document.xml": ""}), "not a workbook"),
        (zipped({f"xl/{n}": "" for n in range(2001)}), "limit is 2000"),
        (workbook(table())[:900], "damaged"),
        (
            edited(workbook(table()), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
            "damaged",
        ),
        (edited(workbook(table()), b'<row r="2"', b'<row r="999999999999"'), "too many rows"),
        (edited(ODS, b"<table:table-row>", REPEATED, "content.xml"), "too many filled cells"),
        (edited(ODS, b"<manifest:file", b"<encryption-data", "META-INF/manifest.xml"), "password"),
    ],
    ids=["xls", "ods", "numbers", "docx", "parts", "cut", "entity", "far row", "repeats", "locked"],
)
def test_what_is_no_workbook(data, message):
    with pytest.raises(InputError, match=rf"^deck\.xlsx: .*{message}"):
        parse(data)


@pytest.mark.parametrize("honest", [True, False])
def test_a_packed_workbook_is_refused_before_it_is_unpacked(honest):
    size = 30_000_000
    data = zipped(parts_of(workbook(table())) | {SHEET: b" " * size})
    if not honest:
        data = data.replace(struct.pack("<I", size), struct.pack("<I", 500))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="20 MB, unpacked" if honest else "damaged"):
            parse(data)
        assert tracemalloc.get_traced_memory()[1] < size / 10
    finally:
        tracemalloc.stop()


def test_one_part_cannot_be_read_as_a_thousand_sheets():
    data = edited(workbook(table()), b"</sheetData>", b"</sheetData>" + b" " * 100_000)
    with pytest.raises(InputError, match="damaged"):
        parse(edited(data, b"<sheet [^>]*>", lambda found: found[0] * 1000, "xl/workbook.xml"))


def test_text_never_becomes_a_formula():
    data = format_table(NewSheet("Tiles", [["=1+1", "bell\x07", -3]]), ".xlsx")
    (row,) = openpyxl.load_workbook(io.BytesIO(data)).active.rows
    assert [(c.value, c.data_type) for c in row] == [("=1+1", "s"), ("bell", "s"), (-3, "n")]


def test_a_workbook_that_cannot_be_put_together_changes_nothing(tmp_path, monkeypatch):
    write_deck(Rules().deck, file := tmp_path / "deck.xlsx")
    before = file.read_bytes()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    archives, start = [], zipfile.ZipFile.__init__

    def record(self, *args, **options):
        start(self, *args, **options)
        archives.append(self)

    monkeypatch.setattr(zipfile.ZipFile, "__init__", record)
    for write, value in ((write_deck, Rules().deck), (write_board, Rules().board)):
        with pytest.raises(InputError, match="folder for temporary files"):
            write(value, file if write is write_deck else tmp_path / "town.xlsx")
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [before]
    assert {it.fp for it in archives if it.mode == "w"} == {None}


def test_an_export_keeps_a_bots_name_and_suits_an_italian_spreadsheet(tmp_path):
    study = simulate(Rules(max_rounds=1), bots=[dashed, "random"], games=2, jobs=1)
    study.export(tmp_path / "study.xlsx", table="seats")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "study.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "-greedy"} == {"s"}
    study.export(tmp_path / "study.csv", table="summary", lang="it")
    text = (tmp_path / "study.csv").read_text("utf-8-sig")
    assert re.search(r";[0-9]+,[0-9]", text)
    assert not re.search(r";[0-9]+\.[0-9]", text)


def dashed(view, rng):
    return rng.choice(view.legal_moves())


dashed.__name__ = "-greedy"
