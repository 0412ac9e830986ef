import re

import pytest

from pensionati import Deck, InputError, Rules, Tile, read_deck, write_deck
from pensionati.files.formats.decks import format_deck, parse_deck
from pensionati.files.tables.writing import format_csv
from tests.files.samples import DATA, Jumble, deck_with

CLEAN = Deck(
    [
        Tile(1, "car", "red", "walk", 2, 20),
        Tile(2, "car", "red", "walk", 2, 20),
        Tile(3, "taxi", "blue", "mug", None, 50),
        Tile(4, "bus", "green", "cane", None, 1000),
        Tile(5, "police", None, "light", None, 10),
        Tile(6, "car", "purple", "bus", None, 0),
    ]
)
TEXT = (DATA / "decks/clean.csv").read_text("utf-8")
ITALIAN = (DATA / "decks/same/italian-excel-1252.csv").read_text("cp1252")
COUNTED = "count,vehicle,colour,action,steps,money\n"

REFUSED = {
    "a-billion-tiles.csv": r"row 2, column A \(count\).*limit is 2000",
    "half-a-step.csv": r'row 2, column E \(steps\).*from 1 to 12, not "2.5"',
    "id-twice.csv": r"row 6, column A \(id\).*4 is already used in row 5",
    "misspelt-action.csv": r'row 4, column D \(action\).*Did you mean "mug"',
    "negative-count.csv": r"row 2, column A \(count\).*from 0 to 2000",
    "no-money-column.csv": r"row 1: .*no column for money",
    "walk-without-steps.csv": r"row 3, column E \(steps\).*from 1 to 12",
}


def parse(text, **options):
    return parse_deck(text.encode(), "deck.csv", **options)


def sums(*cells, separator=","):
    rows = ["vehicle,colour,action,money", *(f'car,red,mug,"{{{n}}}"' for n in range(len(cells)))]
    return [tile.money for tile in parse("\n".join(rows).replace(",", separator).format(*cells))]


@pytest.mark.parametrize("path", sorted(DATA.glob("decks/same/*")), ids=lambda path: path.name)
def test_the_same_deck(path):
    assert read_deck(path) == CLEAN


@pytest.mark.parametrize("path", sorted(DATA.glob("decks/refused/*")), ids=lambda path: path.name)
def test_refused_decks(path):
    with pytest.raises(InputError, match=f"{path.name}: {REFUSED[path.name]}") as error:
        read_deck(path)
    assert "riga" in error.value.sentence("it")


SAME = {
    "bars": TEXT.replace(",", " | "),
    "declared separator": "sep=;\n" + TEXT.replace(",", ";"),
    "title with other separators": "Tiles; third, last | best\n\n" + TEXT.replace(",", "\t"),
    "empty first column": "".join(f",{line}\n" for line in TEXT.splitlines()),
    "reversed": "\n".join(",".join(line.split(",")[::-1]) for line in TEXT.splitlines()),
    "units in titles": TEXT.replace("money", "Money (€)").replace("id,", "#,"),
    "row of units": TEXT.replace("money\n", "money\n,,,,squares,€\n"),
    "an old column too": TEXT.replace("money", "money,money (old),value"),
    "header again": TEXT.replace("4,bus", "id,vehicle,colour,action,steps,money\n4,bus"),
    "total": TEXT + "Total,,,,4,1100\n",
    "remarks": TEXT + "# was car,red,mug\nTry this with fewer police, next time\nDraft\n",
    "hashes": re.sub(r"\n(?=[0-9])", "\n#", TEXT),
    "decimals": TEXT.replace("2,20", "2.00,20.0"),
    "italian forms": TEXT.replace("red", "Rossa").replace("police", "auto della polizia"),
    "short rows": TEXT.replace("money", "money,notes,more"),
    "a note on two lines": TEXT.replace("money", "money,note").replace(",50", ',50,"a\nb"'),
    "accounting nought": TEXT.replace(",,0", ",, - € "),
    "a stray NUL": TEXT.replace("mug", "mug\0"),
}


@pytest.mark.parametrize("name", SAME)
def test_other_ways_to_save_it(name):
    assert parse(SAME[name]) == CLEAN


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac_roman", "iso8859_15"]
)
def test_encodings(encoding):
    text = ITALIAN.replace("€", "euro") if encoding == "iso8859_15" else ITALIAN
    assert parse_deck(memoryview(text.encode(encoding)), "mazzo.csv") == CLEAN


def test_a_dos_file_keeps_its_counts():
    assert parse_deck(ITALIAN.replace("€", "").encode("cp850"), "mazzo.csv") == CLEAN


@pytest.mark.parametrize(
    "written",
    [
        *("1234", "1.234", "1,234", "1 234", "1\u202f234", "1'234", "1.234,00", "1,234.00"),
        *("1234,0", "€ 1.234,-", "$1,234", "1234 EUR", "L. 1.234", "+1234", "1.234E+03", "'1234"),
    ],
)
def test_sums_of_money(written):
    assert sums("20", written) == [20, 1234]


@pytest.mark.parametrize(
    "written", ["12.34", "1,5", "1.234,50", "-5", "(5)", "1.23.4", "20%", "1e99"]
)
def test_sums_that_will_not_do(written):
    with pytest.raises(InputError, match=r"row 2, column D .*whole number from 0"):
        sums(written)


