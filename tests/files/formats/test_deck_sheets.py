"""Never a wrong deck: what a reading asks, what answers it, and what it says that it took."""

import re
from dataclasses import replace
from itertools import accumulate, groupby
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl.styles import Color, Font, PatternFill

from pensionati import (
    Deck,
    Game,
    InputError,
    Rules,
    read_deck,
    read_game,
    read_rules,
    write_deck,
    write_game,
)
from pensionati.files.formats.decks import read_deck_in
from pensionati.files.formats.rules import comments_of, format_rules, parse_rules
from pensionati.files.tables.account import SheetAccount
from pensionati.words import PensionatiWarning
from tests.files.formats.disguises import Disguise
from tests.files.samples import DATA, QUICK, parts_of, workbook, zipped

CLEAN = read_deck(DATA / "decks/clean.csv")
HEAD = "count,vehicle,colour,action,steps,money"
ROWS = [
    "2,car,red,walk,2,20",
    "1,taxi,blue,mug,,50",
    "1,bus,green,cane,,1000",
    "1,police,,light,,10",
    "1,car,purple,bus,,0",
]
TEXT = "\n".join([HEAD, *ROWS, ""])
EXTRA = "3,bus,yellow,taxi,,5"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def beside(*cells, text=TEXT):
    """The deck with more at the end of its first rows."""
    lines = text.splitlines()
    return "".join(
        f"{line},{more}\n" for line, more in zip(lines, [*cells, *[""] * 9], strict=False)
    )


def cells(text):
    return [[it or None for it in line.split(",")] for line in text.splitlines()]


def read(data, **answers):
    Path("deck").write_bytes(data.encode() if isinstance(data, str) else data)
    return read_deck("deck", **answers)


CASES = {
    "comma-in-a-header.csv": None,
    "count-under-an-odd-title.csv": (r"column A \(Repetition\)", {"columns": {"count": "A"}}),
    "ditto-marks.csv": ("row 3, column G .*quotation mark", None),
    "note-that-starts-with-a-hash.csv": ("marked by a #.*row 2", {"rows": {"marked": True}}),
    "old-version-below.csv": ("more than one table", {"table": 1}),
    "second-header-in-another-order.csv": None,
    "two-header-rows.csv": None,
}


@pytest.mark.parametrize("path", sorted(DATA.glob("decks/same-or-asked/*")), ids=lambda it: it.name)
def test_the_same_deck_or_a_question(path):
    question, answers = CASES[path.name] or (None, {})
    if question:
        with pytest.raises(InputError, match=question):
            read_deck(path)
    assert answers is None or read_deck(path, **answers) == CLEAN


