import pytest

from petlab.playtest.store import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        opened.rows("PRAGMA synchronous = OFF")  # these tests cut no power, and need not wait for the disk
        yield opened
