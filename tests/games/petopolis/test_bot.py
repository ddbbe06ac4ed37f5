"""What the heuristic bot does where the right move is plain."""

from random import Random

import pytest

import petlab
from petlab.bots.seating import Seating
from petlab.games.petopolis.bot import heuristic
from tests.games.petopolis.table import position


def choice(game):
    return str(heuristic(game.glance(game.decision.seat), Random(0)))


def test_it_lays_the_missing_mythicals_in_one_turn_and_wins():
    game = position(hands=[["Unicorn", "Dragon", "Phoenix", "Owl"], []], stones=[2, 0])
    assert petlab.play_out(game, "heuristic").outcome.winners == (0,)
    assert game.turn == 3


def test_it_stops_a_rival_who_would_win_next():
    table = {"pets": [[], ["Unicorn", "Dragon", "Owl"]], "eggs": [[], ["Phoenix"]]}
    assert choice(position(hands=[["Rockslide", "Tiger"], []], **table)) == "play Rockslide"


def test_it_gathers_no_stones_once_it_has_plenty():
    def extra_action(stones):
        return choice(position("lay Owl", hands=[["Owl", "Lucky Find"], []], stones=[stones, 0]))

    assert (extra_action(1), extra_action(20)) == ("play Lucky Find", "end turn")


MYTHICALS = ["Unicorn", "Dragon", "Phoenix", "Kraken"]


@pytest.mark.parametrize(
    ("hand", "own_pets", "stones", "pets", "eggs"),
    [
        (["Heat Lamp", "Rockslide"], [], 2, [], MYTHICALS[:3]),
        (["Heat Lamp", "Rockslide", "Owl"], [], 1, [], MYTHICALS[:3]),
        (["Tempting Treat", "Owl"], ["Hen"], 1, MYTHICALS[:1], MYTHICALS[1:3]),
        (["Homesick", "Heat Lamp", "Rockslide", "Elephant"], [], 2, [], MYTHICALS),
        (["Lullaby", "Rockslide", "Elephant"], [], 1, ["Turtle", *MYTHICALS[:2]], MYTHICALS[2:3]),
        (["Heat Lamp", "Heat Lamp", "Rockslide", "Owl"], [], 2, ["Penguin"], MYTHICALS[:3]),
    ],
)
def test_it_stops_a_winner_even_if_that_takes_several_cards(hand, own_pets, stones, pets, eggs):
    game = position(hands=[hand, []], pets=[own_pets, pets], eggs=[[], eggs], stones=[stones, 0])
    Seating(game.variant, "heuristic", seed=0).run(game, until=lambda: game.turn > 1)
    assert game.outcome is None


def test_it_does_not_hatch_a_rivals_egg_that_it_cannot_then_reach():
    game = position(hands=[["Heat Lamp", "Rockslide"], []], eggs=[[], MYTHICALS[:3]], stones=[0, 0])
    assert choice(game) == "collect stones"


def test_it_hatches_two_mythicals_of_its_own_to_win_at_once():
    hand = ["Dragon", "Phoenix", "Heat Lamp", "Heat Lamp"]
    game = position(hands=[hand, []], pets=[["Unicorn"], []], stones=[3, 0])
    assert (petlab.play_out(game, "heuristic").outcome.winners, game.turn) == ((0,), 1)
