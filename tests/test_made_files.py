import pytest

from tests.remake import ROOT, made_files

MADE = made_files()


@pytest.mark.parametrize("path", MADE, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_a_file_made_from_the_rules_is_up_to_date(path):
    maker, name = MADE[path]
    assert path.read_text("utf-8") == maker(name), "Run `python -m tests.remake`, and read the diff."
