from itertools import zip_longest
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import PatternFill

from pensionati import Board, InputError, Rules, make_town, read_board, write_board
from pensionati.files.formats.boards import parse_board
from pensionati.files.tables.account import SheetAccount
from pensionati.town.board import CELL_KINDS
from pensionati.words import PensionatiWarning
from tests.files.samples import DATA, QUICK, workbook

BOARD = Rules().board
TEXT = f"{BOARD}\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\n\n" + TEXT.lower().replace("\n", " \n\n"),
        " ".join(TEXT),
        "\n".join(";".join(row) for row in BOARD.rows),
        TEXT.replace("...", "…"),
        f"```text\n{TEXT}```\n",
    ],
    ids=["windows", "mac", "blank lines", "spaces", "csv", "ellipses", "fence"],
)
def test_towns_as_people_save_them(text, encoding):
    assert parse_board(text.encode(encoding), "town.txt") == BOARD


def test_an_ellipsis_from_windows():
    assert parse_board(TEXT.replace("...", "…").encode("cp1252"), "town.txt") == BOARD


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"P.~xH", "Cell d1"),
        (b"", "empty"),
        (b"{\\rtf1 P.~.H}", "plain text"),
        (b"P.~.H" + b"." * 22, "26 × 26"),
        (b"." * 200_000, "26 × 26"),
    ],
    ids=["character", "empty", "rtf", "wide", "huge"],
)
def test_refusals_name_the_file(data, message):
    with pytest.raises(InputError, match=rf"^town\.txt: .*{message}"):
        parse_board(data, "town.txt")


SAVED = [*DATA.glob("towns/*"), *DATA.glob("libreoffice/[tp]*-*")]


@pytest.mark.parametrize("path", sorted(SAVED), ids=lambda path: path.name)
def test_the_default_town(path):
    assert read_board(path) == BOARD


def grid(rows=BOARD.rows, **signs):
    """A row of cells for each row, with other texts for some kinds of cell."""
    return [[signs.get(CELL_KINDS[sign], sign) for sign in row] for row in rows]


def csv(rows, separator=","):
    width = max(map(len, rows))
    lines = ([*row, *[""] * (width - len(row))] for row in rows)
    return "".join(separator.join(str(it or "") for it in line) + "\n" for line in lines).encode()


def moved(rows, down, across):
    return [[]] * down + [[None] * across + row for row in rows]


def beside(rows, others, gap=1):
    pairs = zip_longest(rows, others, fillvalue=[])
    return [[*row, *[None] * (len(rows[-1]) - len(row) + gap), *other] for row, other in pairs]


def painted(rows, colours, down=0):
    def paint(book):
        for y, row in enumerate(BOARD.rows, 1 + down):
            for x, sign in enumerate(row, 1):
                if sign in colours:
                    book.active.cell(y, x).fill = PatternFill("solid", fgColor=colours[sign])

    return workbook(rows, change=paint)


def read(data, **answers):
    Path("town").write_bytes(data)
    return read_board("town", **answers)


BARE = grid(sidewalk=None)
OTHER = grid(make_town(2, 2).rows)
KEY = [[".", "sidewalk"], ["~", "street"], ["#", "building"], ["P", "post office"], ["H", "home"]]
LABELLED = [[None, *"abcdefghijk"], *([n, *row] for n, row in enumerate(BARE, 1))]
ONE_LANE = Board.parse(".....~...\n.P...~.H.\n.....~...")
ONLY_BUILDINGS = grid(sidewalk=None, street=None, building=None)
COLOURS = {"~": "444444", "#": "00AA00"}

DRAWN = {
    "margins": moved(BARE, 3, 2),
    "titles and remarks": [["Town centre, third draft"], *BARE, [], ["Too far to the home?"]],
    "a date and an author": [["Author: me"], ["Draft", "v2"], [], *grid()],
    "labels": LABELLED,
    "labels as in chess": [*([11 - n, *row] for n, row in enumerate(BARE)), [None, *"ABCDEFGHIJK"]],
    "a key beside": beside(BARE, [["Key:"], *KEY]),
    "a key right under": [*BARE, *KEY],
    "a key in single cells": [*grid(), [], *([f"{sign} = {kind}"] for sign, kind in KEY)],
    "a key in other words": beside(grid(), [["~", "for cars"], ["P", "start"], ["H", "goal"]]),
    "own letters with a key": beside(
        grid(street="S", building="E"), [["S", "strada"], ["E", "edificio"]]
    ),
    "a key that gives a sign another use": beside(
        grid(street="#", building="X"), [["#", "=", "road"], ["X", "=", "building"]]
    ),
    "words": grid(sidewalk=None, street="Strada", building="edificio", post="Posta", home="casa"),
    "spaced out": [row for cells in grid() for row in (cells, [])],
    "rows typed in one column": [["My town"], *([row] for row in BOARD.rows)],
    "remarks beside rows": beside(grid(), [[], ["start here"], [], ["main road"]], gap=0),
    "a sum far off": [*grid(), [], [], ["lanes", 4]],
}


