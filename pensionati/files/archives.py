"""Zip archives, which workbooks, studies and results come in, read within limits."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from pensionati.files.disk import MAX_BYTES, MEGABYTE, check_filled, check_size
from pensionati.words import InputError, Text

# Only these can be unpacked a little at a time, so that a part stops at the size that it claims.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@dataclass(frozen=True)
class ArchiveFormat:
    """A kind of file that is a zip archive: how it is known, its limit, and its errors' keys."""

    main_part: str
    max_unpacked: int
    foreign: str
    damaged: str
    too_big: str

    @contextmanager
    def open(self, data: bytes) -> Iterator[Archive]:
        """The archive in some bytes. Whatever fails while it is being read counts as damage."""
        if bytes(data[:2]) != b"PK":
            check_filled(data)
            raise InputError(Text(self.foreign))
        check_size(len(data))
        with self.reporting_damage(), zipfile.ZipFile(io.BytesIO(data)) as packed:
            archive = Archive(packed)
            self.check_names(archive.names)
            self.check_unpacked(archive.unpacked)
            if any(part.compress_type not in _METHODS for part in packed.infolist()):
                raise InputError(Text(self.damaged))
            yield archive

    @contextmanager
    def reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            # zipfile, json and openpyxl meet damage with errors of every sort.
            raise InputError(Text(self.damaged)) from error

    def check_names(self, names: list[str]) -> None:
        if self.main_part not in names:
            raise InputError(Text(self.foreign))

    def check_unpacked(self, size: int) -> None:
        if size > self.max_unpacked:
            raise InputError(Text(self.too_big, limit=self.max_unpacked // MEGABYTE))


class Archive:
    """The parts of an open archive. None gives more bytes than ``size`` says."""

    def __init__(self, packed: zipfile.ZipFile) -> None:
        self._packed = packed
        self.names = list(dict.fromkeys(packed.namelist()))
        self.unpacked = sum(part.file_size for part in packed.infolist())

    def size(self, name: str) -> int:
        return self._packed.getinfo(name).file_size

    def read(self, name: str) -> bytes:
        with self._packed.open(name) as part:
            # Asking for a byte more reaches the end, where zipfile tests the checksum.
            return part.read(self.size(name) + 1)

    def lines(self, name: str) -> Iterator[bytes]:
        with io.BufferedReader(self._packed.open(name)) as part:  # type: ignore[type-var]
            while line := part.readline(MAX_BYTES):
                yield line


def pack_archive(
    parts: Mapping[str, Iterable[bytes]], level: int | None = None
) -> tuple[bytes, int]:
    """An archive of parts that each come in pieces, and its size unpacked.

    It is undated, so that the same parts always make the same bytes.
    """
    data, unpacked = io.BytesIO(), 0
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=level) as archive:
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                unpacked += sum(map(part.write, pieces))
    return data.getvalue(), unpacked
