"""The kinds of file, so that no writer takes another format's suffix or another kind's place."""

import io
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pensionati.engine.rules.rules import OPTIONS
from pensionati.files.disk import MAX_BYTES, AnyPath, as_path, within
from pensionati.files.tables.sheets import read_sheets
from pensionati.files.text.encodings import decode
from pensionati.files.text.spelling import Vocabulary
from pensionati.words import InputError, Text, quote
from pensionati.words.text import catalogue


class FileKind(NamedTuple):
    suffixes: tuple[str, ...]
    """Those that an error offers."""
    also: tuple[str, ...] = ()
    """Further suffixes that are true of it."""
    replaces: tuple[str, ...] = ()
    """What ``identify`` may say of an earlier file of this kind, besides its name."""
    only: bool = False
    """Whether even a suffix of no known format is refused."""


_PAGE = FileKind((".html",), (".htm", ".txt"), ("page",))
_SHEETS = (".xlsx", ".csv")
KINDS = {
    "rules": FileKind((".toml",), (".txt",)),
    "lesson": FileKind((".toml",), (".txt",)),
    "game": FileKind((".json",), (".txt",)),
    "bot": FileKind((".json",), (".txt",)),
    "study": FileKind((".study",), (".zip",)),
    "result": FileKind((".result",), (".zip",)),
    "deck": FileKind((".xlsx", ".ods", ".csv"), (".txt", ""), ("spreadsheet",), only=True),
    "town": FileKind((".txt", ".xlsx", ".ods", ".csv"), (), ("spreadsheet",)),
    "export": FileKind(_SHEETS, (), ("spreadsheet",), only=True),
    "score_sheet": FileKind(_SHEETS, (), ("spreadsheet",), only=True),
    "rulebook": _PAGE,
    "replay": _PAGE,
    "report": _PAGE,
    "kit": FileKind((".pdf",), (), ("pdf",)),
    "images": FileKind((".zip",), only=True),
    "animation": FileKind((".gif",), (), ("gif",)),
}

_FAMILIES = {
    "table": ".xlsx .csv .tsv .xls .xlsm .xlsb .ods .numbers",
    "pdf": ".pdf",
    "page": ".html .htm",
    "picture": ".png .jpg .jpeg .svg .webp .bmp .tif .tiff .eps",
    "film": ".gif .mp4 .mov .webm .avi",
    "document": ".doc .docx .odt .rtf .pages .md .tex .epub .ppt .pptx .odp",
    "python": ".py .ipynb",
    "data": ".json .jsonl .toml .txt .yaml .yml .xml .study .result .pkl .pickle .parquet .npz",
    "archive": ".zip .gz .tar .7z .rar",
}
_FAMILY_OF = {suffix: name for name, suffixes in _FAMILIES.items() for suffix in suffixes.split()}

_STARTS = {
    b"%PDF": "pdf",
    b"GIF8": "gif",
    b"\x89PNG": "picture",
    b"\xff\xd8\xff": "picture",
    b"RIFF": "picture",
    b"\xd0\xcf\x11\xe0": "document",
    b"{\\rtf": "document",
}
_PARTS = {"result.json": "result", "study.json": "study", "board.png": "images"}
_TEXTS = {
    "notebook": r'\A\s*+\{\s*+"cells"',
    "game": r'\A\s*+\{.*"format": *"pensionati game"',
    "bot": r'\A\s*+\{.*"format": *"pensionati bot"',
    "kept": r'\A\s*+\{.*"format": *"pensionati ',
    "page": r"\A\s*+<(?i:!doctype html|html)",
    "lesson": r"""^format *= *["']pensionati-lesson""",
    "data": r'\A\s*+(?!.*"pensionati)\{\s*+".*\}\s*+\Z',
}
_SETTINGS = Vocabulary(
    (*OPTIONS, "board", "deck", "house_rules"), "option.{}.label", "rules_file.key.{}"
)
_KEY = re.compile(r"^[ \t\[]*+(\w[\w -]{0,60}+)[=.\]]", re.MULTILINE)
_FIRST_ROWS = 120
_DECK = Vocabulary(("vehicle", "colour", "action", "steps", "money"), "deck_file.column.{}")
_BLANK = ("game", "seat", "version")
_SCORES = Vocabulary(
    (*_BLANK, "rounds", "minutes", "players", "mugged", "fun"), "score_sheet.title.{}"
)
_EXPORTED = ({"game", "seed", "ending"}, {"game", "bot"}, {"game", "held"}, {"what", "value"})
_SIGNS = re.compile(r"[.~#PH ]+", re.IGNORECASE)