@pytest.mark.parametrize("name", DRAWN)
def test_maps_as_designers_draw_them(name):
    for data in (csv(DRAWN[name], ";"), csv(DRAWN[name], "\t"), workbook(DRAWN[name])):
        assert parse_board(data, "town") == BOARD


@pytest.mark.parametrize(
    "text",
    [
        f"Town centre\n===========\n{TEXT}\nTry it with more police.",
        f"# my town\nAuthor: me\n{TEXT}Key:\n~ street\nP: post office\nH = home",
        TEXT.replace("~", "s") + "s = street",
        "| "
        + "\n| ".join(" | ".join(row) + " |" for row in BOARD.rows).replace("\n", "\n|--|\n", 1),
    ],
    ids=["title", "key", "own letter", "markdown"],
)
def test_typed_towns_with_words_around_them(text):
    assert parse_board(text.encode(), "town.txt") == BOARD


def hide_row(book):
    book.active.row_dimensions[6].hidden = True


@pytest.mark.parametrize(
    ("data", "question", "answers"),
    [
        (csv(beside(grid(), OTHER)), "A1:K11 and M1:S7", {"area": "A1:K11"}),
        (csv([*OTHER, [], ["New"], *BARE]), "A1:G7 and A10:K20", {"area": "k20:a10"}),
        (workbook(OTHER, BARE), '"Draft 1" and "Draft 2" each', {"sheet": "draft 2"}),
        (csv(grid(street="S")), r'"S" is no sign .*D1', {"signs": {"s": "street"}}),
        (csv(grid(building="")), "an empty cell .*F2", {"signs": {"": "building"}}),
        (csv([[*row, row.count("~")] for row in grid()]), "numbers .*L1", {"area": "A1:K11"}),
        (
            csv(grid(sidewalk="0", street=1, building=2)),
            '"0" is no sign',
            {"signs": {0: ".", 1: "~", 2: "#"}},
        ),
        (csv([["grass"] * 11, *grid()]), '"grass" is no sign', {"area": "A2:K12"}),
        (csv([*grid(), [], ["~", "~", "#"]]), "drawn apart .*A13", {"area": "A1:K11"}),
        (
            painted(ONLY_BUILDINGS, COLOURS),
            "colour of D1",
            {"signs": {"D1": "street", "F2": "building"}},
        ),
        (
            painted(grid(sidewalk=None, building=None), COLOURS),
            "empty cell|colour",
            {"signs": {"F2": "building"}},
        ),
        (
            workbook([*grid()[:5], grid()[4], *grid()[5:]], change=hide_row),
            "hidden: row 6",
            {"hidden": False},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_could_be_another_town_is_asked(data, question, answers):
    with pytest.raises(InputError, match=rf"({question}).* giving read_board an argument") as error:
        read(data)
    assert "read_board un argomento" in error.value.sentence("it")
    assert read(data, **answers) == BOARD


def test_empty_sidewalks_leave_the_edges_in_doubt_unless_streets_reach_them():
    data = workbook(grid(ONE_LANE.rows, sidewalk=None))
    with pytest.raises(InputError, match=r"fill B1:H3.*area='A1:I3'"):
        read(data)
    assert read(data, area="A1:I3") == ONE_LANE


def test_a_painted_map_with_a_painted_key_needs_no_answers():
    def paint(book):
        sheet = book.active
        for y, row in enumerate(BOARD.rows, 2):
            for x, sign in enumerate(row, 1):
                sheet.cell(y, x).fill = PatternFill("solid", fgColor=COLOURS.get(sign, "FFFFFF"))
        for x in range(1, 14):
            sheet.cell(1, x).fill = PatternFill("solid", fgColor="0000FF")
        for y, sign in enumerate(COLOURS, 3):
            sheet.cell(y, 13).fill = PatternFill("solid", fgColor=COLOURS[sign])
            sheet.cell(y, 14).value = CELL_KINDS[sign]

    board = read(workbook([["My town"], *ONLY_BUILDINGS], change=paint))
    assert board == BOARD
    assert "The colour of D2 is taken as street." in board.reading


def test_a_cell_that_is_painted_as_another_kind_comes_with_a_warning():
    rows = grid()
    assert read(painted(rows, COLOURS)) == BOARD
    rows[5][1] = "."
    with pytest.warns(PensionatiWarning, match="painted like another kind of cell: B6"):
        assert read(painted(rows, COLOURS)).rows[5][1] == "."


def test_a_street_may_be_one_merged_cell():
    data = workbook(BARE, change=lambda book: book.active.merge_cells("A4:K4"))
    assert read(data) == BOARD


def test_a_reading_says_what_it_took_and_changes_nothing():
    rows = [["My town"], *beside(LABELLED, KEY), [], ["bank", "e5"], ["one way: d1 giù"]]
    board = read(workbook([["Notes"]], rows))
    assert board.reading.splitlines() == [
        'town: A town of 11 × 11 cells, 40 of them street, from B3:L13 of the sheet "Draft 2".',
        "Places: bank (e5) and one_way (d1 down).",
        "An empty cell is taken as sidewalk.",
        "Left out: A1 (titles or remarks), N2:O6 (the key), B2:L2 and A3:A13 (the names of rows "
        "and columns).",
        "Nothing in the map is hidden or struck out.",
        'Sheets not read: "Draft 1".',
    ]
    plain = BOARD.with_places(bank="e5", one_way="d1 down")
    assert Rules(board=board).fingerprint == Rules(board=plain).fingerprint


def test_places_beside_a_map_that_is_not_in_the_corner_come_with_a_warning():
    with pytest.warns(PensionatiWarning, match="a1 is cell B2"):
        assert read(csv([*moved(grid(), 1, 1), ["bank: e5"]])).places == {"bank": ("e5",)}


def test_a_fault_in_a_moved_map_says_where_its_corner_is():
    with pytest.raises(InputError, match=r"post office.*a1 is cell C4 of the sheet"):
        read(csv(moved(grid(building="P"), 3, 2)))


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"area": "B2"}, "two corners"),
        ({"area": "A1:IV1000000"}, "26 × 26"),
        ({"signs": "S"}, "must be a dict"),
        ({"signs": {"S": "river"}}, "Choose sidewalk"),
        ({"sheet": 2}, "no sheets"),
    ],
)
def test_answers_that_will_not_do(answers, message):
    with pytest.raises(InputError, match=message):
        read(csv(grid()), **answers)