UNDERSTOOD = {
    **{it: TEXT.replace("count", it) for it in ("item-count", "cardCount", "# of tiles", "Q.tà")},
    "copies as x2": TEXT.replace("2,car", "x2,car"),
    "a count in words": TEXT.replace("2,car", "due,car"),
    "a labelled total": TEXT + "6,Total,,,,1100\n",
    "a total under any label": TEXT + "\n6,,,Whole deck,,1100\n",
    "a total first": TEXT.replace("money\n", "money\n6,,,,,1100\n"),
    "an average too": TEXT + "6,,,,,1100\n1.2,Average,,,2,216\n",
    "a colour's subtotal": TEXT.replace("1,taxi", "2,Total red,,,,40\n1,taxi"),
    "a summary below": TEXT + "\ncolour,tiles\nred,2\nblue,1\nTotal,3\n",
    "a summary beside": beside(",Colour,Count", ",red,2", ",blue,1"),
    "a summary with sums": beside(",Vehicle,Count,Money", ",car,3,40", ",taxi,1,50"),
    "headings": TEXT.replace("2,car", "Walks\n2,car").replace("1,taxi", "\nSpecial tiles\n1,taxi"),
    "a column of totals": beside("Total money", 40, 50, 1000, 10, 0),
    "an old column before a vague one": beside(
        "Money (old)", 5, 5, text=TEXT.replace("money", "€")
    ),
    "ditto marks": TEXT.replace("2,car,red,walk,2,20", "1,car,red,walk,2,20\n〃,〃,idem,〃,〃,〃"),
    "art that is no file": beside("Art", "to do", "#1 sketch"),
    "a column of versions": beside("Version", 1, 1, 2, 3, 3),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", UNDERSTOOD)
def test_what_is_understood(name):
    assert read(UNDERSTOOD[name]) == read(workbook(cells(UNDERSTOOD[name]))) == CLEAN


def with_ids(*rows):
    firsts = accumulate((int(row[:1] or 0) for row in rows), initial=1)
    return "\n".join(
        [f"id,{HEAD}", *(it and f"{id},{it}" for id, it in zip(firsts, rows, strict=False))]
    )


OLD_ROWS = [row.replace("20", "25") for row in ROWS]
NO_COUNTS = "\n".join(line.partition(",")[2] for line in [HEAD, ROWS[0], *ROWS])
ASKED = {
    "hash": (TEXT.replace("count", "#"), 'headed "#"', {"columns": {"count": "#"}}),
    "no title": (TEXT.replace("count", ""), "column A say how many", {"columns": {"count": 1}}),
    "no titles": (
        "\n".join(ROWS),
        "names the columns",
        {"columns": dict(zip(HEAD.split(","), "ABCDEF", strict=True))},
    ),
    "ratings": (
        beside("Fun", 3, 3, 5, 2, 2, 1, text=NO_COUNTS),
        r"column F \(Fun\) say how many",
        {"columns": {"count": None}},
    ),
    "a summary's count": (
        beside("Kind,Count", "walks,2", "others,4", text=NO_COUNTS),
        "another table",
        {"columns": {"count": None}},
    ),
    "two counts": (beside("Qty 6 players", 3, 2), "Which is meant", {"columns": {"count": "A"}}),
    "new money": (beside("Money v2", 30), "Which is meant", {"columns": {"money": "money"}}),
    "a new value": (beside("New value", 30), "Which is meant", {"columns": {"money": "money"}}),
    "a reason": (
        beside("Note", *[""] * 5, "tolta dopo il terzo test", text=TEXT + EXTRA),
        "row 7",
        {"rows": {"marked": False}},
    ),
    "a copy with no gap": (TEXT + "\n".join(ROWS).replace("20", "25"), "rows 7–11", {"table": 1}),
    "most of a copy above": (
        "\n".join([HEAD, *ROWS[:4], *ROWS]),
        "rows 2–5 and .* rows 6–10",
        {"table": 2},
    ),
    "below the total": (f"{TEXT}6,Total,,,,\n{EXTRA}", r"\(2\) row 8", {"table": 1}),
    "ids that carry on": (with_ids(*ROWS, *OLD_ROWS), "rows 2–6 and .* rows 7–11", {"table": 1}),
    "further ids after a gap": (
        with_ids(*ROWS, "", EXTRA, *OLD_ROWS[1:]),
        "rows 2–6 and .* rows 8–12",
        {"table": 1},
    ),
    "thousands": (TEXT.replace("money", "money (k)"), "stand for more", {"columns": {"money": 6}}),
    "per colour": (
        TEXT.replace("count", "count (per colour)"),
        "for more",
        {"columns": {"count": 1}},
    ),
    "status": (
        beside("Status", *["ok"] * 5, "cut", text=TEXT + EXTRA),
        "row 7",
        {"rows": {"marked": False}},
    ),
    "expansion": (
        beside("Set", *["base"] * 5, "expansion", text=TEXT + EXTRA),
        "row 7",
        {"rows": {7: False}},
    ),
    "ticks": (beside("Use", *"xxxxx", text=TEXT + EXTRA), "row 7", {"rows": {"marked": False}}),
    "versions": (
        beside("Version", 1, *"22222", text=TEXT.replace("money\n", "money\n3,car,red,walk,2,5\n")),
        "row 2",
        {"rows": {"marked": False}},
    ),
    "above": (f"{EXTRA}\n{TEXT}", "above the row of titles", {"rows": {"above": False}}),
    "ideas": (f"{TEXT}\nIdeas\n{EXTRA}", 'row 9, under "Ideas"', {"table": 1}),
    "a copy below": (TEXT + "\n" + "\n".join(ROWS).replace("20", "25"), "rows 8–12", {"table": 1}),
    "side by side": (beside(f",{HEAD}", f",{EXTRA}"), "from column H", {"table": 1}),
    "a heading that is no table": (
        TEXT.replace("1,police", "\nNew tiles\n1,police"),
        "more than one table",
        {"table": "all"},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ASKED)
def test_what_could_be_another_deck_is_asked(name):
    text, question, answers = ASKED[name]
    with pytest.raises(InputError, match=rf"{question}.* giving read_deck an argument") as error:
        read(text)
    assert "read_deck un argomento" in error.value.sentence("it")
    assert read(text, **answers) == CLEAN


def test_cells_that_are_left_empty_for_the_same_again():
    text = "count,vehicle,colour,action,money\n1,car,red,mug,5\n1,,,cane,10\n\n1,,blue,,5\n9,,,,50"
    with pytest.raises(InputError, match=r"row 3, column B .*fill_down=True"):
        read(text)
    tiles = [(it.colour, it.action) for it in read(text, fill_down=True)]
    assert tiles == [("red", "mug"), ("red", "cane"), *[("blue", "cane")] * 10]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (beside("notes").replace("1000,", "1,500"), 'row 4, column F .*pushed "500"'),
        (beside("notes").replace("1000", "1,500"), 'row 4, column F .*pushed "500"'),
        (
            "\n".join(map(",".join, zip(*(it.split(",") for it in [HEAD, *ROWS]), strict=True))),
            "Transpose",
        ),
        ("vehicle,action,money,Red,Blue\ncar,mug,5,2,2", "Give each colour its own rows"),
    ],
    ids=["short row", "long row", "on its side", "colours across"],
)
def test_slips_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_sheets_are_chosen_or_taken_together():
    data = workbook(cells("\n".join([HEAD, *ROWS[:2]])), cells("\n".join([HEAD, *ROWS[2:]])))
    assert read(data, sheet="all") == CLEAN
    assert (len(read(data, sheet="draft 1")), read(data, sheet=2)[1].money) == (3, 1000)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"columns": {"cont": "A"}}, "cannot have the key"),
        ({"columns": {"count": "Copies"}}, 'no column "Copies"'),
        ({"columns": {"count": "F", "money": "F"}}, "two things"),
        ({"columns": {"money": None}}, "no column for money"),
        ({"columns": "A"}, "must be a dict"),
        ({"rows": {"grey": False}}, "hidden, struck"),
        ({"table": 2}, "no table 2"),
        ({"sheet": "Tiles"}, "no sheets"),
        ({"fill_down": "yes"}, "True or False"),
    ],
)
def test_answers_that_will_not_do(answers, message):
    with pytest.raises(InputError, match=message):
        read(TEXT, **answers)


