"""Decks as spreadsheets: a row for each tile, or for each kind of tile with a count."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from pensionati.engine.state.tiles import ACTIONS, COLOURS, VEHICLES, Deck, Tile
from pensionati.files.disk import AnyPath, check_kind, within
from pensionati.files.formats.deck_sheet.cells import count_in, number_in
from pensionati.files.formats.deck_sheet.columns import rival_of
from pensionati.files.formats.deck_sheet.header import FIELDS, meaning
from pensionati.files.formats.deck_sheet.reader import DeckReader
from pensionati.files.formats.pictures import PictureFolder, copy_pictures
from pensionati.files.house_rules import Faces, KnownRules, Supplied
from pensionati.files.kinds import check_target
from pensionati.files.tables.account import SheetAccount, file_or_pasted
from pensionati.files.tables.copies import is_kits_workbook, write_and_warn_of_copy
from pensionati.files.tables.sheets import Worksheet, read_sheets
from pensionati.files.tables.writing import NewSheet, format_table
from pensionati.words import LANGUAGES, check_lang, say

_TRANSLATED = {"vehicle": VEHICLES, "colour": COLOURS, "action": ACTIONS}


def read_deck(
    path: AnyPath,
    *,
    house_rules: Supplied = (),
    sheet: str | int | None = None,
    table: int | Sequence[int] | str | None = None,
    columns: Mapping[str, str | int | None] | None = None,
    rows: Mapping[Any, bool] | None = None,
    fill_down: bool | None = None,
    lang: str = "en",
) -> Deck:
    """Read a deck from a spreadsheet, afresh every time.

    The deck's ``reading`` says what was taken and what was left out, and a notebook shows it.
    Where the file could mean another deck, an error asks, and names the argument that answers.

    Args:
        path: An xlsx, ods or CSV file, or the text of some cells that you have copied. It has a
            row for each tile, or for each kind with a count. A column ``picture`` may name an
            image for a tile's back, in the file's folder.
        house_rules: Your own house rules, if the deck has tiles with their vehicles or actions.
        sheet: The name or number of the sheet with the tiles, or ``"all"``.
        table: Which of a sheet's tables to read: its number from 1, several, or ``"all"``.
        columns: The title or letter of some columns, as in ``{"count": "B", "id": None}``.
        rows: Whether some rows are tiles, as in ``{"struck": False, 17: False}``. A key is a
            row's number, a range, ``"hidden"``, ``"struck"``, ``"greyed"``, ``"marked"``,
            ``"above"``, ``"conditional"``, ``"coloured"``, ``"tinted"`` or ``"repeated"``.
        fill_down: Whether an empty vehicle, colour or action means the one above it.
        lang: The language of ``reading``, ``"en"`` or ``"it"``.

    >>> from pensionati import Rules, write_deck
    >>> write_deck(Rules().deck, "tiles.csv")
    >>> print(read_deck("tiles.csv").reading)
    tiles.csv: 72 tiles, with €2,340 in all, from rows 2–73.
    No column is the count, so each row is one tile.
    No row is left out.
    """
    account = SheetAccount.of_arguments(
        "read_deck", sheet=sheet, table=table, columns=columns, rows=rows, fill_down=fill_down
    )
    data, name = file_or_pasted(path, check_lang(lang))
    deck = read_deck_in(Path(name).parent, data, name, house_rules, account)
    deck.reading = account.reading(name, lang)
    account.tell(name, deck.reading)
    return deck


def write_deck(deck: Deck, path: AnyPath, *, lang: str = "en") -> None:
    """Save a deck with a row for each tile, and beside it any of its pictures that are not there.

    If a file of your own has the name, it is kept as a copy, and a warning says where.

    Args:
        deck: The deck, such as ``rules.deck``. Any columns of your own are written too.
        path: The file to write, whose name ends in .xlsx, .ods or .csv.
        lang: With ``"it"`` the words are Italian, and a CSV file has semicolons.

    >>> from pensionati import Rules
    >>> write_deck(Rules().deck, "tiles.xlsx")
    """
    check_kind(deck, Deck)
    file = check_target(path, "deck")
    with within(str(file)):
        data = format_deck(deck, file.suffix, lang)
    write_and_warn_of_copy(path, data, is_plain_deck, lang)
    copy_pictures(deck, file.parent)


def parse_deck(data: bytes, name: str, *, house_rules: Supplied = ()) -> Deck:
    """As ``read_deck``, from a file's bytes. Errors call the file ``name``.

    Pictures are looked for in the folder of ``name``.
    """
    return read_deck_in(Path(name).parent, data, name, house_rules, SheetAccount())


def read_deck_in(
    folder: Path | None, data: bytes, name: str, house_rules: Supplied, account: SheetAccount
) -> Deck:
    """With no folder, no picture is looked for."""
    pictures = PictureFolder(folder)
    reader = DeckReader(KnownRules(house_rules).faces(), pictures, account)
    with within(name):
        deck = reader.deck(read_sheets(data))
    pictures.warn_of_problems(name)
    return deck


def deck_from_sheets(
    sheets: list[Worksheet], faces: Faces, pictures: PictureFolder, lines_above: int = -1
) -> Deck:
    """The deck in one of some sheets. With ``lines_above``, errors count the lines of a file."""
    return DeckReader(faces, pictures, SheetAccount(), lines_above).deck(sheets)


def format_deck(deck: Deck, suffix: str = ".csv", lang: str = "en") -> bytes:
    """The bytes of a deck's file, for a name that ends in ``suffix``."""
    check_kind(deck, Deck)
    columns: dict[str, Sequence[object]] = {
        name: [_written(name, getattr(tile, name), check_lang(lang)) for tile in deck]
        for name in FIELDS
    }
    notes = [dict(tile.notes) for tile in deck]
    own = {title: [it.get(title) for it in notes] for title in dict.fromkeys(chain(*notes))}
    # With a count, no reader need ask whether some other column of numbers is one.
    if any(map(_is_a_number, chain(*own.values()))):
        columns["count"] = [1] * len(deck)
    if deck.pictures:
        columns["picture"] = [tile.picture and tile.picture.name for tile in deck]
    titles = [say(f"deck_file.written.{name}", lang) for name in columns]
    titles += [_as_own(title, lang) for title in own]
    rows = [titles, *zip(*columns.values(), *own.values(), strict=True)]
    return format_table(NewSheet(say("deck_file.written.sheet", lang), rows), suffix, lang)


