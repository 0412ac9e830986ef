"""Score sheets as people fill them in. Bots played every game here."""

import datetime
import io
import json
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import InputError, read_playtests, write_score_sheet
from pensionati.files.tables.sheets import Unreadable
from pensionati.journal.people.cells import read_cell
from pensionati.journal.people.fields import FIELDS
from pensionati.journal.people.playtest import PeopleGame
from pensionati.journal.people.workbook import COLUMNS
from pensionati.words import LANGUAGES, PensionatiWarning, Text
from tests.journal.people.stand_ins import as_csv, read, sheet_rows, study, without

DATA = Path(__file__).parents[2] / "data"
SHEETS = DATA / "score_sheets"
CLEAN = (SHEETS / "clean.csv").read_text("utf-8")


def doubts(found):
    return " ".join(map(str, found.doubts))


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_workbook_gives_back_what_was_written_in_it(lang, tmp_path):
    played, file = study(), tmp_path / "scores.xlsx"
    write_score_sheet(file, version="=toll", players=4, games=5, lang=lang)
    assert len(read_playtests(file)) == 0
    book = openpyxl.load_workbook(file)
    for row in without(sheet_rows(played), "version"):
        for column, field in enumerate(COLUMNS, 1):
            book.active.cell(1 + 4 * (row["game"] - 1) + row["seat"], column, row.get(field.name))
    book.save(file)

    found = read_playtests(file)
    assert found.versions == ["=toll"]
    assert list(found.games.rounds) == list(played.games.rounds)
    assert list(found.games.players) == [3, 3, 3]
    for name in ("colour", "money", "won", "arrived"):
        assert list(found.seats[name]) == list(played.seats[name])
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value is not None]
    assert len(found.cells) == len(cells)
    assert set(found.cells.fate) == {"taken", "heading", "unused"}


@pytest.mark.parametrize("name", ["filled_in", "typed_in_italian"])
@pytest.mark.parametrize("ending", ["xlsx", "csv"])
def test_what_libreoffice_saved_is_the_same_games(name, ending):
    found = read((SHEETS / f"{name}.{ending}").read_bytes())
    assert [game.key for game in found] == [game.key for game in read(CLEAN)]
    assert bool(found.doubts) == (name == "typed_in_italian")


def test_a_blank_is_unknown_and_a_nought_is_none():
    found = read("Game,Seat,Colour,Money,Mugged\n1,1,red,0,\n1,2,blue,,0\n")
    assert [(seat.money, seat.mugged) for seat in found[0].seats] == [(0, None), (None, 0)]
    assert found.seats.money.isna().tolist() == [False, True]
    assert (found[0].rounds, found[0].minutes, found[0].finished) == (None, None, None)


MARCH = datetime.date(2026, 3, 14)
READ_AS = {
    "minutes": {
        45: ["45", "45 min", "45'", "45 minuti", "about 45", "~45", "45?", "0:45", "45:00"],
        70: ["1h10", "1 h 10 min", "1:10", "1 ora e 10", "21:00-22:10", "23.30 - 0.40"],
        90: ["1,5 ore", "1.5 hours"],
        None: ["?", "n/a", "boh", "-"],
    },
    "money": {1200: ["€1,200", "1.200 €", "1200,00", "1000+200"], 0: ["0", "niente"], -30: ["−30"]},
    "mugged": {2: ["2", "||", "II", "twice", "due", "2 volte"], 0: ["none", "mai"], None: ["–"]},
    "seat": {1: ["1st", "1°", "1º", "primo", "Seat 1"]},
    "rounds": {9: ["9 giri", "round 9", "9.0", "circa 9"]},
    "won": {True: ["x", "X", "✓", "✔️", "Sì", "TRUE", "1", "vince"], False: ["no", "-", "0"]},
    "finished": {False: ["interrotta", "No"]},
    "fun": {4: ["4", "4/5", "4 su 5", "★★★★☆", "four"], 3.5: ["3,5"]},
    "colour": {"red": ["Rosso", "rossa", " RED "]},
    "date": {MARCH: ["2026-03-14", "14/3/26", "3/14/2026", "mar 14 marzo 2026", "14-Mar-26"]},
}


@pytest.mark.parametrize("name", READ_AS)
def test_cells_as_people_type_them(name):
    for value, typings in READ_AS[name].items():
        found = {typed: read_cell(FIELDS[name], typed).value for typed in typings}
        assert found == dict.fromkeys(typings, value)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("minutes", it) for it in ("1.10", "1,30 ore", "21:30", "40-45", "0", "ages")),
        *(("fun", it) for it in ("6", "8/10", "0", "good")),
        *(("money", it) for it in ("12.5", "lots", "#N/A")),
        *(("date", it) for it in ("14/3", "31/2/2026")),
        *(("rounds", it) for it in ("0", "9.5")),
        ("colour", "pink"),
        ("finished", "maybe"),
    ],
)
def test_what_could_be_misread_is_refused(name, typed):
    with pytest.raises(InputError, match="Write") as refused:
        read_cell(FIELDS[name], typed)
    assert typed in refused.value.sentence("it")


