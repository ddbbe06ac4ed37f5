"""The table that a game gets with no template."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import petlab
from petlab.display.scene import Scene
from petlab.display.templating import environment
from petlab.engine import Card, Move, Refusal
from petlab.examples import masks, pig, reversi
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.window import Window
from petlab.testing import check_game
from tests.engine.component_toys import FAIR
from tests.tables import click, moves_on


def words(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def test_every_component_takes_its_own_clicks():
    scene = Scene(petlab.new_game(FAIR, seed=1).view(0), live=True)
    assert len(set(re.findall(r'data-move="([^"]+)"', scene.html))) == len(scene.view.moves) - 1
    assert [str(move) for move in scene.loose_moves] == ["roll"]  # a click on a die holds it
    assert "<Fort>" not in scene.html and "&lt;Fort&gt;" in scene.html


def test_a_die_has_as_many_pips_as_it_shows():
    game = petlab.new_game(pig.GAME)
    for face in range(1, 7):
        game.state.die.values = [face]
        assert Scene(game.view(0)).html.count("<circle") == face


def test_public_values_are_words_and_small_tables():
    said = words(Scene(petlab.new_game(FAIR, 2).view(0)).html)
    assert said.count("last pair") == 1 and "last pair: 3, 4" in said
    assert "Camps 2 3, b 0 1.5" in said and "is night: no" in said
    assert not re.search(r"[{}()\[\]]|None|False", said)


def test_a_list_with_a_value_for_each_seat_is_split_among_them():
    assert words(Scene(petlab.new_game(reversi.GAME).view(0)).html).count("discs: 2") == 2


@pytest.mark.parametrize("size", ["", "small"])
def test_a_cards_own_columns_are_on_its_face(size):
    class Spell(Card):
        rank: int
        cost: int = 0
        points: int = 0
        is_quick: bool = False

    definition = replace(pig.GAME, cards=[Spell(name="Zap", rank=0, cost=2, is_quick=True)])
    face = environment(definition).get_template("cards.html.j2").module.face(definition.stock["Zap"], size)
    assert "rank 0 · cost 2 · is quick" in face and "points" not in face


def test_what_a_seat_has_ruled_out_stands_beside_the_card():
    game = petlab.new_game(masks.GAME, 3, seed=1)
    game.state.rule_out(name := game.state.cards[game.state.queue[0]].name, game.state.hands[1], to=1)
    assert [f"not {name}" in Scene(game.view(seat)).html for seat in range(3)] == [True, False, False]


@pytest.mark.slow
@pytest.mark.parametrize("example", [pig, reversi, masks], ids=lambda example: example.GAME.name)
def test_an_example_keeps_every_promise_and_plays_to_its_end_by_clicks(example):
    options = {"goal": 15} if example is pig else {}
    check_game(example.GAME, games=2, **options)
    game = petlab.new_game(example.GAME, seed=3, **options)
    page = TablePage(Window(), local_match(game, "random", pace=0))
    while not game.outcome:
        click(page, "move", moves_on(page)[0])
    assert game.outcome.scores[game.outcome.winners[0]] == max(game.outcome.scores)


def test_reversi_opens_as_the_rules_say():
    game = petlab.new_game(reversi.GAME)
    assert {move.value for move in game.decision.moves} == {"b3", "c2", "d5", "e4"}
    game.play("place b3")
    assert game.state.discs == [4, 1]


def test_the_manuals_own_template_draws_and_plays(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "writing-a-game.md").read_text("utf-8")
    (tmp_path / "templates").mkdir()
    for kind, name in (("jinja", "board.html.j2"), ("css", "pig.css")):
        (tmp_path / "templates" / name).write_text(re.search(f"```{kind}(.*?)```", manual, re.S)[1], "utf-8")
    game = petlab.new_game(replace(pig.GAME, folder=tmp_path), seed=1)
    game.state.points[0] = 50
    scene = Scene(game.view(0), live=True)
    assert "margin-left:40" in scene.html and re.findall('data-move="(.*?)"', scene.html) == ["roll", "bank"]
    assert ".lane {" in game._repr_html_()


def test_a_long_row_is_folded_but_keeps_its_moves_and_opens():
    game = petlab.new_game(masks.GAME, 2, seed=1)
    state = game.state
    for zone in (*state.hands, state.queue):
        state.move_all(zone, state.unmasked)
    oldest = state.cards[state.unmasked[0]].name
    game.decision.moves = [Move("take", card=oldest), Move("wait")]
    folded = Scene(game.view(0), live=True, fitted=True)
    assert folded.html.count("pl-card-name") == 4 and folded.loose_moves == [Move("wait")]
    opened = Scene(game.view(0), live=True, fitted=True, opened=state.unmasked.spot())
    assert opened.html.count("pl-card-name") == 4 + 9


def test_a_click_on_a_refused_space_is_told_why():
    game = petlab.new_game(reversi.GAME)
    (corner,) = game.state.grid.offer("place", ["a1"])
    game.decision.refused = lambda: [Refusal(corner, "place", "That closes nothing in.")]
    assert re.findall('data-try="(.*?)"', Scene(game.view(0), live=True).html) == ["place a1"]
