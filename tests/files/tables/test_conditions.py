"""Rows that a conditional format strikes out or colours, and those that it only decorates."""

import datetime
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.formatting.rule import ColorScaleRule, FormulaRule, Rule
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle

from pensionati import InputError, read_deck
from pensionati.files.tables import conditions, formulas
from pensionati.files.tables.formulas import Formula, SheetValues
from pensionati.files.tables.saved_formats import ods_formats
from pensionati.files.tables.sheets import CellLook, Unreadable
from pensionati.words import PensionatiWarning, Text
from tests.files.samples import DATA, QUICK, parts_of, workbook, zipped

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CLEAN = read_deck(DATA / "decks/clean.csv")
SAVED = sorted(DATA.glob("libreoffice/conditional-*"))
ROWS = [
    ["count", "vehicle", "colour", "action", "steps", "money", "Notes"],
    [2, "car", "red", "walk", 2, 20],
    [1, "taxi", "blue", "mug", None, 50],
    [1, "bus", "green", "cane", None, 1000],
    [1, "police", None, "light", None, 10],
    [1, "car", "purple", "bus", None, 0, "zz"],
]
STRIKE = Font(strike=True)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def formatted(*rules, area="A2:G50"):
    def add(book):
        for rule in rules:
            book.active.conditional_formatting.add(area, rule)

    return workbook(ROWS, change=add)


def read(data, **answers):
    Path("deck").write_bytes(data)
    return read_deck("deck", **answers)


def filling(formula, colour):
    return FormulaRule([formula], fill=PatternFill(bgColor=colour))


@pytest.mark.slow
@pytest.mark.parametrize("path", SAVED, ids=lambda it: it.name)
def test_formats_that_libreoffice_saved(path):
    for sheet in ("tick", "value", "text"):
        with pytest.raises(InputError, match=r"struck out \(row 7\)"):
            read_deck(path, sheet=sheet)
    assert read_deck(path, sheet="grey", rows={"greyed": False}) == CLEAN
    with pytest.warns(PensionatiWarning, match="coloured unlike the rest: row 7"):
        read_deck(path, sheet="red")
    with pytest.raises(InputError, match=r"may strike out .* rows 2–7.*'conditional': True"):
        read_deck(path, sheet="elsewhere")
    assert read_deck(path, sheet="elsewhere", rows={7: False, "conditional": True}) == CLEAN
    assert "Taken as" not in read_deck(path, sheet="bands").reading
    # In its own format only the first true condition counts. Its xlsx lets them all count.
    struck = "row 7" if path.suffix == ".ods" else "rows 2–7"
    with pytest.raises(InputError, match=rf"struck out \({struck}\)"):
        read_deck(path, sheet="first")


def test_an_ods_file_that_has_them_only_in_its_styles():
    parts = parts_of(SAVED[0].read_bytes())
    listed = rb"<calcext:conditional-formats>.*?</calcext:conditional-formats>"
    parts["content.xml"], removed = re.subn(listed, b"", parts["content.xml"])
    assert removed
    for sheet in ("tick", "value"):
        assert read(zipped(parts), sheet=sheet, rows={"struck": False}) == CLEAN


def test_excel_keeps_a_format_that_looks_at_another_sheet_in_an_extension():
    parts, sheet = parts_of(formatted()), "xl/worksheets/sheet1.xml"
    extension = """<extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}" xmlns:x="x14">
        <x:conditionalFormattings><x:conditionalFormatting xmlns:xm="xm">
        <x:cfRule type="expression" priority="1"><xm:f>$C3=Settings!$A$1</xm:f>
        <x:dxf><font><strike/></font></x:dxf></x:cfRule><xm:sqref>A3:F4</xm:sqref>
        </x:conditionalFormatting></x:conditionalFormattings></ext></extLst></worksheet>"""
    parts[sheet] = parts[sheet].replace(b"</worksheet>", extension.encode())
    with pytest.raises(InputError, match="some tiles in rows 3–4"):
        read(zipped(parts))
    assert "Nothing in the sheet" not in read(zipped(parts), rows={"conditional": True}).reading