def is_plain_deck(data: bytes) -> bool:
    """Whether a file has no more in it than ``format_deck`` writes."""
    sheets = read_sheets(data)
    if sheets and sheets[0].title is not None:
        return is_kits_workbook(data, sheets[0], None)
    return any(map(_is_a_row_to_a_tile, sheets))


def _is_a_row_to_a_tile(text: Worksheet) -> bool:
    titles, *rows = [list(map(str, cells)) for _, cells in text.rows] or [[]]
    known = [[say(f"deck_file.written.{name}", lang) for name in FIELDS] for lang in LANGUAGES]
    return titles[: len(FIELDS)] in known and all(
        len(row) == len(titles) and row[0].isdigit() and row[1] and row[3] for row in rows
    )


def _written(name: str, value: object, lang: str) -> object:
    is_known = value in _TRANSLATED.get(name, ())
    return say(f"{name}.{value}", lang) if is_known and lang != "en" else value


def _is_a_number(cell: object) -> bool:
    return number_in(count_in(cell)) is not None or str(cell).lstrip()[:1].isdigit()


def _as_own(title: str, lang: str) -> str:
    """A designer's title, marked if it would be taken for one of the game's."""
    _, name = meaning(title) or (0, None)
    is_taken = rival_of(title) or name in ("count", "picture")
    return say("deck_file.written.own", lang, title=title) if is_taken else title


def deck_rows(deck: Deck) -> list[Sequence[object]]:
    return [FIELDS, *map(Tile.as_tuple, deck)]