def check_target(path: AnyPath, kind: str) -> Path:
    """The file that a writer may go on to write. Ask before the work of making its contents."""
    file, about = as_path(path), KINDS[kind]
    suffix = file.suffix.lower()
    if suffix not in (*about.suffixes, *about.also) and (about.only or suffix in _FAMILY_OF):
        key = "kinds.suffix" if suffix else "kinds.no_suffix"
        said = [Text(key, kind=kind, suffix=quote(file.suffix), suffixes=about.suffixes)]
        if (advice := f"kinds.instead.{kind}.{_FAMILY_OF.get(suffix)}") in catalogue():
            said.append(Text(advice))
        with within(str(file)):
            raise InputError(Text.join(said))
    _check_replacing(file, kind, about.replaces)
    return file


def check_same_kind(path: AnyPath, data: bytes) -> None:
    """Refuse to put these bytes in the place of a file of another kind."""
    if os.path.isfile(as_path(path)) and (kind := identify(data)):
        _check_replacing(as_path(path), kind, KINDS[kind].replaces if kind in KINDS else ())


def _check_replacing(file: Path, kind: str, alike: tuple[str, ...]) -> None:
    found = None
    with suppress(OSError, UnicodeError):  # Writing will say what is wrong with the place.
        if file.is_file():
            with file.open("rb") as stream:
                found = identify(stream.read(MAX_BYTES))
    if found not in (None, kind, *alike):
        with within(str(file)):
            raise InputError(Text("kinds.taken", found=found, kind=kind))


def identify(data: bytes) -> str | None:
    """What a file's bytes plainly are. An empty or damaged file, or mere text, is nothing."""
    for start, kind in _STARTS.items():
        if data.startswith(start):
            return kind
    with suppress(InputError):
        if data.startswith(b"PK\x03\x04"):
            return _archive_kind(data)
        text = decode(data)
        for kind, pattern in _TEXTS.items():
            if re.search(pattern, text, re.MULTILINE | re.DOTALL):
                return kind
        if any(_SETTINGS.get(key[1].strip()) for key in islice(_KEY.finditer(text), _FIRST_ROWS)):
            return "rules"
        return _table_kind(data)
    return None


def _archive_kind(data: bytes) -> str | None:
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except Exception:  # zipfile meets damage with errors of every sort.
        return None
    for part, kind in _PARTS.items():
        if part in names:
            return kind
    if "xl/workbook.xml" in names or b"opendocument.spreadsheet" in data[:100]:
        return _table_kind(data) or "spreadsheet"
    return "document" if {"[Content_Types].xml", "content.xml"} & set(names) else "archive"


def _table_kind(data: bytes) -> str | None:
    with suppress(InputError):
        for sheet in read_sheets(data):
            rows = (
                ["" if cell is None else str(cell).strip() for cell in row[1]]
                for row in islice(sheet.rows, _FIRST_ROWS)
            )
            if kind := _rows_kind(rows):
                return kind
    return None


def _rows_kind(rows: Iterator[Sequence[str]]) -> str | None:
    signs = ""
    for cells in rows:
        if any(titles <= set(cells) for titles in _EXPORTED):
            return "export"
        if len({_DECK.get(cell) for cell in cells} - {None}) >= 3:
            return "deck"
        titles = [_SCORES.get(cell) for cell in cells]
        if len(set(titles) - {None}) >= 3:
            below = (pair for row in rows for pair in zip(titles, row, strict=False))
            filled = any(cell and title not in _BLANK for title, cell in below)
            return "scores" if filled else "score_sheet"
        if len(line := "".join(filter(_SIGNS.fullmatch, cells))) >= 3:
            signs += line.upper()
    return "town" if set(signs) >= set(".~PH") else None