def test_a_format_that_stops_the_rest_spares_its_rows():
    rest = FormulaRule(["$A2>0"], font=STRIKE)
    with pytest.raises(InputError, match=r"struck out \(row 6\)"):
        read(formatted(FormulaRule(['$G2=""'], stopIfTrue=True), rest))
    with pytest.raises(InputError, match="may strike out"):
        read(formatted(FormulaRule(["TODAY()>1"], stopIfTrue=True), rest))


def test_colours_that_cannot_be_worked_out_are_a_warning():
    data = formatted(filling("$G2>TODAY()", "FF0000"))
    with pytest.warns(PensionatiWarning, match="perhaps coloured by a conditional format"):
        assert read(data) == CLEAN
    assert read(data, rows={"tinted": True}) == CLEAN


def test_too_many_formats_are_asked_about(monkeypatch):
    monkeypatch.setattr(conditions, "_MOST_CELLS", 40)
    with pytest.raises(InputError, match="may strike out"):
        read(
            formatted(
                *[filling("1=2", "FF0000") for _ in range(3)], FormulaRule(["1=2"], font=STRIKE)
            )
        )


def test_stripes_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(conditions, "_MOST_FORMATS", 1)
    stripes = [filling("ISODD(ROW())", "999999") for _ in range(2)]
    with pytest.raises(InputError, match="may strike out"):
        read(formatted(*stripes))


def test_an_odd_format_does_not_stop_the_cells_from_being_read():
    parts = parts_of(formatted(FormulaRule(['$G5="zz"'], font=STRIKE), area="A5:G6"))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'"expression"', b'"novel"').replace(b"A5:G6", b"a5:g6")
    with pytest.raises(InputError, match=r"struck out \(row 6\)"):
        read(zipped(parts))


def test_an_answer_that_leaves_out_every_row_is_asked_again():
    with pytest.raises(InputError, match=r"would leave no tiles.*'conditional': True"):
        read(formatted(FormulaRule(["TODAY()>1"], font=STRIKE)), rows={"conditional": False})


