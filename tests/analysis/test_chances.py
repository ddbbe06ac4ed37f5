import pytest

import petlab
from petlab.analysis.chances import MOST_MOMENTS, ChanceCurve
from tests.bots.toys import NIM, WAGER


def refined(game, seat="all", rollouts=300):
    curve = ChanceCurve(game, seat, rollouts)
    curve.refine()
    return curve


def nim_game():
    game = petlab.new_game(NIM)
    for move in ("take 2", "take 3", "take 1"):
        game.play(move)
    return game


def test_the_chances_are_those_of_the_bots():
    # At random, the seat to move wins 1/2 of the games from six sticks, 1/3 from four, and all from one.
    chances = [moment.chances[0] for moment in refined(nim_game()).moments]
    assert chances == pytest.approx([1 / 2, 2 / 3, 1, 1], abs=0.07)


def test_a_blunder_is_the_turning_point():
    leap = max(refined(nim_game()).turning_points, key=lambda leap: leap.swing)
    assert (leap.seat, leap.before.turn, leap.after.turn) == (0, 2, 3)


def test_noise_is_no_turning_point():
    assert refined(nim_game(), rollouts=2).turning_points == []


def test_refining_in_slices_gives_the_same_curve():
    sliced = ChanceCurve(nim_game(), rollouts=5)
    while not sliced.is_done:
        sliced.refine(seconds=0)
    assert sliced.moments == refined(nim_game(), rollouts=5).moments


def test_a_game_that_is_not_over_has_no_last_word():
    (moment,) = refined(petlab.new_game(WAGER, seed=1)).moments
    assert moment.chances == pytest.approx([0.5, 0.5], abs=0.08)


def test_a_seats_curve_does_not_depend_on_cards_hidden_from_it():
    def game(hand):
        return petlab.scenario("petopolis", hands=[["Unicorn", "Snake"], hand], seed=1)

    strong, weak = game(["Sticky Paws", "Raccoon"]), game(["Lullaby", "Sloth"])
    assert refined(strong, 0, 1).moments == refined(weak, 0, 1).moments
    assert refined(strong, None, 1).moments == refined(weak, None, 1).moments
    assert refined(strong, "all", 1).moments != refined(weak, "all", 1).moments


@pytest.mark.slow
@pytest.mark.parametrize("name", ["petopolis", "mewmew", "shapeshift", "petz"])
def test_a_curve_spans_each_game(name):
    game = petlab.play_out(petlab.new_game(name, seed=3), "heuristic")
    curve = ChanceCurve(game, seat=1)
    curve.refine(seconds=0)
    events = [moment.event for moment in curve.moments]
    assert events == sorted(set(events)) and 5 < len(events) <= MOST_MOMENTS + 2
    assert events[-1] == game.view(1).events[-1].id
    assert all(sum(moment.chances) <= 1.001 for moment in curve.moments)
