"""One suite that every game passes, whatever its switches."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import petlab
from petlab.display.scene import Scene
from petlab.engine.timeline import Timeline
from petlab.games import find_game, game_names
from petlab.testing.suite import check_playthrough
from tests.variety import random_game

GAMES = game_names()
SCENARIOS = [(name, scenario.name) for name in GAMES for scenario in find_game(name).scenarios]


@pytest.mark.parametrize("name", GAMES)
def test_a_stock_game_keeps_every_promise(name):
    from petlab.testing import check_game

    assert check_game(name, games=1, players=find_game(name).usual_players).moves > 0


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 2**32))
def test_every_player_count_and_switch_keeps_every_promise(name, seed):
    game = random_game(find_game(name), Random(seed))
    check_playthrough(game, Random(seed), f"in {game.variant} with seed {game.seed}")
    assert game.outcome


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scenario"), SCENARIOS)
def test_a_scenario_plays_to_its_point_and_on(name, scenario):
    played = petlab.scenario(name, scenario, played=True)
    assert len(played.steps) >= len(petlab.scenario(name, scenario).steps)
    check_playthrough(played, Random(1), f"in the scenario {scenario}", looks=3)
    assert played.outcome


@pytest.mark.parametrize("name", GAMES)
def test_redeals_really_vary(name):
    game = petlab.new_game(name, seed=3)
    piles = {str([list(zone) for zone in game.redeal(0, seed).state.zones()]) for seed in range(10)}
    assert len(piles) == 10


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scenario"), SCENARIOS)
def test_every_moment_of_a_scenario_draws(name, scenario):
    timeline = Timeline(petlab.scenario(name, scenario, played=True))
    for index in range(len(timeline.frames)):
        assert Scene(timeline.view(index, "all"), live=False).html.strip()