RED = DifferentialStyle(fill=PatternFill(bgColor="FF0000"))
PAINTS = {"red": "FF0000", "blue": "0000FF", "green": "00FF00", "purple": "8000FF", "": "CCCCCC"}
ORDINARY = {
    "bands": [filling("ISODD(ROW())", "EEEEEE")],
    "bands that follow a filter": [filling("MOD(SUBTOTAL(3,$A$2:$A2),2)", "EEEEEE")],
    "a colour for each colour": [filling(f'$C2="{name}"', it) for name, it in PAINTS.items()],
    "one cell of a row": [filling("A2=1000", "999999")],
    "a rule that no row meets": [FormulaRule(['$G2="cut"'], font=STRIKE)],
    "bold": [FormulaRule(["TODAY()>1"], font=Font(bold=True))],
    "a scale": [ColorScaleRule("min", None, "EEEEEE", end_type="max", end_color="FF0000")],
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_formats_raise_no_doubt(name):
    deck = read(formatted(*ORDINARY[name]))
    assert (deck, "Taken as" in deck.reading) == (CLEAN, False)


def test_formats_of_one_column():
    assert read(formatted(Rule("top10", rank=1, dxf=RED), area="F2:F6")) == CLEAN
    repeats = Rule("duplicateValues", dxf=DifferentialStyle(STRIKE))
    with pytest.raises(InputError, match=r"struck out \(rows 2 and 6\)"):
        read(formatted(repeats, area="B2:B3 B5:B6"))


DAY = Unreadable(Text("sheet.date"), datetime.datetime(2026, 5, 3))
FAILED, UNSAVED = Unreadable(Text("sheet.error", value="#N/A")), Unreadable(Text("sheet.formula"))
CELLS = {1: {0: 1, 1: "Cut it"}, 2: {0: 3, 1: "cut", 2: True, 3: DAY, 4: FAILED, 5: UNSAVED}}


def holds(formula):
    """Of B2, for a formula that was written for A1."""
    return Formula(formula, (1, 0), SheetValues(CELLS)).holds((2, 1))


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        (True, ['A1="CUT"', "$A1=3", 'A$1="cut it"', "$A$1=1", "$C1", "$C1=1", "$C1=TRUE()"]),
        (True, ['$H1=""', "$H1=0", "ISBLANK($H1)", '$D1<>""', "$D1=46145", "A1>99", "ROW()=2"]),
        (True, ["1+2*3=7", "7-2-1=4", "-(1+1)=-2", "0.1*3=.3", '$A1&"""x"="3""x"', "MOD(-1,3)=2"]),
        (True, ["ISERROR($E1)", "IFERROR(1/0;TRUE)", "IF($C1,1,1/0)", "OR($H1,$C1)", "ISODD($A1)"]),
        (True, ['COUNTIF($B:$B,"c*")=2', 'COUNTIF($A$1:$A1,">1")=1', 'COUNTIF($A$1:$A$5,"")=3']),
        (True, ['COUNTIF($A$1:$B1,"<>cut")=3', "SUM($A$1:$B1)=4", "COUNTA($A1:$D1)=4"]),
        (True, ['SEARCH("T",A1)=3', 'RIGHT(A1,2)&LEFT(A1)="utc"', 'LEN(TRIM(" a  b "))=3']),
        (False, ["$H1", "A1", "$E1=1", "NOT($E1)", "1/0", "A1+1", 'FIND("T",A1)', '$A1="3"']),
        (False, ['ISNUMBER(SEARCH("x",A1))', 'EXACT(A1,"Cut")', "IF($H1,1)", "AND($C1,$A1<3)"]),
        (None, ["$F1", "ISERROR($F1)", "Other!A1", "Wanted", "TODAY()", "$A1:$B1=1", "LEN()"]),
        (None, ["", "1+", "(1", "1)", '"a', "5%", "2^2", "1+" * 150 + "1", 'SEARCH("c*",A1)']),
    ],
)
def test_formulas(answer, texts):
    assert {it: holds(it) for it in texts} == dict.fromkeys(texts, answer)


def test_a_sheet_has_only_so_many_letters_and_wildcards_worked_out(monkeypatch):
    def answers(*texts):
        values = SheetValues(CELLS)
        return [Formula(it, (1, 0), values).holds((2, 1)) for it in texts]

    monkeypatch.setattr(formulas, "_MOST_PATTERNS", 1)
    counts = (f'COUNTIF(A1,"{it}")' for it in ("c*", "*t", "c*", "CUT"))
    assert answers(*counts) == [True, None, True, True]
    monkeypatch.setattr(formulas, "_MOST_STEPS", 30)
    assert answers(*['A1<>"a long word"'] * 2) == [True, None]


@pytest.mark.parametrize(
    ("condition", "answer"),
    [
        ('="cut"', True),
        ("!=[.A1]", False),
        ("cell-content()<=[.$A$1]", False),
        ("not-between(MIN(1;2),[.$A1])", True),
        ('begins-with("CU")', True),
        ('ends-with("cu")', False),
        ('not-contains-text("[.A1]")', True),
        ("of:is-true-formula(COUNTA([.$A$1:.$A1])=2)", True),
        ("unique", True),
        ("top-elements(2)", None),
    ],
)
def test_the_conditions_of_an_ods_file(condition, answer):
    sheet = "'it''s v1. A9'"
    (made,) = ods_formats(f"{sheet}.A1:{sheet}.B9", [(condition, f"${sheet}.$A$1", CellLook())], 0)
    assert [*map(str, made.areas), holds(made.formula)] == ["A1:B9", answer]


PIECES = [
    "A1",
    "$D1",
    "$E1",
    "A:B",
    "1",
    "9" * 400,
    '"x"',
    *'(),=<&-/"',
    "IF(",
    "LEFT(",
    "COUNTIF(",
]


@settings(QUICK, max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_formula_is_true_false_or_not_worked_out(formula):
    assert holds(formula) in (True, False, None)