@pytest.mark.parametrize("cells", [("20.00", "1.234"), ("0.000", "20.000"), ("20.000", "50.000")])
def test_a_mark_that_may_be_a_decimal_point_is_not_guessed(cells):
    with pytest.raises(InputError, match=r"row \d, column D .*thousands or for decimals"):
        sums(*cells)


def test_a_separator_or_a_currency_settles_the_mark():
    assert sums("20.000", "5.000", separator=";") == [20_000, 5000]
    assert sums("20,000", "5,000") == sums("20.000 €", "5.000 €") == [20_000, 5000]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("1000", "1,000"), r"row 5, column F .*comma"),
        (TEXT.replace("money", "money,note").replace("1000", "1,000"), "row 5, column F .*comma"),
        (TEXT.replace("walk,2,20", "walk,2,5,0"), "row 2, column G: .*separator too many"),
        (TEXT + "7;car;red;walk;2;20\n", "row 8: .*one cell"),
        (TEXT + "7 car red walk 2 20\n", "row 8: .*one cell"),
        (TEXT + ",car,,,,\n", "row 8, column D .*empty"),
        (TEXT + "7,carr,redd,mugg,,5\n", 'row 8, column B .*Did you mean "car"'),
        (TEXT + "#REF!,car,red,mug,,5\n", "row 8, column A"),
        (TEXT + ",car,red,mug,,5\n", "row 8, column A .*no id"),
        (TEXT.replace("blue", "#N/A"), "row 4, column C .*not a colour"),
        (TEXT.replace("blue", "pink"), "row 4, column C .*Choose red, blue"),
        (TEXT.replace("blue", '"blue'), "row 4 is never closed"),
        (TEXT.replace("mug,,50", "mug,3,50"), "row 4, column E .*Only a walk"),
        (TEXT.replace("mug,,50", "mug,,"), "row 4, column F .*or 0"),
        (TEXT.replace("walk,2", "walk,13"), "row 2, column E .*1 to 12"),
        (TEXT.replace("steps", "notes"), "row 2: .*column headed steps"),
        (TEXT.replace("mug", "skate"), r"row 4, column D .*house_rules="),
        (TEXT.replace("id,", "colore,"), "row 1: Columns A and C"),
        (TEXT.replace("money", "mony"), 'row 1: .*column F.*Did you mean "money"'),
        (TEXT.replace("id,", "Quantiy,"), 'row 1: .*column A.*Did you mean "quantity"'),
        (TEXT.replace("id,", "Numero,"), "row 1: Column A .*count .* id"),
        ("Title\n\n" + TEXT.replace("mug", "x"), "row 6, column D"),
        (TEXT.partition("\n")[2], "No row .* names the columns"),
        (COUNTED, "no tiles"),
        (COUNTED + "1.000,car,red,mug,,5\n", "row 2, column A .*thousands or for decimals"),
        (COUNTED + "1500,car,red,mug,,5\n501,car,red,mug,,5", "row 3, column A .*limit is 2000"),
        (COUNTED + "x" * 200_000, "Row 2 is far too long"),
        (COUNTED + "\n" * 1_100_000, "too many rows"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_refusals_name_the_place_and_what_would_do(text, message):
    with pytest.raises(InputError, match=rf"^deck\.csv: .*{message}"):
        parse(text)


def test_copies_take_the_ids_after_their_own():
    text = "id,count,vehicle,colour,action,money\n10,2,car,red,mug,5\n{},,bus,,mug,5"
    assert [tile.id for tile in parse(text.format(12))] == [10, 11, 12]
    with pytest.raises(InputError, match=r"row 3, column A.*11 is already used in row 2"):
        parse(text.format(11))


def test_the_largest_deck():
    assert len(parse(COUNTED + "2000,car,red,mug,,5")) == 2000


@pytest.mark.parametrize("supplied", [[Jumble], [Jumble()], Jumble])
def test_actions_of_house_rules(supplied):
    deck = parse(TEXT.replace("mug", "Rummage").replace("cane", "bicicletta"), house_rules=supplied)
    assert (deck[3].action, deck[4].action) == ("rummage", "bicycle")


@pytest.mark.parametrize("name", ["deck.csv", "deck.XLSX", "deck.ods", "deck.txt", "deck"])
def test_a_written_deck_is_read_afresh(name, tmp_path):
    for deck in (Rules().deck, deck_with("bicycle"), CLEAN):
        write_deck(deck, tmp_path / name)
        assert read_deck(tmp_path / name) == deck


def test_csv_is_written_as_the_clean_file():
    assert format_deck(CLEAN, ".csv").decode() == TEXT


def test_a_format_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"deck\.xls: .*\.xlsx"):
        write_deck(CLEAN, tmp_path / "deck.xls")


def test_text_never_becomes_a_formula():
    row = ["=1+1", " +A1", "-2+3", "@SUM", "\t=1", "\x01=1", -3, "a=b"]
    assert format_csv([row]) == "'=1+1,' +A1,'-2+3,'@SUM,'\t=1,'=1,-3,a=b\n"


@pytest.mark.parametrize("row", ["#7,car,red,mug,,5", "# 7,car,red,mug,,5"])
def test_one_hashed_id_among_plain_ones_may_be_a_row_struck_out(row):
    with pytest.raises(InputError, match=r"marked by a # .*row 8"):
        parse(TEXT + row)