def test_a_total_that_disagrees_is_a_warning():
    with pytest.warns(PensionatiWarning, match="row 7 is 12, but the deck has 6 tiles"):
        assert read(TEXT + "12,Total,,,,\n") == CLEAN


@pytest.mark.parametrize(
    ("text", "doubt", "answer"),
    [
        (TEXT + ROWS[0], "like some above: row 7", {"repeated": False}),
        ("\n".join([NO_COUNTS, *NO_COUNTS.split()[1:]]), "above: rows 8–13", {"repeated": False}),
        (f"Print twice\n{TEXT}", 'Row 1 says "Print twice"', {1: False}),
    ],
)
def test_slighter_doubts_are_warnings_until_they_are_answered(text, doubt, answer):
    with pytest.warns(PensionatiWarning, match=doubt):
        assert re.search(doubt, read(text).reading)
    assert read(text, rows=answer) == CLEAN


DECK = Rules().deck
OLDER = [replace(it, id=it.id + 72, money=it.money + 5) for it in DECK.tiles[3:]]


def listed(*groups, between=""):
    """A row to a tile, with a line between the groups."""
    parts = ("\n".join(",".join(map(str, it.as_tuple())) for it in group) for group in groups)
    return f"{IDS}\n" + f"\n{between}\n".join(parts).replace("None", "")


