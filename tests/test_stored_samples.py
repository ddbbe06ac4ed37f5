"""What people stored with a release opens whole. The samples were written by it, and are never rewritten."""

import json
from pathlib import Path
from urllib.parse import parse_qs

import pytest

import petlab
from petlab.course import answers, copies
from petlab.course.lessons import find_lesson
from petlab.course.mending import mended, written_answers
from petlab.course.outline import outline
from petlab.course.stored_work import StoredWork
from petlab.course.work import unpacked
from petlab.engine.record import EXTENDED_FORMAT
from petlab.pages.lesson.page import LessonPage
from tests.classes import window
from tests.course.lessons import run, source_of

STORED = Path(__file__).parent / "stored"
GAMES = sorted(STORED.glob("format-*/*.json"))
ADDRESSES = json.loads((STORED / "lesson-1" / "addresses.json").read_text("utf-8"))
# Each has one card more than the stock deck. These are the digests that the release gave them.
SHEETS = {
    "petopolis.csv": "2836ea60cc",
    "mewmew.zip": "7dd27cd08c",
    "shapeshift.xlsx": "343f6c33ff",
    "petz.xlsx": "09b84d53fc",
}


def test_every_format_of_saved_game_has_samples():
    assert {path.parent.name for path in GAMES} == {f"format-{n}" for n in range(1, EXTENDED_FORMAT + 1)}


@pytest.mark.parametrize("path", GAMES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_saved_game_replays_as_it_was_played_and_can_go_on(path):
    game = petlab.load(path)
    stored = json.loads(path.read_text("utf-8"))["transcript"]
    assert game.divergence is None
    assert [event.text for event in game.events] == [event["text"] for event in stored]
    assert petlab.play_out(game, "random").outcome is not None


@pytest.mark.parametrize("file", SHEETS)
def test_an_exported_sheet_is_the_same_deck(file):
    assert petlab.load_deck(Path(file).stem, STORED / "sheets-1" / file).digest == SHEETS[file]


@pytest.mark.parametrize("lesson", ADDRESSES)
def test_a_lessons_address_brings_back_answers_that_are_still_right(lesson, tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    number, address = int(lesson), ADDRESSES[lesson]
    carried = unpacked(parse_qs(address[1:])["work"][0])
    shown = window(outline(number).page, address, "phone")
    page = LessonPage(shown, find_lesson(number), StoredWork.of_visitor(shown.visit, number))
    assert StoredWork.of_visitor(shown.visit, number).entries == carried
    assert carried.written and all(text in page.html for text in carried.written.values())
    for name, guess in carried.guesses.items():
        assert guess in find_lesson(number).experiments[name].guesses
    for name, typed in carried.forms.items():
        assert find_lesson(number).exercises[name].mark(typed).passed, name


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(STORED.glob("lesson-1/*.ipynb")), ids=lambda path: path.name)
def test_a_students_notebook_runs_and_is_marked_as_it_is_or_mended(path):
    number, _, cells = answers.read_file(path.read_bytes())
    clean = mended(cells, copies.student_copy(source_of(number)))
    assert written_answers(clean["cells"]) == written_answers(cells)
    for notebook in (copies.read(path), clean):
        variables = run(notebook)
        for name, exercise in find_lesson(number).exercises.items():
            assert exercise.mark(variables[name]).passed, name
