import json
import warnings
from pathlib import Path

import pytest

import petlab
from petlab.engine.record import EXTENDED_FORMAT
from tests.remake import ROOT, made_files

MADE = made_files()
STORED = sorted((Path(__file__).parent / "stored").glob("format-*/*.json"))


@pytest.mark.parametrize("path", MADE, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_a_file_made_from_the_rules_is_up_to_date(path):
    maker, name = MADE[path]
    assert path.read_text("utf-8") == maker(name), "Run `python -m tests.remake`, and read the diff."


def test_every_format_has_stored_samples():
    assert {path.parent.name for path in STORED} == {
        f"format-{number}" for number in range(1, EXTENDED_FORMAT + 1)
    }


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_stored_game_opens_whole(path):
    with warnings.catch_warnings(action="ignore"):
        game = petlab.load(path)
    shown = game.divergence.transcript if game.divergence else game.events
    stored = json.loads(path.read_text("utf-8"))["transcript"]
    assert [event.text for event in shown] == [event["text"] for event in stored]