def test_what_a_spreadsheet_made_a_time_of():
    def made(name, value):
        return read_cell(FIELDS[name], Unreadable(Text("sheet.date"), value)).value

    assert made("minutes", datetime.time(1, 10)) == 70
    assert made("minutes", datetime.timedelta(hours=45)) == 45
    assert made("fun", datetime.datetime(2026, 4, 5)) == made("fun", datetime.date(2026, 5, 4)) == 4
    with pytest.raises(InputError, match="a date or a time"):
        made("money", MARCH)


def test_a_date_that_reads_two_ways_goes_by_the_others_or_is_told():
    def first(*dates, titles="Date,Rounds"):
        found = read(titles + "".join(f"\n{date},5" for date in dates))
        return found[0].date.month, doubts(found)

    assert first("3/4/2026", "3/14/2026") == (3, "")
    assert first("3/4/2026", titles="Data,Giri") == (4, "")
    assert first("3/4/2026") == (4, 'Date: took A2 "3/4/2026" as 3 April 2026.')


def test_games_are_told_apart_however_their_rows_are_laid_out():
    rows = sheet_rows(study())
    expected = list(read(as_csv(rows)))
    numbered_once = [row if row["seat"] == 1 else row | {"game": ""} for row in rows]
    dittoed = [row if row["seat"] == 1 else row | {"game": '"', "version": "idem"} for row in rows]
    layouts = [
        numbered_once,
        dittoed,
        without(rows, "game"),
        sorted(rows, key=lambda row: row["seat"]),
        [part for row in numbered_once for part in (row, {})],
    ]
    for layout in layouts:
        assert list(read(as_csv(layout))) == expected
    assert list(read(as_csv(rows[:3]) + as_csv(rows[3:]))) == expected
    assert list(read(as_csv(rows, "it", ";").encode("cp1252"))) == expected
    # A block that was copied, and whose number was not changed.
    assert [game.seats for game in read(as_csv([row | {"game": 1} for row in rows]))] == [
        game.seats for game in expected
    ]


def test_a_winner_may_be_named_in_place_of_a_mark():
    by_row = read("Partita;Giocatori;Giri;Arrivato;Vincitore\n1;4;9;blu;rosso\n2;3;7;blu;blu\n")
    named = [[[s.colour for s in game.marked(it)] for it in ("arrived", "won")] for game in by_row]
    assert named == [[["blue"], ["red"]], [["blue"], ["blue"]]]
    assert [game.players for game in by_row] == [4, 3]
    by_name = read("Game,Name,Money,Winner\n1,racer,50,Camper\n1,camper,90,\n")
    assert [seat.won for seat in by_name[0].seats] == [None, True]


def test_the_rows_of_the_arriver_and_the_winner_do_not_say_how_many_played():
    assert read("Game,Seat,Arrived,Won\n1,1,x,\n1,2,,x\n1,3,,\n")[0].players is None
    assert read("Game,Seat,Money\n1,1,50\n1,3,90\n")[0].players is None


def test_whatever_is_left_out_is_named(tmp_path):
    titles = ["Game", "Colour", "Money", "Minuts", "Snacks"]
    table = [["An evening"], titles, [1, "red", 50, 30, "nuts"], [1, "blue", 90, None, None, "hm"]]
    table += [["Total", None, 140], ["We stopped here as it was late"]]
    (file := tmp_path / "s.xlsx").write_bytes(workbook(new=table, old=table[1:3], again=table[1:4]))
    with pytest.warns(PensionatiWarning) as warned:
        found = read_playtests(file)
    assert len(found) == 1
    assert len(warned) == len(found.doubts)
    left_out = found.cells.query("fate == 'left_out' and sheet == 'new'")
    assert list(left_out.cell) == ["A1", "D3", "E3", "F4", "A5", "C5", "A6"]
    for words in ('mean "Minutes"', "no title", "a total", "is hidden", "twice", 'old!A1 "Game"'):
        assert words in doubts(found)


