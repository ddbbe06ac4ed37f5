"""The code that a student reads under an experiment must be that experiment."""

import re

import pytest

from petlab.course import copies
from petlab.course.lessons import find_lesson
from petlab.course.lessons.lesson3_probability import stock_counts
from tests.course.lessons import every_lesson, run, source_of


def is_simulation(cell):
    return copies.SIMULATION in cell["metadata"].get("tags", ())


@pytest.fixture
def shown(capsys):
    """Call a function of a student's notebook, and give the numbers that it prints."""

    def call(number, function, *arguments):
        variables = run(copies.student_copy(source_of(number)))
        capsys.readouterr()
        variables[function](*arguments)
        return [
            float(text) for text in re.findall(r"\d+(?:\.\d+)?", capsys.readouterr().out.replace(",", ""))
        ]

    return call


def measured(number, name, setting, trials):
    return find_lesson(number).experiments[name].measure(setting, trials)


@every_lesson
def test_each_experiment_has_code_to_change_which_no_page_shows(number):
    cells = copies.student_copy(source_of(number))["cells"]
    for name in find_lesson(number).experiments:
        place = [copies.text_of(cell) for cell in cells].index(f'lesson.experiment("{name}")')
        code = cells[place + 2]
        assert is_simulation(code) and "nbgrader" not in code["metadata"]  # or its release would lock it
    assert not any(map(is_simulation, copies.served_copy(source_of(number))["cells"]))


@pytest.mark.slow
def test_the_seeded_ones_print_what_the_chart_measures(shown):
    assert (
        shown(1, "play_both_ways", "woof_must_beat", 20)[0]
        == 20 * measured(1, "rulings", "woof", 20)["new_winner"]
        > 0
    )
    assert shown(2, "count_boomerangs", True, 4)[0] == round(
        100 * measured(2, "hands", "shared", 4)["boomerangs"]
    )
    assert shown(2, "measure_waiting", 6, 3)[0] == round(100 * measured(2, "waiting", "6", 3)["watching"])
    chains = measured(5, "snakes", "8", 4)
    assert shown(5, "measure_chains", 8, 4)[:2] == [chains["deepest"], 4 * chains["long"][0]]
    assert shown(6, "price_stones", 8, 8)[1] == 8 * measured(6, "stones", "8", 8)[0]
    assert shown(6, "follow_the_leader", True, 2)[0] == round(
        100 * measured(6, "catch-up", "on", 2)["first"][0]
    )
    playtests = measured(8, "size", "2", 10)
    assert shown(8, "short_playtests", "Take 2 mythical cards from a rival.", 2, 10) == [
        playtests["tests"],
        playtests["missed"],
    ]
    assert shown(9, "first_player", 3, 50)[1] == round(50 * measured(9, "first", "3", 50)["first"][0])


@pytest.mark.slow
def test_those_that_deal_their_own_games_agree_within_their_noise(shown):
    assert shown(3, "deal_and_count", 20_000)[2] == pytest.approx(100 * stock_counts().chance, abs=0.5)
    assert shown(3, "deal_with_more_cats", 8, 20_000)[1] == pytest.approx(
        100 * measured(3, "cats", "8", 1), abs=0.9
    )
    exact = measured(4, "choosing", "1", 1)
    assert shown(4, "blind_or_chosen", 1, 100)[1:] == pytest.approx(
        [100 * exact["blind"], 100 * exact["chosen"]], abs=12
    )
    assert 60 < shown(7, "climb_a_rung", 50)[0] < 85
    drawn_wins, drawn, dealt_wins, dealt = shown(7, "follow_the_sticker", 500)
    assert drawn_wins / drawn < 0.5 and dealt_wins / dealt == pytest.approx(0.5, abs=0.12)
