import os

import pytest


@pytest.fixture
def need():
    """Skip a test whose optional package is missing, except in CI, where the test fails."""
    return __import__ if os.environ.get("CI") else pytest.importorskip