def test_pasted_cells():
    assert read_board(csv(BARE, "\t").decode()).reading.startswith("Pasted cells: A town of 11")


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".xlsx", ".ods"])
def test_a_written_town_reads_the_same(suffix):
    largest = Board.parse("\n".join(["P.~.H" + "." * 21, *["..~.." + "." * 21] * 25]))
    small = Board.parse("P.~.H").with_places(bank="b1, d1", gate="c1 up", key=[], home=[])
    for board, lang in ((BOARD, "en"), (small, "it"), (largest.with_places(bank="v5"), "en")):
        write_board(board, f"town{suffix}", lang=lang)
        assert read_board(f"town{suffix}") == board


@settings(QUICK, max_examples=120)
@given(st.integers())
def test_a_disguised_town_is_itself_or_a_question(seed):
    rng = Random(seed)
    generated = make_town(rng.randint(2, 3), rng.randint(2, 3), rim=rng.random() < 0.3)
    town = rng.choice([generated, ONE_LANE, Board.parse("P.~.H\n..~..")])
    signs = rng.choice([{}, {"sidewalk": None}, {"sidewalk": None, "street": "road"}])
    rows = grid(town.rows, **signs | rng.choice([{}, {}, {"building": rng.choice(["B", None])}]))
    if signs and "#" in str(town) and not {"#", "B"} & {it for row in rows for it in row}:
        return  # Nothing tells its buildings from its sidewalks.
    if rng.random() < 0.3:
        letters = [None, *"abcdefghijklmnopqrstuvwxyz"[: town.width]]
        rows = [letters, *([n, *row] for n, row in enumerate(rows, 1))]
    extras = [KEY, OTHER, [["Draft 3"]], [["A remark, at length"], ["and more"]], [["lanes", 4]]]
    for extra in rng.sample(extras, rng.randint(0, 3)):
        width = max(map(len, rows))
        rows = [[*row, *[None] * (width - len(row))] for row in rows]
        rows = rng.choice([beside(rows, extra), [*rows, [], *extra], [*extra, [], *rows]])
    data = csv(moved(rows, rng.randint(0, 2), rng.randint(0, 2)), rng.choice(";\t"))
    account = SheetAccount()
    try:
        assert parse_board(data, "town", account) == town
    except InputError:
        assert account.asked in account.menus
