import pytest

from reductions.tables.options import Options
from reductions.tables.table import read_table


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes, and return the path."""

    def save(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(saved):
    """Read text or bytes as a table."""
    return lambda content, **options: read_table(saved(content), Options(**options))
