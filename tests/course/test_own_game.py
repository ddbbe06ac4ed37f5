"""Lesson 9: Dare's faces, and a design's way from the form to the table."""

from dataclasses import replace

import pytest

import petlab
from petlab.course import copies, open_lesson
from petlab.course.lessons.dare import GAME
from petlab.course.lessons.lesson9_own_game import PIG
from petlab.examples import masks
from petlab.pages.window import Click
from petlab.testing import check_game
from tests.course.lessons import run, source_of

WILD = {"face_2": "stop", "face_3": "double", "face_4": "steal", "head_start": 5}


@pytest.mark.parametrize(
    ("rolls", "pot", "points", "seat"),
    [
        ([5, "double"], 10, [0, 5], 0),
        (["steal", "steal"], 5, [0, 0], 0),  # three, and then the two that are left
        ([6, "stop"], 0, [6, 5], 1),
        (["steal", "bust"], 0, [0, 2], 1),
    ],
)
def test_what_each_face_does(rolls, pot, points, seat, monkeypatch):
    game, faces = petlab.new_game(GAME, seed=1, **WILD), iter(rolls)
    monkeypatch.setattr(type(game.state.die), "roll", lambda *_: (next(faces),))
    for _ in rolls:
        game.play("roll")
    assert (game.state.pot.value, list(game.state.points), game.decision.seat) == (pot, points, seat)


@pytest.mark.slow
def test_dare_keeps_the_engine_s_promises():
    check_game(GAME, games=2)


@pytest.mark.parametrize(
    ("changes", "hint"),
    [
        ({"face_1": "1"}, "no choice"),
        ({"face_2": "3", "goal": 28}, "too short"),
        ({"face_2": "bust", "face_3": "bust", "goal": 100}, "over 28 turns"),
        ({"face_2": "bust", "head_start": 15}, "second player"),
    ],
)
def test_a_design_is_told_which_target_it_misses(changes, hint):
    mark = open_lesson(9).mark("design", PIG | changes)
    assert not mark.passed and hint in mark.words


def test_classmates_play_the_design_in_the_form():
    lesson = open_lesson(9)
    form, table = lesson.form("design"), lesson.play("classmates")
    form.handle(Click(act="enter", fields={"face_2": "steal", "goal": "12"}))
    table.handle(Click(act="start", value="Our game"))
    options = table.table.game.variant.options
    assert (options.faces, options.goal) == (["bust", "steal", 3, 4, 5, 6], 12)

    form.handle(Click(act="enter", fields={"goal": "12", "head_start": "20"}))
    table.handle(Click(act="start", value="Our game"))
    assert "less than the goal" in table.notice and table.table.game.variant.options == options


@pytest.mark.slow
def test_the_notebook_tunes_and_deals_the_design():
    variables = run(copies.marking_copy(source_of(9)))
    assert variables["play_my_game"]().game.variant.options.face_3 == "steal"
    assert variables["tune_my_game"](100).best["face_3"] == "steal"


@pytest.mark.parametrize("no_secrets", [True, False])
def test_classmates_hand_the_screen_over_only_if_there_may_be_secrets(no_secrets):
    game = petlab.new_game(replace(GAME, no_secrets=no_secrets), seed=1)
    table = petlab.Table(game, people=[0, 1], pace=0)
    game.play("bank")
    assert ("Hand the screen" in table.page.html) is not no_secrets


def test_a_game_with_cards_is_covered_whatever_it_claims():
    game = petlab.new_game(replace(masks.GAME, no_secrets=True), seed=1)
    assert "Hand the screen" in petlab.Table(game, people=[0, 1], pace=0).page.html


def test_a_result_speaks_of_no_cards_where_there_are_none():
    result = petlab.simulate(GAME, games=2)
    assert "deck" not in str(result) and "Which cards" not in result._repr_html_()
