"""Have LibreOffice save a designer's deck and town, for the tests to read without it.

    python -m scripts.save_with_libreoffice

Each workbook is built here with formulas that have no values yet. LibreOffice opens it, works them
out, and saves it as .ods, .xlsx and CSV, once in English settings and once in Italian ones.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle

from pensionati import Rules

FOLDER = Path(__file__).parents[1] / "tests/data/libreoffice"
LOCALES = {"en": "en-US", "it": "it-IT"}
# The separator, the quotation mark and the encoding, which is UTF-8 or Windows-1252.
CSV = {"en": "44,34,76", "it": "59,34,1"}
PROFILE = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{}</value></prop></item>
</oor:items>"""

DECKS: dict[str, list[list[object]]] = {
    "en": [
        ["item-count", "Vehicle", "Colour", "Action", "Steps", "Money", "Worth", "Notes"],
        [2, "car", "red", "walk", 2, 20, None, "Too slow, perhaps"],
        [1, "taxi", "blue", "mug", None, 50],
        [1, "bus", "green", "cane", None, "=20*50", None, "-rare"],
        [1, "police", None, "light", None, 10],
        [1, "car", "purple", "bus", None, 0, None, 'The "free" one\nkeep it'],
    ],
    "it": [
        ["Quantità", "Mezzo", "Colore", "Azione", "Passi", "Denaro", "In tutto", "Note"],
        [2, "auto", "rosso", "movimento", 2, 20, None, "Velocità bassa; forse"],
        [1, "taxi", "blu", "scippo", None, 50],
        [1, "autobus", "verde", "bastone", None, "=20*50", None, "-rara"],
        [1, "polizia", None, "semaforo", None, 10],
        [1, "auto", "viola", "autobus", None, 0, None, "È gratis"],
    ],
}
KEYS = {
    "en": {"~": "street", "#": "building"},
    "it": {"~": "strada", "#": "edificio"},
}
PAINTS = {"~": "555555", "#": "99BB77"}


def deck(lang: str) -> Any:
    """With a title, a column and a row of totals, notes, and a summary beside the tiles."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for row in (["Scippatori & Pensionati"], [], *DECKS[lang]):
        sheet.append(row)
    sheet.merge_cells("A1:H1")
    sheet["A9"], sheet["G9"] = "=SUM(A4:A8)", "=SUM(G4:G8)"
    for number in range(4, 9):
        sheet[f"G{number}"] = f"=A{number}*F{number}"
        sheet[f"F{number}"].number_format = '#,##0.00 "€"'
    sheet["J3"], sheet["K3"] = DECKS[lang][0][2], {"en": "Count", "it": "Quantità"}[lang]
    for number in range(4, 7):
        sheet[f"J{number}"] = f"=C{number}"
        sheet[f"K{number}"] = f"=SUMIF(C4:C8,J{number},A4:A8)"
    return book


def draft(lang: str) -> Any:
    """With one tile hidden and one struck out, behind another sheet and before a hidden one."""
    book = openpyxl.Workbook()
    book.worksheets[0].append(["Scippatori & Pensionati"])
    for title in ("2", "1"):
        sheet = book.create_sheet(f"v{title}")
        for row in (*DECKS[lang], DECKS[lang][2], DECKS[lang][4]):
            sheet.append(row)
        sheet.row_dimensions[7].hidden = sheet.column_dimensions["H"].hidden = True
        for cell in sheet[8]:
            cell.font = Font(strike=True)
    book["v1"].sheet_state = "hidden"
    return book


def conditional(lang: str) -> Any:
    """Sheets that each have a row 7 too many, which a conditional format sets apart, or may."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    strike, grey = DifferentialStyle(Font(strike=True)), DifferentialStyle(Font(color="999999"))
    red, band = (DifferentialStyle(fill=PatternFill(bgColor=it)) for it in ("FF9999", "F2F2F2"))

    def when(formula: str, look: DifferentialStyle | None, **more: Any) -> Rule:
        return Rule("expression", formula=[formula], dxf=look, **more)

    formats = {
        "tick": ("A2:H99", when('AND($G2<>"",NOT(ISNUMBER($G2)))', strike)),
        "grey": ("A2:F3 A5:F99", when('LEFT(UPPER($G2),1)="Z"', grey)),
        "red": ("A1:H1048576", when('COUNTIF($G1:$H1,"z*")>0', red)),
        "value": ("F2:F99", Rule("cellIs", operator="between", formula=["4.5", "6"], dxf=strike)),
        "text": ("C2:C99", Rule("containsText", operator="containsText", text="LLO", dxf=strike)),
        "first": ("A2:H99", when('$G2=""', red, stopIfTrue=True), when("$A2>0", strike)),
        "elsewhere": ("A2:H99", when("$G2=tick!$G$7", strike)),
        "bands": ("A2:H99", when("MOD(ROW()-2,4)<2", band)),
    }
    formats["text"][1].formula = ['NOT(ISERROR(SEARCH("LLO",C2)))']
    titles, *tiles = (row[:6] for row in DECKS[lang])
    extra = [3, "bus", {"en": "yellow", "it": "giallo"}[lang], "taxi", None, 5, "zz"]
    for title, (area, *rules) in formats.items():
        sheet = book.create_sheet(title)
        for row in ([*titles, "Note"], *tiles, extra):
            sheet.append(row)
        for rule in rules:
            sheet.conditional_formatting.add(area, rule)
    return book


def town(lang: str, *, painted: bool = False) -> Any:
    """Away from the corner, under a title, with empty sidewalks and a key."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet["A1"] = {"en": "Town centre", "it": "Città vecchia"}[lang]
    rows = enumerate(Rules().board.rows, 3)
    cells = [(y, x, sign) for y, row in rows for x, sign in enumerate(row, 2) if sign != "."]
    for y, (sign, word) in enumerate(KEYS[lang].items(), 3):
        cells.append((y, 14, sign))
        sheet.cell(y, 15).value = word
    for y, x, sign in cells:
        if painted and sign in PAINTS:
            sheet.cell(y, x).fill = PatternFill("solid", fgColor=PAINTS[sign])
        else:
            sheet.cell(y, x).value = sign
    return book


def convert(files: list[Path], kind: str, profile: Path, folder: Path) -> None:
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    command += ["--convert-to", kind, "--outdir", str(folder), *map(str, files)]
    subprocess.run(command, check=True, capture_output=True)


def main() -> None:
    if not shutil.which("soffice"):
        raise SystemExit("This needs LibreOffice's soffice on the PATH.")
    for lang, locale in LOCALES.items():
        with tempfile.TemporaryDirectory() as name:
            profile = Path(name, "profile")
            (profile / "user").mkdir(parents=True)
            (profile / "user/registrymodifications.xcu").write_text(PROFILE.format(locale))
            books = {"deck": deck(lang), "town": town(lang), "draft": draft(lang)}
            books["painted"] = town(lang, painted=True)
            books["conditional"] = conditional(lang)
            files = [Path(name, f"{title}-{lang}.xlsx") for title in books]
            for file, book in zip(files, books.values(), strict=True):
                book.save(file)
            convert(files, "ods", profile, FOLDER)
            convert(files, "xlsx", profile, FOLDER)
            convert(files[:2], f"csv:Text - txt - csv (StarCalc):{CSV[lang]}", profile, FOLDER)


if __name__ == "__main__":
    main()
