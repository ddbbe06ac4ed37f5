"""Every game as a PettingZoo environment."""

from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import petlab
from petlab.environment.numbering import Numbering
from petlab.examples import masks, pig
from petlab.games import game_names
from tests.analysis.toys import RAFFLE

# PettingZoo excuses these only for the environments that it ships.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.fixture(autouse=True)
def _less_practice(monkeypatch):
    monkeypatch.setattr("petlab.bots.features.PRACTICE_MOVES", 200)
    monkeypatch.setattr("petlab.environment.numbering.PRACTICE_MOVES", 200)


def by_its_view(observation):
    """A policy whose every choice hangs on the whole observation."""
    allowed = np.flatnonzero(observation["action_mask"])
    return allowed[int(1000 * np.abs(observation["observation"]).sum()) % len(allowed)]


def play(env, policy, seed):
    env.reset(seed=seed)
    ends = {}
    for agent in env.agent_iter():
        observation, reward, is_over, is_cut_off, _ = env.last()
        ends[agent] = reward, is_over, is_cut_off
        env.step(None if is_over or is_cut_off else policy(observation))
    return [ends[agent] for agent in env.possible_agents]


@pytest.mark.slow
@pytest.mark.parametrize("game", [*game_names(), pig.GAME, masks.GAME], ids=str)
def test_pettingzoos_own_tests_pass_and_a_seated_policy_plays_the_same_game(game):
    make = partial(petlab.env, game, turn_cap=2 if game == "petz" else 12)
    api_test(make(), num_cycles=30)
    seed_test(make, num_cycles=30)
    env = make()
    play(env, by_its_view, seed=5)
    seated = petlab.new_game(game, seed=5, turn_cap=env.game.options.turn_cap)
    assert petlab.play_out(seated, env.as_bot(by_its_view)).steps == env.game.steps != []


def test_an_observation_holds_nothing_that_the_seat_cannot_know():
    env = petlab.env("petopolis", 3, turn_cap=12)
    env.reset(seed=2)
    for _ in range(12):
        env.step(by_its_view(env.last()[0]))
    numbering, differs = env.numbering, False
    for seat, agent in enumerate(env.agents):
        other = env.game.redeal(seat, seed=1)
        seen = [numbering.observation(other.glance(who), {})["observation"] for who in range(3)]
        assert np.array_equal(env.observe(agent)["observation"], seen[seat])
        assert env.observe(agent)["action_mask"].any() == (agent == env.agent_selection)
        differs |= not np.array_equal(env.observe(env.agents[seat - 1])["observation"], seen[seat - 1])
    assert differs  # the redeal did change what the others hold


def test_the_winner_is_rewarded_and_a_capped_game_is_truncated():
    assert (
        play(petlab.env(RAFFLE, 3, favour=100), by_its_view, 0)
        == [(1, True, False)] + [(-1, True, False)] * 2
    )
    assert play(petlab.env(RAFFLE, turn_cap=2), by_its_view, 0) == [(0, False, True)] * 2


def test_an_action_outside_the_mask_is_refused_and_changes_nothing():
    env = petlab.env(pig.GAME, render_mode="ansi")
    env.reset(seed=1)
    for action in (5, -1, None, 0.5):
        with pytest.raises(petlab.IllegalMove, match=r"mask: \[0, 1\]"):
            env.step(action)
    env.step(env.action_names.index("roll"))
    assert len(env.game.steps) == 1 and "A rolls" in env.render()
    with pytest.raises(petlab.SetupError, match="for pig, not for petopolis"):
        petlab.simulate("petopolis", bots=env.as_bot(by_its_view))


def test_moves_that_practice_never_met_still_get_an_action(monkeypatch):
    monkeypatch.setattr("petlab.environment.numbering.MOST_NAMED", 1)
    game = petlab.new_game("petopolis", seed=1, turn_cap=12)
    numbering, view = Numbering(game.variant), game.view(game.decision.seat)
    numbering.actions = len(view.moves)
    menu = numbering.menu(view)
    assert (sorted(menu), set(menu.values())) == (list(range(len(view.moves))), set(view.moves))
