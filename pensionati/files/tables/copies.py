"""Saving over a designer's own file, of which a copy is kept first."""

import io
import shutil
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from pensionati.engine.state.tiles import MAX_TILES
from pensionati.files.disk import AnyPath, as_path, cause_of_failure, within, write_atomic
from pensionati.files.tables.sheets import Worksheet
from pensionati.files.tables.writing import NewSheet, format_table
from pensionati.words import InputError, Text, say, warn

PlainTest = Callable[[bytes], bool]
"""Whether a file has no more in it than the kit would write."""


def write_keeping_copy(path: AnyPath, data: bytes, is_plain: PlainTest, lang: str) -> Path | None:
    """Write a file. If the one that was there is not plain, say where it is kept."""
    file = as_path(path)
    if not (old := own_work_in(file, is_plain)) or old == data:
        write_atomic(path, data)
        return None
    names = (say("sheet.copy_name", lang, stem=file.stem, n=n) + file.suffix for n in count(1))
    copies = map(file.with_name, names)
    copy = next(it for it in copies if not it.exists() or _contents(it) == old)
    if is_new := not copy.exists():
        write_atomic(copy, old)
        with suppress(OSError):  # Memory sticks and some shared folders keep no modes.
            shutil.copystat(file, copy)
    try:
        write_atomic(path, data)
    except InputError:
        with suppress(OSError):
            if is_new:
                copy.unlink()
        raise
    return copy


def write_and_warn_of_copy(path: AnyPath, data: bytes, is_plain: PlainTest, lang: str) -> None:
    if copy := write_keeping_copy(path, data, is_plain, lang):
        warn(Text("file.at", place=str(path), problem=Text("sheet.copy_kept", copy=copy.name)))


def own_work_in(file: Path, is_plain: PlainTest) -> bytes:
    """A file's bytes, if writing over it could lose formulas, colours, remarks or sheets."""
    old = _contents(file)
    with suppress(InputError):
        if not old.strip() or is_plain(old):
            return b""
    return old


def _contents(file: Path) -> bytes:
    try:
        return file.read_bytes() if file.is_file() else b""
    except (OSError, UnicodeError) as error:
        with within(str(file)):
            raise InputError(Text("file.cannot_write", cause=cause_of_failure(error))) from None


def is_kits_workbook(
    data: bytes, sheet: Worksheet, paints: Mapping[str, tuple[str, str]] | None, side: int = 0
) -> bool:
    """Whether writing the values of its first sheet would give the same workbook again."""
    filled = dict(islice(sheet.rows, MAX_TILES + 2))
    cells = [(at, it) for row in filled.values() for at, it in enumerate(row) if it is not None]
    are_simple = all(isinstance(it, str | int | float) for _, it in cells)
    if not cells or not are_simple or max(filled) > MAX_TILES + 1:
        return False
    width, parts = max(at for at, _ in cells) + 1, _parts(data)
    rows = [filled.get(number, [None] * width)[:width] for number in range(1, max(filled) + 1)]
    suffix = ".ods" if "content.xml" in parts else ".xlsx"
    if not (
        sheet.title or ""
    ).isalpha():  # The kit's titles are, and some others cannot be written.
        return False
    return _parts(format_table(NewSheet(sheet.title or "", rows, paints, side), suffix)) == parts


def _parts(data: bytes) -> dict[str, int]:
    """A checksum of each part, except the one with the time of writing."""
    listed = zipfile.ZipFile(io.BytesIO(data)).infolist()
    return {it.filename: it.CRC for it in listed if it.filename != "docProps/core.xml"}
