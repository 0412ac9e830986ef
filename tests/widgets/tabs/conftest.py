"""A table, open at a tab."""

import pytest

from pensionati import (
    Table,
)


@pytest.fixture
def open_table(tmp_path, monkeypatch):
    """Opens a table at a tab, and sees afterwards that no error went unread."""
    monkeypatch.chdir(tmp_path)
    tables = []

    def opened(game, page, **options):
        tables.append(table := Table(game, page=page, **options))
        return table, table.tabs.current

    yield opened
    for table in tables:
        assert table.errors == []
        table.close()
