"""Text from bytes, whichever program saved them."""

import codecs
import re

from pensionati.files.disk import check_filled, check_size
from pensionati.words import InputError, Text

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel's "CSV" on Windows, on a Mac, and "CSV (MS-DOS)".
_LEGACY = ("cp1252", "mac_roman", "cp850")
_EXPECTED = "àèéìòùÀÈ€£°«»…–’“”\xa0"
# A crash can leave a file at its full length, with zeros for all that had not reached the disk.
_NEVER_WRITTEN = bytes(32)
_SAMPLE = 100_000
# Text copied from a web page or a chat may still have its code fence.
_FENCE = re.compile(r"\s*+```\w*+ *+\n")

_NOT_TEXT = {
    b"PK\x03\x04": "packed",
    b"\xd0\xcf\x11\xe0": "office",
    b"{\\rtf": "rich_text",
    b"%PDF": "picture",
    b"\x89PNG": "picture",
    b"\xff\xd8\xff": "picture",
    b"\x1f\x8b": "packed",
}


def decode(data: bytes) -> str:
    r"""The text of a file, with ``\n`` for every kind of line end.

    >>> decode("città\r\n".encode("cp1252"))
    'città\n'
    """
    check_size(len(data))
    data = bytes(data)  # An upload comes as a memoryview.
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(Text(f"file.not_text.{kind}"))
    check_filled(data)
    if data.endswith(_NEVER_WRITTEN):
        raise InputError(Text("file.ends_in_zeros"))
    try:
        text = data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
        text = data.decode(max(_LEGACY, key=lambda name: _sense(data, name)), "replace")
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if text.count("\0") > 2 + len(text) / 1000:
        raise InputError(Text("file.not_text.binary"))
    if not text.replace("\0", "").strip():
        raise InputError(Text("file.empty"))
    text = text.replace("\0", "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if fence := _FENCE.match(text):
        return "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    return text


def encode(text: str) -> bytes:
    """UTF-8, within the size that can be read again."""
    try:
        data = text.encode()
    except UnicodeEncodeError:
        raise InputError(Text("file.broken_text")) from None
    check_size(len(data))
    return data


def _unicode_encoding(data: bytes) -> str:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    # With no mark, UTF-16 gives itself away by the zero half of each plain letter.
    even, odd = data[0:200:2], data[1:200:2]
    for half, other, name in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if half.count(0) > len(half) / 2 > other.count(0):
            return name
    return "utf-8"


def _sense(data: bytes, encoding: str) -> int:
    return sum(map(data[:_SAMPLE].decode(encoding, "replace").count, _EXPECTED))
