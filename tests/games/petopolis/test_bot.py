"""What the heuristic bot does where the right move is plain."""

from random import Random

import petlab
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
