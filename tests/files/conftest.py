import os

import pytest

from pensionati.files import disk


@pytest.fixture(autouse=True)
def no_wait_for_other_programs(request, monkeypatch):
    """A file that a test has just written is whole. Only test_disk.py is about the waiting."""
    if request.path.name != "test_disk.py":
        monkeypatch.setattr(disk, "_QUIET", 0)
        monkeypatch.setattr(disk, "_QUIET_AT_A_BLOCK", 0)


@pytest.fixture
def long_ago():
    """Writes a file that no program can still be saving."""

    def write(file, data):
        file.write_bytes(data)
        os.utime(file, (10**9, 10**9))
        return file

    return write
