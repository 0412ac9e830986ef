import os

import pytest


@pytest.fixture
def long_ago():
    """Writes a file that no program can still be saving."""

    def write(file, data):
        file.write_bytes(data)
        os.utime(file, (10**9, 10**9))
        return file

    return write