def grouped(tiles, by):
    def key(tile):
        return str(getattr(tile, by))

    return [list(group) for _, group in groupby(sorted(tiles, key=key), key)]


IDS = "id,vehicle,colour,action,steps,money"


@pytest.mark.parametrize("between", ["", "March", f"\n{IDS}"])
def test_an_old_table_whose_ids_carry_on_is_asked_about(between):
    for new, old in (([[*DECK]], [OLDER]), (grouped(DECK, "colour"), grouped(OLDER, "colour"))):
        text = f"{listed(*new)}\n{between}\n{listed(*old).removeprefix(IDS).strip()}"
        with pytest.raises(InputError, match="more than one table"):
            read(text)
        assert read(text, table=1) == DECK


def test_with_no_gap_and_no_counts_it_is_a_warning_and_a_doubled_deck_is_only_told():
    with pytest.warns(PensionatiWarning, match="like some above: rows 74–142"):
        read(text := listed([*DECK, *OLDER]))
    assert read(text, rows={"repeated": False}) == DECK
    doubled = read(listed([*DECK, *(replace(it, id=it.id + 72) for it in DECK)]))
    assert "like some above: rows 74–145.\n" in doubled.reading
    assert "Check" not in doubled.reading


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("by", ["colour", "vehicle", "action", "money"])
def test_a_blank_line_between_groups_raises_no_doubt(by):
    deck = read(listed(*grouped(DECK, by)))
    assert (deck, "Taken as" in deck.reading) == (DECK, False)


def test_a_rules_file_takes_all_of_its_deck():
    text = f"deck = '''\n{listed([*DECK], OLDER)}\n'''"
    assert len(parse_rules(text.encode(), "rules.toml").deck) == 72 + len(OLDER)


def test_a_reading_quotes_the_headings_between_the_tiles():
    assert 'all taken: "Special tiles".' in read(UNDERSTOOD["headings"]).reading


def shaded(rows, **styles):
    """A workbook in which some rows' numbers have a fill or a font."""

    def change(book):
        for name, by_row in styles.items():
            for number, style in by_row.items():
                for cell in book.active[number]:
                    setattr(cell, name, style)

    return workbook(cells(rows), change=change)


def fills(colours):
    return {row: PatternFill("solid", fgColor=colour) for row, colour in colours.items()}


STRIPES = dict.fromkeys([2, 4, 6], "F2F2F2")


@pytest.mark.parametrize(
    "styles",
    [
        {"font": {7: Font(color="999999")}},
        {"font": {7: Font(color=Color(theme=0, tint=-0.35))}},
        {"font": {7: Font(color=Color(indexed=23))}, "fill": fills(STRIPES)},
        {"fill": fills(STRIPES | {7: "BFBFBF"})},
    ],
    ids=["ink", "a theme's tint", "a listed colour", "among stripes"],
)
def test_greyed_out_rows_are_asked_about(styles):
    data = shaded(TEXT + EXTRA, **styles)
    with pytest.raises(InputError, match=r"greyed out \(row 7\).*'greyed': False"):
        read(data)
    deck = read(data, rows={"greyed": False})
    assert deck == CLEAN
    assert "Left out: row 7 (greyed out)." in deck.reading
    assert "though greyed out: row 7" in read(data, rows={"greyed": True}).reading


def test_grey_in_an_ods_file():
    write_deck(CLEAN, "deck.ods")
    parts = parts_of(Path("deck.ods").read_bytes())
    above, tag, last = parts["content.xml"].rpartition(b"<table:table-row>")
    above = above.replace(b'fo:font-weight="bold"', b'fo:color="#B2B2B2"')
    data = zipped(parts | {"content.xml": above + tag + last.replace(b'"left"', b'"head"')})
    with pytest.raises(InputError, match=r"greyed out \(row 7\)"):
        read(data)