def test_a_game_added_below_takes_the_sheets_only_version_and_says_so():
    found = read("Game,Version,Rounds\n1,toll,5\n2,,6\n")
    assert [game.version for game in found] == ["toll", "toll"]
    assert "game 2" in doubts(found)
    found = read("Game,Version,Rounds\n1,toll,5\n2,bank,6\n3,,7\n4,Toll,8")
    assert (found[2].version, found.versions, len(found["TOLL"])) == (None, ["toll", "bank"], 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Game,Seat,Rounds\n1,1,9\n1,2,10", r"row 3, column C \(Rounds\).*row 2"),
        ("Game,Seat,Colour,Money\n1,1,red,5\n1,2,rosso,5", "row 3.*red too"),
        ("Game,Players,Seat,Money\n1,2,1,5\n1,,2,5\n1,,3,5", "row 4.*2 players"),
        ("Game,Name,Money\n" + "".join(f"1,bot {n},5\n" for n in range(7)), "row 8.*at most"),
        ("Game,Colour,Won\n1,red,green\n1,blue,", 'row 2.*"green"'),
        ("Game,Money,Score\n1,2,3", "Columns B and C"),
        ("Game,Money\n1,1,200", "row 2, column C.*comma"),
        ("Game,Rounds,Fun\n1,many,9", "column B.*column C"),
        ("vehicle,colour,action,steps\ncar,red,walk,2", "titles"),
    ],
)
def test_a_sheet_that_contradicts_itself_is_refused_at_the_cell(text, words):
    with pytest.raises(InputError, match=f"scores.csv: .*{words}") as refused:
        read(text)
    assert refused.value.sentence("it")


def test_a_sheet_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("pensionati.journal.people.reading.MAX_CELLS", 50)
    with pytest.raises(InputError, match="limit is 50"):
        read(CLEAN)


def test_peoples_words_stay_text():
    found = read("Game,Rounds,Notes\n<b>,5,<script>{x}</script>\n")
    assert "<script>" not in found._repr_html_()
    assert "&lt;script&gt;{x}" in found._repr_html_()


def test_a_mended_game_corrects_the_old_one_and_another_game_does_not():
    rows = sheet_rows(study())
    old = read(as_csv(without(rows[:3], "minutes")))[0]
    mended = read(as_csv([rows[0] | {"money": 1234}, *rows[1:3]]))[0]
    other = read(as_csv([row | {"game": 1} for row in rows[3:6]]))[0]
    assert [new.corrects(old) for new in (mended, other, old)] == [True, False, False]
    few = [read(f"Game,Rounds,Fun,Notes\n1,{cells}")[0] for cells in ("9,4,", "9,4,late", "8,4,")]
    assert [new.corrects(few[0]) for new in few[1:]] == [True, False]


def test_a_stored_game_opens_for_good():
    sheet, screen = json.loads((DATA / "formats/people-1.json").read_text("utf-8"))
    assert PeopleGame.from_dict(sheet) == read(CLEAN)[0]
    assert PeopleGame.from_dict(screen).to_dict() == screen
    with pytest.raises(InputError, match="version 2"):
        PeopleGame.from_dict(sheet | {"format_version": 2})
    for damage in ({"rounds": "9"}, {"date": "soon"}, {"seats": [{"fun": 9}]}, {"on_screen": {}}):
        with pytest.raises(InputError):
            PeopleGame.from_dict(sheet | damage)


TYPINGS = [it for name in READ_AS.values() for typings in name.values() for it in typings]


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 8),
            st.sampled_from(list(FIELDS)),
            st.sampled_from(["", '"', *TYPINGS]) | st.text(max_size=6),
        ),
        max_size=4,
    )
)
def test_any_slip_gives_a_clear_error_or_games_that_can_be_stored(slips):
    rows = sheet_rows(study())
    for row, name, typed in slips:
        rows[row][name] = typed
    try:
        found = read(as_csv(rows).encode(errors="replace"))
    except InputError as error:
        error.sentence("it")
        return
    assert all(PeopleGame.from_dict(game.to_dict()) == game for game in found)
    assert all(text.render("it") for text in (*found.taken, *found.doubts))


def test_a_winner_who_is_not_the_richest_is_doubted():
    sheet = "Game,Seat,Money,Won\n4,1,260,{}\n4,2,370,{}"
    assert "Game 4: The winner’s mark is on seat 1" in doubts(read(sheet.format("x", "")))
    assert not read(sheet.format("", "x")).doubts


@pytest.mark.parametrize("slip", ["5,300", "5,3", "50,30", ",300"])
def test_a_pace_unlike_the_others_is_doubted(slip):
    sheet = "Game,Players,Rounds,Minutes\n1,3,3,25\n2,3,4,30\n3,3,4,20\n4,3,"
    (doubt,) = read(sheet + slip).doubts
    assert str(doubt).startswith("Game 4: At")
    assert not read(sheet + "5,50").doubts
