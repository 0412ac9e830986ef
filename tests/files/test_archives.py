import io
import zipfile

import pytest

from pensionati import InputError
from pensionati.files.archives import ArchiveFormat, pack_archive
from pensionati.files.disk import MEGABYTE

FORMAT = ArchiveFormat(
    "main", MEGABYTE, "sheet.not_a_workbook", "sheet.damaged", "sheet.unpacks_too_big"
)


def stored(method):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        archive.writestr("main", b"contents")
    return data.getvalue()


def test_parts_come_back_whole_or_by_line_and_carry_no_date():
    data, unpacked = pack_archive({"main": [b"one\n", b"two\n"], "empty": []})
    with FORMAT.open(data) as archive:
        assert archive.names == ["main", "empty"]
        assert archive.unpacked == unpacked == 8
        assert (archive.read("main"), archive.read("empty")) == (b"one\ntwo\n", b"")
        assert list(archive.lines("main")) == [b"one\n", b"two\n"]
    assert {part.date_time[0] for part in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {1980}


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"hand_size = 4", "not a workbook"),
        (pack_archive({"other": [b"x"]})[0], "not a workbook"),
        (pack_archive({"main": [bytes(MEGABYTE)], "more": [b"x"]})[0], "limit is 1 MB"),
        (stored(zipfile.ZIP_STORED)[:-30], "damaged"),
        (stored(zipfile.ZIP_STORED).replace(b"contents", b"Contents"), "damaged"),
        (stored(zipfile.ZIP_BZIP2), "damaged"),
    ],
    ids=["text", "another archive", "too big", "cut short", "a changed byte", "another method"],
)
def test_each_fault_has_the_formats_own_sentence(data, says):
    with pytest.raises(InputError, match=says), FORMAT.open(data) as archive:
        archive.read("main")