@pytest.mark.parametrize(
    "styles",
    [
        {"fill": fills(STRIPES)},
        {"fill": fills({2: "FF0000", 3: "0000FF", 4: "00FF00", 5: "CCCCCC", 6: "8000FF"})},
        {"font": dict.fromkeys(range(2, 7), Font(color="666666"))},
    ],
    ids=["stripes", "a colour for each colour", "all grey"],
)
def test_colours_that_set_no_row_apart(styles):
    assert "Taken as" not in read(shaded(TEXT, **styles)).reading


def test_a_row_in_another_colour_comes_with_a_warning():
    data = shaded(TEXT + EXTRA, fill=fills({7: "FF0000"}))
    with pytest.warns(PensionatiWarning, match="coloured unlike the rest: row 7"):
        assert len(read(data)) == 9
    assert read(data, rows={"coloured": False}) == CLEAN


def test_colours_that_are_only_painted_are_asked_about():
    rows = [HEAD, *[re.sub("red|blue|green|purple", "", row) for row in ROWS] * 2]
    data = shaded(
        "\n".join(rows), fill=fills({n: "FF0000" if n < 7 else "0000FF" for n in range(2, 12)})
    )
    with pytest.raises(InputError, match=r"row 2, column C .*painted but empty"):
        read(data)


def test_pasted_cells():
    deck = read_deck(TEXT.replace(",", "\t"), lang="it")
    assert deck == CLEAN
    assert deck.reading.startswith("Celle incollate: 6 tessere, per 1.100")


@pytest.mark.parametrize("path", sorted(DATA.glob("libreoffice/deck-*")), ids=lambda it: it.name)
def test_decks_that_libreoffice_saved(path):
    deck = read_deck(path)
    taken, count, own, left_out, *_ = deck.reading.splitlines()
    assert deck == CLEAN
    assert "6 tiles, with €1,100 in all, from rows 4–8" in taken
    assert re.fullmatch(r"Count: column A \((item-count|Quantità)\)\.", count)
    assert re.search(r"column G .* and column H \(Note", own)
    assert left_out == (
        "Left out: row 1 (titles or remarks), row 9 (totals), columns J–K (another table)."
    )
    assert [cell for _, cell in deck[4].notes] in ([1000, "-rare"], [1000, "-rara"])


@pytest.mark.parametrize("path", sorted(DATA.glob("libreoffice/draft-*")), ids=lambda it: it.name)
def test_hidden_and_struck_out_rows(path):
    with pytest.raises(InputError, match=r"hidden \(row 7\)"):
        read_deck(path)
    with pytest.raises(InputError, match=r"struck out \(row 8\)"):
        read_deck(path, rows={"hidden": True})
    deck = read_deck(path, rows={"hidden": False, "struck": False})
    assert deck == CLEAN
    assert deck.reading.splitlines()[-3:] == [
        "Left out: row 7 (hidden), row 8 (struck out).",
        "Hidden, but read like the rest: column H.",
        'Sheets not read: "Sheet" and "v1" (hidden).',
    ]


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("name", ["deck.csv", "deck.xlsx", "deck.ods"])
def test_a_designers_own_columns_are_written_again(name, lang):
    odd = ["=1+1", "-greedy", 'two  "spaces"', "città;\nà, b", 2.5, None]
    notes = [{"Notes": it, "Fun": 3, "Value": 7, "Back": "mug"} for it in odd]
    deck = Deck(replace(tile, notes=it) for tile, it in zip(CLEAN, notes, strict=True))
    write_deck(deck, name, lang=lang)
    assert read_deck(name) == CLEAN
    assert read_deck(name).notes == deck.notes


