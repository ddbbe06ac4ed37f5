from random import Random

import pytest

import petlab
from petlab.games.shapeshift import GAME
from tests.games.shapeshift.tables import FOUR, OTHER_FOUR, discards, player, table


def bots_turn(game):
    while game.decision and game.turn == 1:
        game.play(GAME.heuristic(game.view(game.decision.seat), Random(1)))
    return game


@pytest.mark.parametrize("name", ["shield-breaker", "mirror-trap"])
def test_it_finds_the_win(name):
    assert bots_turn(petlab.scenario("shapeshift", name, moves=[])).outcome.winners == (0,)


def test_it_swaps_out_of_trouble():
    assert player(bots_turn(table(hand=["Full Swap"], changes=[FOUR, []])), 0).total == 0


def test_it_does_not_pass_on_the_card_that_would_end_it():
    game = bots_turn(table(hand=["Empty hand", "Bat wings", "Tiny"], changes=[FOUR, OTHER_FOUR[:2]]))
    assert "Empty hand" in discards(game)


def test_evaluate_prefers_room_to_spare():
    crowded, bare, gone = GAME.evaluate(table(changes=[FOUR, [], [*OTHER_FOUR, "Wood"]]).state)
    assert bare > crowded > gone == 0


@pytest.mark.slow
def test_it_beats_random_play():
    result = petlab.simulate("shapeshift", 4, 200, ["heuristic", *["random"] * 3], rotate=True, fast=True)
    assert result.bot_results()["heuristic"].low > 0.4
