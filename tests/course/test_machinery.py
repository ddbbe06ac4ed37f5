from dataclasses import replace

import pytest

from petlab import PetlabError
from petlab.course import copies, measuring, open_lesson
from petlab.course.lessons import find_lesson
from petlab.course.questions import Hint, Question
from petlab.games import find_game
from petlab.games.mewmew import turn
from petlab.pages.window import Click


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        *(("percent", typed, 12.5) for typed in ("12.5", " 12,5 % ", "1 / 8", 12.5, "12,500")),
        ("integer", "1,000", 1000),
        ("integer", 7.0, 7),
        ("number", ".5", 0.5),
    ],
)
def test_numbers_are_read_as_people_type_them(kind, typed, value):
    assert Question("size", "How many?", kind=kind).read(typed) == value


@pytest.mark.parametrize("typed", ["2.5", "-1", "1e999999999", "9" * 5000, "seven", "1 5", True, [7]])
def test_what_is_no_whole_number_gets_a_hint(typed):
    with pytest.raises(Hint, match="needs a whole number from 0 to 60"):
        Question("cats", "Cats", kind="integer", most=60).read(typed)


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(PetlabError, match="Did you mean 'rulings'"):
        open_lesson(1).experiment("ruling")
    with pytest.raises(PetlabError, match="The lessons are 1, 2"):
        open_lesson(0)
    assert "Did you mean 'Tree Lion'" in open_lesson(1).mark("position", {"top": "tree loin"}).words


@pytest.mark.parametrize(
    "hand", [["Woof", "Fire Rabbit"], ["tree cat", "Fire Cat", "Woof", "Water Tiger"]], ids=["woof", "combo"]
)
def test_any_position_that_shows_a_gap_passes(hand):
    answer = dict(zip(("first", "second", "third", "fourth"), hand, strict=False))
    assert open_lesson(1).mark("position", answer | {"top": "Tree Fox"}).passed


def test_a_reload_brings_the_work_back(monkeypatch):
    first = open_lesson(1)
    first.write("why").handle(Click(act="enter", fields={"text": "Because </textarea> é"}))
    address = first.work.address()
    monkeypatch.setenv("QUERY_STRING", address[1:])
    assert "Because &lt;/textarea&gt; é" in open_lesson(1).write("why").screen.html
    for damaged in (address[1:30], "work=é", "work=e30="):
        monkeypatch.setenv("QUERY_STRING", damaged)
        assert open_lesson(1).work.entries.written == {}


def test_typed_text_is_handed_in_as_text():
    typed = {"top": "'}\nprint(1) # \\", "first": "word " * 60}
    variables = {}
    exec(copies.assignment("position", typed), variables)
    assert variables["position"] == typed


@pytest.fixture
def small_lesson(tmp_path, monkeypatch):
    """Lesson 1 with a few trials, and its results freshly made."""
    monkeypatch.setattr(measuring, "FOLDER", tmp_path)
    lesson = find_lesson(1)
    lesson = replace(
        lesson, experiments={"rulings": replace(lesson.experiments["rulings"], trials=4, probe=4)}
    )
    with pytest.raises(PetlabError, match=r"python -m petlab\.course 1"):
        measuring.result(lesson, "rulings", "woof")
    measuring.remake(lesson)
    assert list(measuring.staleness(lesson)) == []
    return lesson


@pytest.mark.slow
def test_a_changed_card_makes_results_stale(small_lesson, monkeypatch):
    game = find_game("mewmew")
    monkeypatch.setitem(vars(game), "stock", game.stock.changed("Woof", count=3))
    assert "The cards or options of mewmew have changed." in measuring.staleness(small_lesson)
    page = open_lesson(1).experiment("rulings")
    page.handle(Click(act="predict", fields={"guess-rulings": page.experiment.guesses[0]}))
    assert "have changed since" in page.html


@pytest.mark.slow
def test_a_changed_rule_makes_results_stale(small_lesson, monkeypatch):
    def draw_two(state, seat, cause, usual=turn.draw_instead):
        state.draw_cards(seat, 1, "draw", cause)
        usual(state, seat, cause)

    monkeypatch.setattr(turn, "draw_instead", draw_two)
    assert list(measuring.staleness(small_lesson)) == [
        "The games of the experiment 'rulings' now go differently."
    ]


@pytest.mark.slow
def test_a_changed_bot_makes_results_stale(small_lesson, monkeypatch):
    monkeypatch.setitem(vars(find_game("mewmew")), "heuristic", lambda view, rng: view.moves[-1])
    assert "The heuristic bots now play mewmew differently." in measuring.staleness(small_lesson)