def test_an_italian_csv_has_semicolons_and_decimal_commas():
    write_deck(Deck([replace(CLEAN[3], notes={"peso": 0.5})]), "mazzo.csv", lang="it")
    assert Path("mazzo.csv").read_text("utf-8-sig").splitlines() == [
        "id;mezzo;colore;azione;passi;denaro;quantità;peso",
        "3;taxi;blu;scippo;;50;1;0,5",
    ]


def test_own_columns_change_no_game_and_follow_it_into_its_file():
    plain = Rules()
    noted = Rules(deck=Deck(replace(tile, notes={"art": tile.id % 3}) for tile in plain.deck))
    assert (noted, noted.fingerprint) == (plain, plain.fingerprint)
    game = Game(noted, seed=1)
    assert game.entry.position.as_dict() == Game(plain, seed=1).entry.position.as_dict()
    write_game(game, "game.json")
    assert read_game("game.json").rules.deck.notes == noted.deck.notes


CELLS = st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(min_size=1)


@settings(QUICK, max_examples=12)
@given(st.lists(st.dictionaries(st.text(), CELLS, max_size=3), min_size=6, max_size=6))
@example([{"Status": it, "count": 3} for it in ("cut", "'''\n# x", '"', "1.000", 1.0, None)])
def test_own_columns_follow_a_deck_into_a_rules_file(notes):
    rules = Rules(deck=Deck(replace(tile, notes=it) for tile, it in zip(CLEAN, notes, strict=True)))
    again = parse_rules(format_rules(rules).encode(), "rules.toml")
    assert again.deck.notes == rules.deck.notes
    assert again.fingerprint == Rules(deck=CLEAN).fingerprint
    assert not comments_of(again).comments


def test_a_rules_file_has_notes_of_its_own_and_those_typed_into_its_deck():
    sample = read_rules(DATA / "formats/rules-3.toml")
    assert sample == Rules(hand_size=4)
    assert sample.deck[2].notes == (("Notes", "Più lenta"), ("Fun", 2.5))
    assert "format_version = 3" in format_rules(sample)
    text = f"deck = '''\n{beside('Notes', 'typed')}'''\n"
    text += 'tile_notes = [{ tiles = [1, 3], cells = { Notes = "saved", Fun = 3 } }]'
    deck = parse_rules(text.encode(), "rules.toml").deck
    assert [dict(deck[id].notes) for id in (1, 3)] == [
        {"Notes": "typed", "Fun": 3},
        {"Notes": "saved", "Fun": 3},
    ]
    with pytest.raises(InputError, match=r"line 9.*tile_notes\.cells"):
        parse_rules(text.replace("Fun = 3", "Fun = [3]").encode(), "rules.toml")


def test_notes_that_are_typed_into_a_rules_file_add_up():
    text = """tile_notes = [
        { tiles = [1, 2], cells = { Notes = "slow", Fun = 3 } },
        { tiles = [1], cells = { Fun = 4, Tried = 2026-05-03 } },
    ]"""
    deck = parse_rules(text.encode(), "rules.toml").deck
    assert dict(deck[1].notes) == {"Notes": "slow", "Fun": 4, "Tried": "2026-05-03"}
    assert dict(deck[2].notes) == {"Notes": "slow", "Fun": 3}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::pensionati.words.PensionatiWarning")
@settings(QUICK, max_examples=150)
@given(st.integers(0))
def test_a_disguised_deck_is_itself_or_an_error_that_names_the_cause(seed):
    disguise, answers = Disguise(seed), {}
    for _ in range(6):
        account = SheetAccount(answers)
        try:
            assert read_deck_in(None, disguise.text.encode(), "deck", (), account) == disguise.deck
            return
        except InputError as error:
            message = str(error)
        assert re.search(r"\brows? [0-9]", message)
        if not account.asked or not (answer := disguise.answer(account)):
            return
        assert account.asked in account.menus
        answers[account.asked] = answer[0]
        if account.asked == ("columns", "count"):  # Without ids, tables are told apart anew.
            answers.pop(("table", None), None)
    pytest.fail("The questions never end.")
