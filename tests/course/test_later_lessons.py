"""What is particular to lessons 4 to 8: answers other than the key's, their arithmetic, and the bench."""

import re
from random import Random

import pytest

from petlab.course import copies, open_lesson
from petlab.course.exhibits import Bench, Exhibit
from petlab.course.lessons import lesson5_timing, lesson6_costs, lesson8_playtesting
from petlab.course.work import Work
from petlab.games.petopolis import GAME
from petlab.pages.window import Click
from tests.course.lessons import source_of


@pytest.mark.parametrize(
    ("attack", "defenders", "rivals", "matters"),
    [
        ("steals", ("Tiger", "Skunk"), ("Hen", ""), True),  # each takes the other's only target
        ("steals", ("Rooster", "Tiger"), ("Hen", "Dragon"), True),  # there is no egg until Tiger steals one
        ("steals", ("Skunk", "Squirrel"), ("Hen", ""), False),
        ("trashes", ("Snake", "Rabbit"), ("Hen", "Dragon"), False),
        ("trashes", ("Tiger", "Skunk"), ("Hen", ""), False),  # neither answers a trashing
    ],
)
def test_an_ambush_passes_only_if_its_order_matters(attack, defenders, rivals, matters):
    answer = dict(zip(("first", "second", "rival", "other"), (*defenders, *rivals), strict=True))
    assert open_lesson(5).mark("order", answer | {"attack": f"{attack} your Owl"}).passed == matters


@pytest.mark.parametrize("figure", [lesson5_timing.ambush_figure, lesson5_timing.feud_figure])
def test_a_graph_shows_only_when_asked_for(figure):
    exhibit = Exhibit("a chain", figure)
    assert not exhibit.screen.figures
    exhibit.handle(Click(act="show"))
    assert exhibit.screen.figures["exhibit"]["data"] and not exhibit.notice


def test_the_dice_race_odds_agree_with_rolling_the_dice():
    dice, comebacks, wins = Random(6), [], []
    for _ in range(4000):
        lead = 0
        for number in range(10):
            boost = 3 * ((lead <= -5) - (lead >= 5))
            lead += dice.randint(1, 6) + 1 - dice.randint(1, 6) + boost
            if number == 4:
                halfway = lead
        wins.append(0.5 if lead == 0 else lead > 0)
        if halfway:
            comebacks.append(0.5 if lead == 0 else lead * halfway < 0)
    rolled = sum(comebacks) / len(comebacks), sum(wins) / len(wins)
    assert lesson6_costs.dice_race(boost=3, behind=5) == pytest.approx(rolled, abs=0.02)


@pytest.mark.parametrize(
    ("numbers", "verdict"),
    [
        (("+12.5", "+4.0", "+21.0"), lesson8_playtesting.HELPS),
        (("−6", "−11", "−1"), lesson8_playtesting.HARMS),
        (("0,5", "-2", "3"), lesson8_playtesting.TOO_SMALL),
        (("2", "1", "2.9"), lesson8_playtesting.TOO_SMALL),
        (("5", "0", "10"), lesson8_playtesting.UNKNOWN),
    ],
)
def test_an_interval_allows_just_one_verdict(numbers, verdict):
    exercise = lesson8_playtesting.LESSON.exercises["evidence"]
    typed = dict(zip(("worth", "low", "high"), numbers, strict=True))
    choices = exercise.questions[-1].choices
    assert [choice for choice in choices if exercise.mark(typed | {"verdict": choice}).passed] == [verdict]


def test_the_bench_weighs_the_card_that_was_designed():
    bench = Bench(Work(), GAME, players=2, mythicals_to_win=2)
    bench.handle(Click(act="test"))
    assert "no card of yours" in bench.notice and bench.lab is None

    bench.handle(Click(act="design"))
    for name in ("Newt", "Toad"):
        bench.workshop.handle(Click(act="add"))
        bench.workshop.handle(Click(act="keep", fields={"cell-name": name}))
        bench.handle(Click(act="test"))
        study = bench.lab.form.study()
        assert study.intervention.cards == (name,)
        assert (study.plan.variant.players, study.plan.variant.options.mythicals_to_win) == (2, 2)

    bench.workshop.handle(Click(act="game", value="mewmew"))
    bench.handle(Click(act="test"))
    assert "Petopolis" in bench.notice


def test_a_card_in_keyword_columns_still_passes_and_shows_as_its_sentence():
    lesson = open_lesson(8)
    columns = {
        "name": "Newt",
        "kind": "Defense",
        "trigger": "steal",
        "effect": "draw",
        "amount": "2",
        "only": "",
    }
    assert lesson.mark("card", columns).passed
    assert (
        "That is Snake"
        in lesson.mark("card", columns | {"trigger": "trash", "effect": "trash", "amount": ""}).words
    )
    with lesson.work.changing() as entries:
        entries.forms["card"] = columns
    assert "When a rival steals your pet, draw 2 cards." in lesson.form("card").html


def test_the_sentences_that_lesson_8_offers_are_playable():
    prose = "\n".join(map(copies.text_of, source_of(8)["cells"]))
    rows = re.findall(r"^\| \w+ \*(event|skill|defense)\*.*\| (.+) \|$", prose, re.MULTILINE)
    marks = [
        open_lesson(8).mark("card", {"name": "Newt", "kind": kind, "ability": text}) for kind, text in rows
    ]
    assert [mark.passed for mark in marks] == [True] * 4
