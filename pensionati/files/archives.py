"""The zip archive that a workbook comes in, unpacked within the limits."""

from __future__ import annotations

import io
import zipfile

from pensionati.files.disk import check_size
from pensionati.words import InputError, Text

MAX_PARTS = 2000

_CHUNK = 65_536
_READINGS = 5
_OTHER_PROGRAMS = {
    "content.xml": "LibreOffice (.ods)",
    ".iwa": "Numbers",
    "Index.zip": "Numbers",
    "workbook.bin": "Excel (.xlsb)",
}


class Unpacked(io.BytesIO):
    """An archive of uncompressed parts. It can be read through only a few times.

    A workbook may name one large part as each of a thousand sheets, which would otherwise
    take a thousand times as long as its size suggests.
    """

    spent = 0
    size = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.spent += len(data)
        if self.spent > _READINGS * self.size + _CHUNK:
            raise InputError(Text("sheet.damaged"))
        return data


def unpack_workbook(data: bytes) -> Unpacked:
    """A copy of a workbook's archive, whose sizes are true whatever the original claims."""
    check_size(len(data))
    # Counted in the raw bytes, because listing the parts already takes room for each.
    if data.count(b"PK\x01\x02") > MAX_PARTS:
        raise InputError(Text("sheet.too_many_parts", limit=MAX_PARTS))
    copy = Unpacked()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        _check_kind(list(parts))
        check_size(sum(part.file_size for part in parts.values()), "sheet.unpacks_too_big")
        for name, part in parts.items():
            plain.writestr(name, _contents(packed, part))
    copy.size = copy.tell()
    return copy


def _check_kind(names: list[str]) -> None:
    for ending, program in _OTHER_PROGRAMS.items():
        if any(name.endswith(ending) and not name.startswith("xl/embed") for name in names):
            raise InputError(Text("sheet.other_format", program=program))
    if not any(name.startswith("xl/") for name in names):
        raise InputError(Text("sheet.not_a_workbook"))


def _contents(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    # Only these two methods can be unpacked a little at a time, and spreadsheets use no other.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(Text("sheet.damaged"))
    with archive.open(part) as stream:
        contents = b"".join(iter(lambda: stream.read(_CHUNK), b""))
    # An XML entity is a second kind of packing, with no limit of its own.
    if b"<!ENTITY" in contents.replace(b"\0", b""):
        raise InputError(Text("sheet.damaged"))
    return contents
